"""What a side or the umpire knows of a game: its state, units, markers and platoons."""

from ty_env.engine.jit import copy, pointer_to, rule, zero
from ty_env.engine.records import game as engine
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import MAX_UNITS, NONE, SOVIET, UMPIRE, US, Category, Mark, Stage, Status
from ty_env.engine.records.game import Game
from ty_env.engine.units import rows
from ty_env.notation.positions.facts import OPEN_MARKS
from ty_env.portable.interface.decoding import actor
from ty_env.portable.interface.exports import Error, exported, fitted
from ty_env.portable.interface.games import given_orders, has_members, is_member
from ty_env.portable.interface.memory import (
    Battle,
    Session,
    battle_of,
    hex_label,
    is_game,
    known_board,
    session_at,
    view_of,
)
from ty_env.portable.interface.records import NAMES, Marker, Platoon, State, Tally, Unit, size_of
from ty_env.portable.interface.text import write_id_and_type

_state_at, _unit_at = pointer_to(State), pointer_to(Unit)
_marker_at, _platoon_at = pointer_to(Marker), pointer_to(Platoon)
_STATE_SIZE, _UNIT_SIZE, _MARKER_SIZE, _PLATOON_SIZE = map(size_of, (State, Unit, Marker, Platoon))
_OPEN_MARKS = tuple(map(int, OPEN_MARKS.values()))
"""The first markers, in order."""
_BARRAGE, _HIDDEN_MINEFIELD = map(NAMES["marker"].index, ("barrage", "hidden_minefield"))


@rule
def viewing_fault(game: int, viewer: int, last: int) -> int:
    """Why there is no such view, or 0. `last` is UMPIRE if the umpire has one, and otherwise SOVIET."""
    if not is_game(game):
        return Error.NOT_A_GAME
    return 0 if US <= viewer <= last else Error.BAD_ARGUMENT


@rule
def _write_tally(side: engine.Side, tally: Tally) -> None:
    tally.losses, tally.vehicles_lost, tally.exits = side.losses, side.vehicles_lost, side.exits
    tally.hesitation, tally.breaking = side.orders.hesitation, side.orders.breaking
    tally.batteries, tally.salvoes = side.orders.batteries, side.orders.salvoes
    tally.hesitated, tally.broken = side.hesitated, side.broken
    copy(tally.shown, side.shown)
    copy(tally.kept, side.kept)


@exported("TyGame *", "int32_t", "TyState *", "int32_t")
def ty_state(game: int, viewer: int, out: int, size: int) -> int:
    """Where play stands, as a side or TY_SIDE_UMPIRE knows it."""
    fault = viewing_fault(game, viewer, UMPIRE)
    count = fault if fault != 0 else fitted(out, size, 1, _STATE_SIZE)
    if count < 0 or out == 0:
        return count
    view, state = view_of(session_at(game), viewer), _state_at(out)
    flow = view.flow
    zero(state)
    state.turn, state.phase, state.phasing = flow.turn, flow.phase, flow.phasing
    state.to_act, state.initiative, state.chemical = flow.to_act, flow.initiative, flow.chemical
    state.decision = flow.stage if flow.stage < Stage.OVER else NONE
    state.winner = state.ending = NONE
    if flow.ending != 0:
        state.winner, state.ending = flow.winner, flow.ending
        copy(state.reason, battle_of(session_at(game)).reasons[3 * flow.ending + flow.winner + 1])
    _write_tally(view.sides[US], state.us)
    _write_tally(view.sides[SOVIET], state.soviet)
    copy(state.conditions, flow.shared)
    return count


@rule
def _write_unit(battle: Battle, view: Game, index: int, out: Unit) -> None:
    unit = view.units[index]
    zero(out)
    out.side, out.row, out.status = unit.side, index % MAX_UNITS, unit.status
    write_id_and_type(battle, unit.label, unit.kind, out.id, out.type)
    out.category = unit.category if unit.kind != NONE else NONE
    out.hex, out.last_seen = hex_label(battle, unit.hex), hex_label(battle, unit.last_seen)
    out.facing = out.passenger = out.carrier = NONE
    if unit.facing != 0 or (unit.category == Category.VEHICLE and unit.hex != NONE):
        out.facing = unit.facing
    if unit.partner != NONE and unit.status == Status.RIDING:
        out.carrier = unit.partner % MAX_UNITS
    elif unit.partner != NONE:
        out.passenger = unit.partner % MAX_UNITS
    out.points, out.pinned, out.missiles_fired = unit.points, unit.pinned, unit.missiles_fired
    out.spent, out.active = unit.spent / 2, view.flow.to_act != NONE and index == actor(view)
    out.damaged, out.in_position, out.anonymous = unit.damaged, unit.in_position, unit.anonymous
    out.concealed, out.spotted, out.out_of_command = unit.concealed, unit.spotted, unit.out_of_command
    out.done, out.moved = unit.done, unit.moved
    copy(out.shown, unit.shown)
    copy(out.kept, unit.kept)


@rule
def _list_units(battle: Battle, board: Board, view: Game, out: int) -> int:
    """This and the other lists only count while `out` is null."""
    count = 0
    for side in range(2):
        for index in rows(board, side):
            unit = view.units[index]
            if unit.status != Status.ABSENT and (unit.status != Status.UNKNOWN or unit.kind != NONE):
                if out != 0:
                    _write_unit(battle, view, index, _unit_at(out + count * _UNIT_SIZE))
                count += 1
    return count


@exported("TyGame *", "int32_t", "TyUnit *", "int32_t")
def ty_units(game: int, viewer: int, out: int, size: int) -> int:
    """The counters of both sides that the viewer knows of."""
    fault = viewing_fault(game, viewer, UMPIRE)
    if fault != 0:
        return fault
    session = session_at(game)
    battle, board, view = battle_of(session), known_board(session, viewer), view_of(session, viewer)
    count = fitted(out, size, _list_units(battle, board, view, 0), _UNIT_SIZE)
    return count if count < 0 else _list_units(battle, board, view, out)


@rule
def _add_marker(out: int, count: int, type: int, label: int, side: int, hidden: bool) -> int:
    if out != 0:
        marker = _marker_at(out + count * _MARKER_SIZE)
        marker.type, marker.hex, marker.side, marker.hidden = type, label, side, hidden
        marker.salvo = marker.value = NONE
    return count + 1


@rule
def _list_marks(marks: int, label: int, out: int, count: int) -> int:
    for type in range(len(_OPEN_MARKS)):
        if marks & _OPEN_MARKS[type]:
            digger = NONE
            for side in range(2):
                if _OPEN_MARKS[type] == Mark.ENTRENCHMENT and marks & Mark.SECRET_TRENCH << side:
                    digger = side
            count = _add_marker(out, count, type, label, digger, digger != NONE)
    for side in range(2):
        if marks & Mark.SECRET_MINE << side:
            count = _add_marker(out, count, _HIDDEN_MINEFIELD, label, side, False)
    return count


@rule
def _list_markers(battle: Battle, board: Board, view: Game, out: int) -> int:
    count = 0
    for hex in range(board.size):
        if view.marks[hex] != 0:
            count = _list_marks(view.marks[hex], battle.labels[hex], out, count)
    for place in range(view.flow.barrage_count):
        barrage = view.flow.barrages[place]
        count = _add_marker(out, count, _BARRAGE, hex_label(battle, barrage.hex), NONE, False)
        if out != 0:
            _marker_at(out + (count - 1) * _MARKER_SIZE).salvo = barrage.salvo
    for place in range(view.flow.token_count):
        token = view.tokens[place]
        type, label = battle.tokens[token.type], hex_label(battle, token.hex)
        count = _add_marker(out, count, type, label, token.side, token.hidden)
        if out != 0 and token.value != 0:
            _marker_at(out + (count - 1) * _MARKER_SIZE).value = token.value
    return count


@exported("TyGame *", "int32_t", "TyMarker *", "int32_t")
def ty_markers(game: int, viewer: int, out: int, size: int) -> int:
    """The wrecks, works, smoke and other markers that the viewer knows of."""
    fault = viewing_fault(game, viewer, UMPIRE)
    if fault != 0:
        return fault
    session = session_at(game)
    battle, board, view = battle_of(session), known_board(session, viewer), view_of(session, viewer)
    count = fitted(out, size, _list_markers(battle, board, view, 0), _MARKER_SIZE)
    return count if count < 0 else _list_markers(battle, board, view, out)


@rule
def _write_platoon(session: Session, view: Game, side: int, number: int, out: Platoon) -> None:
    battle, board, command = battle_of(session), known_board(session, side), given_orders(session, side)
    listed = battle.forces[side].platoons[number]
    zero(out)
    out.number, out.at = number, NONE
    copy(out.name, listed.name)
    for place in range(command.count):
        platoon = command.platoons[place]
        if platoon.key == listed.key:
            out.order, out.at = platoon.order, hex_label(battle, platoon.place)
    for index in rows(board, side):
        if is_member(board, view, index, listed.key):
            out.units[out.unit_count] = index % MAX_UNITS
            out.unit_count += 1


@rule
def _list_platoons(session: Session, view: Game, side: int, out: int) -> int:
    force, count = battle_of(session).forces[side], 0
    for number in range(force.count):
        if has_members(known_board(session, side), view, side, force.platoons[number].key):
            if out != 0:
                _write_platoon(session, view, side, number, _platoon_at(out + count * _PLATOON_SIZE))
            count += 1
    return count


@exported("TyGame *", "int32_t", "TyPlatoon *", "int32_t")
def ty_platoons(game: int, side: int, out: int, size: int) -> int:
    """A side's own platoons that still have a unit in play."""
    fault = viewing_fault(game, side, SOVIET)
    if fault != 0:
        return fault
    session = session_at(game)
    view = view_of(session, side)
    count = fitted(out, size, _list_platoons(session, view, side, 0), _PLATOON_SIZE)
    return count if count < 0 else _list_platoons(session, view, side, out)
