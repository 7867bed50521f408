"""Arrivals by the timetable: when, where, and for which side (FEW-3, FEW-37)."""

from ty_env.engine.actions import HEXES, UNITS, Verb, chosen_unit, offer, withdraw
from ty_env.engine.dice import pick, roll
from ty_env.engine.events import EVERYONE, tell
from ty_env.engine.features.rows import ActionRow
from ty_env.engine.features.situation import Scratch, cost_to_goals
from ty_env.engine.features.state import GOAL_SCALE
from ty_env.engine.geometry.hexes import distance, in_zone
from ty_env.engine.hooks.decisions import on_answer, on_list_answers, on_list_verbs, on_pause, question_fits
from ty_env.engine.hooks.features import on_write_action
from ty_env.engine.hooks.movement import on_entered
from ty_env.engine.hooks.secrets import on_sample
from ty_env.engine.hooks.turn import on_turn_start
from ty_env.engine.jit import extends, inline, rule
from ty_env.engine.loop.questions import ask_question
from ty_env.engine.packs.operations.forces import briefing_of, is_due, is_known
from ty_env.engine.packs.operations.records import Events, Questions
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import MAX_DISTANCE, NONE, Fog, Stage, Status
from ty_env.engine.records.game import Game, Unit
from ty_env.engine.records.packs import CHOICES
from ty_env.engine.rules.moving.movement import way_in
from ty_env.engine.rules.moving.routes import UNREACHED, may_enter
from ty_env.engine.rules.moving.stacking import has_counter
from ty_env.engine.units import is_in_play, rows


@rule
def _hold_back(board: Board, game: Game) -> None:
    """From the end of the list, so that little has to be moved up."""
    for place in range(game.legal_count - 1, -1, -1):
        if game.legal[place] >= UNITS:
            unit = game.units[chosen_unit(game, game.legal[place])]
            if unit.status == Status.WAITING and (unit.kept.release > 1 or not is_due(board, game, unit)):
                withdraw(game, game.legal[place])


@extends(on_list_verbs, "timetable", "holding_boxes", "order_delay")
def keep_to_timetable(board: Board, game: Game) -> None:
    if game.flow.stage == Stage.ACTIVATE:
        _hold_back(board, game)
    elif game.flow.stage == Stage.ENTER and board.packs.timetable:
        _list_entries(board, game, game.units[game.flow.active])


@inline
def _in_area(board: Board, game: Game, unit: Unit, hex: int) -> bool:
    terms, choice = board.armies[unit.side].terms, game.sides[unit.side].kept.entry_area
    chosen = not 0 < choice <= terms.area_count or in_zone(board, hex, terms.areas[choice - 1])
    return chosen and in_zone(board, hex, unit.zone)


@rule
def _holds_known_enemy(board: Board, game: Game, side: int, hex: int) -> bool:
    for index in rows(board, 1 - side) if has_counter(game, 1 - side, hex) else range(0):
        if game.units[index].hex == hex and is_known(board, game.units[index]):
            return True
    return False


@rule
def _is_free(board: Board, game: Game, unit: Unit, hex: int) -> bool:
    direction, cost = way_in(board, game, unit, hex)
    blocked = direction == NONE or _holds_known_enemy(board, game, unit.side, hex)
    return not blocked and may_enter(board, game, unit, hex, cost)


@rule
def _list_entries(board: Board, game: Game, unit: Unit) -> None:
    """FEW-3: the free hexes of its area or, with none, the nearest free hexes of the edge."""
    game.legal_count = count = 0
    offer(game, Verb.PASS)
    for hex in range(board.size):
        if _in_area(board, game, unit, hex):
            game.queue[count] = hex
            count += 1
            if _is_free(board, game, unit, hex):
                offer(game, HEXES + hex)
    nearest = MAX_DISTANCE
    for hex in range(board.size if game.legal_count == 1 and count > 0 else 0):
        if board.hexes[hex].edges and _is_free(board, game, unit, hex):
            gap = MAX_DISTANCE
            for place in range(count):
                gap = min(gap, distance(board, hex, game.queue[place]))
            if gap < nearest:
                nearest, game.legal_count = gap, 1
            if gap == nearest:
                offer(game, HEXES + hex)


@extends(on_pause, "timetable")
def ask_for_area(board: Board, game: Game) -> None:
    for side in range(2 if game.flow.stage == Stage.SETUP_START else 0):
        if board.armies[side].terms.area_count > 0 and game.sides[side].kept.entry_area == 0:
            ask_question(game, side, Questions.ENTRY_AREA, NONE)


@extends(on_list_answers, "timetable")
def list_areas(board: Board, game: Game) -> None:
    if game.flow.question == Questions.ENTRY_AREA:
        for place in range(board.armies[game.flow.to_act].terms.area_count):
            offer(game, CHOICES + place)


@extends(on_answer, "timetable")
def choose_area(board: Board, game: Game, question: int, subject: int, action: int) -> None:
    if question == Questions.ENTRY_AREA:
        game.sides[game.flow.to_act].kept.entry_area = action - CHOICES + 1


@extends(question_fits, "timetable")
def area_fits(board: Board, game: Game, fits: bool) -> bool:
    if game.flow.question != Questions.ENTRY_AREA:
        return fits
    return game.flow.resume == Stage.SETUP_START and board.armies[game.flow.to_act].terms.area_count > 0


@extends(on_entered, "timetable")
def disclose_area(board: Board, game: Game, index: int, left: int) -> None:
    """What the hex of entry tells the enemy, which is nothing if several choices share it."""
    unit = game.units[index]
    terms, holders, choice = board.armies[unit.side].terms, 0, 0
    seen = left == NONE and unit.hex != NONE and board.options.fog != Fog.DOUBLE_BLIND
    for place in range(terms.area_count if seen else 0):
        if in_zone(board, unit.hex, terms.areas[place]):
            holders, choice = holders + 1, place + 1
    if holders == 1:
        game.sides[unit.side].shown.area_used = choice


@extends(on_sample, "timetable")
def guess_area(board: Board, game: Game, enemy: int) -> None:
    flow, side, count = game.flow, game.sides[enemy], board.armies[enemy].terms.area_count
    choosing = flow.stage == Stage.SPECIAL and flow.resume == Stage.SETUP_START and flow.to_act <= enemy
    if count > 0 and not choosing:
        side.kept.entry_area = side.shown.area_used if side.shown.area_used else pick(game.dice, count) + 1


@extends(on_write_action, "timetable")
def weigh_area(board: Board, view: Game, scratch: Scratch, action: int, row: ActionRow) -> None:
    if view.flow.stage == Stage.SPECIAL and view.flow.question == Questions.ENTRY_AREA:
        side, nearest = view.flow.to_act, UNREACHED
        for hex in range(board.size):
            cost = cost_to_goals(board, side, hex)
            if cost < nearest and in_zone(board, hex, board.armies[side].terms.areas[action - CHOICES]):
                nearest, row.x, row.y = cost, board.hexes[hex].x, board.hexes[hex].y
        row.goal_distance = GOAL_SCALE * nearest
        row.merit = 1 / (1 + GOAL_SCALE * nearest)


@extends(on_turn_start, "timetable")
def roll_allegiance(board: Board, game: Game) -> None:
    """FEW-37: one die for all that are due in this turn, so that a force on both lists joins one side."""
    die = 0
    for side in range(2):
        for place in rows(board, side):
            index = game.by_handle[place]
            unit = game.units[index]
            briefing = briefing_of(board, unit)
            if not (briefing.joins_on and briefing.arrives == game.flow.turn and is_in_play(unit)):
                continue
            die = die if die else roll(game.dice)
            if briefing.joins_on >> die & 1:
                tell(game, EVERYONE, Events.JOINS, index, die, 0, 0)
            else:
                unit.status, unit.partner = Status.WITHDRAWN, NONE
                unit.anonymous = unit.seems_anonymous = False
                tell(game, EVERYONE, Events.STAYS_AWAY, index, die, 0, 0)
