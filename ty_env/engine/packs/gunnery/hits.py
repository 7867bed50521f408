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
from ty_env.engine.packs.gunnery.follow_up import ROOF_GUN_RANGE, fires_blind
from ty_env.engine.packs.gunnery.guns import on_roof_gun
from ty_env.engine.packs.gunnery.pools import fixed_column, read, read_and_report, throw
from ty_env.engine.packs.gunnery.records import Blocks, Events, Warhead, Wound
from ty_env.engine.packs.gunnery.warheads import chance_of_arriving, dives, faces, warhead_of
from ty_env.engine.packs.gunnery.wounds import inflict_wound
from ty_env.engine.records.board import Board, Kind
from ty_env.engine.records.codes import Category, Result, Weapon
from ty_env.engine.records.game import Game, Shot, Unit
from ty_env.engine.rules.combat.chances import column_chances
from ty_env.engine.rules.combat.odds import gun_reach, hindered_column, is_entrenched, is_shaped_charge
from ty_env.engine.rules.combat.results import apply_result
from ty_env.engine.units import kind_of

HARMS = int(Result.X) | int(Result.D)
GAP_IN_BLOCKS, BLOCK_ARMOUR, BLOCK_SHIFT = 3, 2, -2
FLAK_PIERCES, FLAK_PIERCES_WITHIN = 2, 5


@extends(adjust_column, "dice_pool")
def pool_fixed_odds(board: Board, game: Game, firer: Unit, weapon: int, target: Unit, column: int) -> int:
    return column if weapon == Weapon.FLAK else fixed_column(board, column)


@rule
def _needed_to_hit(board: Board, firer: Unit, weapon: int, target: Unit) -> int:
    """HOUSE-3; 1 where there is no roll."""
    if not board.packs.to_hit_roll or weapon == Weapon.FLAK or fires_blind(board, firer, weapon):
        return 1
    kind, hexes = kind_of(board, firer), distance(board, firer.hex, target.hex)
    reach = gun_reach(board.options, kind, kind_of(board, target))
    reach = ROOF_GUN_RANGE if on_roof_gun(firer, weapon) else reach
    reach = kind.missile_range if weapon == Weapon.MISSILE else reach
    return 3 + int(2 * hexes > reach) + int(hexes > reach)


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
    """FT-22, in tenths."""
    slow = board.packs.armour_tech and is_shaped_charge(kind_of(board, firer), weapon)
    return kind_of(board, target).gear.active_protection * int(
        slow and _is_frontal(board, firer, weapon, target)
    )


@rule
def _blocks(board: Board, firer: Unit, weapon: int, target: Unit) -> tuple[int, int]:
    """FT-11, FT-13: the defense and the shift with which reactive armour has a hit read again."""
    kind = kind_of(board, target)
    fitted = board.packs.armour_tech and (kind.reactive or kind.gear.reactive_armour != Blocks.NONE)
    if not (fitted and faces(board, target, firer)) or warhead_of(board, firer, weapon) != Warhead.PLAIN:
        return 0, 0
    if is_shaped_charge(kind_of(board, firer), weapon):
        return 0, BLOCK_SHIFT
    return BLOCK_ARMOUR * int(kind.gear.reactive_armour == Blocks.KONTAKT_5), 0


@extends(adjust_halvings, "armour_tech")
def undo_halving(board: Board, firer: Kind, weapon: int, target: Kind, hexes: int, halvings: int) -> int:
    """FT-11 takes the place of the base game's reactive armour."""
    return halvings - int(target.reactive and is_shaped_charge(firer, weapon))


@rule
def _blunts_flak(board: Board, firer: Unit, weapon: int, target: Unit) -> bool:
    """FF-7."""
    flak = board.packs.flak_ground_fire and weapon == Weapon.GUN and kind_of(board, firer).gear.flak_gun
    thick = kind_of(board, target).defense > FLAK_PIERCES
    return flak and (thick or distance(board, firer.hex, target.hex) > FLAK_PIERCES_WITHIN)


@extends(adjust_shift, "hit_location")
def shift_missiles_up(board: Board, game: Game, firer: Unit, weapon: int, target: Unit, shift: int) -> int:
    """FT-15."""
    return shift + int(weapon == Weapon.MISSILE and target.category == Category.VEHICLE)


@inline
def _turret_share(game: Game, target: Unit) -> int:
    """FT-15, in tenths."""
    return 8 if target.shown.defilade or is_entrenched(game, target.category, target.hex) else 4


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
    held = (kill - column_chances(board, Category.VEHICLE, column)[0]) * _turret_share(game, target) / 10
    return (kill - held) / 2, harm - held


@rule
def _chances_on_armour(board: Board, game: Game, firer: Unit, weapon: int, index: int) -> Chances:
    """Harder odds never give a better result, so that reading again is as good as rolling on them."""
    kill, harm = _chances_at(board, game, firer, weapon, index, 0, 0)
    armour, shift = _blocks(board, firer, weapon, game.units[index])
    if armour or shift:
        gap, blocked = GAP_IN_BLOCKS / 10, _chances_at(board, game, firer, weapon, index, armour, shift)
        kill, harm = gap * kill + (1 - gap) * blocked[0], gap * harm + (1 - gap) * blocked[1]
    through = 1 - _protection(board, firer, weapon, game.units[index]) / 10
    return through * kill, through * harm


@extends(adjust_chances, "armour_tech", "hit_location", "flak_ground_fire", "to_hit_roll")
def chances_to_hit(
    board: Board, game: Game, firer: Unit, weapon: int, index: int, chances: Chances
) -> Chances:
    target = game.units[index]
    if target.category == Category.VEHICLE:
        chances = _chances_on_armour(board, game, firer, weapon, index)
    hits = (7 - _needed_to_hit(board, firer, weapon, target)) / 6
    hits *= chance_of_arriving(board, game, firer, weapon, target)
    return hits * chances[0], hits * chances[1]


@extends(adjust_chances)
def damaged_odds(board: Board, game: Game, firer: Unit, weapon: int, index: int, chances: Chances) -> Chances:
    return (chances[1], chances[1]) if game.units[index].shown.wound != Wound.NONE else chances
