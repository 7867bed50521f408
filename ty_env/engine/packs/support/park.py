"""Batteries by calibre, mortars among them. A mission gets its calibre as it lands, like its shells."""

from ty_env.engine.actions import Verb, offer, offer_in_order
from ty_env.engine.dice import pick
from ty_env.engine.events import Cause
from ty_env.engine.features.rows import ActionRow
from ty_env.engine.features.situation import Scratch
from ty_env.engine.features.strikes import map_strikes
from ty_env.engine.geometry.hexes import distance
from ty_env.engine.hooks.artillery import (
    adjust_pattern,
    adjust_salvoes,
    adjust_shelling,
    on_mission_end,
    on_salvo,
    resolve_shell,
)
from ty_env.engine.hooks.decisions import on_answer, on_list_answers, on_list_verbs, on_verb, question_fits
from ty_env.engine.hooks.features import on_write_action
from ty_env.engine.hooks.secrets import on_sample
from ty_env.engine.hooks.turn import on_turn_start
from ty_env.engine.jit import extends, inline, rule
from ty_env.engine.loop.questions import ask_question
from ty_env.engine.packs.gunnery.pools import DIE_LESS_ONE, fixed_column, shifted
from ty_env.engine.packs.night.conditions import is_dark
from ty_env.engine.packs.support.records import (
    ILLUMINATION,
    MAX_CALIBRES,
    MOST_SHELLS,
    SHELL_TYPES,
    Calibre,
    Questions,
    Verbs,
)
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import COLUMNS, NONE, Category, Salvo, Stage, Status
from ty_env.engine.records.game import Game, Unit
from ty_env.engine.records.packs import CHOICES
from ty_env.engine.rules.combat.odds import COVER_BONUS, ONE_TO_THREE, WHOLE, is_sheltered, odds_column
from ty_env.engine.rules.combat.plots import in_stock
from ty_env.engine.rules.combat.results import apply_result, roll_result
from ty_env.engine.rules.combat.salvoes import end_mission
from ty_env.engine.units import is_weakened, kind_of, rows

PARKED = ("artillery_park", "onmap_mortars", "illumination", "improved_positions")
"""The options under which missions go by calibre."""
SMOKE_TUBES = 2


@inline
def firing(board: Board, game: Game) -> Calibre:
    """Only while `flow.shared.calibre` names one."""
    return board.armies[game.flow.phasing].terms.calibres[game.flow.shared.calibre - 1]


@rule
def shells_left(board: Board, game: Game, side: int, number: int, shell: int) -> int:
    calibre, spent = board.armies[side].terms.calibres[number], game.sides[side].shown.shells_spent
    shell = int(Salvo.HE) if shell == ILLUMINATION and calibre.lights_with_he else shell
    if shell != ILLUMINATION and not in_stock(game.sides[side].orders, shell):
        return 0
    total = 0
    for kind in range(SHELL_TYPES):
        total += spent[number * SHELL_TYPES + kind]
    return min(calibre.stock[shell] - spent[number * SHELL_TYPES + shell], calibre.limit - total)


@inline
def may_light(board: Board, game: Game, side: int, number: int) -> bool:
    """FF-13."""
    calibre = board.armies[side].terms.calibres[number]
    able = board.packs.illumination and calibre.light > 0 and not calibre.day_only
    return able and is_dark(board, game) and shells_left(board, game, side, number, ILLUMINATION) > 0


@inline
def _is_ready_tube(board: Board, game: Game, unit: Unit) -> bool:
    """FEW-16. A unit is in position if it did not move."""
    if unit.status != Status.ON_MAP or not unit.in_position or is_weakened(unit) or unit.kept.tube_fired:
        return False
    reach = kind_of(board, unit).gear.mortar_range
    return reach > 0 and distance(board, unit.hex, game.flow.landing) <= reach


@rule
def _usable(board: Board, game: Game, number: int) -> int:
    """What a calibre may fire in the mission that is landing, as bits by shell type."""
    flow, side = game.flow, game.flow.phasing
    calibre, tubes = board.armies[side].terms.calibres[number], 0
    if flow.salvoes_fired >= calibre.rate or (calibre.day_only and is_dark(board, game)):
        return 0
    for index in rows(board, side):
        tubes += int(calibre.on_map and _is_ready_tube(board, game, game.units[index]))
    usable = int(flow.salvoes_fired == 0 and may_light(board, game, side, number)) << ILLUMINATION
    aimed = flow.landing_observer != NONE or board.terms.registered[flow.landing] >> side & 1 != 0
    for shell in range(ILLUMINATION if aimed else 0):
        manned = not calibre.on_map or tubes >= (SMOKE_TUBES if shell == Salvo.SMOKE else 1)
        usable |= int(manned and shells_left(board, game, side, number, shell) > 0) << shell
    return usable


@inline
def _is_free(board: Board, game: Game, number: int) -> bool:
    side = game.flow.phasing
    idle = game.sides[side].shown.batteries_used[number] < board.armies[side].terms.calibres[number].batteries
    return idle and _usable(board, game, number) != 0


@extends(on_turn_start, *PARKED)
def reset_batteries(board: Board, game: Game) -> None:
    for side in range(2):
        for number in range(MAX_CALIBRES):
            game.sides[side].shown.batteries_used[number] = 0
        for index in rows(board, side):
            game.units[index].kept.tube_fired = False


@extends(adjust_salvoes, *PARKED)
def limit_to_calibre_stock(board: Board, game: Game, salvoes: int) -> int:
    """FEW-19."""
    return salvoes & _usable(board, game, game.flow.shared.calibre - 1) if game.flow.shared.calibre else 0


@extends(on_list_verbs, *PARKED)
def offer_guns(board: Board, game: Game) -> None:
    """ARTY-3: a mission that can fire must, so these take the place of the pass."""
    flow = game.flow
    if flow.stage != Stage.SALVO or flow.salvoes_fired > 0:
        return
    verb = NONE
    for number in range(0 if flow.shared.calibre else MAX_CALIBRES):
        verb = int(Verbs.CALL_GUNS) if _is_free(board, game, number) else verb
    if flow.shared.calibre and _usable(board, game, flow.shared.calibre - 1) >> ILLUMINATION:
        verb = int(Verbs.ILLUMINATE)
    if verb != NONE:
        game.legal_count -= int(game.legal[0] == Verb.PASS)
        offer_in_order(game, verb)


@extends(on_verb, *PARKED)
def ask_for_calibre(board: Board, game: Game, verb: int) -> None:
    if verb == Verbs.CALL_GUNS and game.flow.stage == Stage.SALVO:
        ask_question(game, game.flow.phasing, Questions.CALIBRE, NONE)


@extends(question_fits, *PARKED)
def calibre_question_fits(board: Board, game: Game, fits: bool) -> bool:
    flow = game.flow
    return (
        flow.resume == Stage.SALVO and not flow.shared.calibre if flow.question == Questions.CALIBRE else fits
    )


@extends(on_list_answers, *PARKED)
def list_calibres(board: Board, game: Game) -> None:
    for number in range(MAX_CALIBRES if game.flow.question == Questions.CALIBRE else 0):
        if _is_free(board, game, number):
            offer(game, CHOICES + number)


@extends(on_answer, *PARKED)
def choose_calibre(board: Board, game: Game, question: int, subject: int, action: int) -> None:
    """FEW-18."""
    if question == Questions.CALIBRE and action == Verb.PASS:
        end_mission(board, game)
    elif question == Questions.CALIBRE:
        game.flow.shared.calibre = action - CHOICES + 1
        game.sides[game.flow.phasing].shown.batteries_used[action - CHOICES] += 1


@extends(on_sample, *PARKED)
def guess_calibre(board: Board, game: Game, enemy: int) -> None:
    """A mission that has begun to land goes on with any calibre that could fire more."""
    flow = game.flow
    if flow.phasing != enemy or flow.salvoes_fired == 0 or flow.landing == NONE:
        return
    able = 0
    for number in range(MAX_CALIBRES):
        if _is_free(board, game, number):
            able += 1
            if pick(game.dice, able) == 0:
                flow.shared.calibre = number + 1
    if able > 0:
        game.sides[enemy].shown.batteries_used[flow.shared.calibre - 1] = 1


@rule
def count_shell(game: Game, shell: int) -> None:
    spent = game.sides[game.flow.phasing].shown.shells_spent
    place = (game.flow.shared.calibre - 1) * SHELL_TYPES + shell
    spent[place] = min(spent[place] + 1, MOST_SHELLS)


@extends(on_salvo, *PARKED)
def spend_own_stock(board: Board, game: Game, salvo: int) -> None:
    """FEW-16: a salvo of HE takes one mortar, and smoke two."""
    if not game.flow.shared.calibre:
        return
    count_shell(game, salvo)
    tubes = (SMOKE_TUBES if salvo == Salvo.SMOKE else 1) * int(firing(board, game).on_map)
    for index in rows(board, game.flow.phasing):
        unit = game.units[index]
        if tubes > 0 and _is_ready_tube(board, game, unit):
            unit.kept.tube_fired, tubes = True, tubes - 1
            game.flow.shared.tube_shift = kind_of(board, unit).gear.mortar_shift


@extends(on_mission_end, *PARKED)
def clear_calibre(board: Board, game: Game) -> None:
    game.flow.shared.calibre = game.flow.shared.tube_shift = 0


@extends(adjust_pattern, *PARKED)
def spread_by_calibre(board: Board, game: Game, salvo: int, hexes: int) -> int:
    if game.flow.shared.calibre and salvo == Salvo.HE:
        return firing(board, game).radius
    return 1 if game.flow.shared.calibre and salvo == Salvo.SMOKE and firing(board, game).on_map else hexes


@extends(adjust_shelling, *PARKED)
def column_by_calibre(board: Board, game: Game, category: int, hex: int, salvo: int, column: int) -> int:
    """FEW-18, FEW-19, FF-37."""
    if not game.flow.shared.calibre or column == NONE:
        return column
    if salvo == Salvo.HE and firing(board, game).attack > 0:
        return COLUMNS - 1
    if salvo == Salvo.ICMDP and category == Category.VEHICLE and firing(board, game).plain_icm:
        column = ONE_TO_THREE if column < COLUMNS else DIE_LESS_ONE
    return shifted(fixed_column(board, column), firing(board, game).shift + game.flow.shared.tube_shift)


@extends(resolve_shell, "artillery_park")
def attack_by_factor(board: Board, game: Game, index: int, salvo: int, done: bool) -> bool:
    if not game.flow.shared.calibre or salvo != Salvo.HE or firing(board, game).attack == 0:
        return done
    unit = game.units[index]
    defense = kind_of(board, unit).defense + COVER_BONUS * int(is_sheltered(board, game, unit))
    column = odds_column(board, WHOLE * firing(board, game).attack, max(defense, 1), kind_of(board, unit), 0)
    if column != NONE:
        apply_result(board, game, index, roll_result(board, game, index, Cause.HE, column))
    return True


@extends(on_write_action, *PARKED)
def weigh_calibre(board: Board, view: Game, scratch: Scratch, action: int, row: ActionRow) -> None:
    """With nothing there to hit, the salvo that must be fired comes from the deepest stock."""
    flow = view.flow
    if flow.stage != Stage.SPECIAL or flow.question != Questions.CALIBRE or action < CHOICES:
        return
    number, hex = action - CHOICES, flow.landing
    calibre, usable = board.armies[flow.phasing].terms.calibres[number], _usable(board, view, number)
    map_strikes(board, view, flow.phasing, scratch)
    weight = 3.0 if calibre.attack > 0 else max(1 + 0.4 * calibre.shift, 0.2)
    row.strike = weight * scratch.strike[hex] * (usable >> Salvo.HE & 1)
    row.wide_strike = (
        weight * scratch.wide_strike[hex] * (usable >> Salvo.ICMDP & 1) / (1 + calibre.plain_icm)
    )
    row.copperhead = usable >> Salvo.COPPERHEAD & 1 != 0 and flow.landing_tank != NONE
    worth = max(float(row.strike), float(row.wide_strike)) * calibre.rate / 3 + row.copperhead
    row.merit = min(worth, 1.0) + min(shells_left(board, view, flow.phasing, number, Salvo.HE), 50) / 1000
