"""FF-5, FF-25: passengers and riders shoot at troops."""

from ty_env.engine.hooks.fire import adjust_attack, adjust_weapons, on_fired
from ty_env.engine.jit import extends, inline
from ty_env.engine.packs.troops.carrying import is_freight, is_rider
from ty_env.engine.packs.troops.records import Pace, Ports
from ty_env.engine.packs.troops.riders import riders_or_self
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import NONE, Category, Phase, Status, Weapon
from ty_env.engine.records.game import Game, Unit
from ty_env.engine.rules.spotting import expose
from ty_env.engine.units import kind_of


@inline
def _ports_for(board: Board, carrier: Unit, troop: Unit) -> int:
    if is_rider(board, carrier, troop):
        return Ports.HATCHES
    return kind_of(board, carrier).gear.ports if board.packs.mounted_fire else Ports.NONE


@extends(adjust_weapons, "mounted_fire", "tank_riders")
def arm_passengers(board: Board, game: Game, unit: Unit, weapons: int) -> int:
    """One shot in either attack phase, and none in reaction."""
    if unit.status != Status.RIDING or unit.hex == NONE or game.flow.phase == Phase.MOVE:
        return weapons
    carrier, kind = game.units[unit.partner], kind_of(board, unit)
    if unit.done or unit.fired or kind.gun == 0 or is_freight(kind) or carrier.shown.pace == Pace.SPEEDING:
        return 0
    ports = _ports_for(board, carrier, unit)
    return int(ports == Ports.PORTS or (ports == Ports.HATCHES and not carrier.moved)) << Weapon.GUN


@extends(adjust_attack, "mounted_fire", "tank_riders")
def halve_passengers(board: Board, game: Game, firer: Unit, weapon: int, target: Unit, attack: int) -> int:
    if firer.status != Status.RIDING:
        return attack
    return attack >> 1 if riders_or_self(board, game, target).category == Category.TROOP else 0


@extends(on_fired, "mounted_fire", "tank_riders")
def expose_carrier(board: Board, game: Game, index: int, weapon: int, hex: int) -> None:
    if game.units[index].status == Status.RIDING:
        expose(board, game, game.units[index].partner)
