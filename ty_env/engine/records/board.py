"""The board: everything about a battle that is constant and public."""

from typing import Annotated

from ty_env.engine.records.codes import (
    COLUMNS,
    MAX_DISTANCE,
    MAX_EDGE,
    MAX_GOALS,
    MAX_GUESSES,
    MAX_HEXES,
    MAX_KINDS,
    MAX_QUOTAS,
    MAX_UNITS,
    MAX_ZONES,
    SIGHT_WORDS,
    Aim,
    Category,
    Fog,
    Reaction,
    Terrain,
)
from ty_env.engine.records.fields import F32, I8, I16, I64, Array, hints_of, record
from ty_env.engine.records.game import Orders, Unit
from ty_env.engine.records.packs import ArmyTerms, Gear, Terms
from ty_env.engine.records.packs import Options as PackOptions

PACK_OPTIONS = len(hints_of(PackOptions))
NO_OFFSET = 2 * MAX_HEXES + 2 * MAX_EDGE
"""The middle of the tables by offset."""


@record
class Kind:
    """A unit type. An attack factor of 0 means no such weapon."""

    category: Category
    gun: I8
    gun_range: I8
    missile: I8
    missile_range: I8
    defense: I8
    movement: I8
    restricted: bool
    troops_only: bool
    """A bracketed gun factor."""
    thermal: bool
    tank: bool
    carrier: bool
    infantry: bool
    """RUL-52."""
    observer: bool
    """Observes and is always in command without being a leader: the FISTV and ACRV."""
    designator: bool
    """Guides Copperhead."""
    hull_down: bool
    """ITV-1."""
    anti_air: bool
    bridgelayer: bool
    roller: bool
    reactive: bool
    rides_tanks: bool
    """Bannon, who starts as the passenger of his tank."""
    missile_limit: I8
    """Shots under AMMO-1; 0 for no limit."""
    strafe: I8
    bomb_vehicles: I8
    bomb_troops: I8
    exit_worth: I8
    """What leaving the map adds to the side's exits."""
    loaded_exit_worth: I8
    value: F32
    """Worked out: a rough price, 1 for a good tank, for scripts and features."""
    gear: Gear


@record
class Hex:
    terrain: Terrain
    level: I8
    roads: I8
    """A bit for each direction in which a road leaves, off the map included."""
    trails: I8
    # The rest is precomputed.
    column: I8
    row: I8
    q: I8
    """The axial coordinate that goes with `row`."""
    x: F32
    """West to east, 0 to 1."""
    y: F32
    edges: I8
    cover: bool
    outlook: I8
    """The percentage of hexes within 10 that can be seen from here."""
    approach: F32
    """1 on the attacker's quickest ways to a goal, falling to 0 with the detour."""
    overlook: F32
    """How much of the open approaches it sees within 10, 1 for the best hex."""
    cost: Annotated[Array[I8], 6]
    """Half movement points to step out in each direction."""
    neighbour: Annotated[Array[I16], 6]


@record
class Goal:
    """One of the attacker's victory conditions, or a site that a mission may name."""

    aim: Aim
    zone: I8
    count: I16
    ratio: I8
    kind: I8
    # The rest is precomputed.
    centre: I16
    cost: Annotated[Array[I16], MAX_HEXES]
    """Half movement points from each hex to the heart of the zone."""


@record
class Quota:
    """At set-up, the zone must hold `count` of the counters marked `in_quota`."""

    zone: I8
    count: I8


@record
class Army:
    """What both players know of one side before play. A zone of NONE means none."""

    rows: I16
    """Rows of `game.units` in use, empty ones included."""
    thermal: bool
    edge: I8
    """RUL-54."""
    edge_choices: I8
    """Bits by `Edge`, if the side secretly picks where its arrivals enter."""
    exit_zone: I8
    works_zone: I8
    waves: I8
    company_morale: bool
    """RUL-61."""
    quota_count: I8
    quotas: Annotated[Array[Quota], MAX_QUOTAS]
    group_size: I8
    """RUL-64: units marked `grouped` set up in random groups; 0 for none."""
    group_gap: I8
    first_groups: I8
    first_groups_zone: I8
    lots: I8
    """Counters in the cup carry a `lot` from 1 to this, and `draws` lots are drawn."""
    draws: I8
    drawn_morale: bool
    """RUL-66: the thresholds follow the draw, and are secret."""
    secret_force: bool
    """The force was bought. `pool` and `guesses` then hold only plausible stand-ins."""
    pool_size: I16
    pool: Annotated[Array[Unit], MAX_UNITS]
    """The printed list, as in the opening game."""
    must_enter: Annotated[Array[I8], MAX_UNITS]
    """RUL-8: 1 for each row of `pool` that may not put off its entry."""
    platoons: Annotated[Array[I16], MAX_UNITS]
    """For each row of `pool`, the number of its platoon, from 1. Only players read it."""
    guess_count: I8
    guesses: Annotated[Array[Orders], MAX_GUESSES]
    """The printed orders, as in the opening game."""
    typical: Annotated[Array[I8], 3]
    """The kinds of a usual tank, light vehicle and troop of this side, chosen without looking at secrets."""
    terms: ArmyTerms
    # Worked out.
    strength: F32
    """The expected value of the whole force."""
    mean_value: F32
    origin: I16
    """The middle of where it sets up or enters."""


@record
class Options:
    fog: Fog
    concealment: bool
    night: bool
    command_control: bool
    long_range_small_arms: bool
    limited_ammo: bool
    half_range_is_close: bool
    """RUL-11."""
    weak_shots: bool
    """Against RUL-13, a shot below 1-4 is rolled at 1-4."""
    reaction: Reaction


@record
class Board:
    """Content fills the fields down to `hexes`, and `precompute` derives the rest."""

    width: I16
    height: I16
    turns: I16
    attacker: I8
    wind: I8
    early_victory: bool
    """RUL-56."""
    missions: bool
    """Victory follows DYO-10, and `goals` lists the sites and the exit."""
    demolition_hex: I16
    options: Options
    packed: bool
    """Some option of `packs` is on."""
    packs: PackOptions
    pack_features: Annotated[Array[F32], PACK_OPTIONS]
    """Those options, each from 0 to 1."""
    terms: Terms
    table: Annotated[Array[Annotated[Array[I8], COLUMNS]], 6]
    """A `Result` by die (less one) and column."""
    kind_count: I16
    kinds: Annotated[Array[Kind], MAX_KINDS]
    armies: Annotated[Array[Army], 2]
    goal_count: I8
    goals: Annotated[Array[Goal], MAX_GOALS]
    zones: Annotated[Array[I64], MAX_HEXES]
    """A bit for each zone that holds the hex."""
    hexes: Annotated[Array[Hex], MAX_HEXES]
    size: I16
    stamp: I64
    """Tells one board from another, for caches."""
    grid_places: Annotated[Array[I16], MAX_HEXES]
    """For each hex, a number such that equal differences mean equal offsets on the map."""
    distances: Annotated[Array[I8], 2 * NO_OFFSET]
    """By offset; see `geometry.hexes`."""
    fronts: Annotated[Array[I8], 2 * NO_OFFSET]
    """Likewise, a bit for each facing that has the other hex in front."""
    zone_sizes: Annotated[Array[I16], MAX_ZONES]
    kill_faces: Annotated[Array[I8], COLUMNS]
    """How many faces of the die destroy, by column."""
    harm_faces: Annotated[Array[Annotated[Array[I8], COLUMNS]], 2]
    """How many have any effect, on vehicles and on troops."""
    threat_scale: Annotated[Array[F32], 1024]
    """A lane of a threat map as a feature."""
    goal_cost: Annotated[Array[I16], MAX_HEXES]
    """Half movement points to the nearest goal."""
    danger: Annotated[Array[Annotated[Array[I64], 3 * MAX_DISTANCE]], 2 * (MAX_KINDS + 1)]
    """What one enemy adds to a side's threat map; see `features.threat_map`."""
    danger_starts: Annotated[Array[I16], MAX_HEXES]
    """Where the entries for each hex's terrain start in a row of `danger`."""
    sight: Annotated[Array[Annotated[Array[I64], SIGHT_WORDS]], MAX_HEXES]
    """Bit `b` of `sight[a]`: terrain and night let hex `a` see hex `b`."""
