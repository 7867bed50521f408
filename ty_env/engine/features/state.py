"""The global features, the unit rows and the planes."""

from ty_env.engine.actions import HEXES
from ty_env.engine.features.parts import Part
from ty_env.engine.features.rows import Cell, Globals, UnitRow
from ty_env.engine.features.situation import Situation, cost_to_goals, goal_from, is_read, value_of
from ty_env.engine.features.threat_map import (
    OVERWATCH,
    TANK,
    ThreatMap,
    class_of,
    known_hex,
    lane,
    weapon_class_of,
)
from ty_env.engine.geometry.hexes import distance
from ty_env.engine.hooks.features import on_write_cells, on_write_globals, on_write_unit
from ty_env.engine.jit import inline, rule, zero
from ty_env.engine.records.board import Board, Goal
from ty_env.engine.records.codes import (
    MAX_UNITS,
    NONE,
    Aim,
    Category,
    Fog,
    Mark,
    Mission,
    Phase,
    Stage,
    Status,
    Terrain,
)
from ty_env.engine.records.fields import Array
from ty_env.engine.records.game import Game, Unit
from ty_env.engine.rules.combat.targets import has_missile, may_react
from ty_env.engine.rules.moving.hazards import ANY_MINE
from ty_env.engine.rules.moving.routes import points_left
from ty_env.engine.rules.setup import next_work
from ty_env.engine.units import is_air, is_in_play, is_weakened, kind_of, rows

NOALIAS = ("view", "threat_map", "situation")
EASTWARD, SOUTHWARD = 0x310134, 0x002442
"""In quarters, a hex digit for each direction from the right, and then 0 for none. A tuple would branch."""
GOAL_SCALE = 1 / 80


@inline
def points_with_passenger(view: Game, unit: Unit) -> int:
    carries = unit.partner != NONE and unit.status != Status.RIDING
    return unit.points + (view.units[unit.partner].points if carries else 0)


@inline
def _break_point(board: Board, view: Game, side: int) -> int:
    breaking = view.sides[side].orders.breaking
    return breaking if breaking != NONE else board.armies[side].guesses[0].breaking


@inline
def brittleness(board: Board, view: Game, side: int) -> float:
    breaking = _break_point(board, view, side)
    return 6 / max(breaking - view.sides[side].losses, 3) if breaking > 0 else 0.0


@inline
def _morale_lost(board: Board, view: Game, side: int) -> float:
    breaking = _break_point(board, view, side)
    return min(view.sides[side].losses / breaking, 1.5) if breaking > 0 else 0.0


@rule
def _progress(board: Board, view: Game, situation: Situation, goal: Goal) -> float:
    attacks = situation.side == board.attacker
    attacker, defender = view.sides[board.attacker], view.sides[1 - board.attacker]
    if goal.aim == Aim.KILL_RATIO:
        return min(defender.vehicles_lost / max(goal.count, goal.ratio * attacker.vehicles_lost, 1), 1.0)
    if goal.aim == Aim.EXIT or goal.aim == Aim.EXIT_RATIO:
        army = board.armies[1 - board.attacker]
        standing = 0
        for place in range(army.pool_size if goal.aim == Aim.EXIT_RATIO else 0):
            standing += int(army.pool[place].kind == goal.kind and army.pool[place].lot == 0)
        for index in rows(board, 1 - board.attacker):
            standing -= int(
                view.units[index].status == Status.DESTROYED and view.units[index].kind == goal.kind
            )
        needed = board.armies[board.attacker].pool_size // 2 if board.missions else goal.ratio * standing
        return min(attacker.exits / max(goal.count, needed, 1), 1.0)
    attackers = situation.own.zones if attacks else situation.enemy.zones
    defenders = situation.enemy.zones if attacks else situation.own.zones
    if goal.aim == Aim.CLEAR:
        inside = situation.enemy.in_goal if attacks else situation.own.in_goal
        return 1 / (1 + inside) if defenders >> goal.zone & 1 else float(defender.deployed)
    if not attackers >> goal.zone & 1:
        return 0.0
    inside = situation.own.in_goal if attacks else situation.enemy.in_goal
    contested = goal.aim != Aim.OCCUPY and defenders >> goal.zone & 1 != 0
    return min(inside / max(goal.count, 1), 0.5 if contested else 1.0)


@rule
def _write_goals(board: Board, view: Game, situation: Situation, row: Globals) -> None:
    total = 0.0
    for place in range(board.goal_count):
        goal = board.goals[place]
        total += _progress(board, view, situation, goal)
        if board.missions and situation.side == board.attacker and not situation.open_goals >> place & 1:
            continue
        if goal.aim == Aim.CLEAR:
            row.aim_clear = 1
        elif goal.aim == Aim.KILL_RATIO:
            row.aim_kill = 1
        elif goal.aim == Aim.EXIT or goal.aim == Aim.EXIT_RATIO:
            row.aim_exit = 1
        else:
            row.aim_occupy = 1
    if board.missions and view.sides[situation.side].orders.mission == Mission.CONTAIN:
        row.aim_morale, row.aim_occupy = 1, 0
    row.goal_progress = total / max(board.goal_count, 1)
    row.own_in_goal, row.enemy_in_goal = situation.own.in_goal / 10, situation.enemy.in_goal / 10


@rule
def _write_active(board: Board, view: Game, situation: Situation, row: Globals) -> None:
    unit = view.units[situation.unit]
    kind = kind_of(board, unit)
    row.active_vehicle, row.active_troop = unit.category == Category.VEHICLE, unit.category == Category.TROOP
    row.active_air, row.active_value = is_air(unit), kind.value
    row.active_gun, row.active_defense = kind.gun / 10, kind.defense / 10
    row.active_missile = kind.missile / 24 if has_missile(board, unit) else 0.0
    row.active_movement = 2.0 if is_air(unit) else min(kind.movement / 8, 2.0)
    row.active_engineer = unit.engineer and board.demolition_hex != NONE
    row.active_points = min(max(points_left(board, unit), 0) / 16, 2.0)
    row.active_leader, row.active_loaded = points_with_passenger(view, unit) / 6, unit.partner != NONE
    row.active_restricted = kind.restricted and (kind.missile == 0 or has_missile(board, unit))
    row.active_fired, row.active_moved, row.active_concealed = unit.fired != 0, unit.moved, unit.concealed
    if unit.hex != NONE and not is_air(unit):
        cost = board.goals[goal_from(board, situation, unit.hex)].cost[unit.hex]
        row.active_haste = min(cost / (2 * max(kind.movement, 1) * (board.turns - view.flow.turn + 1)), 2.0)


@rule
def write_globals(board: Board, view: Game, situation: Situation, row: Globals) -> None:
    flow, side = view.flow, situation.side
    zero(row)
    row.soviet, row.attacker = side, side == board.attacker
    row.clock, row.turns_left = flow.turn / board.turns, min((board.turns - flow.turn) / 10, 2.0)
    row.own_turn = flow.phasing == side
    row.plays_first = flow.first == side
    row.initiative = flow.initiative == side
    row.first_attacks, row.last_attacks = flow.phase == Phase.FIRST_ATTACKS, flow.phase == Phase.LAST_ATTACKS
    row.move_phase, row.night, row.chemical = flow.phase == Phase.MOVE, board.options.night, flow.chemical
    row.command_control = board.options.command_control
    row.double_blind = board.options.fog == Fog.DOUBLE_BLIND
    own, enemy = situation.own.strength, situation.enemy.strength
    row.own_strength = own / board.armies[side].strength
    row.enemy_strength = enemy / board.armies[1 - side].strength
    row.own_share = (own + 0.01) / (own + enemy + 0.02)
    row.attacker_distance = (
        GOAL_SCALE * (situation.own if side == board.attacker else situation.enemy).goal_cost
    )
    row.own_morale_lost = _morale_lost(board, view, side)
    row.enemy_morale_lost = _morale_lost(board, view, 1 - side)
    row.own_brittleness = brittleness(board, view, side)
    row.enemy_brittleness = brittleness(board, view, 1 - side)
    row.concealment, row.sudden_death = board.options.concealment, board.early_victory
    secret = board.armies[1 - side].secret_force
    row.enemy_salvoes = 0.5 if secret else min(view.sides[1 - side].orders.salvoes / 10, 4.0)
    row.salvoes, row.salvoes_fired = min(view.sides[side].orders.salvoes / 10, 4.0), flow.salvoes_fired / 3
    _write_goals(board, view, situation, row)
    if situation.unit != NONE:
        _write_active(board, view, situation, row)
    if flow.to_act == side:
        row.decision[flow.stage] = 1
        row.work = (next_work(view) + 1) / 4 if flow.stage == Stage.WORKS else 0.0
    on_write_globals(board, view, situation, row)


@inline
def _write_kind(board: Board, unit: Unit, row: UnitRow) -> None:
    kind = kind_of(board, unit)
    row.vehicle = unit.category == Category.VEHICLE
    row.troop = unit.category == Category.TROOP
    row.air = is_air(unit)
    row.gun, row.defense = 0.1 * kind.gun, 0.1 * kind.defense
    if unit.points:
        row.leader = unit.points * (1 / 6)
    row.missile = kind.missile * has_missile(board, unit) * (1 / 24)
    faces = (unit.category == Category.VEHICLE) & (unit.status == Status.ON_MAP)
    digit = 4 * (unit.facing if faces else 6)
    row.facing_east, row.facing_south = 0.25 * (EASTWARD >> digit & 15), 0.25 * (SOUTHWARD >> digit & 15)


@inline
def _write_force(
    board: Board,
    view: Game,
    situation: Situation,
    threat_map: ThreatMap,
    own: bool,
    out: Array[UnitRow],
    start: int,
    per_side: int,
) -> None:
    side = situation.side if own else 1 - situation.side
    focus = view.units[view.flow.active].hex if view.flow.active != NONE else NONE
    for place in range(board.armies[side].rows):
        index, row = side * MAX_UNITS + place, out[start + place]
        unit, hex = view.units[index], view.units[index].hex
        zero(row)
        if unit.status == Status.UNKNOWN and unit.last_seen != NONE:
            hex, row.lost_from_sight = unit.last_seen, 1
        elif not is_in_play(unit):
            continue
        row.own, row.anonymous, row.value = int(own), unit.anonymous, value_of(board, unit)
        row.loaded, row.weakened, row.spotted = unit.partner != NONE, is_weakened(unit), unit.spotted
        row.done = unit.done
        if index == view.flow.active:
            row.active = 1
        if unit.kind != NONE:
            _write_kind(board, unit, row)
        if hex == NONE:
            row.waiting = 1
            continue
        ground = board.hexes[hex]
        row.on_map, row.in_position = 1, may_react(unit)
        row.x, row.y = ground.x, ground.y
        row.cover = ground.cover | (view.marks[hex] & Mark.ENTRENCHMENT != 0)
        row.in_goal = board.zones[hex] & situation.goal_zones != 0
        row.goal_distance = GOAL_SCALE * cost_to_goals(board, side, hex)
        if focus != NONE:
            row.nearness = 4 / (4 + distance(board, hex, focus))
        if own:
            row.threat = board.threat_scale[
                lane(threat_map.hexes[hex].threat, class_of(kind_of(board, unit)))
            ]
        on_write_unit(board, view, unit, row)
    for place in range(board.armies[side].rows, per_side):
        zero(out[start + place])


@rule
def write_units(
    board: Board,
    view: Game,
    situation: Situation,
    threat_map: ThreatMap,
    out: Array[UnitRow],
    start: int,
    per_side: int,
) -> None:
    """Own rows from `start`, then the enemy's by handle."""
    if is_read(situation, Part.UNIT_ROWS):
        _write_force(board, view, situation, threat_map, True, out, start, per_side)
        _write_force(board, view, situation, threat_map, False, out, start + per_side, per_side)


@inline
def cell_of(board: Board, hex: int, width: int) -> int:
    return board.hexes[hex].row * width + board.hexes[hex].column


@rule
def _write_counters(board: Board, view: Game, side: int, cells: Array[Cell], width: int) -> None:
    for index in rows(board, side):
        unit = view.units[index]
        if unit.status == Status.ON_MAP:
            cell = cells[cell_of(board, unit.hex, width)]
            afoot = unit.category == Category.TROOP or unit.category == Category.DUMMY
            cell.own_troops = cell.own_troops + afoot / 4
            cell.own_vehicles = cell.own_vehicles + (not afoot) / 4
            cell.own_value += value_of(board, unit) / 4
    for index in rows(board, 1 - side):
        unit = view.units[index]
        hex = unit.hex if unit.status == Status.ON_MAP else known_hex(unit)
        if hex != NONE:
            cell = cells[cell_of(board, hex, width)]
            known = unit.status == Status.ON_MAP and unit.category < Category.DUMMY
            cell.enemy_troops += (known and unit.category == Category.TROOP) / 4
            cell.enemy_vehicles += (known and unit.category != Category.TROOP) / 4
            cell.enemy_unknown = cell.enemy_unknown + (not known) / 4
            cell.enemy_spotted = cell.enemy_spotted + unit.spotted / 4
            cell.enemy_value += value_of(board, unit) / 4


@rule
def write_cells(
    board: Board, view: Game, situation: Situation, threat_map: ThreatMap, cells: Array[Cell], width: int
) -> None:
    """`cells` is a zeroed grid, `width` wide, with the map in its north-west corner."""
    target = weapon = TANK
    if situation.unit != NONE:
        kind = kind_of(board, view.units[situation.unit])
        target, weapon = class_of(kind), weapon_class_of(kind)
    for hex in range(board.size):
        ground = board.hexes[hex]
        marks = view.marks[hex]
        sums = threat_map.hexes[hex]
        cell = cells[cell_of(board, hex, width)]
        cell.on_map, cell.height = 1, ground.level / 3
        cell.woods, cell.town = ground.terrain == Terrain.WOODS, ground.terrain == Terrain.TOWN
        cell.river = ground.terrain == Terrain.RIVER
        cell.route = 1.0 if ground.roads or marks & Mark.BRIDGE else 0.5 * (ground.trails != 0)
        cell.in_goal = board.zones[hex] & situation.goal_zones != 0
        cell.goal_distance = GOAL_SCALE * cost_to_goals(board, situation.side, hex)
        cell.wreck, cell.entrenchment = marks & Mark.WRECK != 0, marks & Mark.ENTRENCHMENT != 0
        cell.ditch, cell.mines = marks & Mark.DITCH != 0, marks & ANY_MINE != 0
        cell.smoke, cell.barrage = marks & Mark.SMOKE != 0, marks & Mark.BARRAGE != 0
        cell.threat = board.threat_scale[lane(sums.threat, target)]
        cell.overwatch = board.threat_scale[lane(sums.threat, OVERWATCH + target)]
        cell.opportunity = board.threat_scale[lane(sums.opportunity, weapon)]
    _write_counters(board, view, situation.side, cells, width)
    on_write_cells(board, view, cells, width)
    if view.flow.active != NONE and view.units[view.flow.active].hex != NONE:
        cells[cell_of(board, view.units[view.flow.active].hex, width)].active = 1
    for place in range(view.legal_count):
        if view.legal[place] >= HEXES:
            cells[cell_of(board, view.legal[place] - HEXES, width)].legal = 1
