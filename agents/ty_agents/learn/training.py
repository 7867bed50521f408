"""A whole run: from a recipe and a folder to a trained agent and its report."""

import contextlib
import ctypes
import json
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import torch

from ty_agents.bots.files import POLICY
from ty_agents.export.graphs import versions
from ty_agents.learn.checkpoints import Counters, State, read_checkpoint
from ty_agents.learn.collect.scenario_mix import scenario_groups
from ty_agents.learn.collect.workers import ThreadWorkers, WorkerFactory
from ty_agents.learn.model.initial import initial_network
from ty_agents.learn.recipe import Recipe, read_recipe
from ty_agents.learn.run import folder as files
from ty_agents.learn.run.opponents import Players, checked_players
from ty_agents.learn.run.progress import ProgressLogger, draw_curves
from ty_agents.learn.run.report import final_evaluation
from ty_agents.learn.run.resuming import checked_changes
from ty_agents.learn.run.stages import ROLLOUTS, Trainer
from ty_agents.signals import Interrupts
from ty_env.files import Format, write_atomically
from ty_env.scripts import delegated_stages

FORMAT = Format("ty-env training report")


def train(
    recipe: Recipe | str | os.PathLike[str],
    out: str | os.PathLike[str],
    *,
    resume: bool = False,
    quiet: bool = False,
    hire: WorkerFactory = ThreadWorkers,
) -> dict[str, Any]:
    """Train an agent from a recipe, and evaluate it on fresh games.

    Args:
        recipe: The path of a recipe file, or what `read_recipe` returns.
        out: The run folder, for the agent, its checkpoint and its logs. Unless resuming, it must be
            new or empty.
        resume: Continue the folder's run from its last checkpoint.
        quiet: Show no progress.
        hire: Makes the workers that collect games. By default they are threads; `on_ray` gives Ray actors.

    Returns:
        The report that is also written to `report.json`: the steps and games played, each stage's trial,
        and in `results` an evaluation against each opponent.

    Raises:
        ValueError: The recipe cannot be run, the folder is taken, an opponent keeps failing, or training
            diverges.
        KeyboardInterrupt: Ctrl-C or SIGTERM. A checkpoint is saved first.
    """
    recipe = recipe if isinstance(recipe, Recipe) else read_recipe(recipe)
    return run(recipe, recipe, Path(out), resume, quiet, hire)


def run(
    recipe: Recipe, written: Recipe, folder: Path, resume: bool, quiet: bool, make_workers: WorkerFactory
) -> dict[str, Any]:
    """`train`, where `written` is the recipe as it was before the command line's options changed it."""
    changes = _checked_folder(folder, recipe, resume)
    players, checkpoint, interrupts = _checked_players(recipe), folder / files.CHECKPOINT, Interrupts()
    fresh = None if checkpoint.exists() else _first_state(recipe)
    with files.locked(folder), _threads(recipe.threads), interrupts.handled():
        # Another run may have used the folder while this one was checking its recipe.
        _checked_folder(folder, recipe, resume)
        state = fresh if fresh and not checkpoint.exists() else read_checkpoint(checkpoint)
        with interrupts.deferred():
            recipes = {"recipe": recipe.to_dict(), "written_recipe": written.to_dict()}
            files.write_record(folder, seed=recipe.seed, versions=versions(), **recipes)
            write_atomically(folder / files.RECIPE, files.recipe_text(recipe))
        with contextlib.closing(ProgressLogger(folder, sum(state.counters.steps), quiet)) as logger:
            if changes and not quiet:
                values = (f"{key}: {json.dumps(recipe.to_dict().get(key))}" for key in changes)
                print(f"Resuming with {', '.join(values)}", file=sys.stderr)
            trainer = Trainer(recipe, folder, state, players, logger, interrupts)
            seed = [recipe.seed, ROLLOUTS, state.counters.updates]
            try:
                with contextlib.closing(make_workers(recipe, state.architecture, seed)) as workers:
                    trainer.run(workers)
            finally:
                if state.counters.history:
                    draw_curves(
                        folder / files.CURVES, state.counters, [stage.kind for stage in recipe.stages]
                    )
            results = final_evaluation(folder, recipe, players, logger.say)
        report = {**FORMAT.heading(), **trainer.summary(), "results": results}
        write_atomically(folder / files.REPORT, json.dumps(report, indent=2) + "\n")
        return report


def check(recipe: Recipe, origin: Path) -> None:
    """Refuse a recipe that cannot start, naming its file."""
    try:
        _checked_players(recipe)
        _first_state(recipe)
    except ValueError as error:
        raise ValueError(f"{origin}: {error}") from error


def _checked_folder(folder: Path, recipe: Recipe, resume: bool) -> list[str]:
    """Returns the keys that a resumed run changes."""
    if not resume or files.is_vacant(folder):
        files.check_vacant(folder, "choose another with --out, or go on with its run by --resume")
        return []
    changes = checked_changes(folder, recipe)
    if not (folder / files.CHECKPOINT).exists() and any(folder.rglob("*.onnx")):
        raise ValueError(
            f"{folder}: its {files.CHECKPOINT} is missing, and training afresh would replace its {POLICY}; "
            "restore the checkpoint, or begin a new run with `start_from` this one"
        )
    return changes


def _checked_players(recipe: Recipe) -> Players:
    """Whatever the recipe names is tried now, before any file is written or minute spent."""
    scenario_groups(recipe)
    delegated_stages(recipe.delegate)
    try:
        torch.zeros(1, device=recipe.device).item()
    except (RuntimeError, AssertionError, ImportError) as error:
        raise ValueError(f"device: torch cannot use {recipe.device!r} here; set `device: cpu`") from error
    return checked_players(recipe)


def _first_state(recipe: Recipe) -> State:
    counters = Counters(steps=[0] * len(recipe.stages), seconds=[0.0] * len(recipe.stages))
    architecture, weights, start = initial_network(recipe)
    anchor = weights if recipe.start_from else {}
    return State(architecture, weights, anchor=anchor, start=start, counters=counters)


@contextlib.contextmanager
def _threads(count: int) -> Iterator[None]:
    before = torch.get_num_threads()
    torch.set_num_threads(count)
    try:
        yield
    finally:
        torch.set_num_threads(before)


def keep_freed_memory() -> None:
    """glibc hands large arrays back to the system, and pays a page fault for every 4 kB of the next one."""
    if sys.platform == "linux" and hasattr(library := ctypes.CDLL(None), "mallopt"):
        trim_threshold, top_pad, mmap_threshold = -1, -2, -3
        for setting, size in ((trim_threshold, 1 << 30), (top_pad, 64 << 20), (mmap_threshold, 32 << 20)):
            library.mallopt(setting, size)
