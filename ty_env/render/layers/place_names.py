"""Names on the map, set beside their places and clear of one another."""

from collections.abc import Iterator
from typing import NamedTuple

from ty_env.content.maps.sheets import Map, Place
from ty_env.render.geometry import MARGIN, centre, extent
from ty_env.render.shapes import Point, Shape, Text, moved, outlined, shortened, text_width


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


def place_names(map: Map) -> Iterator[Shape]:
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
    return min(max(spot[0], inset + half), width - inset - half), min(
        max(spot[1], inset + 8), height - inset - 8
    )


def _box(middle: Point, half_width: float, half_height: float) -> _Box:
    return middle[0] - half_width, middle[1] - half_height, middle[0] + half_width, middle[1] + half_height


def _overlap(a: _Box, b: _Box) -> bool:
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]
