"""The markers of the rule packs, and the dark."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from ty_env.render.geometry import CORNERS, MARGIN, centre, extent
from ty_env.render.layers.symbols import symbol
from ty_env.render.palette import GOLD, INK, LIGHT
from ty_env.render.setting import Setting
from ty_env.render.shapes import (
    Dots,
    Figure,
    Fill,
    Lines,
    Put,
    Shape,
    Words,
    closed,
    dashed,
    moved,
    outlined,
    rectangle,
    star,
    towards,
)
from ty_env.render.wording import Position, is_dark

_BOX = (-38, -38, 38, 38)
_ORIGIN = (0, 0)
_RIM = moved(CORNERS, _ORIGIN, 0, 0.92)
_TOP, _FOOT = (0, -22), (0, 22)
"""Clear of a counter."""
_GLOW = Figure([Fill([CORNERS], "#fff3a070")], _BOX)


def _light(_: int) -> list[Shape]:
    return [Dots([_ORIGIN], "#fffbd0b0", 22), *outlined([star(_TOP, 8)], "#ffffff", "#b8860b", 1.2)]


def _beam(_: int) -> list[Shape]:
    ring = closed([[towards(_ORIGIN, 15 * n, 24) for n in range(24)]])
    return [Dots([_ORIGIN], "#ffffffc0", 24), Lines(ring, "#b8860b", 1.6)]


def _flash(_: int) -> list[Shape]:
    return [
        Lines([[towards(_ORIGIN, 30 * n, reach) for reach in (17, 27)] for n in range(12)], "#ff8c1a", 2.4)
    ]


def _screen(_: int) -> list[Shape]:
    puffs = [(-14, 4), (0, -3), (14, 4), (-7, 13), (8, 13), (0, -16)]
    return [Dots(moved(puffs, (1.5, 2)), "#5d636a80", 12), Dots(puffs, "#cfd8dfd8", 11)]


def _tag(letter: str, at: tuple[int, int], face: str, ink: str = INK) -> list[Shape]:
    return [Dots([at], INK, 7.4), Dots([at], face, 6.4), Words([(at, letter)], ink, 10, bold=True)]


def _flare(letter: str) -> list[Shape]:
    return [Lines(dashed(closed([_RIM]), 1, 5), "#b8860b", 2.2), *_tag(letter, _TOP, GOLD)]


def _shape(name: str) -> list[Shape]:
    return [Dots([_ORIGIN], "#20252a70", 19), *symbol(name, 0, 1.2, LIGHT, INK)]


def _drop_zone(stick: int) -> list[Shape]:
    canopy = [towards((0, -4), 180 + 15 * n, 15) for n in range(13)]
    cords = [((x, -4), (0, 12)) for x in (-15, -5, 5, 15)]
    number = _tag(str(stick), _FOOT, LIGHT) if stick else []
    return [Lines(cords, INK, 1), *outlined([canopy], LIGHT, INK, 1.4), *number]


def _wadi_bridge(direction: int) -> list[Shape]:
    at, degrees = towards(_ORIGIN, 60 * direction, 24), 60 * direction
    planks = [moved(((x, -6), (x, 6)), at, degrees) for x in (-6, -2, 2, 6)]
    deck = moved(rectangle(-10, -6, 10, 6), at, degrees)
    return [*outlined([deck], "#8a8f5c", INK, 1.6), Lines(planks, INK, 0.8)]


def _lane(direction: int) -> list[Shape]:
    lane = moved(rectangle(-24, -5, 24, 5), _ORIGIN, 60 * direction)
    return outlined([lane], LIGHT, "#2f6b33", 1.6)


class _Marker(NamedTuple):
    caption: str
    options: str
    """Those that can bring it into play."""
    draw: Callable[[int], list[Shape]]
    """From its value."""


PACK_MARKERS = {
    "light": _Marker("flare or starshell", "illumination flares night_vision", _light),
    "beam": _Marker("searchlight", "night_vision", _beam),
    "flash": _Marker("gun flash", "night_vision", _flash),
    "vehicle_shape": _Marker("dim vehicle", "night_vision", lambda _: _shape("turret")),
    "troop_shape": _Marker("dim troop", "night_vision", lambda _: _shape("infantry")),
    "trip_flare": _Marker("trip flare", "flares", lambda _: _flare("T")),
    "command_flare": _Marker("command flare", "flares", lambda _: _flare("C")),
    "drop_zone": _Marker("drop zone", "airborne", _drop_zone),
    "wadi_bridge": _Marker("wadi bridge", "wadis_cliffs", _wadi_bridge),
    "mine_lane": _Marker("lane", "mine_lanes", _lane),
    "dummy_mines": _Marker("dummy mines", "mine_warfare", lambda _: _tag("0", _TOP, LIGHT)),
    "live_mines": _Marker("proven mines", "mine_warfare", lambda _: _tag("!", _TOP, "#a31c0c", LIGHT)),
    "breach": _Marker("turns of breaching", "mine_clearing", lambda n: _tag(str(n % 8), _FOOT, "#9fd39f")),
    "smoke_screen": _Marker("smoke screen", "direct_smoke", _screen),
}
UNDRAWN = ("shelled",)
"""It only says whose the smoke or barrage in its hex is."""


@cache
def pack_marker(name: str, value: int) -> Figure:
    return Figure(PACK_MARKERS[name].draw(value), _BOX)


@lru_cache(maxsize=8)
def _night(width: int, height: int) -> Figure:
    box = (MARGIN / 2, MARGIN / 2, width - MARGIN / 2, height - MARGIN / 2)
    return Figure([Fill([rectangle(*box)], "#0c1c5c48")], box)


def lighting(position: Position, setting: Setting) -> Iterator[Put]:
    """The lit hexes, and a night that the clock brings. One that lasts is part of the backdrop."""
    grid = setting.map
    if is_dark(position, setting) and not setting.night:
        yield Put(_night(*extent(grid)), tip="night")
    lights = [found for found in position.get("markers", ()) if found["type"] == "light"]
    lit = {
        hex for found in lights for hex in grid.within([grid.hex(found["hex"])], found.get("value", 0) % 10)
    }
    yield from (Put(_GLOW, *centre(grid, hex), tip=f"{grid.label(hex)} is lit") for hex in sorted(lit))
