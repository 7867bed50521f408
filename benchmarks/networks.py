"""Measure the example networks.

python benchmarks/networks.py scores                # each example's recipe: its score and its CPU time
python benchmarks/networks.py memory                # each example's peak memory on First Blood
python benchmarks/networks.py compare --out runs/c  # the transformer and the built-in network, 3 seeds each

Each run is a `train.py` of its own on one thread. Times are CPU times, so a busy machine matters little.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import yaml

ROOT = Path(__file__).resolve().parents[1]
EXAMPLES = ROOT / "examples" / "networks"
NAMES = ("transformer", "recurrent", "convolutional")
NO_GAMES = {"format": "ty-env recipe", "version": 1} | {
    key: {"games": 0} for key in ("trials", "report", "metrics")
}


def train(recipe: Path | dict[str, Any], out: Path) -> tuple[dict[str, Any], Any]:
    """The run's report, and what its process used."""
    if isinstance(recipe, dict):
        out.with_suffix(".yaml").write_text(yaml.safe_dump(NO_GAMES | recipe))
        recipe = out.with_suffix(".yaml")
    paths = os.pathsep.join([str(ROOT), str(ROOT / "agents")])
    settings = os.environ | {"PYTHONPATH": paths, "OMP_NUM_THREADS": "1"}
    command = [sys.executable, ROOT / "train.py", recipe, "--out", out]
    process = subprocess.Popen(command, env=settings, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{recipe} failed")
    return json.loads((out / "report.json").read_text()), usage


def scores(names: list[str], folder: Path) -> None:
    for name in names:
        report, usage = train(EXAMPLES / f"{name}.yaml", folder / name)
        result = report["results"]["greedy"]
        print(
            f"{name}: {report['steps']:,} decisions, {report['cpu_minutes']:.2f} CPU-minutes of training and "
            f"{(usage.ru_utime + usage.ru_stime) / 60:.2f} in all; against greedy {result['score']:.3f} "
            "({:.3f}-{:.3f})".format(*result["interval"]),
            f"in {result['games']} games with seed {result['seed']}",
            flush=True,
        )


def memory(names: list[str], folder: Path) -> None:
    """One rollout and its update at the default sizes, in self-play, where every decision is stored."""
    stages = [{"kind": "ppo", "opponents": "self"}]
    for name in names:
        network = {"class": f"{EXAMPLES / name}.py:Net"}
        recipe = {"scenarios": "first_blood", "steps": 32_768, "network": network, "stages": stages}
        usage = train(recipe, folder / name)[1]
        print(
            f"{name}: {usage.ru_maxrss * (1 if sys.platform == 'darwin' else 1024) / 1e9:.2f} GB", flush=True
        )


def compare(folder: Path) -> None:
    recipe = yaml.safe_load(Path(__file__).with_name("network_comparison.yaml").read_text())
    network = recipe.pop("network") | {"class": f"{EXAMPLES / 'transformer.py'}:Net"}
    command, arms = [sys.executable, "-m", "ty_agents"], {"transformer": {"network": network}, "default": {}}
    for name, keys in arms.items():
        (file := folder / f"{name}.yaml").write_text(yaml.safe_dump(recipe | keys))
        subprocess.run([*command, "train", file, "--seeds", "0-2", "--out", folder / name], check=True)
    options = ["--opponent", "greedy", "--scenario", "1", "--games", "200", "--workers", "1", "--seed", "77"]
    subprocess.run([*command, "compare", *arms, *options, "--plot", "curves.png"], cwd=folder, check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("measure", choices=["scores", "memory", "compare"])
    parser.add_argument("--example", action="append", choices=NAMES, help="by default, all three")
    parser.add_argument("--out", type=Path, help="keep the runs in this folder")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        folder = options.out or Path(temporary)
        folder.mkdir(parents=True, exist_ok=True)
        if options.measure == "compare":
            compare(folder)
        else:
            (scores if options.measure == "scores" else memory)(options.example or list(NAMES), folder)


if __name__ == "__main__":
    main()
