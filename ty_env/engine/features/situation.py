"""What every feature of a decision starts from: the goals still open, and the unit in hand."""

from typing import Annotated

from ty_env.engine.features.parts import Part
from ty_env.engine.features.rows import ActionRow, Globals, UnitRow
from ty_env.engine.features.threat_map import ThreatMap, known_hex, update_threat_map
from ty_env.engine.geometry.hexes import distance, in_zone
from ty_env.engine.jit import hook, inline, rule
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import (
    MAX_DISTANCE,
    MAX_HEXES,
    MAX_UNITS,
    NONE,
    SIGHT_WORDS,
    Aim,
    Category,
    Mission,
    Stage,
    Status,
)
from ty_env.engine.records.fields import F32, F64, I8, I16, I64, Array, record
from ty_env.engine.records.game import MAX_LEGAL, Game, Unit
from ty_env.engine.records.network import Activations
from ty_env.engine.units import is_ground, kind_of, rows

NOALIAS = ("view", "threat_map", "situation")


@record
class ArmySummary:
    """One army, as far as it is known."""

    zones: I64
    """Bits of the zones that hold its ground units."""
    in_goal: I64
    strength: F64
    goal_cost: F64
    """Its ground units' mean cost to the nearest goal."""


@record
class Situation:
    """What `fill_situation` works out once for a decision."""

    side: I64
    unit: I64
    """The own unit being placed, moved or aimed, or NONE."""
    goal_zones: I64
    clear_zones: I64
    open_goals: I64
    """Bits by place in `board.goals`."""
    current_term: I64
    """Under terms of victory for both sides, the place of the one in hand, or NONE."""
    skipped: I64
    """The `Part` bits that nobody will read."""
    own: ArmySummary
    enemy: ArmySummary


@record
class Scratch:
    """Room to work in, for one thread. Nothing on it outlives a decision."""

    situation: Situation
    redacted: Game
    globals: Globals
    scores: Annotated[Array[F64], MAX_LEGAL]
    rows: Annotated[Array[ActionRow], MAX_LEGAL]
    units: Annotated[Array[UnitRow], 2 * MAX_UNITS]
    activations: Activations
    facing_scores: Annotated[Array[F64], 6]
    order: Annotated[Array[I16], MAX_LEGAL]
    tally: Annotated[Array[I16], 256]
    exposure: Annotated[Array[I16], MAX_HEXES]
    listed: Annotated[Array[I64], SIGHT_WORDS]
    """A bit for each hex that has a row."""
    in_sight: Annotated[Array[I16], MAX_UNITS]
    """The enemies that the ground lets one of those hexes see."""
    row_of: Annotated[Array[I16], MAX_HEXES]
    strike: Annotated[Array[F32], MAX_HEXES]
    wide_strike: Annotated[Array[F32], MAX_HEXES]
    friendly_fire: Annotated[Array[F32], MAX_HEXES]
    emphasis: Annotated[Array[F64], MAX_UNITS]
    """The share by which `shot` rates each enemy higher. It is 0 except for a unit under orders."""
    spare_row: ActionRow
    preloaded: I64
    """Never read. Storing it keeps the compiler from dropping the reads of `preload_hexes`."""
    toll: Annotated[Array[I16], MAX_HEXES]
    waiting: Annotated[Array[I8], MAX_HEXES]
    """1 for each hex that is in a flood fill's queue."""


# These three hooks take a `Situation`, so they cannot be in `hooks/features.py`, which imports this module.
@hook
def replace_goals(board: Board, view: Game, situation: Situation, goals: int) -> int:
    """The open goals as bits, or NONE to keep the base game's. It may also change the situation's zones."""
    return goals


@hook
def adjust_goal_cost(board: Board, side: int, hex: int, cost: int) -> int:
    """Half movement points from a hex to the nearest goal that concerns a side."""
    return cost


@hook
def adjust_priority_target(board: Board, situation: Situation, enemy: Unit, hex: int, priority: bool) -> bool:
    """Whether the goals ask for this enemy before others."""
    return priority


@inline
def cost_to_goals(board: Board, side: int, hex: int) -> int:
    """Half movement points to the nearest goal that concerns a side."""
    return adjust_goal_cost(board, side, hex, board.goal_cost[hex])


@inline
def value_of(board: Board, unit: Unit) -> float:
    if unit.kind == NONE:
        return float(board.armies[unit.side].mean_value)
    return float(kind_of(board, unit).value)


@inline
def _is_open(board: Board, view: Game, situation: Situation, place: int) -> bool:
    goal, mission = board.goals[place], view.sides[situation.side].orders.mission
    if situation.side != board.attacker:
        return goal.aim != Aim.EXIT or not board.missions
    if board.missions:
        if goal.aim == Aim.EXIT or mission == Mission.BREAK:
            return goal.aim == Aim.EXIT and mission == Mission.BREAK
        wanted = mission != (Mission.SEIZE_HILLS if goal.aim == Aim.VILLAGE else Mission.SEIZE_VILLAGES)
        return wanted and (situation.enemy.zones | ~situation.own.zones) >> goal.zone & 1 != 0
    if goal.aim == Aim.EXIT:
        return view.sides[situation.side].exits < goal.count
    return goal.aim != Aim.CLEAR or situation.enemy.zones >> goal.zone & 1 != 0


@inline
def fill_situation(board: Board, view: Game, side: int, threat_map: ThreatMap, situation: Situation) -> None:
    fill_situation_without(board, view, side, threat_map, situation, 0)


@inline
def is_read(situation: Situation, part: Part) -> bool:
    return situation.skipped & part == 0


@rule
def fill_situation_without(
    board: Board, view: Game, side: int, threat_map: ThreatMap, situation: Situation, unread: int
) -> None:
    """`unread` has `Part` bits. Optional rules skip none, since their features read the others."""
    situation.skipped = 0 if board.packed else unread
    if is_read(situation, Part.THREAT_MAP):
        update_threat_map(board, view, side, threat_map)
    flow = view.flow
    unit = flow.reactor if flow.stage == Stage.REACT_TARGET else flow.active
    unit = flow.subject if flow.stage == Stage.SPECIAL else unit
    situation.side, situation.unit = side, unit if unit != NONE and view.units[unit].side == side else NONE
    goal_zones = clear_zones = 0
    for place in range(board.goal_count):
        zone = 1 << board.goals[place].zone if board.goals[place].zone != NONE else 0
        goal_zones |= zone
        clear_zones |= (
            zone if board.goals[place].aim != Aim.EXIT and board.goals[place].aim != Aim.EXIT_RATIO else 0
        )
    if side != board.attacker or (board.missions and view.sides[side].orders.mission != Mission.BREAK):
        goal_zones = clear_zones
    situation.goal_zones, situation.clear_zones = goal_zones, clear_zones
    replaced = replace_goals(board, view, situation, NONE)
    _summarise_army(board, view, side, situation.goal_zones, situation.own)
    _summarise_army(board, view, 1 - side, situation.goal_zones, situation.enemy)
    situation.open_goals = max(replaced, 0)
    for place in range(board.goal_count if replaced == NONE else 0):
        situation.open_goals |= int(_is_open(board, view, situation, place)) << place
    if not situation.open_goals:
        situation.open_goals = (1 << board.goal_count) - 1


@inline
def _summarise_army(board: Board, view: Game, side: int, goal_zones: int, summary: ArmySummary) -> None:
    lost = 0.0
    zones = in_goal = cost = count = 0
    for index in rows(board, side):
        unit = view.units[index]
        gone = (unit.status == Status.DESTROYED) | (unit.status == Status.WITHDRAWN)
        if gone | unit.damaged:
            lost += value_of(board, unit) * 0.5 * (1 + int(gone))
        hex = unit.hex if unit.status == Status.EXITED else known_hex(unit)
        if (hex != NONE) & (is_ground(unit) | (unit.category == Category.UNKNOWN)):
            here = board.zones[hex] * int(unit.status != Status.EXITED)
            zones, in_goal = zones | here, in_goal + int(here & goal_zones != 0)
            cost, count = cost + cost_to_goals(board, side, hex), count + 1
    summary.zones, summary.in_goal = zones, in_goal
    summary.strength = max(board.armies[side].strength - lost, 0.0)
    summary.goal_cost = (
        cost / count if count > 0 else float(cost_to_goals(board, side, board.armies[side].origin))
    )


@inline
def goal_from(board: Board, situation: Situation, hex: int) -> int:
    """The nearest open goal. A unit that holds a site of its mission stays with it."""
    best, best_cost = 0, 1 << 30
    for place in range(board.goal_count if board.goal_count > 1 else 0):
        goal = board.goals[place]
        holds = (
            goal.aim >= Aim.VILLAGE and in_zone(board, hex, goal.zone) and _is_wanted(board, situation, place)
        )
        if (holds or situation.open_goals >> place & 1) and goal.cost[hex] < best_cost:
            best, best_cost = place, goal.cost[hex]
    return best


@inline
def _is_wanted(board: Board, situation: Situation, place: int) -> bool:
    for other in range(board.goal_count):
        if situation.open_goals >> other & 1 and board.goals[other].aim == board.goals[place].aim:
            return True
    return False


@inline
def _is_usual_priority(board: Board, view: Game, situation: Situation, enemy: Unit, hex: int) -> bool:
    """In a zone to be taken, an easy kill toward a ratio, or a possible leader of a force to be contained."""
    if view.sides[situation.side].orders.mission == Mission.CONTAIN:
        return enemy.points > 0 or enemy.anonymous
    if board.goals[0].aim == Aim.KILL_RATIO and situation.side == board.attacker:
        return enemy.category == Category.VEHICLE and not kind_of(board, enemy).tank
    return board.zones[hex] & situation.clear_zones != 0


@inline
def is_priority_target(board: Board, view: Game, situation: Situation, enemy: Unit, hex: int) -> bool:
    """Whether the goals ask for an enemy that stands in a hex."""
    priority = _is_usual_priority(board, view, situation, enemy, hex)
    return adjust_priority_target(board, situation, enemy, hex, priority)


@rule
def nearest_enemy_hex(board: Board, view: Game, situation: Situation, hex: int) -> int:
    """The hex of the nearest known enemy, those that the goals ask for first; or else where it comes from."""
    best, best_gap = int(board.armies[1 - situation.side].origin), 2 * MAX_DISTANCE
    for index in rows(board, 1 - situation.side):
        there = known_hex(view.units[index])
        if there != NONE:
            priority = is_priority_target(board, view, situation, view.units[index], there)
            gap = distance(board, hex, there) + (0 if priority else MAX_DISTANCE)
            if gap < best_gap:
                best, best_gap = there, gap
    return best
