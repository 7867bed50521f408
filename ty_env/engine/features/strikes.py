"""The part of an action's row that tells what fire would do: shots, salvoes and air attacks."""

from ty_env.engine.actions import DIRECTIONS, HEXES, Verb, chosen_target, chosen_unit, chosen_weapon
from ty_env.engine.features.rows import ActionRow
from ty_env.engine.features.situation import Scratch, value_of
from ty_env.engine.features.state import points_with_passenger
from ty_env.engine.features.threat_map import known_hex, shot_worth
from ty_env.engine.geometry.hexes import alignment, distance
from ty_env.engine.jit import inline, rule
from ty_env.engine.loop.questions import is_pack_verb
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import NONE, Category, Mark, Salvo, Stage, Status, Weapon
from ty_env.engine.records.game import Game, Unit
from ty_env.engine.rules.combat.air import STRAFED_HEXES, air_column, starts_a_row
from ty_env.engine.rules.combat.chances import shot_chances
from ty_env.engine.rules.combat.fire import is_candidate
from ty_env.engine.rules.combat.odds import ONE_TO_ONE
from ty_env.engine.rules.combat.salvoes import FASCAM_HEXES, SMOKE_HEXES
from ty_env.engine.rules.moving.hazards import shelling_column
from ty_env.engine.rules.sight import has_line_of_sight
from ty_env.engine.units import holds_ground, is_air, is_weakened, rows

NOALIAS = ("view", "threat_map", "situation")
BEST_WORTH = 12


@inline
def value_with_passenger(board: Board, view: Game, unit: Unit) -> float:
    carries = unit.partner != NONE and unit.status != Status.RIDING
    return value_of(board, unit) + (value_of(board, view.units[unit.partner]) / 2 if carries else 0.0)


@inline
def write_subject(board: Board, view: Game, unit: Unit, row: ActionRow) -> None:
    row.value, row.leader = value_with_passenger(board, view, unit), points_with_passenger(view, unit) / 6
    row.troop, row.weakened = unit.category == Category.TROOP, is_weakened(unit)


@rule
def write_shot(board: Board, view: Game, firer: Unit, action: int, row: ActionRow) -> None:
    """The mean over the units on which the shot may fall."""
    named, weapon = chosen_target(view, action), chosen_weapon(action)
    hex, category = view.units[named].hex, view.units[named].category
    count, kill, harm, value, points, weakened = 0, 0.0, 0.0, 0.0, 0, 0
    for index in rows(board, 1 - firer.side):
        unit = view.units[index]
        if is_candidate(board, view, unit, hex, category):
            chances = shot_chances(board, view, firer, weapon, index)
            count, kill, harm = count + 1, kill + chances[0], harm + chances[1]
            value += value_with_passenger(board, view, unit)
            points, weakened = points + points_with_passenger(view, unit), weakened + int(is_weakened(unit))
    survives = 1.0
    for place in range(view.flow.shot_count):
        shot = view.shots[place]
        if shot.hex == hex and shot.category == category:
            survives *= 1 - shot_chances(board, view, view.units[shot.firer], shot.weapon, named)[0] / count
    row.kill, row.harm, row.value, row.leader = kill / count, harm / count, value / count, points / count / 6
    row.doomed, row.weakened = 1 - survives, weakened / count
    row.missile, row.troop = weapon == Weapon.MISSILE, category == Category.TROOP


@inline
def _stake(board: Board, view: Game, unit: Unit) -> float:
    return value_with_passenger(board, view, unit) + points_with_passenger(view, unit) / 6


@rule
def _salvo_effect(board: Board, view: Game, unit: Unit, hex: int, salvo: int) -> float:
    """An unknown counter is taken for a vehicle."""
    category = Category.TROOP if unit.category == Category.TROOP else Category.VEHICLE
    column = shelling_column(board, view, category, hex, salvo)
    return _stake(board, view, unit) * shot_worth(board, category, column) / BEST_WORTH


@rule
def _air_effect(board: Board, view: Game, unit: Unit, hex: int) -> float:
    if not unit.spotted and board.hexes[hex].cover:
        return 0.0
    column = ONE_TO_ONE
    if unit.status == Status.ON_MAP and unit.kind != NONE:
        heading = view.flow.heading if view.flow.heading != NONE else unit.facing + 3
        column = air_column(board, view, view.units[view.flow.active], Verb.STRAFE, heading % 6, unit)
    return _stake(board, view, unit) * shot_worth(board, unit.category, column) / BEST_WORTH


@inline
def _chance_of_staying(board: Board, unit: Unit) -> float:
    """ARTY-2: the enemy has a player-turn before the shells land."""
    if is_weakened(unit):
        return 1.0
    if unit.in_position or unit.anonymous:
        return 0.75 if unit.side != board.attacker else 0.25
    return 0.5 if unit.category == Category.TROOP else 0.25


@inline
def _chance_of_waiting(board: Board, view: Game, unit: Unit, hex: int) -> float:
    """That an enemy is still there for one more mission, after those already plotted on its hex."""
    chance, side = _chance_of_staying(board, unit), view.sides[1 - unit.side]
    for place in range(side.plot_count):
        chance *= 0.5 if side.plots[place].hex == hex else 1.0
    return chance


@rule
def _write_best_plot(board: Board, view: Game, observer: Unit, scratch: Scratch, row: ActionRow) -> None:
    for index in rows(board, 1 - observer.side):
        hex = known_hex(view.units[index])
        better = hex != NONE and (
            scratch.strike[hex] > row.strike or scratch.wide_strike[hex] > row.wide_strike
        )
        if better and scratch.friendly_fire[hex] == 0 and has_line_of_sight(board, view, observer, hex):
            row.strike = max(row.strike, scratch.strike[hex])
            row.wide_strike = max(row.wide_strike, scratch.wide_strike[hex])


@rule
def _blinded(board: Board, view: Game, side: int) -> float:
    """SMOKE-2: the value of a side's units in the hexes that the salvo would newly fill."""
    total, landing = 0.0, view.flow.landing
    for index in rows(board, side):
        unit = view.units[index]
        if unit.status != Status.ON_MAP or view.marks[unit.hex] & Mark.SMOKE:
            continue
        hexes = distance(board, landing, unit.hex)
        if hexes < SMOKE_HEXES and alignment(board, landing, board.wind, unit.hex) == 2 * hexes:
            total += value_of(board, unit) * (0.25 if board.armies[side].thermal else 1.0)
    return total


@inline
def is_strike(stage: int) -> bool:
    return Stage.OBSERVER <= stage <= Stage.PLOT or Stage.FLIGHT_START <= stage <= Stage.FASCAM_DIRECTION


@rule
def map_strikes(board: Board, view: Game, side: int, scratch: Scratch) -> None:
    """Fill the scratch memory's three maps of what a salvo, or the active aircraft, would do in each hex."""
    by_air = Stage.FLIGHT_START <= view.flow.stage <= Stage.AIR_TARGET
    for hex in range(board.size):
        scratch.strike[hex] = scratch.wide_strike[hex] = scratch.friendly_fire[hex] = 0.0
    for index in rows(board, 1 - side):
        unit = view.units[index]
        hex = known_hex(unit)
        if hex == NONE or is_air(unit) or unit.category == Category.DUMMY:
            continue
        stays = _chance_of_waiting(board, view, unit, hex) if view.flow.stage <= Stage.PLOT else 1.0
        scratch.strike[hex] += stays * (
            _air_effect(board, view, unit, hex) if by_air else _salvo_effect(board, view, unit, hex, Salvo.HE)
        )
        wide = stays * _salvo_effect(board, view, unit, hex, Salvo.ICMDP)
        for direction in range(-1, 0 if by_air else 6):
            near = board.hexes[hex].neighbour[direction] if direction >= 0 else hex
            if near != NONE:
                scratch.wide_strike[near] += wide
    for index in rows(board, side):
        unit = view.units[index]
        for direction in range(-1, (0 if by_air else 6) if holds_ground(unit) else -1):
            near = board.hexes[unit.hex].neighbour[direction] if direction >= 0 else unit.hex
            if near != NONE:
                scratch.friendly_fire[near] += value_of(board, unit) * (1.0 if direction < 0 else 0.5)


@rule
def _sum_row(
    board: Board, scratch: Scratch, hex: int, direction: int, length: int
) -> tuple[float, float, float]:
    strike = wide = friendly = 0.0
    for _ in range(length):
        if hex != NONE:
            strike, wide = strike + scratch.strike[hex], wide + scratch.wide_strike[hex]
            friendly += scratch.friendly_fire[hex]
            hex = board.hexes[hex].neighbour[direction]
    return strike, wide, friendly


@rule
def _best_run(board: Board, scratch: Scratch, hex: int, direction: int, length: int) -> float:
    best = 0.0
    while hex != NONE:
        if scratch.strike[hex] > 0:
            strike, _, friendly = _sum_row(board, scratch, hex, direction, length)
            best = max(best, strike - friendly)
        hex = board.hexes[hex].neighbour[direction]
    return best


@rule
def write_strike(board: Board, view: Game, action: int, scratch: Scratch, row: ActionRow) -> None:
    flow = view.flow
    if action == Verb.PASS or is_pack_verb(action):
        return
    if flow.stage == Stage.OBSERVER:
        _write_best_plot(board, view, view.units[chosen_unit(view, action)], scratch, row)
    elif action == Verb.SMOKE:
        row.strike = _blinded(board, view, 1 - flow.phasing)
        row.friendly_fire = _blinded(board, view, flow.phasing)
    elif flow.stage == Stage.FLIGHT_START:
        for direction in range(6):
            if starts_a_row(board, flow.phasing, action - HEXES, direction):
                best = _best_run(board, scratch, action - HEXES, direction, STRAFED_HEXES)
                row.strike = max(float(row.strike), best)
    elif flow.stage == Stage.FLIGHT_DIRECTION:
        row.strike = _best_run(board, scratch, flow.anchor, action - DIRECTIONS, STRAFED_HEXES)
    elif flow.stage == Stage.AIR_ATTACK:
        row.strike = _best_run(
            board, scratch, flow.anchor, flow.heading, STRAFED_HEXES if action == Verb.STRAFE else 1
        )
    else:
        hex, direction, length = action - HEXES if action >= HEXES else flow.landing, 0, 1
        if flow.stage == Stage.FASCAM_DIRECTION:
            direction, length = action - DIRECTIONS, FASCAM_HEXES
        elif flow.air_attack == Verb.STRAFE:
            direction, length = flow.heading, STRAFED_HEXES
        row.strike, row.wide_strike, row.friendly_fire = _sum_row(board, scratch, hex, direction, length)
