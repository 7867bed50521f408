"""Distances and directions on the grid."""

from ty_env.engine.jit import inline, rule
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import NONE, Direction, Edge

STEP_Q = (1, 0, -1, -1, 0, 1)
STEP_ROW = (0, 1, 1, 0, -1, -1)
_STEPS = sum((STEP_Q[way] + 1 | STEP_ROW[way] + 1 << 2) << 4 * way for way in range(6))
"""The same in four bits each, since looking in a tuple would branch."""


@inline
def distance(board: Board, a: int, b: int) -> int:
    dq = board.hexes[b].q - board.hexes[a].q
    dr = board.hexes[b].row - board.hexes[a].row
    return max(abs(dq), abs(dr), abs(dq + dr))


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
def alignment(board: Board, hex: int, direction: int, other: int) -> int:
    """How far `other` lies in a direction from `hex`, in half hexes."""
    dq = board.hexes[other].q - board.hexes[hex].q
    dr = board.hexes[other].row - board.hexes[hex].row
    step_q, step_row = (_STEPS >> 4 * direction & 3) - 1, (_STEPS >> 4 * direction + 2 & 3) - 1
    return step_q * (2 * dq + dr) + step_row * (dq + 2 * dr)


@inline
def in_front(board: Board, hex: int, facing: int, other: int) -> bool:
    """RUL-17: within the wedge between the rows that run forward-left and forward-right."""
    return (other != hex) & (alignment(board, hex, facing, other) >= distance(board, hex, other))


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
