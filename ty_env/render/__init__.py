"""Positions as text, SVG and pixels.

A position is the plain data of `View.to_dict()`, or None for the bare scenario with its set-up zones.
"""

import numpy as np
from numpy.typing import NDArray

from ty_env.content.battle import Battle
from ty_env.render.battle_info import SIDES, BattleInfo, battle_info
from ty_env.render.geometry import centre, extent
from ty_env.render.layers.terrain import terrain
from ty_env.render.layers.zones import zones
from ty_env.render.palette import PAGE
from ty_env.render.plain_text import plain
from ty_env.render.scene import scene
from ty_env.render.shapes import Picture, Sprite
from ty_env.render.vector import to_svg
from ty_env.render.window import Window
from ty_env.render.wording import Position

__all__ = ["Window", "hex_centres", "pixels", "svg", "terrain_svg", "text"]

_SCALES = (0.1, 2)


def _info(position: Position | None, battle: Battle) -> BattleInfo:
    """A side's picture shows the battle as that side knows it."""
    side = position and position.get("side")
    return battle_info(battle.known_to(SIDES.index(side)) if side else battle)


def text(position: Position | None, battle: Battle) -> str:
    """The map as a grid of characters, with a key and a list of the units."""
    return plain(position, _info(position, battle))


def svg(position: Position | None, battle: Battle) -> str:
    return to_svg(scene(position, _info(position, battle)))


def pixels(position: Position | None, battle: Battle, scale: float = 1) -> NDArray[np.uint8]:
    """Height x width x RGB. At scale 1 a hex is 48 pixels wide."""
    # Pillow is slow to import, and most runs draw nothing.
    from ty_env.render.raster import to_image

    if not _SCALES[0] <= scale <= _SCALES[1]:
        raise ValueError(f"scale must be from {_SCALES[0]} to {_SCALES[1]}, not {scale}")
    return np.array(to_image(scene(position, _info(position, battle)), scale))


def terrain_svg(battle: Battle) -> str:
    """The map with its objectives and nothing else, for a front end to put its own counters on."""
    ground = (Sprite(terrain(battle.map)), Sprite(zones(battle_info(battle), False)))
    return to_svg(Picture(*extent(battle.map), PAGE, battle.title, ground))


def hex_centres(battle: Battle) -> dict[str, tuple[float, float]]:
    """By label, in the coordinates of `terrain_svg`. A hex stands on a point, 48 wide and 56 high."""
    return {battle.map.label(hex): centre(battle.map, hex) for hex in range(battle.map.size)}
