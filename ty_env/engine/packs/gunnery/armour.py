"""What a roll to hit, armour and warheads do to a shot, from the two types and the range alone.

`hits` plays these rules on units, and `worth` estimates with them for the features.
"""

from ty_env.engine.hooks.fire import Chances
from ty_env.engine.jit import inline, rule
from ty_env.engine.packs.gunnery.records import Blocks, Warhead
from ty_env.engine.records.board import Board, Kind
from ty_env.engine.records.codes import Weapon
from ty_env.engine.rules.combat.odds import gun_reach, is_shaped_charge

GAP_IN_BLOCKS, BLOCK_ARMOUR, BLOCK_SHIFT = 3, 2, -2
FLAK_PIERCES, FLAK_PIERCES_WITHIN = 2, 5
TURRET_SHARE, HULL_DOWN_TURRET_SHARE = 4, 8
"""FT-15, in tenths."""


@inline
def weapon_reach(board: Board, firer: Kind, weapon: int, target: Kind) -> int:
    return int(firer.missile_range) if weapon == Weapon.MISSILE else gun_reach(board.options, firer, target)


@inline
def roll_needed(reach: int, hexes: int) -> int:
    """HOUSE-3."""
    return 3 + int(2 * hexes > reach) + int(hexes > reach)


@inline
def warhead_on(board: Board, firer: Kind, weapon: int) -> int:
    return firer.gear.warhead * int(board.packs.armour_tech and weapon == Weapon.MISSILE)


@inline
def is_top_attack(board: Board, firer: Kind, weapon: int, hexes: int) -> bool:
    """FT-13, FT-14."""
    warhead = warhead_on(board, firer, weapon)
    return warhead >= Warhead.TOP_ATTACK and not (warhead == Warhead.DUAL_MODE and hexes < 2)


@inline
def frontal_protection(board: Board, firer: Kind, weapon: int, target: Kind) -> int:
    """FT-22, in tenths."""
    return target.gear.active_protection * int(board.packs.armour_tech and is_shaped_charge(firer, weapon))


@rule
def frontal_blocks(board: Board, firer: Kind, weapon: int, target: Kind) -> tuple[int, int]:
    """FT-11, FT-13, U9: the defense and the shift with which reactive armour has a hit read again."""
    warhead = warhead_on(board, firer, weapon)
    fitted = board.packs.armour_tech and (target.reactive or target.gear.reactive_armour != Blocks.NONE)
    if not fitted or (warhead != Warhead.PLAIN and warhead != Warhead.TOW_2A):
        return 0, 0
    if warhead == Warhead.PLAIN and is_shaped_charge(firer, weapon):
        return 0, BLOCK_SHIFT
    return BLOCK_ARMOUR * int(target.gear.reactive_armour == Blocks.KONTAKT_5), 0


@inline
def blunts_flak(board: Board, firer: Kind, weapon: int, target: Kind, hexes: int) -> bool:
    """FF-7."""
    flak = board.packs.flak_ground_fire and weapon == Weapon.GUN and firer.gear.flak_gun
    return flak and (target.defense > FLAK_PIERCES or hexes > FLAK_PIERCES_WITHIN)


@inline
def after_location(kill: float, harm: float, turret_kill: float, turret_share: int) -> Chances:
    """FT-15. `turret_kill` is the chance of an X against the turret's armour."""
    held = (kill - turret_kill) * turret_share / 10
    return (kill - held) / 2, harm - held


@inline
def after_blocks(bare: Chances, blocked: Chances) -> Chances:
    """FT-11. Harder odds never give a better result, so that reading again is as good as rolling on them."""
    gap = GAP_IN_BLOCKS / 10
    return gap * bare[0] + (1 - gap) * blocked[0], gap * bare[1] + (1 - gap) * blocked[1]
