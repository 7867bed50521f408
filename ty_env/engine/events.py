"""The log. Each entry is written as its audience saw it, so that reading the log needs no rules."""

from enum import IntEnum

from ty_env.engine.jit import inline, rule
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import MAX_EVENTS, MAX_UNITS, NONE, UMPIRE, Fog
from ty_env.engine.records.game import Game
from ty_env.engine.units import carrier_of

EVERYONE = 7


class What(IntEnum):
    """Unless it says otherwise, an event is about a unit and `hex` is where that is."""

    TURN = 0
    """No unit; the side has the initiative. a: the roll, or 0."""
    PHASE = 1
    """No unit. a: the `Phase`."""
    ENTRY_EDGE = 2
    """No unit. a: the `Edge`."""
    SETS_UP = 3
    WORKS = 4
    """No unit. a: the `Work`."""
    DEPLOYED = 5
    """No unit."""
    ARRIVES = 6
    MOVES = 7
    """a: the direction."""
    FACES = 8
    """a: the direction."""
    MOUNTS = 9
    DISMOUNTS = 10
    """a: whether it was forced."""
    EXITS = 11
    FIRES = 12
    """a: the `Weapon`; b: the target hex; c: the target `Category`."""
    ATTACKED = 13
    """a: the `Cause`; b: the column, or NONE for a plain roll; c: the roll times 8, plus the `Result`."""
    SHOT_WASTED = 14
    DAMAGED = 15
    PINNED = 16
    UNPINNED = 17
    DESTROYED = 18
    ESCAPE = 19
    """a: the roll; b: whether the passenger lives."""
    SPOTTED = 20
    DUMMY_REMOVED = 21
    OUT_OF_COMMAND = 22
    """a: the roll."""
    PLOTS = 23
    """The unit observes. a: the plotted hex."""
    SALVO = 24
    """No unit; `hex` is NONE where it fell unseen. a: the `Salvo`; b: a direction, or NONE."""
    POSES = 25
    """a: the `Category`."""
    MINES_FOUND = 26
    """No unit."""
    MINES_CLEARED = 27
    """No unit."""
    BRIDGE_LAID = 28
    """No unit."""
    FLIES = 29
    """a: the direction; b: the `Verb` of its attack; c: the hex attacked."""
    DRIVEN_OFF = 30
    HESITATES = 31
    """No unit."""
    BREAKS = 32
    """No unit."""
    NEW_WAVE = 33
    """No unit."""
    DEMOLITION = 34
    """No unit. a: the roll."""
    OVER = 35
    """No unit; the side is the winner, or NONE. a: the `Ending`."""


class Cause(IntEnum):
    """The first three are the `Weapon`s."""

    GUN = 0
    MISSILE = 1
    FLAK = 2
    MINES = 3
    HE = 4
    ICMDP = 5
    COPPERHEAD = 6
    STRAFING = 7
    BOMBS = 8
    GROUND_FIRE = 9


@inline
def owner(board: Board, side: int) -> int:
    """The audience of one side's secret."""
    return EVERYONE if board.options.fog == Fog.NONE else 1 << side | 1 << UMPIRE


@rule
def _write(game: Game, audience: int, what: int, side: int, hex: int, a: int, b: int, c: int) -> int:
    """A full log keeps its last entry up to date."""
    place = min(game.event_count, MAX_EVENTS - 1)
    game.event_count = place + 1
    event = game.events[place]
    event.audience, event.what, event.turn = audience, what, game.flow.turn
    event.side, event.hex, event.a, event.b, event.c = side, hex, a, b, c
    event.label = 0
    event.row = event.kind = NONE
    return place


@inline
def announce(game: Game, audience: int, what: int, side: int, hex: int, a: int, b: int) -> None:
    if game.logging:
        _write(game, audience, what, side, hex, a, b, 0)


@rule
def _write_about(game: Game, audience: int, what: int, index: int, a: int, b: int, c: int) -> None:
    unit = game.units[index]
    enemy = 1 << 1 - unit.side
    if audience & ~enemy:
        event = game.events[_write(game, audience & ~enemy, what, unit.side, unit.hex, a, b, c)]
        event.row, event.kind, event.label = index % MAX_UNITS, unit.kind, unit.label
    if audience & enemy:
        event = game.events[_write(game, enemy, what, unit.side, unit.hex, a, b, c)]
        event.row = unit.handle
        if not unit.anonymous:
            event.kind, event.label = unit.kind, unit.label


@inline
def tell(game: Game, audience: int, what: int, index: int, a: int, b: int, c: int) -> None:
    if game.logging:
        _write_about(game, audience, what, index, a, b, c)


@rule
def _witnesses(board: Board, game: Game, what: int, index: int) -> int:
    unit = carrier_of(game, game.units[index])
    if board.options.fog == Fog.DOUBLE_BLIND:
        seen = unit.spotted
    else:
        seen = not unit.anonymous or What.DAMAGED <= what <= What.UNPINNED
    return EVERYONE if seen else owner(board, unit.side)


@inline
def report(board: Board, game: Game, what: int, index: int, a: int, b: int, c: int) -> None:
    """Tell a unit's owner, and the enemy if it would see this. An anonymous counter shows only markers."""
    if game.logging:
        _write_about(game, _witnesses(board, game, what, index), what, index, a, b, c)
