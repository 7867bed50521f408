"""The key below the map."""

from collections.abc import Iterator
from functools import lru_cache

from ty_env.render.geometry import CORNERS, MARGIN
from ty_env.render.layers import terrain, zones
from ty_env.render.layers.counters import Look, counter
from ty_env.render.layers.markers import MARKERS, PACK_MARKERS, marker, pack_marker, plot
from ty_env.render.palette import LEVELS, LIGHT
from ty_env.render.shapes import Figure, Fill, Shape, Sprite, Text, moved, text_width
from ty_env.terms import SIDES
from ty_env.text.wording import SIDE_NAMES, STATES, spaced

_ROW, _SIZE, _ICON = 36, 12.5, 0.55
_ACROSS = [((-20, 0), (20, 0))]
_SPOTS = ((-10, -8), (9, -10), (0, 3), (-11, 11), (12, 9))
_STATES = {
    "US": Look("us", "tank"),
    "Soviet": Look("soviet", "tank"),
    "facing": Look("us", "tank", facing="NE"),
    "leader": Look("us", "tank", leader=True),
    "firing position": Look("us", "tank", in_position=True),
    "damaged": Look("us", "tank", harm="D"),
    "pinned": Look("us", "infantry", harm="P"),
    "passenger": Look("us", "carrier", loaded=True),
    "out of command": Look("us", "tank", out_of_command=True),
    "anonymous": Look("us", "tank", anonymous=True),
    "unknown": Look("soviet"),
    "last seen": Look("soviet", last_seen=True),
}

_Entry = tuple[str, list[Figure], float]
"""A caption, the figures of its icon, and their scale."""


@lru_cache(maxsize=8)
def legend(
    width: int, top: int, with_pieces: bool, options: frozenset[str] = frozenset()
) -> tuple[tuple[Sprite, ...], int]:
    """The key, with what these options of the packs add, and where it ends."""
    sprites: list[Sprite] = []
    x, y = MARGIN + 4.0, top + _ROW / 2
    for caption, figures, scale in [
        *_ground(options),
        *((*_pieces(), *_of_packs(options)) if with_pieces else ()),
    ]:
        length = round(text_width(caption, _SIZE)) + 42
        if x + length > width - MARGIN:
            x, y = MARGIN + 4, y + _ROW
        words = Text([((0, 0), caption)], LIGHT, _SIZE, "start")
        sprites += [Sprite(figure, x + 14, y, scale) for figure in figures]
        sprites.append(Sprite(Figure([words], (0, -_SIZE, length, _SIZE)), x + 33, y))
        x += length
    return tuple(sprites), round(y + _ROW / 2 + MARGIN / 2)


def _tile(shapes: list[Shape], level: int = 0) -> Figure:
    return Figure([Fill([CORNERS], LEVELS[level]), *shapes], (-32, -32, 32, 32))


def _ground(options: frozenset[str]) -> Iterator[_Entry]:
    inner = [moved(CORNERS, (0, 0), 0, 0.8)]
    tiles = {f"level {level}": _tile([], level) for level in range(len(LEVELS))} | {
        "woods": _tile([*terrain.woods([CORNERS]), *terrain.trees(_SPOTS)]),
        "town": _tile(terrain.houses(_SPOTS)),
        "river": _tile(terrain.river([((0, -16), (0, 16))])),
        "road": _tile(terrain.road(_ACROSS)),
        "trail": _tile(terrain.trail(_ACROSS)),
        "objective": _tile(zones.objective(inner)),
        "exit": _tile(zones.exit_arrows([((0, 0), 180)])),
    }
    if "wadis_cliffs" in options:
        tiles |= {"wadi": _tile(terrain.wadi(_ACROSS)), "cliff": _tile(terrain.cliff(_ACROSS))}
    for side in SIDES:
        tiles[f"{SIDE_NAMES[side]} start"] = _tile(zones.start_zone(side, [(0, 0)], inner))
    return ((caption, [tile], _ICON) for caption, tile in tiles.items())


def _pieces() -> Iterator[_Entry]:
    for caption, look in _STATES.items():
        yield caption, [counter(look)], 0.66
    for name in MARKERS:
        yield "laid bridge" if name == "bridge" else spaced(name), [_tile([]), marker(name)], _ICON
    yield "artillery plot", [_tile([]), plot("us")], 0.45


def _of_packs(options: frozenset[str]) -> Iterator[_Entry]:
    if "defilade" in options:
        yield "defilade", [counter(Look("us", "tank", facing="NE", defilade=True))], 0.56
    for state in STATES:
        if options.intersection(state.options.split()):
            yield state.words, [counter(Look("us", "tank", letters=state.letter))], 0.66
    for name, found in PACK_MARKERS.items():
        if options.intersection(found.options.split()):
            yield found.caption, [_tile([]), pack_marker(name, 1)], _ICON
