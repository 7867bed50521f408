"""Numbers for policies, computed from a redacted game alone."""
