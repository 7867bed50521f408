"""Turning a user's own Stable-Baselines3 model into a bot."""
