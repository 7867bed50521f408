"""Carries out standing orders. `doctrine` still weighs fire and danger, and the order gives the purpose."""

from ty_env.engine.actions import TARGETS, chosen_unit, chosen_weapon
from ty_env.engine.features.actions import write_actions
from ty_env.engine.features.situation import Scratch
from ty_env.engine.features.strikes import is_strike
from ty_env.engine.features.threat_map import ThreatMap
from ty_env.engine.geometry.hexes import distance
from ty_env.engine.jit import copy, inline, rule
from ty_env.engine.players.doctrine import score_by_doctrine
from ty_env.engine.players.platoons.circumstances import suit_circumstances
from ty_env.engine.players.platoons.conduct import Conduct
from ty_env.engine.players.platoons.danger import add_leadership, adjust_danger
from ty_env.engine.players.platoons.enemy_reach import update_enemy_reach
from ty_env.engine.players.platoons.fire_plan import weigh_targets
from ty_env.engine.players.platoons.fire_support import add_smoke, focus_strikes
from ty_env.engine.players.platoons.lines_of_fire import add_flushing, discount_blocked_shots
from ty_env.engine.players.platoons.moves import (
    add_contest,
    add_manoeuvre,
    allow_for_detours,
    has_arrived,
    place_for,
    radius_for,
    start_of,
)
from ty_env.engine.players.platoons.records import GOALS, Command, Maps, Order
from ty_env.engine.players.platoons.roster import number_of, order_of
from ty_env.engine.players.platoons.routes import find_route, hex_of
from ty_env.engine.players.platoons.tactics import Tactics
from ty_env.engine.players.platoons.transport import direct_transport
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import NONE, Phase, Stage
from ty_env.engine.records.game import Game, Unit
from ty_env.engine.rules.combat.targets import restricted_weapons
from ty_env.engine.units import is_air, kind_of

LAST_TURNS = 2


@inline
def _picks_hex(stage: int) -> bool:
    return stage == Stage.MOVE or stage == Stage.PLACE or stage == Stage.ANCHOR or stage == Stage.ENTER


@rule
def _keep_moving(
    board: Board, view: Game, conduct: Conduct, order: Order, place: int, unit: Unit, scratch: Scratch
) -> None:
    """MOVE-4: on the way to its place, a unit holds the fire that would halt it."""
    if has_arrived(board, order, place, radius_for(board, conduct, order, unit), unit.hex):
        return
    halting = restricted_weapons(kind_of(board, unit))
    for number in range(view.legal_count):
        if view.legal[number] >= TARGETS and halting >> chosen_weapon(view.legal[number]) & 1:
            scratch.scores[number] -= conduct.halt


@rule
def _delay_leaders(view: Game, tactics: Tactics, command: Command, scratch: Scratch) -> None:
    for number in range(view.legal_count):
        row = scratch.rows[number]
        if row.is_unit:
            order = order_of(command, chosen_unit(view, view.legal[number]))
            delay = tactics.conduct[order].leaders_last if order != Order.AUTO else 0.0
            scratch.scores[number] -= delay * row.leader


@inline
def _needs_route(board: Board, conduct: Conduct, unit: Unit, place: int) -> bool:
    if place == NONE or is_air(unit):
        return False
    return place >= GOALS or distance(board, start_of(board, unit), place) >= conduct.direct


@rule
def _score_for_unit(
    board: Board,
    view: Game,
    command: Command,
    threat_map: ThreatMap,
    maps: Maps,
    scratch: Scratch,
) -> None:
    stage, unit = view.flow.stage, view.units[scratch.situation.unit]
    platoon = command.platoons[number_of(command, scratch.situation.unit)]
    order, place = platoon.order, place_for(board, view, platoon, unit, scratch)
    conduct, state = maps.conduct, scratch.globals
    if stage == Stage.MOVE and state.attacker > 0 and maps.weights.hurry > 0:
        allow_for_detours(board, view, maps, scratch)
    if (_picks_hex(stage) or (stage == Stage.TARGET and unit.concealed)) and not is_air(unit):
        update_enemy_reach(board, view, 1 - unit.side, maps, scratch)
        adjust_danger(board, view, conduct, maps, scratch)
    score_by_doctrine(board, view, maps.weights, scratch)
    if stage == Stage.TARGET and view.flow.phase == Phase.FIRST_ATTACKS:
        _keep_moving(board, view, conduct, order, place, unit, scratch)
    if not _picks_hex(stage):
        return
    route = NONE
    if _needs_route(board, conduct, unit, place):
        route = find_route(board, view, conduct, place, threat_map, maps, scratch)
    add_manoeuvre(board, view, conduct, command, order, place, maps, route, scratch)
    if state.active_leader > 0:
        add_leadership(board, view, conduct, threat_map, scratch)
    if conduct.transport > 0:
        direct_transport(board, view, conduct, command, order, place, scratch)
    if stage == Stage.MOVE:
        if conduct.flush > 0 and state.active_leader == 0:
            add_flushing(board, view, conduct.flush, scratch)
        if conduct.contest > 0 and board.turns - view.flow.turn <= LAST_TURNS and not is_air(unit):
            add_contest(board, view, conduct.contest, scratch)
        discount_blocked_shots(board, view, maps, scratch)
        state.aim_exit = 0  # A rule pack would now press it on to its exit, whatever the order.


@inline
def _supported_hex(board: Board, view: Game, command: Command, scratch: Scratch) -> int:
    """An aircraft strikes at the place of its own order, if that has one."""
    unit = scratch.situation.unit
    if Stage.FLIGHT_START <= view.flow.stage <= Stage.AIR_TARGET and order_of(command, unit) != Order.AUTO:
        place = command.platoons[number_of(command, unit)].place
        if place != NONE:
            return hex_of(board, place)
    return command.support if command.supports else NONE


@rule
def score_under_orders(
    board: Board,
    view: Game,
    tactics: Tactics,
    command: Command,
    threat_map: ThreatMap,
    maps: Maps,
    scratch: Scratch,
) -> None:
    """Fill `scratch.rows`, as the orders see them, and `scratch.scores`. The globals must be there."""
    stage, order = view.flow.stage, order_of(command, scratch.situation.unit)
    obeys = order != Order.AUTO and (
        stage == Stage.TARGET or stage == Stage.REACT_TARGET or _picks_hex(stage)
    )
    copy(maps.weights, tactics.weights[order * int(obeys)])
    copy(maps.conduct, tactics.conduct[order * int(obeys)])
    if command.waves > 0:
        suit_circumstances(board, view, tactics, command, maps, scratch)
    moves, conduct = obeys and stage == Stage.MOVE, maps.conduct
    if moves:
        weigh_targets(board, view, conduct, maps, scratch)
    write_actions(board, view, threat_map, scratch, scratch.rows, 0)
    for row in range(board.armies[1 - view.flow.to_act].rows if moves else 0):
        scratch.emphasis[row] = 0.0
    if obeys:
        _score_for_unit(board, view, command, threat_map, maps, scratch)
        return
    supported = _supported_hex(board, view, command, scratch) if is_strike(stage) else NONE
    if supported != NONE:
        focus_strikes(board, view, conduct, supported, scratch)
    score_by_doctrine(board, view, maps.weights, scratch)
    if stage == Stage.SALVO and supported != NONE and command.smoke:
        add_smoke(board, view, conduct, supported, scratch)
    elif stage == Stage.ACTIVATE:
        _delay_leaders(view, tactics, command, scratch)
    elif stage == Stage.FLIGHT_START and order == Order.WITHDRAW and scratch.rows[0].is_pass:
        scratch.scores[0] += 100.0
