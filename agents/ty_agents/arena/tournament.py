"""Every agent against every other, with ratings."""

import dataclasses
import json
import os
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from ty_agents.agent import TIME_LIMIT, short_hash
from ty_agents.arena import report, spreadsheets
from ty_agents.arena.fixtures import Entrant, Outcome, Plan, Player, entrants, schedule
from ty_agents.arena.journal import journal
from ty_agents.arena.ratings import Estimate, rate
from ty_agents.arena.running import Progress, game_file, played, save_game
from ty_agents.arena.scores import by_battle, incidents, tally, tally_with_sides
from ty_agents.arena.suites import card
from ty_env.content.battle import Scenario
from ty_env.content.reading import shown, suggestion
from ty_env.files import write_atomically
from ty_env.terms import SIDES

USUAL_GAMES = 40


def tournament(
    agents: Sequence[Player],
    scenario: Scenario | Sequence[Scenario] | None = None,
    games: int | None = None,
    *,
    out: str | os.PathLike[str] | None = None,
    suite: str | None = None,
    seed: int | None = None,
    packs: Sequence[str] = (),
    options: Mapping[str, Any] | None = None,
    anchor: str | None = None,
    workers: int | None = None,
    ray_address: str | None = None,
    time_limit: float = TIME_LIMIT,
    save_games: str | os.PathLike[str] | None = None,
    progress: Progress | None = None,
) -> dict[str, Any]:
    """Play `games` (40) for each two agents and each scenario, and write the results to the folder `out`.

    Games that the folder already holds are kept. By default it is `runs/tournament-HASH`, so that the same
    call finds it again. `anchor` names the agent that is rated 0; without one, the mean is 0.
    """
    if isinstance(agents, str) or len(agents) < 2:
        raise ValueError("a tournament needs a list of at least two agents")
    listed = card(scenario, suite, games, seed, packs, options, USUAL_GAMES)
    fixtures = schedule(listed.games, [[(a, b), (b, a)] for b in range(len(agents)) for a in range(b)])
    players = _told_apart(entrants(agents, time_limit))
    names = [player.name for player in players]
    if anchor is not None and anchor not in names:
        raise ValueError(f"the anchor {shown(anchor)} is not in the tournament; {suggestion(anchor, names)}")
    plan = Plan(players, listed.battles, listed.seed, float(time_limit), save_games is not None)
    folder = Path(out) if out is not None else _usual_folder(plan, listed.games)
    saved = None if save_games is None else Path(save_games)
    with journal(folder, plan, fixtures) as (finished, add):
        left = [
            f for f in fixtures if f not in finished or (saved and not (saved / game_file(plan, f)).exists())
        ]
        with played(plan, left, workers, ray_address) as stream:
            for done, outcome in enumerate(stream, len(fixtures) - len(left) + 1):
                if saved:
                    save_game(plan, outcome, saved)
                add(outcome)
                if progress:
                    progress(done, len(fixtures))
        outcomes = [finished[fixture] for fixture in fixtures]
        results = _results(plan, outcomes, anchor, listed.suite)
        _write(folder, plan, outcomes, results)
    return results | {"folder": str(folder)}


def _told_apart(players: Sequence[Entrant]) -> tuple[Entrant, ...]:
    seen: Counter[str] = Counter()
    renamed = []
    for player in players:
        seen[player.name] += 1
        suffix = f" ({seen[player.name]})" * (seen[player.name] > 1)
        renamed.append(dataclasses.replace(player, name=player.name + suffix))
    return tuple(renamed)


def _usual_folder(plan: Plan, games: Sequence[int]) -> Path:
    terms = [[each.identity() for each in plan.entrants], plan.versions(), plan.seed, plan.time_limit, games]
    return Path("runs") / f"tournament-{short_hash(json.dumps(terms).encode())[:8]}"


def _results(plan: Plan, outcomes: list[Outcome], anchor: str | None, suite: Any) -> dict[str, Any]:
    names = [entrant.name for entrant in plan.entrants]
    ratings = rate(outcomes, len(names), len(plan.battles))
    elos = [elo if anchor is None else elo - ratings.agents[names.index(anchor)] for elo in ratings.agents]
    ranked = sorted(range(len(names)), key=lambda entrant: -round(elos[entrant].value, 1))
    meetings = defaultdict(list)
    for outcome in outcomes:
        meetings[frozenset(outcome.fixture.seats)].append(outcome)

    def standing(a: int) -> dict[str, Any]:
        own = _games_of(a, outcomes)
        against = {
            names[b]: tally(meetings[frozenset((a, b))], a) | _elo(elos[a] - elos[b])
            for b in ranked
            if b != a
        }
        scenarios = {id: tally(group, a) for id, group in by_battle(plan, own).items()}
        totals = plan.entrants[a].identity() | _elo(elos[a]) | tally_with_sides(own, a)
        return totals | {"against": against, "scenarios": scenarios}

    groups = zip(plan.battles, by_battle(plan, outcomes).values(), ratings.biases, strict=True)
    return {
        "format": "ty-env tournament",
        "version": 1,
        "games": len(outcomes),
        "anchor": anchor,
        "ratings": [standing(entrant) for entrant in ranked],
        "scenarios": {b.id: _scenario(SIDES[b.board.attacker], group, bias) for b, group, bias in groups},
        "suite": suite,
        **plan.settings(),
        "time_limit": plan.time_limit,
        "versions": plan.versions() | {"agents": {each.name: each.version for each in plan.entrants}},
        "incidents": incidents(plan, outcomes),
    }


def _games_of(entrant: int, outcomes: list[Outcome]) -> list[Outcome]:
    return [outcome for outcome in outcomes if entrant in outcome.fixture.seats]


def _elo(estimate: Estimate, key: str = "elo") -> dict[str, Any]:
    low, high = estimate.interval()
    value, low, high = (round(number, 1) + 0.0 for number in (estimate.value, low, high))
    return {key: value, f"{key}_interval": [low, high]}


def _scenario(attacker: str, outcomes: list[Outcome], bias: Estimate) -> dict[str, Any]:
    us_score = sum(outcome.score(outcome.fixture.us) for outcome in outcomes) / len(outcomes)
    return {"games": len(outcomes), "attacker": attacker, "us_score": us_score, **_elo(bias, "us_bias")}


def _write(folder: Path, plan: Plan, outcomes: list[Outcome], results: dict[str, Any]) -> None:
    write_atomically(folder / "results.json", json.dumps(results, indent=2) + "\n")
    write_atomically(folder / "ratings.csv", spreadsheets.ratings(results))
    write_atomically(folder / "games.csv", spreadsheets.games(plan, outcomes))
    write_atomically(folder / "report.html", report.page(results))
