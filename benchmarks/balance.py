"""How even a scenario is with `planner` on both sides, and how a side fares that does nothing.

python benchmarks/balance.py langen_gap force_eagle.c6 my_scenario.yaml --games 40
"""

import argparse
from collections.abc import Sequence
from statistics import fmean, median
from typing import NamedTuple

import ty_env
from ty_agents.arena.results.scores import interval
from ty_env.scripts import delegated_stages, play_to_end, script_named, seats_for
from ty_env.terms import SIDES, Result

FIRST_SEED = 5000
"""No scenario was adjusted, and no script tuned, on the seeds from here."""
ENOUGH_LOSSES = 10
"""So many losses in a row put the whole 95% interval of a score below a half."""
FOR_THE_US = {"us": 1.0, None: 0.5, "soviet": 0.0}


class Balance(NamedTuple):
    us_scores: list[float]
    usual_end: float
    """The median last turn."""
    passive_scores: dict[str, list[float]]
    """By side, its own scores when it is passive."""


def play_passively(scenario: str, side: str, seed: int) -> Result:
    """`planner` sets the side up, and then it takes the first legal action, which passes wherever it may."""
    game, seats = ty_env.Game(scenario, seed), seats_for(script_named("planner"), script_named("planner"))
    seats.items[SIDES.index(side)].script.stages = delegated_stages("setup")
    play_to_end(game._battle, game._record, seats, seed)
    while game.result is None:
        game.apply(game.legal_actions()[0])
        play_to_end(game._battle, game._record, seats)
    return game.result


def passive_scores(scenario: str, side: str, seeds: Sequence[int]) -> list[float]:
    """It stops early if the side loses all of its first games."""
    scores: list[float] = []
    for seed in seeds:
        winner = play_passively(scenario, side, seed).winner
        scores.append(0.5 if winner is None else float(winner == side))
        if len(scores) == ENOUGH_LOSSES and not any(scores):
            break
    return scores


def balance(scenario: str, games: int) -> Balance:
    seeds = range(FIRST_SEED, FIRST_SEED + games)
    results = [ty_env.Game(scenario, seed).playout("planner", seed) for seed in seeds]
    return Balance(
        [FOR_THE_US[result.winner] for result in results],
        median(result.turn for result in results),
        {side: passive_scores(scenario, side, seeds) for side in SIDES},
    )


def figure(scores: Sequence[float]) -> str:
    return "{:.2f} ({:.2f}-{:.2f})".format(fmean(scores), *interval(scores))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("scenarios", nargs="+")
    parser.add_argument("--games", type=int, default=40, help="for each score")
    given = parser.parse_args()
    if given.games < 1:
        parser.error("--games is 1 or more")
    for scenario in given.scenarios:
        found = balance(scenario, given.games)
        passive = ", ".join(f"{side} {figure(scores)}" for side, scores in found.passive_scores.items())
        print(
            f"{scenario}: US {figure(found.us_scores)}; ends on turn {found.usual_end:g}; passive {passive}"
        )


if __name__ == "__main__":
    main()
