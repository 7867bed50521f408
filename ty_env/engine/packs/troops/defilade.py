"""FF-26: a vehicle that spends a turn idle may find ground that shields its front."""

from ty_env.engine.dice import roll
from ty_env.engine.events import report
from ty_env.engine.geometry.hexes import alignment
from ty_env.engine.hooks.fire import adjust_shelter
from ty_env.engine.hooks.movement import on_entered, on_faced
from ty_env.engine.hooks.secrets import on_sample
from ty_env.engine.hooks.turn import on_player_turn_end, on_turn_start
from ty_env.engine.jit import extends, inline, rule
from ty_env.engine.packs.troops.records import Events, Panic
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import Category, Fog, Mark, Status
from ty_env.engine.records.game import Game, Unit
from ty_env.engine.units import rows

IN_THE_OPEN, IN_COVER = 2, 3
"""The highest roll that finds it."""
GUESSED_ROLLS = 6


@inline
def _could_take_defilade(unit: Unit) -> bool:
    return unit.category == Category.VEHICLE and unit.status == Status.ON_MAP and not unit.shown.defilade


@inline
def _finds_it(board: Board, game: Game, unit: Unit) -> bool:
    return roll(game.dice) <= (IN_COVER if board.hexes[unit.hex].cover else IN_THE_OPEN)


@rule
def _take_defilade(board: Board, game: Game, index: int) -> None:
    game.units[index].shown.defilade = True
    report(board, game, Events.FINDS_DEFILADE, index, 0, 0, 0)


@extends(on_turn_start, "defilade")
def start_in_defilade(board: Board, game: Game) -> None:
    for side in range(2 if game.flow.turn == 1 else 0):
        for place in rows(board, side):
            index = game.by_handle[place]
            if board.armies[side].terms.starts_in_defilade and _could_take_defilade(game.units[index]):
                _take_defilade(board, game, index)


@extends(on_player_turn_end, "defilade")
def seek_defilade(board: Board, game: Game) -> None:
    for place in rows(board, game.flow.phasing):
        index = game.by_handle[place]
        unit = game.units[index]
        busy = unit.moved or unit.fired != 0 or unit.damaged or unit.shown.panic != Panic.NONE
        if busy or not _could_take_defilade(unit) or game.marks[unit.hex] & Mark.BODY << 1 - unit.side:
            continue
        if _finds_it(board, game, unit):
            _take_defilade(board, game, index)


@extends(on_entered, "defilade")
def leave_defilade(board: Board, game: Game, index: int, left: int) -> None:
    game.units[index].shown.defilade = False


@extends(on_faced, "defilade")
def turn_out_of_defilade(board: Board, game: Game, index: int) -> None:
    """A pivot is not a move, so the vehicle rolls again for its new facing."""
    game.units[index].shown.defilade = False


@extends(adjust_shelter, "defilade")
def shelter_in_defilade(board: Board, firer: Unit, weapon: int, target: Unit, sheltered: bool) -> bool:
    return sheltered or (target.shown.defilade and alignment(board, target.hex, target.facing, firer.hex) > 0)


@extends(on_sample, "defilade")
def guess_defilade(board: Board, game: Game, enemy: int) -> None:
    """A counter that has never been seen is taken to have stood idle all along."""
    for index in rows(board, enemy):
        unit = game.units[index]
        if not (unit.anonymous and _could_take_defilade(unit) and game.flow.turn > 0):
            continue
        stays = board.options.fog != Fog.DOUBLE_BLIND or enemy != board.attacker
        unit.shown.defilade = board.armies[enemy].terms.starts_in_defilade and stays
        for _ in range(min(game.flow.turn - 1, GUESSED_ROLLS) if stays else 0):
            unit.shown.defilade |= _finds_it(board, game, unit)
