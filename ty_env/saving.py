"""Writing a game to its record, and going on from one."""

import os
from dataclasses import asdict
from typing import TYPE_CHECKING

from ty_env.engine.records.codes import NONE
from ty_env.files import ContentError, content_error, write_atomically
from ty_env.history import Link, moments
from ty_env.notation.frames import FrameWriter
from ty_env.notation.positions import writing
from ty_env.notation.record import VIEWERS, GameRecord, text_of
from ty_env.terms import SIDES, IllegalAction
from ty_env.versions import RULES_VERSION
from ty_env.view import view_of

if TYPE_CHECKING:
    from ty_env.game import Game


class Recorder:
    """Saves one game as often as wanted. Each save films only what was played since the last."""

    def __init__(self, game: "Game") -> None:
        self._game, self._rerun = game, game._restarted()
        self._start = self._rerun.view(None).to_dict() if game._origin[0] else {}
        self._start.pop("battle", None)
        self._writers = {name: FrameWriter(game._battle, viewer) for viewer, name in enumerate(VIEWERS)}
        self._filmed: Link | None = None

    def save(self, path: str | os.PathLike[str]) -> None:
        game, writers = self._game, self._writers
        for action, detail, events in moments(game._past, since=self._filmed):
            self._rerun._redo(action, detail)
            for writer in writers.values():
                writer.follow(self._rerun._record, events, detail if action >= 0 else NONE)
        self._filmed, result = game._past, game.result
        rest = {
            "result": result and {k: v for k, v in asdict(result).items() if v is not None or k == "winner"},
            "digest": game.digest(),
            "start": self._start or None,
            "frames": {name: writer.packed() for name, writer in writers.items()},
            "steps": {side: writers[side].steps for side in SIDES},
        }
        text = text_of(game._battle, game._origin[1], moments(game._past), game._earlier, rest)
        write_atomically(path, text)


def loaded(kind: "type[Game]", record: GameRecord) -> "Game":
    """The game played again from its actions or, if older rules played them otherwise, its last position."""
    try:
        game, parts = _played_again(kind, record), record._stored_parts()[:-1]
    except ContentError:
        if record.rules_version == RULES_VERSION:
            raise
        game, parts = _from_last_position(record), record._stored_parts()
    game._earlier = parts
    return game


def _played_again(kind: "type[Game]", record: GameRecord) -> "Game":
    file, origin = record._file, record._origin
    start = view_of(file.start, record._battle, f"{origin}: start") if file.start else None
    game = start.sample(int(file.seed)) if start else kind(record._battle, int(file.seed))
    try:
        for action, detail in record._moves():
            game._redo(action, detail)
        fault = "" if game.digest() == file.digest else "it ends differently"
    except IllegalAction as error:
        fault = str(error)
    if fault:
        hint = "`team-yankee replay` and ty_env.GameRecord still show it as it was played"
        raise content_error(origin, (), f"does not play again as it was saved ({fault}); {hint}")
    return game


def _from_last_position(record: GameRecord) -> "Game":
    """The dice follow from the record, so loading it twice gives one game, and they repeat no old roll."""
    origin = f"{record._origin}: its last position, from rules {record.rules_version}"
    seed = int(writing.fingerprint([record._file.seed, record._file.digest])[:15], 16)
    game = view_of(record._last_position(), record._battle, origin).sample(seed)
    if game._record.legal_count == 1:
        game.apply(game._record.legal[0])
    return game
