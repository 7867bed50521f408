"""From a battle's checked data to the engine's records."""
