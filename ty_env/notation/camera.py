"""Writing a record's frames: at which moments a viewer gets one, and what changed since the last."""

import base64
import json
import zlib
from collections.abc import Iterable, Iterator, Sequence

from ty_env.content import Battle
from ty_env.engine import entries
from ty_env.engine.records.codes import NONE, UMPIRE, Fog
from ty_env.engine.records.fields import unfilled
from ty_env.engine.records.game import Game
from ty_env.notation import log
from ty_env.notation.frames import LISTS, Frame, item_name
from ty_env.notation.positions import writing
from ty_env.notation.positions.writing import Json
from ty_env.terms import SIDES

_DEEDS = ("moves", "flies", "fires")


def starts_a_frame(actor: str | None, earlier: Sequence[Json], news: Sequence[Json]) -> bool:
    """Whether the viewer sees another of the actor's units begin to act, so that the last frame ends here.

    RUL-69: the viewer's own events decide this, and a decision that it cannot see never ends a frame.

    Args:
        actor: The side that has just played an action.
        earlier: The viewer's events that are in no frame yet.
        news: Its events from that action.
    """
    if not (earlier and news and news[0]["event"] in _DEEDS and news[0].get("side") == actor):
        return False
    last = next((event for event in reversed(earlier) if event["event"] in _DEEDS), {})
    return any(news[0].get(key) != last.get(key) for key in ("turn", "side", "unit", "event"))


def without_unseen_decisions(frames: Iterable[Frame], side: str) -> Iterator[Frame]:
    """A side's frames from a version 1 record, which has one at each enemy decision, cut as `Camera` cuts."""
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


class Camera:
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
