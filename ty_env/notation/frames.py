"""Every moment of a game as its viewer saw it, kept as the changes from each to the next."""

import base64
import binascii
import json
import zlib
from collections.abc import Iterator
from functools import cache
from typing import Annotated, Any, NamedTuple

from pydantic import ConfigDict, Field, create_model

from ty_env.content import Battle, ContentError
from ty_env.content.reading import Origin, Schema, mistake, validated
from ty_env.engine import entries
from ty_env.engine.records.codes import MAX_EVENTS, MAX_UNITS, Stage
from ty_env.engine.records.fields import unfilled
from ty_env.engine.records.game import Game
from ty_env.notation import facts, log, schema, writing
from ty_env.notation.usual import is_foreign
from ty_env.notation.writing import Json
from ty_env.terms import SIDES

MAX_UNPACKED = 256 << 20
_LISTS = ("units", "markers")
_NULLABLE = ("to_act", "first", "decision", "result")
_FRIENDS = ("passenger", "carrier", "home", "observer")
_UNSEEN = (Stage.REACT, Stage.REACT_TARGET, Stage.DUMMY_CLASS)
_HEXES = ("hex", "last_seen")


class Frame(NamedTuple):
    position: dict[str, Any]
    events: list[dict[str, Any]]
    """What happened since the frame before."""
    step: int
    """How many actions had been played."""


def _name(item: Json) -> str:
    """Tells a unit or a marker from the rest of its list."""
    return f"{item['side']} {item['row']}" if "row" in item else " ".join(map(str, item.values()))


class Camera:
    """Follows a game for one viewer. A decision that changes nothing for that viewer makes no frame."""

    def __init__(self, battle: Battle, viewer: int) -> None:
        self.battle, self.viewer, self.view = battle, viewer, unfilled(Game)
        self.last: Json = {"units": [], "markers": []}
        self.changes: list[Json] = []
        self.held = b""

    def follow(self, game: Game, events: bytes, step: int) -> None:
        """RUL-69: no frame shows that the enemy was asked whether to react, or what its dummy is."""
        self.held += events
        if game.flow.stage not in _UNSEEN or not is_foreign(self.battle, self.viewer, game.flow.to_act):
            self.record(game, step)

    def record(self, game: Game, step: int) -> None:
        events, self.held = self.held, b""
        entries.redact_game(self.battle.board, game, self.viewer, self.view)
        now = writing.moment(self.battle, self.view, self.viewer)
        change = {key: value for key, value in now.items() if key not in self.last or value != self.last[key]}
        for key in filter(change.__contains__, _LISTS):
            # The cache hands back the very same object for an entry that has not changed.
            kept = {id(item) for item in self.last[key]} & {id(item) for item in now[key]}
            before, after = (
                {_name(item): item for item in at[key] if id(item) not in kept} for at in (self.last, now)
            )
            change[key] = [item for name, item in after.items() if before.get(name) != item]
            if gone := [name for name in before if name not in after]:
                change[f"{key}_gone"] = gone
        if events and (told := log.entries(self.battle, log.heard(events, self.viewer))):
            change["events"] = told
        if change:
            self.changes.append({"step": step, **change})
        self.last = now

    def packed(self) -> str:
        return base64.b64encode(
            zlib.compress(json.dumps(self.changes, separators=(",", ":")).encode())
        ).decode()


@cache
def _change_model() -> type[Schema]:
    event = create_model(
        "Event", __config__=ConfigDict(extra="allow"), turn=(int, ...), event=(str, ...), text=(str, ...)
    )
    gone = schema.several(Annotated[str, Field(max_length=80)], 100 * MAX_UNITS)
    keys = (
        facts.Fact("step", facts.number(2**31), ""),
        schema.key("events", schema.several(event, 100 * MAX_EVENTS), ""),
        *(schema.key(f"{key}_gone", gone, "") for key in _LISTS),
    )
    return schema.model("Change", (*schema.STATE, *keys), ["step"])


def _unpacked(packed: str, origin: Origin) -> list[Any]:
    inflater = zlib.decompressobj()
    try:
        text = inflater.decompress(base64.b64decode(packed), MAX_UNPACKED)
        changes = json.loads(text) if inflater.eof else None
    except (binascii.Error, zlib.error, ValueError, RecursionError):
        changes = None
    if not isinstance(changes, list):
        fault = f"damaged, or past the limit of {MAX_UNPACKED >> 20} MiB unpacked; save the game again"
        raise mistake(origin, ("frames",), fault)
    return changes


def _checked(battle: Battle, change: Any, origin: Origin, place: int) -> Json:
    """So that whatever draws a frame can trust its shape and its hexes."""
    tidy = validated(_change_model(), change, origin, ("frames", place)).model_dump(exclude_unset=True)
    plots = [plot for side in tidy.get("sides", {}).values() for plot in side.get("plots", ())]
    for item in (*tidy.get("units", ()), *tidy.get("markers", ()), *plots):
        try:
            item |= {key: battle.map.label(battle.map.hex(item[key])) for key in _HEXES if key in item}
        except ContentError as error:
            raise mistake(origin, ("frames", place), str(error)) from None
        item |= {key: item[key].get("row") for key in _FRIENDS if key in item}
    if "result" in tidy:
        tidy["result"] = {"winner": None, **tidy["result"]}
    if any("row" not in unit for unit in tidy.get("units", ())):
        raise mistake(origin, ("frames", place), "a unit has no row; save the game again")
    return {**tidy, **{key: None for key, value in change.items() if value is None and key in _NULLABLE}}


def frames_from(battle: Battle, viewer: int, packed: str, origin: Origin) -> Iterator[Frame]:
    state = writing.heading(battle, viewer)
    lists: dict[str, dict[str, Json]] = {key: {} for key in _LISTS}
    for place, stored in enumerate(_unpacked(packed, origin)):
        change = _checked(battle, stored, origin, place)
        step, events = change.pop("step"), change.pop("events", [])
        for key in _LISTS:
            gone = set(change.pop(f"{key}_gone", ()))
            if gone or key in change or key not in state:
                lists[key] = {name: item for name, item in lists[key].items() if name not in gone}
                lists[key] |= {_name(item): item for item in change.get(key, ())}
                change[key] = sorted(lists[key].values(), key=_rank)
        state = state | change
        yield Frame(state, events, step)


def _rank(item: Json) -> tuple[Any, ...]:
    if "row" in item:
        return SIDES.index(item["side"]), item["row"]
    return (
        item["type"] == "barrage",
        item["hex"][2:],
        item["hex"],
        schema.MARKERS.index(item["type"]),
        item.get("side") != "us",
    )
