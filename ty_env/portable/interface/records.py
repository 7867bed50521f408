"""The fixed records that a host reads. The C header and the JavaScript reader are generated from them.

Their fields have the names of the keys in Python's positions, orders and events.
"""

import ctypes
from typing import Annotated, Any, NamedTuple

from ty_env.engine.events import What
from ty_env.engine.players.platoons.records import Order as PlatoonOrder
from ty_env.engine.records.codes import MAX_UNITS, Status
from ty_env.engine.records.fields import F32, I8, Array, record
from ty_env.engine.records.game import MAX_PATH
from ty_env.engine.records.packs import Kept, Shared, Shown, SideKept, SideShown
from ty_env.notation import log, orders, packs, words
from ty_env.notation.positions import facts, schema
from ty_env.shots import COLUMN_NAMES
from ty_env.terms import SIDES

TEXT_SIZE = 64

NAMES: dict[str, tuple[str, ...]] = {
    "side": (*SIDES, "umpire"),
    "phase": facts.PHASES,
    "decision": facts.DECISIONS,
    "ending": words.ENDINGS,
    "category": facts.CATEGORIES,
    "status": facts.names(Status),
    "direction": facts.DIRECTIONS,
    "edge": facts.EDGES,
    "work": facts.WORKS,
    "weapon": facts.WEAPONS,
    "salvo": facts.SALVOES,
    "marker": schema.MARKERS,
    "do": tuple(orders.SENTENCES),
    "event": (*facts.names(What), *packs.EVENTS.values()),
    "cause": log._CAUSES,
    "odds": tuple(COLUMN_NAMES),
    "result": log._RESULTS,
    "attack": ("strafe", "bomb"),
    "order": facts.names(PlatoonOrder),
    "features": ("globals", "units", "actions", "planes", "targets"),
}
"""The words that the codes of each kind stand for, in order."""


class Meaning(NamedTuple):
    """What a field's number is: "number", "flag", "hex", or a key of `NAMES`."""

    kind: str


class Counted(NamedTuple):
    """The field that says how much of an array is in use."""

    by: str


Number = Annotated[int, ctypes.c_int32, Meaning("number")]
Flag = Annotated[int, ctypes.c_int32, Meaning("flag")]
Hex = Annotated[int, ctypes.c_int32, Meaning("hex")]
SideCode = Annotated[int, ctypes.c_int32, Meaning("side")]
DirectionCode = Annotated[int, ctypes.c_int32, Meaning("direction")]
CategoryCode = Annotated[int, ctypes.c_int32, Meaning("category")]
SalvoCode = Annotated[int, ctypes.c_int32, Meaning("salvo")]
PhaseCode = Annotated[int, ctypes.c_int32, Meaning("phase")]
EndingCode = Annotated[int, ctypes.c_int32, Meaning("ending")]
EdgeCode = Annotated[int, ctypes.c_int32, Meaning("edge")]
WorkCode = Annotated[int, ctypes.c_int32, Meaning("work")]
WeaponCode = Annotated[int, ctypes.c_int32, Meaning("weapon")]


def size_of(cls: Any) -> int:
    return ctypes.sizeof(cls)


@record
class Text:
    """UTF-8 that ends with a zero."""

    chars: Annotated[Array[I8], TEXT_SIZE]


@record
class Name:
    """As much of a unit's name as the viewer knows. Its row is TY_NONE if there is no such unit."""

    row: Number
    id: Text
    type: Text


@record
class Target:
    """A unit that a shot may hit."""

    row: Number
    id: Text
    type: Text
    odds: Text


@record
class Order:
    """A legal action in game terms."""

    do: Annotated[int, ctypes.c_int32, Meaning("do")]
    unit: Name
    """The unit that acts or is chosen."""
    carrier: Name
    partner: Name
    target: Name
    hex: Hex
    direction: DirectionCode
    facing: DirectionCode
    edge: EdgeCode
    work: WorkCode
    salvo: SalvoCode
    weapon: WeaponCode
    category: CategoryCode
    choice: Number
    """A numbered answer to a rule pack's question."""
    choice_name: Text
    cost: F32
    """Movement points."""
    odds: Text
    path_length: Number
    target_count: Number
    path: Annotated[Array[Hex], MAX_PATH, Counted("path_length")]
    targets: Annotated[Array[Target], MAX_UNITS, Counted("target_count")]


@record
class Unit:
    """A counter, as the viewer knows it."""

    side: SideCode
    row: Number
    """Its number on its side. An enemy's row tells nothing of what it is."""
    id: Text
    type: Text
    category: CategoryCode
    status: Annotated[int, ctypes.c_int32, Meaning("status")]
    hex: Hex
    facing: DirectionCode
    last_seen: Hex
    passenger: Number
    """The row of the troop that it carries."""
    carrier: Number
    points: Number
    """A leader's morale points."""
    pinned: Number
    """Ends of its own player-turns until the pin lifts."""
    missiles_fired: Number
    spent: F32
    """Movement points, in this player-turn."""
    active: Flag
    """The decision is about this unit."""
    damaged: Flag
    in_position: Flag
    anonymous: Flag
    concealed: Flag
    spotted: Flag
    out_of_command: Flag
    done: Flag
    moved: Flag
    shown: Shown
    kept: Kept


@record
class Marker:
    """A marker on the map."""

    type: Annotated[int, ctypes.c_int32, Meaning("marker")]
    hex: Hex
    side: SideCode
    salvo: SalvoCode
    value: Number
    hidden: Flag


@record
class Tally:
    """One side's losses and supplies, as the viewer knows them."""

    losses: Number
    """Morale points."""
    vehicles_lost: Number
    exits: Number
    hesitation: Number
    breaking: Number
    batteries: Number
    salvoes: Number
    hesitated: Flag
    broken: Flag
    shown: SideShown
    kept: SideKept


@record
class State:
    """Where play stands. The winner, the ending and the reason are there once the game is over."""

    turn: Number
    phase: PhaseCode
    phasing: SideCode
    to_act: SideCode
    initiative: SideCode
    decision: Annotated[int, ctypes.c_int32, Meaning("decision")]
    chemical: Flag
    winner: SideCode
    ending: EndingCode
    reason: Text
    us: Tally
    soviet: Tally
    conditions: Shared


@record
class Platoon:
    """One of a side's own platoons that has a unit in play, with its standing order."""

    number: Number
    """What ty_command calls it. It stays the same all game."""
    name: Text
    order: Annotated[int, ctypes.c_int32, Meaning("order")]
    at: Hex
    unit_count: Number
    units: Annotated[Array[Number], MAX_UNITS, Counted("unit_count")]
    """Their rows."""


class _BaseEvent:
    turn: Number
    event: Annotated[int, ctypes.c_int32, Meaning("event")]
    side: SideCode
    unit: Name
    hex: Hex
    at: Hex
    roll: Number
    phase: PhaseCode
    edge: EdgeCode
    work: WorkCode
    direction: DirectionCode
    facing: DirectionCode
    weapon: WeaponCode
    category: CategoryCode
    poses_as: CategoryCode
    cause: Annotated[int, ctypes.c_int32, Meaning("cause")]
    odds: Annotated[int, ctypes.c_int32, Meaning("odds")]
    result: Annotated[int, ctypes.c_int32, Meaning("result")]
    salvo: SalvoCode
    attack: Annotated[int, ctypes.c_int32, Meaning("attack")]
    forced: Flag
    survives: Flag
    winner: SideCode
    ending: EndingCode


EVENT_KEYS = {what: [key for key, _ in line[1:]] for what, line in log._LINES.items()}
"""What the fields a, b and c of each of the engine's events are called."""
_PACK_KEYS = sorted({key for keys in EVENT_KEYS.values() for key in keys} - set(_BaseEvent.__annotations__))
_PackNumbers: Any = type("_PackNumbers", (), {"__annotations__": dict.fromkeys(_PACK_KEYS, Number)})


@record
class Event(_BaseEvent, _PackNumbers):  # type: ignore[misc]
    """Something that the viewer saw happen. The fields after `ending` belong to rule packs."""


RECORDS = (Name, Target, Order, Unit, Marker, Tally, State, Platoon, Event)
