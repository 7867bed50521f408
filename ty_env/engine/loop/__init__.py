"""The game loop: from one decision to the next, for one game or a batch."""
