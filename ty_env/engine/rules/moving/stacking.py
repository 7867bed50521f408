"""Who stands in a hex, kept as marks."""

from ty_env.engine.jit import inline, rule
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import NONE, Category, Mark, Phase, Status
from ty_env.engine.records.game import Game, Unit
from ty_env.engine.units import is_ground, is_in_play, rows

VEHICLE_LIMIT = 4
PRESENCE = Mark.BODY | Mark.DUMMY | Mark.FULL
SHARED = Mark.BODY | Mark.BODY << 1


@inline
def is_full_for(game: Game, unit: Unit, hex: int) -> bool:
    """STACK-1, RUL-9."""
    return unit.category == Category.VEHICLE and game.marks[hex] & Mark.FULL << unit.side != 0


@inline
def has_counter(game: Game, side: int, hex: int) -> bool:
    return game.marks[hex] & (Mark.BODY | Mark.DUMMY) << side != 0


@rule
def vehicles_in(board: Board, game: Game, side: int, hex: int) -> int:
    count = 0
    for index in rows(board, side):
        unit = game.units[index]
        count += int(unit.hex == hex and unit.status == Status.ON_MAP and unit.category == Category.VEHICLE)
    return count


@rule
def recount(board: Board, game: Game, side: int, hex: int) -> None:
    marks = vehicles = 0
    for index in rows(board, side):
        unit = game.units[index]
        if unit.hex != hex or unit.status != Status.ON_MAP:
            continue
        if is_ground(unit) or unit.category == Category.UNKNOWN:
            marks |= Mark.BODY
        elif unit.category == Category.DUMMY:
            marks |= Mark.DUMMY
        if unit.category == Category.VEHICLE and (index != game.flow.active or game.flow.phase != Phase.MOVE):
            vehicles += 1
    if vehicles >= VEHICLE_LIMIT:
        marks |= Mark.FULL
    before = game.marks[hex]
    game.marks[hex] = before & ~(PRESENCE << side) | marks << side
    if before & SHARED == SHARED and not marks & Mark.BODY:
        _end_fight(board, game, 1 - side, hex)


@rule
def _end_fight(board: Board, game: Game, side: int, hex: int) -> None:
    """RUL-16."""
    for index in rows(board, side):
        if game.units[index].hex == hex:
            game.units[index].intruder = False


@rule
def recount_all(board: Board, game: Game) -> None:
    for hex in range(board.size):
        game.marks[hex] &= ~(PRESENCE | PRESENCE << 1)
    for side in range(2):
        for index in rows(board, side):
            unit = game.units[index]
            if unit.status == Status.ON_MAP and not game.marks[unit.hex] & Mark.BODY << side:
                recount(board, game, side, unit.hex)


@inline
def rides_in(unit: Unit, carrier: int) -> bool:
    """Every passenger names its carrier as `partner`. The carrier names only one of them."""
    return unit.status == Status.RIDING and unit.partner == carrier


@rule
def bring_along(board: Board, game: Game, index: int) -> None:
    """Passengers follow their carrier to its hex, off the map, or out of play."""
    carrier = game.units[index]
    if carrier.partner == NONE or carrier.status == Status.RIDING:
        return
    for other in rows(board, carrier.side) if board.packed else range(carrier.partner, carrier.partner + 1):
        passenger = game.units[other]
        if rides_in(passenger, index):
            passenger.hex = carrier.hex
            if not is_in_play(carrier):
                passenger.status, passenger.partner, carrier.partner = carrier.status, NONE, NONE
