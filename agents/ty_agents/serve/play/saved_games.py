"""The games that a server holds: all in its folder, and a few in memory too.

A game is NAME.json, as `Game.save` writes it, with NAME.seats beside it. The server makes up every name.
Several servers may share a folder, so the files have the last word over what is in memory.
"""

import datetime
import re
import secrets
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from filelock import FileLock

from ty_agents.agent import derived_seed
from ty_agents.serve.http.guards import HttpError
from ty_agents.serve.map_layers import Json
from ty_agents.serve.play.catalogue import Catalogue
from ty_agents.serve.play.match import Match
from ty_agents.serve.play.seated_agents import SeatedAgents
from ty_agents.serve.play.seats import Seats, SeatsFile, StandingOrders, read_seats
from ty_env import ContentError, Game
from ty_env.content import Battle
from ty_env.files import write_atomically
from ty_env.text.option_words import rules_in_force
from ty_env.text.wording import game_status

MOST_OPEN, MOST_GAMES = 8, 200
_NAME = re.compile(r"[a-z0-9_-]{1,80}")
_KINDS = ("json", "seats")
Stamp = tuple[tuple[int, int, int] | None, ...]
"""Changes whenever one of a game's files is written."""


class SavedGames:
    def __init__(self, folder: Path, catalogue: Catalogue, adviser: str, seed: int | None = None) -> None:
        """With a seed, the first game has those dice, the second those of the next seed, and so on."""
        self.folder, self.catalogue, self.adviser, self._seed = folder, catalogue, adviser, seed
        self._open: dict[str, Match] = {}
        self._stamps: dict[str, Stamp] = {}
        self._faults: dict[tuple[str, Stamp], str] = {}

    def start(self, battle: Battle, seats: Seats) -> str:
        name = self.add(Game(battle, self._seed), seats)
        self._seed = None if self._seed is None else self._seed + 1
        return name

    def add(self, game: Game, seats: Seats, name: str = "") -> str:
        if len({*self._open, *self._saved()}) >= MOST_GAMES:
            raise HttpError(429, f"the server keeps at most {MOST_GAMES} games; delete some")
        match = self._match_of(game, seats, {})
        words = re.sub(r"[^a-z0-9]+", "_", match.battle.title.lower()).strip("_")[:40] or "battle"
        name = name or f"{words}-{secrets.token_hex(4)}"
        self._stamps[name] = self.stamp(name)
        self._write(name, match)
        self._keep(name, match)
        return name

    def match(self, name: str) -> Match:
        self._drop_outdated([name])
        if name in self._open:
            self._open[name] = self._open.pop(name)
            return self._open[name]
        stamp, summary = self.stamp(name), self._summary(name)
        try:
            game = Game.load(self._file(name))
        except ContentError as error:
            self._faults[name, stamp] = str(error)
            raise
        match = self._match_of(game, summary.seats, summary.orders)
        # The server may have been stopped between the writes of the two files.
        match.unsaved, match.changed = (game.result is None) != (summary.outcome is None), summary.time
        self._stamps[name] = stamp
        self._keep(name, match)
        return match

    def listing(self) -> list[Json]:
        """The most recently played first. A damaged game has a `fault`."""
        self._drop_outdated(list(self._open))
        return sorted(map(self._row, self._saved()), key=lambda row: row["time"], reverse=True)

    def save(self, name: str) -> None:
        match = self._open.get(name) or self.match(name)
        if match.unsaved:
            self._write(name, match)

    def holds(self, name: str) -> bool:
        return name in self._saved()

    def is_over(self, name: str) -> bool:
        return self._current_summary(name).outcome is not None

    def finished(self, name: str) -> Path:
        """The file of a game that is over. Any other holds secrets, and stays here."""
        if not self.is_over(name):
            raise HttpError(409, "a game stays on the server until it is over")
        if name in self._open:
            self.save(name)
        return self._file(name)

    def delete(self, name: str) -> None:
        self._check_known(name)
        if name in self._open:
            self._open.pop(name).agents.close()
        for kind in _KINDS:
            self._file(name, kind).unlink(missing_ok=True)

    def close(self) -> None:
        for name in list(self._open):
            self._unload(name)

    def stamp(self, name: str) -> Stamp:
        files = [self._file(name, kind) for kind in _KINDS if _NAME.fullmatch(name)]
        stats = [file.stat() if file.exists() else None for file in files]
        return tuple(stat and (stat.st_ino, stat.st_mtime_ns, stat.st_size) for stat in stats)

    def _match_of(self, game: Game, seats: Seats, orders: Mapping[Any, StandingOrders]) -> Match:
        for agent in filter(None, (seats.us, seats.soviet)):
            self.catalogue.check_agent(agent)
        seed = derived_seed("browser", game.seed, bits=30)
        return Match(game, seats, SeatedAgents(seats, self.adviser, self.catalogue.agent, seed), orders, seed)

    def _keep(self, name: str, match: Match) -> None:
        for oldest in list(self._open)[: max(0, len(self._open) + 1 - MOST_OPEN)]:
            self._unload(oldest)
        self._open[name] = match

    def _write(self, name: str, match: Match) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        with FileLock(self.folder / ".lock"):
            if self.stamp(name) != self._stamps[name]:
                self._drop_outdated([name])
                raise HttpError(409, "another server has played on in this game, or deleted it")
            try:
                match.recorder.save(self._file(name))
                write_atomically(
                    self._file(name, "seats"), _summary_of(match).model_dump_json(indent=2) + "\n"
                )
            finally:
                self._stamps[name] = self.stamp(name)
        match.unsaved = False

    def _drop_outdated(self, names: list[str]) -> None:
        for name in names:
            if name in self._open and self.stamp(name) != self._stamps[name]:
                self._open.pop(name).agents.close()

    def _unload(self, name: str) -> None:
        """A game that cannot be saved stays in memory, and does not hold up the others."""
        try:
            self.save(name)
        except (OSError, HttpError) as error:
            print(f"The last orders in the game {name} are not saved: {error}", file=sys.stderr, flush=True)
        else:
            self._open.pop(name).agents.close()

    def _saved(self) -> list[str]:
        return [file.stem for file in self.folder.glob("*.seats") if _NAME.fullmatch(file.stem)]

    def _file(self, name: str, kind: str = "json") -> Path:
        return self.folder / f"{name}.{kind}"

    def _check_known(self, name: str) -> None:
        if not (_NAME.fullmatch(name) and self._file(name, "seats").exists()):
            raise HttpError(404, "there is no such game")

    def _summary(self, name: str) -> SeatsFile:
        self._check_known(name)
        return read_seats(self._file(name, "seats"))

    def _current_summary(self, name: str) -> SeatsFile:
        self._drop_outdated([name])
        unsaved = name in self._open and self._open[name].unsaved
        return _summary_of(self._open[name]) if unsaved else self._summary(name)

    def _row(self, name: str) -> Json:
        stamp = self.stamp(name)
        try:
            summary = self._current_summary(name)
        except (ValueError, OSError) as error:
            written = datetime.datetime.fromtimestamp((stamp[1] or (0, 0))[1] / 1e9, datetime.UTC)
            rescue = f". To play on, run: team-yankee play --resume {self._file(name)}" * bool(stamp[0])
            return {"name": name, "title": name, "time": _sortable(written), "fault": f"{error}{rescue}"}
        fault = self._faults.get((name, stamp)) if stamp[0] else f"{name}.json is missing"
        row = summary.model_dump(include={"seats", "title", "rules", "turn", "outcome"})
        return row | {"name": name, "time": _sortable(summary.time), "fault": fault}


def _sortable(time: datetime.datetime) -> str:
    return time.astimezone(datetime.UTC).isoformat(timespec="milliseconds")


def _summary_of(match: Match) -> SeatsFile:
    game = match.game
    orders: dict[Any, StandingOrders] = {side: each.standing for side, each in match.orders.items()}
    return SeatsFile(
        seats=match.seats,
        title=match.battle.title,
        rules=rules_in_force(match.battle)["line"],
        turn=game.turn,
        outcome=game_status({"result": vars(game.result)}) if game.result else None,
        time=match.changed,
        orders=orders,
    )
