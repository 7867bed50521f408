"""The built-in network inside the engine: its speed, and what search gains with it. All times are CPU time.

python benchmarks/compiled_network.py batch
python benchmarks/compiled_network.py evaluate OLD    OLD is a folder that holds another commit's files
python benchmarks/compiled_network.py search          about an hour, or a tenth with --budget 5ms
"""

import argparse
import os
import resource
import subprocess
import sys
import time
from pathlib import Path

import peers
from speed import rates

import ty_agents
import ty_env

ROOT = Path(__file__).parents[1]
BOT, GAMES_IN_BATCH, SCENARIOS = "champion:1", 64, (1, 2, 4)


def batch(_: argparse.Namespace) -> None:
    """The champion chooses for both sides, and every step also gives all its features."""
    games = ty_env.Batch("first_blood", GAMES_IN_BATCH, seed=0)
    games.reset()

    def work(steps: int = 300) -> int:
        for _ in range(steps):
            games.step(games.scripted_actions(BOT))
        return steps * GAMES_IN_BATCH

    work(2000)
    rate = rates({"champion": work, "kriegspiel": peers.kriegspiel()}, rounds=5)
    print(*(f"{name}: {each:,.0f} decisions/s" for name, each in rate.items()), sep="\n")
    print(f"ratio: {rate['champion'] / rate['kriegspiel']:.2f}")


def _evaluation_seconds(tree: Path, bot: str, games: int) -> float:
    """Of the whole command, start-up and worker processes included."""
    command = [sys.executable, "evaluate.py", bot, bot, "--scenario", "all", "--games", str(games), "--json"]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(tree), str(tree / "agents")])}
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    subprocess.run([*command, "--workers", "1"], cwd=tree, env=environment, check=True, capture_output=True)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def evaluate(settings: argparse.Namespace) -> None:
    seconds = []
    for tree, bot in ((settings.old.resolve(), "champion"), (ROOT, BOT)):
        _evaluation_seconds(tree, bot, 2)  # So that its engine is compiled.
        seconds.append(_evaluation_seconds(tree, bot, settings.games))
        print(f"{tree}: {seconds[-1]:.1f} s")
    print(f"ratio: {seconds[0] / seconds[1]:.1f}")


def search(settings: argparse.Namespace) -> None:
    start, agent = time.process_time(), f"search:{settings.budget}:{settings.bot}"
    report = ty_agents.evaluate(agent, settings.bot, SCENARIOS, settings.games, seed=settings.seed)
    print(f"{agent} against {settings.bot}, in {(time.process_time() - start) / 60:.1f} minutes")
    for name, each in {"all": report, **report["scenarios"], **report["sides"]}.items():
        low, high = each["interval"]
        print(f"{name}: {each['score']:.3f} ({low:.3f}-{high:.3f}) over {each['games']} games")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    commands = parser.add_subparsers(required=True)
    parsers = {each: commands.add_parser(each.__name__) for each in (batch, evaluate, search)}
    for function, own in parsers.items():
        own.set_defaults(run=function)
    parsers[evaluate].add_argument("old", type=Path)
    parsers[evaluate].add_argument("--games", type=int, default=100, help="for each scenario")
    parsers[search].add_argument("--budget", default="50ms")
    parsers[search].add_argument("--games", type=int, default=100, help="for each scenario")
    parsers[search].add_argument("--bot", default=BOT)
    parsers[search].add_argument("--seed", type=int, default=1987)
    settings = parser.parse_args()
    settings.run(settings)


if __name__ == "__main__":
    main()
