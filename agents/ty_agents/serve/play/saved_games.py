"""The games that a server holds: all in its folder, and a few in memory too.

A game is NAME.json, as `Game.save` writes it, with NAME.seats beside it. The server makes up every name.
"""

import contextlib
import datetime
import re
import secrets
from pathlib import Path

from pydantic import BaseModel

from ty_agents.agent import derived_seed
from ty_agents.serve.http.guards import HttpError
from ty_agents.serve.map_layers import Json
from ty_agents.serve.play.catalogue import Catalogue
from ty_agents.serve.play.match import Match, Seats
from ty_env import Game
from ty_env.content import Battle
from ty_env.files import Format, read_json, validated, write_atomically
from ty_env.text.wording import game_status

FORMAT = Format("ty-env seats")
MOST_OPEN, MOST_GAMES = 8, 200
_NAME = re.compile(r"[a-z0-9_-]{1,80}")


class SeatsFile(BaseModel):
    """A .seats file: who played, and enough to list the game without opening it."""

    format: str = FORMAT.name
    version: int = FORMAT.version
    seats: Seats
    title: str
    turn: int
    outcome: str | None
    time: str


class SavedGames:
    def __init__(self, folder: Path, catalogue: Catalogue, adviser: str, seed: int | None = None) -> None:
        """With a seed, the first game has those dice, the second those of the next seed, and so on."""
        self.folder, self.catalogue, self.adviser, self._seed = folder, catalogue, adviser, seed
        self._open: dict[str, Match] = {}

    def start(self, battle: Battle, seats: Seats) -> str:
        name = self.add(Game(battle, self._seed), seats)
        self._seed = None if self._seed is None else self._seed + 1
        return name

    def add(self, game: Game, seats: Seats, name: str = "") -> str:
        if len({*self._open, *self._saved()}) >= MOST_GAMES:
            raise HttpError(429, f"the server keeps at most {MOST_GAMES} games; delete some")
        title = game.view(seats.viewer).battle.title
        words = re.sub(r"[^a-z0-9]+", "_", title.lower()).strip("_")[:40] or "battle"
        name = name or f"{words}-{secrets.token_hex(4)}"
        self._seat(name, game, seats)
        self.save(name)
        return name

    def match(self, name: str) -> Match:
        if name not in self._open:
            seats = self._summary(name).seats
            self._seat(name, Game.load(self._file(name)), seats)
            self._open[name].unsaved = False
        self._open[name] = self._open.pop(name)
        return self._open[name]

    def listing(self) -> list[Json]:
        summaries = {name: _summary_of(match) for name, match in self._open.items() if match.unsaved}
        for name in set(self._saved()) - set(summaries):
            with contextlib.suppress(ValueError, OSError):
                summaries[name] = self._summary(name)
        newest = sorted(summaries, key=lambda name: summaries[name].time, reverse=True)
        return [
            {"name": name, **summaries[name].model_dump(exclude={"format", "version"})} for name in newest
        ]

    def save(self, name: str) -> None:
        match = self._open.get(name) or self.match(name)
        if match.unsaved:
            match.recorder.save(self._file(name))
            write_atomically(self._file(name, "seats"), _summary_of(match).model_dump_json(indent=2) + "\n")
            match.unsaved = False

    def holds(self, name: str) -> bool:
        return name in self._open or name in self._saved()

    def is_over(self, name: str) -> bool:
        return (
            _summary_of(self._open[name]) if name in self._open else self._summary(name)
        ).outcome is not None

    def finished(self, name: str) -> Path:
        """The file of a game that is over. Any other holds secrets, and stays here."""
        if not self.is_over(name):
            raise HttpError(409, "a game stays on the server until it is over")
        if name in self._open:
            self.save(name)
        return self._file(name)

    def delete(self, name: str) -> None:
        if name in self._open:
            self._open.pop(name).close()
        else:
            self._summary(name)
        for kind in ("json", "seats"):
            self._file(name, kind).unlink(missing_ok=True)

    def close(self) -> None:
        for name in list(self._open):
            self._unload(name)

    def _seat(self, name: str, game: Game, seats: Seats) -> None:
        for agent in filter(None, (seats.us, seats.soviet)):
            self.catalogue.check_agent(agent)
        if len(self._open) >= MOST_OPEN:
            self._unload(next(iter(self._open)))
        seed = derived_seed("browser", game.seed, bits=30)
        self._open[name] = Match(game, seats, self.adviser, self.catalogue.agent, seed)

    def _unload(self, name: str) -> None:
        self.save(name)
        self._open.pop(name).close()

    def _saved(self) -> list[str]:
        return [file.stem for file in self.folder.glob("*.seats") if _NAME.fullmatch(file.stem)]

    def _file(self, name: str, kind: str = "json") -> Path:
        return self.folder / f"{name}.{kind}"

    def _summary(self, name: str) -> SeatsFile:
        if name not in self._saved():
            raise HttpError(404, "there is no such game")
        origin = f"{name}.seats"
        return validated(SeatsFile, FORMAT.read(read_json(self._file(name, "seats")), origin), origin)


def _summary_of(match: Match) -> SeatsFile:
    game, now = match.game, datetime.datetime.now(datetime.UTC).isoformat(timespec="seconds")
    outcome = game_status({"result": vars(game.result)}) if game.result else None
    return SeatsFile(seats=match.seats, title=match.battle.title, turn=game.turn, outcome=outcome, time=now)
