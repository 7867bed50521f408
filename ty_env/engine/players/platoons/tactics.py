"""The numbers behind orders and plans. `orders.yaml` and `planner.yaml` in `ty_env/data` give the values."""

from typing import Annotated

from ty_env.engine.players.platoons.records import Order
from ty_env.engine.players.weights import Weights
from ty_env.engine.records.fields import F64, Array, record

ORDERS = len(Order)


@record
class Conduct:
    """What an order adds to `doctrine`'s score of an action, in units of one M1."""

    # The place.
    drive: F64
    """Each move nearer to the place, along the route."""
    light_drive: F64
    """The share of that for a unit without a tank's gun."""
    leader_drive: F64
    """The share of it for a leader."""
    radius: F64
    """The hexes from the place within which a unit has arrived. On overwatch its range counts instead."""
    direct: F64
    """The hexes from the place within which a unit goes by distance, and needs no route."""
    stay: F64
    """Not moving, once it has arrived."""
    halt: F64
    """Against a shot that would keep it from moving, until it has arrived."""
    # The platoon.
    cohesion: F64
    """Against each hex beyond two from the foremost unit that has moved."""
    outrun: F64
    """Against each move by which it would outrun the hindmost."""
    escort: F64
    """For a leader, keeping in command all the vehicles that no other leader does."""
    leaders_last: F64
    """Moving leaders after the units that they command."""
    transport: F64
    """Above 0, the order says when troops ride. Otherwise `doctrine` does."""
    # The enemy.
    close: F64
    """Each move nearer to an enemy at the place."""
    separation: F64
    """Each hex from the nearest enemy, up to twelve."""
    unseen: F64
    """Being out of the enemy's sight, or concealed."""
    counterfire: F64
    """The share of what enemy tanks could fire after a move that is added to a hex's threat."""
    closing: F64
    """The share of the enemies that could drive up beside a hex that is added to its pressure."""
    own_double_turn: F64
    """How far two own player-turns in a row lessen those two."""
    enemy_double_turn: F64
    """How far two of the enemy's increase them."""
    leader_caution: F64
    """Against any danger to a leader, by its share of the morale points left."""
    numbers: F64
    """How far friends nearby lessen the danger to a unit that is no leader."""
    covering_fire: F64
    """The same for the enemies that those who have moved are likely to destroy."""
    overkill: F64
    """How far such an enemy counts for less as a target, from 0 to 1."""
    leader_emphasis: F64
    """How far an enemy leader counts for more, by its share of the morale points left."""
    goal_emphasis: F64
    """The same for an enemy that the goals ask for."""
    # Routes and fire support. These are the same under every order.
    route_threat: F64
    """Half movement points that a route adds for a hex under fire."""
    route_open: F64
    """The same for a hex without cover that the enemy sees."""
    focus: F64
    """The worth of a strike near the supported place, as a multiple of its usual worth."""
    elsewhere: F64
    """The same for any strike, which is added to that."""
    blind_fire: F64
    """Shelling the place itself, though no enemy is known to be there."""
    screen: F64
    """Smoke there, when it is asked for."""


@record
class Plan:
    """How `planner` chooses its orders. Odds are own value over the enemy's, among the units near a fight."""

    flank_chance: F64
    """That a game's attack goes round a flank."""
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
    assault_range: F64
    """The hexes within which a platoon takes on an enemy."""
    mass: F64
    """The share of the force that must be that near before an assault."""
    assault_odds: F64
    """The least odds for an assault."""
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
    """For the attacker or the defender. The arrays are by `Order`."""

    weights: Annotated[Array[Weights], ORDERS]
    conduct: Annotated[Array[Conduct], ORDERS]
    plan: Plan
