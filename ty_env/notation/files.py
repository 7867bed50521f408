"""Reading positions and records from JSON files, however they were saved."""

from ty_env.content.reading import read_json

__all__ = ["read_json"]
