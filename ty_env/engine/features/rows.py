"""The features, by name. Each record is one row of floats, and docs/observations.md is made from its notes.

"Own" is the side whose view it is. An enemy's anonymous counters count as its average one.
"""

from typing import Annotated

from ty_env.engine.records.board import PACK_OPTIONS
from ty_env.engine.records.codes import Stage
from ty_env.engine.records.fields import F32, Array, record
from ty_env.engine.records.packs import QUESTIONS, Features

DECISIONS = int(Stage.OVER)
QUESTION_CODES = (0, *QUESTIONS)
LOWEST, HIGHEST = -2.0, 256.0
"""The bounds of every feature, and so of the observation spaces."""


@record
class Globals(Features):
    soviet: F32
    """The side is the Soviet one."""
    attacker: F32
    """It attacks."""
    clock: F32
    """The turn over the number of turns."""
    turns_left: F32
    """In tens, at most 2."""
    own_turn: F32
    """The set-up, plots, player-turn or fire missions under way are its own."""
    first_attacks: F32
    """The phase is First Attacks."""
    move_phase: F32
    """The phase is Move."""
    last_attacks: F32
    """The phase is Last Attacks."""
    plays_first: F32
    """It plays first this turn."""
    initiative: F32
    """It holds the initiative."""
    night: F32
    """It is night."""
    chemical: F32
    """Chemicals have been fired."""
    command_control: F32
    """That option is on."""
    double_blind: F32
    """The fog is double-blind."""
    concealment: F32
    """Cover conceals."""
    own_strength: F32
    """The value of own units not destroyed, over that at the start. A damaged one counts half."""
    enemy_strength: F32
    """The same for the enemy."""
    own_share: F32
    """Own strength as a share of both sides'."""
    own_morale_lost: F32
    """Morale losses over the break point; 0 without morale."""
    enemy_morale_lost: F32
    """The same for the enemy, with a guess where its break point is secret."""
    own_brittleness: F32
    """6 over the morale points that it can still lose, at most 2; 0 without morale."""
    enemy_brittleness: F32
    """The same for the enemy."""
    aim_clear: F32
    """The attacker must clear a zone."""
    aim_occupy: F32
    """The attacker must occupy a zone, or may have to."""
    aim_exit: F32
    """The attacker must leave the map, or may have to."""
    aim_kill: F32
    """The attacker must destroy more vehicles than it loses."""
    aim_morale: F32
    """The side attacks, and must make the defender hesitate."""
    sudden_death: F32
    """The attacker wins as soon as its goals are met."""
    goal_progress: F32
    """How nearly the attacker's goals are met as far as is known, 0 to 1."""
    attacker_distance: F32
    """The mean movement points from the attacker's known counters to the nearest goal, in forties."""
    own_in_goal: F32
    """Own ground units in goal zones, in tens."""
    enemy_in_goal: F32
    """Known enemy counters in goal zones, in tens."""
    salvoes: F32
    """Own salvoes left, in tens."""
    enemy_salvoes: F32
    """The enemy's, with a guess where they are secret."""
    salvoes_fired: F32
    """In the mission now landing, in thirds."""
    work: F32
    """The work being placed: 0.25 entrenchment, 0.5 ditch, 0.75 minefield, 1 hidden minefield."""
    active_vehicle: F32
    """The own unit being placed, moved or aimed is a vehicle."""
    active_troop: F32
    """It is a troop."""
    active_air: F32
    """It is an air unit."""
    active_gun: F32
    """Its gun factor, in tens."""
    active_missile: F32
    """Its missile factor if it has one left, in 24s."""
    active_defense: F32
    """Its defense, in tens."""
    active_value: F32
    """Its value, 1 for an M1."""
    active_movement: F32
    """Its movement factor, in eights, at most 2."""
    active_points: F32
    """Its movement points left, in eights."""
    active_leader: F32
    """Its and its passenger's morale points, in sixes."""
    active_loaded: F32
    """It carries a passenger, or rides."""
    active_engineer: F32
    """It is the engineer who may blow the bridge."""
    active_restricted: F32
    """Moving would cost it its best weapon."""
    active_fired: F32
    """It has fired this player-turn."""
    active_moved: F32
    """It has moved this player-turn."""
    active_concealed: F32
    """It is concealed."""
    active_haste: F32
    """The share of its movement in the turns left that it needs to reach its goal, at most 2."""
    decision: Annotated[Array[F32], DECISIONS]
    """The kind of decision that the side faces."""
    question: Annotated[Array[F32], len(QUESTION_CODES)]
    """What an optional rule asks, where the decision is `special`."""
    option: Annotated[Array[F32], PACK_OPTIONS]
    """An option of the rule packs is on. One with several values counts them up to 1."""


@record
class UnitRow:
    """All zero for a unit that is out of play or unknown."""

    on_map: F32
    """It is on the map, as a passenger too, or was last seen at `x`, `y`."""
    waiting: F32
    """It has yet to set up or arrive."""
    own: F32
    """It is the side's own."""
    x: F32
    """West to east, 0 to 1."""
    y: F32
    """North to south, 0 to 1."""
    vehicle: F32
    """It is a vehicle."""
    troop: F32
    """It is a troop."""
    air: F32
    """It is an air unit."""
    anonymous: F32
    """Its enemy does not know what it is, as far as this side can tell."""
    value: F32
    """A rough price, 1 for an M1."""
    gun: F32
    """Its gun factor, in tens."""
    missile: F32
    """Its missile factor if it has one left, in 24s."""
    defense: F32
    """In tens."""
    leader: F32
    """Its morale points, in sixes."""
    loaded: F32
    """It carries a passenger, or rides."""
    weakened: F32
    """It is damaged or pinned."""
    in_position: F32
    """It is in a firing position and has not reacted in this phase."""
    spotted: F32
    """It is spotted, as far as this side can tell."""
    cover: F32
    """It stands in woods, a town or an entrenchment."""
    in_goal: F32
    """It stands in a goal zone."""
    goal_distance: F32
    """Movement points to the nearest goal, in forties."""
    threat: F32
    """For an own unit, the threat to it where it stands."""
    done: F32
    """An own unit has had its turn in this phase."""
    active: F32
    """It is being placed, moved or aimed."""
    nearness: F32
    """4 over (4 + hexes to the active unit)."""
    facing_east: F32
    """A vehicle's facing, from 0 (west) to 1 (east)."""
    facing_south: F32
    """From 0 (north) to 1 (south)."""
    lost_from_sight: F32
    """Only where it was last seen is known."""


@record
class ActionRow:
    """The "place" is the hex that an action leads to or names, or where its unit stands.

    For the order of play, `threat`, `pressure` and `opportunity` are means over the side's units.
    """

    is_pass: F32
    """Holds fire, stops, or declines."""
    is_end_phase: F32
    """Ends the phase."""
    is_unit: F32
    """Picks an own unit."""
    is_hex: F32
    """Picks a hex."""
    is_direction: F32
    """Picks a step, facing or heading."""
    is_target: F32
    """Picks a target."""
    dismount: F32
    """Dismounts."""
    exit: F32
    """Leaves the map."""
    alternative: F32
    """Plays second, bombs, or poses as a troop."""
    he: F32
    """Fires HE."""
    icmdp: F32
    """Fires ICMDP."""
    smoke: F32
    """Fires smoke."""
    fascam: F32
    """Fires FASCAM."""
    chemical: F32
    """Fires chemicals."""
    copperhead: F32
    """Fires Copperhead."""
    x: F32
    """The place, west to east, 0 to 1."""
    y: F32
    """The place, north to south, 0 to 1."""
    cover: F32
    """It is woods or a town."""
    entrenched: F32
    """It holds an entrenchment."""
    height: F32
    """Its level, in thirds."""
    outlook: F32
    """The share of the hexes within 10 that it sees."""
    approach: F32
    """1 on the attacker's quickest ways to a goal, and 0 from a detour of 10 movement points."""
    overlook: F32
    """How much of the open approaches it sees within 10, 1 for the map's best hex."""
    hidden: F32
    """The unit would be concealed there."""
    hazard: F32
    """It holds mines, a ditch or a barrage that endanger the unit, or own shells will fall there."""
    in_goal: F32
    """It is in a goal zone. An exit is one only for the side that has to take it."""
    goal_distance: F32
    """Movement points from it to the unit's goal, in forties."""
    progress: F32
    """Movement points gained toward that goal, in eights, from -2 to 2."""
    quarry_distance: F32
    """Hexes from it to the nearest enemy, those that the goals ask for first, in twenties."""
    closing: F32
    """Hexes gained toward that enemy, in eights, from -2 to 2."""
    cost: F32
    """Movement points spent, in eights, at most 2."""
    threat: F32
    """Fire that known enemies could put there on a unit of this class: 0.5 for one sure kill, 1 for four."""
    overwatch: F32
    """The part of that which could come as reaction fire; none where the unit would be concealed."""
    path_overwatch: F32
    """The worst overwatch on the way there."""
    pressure: F32
    """Known enemies that could drive up to it in one move, on the scale of `threat` with a tank to a kill."""
    seen_by: F32
    """Known enemies that the ground lets see it, on the scale of `threat` with 11 to a kill."""
    opportunity: F32
    """Fire that a unit of this class could put on known enemies from there, on the scale of `threat`."""
    shot: F32
    """The worth of the best shot that the unit being moved or placed could still take from there."""
    contact: F32
    """A known enemy is in or next to it."""
    in_command: F32
    """It is within 5 of a leader other than the unit."""
    friends: F32
    """Another own ground unit is there."""
    stack: F32
    """For a unit being moved or placed: the other own counters there, in fours, a leader counting twice."""
    kill: F32
    """The chance that the shot, or the unit's best shot, destroys."""
    harm: F32
    """The chance that it has any effect."""
    doomed: F32
    """The chance that shots already declared destroy the target."""
    missile: F32
    """The shot uses a missile, or the unit has one."""
    value: F32
    """Of the unit picked or the target, with its passenger."""
    leader: F32
    """Their morale points, in sixes."""
    troop: F32
    """It is a troop."""
    weakened: F32
    """It is damaged or pinned."""
    front: F32
    """The share of the enemy, weighted by nearness and sight, that this facing keeps in front."""
    strike: F32
    """The enemy value that an HE salvo or air attack can be expected to harm, or that smoke blinds."""
    wide_strike: F32
    """The same for ICMDP, or the enemy value beside the row that FASCAM would mine."""
    friendly_fire: F32
    """Own value in or next to the hexes struck, or that smoke blinds."""
    special: F32
    """For a verb of an optional rule or a numbered answer, its id over 64."""
    merit: F32
    """For those, and any answer to a question: a rough estimate of its worth, above 0 if it seems wise."""


@record
class Cell:
    """One hex of the planes."""

    on_map: F32
    """The hex exists."""
    woods: F32
    """It is woods."""
    town: F32
    """It is a town."""
    river: F32
    """It is a river."""
    route: F32
    """1 for a road or a laid bridge, 0.5 for a trail."""
    height: F32
    """Its level, in thirds."""
    in_goal: F32
    """It is in a goal zone."""
    goal_distance: F32
    """Movement points to the nearest goal, in forties."""
    wreck: F32
    """It holds a wreck."""
    entrenchment: F32
    """It holds an entrenchment."""
    ditch: F32
    """It holds a ditch."""
    mines: F32
    """It is known to be mined."""
    smoke: F32
    """It holds smoke."""
    barrage: F32
    """It is under a barrage."""
    own_vehicles: F32
    """Own vehicles and helicopters, in fours."""
    own_troops: F32
    """Own troops and dummies, in fours."""
    own_value: F32
    """Their value, in fours."""
    enemy_vehicles: F32
    """Enemy vehicles and air units, in fours."""
    enemy_troops: F32
    """Enemy troops, in fours."""
    enemy_unknown: F32
    """Anonymous counters and last sightings, in fours."""
    enemy_spotted: F32
    """Spotted enemies, in fours."""
    enemy_value: F32
    """The enemy's value, in fours."""
    active: F32
    """The active unit is here."""
    legal: F32
    """The hex is a legal action."""
    threat: F32
    """As in the action rows, for the active unit's class or else a tank."""
    overwatch: F32
    """As in the action rows."""
    opportunity: F32
    """As in the action rows."""
    token: F32
    """It holds a known marker of an optional rule."""
    lit: F32
    """It is lit at night."""
    barrier: F32
    """The share of its hexsides that are wadis or cliffs."""
