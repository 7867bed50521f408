"""A whole picture, put together from its layers."""

from collections.abc import Iterable

from ty_env.render.geometry import extent
from ty_env.render.layers.header import HEADER, header
from ty_env.render.layers.legend import legend
from ty_env.render.layers.markers import markers, plots
from ty_env.render.layers.stacks import stacks
from ty_env.render.layers.terrain import terrain
from ty_env.render.layers.zones import zones
from ty_env.render.palette import PAGE
from ty_env.render.setting import Setting
from ty_env.render.shapes import Picture, Put
from ty_env.render.wording import Position

_MIN_WIDTH = 960
"""Room for the header, however narrow the map."""


def scene(
    position: Position | None, setting: Setting, under: Iterable[Put] = (), over: Iterable[Put] = ()
) -> Picture:
    """Every position of a battle has the same size, as a video needs. `under` and `over` add to the map."""
    width, height, key = frame(setting, position is not None)
    left = (width - extent(setting.map)[0]) // 2
    starting = position is None or position.get("phase") == "setup"
    ground = _shifted([Put(terrain(setting.map)), Put(zones(setting, starting))], left)
    pieces = header(position, setting, width)
    if position is not None:
        counters = [put for layer in (markers, stacks, plots) for put in layer(position, setting)]
        pieces += _shifted([*under, *counters, *over], left)
    return Picture(width, height, PAGE, setting.title, (*ground, *key), pieces)


def frame(setting: Setting, with_pieces: bool = True) -> tuple[int, int, tuple[Put, ...]]:
    """A picture's width and height, and the key that takes up its foot."""
    map_width, map_height = extent(setting.map)
    width = max(map_width, _MIN_WIDTH)
    key, height = legend(width, HEADER + map_height, with_pieces, setting.pack_options)
    return width, height, key


def _shifted(puts: Iterable[Put], left: int) -> list[Put]:
    return [put._replace(x=put.x + left, y=put.y + HEADER) for put in puts]
