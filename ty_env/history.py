"""What has happened in a game, as a chain that clones share."""

from collections.abc import Iterable
from typing import NamedTuple

BEGIN, FORFEIT, RESEED = -1, -2, -3
"""Marks that stand where an action id would."""

Link = tuple["Link | None", int, int, bytes]
"""The link before, then the fields of a `Moment`.

A plain tuple, since one is made for every decision, and Python frees a chain of tuples without recursion.
"""


class Moment(NamedTuple):
    """One entry of a game's history."""

    action: int
    """An action id, or one of the marks."""
    detail: int
    """The side that acted or forfeited, or the new seed."""
    events: bytes
    """The `Event` records that followed, for every audience."""


def moments(link: Link | None, since: Link | None = None) -> list[Moment]:
    """Oldest first. With `since`, an earlier link of the same chain, only those that came after it."""
    past = []
    while link is not None and link is not since:
        past.append(Moment(*link[1:]))
        link = link[0]
    return past[::-1]


def chain(past: Iterable[tuple[int, int, bytes]]) -> Link | None:
    """The chain of these moments, the reverse of `moments`."""
    link: Link | None = None
    for moment in past:
        link = (link, *moment)
    return link
