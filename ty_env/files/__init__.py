"""Reading files as people save them, and writing files safely. Nothing here knows about the game."""

from ty_env.files.errors import ContentError, Origin, Where, shown, suggestion
from ty_env.files.formats import File, Format
from ty_env.files.numbers import Whole, whole_number
from ty_env.files.parsing import MAX_DEPTH, BareKey, read_json, read_yaml
from ty_env.files.text import keyword, read_text
from ty_env.files.validation import Keyword, Schema, content_error, errors_at, validated
from ty_env.files.writing import refuse_to_replace, write_atomically

__all__ = [
    "MAX_DEPTH",
    "BareKey",
    "ContentError",
    "File",
    "Format",
    "Keyword",
    "Origin",
    "Schema",
    "Where",
    "Whole",
    "content_error",
    "errors_at",
    "keyword",
    "read_json",
    "read_text",
    "read_yaml",
    "refuse_to_replace",
    "shown",
    "suggestion",
    "validated",
    "whole_number",
    "write_atomically",
]
