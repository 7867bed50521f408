"""The C interface, written as engine code. Importing this package registers every exported function.

Unlike the engine's entries, these functions trust no argument.
"""

from ty_env.portable.interface import decoding, events, features, games, loading, saving, views
from ty_env.portable.interface.exports import EXPORTS

__all__ = ["EXPORTS", "decoding", "events", "features", "games", "loading", "saving", "views"]
