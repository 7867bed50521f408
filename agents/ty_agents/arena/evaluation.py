"""One agent's score against another."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from ty_agents.arena.fixtures import Outcome, Plan, Player, entrants, schedule
from ty_agents.arena.running import Progress, played, save_game
from ty_agents.arena.scores import by_battle, incidents, tally_with_sides
from ty_agents.arena.suites import Card, card
from ty_env.content.battle import Scenario
from ty_env.content.reading import shown

USUAL_GAMES = 200
_SEATINGS = {"us": [(0, 1)], "soviet": [(1, 0)], "both": [(0, 1), (1, 0)]}


def evaluate(
    agent: Player,
    opponent: Player,
    scenario: Scenario | Sequence[Scenario] | None = None,
    games: int | None = None,
    *,
    suite: str | None = None,
    side: str = "both",
    seed: int | None = None,
    packs: Sequence[str] = (),
    options: Mapping[str, Any] | None = None,
    workers: int | None = 1,
    time_limit: float | None = None,
    save_games: str | os.PathLike[str] | None = None,
    progress: Progress | None = None,
) -> dict[str, Any]:
    """How `agent` does against `opponent`, as plain JSON. Each is a name or an object with `act(view)`.

    `scenario` is one or a list; "all", the default, is the eight. `games` (200) counts for each scenario.
    With `side="both"` every seed is played from both seats, so an odd number is rounded up.

    With one worker and no `time_limit` (seconds for a decision), the games are played in this process.
    Otherwise they are played in others, by copies of the agents. `workers=None` uses every core.
    """
    side = str(side).lower()
    if side not in _SEATINGS:
        raise ValueError(f"side is us, soviet or both, not {shown(side)}")
    listed = card(scenario, suite, games, seed, packs, options, USUAL_GAMES)
    fixtures = schedule(listed.games, [_SEATINGS[side]])
    players = entrants([agent, opponent], time_limit)
    plan = Plan(players, listed.battles, listed.seed, time_limit, save_games is not None)
    if save_games is not None:
        Path(save_games).mkdir(parents=True, exist_ok=True)
    outcomes = []
    with played(plan, fixtures, workers) as stream:
        for outcome in stream:
            if save_games is not None:
                save_game(plan, outcome, Path(save_games))
            outcomes.append(outcome._replace(actions=()))
            if progress:
                progress(len(outcomes), len(fixtures))
    return _results(plan, listed, side, sorted(outcomes, key=lambda outcome: outcome.fixture))


def _results(plan: Plan, listed: Card, side: str, outcomes: list[Outcome]) -> dict[str, Any]:
    groups = by_battle(plan, outcomes)
    tracks = {
        name: tally_with_sides([outcome for id in track.scenarios for outcome in groups[id]], 0)
        for name, track in listed.tracks.items()
    }
    agent, opponent = plan.entrants
    suite = listed.suite and listed.suite | {"as_published": listed.suite["as_published"] and side == "both"}
    return {
        "format": "ty-env evaluation",
        "version": 1,
        "agent": agent.name,
        "opponent": opponent.name,
        **tally_with_sides(outcomes, 0),
        "opponent_forfeits": sum(
            o.fault is not None and o.fixture.seats[o.fault.side] == 1 for o in outcomes
        ),
        "scenarios": {id: tally_with_sides(group, 0) for id, group in groups.items()},
        "suite": suite,
        "tracks": tracks,
        "side": side,
        **plan.settings(),
        "versions": plan.versions()
        | {"agents": {"agent": agent.identity(), "opponent": opponent.identity()}},
        "incidents": incidents(plan, outcomes),
    }
