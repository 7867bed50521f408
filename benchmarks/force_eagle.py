"""Plays the scenarios of Force Eagle's War with the scripts, and times the longest.

python benchmarks/force_eagle.py            prints the table and the figures
python benchmarks/force_eagle.py --write    and puts them in docs/force-eagle.md
"""

import argparse
import platform
import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from statistics import fmean

import ty_agents
import ty_env
from ty_agents.arena.results.scores import interval
from ty_env.content import load_battle
from ty_env.files import write_atomically

PAGE = Path(__file__).parents[1] / "docs/force-eagle.md"
IDS = [id for id in ty_env.scenarios() if id.startswith("force_eagle.")]
OURS = {"t6", "t8", "h2", "h3", "h5", "h6", "h7", "h8", "h9"}
FOR_THE_US = {"us": 1.0, None: 0.5, "soviet": 0.0}
HEADINGS = [
    "Id",
    "Title",
    "Turns",
    "Units",
    "Goal",
    "`doctrine` against `random`",
    "US score, both `doctrine`",
]


def us_score(id, scripts, seed):
    return FOR_THE_US[ty_env.Game(id, seed).playout(scripts, seed).winner]


def against_random(id, seed):
    """The mean of one game from each seat."""
    return (us_score(id, ("doctrine", "random"), seed) + 1 - us_score(id, ("random", "doctrine"), seed)) / 2


def figure(samples):
    return "{:.2f} ({:.2f}-{:.2f})".format(fmean(samples), *interval(samples))


def row(id, pairs, seeds):
    battle, name = load_battle(id), id.partition(".")[2]
    units = "{}, {}".format(*(army.rows for army in battle.board.armies))
    even = figure([us_score(id, "doctrine", seed) for seed in seeds])
    title = battle.title + "†" * (name in OURS)
    return [f"`{name}`", title, str(battle.board.turns), units, battle.goal, figure(pairs), even]


def long_game(seed):
    """Through the Python interface, loading included. The engine is already compiled and in memory."""
    ty_env.Game("force_eagle.t3")
    start, decisions = time.process_time(), 0
    game = ty_env.Game("force_eagle.h1", seed)
    agents = {side: ty_agents.load("doctrine", seed=seed) for side in ("us", "soviet")}
    while game.to_act:
        game.apply(agents[game.to_act].act(game.view(game.to_act)))
        decisions += 1
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return time.process_time() - start, peak, decisions, game.turn


def long_games(seeds):
    """In a process of their own, so that the peak memory is theirs."""
    with ProcessPoolExecutor(1, mp_context=get_context("spawn")) as pool:
        seconds, peaks, decisions, turns = zip(*pool.map(long_game, seeds), strict=True)
    return (
        f"With `doctrine` on both sides, {len(seeds)} games of `h1` took {min(seconds):.1f} to "
        f"{max(seconds):.1f} s of one {platform.machine()} core each,\nand at most {max(peaks):.0f} MB. "
        f"The shortest had {min(turns)} turns. They held {min(decisions):,} to {max(decisions):,} decisions."
    )


def measured(seeds):
    rows, pairs = [HEADINGS, ["---"] * len(HEADINGS)], []
    for id in IDS:
        print(id, file=sys.stderr)
        pairs.append([against_random(id, seed) for seed in seeds])
        rows.append(row(id, pairs[-1], seeds))
    every = [pair for scores in pairs for pair in scores]
    overall = (
        f"Over the set `doctrine` scores {figure(every)} against `random`, in {2 * len(every):,} games: "
        f"seeds 0 to {seeds[-1]} of each\nscenario, from both seats. A draw is a half, and intervals are 95%."
    )
    table = "\n".join(f"| {' | '.join(cells)} |" for cells in rows)
    return {"scenarios": table, "figures": f"{overall}\n{long_games(seeds[:5])}"}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seeds", type=int, default=10, help="for each scenario")
    parser.add_argument("--write", action="store_true")
    given = parser.parse_args()
    if given.seeds < 1:
        parser.error("--seeds is 1 or more")
    page = PAGE.read_text(encoding="utf-8")
    for name, text in measured(range(given.seeds)).items():
        print(text, end="\n\n")
        before, rest = page.split(f"<!-- {name} -->\n")
        page = f"{before}<!-- {name} -->\n{text}\n{rest[rest.index('<!-- end -->') :]}"
    if given.write:
        write_atomically(PAGE, page)


if __name__ == "__main__":
    main()
