"""Holding boxes, and the orders that release a force from one (FEW-11, FEW-23)."""

from ty_env.engine.actions import Verb, offer, offer_in_order, withdraw
from ty_env.engine.dice import pick
from ty_env.engine.events import owner, report, tell
from ty_env.engine.features.rows import ActionRow, Globals
from ty_env.engine.features.situation import Scratch, Situation
from ty_env.engine.geometry.hexes import in_zone
from ty_env.engine.hooks.decisions import on_list_verbs, on_verb
from ty_env.engine.hooks.features import on_write_action, on_write_globals
from ty_env.engine.hooks.movement import on_entered
from ty_env.engine.hooks.secrets import on_sample
from ty_env.engine.hooks.turn import on_turn_start
from ty_env.engine.jit import extends, inline, rule
from ty_env.engine.packs.operations.forces import first_turn, force_of, is_boxed, listed_row, preparation_of
from ty_env.engine.packs.operations.records import Events, Verbs
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import NONE, Stage, Status
from ty_env.engine.records.game import Game, Unit
from ty_env.engine.rules.moving.movement import end_activation
from ty_env.engine.rules.moving.routes import POINT, can_pay
from ty_env.engine.rules.moving.stacking import recount, rides_in
from ty_env.engine.rules.spotting import look_again, note_movement, respot
from ty_env.engine.units import rows


@rule
def _lift(board: Board, unit: Unit) -> None:
    box = board.armies[unit.side].terms.box
    unit.hex, unit.zone = NONE, unit.zone if box == NONE else box
    unit.spotted = unit.seems_spotted = unit.concealed = unit.in_position = unit.intruder = False
    unit.kept.release = 0
    look_again(unit)


@rule
def send_to_box(board: Board, game: Game, index: int) -> None:
    """With its passengers. Without a box, it waits where it first did."""
    unit = game.units[index]
    hex, unit.status = unit.hex, Status.WAITING
    _lift(board, unit)
    for other in rows(board, unit.side):
        if rides_in(game.units[other], index):
            _lift(board, game.units[other])
    if hex != NONE:
        recount(board, game, unit.side, hex)
        respot(board, game)


@inline
def _needs_orders(board: Board, game: Game, unit: Unit) -> bool:
    """FEW-23: opening orders are free, and hold for the first turn in which the unit may enter."""
    idle = is_boxed(board, unit) and unit.kept.release != 1 and preparation_of(board, unit) > 0
    return idle and game.flow.turn > first_turn(board, unit)


@extends(on_list_verbs, "holding_boxes", "order_delay")
def list_box_verbs(board: Board, game: Game) -> None:
    flow = game.flow
    if flow.stage == Stage.ENTER and _needs_orders(board, game, game.units[flow.active]):
        game.legal_count = 0
        offer(game, Verb.PASS)
        offer(game, Verbs.ORDER_OUT)
    elif flow.stage == Stage.MOVE and board.packs.holding_boxes:
        unit = game.units[flow.active]
        at_box = unit.status == Status.ON_MAP and in_zone(board, unit.hex, board.armies[unit.side].terms.box)
        if unit.shown.from_box:
            withdraw(game, Verb.EXIT)
        elif at_box and can_pay(board, unit, POINT):
            offer_in_order(game, Verbs.RETIRE)


@rule
def _order_out(board: Board, game: Game, chosen: Unit) -> None:
    force, turns = force_of(board, chosen), preparation_of(board, chosen)
    for index in rows(board, chosen.side):
        unit = game.units[index]
        if is_boxed(board, unit) and unit.kept.release == 0 and force_of(board, unit) == force:
            unit.kept.release = turns + 1
            tell(game, owner(board, unit.side), Events.ORDERED_OUT, index, game.flow.turn + turns, 0, 0)


@extends(on_verb, "holding_boxes", "order_delay")
def play_box_verb(board: Board, game: Game, verb: int) -> None:
    index = game.flow.active
    if verb == Verbs.RETIRE:
        note_movement(board, game, game.units[index])
        report(board, game, Events.RETIRES, index, 0, 0, 0)
        send_to_box(board, game, index)
        end_activation(board, game)
    elif verb == Verbs.ORDER_OUT:
        _order_out(board, game, game.units[index])
        end_activation(board, game)


@rule
def note_release(board: Board, game: Game, index: int) -> None:
    for other in rows(board, game.units[index].side):
        unit = game.units[other]
        if other == index or rides_in(unit, index):
            unit.kept.release, unit.shown.from_box = 0, board.packs.holding_boxes


@extends(on_entered, "holding_boxes", "order_delay")
def leave_box(board: Board, game: Game, index: int, left: int) -> None:
    unit = game.units[index]
    if left == NONE and unit.zone == board.armies[unit.side].terms.box:
        note_release(board, game, index)


@extends(on_turn_start, "holding_boxes", "order_delay")
def count_down_orders(board: Board, game: Game) -> None:
    for side in range(2):
        for index in rows(board, side):
            unit = game.units[index]
            unit.shown.from_box = False
            unit.kept.release -= int(unit.kept.release > 1)


@extends(on_sample, "holding_boxes", "order_delay")
def guess_orders(board: Board, game: Game, enemy: int) -> None:
    """A unit that waits, though its list has it set up, has retired to the box."""
    army, luck = board.armies[enemy], pick(game.dice, 60)
    for index in rows(board, enemy) if army.terms.box != NONE else range(0):
        unit = game.units[index]
        row = listed_row(board, unit)
        if unit.status == Status.WAITING and row != NONE and army.pool[row].status == Status.UNPLACED:
            unit.zone = army.terms.box
        if _needs_orders(board, game, unit):
            unit.kept.release = (luck + force_of(board, unit)) % (preparation_of(board, unit) + 2)


@extends(on_write_action, "order_delay")
def weigh_orders(board: Board, view: Game, scratch: Scratch, action: int, row: ActionRow) -> None:
    if action == Verbs.ORDER_OUT:
        row.merit = 0.5


@extends(on_write_globals, "timetable", "holding_boxes")
def write_boxed(board: Board, view: Game, situation: Situation, row: Globals) -> None:
    waiting = 0
    for index in rows(board, situation.side):
        unit = view.units[index]
        waiting += int((unit.status == Status.WAITING) | (unit.status == Status.RIDING) & (unit.hex == NONE))
    row.own_boxed = waiting / max(board.armies[situation.side].rows, 1)
