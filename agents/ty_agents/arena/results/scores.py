"""Scores and their 95% intervals."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from statistics import NormalDist
from typing import Any

from ty_agents.arena.matchups import GameResult, Plan
from ty_env.terms import SIDES

Z_95 = NormalDist().inv_cdf(0.975)


def interval(samples: Sequence[float]) -> tuple[float, float]:
    """For the mean of independent samples between 0 and 1.

    Agresti and Coull's interval, with the samples' own variance: about two samples are added at 0 and two
    at 1, so that a sweep, or a match of even pairs, does not pass for a certainty.
    """
    added, count, total = Z_95**2 / 2, len(samples), math.fsum(samples)
    size = count + 2 * added
    centre = (total + added) / size
    variance = (math.fsum(sample**2 for sample in samples) + added) / size - centre**2
    margin = Z_95 * math.sqrt(variance / size)
    return max(0.0, centre - margin), min(1.0, centre + margin)


def tally(outcomes: Iterable[GameResult], entrant: int) -> dict[str, Any]:
    """Of games that this entrant played. Those that share a seed make one sample."""
    pairs: dict[tuple[int, ...], list[float]] = defaultdict(list)
    forfeits = 0
    for outcome in outcomes:
        matchup = outcome.matchup
        pairs[matchup.battle, matchup.pair, *sorted(matchup.seats)].append(outcome.score(entrant))
        forfeits += outcome.fault is not None and matchup.seats[outcome.fault.side] == entrant
    scores = [score for pair in pairs.values() for score in pair]
    return {
        "games": len(scores),
        "wins": scores.count(1.0),
        "draws": scores.count(0.5),
        "losses": scores.count(0.0),
        "forfeits": forfeits,
        "score": sum(scores) / len(scores),
        "interval": list(interval([sum(pair) / len(pair) for pair in pairs.values()])),
    }


def tally_with_sides(outcomes: Sequence[GameResult], entrant: int) -> dict[str, Any]:
    sides = {
        name: tally(games, entrant)
        for side, name in enumerate(SIDES)
        if (games := [outcome for outcome in outcomes if outcome.matchup.seats[side] == entrant])
    }
    return tally(outcomes, entrant) | {"sides": sides}


def delegation(plan: Plan, outcomes: Iterable[GameResult], *entrants: int) -> dict[str, Any]:
    """The share of the entrants' decisions that a script made for them, and the kinds that they declare."""
    own = [(game, side) for game in outcomes for side in range(2) if game.matchup.seats[side] in entrants]
    kinds = dict.fromkeys(kind for entrant in entrants for kind in plan.entrants[entrant].delegate)
    decisions = sum(game.decisions[side] for game, side in own)
    delegated = sum(game.delegated[side] for game, side in own)
    return {"share": delegated / max(decisions, 1), "kinds": list(kinds)}


def by_battle(plan: Plan, outcomes: Iterable[GameResult]) -> dict[str, list[GameResult]]:
    groups: dict[str, list[GameResult]] = {battle.id: [] for battle in plan.battles}
    for outcome in outcomes:
        groups[plan.battles[outcome.matchup.battle].id].append(outcome)
    return groups


def incidents(plan: Plan, outcomes: Iterable[GameResult]) -> list[dict[str, Any]]:
    """Every forfeit, with the seeds that repeat it."""
    return [
        {
            "agent": plan.entrants[outcome.matchup.seats[fault.side]].name,
            "opponent": plan.entrants[outcome.matchup.seats[1 - fault.side]].name,
            "scenario": plan.battles[outcome.matchup.battle].id,
            "side": SIDES[fault.side],
            "turn": outcome.turn,
            "kind": fault.kind,
            "message": fault.message,
            "game_seed": plan.dice_seed(outcome.matchup),
            "agent_seed": plan.agent_seed(outcome.matchup, fault.side),
        }
        for outcome in outcomes
        if (fault := outcome.fault)
    ]
