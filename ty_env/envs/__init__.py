"""The game as PettingZoo and Gymnasium environments, and in batches."""
