"""What lies over the terrain: objectives, exits, set-up zones and place names."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from ty_env.content.maps.model import Map, Place
from ty_env.engine.records.codes import Edge
from ty_env.render.geometry import MARGIN, border, centre, extent, step
from ty_env.render.palette import GOAL, SIDE_STYLES
from ty_env.render.shapes import (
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
    shortened,
    text_width,
    towards,
)
from ty_env.text.battle_info import BattleInfo, Zone

_ARROW = ((6, 0), (-5, 9), (-5, -9))
_OUTWARD = {Edge.NORTH: -90, Edge.EAST: 0, Edge.SOUTH: 90, Edge.WEST: 180}
_NIGHT = "#0c1c5c30"


@lru_cache(maxsize=8)
def zones(info: BattleInfo, with_starts: bool) -> Figure:
    map = info.map
    shapes: list[Shape] = [Fill(_border(map, range(map.size)), _NIGHT)] if info.night else []
    for side, starts in info.starts.items() if with_starts else ():
        parts = [zone for zone in starts if len(zone.hexes) < map.size]
        rings = [ring for zone in parts for ring in _border(map, zone.hexes)]
        shapes += start_zone(side, [centre(map, hex) for hex in _union(parts)], rings)
    shapes += objective(_border(map, _union(info.objectives)))
    shapes += exit_arrows(list(_ways_out(map, _union(info.exits))))
    return Figure([*shapes, *_place_names(map)], (0, 0, *extent(map)))


def objective(rings: Sequence[Path]) -> list[Shape]:
    edge = closed(rings)
    return [Lines(edge, GOAL + "38", 11), Lines(edge, GOAL, 5), Lines(dashed(edge, 3, 6.3), "#ffffff", 1.8)]


def start_zone(side: str, centres: Sequence[Point], rings: Sequence[Path]) -> list[Shape]:
    """Hatched, since a tint would pass for another height. The sides' hatching leans opposite ways."""
    colour, lean = SIDE_STYLES[side].zone, 2 if side == "us" else 1
    hatching = [[step(middle, lean, 0.5), step(middle, lean + 3, 0.5)] for middle in centres]
    edge = closed(rings)
    return [Lines(hatching, colour + "38", 3.2), Lines(edge, "#ffffffa0", 5), Lines(edge, colour, 2.6)]


def exit_arrows(ways: Sequence[tuple[Point, float]]) -> list[Shape]:
    return outlined([moved(_ARROW, point, degrees) for point, degrees in ways], GOAL, "#ffffff", 1.5)


def _union(parts: Sequence[Zone]) -> list[int]:
    return sorted({hex for zone in parts for hex in zone.hexes})


def _border(map: Map, hexes: Sequence[int]) -> list[Path]:
    return border(centre(map, hex) for hex in hexes)


def _ways_out(map: Map, hexes: Sequence[int]) -> Iterator[tuple[Point, float]]:
    """A corner hex points off the edge that has more of the zone."""
    left = set(hexes)
    for edge in sorted(Edge, key=lambda edge: -len(left.intersection(map.edge(edge)))):
        for hex in sorted(left.intersection(map.edge(edge))):
            left.remove(hex)
            yield towards(centre(map, hex), _OUTWARD[edge], 25), _OUTWARD[edge]


class _Style(NamedTuple):
    colour: str
    size: float


_STYLES = {
    "town": _Style("#26201a", 19),
    "hill": _Style("#57330f", 15),
    "bridge": _Style("#33302c", 13),
    "river": _Style("#1b5c8f", 17),
}
_HALO = "#faf6e4e6"
_SUMMIT = ((0, -7), (8, 6), (-8, 6))

_Box = tuple[float, float, float, float]


def _place_names(map: Map) -> Iterator[Shape]:
    places = [place for kind in _STYLES for place in map.places.values() if place.kind == kind]
    summits = [moved(_SUMMIT, centre(map, place.hexes[0])) for place in places if place.kind == "hill"]
    yield from outlined(summits, _STYLES["hill"].colour, _HALO, 1.2)
    taken = [
        _box(centre(map, hex), 20, 20) for place in places if place.kind != "river" for hex in place.hexes
    ]
    for place in places:
        colour, size = _STYLES[place.kind]
        name = shortened(place.name, size, min(260, extent(map)[0] - 4 * MARGIN))
        half = text_width(name, size) / 2
        spots = [_on_map(map, spot, half) for spot in _spots(map, place, half)]
        spot = min(spots, key=lambda spot: sum(_overlap(_box(spot, half, 9), other) for other in taken))
        taken.append(_box(spot, half + 6, 12))
        yield Text([(spot, name)], colour, size, bold=True, halo=_HALO)


def _spots(map: Map, place: Place, half: float) -> list[Point]:
    """The best first."""
    centres = [centre(map, hex) for hex in place.hexes]
    if place.kind == "river":
        along = (centres[len(centres) * share // 12] for share in (5, 7, 2, 10, 1))
        return [(x + way * (half + 24), y) for x, y in along for way in (1, -1)]
    xs, ys = zip(*centres, strict=True)
    x, y = sum(xs) / len(xs), sum(ys) / len(ys)
    return [(x, max(ys) + 36), (x, min(ys) - 36), (max(xs) + half + 28, y), (min(xs) - half - 28, y)]


def _on_map(map: Map, spot: Point, half: float) -> Point:
    width, height = extent(map)
    inset = 2 * MARGIN
    x = min(max(spot[0], inset + half), width - inset - half)
    return x, min(max(spot[1], inset + 8), height - inset - 8)


def _box(middle: Point, half_width: float, half_height: float) -> _Box:
    return middle[0] - half_width, middle[1] - half_height, middle[0] + half_width, middle[1] + half_height


def _overlap(a: _Box, b: _Box) -> bool:
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]
