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
from ty_env.content.force_eagle.campaign_file import LONGEST_NAME, CampaignFile, checked_campaign
from ty_env.content.force_eagle.formations import Counters, joined, leaders_among
from ty_env.content.portable_random import PortableRandom
from ty_env.files import Origin, read_json, shown, suggestion, write_atomically
from ty_env.game import Game
from ty_env.terms import checked_seed

_BATTLE, _REFIT = range(2)


@dataclass(frozen=True)
class Report:
    """One mission that has been played.

    Attributes:
        mission: The mission's id.
        winner: "us", "soviet", or None for a draw.
        lost: How many US units of each type it destroyed.
        returned: How many of each type the refit gave back, out of all the losses so far.
    """

    mission: str
    winner: str | None
    lost: dict[str, int]
    returned: dict[str, int]


def refitted(lost: int, die: int) -> int:
    """How many lost units of a type return: a tenth for each pip of the die, rounded up."""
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
    """Force Eagle's solitaire campaign: six missions for one US team, whose losses carry over.

    For each mission call `begin`, play the game that it returns to the end, and pass that to `finish`.

    Args:
        team: One of `Campaign.teams()`.
        seed: Fixes the dice of every mission and refit. None draws a fresh seed.
        name: What lists call it, in up to 80 characters.

    Attributes:
        name: Its name, which may be empty.
        team: The team's name.
        reports: A `Report` for each finished mission.
        current: The mission that has begun and is not finished, or None.
        gas_used: Whether chemical weapons were used in an earlier mission.

    Raises:
        ValueError: There is no such team, or the name is too long.
    """

    def __init__(self, team: str = "balanced", seed: int | None = None, name: str = "") -> None:
        if len(name) > LONGEST_NAME:
            raise ValueError(f"a campaign's name may have {LONGEST_NAME} characters, not {len(name)}")
        self.name = name
        self.team = _named("team", team, missions.teams())
        self.gas_used = False
        self.reports: tuple[Report, ...] = ()
        self.current: str | None = None
        self._seed = checked_seed(seed)
        self._losses: Counters = {}
        self._sitting_out: list[str] = []

    @staticmethod
    def teams() -> dict[str, list[str]]:
        """The teams by name, each with the names of its elements."""
        return {team: list(missions.elements(team)) for team in missions.teams()}

    @staticmethod
    def missions() -> dict[str, str]:
        """The missions' titles, by id."""
        return missions.mission_titles()

    @property
    def missions_left(self) -> tuple[str, ...]:
        """The ids of the missions that are not finished."""
        played = {report.mission for report in self.reports}
        return tuple(mission for mission in self.missions() if mission not in played)

    @property
    def force(self) -> dict[str, dict[str, list[str]]]:
        """For each element, the IDs that it has left by type."""
        return {name: self._left(counters) for name, counters in missions.elements(self.team).items()}

    @property
    def sitting_out(self) -> list[str]:
        """The elements that stayed behind from the current mission."""
        return list(self._sitting_out)

    @property
    def losses(self) -> dict[str, list[str]]:
        """The IDs of the lost units by type, without those that refits have returned."""
        return {kind: list(ids) for kind, ids in self._losses.items() if ids}

    @property
    def held(self) -> int:
        """How many missions the US has won or drawn."""
        return sum(report.winner != "soviet" for report in self.reports)

    @property
    def grade(self) -> str | None:
        """The campaign's result in words, or None until all six missions are played."""
        return None if self.missions_left else missions.grade_for(self.held)

    def may_sit_out(self, sit_out: Iterable[str] = ()) -> list[str]:
        """Find the elements that could stay behind, given that a tank or an M2 must go on every mission.

        Args:
            sit_out: The elements that already stay behind.

        Returns:
            The names of those that could join them.
        """
        home, force = set(sit_out), self.force
        going = [name for name in force if force[name] and name not in home]
        fighting = {name for name in going if missions.fights(force[name])}
        return [name for name in going if fighting - {name}]

    def begin(self, mission: str, sit_out: Iterable[str] = ()) -> Game:
        """Start a mission.

        Args:
            mission: One of `missions_left`.
            sit_out: The names of the elements that stay behind.

        Returns:
            The mission's game, in which the US has all its other elements.

        Raises:
            ValueError: A mission is under way, this one is unknown or played, an element is unknown, or no
                tank or M2 would go.
        """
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
        """Start the current mission again, with the same dice.

        Returns:
            The mission's game, at its first decision.

        Raises:
            ValueError: No mission has begun.
        """
        return Game(self._battle(), self._dice(_BATTLE).below(2**53))

    def finish(self, game: Game) -> Report:
        """Record the current mission's result and losses, and roll for the refit.

        Args:
            game: The mission's finished game, which may have been saved and loaded.

        Returns:
            The mission's report.

        Raises:
            ValueError: The game is not over, or is not the current mission.
        """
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
        """The campaign as plain JSON. It holds the seed, but no moves of a mission that is under way."""
        return {
            **CampaignFile.FORMAT.heading(),
            "name": self.name,
            "seed": str(self._seed),
            "team": self.team,
            "gas_used": self.gas_used,
            "losses": self.losses,
            "reports": [asdict(report) | {"winner": report.winner or "draw"} for report in self.reports],
            "current": self.current and {"mission": self.current, "sit_out": list(self._sitting_out)},
        }

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Campaign":
        """Rebuild a campaign.

        Args:
            data: What `to_dict` gave.

        Returns:
            The campaign.

        Raises:
            ContentError: The data is invalid.
        """
        return cls._read(data, "campaign")

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the campaign as JSON. It holds no moves of a mission that is under way.

        Its keys are `format`, `version`, `name`, `seed`, `team`, `gas_used`, `losses` (IDs by type),
        `reports` (each with `mission`, `winner`, and the counts `lost` and `returned`) and `current`
        (`mission` and `sit_out`).

        Args:
            path: The file to write. An existing one is replaced atomically.

        Raises:
            OSError: The file cannot be written.
        """
        write_atomically(path, json.dumps(self.to_dict(), indent=1) + "\n")

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Campaign":
        """Open a saved campaign.

        Args:
            path: A file that `save` wrote.

        Returns:
            The campaign.

        Raises:
            ContentError: The file is unreadable or invalid.
        """
        return cls._read(read_json(path), Path(path))

    @classmethod
    def _read(cls, data: Any, origin: Origin) -> "Campaign":
        file = checked_campaign(data, origin)
        campaign = cls(file.team, int(file.seed), file.name)
        campaign.gas_used, campaign._losses = file.gas_used, dict(file.losses)
        campaign.reports = tuple(
            Report(it.mission, None if it.winner == "draw" else it.winner, it.lost, it.returned)
            for it in file.reports
        )
        if file.current:
            campaign.current, campaign._sitting_out = file.current.mission, file.current.sit_out
        return campaign

    def __repr__(self) -> str:
        state = self.grade or f"{self.held} of {len(self.reports)} missions held"
        return f"<Campaign of the {self.team} team: {state}>"
