"""The map itself: heights, fields, woods, water, routes and villages."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from random import Random

from ty_env.content.maps.model import Hexsides, Map
from ty_env.engine.records.codes import NONE, Terrain
from ty_env.render.geometry import blob, border, centre, curves, extent, network, side
from ty_env.render.palette import LEVELS, PAGE, WATER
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
    rectangle,
    towards,
)

_CROPS = ("#f5e9a066", "#a9c77a44", "#c9a86630")
_FOLIAGE = (("#5e9e4c", "#86bd68"), ("#4a8640", "#70a857"), ("#356b37", "#568f4b"), ("#23502e", "#427540"))
"""Darker with height."""
_OVERHANG = 60
"""Past the reach of anything that runs off the map."""


@lru_cache(maxsize=8)
def terrain(map: Map) -> Figure:
    roads, trails = network(map, map.roads), network(map, map.trails)
    routes = [point for path in roads + trails for point in path]
    shapes = [
        Fill([rectangle(0, 0, *extent(map))], LEVELS[0]),
        *_hills(map),
        *_fields(map),
        *_water(map),
        *_woods(map, routes),
        *_contours(map),
        Fill(blob(map, _all(map, Terrain.TOWN)), "#d9cfc2"),
        Lines(_hexsides(map), "#3c40282e", 1),
        *_barriers(map),
        *_bridges(map),
        *trail(trails),
        *road(roads),
        *houses(_spots(map, _all(map, Terrain.TOWN), routes, 7)),
        *_labels(map),
        *_frame(map),
    ]
    return Figure(shapes, (0, 0, *extent(map)))


def woods(rings: Sequence[Path]) -> list[Shape]:
    """The ground shows through, so that the height of a wood can be read."""
    return outlined(rings, "#5c94478c", "#40703a99", 1)


def trees(spots: Sequence[Point], level: int = 0) -> list[Shape]:
    crown, light = _FOLIAGE[level]
    return [
        Dots(moved(spots, (1.2, 1.4)), "#21431f66", 4.8),
        Dots(spots, crown, 4.8),
        Dots(moved(spots, (-1.2, -1.3)), light, 2.6),
    ]


def river(paths: Sequence[Path]) -> list[Shape]:
    return [Lines(paths, "#4a8bb8", 19), Lines(paths, WATER, 16), Lines(paths, "#97cbe9", 7)]


def road(paths: Sequence[Path]) -> list[Shape]:
    return [Lines(paths, "#5e5242", 7), Lines(paths, "#fffaf0", 4.4)]


def wadi(paths: Sequence[Path]) -> list[Shape]:
    return [
        Lines(paths, "#7a5526", 9),
        Lines(paths, "#e3bd72", 6),
        Lines(dashed(paths, 3, 4), "#7a5526", 1.2),
    ]


def cliff(paths: Sequence[Path]) -> list[Shape]:
    return [Lines(paths, "#2b2825", 9), Lines(dashed(paths, 2, 4.6), "#d8d2c8", 2.6)]


def trail(paths: Sequence[Path]) -> list[Shape]:
    return [Lines(paths, "#f3ebcbc0", 5), Lines(dashed(paths, 4.5, 5.1), "#6b4523", 2.2)]


def houses(spots: Sequence[Point]) -> list[Shape]:
    def each(outline: Path, shift: Point = (0, 0)) -> list[Path]:
        return [moved(outline, (x + shift[0], y + shift[1]), 30 * (round(x * 7 + y) % 6)) for x, y in spots]

    whole = rectangle(-5, -3.5, 5, 3.5)
    return [
        Fill(each(whole, (1.4, 1.6)), "#3b2a2266"),
        Fill(each(whole), "#cf6f4c"),
        Fill(each(rectangle(-5, 0, 5, 3.5)), "#a44c33"),
    ]


def _all(map: Map, wanted: Terrain) -> list[int]:
    return [hex for hex in range(map.size) if map.terrain[hex] == wanted]


def _above(map: Map, level: int) -> list[Path]:
    return blob(map, [hex for hex in range(map.size) if map.level[hex] >= level])


def _hills(map: Map) -> Iterator[Shape]:
    for level in range(1, len(LEVELS)):
        rings = _above(map, level)
        yield Fill([moved(ring, (-2, -2)) for ring in rings], "#ffffff70")
        yield Fill([moved(ring, (5, 6)) for ring in rings], "#4a40201c")
        yield Fill([moved(ring, (2.5, 3)) for ring in rings], "#4a402030")
        yield Fill(rings, LEVELS[level])


def _woods(map: Map, routes: Sequence[Point]) -> Iterator[Shape]:
    hexes = _all(map, Terrain.WOODS)
    yield from woods(blob(map, hexes))
    for level in range(len(LEVELS)):
        yield from trees(_spots(map, [hex for hex in hexes if map.level[hex] == level], routes, 6), level)


def _contours(map: Map) -> Iterator[Shape]:
    for level in range(1, len(LEVELS)):
        yield Lines(closed(_above(map, level)), "#6e4a1eb8", 0.7 + 0.45 * level)


def _fields(map: Map) -> Iterator[Shape]:
    """Faint strips of crops on the open valley floor. They mean nothing in play."""
    crops: list[list[Path]] = [[] for _ in _CROPS]
    for hex in _all(map, Terrain.CLEAR):
        chance = Random(hex).random
        if map.level[hex] or map.roads[hex] or map.trails[hex] or chance() < 0.5:
            continue
        angle = 30 + 60 * int(chance() * 3)
        for top in (-15, -5, 5):
            strip = rectangle(-12 - 6 * chance(), top, 12 + 6 * chance(), top + 9)
            crops[int(chance() * len(crops))].append(moved(strip, centre(map, hex), angle))
    return (Fill(strips, colour) for strips, colour in zip(crops, _CROPS, strict=True))


def _water(map: Map) -> list[Shape]:
    hexes = _all(map, Terrain.RIVER)
    paths = [path for hex in hexes for path in curves(centre(map, hex), _flow(map, hex))]
    ponds = [centre(map, hex) for hex in hexes if not _flow(map, hex)]
    return [Fill(blob(map, hexes), "#b9dcd0"), *river(paths), Dots(ponds, WATER, 15)]


def _flow(map: Map, hex: int) -> int:
    """A bit for each side that the water crosses. A river that ends on an edge runs off the map."""
    neighbours = map.neighbours[hex]
    ways = [d for d, other in enumerate(neighbours) if other != NONE and map.terrain[other] == Terrain.RIVER]
    if len(ways) == 1:
        ways += [d % 6 for d in (ways[0] + 3, ways[0] + 2, ways[0] + 4) if neighbours[d % 6] == NONE][:1]
    return sum(1 << d for d in ways)


def _sides(map: Map, hexsides: Hexsides) -> list[Path]:
    return [side(centre(map, a), map.neighbours[a].index(b)) for a, b in sorted(hexsides)]


def _barriers(map: Map) -> list[Shape]:
    """A route cuts through a cliff, and crosses a wadi on a deck."""
    if not (map.wadis or map.cliffs):
        return []
    cliffs = frozenset(pair for pair in map.cliffs if not map.is_routed(*pair))
    ends = [(centre(map, a), centre(map, b)) for a, b in sorted(map.wadis) if map.is_routed(a, b)]
    decks = [[(ax + t * (bx - ax), ay + t * (by - ay)) for t in (0.4, 0.6)] for (ax, ay), (bx, by) in ends]
    return [*wadi(_sides(map, map.wadis)), *cliff(_sides(map, cliffs)), *_decks(decks)]


def _decks(paths: Sequence[Path]) -> list[Shape]:
    return [Lines(paths, "#33302c", 15), Lines(paths, "#c9c2b4", 11)]


def _bridges(map: Map) -> list[Shape]:
    decks = [
        path[1:-1] if len(path) > 2 else path
        for hex in _all(map, Terrain.RIVER)
        for path in curves(centre(map, hex), map.roads[hex] | map.trails[hex])
    ]
    return _decks(decks)


def _spots(map: Map, hexes: Sequence[int], routes: Sequence[Point], clearance: float) -> list[Point]:
    """Where trees or houses stand: scattered in each hex, off its routes and its label."""
    spots = []
    for hex in hexes:
        middle, chance = centre(map, hex), Random(hex).random
        near = [p for p in routes if math.dist(p, middle) < 30] if map.roads[hex] | map.trails[hex] else []
        ring = [towards(middle, angle + 16 * chance(), 13 + 4 * chance()) for angle in range(-38, 230, 48)]
        for spot in [towards(middle, 360 * chance(), 2), *ring]:
            if all(math.dist(spot, point) > clearance for point in near):
                spots.append(spot)
    return spots


def _hexsides(map: Map) -> list[Path]:
    return [side(centre(map, hex), d) for hex in range(map.size) for d in range(3)]


def _labels(map: Map) -> Iterator[Shape]:
    for wooded, colour in ((False, "#45442c9c"), (True, "#16300fb8")):
        hexes = [hex for hex in range(map.size) if (map.terrain[hex] == Terrain.WOODS) == wooded]
        yield Text([(towards(centre(map, hex), -90, 17), map.label(hex)) for hex in hexes], colour, 8)


def _frame(map: Map) -> list[Shape]:
    width, height = extent(map)
    [edge] = border(centre(map, hex) for hex in range(map.size))
    outside = rectangle(-_OVERHANG, -_OVERHANG, width + _OVERHANG, height + _OVERHANG)
    return [Fill([outside, edge[::-1]], PAGE)]
