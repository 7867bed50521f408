"""A training run: its stages, trials, folder and report."""
