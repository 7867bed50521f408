"""Turning the fields that the optional rules declare in their records into keys of a file, and back."""

from collections.abc import Mapping
from enum import IntEnum
from typing import Annotated, Any, Literal, get_args

from pydantic import Field

from ty_env.engine.records.fields import Within, hints_of
from ty_env.files import Keyword, Whole


def _words(hint: Any) -> tuple[str, ...]:
    is_code = isinstance(hint, type) and issubclass(hint, IntEnum)
    return tuple(member.name.lower() for member in hint) if is_code else ()


def _key(hint: Any) -> tuple[Any, Any]:
    if hint is bool:
        return Annotated[bool, Keyword], False
    if words := _words(hint):
        return Annotated[Literal[words], Keyword], words[0]
    (within,) = (detail for detail in get_args(hint) if isinstance(detail, Within))
    return Annotated[Whole, Field(ge=within.lowest, le=within.highest)], 0


def values_of(hint: Any) -> list[Any]:
    """All that a field may be given, the default first."""
    return [False, True] if hint is bool else list(_words(hint)) or list(range(_highest(hint) + 1))


def keys_of(record: type) -> dict[str, Any]:
    """For `pydantic.create_model`."""
    return {name: _key(hint) for name, hint in hints_of(record).items()}


def fill_record(record: Any, values: Mapping[str, Any]) -> None:
    for name, hint in hints_of(type(record)).items():
        if name in values:
            setattr(record, name, _words(hint).index(values[name]) if _words(hint) else values[name])


def shares(record: Any) -> list[float]:
    """Each field over its highest value."""
    hints = hints_of(type(record)).items()
    return [getattr(record, name) / _highest(hint) for name, hint in hints]


def _highest(hint: Any) -> int:
    return 1 if hint is bool else len(_words(hint)) - 1 if _words(hint) else get_args(hint)[-1].highest
