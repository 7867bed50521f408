"""From a declared shot to its result: the roll to hit, then protection, reactive armour and location.

Each step stands beside its share in the shot's chances.
"""

from ty_env.engine.dice import pick, roll
from ty_env.engine.events import EVERYONE, report, tell
from ty_env.engine.geometry.hexes import distance
from ty_env.engine.hooks.fire import (
    Chances,
    adjust_chances,
    adjust_column,
    adjust_halvings,
    adjust_shift,
    resolve_shot,
)
from ty_env.engine.jit import extends, inline, rule
from ty_env.engine.packs.gunnery.armour import (
    GAP_IN_BLOCKS,
    HULL_DOWN_TURRET_SHARE,
    TURRET_SHARE,
    after_blocks,
    after_location,
    blunts_flak,
    frontal_blocks,
    frontal_protection,
    roll_needed,
    weapon_reach,
)
from ty_env.engine.packs.gunnery.follow_up import ROOF_GUN_RANGE, fires_blind
from ty_env.engine.packs.gunnery.guns import on_roof_gun
from ty_env.engine.packs.gunnery.pools import fixed_column, read, read_and_report, throw
from ty_env.engine.packs.gunnery.records import Events, Wound
from ty_env.engine.packs.gunnery.warheads import chance_of_arriving, dives, faces
from ty_env.engine.packs.gunnery.wounds import inflict_wound
from ty_env.engine.packs.troops.riders import is_aimed_at_riders
from ty_env.engine.records.board import Board, Kind
from ty_env.engine.records.codes import Category, Result, Weapon
from ty_env.engine.records.game import Game, Shot, Unit
from ty_env.engine.rules.combat.chances import column_chances
from ty_env.engine.rules.combat.odds import hindered_column, is_entrenched, is_shaped_charge
from ty_env.engine.rules.combat.results import apply_result
from ty_env.engine.units import kind_of

HARMS = int(Result.X) | int(Result.D)


@extends(adjust_column, "dice_pool")
def pool_fixed_odds(board: Board, game: Game, firer: Unit, weapon: int, target: Unit, column: int) -> int:
    return column if weapon == Weapon.FLAK else fixed_column(board, column)


@rule
def _needed_to_hit(board: Board, firer: Unit, weapon: int, target: Unit) -> int:
    """HOUSE-3; 1 where there is no roll."""
    if not board.packs.to_hit_roll or weapon == Weapon.FLAK or fires_blind(board, firer, weapon):
        return 1
    reach = weapon_reach(board, kind_of(board, firer), weapon, kind_of(board, target))
    reach = ROOF_GUN_RANGE if on_roof_gun(firer, weapon) else reach
    return roll_needed(reach, distance(board, firer.hex, target.hex))


@extends(resolve_shot, "to_hit_roll")
def roll_to_hit(board: Board, game: Game, shot: Shot, victim: int, column: int, done: bool) -> bool:
    needed = _needed_to_hit(board, game.units[shot.firer], shot.weapon, game.units[victim])
    if done or needed == 1:
        return done
    die = roll(game.dice)
    tell(game, EVERYONE, Events.ON_TARGET if die >= needed else Events.OFF_TARGET, shot.firer, die, needed, 0)
    return die < needed


@inline
def _is_frontal(board: Board, firer: Unit, weapon: int, target: Unit) -> bool:
    return faces(board, target, firer) and not dives(board, firer, weapon, target)


@rule
def _protection(board: Board, firer: Unit, weapon: int, target: Unit) -> int:
    tenths = frontal_protection(board, kind_of(board, firer), weapon, kind_of(board, target))
    return tenths if tenths and _is_frontal(board, firer, weapon, target) else 0


@rule
def _blocks(board: Board, firer: Unit, weapon: int, target: Unit) -> tuple[int, int]:
    if not faces(board, target, firer):
        return 0, 0
    return frontal_blocks(board, kind_of(board, firer), weapon, kind_of(board, target))


@rule
def _blunts_flak(board: Board, firer: Unit, weapon: int, target: Unit) -> bool:
    hexes = distance(board, firer.hex, target.hex)
    return blunts_flak(board, kind_of(board, firer), weapon, kind_of(board, target), hexes)


@extends(adjust_halvings, "armour_tech")
def undo_halving(board: Board, firer: Kind, weapon: int, target: Kind, hexes: int, halvings: int) -> int:
    """FT-11 takes the place of the base game's reactive armour."""
    return halvings - int(target.reactive and is_shaped_charge(firer, weapon))


@extends(adjust_shift, "hit_location")
def shift_missiles_up(board: Board, game: Game, firer: Unit, weapon: int, target: Unit, shift: int) -> int:
    """FT-15."""
    return shift + int(weapon == Weapon.MISSILE and target.category == Category.VEHICLE)


@inline
def _turret_share(game: Game, target: Unit) -> int:
    hull_down = target.shown.defilade or is_entrenched(game, target.category, target.hex)
    return HULL_DOWN_TURRET_SHARE if hull_down else TURRET_SHARE


@inline
def _turret_armour(board: Board, firer: Unit, weapon: int, target: Unit) -> int:
    return kind_of(board, target).gear.turret_armour * int(_is_frontal(board, firer, weapon, target))


@rule
def _locate(board: Board, game: Game, shot: Shot, victim: int, dice: int, armour: int, shift: int) -> None:
    """FT-15, after an X."""
    firer, target, die = game.units[shot.firer], game.units[victim], pick(game.dice, 10) + 1
    turret = die <= _turret_share(game, target)
    extra = _turret_armour(board, firer, shot.weapon, target) * int(turret)
    if extra > 0:
        column = hindered_column(board, game, firer, shot.weapon, victim, armour + extra, shift)
        if read(board, column, dice) != Result.X:
            report(board, game, Events.STRIKES_TURRET, victim, die, 0, 0)
            return
    report(board, game, Events.LOCATED, victim, die, 0, 0)
    if die % 2:
        apply_result(board, game, victim, Result.X)
    else:
        inflict_wound(board, game, victim, Wound.TURRET if turret else Wound.HULL)


@rule
def _is_intercepted(board: Board, game: Game, shot: Shot, victim: int) -> bool:
    protection = _protection(board, game.units[shot.firer], shot.weapon, game.units[victim])
    die = pick(game.dice, 10) + 1 if protection > 0 else 1
    if die <= protection:
        report(board, game, Events.INTERCEPTED, victim, die, 0, 0)
    return die <= protection


@rule
def _meet_blocks(board: Board, game: Game, shot: Shot, victim: int) -> tuple[int, int]:
    armour, shift = _blocks(board, game.units[shot.firer], shot.weapon, game.units[victim])
    die = pick(game.dice, 10) + 1 if armour or shift else 1
    if die <= GAP_IN_BLOCKS:
        return 0, 0
    report(board, game, Events.STRIKES_BLOCKS, victim, die, 0, 0)
    return armour, shift


@rule
def _strike_vehicle(board: Board, game: Game, shot: Shot, victim: int, column: int) -> None:
    firer, dice = game.units[shot.firer], throw(game, column)
    result = read_and_report(board, game, victim, shot.weapon, column, dice)
    if result & HARMS and _is_intercepted(board, game, shot, victim):
        return
    armour, shift = _meet_blocks(board, game, shot, victim) if result & HARMS else (0, 0)
    if armour or shift:
        column = hindered_column(board, game, firer, shot.weapon, victim, armour, shift)
        result = read_and_report(board, game, victim, shot.weapon, column, dice)
    if result & HARMS and _blunts_flak(board, firer, shot.weapon, game.units[victim]):
        report(board, game, Events.BLUNTS_FLAK, victim, 0, 0, 0)
        result = Result.D if result == Result.X else Result.MISS
    if result == Result.X and board.packs.hit_location:
        _locate(board, game, shot, victim, dice, armour, shift)
    else:
        apply_result(board, game, victim, result)


@extends(resolve_shot, "armour_tech", "hit_location", "flak_ground_fire")
def resolve_on_armour(board: Board, game: Game, shot: Shot, victim: int, column: int, done: bool) -> bool:
    if done or game.units[victim].category != Category.VEHICLE:
        return done
    _strike_vehicle(board, game, shot, victim, column)
    return True


@rule
def _chances_at(
    board: Board, game: Game, firer: Unit, weapon: int, index: int, armour: int, shift: int
) -> Chances:
    """From the reading of the dice onward."""
    target, column = game.units[index], hindered_column(board, game, firer, weapon, index, armour, shift)
    kill, harm = column_chances(board, Category.VEHICLE, column)
    if _blunts_flak(board, firer, weapon, target):
        return 0.0, kill
    if not board.packs.hit_location:
        return kill, harm
    extra = _turret_armour(board, firer, weapon, target)
    column = hindered_column(board, game, firer, weapon, index, armour + extra, shift) if extra else column
    turret_kill = column_chances(board, Category.VEHICLE, column)[0]
    return after_location(kill, harm, turret_kill, _turret_share(game, target))


@rule
def _chances_on_armour(board: Board, game: Game, firer: Unit, weapon: int, index: int) -> Chances:
    kill, harm = _chances_at(board, game, firer, weapon, index, 0, 0)
    armour, shift = _blocks(board, firer, weapon, game.units[index])
    if armour or shift:
        kill, harm = after_blocks((kill, harm), _chances_at(board, game, firer, weapon, index, armour, shift))
    through = 1 - _protection(board, firer, weapon, game.units[index]) / 10
    return through * kill, through * harm


@extends(adjust_chances, "armour_tech", "hit_location", "flak_ground_fire", "to_hit_roll")
def chances_to_hit(
    board: Board, game: Game, firer: Unit, weapon: int, index: int, chances: Chances
) -> Chances:
    target = game.units[index]
    if target.category == Category.VEHICLE and not is_aimed_at_riders(board, game, firer, weapon, target):
        chances = _chances_on_armour(board, game, firer, weapon, index)
    hits = (7 - _needed_to_hit(board, firer, weapon, target)) / 6
    hits *= chance_of_arriving(board, game, firer, weapon, target)
    return hits * chances[0], hits * chances[1]


@extends(adjust_chances)
def damaged_odds(board: Board, game: Game, firer: Unit, weapon: int, index: int, chances: Chances) -> Chances:
    return (chances[1], chances[1]) if game.units[index].shown.wound != Wound.NONE else chances
