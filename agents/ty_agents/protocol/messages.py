"""The messages of the protocol. A reader passes over keys that it does not know."""

import json
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError, model_validator

from ty_env.files import shown

VERSION = 1
LONGEST_LINE = 16 << 20

Json = dict[str, Any]
Side = Literal["us", "soviet"]
Group = Literal["globals", "units", "actions"]
Part = Literal["position", "orders", "descriptions", "text", "events", "battle"]
Seed = Annotated[int, Field(ge=0)]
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


class Decide(_Message):
    """One decision. It holds the parts that the bot asked for in `hello`. Answered by `action`."""

    type: Literal["decide"]
    side: Side | None = None
    turn: int | None = None
    decision: str | None = None
    legal: list[int] | None = None
    """Action ids, in ascending order."""
    position: Json | None = None
    """In the position format, which has a schema of its own."""
    orders: list[Json] | None = None
    """Each legal action in game terms."""
    descriptions: list[str] | None = None
    """Each legal action in words."""
    text: str | None = None
    """The map and the units as text."""
    events: list[Json] | None = None
    """What this side has seen since it was last asked."""
    battle: Json | None = None
    """The map, unit types and terms. Sent with a game's first decision only."""
    features: dict[Group, Tensor] | None = None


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
    name: Annotated[str, Field(max_length=200)] | None = None
    version: Annotated[str, Field(max_length=200)] | int | float | None = None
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


REQUEST: TypeAdapter[Hello | CheckBattle | NewGame | Decide | Advise | Quit] = TypeAdapter(
    Annotated[Hello | CheckBattle | NewGame | Decide | Advise | Quit, Field(discriminator="type")]
)
REPLY: TypeAdapter[Greeting | Ready | Action | Advice | Error] = TypeAdapter(
    Annotated[Greeting | Ready | Action | Advice | Error, Field(discriminator="type")]
)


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
