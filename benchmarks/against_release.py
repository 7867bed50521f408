"""This checkout beside release 0.1, which git supplies: first compilation, evaluation and training.

python benchmarks/against_release.py                            # in CPU time, in about five minutes
python benchmarks/against_release.py --only training --clock    # on the clock, which needs two idle cores

In CPU time the two take turns, half a second each, so that they meet the same load on the machine.
On the clock, one runs after the other.
"""

import argparse
import json
import os
import resource
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import yaml

RELEASE, CHECKOUT = "ed75d2d", Path(__file__).resolve().parents[1]
PARTS = "compilation", "evaluation", "training"
FIRST_GAME = ["-c", "import ty_env; ty_env.Game(seed=0)"]


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


class Comparison:
    def __init__(self, work: Path, settings: argparse.Namespace) -> None:
        self.work, self.settings, self.cache = work, settings, (settings.cache or work / "cache").resolve()
        self.trees = {"release": work / "release", "checkout": CHECKOUT}
        self.second = "second" if settings.clock else "CPU-second"
        archive = work / "release.tar"
        subprocess.run(["git", "archive", "--output", archive, RELEASE], cwd=CHECKOUT, check=True)
        shutil.unpack_archive(archive, self.trees["release"], filter="data")

    def compilation(self) -> None:
        seconds = self._seconds(dict.fromkeys(self.trees, FIRST_GAME), self.work / "empty")
        shutil.copytree(self.work / "empty", self.cache, dirs_exist_ok=True)
        print_ratio(f"First compilation, {self.second}s", seconds)

    def evaluation(self) -> None:
        """The whole command, start-up included. The release's `champion` is now `champion:1`."""
        bots, games = {"release": "champion", "checkout": "champion:1"}, self.settings.games

        def commands(count: int) -> dict[str, list[str]]:
            options = ["--scenario", "all", "--games", str(count), "--workers", "1", "--json"]
            return {name: ["evaluate.py", bot, bot, *options] for name, bot in bots.items()}

        self._seconds(dict.fromkeys(self.trees, FIRST_GAME), self.cache)
        seconds = self._seconds(commands(games), self.cache)
        rates = {name: 8 * games / each for name, each in seconds.items()}
        print_ratio(f"Evaluation of the champion against itself, games a {self.second}", rates)

    def training(self) -> None:
        """`configs/first_blood.yaml`, by each run's own count of its time in collecting and updating."""
        recipe = yaml.safe_load((CHECKOUT / "configs/first_blood.yaml").read_text())
        del recipe["minutes"]
        # The count leaves out these pauses, but the collectors would work on through them.
        recipe |= {"steps": self.settings.steps, "checkpoint_seconds": 1e6}
        recipe |= {"trials": {"games": 0}, "report": {"games": 0}}
        recipes, commands = {"release": recipe, "checkout": recipe | {"metrics": {"games": 0}}}, {}
        for name, own in recipes.items():
            (path := self.work / f"{name}.yaml").write_text(yaml.safe_dump(own))
            commands[name] = ["train.py", str(path), "--out", str(self.work / f"{name}-run")]
        self._seconds(dict.fromkeys(self.trees, FIRST_GAME), self.cache)
        self._seconds(commands, self.cache)
        reports = {name: json.loads((self.work / f"{name}-run/report.json").read_text()) for name in recipes}
        minutes = "minutes" if self.settings.clock else "cpu_minutes"
        rates = {name: report["steps"] / (60 * report[minutes]) for name, report in reports.items()}
        print_ratio(f"Training on First Blood, decisions a {self.second}", rates)

    def _seconds(self, commands: dict[str, list[str]], cache: Path) -> dict[str, float]:
        """The time that Python takes over those arguments in each tree."""
        running: dict[str, subprocess.Popen[bytes]] = {}
        seconds: dict[str, float] = {}
        clock = time.perf_counter if self.settings.clock else children_seconds
        try:
            while waiting := [name for name in commands if name not in seconds]:
                for name in waiting:
                    before = clock()  # A child's CPU time is all counted when it ends.
                    if name not in running:
                        running[name] = start(self.trees[name], cache, commands[name])
                    running[name].send_signal(signal.SIGCONT)
                    try:
                        if running[name].wait(None if self.settings.clock else 0.5):
                            raise SystemExit(f"the {name} failed")
                        seconds[name] = clock() - before
                    except subprocess.TimeoutExpired:
                        os.kill(running[name].pid, signal.SIGSTOP)
        finally:
            for process in running.values():
                process.kill()
        return seconds


def start(tree: Path, cache: Path, arguments: list[str]) -> subprocess.Popen[bytes]:
    settings = {key: value for key, value in os.environ.items() if key != "NUMBA_BOUNDSCHECK"}
    settings |= {"PYTHONPATH": f"{tree}{os.pathsep}{tree / 'agents'}", "TY_ENV_CACHE": str(cache)}
    return subprocess.Popen([sys.executable, *arguments], cwd=tree, env=settings, stdout=subprocess.DEVNULL)


def print_ratio(measure: str, figures: dict[str, float]) -> None:
    ours, theirs = figures["checkout"], figures["release"]
    print(f"{measure}: {ours:,.1f} against the release's {theirs:,.1f}, or {ours / theirs:.2f}x", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--clock", action="store_true", help="count the clock's time instead of CPU time")
    parser.add_argument("--games", type=int, default=50, help="the games to evaluate, for each scenario")
    parser.add_argument("--steps", type=int, default=1_000_000, help="the decisions to train for")
    parser.add_argument("--cache", type=Path, help="a folder that keeps both compiled engines for next time")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        comparison = Comparison(Path(folder), given)
        for part in given.only:
            getattr(comparison, part)()
