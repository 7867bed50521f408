"""The frames of a game record: when a viewer gets one, and how each is stored as a change from the last."""

import base64
import binascii
import codecs
import copy
import json
import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Annotated, Any, NamedTuple

from pydantic import ConfigDict, Field, create_model

from ty_env.content import Battle
from ty_env.engine import entries
from ty_env.engine.records.codes import MAX_EVENTS, MAX_UNITS, NONE, UMPIRE, Fog
from ty_env.engine.records.fields import duplicate, unfilled
from ty_env.engine.records.game import Game
from ty_env.files import Origin, Schema, content_error, errors_at, validated
from ty_env.notation import log
from ty_env.notation.positions import facts, schema, writing
from ty_env.notation.positions.writing import Json
from ty_env.terms import SIDES

MAX_UNPACKED = 256 << 20
MAX_FRAME = 2 << 20
"""The most characters of JSON in one change. They are read one at a time, to bound the memory."""
LISTS = ("units", "markers")
_UNIT_ACTIONS = ("moves", "flies", "fires")
_NULLABLE = ("to_act", "first", "decision", "result")
_FRIENDS = ("passenger", "carrier", "home", "observer")
_HEXES = ("hex", "last_seen")
_MARK = re.compile(r"\s*(.?)\s*")


class Frame(NamedTuple):
    """One moment of a saved game, from `GameRecord.frames`.

    Attributes:
        position: What the viewer knew, in the form of `View.to_dict()`.
        events: What the viewer saw happen since the frame before.
        step: How many actions had been played. A side under fog counts only its own.
    """

    position: dict[str, Any]
    events: list[dict[str, Any]]
    step: int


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
        with errors_at(origin, "frames", place):
            item |= {key: battle.map.label(battle.map.hex(item[key])) for key in _HEXES if key in item}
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


def starts_a_frame(actor: str | None, earlier: Sequence[Json], news: Sequence[Json]) -> bool:
    """Whether the viewer sees another of the actor's units begin to act, so that the last frame ends here.

    RUL-69: the viewer's own events decide this, and a decision that it cannot see never ends a frame.

    Args:
        actor: The side that has just played an action.
        earlier: The viewer's events that are in no frame yet.
        news: Its events from that action.
    """
    if not (earlier and news and news[0]["event"] in _UNIT_ACTIONS and news[0].get("side") == actor):
        return False
    last = next((event for event in reversed(earlier) if event["event"] in _UNIT_ACTIONS), {})
    return any(news[0].get(key) != last.get(key) for key in ("turn", "side", "unit", "event"))


def without_unseen_decisions(frames: Iterable[Frame], side: str) -> Iterator[Frame]:
    """Merge a side's frames from a version 1 record, which has one at each enemy decision."""
    last: Frame | None = None
    unshown: list[Json] = []
    for frame in frames:
        if last and frame.events and starts_a_frame(frame.events[0].get("side"), unshown, frame.events):
            yield last._replace(events=unshown)
            unshown = []
        unshown = unshown + frame.events
        if last is None or frame.position.get("to_act") in (side, None):
            yield frame._replace(events=unshown)
            unshown = []
        last = frame


class FrameWriter:
    """Follows a game for one viewer.

    A viewer who sees everything gets a frame for each action that changes anything. A side under fog gets
    one at the start, at each of its own decisions, where `starts_a_frame` says, and at the end.
    """

    def __init__(self, battle: Battle, viewer: int) -> None:
        self.steps: list[int] = []
        """For each frame, how many actions of both sides had been played."""
        self._board, self._battle, self._viewer = battle.board, battle.known_to(viewer), viewer
        self._sees_all = viewer == UMPIRE or battle.board.options.fog == Fog.NONE
        self._view = unfilled(Game)
        self._last: Json = {"units": [], "markers": []}
        self._unshown: list[Json] = []
        self._actions = self._own_actions = 0
        self._deflater, self._deflated = zlib.compressobj(), bytearray()

    def follow(self, game: Game, events: bytes, actor: int) -> None:
        """Call this after each moment. `actor` is the side whose action it was, or NONE for no action."""
        news = log.entries(self._battle, log.heard(events, self._viewer)) if events else []
        if actor != NONE and starts_a_frame(SIDES[actor], self._unshown, news):
            self._add_frame()
        self._actions += actor != NONE
        self._own_actions += actor == self._viewer
        self._unshown += news
        entries.redact_game(self._board, game, self._viewer, self._view)
        decides = not self._sees_all and game.flow.to_act == self._viewer
        if self._sees_all or decides or game.flow.ending or not self.steps:
            self._add_frame(always=decides and actor != NONE)

    def copy(self) -> "FrameWriter":
        """An independent writer with the same frames."""
        twin = copy.copy(self)
        twin.steps, twin._unshown, twin._view = [*self.steps], [*self._unshown], duplicate(self._view)
        twin._deflater, twin._deflated = self._deflater.copy(), self._deflated.copy()
        return twin

    def packed(self) -> str:
        """The frames so far, as base64 of zlib of a JSON list."""
        deflater = self._deflater.copy()
        return base64.b64encode(self._deflated + deflater.compress(b"]") + deflater.flush()).decode()

    def _add_frame(self, always: bool = False) -> None:
        change = self._change(writing.moment(self._battle, self._view, self._viewer))
        if self._unshown:
            change["events"], self._unshown = self._unshown, []
        if change or always:
            step = self._actions if self._sees_all else self._own_actions
            text = ("," if self.steps else "[") + json.dumps({"step": step, **change}, separators=(",", ":"))
            self._deflated += self._deflater.compress(text.encode())
            self.steps.append(self._actions)

    def _change(self, now: Json) -> Json:
        last, self._last = self._last, now
        change = {key: value for key, value in now.items() if key not in last or value != last[key]}
        for key in filter(change.__contains__, LISTS):
            # The cache hands back the very same object for an entry that has not changed.
            kept = {id(item) for item in last[key]} & {id(item) for item in now[key]}
            before, after = (
                {item_name(item): item for item in at[key] if id(item) not in kept} for at in (last, now)
            )
            change[key] = [item for name, item in after.items() if before.get(name) != item]
            if gone := [name for name in before if name not in after]:
                change[f"{key}_gone"] = gone
        return change
