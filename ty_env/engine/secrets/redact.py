"""A game as one side knows it (RUL-30, RUL-69), in the same record.

A view holds only the fields declared with `records.visibility`, and what a rule here discloses by name.
Enemy rows are in the order of their handles. A row of which nothing is known has the status UNKNOWN, and an
anonymous counter has no kind. The legal actions are those of the true game if the side is to act, else none.
"""

from ty_env.engine.actions import HEXES
from ty_env.engine.hooks.secrets import on_redact
from ty_env.engine.jit import copy_items, copy_visible, inline, rule, zero
from ty_env.engine.loop.play import copy_game
from ty_env.engine.packs.night.records import BEAM, FLASH, LIT, SCREEN
from ty_env.engine.records.blanks import blank_unit
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import (
    MASKED,
    MAX_UNITS,
    NONE,
    UMPIRE,
    Category,
    Fog,
    Mark,
    Phase,
    Stage,
    Status,
)
from ty_env.engine.records.game import Game, Orders, Side, Unit
from ty_env.engine.records.visibility import Viewer
from ty_env.engine.rules.moving.stacking import PRESENCE
from ty_env.engine.rules.setup import with_fresh_works
from ty_env.engine.secrets.redact_flow import by_handle, redact_flow
from ty_env.engine.units import carrier_of, handle_index, is_air, rows

NOALIAS = ("game",)
WORKS = Mark.ENTRENCHMENT | Mark.DITCH | Mark.MINE | Mark.BRIDGE
PUBLIC_MARKS = WORKS | Mark.WRECK | Mark.SMOKE | Mark.BARRAGE | LIT | BEAM | FLASH | SCREEN
OWN_MARKS = Mark.SECRET_MINE | Mark.SECRET_TRENCH | PRESENCE
"""The US bits. The phasing side also sees `Mark.FRESH`, and no side sees any other bit."""


@rule
def redact(board: Board, game: Game, side: int, view: Game) -> None:
    """`side` may be UMPIRE, who knows all but the dice. What is not in use in `view` is left as it was."""
    if side == UMPIRE or board.options.fog == Fog.NONE:
        copy_game(board, game, view)
        for hex in range(board.size):
            view.marks[hex] = _with_works_shown(view.marks[hex])
        if side != UMPIRE and game.flow.to_act != side:
            view.legal_count = 0
    else:
        _redact_marks(board, game, side, view)
        _redact_own_units(board, game, side, view)
        _redact_enemy_units(board, game, 1 - side, view)
        _redact_own_side(game, side, view.sides[side])
        _redact_enemy_side(board, game, 1 - side, view.sides[1 - side])
        redact_flow(board, game, side, view)
        _redact_tokens(game, side, view)
        _redact_choices(game, side, view)
        on_redact(board, game, side, view)
    zero(view.dice)


@inline
def _with_works_shown(marks: int) -> int:
    """Fresh works stay marked as such too, so that a sample can hide them from the enemy again."""
    return with_fresh_works(marks) | marks & Mark.FRESH


@rule
def _redact_marks(board: Board, game: Game, side: int, view: Game) -> None:
    known = PUBLIC_MARKS | OWN_MARKS << side
    if game.flow.phasing == side:
        known |= Mark.FRESH
    for hex in range(board.size):
        view.marks[hex] = game.marks[hex] & known
    if game.flow.phase == Phase.SETUP or game.flow.phase == Phase.OVER:  # No other phase has fresh works.
        for hex in range(board.size):
            view.marks[hex] = _with_works_shown(view.marks[hex])


@inline
def _redact_tokens(game: Game, side: int, view: Game) -> None:
    for place in range(game.flow.token_count):
        if not game.tokens[place].hidden or game.tokens[place].side == side:
            copy_visible(view.tokens[view.flow.token_count], game.tokens[place], Viewer.ENEMY)
            view.flow.token_count += 1


@inline
def _redact_choices(game: Game, side: int, view: Game) -> None:
    """Only a move to a hex has a cost. The entries for other actions are left over from either side."""
    view.legal_count = game.legal_count if game.flow.to_act == side else 0
    view.path_length = game.path_length if game.flow.phasing == side else 0
    copy_items(view.legal, game.legal, 0, view.legal_count)
    copy_items(view.path, game.path, 0, view.path_length)
    if game.flow.stage == Stage.MOVE:
        first = 0
        while first < view.legal_count and game.legal[first] < HEXES:
            first += 1
        copy_items(view.costs, game.costs, first, view.legal_count)
    view.logging = view.flooded = False
    view.event_count = 0


@rule
def _redact_own_units(board: Board, game: Game, side: int, view: Game) -> None:
    for index in rows(board, side):
        unit, shown = game.units[index], view.units[index]
        copy_visible(shown, unit, Viewer.OWNER)
        shown.spotted, shown.anonymous = unit.seems_spotted, unit.seems_anonymous
        shown.spotter = shown.seeming_spotter = MASKED
        shown.last_seen, shown.handle = NONE, index - side * MAX_UNITS
        view.by_handle[index] = index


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
    copy_visible(shown, unit, Viewer.ENEMY)
    if unit.partner != NONE:
        shown.partner = handle_index(game, unit.partner)
    shown.home = shown.last_seen = shown.zone = shown.group = shown.poses_as = shown.best_shot = NONE
    shown.spotter = shown.seeming_spotter = MASKED
    shown.anonymous = False
    if board.options.fog != Fog.DOUBLE_BLIND:
        shown.spent = unit.spent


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


@inline
def _redact_own_side(game: Game, side: int, shown: Side) -> None:
    copy_visible(shown, game.sides[side], Viewer.OWNER)
    for place in range(shown.plot_count):
        shown.plots[place].tank = by_handle(game, side, shown.plots[place].tank)
    for place in range(shown.plot_count, len(shown.plots)):
        zero(shown.plots[place])


@inline
def _show_printed_orders(orders: Orders, shown: Orders) -> None:
    shown.mission = orders.mission
    shown.unspent = orders.unspent
    shown.hesitation = orders.hesitation
    shown.breaking = orders.breaking
    shown.batteries = orders.batteries
    shown.salvoes = orders.salvoes
    copy_items(shown.stock, orders.stock, 0, len(orders.stock))


@rule
def _redact_enemy_side(board: Board, game: Game, enemy: int, shown: Side) -> None:
    army, side = board.armies[enemy], game.sides[enemy]
    copy_visible(shown, side, Viewer.ENEMY)
    shown.entered = side.entered and board.options.fog != Fog.DOUBLE_BLIND
    shown.entry_edge = side.entry_edge if shown.entered else NONE
    if not army.secret_force:
        _show_printed_orders(side.orders, shown.orders)
        shown.mines_unfound = side.mines_unfound if side.deployed or side.waves_used > 0 else 0
    if army.secret_force or army.drawn_morale:
        shown.orders.hesitation = shown.orders.breaking = NONE
