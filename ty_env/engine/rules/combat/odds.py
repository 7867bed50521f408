"""From attack and defense to a column of the combat table."""

from ty_env.engine.geometry.hexes import distance, in_front
from ty_env.engine.hooks.fire import (
    adjust_attack,
    adjust_column,
    adjust_defense,
    adjust_halvings,
    adjust_odds,
    adjust_rating,
    adjust_shelter,
    adjust_shift,
)
from ty_env.engine.jit import inline, rule
from ty_env.engine.records.board import Board, Kind, Options
from ty_env.engine.records.codes import COLUMNS, NONE, Category, Mark, Terrain, Weapon
from ty_env.engine.records.game import Game, Unit
from ty_env.engine.units import is_moving, is_weakened, kind_of

WHOLE = 16
"""Attacks are held in sixteenths, so that four halvings stay exact (RUL-12)."""
ODDS_IN_TWELFTHS = (3, 4, 6, 12, 18, 24, 36, 48, 60)
ONE_TO_THREE, ONE_TO_TWO, ONE_TO_ONE, THREE_TO_TWO, TWO_TO_ONE = 1, 2, 3, 4, 5
COVER_BONUS = 3
FLAK_RANGE = 6


@inline
def column_of(attack: int, defense: int) -> int:
    """ODDS-1, RUL-13: NONE below 1-4."""
    column = NONE
    for odds in ODDS_IN_TWELFTHS:
        column += int(12 * attack >= WHOLE * odds * defense)
    return column


@inline
def flank_defense(kind: Kind) -> int:
    """FACE-1."""
    return 2 if kind.defense > 2 else 1


@inline
def gun_reach(options: Options, firer: Kind, target: Kind) -> int:
    """ARMS-1."""
    doubled = target.category == Category.TROOP and firer.infantry and options.long_range_small_arms
    return 2 * firer.gun_range if doubled else firer.gun_range


@inline
def _gun_attack(options: Options, firer: Kind, target: Kind, hexes: int) -> int:
    """RANGE-1, RUL-11, UNIT-2."""
    reach = gun_reach(options, firer, target)
    if target.category != Category.TROOP and firer.troops_only:
        return 0
    if hexes > 2 * reach:
        return 0
    if 2 * hexes < reach + int(options.half_range_is_close):
        return 2 * WHOLE * firer.gun
    return WHOLE * firer.gun if hexes <= reach else WHOLE // 2 * firer.gun


@inline
def _missile_attack(firer: Kind, target: Kind, hexes: int, terrain: int) -> int:
    """MSL-1 to MSL-3."""
    if target.category == Category.TROOP or not 1 <= hexes <= firer.missile_range:
        return 0
    return WHOLE // 2 * firer.missile if terrain == Terrain.WOODS else WHOLE * firer.missile


@inline
def is_shaped_charge(firer: Kind, weapon: int) -> bool:
    return (weapon == Weapon.MISSILE) | (firer.category == Category.TROOP)


@inline
def halvings_of(board: Board, firer: Kind, weapon: int, target: Kind, hexes: int) -> int:
    """NIGHT-2, and reactive armour."""
    dark = board.options.night & (not firer.thermal)
    blunted = target.reactive & is_shaped_charge(firer, weapon)
    return adjust_halvings(board, firer, weapon, target, hexes, int(dark) + int(blunted))


@inline
def attack_strength(board: Board, firer: Kind, weapon: int, target: Kind, hexes: int, terrain: int) -> int:
    """In sixteenths; 0 if the weapon cannot reach or harm the target."""
    if weapon == Weapon.GUN:
        attack = _gun_attack(board.options, firer, target, hexes)
    else:
        attack = _missile_attack(firer, target, hexes, terrain)
    attack = adjust_rating(board, firer, weapon, target, hexes, attack)
    return attack >> halvings_of(board, firer, weapon, target, hexes)


@inline
def defense_strength(target: Kind, hexes: int, flank: bool, sheltered: bool, hull_down: bool) -> int:
    """FACE-1, FACE-2, SAME-1, ODDS-2, ITV-1. `hull_down` is being in cover or above the firer."""
    if target.category == Category.VEHICLE and hexes == 0:
        return flank_defense(target)
    defense = flank_defense(target) if flank and target.category == Category.VEHICLE else int(target.defense)
    if sheltered:
        defense += COVER_BONUS
    if hull_down and target.hull_down and hexes > 1:
        defense += COVER_BONUS
    return defense


@inline
def fire_column(options: Options, attack: int, defense: int, target: Kind, shift: int) -> int:
    """HELI-3, RUL-13."""
    if attack == 0:
        return NONE
    if target.category == Category.HELICOPTER:
        return ONE_TO_ONE
    return max(min(column_of(attack, defense) + shift, COLUMNS - 1), 0 if options.weak_shots else NONE)


@inline
def odds_column(board: Board, attack: int, defense: int, target: Kind, shift: int) -> int:
    """As `fire_column`, under the optional rules too."""
    column = fire_column(board.options, attack, defense, target, shift)
    return adjust_odds(board, attack, defense, target, shift, column)


@inline
def is_entrenched(game: Game, category: int, hex: int) -> bool:
    """ENT-1, DITCH-1."""
    works = Mark.ENTRENCHMENT | Mark.DITCH if category == Category.TROOP else Mark.ENTRENCHMENT
    return game.marks[hex] & works != 0


@inline
def is_sheltered(board: Board, game: Game, unit: Unit) -> bool:
    return board.hexes[unit.hex].cover or is_entrenched(game, unit.category, unit.hex)


@rule
def shot_column(board: Board, game: Game, firer: Unit, weapon: int, index: int) -> int:
    """The column for a shot at a unit, line of fire aside, or NONE."""
    return hindered_column(board, game, firer, weapon, index, 0, 0)


@inline
def hindered_column(
    board: Board, game: Game, firer: Unit, weapon: int, index: int, armour: int, shift: int
) -> int:
    """The same, with more defense and a further shift."""
    column = _column_by_the_book(board, game, firer, weapon, index, armour, shift)
    return adjust_column(board, game, firer, weapon, game.units[index], column)


@inline
def _column_by_the_book(
    board: Board, game: Game, firer: Unit, weapon: int, index: int, armour: int, shift: int
) -> int:
    """The roll of ZSU-1 counts as 2-1."""
    target = game.units[index]
    hexes = distance(board, firer.hex, target.hex)
    if weapon == Weapon.FLAK:
        return TWO_TO_ONE if target.category >= Category.HELICOPTER and hexes <= FLAK_RANGE else NONE
    kind, ground = kind_of(board, target), board.hexes[target.hex]
    attack = attack_strength(board, kind_of(board, firer), weapon, kind, hexes, ground.terrain)
    attack = adjust_attack(board, game, firer, weapon, target, attack)
    if attack == 0 or target.category == Category.AIRCRAFT:
        return NONE
    if is_weakened(firer):
        attack >>= 1
    caught_out = hexes == 0 and (target.intruder or is_moving(game, index))  # SAME-2
    defense = defense_strength(
        kind,
        hexes,
        not in_front(board, target.hex, target.facing, firer.hex),
        adjust_shelter(board, firer, weapon, target, is_sheltered(board, game, target) and not caught_out),
        ground.cover or ground.level > board.hexes[firer.hex].level,
    )
    gassed = game.flow.chemical and firer.category != Category.HELICOPTER  # CHEM-1, RUL-39
    defense = adjust_defense(board, game, firer, weapon, target, defense)
    shift = adjust_shift(board, game, firer, weapon, target, shift - int(gassed))
    return odds_column(board, attack, defense + armour, kind, shift)
