"""Where a counter may set up: its zone, the stacking limit, quotas and groups."""

from ty_env.engine.actions import HEXES, offer, unit_action
from ty_env.engine.geometry.hexes import distance, in_zone
from ty_env.engine.hooks.turn import adjust_place
from ty_env.engine.jit import inline, rule
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import MAX_DISTANCE, NONE, Category, Fog, Loading, Mark, Status
from ty_env.engine.records.game import Game, Unit
from ty_env.engine.rules.moving.mounting import may_board
from ty_env.engine.rules.moving.stacking import has_counter
from ty_env.engine.units import is_present, rows


@inline
def enemy_in_the_way(board: Board, side: int) -> int:
    """RUL-55: the marks of a hex that is not offered. Under double-blind fog that would betray the enemy."""
    return 0 if board.options.fog == Fog.DOUBLE_BLIND else (Mark.BODY | Mark.DUMMY) << 1 - side


@inline
def barred_marks(board: Board, unit: Unit) -> int:
    """RUL-9, RUL-31."""
    own = Mark.FULL << unit.side | Mark.DITCH if unit.category == Category.VEHICLE else 0
    return own | enemy_in_the_way(board, unit.side)


@rule
def _needed_zones(board: Board, game: Game, unit: Unit) -> int:
    """RUL-57: the zones, as bits, in one of which this counter must stand to meet the quotas. 0 for any.

    By Hall's theorem they can be met while no set of quotas lacks more counters than remain. The sets that
    lack exactly that many must all gain from this counter, and the smallest lies within the others.
    """
    army = board.armies[unit.side]
    for quotas in range(1, 1 << army.quota_count if unit.in_quota else 0):
        zones = spare = 0
        for place in range(army.quota_count):
            if quotas >> place & 1:
                zones |= 1 << army.quotas[place].zone
                spare -= army.quotas[place].count
        for index in rows(board, unit.side):
            other = game.units[index]
            inside = is_present(other) and board.zones[other.hex] & zones != 0
            spare += int(other.in_quota and (inside or other.status == Status.UNPLACED))
        if spare <= 0:
            return zones
    return 0


@rule
def _keeps_apart(board: Board, game: Game, unit: Unit, hex: int) -> bool:
    """RUL-64."""
    army = board.armies[unit.side]
    early = game.sides[unit.side].groups_placed <= army.first_groups - int(game.flow.anchor == NONE)
    if early and not in_zone(board, hex, army.first_groups_zone):
        return False
    for index in rows(board, unit.side):
        other = game.units[index]
        apart = other.status == Status.ON_MAP and other.group != unit.group
        if apart and distance(board, hex, other.hex) < army.group_gap:
            return False
    return True


@inline
def _fits(board: Board, game: Game, unit: Unit, hex: int, needed: int) -> bool:
    if not in_zone(board, hex, unit.zone) or (needed and not board.zones[hex] & needed):
        return False
    if unit.group == NONE:
        return True
    near = game.flow.anchor == NONE or distance(board, hex, game.flow.anchor) <= 1
    return near and _keeps_apart(board, game, unit, hex)


@rule
def list_places(board: Board, game: Game, with_carriers: bool) -> None:
    """The active counter's hexes, or its group's anchors. A zone with no room left spills over."""
    unit = game.units[game.flow.active]
    needed, barred = _needed_zones(board, game, unit), barred_marks(board, unit)
    if with_carriers and unit.category == Category.TROOP and unit.loading != Loading.ON_FOOT:
        for index in rows(board, unit.side):
            carrier = game.units[index]
            if may_board(board, game, carrier, unit) and _fits(board, game, unit, carrier.hex, needed):
                offer(game, unit_action(index))
    for hex in range(board.size):
        fits = not game.marks[hex] & barred and _fits(board, game, unit, hex, needed)
        if fits and adjust_place(board, game, unit.side, hex, True):
            offer(game, HEXES + hex)
    if game.legal_count == 0:
        _list_overflow(board, game, unit, barred)


@rule
def _list_overflow(board: Board, game: Game, unit: Unit, barred: int) -> None:
    nearest = MAX_DISTANCE
    for hex in range(board.size):
        if game.marks[hex] & barred:
            continue
        gap = MAX_DISTANCE
        for inside in range(board.size):
            if inside == game.flow.anchor or (game.flow.anchor == NONE and in_zone(board, inside, unit.zone)):
                gap = min(gap, distance(board, hex, inside))
        if gap < nearest:
            nearest, game.legal_count = gap, 0
        if gap == nearest:
            offer(game, HEXES + hex)
    if game.legal_count == 0:
        offer(game, HEXES)


@rule
def slide(board: Board, game: Game, unit: Unit, hex: int) -> int:
    """RUL-55: the nearest hex to the one chosen that holds no enemy, in the unit's zone if it can be."""
    if not has_counter(game, 1 - unit.side, hex):
        return hex
    best, best_gap = hex, 2 * MAX_DISTANCE
    for other in range(board.size):
        gap = distance(board, hex, other) + (0 if in_zone(board, other, unit.zone) else MAX_DISTANCE)
        free = not (game.marks[other] & barred_marks(board, unit) or has_counter(game, 1 - unit.side, other))
        if free and gap < best_gap:
            best, best_gap = other, gap
    return best
