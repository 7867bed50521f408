"""What has happened in a game, as a chain that clones and views share."""

from collections.abc import Iterator
from typing import NamedTuple

BEGIN, FORFEIT, RESEED = -1, -2, -3
"""Marks that stand where an action id would."""

Link = tuple["Link | None", int, int, bytes]
"""The link before, then the fields of a `Moment`. A plain tuple, since one is made for every decision."""


class Moment(NamedTuple):
    action: int
    """An action id, or one of the marks."""
    detail: int
    """The side that acted or forfeited, or the new seed."""
    events: bytes
    """The `Event` records that followed, for every audience."""


def moments(link: Link | None) -> list[Moment]:
    """Oldest first."""

    def backward(link: Link | None) -> Iterator[Moment]:
        while link is not None:
            yield Moment(*link[1:])
            link = link[0]

    return list(backward(link))[::-1]


def chain(past: list[Moment]) -> Link | None:
    link: Link | None = None
    for moment in past:
        link = (link, *moment)
    return link
