"""Getting on and off carriers."""

from ty_env.engine.actions import offer, unit_action
from ty_env.engine.compiler import inline, rule
from ty_env.engine.events import What, report
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import NONE, Category, Status
from ty_env.engine.records.game import Game, Unit
from ty_env.engine.rules.fire import open_window
from ty_env.engine.rules.results import unload
from ty_env.engine.rules.routes import POINT, can_pay
from ty_env.engine.rules.spotting import note_movement, respot, reveal
from ty_env.engine.units import is_present, kind_of, rows


@inline
def has_room_for(board: Board, carrier: Unit, troop: Unit) -> bool:
    """MOUNT-1, RUL-51."""
    if carrier.status != Status.ON_MAP or carrier.partner != NONE or troop.category != Category.TROOP:
        return False
    return (
        kind_of(board, carrier).tank if kind_of(board, troop).rides_tanks else kind_of(board, carrier).carrier
    )


@rule
def load(game: Game, troop_index: int, carrier_index: int) -> None:
    troop, carrier = game.units[troop_index], game.units[carrier_index]
    troop.partner, carrier.partner = carrier_index, troop_index
    troop.status, troop.hex = Status.RIDING, carrier.hex
    troop.in_position = troop.concealed = troop.intruder = False
    if not carrier.anonymous:
        troop.anonymous = False


@rule
def list_partners(board: Board, game: Game, unit: Unit) -> None:
    """MOUNT-2, RUL-10."""
    if unit.partner != NONE or not can_pay(board, unit, POINT):
        return
    for index in rows(board, unit.side):
        other = game.units[index]
        here = other.hex == unit.hex and other.status == Status.ON_MAP
        fits = here and (has_room_for(board, unit, other) or has_room_for(board, other, unit))
        if fits and can_pay(board, other, POINT):
            offer(game, unit_action(index))


@rule
def may_dismount(board: Board, game: Game, unit: Unit) -> bool:
    """MOUNT-2, RUL-10. A tank's commander leaves it only when it is destroyed."""
    if unit.partner == NONE or not is_present(unit):
        return False
    partner = game.units[unit.partner]
    if kind_of(board, unit).rides_tanks or kind_of(board, partner).rides_tanks:
        return False
    return can_pay(board, unit, POINT) and can_pay(board, partner, POINT)


@rule
def _charge(board: Board, game: Game, partner: int) -> tuple[int, int]:
    """Charge the active unit and its partner. Returns the troop, then the carrier."""
    active = int(game.flow.active)
    for index in (active, partner):
        game.units[index].spent += POINT
        note_movement(board, game, game.units[index])
    game.flow.mover_partner = partner
    game.flow.destination = NONE
    return (active, partner) if game.units[active].category == Category.TROOP else (partner, active)


@rule
def mount(board: Board, game: Game, partner: int) -> None:
    troop, carrier = _charge(board, game, partner)
    load(game, troop, carrier)
    if game.units[carrier].spotted:
        reveal(game, game.units[carrier])
    report(board, game, What.MOUNTS, troop, 0, 0, 0)
    respot(board, game)
    open_window(board, game)


@rule
def dismount(board: Board, game: Game) -> None:
    troop, _ = _charge(board, game, game.units[game.flow.active].partner)
    unload(board, game, troop, False)
    respot(board, game)
    open_window(board, game)
