"""One row of features for each legal action."""

from ty_env.engine.actions import DIRECTIONS, HEXES, TARGETS, UNITS, Verb, chosen_target, chosen_unit
from ty_env.engine.features.best_shots import write_best_shots
from ty_env.engine.features.parts import Part
from ty_env.engine.features.places import (
    UnitContext,
    active_context,
    context_of,
    score_facings,
    trace_exposure,
    write_engagement,
    write_place,
)
from ty_env.engine.features.rows import ActionRow
from ty_env.engine.features.situation import Scratch, is_read
from ty_env.engine.features.strikes import is_strike, map_strikes, write_shot, write_strike, write_subject
from ty_env.engine.features.threat_map import ThreatMap
from ty_env.engine.hooks.features import on_write_action
from ty_env.engine.jit import rule, zero
from ty_env.engine.loop.questions import is_pack_verb
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import NONE, Category, Stage
from ty_env.engine.records.fields import Array
from ty_env.engine.records.game import Game
from ty_env.engine.rules.combat.chances import column_chances
from ty_env.engine.rules.combat.targets import has_missile
from ty_env.engine.rules.moving.routes import step_cost

NOALIAS = ("view", "threat_map", "situation")


@rule
def _write_one_place(
    board: Board,
    view: Game,
    threat_map: ThreatMap,
    scratch: Scratch,
    context: UnitContext,
    hex: int,
    row: ActionRow,
) -> None:
    if hex != NONE:
        write_place(board, view, scratch.situation, threat_map, context, hex, row)


@rule
def _nearest_on_edge(board: Board, edge: int) -> int:
    best = NONE
    for hex in range(board.size):
        if board.hexes[hex].edges >> edge & 1 and (
            best == NONE or board.goal_cost[hex] < board.goal_cost[best]
        ):
            best = hex
    return best


@rule
def _write_verb(board: Board, view: Game, verb: int, row: ActionRow) -> int:
    """Returns the place, if the verb has one of its own."""
    if is_pack_verb(verb):
        row.special = verb / DIRECTIONS
        return NONE
    row.is_pass, row.is_end_phase = verb == Verb.PASS, verb == Verb.END_PHASE
    row.dismount, row.exit = verb == Verb.DISMOUNT, verb == Verb.EXIT
    row.alternative = verb == Verb.PLAY_SECOND or verb == Verb.BOMB or verb == Verb.POSE_AS_TROOP
    if verb >= Verb.HE:
        row.he, row.icmdp, row.smoke = verb == Verb.HE, verb == Verb.ICMDP, verb == Verb.SMOKE
        row.fascam = verb == Verb.FASCAM
        row.chemical = verb == Verb.CHEMICAL
        row.copperhead = verb == Verb.COPPERHEAD
        return view.flow.landing
    return _nearest_on_edge(board, verb - Verb.NORTH) if verb >= Verb.NORTH else NONE


@rule
def _write_direction(
    board: Board,
    view: Game,
    threat_map: ThreatMap,
    scratch: Scratch,
    context: UnitContext,
    direction: int,
    row: ActionRow,
) -> None:
    flow = view.flow
    row.is_direction = 1
    if flow.stage == Stage.FACING or flow.stage == Stage.PLACE_FACING:
        row.front = scratch.facing_scores[direction]
    start = context[0] if context[0] != NONE else max(flow.landing, flow.anchor)
    if start != NONE:
        _write_one_place(
            board, view, threat_map, scratch, context, board.hexes[start].neighbour[direction], row
        )
    if flow.stage == Stage.MOVE:
        row.cost = step_cost(board, view, view.units[flow.active], start, direction) / 16
        row.path_overwatch = row.overwatch


@rule
def _write_unit(
    board: Board, view: Game, threat_map: ThreatMap, scratch: Scratch, index: int, row: ActionRow
) -> None:
    unit = view.units[index]
    row.is_unit, row.missile = 1, has_missile(board, unit)
    write_subject(board, view, unit, row)
    if unit.best_shot != NONE and (view.flow.stage == Stage.FIRER or view.flow.stage == Stage.REACT):
        row.kill, row.harm = column_chances(board, Category.VEHICLE, unit.best_shot)
    if unit.hex != NONE:
        context = context_of(board, scratch.situation, unit, NONE)
        write_place(board, view, scratch.situation, threat_map, context, unit.hex, row)


@rule
def _write_hexes(
    board: Board,
    view: Game,
    threat_map: ThreatMap,
    scratch: Scratch,
    context: UnitContext,
    first: int,
    out: Array[ActionRow],
    start: int,
) -> None:
    situation, moving = scratch.situation, view.flow.stage == Stage.MOVE
    routed = moving and view.units[view.flow.active].category != Category.HELICOPTER
    routed &= is_read(situation, Part.ROUTES)
    if routed:
        trace_exposure(board, view, threat_map, context[3], first, scratch)
    for place in range(first, view.legal_count):
        hex, row = view.legal[place] - HEXES, out[start + place]
        zero(row)
        row.is_hex = 1
        write_place(board, view, situation, threat_map, context, hex, row)
        if moving:
            row.cost = min(view.costs[place] >> 3, 32) / 16
        if moving or view.flow.stage == Stage.ENTER:
            row.path_overwatch = board.threat_scale[scratch.exposure[hex]] if routed else row.overwatch


@rule
def write_actions(
    board: Board, view: Game, threat_map: ThreatMap, scratch: Scratch, out: Array[ActionRow], start: int
) -> None:
    """In the order of the legal ids, from `start`. `fill_situation` must have filled `scratch.situation`."""
    flow, situation = view.flow, scratch.situation
    if view.legal_count == 0 or not is_read(situation, Part.ACTION_ROWS):
        return
    context = active_context(board, view, situation)
    if (flow.stage == Stage.FACING or flow.stage == Stage.PLACE_FACING) and is_read(situation, Part.FACINGS):
        score_facings(board, view, view.units[flow.active], scratch)
    for place in range(view.legal_count):
        action, row = view.legal[place], out[start + place]
        if action >= HEXES:
            _write_hexes(board, view, threat_map, scratch, context, place, out, start)
            break
        zero(row)
        if action >= TARGETS:
            target = view.units[chosen_target(view, action)]
            row.is_target = 1
            _write_one_place(board, view, threat_map, scratch, context, target.hex, row)
            if flow.stage == Stage.TARGET or flow.stage == Stage.REACT_TARGET:
                write_shot(board, view, view.units[situation.unit], action, row)
            else:
                write_subject(board, view, target, row)
        elif action >= UNITS:
            _write_unit(board, view, threat_map, scratch, chosen_unit(view, action), row)
        elif action >= DIRECTIONS:
            _write_direction(board, view, threat_map, scratch, context, action - DIRECTIONS, row)
        else:
            hex = _write_verb(board, view, action, row)
            _write_one_place(
                board, view, threat_map, scratch, context, hex if hex != NONE else context[0], row
            )
    if is_strike(flow.stage) and is_read(situation, Part.STRIKES):
        map_strikes(board, view, situation.side, scratch)
        for place in range(view.legal_count):
            write_strike(board, view, view.legal[place], scratch, out[start + place])
    elif flow.stage == Stage.REACT:
        # Holding fire is about the unit that is moving, so that is what its row describes.
        if flow.active != NONE and view.units[flow.active].kind != NONE:
            write_subject(board, view, view.units[flow.active], out[start])
    elif flow.stage == Stage.ORDER:
        write_engagement(board, view, situation.side, threat_map, out[start])
        write_engagement(board, view, situation.side, threat_map, out[start + 1])
    elif flow.stage == Stage.MOVE or flow.stage == Stage.PLACE:
        write_best_shots(board, view, scratch, out, start)
    for place in range(view.legal_count):
        on_write_action(board, view, scratch, view.legal[place], out[start + place])
