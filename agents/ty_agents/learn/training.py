"""A whole run: from a recipe and a folder to a trained agent and its report."""

import contextlib
import ctypes
import json
import os
import sys
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import torch

from ty_agents.agent import derived_seed
from ty_agents.bots.files import GROUPS, POLICY
from ty_agents.export.graphs import versions
from ty_agents.learn.checkpoints import Counters, State, read_checkpoint
from ty_agents.learn.collect.scenario_mix import groups_of_run
from ty_agents.learn.collect.workers import ThreadWorkers, WorkerFactory, Workers
from ty_agents.learn.model.initial import initial_network
from ty_agents.learn.recipe import Recipe, read_recipe
from ty_agents.learn.run import folder as files
from ty_agents.learn.run.opponents import Players, checked_players, starting_versions
from ty_agents.learn.run.progress import ProgressLogger, draw_curves
from ty_agents.learn.run.report import write_report
from ty_agents.learn.run.resuming import checked_changes
from ty_agents.learn.run.stages import StageRunner
from ty_agents.learn.run.trainer import ROLLOUTS, Trainer
from ty_agents.signals import Interrupts
from ty_env.files import shown, suggestion, write_atomically
from ty_env.scripts import DELEGABLE_KINDS, delegated_stages
from ty_env.terms import SIDES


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
        the learning `curve`, in `results` an evaluation against each opponent, and a pair's `cross_table`.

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
    players, interrupts = _checked_players(recipe), Interrupts()
    learners = {folder / part: own for part, own in recipe.learners().items()}
    fresh = {} if all((home / files.CHECKPOINT).exists() for home in learners) else _first_states(recipe)
    with (
        files.locked(folder),
        _threads(recipe.threads),
        interrupts.handled(),
        contextlib.ExitStack() as stack,
    ):
        # Another run may have used the folder while this one was checking its recipe.
        _checked_folder(folder, recipe, resume)
        trainers = []
        for part, (home, own) in zip(recipe.learners(), learners.items(), strict=True):
            checkpoint = home / files.CHECKPOINT
            state = fresh[part] if fresh and not checkpoint.exists() else read_checkpoint(checkpoint)
            trainers.append(Trainer(own, home, state, players, paired=len(learners) > 1))
        trainers[0].rival, trainers[-1].rival = trainers[-1], trainers[0]
        steps = sum(sum(trainer.counters.steps) for trainer in trainers)
        met = players.versions | (starting_versions(recipe) if fresh else {})
        opponents = files.recorded_opponents(folder, met, steps)
        with interrupts.deferred():
            _write_records(folder, recipe, written, opponents)
        logger = ProgressLogger({trainer.folder: trainer.counters for trainer in trainers}, quiet)
        stack.callback(logger.close)
        if changes and not quiet:
            values = (f"{key}: {json.dumps(recipe.to_dict().get(key))}" for key in changes)
            print(f"Resuming with {', '.join(values)}", file=sys.stderr)
        with _training(trainers, make_workers) as workers:
            StageRunner(recipe, folder, trainers, workers, logger, interrupts).run()
        return write_report(folder, recipe, trainers, players, opponents, logger.say)


@contextlib.contextmanager
def _training(trainers: Sequence[Trainer], make_workers: WorkerFactory) -> Iterator[list[Workers]]:
    """Yields each learner's workers. However training ends, they are closed and the curves are drawn."""
    with contextlib.ExitStack() as stack:
        for trainer in trainers:
            stack.callback(_draw_curves, trainer)
        workers: list[Workers] = []
        for trainer in trainers:
            seed = [*trainer.seed, ROLLOUTS, trainer.counters.updates]
            workers.append(make_workers(trainer.recipe, trainer.state.architecture, seed))
            stack.callback(workers[-1].close)
        yield workers


def _draw_curves(trainer: Trainer) -> None:
    if trainer.counters.history:
        kinds = [stage.kind for stage in trainer.recipe.stages]
        draw_curves(trainer.folder / files.CURVES, trainer.counters, kinds)


def _write_records(folder: Path, recipe: Recipe, written: Recipe, opponents: list[dict[str, Any]]) -> None:
    facts = {"seed": recipe.seed, "versions": versions(), "recipe": recipe.to_dict(), "opponents": opponents}
    files.write_record(folder, **facts, written_recipe=written.to_dict())
    write_atomically(folder / files.RECIPE, files.recipe_text(recipe))
    for side in SIDES if recipe.sides is not None else ():
        files.write_record(folder / side, **facts, side_of_pair=side)


def reserve(runs: Mapping[Path, tuple[Recipe, Recipe]], resume: bool) -> None:
    """Check several runs and record those that are new, so that resuming finds the ones not yet begun.

    `runs` has each folder's recipe, and that recipe as it was written.
    """
    for folder, (recipe, _) in runs.items():
        _checked_folder(folder, recipe, resume)
    for folder, (recipe, written) in runs.items():
        if files.is_vacant(folder):
            with files.locked(folder):
                _checked_folder(folder, recipe, resume)
                _write_records(folder, recipe, written, [])


def check(recipe: Recipe, origin: Path | None) -> None:
    """Refuse a recipe that cannot start, naming its file."""
    try:
        _checked_players(recipe)
        _first_states(recipe)
    except ValueError as error:
        if origin is None:
            raise
        raise ValueError(f"{origin}: {error}") from error


def _checked_folder(folder: Path, recipe: Recipe, resume: bool) -> list[str]:
    """Returns the keys that a resumed run changes."""
    if not resume or files.is_vacant(folder):
        files.check_vacant(folder, "choose another with --out, or continue its run with --resume")
        return []
    changes = checked_changes(folder, recipe)
    for home in (folder / part for part in recipe.learners()):
        trained = any(home.rglob("*.onnx")) or (folder / POLICY).exists()
        if trained and not (home / files.CHECKPOINT).exists():
            raise ValueError(
                f"{home}: its {files.CHECKPOINT} is missing, and training afresh would replace its {POLICY}; "
                "restore the checkpoint, or begin a new run with `start_from` this one"
            )
    return changes


def _checked_players(recipe: Recipe) -> Players:
    """Whatever the recipe names is tried now, before any file is written or minute spent."""
    groups_of_run(recipe)
    delegated_stages(recipe.delegate)
    for kind in set(recipe.draw).difference(DELEGABLE_KINDS):
        raise ValueError(
            f"draw: there is no kind of decision {shown(kind)}; {suggestion(kind, DELEGABLE_KINDS)}"
        )
    try:
        torch.zeros(1, device=recipe.device).item()
    except (RuntimeError, AssertionError, ImportError) as error:
        raise ValueError(f"device: torch cannot use {recipe.device!r} here; set `device: cpu`") from error
    return checked_players(recipe)


def _first_states(recipe: Recipe) -> dict[str, State]:
    """For each of `recipe.learners()`. The two of a pair read the same features, since they share a file."""
    states = {
        part: _first_state(own.changed(seed=derived_seed(part, recipe.seed)) if part else own)
        for part, own in recipe.learners().items()
    }
    if len({tuple(state.architecture.features[group] for group in GROUPS) for state in states.values()}) > 1:
        raise ValueError(
            "sides: the two networks would read different features, since a `start_from` was trained with "
            "other packs or by another release; make that bot a clone stage's `teacher` instead"
        )
    return states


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
        # A thread's own arena would still map each array of over 64 MB afresh.
        trim_threshold, top_pad, mmap_max, arena_max = -1, -2, -4, -8
        for setting, size in ((trim_threshold, 1 << 30), (top_pad, 64 << 20), (mmap_max, 0), (arena_max, 1)):
            library.mallopt(setting, size)
