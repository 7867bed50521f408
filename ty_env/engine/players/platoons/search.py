"""Looking for an enemy that has not been seen, under double-blind fog."""

from ty_env.engine.geometry.hexes import distance
from ty_env.engine.jit import inline, lowest_bit, rule, without_lowest_bit
from ty_env.engine.players.platoons.estimate import is_searched
from ty_env.engine.players.platoons.records import Command, Order
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import NONE, Status
from ty_env.engine.records.game import Game
from ty_env.engine.units import holds_ground, rows

APART = 3
"""Two platoons search so many hexes apart, if they can."""


@inline
def _mark(command: Command, hex: int) -> None:
    command.searched[hex >> 6] |= 1 << (hex & 63)


@rule
def forget_search(board: Board, command: Command) -> None:
    for word in range(board.size + 63 >> 6):
        command.searched[word] = 0


@rule
def note_searched(board: Board, view: Game, side: int, command: Command) -> None:
    """SPOT-3: open ground is searched from anywhere in sight, and cover from beside it."""
    for index in rows(board, side):
        unit = view.units[index]
        if not holds_ground(unit):
            continue
        _mark(command, unit.hex)
        for word in range(board.size + 63 >> 6):
            bits = board.sight[unit.hex][word] & ~command.searched[word]
            while bits:
                hex = 64 * word + lowest_bit(bits)
                bits = without_lowest_bit(bits)
                if not board.hexes[hex].cover or distance(board, unit.hex, hex) <= 1:
                    _mark(command, hex)
    for index in rows(board, 1 - side):
        hex = view.units[index].hex
        if view.units[index].status == Status.ON_MAP:  # If it is lost from sight, the search begins there.
            command.searched[hex >> 6] &= ~(1 << (hex & 63))


@rule
def enemy_zones(board: Board, enemy: int) -> int:
    """Bits of the zones where a side sets up or enters."""
    army, zones = board.armies[enemy], 0
    for place in range(army.pool_size):
        zones |= 1 << army.pool[place].zone if army.pool[place].zone != NONE else 0
    return zones


@rule
def hex_to_search(board: Board, command: Command, number: int, zones: int) -> int:
    """For a platoon: a near hex of some zones with much beside it still to search. NONE starts afresh."""
    centre, best, best_score = command.platoons[number].centre, NONE, -1000
    for hex in range(board.size):
        if not board.zones[hex] & zones or is_searched(command, hex):
            continue
        score = 3 * int(board.hexes[hex].cover) - distance(board, centre, hex)
        for direction in range(6):
            beyond = board.hexes[hex].neighbour[direction]
            score += int(beyond != NONE and not is_searched(command, beyond))
        for other in range(number if score > best_score else 0):
            taken = command.platoons[other]
            if taken.order == Order.ASSAULT and 0 <= taken.place < board.size:
                score -= 8 * int(distance(board, taken.place, hex) < APART)
        if score > best_score:
            best, best_score = hex, score
    if best == NONE:
        forget_search(board, command)
    return best
