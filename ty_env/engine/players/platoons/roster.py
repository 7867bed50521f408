"""Which platoon each of a side's units belongs to.

That follows from a unit's ID and type, so no game holds it, and a side cannot learn it of a counter that it
has not identified.
"""

from ty_env.engine.jit import inline, rule, zero
from ty_env.engine.players.platoons.records import MAX_PLATOONS, Command, Order, Platoon
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import MAX_UNITS, NONE
from ty_env.engine.records.game import Game, Unit
from ty_env.engine.rules.random_draws import listed_as
from ty_env.engine.units import NINE, kind_of, platoon_of, rows

COMMANDER, EXECUTIVE = ord("6") << 8, ord("5") << 8
BANNONS_PLATOON = ord("Y") | COMMANDER
HASH_BITS = (1 << 52) - 1


@inline
def hashed(stamp: int, word: int) -> int:
    """`word` has at most 52 bits. The result is never 0."""
    return (stamp * 1021 + word & HASH_BITS) | 1 << 52


@rule
def platoon_key(board: Board, unit: Unit, row: int) -> int:
    """In a listed force, the platoon's number from 1, or 0 for a unit that is not on the list.

    In a bought force, whose list is secret, the ID without its last digit, with Y55 and Bannon beside Y66.
    """
    army = board.armies[unit.side]
    if army.secret_force:
        if kind_of(board, unit).rides_tanks:
            return BANNONS_PLATOON
        key = platoon_of(unit.label)
        return key & 0xFF | COMMANDER if key & ~0xFF == EXECUTIVE and key & 0xFF > NINE else key
    if army.pool[row].label != unit.label or army.pool[row].kind != unit.kind:
        row = listed_as(board, unit)
    return army.platoons[row] if row != NONE else 0


@rule
def find_platoon(command: Command, key: int) -> int:
    """Its place in `command.platoons`, where it is added if it is new. NONE if there is no room."""
    for number in range(command.count):
        if command.platoons[number].key == key:
            return number
    if command.count == MAX_PLATOONS:
        return NONE
    platoon = command.platoons[command.count]
    zero(platoon)
    platoon.key, platoon.place = key, NONE
    command.count += 1
    return command.count - 1


@rule
def call_roll(board: Board, view: Game, side: int, command: Command) -> None:
    """Bring `command.platoon_of` up to date."""
    stamp = board.stamp & HASH_BITS
    for index in rows(board, side):
        unit = view.units[index]
        stamp = hashed(stamp, (unit.label + (unit.label >> 40) + unit.kind) & HASH_BITS)
    if stamp == command.roll_call:
        return
    command.roll_call = stamp
    for row in range(board.armies[side].rows):
        unit = view.units[side * MAX_UNITS + row]
        command.platoon_of[row] = NONE
        if unit.kind != NONE:
            command.platoon_of[row] = find_platoon(command, platoon_key(board, unit, row))


@inline
def number_of(command: Command, index: int) -> int:
    """The place in `command.platoons` of the platoon of an own unit, or NONE."""
    return command.platoon_of[index - MAX_UNITS if index >= MAX_UNITS else index]


@inline
def order_of(command: Command, index: int) -> int:
    """The standing order of an own unit. The index may be NONE."""
    if index == NONE or number_of(command, index) == NONE:
        return Order.AUTO
    return command.platoons[number_of(command, index)].order


@inline
def give(platoon: Platoon, order: Order, place: int) -> None:
    platoon.order, platoon.place = order, place


@rule
def forget_orders(command: Command) -> None:
    command.count = command.roll_call = command.waves = command.turn = command.met = 0
    command.supports = command.smoke = False
