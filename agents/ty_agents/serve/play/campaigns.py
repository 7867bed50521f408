"""Campaigns in the browser. NAME.campaign lies among the saved games, and so do its missions."""

import contextlib
import re
import secrets
from collections.abc import Sequence
from pathlib import Path

from ty_agents.serve.http.guards import HttpError
from ty_agents.serve.map_layers import Json
from ty_agents.serve.play.match import Seats
from ty_agents.serve.play.saved_games import SavedGames
from ty_env import Campaign

MOST_CAMPAIGNS = 20
_SEATS = Seats(us=None, soviet="doctrine", viewer="us")


class Campaigns:
    def __init__(self, saved_games: SavedGames) -> None:
        self._saved_games = saved_games

    def start(self, team: str) -> str:
        if len(self._names()) >= MOST_CAMPAIGNS:
            raise HttpError(429, f"the server keeps at most {MOST_CAMPAIGNS} campaigns; delete some")
        name, campaign = f"campaign-{secrets.token_hex(4)}", Campaign(team)
        self._saved_games.folder.mkdir(parents=True, exist_ok=True)
        campaign.save(self._file(name))
        return name

    def listing(self) -> list[Json]:
        found = []
        for name in self._names():
            with contextlib.suppress(ValueError, OSError):
                found.append({"name": name, **_standing(self._opened(name))})
        return found

    def play(self, name: str, mission: str, sit_out: Sequence[str]) -> str:
        """The name of the mission's game, which begins now unless it is under way."""
        campaign, game = self._opened(name), f"{name}-{mission}"
        if campaign.current != mission or not self._saved_games.holds(game):
            begun = campaign.resume() if campaign.current == mission else campaign.begin(mission, sit_out)
            self._saved_games.add(begun, _SEATS, game)
            campaign.save(self._file(name))
        return game

    def delete(self, name: str) -> None:
        self._known(name).unlink()

    def _opened(self, name: str) -> Campaign:
        """With the result of a mission that has ended since."""
        campaign = Campaign.load(self._known(name))
        game = f"{name}-{campaign.current}"
        if self._saved_games.holds(game) and self._saved_games.is_over(game):
            campaign.finish(self._saved_games.match(game).game)
            campaign.save(self._file(name))
        return campaign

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
    keys = ("team", "current", "missions_left", "force", "held", "grade", "gas_used")
    return {key: getattr(campaign, key) for key in keys} | {"reports": reports}
