"""FF-8: in the dark, a unit that daylight would spot is known only as a vehicle or a troop.

What a side has made out is a secret of its own, since only real units see.
"""

from ty_env.engine.hooks.secrets import on_sample
from ty_env.engine.hooks.turn import on_player_turn_start
from ty_env.engine.jit import extends, rule
from ty_env.engine.packs.night.conditions import is_dark
from ty_env.engine.packs.night.records import Tokens
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import NONE, Category, Fog, Mark, Status
from ty_env.engine.records.game import Game
from ty_env.engine.rules.sight import sees
from ty_env.engine.tokens import add_token, find_token, remove_token
from ty_env.engine.units import rows

MOST_SHAPES = 32
"""For each side, so that tokens are left for other rules."""


@rule
def _is_overlooked(board: Board, game: Game, side: int, hex: int) -> bool:
    for index in rows(board, side):
        watcher = game.units[index]
        watches = watcher.status == Status.ON_MAP and watcher.category <= Category.HELICOPTER
        if watches and sees(board, game, watcher.hex, hex, False, Mark.WRECK | Mark.BODY << side):
            return True
    return False


@rule
def _make_out_shapes(board: Board, game: Game, side: int) -> None:
    """A dummy passes for a vehicle, unless it has posed as a troop."""
    count = 0
    for place in rows(board, 1 - side):
        unit = game.units[game.by_handle[place]]
        unknown = (unit.anonymous or board.options.fog == Fog.DOUBLE_BLIND) and not unit.spotted
        if unit.status != Status.ON_MAP or unit.concealed or not unknown or count == MOST_SHAPES:
            continue
        on_foot = unit.category == Category.TROOP or unit.poses_as == Category.TROOP
        shape = Tokens.TROOP_SHAPE if on_foot else Tokens.VEHICLE_SHAPE
        if find_token(game, shape, unit.hex, side) == NONE and _is_overlooked(board, game, side, unit.hex):
            add_token(game, shape, unit.hex, side, 0, True)
            count += 1


@extends(on_player_turn_start, "night_vision")
def update_shapes(board: Board, game: Game) -> None:
    for place in range(game.flow.token_count - 1, -1, -1):
        if Tokens.VEHICLE_SHAPE <= game.tokens[place].type <= Tokens.TROOP_SHAPE:
            remove_token(game, place)
    for side in range(2 if is_dark(board, game) and board.options.fog != Fog.NONE else 0):
        _make_out_shapes(board, game, side)


@extends(on_sample, "night_vision")
def guess_shapes(board: Board, game: Game, enemy: int) -> None:
    if is_dark(board, game) and game.flow.turn > 0:
        _make_out_shapes(board, game, enemy)
