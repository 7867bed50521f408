"""Markers of the base game and the rule packs, darkness, artillery plots and the ring around the active unit.

Most reach to the rim of their hex, so that they still show under a counter.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from ty_env.render.geometry import CORNERS, MARGIN, centre, extent
from ty_env.render.layers.symbols import symbol
from ty_env.render.palette import GOLD, INK, LIGHT, SIDE_STYLES, WATER
from ty_env.render.shapes import (
    Dots,
    Figure,
    Fill,
    Lines,
    Path,
    Shape,
    Sprite,
    Text,
    circle,
    closed,
    dashed,
    moved,
    outlined,
    rectangle,
    star,
    towards,
)
from ty_env.text.battle_info import BattleInfo
from ty_env.text.wording import SIDE_NAMES, Position, is_active, is_dark, marker_place, shown_hex, spaced

_BOX = (-38, -38, 38, 38)
_ORIGIN = (0, 0)
_RIM = moved(CORNERS, _ORIGIN, 0, 0.92)
_TOP, _FOOT = (0, -22), (0, 22)
"""Clear of a counter."""
_GLOW = Figure([Fill([CORNERS], "#fff3a070")], _BOX)


def _light(_: int) -> list[Shape]:
    return [Dots([_ORIGIN], "#fffbd0b0", 22), *outlined([star(_TOP, 8)], "#ffffff", "#b8860b", 1.2)]


def _beam(_: int) -> list[Shape]:
    ring = closed([circle(_ORIGIN, 24)])
    return [Dots([_ORIGIN], "#ffffffc0", 24), Lines(ring, "#b8860b", 1.6)]


def _flash(_: int) -> list[Shape]:
    return [
        Lines([[towards(_ORIGIN, 30 * n, reach) for reach in (17, 27)] for n in range(12)], "#ff8c1a", 2.4)
    ]


def _screen(_: int) -> list[Shape]:
    puffs = [(-14, 4), (0, -3), (14, 4), (-7, 13), (8, 13), (0, -16)]
    return [Dots(moved(puffs, (1.5, 2)), "#5d636a80", 12), Dots(puffs, "#cfd8dfd8", 11)]


def _tag(letter: str, at: tuple[int, int], face: str, ink: str = INK) -> list[Shape]:
    return [Dots([at], INK, 7.4), Dots([at], face, 6.4), Text([(at, letter)], ink, 10, bold=True)]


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
    "breach": _Marker(
        "turns of breaching", "mine_clearing mine_lanes", lambda n: _tag(str(n % 8), _FOOT, "#9fd39f")
    ),
    "smoke_screen": _Marker("smoke screen", "direct_smoke thermal_smoke", _screen),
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


def lighting(position: Position, info: BattleInfo) -> Iterator[Sprite]:
    """The lit hexes, and a night that the clock brings. One that lasts is part of the backdrop."""
    grid = info.map
    if is_dark(position, info) and not info.night:
        yield Sprite(_night(*extent(grid)), tip="night")
    lights = [found for found in position.get("markers", ()) if found["type"] == "light"]
    lit = {
        hex for found in lights for hex in grid.within([grid.hex(found["hex"])], found.get("value", 0) % 10)
    }
    yield from (Sprite(_GLOW, *centre(grid, hex), tip=f"{grid.label(hex)} is lit") for hex in sorted(lit))


def _bridge() -> list[Shape]:
    planks = [((x, -7), (x, 7)) for x in range(-20, 21, 5)]
    return [*outlined([rectangle(-23, -7, 23, 7)], "#8a8f5c", INK, 1.6), Lines(planks, INK, 0.8)]


def _entrenchment() -> list[Shape]:
    bags = dashed(closed([moved(CORNERS, _ORIGIN, 0, 0.88)]), 2.6, 5.6)
    return [
        Fill([moved(CORNERS, _ORIGIN, 0, 0.88)], "#7a5c3540"),
        Lines(bags, "#4b3419", 6.4),
        Lines(bags, "#dcc08a", 4.2),
    ]


def _ditch() -> list[Shape]:
    teeth = [((x - 5, 4), (x, -7), (x + 5, 4)) for x in range(-19, 20, 10)]
    return [
        *outlined([_RIM], "#6b4a2a73", "#4b3419", 2),
        Fill(teeth, INK),
        Lines([((-23, 5), (23, 5))], INK, 2.6),
    ]


def _minefield(hidden: bool) -> list[Shape]:
    fence = closed([_RIM])
    mines = [_ORIGIN, *(towards(_ORIGIN, 60 * n + 30, 15) for n in range(6))]
    return [
        Fill([_RIM], "#e0402030"),
        Lines(dashed(fence, 3, 5) if hidden else fence, "#a31c0c", 2.2),
        Dots(mines, INK, 4.2),
        Dots(mines, LIGHT if hidden else "#e04020", 2.6 if hidden else 1.6),
    ]


def _wreck() -> list[Shape]:
    flames = moved(((-7, 0), (-8, -7), (-4, -5), (-1, -15), (2, -7), (6, -11), (7, 0)), (0, 3))
    return [
        Dots([(0, 3)], "#2a211a40", 17),
        Dots([(3, -14), (7, -19), (2, -22)], "#3a3a3aa8", 4.6),
        Fill([flames], "#e8641b"),
        Fill([moved(flames, (0, 1), 0, 0.55)], GOLD),
        *symbol("tank", 6, 1.15, "#2b2725", "#77706a"),
    ]


def _smoke() -> list[Shape]:
    puffs = [_ORIGIN, *(towards(_ORIGIN, 60 * n + 12, 16 + 2 * (n % 2)) for n in range(6))]
    return [
        Dots(moved(puffs, (1.5, 2)), "#5d636a80", 13),
        Dots(puffs, "#e4e6e8d8", 12),
        Dots(moved(puffs, (-3, -3)), "#ffffff90", 6),
    ]


def _burst(outer: float, inner: float, spikes: int) -> Path:
    return [towards(_ORIGIN, 180 * n / spikes, inner if n % 2 else outer) for n in range(2 * spikes)]


def _barrage() -> list[Shape]:
    return [*outlined([_burst(29, 19, 11)], "#ee5a1cb8", "#8f2408", 1.2), Fill([_burst(16, 9, 8)], GOLD)]


_DRAWINGS = {
    "ditch": _ditch,
    "bridge": _bridge,
    "entrenchment": _entrenchment,
    "minefield": lambda: _minefield(hidden=False),
    "hidden_minefield": lambda: _minefield(hidden=True),
    "barrage": _barrage,
    "wreck": _wreck,
    "smoke": _smoke,
}
MARKERS = tuple(_DRAWINGS)
"""From the lowest up."""
_WORKS = ("entrenchment", "ditch", "minefield", "hidden_minefield")
_LAYERS = {name: layer for layer, name in enumerate((*MARKERS, *PACK_MARKERS))}


@cache
def marker(name: str) -> Figure:
    """A marker that has no drawing of its own is a disc with its initial."""
    if name in _DRAWINGS:
        return Figure(_DRAWINGS[name](), _BOX)
    initial = Text([(_ORIGIN, name[:1].upper())], INK, 16, bold=True)
    return Figure([*outlined([circle(_ORIGIN, 23)], WATER + "80", INK, 1.5), initial], _BOX)


@cache
def plot(side: str) -> Figure:
    """Cross-hairs."""
    ticks = [[towards(_ORIGIN, 90 * n, reach) for reach in (21, 35)] for n in range(4)]
    lines = [*closed([circle(_ORIGIN, 29, 36)]), *ticks]
    return Figure([Lines(lines, "#ffffffe0", 5), Lines(lines, SIDE_STYLES[side].zone, 2.6)], _BOX)


@cache
def _active() -> Figure:
    rim = closed([moved(CORNERS, _ORIGIN, 0, 1.08)])
    return Figure([Fill([CORNERS], "#ffffff90"), Lines(rim, INK, 5.5), Lines(rim, "#ffffff", 3)], _BOX)


def markers(position: Position, info: BattleInfo) -> Iterator[Sprite]:
    """What lies under the counters."""
    grid = info.map
    yield from lighting(position, info)
    drawn = (found for found in position.get("markers", ()) if found["type"] not in UNDRAWN)
    for found in sorted(drawn, key=lambda found: _LAYERS.get(found["type"], 0)):
        name = found["type"]
        figure = pack_marker(name, found.get("value", 0)) if name in PACK_MARKERS else marker(name)
        tip = f"{spaced(name)} at {marker_place(found)}"
        yield Sprite(figure, *centre(grid, grid.hex(found["hex"])), tip=tip)
    for unit in position.get("units", ()):
        if is_active(unit, position) and unit.get("hex"):
            yield Sprite(_active(), *centre(grid, grid.hex(unit["hex"])))


@cache
def _rim_of(work: str) -> Figure:
    rim = closed([moved(CORNERS, _ORIGIN, 0, 1.03)])
    if work == "entrenchment":
        bags = dashed(rim, 2.6, 5.2)
        return Figure([Lines(bags, "#4b3419", 5.4), Lines(bags, "#dcc08a", 3.4)], _BOX)
    colour = "#4b3419" if work == "ditch" else "#a31c0c"
    return Figure([Lines(dashed(rim, 3, 5) if work == "hidden_minefield" else rim, colour, 2.6)], _BOX)


def works_over_stacks(position: Position, info: BattleInfo) -> Iterator[Sprite]:
    """Several counters fill their hex, so the rim of a work under them is drawn again on top."""
    counts = Counter(map(shown_hex, position.get("units", ())))
    for found in position.get("markers", ()):
        if found["type"] in _WORKS and counts[found["hex"]] > 1:
            tip = f"{spaced(found['type'])} under the stack in {found['hex']}"
            yield Sprite(_rim_of(found["type"]), *centre(info.map, info.map.hex(found["hex"])), tip=tip)


def plots(position: Position, info: BattleInfo) -> Iterator[Sprite]:
    grid = info.map
    for side, state in position.get("sides", {}).items():
        for label in (mission["hex"] for mission in state.get("plots", ()) if mission.get("hex")):
            yield Sprite(
                plot(side), *centre(grid, grid.hex(label)), tip=f"{SIDE_NAMES[side]} plot at {label}"
            )
