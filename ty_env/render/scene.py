"""A whole picture, put together from its layers."""

from collections.abc import Iterable

from ty_env.render.geometry import extent
from ty_env.render.layers.header import HEADER, header
from ty_env.render.layers.legend import legend
from ty_env.render.layers.markers import markers, plots, works_over_stacks
from ty_env.render.layers.stacks import stacks
from ty_env.render.layers.terrain import terrain
from ty_env.render.layers.zones import zones
from ty_env.render.palette import PAGE
from ty_env.render.shapes import Picture, Sprite
from ty_env.text.battle_info import BattleInfo
from ty_env.text.wording import Position

_MIN_WIDTH = 960
"""Room for the header, however narrow the map."""


def scene(
    position: Position | None, info: BattleInfo, under: Iterable[Sprite] = (), over: Iterable[Sprite] = ()
) -> Picture:
    """Every position of a battle has the same size, as a video needs. `under` and `over` add to the map."""
    width, height, key = frame(info, position is not None)
    left = (width - extent(info.map)[0]) // 2
    starting = position is None or position.get("phase") == "setup"
    ground = _shifted([Sprite(terrain(info.map)), Sprite(zones(info, starting))], left)
    pieces = header(position, info, width)
    if position is not None:
        layers = markers, stacks, works_over_stacks, plots
        counters = [sprite for layer in layers for sprite in layer(position, info)]
        pieces += _shifted([*under, *counters, *over], left)
    return Picture(width, height, PAGE, info.title, (*ground, *key), pieces)


def frame(info: BattleInfo, with_pieces: bool = True) -> tuple[int, int, tuple[Sprite, ...]]:
    """A picture's width and height, and the key that takes up its foot."""
    map_width, map_height = extent(info.map)
    width = max(map_width, _MIN_WIDTH)
    key, height = legend(width, HEADER + map_height, with_pieces, info.pack_options)
    return width, height, key


def _shifted(sprites: Iterable[Sprite], left: int) -> list[Sprite]:
    return [sprite._replace(x=sprite.x + left, y=sprite.y + HEADER) for sprite in sprites]
