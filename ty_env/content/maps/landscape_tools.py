"""Noise and pathfinding for generated maps, all in whole numbers so that every machine agrees."""

from collections.abc import Callable, Collection, Iterable, Sequence
from heapq import heappop, heappush

from ty_env.content.maps.grid import Grid
from ty_env.content.portable_random import PortableRandom

SPAN = 1024
"""Noise runs from 0 up to this."""
_ACROSS, _DOWN = 4, 7
"""Eighths of a hex in half a hex, and between rows."""


def noise(grid: Grid, chance: PortableRandom, across: int, down: int) -> list[int]:
    """Smooth swells, about this many hexes apart each way."""
    columns = _blends(range(0, (2 * grid.width + 1) * _ACROSS, _ACROSS), 8 * across, chance)
    rows = _blends(range(0, grid.height * _DOWN, _DOWN), 8 * down, chance)
    knots = [[chance.below(SPAN) for _ in range(columns[-1][0] + 2)] for _ in range(rows[-1][0] + 2)]
    values = []
    for row, (y, south) in enumerate(rows):
        line = [a * (SPAN - south) + b * south for a, b in zip(knots[y], knots[y + 1], strict=True)]
        cells = columns[row % 2 :: 2][: grid.width]
        values += [(line[x] * (SPAN - east) + line[x + 1] * east) // SPAN**2 for x, east in cells]
    return values


def _blends(positions: range, spacing: int, chance: PortableRandom) -> list[tuple[int, int]]:
    """For each position, the knot before it and the eased weight of the knot after it."""
    offset = chance.below(spacing)
    parts = (divmod(position + offset, spacing) for position in positions)
    return [(knot, SPAN * past**2 * (3 * spacing - 2 * past) // spacing**3) for knot, past in parts]


def distances(grid: Grid, starts: Iterable[int], limit: int) -> list[int]:
    """From the nearest start, up to the limit."""
    found = [limit] * grid.size
    rim = set(starts)
    for steps in range(limit):
        for hex in rim:
            found[hex] = steps
        rim = {other for hex in rim for other in grid.around(hex) if found[other] == limit}
    return found


def cheapest(grid: Grid, start: int, ends: Collection[int], cost: Callable[[int, int], int]) -> list[int]:
    """The cheapest path to any of the ends, both its ends included."""
    neighbours = grid.neighbours
    spent, before = {start: 0}, {}
    queue = [(0, start)]
    while (head := heappop(queue))[1] not in ends:
        so_far, here = head
        if so_far > spent[here]:
            continue
        for there in neighbours[here]:
            if there >= 0 and (known := spent.get(there, 1 << 60)) > so_far:
                total = so_far + cost(here, there)
                if total < known:
                    spent[there], before[there] = total, here
                    heappush(queue, (total, there))
    path = [head[1]]
    while path[-1] != start:
        path.append(before[path[-1]])
    return path[::-1]


def threshold(values: Sequence[int], percent: int) -> int:
    """The value that this percentage of the values lie below."""
    return sorted(values)[len(values) * percent // 100]
