"""Plotting fire missions, in secret, as a turn starts."""

from ty_env.engine.actions import (
    HEXES,
    Verb,
    ask,
    chosen_target,
    chosen_unit,
    offer,
    offer_in_order,
    target_action,
    unit_action,
)
from ty_env.engine.events import What, owner, tell
from ty_env.engine.hooks.artillery import adjust_designator
from ty_env.engine.jit import inline, lowest_bit, rule, without_lowest_bit
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import NONE, Salvo, Stage, Status, Weapon
from ty_env.engine.records.game import Game, Orders, Side, Unit
from ty_env.engine.rules.sight import has_line_of_sight
from ty_env.engine.units import is_ground, is_present, kind_of, rows


@inline
def in_stock(orders: Orders, salvo: int) -> bool:
    """ARTY-4."""
    return orders.salvoes > 0 and orders.stock[salvo] > 0


@rule
def has_battery_free(game: Game, side: int) -> bool:
    """ARTY-1."""
    for salvo in range(6):
        if in_stock(game.sides[side].orders, salvo):
            return game.sides[side].plot_count < game.sides[side].orders.batteries
    return False


@inline
def may_observe(board: Board, unit: Unit) -> bool:
    """FO-1, RUL-10, RUL-34."""
    return is_present(unit) and is_ground(unit) and (unit.points > 0 or kind_of(board, unit).observer)


@rule
def list_observers(board: Board, game: Game) -> None:
    if has_battery_free(game, game.flow.phasing):
        for index in rows(board, game.flow.phasing):
            if may_observe(board, game.units[index]) and not game.units[index].done:
                offer(game, unit_action(index))


@rule
def choose_observer(board: Board, game: Game, action: int) -> None:
    """ARTY-2: the attacker plots, then the defender, and then the order of play is chosen (RUL-3)."""
    flow = game.flow
    if action != Verb.PASS:
        flow.active, flow.stage = chosen_unit(game, action), Stage.PLOT
    elif flow.phasing == board.attacker:
        flow.phasing = 1 - board.attacker
        ask(game, flow.phasing, Stage.OBSERVER)
    else:
        flow.phasing = flow.initiative
        ask(game, flow.initiative, Stage.ORDER)


@rule
def list_plots(board: Board, game: Game) -> None:
    observer = game.units[game.flow.active]
    for word in range(board.size + 63 >> 6):
        bits = board.sight[observer.hex][word]
        while bits:
            hex = 64 * word + lowest_bit(bits)
            bits = without_lowest_bit(bits)
            if has_line_of_sight(board, game, observer, hex):
                offer(game, HEXES + hex)


@inline
def add_plot(side: Side, hex: int, observer: int) -> None:
    mission = side.plots[side.plot_count]
    mission.hex, mission.observer, mission.tank = hex, observer, NONE
    side.plot_count += 1


@rule
def plot(board: Board, game: Game, action: int) -> None:
    flow = game.flow
    add_plot(game.sides[flow.phasing], action - HEXES, flow.active)
    game.units[flow.active].done = True
    tell(game, owner(board, flow.phasing), What.PLOTS, flow.active, action - HEXES, 0, 0)
    flow.stage = Stage.COPPERHEAD


@rule
def is_designated(board: Board, game: Game, observer: Unit, tank: Unit) -> bool:
    """COP-1, RUL-50."""
    guides = observer.status == Status.ON_MAP
    guides = guides and adjust_designator(board, observer, kind_of(board, observer).designator)
    found = tank.status == Status.ON_MAP and tank.spotted and kind_of(board, tank).tank
    return guides and found and has_line_of_sight(board, game, observer, tank.hex)


@rule
def list_tanks(board: Board, game: Game, observer: Unit, hex: int) -> None:
    for index in rows(board, 1 - observer.side):
        tank = game.units[index]
        if tank.hex == hex and is_designated(board, game, observer, tank):
            offer_in_order(game, target_action(Weapon.GUN, tank.handle))


@rule
def list_copperhead_targets(board: Board, game: Game) -> None:
    side = game.sides[game.flow.phasing]
    if in_stock(side.orders, Salvo.COPPERHEAD):
        list_tanks(board, game, game.units[game.flow.active], side.plots[side.plot_count - 1].hex)


@rule
def name_tank(board: Board, game: Game, action: int) -> None:
    side = game.sides[game.flow.phasing]
    if action != Verb.PASS:
        side.plots[side.plot_count - 1].tank = chosen_target(game, action)
    game.flow.active, game.flow.stage = NONE, Stage.OBSERVER
