"""Reading a record's frames, which are kept as the changes from each to the next."""

import base64
import binascii
import codecs
import json
import re
import zlib
from collections.abc import Iterator
from functools import cache
from typing import Annotated, Any, NamedTuple

from pydantic import ConfigDict, Field, create_model

from ty_env.content import Battle, ContentError
from ty_env.engine.records.codes import MAX_EVENTS, MAX_UNITS
from ty_env.files import Origin, Schema, content_error, validated
from ty_env.notation.positions import facts, schema, writing
from ty_env.notation.positions.writing import Json
from ty_env.terms import SIDES

MAX_UNPACKED = 256 << 20
MAX_FRAME = 2 << 20
"""The most characters of JSON in one change. They are read one at a time, to bound the memory."""
LISTS = ("units", "markers")
_NULLABLE = ("to_act", "first", "decision", "result")
_FRIENDS = ("passenger", "carrier", "home", "observer")
_HEXES = ("hex", "last_seen")
_MARK = re.compile(r"\s*(.?)\s*")


class Frame(NamedTuple):
    position: dict[str, Any]
    events: list[dict[str, Any]]
    """What happened since the frame before."""
    step: int
    """How many actions had been played. A side under fog counts only its own."""


def item_name(item: Json) -> str:
    """Tells a unit or a marker from the rest of its list."""
    return f"{item['side']} {item['row']}" if "row" in item else " ".join(map(str, item.values()))


@cache
def _change_model() -> type[Schema]:
    event = create_model(
        "Event", __config__=ConfigDict(extra="allow"), turn=(int, ...), event=(str, ...), text=(str, ...)
    )
    gone = schema.several(Annotated[str, Field(max_length=80)], 100 * MAX_UNITS)
    keys = (
        facts.Fact("step", facts.number(2**31), ""),
        schema.key("events", schema.several(event, 100 * MAX_EVENTS), ""),
        *(schema.key(f"{key}_gone", gone, "") for key in LISTS),
    )
    return schema.model("Change", (*schema.STATE, *keys), ["step"])


def _inflated(data: bytes) -> Iterator[bytes]:
    """In pieces of at most `MAX_FRAME` bytes."""
    inflater, size = zlib.decompressobj(), 0
    while not inflater.eof:
        piece = inflater.decompress(data, MAX_FRAME)
        data, size = inflater.unconsumed_tail, size + len(piece)
        if size > MAX_UNPACKED or not (piece or inflater.eof):
            raise ValueError("too long, or cut short")
        yield piece


def _items(pieces: Iterator[str]) -> Iterator[Any]:
    """The items of a JSON list, parsed one at a time."""
    decoder, text, at, expected = json.JSONDecoder(), "", 0, "["
    while True:
        while len(text) - at < MAX_FRAME and (piece := next(pieces, None)) is not None:
            text, at = text[at:] + piece, 0
        mark = _MARK.match(text, at)
        assert mark is not None
        if (mark[1] == "]" and expected == ",") or (mark[1] == "[" and text.startswith("]", mark.end())):
            return
        if mark[1] != expected:
            raise ValueError("not a list")
        item, end = decoder.raw_decode(text, mark.end())
        if end - at > MAX_FRAME:
            raise ValueError("an item is too long")
        at, expected = end, ","
        yield item


def _unpacked(packed: str, origin: Origin) -> Iterator[Any]:
    try:
        data = base64.b64decode(packed)
        for _ in _inflated(data):
            pass  # So that data past the limit is refused before any of it is parsed.
        yield from _items(codecs.iterdecode(_inflated(data), "utf-8"))
    except (binascii.Error, zlib.error, ValueError, RecursionError):
        limits = f"{MAX_UNPACKED >> 20} MiB unpacked and {MAX_FRAME >> 20} MiB a frame"
        raise content_error(
            origin, ("frames",), f"damaged, or past the limits of {limits}; save the game again"
        ) from None


def _checked(battle: Battle, change: Any, origin: Origin, place: int) -> Json:
    """So that whatever draws a frame can trust its shape and its hexes."""
    tidy = validated(_change_model(), change, origin, ("frames", place)).model_dump(exclude_unset=True)
    plots = [plot for side in tidy.get("sides", {}).values() for plot in side.get("plots", ())]
    for item in (*tidy.get("units", ()), *tidy.get("markers", ()), *plots):
        try:
            item |= {key: battle.map.label(battle.map.hex(item[key])) for key in _HEXES if key in item}
        except ContentError as error:
            raise content_error(origin, ("frames", place), str(error)) from None
        item |= {key: item[key].get("row") for key in _FRIENDS if key in item}
    if "result" in tidy:
        tidy["result"] = {"winner": None, **tidy["result"]}
    if any("row" not in unit for unit in tidy.get("units", ())):
        raise content_error(origin, ("frames", place), "a unit has no row; save the game again")
    return {**tidy, **{key: None for key, value in change.items() if value is None and key in _NULLABLE}}


def frames_from(battle: Battle, viewer: int, packed: str, most: int, origin: Origin) -> Iterator[Frame]:
    """`most` is the number of frames that the record's actions can have made."""
    state = writing.heading(battle.known_to(viewer), viewer)
    lists: dict[str, dict[str, Json]] = {key: {} for key in LISTS}
    for place, stored in enumerate(_unpacked(packed, origin)):
        if place == most:
            raise content_error(
                origin, ("frames",), "more frames than the game has actions; save the game again"
            )
        change = _checked(battle, stored, origin, place)
        step, events = change.pop("step"), change.pop("events", [])
        for key in LISTS:
            gone = set(change.pop(f"{key}_gone", ()))
            if gone or key in change or key not in state:
                lists[key] = {name: item for name, item in lists[key].items() if name not in gone}
                lists[key] |= {item_name(item): item for item in change.get(key, ())}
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
