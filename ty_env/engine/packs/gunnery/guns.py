"""What a gun is worth at each range, and against whom."""

from ty_env.engine.geometry.hexes import in_front
from ty_env.engine.hooks.fire import adjust_attack, adjust_rating, adjust_shelter, adjust_shift
from ty_env.engine.jit import extends, inline, rule
from ty_env.engine.packs.gunnery.records import Firing
from ty_env.engine.records.board import Board, Kind
from ty_env.engine.records.codes import Category, Terrain, Weapon
from ty_env.engine.records.game import Game, Unit
from ty_env.engine.rules.combat.odds import WHOLE, gun_reach, is_entrenched
from ty_env.engine.units import kind_of


@inline
def on_roof_gun(unit: Unit, weapon: int) -> bool:
    return weapon == Weapon.GUN and unit.shown.firing == Firing.FOLLOW_UP


@rule
def banded(board: Board, factor: int, reach: int, hexes: int) -> int:
    """RANGE-1 or HOUSE-4, in sixteenths."""
    bands = board.packs.range_bands
    if hexes > (3 * reach // 2 if bands else 2 * reach):
        return 0
    if 2 * hexes < reach + int(bands or board.options.half_range_is_close):
        return 2 * WHOLE * factor
    return WHOLE * factor if hexes <= reach else WHOLE // 2 * factor


@extends(adjust_rating, "range_bands", "range_penetration", "antipersonnel_guns", "hit_location")
def rate_gun(board: Board, firer: Kind, weapon: int, target: Kind, hexes: int, attack: int) -> int:
    """HOUSE-4, FF-1, FT-15, FT-18, FEW-7."""
    if weapon != Weapon.GUN or attack == 0:
        return attack
    at_men = board.packs.antipersonnel_guns and target.category == Category.TROOP
    factor, reach = int(firer.gun), gun_reach(board.options, firer, target)
    factor += firer.gear.troop_bonus * int(at_men)
    factor += int(board.packs.hit_location and target.category == Category.VEHICLE)
    attack = banded(board, factor, reach, hexes)
    if attack > 0 and at_men and firer.gear.flechette:
        return 2 * WHOLE * factor
    if attack > 0 and hexes > reach and firer.tank and board.packs.range_penetration:
        return max(attack, WHOLE * (factor - hexes + reach))
    return attack


@extends(adjust_rating, "antipersonnel_guns")
def rate_bunker_shot(board: Board, firer: Kind, weapon: int, target: Kind, hexes: int, attack: int) -> int:
    """FT-3."""
    if weapon == Weapon.MISSILE and target.category == Category.TROOP and 1 <= hexes <= firer.missile_range:
        return WHOLE * firer.gear.bunker_attack
    return attack


@inline
def _is_bunker_shot(board: Board, firer: Unit, weapon: int, target: Unit) -> bool:
    at_men = weapon == Weapon.MISSILE and target.category == Category.TROOP
    return at_men and kind_of(board, firer).gear.bunker_attack > 0


@extends(adjust_attack, "antipersonnel_guns")
def limit_bunker_shots(board: Board, game: Game, firer: Unit, weapon: int, target: Unit, attack: int) -> int:
    """FT-3."""
    if not _is_bunker_shot(board, firer, weapon, target):
        return attack
    housed = board.hexes[target.hex].terrain == Terrain.TOWN
    return attack if housed or is_entrenched(game, target.category, target.hex) else 0


@extends(adjust_shelter, "antipersonnel_guns")
def breach_bunker(board: Board, firer: Unit, weapon: int, target: Unit, sheltered: bool) -> bool:
    """FT-3."""
    return sheltered and not _is_bunker_shot(board, firer, weapon, target)


@extends(adjust_shelter, "lobbers")
def ignore_trenches(board: Board, firer: Unit, weapon: int, target: Unit, sheltered: bool) -> bool:
    """FT-9: woods and towns still count."""
    lobs = weapon == Weapon.GUN and kind_of(board, firer).gear.lobber
    return sheltered and (board.hexes[target.hex].cover or not lobs)


@extends(adjust_attack, "fixed_gun")
def limit_gun_arc(board: Board, game: Game, firer: Unit, weapon: int, target: Unit, attack: int) -> int:
    """FF-2. In its own hex there is no front."""
    if weapon != Weapon.GUN or not kind_of(board, firer).gear.fixed_gun or on_roof_gun(firer, weapon):
        return attack
    return attack if firer.hex == target.hex or in_front(board, firer.hex, firer.facing, target.hex) else 0


@inline
def is_unsteady(kind: Kind) -> bool:
    """FF-4: whether it fires a column worse after moving."""
    return kind.category == Category.VEHICLE and not (kind.gear.stabilised or (kind.tank and kind.thermal))


@extends(adjust_shift, "fire_on_move")
def shift_if_moved(board: Board, game: Game, firer: Unit, weapon: int, target: Unit, shift: int) -> int:
    return shift - int(firer.moved and is_unsteady(kind_of(board, firer)))
