"""Every agent against every other, with ratings."""

import dataclasses
import itertools
import json
import os
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from ty_agents.agent import TIME_LIMIT, printable, short_hash
from ty_agents.arena.entrants import Entrant, seat_limits, seatings, unique_names
from ty_agents.arena.fingerprints import fingerprint
from ty_agents.arena.game_log import FILE, Fingerprints, changed_agent, open_game_log, stored_heading
from ty_agents.arena.matchups import GameResult, Matchup, Plan, checked_time_limit, entrants, schedule
from ty_agents.arena.results import report, spreadsheets
from ty_agents.arena.results.ratings import Estimate, rate
from ty_agents.arena.results.scores import by_battle, delegation, incidents, tally, tally_with_sides
from ty_agents.arena.running import Progress, play_games
from ty_agents.arena.saved_games import save_game
from ty_agents.arena.suites import select_games
from ty_agents.folders import numbered_paths
from ty_agents.loading import Player
from ty_agents.panel import with_members
from ty_env.content.battle import Scenario
from ty_env.files import Format, shown, suggestion, write_atomically
from ty_env.terms import SIDES

FORMAT = Format("ty-env tournament", (dict,))
"""Version 2 added each rating's `gap`."""
DEFAULT_GAMES = 40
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
    """Play every agent against every other, fit Elo ratings, and write the results to a folder.

    Games that the folder already holds are not played again, so the same call resumes a tournament that
    was stopped. A bot that was trained for one side plays only that side.

    Args:
        agents: Two or more agents, each a name that `load` takes or an object with `act(view)`.
        scenario: One scenario or a list. The default, "all", is the eight of the base game.
        games: The games for each two agents in each scenario (40, or the suite's).
        out: The folder for the results. By default it is `runs/tournament-HASH`, which the same call
            finds again unless an agent has changed.
        suite: A fixed list of battles and seeds, such as `standard-v1`, in place of `scenario`.
        seed: The seed from which every game's dice and agents are seeded. By default it is 0 or the
            suite's, or a secret one if a `cmd:` program plays.
        packs: The rule packs to play with.
        options: Rule options by name, such as `{"fog": "double_blind"}`.
        anchor: The name of the agent that is rated 0. By default the mean rating is 0.
        workers: The number of processes that play. By default, one for each core.
        ray_address: Play on a Ray cluster: `HOST:PORT`, `auto` or `local`.
        time_limit: The seconds allowed for each decision. An agent that overruns it forfeits the game.
        save_games: A folder in which to save the record of every game.
        progress: Called after each game with the number finished and the number in all.

    Returns:
        What results.json holds, with `folder` and, if the folder held any games, their number as `reused`.

    Raises:
        ValueError: An argument is wrong, an agent cannot be loaded or cannot play a battle, or the folder
            is in use or holds another tournament.
        ConnectionError: No Ray cluster answers at `ray_address`.
        KeyboardInterrupt: Ctrl-C. The finished games are kept in the folder.
    """
    if isinstance(agents, str) or len(agents) < 2:
        raise ValueError("a tournament needs a list of at least two agents")
    selection = select_games(scenario, suite, games, seed, packs, options, DEFAULT_GAMES)
    players = _with_unique_names(
        entrants(with_members(agents), checked_time_limit(time_limit), selection.battles)
    )
    meetings = [seats for b in range(len(players)) for a in range(b) if (seats := seatings(players, a, b))]
    if not meetings:
        raise ValueError(f"{seat_limits(players)}, so they cannot meet; add an opponent, such as doctrine")
    matchups = schedule(selection.games, meetings)
    names = [player.name for player in players]
    if anchor is not None and anchor not in names:
        raise ValueError(f"the anchor {shown(anchor)} is not in the tournament; {suggestion(anchor, names)}")
    plan = selection.plan(players, seed, float(time_limit), keep_actions=save_games is not None)
    # Always in the same battle, so that a tournament that grows by scenarios still knows its agents.
    heading = None if out is None else stored_heading(Path(out))
    first = next((b for b in plan.battles if heading and b.id == heading.get("probe")), plan.battles[0])
    fingerprints = [fingerprint(player, first, time_limit) for player in players]
    folder = Path(out) if out is not None else _default_folder(plan, selection.games, fingerprints)
    if (heading := stored_heading(folder)) is None:
        _check_vacant(folder)
    elif plan.secret_seed and heading.get("secret_seed"):
        plan = dataclasses.replace(plan, seed=heading["seed"])
    with open_game_log(folder, plan, matchups, fingerprints, first.id) as (finished, add):
        reused = len(finished)
        if save_games is not None:
            _save_finished(plan, list(finished.values()), Path(save_games))
        try:
            with play_games(plan, [f for f in matchups if f not in finished], workers, ray_address) as stream:
                for outcome in stream:
                    add(outcome)
                    if save_games is not None:
                        save_game(plan, outcome, Path(save_games))
                    if progress:
                        progress(len(finished), len(matchups))
        except KeyboardInterrupt:
            kept = f"{len(finished)} of {len(matchups)} games are kept in {folder / FILE}"
            raise KeyboardInterrupt(f"{kept}; run the same tournament again to go on") from None
        outcomes = [finished[matchup] for matchup in matchups]
        results = _results(plan, outcomes, anchor, selection.suite)
        _write(folder, plan, outcomes, results)
    return results | {"folder": str(folder)} | ({"reused": reused} if reused else {})


def _check_vacant(folder: Path) -> None:
    for name in _OUTPUTS:
        if (folder / name).exists():
            raise ValueError(
                f"{folder / name} already exists, with no {FILE} beside it; choose another folder"
            )


def _save_finished(plan: Plan, outcomes: list[GameResult], folder: Path) -> None:
    """The game log holds no actions for games between two compiled players, which follow from the seed."""
    folder.mkdir(parents=True, exist_ok=True)
    scripted = [o.matchup for o in outcomes if plan.is_compiled(o.matchup) and not (o.actions or o.fault)]
    recorded = [o for o in outcomes if o.actions or o.fault]
    with play_games(dataclasses.replace(plan, time_limit=None), scripted, workers=1) as rebuilt:
        for outcome in itertools.chain(recorded, rebuilt):
            save_game(plan, outcome, folder)


def _with_unique_names(players: Sequence[Entrant]) -> tuple[Entrant, ...]:
    names = unique_names([player.name for player in players])
    return tuple(dataclasses.replace(player, name=name) for player, name in zip(players, names, strict=True))


def _default_folder(plan: Plan, games: Sequence[int], fingerprints: Fingerprints) -> Path:
    """An agent that has changed without a new version gets the next number after the hash."""
    seed = None if plan.secret_seed else plan.seed
    terms = [[each.identity() for each in plan.entrants], plan.versions(), seed, plan.time_limit, games]
    name = f"tournament-{short_hash(json.dumps(terms).encode())[:8]}"
    folders = numbered_paths(Path("runs"), name)
    return next(f for f in folders if not ((old := stored_heading(f)) and changed_agent(old, fingerprints)))


def _bias_games(plan: Plan, outcomes: list[GameResult]) -> list[GameResult]:
    """Games of `doctrine` against itself, if one-sided bots leave no way to tell skill from bias."""
    ratings = np.eye(len(plan.entrants))
    design = [[*(ratings[us] - ratings[soviet]), 1] for us, soviet in {o.matchup.seats for o in outcomes}]
    if np.linalg.matrix_rank(design) == len(plan.entrants):
        return []
    mirror = Plan(entrants(["doctrine"] * 2, None), plan.battles, plan.seed)
    with play_games(mirror, schedule([_BIAS_GAMES] * len(plan.battles), [[(0, 1)]]), workers=1) as games:
        # With one entrant in both seats, the ratings cancel and only the bias is left.
        return [
            game._replace(matchup=Matchup(game.matchup.battle, game.matchup.pair, 0, 0)) for game in games
        ]


def _results(plan: Plan, outcomes: list[GameResult], anchor: str | None, suite: Any) -> dict[str, Any]:
    names = [entrant.name for entrant in plan.entrants]
    bias_games = _bias_games(plan, outcomes)
    ratings = rate(outcomes + bias_games, len(names), len(plan.battles))
    elos = [elo if anchor is None else elo - ratings.agents[names.index(anchor)] for elo in ratings.agents]
    ranked = sorted(range(len(names)), key=lambda entrant: -round(elos[entrant].value, 1))
    meetings = defaultdict(list)
    for outcome in outcomes:
        meetings[frozenset(outcome.matchup.seats)].append(outcome)

    def standing(a: int) -> dict[str, Any]:
        own = [outcome for outcome in outcomes if a in outcome.matchup.seats]
        against = {
            names[b]: tally(meetings[frozenset((a, b))], a) | _elo(elos[a] - elos[b])
            for b in ranked
            if frozenset((a, b)) in meetings
        }
        scenarios = {id: tally(group, a) for id, group in by_battle(plan, own).items()}
        totals = plan.entrants[a].identity() | _elo(elos[a]) | tally_with_sides(own, a)
        behind = ranked[ranked.index(a) + 1 :]
        totals["gap"] = _elo(elos[a] - elos[behind[0]]) if behind else None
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


def _scenario(attacker: str, outcomes: list[GameResult], bias: Estimate) -> dict[str, Any]:
    us_score = sum(outcome.us_score for outcome in outcomes) / len(outcomes)
    return {"games": len(outcomes), "attacker": attacker, "us_score": us_score, **_elo(bias, "us_bias")}


def _write(folder: Path, plan: Plan, outcomes: list[GameResult], results: dict[str, Any]) -> None:
    tables = spreadsheets.ratings(results), spreadsheets.games(plan, outcomes)
    texts = json.dumps(results, indent=2) + "\n", *tables, report.page(results)
    for name, text in zip(_OUTPUTS, texts, strict=True):
        write_atomically(folder / name, printable(text))
