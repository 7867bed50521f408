"""A game as one side knows it (RUL-30, RUL-69), in the same record.

Enemy rows are in the order of their handles. A row of which nothing is known has the status UNKNOWN, and an
anonymous counter has no kind. The legal actions are those of the true game if the side is to act, else none.
"""

from ty_env.engine.compiler import copy, inline, rule, zero
from ty_env.engine.hooks.secrets import on_redact
from ty_env.engine.play import copy_game, copy_moment
from ty_env.engine.questions import drop_question
from ty_env.engine.records.blanks import blank_unit
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import (
    MASKED,
    MAX_UNITS,
    NONE,
    UMPIRE,
    Category,
    Fog,
    Loading,
    Mark,
    Phase,
    Stage,
    Status,
)
from ty_env.engine.records.game import Flow, Game, Side, Unit
from ty_env.engine.rules.setup import with_fresh_works
from ty_env.engine.rules.stacking import PRESENCE
from ty_env.engine.tokens import remove_token
from ty_env.engine.units import carrier_of, handle_index, is_air, rows


@rule
def redact(board: Board, game: Game, side: int, view: Game) -> None:
    """`side` may be UMPIRE, who knows all but the dice."""
    if side == UMPIRE or board.options.fog == Fog.NONE:
        copy_game(board, game, view)
        for hex in range(board.size):
            view.marks[hex] = _with_works_shown(view.marks[hex])
    else:
        copy_moment(game, view)
        _redact_marks(board, game, side, view)
        _redact_own_units(board, game, side, view)
        _redact_enemy_units(board, game, 1 - side, view)
        _redact_enemy_side(board, 1 - side, view.sides[1 - side])
        _redact_flow(board, game, side, view)
        _redact_tokens(side, view)
        on_redact(board, game, side, view)
    zero(view.dice)
    if side != UMPIRE and game.flow.to_act != side:
        view.legal_count = 0


@inline
def _with_works_shown(marks: int) -> int:
    """Fresh works stay marked as such too, so that a sample can hide them from the enemy again."""
    return with_fresh_works(marks) | marks & Mark.FRESH


@rule
def _redact_marks(board: Board, game: Game, side: int, view: Game) -> None:
    hidden = (Mark.SECRET_MINE | PRESENCE) << 1 - side
    if game.flow.phasing != side:
        hidden |= Mark.FRESH
    for hex in range(board.size):
        view.marks[hex] = _with_works_shown(game.marks[hex] & ~hidden)


@inline
def _redact_tokens(side: int, view: Game) -> None:
    for place in range(view.flow.token_count - 1, -1, -1):
        if view.tokens[place].hidden and view.tokens[place].side != side:
            remove_token(view, place)


@rule
def _redact_own_units(board: Board, game: Game, side: int, view: Game) -> None:
    for index in rows(board, side):
        unit = view.units[index]
        copy(unit, game.units[index])
        unit.spotted, unit.anonymous = unit.seems_spotted, unit.seems_anonymous
        unit.spotter = unit.seeming_spotter = MASKED
        unit.last_seen, unit.handle = NONE, index - side * MAX_UNITS
        view.by_handle[index] = index
    view.sides[side].bluffing = False


@inline
def is_on_show(board: Board, game: Game, unit: Unit) -> bool:
    """Whether the enemy sees which counter this is, and how it stands."""
    counter = carrier_of(game, unit)
    if counter.anonymous or unit.status == Status.ABSENT:
        return False
    if not game.sides[unit.side].deployed:
        return is_air(counter) and counter.status != Status.ON_MAP
    out_of_play = unit.status >= Status.DESTROYED or unit.category == Category.AIRCRAFT
    return board.options.fog != Fog.DOUBLE_BLIND or counter.spotted or out_of_play


@inline
def _show(board: Board, game: Game, unit: Unit, shown: Unit) -> None:
    copy(shown, unit)
    zero(shown.kept)
    if unit.partner != NONE:
        shown.partner = handle_index(game, unit.partner)
    shown.home = shown.last_seen = shown.zone = shown.group = shown.poses_as = shown.best_shot = NONE
    shown.spotter = shown.seeming_spotter = MASKED
    shown.loading, shown.lot = Loading.FREE, 0
    shown.in_quota = shown.grouped = shown.anonymous = shown.seems_anonymous = shown.seems_spotted = False
    shown.out_of_command = shown.frozen = shown.done = False
    if board.options.fog == Fog.DOUBLE_BLIND:
        shown.spent = 0


@inline
def _hide(board: Board, game: Game, unit: Unit, shown: Unit) -> None:
    blank_unit(shown, unit.side, unit.handle)
    shown.status, shown.anonymous = Status.UNKNOWN, True
    if not game.sides[unit.side].deployed or unit.status == Status.ABSENT:
        return
    if board.options.fog != Fog.DOUBLE_BLIND and unit.status == Status.ON_MAP:
        shown.status, shown.hex, shown.concealed = Status.ON_MAP, unit.hex, unit.concealed
        shown.damaged, shown.pinned = unit.damaged, unit.pinned
    elif board.options.fog == Fog.DOUBLE_BLIND and not unit.anonymous:
        shown.label = unit.label
        shown.kind = unit.kind
        shown.category = unit.category
        shown.points = unit.points
        shown.anonymous, shown.last_seen = False, unit.last_seen


@rule
def _redact_enemy_units(board: Board, game: Game, enemy: int, view: Game) -> None:
    for place in rows(board, enemy):
        unit, shown = game.units[game.by_handle[place]], view.units[place]
        if is_on_show(board, game, unit):
            _show(board, game, unit, shown)
        else:
            _hide(board, game, unit, shown)
        if shown.status == Status.ON_MAP and not is_air(shown):
            view.marks[shown.hex] |= Mark.BODY << enemy
        view.by_handle[place] = place


@rule
def _redact_enemy_side(board: Board, enemy: int, side: Side) -> None:
    army = board.armies[enemy]
    side.plot_count = side.groups_placed = 0
    side.bluffing = False
    zero(side.kept)
    for place in range(len(side.plots)):
        zero(side.plots[place])
    for work in range(4):
        side.orders.works[work] = 0
    if not side.entered or board.options.fog == Fog.DOUBLE_BLIND:
        side.entry_edge, side.entered = NONE, False
    if army.secret_force or not (side.deployed or side.waves_used > 0):
        side.mines_unfound = 0
    if army.secret_force:
        zero(side.orders)
    if army.secret_force or army.drawn_morale:
        side.orders.hesitation = side.orders.breaking = NONE


@inline
def _by_handle(game: Game, side: int, index: int) -> int:
    return index if index == NONE or game.units[index].side == side else handle_index(game, index)


@rule
def _redact_flow(board: Board, game: Game, side: int, view: Game) -> None:
    flow = view.flow
    flow.active = _by_handle(game, side, flow.active)
    flow.mover_partner = _by_handle(game, side, flow.mover_partner)
    flow.landing_tank = _by_handle(game, side, flow.landing_tank)
    for place in range(flow.shot_count):
        view.shots[place].firer = _by_handle(game, side, view.shots[place].firer)
    for place in range(view.sides[side].plot_count):
        view.sides[side].plots[place].tank = _by_handle(game, side, view.sides[side].plots[place].tank)
    flow.ground_fire_rolled = flow.news = False
    if flow.phasing != side:
        view.path_length = 0
        _hide_intentions(flow)
    if flow.to_act == 1 - side:
        _hide_deliberation(view, flow)
    if flow.mover_partner != NONE and view.units[flow.mover_partner].status == Status.UNKNOWN:
        flow.mover_partner = NONE


@rule
def _hide_intentions(flow: Flow) -> None:
    flow.anchor = flow.destination = flow.landing_observer = flow.landing_tank = NONE
    flow.arrived = False
    if not flow.landing_seen:
        flow.landing = NONE


@rule
def _hide_deliberation(view: Game, flow: Flow) -> None:
    """While the enemy decides, play seems to stand at the last point at which anything could be seen."""
    flow.reactor = flow.subject = NONE
    flow.question = 0  # Which is asked may depend on earlier answers, or on units that are out of sight.
    if flow.stage == Stage.SPECIAL and flow.resume < Stage.OVER:
        drop_question(flow)
        zero(flow.pending)
    if flow.stage == Stage.REACT or flow.stage == Stage.REACT_TARGET:
        flow.stage = Stage.REACT
        return
    if flow.stage == Stage.MOVE or flow.stage == Stage.FACING:
        mover = view.units[flow.active]
        if mover.moved and mover.status != Status.UNKNOWN:
            return
    flow.active = flow.heading = flow.air_attack = NONE
    flow.stepped = False
    if flow.stage == Stage.SPECIAL:
        return
    if flow.phase == Phase.SETUP and flow.stage != Stage.ENTRY_EDGE:
        flow.stage = Stage.PLACE
    elif flow.phase == Phase.PLOT and flow.stage != Stage.ORDER:
        flow.stage = Stage.OBSERVER
    elif flow.phase == Phase.MOVE:
        flow.stage = Stage.ACTIVATE
    elif flow.stage == Stage.TARGET:
        flow.stage = Stage.FIRER
    elif flow.stage == Stage.FASCAM_DIRECTION or flow.stage == Stage.SUBSTITUTE:
        flow.stage = Stage.SALVO
