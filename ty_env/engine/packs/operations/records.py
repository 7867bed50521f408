"""What rules for arrivals, holding boxes and victory terms add to the records."""

from enum import IntEnum
from typing import Annotated

from ty_env.engine.jit import inline
from ty_env.engine.records.codes import MAX_GOALS, MAX_TURNS, MAX_UNITS
from ty_env.engine.records.fields import F32, I8, I16, I64, Array, Within, record
from ty_env.engine.records.visibility import Own

MAX_FORCES = 60
MAX_TERMS = 16
MAX_STEPS = 10
MAX_AREAS = 6
LONGEST_PREPARATION = 12
MOST_POINTS = 9999
SLOTS = 509
"""Of the hash table that finds a counter on its side's list: a prime, and over twice `MAX_UNITS`."""


@inline
def first_slot(label: int, kind: int) -> int:
    return (label % SLOTS * 31 + kind) % SLOTS


class Harm(IntEnum):
    """What can hurt a force."""

    ANYTHING = 0
    OVERRUN = 1
    NOTHING = 2


@record
class Briefing:
    """What a scenario says of one force."""

    arrives: I16
    joins_on: I8
    """A bit for each face of the die on which it comes; 0 if it is sure to."""
    preparation: I8
    immobile: bool
    rangers: bool
    harmed_by: Harm


class Measure(IntEnum):
    EXITS = 0
    LOSSES = 1
    SURVIVORS_OUT = 2
    """1 if some have left, and all the rest that can."""
    COMPANY_OUT = 3
    """The most counted units in a force whose survivors have all left."""
    HEAVIER_LOSSES = 4
    HOLD = 5
    OCCUPY = 6
    CLEAR = 7
    REACH = 8
    LINE = 9
    """The northernmost row with at most `amount` counted units on it or south of it."""
    TRANSFER = 10


class Role(IntEnum):
    WINS = 0
    DRAWS = 1
    POINTS = 2
    INTENT = 3


@record
class Term:
    """Something that is measured for victory, and what it takes."""

    measure: Measure
    role: Role
    clause: I8
    """Neighbours with the same clause are alternatives."""
    side: I8
    """Whose units are measured."""
    zone: I8
    amount: I16
    at_most: bool
    deadline: I16
    doubled_until: I16
    goal: I8
    """Its place in `board.goals`, if it steers the side."""
    forces: I64
    """Bits by briefing."""
    haunts: I64
    """Bits of the zones in which the counted units start."""
    counted: Annotated[Array[I8], MAX_UNITS]
    """1 or 0, by row of the list."""
    step_count: I8
    steps: Annotated[Array[I16], MAX_STEPS]
    """The values, rising, from which each of `points` is scored."""
    points: Annotated[Array[I16], MAX_STEPS]


class Options:
    timetable: bool
    """FEW-3, FEW-37: forces keep to their briefings, and a blocked entry slides along the edge."""
    holding_boxes: bool
    """FEW-11: units may leave the map for their side's holding box, and come back."""
    order_delay: bool
    """FEW-23: after its first turn, a unit leaves the box only on orders that take time."""
    force_orders: bool
    """FEW-24: a scenario's intents give the features and the scripts their goals."""
    free_setup: bool
    """FEW-36: either side may set up first, and the other keeps 3 hexes away."""
    victory_points: bool
    """FEW-35: a scenario may give both sides terms of victory, or tables of points."""


class Terms:
    has_outcome: bool
    scored: bool
    """Points pick the winner."""
    default_winner: I8
    attacker_sets_up_first: bool
    hunt_goal: I8
    """The place in `board.goals` for terms that name no zone."""


class ArmyTerms:
    list_slots: Annotated[Array[I16], SLOTS]
    """One more than a row of `pool`, by the hash of its ID and kind."""
    briefed_as: Annotated[Array[I8], MAX_UNITS]
    briefings: Annotated[Array[Briefing], MAX_FORCES + 1]
    """The first is for counters that are on no list."""
    box: I8
    box_opens: I16
    ambush_turn: I16
    area_count: I8
    areas: Annotated[Array[I8], MAX_AREAS]
    price: I16
    term_count: I8
    victory_terms: Annotated[Array[Term], MAX_TERMS]
    aim_count: I8
    aims: Annotated[Array[I8], MAX_GOALS]
    """The places in `board.goals` that it makes for, or else denies."""


class Shown:
    ended: Annotated[I16, Within(0, MAX_TURNS)]
    """The turn in which it left the battle, once that turn is over."""
    from_box: Own[bool]
    """It came out of the holding box in this turn."""


class Kept:
    release: Annotated[I8, Within(0, LONGEST_PREPARATION + 1)]
    """In the box: 1 with orders to leave, and one more for each turn until they take effect."""


class SideShown:
    victory_points: Annotated[I16, Within(-MOST_POINTS, MOST_POINTS)]
    """Its score, once the game is over."""
    transfer_offered: bool
    """It has had its one chance to give up units for points."""
    transferred: bool
    """It took that chance."""
    area_used: Annotated[I8, Within(0, MAX_AREAS)]
    """The choice of entry areas, from 1, that alone holds a hex by which it was seen to enter."""


class SideKept:
    entry_area: Annotated[I8, Within(0, MAX_AREAS)]
    """Its choice of entry areas, from 1."""
    reached: bool
    """One of its units has entered the zone that its terms ask it to reach."""


class Features:
    own_points: F32
    """Its victory points if the game ended now, as far as is known, in thirties."""
    enemy_points: F32
    """Likewise, the enemy's."""
    deadline: F32
    """Turns left for the term that it is working on, in twenties, up to 2."""
    own_boxed: F32
    """The share of its counters that wait off the map."""


class Verbs(IntEnum):
    RETIRE = 41
    """{unit} leaves the map for the holding box"""
    ORDER_OUT = 42
    """Order the force of {unit} out of the holding box"""


class Questions(IntEnum):
    ENTRY_AREA = 50
    """choose where its forces will enter | Enter by the {choice} of the areas on offer | Pass | first, second, third, fourth, fifth, sixth"""  # noqa: E501
    TRANSFER = 51
    """say whether it gives up units for victory points | Send them away for good | Keep them"""
    AMBUSH = 52
    """choose a hex out of the enemy's sight for {unit} | {unit} appears in {hex} | Leave it in the box"""


class Events(IntEnum):
    RETIRES = 109
    """{unit} leaves the map for the holding box"""
    ORDERED_OUT = 110
    """{unit} is ordered out of the holding box, and may enter from turn {ready}"""
    JOINS = 111
    """{unit} joins the battle (roll {die})"""
    STAYS_AWAY = 112
    """{unit} does not join this side (roll {die})"""
    TRANSFERRED = 113
    """{unit} is sent away for good"""
    APPEARS = 114
    """{unit} appears in {hex}"""
    OVERRUN = 115
    """{unit} in {hex} is overrun"""
