"""A side's view as the numbers that a network reads."""

from typing import Annotated

from ty_env.engine.features.action_targets import write_targets
from ty_env.engine.features.actions import write_actions
from ty_env.engine.features.rows import ActionRow, Cell, Globals, UnitRow
from ty_env.engine.features.situation import fill_situation
from ty_env.engine.features.state import write_cells, write_globals, write_units
from ty_env.engine.jit import pointer_to, rule, zero
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import MAX_EDGE, MAX_UNITS, SOVIET
from ty_env.engine.records.fields import F32, Array, record
from ty_env.engine.records.game import MAX_LEGAL, Game
from ty_env.portable.interface.exports import Error, exported, fitted
from ty_env.portable.interface.memory import Session, known_board, session_at, view_of
from ty_env.portable.interface.records import NAMES, size_of
from ty_env.portable.interface.views import viewing_fault

_GLOBALS, _UNITS, _ACTIONS, _PLANES, _TARGETS = range(len(NAMES["features"]))
_WIDTHS = (*(size_of(row) // 4 for row in (Globals, UnitRow, ActionRow, Cell)), 2)


@record
class _UnitRows:
    rows: Annotated[Array[UnitRow], 2 * MAX_UNITS]


@record
class _ActionRows:
    rows: Annotated[Array[ActionRow], MAX_LEGAL]


@record
class _Cells:
    rows: Annotated[Array[Cell], MAX_EDGE * MAX_EDGE]


@record
class _Floats:
    at: Annotated[Array[F32], 2 * MAX_LEGAL]


_globals_at, _units_at, _actions_at = pointer_to(Globals), pointer_to(_UnitRows), pointer_to(_ActionRows)
_cells_at, _floats_at = pointer_to(_Cells), pointer_to(_Floats)


@rule
def _write(
    session: Session, board: Board, view: Game, side: int, part: int, rows: int, columns: int, out: int
) -> None:
    threat_map, scratch = session.threat_maps[side], session.scratch
    fill_situation(board, view, side, threat_map, scratch.situation)
    if part == _GLOBALS:
        write_globals(board, view, scratch.situation, _globals_at(out))
    elif part == _UNITS:
        write_units(board, view, scratch.situation, threat_map, _units_at(out).rows, 0, rows)
    elif part == _ACTIONS:
        write_actions(board, view, threat_map, scratch, _actions_at(out).rows, 0)
    elif part == _PLANES:
        for cell in range(board.height * columns):
            zero(_cells_at(out).rows[cell])
        write_cells(board, view, scratch.situation, threat_map, _cells_at(out).rows, columns)
    else:
        write_targets(board, view, rows, columns, session.targets, 0)  # type: ignore[arg-type]
        for place in range(2 * view.legal_count):
            _floats_at(out).at[place] = session.targets[place % 2][place // 2]


@exported("TyGame *", "int32_t", "int32_t", "int32_t", "int32_t", "float *", "int32_t")
def ty_features(game: int, side: int, part: int, rows: int, columns: int, out: int, size: int) -> int:
    """One part of a side's features, row after row. Returns the number of floats.

    TY_FEATURES_GLOBALS is one row. UNITS has `rows` for the side's own units and as many for the enemy's.
    ACTIONS has a row for each legal action. PLANES has one for each hex, in lines of `columns` hexes.
    TARGETS has two numbers for each legal action: the row of UNITS and the row of PLANES that it names, or
    TY_NONE. With 0 for `rows` or `columns`, the battle's own size is used.
    """
    fault = viewing_fault(game, side, SOVIET)
    if fault != 0:
        return fault
    session = session_at(game)
    board, view = known_board(session, side), view_of(session, side)
    fewest = max(board.armies[0].rows, board.armies[1].rows, 1)
    rows, columns = fewest if rows == 0 else rows, board.width if columns == 0 else columns
    if not (fewest <= rows <= MAX_UNITS and board.width <= columns <= MAX_EDGE and 0 <= part <= _TARGETS):
        return Error.BAD_ARGUMENT
    lengths = (1, 2 * rows, int(view.legal_count), board.height * columns, int(view.legal_count))
    count = fitted(out, size, lengths[part] * _WIDTHS[part], 4)
    if count > 0 and out != 0:
        _write(session, board, view, side, part, rows, columns, out)
    return count
