"""A moment in a scenario: a turn, or a time by its clock."""

import re
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import BeforeValidator

from ty_env.engine.records.codes import MAX_TURNS
from ty_env.files import Where, content_error, shown

if TYPE_CHECKING:
    from ty_env.content.compile.battle_records import _Build

_TIME = re.compile(r"([01]?[0-9]|2[0-4]):([0-5][0-9])(?: day ([1-9]))?")


def _when(value: Any) -> int | str:
    text = " ".join(str(value).lower().split())
    if re.fullmatch("[1-9][0-9]{0,2}", text) and int(text) <= MAX_TURNS:
        return int(text)
    text = re.sub(r"^([0-9]{2})([0-9]{2})\b", r"\1:\2", text)
    if not _TIME.fullmatch(text):
        raise ValueError(
            f'{shown(value)} is no turn up to {MAX_TURNS}, nor a time such as "09:40" or "06:00 day 2"'
        )
    return text


When = Annotated[int | str, BeforeValidator(_when)]


def _turns_around(build: "_Build", when: int | str, where: Where) -> tuple[int, int]:
    """The last turn that starts by then, and the first that starts no sooner."""
    if isinstance(when, int):
        return when, when
    hours, minutes, day = (int(part or 1) for part in _TIME.findall(when)[0])
    minute = ((day - 1) * 24 + hours) * 60 + minutes
    starts = build.board.terms.minute_of[1 : MAX_TURNS + 1]
    if minute < starts[0]:
        raise content_error(
            build.zones.origin, where, f"{when} is before the first turn; for the morrow add `day 2`"
        )
    return sum(start <= minute for start in starts), sum(start < minute for start in starts) + 1


def last_turn_by(build: "_Build", when: int | str, where: Where) -> int:
    return _turns_around(build, when, where)[0]


def first_turn_from(build: "_Build", when: int | str, where: Where) -> int:
    return _turns_around(build, when, where)[1]
