"""Markers, artillery plots and the ring around the active unit.

Most reach to the rim of their hex, so that they still show under a counter.
"""

from collections.abc import Iterator
from functools import cache

from ty_env.render.geometry import CORNERS, centre
from ty_env.render.layers.pack_markers import PACK_MARKERS, UNDRAWN, lighting, pack_marker
from ty_env.render.layers.symbols import symbol
from ty_env.render.palette import GOLD, INK, LIGHT, LIVERIES, WATER
from ty_env.render.setting import Setting
from ty_env.render.shapes import (
    Dots,
    Figure,
    Fill,
    Lines,
    Path,
    Put,
    Shape,
    Words,
    closed,
    dashed,
    moved,
    outlined,
    rectangle,
    towards,
)
from ty_env.render.wording import SIDE_NAMES, Position, marker_place, spaced

_BOX = (-38, -38, 38, 38)
_ORIGIN = (0, 0)


def _circle(radius: float, points: int = 24) -> Path:
    return [towards(_ORIGIN, 360 * point / points, radius) for point in range(points)]


def _burst(outer: float, inner: float, spikes: int) -> Path:
    return [towards(_ORIGIN, 180 * n / spikes, inner if n % 2 else outer) for n in range(2 * spikes)]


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
    rim = moved(CORNERS, _ORIGIN, 0, 0.92)
    return [
        *outlined([rim], "#6b4a2a73", "#4b3419", 2),
        Fill(teeth, INK),
        Lines([((-23, 5), (23, 5))], INK, 2.6),
    ]


def _minefield(hidden: bool) -> list[Shape]:
    fence = closed([moved(CORNERS, _ORIGIN, 0, 0.92)])
    mines = [_ORIGIN, *(towards(_ORIGIN, 60 * n + 30, 15) for n in range(6))]
    return [
        Fill([moved(CORNERS, _ORIGIN, 0, 0.92)], "#e0402030"),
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
_LAYERS = {name: layer for layer, name in enumerate((*MARKERS, *PACK_MARKERS))}


@cache
def marker(name: str) -> Figure:
    """A marker that has no drawing of its own is a disc with its initial."""
    if name in _DRAWINGS:
        return Figure(_DRAWINGS[name](), _BOX)
    initial = Words([(_ORIGIN, name[:1].upper())], INK, 16, bold=True)
    return Figure([*outlined([_circle(23)], WATER + "80", INK, 1.5), initial], _BOX)


@cache
def plot(side: str) -> Figure:
    """Cross-hairs."""
    ticks = [[towards(_ORIGIN, 90 * n, reach) for reach in (21, 35)] for n in range(4)]
    lines = [*closed([_circle(29, 36)]), *ticks]
    return Figure([Lines(lines, "#ffffffe0", 5), Lines(lines, LIVERIES[side].zone, 2.6)], _BOX)


@cache
def _active() -> Figure:
    rim = closed([moved(CORNERS, _ORIGIN, 0, 1.08)])
    return Figure([Fill([CORNERS], "#ffffff90"), Lines(rim, INK, 5.5), Lines(rim, "#ffffff", 3)], _BOX)


def markers(position: Position, setting: Setting) -> Iterator[Put]:
    """What lies under the counters."""
    grid = setting.map
    yield from lighting(position, setting)
    drawn = (found for found in position.get("markers", ()) if found["type"] not in UNDRAWN)
    for found in sorted(drawn, key=lambda found: _LAYERS.get(found["type"], 0)):
        name = found["type"]
        figure = pack_marker(name, found.get("value", 0)) if name in PACK_MARKERS else marker(name)
        tip = f"{spaced(name)} at {marker_place(found)}"
        yield Put(figure, *centre(grid, grid.hex(found["hex"])), tip=tip)
    active = (position.get("pending") or {}).get("active") or {}
    for unit in position.get("units", ()) if active else ():
        if (unit["side"], unit.get("row")) == (active["side"], active["row"]) and unit.get("hex"):
            yield Put(_active(), *centre(grid, grid.hex(unit["hex"])))


def plots(position: Position, setting: Setting) -> Iterator[Put]:
    grid = setting.map
    for side, state in position.get("sides", {}).items():
        for label in (mission["hex"] for mission in state.get("plots", ()) if mission.get("hex")):
            yield Put(plot(side), *centre(grid, grid.hex(label)), tip=f"{SIDE_NAMES[side]} plot at {label}")
