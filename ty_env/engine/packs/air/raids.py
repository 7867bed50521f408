"""FEW-34, variant S5: once, a sortie may strike the enemy's airfields in place of its pass."""

from ty_env.engine.actions import Verb, offer
from ty_env.engine.events import EVERYONE, announce
from ty_env.engine.hooks.decisions import on_answer, on_list_answers, on_pause, question_fits
from ty_env.engine.jit import extends, rule
from ty_env.engine.loop.questions import ask_question
from ty_env.engine.packs.air.points import stand_down
from ty_env.engine.packs.air.records import Events, Questions
from ty_env.engine.packs.air.station_time import is_off_map, lose_off_map
from ty_env.engine.packs.air.sticks import cancel_drop
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import NONE, Category, Stage, Status
from ty_env.engine.records.game import Game
from ty_env.engine.records.packs import CHOICES
from ty_env.engine.units import rows


@rule
def _may_raid(board: Board, game: Game, side: int) -> bool:
    if not board.armies[side].terms.airfield_raid or game.sides[side].shown.has_raided:
        return False
    for index in rows(board, side):
        if game.units[index].category == Category.AIRCRAFT and game.units[index].status == Status.WAITING:
            return True
    return False


@extends(on_pause, "air_points")
def ask_about_raid(board: Board, game: Game) -> None:
    for side in range(2 if game.flow.stage == Stage.PLOTS_START else 0):
        if not game.flow.pending.raids_declined >> side & 1 and _may_raid(board, game, side):
            ask_question(game, side, Questions.AIRFIELD_RAID, NONE)


@extends(on_list_answers, "air_points")
def list_raid(board: Board, game: Game) -> None:
    if game.flow.question == Questions.AIRFIELD_RAID:
        offer(game, Verb.PASS)
        offer(game, CHOICES)


@extends(on_answer, "air_points")
def answer_raid(board: Board, game: Game, question: int, subject: int, action: int) -> None:
    if question == Questions.AIRFIELD_RAID and action == Verb.PASS:
        game.flow.pending.raids_declined |= 1 << game.flow.to_act
    elif question == Questions.AIRFIELD_RAID:
        _raid(board, game, game.flow.to_act)


@rule
def _raid(board: Board, game: Game, side: int) -> None:
    game.sides[side].shown.has_raided = True
    announce(game, EVERYONE, Events.AIRFIELD_RAID, side, NONE, 0, 0)
    for index in rows(board, side):
        if game.units[index].category == Category.AIRCRAFT and game.units[index].status == Status.WAITING:
            stand_down(game.units[index])
    shown, transports = game.sides[1 - side].shown, board.armies[1 - side].terms.transports
    shown.light_transports_lost, shown.heavy_transports_lost = transports[0], transports[1]
    cancel_drop(board, game, 1 - side)
    for index in rows(board, 1 - side):
        if game.units[index].category == Category.HELICOPTER and is_off_map(game.units[index]):
            lose_off_map(board, game, index, Events.LOST_OFF_MAP, 0)


@extends(question_fits, "air_points")
def raid_fits(board: Board, game: Game, fits: bool) -> bool:
    if game.flow.question != Questions.AIRFIELD_RAID:
        return fits
    return game.flow.resume == Stage.PLOTS_START and _may_raid(board, game, game.flow.to_act)
