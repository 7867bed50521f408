"""FEW-10, FEW-30 to FEW-32: air points, bids for superiority, and calls for sorties."""

from ty_env.engine.actions import offer, offer_in_order
from ty_env.engine.dice import pick, roll, roll_two
from ty_env.engine.events import EVERYONE, announce, owner
from ty_env.engine.hooks.air import NOT_YET, adjust_arrival, on_pass_end
from ty_env.engine.hooks.decisions import (
    on_answer,
    on_list_answers,
    on_list_verbs,
    on_pause,
    on_verb,
    question_fits,
)
from ty_env.engine.hooks.secrets import on_sample
from ty_env.engine.hooks.turn import on_game_start, on_turn_end, on_turn_start
from ty_env.engine.jit import extends, inline, rule
from ty_env.engine.loop.questions import ask_question
from ty_env.engine.packs.air.records import MOST_POINTS, Events, Questions, Verbs
from ty_env.engine.packs.night.conditions import jets_can_fly, starts_hour, time_of_day
from ty_env.engine.packs.operations.forces import is_due
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import NONE, Category, Phase, Stage, Status
from ty_env.engine.records.game import Game, Unit
from ty_env.engine.records.packs import CHOICES
from ty_env.engine.rules.combat.air import come_on_call
from ty_env.engine.units import rows

RELEASE_ROLL, RELEASE_MINUTES = 8, 6 * 60
ONE_AIRCRAFT, TWO_AIRCRAFT = 7, 12


@rule
def _has_aircraft(board: Board, side: int) -> bool:
    """As far as the enemy can tell."""
    army = board.armies[side]
    for place in range(army.pool_size):
        if army.pool[place].category == Category.AIRCRAFT:
            return True
    return army.secret_force


@inline
def _is_released(board: Board, game: Game, side: int) -> bool:
    return game.sides[side].shown.air_released or not board.armies[side].terms.air_release_rolled


@rule
def _gets_points(board: Board, game: Game, side: int) -> bool:
    calls = not (board.armies[side].terms.sorties_every_turn or game.sides[side].broken)
    return calls and _is_released(board, game, side) and _has_aircraft(board, side)


@inline
def _is_flying_hour(board: Board, game: Game) -> bool:
    return starts_hour(board, game.flow.turn) and jets_can_fly(board, game)


@extends(adjust_arrival, "air_points")
def wait_for_a_call(board: Board, game: Game, unit: Unit, lowest: int) -> int:
    return NOT_YET if unit.category == Category.AIRCRAFT else lowest


@extends(on_turn_start, "air_points")
def start_air_turn(board: Board, game: Game) -> None:
    for side in range(2):
        _ask_for_release(board, game, side)
        _send_sortie(board, game, side)
        if _is_flying_hour(board, game) and _gets_points(board, game, side):
            kept, total = game.sides[side].kept, roll_two(game.dice)
            kept.air_bank = min(kept.air_bank + total, MOST_POINTS)
            announce(game, owner(board, side), Events.AIR_POINTS, side, NONE, total, kept.air_bank)


@rule
def _ask_for_release(board: Board, game: Game, side: int) -> None:
    """FEW-10."""
    due = game.flow.turn == 1 or time_of_day(board, game.flow.turn) % RELEASE_MINUTES == 0
    if due and not _is_released(board, game, side):
        total = roll_two(game.dice)
        game.sides[side].shown.air_released = total >= RELEASE_ROLL
        announce(game, EVERYONE, Events.AIR_RELEASE, side, NONE, total, RELEASE_ROLL)


@rule
def _send_sortie(board: Board, game: Game, side: int) -> None:
    """FEW-32."""
    points, game.sides[side].kept.air_request = int(game.sides[side].kept.air_request), 0
    if not jets_can_fly(board, game):
        if points > 0:
            announce(game, owner(board, side), Events.SORTIE_LOST, side, NONE, 0, 0)
    elif board.armies[side].terms.sorties_every_turn and _is_released(board, game, side):
        for place in range(_gather_aircraft(board, game, side)):
            come_on_call(game, game.queue[place])
    elif points > 0:
        die = roll(game.dice)
        announce(game, owner(board, side), Events.AIR_CALL, side, NONE, points, die)
        _scramble(board, game, side, int(points + die >= ONE_AIRCRAFT) + int(points + die >= TWO_AIRCRAFT))


@rule
def _gather_aircraft(board: Board, game: Game, side: int) -> int:
    """Put those that can be called in `game.queue`, and count them."""
    count = 0
    for index in rows(board, side):
        unit = game.units[index]
        if unit.category == Category.AIRCRAFT and unit.status == Status.AWAITED and is_due(board, game, unit):
            game.queue[count] = index
            count += 1
    return count


@rule
def _scramble(board: Board, game: Game, side: int, wanted: int) -> None:
    """All are of the type of one aircraft drawn from those listed."""
    count = _gather_aircraft(board, game, side) if wanted > 0 else 0
    kind = game.units[game.queue[pick(game.dice, count)]].kind if count > 0 else NONE
    for place in range(count):
        if wanted > 0 and game.units[game.queue[place]].kind == kind:
            come_on_call(game, game.queue[place])
            wanted -= 1


@inline
def stand_down(aircraft: Unit) -> None:
    """Its counter is free for another sortie."""
    aircraft.status, aircraft.passes = Status.AWAITED, 0


@extends(on_pass_end, "air_points")
def fly_one_pass(board: Board, game: Game) -> None:
    stand_down(game.units[game.flow.active])


@extends(on_turn_end, "air_points")
@extends(on_game_start, "air_points")
def lose_unflown_sorties(board: Board, game: Game) -> None:
    """At the start too, since a timetable would otherwise give a first sortie for nothing."""
    for side in range(2):
        for index in rows(board, side):
            if game.units[index].category == Category.AIRCRAFT and game.units[index].status == Status.WAITING:
                stand_down(game.units[index])


@inline
def _is_contested(board: Board, game: Game) -> bool:
    return _is_flying_hour(board, game) and _gets_points(board, game, 0) and _gets_points(board, game, 1)


@extends(on_pause, "air_points")
def ask_for_bids(board: Board, game: Game) -> None:
    """FEW-31. Both sides have just gained points, so both have a choice."""
    flow = game.flow
    if flow.stage == Stage.PLOTS_START and flow.pending.air_bids < 2 and _is_contested(board, game):
        ask_question(game, flow.pending.air_bids, Questions.AIR_BID, NONE)


@rule
def _open_bids(game: Game) -> None:
    total = game.sides[0].kept.air_bid + game.sides[1].kept.air_bid
    for side in range(2):
        kept = game.sides[side].kept
        announce(game, EVERYONE, Events.AIR_BID, side, NONE, kept.air_bid, 0)
        kept.air_bank, kept.air_bid = max(kept.air_bank - total, 0), 0


@rule
def _may_call(board: Board, game: Game, side: int) -> bool:
    kept = game.sides[side].kept
    able = kept.air_bank > 0 and kept.air_request == 0 and game.flow.turn < board.turns
    return able and jets_can_fly(board, game) and _gets_points(board, game, side)


@extends(on_list_verbs, "air_points")
def offer_call(board: Board, game: Game) -> None:
    if game.flow.stage == Stage.OBSERVER and _may_call(board, game, game.flow.to_act):
        offer_in_order(game, Verbs.CALL_AIR)


@extends(on_verb, "air_points")
def call_air(board: Board, game: Game, verb: int) -> None:
    if verb == Verbs.CALL_AIR:
        ask_question(game, game.flow.to_act, Questions.AIR_REQUEST, NONE)


@extends(on_list_answers, "air_points")
def list_points(board: Board, game: Game) -> None:
    question = game.flow.question
    if question == Questions.AIR_BID or question == Questions.AIR_REQUEST:
        bank = game.sides[game.flow.to_act].kept.air_bank
        for points in range(int(question == Questions.AIR_REQUEST), bank + 1):
            offer(game, CHOICES + points)


@extends(on_answer, "air_points")
def spend_points(board: Board, game: Game, question: int, subject: int, action: int) -> None:
    flow = game.flow
    kept = game.sides[flow.to_act].kept
    if question == Questions.AIR_REQUEST:
        kept.air_request = action - CHOICES
        kept.air_bank -= kept.air_request
    elif question == Questions.AIR_BID:
        kept.air_bid = action - CHOICES
        flow.pending.air_bids += 1
        if flow.pending.air_bids == 2:
            _open_bids(game)


@extends(question_fits, "air_points")
def points_question_fits(board: Board, game: Game, fits: bool) -> bool:
    flow = game.flow
    if flow.question == Questions.AIR_BID:
        return flow.resume == Stage.PLOTS_START and flow.pending.air_bids == flow.to_act
    if flow.question == Questions.AIR_REQUEST:
        return flow.resume == Stage.OBSERVER and _may_call(board, game, flow.to_act)
    return fits


@extends(on_sample, "air_points")
def guess_points(board: Board, game: Game, enemy: int) -> None:
    """An hour's roll, of which some may have been bid, or spent on a call."""
    flow, kept = game.flow, game.sides[enemy].kept
    if flow.turn == 0 or not _gets_points(board, game, enemy):
        return
    kept.air_bank = roll_two(game.dice)
    if flow.pending.air_bids == 1 and enemy == 0:
        kept.air_bid = pick(game.dice, kept.air_bank + 1)
    elif flow.phase > Phase.PLOT and _may_call(board, game, enemy) and pick(game.dice, 3) == 0:
        kept.air_request, kept.air_bank = kept.air_bank, 0
