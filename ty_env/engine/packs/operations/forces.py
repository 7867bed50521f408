"""Which force a counter belongs to, and what its briefing forbids."""

from ty_env.engine.events import EVERYONE, tell
from ty_env.engine.hooks.fire import adjust_column, adjust_result
from ty_env.engine.hooks.movement import adjust_mobility, on_entered
from ty_env.engine.jit import extends, inline, rule
from ty_env.engine.packs.operations.records import SLOTS, Briefing, Events, Harm, first_slot
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import NONE, Category, Fog, Mark, Result, Status
from ty_env.engine.records.game import Game, Unit
from ty_env.engine.rules.combat.results import destroy
from ty_env.engine.rules.spotting import respot
from ty_env.engine.units import is_air, kind_of, rows


@rule
def listed_row(board: Board, unit: Unit) -> int:
    """Its row of the printed list, or NONE. Views, samples and positions order their rows otherwise."""
    army, slot = board.armies[unit.side], first_slot(unit.label, unit.kind)
    while unit.kind != NONE and army.terms.list_slots[slot] > 0:
        row = army.terms.list_slots[slot] - 1
        if army.pool[row].label == unit.label and army.pool[row].kind == unit.kind:
            return row
        slot = (slot + 1) % SLOTS
    return NONE


@inline
def force_of(board: Board, unit: Unit) -> int:
    row = listed_row(board, unit)
    return 0 if row == NONE else int(board.armies[unit.side].terms.briefed_as[row])


@inline
def briefing_of(board: Board, unit: Unit) -> Briefing:
    return board.armies[unit.side].terms.briefings[force_of(board, unit)]


@inline
def is_boxed(board: Board, unit: Unit) -> bool:
    """FEW-11. A passenger goes by its carrier."""
    box = board.armies[unit.side].terms.box
    waits = unit.status == Status.WAITING and unit.category != Category.AIRCRAFT
    return waits and box != NONE and unit.zone == box


@rule
def first_turn(board: Board, unit: Unit) -> int:
    """In which a waiting unit may enter."""
    opens = board.armies[unit.side].terms.box_opens if is_boxed(board, unit) else 1
    return max(briefing_of(board, unit).arrives, opens, 1)


@inline
def is_due(board: Board, game: Game, unit: Unit) -> bool:
    return game.flow.turn >= first_turn(board, unit)


@inline
def preparation_of(board: Board, unit: Unit) -> int:
    """FEW-23, in turns."""
    return int(briefing_of(board, unit).preparation) if board.packs.order_delay else 0


@extends(adjust_mobility, "timetable")
def forbid_immobile_move(board: Board, unit: Unit, may_move: bool) -> bool:
    return may_move and not briefing_of(board, unit).immobile


@extends(adjust_column, "timetable")
def forbid_shot(board: Board, game: Game, firer: Unit, weapon: int, target: Unit, column: int) -> int:
    return column if column == NONE or briefing_of(board, target).harmed_by == Harm.ANYTHING else NONE


@extends(adjust_result, "timetable")
def ignore_result_if_immune(board: Board, game: Game, index: int, result: int) -> int:
    return result if briefing_of(board, game.units[index]).harmed_by == Harm.ANYTHING else int(Result.MISS)


@inline
def can_be_overrun(board: Board, unit: Unit) -> bool:
    return unit.status == Status.ON_MAP and briefing_of(board, unit).harmed_by == Harm.OVERRUN


@extends(on_entered, "timetable")
def overrun(board: Board, game: Game, index: int, left: int) -> None:
    tank = game.units[index]
    arrived = tank.status == Status.ON_MAP and kind_of(board, tank).tank
    if not (arrived and game.marks[tank.hex] & Mark.BODY << 1 - tank.side):
        return
    for other in rows(board, 1 - tank.side):
        if game.units[other].hex == tank.hex and can_be_overrun(board, game.units[other]):
            tell(game, EVERYONE, Events.OVERRUN, other, 0, 0, 0)
            destroy(board, game, other)
            respot(board, game)


@inline
def is_known(board: Board, enemy: Unit) -> bool:
    """A counter on the ground whose hex its enemy knows."""
    seen = board.options.fog != Fog.DOUBLE_BLIND or enemy.spotted
    return enemy.status == Status.ON_MAP and not is_air(enemy) and seen
