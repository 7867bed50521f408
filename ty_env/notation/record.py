"""A saved game: what it takes to play it again, and what it took to show it."""

import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field
from pydantic import Json as JsonText

from ty_env.content import Battle, battle_from_document
from ty_env.content.formats import Format
from ty_env.content.reading import Schema, Whole, mistake, validated
from ty_env.engine.records.codes import UMPIRE
from ty_env.history import BEGIN, FORFEIT, RESEED, Moment
from ty_env.notation import facts, frames, schema
from ty_env.notation.files import read_json
from ty_env.notation.frames import Frame
from ty_env.notation.writing import Json
from ty_env.terms import SEEDS, SIDES, Result, checked_seed, side_index
from ty_env.versions import RULES_VERSION

FORMAT = Format("ty-env game")
MAX_BYTES = 32 << 20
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


class RecordFile(Schema):
    format: str
    version: Annotated[Whole, Field(ge=1)]
    rules_version: Number
    scenario: str
    packs: list[str] = Field([])
    options: dict[str, Any] = Field({})
    data_hash: str
    seed: Seed
    result: schema.ResultEntry | None = None  # type: ignore[valid-type]
    digest: str
    actions: Annotated[list[Number], Field(fail_fast=True)]
    asides: Annotated[list[_Aside], Field(fail_fast=True)] = Field([])
    start: dict[str, Any] | None = None
    battle: JsonText[dict[str, Any]]
    """Text, since the order of its keys sets the rows, and many JSON tools would sort them."""
    frames: _Frames


def text_of(battle: Battle, seed: int, past: list[Moment], parts: Json) -> str:
    """One key to a line. `parts` holds the result, the digest, the start and the frames."""
    actions: list[int] = []
    asides = []
    for action, detail, _ in past:
        if action in (RESEED, FORFEIT):
            aside = {"reseed": str(detail)} if action == RESEED else {"forfeit": SIDES[detail]}
            asides.append({"after": len(actions), **aside})
        elif action != BEGIN:
            actions.append(action)
    data = parts | {
        **FORMAT.heading(),
        "rules_version": RULES_VERSION,
        "scenario": battle.id,
        "packs": battle.packs,
        "options": battle.chosen_options,
        "data_hash": battle.data_hash,
        "seed": str(seed),
        "actions": actions,
        "asides": asides,
        "battle": battle.sources.text,
    }
    lines = (f'"{key}": {json.dumps(data[key], separators=(",", ":"))}' for key in RecordFile.model_fields)
    return "{\n" + ",\n".join(lines) + "\n}\n"


class GameRecord:
    """A saved game as it was played. It needs no rules, so it opens in every later release."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._origin = os.fspath(path)
        data = FORMAT.read(read_json(Path(path), MAX_BYTES), self._origin)
        self._file = validated(RecordFile, data, self._origin)
        self._battle = battle_from_document(self._file.battle, f"{self._origin}: battle")

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "GameRecord":
        return cls(path)

    @property
    def scenario(self) -> str:
        return self._battle.id

    @property
    def title(self) -> str:
        return self._battle.title

    @property
    def rules_version(self) -> int:
        return self._file.rules_version

    @property
    def data_hash(self) -> str:
        return self._file.data_hash

    @property
    def result(self) -> Result | None:
        """None for a game that was saved unfinished."""
        result: Any = self._file.result
        return result and Result(
            result.winner, result.reason or "", result.turn or 0, result.ending, result.points, result.grades
        )

    def frames(self, side: str | None = None) -> Iterator[Frame]:
        """Each moment at which something changed for that side, or the umpire. Frames share their parts."""
        viewer = UMPIRE if side is None else side_index(side)
        return frames.frames_from(
            self._battle, viewer, getattr(self._file.frames, VIEWERS[viewer]), self._origin
        )

    def _moves(self) -> list[tuple[int, int]]:
        """Actions and marks in order, each with its detail."""
        moves = [((place, 1), action, 0) for place, action in enumerate(self._file.actions)]
        for place, aside in enumerate(self._file.asides):
            if (aside.reseed is None) == (aside.forfeit is None):
                raise mistake(self._origin, ("asides", place), "needs either `reseed` or `forfeit`")
            mark = (
                (RESEED, checked_seed(int(aside.reseed)))
                if aside.reseed
                else (FORFEIT, SIDES.index(aside.forfeit))
            )
            moves.append(((aside.after, 0), *mark))
        return [(action, detail) for _, action, detail in sorted(moves, key=lambda move: move[0])]

    def __repr__(self) -> str:
        return f"<GameRecord of {self.scenario}: {self.result or 'unfinished'}>"
