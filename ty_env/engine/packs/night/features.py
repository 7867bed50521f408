"""Light and weather as features, and the merit of each use of a flare, a searchlight or smoke."""

from ty_env.engine.actions import HEXES, UNITS, chosen_unit
from ty_env.engine.features.rows import ActionRow, Cell, Globals, UnitRow
from ty_env.engine.features.situation import Scratch, Situation, value_of
from ty_env.engine.features.state import cell_of
from ty_env.engine.features.threat_map import known_hex
from ty_env.engine.geometry.hexes import distance
from ty_env.engine.hooks.features import on_write_action, on_write_cells, on_write_globals, on_write_unit
from ty_env.engine.hooks.sight import adjust_threat_map_range, is_off_threat_map
from ty_env.engine.jit import extends, inline, rule
from ty_env.engine.packs.night import conditions, devices, flares
from ty_env.engine.packs.night.records import SCREEN, Questions, Tokens, Verbs
from ty_env.engine.packs.night.vision import NIGHT_RULES, night_range
from ty_env.engine.packs.night.weather import is_muddy
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import NONE, Category, Stage
from ty_env.engine.records.fields import Array
from ty_env.engine.records.game import Game, Unit
from ty_env.engine.rules.combat.odds import ONE_TO_ONE
from ty_env.engine.rules.sight import ANY_SMOKE, ground_allows
from ty_env.engine.tokens import find_token
from ty_env.engine.units import holds_ground, kind_of, rows

FAR = 20
POINTLESS = -1.0


@extends(adjust_threat_map_range, "weather", *NIGHT_RULES)
def limit_of_sight(board: Board, game: Game, hexes: int) -> int:
    cap = int(game.flow.shared.visibility)
    return min(cap if cap > 0 else FAR, night_range(board)) if conditions.is_dark(board, game) else cap


@extends(is_off_threat_map)
def limit_threat_map_to_sight(board: Board, limit: int, hexes: int, beyond: bool) -> bool:
    return 0 < limit < hexes


@extends(on_write_globals)
def write_conditions(board: Board, view: Game, situation: Situation, row: Globals) -> None:
    dark, limit = conditions.is_dark(board, view), limit_of_sight(board, view, 0)
    row.night = row.darkness = dark
    row.time_of_day = conditions.time_of_day(board, view.flow.turn) / conditions.DAY * board.packs.clock
    row.sight_limit = 1 - limit / FAR if 0 < limit < FAR else 0.0
    row.heavy_going = 1.0 if board.packs.deep_snow else 0.5 * is_muddy(board, view)
    flying = int(conditions.jets_can_fly(board, view)) + int(conditions.helicopters_can_fly(board, view))
    row.no_flight = 1 - flying / 2
    index = view.flow.subject if view.flow.stage == Stage.SPECIAL else view.flow.active
    if index != NONE and view.units[index].side == situation.side and view.units[index].hex != NONE:
        row.active_lit = dark and conditions.is_lit(view, view.units[index].hex)
        left = 1 - view.units[index].kept.flares_fired / flares.FLARES_CARRIED
        row.active_flares = left * board.packs.flares


@extends(on_write_cells)
def write_lights(board: Board, view: Game, cells: Array[Cell], width: int) -> None:
    dark = conditions.is_dark(board, view)
    for hex in range(board.size if view.flow.token_count > 0 else 0):
        cell = cells[cell_of(board, hex, width)]
        cell.lit = dark and conditions.is_lit(view, hex)
        if view.marks[hex] & SCREEN:
            cell.smoke = 1


@extends(on_write_unit, "night_vision")
def write_shape(board: Board, view: Game, unit: Unit, row: UnitRow) -> None:
    """FF-8."""
    if unit.category == Category.UNKNOWN and unit.hex != NONE:
        row.vehicle = find_token(view, Tokens.VEHICLE_SHAPE, unit.hex, 1 - unit.side) != NONE
        row.troop = find_token(view, Tokens.TROOP_SHAPE, unit.hex, 1 - unit.side) != NONE


@inline
def _gains_by_light(board: Board, view: Game, user: Unit, enemy: Unit, hex: int) -> bool:
    """Light finds a hidden enemy, or lifts NIGHT-2 from those without thermal sights."""
    if enemy.concealed or conditions.is_lit(view, hex) or not ground_allows(board, user.hex, hex):
        return False
    return not enemy.spotted or not (board.packs.night_vision or kind_of(board, user).thermal)


@rule
def _worth_on(board: Board, view: Game, user: Unit, verb: int, enemy: Unit) -> float:
    """Of lighting an enemy, or of blinding it with smoke."""
    hex = known_hex(enemy)
    if verb != Verbs.SMOKE_ROUND:
        return value_of(board, enemy) * _gains_by_light(board, view, user, enemy, hex)
    thermal = board.armies[enemy.side].thermal if enemy.kind == NONE else kind_of(board, enemy).thermal
    return 0.0 if thermal or view.marks[hex] & ANY_SMOKE else value_of(board, enemy)


@rule
def _hex_merit(board: Board, view: Game, user: Unit, question: int, hex: int) -> float:
    """What it does to the enemies there, less what it does to friends, and less its price."""
    verb = devices.verb_of(question)
    radius = flares.flare_radius(board, user, hex) if question == Questions.FLARE_HEX else 0
    merit = -0.1
    for index in rows(board, 1 - user.side):
        there = known_hex(view.units[index])
        if there != NONE and distance(board, hex, there) <= radius:
            merit += _worth_on(board, view, user, verb, view.units[index])
    for index in rows(board, user.side):
        friend = view.units[index]
        if holds_ground(friend) and distance(board, hex, friend.hex) <= radius:
            merit -= value_of(board, friend)
    if verb == Verbs.SEARCHLIGHT and not conditions.is_lit(view, user.hex):
        merit -= value_of(board, user) * (0.1 if user.spotted else 0.3)
    return POINTLESS if verb == Verbs.SMOKE_ROUND and user.best_shot >= ONE_TO_ONE else merit


@rule
def _best_merit(board: Board, view: Game, user: Unit, question: int) -> float:
    """Over the hexes on and around the enemies that are worth it."""
    best, verb = POINTLESS, devices.verb_of(question)
    spread = int(question == Questions.FLARE_HEX)
    reach = devices.range_of(board, user, verb) + spread
    for index in rows(board, 1 - user.side):
        there = known_hex(view.units[index])
        near = there != NONE and distance(board, user.hex, there) <= reach
        if not near or _worth_on(board, view, user, verb, view.units[index]) == 0:
            continue
        for way in range(1 + 6 * spread):
            hex = there if way == 0 else board.hexes[there].neighbour[way - 1]
            if hex != NONE and devices.may_aim(board, view, user, question, hex):
                best = max(best, _hex_merit(board, view, user, question, hex))
    return best


@rule
def _verb_merit(board: Board, view: Game, verb: int) -> float:
    best, question = POINTLESS, devices.HEX_QUESTIONS[verb - Verbs.FLARE]
    for index in rows(board, view.flow.to_act):
        if devices.may_use(board, view, view.units[index], verb):
            best = max(best, _best_merit(board, view, view.units[index], question))
    return best


@rule
def _answer_merit(board: Board, view: Game, action: int) -> float:
    flow = view.flow
    if action >= HEXES:
        return _hex_merit(board, view, view.units[flow.subject], flow.question, action - HEXES)
    if action >= UNITS:
        question = devices.HEX_QUESTIONS[devices.verb_of(flow.question) - Verbs.FLARE]
        return _best_merit(board, view, view.units[chosen_unit(view, action)], question)
    if flow.question != Questions.FLARE_KIND:
        return 0.0
    question = Questions.FLARE_HEX + int(action == devices.SMALL_FLARE)
    return _best_merit(board, view, view.units[flow.subject], question)


@rule
def _site_merit(board: Board, view: Game, hex: int) -> float:
    """On the attacker's way, in the open, and clear of friends."""
    ground = board.hexes[hex]
    merit = 0.05 + float(ground.approach) - 0.3 * ground.cover
    for index in rows(board, view.flow.to_act):
        friend = view.units[index]
        merit -= 0.3 * (holds_ground(friend) and distance(board, hex, friend.hex) <= 1)
    return merit


@extends(on_write_action, *devices.DEVICES)
def write_device_merit(board: Board, view: Game, scratch: Scratch, action: int, row: ActionRow) -> None:
    flow = view.flow
    if flow.stage == Stage.SPECIAL:
        if devices.verb_of(flow.question) != NONE:
            row.merit = _answer_merit(board, view, action)
        elif flares.is_site_question(flow.question) and action >= HEXES:
            row.merit = _site_merit(board, view, action - HEXES)
    elif devices.is_device_verb(action):
        row.merit = _verb_merit(board, view, action)
    elif action == Verbs.SMOKE_SCREEN:
        mover = view.units[flow.active]
        row.merit = 0.1 if mover.moved and mover.spotted else POINTLESS
