"""A rectangle of hexes: their names, neighbours and distances."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise

from ty_env.engine.records.codes import NONE, Direction, Edge
from ty_env.files import ContentError, shown

_STEPS = ((2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1))
"""By `Direction`: half hexes to the east, and rows to the south."""
_LABEL = re.compile("[0-9]{4}")


def opposite(direction: int) -> int:
    return (direction + 3) % 6


@dataclass(frozen=True)
class Grid:
    """Hexes stand on a point, and every second row lies half a hex further east."""

    width: int
    height: int

    @property
    def size(self) -> int:
        return self.width * self.height

    def label(self, hex: int) -> str:
        """Two digits of column and two of row, counted from 1 at the north-west corner."""
        row, column = divmod(hex, self.width)
        return f"{column + 1:02}{row + 1:02}"

    def hex(self, label: str) -> int:
        text = str(label).strip()
        if not _LABEL.fullmatch(text):
            raise ContentError(
                f"{shown(label)} is not a hex; give two digits of column and two of row, as in 0412"
            )
        column, row = int(text[:2]) - 1, int(text[2:]) - 1
        if not (0 <= column < self.width and 0 <= row < self.height):
            raise ContentError(
                f"hex {text} is off the map; choose one from 0101 to {self.label(self.size - 1)}"
            )
        return row * self.width + column

    def point(self, hex: int) -> tuple[int, int]:
        """The centre, in half hexes east and rows south of the first hex."""
        row, column = divmod(hex, self.width)
        return 2 * column + row % 2, row

    @cached_property
    def neighbours(self) -> tuple[tuple[int, ...], ...]:
        """By hex and `Direction`; -1 is off the map."""
        return _neighbours(self.width, self.height)

    def neighbour(self, hex: int, direction: int) -> int:
        return self.neighbours[hex][direction]

    def around(self, hex: int) -> list[int]:
        return [other for other in self.neighbours[hex] if other != NONE]

    def distance(self, a: int, b: int) -> int:
        (ax, ay), (bx, by) = self.point(a), self.point(b)
        rows = abs(ay - by)
        return rows + max(0, (abs(ax - bx) - rows) // 2)

    def edge(self, edge: Edge) -> tuple[int, ...]:
        """From west to east, or from north to south."""
        if edge in (Edge.NORTH, Edge.SOUTH):
            first = 0 if edge == Edge.NORTH else self.size - self.width
            return tuple(range(first, first + self.width))
        return tuple(range(0 if edge == Edge.WEST else self.width - 1, self.size, self.width))

    def way_out(self, edge: Edge) -> Direction:
        """The direction in which a route leaves by this edge: it keeps to its row or column."""
        south = Direction.SE if self.height % 2 else Direction.SW
        return (Direction.NE, Direction.E, south, Direction.W)[edge]

    def within(self, hexes: Iterable[int], reach: int) -> tuple[int, ...]:
        found = set(hexes)
        rim = found
        while rim and reach > 0:
            rim = {other for hex in rim for other in self.around(hex)} - found
            found |= rim
            reach -= 1
        return tuple(sorted(found))

    def rectangle(self, first: int, last: int) -> list[int]:
        """The hexes in the rectangle that has these two as opposite corners."""
        ends = zip(divmod(first, self.width), divmod(last, self.width), strict=True)
        rows, columns = (range(min(pair), max(pair) + 1) for pair in ends)
        return [row * self.width + column for row in rows for column in columns]

    def patch(self, start: int, belongs: Callable[[int], bool]) -> tuple[int, ...]:
        """The hexes joined to `start` through hexes that belong."""
        found, rim = {start}, [start]
        while rim:
            for other in self.around(rim.pop()):
                if other not in found and belongs(other):
                    found.add(other)
                    rim.append(other)
        return tuple(sorted(found))

    def line(self, start: int, end: int) -> list[int]:
        """The straightest of the shortest paths, both ends included."""
        (x0, y0), (x1, y1) = self.point(start), self.point(end)

        def stray(hex: int) -> tuple[int, int]:
            x, y = self.point(hex)
            return self.distance(hex, end), abs((x - x0) * (y1 - y0) - (y - y0) * (x1 - x0))

        path = [start]
        while path[-1] != end:
            path.append(min(self.around(path[-1]), key=stray))
        return path

    def lay(self, links: list[int], path: list[int]) -> None:
        """Set the direction bits of a route along neighbouring hexes."""
        for here, there in pairwise(path):
            direction = self.neighbours[here].index(there)
            links[here] |= 1 << direction
            links[there] |= 1 << opposite(direction)


@lru_cache(maxsize=16)
def _neighbours(width: int, height: int) -> tuple[tuple[int, ...], ...]:
    def at(x: int, row: int) -> int:
        return row * width + x // 2 if 0 <= x // 2 < width and 0 <= row < height else NONE

    return tuple(
        tuple(at(2 * column + row % 2 + east, row + south) for east, south in _STEPS)
        for row in range(height)
        for column in range(width)
    )
