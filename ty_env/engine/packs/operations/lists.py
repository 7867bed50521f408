"""What the lists of legal actions may be built from, and how to take an action off one."""

from ty_env.engine.jit import inline, rule
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import Fog, Status
from ty_env.engine.records.game import Game, Unit
from ty_env.engine.rules.moving.stacking import has_counter
from ty_env.engine.units import is_air, rows


@rule
def strike_out(game: Game, action: int) -> None:
    kept = 0
    for place in range(game.legal_count):
        game.legal[kept], game.costs[kept] = game.legal[place], game.costs[place]
        kept += int(game.legal[place] != action)
    game.legal_count = kept


@inline
def is_known(board: Board, enemy: Unit) -> bool:
    """A counter on the ground whose hex its enemy knows."""
    seen = board.options.fog != Fog.DOUBLE_BLIND or enemy.spotted
    return enemy.status == Status.ON_MAP and not is_air(enemy) and seen


@rule
def holds_known_enemy(board: Board, game: Game, side: int, hex: int) -> bool:
    for index in rows(board, 1 - side) if has_counter(game, 1 - side, hex) else range(0):
        if game.units[index].hex == hex and is_known(board, game.units[index]):
            return True
    return False
