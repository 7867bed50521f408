"""Missions with no observer, illumination, drift, plain smoke and gas."""

from ty_env.engine.actions import HEXES, offer, offer_in_order
from ty_env.engine.dice import pick
from ty_env.engine.events import announce, owner
from ty_env.engine.features.rows import ActionRow
from ty_env.engine.features.situation import Scratch, value_of
from ty_env.engine.features.threat_map import known_hex
from ty_env.engine.geometry.hexes import distance
from ty_env.engine.hooks.artillery import (
    adjust_designator,
    adjust_salvoes,
    falls_unseen,
    on_aimed,
    resolve_smoke,
)
from ty_env.engine.hooks.decisions import on_answer, on_list_answers, on_list_verbs, on_verb, question_fits
from ty_env.engine.hooks.features import on_write_action
from ty_env.engine.hooks.fire import adjust_shift
from ty_env.engine.hooks.secrets import on_sample
from ty_env.engine.jit import extends, inline, rule
from ty_env.engine.loop.questions import ask_question
from ty_env.engine.packs.night.conditions import is_dark, is_lit
from ty_env.engine.packs.night.light import ONE_TURN, add_timed_token, light_up
from ty_env.engine.packs.night.records import ThermalSmoke, Tokens
from ty_env.engine.packs.support.park import PARKED, count_shell, firing, may_light
from ty_env.engine.packs.support.records import ILLUMINATION, MAX_CALIBRES, Events, Questions, Verbs
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import NONE, SOVIET, Category, Mark, Phase, Salvo, Stage
from ty_env.engine.records.game import Game, Unit
from ty_env.engine.rules.combat.plots import add_plot, has_battery_free
from ty_env.engine.rules.combat.salvoes import end_mission
from ty_env.engine.rules.sight import ground_allows
from ty_env.engine.units import holds_ground, is_air, kind_of, rows

BLIND = ("illumination", "improved_positions")
WORTH_LIGHTING = 8
"""In hexes: `doctrine` lights an enemy only for units this near to it."""


@rule
def _has_light(board: Board, game: Game, side: int) -> bool:
    able = 0
    for number in range(MAX_CALIBRES):
        able += int(may_light(board, game, side, number))
    return able > 0


@inline
def _is_registered(board: Board, game: Game, side: int, hex: int) -> bool:
    return board.terms.registered[hex] >> side & 1 != 0 and has_battery_free(game, side)


@inline
def _may_plot_blind(board: Board, game: Game) -> bool:
    """FF-13, FEW-20."""
    side = game.flow.phasing
    if game.sides[side].plot_count >= game.sides[side].orders.batteries:
        return False
    return (board.armies[side].terms.registers and has_battery_free(game, side)) or _has_light(
        board, game, side
    )


@extends(on_list_verbs, *BLIND)
def offer_blind_plot(board: Board, game: Game) -> None:
    if game.flow.stage == Stage.OBSERVER and _may_plot_blind(board, game):
        offer_in_order(game, Verbs.CALL_GUNS)


@extends(question_fits, *BLIND)
def blind_question_fits(board: Board, game: Game, fits: bool) -> bool:
    if game.flow.question != Questions.BLIND_PLOT:
        return fits
    return game.flow.resume == Stage.OBSERVER and _may_plot_blind(board, game)


@extends(on_list_answers, *BLIND)
def list_blind_plots(board: Board, game: Game) -> None:
    if game.flow.question == Questions.BLIND_PLOT:
        anywhere = _has_light(board, game, game.flow.phasing)
        for hex in range(board.size):
            if anywhere or _is_registered(board, game, game.flow.phasing, hex):
                offer(game, HEXES + hex)


@extends(on_answer, *BLIND)
def plot_blind(board: Board, game: Game, question: int, subject: int, action: int) -> None:
    if question == Questions.BLIND_PLOT:
        side = game.flow.phasing
        add_plot(game.sides[side], action - HEXES, NONE)
        announce(game, owner(board, side), Events.PLOTS_BLIND, side, action - HEXES, 0, 0)


@extends(on_sample, *PARKED)
def guess_observer(board: Board, game: Game, enemy: int) -> None:
    """Without one, the enemy's mission could fire next to nothing."""
    flow = game.flow
    for index in rows(board, enemy):
        lands = flow.phase == Phase.ARTILLERY and flow.phasing == enemy and flow.stage != Stage.SPECIAL
        if lands and flow.landing_observer == NONE and holds_ground(game.units[index]):
            flow.landing_observer = index


@rule
def _illuminate(board: Board, game: Game) -> None:
    """FF-13."""
    flow, calibre, orders = game.flow, firing(board, game), game.sides[game.flow.phasing].orders
    on_aimed(board, game)
    count_shell(game, int(Salvo.HE) if calibre.lights_with_he else ILLUMINATION)
    if calibre.lights_with_he:
        orders.salvoes -= 1
        orders.stock[Salvo.HE] -= 1
    light_up(board, game, flow.phasing, flow.landing, calibre.light, calibre.light_turns)
    end_mission(board, game)


@extends(on_verb, *BLIND)
def plot_or_illuminate(board: Board, game: Game, verb: int) -> None:
    if verb == Verbs.CALL_GUNS and game.flow.stage == Stage.OBSERVER:
        ask_question(game, game.flow.phasing, Questions.BLIND_PLOT, NONE)
    elif verb == Verbs.ILLUMINATE:
        _illuminate(board, game)


@extends(on_aimed, "shell_drift")
def drift(board: Board, game: Game) -> None:
    """FF-9. A mission that would drift off the map stays where it is."""
    flow = game.flow
    unerring = flow.shared.calibre > 0 and firing(board, game).unerring
    if unerring or not is_dark(board, game) or is_lit(game, flow.landing):
        return
    hex = board.hexes[flow.landing].neighbour[pick(game.dice, 6)]
    if hex != NONE:
        announce(game, owner(board, flow.phasing), Events.MISSION_DRIFTS, flow.phasing, flow.landing, hex, 0)
        flow.landing = hex


@rule
def _lists_thermal_sights(board: Board, side: int) -> bool:
    army = board.armies[side]
    for place in range(army.pool_size):
        if army.pool[place].kind != NONE and kind_of(board, army.pool[place]).thermal:
            return True
    return False


@extends(resolve_smoke, "thermal_smoke")
def lay_plain_smoke(board: Board, game: Game, hex: int, done: bool) -> bool:
    """S6: mortars have no smoke that blocks thermal sights, nor has the US unless the Soviets have those."""
    side = game.flow.phasing
    mortars = game.flow.shared.calibre > 0 and firing(board, game).on_map
    plain = mortars or not (side == SOVIET or _lists_thermal_sights(board, SOVIET))
    if board.packs.thermal_smoke != ThermalSmoke.BLOCKED or not plain:
        return done
    add_timed_token(board, game, Tokens.SMOKE_SCREEN, side, hex, 0, ONE_TURN)
    return True


@extends(adjust_designator, "artillery_park")
def let_leaders_designate(board: Board, observer: Unit, guides: bool) -> bool:
    """FEW-19."""
    return guides or (observer.points > 0 and board.armies[observer.side].terms.leaders_lase)


@extends(falls_unseen, "clock")
def hide_fascam_at_night(board: Board, game: Game, unseen: bool) -> bool:
    """MINE-2."""
    return is_dark(board, game)


@extends(adjust_salvoes, "chemical_release")
def withhold_gas(board: Board, game: Game, salvoes: int) -> int:
    """FEW-9."""
    waits = board.armies[game.flow.phasing].terms.gas_waits and not game.flow.chemical
    return salvoes & ~(1 << Salvo.CHEMICAL) if waits else salvoes


@extends(adjust_shift, "chemical_release")
def ignore_gas(board: Board, game: Game, firer: Unit, weapon: int, target: Unit, shift: int) -> int:
    """FEW-9."""
    gassed = game.flow.chemical and firer.category != Category.HELICOPTER
    return shift + int(gassed and kind_of(board, firer).gear.gas_proof)


@rule
def _watchers(board: Board, view: Game, side: int, hex: int) -> int:
    """Own units that light would let fire on a hex, unless it would show them up too."""
    count = 0
    for index in rows(board, side):
        unit = view.units[index]
        if holds_ground(unit) and distance(board, unit.hex, hex) <= WORTH_LIGHTING:
            if distance(board, unit.hex, hex) <= 2:
                return 0
            count += int(ground_allows(board, unit.hex, hex) and not kind_of(board, unit).thermal)
    return count


@rule
def _blind_merit(board: Board, view: Game, hex: int) -> float:
    """Of a hex that holds an enemy. One mission for each position, and one light in a turn."""
    side, lights = view.flow.phasing, not board.hexes[hex].cover and not is_lit(view, hex)
    for place in range(view.sides[side].plot_count):
        mission = view.sides[side].plots[place]
        if mission.hex == hex:
            return 0.0
        lights &= mission.observer != NONE
    if _is_registered(board, view, side, hex) and not view.marks[hex] & Mark.BODY << side:
        return 0.6
    return (
        min(0.1 * _watchers(board, view, side, hex), 0.5) if lights and _has_light(board, view, side) else 0.0
    )


@extends(on_write_action, *BLIND)
def weigh_blind_plot(board: Board, view: Game, scratch: Scratch, action: int, row: ActionRow) -> None:
    flow = view.flow
    asked = flow.stage == Stage.SPECIAL and flow.question == Questions.BLIND_PLOT
    if action == Verbs.ILLUMINATE:
        row.merit = -1.0
    if not (asked or (action == Verbs.CALL_GUNS and flow.stage == Stage.OBSERVER)):
        return
    for index in rows(board, 1 - flow.phasing):
        unit = view.units[index]
        hex = known_hex(unit)
        if hex != NONE and not is_air(unit) and (not asked or hex == action - HEXES):
            row.merit = max(
                float(row.merit), _blind_merit(board, view, hex) * min(value_of(board, unit), 1.0)
            )
