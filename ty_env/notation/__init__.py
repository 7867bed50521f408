"""Games in words and in JSON: positions, orders, the log and saved records."""
