"""Giving up helicopters for points, on the first turn in which they could fly (FEW-35)."""

from ty_env.engine.actions import Verb, offer
from ty_env.engine.events import EVERYONE, tell
from ty_env.engine.features.rows import ActionRow
from ty_env.engine.features.situation import Scratch, value_of
from ty_env.engine.hooks.decisions import on_answer, on_list_answers, on_pause, question_fits
from ty_env.engine.hooks.features import on_write_action
from ty_env.engine.jit import extends, rule
from ty_env.engine.loop.questions import ask_question
from ty_env.engine.packs.night.conditions import helicopters_can_fly
from ty_env.engine.packs.operations.measures import is_counted
from ty_env.engine.packs.operations.records import Events, Measure, Questions
from ty_env.engine.packs.operations.verdict import points_for
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import NONE, Stage, Status
from ty_env.engine.records.game import Game
from ty_env.engine.records.packs import CHOICES
from ty_env.engine.rules.moving.stacking import bring_along, recount_all
from ty_env.engine.rules.spotting import respot, reveal
from ty_env.engine.units import is_in_play, rows

POINTS_FOR_AN_ARMY = 30
"""What the scripts reckon a whole force to be worth."""


@rule
def _on_offer(board: Board, game: Game, side: int) -> int:
    """The place of the term, or NONE."""
    terms = board.armies[side].terms
    for place in range(0 if game.sides[side].shown.transfer_offered else terms.term_count):
        term = terms.victory_terms[place]
        for index in rows(board, side) if term.measure == Measure.TRANSFER else range(0):
            if is_in_play(game.units[index]) and is_counted(board, term, game.units[index]):
                return place
    return NONE


@extends(on_pause, "victory_points")
def offer_transfer(board: Board, game: Game) -> None:
    for side in range(2 if game.flow.stage == Stage.PLOTS_START else 0):
        if _on_offer(board, game, side) != NONE and helicopters_can_fly(board, game):
            ask_question(game, side, Questions.TRANSFER, NONE)


@extends(on_list_answers, "victory_points")
def list_transfer(board: Board, game: Game) -> None:
    if game.flow.question == Questions.TRANSFER:
        offer(game, Verb.PASS)
        offer(game, CHOICES)


@rule
def _send_away(board: Board, game: Game, side: int) -> None:
    term = board.armies[side].terms.victory_terms[_on_offer(board, game, side)]
    for place in rows(board, side):
        index = game.by_handle[place]
        unit = game.units[index]
        if is_in_play(unit) and unit.status != Status.RIDING and is_counted(board, term, unit):
            unit.status, unit.hex = Status.WITHDRAWN, NONE
            unit.spotted = unit.seems_spotted = unit.seems_anonymous = False
            reveal(game, unit)
            bring_along(board, game, index)
            tell(game, EVERYONE, Events.TRANSFERRED, index, 0, 0, 0)
    game.sides[side].shown.transferred = True
    recount_all(board, game)
    respot(board, game)


@extends(on_answer, "victory_points")
def transfer(board: Board, game: Game, question: int, subject: int, action: int) -> None:
    if question == Questions.TRANSFER:
        if action != Verb.PASS:
            _send_away(board, game, game.flow.to_act)
        game.sides[game.flow.to_act].shown.transfer_offered = True


@extends(question_fits, "victory_points")
def transfer_fits(board: Board, game: Game, fits: bool) -> bool:
    if game.flow.question != Questions.TRANSFER:
        return fits
    return game.flow.resume == Stage.PLOTS_START and _on_offer(board, game, game.flow.to_act) != NONE


@extends(on_write_action, "victory_points")
def weigh_transfer(board: Board, view: Game, scratch: Scratch, action: int, row: ActionRow) -> None:
    side = view.flow.to_act
    if view.flow.stage == Stage.SPECIAL and view.flow.question == Questions.TRANSFER and action != Verb.PASS:
        term, worth = board.armies[side].terms.victory_terms[_on_offer(board, view, side)], 0.0
        for index in rows(board, side):
            worth += value_of(board, view.units[index]) * int(is_counted(board, term, view.units[index]))
        row.merit = points_for(term, 1) / POINTS_FOR_AN_ARMY - worth / board.armies[side].strength
