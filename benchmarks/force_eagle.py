"""Plays the scenarios of Force Eagle's War with `planner`, and times the longest.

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

from balance import ENOUGH_LOSSES, FIRST_SEED, balance, figure

import ty_agents
import ty_env
from ty_env.content import load_battle
from ty_env.files import write_atomically

PAGE = Path(__file__).parents[1] / "docs/force-eagle.md"
IDS = [id for id in ty_env.scenarios() if id.startswith("force_eagle.")]
OURS = {"t6", "t8", "h2", "h3", "h5", "h6", "h7", "h8", "h9"}
HEADINGS = ["Id", "Title", "Turns", "Units", "Goal", "US score", "Usual end", "Passive US", "Passive Soviet"]


def row(id, games):
    battle, name, found = load_battle(id), id.partition(".")[2], balance(id, games)
    units = "{}, {}".format(*(army.rows for army in battle.board.armies))
    facts = [f"`{name}`", battle.title + "†" * (name in OURS), str(battle.board.turns), units, battle.goal]
    passive = [figure(scores) if any(scores) else "0" for scores in found.passive_scores.values()]
    return [*facts, figure(found.us_scores), f"{found.usual_end:g}", *passive]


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


def measured(games):
    rows = [HEADINGS, ["---"] * len(HEADINGS)]
    for id in IDS:
        rows.append(row(id, games))
        print(id, *rows[-1][-4:], sep=" | ", file=sys.stderr)
    method = (
        f"Each score is over {games} games from seed {FIRST_SEED}, with its 95% interval, "
        f"and a draw is a half. A passive 0 is\n{ENOUGH_LOSSES} losses in {ENOUGH_LOSSES} games."
    )
    table = "\n".join(f"| {' | '.join(cells)} |" for cells in rows)
    return {"scenarios": table, "figures": f"{method}\n{long_games(range(5))}"}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--games", type=int, default=40, help="for each scenario")
    parser.add_argument("--write", action="store_true")
    given = parser.parse_args()
    if given.games < 1:
        parser.error("--games is 1 or more")
    page = PAGE.read_text(encoding="utf-8")
    for name, text in measured(given.games).items():
        print(text, end="\n\n")
        before, rest = page.split(f"<!-- {name} -->\n")
        page = f"{before}<!-- {name} -->\n{text}\n{rest[rest.index('<!-- end -->') :]}"
    if given.write:
        write_atomically(PAGE, page)


if __name__ == "__main__":
    main()
