"""What darkness, lights and night sights do to seeing and shooting."""

from ty_env.engine.events import EVERYONE, announce
from ty_env.engine.geometry.hexes import distance
from ty_env.engine.hooks.fire import adjust_attack, adjust_shift, on_fired
from ty_env.engine.hooks.sight import (
    adjust_horizon,
    adjust_precomputed_night,
    adjust_scouting_range,
    makes_out,
    sights_differ,
)
from ty_env.engine.hooks.turn import on_turn_start
from ty_env.engine.jit import extends, inline, rule
from ty_env.engine.packs.gunnery.records import Firing
from ty_env.engine.packs.night.conditions import is_dark, is_lit
from ty_env.engine.packs.night.light import ONE_TURN, add_timed_token
from ty_env.engine.packs.night.records import BEAM, FLASH, LIT, Events, Scope, Tokens
from ty_env.engine.records.board import Board, Kind
from ty_env.engine.records.codes import NONE, Category, Weapon
from ty_env.engine.records.game import Game, Unit
from ty_env.engine.rules.combat.targets import find_shots
from ty_env.engine.rules.sight import NIGHT_SIGHT
from ty_env.engine.rules.spotting import look_afresh
from ty_env.engine.units import kind_of

NIGHT_RULES = ("clock", "night_vision", "illumination", "flares")
"""The options under which NIGHT-1 and NIGHT-2 are not the same in every hex and turn."""
SCOUTING_RANGE = 12
NAKED_EYE, THERMAL_RANGE = 1, 13
SCOPE_RANGES = (0, 0, 2, 2, 2, 3, 5, 6, 6, 10)
"""FF-16: by `Scope`, in starlight and then in moonlight."""


@extends(adjust_scouting_range, "recce_spotting")
def scout_into_cover(board: Board, hexes: int) -> int:
    """HOUSE-5."""
    return SCOUTING_RANGE


@extends(adjust_precomputed_night, "night_vision", "illumination", "flares")
def precompute_as_by_day(board: Board, night: bool) -> bool:
    return False


@extends(on_turn_start, "clock")
def change_daylight(board: Board, game: Game) -> None:
    """FEW-3."""
    turn, dark_in = game.flow.turn, board.terms.dark_in
    if dark_in[turn] != dark_in[turn - 1] and not board.options.night:
        announce(game, EVERYONE, Events.NIGHTFALL if dark_in[turn] else Events.DAYBREAK, NONE, NONE, 0, 0)
        look_afresh(board, game)


@inline
def night_range(board: Board) -> int:
    """NIGHT-1, FF-17: of the best sights, to an unlit hex."""
    return THERMAL_RANGE if board.packs.night_vision else NIGHT_SIGHT


@extends(adjust_horizon, *NIGHT_RULES)
def limit_sight_at_night(board: Board, game: Game, start: int, end: int, within: bool) -> bool:
    """FF-10."""
    if not is_dark(board, game) or game.marks[end] & (LIT | BEAM | FLASH):
        return within
    return within and distance(board, start, end) <= night_range(board)


@inline
def _scope_range(board: Board, kind: Kind, damaged: bool) -> int:
    """FF-16."""
    return 0 if damaged else SCOPE_RANGES[2 * int(kind.gear.starlight) + int(board.packs.moonlight)]


@inline
def _imaging_range(game: Game, unit: Unit, kind: Kind, hex: int) -> int:
    """FF-15, FF-17: of the devices that cost a column."""
    if kind.thermal:
        return THERMAL_RANGE
    return 0 if unit.damaged or is_lit(game, unit.hex) or is_lit(game, hex) else kind.gear.infrared


@extends(makes_out, "night_vision")
def see_by_devices(board: Board, game: Game, watcher: Unit, supposed: bool, hex: int, able: bool) -> bool:
    """FF-8. An anonymous counter is supposed to have the sights of its side's usual tank."""
    if not is_dark(board, game) or game.marks[hex] & (LIT | BEAM | FLASH):
        return able
    kind = board.kinds[board.armies[watcher.side].typical[0] if supposed else watcher.kind]
    reach = max(_scope_range(board, kind, watcher.damaged), _imaging_range(game, watcher, kind, hex))
    return able and distance(board, watcher.hex, hex) <= max(reach, NAKED_EYE)


@extends(sights_differ, "night_vision", "recce_spotting")
def sights_go_by_type(board: Board, differ: bool) -> bool:
    return True


@inline
def _aiming_scope_range(board: Board, firer: Unit) -> int:
    """FF-16: a scope on a tripod only spots."""
    kind = kind_of(board, firer)
    return 0 if kind.gear.starlight == Scope.TRIPOD else _scope_range(board, kind, firer.damaged)


@inline
def is_fired_blind(board: Board, firer: Unit, weapon: int) -> bool:
    """FEW-17: such a missile needs no sights."""
    return weapon == Weapon.MISSILE and kind_of(board, firer).gear.blind_fire


@rule
def _attack_by_devices(board: Board, game: Game, firer: Unit, weapon: int, hex: int, attack: int) -> int:
    """FF-9, at an unlit hex."""
    hexes = distance(board, firer.hex, hex)
    reach = max(_aiming_scope_range(board, firer), _imaging_range(game, firer, kind_of(board, firer), hex))
    if hexes > reach and (weapon == Weapon.MISSILE or not (hexes <= NAKED_EYE or game.marks[hex] & FLASH)):
        return 0
    small_arms = firer.category == Category.TROOP or firer.shown.firing == Firing.FOLLOW_UP
    return attack >> int(small_arms and weapon == Weapon.GUN)


@extends(adjust_attack, *NIGHT_RULES)
def attack_in_the_dark(board: Board, game: Game, firer: Unit, weapon: int, target: Unit, attack: int) -> int:
    """NIGHT-2 is taken back, and applied again where it holds."""
    if not is_dark(board, game):
        return attack
    thermal = kind_of(board, firer).thermal
    if board.options.night and not thermal:
        attack <<= 1
    if is_lit(game, target.hex) or is_fired_blind(board, firer, weapon):
        return attack
    if board.packs.night_vision:
        return _attack_by_devices(board, game, firer, weapon, target.hex, attack)
    return attack if thermal else attack >> 1


@extends(adjust_shift, *NIGHT_RULES)
def shift_in_the_dark(board: Board, game: Game, firer: Unit, weapon: int, target: Unit, shift: int) -> int:
    """FF-10, FF-14 to FF-17. Under NIGHT-2, thermal sights have no need of a light within their range."""
    if not is_dark(board, game) or game.marks[target.hex] & BEAM or is_fired_blind(board, firer, weapon):
        return shift
    hexes, lit = distance(board, firer.hex, target.hex), is_lit(game, target.hex)
    if board.packs.night_vision:
        return shift - int(lit or hexes > max(_aiming_scope_range(board, firer), NAKED_EYE))
    return shift - int(lit and not (kind_of(board, firer).thermal and hexes <= NIGHT_SIGHT))


@extends(on_fired, "night_vision")
def mark_muzzle_flash(board: Board, game: Game, index: int, weapon: int, hex: int) -> None:
    """FF-8, FF-15. An enemy in the firer's own hex is shown too, and may give others a shot."""
    unit = game.units[index]
    if is_dark(board, game):
        shown = game.marks[unit.hex] & (LIT | BEAM | FLASH)
        add_timed_token(board, game, Tokens.FLASH, unit.side, unit.hex, 0, ONE_TURN)
        if not shown:
            look_afresh(board, game)
            find_shots(board, game, unit.side)
