"""FEW-3: the time of each turn. A time is a number such as 1340; 2400 more is that time on the next day."""

from collections.abc import Iterator
from itertools import takewhile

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


def turn_at(time: int, start: int, dusk: int = DUSK, dawn: int = DAWN) -> int:
    """The turn in which a time falls, or 0 if it is before the start."""
    return sum(1 for _ in takewhile(lambda minute: minute <= minutes(time), turn_starts(start, dusk, dawn)))
