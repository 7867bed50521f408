"""One agent's score against another."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from ty_agents.arena.entrants import seat_limits, seatings
from ty_agents.arena.fixtures import Outcome, Plan, checked_time_limit, entrants, schedule
from ty_agents.arena.results.scores import by_battle, delegation, incidents, tally, tally_with_sides
from ty_agents.arena.running import Progress, played
from ty_agents.arena.saved_games import save_game
from ty_agents.arena.suites import Card, card
from ty_agents.loading import Player
from ty_env.content.battle import Scenario
from ty_env.files import Format, shown

FORMAT = Format("ty-env evaluation")
USUAL_GAMES = 200
_SEATINGS = {"us": [(0, 1)], "soviet": [(1, 0)], "both": [(0, 1), (1, 0)]}


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped an evaluation. `results` holds the games that were finished."""

    def __init__(self, results: dict[str, Any]) -> None:
        counts = "{wins} won, {draws} drawn and {losses} lost".format(**results)
        super().__init__(f"stopped after {results['games']} games: {counts}")
        self.results = results


def evaluate(
    agent: Player,
    opponent: Player,
    scenario: Scenario | Sequence[Scenario] | None = None,
    games: int | Sequence[int] | None = None,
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
    With `side="both"` every seed is played from both seats, so an odd number is rounded up. If either
    agent was trained for one side, it plays only that side.

    With one worker and no `time_limit` (seconds for a decision), the games are played in this process.
    Otherwise they are played in others, by copies of the agents. `workers=None` uses every core.

    Raises:
        ValueError: A term is wrong, or an agent cannot be loaded or cannot play a battle or a side.
        KeyboardInterrupt: Ctrl-C. If any game was finished, the exception has their `results`.
    """
    side = str(side).lower()
    if side not in _SEATINGS:
        raise ValueError(f"side is us, soviet or both, not {shown(side)}")
    listed = card(scenario, suite, games, seed, packs, options, USUAL_GAMES)
    players = entrants([agent, opponent], checked_time_limit(time_limit), listed.battles)
    seats = [each for each in seatings(players, 0, 1) if each in _SEATINGS[side]]
    if not seats:
        fault = "they cannot meet" if side == "both" else f"{players[0].name} cannot take the side {side}"
        raise ValueError(f"{seat_limits(players)}, so {fault}: a bot plays only the side that it trained for")
    side = next(name for name, each in _SEATINGS.items() if each == seats)
    fixtures = schedule(listed.games, [seats])
    plan = listed.plan(players, seed, time_limit, keep_actions=save_games is not None)
    if save_games is not None:
        Path(save_games).mkdir(parents=True, exist_ok=True)
    outcomes = []
    try:
        with played(plan, fixtures, workers) as stream:
            for outcome in stream:
                outcomes.append(outcome._replace(actions=()))
                if save_games is not None:
                    save_game(plan, outcome, Path(save_games))
                if progress:
                    progress(len(outcomes), len(fixtures))
    except KeyboardInterrupt:
        if not outcomes:
            raise
        raise Interrupted(_results(plan, listed, side, outcomes, len(fixtures))) from None
    return _results(plan, listed, side, outcomes, len(fixtures))


def _results(plan: Plan, listed: Card, side: str, outcomes: list[Outcome], planned: int) -> dict[str, Any]:
    outcomes = sorted(outcomes, key=lambda outcome: outcome.fixture)
    groups = by_battle(plan, outcomes)
    tracks = {
        name: tally_with_sides(games, 0)
        for name, track in listed.tracks.items()
        if (games := [outcome for id in track.scenarios for outcome in groups[id]])
    }
    agent, opponent = plan.entrants
    whole = side == "both" and len(outcomes) == planned
    suite = listed.suite and listed.suite | {"as_published": listed.suite["as_published"] and whole}
    return {
        **FORMAT.heading(),
        "agent": agent.name,
        "opponent": opponent.name,
        **tally_with_sides(outcomes, 0),
        "unplayed": planned - len(outcomes),
        "delegation": {"agent": delegation(plan, outcomes, 0), "opponent": delegation(plan, outcomes, 1)},
        "opponent_forfeits": tally(outcomes, 1)["forfeits"],
        "scenarios": {id: tally_with_sides(group, 0) for id, group in groups.items() if group},
        "suite": suite,
        "tracks": tracks,
        "side": side,
        **plan.settings(),
        "versions": plan.versions()
        | {"agents": {"agent": agent.identity(), "opponent": opponent.identity()}},
        "incidents": incidents(plan, outcomes),
    }
