"""Objectives, exits and set-up zones, laid over the terrain, and the place names over them."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from ty_env.content.maps.sheets import Map
from ty_env.engine.records.codes import Edge
from ty_env.render.battle_info import BattleInfo, Zone
from ty_env.render.geometry import border, centre, extent, step
from ty_env.render.layers.place_names import place_names
from ty_env.render.palette import GOAL, SIDE_STYLES
from ty_env.render.shapes import (
    Figure,
    Fill,
    Lines,
    Path,
    Point,
    Shape,
    closed,
    dashed,
    moved,
    outlined,
    towards,
)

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
    return Figure([*shapes, *place_names(map)], (0, 0, *extent(map)))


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
