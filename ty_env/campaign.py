"""Force Eagle's solitaire campaign: six missions for one US team, whose losses carry over (FEW-35)."""

import json
import os
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from ty_env.content import Battle, battle_from_document
from ty_env.content.field_types import matching
from ty_env.content.force_eagle import missions
from ty_env.content.force_eagle.campaign_file import CampaignFile, checked_campaign
from ty_env.content.force_eagle.formations import Counters, joined, leaders_among
from ty_env.content.portable_random import PortableRandom
from ty_env.files import Origin, read_json, shown, suggestion, write_atomically
from ty_env.game import Game
from ty_env.terms import checked_seed

__all__ = ["Campaign", "Report"]

_BATTLE, _REFIT = range(2)


@dataclass(frozen=True)
class Report:
    """One mission that has been played."""

    mission: str
    winner: str | None
    """None for a draw."""
    lost: dict[str, int]
    """By type."""
    returned: dict[str, int]
    """By the refit, out of all the losses so far."""


def refitted(lost: int, die: int) -> int:
    """A tenth of a type's losses for each pip, rounded up."""
    return -(-lost * die // 10)


def _named(kind: str, name: object, choices: Iterable[str]) -> str:
    known = list(choices)
    if not (found := matching(str(name), known)):
        raise ValueError(f"there is no {kind} {shown(name)}; {suggestion(name, known)}")
    return found


def _mission_of(battle: Battle) -> tuple[Any, ...]:
    """What the campaign chose. A saved mission keeps its own data, which a later release may correct."""
    scenario = battle.sources.scenario
    team = scenario.us.forces.get("team")
    return battle.title, team and team.units, scenario.gas_used, battle.packs, battle.chosen_options


class Campaign:
    """`begin` a mission, play its game to the end, and `finish` it, six times. The seed fixes all dice."""

    def __init__(self, team: str = "balanced", seed: int | None = None) -> None:
        self.team = _named("team", team, missions.teams())
        self.gas_used = False
        self.reports: tuple[Report, ...] = ()
        self.current: str | None = None
        """The mission that has begun and not finished."""
        self._seed = checked_seed(seed)
        self._losses: Counters = {}
        self._sitting_out: list[str] = []

    @staticmethod
    def teams() -> dict[str, list[str]]:
        """The elements of each."""
        return {team: list(missions.elements(team)) for team in missions.teams()}

    @staticmethod
    def missions() -> dict[str, str]:
        """The title of each."""
        return missions.mission_titles()

    @property
    def missions_left(self) -> tuple[str, ...]:
        played = {report.mission for report in self.reports}
        return tuple(mission for mission in self.missions() if mission not in played)

    @property
    def force(self) -> dict[str, dict[str, list[str]]]:
        """For each element, the IDs that it has left by type."""
        return {name: self._left(counters) for name, counters in missions.elements(self.team).items()}

    @property
    def losses(self) -> dict[str, list[str]]:
        """IDs by type, less those that refits have returned."""
        return {kind: list(ids) for kind, ids in self._losses.items() if ids}

    @property
    def held(self) -> int:
        """Missions won or drawn."""
        return sum(report.winner != "soviet" for report in self.reports)

    @property
    def grade(self) -> str | None:
        """None until all six are played."""
        return None if self.missions_left else missions.grade_for(self.held)

    def may_sit_out(self, sit_out: Iterable[str] = ()) -> list[str]:
        """The elements that could stay behind as well as these. A tank or an M2 must go."""
        home, force = set(sit_out), self.force
        going = [name for name in force if force[name] and name not in home]
        fighting = {name for name in going if missions.fights(force[name])}
        return [name for name in going if fighting - {name}]

    def begin(self, mission: str, sit_out: Iterable[str] = ()) -> Game:
        """The mission's game, in which the US has all its elements but those that sit out."""
        if self.current:
            raise ValueError(f"{self.current} has begun; finish it first, or resume() it")
        name = _named("mission", str(mission).removeprefix("force_eagle."), self.missions())
        if name not in self.missions_left:
            raise ValueError(f"{name} has been played; each mission is played once")
        given = [sit_out] if isinstance(sit_out, str) else sit_out
        home = sorted({_named("element", element, self.force) for element in given})
        if not missions.fights(self._going(home)):
            raise ValueError("no tank or M2 would go on the mission; let fewer elements sit out")
        self.current, self._sitting_out = name, home
        return self.resume()

    def resume(self) -> Game:
        """The current mission from its start, with the same dice."""
        return Game(self._battle(), self._dice(_BATTLE).below(2**53))

    def finish(self, game: Game) -> Report:
        """Enter the current mission's result and losses, and roll the refit."""
        if _mission_of(game._battle) != _mission_of(self._battle()):
            raise ValueError(f"this game is not mission {self.current} of this campaign")
        if game.result is None:
            raise ValueError("the game is not over; play it to its end, or forfeit it")
        units = game.view(None).to_dict()["units"]
        dead = [unit for unit in units if unit["side"] == "us" and unit.get("status") == "destroyed"]
        lost = joined([{unit["type"]: [unit["id"]]} for unit in dead])
        self._losses = joined([self._losses, lost])
        counts = {kind: len(ids) for kind, ids in lost.items()}
        report = Report(str(self.current), game.result.winner, counts, self._refit())
        self.gas_used |= bool(game._record.flow.chemical)
        self.reports, self.current, self._sitting_out = (*self.reports, report), None, []
        return report

    def _left(self, counters: Counters) -> Counters:
        left = {
            kind: [id for id in ids if id not in self._losses.get(kind, ())] for kind, ids in counters.items()
        }
        return {kind: ids for kind, ids in left.items() if ids}

    def _going(self, home: list[str]) -> Counters:
        return joined([counters for name, counters in self.force.items() if name not in home])

    def _battle(self) -> Battle:
        if not self.current:
            raise ValueError("no mission has begun; call begin() first")
        scenario = missions.mission_scenario(self.current, self._going(self._sitting_out), self.gas_used)
        return battle_from_document(scenario, f"campaign: {self.current}")

    def _dice(self, purpose: int) -> PortableRandom:
        """They depend on the seed and the count of missions alone, so a saved campaign plays on alike."""
        return PortableRandom(16 * self._seed + 2 * len(self.reports) + purpose)

    def _refit(self) -> dict[str, int]:
        """Leaders come back first."""
        dice, returned = self._dice(_REFIT), {}
        for kind, ids in sorted(self.losses.items()):
            leaders = {id for ranked in leaders_among("us", ids).values() for id in ranked}
            returned[kind] = refitted(len(ids), dice.below(6) + 1)
            self._losses[kind] = sorted(ids, key=lambda id: (id not in leaders, id))[returned[kind] :]
        return returned

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON. It holds the seed, and no move of a mission that is under way."""
        return {
            **CampaignFile.FORMAT.heading(),
            "seed": str(self._seed),
            "team": self.team,
            "gas_used": self.gas_used,
            "losses": self.losses,
            "reports": [asdict(report) | {"winner": report.winner or "draw"} for report in self.reports],
            "current": self.current and {"mission": self.current, "sit_out": list(self._sitting_out)},
        }

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Campaign":
        return cls._read(data, "campaign")

    def save(self, path: str | os.PathLike[str]) -> None:
        """The file is replaced in one step."""
        write_atomically(path, json.dumps(self.to_dict(), indent=1) + "\n")

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Campaign":
        return cls._read(read_json(path), Path(path))

    @classmethod
    def _read(cls, data: Any, origin: Origin) -> "Campaign":
        file = checked_campaign(data, origin)
        campaign = cls(file.team, int(file.seed))
        campaign.gas_used, campaign._losses = file.gas_used, dict(file.losses)
        campaign.reports = tuple(
            Report(
                entry.mission, None if entry.winner == "draw" else entry.winner, entry.lost, entry.returned
            )
            for entry in file.reports
        )
        if file.current:
            campaign.current, campaign._sitting_out = file.current.mission, file.current.sit_out
        return campaign

    def __repr__(self) -> str:
        state = self.grade or f"{self.held} of {len(self.reports)} missions held"
        return f"<Campaign of the {self.team} team: {state}>"
