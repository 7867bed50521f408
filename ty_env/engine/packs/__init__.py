"""Optional rules, one topic a file. Each extends the hooks of `engine.hooks`."""
