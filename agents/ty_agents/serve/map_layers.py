"""All that the browser is told of a battle before any move. It is all public."""

import re
from functools import lru_cache
from typing import Any

from ty_env import charts
from ty_env.content import Battle
from ty_env.render import hex_centres
from ty_env.render.geometry import extent
from ty_env.render.layers.legend import legend
from ty_env.render.layers.terrain import terrain
from ty_env.render.layers.zones import zones
from ty_env.render.palette import PAGE
from ty_env.render.shapes import Picture, Sprite
from ty_env.render.vector import fragment, to_svg
from ty_env.text.battle_info import battle_info
from ty_env.text.briefing import victory_terms
from ty_env.text.option_words import rules_in_force

Json = dict[str, Any]
_LEGEND_WIDTH = 860


@lru_cache(maxsize=8)
def map_layers(battle: Battle) -> Json:
    setting = battle_info(battle)
    key, height = legend(_LEGEND_WIDTH, 0, True, setting.pack_options)
    return {
        "title": battle.title,
        "goal": unbracketed(battle.goal),
        "terms": exact_terms(battle),
        "attacker": battle.sources.scenario.attacker,
        "turns": setting.turns,
        "night": setting.night,
        "wind": setting.wind,
        "size": extent(battle.map),
        "columns": battle.map.width,
        "hexes": _hexes(battle),
        "terrain": fragment(terrain(battle.map)),
        "zones": {"setup": fragment(zones(setting, True)), "play": fragment(zones(setting, False))},
        "legend": to_svg(Picture(_LEGEND_WIDTH, height, PAGE, "Key to the map", key)),
        "types": charts.unit_factors(battle),
        "table": charts.combat_table(battle),
        "rules": charts.rules(battle),
        "in_force": rules_in_force(battle),
    }


def exact_terms(battle: Battle) -> list[str]:
    """What a scenario's own sentence about its goal may leave out."""
    return [unbracketed(line) for line in victory_terms(battle)]


def unbracketed(text: str) -> str:
    """Goals put the names of zones in square brackets, as in "clear [within 1 of Langen]"."""
    text = re.sub(
        r"\[(?=(north|south|east|west) (edge|half))", "the ", text.replace("[within", "the hexes within")
    )
    return text.replace("[", "").replace("]", "")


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
        words = names.get(hex), charts.terrain_name(battle, hex), route, f"level {grid.level[hex]}"
        hexes.append((label, x, y, ", ".join(filter(None, words))))
    return hexes
