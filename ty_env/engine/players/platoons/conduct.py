"""The numbers by which an order is carried out. `orders.yaml` and `planner.yaml` give the values."""

from ty_env.engine.records.fields import F64, record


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
    contest: F64
    """In the last turns, standing in a place that the enemy holds, or would hold but for this unit."""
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
    shield: F64
    """How far each friend in a leader's hex lessens that danger, since a shot may fall on any of them."""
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
    blocked: F64
    """How far a shot counts for less if friends, wrecks or smoke stand in its line, from 0 to 1."""
    flush: F64
    """Driving up beside a concealed enemy, by its value, where friends could then fire on it."""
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
