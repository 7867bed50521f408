"""Who plays what: entrants, battles, seeds, and how each game came out."""

import copy
import math
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.metadata import PackageNotFoundError, version
from numbers import Integral
from typing import Any, NamedTuple

from ty_agents.agent import TIME_LIMIT, Agent, close, derived_seed, name_of, version_of
from ty_agents.baselines.scripted import Scripted
from ty_agents.loading import load
from ty_env import RULES_VERSION
from ty_env.content import EIGHT, Battle, known_id, load_battle
from ty_env.content.battle import Scenario
from ty_env.content.reading import shown
from ty_env.terms import SIDES

Player = Agent | str | os.PathLike[str]
MOST_GAMES = 5_000_000
"""In one run. Every game's outcome is kept in memory."""


@dataclass(frozen=True)
class Entrant:
    name: str
    version: str
    source: Player
    """The name to load it by, or the agent itself."""
    compiled: bool

    def identity(self) -> dict[str, str]:
        return {"name": self.name, "version": self.version}


@dataclass(frozen=True)
class Plan:
    """All that a process needs in order to play a run's games."""

    entrants: tuple[Entrant, ...]
    battles: tuple[Battle, ...]
    seed: int
    time_limit: float | None = None
    keep_actions: bool = False

    def __post_init__(self) -> None:
        checked_count("seed", self.seed, least=0)
        if self.time_limit is not None and not (0 < self.time_limit < math.inf):
            raise ValueError(f"the time limit is a number of seconds above 0, not {self.time_limit}")

    def dice_seed(self, fixture: "Fixture") -> int:
        """Of at most 15 digits, which JSON readers and spreadsheets keep exactly."""
        return derived_seed("dice", *self._draw(fixture), bits=49)

    def agent_seed(self, fixture: "Fixture", side: int) -> int:
        return derived_seed(SIDES[side], *self._draw(fixture))

    def _draw(self, fixture: "Fixture") -> tuple[object, ...]:
        """Shared by the two games of a pair and by no others. A file's name and place do not count."""
        battle = self.battles[fixture.battle]
        return self.seed, known_id(battle.id) or battle.data_hash, *sorted(fixture.seats), fixture.pair

    def settings(self) -> dict[str, Any]:
        first = self.battles[0]
        return {"seed": self.seed, "packs": list(first.packs), "options": dict(first.chosen_options)}

    def versions(self) -> dict[str, Any]:
        try:
            package = version("ty-env")
        except PackageNotFoundError:
            package = "unknown"
        data = {battle.id: battle.data_hash for battle in self.battles}
        return {"ty_env": package, "rules": RULES_VERSION, "data": data}


class Fixture(NamedTuple):
    """One game. Entrants and battles are given by their places in the plan."""

    battle: int
    pair: int
    us: int
    soviet: int

    @property
    def seats(self) -> tuple[int, int]:
        return self.us, self.soviet


class Fault(NamedTuple):
    side: int
    kind: str
    """crash, timeout or illegal"""
    message: str


class Outcome(NamedTuple):
    fixture: Fixture
    winner: str | None
    ending: str
    turn: int
    fault: Fault | None = None
    actions: tuple[int, ...] = ()

    def score(self, entrant: int) -> float:
        return 0.5 if self.winner is None else float(self.fixture.seats[SIDES.index(self.winner)] == entrant)


def entrants(players: Sequence[Player], time_limit: float | None) -> tuple[Entrant, ...]:
    """Each name is loaded once here, so that a bad one is refused before any game."""
    found = []
    for place, player in enumerate(players):
        if isinstance(player, str | os.PathLike):
            agent = load(player, time_limit=time_limit or TIME_LIMIT)
            close(agent)
            name = os.fspath(player).strip()
        elif callable(getattr(player, "act", None)) and not isinstance(player, type):
            repeated = any(player is earlier for earlier in players[:place])
            agent = player = copy.deepcopy(player) if repeated else player
            name = name_of(agent)
        else:
            raise TypeError(f"an agent is a name or an object with act(view), not {shown(player)}")
        found.append(Entrant(name, version_of(agent), player, type(agent) is Scripted))
    return tuple(found)


def battles(
    scenario: Scenario | Sequence[Scenario], packs: Sequence[str], options: Mapping[str, Any] | None
) -> tuple[Battle, ...]:
    """`all` stands for the eight. A battle that is named twice counts once."""
    names: list[Scenario] = []
    for name in [scenario] if isinstance(scenario, str | int | os.PathLike) else scenario:
        names += EIGHT if str(name).lower() == "all" else [name]
    if not names:
        raise ValueError("name at least one scenario, or 'all'")
    loaded = (load_battle(name, packs, options) for name in names)
    return tuple({battle.id: battle for battle in loaded}.values())


def schedule(games: Sequence[int], seatings: Sequence[Sequence[tuple[int, int]]]) -> list[Fixture]:
    """`games` for each battle and meeting. A meeting lists the ways in which each of its seeds is played."""
    if (total := sum(games) * len(seatings)) > MOST_GAMES:
        raise ValueError(f"that makes {total:,} games, and a run holds at most {MOST_GAMES:,}; ask for fewer")
    return [
        Fixture(battle, pair, *seats)
        for battle, count in enumerate(games)
        for meeting in seatings
        for pair in range(-(-count // len(meeting)))
        for seats in meeting
    ]


def checked_count(name: str, value: int, least: int = 1) -> int:
    if not isinstance(value, Integral) or isinstance(value, bool) or value < least:
        raise ValueError(f"{name} is a whole number, {least} or more, not {shown(value)}")
    return int(value)
