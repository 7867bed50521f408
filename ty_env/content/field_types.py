"""The types of values that several file formats share, and matching names however they are typed."""

import os
import re
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from ty_env.files import BareKey, Keyword, Origin, Where, Whole, content_error, shown, suggestion

DATA = Path(__file__).parent.parent / "data"
PACK_DATA = DATA / "packs"
SIDES = ("us", "soviet")
EDGES = ("west", "east")
"""RUL-54: the usual edge of each side."""
MAX_ITEMS = 1000


def _one_line(text: str) -> str:
    line = " ".join(text.split())
    if re.search("[\x00-\x1f\x7f-\x9f]", line):
        raise ValueError(f"{shown(text)} holds a control character; retype it")
    return line


SideName = Annotated[Literal["us", "soviet"], Keyword]
Text = Annotated[str, Field(min_length=1, max_length=2000), AfterValidator(_one_line)]
Name = Annotated[str, Field(min_length=1, max_length=60), AfterValidator(_one_line)]
Count = Annotated[Whole, Field(ge=0, le=99)]
Positive = Annotated[Whole, Field(ge=1, le=99)]


def _as_list(value: Any) -> Any:
    if isinstance(value, str):
        if value.count(",") + value.count(";") > MAX_ITEMS:
            raise ValueError(f"more items than the limit of {MAX_ITEMS:,}; list fewer")
        return [part for part in re.split("[,;]", value) if part.strip()]
    return value if isinstance(value, list | tuple) else [value]


Listed = BeforeValidator(_as_list)
"""Annotates a list, to accept one item alone, or several with commas between."""


def user_path(name: str) -> Path:
    # Unlike Path.expanduser, this leaves the name of an unknown user alone.
    return Path(os.path.expanduser(name))  # noqa: PTH111


def bare(name: str) -> str:
    """`T-72`, `t72` and `T 72` are one name."""
    return re.sub(r"[\W_]+", "", name.casefold())


def matching(name: str, choices: Iterable[str]) -> str | None:
    wanted = bare(name)
    return next((choice for choice in choices if bare(choice) == wanted), None)


def look_up(name: str, choices: Collection[str], fault: str, origin: Origin, where: Where = ()) -> str:
    """The choice that `name` matches, or else a `ContentError` with `fault` and the nearest choice."""
    if found := matching(name, choices):
        return found
    raise content_error(origin, where, f"{fault}; {suggestion(name, choices)}")


def overlaid(base: Any, changes: Any) -> Any:
    """Mappings merge key by key, an empty value removes its key, and anything else replaces."""
    if not (isinstance(base, dict) and isinstance(changes, dict)):
        return changes
    merged = dict(base)
    spelt = {bare(str(key)): key for key in base}
    for key, value in changes.items():
        same = spelt.pop(bare(str(key)), key)
        if isinstance(key, BareKey) and (not key.has_colon or isinstance(merged.get(same), bool)):
            # This is no request to remove the key. It is kept for the schema to refuse.
            merged.pop(same, None)
            merged[key] = None
        elif value is None and same in merged:
            del merged[same]
        else:
            merged[same] = overlaid(merged.get(same), value)
    return merged


def _joined(value: Any) -> Any:
    if isinstance(value, float) and value.is_integer() and value < 100:
        return int(value)
    flat = isinstance(value, list | tuple) and all(isinstance(item, str | int) for item in value)
    return " ".join(map(str, value)) if flat else value


Ids = Annotated[Text, BeforeValidator(_joined, json_schema_input_type=str | int | list[str | int])]
"""Such as `Y66 Y21-Y24`, or a count."""
Zone = Ids
"""See `zones`. A list of hexes is a zone too."""
Units = Annotated[dict[Name, Ids], Field(max_length=60)]
EdgeName = Annotated[Literal["north", "east", "south", "west"], Keyword]
Size = Annotated[Literal["small", "medium", "large"], Keyword]
Stock = Annotated[Whole, Field(ge=0, le=999)]
