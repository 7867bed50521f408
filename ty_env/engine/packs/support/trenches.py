"""FEW-20: digging in, and keeping the entrenchments secret."""

from ty_env.engine.hooks.secrets import on_redact, on_sample
from ty_env.engine.hooks.turn import on_turn_start
from ty_env.engine.jit import extends, inline, rule
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import NONE, Fog, Mark, Status
from ty_env.engine.records.game import Game, Unit
from ty_env.engine.units import is_air, kind_of, rows


@inline
def _digs(board: Board, unit: Unit) -> bool:
    return unit.status == Status.ON_MAP and not is_air(unit) and not kind_of(board, unit).gear.police


@rule
def _digs_in_secret(board: Board, side: int) -> bool:
    """Whether its entrenchments would show where unseen units stand, or which counters are police."""
    army = board.armies[side]
    for place in range(army.pool_size if board.options.fog == Fog.TABLE else 0):
        if army.pool[place].kind != NONE and kind_of(board, army.pool[place]).gear.police:
            return True
    return board.options.fog == Fog.DOUBLE_BLIND


@extends(on_turn_start, "improved_positions")
def dig_in(board: Board, game: Game) -> None:
    """FEW-20. Dummies dig too, or the entrenchments would show which counters are real."""
    for side in range(2):
        if board.armies[side].terms.entrenches and game.flow.turn == 1:
            trench = Mark.ENTRENCHMENT | (Mark.SECRET_TRENCH << side) * int(_digs_in_secret(board, side))
            for index in rows(board, side):
                unit = game.units[index]
                if _digs(board, unit) and not game.marks[unit.hex] & Mark.ENTRENCHMENT:
                    game.marks[unit.hex] |= trench


@extends(on_redact, "improved_positions")
def hide_trenches(board: Board, game: Game, side: int, view: Game) -> None:
    """A secret entrenchment shows only under a unit that the viewer knows, or where it last saw one."""
    secret = Mark.SECRET_TRENCH << 1 - side
    if not board.armies[1 - side].terms.entrenches:
        return
    for hex in range(board.size):
        view.marks[hex] &= ~(Mark.ENTRENCHMENT * int(game.marks[hex] & secret != 0))
    for owner in range(2):
        for index in rows(board, owner):
            unit = view.units[index]
            hex = unit.hex if unit.hex != NONE else unit.last_seen
            if unit.kind != NONE and hex != NONE and game.marks[hex] & secret:
                view.marks[hex] |= Mark.ENTRENCHMENT


@rule
def _is_known_ground(board: Board, game: Game, enemy: int, hex: int) -> bool:
    for side in range(2):
        for index in rows(board, side):
            unit = game.units[index]
            if (unit.hex == hex or unit.last_seen == hex) and (side != enemy or not unit.anonymous):
                return True
    return False


@extends(on_sample, "improved_positions")
def guess_trenches(board: Board, game: Game, enemy: int) -> None:
    """A counter that has never been seen is taken to stand where it dug in."""
    if not (board.armies[enemy].terms.entrenches and game.flow.turn > 0 and _digs_in_secret(board, enemy)):
        return
    for index in rows(board, enemy):
        unit = game.units[index]
        unseen = unit.anonymous and _digs(board, unit) and not game.marks[unit.hex] & Mark.ENTRENCHMENT
        if unseen and not _is_known_ground(board, game, enemy, unit.hex):
            game.marks[unit.hex] |= Mark.ENTRENCHMENT | Mark.SECRET_TRENCH << enemy
