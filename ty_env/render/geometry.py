"""Where hexes lie in a picture, and the curves that follow them."""

import math
from collections.abc import Iterable, Sequence
from itertools import combinations

from ty_env.content.maps.grid import Grid
from ty_env.render.shapes import Path, Point, between

HEX_WIDTH, ROW_PITCH, HEX_RADIUS = 48, 42, 28
MARGIN = 14

CORNERS = ((24, -14), (24, 14), (0, 28), (-24, 14), (-24, -14), (0, -28))
"""The side that faces direction `d` runs clockwise from corner `d`."""
_STEPS = ((48, 0), (24, 42), (-24, 42), (-48, 0), (-24, -42), (24, -42))


def extent(grid: Grid) -> tuple[int, int]:
    width = grid.width * HEX_WIDTH + HEX_WIDTH // 2
    return width + 2 * MARGIN, (grid.height - 1) * ROW_PITCH + 2 * HEX_RADIUS + 2 * MARGIN


def centre(grid: Grid, hex: int) -> Point:
    halves, row = grid.point(hex)
    return MARGIN + (halves + 1) * HEX_WIDTH // 2, MARGIN + HEX_RADIUS + row * ROW_PITCH


def step(start: Point, direction: int, share: float = 1) -> Point:
    east, south = _STEPS[direction]
    return start[0] + east * share, start[1] + south * share


def side(middle: Point, direction: int) -> tuple[Point, Point]:
    (ax, ay), (bx, by) = CORNERS[direction], CORNERS[(direction + 1) % 6]
    return (middle[0] + ax, middle[1] + ay), (middle[0] + bx, middle[1] + by)


def border(centres: Iterable[Point]) -> list[Path]:
    """Clockwise around these hexes, and anticlockwise around the holes among them."""
    inside = dict.fromkeys(centres)
    onward = dict(side(middle, d) for middle in inside for d in range(6) if step(middle, d) not in inside)
    rings: list[Path] = []
    while onward:
        ring = [next(iter(onward))]
        while (corner := onward.pop(ring[-1])) != ring[0]:
            ring.append(corner)
        rings.append(ring)
    return rings


def blob(grid: Grid, hexes: Iterable[int]) -> list[Path]:
    """A soft border, which runs on past the edge of the map."""
    chosen = set(hexes)
    centres = [centre(grid, hex) for hex in sorted(chosen)]
    for hex in sorted(chosen):
        centres += [step(centre(grid, hex), d) for d in range(6) if grid.neighbour(hex, d) < 0]
    return [_softened(_softened(_wavered(_midpoints(ring)))) for ring in border(centres)]


def _sides(ring: Path) -> Iterable[tuple[Point, Point]]:
    return zip(ring, [*ring[1:], ring[0]], strict=True)


def _midpoints(ring: Path) -> Path:
    return [between(a, b) for a, b in _sides(ring)]


def _wavered(ring: Path) -> Path:
    """Off the straight by a few pixels: too little to put any hex in doubt."""
    return [(x + 3.5 * math.sin(y / 17 + x / 53), y + 3.5 * math.sin(x / 19 - y / 47)) for x, y in ring]


def _softened(ring: Path) -> Path:
    """Chaikin's corner cutting."""
    return [between(a, b, share) for a, b in _sides(ring) for share in (0.25, 0.75)]


def curves(middle: Point, links: int) -> list[Path]:
    """A route through one hex. It crosses each linked side squarely, so that neighbours' curves meet."""
    ways = [d for d in range(6) if links >> d & 1]
    if len(ways) < 2:
        return [[middle, step(middle, d, 0.5)] for d in ways]
    through = max(combinations(ways, 2), key=lambda pair: min(pair[1] - pair[0], 6 + pair[0] - pair[1]))
    main = _bend(step(middle, through[0], 0.5), middle, step(middle, through[1], 0.5))
    return [main, *([main[len(main) // 2], step(middle, d, 0.5)] for d in ways if d not in through)]


def _bend(start: Point, middle: Point, end: Point) -> Path:
    shares = [n / 6 for n in range(7)]
    return [between(between(start, middle, t), between(middle, end, t), t) for t in shares]


def network(grid: Grid, links: Sequence[int]) -> list[Path]:
    return [path for hex, bits in enumerate(links) if bits for path in curves(centre(grid, hex), bits)]
