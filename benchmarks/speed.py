"""Our speed beside OpenSpiel's kriegspiel and PettingZoo's chess, in one run: `python benchmarks/speed.py`.

Every measure takes turns with the peers, round after round, and reports its median. One-core measures count
the process's CPU time, so other work on the machine matters little; the two-thread measure needs it idle.
"""

import argparse
import itertools
import statistics
import time
from collections import Counter
from collections.abc import Callable
from unittest.mock import patch

import costs
import numpy as np
import peers
from peers import Work

import ty_env
from ty_env.content import EIGHT
from ty_env.engine import entries
from ty_env.engine.jit import items
from ty_env.engine.jit.builds import running
from ty_env.observations import per_thread
from ty_env.scripts import script_named, seats_for

BATCH_GAMES, LARGE_BATCH = 64, 4096
LEAN_ACTIONS = ["is_pass", "is_hex", "cover", "goal_distance", "progress", "cost", "kill", "harm"]
WARM_STEPS = 3000
"""More than the longest random game, so that a batch's games are at every stage."""


def batch_steps(scenario: str, tally: Counter[str], games: int = BATCH_GAMES, **settings: object) -> Work:
    batch = ty_env.Batch(scenario, games, seed=0, **settings)
    batch.reset()

    def work(steps: int = 600 * BATCH_GAMES // games) -> int:
        for _ in range(steps):
            step = batch.step(batch.random_actions())
            tally["rows"] += len(step.action_ids)
            tally["games"] += np.count_nonzero(step.done)
        tally["decisions"] += steps * games
        return steps * games

    work(WARM_STEPS * BATCH_GAMES // games)
    tally.clear()
    return work


def playouts(scenario: str, name: str, games: int, tally: Counter[str]) -> Work:
    """As `Game(scenario, seed).playout(name, seed)`, but counting the decisions."""
    seeds, seats = itertools.count(), seats_for(script_named(name), script_named(name))

    def work() -> int:
        decisions = 0
        for seed in itertools.islice(seeds, games):
            game = ty_env.Game(scenario, seed)
            arguments = items(seats), items(per_thread.threat_maps.table), per_thread.scratch, seed
            decisions += entries.play_out(game._battle.addresses, game._record, *arguments)
        tally.update(games=games, decisions=decisions)
        return decisions

    return work


def midgame_views(scenario: str) -> tuple[list[ty_env.Game], list[ty_env.View]]:
    """Every 25th decision of a random game, as the side to act sees it."""
    game, chooser, games = ty_env.Game(scenario, 0), np.random.default_rng(0), []
    for decision in itertools.count():
        if game.to_act is None:
            break
        if decision % 25 == 0:
            games.append(game.clone())
        game.apply(chooser.choice(game.legal_actions()))
    return games, [game.view(game.to_act) for game in games]


def calls(function: Callable[[object, int], object], things: list, count: int) -> Work:
    def work() -> int:
        for seed, thing in zip(range(count), itertools.cycle(things)):
            function(thing, seed)
        return count

    return work


def rates(works: dict[object, Work], rounds: int, clock: Callable[[], float] = time.process_time) -> dict:
    found: dict[object, list[float]] = {name: [] for name in works}
    for _ in range(rounds):
        for name, work in works.items():
            start = clock()
            steps = work()
            found[name].append(steps / (clock() - start))
    return {name: statistics.median(values) for name, values in found.items()}


def measure(scenario: str, kriegspiel: Work, chess: Work, rounds: int) -> tuple[list[str], list[str], dict]:
    stepped, scripted = Counter(), Counter()
    games, views = midgame_views(scenario)
    works = {
        "kriegspiel": kriegspiel,
        "batch": batch_steps(scenario, stepped),
        "playouts": playouts(scenario, "random", 40, Counter()),
        "doctrine": playouts(scenario, "doctrine", 8, scripted),
        "clone": calls(lambda game, _: game.clone(), games, 3000),
        "sample": calls(ty_env.View.sample, views, 600),
        "aec": peers.aec_loop(ty_env.env(scenario), 3000),
        "chess": chess,
    }
    rate = rates(works, rounds)
    peer = rate["kriegspiel"]
    ratios = [f"{rate[name] / peer:.1f}x" for name in ("batch", "playouts")]
    ratios += [
        f"{rate['aec'] / rate['chess']:.0f}x",
        f"{peer / rate['clone']:.2f}",
        f"{peer / rate['sample']:.1f}",
    ]
    per_second = [
        rate["batch"],
        rate["batch"] * stepped["rows"] / stepped["decisions"],
        rate["batch"] * stepped["games"] / stepped["decisions"],
        rate["playouts"],
        rate["aec"],
        rate["doctrine"],
        rate["doctrine"] * scripted["games"] / scripted["decisions"],
    ]
    return ratios, [f"{float(f'{value:.3g}'):,.0f}" for value in per_second], rate


def print_table(head: str, rows: dict[str, list[str]]) -> None:
    print(f"| {head} |\n|{'---|' * (head.count('|') + 1)}")
    for name, cells in rows.items():
        print(f"| {name} | {' | '.join(cells)} |")
    print(flush=True)


def compare_with_peers(rounds: int) -> None:
    kriegspiel, chess = peers.kriegspiel(), peers.chess()
    found = {scenario: measure(scenario, kriegspiel, chess, rounds) for scenario in EIGHT}
    for peer in ("kriegspiel", "chess"):
        print(f"{peer}: {statistics.median(rate[peer] for *_, rate in found.values()):,.0f} steps/s")
    print()
    print_table(
        "Scenario | `Batch` / kriegspiel | Playouts / kriegspiel | AEC / chess | `clone`, in kriegspiel steps"
        " | `sample`, likewise",
        {scenario: ratios for scenario, (ratios, _, _) in found.items()},
    )
    print_table(
        "Per second | `Batch` decisions | `Batch` action rows | `Batch` games | Playout decisions | AEC steps"
        " | `doctrine` decisions | `doctrine` games",
        {scenario: cells for scenario, (_, cells, _) in found.items()},
    )


def compare_threads(rounds: int) -> None:
    works = {threads: batch_steps("first_blood", Counter(), 1024, threads=threads) for threads in (1, 2)}
    rate = rates(works, 3 * rounds, time.perf_counter)
    print(f"Two threads, 1,024 games of first_blood: {rate[2] / rate[1]:.2f}x one thread", flush=True)


def midgame_steps(games: list[ty_env.Game], count: int) -> Work:
    """For a batch too large to play until its games are at every stage, so that it starts from such games."""
    batch = ty_env.Batch.from_games(list(itertools.islice(itertools.cycle(games), count)))
    batch.reset()

    def work(steps: int = 10 * LARGE_BATCH // count) -> int:
        for _ in range(steps):
            batch.step(batch.random_actions())
        return steps * count

    work(150)
    return work


def compare_batch_sizes(rounds: int) -> None:
    games = midgame_views("first_blood")[0]
    rate = rates({count: midgame_steps(games, count) for count in (BATCH_GAMES, LARGE_BATCH)}, rounds)
    ratio = rate[LARGE_BATCH] / rate[BATCH_GAMES]
    print(f"{LARGE_BATCH:,} games of first_blood: {ratio:.2f}x the speed of {BATCH_GAMES}", flush=True)


def compare_layouts(rounds: int) -> None:
    layout = ty_env.Batch("first_blood", 1).layout
    lean = layout | {"features": layout["features"] | {"units": [], "actions": LEAN_ACTIONS}}
    works = {"all": batch_steps("first_blood", Counter())}
    works["lean"] = batch_steps("first_blood", Counter(), layout=lean)
    rate = rates(works, rounds)
    print(f"first_blood with a lean layout: {rate['lean'] / rate['all']:.2f}x all the features", flush=True)


def compare_champion(rounds: int) -> None:
    """The network chooses for both sides, and every step also gives all its features."""
    batch = ty_env.Batch("first_blood", BATCH_GAMES, seed=0)
    batch.reset()

    def work(steps: int = 200) -> int:
        for _ in range(steps):
            batch.step(batch.scripted_actions("champion:1"))
        return steps * BATCH_GAMES

    work(WARM_STEPS)
    rate = rates({"champion": work, "kriegspiel": peers.kriegspiel()}, 2 * rounds)
    print(
        f"champion:1 on both sides of first_blood: {rate['champion']:,.0f} decisions/s, "
        f"{rate['champion'] / rate['kriegspiel']:.2f}x kriegspiel",
        flush=True,
    )


def compare_sizes(rounds: int) -> None:
    with costs.battles_of_two_sizes() as (small, large):
        works = {path: batch_steps(path, Counter()) for path in (small, large)}
        works |= {(path, "bare"): playouts(path, "random", 10, Counter()) for path in (small, large)}
        rate = rates(works, rounds)
    print(
        f"A decision with 10x the units (190 a side): {rate[small] / rate[large]:.1f}x the time in a Batch, "
        f"{rate[small, 'bare'] / rate[large, 'bare']:.1f}x in a playout",
        flush=True,
    )


def report_shares(rounds: int) -> None:
    """How a batch's time divides between the engine's entries and Python."""
    for scenario in ("to_the_rescue", "first_blood"):
        work, spent = batch_steps(scenario, Counter()), Counter()
        with patch.dict(running, {name: timed(code, name, spent) for name, code in running.items()}):
            timed(work, "all", spent)(600 * rounds)
        rules, features = (spent[name] / spent["all"] for name in ("step_slots", "observe_slots"))
        rest = 1 - rules - features
        print(f"{scenario}: rules {rules:.0%}, views and features {features:.0%}, the rest {rest:.0%}")


def timed(function: Callable, name: str, spent: Counter[str]) -> Callable:
    def call(*arguments: object) -> object:
        start = time.perf_counter()
        result = function(*arguments)
        spent[name] += time.perf_counter() - start
        return result

    return call


PARTS = {
    "peers": compare_with_peers,
    "shares": report_shares,
    "threads": compare_threads,
    "large": compare_batch_sizes,
    "layout": compare_layouts,
    "champion": compare_champion,
    "growth": compare_sizes,
    "memory": lambda _: costs.report_memory(),
    "start": costs.report_start,
    "compile": lambda _: costs.report_compilation(),
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--rounds", type=int, default=5)
    settings = parser.parse_args()
    for part in settings.only:
        PARTS[part](settings.rounds)
