"""FF-28, FF-29: canister and beehive. A tank loads one, and then aims its gun as usual."""

from ty_env.engine.actions import offer_in_order
from ty_env.engine.dice import roll
from ty_env.engine.events import EVERYONE, Cause, tell
from ty_env.engine.geometry.hexes import alignment, distance
from ty_env.engine.hooks.decisions import on_list_verbs, on_verb
from ty_env.engine.hooks.fire import adjust_column, adjust_weapons, on_fired, resolve_shot
from ty_env.engine.hooks.secrets import on_redact, on_sample
from ty_env.engine.hooks.turn import on_game_start
from ty_env.engine.jit import extends, inline, rule
from ty_env.engine.packs.gunnery.ammunition import GUN
from ty_env.engine.packs.gunnery.records import Events, Firing, Verbs
from ty_env.engine.packs.troops.riders import is_in_the_open, riders_or_self
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import NONE, Category, Stage, Status, Weapon
from ty_env.engine.records.game import Game, Shot, Unit
from ty_env.engine.rules.combat.odds import ONE_TO_ONE, TWO_TO_ONE
from ty_env.engine.rules.combat.results import apply_result, roll_result
from ty_env.engine.rules.combat.targets import can_hit, find_shots, ready_weapons
from ty_env.engine.units import kind_of, rows

THREE_TO_ONE = TWO_TO_ONE + 1
BEEHIVE_RANGE = 15


@inline
def round_of(verb: int) -> int:
    """The `Firing` that a verb loads, or USUAL."""
    return Firing.CANISTER * int(verb == Verbs.LOAD_CANISTER) + Firing.BEEHIVE * int(
        verb == Verbs.LOAD_BEEHIVE
    )


@inline
def _is_loaded(unit: Unit, weapon: int) -> bool:
    return weapon == Weapon.GUN and Firing.CANISTER <= unit.shown.firing <= Firing.BEEHIVE


@inline
def round_column(board: Board, game: Game, firer: Unit, loaded: int, target: Unit) -> int:
    hexes, reach = distance(board, firer.hex, target.hex), 1 if loaded == Firing.CANISTER else BEEHIVE_RANGE
    if riders_or_self(board, game, target).category != Category.TROOP or not 1 <= hexes <= reach:
        return NONE
    return THREE_TO_ONE if loaded == Firing.CANISTER else TWO_TO_ONE


@rule
def hex_beyond(board: Board, firer: Unit, loaded: int, hex: int) -> int:
    """Where the pattern of a beehive runs on to, or NONE."""
    if loaded != Firing.BEEHIVE or board.hexes[hex].cover:
        return NONE
    best = 0
    for direction in range(1, 6):
        if alignment(board, firer.hex, direction, hex) > alignment(board, firer.hex, best, hex):
            best = direction
    return board.hexes[hex].neighbour[best]


@extends(on_sample, "antipersonnel_rounds")
def roll_rounds(board: Board, game: Game, side: int) -> None:
    canister = beehive = False
    for index in rows(board, side):
        unit = game.units[index]
        if unit.kind != NONE and unit.status != Status.ABSENT:
            canister |= kind_of(board, unit).gear.canister
            beehive |= kind_of(board, unit).gear.beehive
    game.sides[side].kept.canister_rounds = roll(game.dice) if canister else 0
    game.sides[side].kept.beehive_rounds = roll(game.dice) if beehive else 0


@extends(on_game_start, "antipersonnel_rounds")
def issue_rounds(board: Board, game: Game) -> None:
    roll_rounds(board, game, 0)
    roll_rounds(board, game, 1)


@extends(on_redact, "antipersonnel_rounds")
def show_fired_rounds(board: Board, game: Game, side: int, view: Game) -> None:
    """The enemy learns what was loaded when it is fired."""
    for place in range(game.flow.shot_count):
        firer, seen = game.units[game.shots[place].firer], view.units[view.shots[place].firer]
        if _is_loaded(firer, game.shots[place].weapon) and seen.status != Status.UNKNOWN:
            seen.shown.firing = firer.shown.firing


@rule
def _has_use_for(board: Board, game: Game, unit: Unit, loaded: int) -> bool:
    for index in rows(board, 1 - unit.side):
        target = game.units[index]
        in_reach = target.status == Status.ON_MAP and round_column(board, game, unit, loaded, target) != NONE
        if in_reach and can_hit(board, game, unit, Weapon.GUN, index):
            return True
    return False


@extends(on_list_verbs, "antipersonnel_rounds")
def offer_rounds(board: Board, game: Game) -> None:
    if game.flow.stage != Stage.TARGET:
        return
    unit = game.units[game.flow.active]
    gear, stock = kind_of(board, unit).gear, game.sides[unit.side].kept
    if unit.shown.firing != Firing.USUAL or not ready_weapons(board, game, unit) & GUN:
        return
    if gear.canister and stock.canister_rounds > 0 and _has_use_for(board, game, unit, Firing.CANISTER):
        offer_in_order(game, Verbs.LOAD_CANISTER)
    if gear.beehive and stock.beehive_rounds > 0 and _has_use_for(board, game, unit, Firing.BEEHIVE):
        offer_in_order(game, Verbs.LOAD_BEEHIVE)


@extends(on_verb, "antipersonnel_rounds")
def load_round(board: Board, game: Game, verb: int) -> None:
    if round_of(verb) != Firing.USUAL:
        shown = game.units[game.flow.active].shown
        shown.firing = Firing.CANISTER if verb == Verbs.LOAD_CANISTER else Firing.BEEHIVE
        find_shots(board, game, game.flow.phasing)


@extends(adjust_weapons, "antipersonnel_rounds")
def fire_what_is_loaded(board: Board, game: Game, unit: Unit, weapons: int) -> int:
    return weapons & GUN if _is_loaded(unit, Weapon.GUN) else weapons


@extends(adjust_column, "antipersonnel_rounds")
def burst_column(board: Board, game: Game, firer: Unit, weapon: int, target: Unit, column: int) -> int:
    """Whatever forbids the gun's ordinary shot forbids these too."""
    if column == NONE or not _is_loaded(firer, weapon):
        return column
    return round_column(board, game, firer, firer.shown.firing, target)


@extends(on_fired, "antipersonnel_rounds")
def spend_round(board: Board, game: Game, index: int, weapon: int, hex: int) -> None:
    unit = game.units[index]
    stock = game.sides[unit.side].kept
    if weapon == Weapon.GUN and unit.shown.firing == Firing.CANISTER:
        stock.canister_rounds = max(stock.canister_rounds - 1, 0)
        tell(game, EVERYONE, Events.FIRES_CANISTER, index, 0, 0, 0)
    elif weapon == Weapon.GUN and unit.shown.firing == Firing.BEEHIVE:
        stock.beehive_rounds = max(stock.beehive_rounds - 1, 0)
        tell(game, EVERYONE, Events.FIRES_BEEHIVE, index, 0, 0, 0)


@rule
def _sweep(board: Board, game: Game, hex: int, column: int) -> None:
    """Friends and riders too. Vehicles button up."""
    for side in range(2):
        for place in rows(board, side):
            index = game.by_handle[place]
            unit = game.units[index]
            if unit.hex != hex or not is_in_the_open(board, game, unit):
                continue
            if unit.category == Category.TROOP:
                apply_result(board, game, index, roll_result(board, game, index, Cause.GUN, column))
            elif unit.category == Category.VEHICLE:
                unit.in_position = False


@extends(resolve_shot, "antipersonnel_rounds")
def resolve_special_round(board: Board, game: Game, shot: Shot, victim: int, column: int, done: bool) -> bool:
    firer = game.units[shot.firer]
    if done or not _is_loaded(firer, shot.weapon):
        return done
    _sweep(board, game, shot.hex, column)
    beyond = hex_beyond(board, firer, firer.shown.firing, shot.hex)
    if beyond != NONE:
        _sweep(board, game, beyond, ONE_TO_ONE)
    return True
