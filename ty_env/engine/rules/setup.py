"""Set-up: the entry edge, then each side's counters and works, the defender's first."""

from ty_env.engine.actions import DIRECTIONS, HEXES, Verb, ask, chosen_unit, offer, unit_action
from ty_env.engine.events import EVERYONE, What, announce, owner, tell
from ty_env.engine.geometry.hexes import in_zone
from ty_env.engine.hooks.turn import adjust_chosen_place, adjust_first_to_set_up
from ty_env.engine.jit import inline, rule
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import MAX_HEXES, NONE, Category, Mark, Stage, Status, Work
from ty_env.engine.records.game import Game, Unit
from ty_env.engine.rules.moving.mounting import load, seat_passengers
from ty_env.engine.rules.moving.stacking import recount, vehicles_in
from ty_env.engine.rules.spotting import spot_after_setup, take_cover
from ty_env.engine.rules.turns import resume_play
from ty_env.engine.rules.zones import enemy_in_the_way, slide
from ty_env.engine.units import kind_of, rows

FRESH_SHIFT = 8


@rule
def begin_setup(board: Board, game: Game) -> None:
    for side in range(2):
        if board.armies[side].edge_choices and game.sides[side].entry_edge == NONE:
            game.flow.phasing = side
            ask(game, side, Stage.ENTRY_EDGE)
            return
    game.flow.phasing, game.flow.stage = adjust_first_to_set_up(board, 1 - board.attacker), Stage.SETUP_NEXT


@rule
def list_edges(board: Board, game: Game) -> None:
    for edge in range(4):
        if board.armies[game.flow.phasing].edge_choices >> edge & 1:
            offer(game, Verb.NORTH + edge)


@rule
def choose_edge(board: Board, game: Game, action: int) -> None:
    side = game.flow.phasing
    game.sides[side].entry_edge = action - Verb.NORTH
    announce(game, owner(board, side), What.ENTRY_EDGE, side, NONE, action - Verb.NORTH, 0)
    game.flow.stage = Stage.SETUP_START


@inline
def _rank(board: Board, unit: Unit) -> int:
    """Vehicles go first, so that troops can board them, and small zones before those that might fill them."""
    wheeled = unit.category == Category.VEHICLE or (board.packed and kind_of(board, unit).gear.soft)
    return MAX_HEXES * int(not wheeled) + board.zone_sizes[unit.zone]


@rule
def _next_counter(board: Board, game: Game, group: int) -> int:
    best = NONE
    for index in rows(board, game.flow.phasing):
        unit = game.units[index]
        due = unit.status == Status.UNPLACED and unit.group == group
        if due and (best == NONE or _rank(board, unit) < _rank(board, game.units[best])):
            best = index
    return best


@rule
def list_groups(board: Board, game: Game) -> None:
    """A group goes by its first unit."""
    for index in rows(board, game.flow.phasing):
        unit = game.units[index]
        if unit.status == Status.UNPLACED and _next_counter(board, game, unit.group) == index:
            offer(game, unit_action(index))


@rule
def next_work(game: Game) -> int:
    for work in range(4):
        if game.sides[game.flow.phasing].orders.works[work] > 0:
            return work
    return NONE


@rule
def next_placement(board: Board, game: Game) -> None:
    """Ungrouped counters, then groups, then works. `flow.active` is the counter just placed, if any."""
    flow = game.flow
    group = game.units[flow.active].group if flow.active != NONE else NONE
    flow.active = _next_counter(board, game, group)
    if flow.active != NONE:
        ask(game, flow.phasing, Stage.PLACE)
        return
    flow.anchor = NONE
    for index in rows(board, flow.phasing):
        if game.units[index].status == Status.UNPLACED:
            ask(game, flow.phasing, Stage.GROUP)
            return
    if next_work(game) != NONE:
        ask(game, flow.phasing, Stage.WORKS)
    else:
        _end_setup(board, game)


@rule
def choose_group(board: Board, game: Game, action: int) -> None:
    game.flow.active, game.flow.stage = chosen_unit(game, action), Stage.ANCHOR


@rule
def choose_anchor(board: Board, game: Game, action: int) -> None:
    game.sides[game.flow.phasing].groups_placed += 1
    game.flow.anchor, game.flow.stage = action - HEXES, Stage.PLACE


@rule
def place(board: Board, game: Game, action: int) -> None:
    index = game.flow.active
    unit = game.units[index]
    if action < HEXES:
        load(game, index, chosen_unit(game, action))
    else:
        hex = adjust_chosen_place(board, game, unit, action - HEXES)
        unit.status, unit.hex = Status.ON_MAP, slide(board, game, unit, hex)
        take_cover(board, unit)
        recount(board, game, unit.side, unit.hex)
        if unit.partner != NONE:
            seat_passengers(board, game, index)
    tell(game, owner(board, unit.side), What.SETS_UP, index, 0, 0, 0)
    game.flow.stage = Stage.PLACE_FACING if unit.category == Category.VEHICLE else Stage.SETUP_NEXT


@rule
def place_facing(board: Board, game: Game, action: int) -> None:
    game.units[game.flow.active].facing = action - DIRECTIONS
    tell(game, owner(board, game.flow.phasing), What.FACES, game.flow.active, action - DIRECTIONS, 0, 0)
    game.flow.stage = Stage.SETUP_NEXT


@inline
def with_fresh_works(marks: int) -> int:
    return marks & ~Mark.FRESH | (marks & Mark.FRESH) >> FRESH_SHIFT


@rule
def list_work_sites(board: Board, game: Game) -> None:
    """RUL-31, RUL-54. A work with nowhere to go is given up."""
    side, work = game.flow.phasing, next_work(game)
    same = int(Mark.ENTRENCHMENT if work == Work.ENTRENCHMENT else Mark.DITCH)
    if work >= Work.MINEFIELD:
        same = Mark.MINE | Mark.SECRET_MINE << side
    for hex in range(board.size):
        marks = with_fresh_works(game.marks[hex])
        if not in_zone(board, hex, board.armies[side].works_zone) or marks & (
            same | enemy_in_the_way(board, side)
        ):
            continue
        if not (work == Work.DITCH and marks & Mark.BODY << side and vehicles_in(board, game, side, hex)):
            offer(game, HEXES + hex)
    if game.legal_count == 0:
        offer(game, Verb.PASS)


@rule
def place_work(board: Board, game: Game, action: int) -> None:
    """ENT-1, MINE-1."""
    side, work, hex = game.flow.phasing, next_work(game), action - HEXES
    game.sides[side].orders.works[work] -= 1
    game.flow.stage = Stage.SETUP_NEXT
    if action == Verb.PASS:
        return
    if work == Work.HIDDEN_MINEFIELD or (work == Work.MINEFIELD and board.options.night):
        game.marks[hex] |= Mark.SECRET_MINE << side
        game.sides[side].mines_unfound += 1
    else:
        game.marks[hex] |= (Mark.ENTRENCHMENT, Mark.DITCH, Mark.MINE)[work] << FRESH_SHIFT
    announce(game, owner(board, side), What.WORKS, side, hex, work, 0)


@rule
def _end_setup(board: Board, game: Game) -> None:
    flow = game.flow
    for hex in range(board.size):
        game.marks[hex] = with_fresh_works(game.marks[hex])
    game.sides[flow.phasing].deployed = True
    announce(game, EVERYONE, What.DEPLOYED, flow.phasing, NONE, 0, 0)
    if game.sides[1 - flow.phasing].deployed:
        spot_after_setup(board, game)
        resume_play(board, game)
    else:
        flow.phasing, flow.stage = 1 - flow.phasing, Stage.SETUP_NEXT
