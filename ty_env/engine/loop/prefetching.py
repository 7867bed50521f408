"""Loading what a batch will soon read into the processor's cache. None of it changes a result.

A batch's games outgrow the cache, so each has left it by the time that its turn comes again.
"""

from ty_env.engine.actions import HEXES, TARGETS, UNITS
from ty_env.engine.features.threat_map import ThreatMap
from ty_env.engine.jit import inline, prefetch, prefetch_items, rule
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import MAX_UNITS
from ty_env.engine.records.fields import offset_of
from ty_env.engine.records.game import Game
from ty_env.engine.units import rows

GAME_HEAD = offset_of(Game, "path")
USUAL_ACTIONS = 96


@inline
def prefetch_choices(game: Game) -> None:
    """Who decides, and among what."""
    prefetch(game.flow, 1)
    prefetch_items(game.path, 0, 1)  # `legal_count` is just before it.
    prefetch_items(game.legal, 0, USUAL_ACTIONS)


@inline
def prefetch_head(game: Game) -> None:
    """Where play stands. The other functions here read that."""
    prefetch(game, GAME_HEAD)
    prefetch_items(game.legal, 0, USUAL_ACTIONS)
    prefetch_items(game.costs, 0, USUAL_ACTIONS)


@rule
def prefetch_units(board: Board, game: Game) -> None:
    for side in range(2):
        start = side * MAX_UNITS
        prefetch_items(game.by_handle, start, start + board.armies[side].rows)
        prefetch_items(game.units, start, start + board.armies[side].rows)


@rule
def preload_hexes(board: Board, game: Game, side: int, threat_map: ThreatMap) -> int:
    """Read the hexes of the units and of the legal actions, and return a sum that means nothing.

    These are needed at once. A short loop has many reads under way together, which a row's long one has not.
    """
    total = threat_map.stamp + threat_map.drawn[0] + threat_map.drawn[MAX_UNITS]
    for index in rows(board, side):
        hex = max(game.units[index].hex, 0)
        total += threat_map.hexes[hex].threat + board.hexes[hex].cover
    for index in rows(board, 1 - side):
        total += board.hexes[max(game.units[index].hex, 0)].cover
    for place in range(game.legal_count):
        action = game.legal[place]
        hex = max(action - HEXES, 0)
        if UNITS <= action < TARGETS:
            hex = max(game.units[side * MAX_UNITS + action - UNITS].hex, 0)
        total += threat_map.hexes[hex].threat + threat_map.pressure[hex]
    return total
