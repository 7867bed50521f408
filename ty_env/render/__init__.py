"""Positions as text, SVG and pixels.

A position is the plain data of `View.to_dict()`, or None for the bare scenario with its set-up zones.
"""

import numpy as np
from numpy.typing import NDArray

from ty_env.content.battle import Battle
from ty_env.render.geometry import centre, extent
from ty_env.render.layers.terrain import terrain
from ty_env.render.layers.zones import zones
from ty_env.render.palette import PAGE
from ty_env.render.scene import scene
from ty_env.render.shapes import Picture, Sprite
from ty_env.render.vector import to_svg
from ty_env.render.window import Window
from ty_env.terms import SIDES
from ty_env.text.battle_info import BattleInfo, battle_info
from ty_env.text.plain_text import plain
from ty_env.text.wording import Position

__all__ = ["Window", "hex_centres", "pixels", "svg", "terrain_svg", "text"]

_SCALES = (0.1, 2)


def _info(position: Position | None, battle: Battle) -> BattleInfo:
    """A side's picture shows the battle as that side knows it."""
    side = position and position.get("side")
    return battle_info(battle.known_to(SIDES.index(side)) if side else battle)


def text(position: Position | None, battle: Battle) -> str:
    """Draw a position as plain text, for a terminal or a language model.

    Args:
        position: From `View.to_dict()` or a `Frame`. None draws the scenario alone, with its set-up zones.
        battle: The position's battle, from `load_battle`.

    Returns:
        The map as a grid of characters, its key, and a list of the places, markers and units.

    Raises:
        ContentError: The position names a hex that is not on this battle's map.
    """
    return plain(position, _info(position, battle))


def svg(position: Position | None, battle: Battle) -> str:
    """Draw a position as SVG.

    Args:
        position: From `View.to_dict()` or a `Frame`. None draws the scenario alone, with its set-up zones.
        battle: The position's battle, from `load_battle`.

    Returns:
        One `<svg>` element with no scripts, styles or ids. Counters and markers have tooltips.

    Raises:
        ContentError: The position names a hex that is not on this battle's map.
    """
    return to_svg(scene(position, _info(position, battle)))


def pixels(position: Position | None, battle: Battle, scale: float = 1) -> NDArray[np.uint8]:
    """Draw a position as an image. No display is needed.

    Args:
        position: From `View.to_dict()` or a `Frame`. None draws the scenario alone, with its set-up zones.
        battle: The position's battle, from `load_battle`.
        scale: From 0.1 to 2. At 1 a hex is 48 pixels wide.

    Returns:
        An array of height x width x RGB. All positions of a battle give the same size, with even sides.

    Raises:
        ContentError: The position names a hex that is not on this battle's map.
        ValueError: The scale is out of range.
    """
    # Pillow is slow to import, and most runs draw nothing.
    from ty_env.render.raster import to_image

    if not _SCALES[0] <= scale <= _SCALES[1]:
        raise ValueError(f"scale must be from {_SCALES[0]} to {_SCALES[1]}, not {scale}")
    return np.array(to_image(scene(position, _info(position, battle)), scale))


def terrain_svg(battle: Battle) -> str:
    """Draw only the map and its objectives, for a front end to put its own counters on.

    Args:
        battle: From `load_battle`.

    Returns:
        One `<svg>` element. `hex_centres` says where its hexes lie.
    """
    ground = (Sprite(terrain(battle.map)), Sprite(zones(battle_info(battle), False)))
    return to_svg(Picture(*extent(battle.map), PAGE, battle.title, ground))


def hex_centres(battle: Battle) -> dict[str, tuple[float, float]]:
    """Locate the hexes in the picture of `terrain_svg`. A hex stands on a point, 48 wide and 56 high.

    Args:
        battle: From `load_battle`.

    Returns:
        The x and y of each hex's centre, by its label, such as "0412".
    """
    return {battle.map.label(hex): centre(battle.map, hex) for hex in range(battle.map.size)}
