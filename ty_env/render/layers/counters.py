"""One counter: its side, symbol, ID, facing and state."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ty_env.engine.records.codes import Direction
from ty_env.render.layers.symbols import symbol
from ty_env.render.palette import GOLD, INK, LIGHT, SIDE_STYLES
from ty_env.render.shapes import (
    Dots,
    Figure,
    Fill,
    Lines,
    Path,
    Point,
    Shape,
    Text,
    closed,
    dashed,
    moved,
    outlined,
    rounded,
    shortened,
    star,
    text_width,
    towards,
)

HALF = 17
"""Half the width of a counter."""

_POINTER = ((9.5, 0), (-1.5, 6), (0.5, 0), (-1.5, -6))
_HARM, _STATE = "#ff9d1c", "#5b2a86"


class Look(NamedTuple):
    """All that decides how a counter is drawn. An unknown counter has no symbol."""

    side: str
    symbol: str = ""
    id: str = ""
    type: str = ""
    facing: str = ""
    harm: str = ""
    """D for damaged, P for pinned."""
    in_position: bool = False
    leader: bool = False
    loaded: bool = False
    anonymous: bool = False
    out_of_command: bool = False
    last_seen: bool = False
    defilade: bool = False
    letters: str = ""
    """For the states of the rule packs."""
    pile: int = 1
    """How many counters it stands for."""
    small: bool = False
    """To be shown reduced, in a stack: it leaves out the type, to give the ID more room."""


@lru_cache(maxsize=2048)
def counter(look: Look) -> Figure:
    style = SIDE_STYLES[look.side]
    outline = rounded(-HALF, -HALF, HALF, HALF, style.corner, style.corner_steps)
    if look.last_seen:
        ghost: list[Shape] = [
            Fill([outline], LIGHT + "b0"),
            Lines(dashed(closed([outline]), 4, 4), style.zone, 2),
        ]
        return Figure([*ghost, *_face(look, style.zone, LIGHT)], (-20, -20, 20, 20))
    shapes = [
        *_berm(look),
        *_body(look, outline),
        *_face(look, style.ink, style.face),
        *_pointer(look),
        *_badges(look),
    ]
    return Figure(shapes, (-32, -32, 32, 32))


def _berm(look: Look) -> list[Shape]:
    """FF-26: over the three front hexsides."""
    if not (look.defilade and look.facing):
        return []
    arc = [towards((0, 0), 60 * Direction[look.facing] + degrees, 26) for degrees in range(-90, 91, 15)]
    return [Lines([arc], "#4b3419", 6), Lines([arc], "#b98a4e", 3.4)]


def _body(look: Look, outline: Path) -> Iterator[Shape]:
    style = SIDE_STYLES[look.side]
    yield Fill([moved(outline, (2, 2.6), 0, 1.06)], "#00000059")
    if look.pile > 1:
        yield from outlined([moved(outline, (3.5, 3.5))], style.face, style.edge, 1.4)
    if look.in_position:
        yield from outlined([moved(outline, (0, 0), 0, 1.2)], GOLD, INK, 0.9)
    yield from outlined([outline], style.face, style.edge, 1.4)


def _face(look: Look, ink: str, face: str) -> list[Shape]:
    name = f"x{look.pile}" if look.pile > 1 else look.id
    if not look.symbol:
        return [_fitted("?" if look.pile == 1 else f"?{name}", 0, 23, ink, bold=True)]
    if look.small:
        return [
            _fitted(name or look.type, -7.2, 15, ink, bold=True),
            *symbol(look.symbol, 7.6, 1.05, ink, face),
        ]
    caption = _fitted(look.type, 11.6, 7.6, ink, bold=False)
    return [_fitted(name, -9.8, 10.5, ink, bold=True), *symbol(look.symbol, 1.2, 0.95, ink, face), caption]


def _fitted(text: str, y: float, size: float, ink: str, bold: bool) -> Text:
    room = 2 * HALF - 4
    size = max(6.0, min(size, room / max(text_width(text, 1), 1)))
    return Text([((0, y), shortened(text, size, room + 3))], ink, round(size, 1), bold=bold)


def _pointer(look: Look) -> list[Shape]:
    if not look.facing:
        return []
    direction = Direction[look.facing]
    degrees, reach = 60 * direction, 17 if direction % 3 == 0 else 19.5
    arrow = moved(_POINTER, towards((0, 0), degrees, reach), degrees, 1.25 if look.small else 1)
    return [Lines(closed([arrow]), "#ffffff", 2.6), Fill([arrow], INK)]


def _badges(look: Look) -> Iterator[Shape]:
    """One place for each kind, off the corners, where no facing points."""
    if look.leader:
        yield from outlined([star((-17, -12.5), 7.5)], GOLD, INK, 1)
    if look.harm:
        yield from _badge((18, -12), look.harm, _HARM, INK)
    if look.out_of_command:
        yield from _badge((-18, 12), "!", INK, LIGHT)
    elif look.anonymous:
        yield from _badge((-18, 12), "?", LIGHT, INK)
    if look.loaded:
        yield from _badge((18, 12), "", "#2f6b33", LIGHT)
        yield Lines([((15.6, 9.6), (20.4, 14.4)), ((15.6, 14.4), (20.4, 9.6))], LIGHT, 1.5)
    if look.letters:
        half = 2.5 + 3.4 * len(look.letters)
        yield from outlined([rounded(-half, 16, half, 27, 3)], _STATE, LIGHT, 0.9)
        yield Text([((0, 21.5), look.letters)], LIGHT, 9.5, bold=True)


def _badge(at: Point, letter: str, face: str, ink: str) -> list[Shape]:
    return [Dots([at], ink, 6.8), Dots([at], face, 5.9), Text([(at, letter)], ink, 10, bold=True)]
