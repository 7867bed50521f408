"""FT-5, FEW-17, FEW-27: anti-aircraft ratings. Fire at helicopters is chosen, and the rest is automatic."""

from ty_env.engine.dice import roll_two
from ty_env.engine.events import EVERYONE, tell
from ty_env.engine.geometry.hexes import distance, opposite
from ty_env.engine.hooks.air import adjust_ground_fire, on_overflight
from ty_env.engine.hooks.fire import (
    Chances,
    adjust_chances,
    adjust_column,
    adjust_line,
    adjust_view,
    adjust_weapons,
    on_fired,
    replace_worth,
    resolve_shot,
)
from ty_env.engine.hooks.sight import adjust_horizon
from ty_env.engine.hooks.turn import on_turn_start
from ty_env.engine.jit import extends, inline, rule
from ty_env.engine.packs.air.records import AirDefence, Events, FlakSight
from ty_env.engine.records.board import Board, Kind
from ty_env.engine.records.codes import NONE, Category, Phase, Result, Status, Weapon
from ty_env.engine.records.game import Game, Shot, Unit
from ty_env.engine.rules.combat.odds import ONE_TO_ONE, ONE_TO_TWO
from ty_env.engine.rules.combat.results import apply_result, drive_off
from ty_env.engine.rules.combat.targets import ground_weapons, may_react, restricted_weapons
from ty_env.engine.rules.sight import line_is_clear
from ty_env.engine.units import is_weakened, kind_of, rows

USUAL_RATING, USUAL_RANGE = 11, 3
CANNON_RATING, CANNON_RANGE = 10, 14
NO_FIRE = 13
FLAK = 1 << Weapon.FLAK
AT_AIR, AT_GROUND = 1, 2
"""Bits of `air_fires`."""


@inline
def chance_of(needed: int) -> float:
    """Of rolling this or more with two dice."""
    if needed > 7:
        return max(13 - needed, 0) * (14 - needed) / 72
    return 1 - max(needed - 2, 0) * (needed - 1) / 72


@inline
def _is_rated(board: Board, kind: Kind) -> bool:
    return kind.gear.flak_rating > 0 and (board.packs.faads or not kind.gear.flak_upgrade)


@inline
def _rated_range(kind: Kind) -> int:
    return kind.gear.flak_range if kind.gear.flak_range > 0 else kind.gun_range


@inline
def rolls_two_dice(board: Board, unit: Unit) -> bool:
    return board.packs.air_defence == AirDefence.REPLACES or _is_rated(board, kind_of(board, unit))


@rule
def _special_reaches(board: Board, unit: Unit, hexes: int, helicopter: bool) -> bool:
    kind = kind_of(board, unit)
    gear = kind.gear
    if not _is_rated(board, kind) or (gear.flak_helicopters_only and not helicopter):
        return False
    spent = unit.missiles_fired if gear.flak_uses_missiles else unit.kept.flak_spent
    if 0 < gear.flak_rounds <= spent or (gear.flak_uses_missiles and unit.moved):
        return False
    return hexes <= _rated_range(kind)


@rule
def flak_needs(board: Board, unit: Unit, hexes: int, helicopter: bool) -> int:
    """The lowest roll that hits an air unit so far away, or NO_FIRE."""
    kind = kind_of(board, unit)
    if _special_reaches(board, unit, hexes, helicopter):
        return int(kind.gear.flak_rating)
    return _usual_needs(board, kind, hexes)


@inline
def _usual_needs(board: Board, kind: Kind, hexes: int) -> int:
    if board.packs.air_defence != AirDefence.REPLACES or not (kind.gun > 0 or kind.missile > 0):
        return NO_FIRE
    if kind.anti_air and kind.gear.flak_rating == 0:
        return CANNON_RATING if hexes <= CANNON_RANGE else NO_FIRE
    reach = kind.gun_range if kind.category == Category.TROOP and kind.gun > 0 else USUAL_RANGE
    return USUAL_RATING if hexes <= reach else NO_FIRE


@inline
def _spend_round(board: Board, unit: Unit, hexes: int, helicopter: bool) -> None:
    gear = kind_of(board, unit).gear
    if gear.flak_rounds > 0 and _special_reaches(board, unit, hexes, helicopter):
        if gear.flak_uses_missiles:
            unit.missiles_fired = min(unit.missiles_fired + 1, 99)
        else:
            unit.kept.flak_spent += 1


@inline
def _dual_weapons(board: Board, game: Game, unit: Unit) -> int:
    """FEW-17: neither kind of fire uses up the other."""
    if game.flow.phase == Phase.MOVE:
        ready, fired = unit.in_position and not is_weakened(unit), unit.shown.air_fires & AT_GROUND != 0
    else:
        ready, fired = not unit.done, unit.fired & ~FLAK != 0
    return (FLAK if fired else FLAK | ground_weapons(board, unit)) if ready else 0


@extends(adjust_weapons, "air_defence")
def add_flak(board: Board, game: Game, unit: Unit, weapons: int) -> int:
    """It takes the place of the unit's other fire. Later extensions may still forbid it."""
    if unit.status != Status.ON_MAP or unit.category > Category.HELICOPTER or not rolls_two_dice(board, unit):
        return weapons
    if kind_of(board, unit).gear.dual_fire:
        return weapons | _dual_weapons(board, game, unit)
    if game.flow.phase == Phase.MOVE:
        return weapons | FLAK if may_react(unit) else weapons
    if unit.fired_now & FLAK:
        return weapons & FLAK
    fired = unit.fired_now if unit.category == Category.HELICOPTER else unit.fired
    slowed = unit.moved and restricted_weapons(kind_of(board, unit)) & FLAK != 0
    return weapons if unit.done or fired != 0 or slowed else weapons | FLAK


@extends(adjust_column, "air_defence")
def flak_column(board: Board, game: Game, firer: Unit, weapon: int, target: Unit, column: int) -> int:
    """The column only stands for the chance, in features."""
    helicopter = target.category == Category.HELICOPTER
    if weapon != Weapon.FLAK:
        return NONE if helicopter and board.packs.air_defence == AirDefence.REPLACES else column
    if firer.kind == NONE or not rolls_two_dice(board, firer):
        return column
    needed = flak_needs(board, firer, distance(board, firer.hex, target.hex), True) if helicopter else NO_FIRE
    return NONE if needed == NO_FIRE else ONE_TO_ONE if needed < CANNON_RATING else ONE_TO_TWO


@extends(adjust_chances, "air_defence")
def flak_chances(board: Board, game: Game, firer: Unit, weapon: int, index: int, chances: Chances) -> Chances:
    if weapon != Weapon.FLAK or firer.kind == NONE or not rolls_two_dice(board, firer):
        return chances
    chance = chance_of(flak_needs(board, firer, distance(board, firer.hex, game.units[index].hex), True))
    return chance, chance


@extends(replace_worth, "air_defence")
def flak_worth(
    board: Board,
    firer: Kind,
    weapons: int,
    target: Kind,
    hexes: int,
    terrain: int,
    flank: bool,
    entrenched: bool,
    shift: int,
    worth: int,
) -> int:
    if target.category != Category.HELICOPTER:
        return worth
    rated = _is_rated(board, firer) and hexes <= _rated_range(firer)
    needed = int(firer.gear.flak_rating) if rated else _usual_needs(board, firer, hexes)
    flak = int(12 * chance_of(needed) + 0.5)
    return flak if board.packs.air_defence == AirDefence.REPLACES else max(flak, worth)


@inline
def _sight_of(board: Board, firer: Unit, target: Unit) -> int:
    guided = target.category == Category.HELICOPTER and _special_reaches(
        board, firer, distance(board, firer.hex, target.hex), True
    )
    return int(kind_of(board, firer).gear.flak_sight) if guided else int(FlakSight.EYE)


@extends(adjust_view, "air_defence")
def view_by_seeker(board: Board, firer: Unit, target: Unit, in_view: bool) -> bool:
    return in_view or _sight_of(board, firer, target) != FlakSight.EYE


@extends(adjust_line, "air_defence")
def open_seekers_line(
    board: Board, game: Game, firer: Unit, weapon: int, target: Unit, is_open: bool
) -> bool:
    if is_open or weapon != Weapon.FLAK:
        return is_open
    sight = _sight_of(board, firer, target)
    return sight == FlakSight.BLIND or (
        sight == FlakSight.SEEKER and line_is_clear(board, game, firer.hex, target.hex, 0)
    )


@extends(on_fired, "air_defence")
def note_air_fire(board: Board, game: Game, index: int, weapon: int, hex: int) -> None:
    unit = game.units[index]
    if weapon == Weapon.FLAK and rolls_two_dice(board, unit):
        unit.shown.air_fires |= AT_AIR
    elif game.flow.phase == Phase.MOVE and kind_of(board, unit).gear.dual_fire:
        unit.shown.air_fires |= AT_GROUND


@extends(adjust_weapons, "air_defence")
def fire_flak_once(board: Board, game: Game, unit: Unit, weapons: int) -> int:
    """FEW-27."""
    return weapons & ~FLAK if unit.shown.air_fires & AT_AIR else weapons


@extends(on_turn_start, "air_defence")
def reload_flak(board: Board, game: Game) -> None:
    for side in range(2):
        for index in rows(board, side):
            game.units[index].shown.air_fires = 0


@extends(resolve_shot, "air_defence")
def shoot_at_helicopter(board: Board, game: Game, shot: Shot, victim: int, column: int, done: bool) -> bool:
    firer = game.units[shot.firer]
    if done or shot.weapon != Weapon.FLAK or not rolls_two_dice(board, firer):
        return done
    hexes = distance(board, firer.hex, game.units[victim].hex)
    needed, total = flak_needs(board, firer, hexes, True), roll_two(game.dice)
    _spend_round(board, firer, hexes, True)
    tell(game, EVERYONE, Events.FLAK_ROLL, victim, total, needed, 0)
    if total >= needed:
        apply_result(board, game, victim, Result.X)
    return True


@rule
def _needs_overhead(board: Board, game: Game, unit: Unit, hex: int) -> int:
    """The ground hides no aircraft, but darkness and weather hide one from a gunner."""
    hexes = distance(board, unit.hex, hex)
    guided = kind_of(board, unit).gear.flak_sight != FlakSight.EYE and _special_reaches(
        board, unit, hexes, False
    )
    needed = flak_needs(board, unit, hexes, False)
    return (
        needed if needed == NO_FIRE or guided or adjust_horizon(board, game, unit.hex, hex, True) else NO_FIRE
    )


@rule
def fire_overhead(board: Board, game: Game, side: int, hex: int, before: int) -> tuple[int, int]:
    """Each unit of `side` that reaches `hex`, and did not reach `before`, rolls until one hits.

    Returns that roll and what it needed, or two zeros. As under AIR-6, this exposes nobody.
    """
    for index in rows(board, side):
        unit = game.units[index]
        if unit.status != Status.ON_MAP or unit.category > Category.HELICOPTER or is_weakened(unit):
            continue
        needed = _needs_overhead(board, game, unit, hex)
        if needed == NO_FIRE or (before != NONE and _needs_overhead(board, game, unit, before) != NO_FIRE):
            continue
        if adjust_weapons(board, game, unit, FLAK) & FLAK:
            _spend_round(board, unit, distance(board, unit.hex, hex), False)
            total = roll_two(game.dice)
            if total >= needed:
                return total, needed
    return 0, 0


@extends(adjust_ground_fire, "air_defence")
def replace_ground_fire(board: Board, rolled: bool) -> bool:
    return rolled and board.packs.air_defence != AirDefence.REPLACES


@extends(on_overflight, "air_defence")
def fire_at_aircraft(board: Board, game: Game) -> None:
    """FEW-33: every unit rolls against each aircraft, as it comes within range."""
    flow = game.flow
    aircraft = game.units[flow.active]
    if aircraft.status != Status.ON_MAP:
        return
    before = board.hexes[aircraft.hex].neighbour[opposite(flow.heading)]
    total, needed = fire_overhead(board, game, 1 - aircraft.side, aircraft.hex, before)
    if total > 0:
        tell(game, EVERYONE, Events.FLAK_ROLL, flow.active, total, needed, 0)
        drive_off(board, game, flow.active)
