"""Getting on and off carriers."""

from ty_env.engine.actions import offer, unit_action
from ty_env.engine.events import What, report
from ty_env.engine.hooks.movement import adjust_fit, adjust_room, adjust_transfer, on_transferred
from ty_env.engine.jit import inline, rule
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import NONE, Category, Fog, Status
from ty_env.engine.records.game import Game, Unit
from ty_env.engine.rules.combat.fire import open_window
from ty_env.engine.rules.combat.results import unload
from ty_env.engine.rules.moving.routes import BLOCKED, POINT, can_pay
from ty_env.engine.rules.moving.stacking import rides_in
from ty_env.engine.rules.spotting import note_movement, respot, reveal
from ty_env.engine.units import is_present, kind_of, rows


@inline
def fits(board: Board, carrier: Unit, troop: Unit) -> bool:
    """MOUNT-1, RUL-51, by their types alone."""
    kind = kind_of(board, carrier)
    suits = kind.tank if kind_of(board, troop).rides_tanks else kind.carrier
    return adjust_fit(board, carrier, troop, suits and troop.category == Category.TROOP)


@inline
def may_board(board: Board, game: Game, carrier: Unit, troop: Unit) -> bool:
    if carrier.status != Status.ON_MAP or not fits(board, carrier, troop):
        return False
    return adjust_room(board, game, carrier, troop, carrier.partner == NONE)


@rule
def load(game: Game, troop_index: int, carrier_index: int) -> None:
    troop, carrier = game.units[troop_index], game.units[carrier_index]
    troop.partner, carrier.partner = carrier_index, troop_index
    troop.status, troop.hex = Status.RIDING, carrier.hex
    troop.in_position = troop.concealed = troop.intruder = False
    if not carrier.anonymous:
        troop.anonymous = False


@rule
def seat_passengers(board: Board, game: Game, index: int) -> None:
    """Those that start aboard a carrier which has just been placed."""
    for other in rows(board, game.units[index].side):
        if rides_in(game.units[other], index):
            load(game, other, index)


@rule
def next_passenger(board: Board, game: Game, index: int) -> int:
    """A passenger of this carrier, or NONE."""
    for other in rows(board, game.units[index].side):
        if rides_in(game.units[other], index):
            return other
    return NONE


@inline
def _can_transfer(board: Board, game: Game, carrier: Unit, troop: Unit) -> bool:
    """BAN-1: a commander may take over any tank, even one that cannot move."""
    if not can_pay(board, troop, adjust_transfer(board, game, carrier, troop, troop, POINT)):
        return False
    cost = adjust_transfer(board, game, carrier, troop, carrier, POINT)
    return can_pay(board, carrier, cost) or (kind_of(board, troop).rides_tanks and cost < BLOCKED)


@inline
def _may_mount(board: Board, game: Game, carrier: Unit, troop: Unit) -> bool:
    free = troop.status == Status.ON_MAP and troop.partner == NONE
    return free and may_board(board, game, carrier, troop) and _can_transfer(board, game, carrier, troop)


@rule
def list_partners(board: Board, game: Game, unit: Unit) -> None:
    """MOUNT-2, RUL-10."""
    if not board.packed and (unit.partner != NONE or not can_pay(board, unit, POINT)):
        return
    for index in rows(board, unit.side):
        other = game.units[index]
        if other.hex != unit.hex or index == game.flow.active:
            continue
        if _may_mount(board, game, unit, other) or _may_mount(board, game, other, unit):
            offer(game, unit_action(index))


@rule
def may_dismount(board: Board, game: Game, unit: Unit) -> bool:
    """MOUNT-2, RUL-10. A tank's commander leaves it only when it is destroyed."""
    if unit.partner == NONE or not is_present(unit):
        return False
    partner = game.units[unit.partner]
    if kind_of(board, unit).rides_tanks or kind_of(board, partner).rides_tanks:
        return False
    if unit.status == Status.RIDING:
        return _can_transfer(board, game, partner, unit)
    return _can_transfer(board, game, unit, partner)


@rule
def _charge(board: Board, game: Game, partner: int, partner_carries: bool) -> tuple[int, int]:
    """Charge the active unit and its partner. Returns the troop, then the carrier."""
    active = int(game.flow.active)
    troop, carrier = (active, partner) if partner_carries else (partner, active)
    for index in (troop, carrier):
        payer = game.units[index]
        cost = adjust_transfer(board, game, game.units[carrier], game.units[troop], payer, POINT)
        if can_pay(board, payer, cost):
            payer.spent += cost
            note_movement(board, game, payer)
        elif board.options.fog != Fog.DOUBLE_BLIND:  # BAN-1: the tank stands still, but shows what it is.
            payer.seems_anonymous = False
            reveal(game, payer)
    game.flow.mover_partner = partner
    game.flow.destination = NONE
    return troop, carrier


@rule
def mount(board: Board, game: Game, partner: int) -> None:
    troop, carrier = _charge(
        board, game, partner, fits(board, game.units[partner], game.units[game.flow.active])
    )
    load(game, troop, carrier)
    if game.units[carrier].spotted:
        reveal(game, game.units[carrier])
    report(board, game, What.MOUNTS, troop, 0, 0, 0)
    on_transferred(board, game, carrier, troop)
    respot(board, game)
    open_window(board, game)


@rule
def dismount(board: Board, game: Game) -> None:
    unit = game.units[game.flow.active]
    troop, carrier = _charge(board, game, unit.partner, unit.status == Status.RIDING)
    unload(board, game, troop, False)
    on_transferred(board, game, carrier, troop)
    respot(board, game)
    open_window(board, game)
