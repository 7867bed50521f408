"""A game as one flat record, dice included. `visibility.py` explains who sees which field."""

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
from ty_env.engine.records.visibility import Deciding, Disclosed, Enemy, Own, Phasing, Public

MAX_LEGAL = MAX_HEXES + MAX_UNITS + 16
MAX_PATH = 256


@record
class Unit:
    """One counter. Hexes, kinds, zones and references to units are NONE where there is none."""

    label: Public[I64]
    """Its ID: up to eight ASCII characters, little-endian."""
    hex: Public[I16]
    partner: Public[I16]
    """The carrier of a passenger, or the passenger of a carrier."""
    home: Own[I16]
    """The carrier in which a troop starts."""
    last_seen: Disclosed[I16]
    spotter: I16
    """Derived: an enemy that spots it; see `rules.spotting`."""
    seeming_spotter: I16
    spent: Own[Disclosed[I16]]
    """Half movement points, this player-turn."""
    handle: Enemy[I16]
    """The row under which the enemy knows it."""
    side: Public[I8]
    kind: Public[I8]
    category: Public[Category]
    """Derived from the kind."""
    status: Public[Status]
    facing: Public[I8]
    points: Public[I8]
    """MOR-1; above 0 for a leader."""
    company: Public[I8]
    """RUL-61: 0 is the battalion's headquarters."""
    engineer: Public[bool]
    zone: Own[I8]
    """Where it sets up or enters."""
    loading: Own[Loading]
    lot: Own[I8]
    in_quota: Own[bool]
    grouped: Own[bool]
    group: Own[I8]
    damaged: Public[bool]
    pinned: Public[I8]
    """Ends of its own player-turns until the pin lifts."""
    missiles_fired: Public[I8]
    passes: Public[I8]
    bridge: Public[I8]
    """0 none, 1 carried, 2 being laid, 3 in place as this turn ends."""
    poses_as: Own[I8]
    """RUL-36: a dummy's `Category` under shellfire."""
    in_position: Public[bool]
    anonymous: Enemy[bool]
    concealed: Public[bool]
    spotted: Enemy[bool]
    seems_anonymous: Own[bool]
    """RUL-69: what would hold if every anonymous enemy were real."""
    seems_spotted: Own[bool]
    intruder: Public[bool]
    """SAME-2."""
    moved: Public[bool]
    halted: Public[bool]
    """May spend no more movement this player-turn."""
    out_of_command: Own[bool]
    frozen: Own[bool]
    """RUL-61."""
    done: Own[bool]
    """Has had its turn in this phase."""
    fired: Public[I8]
    """Bits by `Weapon`, this player-turn."""
    fired_now: Public[I8]
    """Likewise, this phase."""
    reacted: Public[bool]
    best_shot: Own[I8]
    """Derived: the best column that it has in this attack phase or reaction window."""
    shown: Public[Shown]
    kept: Own[Kept]


@record
class Orders:
    """A side's terms and supplies: printed in a scenario, secret when the force was bought."""

    mission: Own[Disclosed[Mission]]
    unspent: Own[Disclosed[F32]]
    """The share of the budget left over."""
    hesitation: Own[Disclosed[I16]]
    """0 for a side without morale; NONE in a view that may not know it."""
    breaking: Own[Disclosed[I16]]
    batteries: Own[Disclosed[I8]]
    salvoes: Own[Disclosed[I16]]
    """The cap on all salvoes still to fire."""
    stock: Own[Disclosed[Annotated[Array[I16], 6]]]
    works: Own[Annotated[Array[I8], 4]]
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
    losses: Public[I16]
    """Morale points."""
    hesitated: Public[bool]
    broken: Public[bool]
    deployed: Public[bool]
    """Its set-up is complete."""
    bluffing: bool
    """Derived: its anonymous counters do not all spot as real ones would."""
    waves_used: Public[I8]
    wave_due: Public[bool]
    entry_edge: Own[Disclosed[I8]]
    entered: Own[Disclosed[bool]]
    groups_placed: Own[I8]
    exits: Public[I16]
    vehicles_lost: Public[I16]
    mines_unfound: Own[Disclosed[I16]]
    """Hexes that may have been mined in secret, less those since disclosed."""
    plot_count: Own[I8]
    plots: Own[Annotated[Array[Plot], MAX_BATTERIES]]
    shown: Public[SideShown]
    kept: Own[SideKept]


@record
class Dice:
    key: I64
    salt: I64
    count: I64
    paired: bool
    """Only in a search's simulations; see `sync_dice`."""
    given_count: I8
    given: Annotated[Array[I8], 62]
    """Rolls fixed beforehand, the next one last."""


@record
class Shot:
    firer: Public[I16]
    hex: Public[I16]
    weapon: Public[I8]
    category: Public[I8]


@record
class Barrage:
    hex: Public[I16]
    salvo: Public[I8]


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

    turn: Public[I16]
    phase: Public[Phase]
    stage: Public[Stage]
    to_act: Public[I8]
    phasing: Public[I8]
    """The side whose set-up, plots, player-turn or fire missions these are."""
    initiative: Public[I8]
    first: Public[I8]
    wave_after: Public[I8]
    """RUL-58: the player-turn, 1 or 2, after which a new wave is setting up; 0 between turns."""
    chemical: Public[bool]
    winner: Public[I8]
    ending: Public[Ending]
    active: Deciding[Disclosed[I16]]
    """The unit being placed, moved or aimed."""
    anchor: Phasing[I16]
    destination: Phasing[I16]
    stepped: Deciding[Disclosed[bool]]
    """The active unit has entered a hex in this activation."""
    arrived: Phasing[bool]
    """It has reached the hex that it was sent to."""
    news: bool
    """It has been fired on, or has learnt something, on the way."""
    mover_partner: Public[I16]
    """A second unit exposed to the open reaction window."""
    reactor: Deciding[I16]
    heading: Deciding[Disclosed[I8]]
    air_attack: Deciding[Disclosed[I8]]
    """A `Verb`."""
    air_target: Public[I16]
    ground_fire_rolled: bool
    landing: Phasing[Disclosed[I16]]
    """The hex of the fire mission being resolved."""
    landing_seen: Public[bool]
    landing_observer: Phasing[I16]
    landing_tank: Phasing[I16]
    salvo: Public[I8]
    salvoes_fired: Public[I8]
    barrage_salvo: Public[I8]
    shot_count: Public[I16]
    barrage_count: Public[I8]
    barrages: Annotated[Array[Barrage], 2 * MAX_BATTERIES]
    question: Deciding[I8]
    """What the stage SPECIAL asks."""
    subject: Deciding[I16]
    """The unit that it is about."""
    resume: Public[Stage]
    """The stage that goes on after the answer."""
    token_count: Disclosed[I16]
    pending: Public[Pending]
    shared: Public[Shared]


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
