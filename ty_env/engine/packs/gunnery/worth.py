"""The threat map and the `shot` feature under the rules of gunnery: rolls to hit, armour and loads."""

from ty_env.engine.features.threat_map import DISARMED, GUN_ONLY, WATCHING
from ty_env.engine.hooks.fire import (
    Chances,
    adjust_planned_weapons,
    adjust_threat_state,
    adjust_weapons,
    replace_worth,
)
from ty_env.engine.jit import extends, inline, rule
from ty_env.engine.packs.gunnery.ammunition import GUN, MISSILE, is_out_of_rounds
from ty_env.engine.packs.gunnery.armour import (
    HULL_DOWN_TURRET_SHARE,
    TURRET_SHARE,
    after_blocks,
    after_location,
    blunts_flak,
    frontal_blocks,
    frontal_protection,
    is_top_attack,
    roll_needed,
    warhead_on,
    weapon_reach,
)
from ty_env.engine.packs.gunnery.guns import is_unsteady
from ty_env.engine.packs.gunnery.pools import GUIDED, shifted
from ty_env.engine.packs.gunnery.records import Warhead, Wound
from ty_env.engine.packs.troops.records import Detaches
from ty_env.engine.records.board import Board, Kind
from ty_env.engine.records.codes import NONE, Category, Terrain, Weapon
from ty_env.engine.records.game import Game, Unit
from ty_env.engine.rules.combat.chances import column_chances
from ty_env.engine.rules.combat.odds import attack_strength, defense_strength, odds_column
from ty_env.engine.rules.combat.targets import has_missile
from ty_env.engine.units import kind_of

ESTIMATED = (
    *("to_hit_roll", "armour_tech", "hit_location", "flak_ground_fire", "fire_on_move", "blind_fire"),
    *("antipersonnel_guns", "lobbers", "ammunition", "helicopter_loads", "law_depletion", "gun_missiles"),
    *("setup_time", "dismount_weapons", "mine_damage", "air_defence"),
)
"""The options under which a shot's column does not tell its chances, or a unit may lose a weapon."""
UNSTEADY, NO_ROCKETS = 8, 16
"""Bits above the weapons: the firer is a column worse for moving, or its gun harms only troops."""


@inline
def _is_blind(board: Board, firer: Kind, weapon: int) -> bool:
    return board.packs.blind_fire and weapon == Weapon.MISSILE and firer.gear.blind_fire


@rule
def _rolled(
    board: Board, firer: Kind, weapon: int, target: Kind, attack: int, defense: int, shift: int
) -> Chances:
    column = odds_column(board, attack, defense, target, shift)
    if _is_blind(board, firer, weapon):
        column = GUIDED if target.category == Category.VEHICLE else NONE
    elif target.category == Category.HELICOPTER:
        column = shifted(column, -int(warhead_on(board, firer, weapon) == Warhead.DUAL_MODE))
    return column_chances(board, target.category, column)


@rule
def _on_armour(
    board: Board,
    firer: Kind,
    weapon: int,
    target: Kind,
    attack: int,
    defense: int,
    shift: int,
    frontal: bool,
    entrenched: bool,
) -> Chances:
    """FT-15."""
    kill, harm = _rolled(board, firer, weapon, target, attack, defense, shift)
    if not board.packs.hit_location:
        return kill, harm
    extra = target.gear.turret_armour * int(frontal)
    turret_kill = _rolled(board, firer, weapon, target, attack, defense + extra, shift)[0] if extra else kill
    share = HULL_DOWN_TURRET_SHARE if entrenched else TURRET_SHARE
    return after_location(kill, harm, turret_kill, share)


@rule
def _effect(
    board: Board,
    firer: Kind,
    weapon: int,
    target: Kind,
    hexes: int,
    terrain: int,
    flank: bool,
    entrenched: bool,
    shift: int,
) -> float:
    """The chance of a kill plus that of any effect, once the shot has hit."""
    attack = attack_strength(board, firer, weapon, target, hexes, terrain)
    bunker_shot = weapon == Weapon.MISSILE and target.category == Category.TROOP
    if attack == 0 or (bunker_shot and not (entrenched or terrain == Terrain.TOWN)):
        return 0.0
    cover = terrain == Terrain.WOODS or terrain == Terrain.TOWN
    lobbed = board.packs.lobbers and weapon == Weapon.GUN and firer.gear.lobber
    sheltered = (cover or (entrenched and not lobbed)) and not bunker_shot
    frontal = not (flank or is_top_attack(board, firer, weapon, hexes))
    defense = defense_strength(target, hexes, not frontal, sheltered, cover)
    if target.category != Category.VEHICLE:
        kill, harm = _rolled(board, firer, weapon, target, attack, defense, shift)
        return kill + harm
    if blunts_flak(board, firer, weapon, target, hexes):
        return _rolled(board, firer, weapon, target, attack, defense, shift)[0]
    shift += int(board.packs.hit_location and weapon == Weapon.MISSILE)
    chances = _on_armour(board, firer, weapon, target, attack, defense, shift, frontal, entrenched)
    more, worse = frontal_blocks(board, firer, weapon, target)
    if frontal and (more or worse):
        blocked = _on_armour(
            board, firer, weapon, target, attack, defense + more, shift + worse, True, entrenched
        )
        chances = after_blocks(chances, blocked)
    stopped = frontal_protection(board, firer, weapon, target) * int(frontal)
    return (chances[0] + chances[1]) * (1 - stopped / 10)


@rule
def _best_worth(
    board: Board,
    firer: Kind,
    weapons: int,
    target: Kind,
    hexes: int,
    terrain: int,
    flank: bool,
    entrenched: bool,
    shift: int,
) -> int:
    if weapons & NO_ROCKETS and target.category == Category.VEHICLE:
        weapons &= ~GUN
    best, shift = 0.0, shift - int(weapons & UNSTEADY != 0)
    for weapon in range(2):
        if weapons >> weapon & 1:
            effect = _effect(board, firer, weapon, target, hexes, terrain, flank, entrenched, shift)
            if board.packs.to_hit_roll and not _is_blind(board, firer, weapon):
                effect *= (7 - roll_needed(weapon_reach(board, firer, weapon, target), hexes)) / 6
            best = max(best, effect)
    return int(6 * best + 0.5)


@extends(replace_worth, *ESTIMATED)
def estimate_worth(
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
    return _best_worth(board, firer, weapons, target, hexes, terrain, flank, entrenched, shift)


@rule
def _usable_weapons(board: Board, game: Game, unit: Unit, moves: bool, weapons: int) -> int:
    kind, moved = kind_of(board, unit), moves or unit.moved
    weapons &= adjust_weapons(board, game, unit, weapons)
    if moved and board.packs.gun_missiles and kind.gear.gun_missile:
        weapons &= ~MISSILE
    if weapons == 0 or (moved and board.packs.setup_time and kind.gear.setup_turns > 0):
        return 0
    weapons |= UNSTEADY * int(moved and board.packs.fire_on_move and is_unsteady(kind))
    return weapons | NO_ROCKETS * int(unit.category == Category.TROOP and is_out_of_rounds(board, unit))


@extends(adjust_planned_weapons, *ESTIMATED, "battle_speed", "panic")
def plan_with_usable_weapons(board: Board, game: Game, unit: Unit, moves: bool, weapons: int) -> int:
    return _usable_weapons(board, game, unit, moves, weapons)


@extends(adjust_threat_state, *ESTIMATED)
def draw_lost_weapons(board: Board, unit: Unit, state: int) -> int:
    """Only public facts count: missiles fired, wounds, and a weapon that is on the ground."""
    if state == 0 or unit.kind == NONE:
        return state
    kind = kind_of(board, unit)
    if unit.shown.wound == Wound.HULL:
        state &= ~(1 << WATCHING)
    if unit.shown.wound == Wound.TURRET or (unit.shown.stripped and kind.gear.detaches == Detaches.GUN):
        return state | 1 << DISARMED
    return state | int(kind.missile > 0 and not has_missile(board, unit)) << GUN_ONLY
