"""A run folder. Each file is replaced in one step and the checkpoint is one file, so a kill loses little."""

import contextlib
import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import yaml

from ty_agents.folders import LOCK_FILE, lock_folder
from ty_agents.learn.recipe import Recipe
from ty_agents.runs import RECORD
from ty_env.files import Format, read_json, write_atomically


def _to_version_2(record: dict[str, Any]) -> dict[str, Any]:
    """Version 1 took a `teacher_plays` above 1, which acted as 1, and passed over an option with no value."""
    with contextlib.suppress(KeyError, TypeError, AttributeError):
        recipe = record["recipe"]
        for stage in recipe["stages"]:
            if "teacher_plays" in stage:
                stage["teacher_plays"] = [min(share, 1.0) for share in stage["teacher_plays"]]
        recipe["options"] = {name: value for name, value in recipe["options"].items() if value is not None}
    return record


FORMAT = Format("ty-env run", (_to_version_2,))
RECIPE, CHECKPOINT, LATEST = "recipe.yaml", "checkpoint.safetensors", "latest.onnx"
METRICS, CURVES, CROSS_TABLE = "metrics.csv", "curves.png", "cross_table.png"
_DRAFTS = f".{'[0-9a-f]' * 32}.part"


def is_vacant(folder: Path) -> bool:
    """Absent, empty, or left by a run that was killed before it wrote anything."""
    if not folder.exists():
        return True
    return folder.is_dir() and all(file.name == LOCK_FILE or file.match(_DRAFTS) for file in folder.iterdir())


def check_vacant(folder: Path, fix: str) -> None:
    if not is_vacant(folder):
        raise ValueError(f"{folder} already exists and is not an empty folder; {fix}")


@contextlib.contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Lock the folder, and delete the half-written files that a killed run left there."""
    with lock_folder(folder, "another process is training there; stop it first"):
        for draft in folder.rglob(_DRAFTS):
            draft.unlink()
        yield


def write_record(folder: Path, **facts: Any) -> None:
    record = {**FORMAT.heading(), **facts}
    write_atomically(folder / RECORD, json.dumps(record, indent=2) + "\n")


def recorded_opponents(folder: Path, versions: Mapping[str, str], steps: int) -> list[dict[str, Any]]:
    """The agents that the run has met, with a further entry for each that is new or has changed since."""
    file = folder / RECORD
    met = FORMAT.read(read_json(file), str(file)).get("opponents", []) if file.exists() else []
    last = {each["name"]: each["version"] for each in met}
    changed = {name: version for name, version in versions.items() if last.get(name) != version}
    return [*met, *({"name": name, "version": each, "from_steps": steps} for name, each in changed.items())]


def recipe_text(recipe: Recipe) -> str:
    return yaml.safe_dump(recipe.to_dict(), sort_keys=False)


def recorded_recipes(folder: Path) -> tuple[Recipe, Recipe]:
    """The recipe as it was run, and as it was written, before the command line's options changed it."""
    file = folder / RECORD
    if not file.is_file():
        raise ValueError(f"{folder}: no run to resume; name its folder with --out")
    record = FORMAT.read(read_json(file), str(file), named=True)
    if "recipe" not in record:
        raise ValueError(f"{folder}: saved by from_sb3 or from_torch, so there is no recipe to resume")
    if "side_of_pair" in record:
        raise ValueError(f"{folder} is one side of a pair; resume both with --out {folder.resolve().parent}")
    written = record.get("written_recipe", record["recipe"])
    return Recipe.read(record["recipe"], str(file)), Recipe.read(written, str(file))
