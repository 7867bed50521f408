"""Makes up the enemy counters that a view leaves out, from those on its list that have not been seen.

`game.queue` holds the work: from `ROW_OF`, the row given to each listed counter; from `SPARE`, the listed
counters that were not seen, shuffled; and from `MATCH`, the listed counter given to each row. `game.reach`
counts the vehicles in each hex.
"""

from ty_env.engine.dice import pick
from ty_env.engine.geometry.hexes import in_zone
from ty_env.engine.jit import copy, inline, rule
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import MAX_UNITS, NONE, Category, Fog, Loading, Mark, Status
from ty_env.engine.records.game import Game, Unit
from ty_env.engine.rules.moving.mounting import load, may_board
from ty_env.engine.rules.moving.stacking import VEHICLE_LIMIT
from ty_env.engine.rules.random_draws import draw_lots, relink, set_anonymity, shuffle_queue, take_from_cup
from ty_env.engine.secrets.redact import is_on_show
from ty_env.engine.units import carrier_of, is_air, rows

ROW_OF, SPARE, MATCH = MAX_UNITS, 2 * MAX_UNITS, 3 * MAX_UNITS
ATTEMPTS = 12


@rule
def _find_listing(board: Board, game: Game, unit: Unit) -> int:
    """Only its kind can be matched if the list is a stand-in."""
    army = board.armies[unit.side]
    for place in range(army.pool_size):
        listed = army.pool[place]
        same = listed.kind == unit.kind and (listed.label == unit.label or army.secret_force)
        if same and game.queue[ROW_OF + place] == NONE:
            return place
    return NONE


@rule
def _strike_off_known(board: Board, game: Game, side: int) -> int:
    """Match the known counters with the list, and return the lots that they show to have been drawn."""
    army = board.armies[side]
    drawn = 0
    for place in range(MAX_UNITS):
        game.queue[ROW_OF + place] = NONE
    for index in rows(board, side):
        unit = game.units[index]
        place = _find_listing(board, game, unit) if unit.kind != NONE else NONE
        if place != NONE:
            listed = army.pool[place]
            game.queue[ROW_OF + place] = index
            unit.zone, unit.lot, unit.loading = listed.zone, listed.lot, listed.loading
            drawn |= 1 << listed.lot
            if unit.status == Status.UNKNOWN:
                unit.bridge, unit.company, unit.engineer = listed.bridge, listed.company, listed.engineer
    return drawn & ~1


@rule
def _deal_spares(board: Board, game: Game, side: int, drawn: int) -> int:
    army = board.armies[side]
    drawn = draw_lots(board, game, side, drawn) | 1
    count = 0
    for place in range(army.pool_size):
        listed = army.pool[place]
        if game.queue[ROW_OF + place] == NONE and listed.kind != NONE and drawn >> listed.lot & 1:
            game.queue[SPARE + count] = place
            count += 1
    shuffle_queue(game, SPARE, count)
    return count


@inline
def _is_anonymous(unit: Unit) -> bool:
    return unit.status == Status.ON_MAP and unit.kind == NONE


@inline
def _is_stowed(board: Board, listed: Unit) -> bool:
    """It starts aboard a vehicle, and so is never an anonymous counter of its own."""
    return listed.loading == Loading.MOUNTED or board.kinds[listed.kind].gear.detached


@inline
def _may_ride(board: Board, listed: Unit) -> bool:
    return listed.category == Category.TROOP and not board.kinds[listed.kind].gear.soft


@inline
def _seats_in(board: Board, listed: Unit) -> int:
    """At most, under the options in use."""
    kind, packs = board.kinds[listed.kind], board.packs
    if _may_ride(board, listed):
        return 0
    ridden = packs.tank_riders and (kind.tank or kind.gear.takes_riders) and not kind.gear.no_riders
    tows = packs.towing and kind.defense == 1 and not ridden
    return int(kind.carrier or ridden) * (1 + int(packs.fire_teams)) + int(tows)


@rule
def _fits(board: Board, game: Game, listed: Unit, counter: Unit, strict: bool) -> bool:
    """An anonymous counter has not moved since set-up, and its markers fit its class."""
    if is_air(listed) or _is_stowed(board, listed):
        return False
    if counter.damaged and listed.category == Category.TROOP:
        return False
    if counter.pinned > 0 and listed.category == Category.VEHICLE:
        return False
    if strict and not in_zone(board, counter.hex, listed.zone):
        return False
    has_room = game.reach[counter.hex] < VEHICLE_LIMIT and not game.marks[counter.hex] & Mark.DITCH
    return has_room or listed.category != Category.VEHICLE


@inline
def _match(board: Board, game: Game, counter: Unit, place: int) -> None:
    game.queue[MATCH + counter.handle] = place
    game.reach[counter.hex] += int(board.armies[counter.side].pool[place].category == Category.VEHICLE)


@rule
def _clear_matches(board: Board, game: Game, side: int) -> None:
    for hex in range(board.size):
        game.reach[hex] = 0
    for index in rows(board, side):
        unit = game.units[index]
        game.queue[MATCH + unit.handle] = NONE
        if unit.status == Status.ON_MAP and unit.category == Category.VEHICLE:
            game.reach[unit.hex] += 1


@rule
def _seat(board: Board, game: Game, side: int, place: int, marked_only: bool, strict: bool) -> bool:
    """Match a listed counter with an anonymous one that it fits, looking from a random row on."""
    count = int(board.armies[side].rows)
    first = pick(game.dice, count)
    for step in range(count):
        row = first + step if first + step < count else first + step - count
        counter = game.units[side * MAX_UNITS + row]
        free = _is_anonymous(counter) and game.queue[MATCH + row] == NONE
        wanted = free and (counter.damaged or counter.pinned > 0 or not marked_only)
        if wanted and _fits(board, game, board.armies[side].pool[place], counter, strict):
            _match(board, game, counter, place)
            game.queue[ROW_OF + place] = side * MAX_UNITS + row
            return True
    return False


@inline
def _urgency(board: Board, listed: Unit) -> int:
    """Counters with a small zone are matched first. Troops come last, since those left over can ride."""
    cramped = listed.zone != NONE and board.zone_sizes[listed.zone] < board.size // 8
    return (1 if cramped else 2) + int(_may_ride(board, listed))


@rule
def _try_matching(board: Board, game: Game, side: int, spares: int, strict: bool) -> bool:
    """Counters with markers are matched first. True if all are, and there are seats for those left."""
    army = board.armies[side]
    anonymous = marked = 0
    _clear_matches(board, game, side)
    for index in rows(board, side):
        counter = game.units[index]
        anonymous += int(_is_anonymous(counter))
        marked += int(_is_anonymous(counter) and (counter.damaged or counter.pinned > 0))
    seats = 0
    for sweep in range(0 if marked else 1, 4 if anonymous else 0):
        for spare in range(spares):
            place = game.queue[SPARE + spare]
            listed = army.pool[place]
            if (sweep == 0 or sweep >= _urgency(board, listed)) and game.queue[ROW_OF + place] == NONE:
                seated = _seat(board, game, side, place, sweep == 0, strict)
                anonymous -= int(seated)
                seats += _seats_in(board, listed) if seated else 0
    for spare in range(spares if board.options.fog == Fog.TABLE and not army.secret_force else 0):
        listed = army.pool[game.queue[SPARE + spare]]
        if game.queue[ROW_OF + game.queue[SPARE + spare]] == NONE and not _is_stowed(board, listed):
            seats -= 1 if _may_ride(board, listed) else MAX_UNITS
    return anonymous == 0 and seats >= 0


@rule
def _unmask(board: Board, game: Game, counter: Unit, listed: Unit) -> None:
    hex = counter.hex
    handle = counter.handle
    damaged = counter.damaged
    pinned = counter.pinned
    concealed = counter.concealed
    copy(counter, listed)
    counter.hex, counter.handle, counter.damaged, counter.pinned = hex, handle, damaged, pinned
    counter.status, counter.concealed, counter.partner, counter.home = Status.ON_MAP, concealed, NONE, NONE
    counter.anonymous = counter.seems_anonymous = True
    counter.facing = pick(game.dice, 6) if counter.category == Category.VEHICLE else 0
    if counter.category == Category.DUMMY and (damaged or pinned > 0):
        counter.poses_as = Category.VEHICLE if damaged else Category.TROOP


@rule
def _stand_in(board: Board, game: Game, counter: Unit) -> None:
    """More counters stand on the map than the list explains, as when the force was bought."""
    army = board.armies[counter.side]
    first = pick(game.dice, max(army.pool_size, 1))
    for step in range(army.pool_size):
        listed = army.pool[(first + step) % army.pool_size]
        if listed.kind != NONE and _fits(board, game, listed, counter, False):
            _match(board, game, counter, (first + step) % army.pool_size)
            _unmask(board, game, counter, listed)
            counter.points = 0
            return
    counter.kind = army.typical[0 if counter.damaged else 2]
    counter.category, counter.seems_anonymous = board.kinds[counter.kind].category, True


@rule
def _fill_anonymous(board: Board, game: Game, side: int, drawn: int) -> int:
    """Returns the number of spares, some of which now have rows."""
    army = board.armies[side]
    spares = 0
    for attempt in range(ATTEMPTS):
        for spare in range(spares):
            game.queue[ROW_OF + game.queue[SPARE + spare]] = NONE
        spares = _deal_spares(board, game, side, drawn)
        last = attempt == ATTEMPTS - 1 or army.secret_force or not game.sides[side].deployed
        if _try_matching(board, game, side, spares, attempt < ATTEMPTS - 3) or last:
            break
    for row in range(army.rows):
        counter = game.units[side * MAX_UNITS + row]
        if _is_anonymous(counter) and game.queue[MATCH + row] != NONE:
            _unmask(board, game, counter, army.pool[game.queue[MATCH + row]])
        elif _is_anonymous(counter):
            _stand_in(board, game, counter)
    return spares


@rule
def _give_rows(board: Board, game: Game, side: int, spares: int) -> None:
    """The spares that are left take the empty rows, as they stood before set-up. Other rows stay empty."""
    spare = 0
    for index in rows(board, side):
        unit = game.units[index]
        game.queue[MATCH + index % MAX_UNITS] = NONE
        if unit.status != Status.UNKNOWN or unit.kind != NONE:
            continue
        while spare < spares and game.queue[ROW_OF + game.queue[SPARE + spare]] != NONE:
            spare += 1
        unit.status = Status.ABSENT
        if spare < spares:
            place, handle = game.queue[SPARE + spare], unit.handle
            game.queue[ROW_OF + place], game.queue[MATCH + handle] = index, place
            copy(unit, board.armies[side].pool[place])
            unit.handle = handle
            take_from_cup(board, unit)
            set_anonymity(board, unit)


@rule
def _board_carrier(board: Board, game: Game, index: int) -> None:
    """Under table fog, a troop that is nowhere to be seen rides in an anonymous counter."""
    troop = game.units[index]
    troop.status = Status.ABSENT
    if troop.category != Category.TROOP:
        return
    best = NONE
    for other in rows(board, troop.side):
        carrier = game.units[other]
        free = carrier.anonymous and may_board(board, game, carrier, troop)
        if free and (other == troop.home or (best == NONE and not carrier.damaged)):
            best = other
    if best != NONE:
        troop.anonymous = troop.seems_anonymous = True
        load(game, index, best)


@inline
def _has_lost_carrier(game: Game, unit: Unit) -> bool:
    return unit.status == Status.RIDING and game.units[unit.partner].status == Status.ABSENT


@rule
def _leave_out(game: Game, unit: Unit) -> None:
    """A counter that the view would have shown, and did not, is not in the battle."""
    if unit.partner != NONE:
        game.units[unit.partner].status = Status.ABSENT
    unit.status = Status.ABSENT


@rule
def fill_roster(board: Board, game: Game, side: int) -> None:
    """Under double-blind fog, units that have set up are left UNPLACED or UNKNOWN, for the caller to hide."""
    _give_rows(board, game, side, _fill_anonymous(board, game, side, _strike_off_known(board, game, side)))
    state = game.sides[side]
    for index in rows(board, side):
        unit = game.units[index]
        if game.queue[MATCH + index % MAX_UNITS] == NONE:
            continue
        relink(game, unit, ROW_OF)
        if unit.partner != NONE and game.queue[MATCH + unit.partner % MAX_UNITS] == NONE:
            unit.partner = NONE
            unit.status = Status.UNPLACED if unit.status == Status.RIDING else unit.status
        lifted = state.broken or (state.wave_due and not is_air(unit))
        if lifted and unit.status != Status.ABSENT:
            unit.status, unit.partner, unit.anonymous = Status.WITHDRAWN, NONE, True
    if state.deployed and board.options.fog == Fog.TABLE:
        for index in rows(board, side):
            unit = game.units[index]
            if carrier_of(game, unit).status == Status.UNPLACED or _has_lost_carrier(game, unit):
                unit.partner = NONE
                _board_carrier(board, game, index)
    for index in rows(board, side):
        unit = game.units[index]
        if game.queue[MATCH + index % MAX_UNITS] != NONE and is_on_show(board, game, unit):
            _leave_out(game, unit)
