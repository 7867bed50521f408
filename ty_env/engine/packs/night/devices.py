"""Using a flare, a searchlight or a smoke round: a verb, then a unit, then a hex.

They come before the first shot of an attack phase, since RUL-24 lets nothing alter spotting between shots.
"""

from ty_env.engine.actions import HEXES, Verb, chosen_unit, offer, offer_in_order, unit_action
from ty_env.engine.geometry.hexes import distance
from ty_env.engine.hooks.decisions import on_answer, on_list_answers, on_list_verbs, on_verb, question_fits
from ty_env.engine.jit import extends, inline, rule
from ty_env.engine.loop.questions import ask_question
from ty_env.engine.packs.night import flares, smoke
from ty_env.engine.packs.night.records import Questions, Verbs
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import NONE, Stage
from ty_env.engine.records.game import Game, Unit
from ty_env.engine.records.packs import CHOICES
from ty_env.engine.rules.combat.targets import find_shots
from ty_env.engine.rules.sight import has_line_of_sight
from ty_env.engine.units import kind_of, rows

DEVICES = ("flares", "night_vision", "direct_smoke")
USER_QUESTIONS = (int(Questions.FLARE_USER), int(Questions.SEARCHLIGHT_USER), int(Questions.SMOKE_USER))
HEX_QUESTIONS = (int(Questions.FLARE_HEX), int(Questions.SEARCHLIGHT_HEX), int(Questions.SMOKE_HEX))
"""By verb, from `Verbs.FLARE`."""
SMALL_FLARE = CHOICES + 1


@inline
def is_device_verb(action: int) -> bool:
    return Verbs.FLARE <= action <= Verbs.SMOKE_ROUND


@inline
def verb_of(question: int) -> int:
    """The verb that leads to a question, or NONE."""
    if not Questions.FLARE_USER <= question <= Questions.SMOKE_HEX:
        return NONE
    return Verbs.FLARE + int(question >= Questions.SEARCHLIGHT_USER) + int(question >= Questions.SMOKE_USER)


@inline
def asks_for_user(question: int) -> bool:
    return question in USER_QUESTIONS


@rule
def may_use(board: Board, game: Game, unit: Unit, verb: int) -> bool:
    if verb == Verbs.FLARE:
        return flares.has_flare(board, game, unit)
    if verb == Verbs.SEARCHLIGHT:
        return flares.has_searchlight(board, game, unit)
    return smoke.has_smoke_round(board, game, unit)


@inline
def range_of(board: Board, unit: Unit, verb: int) -> int:
    if verb == Verbs.FLARE:
        return flares.flare_range(unit)
    gear = kind_of(board, unit).gear
    return gear.searchlight if verb == Verbs.SEARCHLIGHT else gear.smoke_range


@rule
def may_aim(board: Board, game: Game, unit: Unit, question: int, hex: int) -> bool:
    hexes, reach = distance(board, unit.hex, hex), range_of(board, unit, verb_of(question))
    if hexes > reach:
        return False
    if question == Questions.FLARE_HEX:
        return flares.may_light(board, game, unit, hex)
    if question == Questions.SMALL_FLARE_HEX:
        return hexes == reach
    return has_line_of_sight(board, game, unit, hex)


@extends(on_list_verbs, *DEVICES)
def offer_devices(board: Board, game: Game) -> None:
    if game.flow.stage != Stage.FIRER or game.flow.shot_count > 0:
        return
    for verb in range(Verbs.FLARE, Verbs.SMOKE_ROUND + 1):
        for index in rows(board, game.flow.to_act):
            if may_use(board, game, game.units[index], verb):
                offer_in_order(game, verb)
                break


@extends(on_verb, *DEVICES)
def ask_for_user(board: Board, game: Game, verb: int) -> None:
    if is_device_verb(verb):
        ask_question(game, game.flow.to_act, USER_QUESTIONS[verb - Verbs.FLARE], NONE)


@extends(on_list_answers, *DEVICES)
def list_device_answers(board: Board, game: Game) -> None:
    flow, verb = game.flow, verb_of(game.flow.question)
    if asks_for_user(flow.question):
        for index in rows(board, flow.to_act):
            if may_use(board, game, game.units[index], verb):
                offer(game, unit_action(index))
    elif flow.question == Questions.FLARE_KIND:
        offer(game, CHOICES)
        offer(game, SMALL_FLARE)
    elif verb != NONE:
        for hex in range(board.size):
            if may_aim(board, game, game.units[flow.subject], flow.question, hex):
                offer(game, HEXES + hex)


@rule
def _use(board: Board, game: Game, question: int, index: int, hex: int) -> None:
    unit = game.units[index]
    if question == Questions.SMOKE_HEX:
        smoke.fire_smoke(board, game, index, hex)
    elif question == Questions.SEARCHLIGHT_HEX:
        flares.use_searchlight(board, game, index, hex)
    else:
        radius = flares.flare_radius(board, unit, hex) if question == Questions.FLARE_HEX else 0
        flares.set_off_flare(board, game, unit, hex, radius)
    find_shots(board, game, unit.side)


@extends(on_answer, *DEVICES)
def take_device_answer(board: Board, game: Game, question: int, subject: int, action: int) -> None:
    side, verb = game.flow.to_act, verb_of(question)
    if verb == NONE or action == Verb.PASS:
        return
    if asks_for_user(question):
        user = chosen_unit(game, action)
        chooses = verb == Verbs.FLARE and flares.has_small_flare(board, game.units[user])
        following = int(Questions.FLARE_KIND) if chooses else HEX_QUESTIONS[verb - Verbs.FLARE]
        ask_question(game, side, following, user)
    elif question == Questions.FLARE_KIND:
        ask_question(game, side, Questions.FLARE_HEX + int(action == SMALL_FLARE), subject)
    else:
        _use(board, game, question, subject, action - HEXES)


@extends(question_fits, *DEVICES)
def device_question_fits(board: Board, game: Game, fits: bool) -> bool:
    flow, verb = game.flow, verb_of(game.flow.question)
    if verb == NONE:
        return fits
    if flow.resume != Stage.FIRER or flow.shot_count > 0:
        return False
    if asks_for_user(flow.question) or flow.subject == NONE:
        return asks_for_user(flow.question)
    unit = game.units[flow.subject]
    small = flow.question in (int(Questions.FLARE_KIND), int(Questions.SMALL_FLARE_HEX))
    able = unit.side == flow.to_act and may_use(board, game, unit, verb)
    return able and (not small or flares.has_small_flare(board, unit))
