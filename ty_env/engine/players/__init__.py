"""The scripts and the built-in network. Each scores the legal actions of a redacted game."""
