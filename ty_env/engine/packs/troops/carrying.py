"""Who fits in what, what getting on and off costs, and what becomes of the loads of a stricken carrier."""

from ty_env.engine.hooks.fire import on_damaged, on_destroyed
from ty_env.engine.hooks.movement import adjust_fit, adjust_room, adjust_transfer, on_transferred
from ty_env.engine.hooks.secrets import on_sample
from ty_env.engine.jit import extends, inline, rule
from ty_env.engine.packs.troops.records import Pace, Sling
from ty_env.engine.records.board import Board, Kind
from ty_env.engine.records.codes import NONE, Category, Mark, Status
from ty_env.engine.records.game import Game, Unit
from ty_env.engine.rules.combat.results import eliminate, escape, unload
from ty_env.engine.rules.moving.mounting import next_passenger
from ty_env.engine.rules.moving.routes import BLOCKED, points_left
from ty_env.engine.rules.moving.stacking import bring_along, is_full_for, recount, rides_in
from ty_env.engine.rules.spotting import spot_after_step
from ty_env.engine.units import kind_of, rows

SQUAD = 2
"""The places that a troop takes. Half a squad takes one."""


@inline
def is_ridden_outside(kind: Kind) -> bool:
    """FF-24."""
    return (kind.tank or kind.gear.takes_riders) and not kind.carrier


@inline
def is_rider(board: Board, carrier: Unit, load: Unit) -> bool:
    return is_ridden_outside(kind_of(board, carrier)) and not kind_of(board, load).rides_tanks


@inline
def tows(kind: Kind) -> bool:
    """FT-8, FEW-13."""
    light = kind.gear.soft or (kind.category == Category.VEHICLE and kind.defense == 1)
    return light and kind.movement > 0 and not (kind.gear.tows_nothing or is_ridden_outside(kind))


@inline
def is_freight(kind: Kind) -> bool:
    return kind.gear.soft or kind.gear.towed


@extends(adjust_fit)
def fit_loads(board: Board, carrier: Unit, load: Unit, fits: bool) -> bool:
    """FF-24, FF-36, FT-8, FEW-28."""
    host, guest = kind_of(board, carrier), kind_of(board, load)
    if load.category != Category.TROOP or guest.gear.detached:
        return False
    if guest.rides_tanks:
        return fits
    if carrier.category == Category.HELICOPTER:
        slings = guest.gear.sling != Sling.NONE and guest.gear.sling == host.gear.sling
        return board.packs.airlift and (slings if is_freight(guest) else host.gear.lift > 0)
    if is_freight(guest):
        return board.packs.towing and guest.gear.towed and tows(host)
    return fits or (board.packs.tank_riders and is_ridden_outside(host))


@inline
def _places_for(board: Board, carrier: Unit, load: Unit) -> int:
    """A slung load fills a helicopter, and a towed one takes no place."""
    kind = kind_of(board, load)
    if is_freight(kind):
        return (
            SQUAD * max(kind_of(board, carrier).gear.lift, 1) * int(carrier.category == Category.HELICOPTER)
        )
    return 1 if kind.gear.half_squad and board.packs.fire_teams else SQUAD


@extends(adjust_room, "fire_teams", "towing", "airlift", "tank_riders")
def share_room(board: Board, game: Game, carrier: Unit, load: Unit, room: bool) -> bool:
    """FF-24, FF-32, FEW-13, FEW-28."""
    kind = kind_of(board, carrier)
    if is_rider(board, carrier, load) and (kind.gear.no_riders or carrier.shown.pace == Pace.SPEEDING):
        return False
    if room:
        return True
    places, index = _places_for(board, carrier, load), game.units[carrier.partner].partner
    for other in rows(board, carrier.side):
        aboard = game.units[other]
        if rides_in(aboard, index):
            if kind_of(board, aboard).gear.towed and kind_of(board, load).gear.towed:
                return False
            places += _places_for(board, carrier, aboard)
    return places <= SQUAD * max(kind.gear.lift, 1)


@inline
def _may_hitch_or_unhitch(game: Game, tractor: Unit, load: Unit) -> bool:
    """FT-8: before moving, and after. The tractor stops where it unhitches."""
    if load.status != Status.RIDING:
        return tractor.spent == 0 and not load.moved
    passing = game.flow.stepped and is_full_for(game, tractor, tractor.hex)
    return (tractor.spent > 0 or not load.moved) and not passing


@extends(adjust_transfer, "towing", "airlift", "tank_riders")
def price_transfers(board: Board, game: Game, carrier: Unit, load: Unit, payer: Unit, cost: int) -> int:
    """FF-25, FT-8, FEW-28."""
    carries = payer.kind == carrier.kind
    if carrier.category == Category.HELICOPTER:
        return 0 if carries or kind_of(board, load).gear.towed else cost
    if kind_of(board, load).gear.towed:
        return 0 if _may_hitch_or_unhitch(game, carrier, load) else BLOCKED
    joins_assault = load.status == Status.RIDING and carrier.intruder and is_rider(board, carrier, load)
    return 0 if carries and joins_assault else cost


@rule
def _use_helicopter(board: Board, game: Game, helicopter: Unit, index: int) -> None:
    """FEW-28: it flies no further, though others may still get on or off."""
    load = game.units[index]
    helicopter.spent += points_left(board, helicopter)
    load.halted = True
    recount(board, game, load.side, load.hex)
    if load.status == Status.ON_MAP:
        load.intruder = game.marks[load.hex] & Mark.BODY << 1 - load.side != 0
        spot_after_step(board, game, index)


@extends(on_transferred, "fire_teams", "towing", "airlift")
def settle_transfer(board: Board, game: Game, carrier: int, load: int) -> None:
    host, guest = game.units[carrier], game.units[load]
    if host.partner == NONE:
        host.partner = next_passenger(board, game, carrier)
    if host.category == Category.HELICOPTER:
        _use_helicopter(board, game, host, load)
    elif kind_of(board, guest).gear.towed and guest.status == Status.ON_MAP:
        host.halted = guest.halted = True


@extends(on_damaged, "fire_teams", "towing")
def empty_damaged_carrier(board: Board, game: Game, index: int) -> None:
    """ESC-2, for all but the passenger that the base rule sets down."""
    first = game.units[index].partner
    for other in rows(board, game.units[index].side) if first != NONE else range(0):
        if other != first and rides_in(game.units[other], index):
            unload(board, game, other, True)
    game.units[index].partner = first


@extends(on_destroyed, "fire_teams", "towing", "airlift", "tank_riders")
def lose_loads(board: Board, game: Game, index: int) -> None:
    """FF-24, FT-8, FEW-28: riders, towed loads and air cargo share its fate. Others try to escape."""
    carrier = game.units[index]
    first = carrier.partner
    for other in rows(board, carrier.side) if first != NONE else range(0):
        load = game.units[other]
        if not rides_in(load, index):
            continue
        outside = kind_of(board, load).gear.towed or is_rider(board, carrier, load)
        if outside or carrier.category == Category.HELICOPTER:
            eliminate(board, game, other)
            load.partner = NONE
        elif other != first:
            escape(board, game, other)
    carrier.partner = first if first != NONE and rides_in(game.units[first], index) else NONE


@extends(on_sample, "fire_teams", "towing", "airlift")
def seat_guessed_loads(board: Board, game: Game, enemy: int) -> None:
    """A sample is filled in pair by pair, which leaves a carrier's other loads behind."""
    for index in rows(board, enemy):
        load = game.units[index]
        if load.status == Status.RIDING and load.partner != NONE:
            carrier = game.units[load.partner]
            if carrier.partner == NONE or not rides_in(game.units[carrier.partner], load.partner):
                carrier.partner = index
            bring_along(board, game, load.partner)
