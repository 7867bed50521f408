"""Team Yankee as a multi-agent environment."""
