"""All that the browser is told of a battle before any move. It is all public."""

from functools import lru_cache
from typing import Any

from ty_env.content import Battle
from ty_env.engine.records.board import Kind
from ty_env.engine.records.codes import Category, Result, Terrain
from ty_env.render import hex_centres
from ty_env.render.battle_info import battle_info
from ty_env.render.geometry import extent
from ty_env.render.layers.legend import legend
from ty_env.render.layers.terrain import terrain
from ty_env.render.layers.zones import zones
from ty_env.render.palette import PAGE
from ty_env.render.shapes import Picture, Sprite
from ty_env.render.vector import fragment, to_svg
from ty_env.shots import COLUMN_NAMES
from ty_env.terms import SIDES

Json = dict[str, Any]
_LEGEND_WIDTH = 860


@lru_cache(maxsize=8)
def scenery(battle: Battle) -> Json:
    setting, board = battle_info(battle), battle.board
    key, height = legend(_LEGEND_WIDTH, 0, True, setting.pack_options)
    results = [[Result(result).name if result else "-" for result in row] for row in board.table]
    return {
        "title": battle.title,
        "goal": battle.goal,
        "attacker": SIDES[board.attacker],
        "turns": setting.turns,
        "night": setting.night,
        "wind": setting.wind,
        "size": extent(battle.map),
        "columns": battle.map.width,
        "hexes": _hexes(battle),
        "terrain": fragment(terrain(battle.map)),
        "zones": {"setup": fragment(zones(setting, True)), "play": fragment(zones(setting, False))},
        "legend": to_svg(Picture(_LEGEND_WIDTH, height, PAGE, "Key to the map", key)),
        "types": {name: _factors(board.kinds[index]) for index, name in enumerate(battle.kind_names)},
        "table": {"columns": COLUMN_NAMES, "rows": results},
    }


def overview(battle: Battle) -> str:
    """The map with its set-up zones, as SVG."""
    layers = Sprite(terrain(battle.map)), Sprite(zones(battle_info(battle), True))
    return to_svg(Picture(*extent(battle.map), PAGE, battle.title, layers))


def _hexes(battle: Battle) -> list[tuple[str, float, float, str]]:
    """Each hex's label, centre and ground, row by row."""
    grid = battle.map
    names = {hex: place.name for place in grid.places.values() if place.kind != "area" for hex in place.hexes}
    hexes = []
    for hex, (label, (x, y)) in enumerate(hex_centres(battle).items()):
        route = "road" if grid.roads[hex] else "trail" if grid.trails[hex] else ""
        words = names.get(hex), Terrain(grid.terrain[hex]).name.lower(), route, f"level {grid.level[hex]}"
        hexes.append((label, x, y, ", ".join(filter(None, words))))
    return hexes


def _factors(kind: Kind) -> str:
    if kind.category == Category.DUMMY:
        return ""
    gun = f"gun {kind.gun}{' against troops' if kind.troops_only else ''}, range {kind.gun_range}"
    factors = {
        gun: kind.gun,
        f"missile {kind.missile}, range {kind.missile_range}": kind.missile,
        f"strafing {kind.strafe}": kind.strafe,
        f"defense {kind.defense}": kind.defense,
        f"move {kind.movement}": kind.movement,
        "thermal sight": kind.thermal,
    }
    return " \N{MIDDLE DOT} ".join(words for words, value in factors.items() if value)
