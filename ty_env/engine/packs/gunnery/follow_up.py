"""More than one shot: roof guns (FF-6), and FOG-M's blind fire (FEW-17)."""

from ty_env.engine.actions import Verb, offer
from ty_env.engine.geometry.hexes import distance
from ty_env.engine.hooks.decisions import on_answer, on_list_answers, on_pause, question_fits
from ty_env.engine.hooks.fire import adjust_attack, adjust_column, adjust_line, adjust_view, adjust_weapons
from ty_env.engine.hooks.turn import on_phase_start
from ty_env.engine.jit import extends, inline
from ty_env.engine.loop.questions import ask_question
from ty_env.engine.packs.gunnery.ammunition import GUN, MISSILE
from ty_env.engine.packs.gunnery.guns import banded, on_roof_gun
from ty_env.engine.packs.gunnery.pools import GUIDED
from ty_env.engine.packs.gunnery.records import Firing, Questions
from ty_env.engine.packs.troops.riders import riders_or_self
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import NONE, Category, Phase, Stage, Status, Weapon
from ty_env.engine.records.game import Game, Unit
from ty_env.engine.rules.combat.fire import fire_at_once
from ty_env.engine.rules.combat.odds import halvings_of
from ty_env.engine.rules.combat.targets import has_missile, list_targets
from ty_env.engine.units import kind_of, rows

ROOF_GUN, ROOF_GUN_RANGE = 1, 2


@inline
def fires_blind(board: Board, unit: Unit, weapon: int) -> bool:
    return board.packs.blind_fire and weapon == Weapon.MISSILE and kind_of(board, unit).gear.blind_fire


@inline
def is_follow_up(question: int) -> bool:
    return Questions.ROOF_GUN <= question <= Questions.FIRE_AGAIN


@inline
def _question_for(board: Board, game: Game, unit: Unit) -> int:
    """Or 0."""
    attacks = game.flow.phase != Phase.MOVE and unit.side == game.flow.phasing
    if not (attacks and unit.status == Status.ON_MAP and unit.fired_now) or unit.kind == NONE:
        return 0
    if unit.fired_now & MISSILE and fires_blind(board, unit, Weapon.MISSILE):
        return Questions.FIRE_AGAIN
    return Questions.ROOF_GUN if board.packs.roof_mg and kind_of(board, unit).gear.roof_mg else 0


@extends(on_phase_start, "roof_mg", "blind_fire", "antipersonnel_rounds")
def reset_firing_state(board: Board, game: Game) -> None:
    for side in range(2):
        for index in rows(board, side):
            game.units[index].shown.firing = Firing.USUAL


@extends(on_pause, "roof_mg", "blind_fire")
def offer_follow_up(board: Board, game: Game) -> None:
    """After the declared shots. All are marked together, so that the order of rows stays secret."""
    for place in rows(board, game.flow.phasing) if game.flow.stage == Stage.PHASE_END else range(0):
        unit = game.units[place]
        question = _question_for(board, game, unit)
        if question and unit.shown.firing != Firing.FINISHED:
            ask_question(game, unit.side, question, place)
            unit.shown.firing = Firing.FOLLOW_UP


@extends(adjust_weapons, "roof_mg", "blind_fire")
def ready_follow_up(board: Board, game: Game, unit: Unit, weapons: int) -> int:
    if unit.shown.firing != Firing.FOLLOW_UP or not is_follow_up(game.flow.question):
        return weapons
    return GUN if game.flow.question == Questions.ROOF_GUN else MISSILE * int(has_missile(board, unit))


@extends(on_list_answers, "roof_mg", "blind_fire")
def list_follow_ups(board: Board, game: Game) -> None:
    if is_follow_up(game.flow.question):
        offer(game, Verb.PASS)
        list_targets(board, game, game.flow.subject)


@extends(on_answer, "roof_mg", "blind_fire")
def follow_up(board: Board, game: Game, question: int, subject: int, action: int) -> None:
    if not is_follow_up(question):
        return
    if action != Verb.PASS:
        fire_at_once(board, game, subject, action)
    if action == Verb.PASS or question == Questions.ROOF_GUN:
        game.units[subject].shown.firing = Firing.FINISHED


@extends(question_fits, "roof_mg", "blind_fire")
def follow_up_fits(board: Board, game: Game, fits: bool) -> bool:
    flow = game.flow
    if not is_follow_up(flow.question):
        return fits
    if flow.subject == NONE or flow.resume != Stage.PHASE_END:
        return False
    unit = game.units[flow.subject]
    return unit.shown.firing == Firing.FOLLOW_UP and _question_for(board, game, unit) == flow.question


@extends(adjust_attack, "roof_mg")
def rate_roof_gun(board: Board, game: Game, firer: Unit, weapon: int, target: Unit, attack: int) -> int:
    if not on_roof_gun(firer, weapon):
        return attack
    hexes, exposed = distance(board, firer.hex, target.hex), riders_or_self(board, game, target)
    attack = banded(board, ROOF_GUN, ROOF_GUN_RANGE, hexes) * int(exposed.category == Category.TROOP)
    return attack >> halvings_of(board, kind_of(board, firer), weapon, kind_of(board, exposed), hexes)


@extends(adjust_view, "blind_fire")
def blind_view(board: Board, firer: Unit, target: Unit, in_view: bool) -> bool:
    """Its other weapons still fail on their own lines."""
    return in_view or fires_blind(board, firer, Weapon.MISSILE)


@extends(adjust_line, "blind_fire")
def blind_line(board: Board, game: Game, firer: Unit, weapon: int, target: Unit, is_open: bool) -> bool:
    return is_open or fires_blind(board, firer, weapon)


@extends(adjust_column, "blind_fire")
def blind_column(board: Board, game: Game, firer: Unit, weapon: int, target: Unit, column: int) -> int:
    if not fires_blind(board, firer, weapon):
        return column
    in_range = 1 <= distance(board, firer.hex, target.hex) <= kind_of(board, firer).missile_range
    return GUIDED if in_range and target.category == Category.VEHICLE else NONE
