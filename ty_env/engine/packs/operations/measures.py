"""What victory terms measure (FEW-35). On a view, only the present value means anything."""

from ty_env.engine.dice import pick
from ty_env.engine.geometry.hexes import in_zone
from ty_env.engine.hooks.movement import on_entered
from ty_env.engine.hooks.secrets import on_sample
from ty_env.engine.hooks.turn import on_turn_end
from ty_env.engine.jit import extends, inline, rule
from ty_env.engine.packs.operations.forces import force_of, listed_row
from ty_env.engine.packs.operations.records import Measure, Term
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import MAX_EDGE, NONE, Category, Status
from ty_env.engine.records.game import Game, Unit
from ty_env.engine.rules.early_endings import has_units
from ty_env.engine.rules.goals import units_in
from ty_env.engine.units import holds_ground, is_ground, is_in_play, rows

Reading = tuple[int, int, int]
"""A value now, and the lowest and highest that it may yet end at."""


@inline
def is_counted(board: Board, term: Term, unit: Unit) -> bool:
    row = listed_row(board, unit)
    return row != NONE and term.counted[row] != 0


@inline
def _ended(game: Game, unit: Unit) -> int:
    return int(unit.shown.ended) if unit.shown.ended else int(game.flow.turn)


@inline
def _is_lost(unit: Unit) -> bool:
    return unit.status == Status.DESTROYED or unit.status == Status.WITHDRAWN


@inline
def _has_left(board: Board, game: Game, term: Term, unit: Unit) -> bool:
    out = unit.status == Status.EXITED and unit.hex != NONE and in_zone(board, unit.hex, term.zone)
    return out and _ended(game, unit) <= term.deadline


@extends(on_turn_end, "victory_points")
def record_exit_turns(board: Board, game: Game) -> None:
    for side in range(2 if board.terms.has_outcome else 0):
        for index in rows(board, side):
            unit = game.units[index]
            if _is_lost(unit) or unit.status == Status.EXITED:
                unit.shown.ended = _ended(game, unit)


@extends(on_entered, "victory_points")
def note_reach(board: Board, game: Game, index: int, left: int) -> None:
    unit = game.units[index]
    terms = board.armies[unit.side].terms
    for place in range(terms.term_count if holds_ground(unit) else 0):
        term = terms.victory_terms[place]
        if term.measure == Measure.REACH and in_zone(board, unit.hex, term.zone):
            game.sides[unit.side].kept.reached = True


@extends(on_sample, "victory_points")
def guess_reach(board: Board, game: Game, enemy: int) -> None:
    """The later it is, the likelier."""
    terms = board.armies[enemy].terms
    for place in range(terms.term_count):
        if terms.victory_terms[place].measure == Measure.REACH:
            game.sides[enemy].kept.reached = pick(game.dice, board.turns) < game.flow.turn - 1


@inline
def is_fighting(board: Board, game: Game, side: int) -> bool:
    return has_units(board, game, side, Category.HELICOPTER)


@rule
def _tally(board: Board, game: Game, term: Term) -> Reading:
    count = to_come = 0
    for index in rows(board, term.side):
        unit = game.units[index]
        if not is_counted(board, term, unit):
            continue
        if is_in_play(unit):
            to_come += 2 if game.flow.turn <= term.doubled_until else int(game.flow.turn <= term.deadline)
        elif term.measure == Measure.LOSSES:
            count += int(_is_lost(unit) and _ended(game, unit) <= term.deadline)
        elif _has_left(board, game, term, unit):
            count += 1 + int(_ended(game, unit) <= term.doubled_until)
    return count, count, count + to_come


@rule
def _survivors_out(board: Board, game: Game, term: Term, force: int) -> Reading:
    """How many counted units have left, or 0 while any survivor has not. A damaged vehicle is abandoned."""
    out = behind = astray = 0
    for index in rows(board, term.side):
        unit = game.units[index]
        belongs = is_counted(board, term, unit) if force == NONE else force_of(board, unit) == force
        if not (belongs and is_ground(unit)) or _is_lost(unit) or unit.status == Status.ABSENT:
            continue
        if _has_left(board, game, term, unit):
            out += int(is_counted(board, term, unit))
        elif unit.status == Status.EXITED:
            astray += 1
        elif not unit.damaged:
            behind += 1
    now = out if behind + astray == 0 else 0
    return now, now, 0 if astray else out + behind * int(game.flow.turn <= term.deadline)


@rule
def _company_out(board: Board, game: Game, term: Term) -> Reading:
    now = highest = 0
    for force in range(63):
        if term.forces >> force & 1:
            value, _, most = _survivors_out(board, game, term, force)
            now, highest = max(now, value), max(highest, most)
    return now, now, highest


@rule
def _share_lost(board: Board, game: Game, side: int) -> float:
    army = board.armies[side]
    listed = lost = 0
    for row in range(army.pool_size):
        unit = army.pool[row]
        listed += int(unit.category <= Category.HELICOPTER and (is_in_play(unit) or unit.lot > 0))
    for index in rows(board, side):
        lost += int(game.units[index].category <= Category.HELICOPTER and _is_lost(game.units[index]))
    return lost / max(listed, 1)


@rule
def _line(board: Board, game: Game, term: Term) -> int:
    """Goes north one occupied row at a time, until too many are on it or south of it."""
    line, passed = MAX_EDGE, 0
    while passed <= term.amount and line >= 0:
        south, line, count = line, NONE, 0
        for index in rows(board, term.side):
            unit = game.units[index]
            row = int(board.hexes[unit.hex].row) if unit.status == Status.ON_MAP else MAX_EDGE
            if line <= row < south and is_counted(board, term, unit):
                line, count = row, count + 1 if row == line else 1
        passed += count
    return line + 1


@rule
def _ground(board: Board, game: Game, term: Term) -> Reading:
    """It counts as settled once the enemy has nothing left to contest it with."""
    present = units_in(board, game, term.side, term.zone) > 0 or term.measure == Measure.CLEAR
    alone = term.measure == Measure.OCCUPY or units_in(board, game, 1 - term.side, term.zone) == 0
    now = int(present and alone)
    lowest = 0 if is_fighting(board, game, 1 - term.side) else now
    return now, lowest, 1 if is_fighting(board, game, term.side) else now


@rule
def read(board: Board, game: Game, term: Term) -> Reading:
    side = game.sides[term.side]
    if term.measure == Measure.EXITS or term.measure == Measure.LOSSES:
        return _tally(board, game, term)
    if term.measure == Measure.SURVIVORS_OUT:
        return _survivors_out(board, game, term, NONE)
    if term.measure == Measure.COMPANY_OUT:
        return _company_out(board, game, term)
    if term.measure == Measure.HEAVIER_LOSSES:
        now = int(_share_lost(board, game, term.side) > _share_lost(board, game, 1 - term.side))
        both = is_fighting(board, game, 0) and is_fighting(board, game, 1)
        return now, 0 if both else now, 1 if both else now
    if term.measure == Measure.LINE:
        return _line(board, game, term), 0, MAX_EDGE
    if term.measure == Measure.REACH:
        now = int(side.kept.reached)
        return now, now, 1 if is_fighting(board, game, term.side) else now
    if term.measure == Measure.TRANSFER:
        return int(side.shown.transferred), int(side.shown.transferred), 1
    return _ground(board, game, term)
