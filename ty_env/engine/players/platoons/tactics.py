"""The numbers behind orders and plans. `orders.yaml` and `planner.yaml` in `ty_env/data` give the values."""

from enum import IntEnum
from typing import Annotated

from ty_env.engine.players.platoons.conduct import Conduct
from ty_env.engine.players.platoons.records import Order
from ty_env.engine.players.weights import Weights
from ty_env.engine.records.fields import F64, Array, record


class Circumstance(IntEnum):
    """What makes `planner` weigh things otherwise. Some hold only in part."""

    # The battle.
    SOVIET = 0
    NIGHT = 1
    MISSIONS = 2
    """Each side has a secret mission."""
    EXIT = 3
    HUNT = 4
    """The side has to destroy or demoralise the enemy."""
    KILL_RATIO = 5
    SUDDEN_DEATH = 6
    LONG_BATTLE = 7
    """It has more than `SHORT_BATTLE` turns, and so time for covered routes."""
    NO_MORALE = 8
    """The side cannot break."""
    # The unit.
    LIGHT_VEHICLE = 9
    LOADED = 10
    TROOP = 11
    HELICOPTER = 12
    EXIT_PARTY = 13
    # The moment.
    LATE = 14
    """By the share of the time that has gone."""
    WEAKER = 15
    """In full with a third of the enemy's strength, and not at all with as much as it."""
    PLAYS_FIRST = 16
    """In this turn, or in the last one until the order of play is chosen."""
    DOUBLE_TURN = 17
    """The side can play twice in a row."""
    STALLED = 18
    """An attack has gained no ground and done no harm. In full after `PATIENCE` turns."""
    WAVE_TO_COME = 19
    WAVE_SPENT = 20
    """The wave has lost its strength or used its time, and has to break so that the next can set up."""


class Factor(IntEnum):
    """What a circumstance multiplies. `circumstances.py` lists the weights under each."""

    DRIVE = 0
    ADVANCE = 1
    HURRY = 2
    SHOT = 3
    THREAT = 4
    PRESSURE = 5
    OVERWATCH = 6
    COVER = 7
    WATCH = 8
    HOLD = 9
    LEADER = 10
    STANDOFF = 11
    TARGET_LEADER = 12
    WAIT = 13
    REVEAL = 14
    DISMOUNT = 15
    ENGAGED = 16
    ROUTE = 17
    COHESION = 18


ORDERS, CIRCUMSTANCES, FACTORS = len(Order), len(Circumstance), len(Factor)


@record
class Factors:
    excess: Annotated[Array[F64], FACTORS]
    """By `Factor`, the multiplier less 1."""


@record
class Plan:
    """How `planner` chooses its orders. Odds are own value over the enemy's, among the units near a fight."""

    flank_chance: F64
    """That a game's attack goes round a flank, or that its defence stands on one."""
    flank_share: F64
    """The share of the force that does."""
    flank_width: F64
    """How many hexes to the side it goes."""
    pincer: F64
    """The chance that it then goes round both flanks."""
    forward: F64
    """How far toward the attacker the defence stands, from 0 (on the goal) to 1."""
    variety: F64
    """How much the width of the flank and that distance differ from game to game."""
    reserve_share: F64
    """The share of the force that is held back."""
    commit: F64
    """The share of the force lost, or of the time gone, at which the reserve goes in."""
    garrison: F64
    """The movement points from a goal within which infantry holds it, as all do if it can fall at once."""
    unity: F64
    """How much the whole force's distance to a goal counts in a platoon's choice, beside its own."""
    slack: F64
    """Turns to keep in hand for reaching the goal."""
    congestion: F64
    """The share by which each of the side's platoons lengthens a journey, since they use the same roads."""
    assembly: F64
    """The share of the time for which an attack waits, while much of its force has yet to arrive."""
    exit_party: F64
    """Where an exit is one goal of several, the units sent to it for each that has still to leave."""
    wave_time: F64
    """A wave's time, as a multiple of an even share of the turns left."""
    wave_spent: F64
    """The share of its strength below which a wave is thrown away."""
    assault_range: F64
    """The hexes within which a platoon takes on an enemy."""
    mass: F64
    """The share of the force that must be that near before an assault."""
    assault_odds: F64
    """The least odds for an assault."""
    overwhelming_odds: F64
    """The odds at which an assault does not wait for the rest of the force."""
    stalled_odds: F64
    """The least odds for an assault once the attack has stalled."""
    withdraw_odds: F64
    """The odds below which a platoon withdraws."""
    leader_range: F64
    """The hexes within which an enemy makes a headquarters withdraw, as the side comes near to breaking."""
    leader_prize: F64
    """How many hexes nearer an enemy leader seems, as its side comes near to breaking."""
    goal_prize: F64
    """How many hexes nearer an enemy seems that the goals ask for."""
    exploit: F64
    """The least share of both sides' strength with which spare platoons hunt, once a mission is met."""


@record
class Tactics:
    """For the attacker or the defender. The arrays are by `Order`, and by `Circumstance`."""

    weights: Annotated[Array[Weights], ORDERS]
    conduct: Annotated[Array[Conduct], ORDERS]
    circumstances: Annotated[Array[Factors], CIRCUMSTANCES]
    plan: Plan
