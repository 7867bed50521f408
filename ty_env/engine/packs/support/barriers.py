"""Wadis and cliffs, and the bridges that span wadis."""

from ty_env.engine.actions import DIRECTIONS, HEXES, offer, offer_in_order
from ty_env.engine.events import EVERYONE, tell
from ty_env.engine.features.rows import ActionRow, Cell
from ty_env.engine.features.situation import Scratch, goal_from
from ty_env.engine.features.state import GOAL_SCALE, cell_of
from ty_env.engine.geometry.hexes import distance
from ty_env.engine.hooks.decisions import on_answer, on_list_answers, on_list_verbs, on_verb, question_fits
from ty_env.engine.hooks.features import on_write_action, on_write_cells
from ty_env.engine.hooks.movement import adjust_precomputed_cost, adjust_step
from ty_env.engine.jit import extends, inline, rule
from ty_env.engine.loop.questions import ask_question
from ty_env.engine.packs.night.conditions import is_pouring
from ty_env.engine.packs.operations.forces import briefing_of
from ty_env.engine.packs.support.records import Events, Questions, Tokens, Verbs
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import NONE, Category, Stage, Status
from ty_env.engine.records.fields import Array
from ty_env.engine.records.game import Game, Unit
from ty_env.engine.rules.moving.hazards import CARRIED
from ty_env.engine.rules.moving.routes import BLOCKED, DEAREST, POINT, can_pay, entry_cost
from ty_env.engine.rules.moving.stacking import is_full_for
from ty_env.engine.rules.spotting import note_movement, respot
from ty_env.engine.tokens import add_token, remove_token, token_values
from ty_env.engine.units import kind_of

BIKE_COST = 3 * POINT
DETOUR = 60 * POINT
"""The ways to a goal go this far round a barrier. Failing that they lead up to it, for a bridgelayer."""
WORTH_BRIDGING = 6 * POINT
BRIDGE_DRAW = 12
"""In hexes. From further off, a straight line to a bridge is a poor guess at the way there."""


@inline
def _is_barred(board: Board, hex: int, direction: int) -> bool:
    return (board.terms.wadis[hex] | board.terms.cliffs[hex]) >> direction & 1 != 0


@inline
def _is_bridged(board: Board, game: Game, hex: int, direction: int) -> bool:
    bank = hex if direction < 3 else board.hexes[hex].neighbour[direction]
    return token_values(game, Tokens.WADI_BRIDGE, bank) >> direction % 3 & 1 != 0


@extends(adjust_precomputed_cost, "wadis_cliffs")
def add_detour_cost(board: Board, hex: int, direction: int, cost: int) -> int:
    return DETOUR if _is_barred(board, hex, direction) else cost


@extends(adjust_step, "wadis_cliffs")
def undo_detour_cost(board: Board, game: Game, unit: Unit, hex: int, direction: int, cost: int) -> int:
    if cost != DETOUR:
        return cost
    return entry_cost(board.hexes[board.hexes[hex].neighbour[direction]], direction)


@extends(adjust_step, "wadis_cliffs")
def cross_barrier(board: Board, game: Game, unit: Unit, hex: int, direction: int, cost: int) -> int:
    """FEW-1, FEW-2."""
    if not _is_barred(board, hex, direction) or cost == BLOCKED:
        return cost
    kind = kind_of(board, unit)
    on_foot = unit.category == Category.TROOP and not kind.gear.soft
    whole_move = min(max(cost, POINT * kind.movement), DEAREST)
    if board.terms.cliffs[hex] >> direction & 1:
        trained = kind.gear.climber or briefing_of(board, unit).rangers
        return whole_move if trained and (on_foot or kind.gear.trail_bike) else BLOCKED
    if _is_bridged(board, game, hex, direction):
        return cost
    if is_pouring(game):
        return BLOCKED
    if kind.gear.trail_bike:
        return min(cost + BIKE_COST, DEAREST)
    return whole_move if on_foot else BLOCKED


@rule
def _bridge_sites(board: Board, game: Game, unit: Unit) -> int:
    """FEW-8: a bit for each wadi on which the active unit could lay its bridge, or from which lift one."""
    kind = kind_of(board, unit)
    if not kind.bridgelayer or unit.status != Status.ON_MAP or unit.bridge > CARRIED:
        return 0
    if not can_pay(board, unit, kind.movement) or (game.flow.stepped and is_full_for(game, unit, unit.hex)):
        return 0
    sites, wadis = 0, board.terms.wadis[unit.hex] & ~board.terms.cliffs[unit.hex]
    for direction in range(6):
        if wadis >> direction & 1 and _is_bridged(board, game, unit.hex, direction) != (unit.bridge > 0):
            sites |= 1 << direction
    return sites


@extends(on_list_verbs, "wadis_cliffs")
def offer_bridging(board: Board, game: Game) -> None:
    if game.flow.stage == Stage.MOVE and _bridge_sites(board, game, game.units[game.flow.active]):
        offer_in_order(game, Verbs.BRIDGE)


@extends(on_verb, "wadis_cliffs")
def ask_for_wadi(board: Board, game: Game, verb: int) -> None:
    if verb == Verbs.BRIDGE:
        ask_question(game, game.flow.phasing, Questions.BRIDGE_SITE, game.flow.active)


@extends(question_fits, "wadis_cliffs")
def wadi_question_fits(board: Board, game: Game, fits: bool) -> bool:
    flow = game.flow
    if flow.question != Questions.BRIDGE_SITE:
        return fits
    return flow.resume == Stage.MOVE and flow.subject == flow.active


@extends(on_list_answers, "wadis_cliffs")
def list_wadis(board: Board, game: Game) -> None:
    if game.flow.question == Questions.BRIDGE_SITE:
        sites = _bridge_sites(board, game, game.units[game.flow.subject])
        for direction in range(6):
            if sites >> direction & 1:
                offer(game, DIRECTIONS + direction)


@extends(on_answer, "wadis_cliffs")
def lay_or_lift(board: Board, game: Game, question: int, subject: int, action: int) -> None:
    """FEW-8."""
    if question != Questions.BRIDGE_SITE or action < DIRECTIONS:
        return
    unit, direction = game.units[subject], action - DIRECTIONS
    beyond = board.hexes[unit.hex].neighbour[direction]
    bank = unit.hex if direction < 3 else beyond
    unit.spent += kind_of(board, unit).movement
    game.flow.arrived = False
    note_movement(board, game, unit)
    tell(game, EVERYONE, Events.WADI_BRIDGED if unit.bridge else Events.BRIDGE_LIFTED, subject, beyond, 0, 0)
    if unit.bridge:
        add_token(game, Tokens.WADI_BRIDGE, bank, NONE, direction % 3, False)
    for place in range(0 if unit.bridge else game.flow.token_count):
        token = game.tokens[place]
        if token.type == Tokens.WADI_BRIDGE and token.hex == bank and token.value % 3 == direction % 3:
            remove_token(game, place)
            break
    unit.bridge = CARRIED - unit.bridge
    respot(board, game)


@rule
def _cost_by_bridges(board: Board, view: Game, goal: int, hex: int) -> int:
    """The precomputed costs know only the map's own bridges."""
    costs = board.goals[goal].cost
    best = int(costs[hex])
    for place in range(view.flow.token_count):
        token = view.tokens[place]
        if token.type == Tokens.WADI_BRIDGE and board.terms.wadis[token.hex] >> token.value % 3 & 1:
            near, far = int(token.hex), int(board.hexes[token.hex].neighbour[token.value % 3])
            if costs[near] < costs[far]:
                near, far = far, near
            hexes = distance(board, hex, near)
            if hexes <= BRIDGE_DRAW:
                best = min(best, max(POINT * hexes, costs[hex] - costs[near]) + POINT + costs[far])
    return best


@rule
def _bridging_merit(board: Board, view: Game, unit: Unit, goal: int, sites: int) -> float:
    saving, here = 0, _cost_by_bridges(board, view, goal, unit.hex)
    for direction in range(6 if unit.bridge else 0):
        if sites >> direction & 1:
            saving = max(saving, here - board.goals[goal].cost[board.hexes[unit.hex].neighbour[direction]])
    return min((saving - WORTH_BRIDGING) / DETOUR, 1.0)


@extends(on_write_action, "wadis_cliffs")
def weigh_bridges(board: Board, view: Game, scratch: Scratch, action: int, row: ActionRow) -> None:
    flow = view.flow
    asked = flow.stage == Stage.SPECIAL and flow.question == Questions.BRIDGE_SITE
    if not (asked or (flow.stage == Stage.MOVE and flow.token_count + int(action == Verbs.BRIDGE) > 0)):
        return
    unit = view.units[flow.active]
    goal = goal_from(board, scratch.situation, unit.hex)
    if asked and action >= DIRECTIONS:
        row.merit = _bridging_merit(board, view, unit, goal, 1 << action - DIRECTIONS)
    elif action == Verbs.BRIDGE:
        row.merit = _bridging_merit(board, view, unit, goal, _bridge_sites(board, view, unit))
    elif row.is_hex or row.is_pass:
        hex = action - HEXES if row.is_hex else unit.hex
        row.goal_distance = GOAL_SCALE * _cost_by_bridges(board, view, goal, hex)


@extends(on_write_cells, "wadis_cliffs")
def write_barriers(board: Board, view: Game, cells: Array[Cell], width: int) -> None:
    for hex in range(board.size):
        barred = 0
        for direction in range(6):
            barred += int(_is_barred(board, hex, direction) and not _is_bridged(board, view, hex, direction))
        cells[cell_of(board, hex, width)].barrier = barred / 6
