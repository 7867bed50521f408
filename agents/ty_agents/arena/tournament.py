"""Every agent against every other, with ratings."""

import dataclasses
import itertools
import json
import os
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from ty_agents.agent import TIME_LIMIT, printable, short_hash
from ty_agents.arena.entrants import Entrant, seat_limits, seatings
from ty_agents.arena.fingerprints import fingerprint
from ty_agents.arena.fixtures import Fixture, Outcome, Plan, checked_time_limit, entrants, schedule
from ty_agents.arena.journal import FILE, Fingerprints, changed_agent, journal, stored_heading
from ty_agents.arena.results import report, spreadsheets
from ty_agents.arena.results.ratings import Estimate, rate
from ty_agents.arena.results.scores import by_battle, delegation, incidents, tally, tally_with_sides
from ty_agents.arena.running import Progress, played
from ty_agents.arena.saved_games import save_game
from ty_agents.arena.suites import card
from ty_agents.folders import numbered_paths
from ty_agents.loading import Player
from ty_env.content.battle import Scenario
from ty_env.files import Format, shown, suggestion, write_atomically
from ty_env.terms import SIDES

FORMAT = Format("ty-env tournament")
USUAL_GAMES = 40
_OUTPUTS = ("results.json", "ratings.csv", "games.csv", "report.html")
_BIAS_GAMES = 200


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
    call finds it again, unless an agent has changed. `anchor` names the agent that is rated 0; without one,
    the mean is 0. A bot that was trained for one side plays only that side.

    Returns:
        What results.json holds, with `folder` and, if the folder held any games, their number as `reused`.
    """
    if isinstance(agents, str) or len(agents) < 2:
        raise ValueError("a tournament needs a list of at least two agents")
    listed = card(scenario, suite, games, seed, packs, options, USUAL_GAMES)
    players = _told_apart(entrants(agents, checked_time_limit(time_limit), listed.battles))
    meetings = [seats for b in range(len(players)) for a in range(b) if (seats := seatings(players, a, b))]
    if not meetings:
        raise ValueError(f"{seat_limits(players)}, so they cannot meet; add an opponent, such as doctrine")
    fixtures = schedule(listed.games, meetings)
    names = [player.name for player in players]
    if anchor is not None and anchor not in names:
        raise ValueError(f"the anchor {shown(anchor)} is not in the tournament; {suggestion(anchor, names)}")
    plan = listed.plan(players, seed, float(time_limit), keep_actions=save_games is not None)
    # Always in the same battle, so that a tournament that grows by scenarios still knows its agents.
    heading = None if out is None else stored_heading(Path(out))
    first = next((b for b in plan.battles if heading and b.id == heading.get("probe")), plan.battles[0])
    fingerprints = [fingerprint(player, first, time_limit) for player in players]
    folder = Path(out) if out is not None else _usual_folder(plan, listed.games, fingerprints)
    if (heading := stored_heading(folder)) is None:
        _check_vacant(folder)
    elif plan.secret_seed and heading.get("secret_seed"):
        plan = dataclasses.replace(plan, seed=heading["seed"])
    with journal(folder, plan, fixtures, fingerprints, first.id) as (finished, add):
        reused = len(finished)
        if save_games is not None:
            _save_finished(plan, list(finished.values()), Path(save_games))
        try:
            with played(plan, [f for f in fixtures if f not in finished], workers, ray_address) as stream:
                for outcome in stream:
                    add(outcome)
                    if save_games is not None:
                        save_game(plan, outcome, Path(save_games))
                    if progress:
                        progress(len(finished), len(fixtures))
        except KeyboardInterrupt:
            kept = f"{len(finished)} of {len(fixtures)} games are kept in {folder / FILE}"
            raise KeyboardInterrupt(f"{kept}; run the same tournament again to go on") from None
        outcomes = [finished[fixture] for fixture in fixtures]
        results = _results(plan, outcomes, anchor, listed.suite)
        _write(folder, plan, outcomes, results)
    return results | {"folder": str(folder)} | ({"reused": reused} if reused else {})


def _check_vacant(folder: Path) -> None:
    for name in _OUTPUTS:
        if (folder / name).exists():
            raise ValueError(
                f"{folder / name} already exists, with no {FILE} beside it; choose another folder"
            )


def _save_finished(plan: Plan, outcomes: list[Outcome], folder: Path) -> None:
    """The journal holds no actions for games between two scripts, since they follow from the seed."""
    folder.mkdir(parents=True, exist_ok=True)
    scripted = [outcome.fixture for outcome in outcomes if plan.is_compiled(outcome.fixture)]
    recorded = [o for o in outcomes if not plan.is_compiled(o.fixture) and (o.actions or o.fault)]
    with played(dataclasses.replace(plan, time_limit=None), scripted, workers=1) as rebuilt:
        for outcome in itertools.chain(recorded, rebuilt):
            save_game(plan, outcome, folder)


def _told_apart(players: Sequence[Entrant]) -> tuple[Entrant, ...]:
    seen: Counter[str] = Counter()
    renamed = []
    for player in players:
        seen[player.name] += 1
        suffix = f" ({seen[player.name]})" * (seen[player.name] > 1)
        renamed.append(dataclasses.replace(player, name=player.name + suffix))
    return tuple(renamed)


def _usual_folder(plan: Plan, games: Sequence[int], fingerprints: Fingerprints) -> Path:
    """An agent that has changed without a new version gets the next number after the hash."""
    seed = None if plan.secret_seed else plan.seed
    terms = [[each.identity() for each in plan.entrants], plan.versions(), seed, plan.time_limit, games]
    name = f"tournament-{short_hash(json.dumps(terms).encode())[:8]}"
    folders = numbered_paths(Path("runs"), name)
    return next(f for f in folders if not ((old := stored_heading(f)) and changed_agent(old, fingerprints)))


def _bias_games(plan: Plan, outcomes: list[Outcome]) -> list[Outcome]:
    """Games of `doctrine` against itself, if one-sided bots leave no way to tell skill from bias."""
    ratings = np.eye(len(plan.entrants))
    design = [[*(ratings[us] - ratings[soviet]), 1] for us, soviet in {o.fixture.seats for o in outcomes}]
    if np.linalg.matrix_rank(design) == len(plan.entrants):
        return []
    mirror = Plan(entrants(["doctrine"] * 2, None), plan.battles, plan.seed)
    with played(mirror, schedule([_BIAS_GAMES] * len(plan.battles), [[(0, 1)]]), workers=1) as games:
        # With one entrant in both seats, the ratings cancel and only the bias is left.
        return [
            game._replace(fixture=Fixture(game.fixture.battle, game.fixture.pair, 0, 0)) for game in games
        ]


def _results(plan: Plan, outcomes: list[Outcome], anchor: str | None, suite: Any) -> dict[str, Any]:
    names = [entrant.name for entrant in plan.entrants]
    bias_games = _bias_games(plan, outcomes)
    ratings = rate(outcomes + bias_games, len(names), len(plan.battles))
    elos = [elo if anchor is None else elo - ratings.agents[names.index(anchor)] for elo in ratings.agents]
    ranked = sorted(range(len(names)), key=lambda entrant: -round(elos[entrant].value, 1))
    meetings = defaultdict(list)
    for outcome in outcomes:
        meetings[frozenset(outcome.fixture.seats)].append(outcome)

    def standing(a: int) -> dict[str, Any]:
        own = [outcome for outcome in outcomes if a in outcome.fixture.seats]
        against = {
            names[b]: tally(meetings[frozenset((a, b))], a) | _elo(elos[a] - elos[b])
            for b in ranked
            if frozenset((a, b)) in meetings
        }
        scenarios = {id: tally(group, a) for id, group in by_battle(plan, own).items()}
        totals = plan.entrants[a].identity() | _elo(elos[a]) | tally_with_sides(own, a)
        return totals | {"delegation": delegation(plan, own, a), "against": against, "scenarios": scenarios}

    groups = zip(plan.battles, by_battle(plan, outcomes).values(), ratings.biases, strict=True)
    return {
        **FORMAT.heading(),
        "games": len(outcomes),
        "anchor": anchor,
        "bias_games": len(bias_games),
        "ratings": [standing(entrant) for entrant in ranked],
        "scenarios": {b.id: _scenario(SIDES[b.board.attacker], group, bias) for b, group, bias in groups},
        "suite": suite,
        **plan.settings(),
        "time_limit": plan.time_limit,
        "versions": plan.versions() | {"agents": {each.name: each.version for each in plan.entrants}},
        "incidents": incidents(plan, outcomes),
    }


def _elo(estimate: Estimate, key: str = "elo") -> dict[str, Any]:
    low, high = estimate.interval()
    value, low, high = (round(number, 1) + 0.0 for number in (estimate.value, low, high))
    return {key: value, f"{key}_interval": [low, high]}


def _scenario(attacker: str, outcomes: list[Outcome], bias: Estimate) -> dict[str, Any]:
    us_score = sum(outcome.us_score for outcome in outcomes) / len(outcomes)
    return {"games": len(outcomes), "attacker": attacker, "us_score": us_score, **_elo(bias, "us_bias")}


def _write(folder: Path, plan: Plan, outcomes: list[Outcome], results: dict[str, Any]) -> None:
    tables = spreadsheets.ratings(results), spreadsheets.games(plan, outcomes)
    texts = json.dumps(results, indent=2) + "\n", *tables, report.page(results)
    for name, text in zip(_OUTPUTS, texts, strict=True):
        write_atomically(folder / name, printable(text))
