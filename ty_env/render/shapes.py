"""A picture as simple shapes, which the SVG and Pillow back ends both draw.

Lengths are pixels at scale 1, and colours are `#rrggbb` or `#rrggbbaa`.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

Point = tuple[float, float]
Path = Sequence[Point]


@dataclass(frozen=True)
class Fill:
    """Clockwise rings are filled, and anticlockwise rings inside them are holes."""

    rings: Sequence[Path]
    colour: str


@dataclass(frozen=True)
class Lines:
    """With round ends and corners."""

    paths: Sequence[Path]
    colour: str
    width: float


@dataclass(frozen=True)
class Dots:
    centres: Sequence[Point]
    colour: str
    radius: float


@dataclass(frozen=True)
class Text:
    """Lines of text, each level with its point."""

    texts: Sequence[tuple[Point, str]]
    colour: str
    size: float
    anchor: Literal["start", "middle", "end"] = "middle"
    bold: bool = False
    halo: str | None = None


Shape = Fill | Lines | Dots | Text

BASELINE = 0.36
"""How far below its point a text stands, as a share of its size."""
HALO = 0.14


@dataclass(frozen=True, eq=False)
class Figure:
    """Shapes that are used together. A back end draws a figure once, and keeps it while the figure lives."""

    shapes: Sequence[Shape]
    box: tuple[float, float, float, float]
    """Left, top, right and bottom; what lies outside may be cut off."""


class Sprite(NamedTuple):
    figure: Figure
    x: float = 0
    y: float = 0
    scale: float = 1
    tip: str = ""
    """Shown under the pointer, where the format allows."""
    key: str = ""
    """Of a counter: whose it is, so that a front end can follow it from one position to the next."""


@dataclass(frozen=True)
class Picture:
    width: int
    height: int
    colour: str
    title: str
    backdrop: tuple[Sprite, ...]
    """The part that stays the same from frame to frame."""
    pieces: Sequence[Sprite] = ()


def rectangle(left: float, top: float, right: float, bottom: float) -> list[Point]:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def rounded(
    left: float, top: float, right: float, bottom: float, radius: float, steps: int = 4
) -> list[Point]:
    """With one step, the corners are cut straight."""
    corners = rectangle(left + radius, top + radius, right - radius, bottom - radius)
    return [
        towards(corner, 90 * (quarter + 2 + step / steps), radius)
        for quarter, corner in enumerate(corners)
        for step in range(steps + 1)
    ]


def circle(centre: Point, radius: float, points: int = 24) -> list[Point]:
    return [towards(centre, 360 * point / points, radius) for point in range(points)]


def star(centre: Point, radius: float) -> list[Point]:
    return [towards(centre, 36 * step - 90, radius * (0.45 if step % 2 else 1)) for step in range(10)]


def towards(start: Point, degrees: float, length: float) -> Point:
    """Degrees run clockwise from east."""
    angle = math.radians(degrees)
    return start[0] + length * math.cos(angle), start[1] + length * math.sin(angle)


def between(a: Point, b: Point, share: float = 0.5) -> Point:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


def moved(path: Iterable[Point], by: Point, degrees: float = 0, scale: float = 1) -> list[Point]:
    """Scaled and turned about the origin, then shifted."""
    cos, sin = towards((0, 0), degrees, scale)
    return [(by[0] + x * cos - y * sin, by[1] + x * sin + y * cos) for x, y in path]


def closed(rings: Iterable[Path]) -> list[Path]:
    return [[*ring, ring[0]] for ring in rings]


def outlined(rings: Sequence[Path], colour: str, edge: str, width: float) -> list[Shape]:
    return [Fill(rings, colour), Lines(closed(rings), edge, width)]


def dashed(paths: Iterable[Path], on: float, off: float) -> list[Path]:
    dashes: list[Path] = []
    for path in paths:
        dash, left = [path[0]], on
        here = path[0]
        for there in path[1:]:
            while (length := math.dist(here, there)) > left:
                here = between(here, there, left / length)
                dashes += [[*dash, here]] if dash else []
                dash, left = ([], off) if dash else ([here], on)
            here, left = there, left - length
            dash += [here] if dash else []
        dashes += [dash] if len(dash) > 1 else []
    return dashes


def text_width(text: str, size: float) -> float:
    """A generous estimate, since the reader of an SVG chooses the font."""
    return size * sum(
        0.3 if letter in " .,:;'ijlt" else 0.68 if letter.isupper() else 0.56 for letter in text
    )


def shortened(text: str, size: float, room: float) -> str:
    if text_width(text, size) <= room:
        return text
    text = text[: int(room / size / 0.3)]
    while text and text_width(text + "...", size) > room:
        text = text[:-1]
    return text.rstrip() + "..."
