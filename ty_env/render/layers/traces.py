"""Drawing recent events: the paths of moves, the lines of shots, and explosions."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from ty_env.content.maps.model import Map
from ty_env.engine.records.codes import Direction
from ty_env.render.geometry import centre, step
from ty_env.render.layers.markers import marker
from ty_env.render.palette import SIDE_STYLES
from ty_env.render.shapes import Figure, Lines, Point, Shape, Sprite, dashed
from ty_env.text.wording import Position

TRACED = ("moves", "fires", "flies", "salvo", "destroyed")


def traces(events: Iterable[Position], map: Map) -> tuple[list[Sprite], list[Sprite]]:
    """What goes under the counters, and what goes over them."""
    placed = [event for event in events if event.get("hex")]
    return list(_trails(placed, map)), list(_flashes(placed, map))


def _trails(events: Iterable[Position], map: Map) -> Iterator[Sprite]:
    for event in events:
        way, side = str(event.get("direction")), str(event.get("side"))
        if event["event"] == "moves" and way in Direction.__members__ and side in SIDE_STYLES:
            yield Sprite(_line(step((0, 0), Direction[way], -1), side), *_centre(map, event["hex"]))


def _flashes(events: Iterable[Position], map: Map) -> Iterator[Sprite]:
    for event in events:
        x, y = _centre(map, event["hex"])
        if event["event"] in ("fires", "flies") and event.get("at"):
            east, south = _centre(map, event["at"])
            yield Sprite(_line((east - x, south - y), None), x, y)
        elif event["event"] in ("salvo", "destroyed") and event.get("salvo") != "smoke":
            yield Sprite(marker("barrage"), x, y)


def _centre(map: Map, label: object) -> Point:
    return centre(map, map.hex(str(label)))


@lru_cache(maxsize=256)
def _line(end: Point, side: str | None) -> Figure:
    """A side's trail, or else a shot."""
    path = [((0, 0), end)]
    shapes: list[Shape] = [Lines(path, "#e85d04", 4.5), Lines(path, "#fff3b0", 1.6)]
    if side:
        shapes = [Lines(dashed(path, 1, 7) if side == "soviet" else path, SIDE_STYLES[side].zone, 3.6)]
    return Figure(shapes, (min(0, end[0]) - 4, min(0, end[1]) - 4, max(0, end[0]) + 4, max(0, end[1]) + 4))
