"""Lines of sight and of fire."""

from ty_env.engine.geometry.hexes import distance, hex_at
from ty_env.engine.hooks.sight import adjust_horizon, adjust_smoke, makes_out
from ty_env.engine.jit import inline, rule
from ty_env.engine.packs.night.records import SCREEN
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import NONE, Mark
from ty_env.engine.records.game import Game, Unit
from ty_env.engine.units import kind_of

NIGHT_SIGHT = 10
THERMAL_SIGHT_IN_SMOKE = 10
ANY_SMOKE = Mark.SMOKE | SCREEN


@inline
def ground_allows(board: Board, a: int, b: int) -> bool:
    """Whether heights, cover and night leave a line open. Markers and units may still close it."""
    return board.sight[a][b >> 6] >> (b & 63) & 1 != 0


@inline
def within_sight(board: Board, game: Game, start: int, end: int) -> bool:
    """The same, with the light and the weather of the moment."""
    return ground_allows(board, end, start) and adjust_horizon(board, game, start, end, True)


@inline
def _blocks(board: Board, game: Game, hex: int, high: int, low: int, obstacles: int) -> bool:
    """RUL-15, for a hex between a higher and a lower end. Smoke fills every level (RUL-38)."""
    if hex == NONE:
        return False
    ground, top, marks = board.hexes[hex], board.hexes[high].level, game.marks[hex] & obstacles
    if ground.level > top or marks & ANY_SMOKE:
        return True
    if ground.level == top:
        return ground.cover or marks != 0
    return ground.cover and ground.level >= board.hexes[low].level and distance(board, hex, low) == 1


@inline
def _sextant(dq: int, dr: int) -> tuple[int, int, int, int, int]:
    """An offset as a steps along one direction and b along the next: a, b, the first, and the turn in q."""
    if dq >= 0:
        return dq, dr, 1, 0, -1
    if dq + dr >= 0:
        return dq + dr, -dq, 0, 1, -1
    return dr, -dq - dr, -1, 1, 0


@rule
def line_is_clear(board: Board, game: Game, start: int, end: int, obstacles: int) -> bool:
    """LOF-1, LOF-2, RUL-14. Given `obstacles`, it takes for granted that the ground alone allows the line.

    The line meets each ring around `start` between two hexes, `past` parts in `length` from the first. It
    crosses those that it comes within `reach` thirds of, and runs along their hexside if it crosses neither.
    """
    if start > end:
        start, end = end, start
    high, low = (start, end) if board.hexes[start].level >= board.hexes[end].level else (end, start)
    q, row = int(board.hexes[start].q), int(board.hexes[start].row)
    a, b, step_q, step_row, turn_q = _sextant(board.hexes[end].q - q, board.hexes[end].row - row)
    turn_row = 1 if step_row == 0 else step_q
    length, past = a + b, 0
    reach = length + max(a, b)
    for _ in range(1, length):
        q, row, past = q + step_q, row + step_row, past + b
        if past >= length:
            q, row, past = q + turn_q, row + turn_row, past - length
        crosses_first, crosses_second = 3 * past < reach, 3 * (length - past) < reach
        first, second = hex_at(board, q, row), hex_at(board, q + turn_q, row + turn_row)
        if obstacles and not (game.marks[max(first, 0)] | game.marks[max(second, 0)]) & obstacles:
            continue
        meets_first = crosses_first or not crosses_second
        first_blocks = meets_first and _blocks(board, game, first, high, low, obstacles)
        if first_blocks and crosses_first:
            return False
        if (crosses_second or first_blocks) and _blocks(board, game, second, high, low, obstacles):
            return False
    return True


@inline
def sees(board: Board, game: Game, start: int, end: int, thermal: bool, obstacles: int) -> bool:
    """SMOKE-2, RUL-38."""
    if not (ground_allows(board, start, end) and adjust_horizon(board, game, start, end, True)):
        return False
    hexes = distance(board, start, end)
    smoke = adjust_smoke(board, hexes, ANY_SMOKE if hexes > (THERMAL_SIGHT_IN_SMOKE if thermal else 1) else 0)
    return not game.marks[start] & smoke and line_is_clear(board, game, start, end, obstacles | smoke)


@rule
def has_line_of_sight(board: Board, game: Game, unit: Unit, hex: int) -> bool:
    """LOF-3."""
    return sees(board, game, unit.hex, hex, kind_of(board, unit).thermal, Mark.WRECK)


@rule
def has_line_of_fire(board: Board, game: Game, unit: Unit, hex: int) -> bool:
    """LOF-1."""
    if not makes_out(board, game, unit, False, hex, True):
        return False
    return sees(board, game, unit.hex, hex, kind_of(board, unit).thermal, Mark.WRECK | Mark.BODY << unit.side)
