"""A game as one flat record, dice included."""

from typing import Annotated

from ty_env.engine.records.codes import (
    MAX_BATTERIES,
    MAX_EVENTS,
    MAX_HEXES,
    MAX_UNITS,
    Category,
    Ending,
    Loading,
    Mission,
    Phase,
    Stage,
    Status,
)
from ty_env.engine.records.fields import F32, I8, I16, I32, I64, Array, record
from ty_env.engine.records.packs import MAX_TOKENS, Kept, Pending, Shared, Shown, SideKept, SideShown, Token

MAX_LEGAL = MAX_HEXES + MAX_UNITS + 16
MAX_PATH = 256


@record
class Unit:
    """One counter. Hexes, kinds, zones and references to units are NONE where there is none."""

    label: I64
    """Its ID: up to eight ASCII characters, little-endian."""
    hex: I16
    partner: I16
    """The carrier of a passenger, or the passenger of a carrier."""
    home: I16
    """The carrier in which a troop starts."""
    last_seen: I16
    spotter: I16
    """Derived: an enemy that spots it; see `rules.spotting`."""
    seeming_spotter: I16
    spent: I16
    """Half movement points, this player-turn."""
    handle: I16
    """The row under which the enemy knows it."""
    side: I8
    kind: I8
    category: Category
    """Derived from the kind."""
    status: Status
    facing: I8
    points: I8
    """MOR-1; above 0 for a leader."""
    company: I8
    """RUL-61: 0 is the battalion's headquarters."""
    engineer: bool
    zone: I8
    """Where it sets up or enters."""
    loading: Loading
    lot: I8
    in_quota: bool
    grouped: bool
    group: I8
    damaged: bool
    pinned: I8
    """Ends of its own player-turns until the pin lifts."""
    missiles_fired: I8
    passes: I8
    bridge: I8
    """0 none, 1 carried, 2 being laid, 3 in place as this turn ends."""
    poses_as: I8
    """RUL-36: a dummy's `Category` under shellfire."""
    in_position: bool
    anonymous: bool
    concealed: bool
    spotted: bool
    seems_anonymous: bool
    """RUL-69: what would hold if every anonymous enemy were real."""
    seems_spotted: bool
    intruder: bool
    """SAME-2."""
    moved: bool
    halted: bool
    """May spend no more movement this player-turn."""
    out_of_command: bool
    frozen: bool
    """RUL-61."""
    done: bool
    """Has had its turn in this phase."""
    fired: I8
    """Bits by `Weapon`, this player-turn."""
    fired_now: I8
    """Likewise, this phase."""
    reacted: bool
    best_shot: I8
    """Derived: the best column that it has in this attack phase or reaction window."""
    shown: Shown
    kept: Kept


@record
class Orders:
    """A side's terms and supplies: printed in a scenario, secret when the force was bought."""

    mission: Mission
    unspent: F32
    """The share of the budget left over."""
    hesitation: I16
    """0 for a side without morale; NONE in a view that may not know it."""
    breaking: I16
    batteries: I8
    salvoes: I16
    """The cap on all salvoes still to fire."""
    stock: Annotated[Array[I16], 6]
    works: Annotated[Array[I8], 4]
    """Still to place, by `Work`."""


@record
class Plot:
    hex: I16
    observer: I16
    tank: I16
    """The Copperhead's target."""


@record
class Side:
    orders: Orders
    losses: I16
    """Morale points."""
    hesitated: bool
    broken: bool
    deployed: bool
    """Its set-up is complete."""
    bluffing: bool
    """Derived: its anonymous counters do not all spot as real ones would."""
    waves_used: I8
    wave_due: bool
    entry_edge: I8
    entered: bool
    groups_placed: I8
    exits: I16
    vehicles_lost: I16
    mines_unfound: I16
    """Hexes that may have been mined in secret, less those since disclosed."""
    plot_count: I8
    plots: Annotated[Array[Plot], MAX_BATTERIES]
    shown: SideShown
    kept: SideKept


@record
class Dice:
    key: I64
    salt: I64
    count: I64
    paired: bool
    """Only in a search's simulations; see `keep_in_step`."""
    given_count: I8
    given: Annotated[Array[I8], 62]
    """Rolls fixed beforehand, the next one last."""


@record
class Shot:
    firer: I16
    hex: I16
    weapon: I8
    category: I8


@record
class Barrage:
    hex: I16
    salvo: I8


@record
class Event:
    """Something that happened, as its audience saw it; `events.What` gives the meaning of the fields."""

    label: I64
    turn: I16
    row: I16
    hex: I16
    a: I16
    b: I16
    c: I16
    what: I8
    audience: I8
    """Bits by side, and one for the umpire."""
    side: I8
    kind: I8


@record
class Flow:
    """Where play stands."""

    turn: I16
    phase: Phase
    stage: Stage
    to_act: I8
    phasing: I8
    """The side whose set-up, plots, player-turn or fire missions these are."""
    initiative: I8
    first: I8
    wave_after: I8
    """RUL-58: the player-turn, 1 or 2, after which a new wave is setting up; 0 between turns."""
    chemical: bool
    winner: I8
    ending: Ending
    active: I16
    """The unit being placed, moved or aimed."""
    anchor: I16
    destination: I16
    stepped: bool
    """The active unit has entered a hex in this activation."""
    arrived: bool
    """It has reached the hex that it was sent to."""
    news: bool
    """It has been fired on, or has learnt something, on the way."""
    mover_partner: I16
    """A second unit exposed to the open reaction window."""
    reactor: I16
    heading: I8
    air_attack: I8
    """A `Verb`."""
    air_target: I16
    ground_fire_rolled: bool
    landing: I16
    """The hex of the fire mission being resolved."""
    landing_seen: bool
    landing_observer: I16
    landing_tank: I16
    salvo: I8
    salvoes_fired: I8
    barrage_salvo: I8
    shot_count: I16
    barrage_count: I8
    barrages: Annotated[Array[Barrage], 2 * MAX_BATTERIES]
    question: I8
    """What the stage SPECIAL asks."""
    subject: I16
    """The unit that it is about."""
    resume: Stage
    """The stage that goes on after the answer."""
    token_count: I16
    pending: Pending
    shared: Shared


@record
class Game:
    flow: Flow
    sides: Annotated[Array[Side], 2]
    dice: Dice
    logging: bool
    legal_count: I16
    path_length: I16
    path: Annotated[Array[I8], MAX_PATH]
    """Directions still to walk, the next one last."""
    by_handle: Annotated[Array[I16], 2 * MAX_UNITS]
    """Derived: the unit that holds each handle, laid out like `units`."""
    units: Annotated[Array[Unit], 2 * MAX_UNITS]
    """Only each army's `rows` are in use, here and in a copy."""
    shots: Annotated[Array[Shot], 2 * MAX_UNITS]
    tokens: Annotated[Array[Token], MAX_TOKENS]
    """Sorted, so that their order tells nothing."""
    marks: Annotated[Array[I32], MAX_HEXES]
    legal: Annotated[Array[I16], MAX_LEGAL]
    """Derived: the legal action ids, in order."""
    costs: Annotated[Array[I16], MAX_LEGAL]
    """Derived: for a move to a hex, its half movement points times 8, plus the last step's direction."""
    # Scratch memory, which a copy leaves out.
    flooded: bool
    """`reach` holds the routes of the unit that is moving."""
    event_count: I16
    buckets: Annotated[Array[I16], 32]
    reach: Annotated[Array[I16], MAX_HEXES]
    queue: Annotated[Array[I16], 6 * MAX_HEXES]
    events: Annotated[Array[Event], MAX_EVENTS]
    """What has happened since the log was last read."""
