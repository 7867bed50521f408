"""Work that takes a unit's turn: laying mines, breaching obstacles and sweeping."""

from ty_env.engine.actions import HEXES, Verb, offer_in_order
from ty_env.engine.dice import pick, roll_two
from ty_env.engine.events import EVERYONE, What, announce, report
from ty_env.engine.features.rows import ActionRow
from ty_env.engine.features.situation import Scratch
from ty_env.engine.hooks.decisions import on_answer, on_list_answers, on_list_verbs, on_verb, question_fits
from ty_env.engine.hooks.features import on_scored, on_write_action
from ty_env.engine.hooks.fire import adjust_weapons
from ty_env.engine.hooks.movement import resolve_mines
from ty_env.engine.hooks.turn import on_phase_start, on_player_turn_end
from ty_env.engine.jit import extends, inline, rule
from ty_env.engine.loop.questions import ask_question
from ty_env.engine.packs.support.mines import clears_mines, lift_mines
from ty_env.engine.packs.support.records import Clearing, Events, Questions, Tokens, Verbs
from ty_env.engine.players.manoeuvre import ALWAYS
from ty_env.engine.records.board import Board, Kind
from ty_env.engine.records.codes import NONE, Category, Mark, Phase, Stage
from ty_env.engine.records.game import Game, Unit
from ty_env.engine.rules.moving.movement import end_activation
from ty_env.engine.rules.moving.stacking import is_full_for
from ty_env.engine.tokens import add_token, find_token, take_token, token_values
from ty_env.engine.units import holds_ground, is_weakened, kind_of, rows

WORKING = ("mine_warfare", "mine_clearing", "mine_lanes")
ROUNDS_IN_A_TURN, FIRST_ROLL, SURE_ROUND = 4, 7, 17
"""A round is one of Firefight's turns."""
BREACHING_SUMS = (2, 12, 3, 11, 4, 10, 5, 9, 6, 8)
"""FF-38: each round from `FIRST_ROLL` adds the next of these to the sums that breach."""
OWN_HEX = 6
"""Beside the six directions, as a site for work."""
ON_THE_WAY = 0.3
"""The `approach` from which `doctrine` cares about a hex."""


@inline
def _is_idle(unit: Unit) -> bool:
    return holds_ground(unit) and not unit.moved and unit.fired == 0


@inline
def _breachable(board: Board, kind: Kind) -> int:
    """The obstacles that a troop can work on, as marks. FF-38 for engineers, and FEW-12 for all infantry."""
    gear = kind.gear
    if gear.sapper and board.packs.mine_clearing == Clearing.TIMED:
        return Mark.MINE | Mark.DITCH
    trained = (kind.infantry or gear.half_squad or gear.sapper) and not gear.police
    return Mark.MINE * int(trained and board.packs.mine_lanes)


@inline
def _may_breach(game: Game, hex: int, obstacles: int) -> bool:
    """A second team in the same turn adds nothing."""
    if hex == NONE or not game.marks[hex] & obstacles:
        return False
    place = find_token(game, Tokens.BREACH, hex, NONE)
    return place == NONE or game.tokens[place].value >> 3 != game.flow.turn


@rule
def _work_sites(board: Board, game: Game, unit: Unit) -> int:
    """FEW-36, FF-38: a bit for each direction in which a troop may breach, and one if it may lay mines."""
    if unit.category != Category.TROOP or not _is_idle(unit) or is_weakened(unit):
        return 0
    sites, gear, obstacles = 0, kind_of(board, unit).gear, _breachable(board, kind_of(board, unit))
    for direction in range(6 if obstacles else 0):
        sites |= int(_may_breach(game, board.hexes[unit.hex].neighbour[direction], obstacles)) << direction
    saved = game.sides[unit.side].shown.mines_laid < board.armies[unit.side].terms.saved_mines
    if (
        saved
        and not (gear.police or gear.soft)
        and not game.marks[unit.hex] & (Mark.MINE | Mark.SECRET_MINE << unit.side)
    ):
        sites |= int(not game.marks[unit.hex] & Mark.BODY << 1 - unit.side) << OWN_HEX
    return sites


@inline
def _site(board: Board, hex: int, site: int) -> int:
    return hex if site == OWN_HEX else board.hexes[hex].neighbour[site]


@extends(on_list_verbs, *WORKING)
def offer_fieldwork(board: Board, game: Game) -> None:
    if game.flow.stage == Stage.MOVE and _work_sites(board, game, game.units[game.flow.active]):
        offer_in_order(game, Verbs.FIELDWORK)


@extends(on_verb, *WORKING)
def ask_for_site(board: Board, game: Game, verb: int) -> None:
    if verb == Verbs.FIELDWORK:
        ask_question(game, game.flow.phasing, Questions.FIELDWORK_SITE, game.flow.active)


@extends(question_fits, *WORKING)
def site_question_fits(board: Board, game: Game, fits: bool) -> bool:
    flow = game.flow
    if flow.question != Questions.FIELDWORK_SITE:
        return fits
    return flow.resume == Stage.MOVE and flow.subject == flow.active


@extends(on_list_answers, *WORKING)
def list_sites(board: Board, game: Game) -> None:
    if game.flow.question == Questions.FIELDWORK_SITE:
        unit = game.units[game.flow.subject]
        sites = _work_sites(board, game, unit)
        for site in range(OWN_HEX + 1):
            if sites >> site & 1:
                offer_in_order(game, HEXES + _site(board, unit.hex, site))


@rule
def _gives_way(game: Game, turns: int) -> bool:
    """FF-38: the source's own rolls, for the four rounds that this turn of work stands for."""
    for round in range(max(ROUNDS_IN_A_TURN * (turns - 1) + 1, FIRST_ROLL), ROUNDS_IN_A_TURN * turns + 1):
        if round >= SURE_ROUND:
            return True
        total = roll_two(game.dice)
        for place in range(round - FIRST_ROLL + 1):
            if total == BREACHING_SUMS[place]:
                return True
    return False


@rule
def _breach(game: Game, side: int, hex: int) -> None:
    """FF-38. Mines go before a ditch."""
    place = find_token(game, Tokens.BREACH, hex, NONE)
    turns = 1 if place == NONE else (game.tokens[place].value & 7) + 1
    take_token(game, Tokens.BREACH, hex, NONE)
    announce(game, EVERYONE, Events.BREACHING, side, hex, turns, 0)
    if not _gives_way(game, turns):
        add_token(game, Tokens.BREACH, hex, side, game.flow.turn << 3 | turns, False)
        return
    announce(game, EVERYONE, Events.BREACHED, side, hex, 0, 0)
    if game.marks[hex] & Mark.MINE:
        lift_mines(game, hex)
    else:
        game.marks[hex] &= ~Mark.DITCH


@extends(on_answer, *WORKING)
def do_fieldwork(board: Board, game: Game, question: int, subject: int, action: int) -> None:
    if question != Questions.FIELDWORK_SITE or action < HEXES:
        return
    unit, hex = game.units[subject], action - HEXES
    unit.kept.at_work = unit.halted = True
    if hex == unit.hex:
        game.marks[hex] |= Mark.MINE
        game.sides[unit.side].shown.mines_laid += 1
        take_token(game, Tokens.MINE_LANE, hex, NONE)
        announce(game, EVERYONE, Events.MINES_LAID, unit.side, hex, 0, 0)
    else:
        _breach(game, unit.side, hex)
    end_activation(board, game)


@extends(adjust_weapons, *WORKING)
def hold_fire_at_work(board: Board, game: Game, unit: Unit, weapons: int) -> int:
    return 0 if unit.kept.at_work else weapons


@inline
def _sweeps(board: Board, unit: Unit) -> bool:
    return board.packs.mine_clearing >= Clearing.D10 and holds_ground(unit) and clears_mines(board, unit)


@rule
def _sweeper_in(board: Board, game: Game, side: int, hex: int, beside: int) -> int:
    for index in rows(board, side):
        if index != beside and game.units[index].hex == hex and _sweeps(board, game.units[index]):
            return index
    return NONE


@extends(resolve_mines, "mine_clearing")
def enter_to_sweep(board: Board, game: Game, index: int, done: bool) -> bool:
    """FT-21: one clearer enters safely, and stops. A second roller is safe too, since it is a roller."""
    unit = game.units[index]
    if done or not _sweeps(board, unit):
        return done
    if is_full_for(game, unit, unit.hex):
        return True  # RUL-9: it may not stop here.
    unit.halted = kind_of(board, unit).roller or _sweeper_in(board, game, unit.side, unit.hex, index) == NONE
    return unit.halted


@extends(on_player_turn_end, *WORKING)
def end_fieldwork(board: Board, game: Game) -> None:
    for index in rows(board, game.flow.phasing):
        game.units[index].kept.at_work = False


@extends(on_phase_start, "mine_clearing")
def sweep(board: Board, game: Game) -> None:
    """FT-21, in place of its Last Attacks."""
    highest = 3 if board.packs.mine_clearing == Clearing.D10_SLOW else 4
    for index in rows(board, game.flow.phasing):
        unit = game.units[index]
        idle = game.flow.phase == Phase.LAST_ATTACKS and _is_idle(unit) and not unit.kept.at_work
        due = idle and _sweeps(board, unit) and game.marks[unit.hex] & Mark.MINE != 0
        if due and _sweeper_in(board, game, unit.side, unit.hex, NONE) == index:
            die, unit.kept.at_work = pick(game.dice, 10) + 1, True
            report(board, game, Events.SWEEPING, index, die, 0, 0)
            if die + int(is_weakened(unit)) <= highest:
                announce(game, EVERYONE, What.MINES_CLEARED, NONE, unit.hex, 0, 0)
                lift_mines(game, unit.hex)


@inline
def _hindrance(board: Board, view: Game, side: int, hex: int) -> float:
    """How much an obstacle is in the attacker's way."""
    known = hex != NONE and side == board.attacker and view.marks[hex] & (Mark.MINE | Mark.DITCH) != 0
    return float(board.hexes[hex].approach) if known else 0.0


@rule
def _worst_hindrance(board: Board, view: Game, side: int, hex: int) -> float:
    worst = 0.0
    for direction in range(6):
        worst = max(worst, _hindrance(board, view, side, board.hexes[hex].neighbour[direction]))
    return worst


@rule
def _work_merit(board: Board, view: Game, unit: Unit, hex: int, row: ActionRow) -> float:
    """Work already begun comes first. The attacker mines only ground that it has come to hold."""
    if hex != unit.hex:
        worth = _hindrance(board, view, unit.side, hex) - ON_THE_WAY
        return worth + 0.3 * int(worth > 0 and token_values(view, Tokens.BREACH, hex) != 0)
    wanted = row.contact == 0 and (unit.side != board.attacker or row.in_goal > 0)
    return float(board.hexes[hex].approach) - ON_THE_WAY if wanted else -1.0


@extends(on_write_action, *WORKING)
def weigh_fieldwork(board: Board, view: Game, scratch: Scratch, action: int, row: ActionRow) -> None:
    flow = view.flow
    if flow.stage == Stage.SPECIAL and flow.question == Questions.FIELDWORK_SITE and action >= HEXES:
        row.merit = _work_merit(board, view, view.units[flow.active], action - HEXES, row)
    elif action == Verbs.FIELDWORK:
        unit, best = view.units[flow.active], -1.0
        sites = _work_sites(board, view, unit)
        for site in range(OWN_HEX + 1):
            if sites >> site & 1:
                best = max(best, _work_merit(board, view, unit, _site(board, unit.hex, site), row))
        row.merit = best


@extends(on_scored, "mine_clearing")
def bring_up_clearers(board: Board, view: Game, scratch: Scratch) -> None:
    """Engineers get out beside an obstacle and go to it, and a clearer stays until the mines are gone."""
    if view.flow.stage != Stage.MOVE:
        return
    unit = view.units[view.flow.active]
    troop = view.units[unit.partner] if unit.category == Category.VEHICLE and unit.partner != NONE else unit
    sapper, sweeping = kind_of(board, troop).gear.sapper, _sweeps(board, unit)
    for place in range(view.legal_count if sapper or sweeping else 0):
        action = view.legal[place]
        if (
            action == Verb.PASS
            and sweeping
            and view.marks[unit.hex] & Mark.MINE
            and unit.side == board.attacker
        ):
            scratch.scores[place] = ALWAYS
        elif action == Verb.DISMOUNT and sapper:
            if _worst_hindrance(board, view, unit.side, unit.hex) > ON_THE_WAY:
                scratch.scores[place] = ALWAYS
        elif action >= HEXES and sweeping and view.marks[action - HEXES] & Mark.MINE:
            scratch.scores[place] += 2 * _hindrance(board, view, unit.side, action - HEXES)
        elif action >= HEXES and sapper and not view.marks[action - HEXES] & (Mark.MINE | Mark.DITCH):
            scratch.scores[place] += _worst_hindrance(board, view, unit.side, action - HEXES)
