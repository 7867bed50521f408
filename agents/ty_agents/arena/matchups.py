"""The plan of an evaluation or tournament: its agents, battles and seeds, and each game's result."""

import copy
import math
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from numbers import Integral
from typing import Any, NamedTuple

from ty_agents.agent import derived_seed, installed_versions
from ty_agents.arena.entrants import Entrant, checked_entrant
from ty_agents.loading import Player
from ty_env import RULES_VERSION
from ty_env.content import Battle, known_id
from ty_env.content.battle import Scenario
from ty_env.content.custom.generator import fresh_id
from ty_env.content.fresh_battles import load_for_games
from ty_env.files import shown
from ty_env.terms import SIDES, expand_all

MOST_GAMES = 5_000_000
"""In one run. Every game's outcome is kept in memory."""


@dataclass(frozen=True)
class Plan:
    """All that a process needs in order to play a run's games."""

    entrants: tuple[Entrant, ...]
    battles: tuple[Battle, ...]
    seed: int
    time_limit: float | None = None
    keep_actions: bool = False
    """Also of games between two compiled players, which are faster without."""
    secret_seed: bool = False

    @property
    def all_compiled(self) -> bool:
        return all(entrant.compiled for entrant in self.entrants)

    def is_compiled(self, matchup: "Matchup") -> bool:
        return all(self.entrants[entrant].compiled for entrant in matchup.seats)

    def dice_seed(self, matchup: "Matchup") -> int:
        """Of at most 15 digits, which JSON readers and spreadsheets keep exactly."""
        return derived_seed("dice", *self._draw(matchup), bits=49)

    def agent_seed(self, matchup: "Matchup", side: int) -> int:
        return derived_seed(SIDES[side], *self._draw(matchup))

    def _draw(self, matchup: "Matchup") -> tuple[object, ...]:
        """Shared by the two games of a pair and by no others. A file's name and place do not count."""
        battle = self.battles[matchup.battle]
        name = fresh_id(battle.id) or known_id(battle.id) or battle.data_hash
        return self.seed, name, *sorted(matchup.seats), matchup.pair

    def settings(self) -> dict[str, Any]:
        first = self.battles[0]
        return {
            "seed": self.seed,
            "secret_seed": self.secret_seed,
            "packs": list(first.packs),
            "options": dict(first.chosen_options),
        }

    def versions(self) -> dict[str, Any]:
        package = installed_versions("ty-env").get("ty-env", "unknown")
        data = {battle.id: battle.data_hash for battle in self.battles}
        return {"ty_env": package, "rules": RULES_VERSION, "data": data}


class Matchup(NamedTuple):
    """One game to play. Entrants and battles are given by their indices in the plan."""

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


class GameResult(NamedTuple):
    matchup: Matchup
    winner: str | None
    ending: str
    turn: int
    fault: Fault | None = None
    actions: tuple[int, ...] = ()
    decisions: tuple[int, int] = (0, 0)
    """By side."""
    delegated: tuple[int, int] = (0, 0)
    """Of those decisions, the ones that a script made for the agent."""

    @property
    def us_score(self) -> float:
        return 0.5 if self.winner is None else float(self.winner == "us")

    def score(self, entrant: int) -> float:
        return 0.5 if self.winner is None else float(self.matchup.seats[SIDES.index(self.winner)] == entrant)


def entrants(
    players: Sequence[Player], time_limit: float | None, battles: Sequence[Battle] = ()
) -> tuple[Entrant, ...]:
    """An object that is listed twice is copied, so that two seats never share one."""
    return tuple(
        checked_entrant(
            copy.deepcopy(player) if any(player is p for p in players[:place]) else player,
            time_limit,
            battles,
        )
        for place, player in enumerate(players)
    )


def battles(
    scenario: Scenario | Sequence[Scenario], packs: Sequence[str], options: Mapping[str, Any] | None
) -> tuple[Battle, ...]:
    """`all` stands for the eight. A battle that is named twice counts once."""
    names = expand_all([scenario] if isinstance(scenario, str | int | os.PathLike) else scenario)
    if not names:
        raise ValueError("name at least one scenario, or 'all'")
    loaded = (load_for_games(name, packs, options) for name in names)
    return tuple({battle.id: battle for battle in loaded}.values())


def schedule(games: Sequence[int], seatings: Sequence[Sequence[tuple[int, int]]]) -> list[Matchup]:
    """`games` for each battle and meeting. A meeting lists the ways in which each of its seeds is played."""
    if (total := sum(games) * len(seatings)) > MOST_GAMES:
        raise ValueError(f"that makes {total:,} games, and a run holds at most {MOST_GAMES:,}; ask for fewer")
    return [
        Matchup(battle, pair, *seats)
        for battle, count in enumerate(games)
        for meeting in seatings
        for pair in range(-(-count // len(meeting)))
        for seats in meeting
    ]


def against_each_in_turn(matchups: Sequence[Matchup], opponents: int) -> list[Matchup]:
    """Entrant 0's games against entrant 1, with the pairs of games dealt out among entrants 1, 2..."""
    pairs = dict.fromkeys((matchup.battle, matchup.pair) for matchup in matchups)
    dealt = {pair: 1 + place % opponents for place, pair in enumerate(pairs)}
    return [
        Matchup(battle, pair, *(seat and dealt[battle, pair] for seat in seats))
        for battle, pair, *seats in matchups
    ]


def checked_time_limit(seconds: float | None) -> float | None:
    if seconds is not None and not 0 < seconds < math.inf:
        raise ValueError(f"the time limit must be a number of seconds above 0, not {seconds}")
    return seconds


def checked_count(name: str, value: int, least: int = 1) -> int:
    if not isinstance(value, Integral) or isinstance(value, bool) or value < least:
        raise ValueError(f"{name} must be a whole number, {least} or more, not {shown(value)}")
    return int(value)
