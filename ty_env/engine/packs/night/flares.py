"""Flares and searchlights."""

from ty_env.engine.actions import HEXES, Verb, offer
from ty_env.engine.dice import pick
from ty_env.engine.events import EVERYONE, announce, owner, tell
from ty_env.engine.geometry.hexes import distance
from ty_env.engine.hooks.decisions import on_answer, on_list_answers, on_pause, question_fits
from ty_env.engine.hooks.movement import on_entered
from ty_env.engine.hooks.secrets import on_redact, on_sample
from ty_env.engine.hooks.turn import on_turn_end
from ty_env.engine.jit import extends, inline, rule
from ty_env.engine.loop.questions import ask_question
from ty_env.engine.packs.night.conditions import is_dark
from ty_env.engine.packs.night.light import ONE_TURN, add_timed_token, light_up
from ty_env.engine.packs.night.records import Events, Questions, Tokens
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import NONE, US, Mark, Stage
from ty_env.engine.records.game import Game, Unit
from ty_env.engine.rules.spotting import expose, look_afresh
from ty_env.engine.tokens import add_token, find_token, remove_token, take_token
from ty_env.engine.units import holds_ground, is_ground, kind_of, rows

FLARES_CARRIED = 2
TRIP_FLARES, GROUND_FLARES = 2, 4
TRIP_REACH = 3
"""How far from its units the defender may lay a trip flare."""


@inline
def flare_range(unit: Unit) -> int:
    """FF-12."""
    return 2 if unit.side == US else 3


@inline
def _ground_radius(board: Board, hex: int) -> int:
    """FF-11."""
    return int(not board.hexes[hex].cover)


@inline
def _commands_flare(board: Board, game: Game, unit: Unit, hex: int) -> bool:
    near = distance(board, unit.hex, hex) <= 1
    return near and find_token(game, Tokens.COMMAND_FLARE, hex, unit.side) != NONE


@rule
def may_light(board: Board, game: Game, unit: Unit, hex: int) -> bool:
    """FF-11, FF-12: with a command flare, a thrown one, or one on a parachute."""
    hexes = distance(board, unit.hex, hex)
    carried = unit.kept.flares_fired < FLARES_CARRIED and (hexes == 0 or hexes == flare_range(unit))
    return carried or _commands_flare(board, game, unit, hex)


@rule
def has_flare(board: Board, game: Game, unit: Unit) -> bool:
    """FF-10."""
    if not (board.packs.flares and is_dark(board, game) and holds_ground(unit)) or unit.kept.used_flare:
        return False
    for direction in range(6 if unit.kept.flares_fired >= FLARES_CARRIED else 0):
        hex = board.hexes[unit.hex].neighbour[direction]
        if hex != NONE and may_light(board, game, unit, hex):
            return True
    return may_light(board, game, unit, unit.hex)


@inline
def has_small_flare(board: Board, unit: Unit) -> bool:
    return kind_of(board, unit).gear.flare_launcher and unit.kept.flares_fired < FLARES_CARRIED


@inline
def flare_radius(board: Board, unit: Unit, hex: int) -> int:
    return _ground_radius(board, hex) if distance(board, unit.hex, hex) <= 1 else 1


@rule
def set_off_flare(board: Board, game: Game, unit: Unit, hex: int, radius: int) -> None:
    unit.kept.used_flare = True
    if _commands_flare(board, game, unit, hex):
        take_token(game, Tokens.COMMAND_FLARE, hex, unit.side)
    else:
        unit.kept.flares_fired += 1
    light_up(board, game, unit.side, hex, radius, 1)


@inline
def has_searchlight(board: Board, game: Game, unit: Unit) -> bool:
    """FF-14."""
    if not (board.packs.night_vision and is_dark(board, game) and holds_ground(unit)):
        return False
    return kind_of(board, unit).gear.searchlight > 0 and not (unit.damaged or unit.kept.used_searchlight)


@rule
def use_searchlight(board: Board, game: Game, index: int, hex: int) -> None:
    """FF-14. The beam lasts for this player-turn, and the glare that betrays its user for a whole turn."""
    unit = game.units[index]
    unit.kept.used_searchlight = True
    add_timed_token(board, game, Tokens.BEAM, unit.side, hex, 0, 1)
    add_timed_token(board, game, Tokens.LIGHT, unit.side, unit.hex, 0, ONE_TURN)
    expose(board, game, index)
    tell(game, EVERYONE, Events.SEARCHLIGHT, index, hex, 0, 0)
    look_afresh(board, game)


@extends(on_turn_end, "flares", "night_vision", "direct_smoke")
def reset_devices(board: Board, game: Game) -> None:
    for side in range(2):
        for index in rows(board, side):
            kept = game.units[index].kept
            kept.used_flare = kept.used_searchlight = kept.used_generator = False


@extends(on_entered, "flares")
def trip_flare(board: Board, game: Game, index: int, left: int) -> None:
    """FF-11: a unit of either side sets it off."""
    unit = game.units[index]
    place = find_token(game, Tokens.TRIP_FLARE, unit.hex, NONE) if is_ground(unit) else NONE
    if place != NONE:
        side = int(game.tokens[place].side)
        remove_token(game, place)
        light_up(board, game, side, unit.hex, _ground_radius(board, unit.hex), 1)
        game.flow.news = True


@rule
def _has_a_night(board: Board) -> bool:
    dark = board.options.night
    for turn in range(1, board.turns + 1):
        dark |= board.terms.dark_in[turn] != 0
    return dark


@inline
def is_site_question(question: int) -> bool:
    return Questions.TRIP_FLARE_SITE <= question <= Questions.COMMAND_FLARE_SITE


@extends(on_pause, "flares")
def offer_ground_flares(board: Board, game: Game) -> None:
    """FF-11: the defender lays them before the first plots."""
    flow = game.flow
    due = flow.stage == Stage.PLOTS_START and flow.turn == 1 and flow.pending.flares_offered < GROUND_FLARES
    if due and _has_a_night(board):
        trips = flow.pending.flares_offered < TRIP_FLARES
        question = Questions.TRIP_FLARE_SITE if trips else Questions.COMMAND_FLARE_SITE
        ask_question(game, 1 - board.attacker, question, NONE)


@rule
def _is_near(board: Board, game: Game, side: int, hex: int, reach: int) -> bool:
    for index in rows(board, side):
        if holds_ground(game.units[index]) and distance(board, game.units[index].hex, hex) <= reach:
            return True
    return False


@inline
def _has_ground_flare(game: Game, side: int, hex: int) -> bool:
    trips = find_token(game, Tokens.TRIP_FLARE, hex, side) != NONE
    return trips or find_token(game, Tokens.COMMAND_FLARE, hex, side) != NONE


@extends(on_list_answers, "flares")
def list_flare_sites(board: Board, game: Game) -> None:
    flow = game.flow
    if is_site_question(flow.question):
        offer(game, Verb.PASS)
        reach = TRIP_REACH if flow.question == Questions.TRIP_FLARE_SITE else 1
        for hex in range(board.size):
            if _is_near(board, game, flow.to_act, hex, reach) and not _has_ground_flare(
                game, flow.to_act, hex
            ):
                offer(game, HEXES + hex)


@extends(on_answer, "flares")
def lay_ground_flare(board: Board, game: Game, question: int, subject: int, action: int) -> None:
    if not is_site_question(question):
        return
    side = game.flow.to_act
    game.flow.pending.flares_offered += 1
    if action >= HEXES:
        type = Tokens.TRIP_FLARE if question == Questions.TRIP_FLARE_SITE else Tokens.COMMAND_FLARE
        add_token(game, type, action - HEXES, side, 0, True)
        announce(game, owner(board, side), Events.FLARE_LAID, side, action - HEXES, 0, 0)


@extends(question_fits, "flares")
def site_question_fits(board: Board, game: Game, fits: bool) -> bool:
    flow = game.flow
    if not is_site_question(flow.question):
        return fits
    due = flow.resume == Stage.PLOTS_START and flow.pending.flares_offered < GROUND_FLARES
    return due and flow.to_act != board.attacker


@extends(on_redact, "flares")
def recall_own_offers(board: Board, game: Game, side: int, view: Game) -> None:
    """The defender knows how many flares it has been offered, whoever is deciding."""
    if side != board.attacker and view.flow.stage == Stage.SPECIAL:
        view.flow.pending.flares_offered = game.flow.pending.flares_offered


@extends(on_sample, "flares")
def guess_ground_flares(board: Board, game: Game, enemy: int) -> None:
    """Near the defender's units, and not under the attacker's."""
    if enemy == board.attacker or game.flow.turn == 0 or not _has_a_night(board):
        return
    laying = (
        game.flow.stage == Stage.SPECIAL and game.flow.resume == Stage.PLOTS_START and game.flow.turn == 1
    )
    for laid in range(game.flow.pending.flares_offered if laying else GROUND_FLARES):
        type = Tokens.TRIP_FLARE if laid < TRIP_FLARES else Tokens.COMMAND_FLARE
        for _ in range(64):
            hex = pick(game.dice, board.size)
            free = not (game.marks[hex] & Mark.BODY << 1 - enemy or _has_ground_flare(game, enemy, hex))
            if free and _is_near(board, game, enemy, hex, TRIP_REACH if laid < TRIP_FLARES else 1):
                add_token(game, type, hex, enemy, 0, True)
                break
