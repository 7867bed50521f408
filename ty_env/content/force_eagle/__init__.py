"""The scenarios, variants and campaign of Force Eagle's War."""
