"""Free set-up (FEW-36), and the ambush out of the holding box (variant S4b)."""

from ty_env.engine.actions import HEXES, Verb, offer
from ty_env.engine.events import report
from ty_env.engine.features.rows import ActionRow
from ty_env.engine.features.situation import Scratch
from ty_env.engine.geometry.hexes import distance, hex_at, in_zone, toward
from ty_env.engine.hooks.decisions import on_answer, on_list_answers, on_pause, question_fits
from ty_env.engine.hooks.features import on_write_action
from ty_env.engine.hooks.secrets import on_redact
from ty_env.engine.hooks.turn import adjust_chosen_place, adjust_first_to_set_up, adjust_place
from ty_env.engine.jit import extends, inline, rule, zero
from ty_env.engine.loop.questions import ask_question, drop_question
from ty_env.engine.packs.operations.boxes import note_release
from ty_env.engine.packs.operations.forces import is_boxed, is_due, is_known
from ty_env.engine.packs.operations.records import Events, Questions
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import MAX_DISTANCE, NONE, Category, Fog, Stage, Status
from ty_env.engine.records.game import Game, Unit
from ty_env.engine.rules.moving.stacking import bring_along, has_counter, recount
from ty_env.engine.rules.sight import ground_allows
from ty_env.engine.rules.spotting import spot_after_step, take_cover
from ty_env.engine.rules.zones import barred_marks, slide
from ty_env.engine.secrets.redact_flow import blur_stage
from ty_env.engine.units import is_ground, rows

GAP = 3


@extends(adjust_first_to_set_up, "free_setup")
def first_to_set_up(board: Board, side: int) -> int:
    return int(board.attacker) if board.terms.attacker_sets_up_first else side


@rule
def _is_near_enemy(board: Board, game: Game, side: int, hex: int) -> bool:
    ground = board.hexes[hex]
    for down in range(1 - GAP, GAP):
        for across in range(max(1 - GAP, 1 - GAP - down), min(GAP, GAP - down)):
            other = hex_at(board, ground.q + across, ground.row + down)
            if other != NONE and has_counter(game, 1 - side, other):
                return True
    return False


@extends(adjust_place, "free_setup")
def keep_the_gap(board: Board, game: Game, side: int, hex: int, offered: bool) -> bool:
    """Under double-blind fog that would betray the enemy, so the counter is moved afterwards."""
    unknown = board.options.fog == Fog.DOUBLE_BLIND or not game.sides[1 - side].deployed
    return offered and (unknown or not _is_near_enemy(board, game, side, hex))


@extends(adjust_chosen_place, "free_setup")
def move_to_keep_gap(board: Board, game: Game, unit: Unit, hex: int) -> int:
    """To the nearest hex of its zone that keeps the gap. A zone with none waives it."""
    if board.options.fog != Fog.DOUBLE_BLIND or not _is_near_enemy(board, game, unit.side, hex):
        return hex
    best, best_gap = hex, MAX_DISTANCE
    for other in range(board.size):
        free = in_zone(board, other, unit.zone) and not game.marks[other] & barred_marks(board, unit)
        gap = distance(board, hex, other)
        if free and gap < best_gap and not _is_near_enemy(board, game, unit.side, other):
            best, best_gap = other, gap
    return best


@inline
def _may_ambush(board: Board, game: Game, unit: Unit) -> bool:
    now = game.flow.turn == board.armies[unit.side].terms.ambush_turn
    return now and is_boxed(board, unit) and is_ground(unit) and not unit.done and is_due(board, game, unit)


@extends(on_pause, "holding_boxes")
def ask_for_ambush(board: Board, game: Game) -> None:
    for side in range(2 if game.flow.stage == Stage.PLOTS_START else 0):
        for index in rows(board, side):
            if _may_ambush(board, game, game.units[index]):
                ask_question(game, side, Questions.AMBUSH, index)
                return


@extends(on_redact, "holding_boxes")
def hide_ambush(board: Board, game: Game, side: int, view: Game) -> None:
    """A question would show that the box is not empty, so the enemy seems to be at its plots."""
    asked = view.flow.stage == Stage.SPECIAL and view.flow.resume == Stage.PLOTS_START
    if asked and game.flow.to_act != side and game.flow.turn == board.armies[1 - side].terms.ambush_turn:
        drop_question(view.flow)
        zero(view.flow.pending)
        view.flow.phasing = game.flow.to_act
        blur_stage(board, game, side, view.flow)


@rule
def _is_overlooked(board: Board, game: Game, side: int, hex: int) -> bool:
    """By the ground alone, since what an anonymous counter can see is a secret."""
    for index in rows(board, 1 - side):
        enemy = game.units[index]
        if is_known(board, enemy) and (enemy.hex == hex or ground_allows(board, enemy.hex, hex)):
            return True
    return False


@extends(on_list_answers, "holding_boxes")
def list_ambush_hexes(board: Board, game: Game) -> None:
    if game.flow.question == Questions.AMBUSH:
        unit = game.units[game.flow.subject]
        offer(game, Verb.PASS)
        barred = barred_marks(board, unit)
        for hex in range(board.size):
            if not game.marks[hex] & barred and not _is_overlooked(board, game, unit.side, hex):
                offer(game, HEXES + hex)


@rule
def _appear(board: Board, game: Game, index: int, chosen: int) -> None:
    unit = game.units[index]
    unit.status, unit.hex = Status.ON_MAP, slide(board, game, unit, chosen)
    bring_along(board, game, index)
    note_release(board, game, index)
    if unit.category == Category.VEHICLE:
        unit.facing = toward(board, unit.hex, board.armies[1 - unit.side].origin)
    take_cover(board, unit)
    recount(board, game, unit.side, unit.hex)
    report(board, game, Events.APPEARS, index, 0, 0, 0)
    spot_after_step(board, game, index)


@extends(on_answer, "holding_boxes")
def ambush(board: Board, game: Game, question: int, subject: int, action: int) -> None:
    if question == Questions.AMBUSH:
        game.units[subject].done = True
        if action >= HEXES:
            _appear(board, game, subject, action - HEXES)


@extends(question_fits, "holding_boxes")
def ambush_fits(board: Board, game: Game, fits: bool) -> bool:
    flow = game.flow
    if flow.question != Questions.AMBUSH:
        return fits
    asked = flow.resume == Stage.PLOTS_START and flow.subject != NONE
    return asked and _may_ambush(board, game, game.units[flow.subject])


@extends(on_write_action, "holding_boxes")
def weigh_ambush(board: Board, view: Game, scratch: Scratch, action: int, row: ActionRow) -> None:
    if view.flow.stage == Stage.SPECIAL and view.flow.question == Questions.AMBUSH and action >= HEXES:
        row.merit = (4.0 + row.cover - 2.0 * row.hazard) / (5 + 10 * float(row.goal_distance))
