"""Arrivals by air, and aircraft passes. Helicopters otherwise move and fire as vehicles do."""

from ty_env.engine.actions import DIRECTIONS, HEXES, Verb, offer
from ty_env.engine.dice import roll
from ty_env.engine.events import EVERYONE, Cause, What, tell
from ty_env.engine.geometry.hexes import alignment, distance, in_zone, leads_inward, opposite
from ty_env.engine.hooks.air import (
    AT_ONCE,
    NOT_YET,
    adjust_arrival,
    adjust_bombing,
    adjust_found,
    adjust_ground_fire,
    adjust_run,
    on_overflight,
    on_pass_end,
    resolve_air_attack,
)
from ty_env.engine.jit import inline, rule
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import NONE, Category, Result, Stage, Status
from ty_env.engine.records.game import Game, Unit
from ty_env.engine.rules.combat.fire import open_window
from ty_env.engine.rules.combat.odds import WHOLE, defense_strength, is_sheltered, odds_column
from ty_env.engine.rules.combat.results import apply_result, drive_off, roll_result
from ty_env.engine.rules.moving.movement import end_activation
from ty_env.engine.rules.sight import has_line_of_fire
from ty_env.engine.rules.spotting import discover, respot
from ty_env.engine.units import holds_ground, kind_of, rows

PASSES = 3
STRAFED_HEXES = 3


@rule
def roll_arrivals(board: Board, game: Game, side: int) -> None:
    """AIR-1."""
    for index in rows(board, side):
        if game.units[index].status != Status.AWAITED:
            continue
        lowest = adjust_arrival(board, game, game.units[index], 6)
        if lowest == AT_ONCE or (lowest != NOT_YET and roll(game.dice) >= lowest):
            come_on_call(game, index)


@inline
def come_on_call(game: Game, index: int) -> None:
    unit = game.units[index]
    unit.status = Status.WAITING
    unit.anonymous = unit.seems_anonymous = False
    tell(game, EVERYONE, What.ARRIVES, index, 0, 0, 0)


@inline
def starts_a_row(board: Board, side: int, hex: int, direction: int) -> bool:
    """AIR-2."""
    ground, edge = board.hexes[hex], board.armies[side].edge
    from_outside = ground.edges >> edge & 1 != 0 and ground.neighbour[opposite(direction)] == NONE
    return from_outside and leads_inward(edge, direction)


@rule
def list_flight_starts(board: Board, game: Game) -> None:
    unit = game.units[game.flow.active]
    for hex in range(board.size):
        if in_zone(board, hex, unit.zone) and board.hexes[hex].edges >> board.armies[unit.side].edge & 1:
            offer(game, HEXES + hex)


@rule
def list_headings(board: Board, game: Game) -> None:
    for direction in range(6):
        if starts_a_row(board, game.flow.phasing, game.flow.anchor, direction):
            offer(game, DIRECTIONS + direction)


@rule
def list_air_attacks(board: Board, game: Game) -> None:
    """AIR-3."""
    aircraft = game.units[game.flow.active]
    kind = kind_of(board, aircraft)
    if kind.strafe > 0:
        offer(game, Verb.STRAFE)
    if adjust_bombing(board, aircraft, kind.bomb_vehicles > 0 or kind.bomb_troops > 0):
        offer(game, Verb.BOMB)


@rule
def list_air_targets(board: Board, game: Game) -> None:
    start = game.flow.anchor
    for hex in range(board.size):
        if alignment(board, start, game.flow.heading, hex) == 2 * distance(board, start, hex):
            offer(game, HEXES + hex)


@rule
def plan_flight(board: Board, game: Game, action: int) -> None:
    """RUL-47: the path and the attack are declared before the aircraft appears."""
    flow = game.flow
    if flow.stage == Stage.FLIGHT_START and action == Verb.PASS:
        end_activation(board, game)
    elif flow.stage == Stage.FLIGHT_START:
        flow.anchor, flow.stage = action - HEXES, Stage.FLIGHT_DIRECTION
    elif flow.stage == Stage.FLIGHT_DIRECTION:
        flow.heading, flow.stage = action - DIRECTIONS, Stage.AIR_ATTACK
    elif flow.stage == Stage.AIR_ATTACK and action != Verb.PASS:
        flow.air_attack, flow.stage = action, Stage.AIR_TARGET
    else:
        flow.air_target = action - HEXES if action >= HEXES else NONE
        unit = game.units[flow.active]
        unit.status, unit.hex, unit.moved, unit.spotted = Status.ON_MAP, flow.anchor, True, True
        unit.seems_spotted = True
        unit.passes += 1
        flow.anchor, flow.stage = NONE, Stage.FLY
        tell(game, EVERYONE, What.FLIES, flow.active, flow.heading, flow.air_attack, flow.air_target)


@rule
def _draws_ground_fire(board: Board, game: Game, aircraft: Unit) -> bool:
    for index in rows(board, 1 - aircraft.side):
        unit = game.units[index]
        armed = holds_ground(unit) and kind_of(board, unit).gun > 0
        if armed and distance(board, unit.hex, aircraft.hex) <= kind_of(board, unit).gun_range:
            return True
    return False


@rule
def _spot_from_above(board: Board, game: Game, aircraft: Unit) -> None:
    """AIR-4, RUL-48."""
    for index in rows(board, 1 - aircraft.side):
        unit = game.units[index]
        if unit.status != Status.ON_MAP or board.hexes[unit.hex].cover:
            continue
        unknown = unit.anonymous or unit.last_seen != unit.hex or unit.category == Category.DUMMY
        if unknown and not unit.spotted and has_line_of_fire(board, game, aircraft, unit.hex):
            unit.seems_anonymous = False
            discover(board, game, index)
            respot(board, game)


@rule
def fly(board: Board, game: Game) -> None:
    """AIR-6, RUL-47, in each hex of the path. A roll that misses is not logged, since it exposes nobody."""
    flow = game.flow
    aircraft = game.units[flow.active]
    if adjust_ground_fire(board, not flow.ground_fire_rolled) and _draws_ground_fire(board, game, aircraft):
        flow.ground_fire_rolled = True
        if roll(game.dice) == 6:
            tell(game, EVERYONE, What.ATTACKED, flow.active, Cause.GROUND_FIRE, NONE, 8 * 6 + Result.X)
            drive_off(board, game, flow.active)
    on_overflight(board, game)
    if aircraft.status != Status.ON_MAP:
        _end_pass(board, game)
        return
    _spot_from_above(board, game, aircraft)
    open_window(board, game)


@rule
def air_column(board: Board, game: Game, aircraft: Unit, attack: int, heading: int, target: Unit) -> int:
    """RUL-48."""
    kind = kind_of(board, aircraft)
    factor = kind.strafe
    if attack == Verb.BOMB:
        factor = kind.bomb_troops if target.category == Category.TROOP else kind.bomb_vehicles
    flank = 1 < (opposite(heading) - target.facing) % 6 < 5
    defense = defense_strength(kind_of(board, target), 1, flank, is_sheltered(board, game, target), False)
    return odds_column(board, WHOLE * factor, defense, kind_of(board, target), 0)


@rule
def _attack_hex(board: Board, game: Game, aircraft: Unit) -> None:
    """AIR-3, AIR-4: friends too, but enemies in cover only if they are spotted."""
    flow = game.flow
    count = 0
    for side in range(2):
        for index in rows(board, side):
            unit = game.units[index]
            found = side == aircraft.side or unit.spotted or not board.hexes[aircraft.hex].cover
            if holds_ground(unit) and unit.hex == aircraft.hex and adjust_found(board, aircraft, found):
                game.queue[count] = index
                count += 1
    cause = Cause.BOMBS if flow.air_attack == Verb.BOMB else Cause.STRAFING
    for place in range(count):
        index = game.queue[place]
        if resolve_air_attack(board, game, index, False):
            continue
        column = air_column(board, game, aircraft, flow.air_attack, flow.heading, game.units[index])
        if column != NONE:
            apply_result(board, game, index, roll_result(board, game, index, cause, column))
    if count > 0:
        respot(board, game)


@rule
def strike(board: Board, game: Game) -> None:
    """After the anti-aircraft fire in a hex: attack it if so declared, and fly on."""
    flow = game.flow
    aircraft = game.units[flow.active]
    if aircraft.status == Status.ON_MAP and flow.air_target != NONE:
        beyond = alignment(board, flow.air_target, flow.heading, aircraft.hex) // 2
        if (
            0
            <= beyond
            < (adjust_run(board, aircraft, STRAFED_HEXES) if flow.air_attack == Verb.STRAFE else 1)
        ):
            _attack_hex(board, game, aircraft)
    ahead = board.hexes[aircraft.hex].neighbour[flow.heading]
    if aircraft.status == Status.ON_MAP and ahead != NONE:
        aircraft.hex = ahead
        flow.stage = Stage.FLY
    else:
        _end_pass(board, game)


@rule
def _end_pass(board: Board, game: Game) -> None:
    """AIR-5."""
    flow = game.flow
    aircraft = game.units[flow.active]
    if aircraft.status == Status.ON_MAP:
        aircraft.status = Status.WAITING if aircraft.passes < PASSES else Status.WITHDRAWN
    aircraft.hex = flow.heading = flow.air_attack = flow.air_target = NONE
    aircraft.spotted = aircraft.seems_spotted = flow.ground_fire_rolled = False
    on_pass_end(board, game)
    end_activation(board, game)
