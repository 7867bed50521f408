"""Concealment, spotting and dummies.

Each unit remembers one enemy that spots it, so most changes cost one look. Beside the truth it keeps what
seems so to its owner, who must suppose that every anonymous enemy is real (RUL-69).
"""

from ty_env.engine.events import EVERYONE, What, owner, tell
from ty_env.engine.geometry.hexes import distance
from ty_env.engine.hooks.sight import adjust_scouting_range, makes_out, sights_differ
from ty_env.engine.jit import inline, rule
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import MASKED, NONE, UNSEEN, Category, Fog, Mark, Status
from ty_env.engine.records.game import Game, Unit
from ty_env.engine.rules.moving.stacking import recount
from ty_env.engine.rules.sight import has_line_of_fire, sees, within_sight
from ty_env.engine.units import kind_of, rows


@inline
def look_again(unit: Unit) -> None:
    unit.spotter = unit.seeming_spotter = MASKED


@rule
def reveal(game: Game, unit: Unit) -> None:
    """RUL-30, with its passenger or carrier."""
    unit.anonymous = False
    unit.last_seen = unit.hex
    if unit.partner != NONE:
        game.units[unit.partner].anonymous = False
        game.units[unit.partner].last_seen = unit.hex


@rule
def note_movement(board: Board, game: Game, unit: Unit) -> None:
    """RUL-7, RUL-19, RUL-30."""
    unit.moved = True
    unit.in_position = False
    if unit.anonymous | unit.seems_anonymous and board.options.fog != Fog.DOUBLE_BLIND:
        unit.seems_anonymous = False
        reveal(game, unit)


@inline
def take_cover(board: Board, unit: Unit) -> None:
    """SPOT-2, SPOT-3, for a unit in a new hex."""
    hides = board.options.concealment and unit.category != Category.HELICOPTER
    unit.concealed = hides and board.hexes[unit.hex].cover
    unit.spotted = False
    look_again(unit)


@inline
def _watches(unit: Unit, seeming: bool) -> bool:
    """RUL-10, RUL-29, RUL-46."""
    spots = unit.category <= Category.HELICOPTER or (seeming and unit.category == Category.DUMMY)
    return unit.status == Status.ON_MAP and spots


@rule
def _spots(board: Board, game: Game, watcher: Unit, hex: int, seeming: bool) -> bool:
    """SPOT-1."""
    if not seeming:
        return has_line_of_fire(board, game, watcher, hex)
    if not makes_out(board, game, watcher, watcher.anonymous, hex, True):
        return False
    thermal = board.armies[watcher.side].thermal if watcher.anonymous else kind_of(board, watcher).thermal
    return sees(board, game, watcher.hex, hex, thermal, Mark.WRECK | (Mark.BODY | Mark.DUMMY) << watcher.side)


@rule
def find_spotter(board: Board, game: Game, side: int, hex: int, seeming: bool) -> int:
    """A unit of `side` that would spot an unconcealed enemy in the hex, or else UNSEEN or MASKED."""
    found = UNSEEN
    for index in rows(board, side):
        watcher = game.units[index]
        if _watches(watcher, seeming) and within_sight(board, game, watcher.hex, hex):
            if _spots(board, game, watcher, hex, seeming):
                return index
            found = MASKED
    return found


@rule
def is_scouted(board: Board, game: Game, side: int, hex: int, seeming: bool) -> bool:
    """HOUSE-5: whether a scout of `side` sees into the hex. No anonymous counter is taken for one."""
    reach = adjust_scouting_range(board, 0)
    for index in rows(board, side) if reach else range(0):
        watcher = game.units[index]
        if not _watches(watcher, False) or (seeming and watcher.anonymous):
            continue
        near = kind_of(board, watcher).gear.scout and distance(board, watcher.hex, hex) <= reach
        if near and _spots(board, game, watcher, hex, seeming):
            return True
    return False


@inline
def _review(board: Board, game: Game, unit: Unit, spotter: int, seeming: bool) -> int:
    if spotter == UNSEEN:
        return UNSEEN
    if spotter >= 0:
        watcher = game.units[spotter]
        if _watches(watcher, seeming) and _spots(board, game, watcher, unit.hex, seeming):
            return spotter
    return find_spotter(board, game, 1 - unit.side, unit.hex, seeming)


@rule
def _look_at(board: Board, game: Game, unit: Unit) -> None:
    if unit.status != Status.ON_MAP or unit.concealed or unit.category == Category.AIRCRAFT:
        unit.spotted = unit.seems_spotted = unit.status == Status.ON_MAP and not unit.concealed
        look_again(unit)
        if adjust_scouting_range(board, 0) and unit.status == Status.ON_MAP and unit.concealed:
            unit.spotted = is_scouted(board, game, 1 - unit.side, unit.hex, False)
            if board.options.fog != Fog.DOUBLE_BLIND:
                unit.seems_spotted = is_scouted(board, game, 1 - unit.side, unit.hex, True)
        return
    unit.spotter = _review(board, game, unit, unit.spotter, False)
    unit.spotted = unit.seems_spotted = unit.spotter >= 0
    if board.options.fog == Fog.DOUBLE_BLIND:
        unit.seems_spotted = True
    elif game.sides[1 - unit.side].bluffing:
        unit.seeming_spotter = _review(board, game, unit, unit.seeming_spotter, True)
        unit.seems_spotted = unit.seeming_spotter >= 0


@rule
def discover(board: Board, game: Game, index: int) -> None:
    """DUM-1, RUL-30: the enemy learns what a counter is. Its owner is not told, unless it was a dummy."""
    unit = game.units[index]
    reveal(game, unit)
    game.flow.news |= unit.side != game.flow.phasing
    if unit.category == Category.DUMMY:
        unit.status = Status.DESTROYED
        unit.spotted = unit.seems_spotted = unit.seems_anonymous = False
        recount(board, game, unit.side, unit.hex)
        tell(game, EVERYONE, What.DUMMY_REMOVED, index, 0, 0, 0)
    else:
        tell(game, owner(board, 1 - unit.side), What.SPOTTED, index, 0, 0, 0)


@rule
def _spot(board: Board, game: Game, index: int) -> bool:
    """Bring one unit up to date. True if that unmasked it, which can change what seems so to others."""
    unit = game.units[index]
    was_spotted = unit.spotted
    _look_at(board, game, unit)
    unit.seems_anonymous &= not unit.seems_spotted
    if not unit.spotted:
        return False
    unmasked = unit.anonymous or unit.category == Category.DUMMY
    if unmasked or (board.options.fog == Fog.DOUBLE_BLIND and not was_spotted):
        discover(board, game, index)
    return unmasked


@inline
def _has_odd_sights(board: Board, unit: Unit) -> bool:
    return sights_differ(board, kind_of(board, unit).thermal != board.armies[unit.side].thermal)


@rule
def _is_bluffing(board: Board, game: Game, side: int) -> bool:
    for index in rows(board, side):
        unit = game.units[index]
        hidden = unit.anonymous and unit.status == Status.ON_MAP
        if hidden and (_has_odd_sights(board, unit) or unit.category == Category.DUMMY):
            return True
    return False


@rule
def respot(board: Board, game: Game) -> None:
    """RUL-29, after any change but a unit's arrival in a hex."""
    unmasked, scouting = True, adjust_scouting_range(board, 0) > 0
    while unmasked:
        unmasked = False
        for side in range(2):
            game.sides[1 - side].bluffing = game.sides[1 - side].bluffing and _is_bluffing(
                board, game, 1 - side
            )
            for index in rows(board, side):
                unit = game.units[index]
                exposed = unit.status == Status.ON_MAP and (scouting or not unit.concealed)
                if unit.spotted or unit.seems_spotted or exposed:
                    unmasked |= _spot(board, game, index)


@rule
def restore_spotting(board: Board, game: Game) -> None:
    """Derive who is spotted from nothing, without letting anything come of it."""
    for side in range(2):
        game.sides[1 - side].bluffing = _is_bluffing(board, game, 1 - side)
        for index in rows(board, side):
            look_again(game.units[index])
            _look_at(board, game, game.units[index])


@inline
def _meet(board: Board, a: Unit, b: Unit) -> None:
    """SPOT-2, RUL-29."""
    if (a.concealed or b.concealed) and distance(board, a.hex, b.hex) <= 1:
        a.concealed &= not _watches(b, False)
        b.concealed &= not _watches(a, False)


@rule
def spot_after_setup(board: Board, game: Game) -> None:
    for ours in rows(board, 0):
        for theirs in rows(board, 1):
            if game.units[ours].status == Status.ON_MAP and game.units[theirs].status == Status.ON_MAP:
                _meet(board, game.units[ours], game.units[theirs])
    for side in range(2):
        game.sides[side].bluffing = True
    look_afresh(board, game)


@inline
def _may_alter(board: Board, game: Game, index: int, enemy: Unit, spotter: int) -> bool:
    """Whether the step of unit `index` could change what `spotter` says about an enemy."""
    hex = game.units[index].hex
    if spotter == UNSEEN:
        return within_sight(board, game, hex, enemy.hex)
    if spotter in (MASKED, index):
        return True
    start = game.units[spotter].hex
    return distance(board, start, hex) + distance(board, hex, enemy.hex) <= distance(board, start, enemy.hex)


@rule
def spot_after_step(board: Board, game: Game, index: int) -> None:
    mover = game.units[index]
    bluffing = game.sides[mover.side].bluffing and board.options.fog != Fog.DOUBLE_BLIND
    unmasked, scouting = False, adjust_scouting_range(board, 0)
    for other in rows(board, 1 - mover.side):
        enemy = game.units[other]
        if enemy.status != Status.ON_MAP:
            continue
        _meet(board, mover, enemy)
        if enemy.concealed:
            if scouting and distance(board, mover.hex, enemy.hex) <= scouting + 1:
                unmasked |= _spot(board, game, other)
            continue
        seems_altered = bluffing and _may_alter(board, game, index, enemy, enemy.seeming_spotter)
        if seems_altered or _may_alter(board, game, index, enemy, enemy.spotter):
            if enemy.spotter == UNSEEN:
                enemy.spotter = index
            if enemy.seeming_spotter == UNSEEN:
                enemy.seeming_spotter = index
            unmasked |= _spot(board, game, other)
    if _spot(board, game, index) or unmasked:
        respot(board, game)


@rule
def spot_after_bailing(board: Board, game: Game, passenger: int) -> None:
    """For all who had to get out as their carrier entered a hex. It named only this one."""
    named = game.units[passenger]
    for index in rows(board, named.side) if board.packed else range(passenger, passenger + 1):
        troop = game.units[index]
        if troop.status == Status.ON_MAP and troop.hex == named.hex and troop.halted:
            spot_after_step(board, game, index)


@rule
def expose(board: Board, game: Game, index: int) -> None:
    """SPOT-2, RUL-24: a unit that attacks gives itself away."""
    unit = game.units[index]
    was_anonymous = unit.anonymous
    unit.concealed = unit.seems_anonymous = False
    reveal(game, unit)
    _spot(board, game, index)
    if was_anonymous and _has_odd_sights(board, unit):
        respot(board, game)


@rule
def look_afresh(board: Board, game: Game) -> None:
    """After a change in how far units see. Nobody is spotted until both sides have set up."""
    for side in range(2):
        for index in rows(board, side):
            look_again(game.units[index])
    if game.sides[0].deployed and game.sides[1].deployed:
        respot(board, game)
