"""The features of these rules, and how `doctrine` uses their choices."""

from ty_env.engine.actions import HEXES, Verb, chosen_unit
from ty_env.engine.features.rows import ActionRow, Globals
from ty_env.engine.features.situation import Scratch, Situation
from ty_env.engine.geometry.hexes import distance
from ty_env.engine.hooks.features import on_scored, on_write_action, on_write_globals
from ty_env.engine.jit import extends, inline, rule
from ty_env.engine.packs.troops.carrying import is_freight, is_rider
from ty_env.engine.packs.troops.quality import is_far_from_station, is_ranger
from ty_env.engine.packs.troops.records import Detaches, Pace, Panic, Verbs
from ty_env.engine.packs.troops.weapon_teams import has_spare_men
from ty_env.engine.players.manoeuvre import ALWAYS, NEVER
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import MAX_DISTANCE, NONE, Category, Stage, Status
from ty_env.engine.records.game import Game, Unit
from ty_env.engine.rules.moving.mounting import fits
from ty_env.engine.rules.moving.routes import POINT
from ty_env.engine.rules.moving.stacking import rides_in
from ty_env.engine.units import is_air, is_present, kind_of, rows

KEEPS_DEFILADE = 0.3
BEFORE_PASSING = 0.1
CLOSE, CLEAR_OF_THE_ENEMY = 3, 8
WORTH_A_FLIGHT = 8 * POINT
"""The way to a goal that a troop should not walk."""


@extends(on_write_globals)
def write_troop_features(board: Board, view: Game, situation: Situation, row: Globals) -> None:
    side = situation.side
    if view.flow.active != NONE and view.flow.to_act == side:
        shown = view.units[view.flow.active].shown
        row.active_defilade, row.active_speeding = shown.defilade, shown.pace == Pace.SPEEDING
    row.own_hooah = view.sides[side].shown.hooah_called
    row.enemy_hooah = view.sides[1 - side].shown.hooah_called
    if board.packs.panic:
        row.own_panicked, row.enemy_panicked = _panicked(board, view, side), _panicked(board, view, 1 - side)


@rule
def _panicked(board: Board, view: Game, side: int) -> float:
    count = 0
    for index in rows(board, side):
        count += int(
            view.units[index].status == Status.ON_MAP and view.units[index].shown.panic != Panic.NONE
        )
    return min(count / 10, 1.0)


@rule
def _nearest_enemy(board: Board, view: Game, unit: Unit, category: int) -> int:
    """On the ground; of one category, unless that is NONE."""
    nearest = MAX_DISTANCE
    for index in rows(board, 1 - unit.side):
        enemy = view.units[index]
        if enemy.status == Status.ON_MAP and not is_air(enemy) and category in (NONE, int(enemy.category)):
            nearest = min(nearest, distance(board, unit.hex, enemy.hex))
    return nearest


@rule
def _should_speed(board: Board, view: Game, unit: Unit, row: ActionRow) -> bool:
    """An attacker with far to go, and nothing that this move could bring within its gun's range."""
    kind = kind_of(board, unit)
    far = board.goal_cost[unit.hex] > POINT * kind.movement - unit.spent
    idle = kind.gun == 0 or _nearest_enemy(board, view, unit, NONE) > kind.movement + kind.gun_range
    return unit.side == board.attacker and far and idle and row.opportunity == 0


@rule
def _should_set_down(board: Board, view: Game, unit: Unit, row: ActionRow) -> bool:
    """A defender that has been found in cover, where a team is the harder target or the better weapon."""
    if unit.side == board.attacker or unit.anonymous or not board.hexes[unit.hex].cover:
        return False
    kind = kind_of(board, unit)
    if kind.gear.detaches == Detaches.MISSILE:
        return row.threat > 0 and row.opportunity == 0
    if board.kinds[kind.gear.weapon_team - 1].troops_only:
        return has_spare_men(board, view, unit) and _nearest_enemy(board, view, unit, Category.TROOP) <= CLOSE
    return _nearest_enemy(board, view, unit, Category.VEHICLE) <= CLOSE


@rule
def _should_rally(board: Board, view: Game, side: int) -> bool:
    """Once two rangers are pinned, or a third of them, or one of their leaders has fallen."""
    present = pinned = 0
    for index in rows(board, side):
        unit = view.units[index]
        if is_ranger(board, unit):
            if unit.status == Status.DESTROYED and unit.points > 0:
                return True
            present += int(is_present(unit))
            pinned += int(is_present(unit) and unit.pinned > 0)
    return pinned >= 2 or 3 * pinned >= max(present, 1)


@extends(on_write_action, "battle_speed", "dismount_weapons", "hooah")
def weigh_troop_verbs(board: Board, view: Game, scratch: Scratch, action: int, row: ActionRow) -> None:
    if action == Verbs.CALL_HOOAH:
        row.merit = _should_rally(board, view, view.flow.to_act)
    elif action == Verbs.BATTLE_SPEED:
        row.merit = _should_speed(board, view, view.units[view.flow.active], row)
    elif action == Verbs.DISMOUNT_WEAPON:
        row.merit = _should_set_down(board, view, view.units[view.flow.active], row)
    elif action == Verbs.REMOUNT_WEAPON:
        unit = view.units[view.flow.active]
        row.merit = row.threat == 0 and _nearest_enemy(board, view, unit, NONE) > CLEAR_OF_THE_ENEMY


@inline
def _is_transport(board: Board, unit: Unit) -> bool:
    kind = kind_of(board, unit)
    return unit.category == Category.HELICOPTER and kind.gun == 0 and kind.missile == 0


@inline
def _needs_a_lift(board: Board, helicopter: Unit, troop: Unit) -> bool:
    on_foot = troop.status == Status.ON_MAP and not (troop.pinned > 0 or is_freight(kind_of(board, troop)))
    far = on_foot and board.goal_cost[troop.hex] > WORTH_A_FLIGHT
    return far and _is_transport(board, helicopter) and fits(board, helicopter, troop)


@rule
def _score_airlift(board: Board, view: Game, helicopter: Unit, scratch: Scratch) -> None:
    """A load goes to the safest hex near a goal. An empty transport fetches the furthest troop."""
    fare = NONE
    for index in rows(board, helicopter.side) if helicopter.partner == NONE else range(0):
        hex = view.units[index].hex
        if _needs_a_lift(board, helicopter, view.units[index]):
            fare = hex if fare == NONE or board.goal_cost[hex] > board.goal_cost[fare] else fare
    for place in range(view.legal_count):
        action, row = view.legal[place], scratch.rows[place]
        hex = helicopter.hex if action == Verb.PASS else action - HEXES
        if action == Verb.DISMOUNT:
            scratch.scores[place] = scratch.scores[0] + BEFORE_PASSING
        elif hex >= 0 and helicopter.partner != NONE:
            risk = float(row.threat) + row.overwatch + row.pressure + row.hazard
            scratch.scores[place] = max(
                -board.goal_cost[hex] / WORTH_A_FLIGHT - risk + row.cover / 4, NEVER / 2
            )
        elif hex >= 0 and hex == fare:
            scratch.scores[place] = ALWAYS / 2


@rule
def _choose_rides(board: Board, view: Game, unit: Unit, scratch: Scratch) -> None:
    """A seat is better than the back of a tank, and a gunship has other work."""
    for place in range(view.legal_count):
        if not scratch.rows[place].is_unit:
            continue
        other = view.units[chosen_unit(view, view.legal[place])]
        carrier, load = (other, unit) if fits(board, other, unit) else (unit, other)
        if carrier.category == Category.HELICOPTER:
            scratch.scores[place] = ALWAYS if _needs_a_lift(board, carrier, load) else NEVER
        elif is_rider(board, carrier, load):
            scratch.scores[place] -= 1


@rule
def _keep_police_near(board: Board, view: Game, scratch: Scratch) -> None:
    for index in rows(board, view.flow.to_act):
        for place in range(view.legal_count if rides_in(view.units[index], view.flow.active) else 0):
            if view.legal[place] >= HEXES and is_far_from_station(
                board, view.units[index], view.legal[place] - HEXES
            ):
                scratch.scores[place] = NEVER


@extends(on_scored, "defilade", "tank_riders", "airlift", "border_police")
def score_troop_moves(board: Board, view: Game, scratch: Scratch) -> None:
    stage = view.flow.stage
    if stage != Stage.MOVE and stage != Stage.PLACE and stage != Stage.FACING:
        return
    unit = view.units[view.flow.active]
    if stage == Stage.FACING:
        scratch.scores[unit.facing] += KEEPS_DEFILADE * unit.shown.defilade
        return
    if stage == Stage.MOVE and board.packs.airlift:
        if unit.category == Category.HELICOPTER:
            _score_airlift(board, view, unit, scratch)
        elif unit.status == Status.RIDING and view.units[unit.partner].category == Category.HELICOPTER:
            scratch.scores[0] = 2 * ALWAYS * int(board.goal_cost[unit.hex] > WORTH_A_FLIGHT)
            scratch.scores[1] = ALWAYS
    _choose_rides(board, view, unit, scratch)
    if stage == Stage.MOVE and view.legal[0] == Verb.PASS and not board.hexes[unit.hex].cover:
        scratch.scores[0] += KEEPS_DEFILADE * unit.shown.defilade
    if stage == Stage.MOVE and board.packs.border_police and unit.partner != NONE:
        _keep_police_near(board, view, scratch)
