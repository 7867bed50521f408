"""Counted loads, rounds that run out, and weapons that need time or a halt."""

from ty_env.engine.dice import pick
from ty_env.engine.events import owner, tell
from ty_env.engine.hooks.fire import adjust_attack, adjust_missile, adjust_rating, adjust_weapons, on_resolved
from ty_env.engine.hooks.movement import adjust_mobility
from ty_env.engine.hooks.secrets import on_sample
from ty_env.engine.hooks.turn import on_player_turn_end, on_turn_end
from ty_env.engine.jit import extends, inline
from ty_env.engine.packs.air.records import AirDefence
from ty_env.engine.packs.gunnery.records import MOST_ROUNDS, Events, Firing
from ty_env.engine.records.board import Board, Kind
from ty_env.engine.records.codes import NONE, Category, Status, Weapon
from ty_env.engine.records.game import Game, Shot, Unit
from ty_env.engine.rules.combat.odds import is_entrenched
from ty_env.engine.units import kind_of, rows

GUN, MISSILE = 1 << Weapon.GUN, 1 << Weapon.MISSILE
SHORTEST_GUN_MISSILE = 4


@inline
def counted_missiles(board: Board, kind: Kind) -> int:
    """FF-27, FEW-17, FEW-28; 0 if its missiles are not counted."""
    flown = board.packs.helicopter_loads and kind.category == Category.HELICOPTER
    blind = board.packs.blind_fire and kind.gear.blind_fire
    dual = board.packs.air_defence != AirDefence.NONE and kind.gear.flak_uses_missiles
    return kind.gear.missile_load * int(board.packs.ammunition or flown or blind or dual)


@inline
def counted_rounds(board: Board, kind: Kind) -> int:
    """FF-27; 0 if its rounds are not counted."""
    return kind.gear.gun_load * int(board.packs.ammunition)


@inline
def is_out_of_rounds(board: Board, unit: Unit) -> bool:
    """For a troop, of those that harm vehicles."""
    kind = kind_of(board, unit)
    return 0 < counted_rounds(board, kind) <= unit.kept.rounds_fired or (kind.gear.law and unit.kept.depleted)


@extends(adjust_missile, "ammunition", "helicopter_loads", "blind_fire", "gun_missiles", "air_defence")
def count_missiles(board: Board, unit: Unit, has_one: bool) -> bool:
    """A counted load takes the place of AMMO-1."""
    kind = kind_of(board, unit)
    if kind.gear.gun_missile and unit.kept.depleted:
        return False
    load = counted_missiles(board, kind)
    return kind.missile > 0 and unit.missiles_fired < load if load else has_one


@extends(adjust_weapons, "ammunition")
def count_rounds(board: Board, game: Game, unit: Unit, weapons: int) -> int:
    if weapons & GUN == 0 or unit.category == Category.TROOP or unit.shown.firing == Firing.FOLLOW_UP:
        return weapons
    return weapons & ~GUN if is_out_of_rounds(board, unit) else weapons


@extends(adjust_attack, "ammunition", "law_depletion")
def count_rockets(board: Board, game: Game, firer: Unit, weapon: int, target: Unit, attack: int) -> int:
    """Rifles never run out."""
    rocket = weapon == Weapon.GUN and firer.category == Category.TROOP and target.category == Category.VEHICLE
    return 0 if rocket and is_out_of_rounds(board, firer) else attack


@extends(on_resolved, "ammunition")
def spend_ammunition(board: Board, game: Game, shot: Shot) -> None:
    """FF-27. A troop that is dug in has all that it needs."""
    unit = game.units[shot.firer]
    kind, troop = kind_of(board, unit), unit.category == Category.TROOP
    if troop and unit.status == Status.ON_MAP and is_entrenched(game, unit.category, unit.hex):
        if shot.weapon == Weapon.MISSILE and kind.gear.missile_load > 0:
            unit.missiles_fired = max(unit.missiles_fired - 1, 0)
        return
    counts = shot.category == Category.VEHICLE if troop else unit.shown.firing == Firing.USUAL
    if counts and shot.weapon == Weapon.GUN and kind.gear.gun_load > 0:
        unit.kept.rounds_fired = min(unit.kept.rounds_fired + 1, MOST_ROUNDS)


@extends(on_resolved, "law_depletion", "gun_missiles")
def roll_depletion(board: Board, game: Game, shot: Shot) -> None:
    """FT-4 on 1 or 10, and FT-12 on 1, 9 or 10."""
    unit = game.units[shot.firer]
    gear = kind_of(board, unit).gear
    rocket = gear.law and shot.weapon == Weapon.GUN and shot.category == Category.VEHICLE
    missile = board.packs.gun_missiles and gear.gun_missile and shot.weapon == Weapon.MISSILE
    if missile or (rocket and board.packs.law_depletion):
        die = pick(game.dice, 10) + 1
        if die == 1 or die >= 10 - int(missile):
            unit.kept.depleted = True
            tell(game, owner(board, unit.side), Events.RUNS_OUT, shot.firer, die, 0, 0)


@extends(adjust_rating, "gun_missiles")
def apply_minimum_range(board: Board, firer: Kind, weapon: int, target: Kind, hexes: int, attack: int) -> int:
    """FT-12."""
    return (
        0 if weapon == Weapon.MISSILE and firer.gear.gun_missile and hexes < SHORTEST_GUN_MISSILE else attack
    )


@extends(adjust_weapons, "gun_missiles")
def forbid_missile_after_move(board: Board, game: Game, unit: Unit, weapons: int) -> int:
    """FT-12."""
    return weapons & ~MISSILE if weapons and unit.moved and kind_of(board, unit).gear.gun_missile else weapons


@extends(adjust_mobility, "gun_missiles")
def forbid_move_after_missile(board: Board, unit: Unit, may_move: bool) -> bool:
    """FT-12."""
    return may_move and not (unit.fired & MISSILE != 0 and kind_of(board, unit).gear.gun_missile)


@extends(adjust_weapons, "setup_time")
def wait_for_setup(board: Board, game: Game, unit: Unit, weapons: int) -> int:
    """FT-6."""
    if weapons == 0 or kind_of(board, unit).gear.setup_turns == 0:
        return weapons
    return 0 if unit.moved or unit.kept.setting_up > 0 else weapons


@extends(on_player_turn_end, "setup_time")
def restart_setup_time(board: Board, game: Game) -> None:
    """FT-6. The turn of the move does not count."""
    for index in rows(board, game.flow.phasing):
        unit = game.units[index]
        if unit.kind != NONE and (unit.moved or unit.status == Status.RIDING):
            turns = kind_of(board, unit).gear.setup_turns
            unit.kept.setting_up = turns + int(turns > 0)


@extends(on_turn_end, "setup_time")
def count_down_setup_time(board: Board, game: Game) -> None:
    for side in range(2):
        for index in rows(board, side):
            game.units[index].kept.setting_up = max(game.units[index].kept.setting_up - 1, 0)


@extends(on_sample, "ammunition", "law_depletion", "gun_missiles", "setup_time")
def guess_stocks(board: Board, game: Game, enemy: int) -> None:
    """A counter that is still anonymous has fired nothing."""
    for index in rows(board, enemy):
        unit = game.units[index]
        if unit.kind == NONE or unit.anonymous or unit.status != Status.ON_MAP or game.flow.turn == 0:
            continue
        kind, kept = kind_of(board, unit), unit.kept
        kept.rounds_fired = pick(game.dice, max(min(counted_rounds(board, kind), game.flow.turn), 1))
        if board.packs.gun_missiles and kind.gear.gun_missile and unit.missiles_fired > 0:
            kept.depleted = pick(game.dice, 10) < 3
        elif board.packs.law_depletion and kind.gear.law and not unit.fired_now:
            kept.depleted = pick(game.dice, 10) == 0
        if board.packs.setup_time and not unit.in_position and game.flow.turn > 1:
            kept.setting_up = kind.gear.setup_turns
