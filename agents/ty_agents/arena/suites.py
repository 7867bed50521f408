"""Named lists of battles and seeds. A released suite never changes: a new one takes the next version."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ty_agents.arena import matchups
from ty_agents.arena.entrants import Entrant
from ty_agents.panel import MEMBERS
from ty_env.content import EIGHT, Battle
from ty_env.content.battle import Scenario
from ty_env.content.custom.generator import TEST_SET
from ty_env.files import shown, suggestion


@dataclass(frozen=True)
class Track:
    """A part of a suite that gets a score of its own."""

    scenarios: tuple[str, ...]
    """The ids of its battles, as `Game` and the environments take them."""
    games: int
    """For each scenario."""


@dataclass(frozen=True)
class Suite:
    """A fixed set of battles and seeds, so that scores from different people can be compared."""

    seed: int
    tracks: Mapping[str, Track]
    """Its tracks by name, such as "eight" and "unseen"."""
    panel: tuple[str, ...] = ()
    """The opponents that it is played against. With none, any opponent will do."""


def _test_battles(numbers: range) -> tuple[str, ...]:
    return tuple(f"generated.{size}.{TEST_SET + n}" for size in ("small", "medium", "large") for n in numbers)


_SHIFTED = ("to_the_rescue", "objective_log", "first_blood", "race_to_the_bridge")
_SHIFTS = {
    "base": "",
    "dice_pool": "+dice_pool",
    "range_bands": "+range_bands",
    "range_penetration": "+range_penetration",
    "hit_location": "+hit_location",
    "fog": "+weather=fog",
    "mud": "+mud",
    "house": "+house",
    "firefight": "+firefight",
    "fire_team": "+fire_team",
}
SUITES = {
    "standard-v1": Suite(1987, {"eight": Track(EIGHT, 200), "unseen": Track(_test_battles(range(10)), 20)}),
    "standard-v2": Suite(
        1987, {"eight": Track(EIGHT, 360), "unseen": Track(_test_battles(range(10, 30)), 18)}, tuple(MEMBERS)
    ),
    "rule-shift-v1": Suite(
        1987, {name: Track(tuple(id + rules for id in _SHIFTED), 50) for name, rules in _SHIFTS.items()}
    ),
}
"""The benchmark's suites by name, such as "standard-v2". docs/benchmark.md describes them."""
LATEST = {"standard": "standard-v2", "rule-shift": "rule-shift-v1"}


@dataclass(frozen=True)
class Selection:
    """The battles, numbers of games and seed that the caller asked for, directly or through a suite."""

    battles: tuple[Battle, ...]
    games: tuple[int, ...]
    """For each battle."""
    seed: int
    tracks: Mapping[str, Track]
    suite: dict[str, Any] | None
    """Its name, and whether it is played `as_published`."""

    def plan(
        self, players: tuple[Entrant, ...], seed: int | None, time_limit: float | None, keep_actions: bool
    ) -> matchups.Plan:
        """If no seed was given and another program plays, the seed is secret, to hide the dice from it.

        A secret seed has 53 bits, which JSON readers keep exactly.
        """
        secret = seed is None and any(player.outside for player in players)
        seed = secrets.randbits(53) if secret else self.seed
        return matchups.Plan(players, self.battles, seed, time_limit, keep_actions, secret)


def select_games(
    scenario: Scenario | Sequence[Scenario] | None,
    suite: str | None,
    games: int | Sequence[int] | None,
    seed: int | None,
    packs: Sequence[str],
    options: Mapping[str, Any] | None,
    default_games: int,
    against_panel: bool = False,
) -> Selection:
    seed = None if seed is None else matchups.checked_count("seed", seed, least=0)
    if isinstance(games, Sequence) and not isinstance(games, str):
        battles = matchups.battles(scenario or "all", packs, options)
        if suite is not None or len(games) != len(battles):
            raise ValueError("games must be a whole number, or a list with one for each scenario")
        return Selection(
            battles, tuple(matchups.checked_count("games", n) for n in games), seed or 0, {}, None
        )
    games = None if games is None else matchups.checked_count("games", games)
    if suite is None:
        battles = matchups.battles("all" if scenario is None else scenario, packs, options)
        return Selection(battles, (games or default_games,) * len(battles), seed or 0, {}, None)
    if scenario is not None:
        raise ValueError("a suite has its own scenarios; give either a suite or scenarios")
    name, found = _named(suite)
    counts = {id: games or track.games for track in found.tracks.values() for id in track.scenarios}
    altered = seed not in (None, found.seed) or any(
        games not in (None, t.games) for t in found.tracks.values()
    )
    return Selection(
        matchups.battles(list(counts), packs, options),
        tuple(counts.values()),
        found.seed if seed is None else seed,
        found.tracks,
        {
            "name": name,
            "as_published": not (altered or packs or options) and (against_panel or not found.panel),
        },
    )


def has_panel(suite: str | None) -> bool:
    return suite is not None and bool(_named(suite)[1].panel)


def _named(name: str) -> tuple[str, Suite]:
    """`standard-v1`, `standard` for its latest version, or one track, as in `standard-v1.unseen`."""
    choices = dict(SUITES)
    for whole, suite in SUITES.items():
        choices |= {
            f"{whole}.{key}": replace(suite, tracks={key: track}) for key, track in suite.tracks.items()
        }
    family, dot, track = name.strip().lower().partition(".")
    proper = LATEST.get(family, family) + dot + track
    if proper not in choices:
        raise ValueError(f"there is no suite {shown(name)}; {suggestion(name, choices)}")
    return proper, choices[proper]
