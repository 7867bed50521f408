"""Several runs of one recipe, each with a seed and a folder of its own."""

import re
from collections.abc import Mapping
from pathlib import Path

from ty_agents.learn.recipe import Recipe
from ty_agents.learn.run.folder import check_vacant, is_vacant, recorded_recipes
from ty_agents.learn.run.resuming import MAY_CHANGE, changed_keys
from ty_agents.runs import seed_folder, seed_folders
from ty_env.files import shown

MOST_SEEDS = 1000
_PART = re.compile(r"([0-9]{1,18})(?:\s*[-\N{EN DASH}]\s*([0-9]{1,18}))?")
_MAY_DIFFER = {"seed", *MAY_CHANGE} - {"steps", "minutes", "rollouts"}


def parsed_seeds(text: str) -> list[int]:
    """From `0-2`, `1,5` or `0-2,7`."""
    seeds: list[int] = []
    for part in text.split(","):
        found = _PART.fullmatch(part.strip())
        span = range(int(found[1]), int(found[2] or found[1]) + 1) if found else range(0)
        if not span or len(seeds) + len(span) > MOST_SEEDS:
            raise ValueError(
                f"--seeds {shown(text)}: write a range or a list, such as 0-2 or 1,5, of {MOST_SEEDS} at most"
            )
        seeds += span
    return list(dict.fromkeys(seeds))


def seed_runs(folder: Path, seeds: str | None) -> dict[int, Path]:
    """The folder for each of these seeds, or with None, for each that is there."""
    there = seed_folders(folder)
    if not there:
        check_vacant(folder, "choose another with --out")
    return there if seeds is None else {seed: seed_folder(folder, seed) for seed in parsed_seeds(seeds)}


def check_one_recipe(folder: Path, planned: Mapping[Path, Recipe]) -> None:
    """`compare` takes a folder's runs for seeds of one method, so a new one must follow the others."""
    others = [run for run in seed_folders(folder).values() if run not in planned and not is_vacant(run)]
    new = [recipe for run, recipe in planned.items() if is_vacant(run)]
    if others and new:
        for key in sorted(set(changed_keys(recorded_recipes(others[0])[0], new[0])) - _MAY_DIFFER):
            raise ValueError(
                f"{others[0]} was trained with another `{key}`, and the seeds in one folder must share a "
                "recipe; choose another folder with --out"
            )
