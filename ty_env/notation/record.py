"""The file format of a saved game: its actions, to play it again, and its frames, to show it."""

import heapq
import json
import os
from collections import deque
from collections.abc import Iterator, Sequence
from operator import itemgetter
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field
from pydantic import Json as JsonText

from ty_env.content import Battle, battle_from_document
from ty_env.engine.records.codes import UMPIRE
from ty_env.files import Format, Schema, Whole, content_error, read_json, validated
from ty_env.history import BEGIN, FORFEIT, RESEED, Moment
from ty_env.notation import frames, kit_games
from ty_env.notation.frames import Frame, without_unseen_decisions
from ty_env.notation.positions import facts, schema
from ty_env.notation.positions.writing import Json
from ty_env.terms import SEEDS, SIDES, Result, checked_seed, side_index
from ty_env.versions import RULES_VERSION

FORMAT = Format("ty-env game", (dict, dict))
"""Version 2 added `steps` and `earlier`, and version 3 `players`. A record may leave them out."""
MAX_BYTES, MAX_BATTLE, MAX_ACTIONS = 32 << 20, 4 << 20, 500_000
VIEWERS = (*SIDES, "umpire")

Number = Annotated[Whole, Field(ge=0, lt=SEEDS)]
Seed = Annotated[str, Field(pattern=r"^[0-9]{1,19}$")]
"""Text, since JavaScript and many JSON tools would round so large a number."""


class _Aside(Schema):
    after: Number
    """How many actions come before it."""
    reseed: Seed | None = None
    forfeit: facts.SideName | None = None


class _Frames(Schema):
    us: str
    soviet: str
    umpire: str


_Numbers = Annotated[list[Number], Field(fail_fast=True, max_length=MAX_ACTIONS + 2)]


class _Steps(Schema):
    us: _Numbers
    soviet: _Numbers


class Part(Schema):
    """A stretch of a game that was played under one version of the rules."""

    rules_version: Number
    seed: Seed
    result: schema.ResultEntry | None = None  # type: ignore[valid-type]
    digest: str
    actions: Annotated[list[Number], Field(fail_fast=True, max_length=MAX_ACTIONS)]
    asides: Annotated[list[_Aside], Field(fail_fast=True, max_length=MAX_ACTIONS)] = Field([])
    start: dict[str, Any] | None = None
    frames: _Frames
    steps: _Steps | None = None
    """For each of a side's frames, the count of both sides' actions. In version 1 the frame itself has it."""


def _within_limit(battle: Any) -> Any:
    if isinstance(battle, str) and len(battle) > MAX_BATTLE:
        raise ValueError(f"longer than the limit of {MAX_BATTLE >> 20} MiB")
    return battle


_BattleText = Annotated[JsonText[dict[str, Any]], BeforeValidator(_within_limit)]


class _KitBattle(Schema):
    battle: _BattleText


class RecordFile(Part):
    format: str
    version: Annotated[Whole, Field(ge=1)]
    scenario: str
    packs: list[str] = Field([], max_length=16)
    options: dict[str, Any] = Field({})
    data_hash: str
    players: dict[Literal["us", "soviet"], str] | None = None
    battle: _BattleText
    """Text, since the order of its keys sets the rows, and many JSON tools would sort them."""
    earlier: list[Part] = Field([], fail_fast=True, max_length=100)
    """What was played under older rules, before the game went on from its last position."""


def text_of(battle: Battle, seed: int, past: list[Moment], earlier: Sequence[Json], rest: Json) -> str:
    """One key to a line. `rest` holds the players, result, digest, start, frames and their steps."""
    actions: list[int] = []
    asides = []
    for action, detail, _ in past:
        if action in (RESEED, FORFEIT):
            aside = {"reseed": str(detail)} if action == RESEED else {"forfeit": SIDES[detail]}
            asides.append({"after": len(actions), **aside})
        elif action != BEGIN:
            actions.append(action)
    data = {
        **FORMAT.heading(),
        "rules_version": RULES_VERSION,
        "scenario": battle.id,
        "packs": battle.packs,
        "options": battle.chosen_options,
        "data_hash": battle.data_hash,
        "seed": str(seed),
        "actions": actions,
        "asides": asides,
        **rest,
        "battle": battle.sources.text,
        "earlier": earlier,
    }
    lines = (f'"{key}": {json.dumps(value, separators=(",", ":"))}' for key, value in data.items())
    return "{\n" + ",\n".join(lines) + "\n}\n"


def _from_kit(file: kit_games.KitGame, origin: str) -> Json:
    """A kit's saved game as a full record."""
    document = validated(_KitBattle, {"battle": file.battle}, origin).battle
    battle = battle_from_document(document, f"{origin}: battle")
    kept = file.model_dump(include={"scenario", "data_hash", "battle"})
    played = kit_games.played_again(file, battle, origin)
    return {**FORMAT.heading(), "rules_version": RULES_VERSION, **kept, **played}


def stored_result(entry: Json) -> Result:
    """From the `result` of a record."""
    reason, turn = entry.get("reason") or "", entry.get("turn") or 0
    return Result(
        entry.get("winner"), reason, turn, entry["ending"], entry.get("points"), entry.get("grades")
    )


class GameRecord:
    """A saved game, shown from its stored frames exactly as it was played.

    It does not run the rules, so it opens in every later release. To play on from it, use `Game.load`.
    """

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._origin = os.fspath(path)
        data = read_json(Path(path), MAX_BYTES)
        if isinstance(data, dict) and data.get("format") == kit_games.FORMAT.name:
            data = _from_kit(kit_games.KitGame.read(data, self._origin), self._origin)
        self._file = validated(RecordFile, FORMAT.read(data, self._origin), self._origin)
        self._battle = battle_from_document(self._file.battle, f"{self._origin}: battle")

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "GameRecord":
        """Open a saved game.

        Args:
            path: A file from `Game.save`, `--save-games`, the browser or an exported kit.

        Returns:
            The record.

        Raises:
            ContentError: The file cannot be read, is not a game record, or comes from a newer release.
        """
        return cls(path)

    @property
    def scenario(self) -> str:
        """The id of the scenario, or the path of its file."""
        return self._battle.id

    @property
    def title(self) -> str:
        """The scenario's name for people."""
        return self._battle.title

    @property
    def rules_version(self) -> int:
        """The `RULES_VERSION` under which the game was last played."""
        return self._file.rules_version

    @property
    def data_hash(self) -> str:
        """The hash of the battle's data and rule options when it was played."""
        return self._file.data_hash

    @property
    def players(self) -> dict[str, str]:
        """Who played each side, if the game was saved by the browser or by `--save-games`."""
        return dict((self._file.players or {}).items())

    @property
    def result(self) -> Result | None:
        """How the game ended, or None if it was saved unfinished."""
        result: Any = self._file.result
        return result and stored_result(dict(result))

    def frames(self, side: str | None = None) -> Iterator[Frame]:
        """Step through the game as one side or the umpire saw it.

        Args:
            side: "us", "soviet", or None for the umpire, who sees everything.

        Returns:
            An iterator over the frames in order. They share their unchanged parts, so do not modify them.

        Raises:
            ValueError: `side` is not a side.
            ContentError: A frame is damaged. This is raised when the iterator reaches it.
        """
        viewer = UMPIRE if side is None else side_index(side)
        return (frame for frame, _ in self._timed_frames(viewer, as_stored=True))

    @property
    def _parts(self) -> list[Part]:
        return [*self._file.earlier, self._file]

    def _timed_frames(self, viewer: int, as_stored: bool = False) -> Iterator[tuple[Frame, int]]:
        """Each frame with the count of both sides' actions, which is no side's to know.

        Unless `as_stored` is set, version 1 frames are merged where they show an unseen enemy decision.
        """
        name, actions, counted = VIEWERS[viewer], 0, 0
        for part in self._parts:
            steps, first = getattr(part.steps, name, ()), counted
            packed, most = getattr(part.frames, name), len(part.actions) + len(part.asides) + 2
            stored = frames.frames_from(self._battle, viewer, packed, most, self._origin)
            if not (as_stored or part.steps or viewer == UMPIRE or self._battle.options["fog"] == "none"):
                stored = without_unseen_decisions(stored, name)
            for place, frame in enumerate(stored):
                counted = frame.step + (actions if viewer == UMPIRE else first)
                step = steps[place] if place < len(steps) else frame.step
                yield frame._replace(step=counted), actions + step
            actions += len(part.actions)

    def _last_position(self) -> Json:
        """The umpire's."""
        last = deque(self.frames(), maxlen=1)
        if not last:
            raise content_error(self._origin, ("frames",), "holds no frame; save the game again")
        return last[0].position

    def _stored_parts(self) -> tuple[Json, ...]:
        """As plain JSON, for the `earlier` of another record."""
        keys = set(Part.model_fields)
        return tuple(part.model_dump(mode="json", include=keys, exclude_none=True) for part in self._parts)

    def _moves(self) -> Iterator[tuple[int, int]]:
        """The actions and marks of the last part in order, each with its detail."""
        marks = []
        for place, aside in enumerate(self._file.asides):
            if (aside.reseed is None) == (aside.forfeit is None):
                raise content_error(self._origin, ("asides", place), "needs either `reseed` or `forfeit`")
            mark = (
                (RESEED, checked_seed(int(aside.reseed)))
                if aside.reseed
                else (FORFEIT, SIDES.index(aside.forfeit))
            )
            marks.append((aside.after, *mark))
        actions = ((place, action, 0) for place, action in enumerate(self._file.actions))
        moves = heapq.merge(sorted(marks, key=itemgetter(0)), actions, key=itemgetter(0))
        return ((action, detail) for _, action, detail in moves)

    def __repr__(self) -> str:
        return f"<GameRecord of {self.scenario}: {self.result or 'unfinished'}>"
