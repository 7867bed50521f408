"""Playing games to collect experience."""
