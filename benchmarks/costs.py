"""What speed.py measures in fresh processes: memory, start-up and compilation. Also its growing battle."""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import yaml

import ty_env

FIRST_STEP = "import ty_env; env = ty_env.env(); env.reset(); env.step(env.last()[0]['action_mask'].argmax())"
MEMORY = """
import resource, sys, ty_env
batch = ty_env.Batch("first_blood", games=4096, seed=0)
batch.reset()
for half in range(2):
    for _ in range(5_000_000 // 4096 + 1):
        batch.step(batch.random_actions())
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(peak >> (20 if sys.platform == "darwin" else 10))
"""


@contextmanager
def battles_of_two_sizes() -> Iterator[list[str]]:
    """The same two maps and the same mix of units, 19 and 190 a side."""

    def army(tank: str, carrier: str, troop: str, times: int) -> dict:
        return {"forces": {"all": {"units": {tank: 9 * times, carrier: 5 * times, troop: 5 * times}}}}

    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"times_{times}.yaml") for times in (1, 10)]
        for path, times in zip(paths, (1, 10), strict=True):
            scenario = {
                "format": "ty-env scenario",
                "version": 1,
                "title": "Growth",
                "map": [["map 3", "map 4"]],
                "turns": 10,
                "attacker": "soviet",
                "special_rules": False,
                "us": army("M1", "M113", "US infantry", times),
                "soviet": army("T-72", "BMP-1", "Soviet infantry", times),
                "victory": {"goals": [{"clear": "Langen"}]},
            }
            path.write_text(yaml.safe_dump(scenario))
        yield [str(path) for path in paths]


def report_memory() -> None:
    half, whole = subprocess.check_output([sys.executable, "-c", MEMORY], text=True).split()
    print(
        f"Peak memory, 4,096 games of first_blood: {half} MB after 5 million decisions, {whole} MB after 10"
    )


def seconds(*arguments: str) -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, *arguments], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def report_start(rounds: int) -> None:
    step = statistics.median(seconds("-c", FIRST_STEP) for _ in range(rounds))
    usage = statistics.median(seconds("-m", "ty_agents", "--help") for _ in range(rounds))
    print(f"Warm start to the first step: {step:.2f} s; team-yankee --help: {usage:.2f} s", flush=True)


def report_compilation() -> None:
    """Three processes start together, on a read-only copy of the package and an empty cache."""
    with tempfile.TemporaryDirectory() as folder:
        package = Path(folder, "site", "ty_env")
        shutil.copytree(Path(ty_env.__file__).parent, package, ignore=shutil.ignore_patterns("__pycache__"))
        before = sorted(package.rglob("*"))
        for path in before:
            path.chmod(0o555)
        settings = {**os.environ, "TY_ENV_CACHE": f"{folder}/cache", "PYTHONDONTWRITEBYTECODE": "1"}
        command, start = [sys.executable, "-c", FIRST_STEP], time.perf_counter()
        processes = [
            subprocess.Popen(command, cwd=package.parent, env=settings, stderr=subprocess.PIPE, text=True)
            for _ in range(3)
        ]
        compiled = sum("compiling" in process.communicate()[1] for process in processes)
        took, written = time.perf_counter() - start, len(list(package.rglob("*"))) - len(before)
        failed = sum(process.returncode != 0 for process in processes)
        for path in before:
            path.chmod(0o755)
    print(
        f"First compilation, three processes at once: {took:.0f} s; {compiled} compiled, {failed} failed, "
        f"{written} files written in the package"
    )
