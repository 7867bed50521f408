"""Campaigns in the browser. NAME.campaign lies among the saved games, and so do its missions."""

import datetime
import re
import secrets
from collections.abc import Sequence
from pathlib import Path

from ty_agents.serve.http.guards import HttpError
from ty_agents.serve.map_layers import Json
from ty_agents.serve.play.saved_games import SavedGames
from ty_agents.serve.play.seats import Seats
from ty_env import Campaign

MOST_CAMPAIGNS = 20
_SEATS = Seats(us=None, soviet="doctrine", viewer="us")


class Campaigns:
    def __init__(self, saved_games: SavedGames) -> None:
        self._saved_games = saved_games

    def start(self, team: str, title: str) -> str:
        if len(self._names()) >= MOST_CAMPAIGNS:
            raise HttpError(429, f"the server keeps at most {MOST_CAMPAIGNS} campaigns; delete some")
        name = f"campaign-{secrets.token_hex(4)}"
        Campaign(team, name=title.strip()).save(self._file(name))
        return name

    def listing(self) -> list[Json]:
        """The most recently played first. One that is damaged, or whose mission is, has a `fault`."""
        return sorted(map(self._row, self._names()), key=lambda row: row["time"], reverse=True)

    def play(self, name: str, mission: str, sit_out: Sequence[str]) -> str:
        """The name of the mission's game, which begins now unless it is under way."""
        campaign, game = Campaign.load(self._known(name)), f"{name}-{mission}"
        self._take_result(name, campaign)
        if campaign.current != mission or not self._saved_games.holds(game):
            begun = campaign.resume() if campaign.current == mission else campaign.begin(mission, sit_out)
            self._saved_games.add(begun, _SEATS, game)
            campaign.save(self._file(name))
        return game

    def delete(self, name: str) -> None:
        self._known(name).unlink()

    def of_game(self, game: str) -> str | None:
        """The name of the campaign that a game is a mission of, if any."""
        name = game.rpartition("-")[0]
        return name if name in self._names() else None

    def record(self, game: str) -> None:
        """Enter a game's result in its campaign, if it has one and is over."""
        if name := self.of_game(game):
            self._take_result(name, Campaign.load(self._file(name)))

    def release(self, game: str) -> None:
        """Call this before a game is deleted. Raises if its campaign would lose something by that.

        A mission whose files are damaged may go, and then starts again.
        """
        if not (name := self.of_game(game)):
            return
        campaign = Campaign.load(self._file(name))
        if game != f"{name}-{campaign.current}":
            return
        try:
            played = self._saved_games.match(game).game
            if played.result:
                campaign.finish(played)
        except ValueError:
            return
        if not played.result:
            raise HttpError(
                409, "this mission is under way; finish or resign it, or delete its campaign first"
            )
        campaign.save(self._file(name))

    def _take_result(self, name: str, campaign: Campaign) -> None:
        game = f"{name}-{campaign.current}"
        if self._saved_games.holds(game) and self._saved_games.is_over(game):
            campaign.finish(self._saved_games.match(game).game)
            campaign.save(self._file(name))

    def _row(self, name: str) -> Json:
        row: Json = {"name": name, "title": name, "fault": None}
        try:
            campaign = Campaign.load(self._file(name))
            row |= _standing(campaign)
            self._take_result(name, campaign)
            row |= _standing(campaign)
        except (ValueError, OSError) as error:
            row["fault"] = str(error)
        files = self._saved_games.folder.glob(f"{name}[.-]*")
        played = datetime.datetime.fromtimestamp(max(file.stat().st_mtime for file in files), datetime.UTC)
        return row | {"time": played.isoformat(timespec="milliseconds")}

    def _names(self) -> list[str]:
        files = sorted(self._saved_games.folder.glob("*.campaign"))
        return [file.stem for file in files if re.fullmatch("[a-z0-9_-]{1,60}", file.stem)]

    def _known(self, name: str) -> Path:
        if name not in self._names():
            raise HttpError(404, "there is no such campaign")
        return self._file(name)

    def _file(self, name: str) -> Path:
        return self._saved_games.folder / f"{name}.campaign"


def _standing(campaign: Campaign) -> Json:
    """All but the seed."""
    reports = [
        {key: getattr(report, key) for key in ("mission", "winner", "lost", "returned")}
        for report in campaign.reports
    ]
    keys = ("team", "current", "sitting_out", "missions_left", "force", "held", "grade", "gas_used")
    title = campaign.name or f"Campaign of the {campaign.team.replace('_', ' ')} team"
    return {key: getattr(campaign, key) for key in keys} | {"title": title, "reports": reports}
