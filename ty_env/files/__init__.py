"""Reading files as people save them, and writing files safely. Nothing here knows about the game."""

from ty_env.files.writing import refuse_to_replace, write_atomically

__all__ = ["refuse_to_replace", "write_atomically"]
