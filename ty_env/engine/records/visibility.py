"""Who may see each field of a game's records.

A field is in no side's view unless its annotation says so, as in `hex: Public[I16]`. `jit.copy_visible`
copies by these declarations, and the twin-game tests change every field that they withhold. The fields of a
nested record take the declaration of the field that holds it, unless they have their own.
"""

import ctypes
from collections.abc import Iterator
from enum import IntEnum
from functools import cache
from typing import Annotated, Any, NamedTuple, TypeVar

T = TypeVar("T")


class Viewer(IntEnum):
    """What a side is to a record, as bits."""

    OWNER = 1
    """Of a unit or a side."""
    ENEMY = 2
    """Of a side, or of a unit that it has identified and can see."""
    PHASING = 4
    DECIDING = 8
    """Its enemy is not the side to act."""


class SeenBy(NamedTuple):
    viewers: int = 0
    disclosed: bool = False


Public = Annotated[T, SeenBy(sum(Viewer))]
Own = Annotated[T, SeenBy(Viewer.OWNER)]
Enemy = Annotated[T, SeenBy(Viewer.ENEMY)]
"""What the enemy knows of a unit, and its owner does not."""
Phasing = Annotated[T, SeenBy(Viewer.PHASING)]
Deciding = Annotated[T, SeenBy(Viewer.DECIDING)]
Disclosed = Annotated[T, SeenBy(disclosed=True)]
"""Beside one of the above: a rule in `redact` or `on_redact` shows the field to others at times."""


class Span(NamedTuple):
    """The bytes of one field that holds no record."""

    name: str
    start: int
    stop: int
    seen_by: SeenBy


def spans(cls: Any, start: int = 0, inherited: SeenBy | None = None, prefix: str = "") -> Iterator[Span]:
    """Every field of a record, with those of its nested records. Padding is in none."""
    for name, ctype in cls._fields_:
        seen_by, offset = cls._seen_by_.get(name, inherited), start + getattr(cls, name).offset
        item, count = (ctype._type_, ctype._length_) if issubclass(ctype, ctypes.Array) else (ctype, 1)
        if issubclass(item, ctypes.Structure):
            for place in range(count):
                yield from spans(item, offset + place * ctypes.sizeof(item), seen_by, f"{prefix}{name}.")
        else:
            yield Span(prefix + name, offset, offset + ctypes.sizeof(ctype), seen_by or SeenBy())


@cache
def visible_bits(cls: Any, viewers: int) -> int:
    """A mask for the record's memory, read as one little-endian number."""
    seen = [span for span in spans(cls) if span.seen_by.viewers & viewers]
    return sum((1 << 8 * span.stop) - (1 << 8 * span.start) for span in seen)
