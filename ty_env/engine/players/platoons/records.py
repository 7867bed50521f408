"""A side's platoons with their standing orders, and the maps that help to carry them out."""

from enum import IntEnum
from typing import Annotated

from ty_env.engine.players.platoons.conduct import Conduct
from ty_env.engine.players.weights import Weights
from ty_env.engine.records.codes import MAX_HEXES, MAX_UNITS, SIGHT_WORDS
from ty_env.engine.records.fields import F32, F64, I8, I16, I32, I64, Array, record

MAX_PLATOONS = MAX_UNITS
GOALS = MAX_HEXES
"""A place is NONE, a hex, or this plus an index into `board.goals`."""
ROUTES = 6


class Order(IntEnum):
    AUTO = 0
    ADVANCE = 1
    ASSAULT = 2
    HOLD = 3
    OVERWATCH = 4
    WITHDRAW = 5


class Arm(IntEnum):
    """What a platoon can still do."""

    NONE = 0
    """It flies, has no unit that can manoeuvre, or holds the engineer of a demolition."""
    TANKS = 1
    INFANTRY = 2
    SUPPORT = 3
    """Missile vehicles, observers and other light vehicles without troops."""
    HEADQUARTERS = 4


class Duty(IntEnum):
    """A platoon's part in the plan."""

    MAIN_BODY = 0
    FLANK = 1
    OTHER_FLANK = 2
    RESERVE = 3
    EXIT_PARTY = 4
    """Leaves the map while the rest fight for the other goals."""


@record
class Platoon:
    key: I64
    """What `platoon_key` gives for its units."""
    order: Order
    place: I16
    # The rest is for `planner`.
    duty: Duty
    arm: Arm
    pace: I8
    """Movement points a turn."""
    movers: I16
    """Its units that could leave the map, a loaded carrier being one."""
    centre: I16
    on_map: bool
    strength: F32
    zones: I64
    """Bits of the zones that hold its units."""


@record
class Command:
    """One side's standing orders. When it is all zero there are none."""

    count: I16
    platoons: Annotated[Array[Platoon], MAX_PLATOONS]
    platoon_of: Annotated[Array[I16], MAX_UNITS]
    """For each row, its place in `platoons`, or NONE."""
    roll_call: I64
    """A hash of the units for which `platoon_of` was filled in, or 0."""
    supports: bool
    support: I16
    """While `supports` is set, the hex near which artillery and aircraft strike."""
    smoke: bool
    """Artillery prefers smoke there."""
    # The rest is what `planner` remembers.
    board: I64
    turn: I16
    phase: I8
    waves: I8
    """How many of its waves have had a plan."""
    wave_began: I16
    last_turn: I16
    """The turn by which this wave, or the term of victory in hand, must have succeeded."""
    spent: bool
    """See `Circumstance.WAVE_SPENT`."""
    plays_first: bool
    idle_turns: I8
    """Since the attack last gained ground or did harm."""
    to_go: F32
    """How much of both was then left to do."""
    met: I32
    """Bits of the circumstances that have held, so that a tuner knows which numbers were in play."""
    committed: bool
    """The reserve has been sent in."""
    forward: F32
    """The defence's ground, as a share of the attacker's way to the goal that lies behind it."""
    waypoints: Annotated[Array[I16], 2]
    """For `Duty.FLANK` and `Duty.OTHER_FLANK`."""
    searched: Annotated[Array[I64], SIGHT_WORDS]
    """Under double-blind fog, a bit for each hex that has been looked into."""


@record
class Route:
    stamp: I64
    """A hash of the place and of what was known of the enemy, or 0."""
    cost: Annotated[Array[I16], MAX_HEXES]
    """Half movement points from each hex to the place, with more for danger on the way."""


@record
class Maps:
    """What the executor has worked out, and checks against each view."""

    routes: Annotated[Array[Route], ROUTES]
    oldest: I8
    stamp: I64
    """Of the board and the side for which the next three hold, or 0."""
    drawn: Annotated[Array[I32], MAX_UNITS]
    """How each enemy stood when it was drawn in, or 0."""
    fire: Annotated[Array[I16], MAX_HEXES]
    """What enemy tanks could do to each hex after one move, 11 for a sure kill."""
    closing: Annotated[Array[I16], MAX_HEXES]
    """On the same scale, the enemies that could drive up beside it."""
    allotted_in: I16
    """The player-turn for which the next two hold, or 0."""
    allotted: Annotated[Array[I8], MAX_UNITS]
    """1 for each own unit that has moved, once its shot is counted."""
    survival: Annotated[Array[F64], MAX_UNITS]
    """Each enemy's chance of coming through those shots."""
    weights: Weights
    conduct: Conduct
    """These two are for the decision in hand."""
