"""Distances and directions on the grid."""

from ty_env.engine.jit import inline, precomputes, rule
from ty_env.engine.records.board import NO_OFFSET, Board
from ty_env.engine.records.codes import NONE, Direction, Edge

STEP_Q = (1, 0, -1, -1, 0, 1)
STEP_ROW = (0, 1, 1, 0, -1, -1)
_STEPS = sum((STEP_Q[way] + 1 | STEP_ROW[way] + 1 << 2) << 4 * way for way in range(6))
"""The same in four bits each, since looking in a tuple would branch."""


@inline
def _offset(board: Board, a: int, b: int) -> int:
    return NO_OFFSET + board.grid_places[b] - board.grid_places[a]


@inline
def distance(board: Board, a: int, b: int) -> int:
    return board.distances[_offset(board, a, b)]


@inline
def hex_at(board: Board, q: int, row: int) -> int:
    column = q + (row >> 1)
    return row * board.width + column if 0 <= column < board.width and 0 <= row < board.height else NONE


@inline
def opposite(direction: int) -> int:
    return direction + 3 if direction < 3 else direction - 3


@inline
def in_zone(board: Board, hex: int, zone: int) -> bool:
    return zone != NONE and board.zones[hex] >> zone & 1 != 0


@inline
def _along(direction: int, dq: int, dr: int) -> int:
    step_q, step_row = (_STEPS >> 4 * direction & 3) - 1, (_STEPS >> 4 * direction + 2 & 3) - 1
    return step_q * (2 * dq + dr) + step_row * (dq + 2 * dr)


@inline
def alignment(board: Board, hex: int, direction: int, other: int) -> int:
    """How far `other` lies in a direction from `hex`, in half hexes."""
    start, end = board.hexes[hex], board.hexes[other]
    return _along(direction, end.q - start.q, end.row - start.row)


@inline
def in_front(board: Board, hex: int, facing: int, other: int) -> bool:
    """RUL-17: within the wedge between the rows that run forward-left and forward-right."""
    return board.fronts[_offset(board, hex, other)] >> facing & 1 != 0


@precomputes
def precompute_offsets(board: Board) -> None:
    """Fill the tables that `distance` and `in_front` read."""
    stride = 2 * board.width + 1
    for hex in range(board.size):
        board.grid_places[hex] = stride * board.hexes[hex].row + board.hexes[hex].q
    for dr in range(1 - board.height, board.height):
        for dq in range(-board.width - (dr >> 1), board.width - (dr >> 1)):
            offset, hexes, fronts = NO_OFFSET + stride * dr + dq, max(abs(dq), abs(dr), abs(dq + dr)), 0
            for facing in range(6):
                fronts |= int(0 < hexes <= _along(facing, dq, dr)) << facing
            board.distances[offset], board.fronts[offset] = hexes, fronts


@rule
def toward(board: Board, hex: int, other: int) -> int:
    """The step that stays on the map and heads most directly for another hex."""
    best, best_alignment = 0, -1000
    for direction in range(6):
        along = alignment(board, hex, direction, other)
        if along > best_alignment and board.hexes[hex].neighbour[direction] != NONE:
            best, best_alignment = direction, along
    return best


@rule
def leads_inward(edge: int, direction: int) -> bool:
    if edge == Edge.NORTH or edge == Edge.SOUTH:
        return STEP_ROW[direction] == (1 if edge == Edge.NORTH else -1)
    eastward = direction <= Direction.SE or direction == Direction.NE
    return eastward == (edge == Edge.WEST)
