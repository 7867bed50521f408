"""The clock of a scenario (FEW-3): when each turn starts, and which turn a time in a file means.

A time is a number such as 1340; 2400 more is that time on the next day.
"""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import BeforeValidator

from ty_env.engine.records.codes import MAX_TURNS
from ty_env.files import Where, content_error, shown

if TYPE_CHECKING:
    from ty_env.content.compile.battle_records import Builder

HOUR, DAY, SHORT_TURN = 60, 24 * 60, 20
DUSK, DAWN = 2100, 400


def minutes(time: int) -> int:
    return time // 100 * HOUR + time % 100


def is_night(minute: int, dusk: int, dawn: int) -> bool:
    """With dusk at dawn, it never is."""
    return (minute - minutes(dusk)) % DAY < (minutes(dawn) - minutes(dusk)) % DAY


def turn_starts(start: int, dusk: int = DUSK, dawn: int = DAWN) -> Iterator[int]:
    """In minutes from the first midnight, without end. A turn at night lasts to the next full hour."""
    minute = minutes(start)
    while True:
        yield minute
        minute += HOUR - minute % HOUR if is_night(minute, dusk, dawn) else SHORT_TURN


_TIME = re.compile(r"([01]?[0-9]|2[0-4]):([0-5][0-9])(?: day ([1-9]))?")


def _when(value: Any) -> int | str:
    text = " ".join(str(value).lower().split())
    if re.fullmatch("[1-9][0-9]{0,2}", text) and int(text) <= MAX_TURNS:
        return int(text)
    text = re.sub(r"^([0-9]{2})([0-9]{2})\b", r"\1:\2", text)
    if not _TIME.fullmatch(text):
        raise ValueError(
            f'{shown(value)} is not a turn up to {MAX_TURNS}, or a time such as "09:40" or "06:00 day 2"'
        )
    return text


When = Annotated[int | str, BeforeValidator(_when)]


def _turns_around(build: "Builder", when: int | str, where: Where) -> tuple[int, int]:
    """The last turn that starts by then, and the first that starts no sooner."""
    if isinstance(when, int):
        return when, when
    hours, past, day = (int(part or 1) for part in _TIME.findall(when)[0])
    minute = ((day - 1) * 24 + hours) * 60 + past
    starts = build.board.terms.minute_of[1 : MAX_TURNS + 1]
    if minute < starts[0]:
        raise content_error(
            build.zones.origin, where, f"{when} is before the first turn; for the next day add `day 2`"
        )
    return sum(start <= minute for start in starts), sum(start < minute for start in starts) + 1


def last_turn_by(build: "Builder", when: int | str, where: Where) -> int:
    return _turns_around(build, when, where)[0]


def first_turn_from(build: "Builder", when: int | str, where: Where) -> int:
    return _turns_around(build, when, where)[1]
