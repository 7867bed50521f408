"""The messages of the protocol. A reader passes over keys that it does not know."""

import json
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError, model_validator

from ty_env.files import shown
from ty_env.platoons import ORDERS

VERSION = 1
LONGEST_LINE = 16 << 20
MOST_ORDERS = 256

Json = dict[str, Any]
Side = Literal["us", "soviet"]
Group = Literal["globals", "units", "actions"]
Part = Literal[
    "position", "orders", "descriptions", "choices", "text", "situation", "events", "battle", "briefing"
]
Seed = Annotated[int, Field(ge=0)]
Name = Annotated[str, Field(max_length=200)]
T = TypeVar("T")


class _Message(BaseModel):
    model_config = ConfigDict(strict=True, use_attribute_docstrings=True)


class Hello(_Message):
    """The first request. Answered by `hello`."""

    type: Literal["hello"]
    protocol: int
    """The highest version that the host speaks."""


class NewGame(_Message):
    """Answered by `ready`."""

    type: Literal["new_game"]
    side: Side
    seed: Seed = 0
    """For the bot's own chance. It tells nothing of the dice while the run's seed is secret."""


class CheckBattle(_Message):
    """Sent before a run, only to a bot that asked. Answered by `ready`, or by `error` if it cannot play."""

    type: Literal["check_battle"]
    battle: Json


class Tensor(_Message):
    shape: list[int]
    data: str
    """Little-endian 32-bit floats, row by row, in base64."""


class _Situation(_Message):
    """The parts that both `decide` and `command` may hold."""

    side: Side | None = None
    turn: int | None = None
    position: Json | None = None
    """In the position format, which has a schema of its own."""
    text: str | None = None
    """The map and the units as text."""
    situation: str | None = None
    """The side's platoons, its contacts, the losses and the clock, in words."""
    events: list[Json] | None = None
    """What this side has seen since it was last asked."""
    battle: Json | None = None
    """The map, unit types and terms. Sent with a game's first request only."""
    briefing: str | None = None
    """The goals, forces, map, unit values and rules, in words. Sent with a game's first request only."""
    features: dict[Group, Tensor] | None = None


class Decide(_Situation):
    """One decision. It holds the parts that the bot asked for in `hello`. Answered by `action`."""

    type: Literal["decide"]
    decision: str | None = None
    legal: list[int] | None = None
    """Action ids, in ascending order."""
    orders: list[Json] | None = None
    """Each legal action in game terms."""
    descriptions: list[str] | None = None
    """Each legal action in words."""
    choices: list[str] | None = None
    """Each legal action in words, with its cover, threat and odds."""


class PlatoonOrder(_Message):
    """It stands until it is replaced. The host refuses an unknown name, and the old order stands."""

    platoon: Name
    order: Annotated[Name, Field(examples=list(ORDERS))]
    at: Name | None = None
    """A place's name or a hex."""


class PlatoonState(_Message):
    name: str
    units: list[int]
    """The `row` in the position of each of its units in play."""
    order: str
    """The one that stands."""
    at: str | None = None


class Command(_Situation):
    """Sent once a turn in place of `decide`, to a bot that gives platoon orders. Answered by `orders`."""

    type: Literal["command"]
    platoons: list[PlatoonState] = []
    """Those with a unit in play."""
    support: str | None = None
    """The place that artillery and aircraft support."""
    refused: list[str] = []
    """Why each refused order of the last reply was refused."""


class Advise(_Message):
    """Asks for a whole order in any position. It needs no `new_game`. Answered by `advice`."""

    type: Literal["advise"]
    position: Json
    seed: Seed = 0


class Quit(_Message):
    """Not answered. The end of the input means the same."""

    type: Literal["quit"]


class Greeting(_Message):
    type: Literal["hello"]
    protocol: int
    """The version that the bot will speak."""
    name: Name | None = None
    version: Name | int | float | None = None
    """The bot's own, for results."""
    wants: list[Part] = ["position"]
    features: dict[Group, list[str]] | None = None
    """The names of the features to send, in the order wanted."""
    delegate: list[str] = []
    """Kinds of decision that the host is to make with its scripted doctrine."""
    delegate_pack_orders: bool = False
    """Where a rule pack adds an order to another decision, the host plays it if its doctrine would."""
    sides: list[Side] = []
    """The sides that the bot was trained for. By default both."""
    checks_battles: bool = False
    """Asks for a `check_battle` request for each battle."""
    platoon_orders: bool = False
    """The bot gives orders to platoons. It is sent `command` once a turn, and never `decide`."""


class Ready(_Message):
    type: Literal["ready"]


class Action(_Message):
    """One of `action` and `order` is enough. With both, `action` counts."""

    model_config = ConfigDict(
        json_schema_extra={"anyOf": [{"required": ["action"]}, {"required": ["order"]}]}
    )

    type: Literal["action"]
    action: int | None = None
    order: Json | None = None
    delegated: bool = False
    """A script of the bot's own made this decision for it."""

    @model_validator(mode="after")
    def _has_one(self) -> Self:
        if self.action is None and self.order is None:
            raise ValueError("give `action`, an id, or `order`, an object")
        return self


class Orders(_Message):
    """Answers `command`. A platoon that is not named keeps its order."""

    type: Literal["orders"]
    orders: Annotated[list[PlatoonOrder], Field(max_length=MOST_ORDERS)]
    support: Name | None = None
    """A place for artillery and aircraft, or null for none. Without the key, the old place stands."""
    smoke: bool = False
    """With `support`: begin each fire mission there with smoke."""


class Target(_Message):
    hex: str
    weapon: str | None = None
    category: str | None = None
    odds: str | None = None
    units: list[Json] | None = None
    """Those that the attack may hit."""


class Order(_Message):
    """All that one unit, or one fire mission, is to do next. Only the keys that apply are present."""

    do: str
    unit: Json | None = None
    path: list[str] | None = None
    """The hexes entered, in order."""
    hex: str | None = None
    """Where the unit sets up, ends its move or starts its pass; or where the work or salvo goes."""
    facing: str | None = None
    target: Target | None = None
    second_target: Target | None = None
    """For a troop that fires both its weapons."""
    exit: bool | None = None
    """It leaves the map at the end of its path."""
    transfers: list[Json] | None = None
    """Each mounting or dismounting: `do`, `partner`, and `after` how many hexes of the path."""
    extras: list[Json] | None = None
    """Each order of a rule pack that goes with this one, and `after` how many hexes of the path."""
    carrier: Json | None = None
    direction: str | None = None
    attack: str | None = None
    salvo: str | None = None
    work: str | None = None
    edge: str | None = None


class Advice(_Message):
    type: Literal["advice"]
    side: Side
    order: Order
    text: str
    steps: list[Json]
    """The same order as single decisions, each of which `View.action` takes."""


class Error(_Message):
    """May answer any request. The conversation goes on."""

    type: Literal["error"]
    message: str


Question = Hello | CheckBattle | NewGame | Decide | Command | Advise
Answer = Greeting | Ready | Action | Orders | Advice | Error
REQUEST: TypeAdapter[Question | Quit] = TypeAdapter(Annotated[Question | Quit, Field(discriminator="type")])
REPLY: TypeAdapter[Answer] = TypeAdapter(Annotated[Answer, Field(discriminator="type")])


def schemas() -> dict[str, Json]:
    draft = "https://json-schema.org/draft/2020-12/schema"
    return {
        name: {"$schema": draft, "title": f"ty-env protocol {VERSION}: {name}", **adapter.json_schema()}
        for name, adapter in (("request", REQUEST), ("reply", REPLY))
    }


def encoded(message: Json) -> bytes:
    return json.dumps(message, separators=(",", ":")).encode() + b"\n"


def decoded(kind: TypeAdapter[T], line: bytes) -> T:
    if len(line) > LONGEST_LINE:
        raise ValueError(f"a line is longer than the limit of {LONGEST_LINE >> 20} MiB")
    try:
        return kind.validate_json(line.removeprefix(b"\xef\xbb\xbf"))
    except ValidationError as error:
        first = error.errors()[0]
    if first["type"] in ("json_invalid", "dict_type", "union_tag_not_found"):
        raise ValueError(f"{shown(line.decode(errors='replace').strip())} is not a JSON object with a `type`")
    place = ".".join(map(str, first["loc"])) or "type"
    raise ValueError(f"{place}: {first['msg'][:300]}")
