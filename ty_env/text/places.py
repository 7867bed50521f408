"""Hexes in words: their ground, and where they lie from the nearest named place."""

import math
from collections.abc import Sequence

from ty_env.content.maps.model import Map, Place
from ty_env.engine.records.codes import Terrain

_COMPASS = ("E", "SE", "S", "SW", "W", "NW", "N", "NE")
_LISTED_HEXES = 8


def landmarks(map: Map) -> list[Place]:
    """The named towns, hills and bridges. Rivers and areas are too large to say where something is."""
    return [place for place in map.places.values() if place.kind in ("town", "hill", "bridge")]


def middle(map: Map, hexes: Sequence[int]) -> int:
    """The one of these hexes that is nearest to all the others."""
    return min(hexes, key=lambda hex: sum(map.distance(hex, other) for other in hexes))


def nearest_landmark(map: Map, hex: int) -> tuple[Place, int] | None:
    """That place and its nearest hex, or None on a map that names none."""
    pairs = [(place, other) for place in landmarks(map) for other in place.hexes]
    return min(pairs, key=lambda pair: map.distance(hex, pair[1]), default=None)


def whereabouts(map: Map, hex: int) -> str:
    """Such as "at Eschbach" or "3 hexes NE of Hill 205"."""
    if (nearest := nearest_landmark(map, hex)) is None:
        return f"around {map.label(hex)}"
    place, origin = nearest
    if not (hexes := map.distance(origin, hex)):
        return f"at {place.name}"
    (x0, y0), (x1, y1) = map.point(origin), map.point(hex)
    eighths = round(math.atan2((y1 - y0) * math.sqrt(3), x1 - x0) / (math.pi / 4))
    return f"{hexes} hex{'es' * (hexes > 1)} {_COMPASS[eighths % 8]} of {place.name}"


def terrain_name(map: Map, hex: int) -> str:
    if map.terrain[hex] == Terrain.RIVER and map.roads[hex] | map.trails[hex]:
        return "bridge"
    return Terrain(map.terrain[hex]).name.lower()


def extent(map: Map, hexes: Sequence[int]) -> str:
    """A few hexes by their labels, and many by their number and bounds."""
    labels = [map.label(hex) for hex in hexes]
    if len(labels) <= _LISTED_HEXES:
        return " ".join(labels)
    columns, rows = sorted(label[:2] for label in labels), sorted(label[2:] for label in labels)
    return f"{len(labels)} hexes within {columns[0]}{rows[0]}-{columns[-1]}{rows[-1]}"
