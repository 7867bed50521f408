"""Building and checking networks: the built-in one, and a user's. docs/networks.md is the guide."""
