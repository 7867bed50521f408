"""What chance settles before set-up: variant draws, random groups and handles. Also fresh waves."""

from ty_env.engine.dice import pick
from ty_env.engine.events import EVERYONE, What, announce
from ty_env.engine.jit import copy, rule
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import MAX_UNITS, NONE, Fog, Loading, Status
from ty_env.engine.records.game import Game, Unit
from ty_env.engine.units import is_air, kind_of, rows


@rule
def shuffle_queue(game: Game, start: int, count: int) -> None:
    for place in range(start + count - 1, start, -1):
        other = start + pick(game.dice, place - start + 1)
        game.queue[place], game.queue[other] = game.queue[other], game.queue[place]


@rule
def draw_lots(board: Board, game: Game, side: int, drawn: int) -> int:
    """RUL-66: add lots to those in the bits of `drawn`, until there are enough."""
    army = board.armies[side]
    left, due = 0, int(army.draws)
    for lot in range(1, army.lots + 1):
        due -= drawn >> lot & 1
        left += 1 - (drawn >> lot & 1)
    for lot in range(1, army.lots + 1):
        if not drawn >> lot & 1:
            if pick(game.dice, left) < due:
                drawn |= 1 << lot
                due -= 1
            left -= 1
    return drawn


@rule
def take_from_cup(board: Board, unit: Unit) -> None:
    """AIR-1: an air unit has yet to arrive. FF-35: a vehicle's weapon team stays out of play."""
    if unit.status != Status.ABSENT or kind_of(board, unit).gear.detached:
        return
    if is_air(unit):
        unit.status = Status.AWAITED
    else:
        unit.status = Status.RIDING if unit.loading == Loading.MOUNTED else Status.UNPLACED


@rule
def set_drawn_thresholds(board: Board, game: Game, side: int) -> None:
    """RUL-66: if leaders were drawn, a third and two thirds of the new total. Otherwise as printed."""
    total = added = 0
    for index in rows(board, side):
        unit = game.units[index]
        if unit.status != Status.ABSENT:
            total += unit.points
            added += unit.points if unit.lot > 0 else 0
    orders, printed = game.sides[side].orders, board.armies[side].guesses[0]
    orders.hesitation = (total + 2) // 3 if added > 0 else printed.hesitation
    orders.breaking = (2 * total + 2) // 3 if added > 0 else printed.breaking


@rule
def form_groups(board: Board, game: Game, side: int) -> None:
    """RUL-64. A troop goes with its carrier."""
    count = 0
    for index in rows(board, side):
        if game.units[index].grouped and game.units[index].home == NONE:
            game.queue[count] = index
            count += 1
    shuffle_queue(game, 0, count)
    for place in range(count):
        game.units[game.queue[place]].group = place // board.armies[side].group_size
    for index in rows(board, side):
        unit = game.units[index]
        if unit.grouped and unit.home != NONE:
            unit.group = game.units[unit.home].group


@rule
def index_handles(board: Board, game: Game, side: int) -> None:
    for index in rows(board, side):
        game.by_handle[side * MAX_UNITS + game.units[index].handle] = index


@rule
def deal_handles(board: Board, game: Game, side: int) -> None:
    """RUL-69: shuffled, if the side has anything to hide."""
    army = board.armies[side]
    secretive = army.secret_force or army.lots > 0
    for row in range(army.rows):
        game.queue[row] = row
        secretive |= game.units[side * MAX_UNITS + row].anonymous
    if secretive and board.options.fog != Fog.NONE:
        shuffle_queue(game, 0, army.rows)
    for row in range(army.rows):
        game.units[side * MAX_UNITS + row].handle = game.queue[row]
    index_handles(board, game, side)


@rule
def set_anonymity(board: Board, unit: Unit) -> None:
    """RUL-30, under each kind of fog. A bought unit is secret until it appears."""
    off_map = unit.status == Status.WAITING or unit.status == Status.AWAITED
    unit.anonymous |= board.options.fog == Fog.DOUBLE_BLIND or (
        board.armies[unit.side].secret_force and off_map
    )
    unit.anonymous &= board.options.fog != Fog.NONE
    unit.seems_anonymous = unit.anonymous


@rule
def prepare_force(board: Board, game: Game, side: int) -> None:
    army = board.armies[side]
    drawn = draw_lots(board, game, side, 0)
    for index in rows(board, side):
        unit = game.units[index]
        if unit.lot > 0 and drawn >> unit.lot & 1:
            take_from_cup(board, unit)
        set_anonymity(board, unit)
    if army.drawn_morale:
        set_drawn_thresholds(board, game, side)
    if army.group_size > 0:
        form_groups(board, game, side)
    deal_handles(board, game, side)


@rule
def listed_as(board: Board, unit: Unit) -> int:
    """Its row of the printed list, or NONE."""
    army = board.armies[unit.side]
    for place in range(army.pool_size):
        if army.pool[place].label == unit.label and army.pool[place].kind == unit.kind:
            return place
    return NONE


@rule
def relink(game: Game, unit: Unit, start: int) -> None:
    """Turn a listed unit's references into indices, by the map that `game.queue` holds from `start`.

    A passenger whose carrier has no row sets up on foot.
    """
    if unit.home != NONE:
        unit.home = game.queue[start + unit.home % MAX_UNITS]
    if unit.partner != NONE:
        unit.partner = game.queue[start + unit.partner % MAX_UNITS]
    if unit.status == Status.RIDING and unit.partner == NONE:
        unit.status = Status.UNPLACED


@rule
def raise_wave(board: Board, game: Game, index: int) -> None:
    """RUL-58."""
    for place in range(MAX_UNITS):
        game.queue[place] = NONE
    for row in rows(board, index):
        place = listed_as(board, game.units[row])
        listed = place != NONE and not is_air(game.units[row])
        if listed and game.units[row].status != Status.ABSENT:
            game.queue[place] = row
    for place in range(MAX_UNITS):
        if game.queue[place] != NONE:
            unit = game.units[game.queue[place]]
            handle = unit.handle
            copy(unit, board.armies[index].pool[place])
            unit.handle = handle
            take_from_cup(board, unit)
            relink(game, unit, 0)
            set_anonymity(board, unit)
    if board.armies[index].group_size > 0:
        form_groups(board, game, index)
    side, enemy = game.sides[index], game.sides[1 - index]
    if side.hesitated and game.flow.initiative == index:  # MOR-4
        game.flow.initiative = 1 - index
    for place in range(enemy.plot_count):
        enemy.plots[place].tank = NONE  # The tank named for a Copperhead left with the old wave.
    side.wave_due = side.hesitated = side.deployed = False
    side.losses = side.groups_placed = 0
    side.waves_used += 1
    announce(game, EVERYONE, What.NEW_WAVE, index, NONE, 0, 0)
