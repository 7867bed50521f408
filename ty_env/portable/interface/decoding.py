"""A legal action as a record: what `notation/orders.py` gives as JSON, from the same tables."""

from ty_env.engine.actions import (
    DIRECTIONS,
    HEXES,
    TARGETS,
    UNITS,
    Verb,
    chosen_target,
    chosen_unit,
    chosen_weapon,
    is_legal,
)
from ty_env.engine.entries import plan_route
from ty_env.engine.jit import copy, pointer_to, rule, zero
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import MAX_UNITS, NONE, Stage, Weapon
from ty_env.engine.records.fields import offset_of
from ty_env.engine.records.game import Game
from ty_env.engine.records.packs import CHOICES
from ty_env.engine.rules.combat.chances import shot_chances
from ty_env.engine.rules.combat.fire import is_candidate
from ty_env.engine.rules.combat.odds import shot_column
from ty_env.engine.rules.moving.routes import step_cost
from ty_env.engine.rules.setup import next_work
from ty_env.engine.units import rows
from ty_env.portable.interface.exports import Error, exported, fitted
from ty_env.portable.interface.memory import (
    Battle,
    Word,
    battle_of,
    fill_with_none,
    hex_label,
    is_game,
    known_board,
    session_at,
    view_of,
)
from ty_env.portable.interface.records import NAMES, Order, Text, size_of
from ty_env.portable.interface.text import add_char, add_number, add_text, write_id_and_type, write_name

_order_at = pointer_to(Order)
_SIZE, _LISTS = size_of(Order), offset_of(Order, "path")
_FACE, _SCATTER, _STEP, _LOAD, _MOUNT, _DESIGNATE = map(
    NAMES["do"].index, ("face", "scatter", "step", "load", "mount", "designate")
)
_PERCENT = ord("%")


@rule
def actor(view: Game) -> int:
    """The unit that the decision is about, or NONE."""
    flow = view.flow
    if flow.stage == Stage.SPECIAL:
        return flow.subject
    return flow.reactor if flow.stage == Stage.REACT or flow.stage == Stage.REACT_TARGET else flow.active


@rule
def _answer(battle: Battle, view: Game, action: int, order: Order) -> None:
    question = battle.questions[view.flow.question]
    order.do = question.do
    if action >= HEXES:
        order.hex = hex_label(battle, action - HEXES)
    elif action >= TARGETS:
        _name_target(battle, view, action, order)
    elif action >= UNITS:
        write_name(battle, view, chosen_unit(view, action), order.partner)
    elif action >= DIRECTIONS:
        order.direction = action - DIRECTIONS
    else:
        order.choice = action - CHOICES
        copy(order.choice_name, question.choices[order.choice])


@rule
def _name_target(battle: Battle, view: Game, action: int, order: Order) -> None:
    write_name(battle, view, chosen_target(view, action), order.target)
    order.hex = hex_label(battle, view.units[chosen_target(view, action)].hex)


@rule
def _verb(battle: Battle, view: Game, action: int, order: Order) -> None:
    order.do = battle.verbs[action]
    if Verb.HE <= action <= Verb.COPPERHEAD:
        order.salvo, order.hex = action - Verb.HE, hex_label(battle, view.flow.landing)
    elif Verb.NORTH <= action <= Verb.WEST:
        order.edge = action - Verb.NORTH
    elif action == Verb.DISMOUNT:
        write_name(battle, view, view.units[view.flow.active].partner, order.partner)


@rule
def _in_direction(battle: Battle, board: Board, view: Game, direction: int, order: Order) -> None:
    order.do = battle.stages[view.flow.stage].direction
    if order.do == _FACE:
        order.facing = direction
    else:
        order.direction = direction
    if order.do == _SCATTER:
        order.hex = hex_label(battle, view.flow.landing)
    elif order.do == _STEP:
        unit = view.units[view.flow.active]
        order.hex = hex_label(battle, board.hexes[unit.hex].neighbour[direction])
        order.cost = step_cost(board, view, unit, unit.hex, direction) / 2


@rule
def _with_unit(battle: Battle, view: Game, index: int, order: Order) -> None:
    order.do = battle.stages[view.flow.stage].unit
    name = order.carrier if order.do == _LOAD else order.partner if order.do == _MOUNT else order.unit
    write_name(battle, view, index, name)


@rule
def _to_hex(battle: Battle, board: Board, view: Game, hex: int, trial: Game, order: Order) -> None:
    order.do, order.hex = battle.stages[view.flow.stage].hex, hex_label(battle, hex)
    if view.flow.stage == Stage.WORKS:
        order.work = next_work(view)
    elif view.flow.stage == Stage.MOVE:
        order.cost = plan_route(board, view, hex, trial) / 2
        order.path_length, reached = trial.path_length, view.units[view.flow.active].hex
        for step in range(trial.path_length):
            reached = board.hexes[reached].neighbour[trial.path[trial.path_length - 1 - step]]
            order.path[step] = hex_label(battle, reached)


@rule
def _write_odds(battle: Battle, board: Board, view: Game, weapon: int, index: int, odds: Text) -> int:
    """Returns the column of the combat table."""
    firer = view.units[actor(view)]
    column = shot_column(board, view, firer, weapon, index)
    if weapon != Weapon.FLAK:
        copy(odds, battle.words[Word.NO_EFFECT] if column == NONE else battle.columns[column])
    elif board.packs.air_defence:
        zero(odds)
        add_number(odds, round(100 * shot_chances(board, view, firer, weapon, index)[0]))
        add_char(odds, _PERCENT)
    else:
        copy(odds, battle.words[Word.FLAK_ODDS])
    return column


@rule
def _differ(text: Text, other: Text) -> bool:
    for place in range(len(text.chars)):
        if text.chars[place] != other.chars[place]:
            return True
    return False


@rule
def _shot(battle: Battle, board: Board, view: Game, action: int, order: Order) -> None:
    aim = view.units[chosen_target(view, action)]
    order.weapon, order.hex, order.category = chosen_weapon(action), hex_label(battle, aim.hex), aim.category
    worst = best = lowest = highest = count = 0
    for index in rows(board, aim.side):
        unit, target = view.units[index], order.targets[count]
        if is_candidate(board, view, unit, aim.hex, aim.category):
            target.row = index % MAX_UNITS
            write_id_and_type(battle, unit.label, unit.kind, target.id, target.type)
            column = _write_odds(battle, board, view, order.weapon, index, target.odds)
            if count == 0 or column < lowest:
                worst, lowest = count, column
            if count == 0 or column > highest:
                best, highest = count, column
            count += 1
    order.target_count = count
    if count > 0:
        copy(order.odds, order.targets[worst].odds)
        if _differ(order.odds, order.targets[best].odds):
            add_text(order.odds, battle.words[Word.TO])
            add_text(order.odds, order.targets[best].odds)


@rule
def _clear(battle: Battle, view: Game, out: int) -> None:
    fill_with_none(out, _LISTS)
    order = _order_at(out)
    write_name(battle, view, actor(view), order.unit)
    write_name(battle, view, NONE, order.carrier)
    write_name(battle, view, NONE, order.partner)
    write_name(battle, view, NONE, order.target)
    zero(order.choice_name)
    zero(order.odds)
    order.cost = NONE
    order.path_length = order.target_count = 0


@exported("TyGame *", "int32_t", "TyOrder *", "int32_t")
def ty_decode(game: int, action: int, out: int, size: int) -> int:
    """A legal action in game terms, as the side to act knows them."""
    if not is_game(game):
        return Error.NOT_A_GAME
    session = session_at(game)
    if not is_legal(session.game, action):
        return Error.ILLEGAL_ACTION
    count, side = fitted(out, size, 1, _SIZE), session.game.flow.to_act
    if count < 0 or out == 0:
        return count
    battle, board, view = battle_of(session), known_board(session, side), view_of(session, side)
    _clear(battle, view, out)
    order, stage = _order_at(out), view.flow.stage
    if action < CHOICES:
        _verb(battle, view, action, order)
    elif stage == Stage.SPECIAL:
        _answer(battle, view, action, order)
    elif action >= HEXES:
        _to_hex(battle, board, view, action - HEXES, session.trial, order)
    elif action >= TARGETS:
        order.do = battle.stages[stage].target
        if order.do == _DESIGNATE:
            _name_target(battle, view, action, order)
        else:
            _shot(battle, board, view, action, order)
    elif action >= UNITS:
        _with_unit(battle, view, chosen_unit(view, action), order)
    else:
        _in_direction(battle, board, view, action - DIRECTIONS, order)
    return count
