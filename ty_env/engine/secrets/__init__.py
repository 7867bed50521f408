"""The one door that secrets pass through: `redact` takes them out, and `sample` makes up new ones."""
