"""A whole run: from a recipe and a folder to a trained agent and its report."""

import contextlib
import ctypes
import json
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import torch
import yaml

import ty_agents
from ty_agents.agent import derived_seed
from ty_agents.export.graphs import versions
from ty_agents.learn import folder as files
from ty_agents.learn.checkpoints import Counters, State, read_checkpoint
from ty_agents.learn.fronts import fronts_of
from ty_agents.learn.matches import Frozen
from ty_agents.learn.network import Architecture, Network, with_all_features
from ty_agents.learn.recipe import SELF, Recipe, read_recipe
from ty_agents.learn.shipping import scorer_named, thawed
from ty_agents.learn.trainer import ROLLOUTS, Trainer
from ty_agents.learn.watching import Watcher, draw_curves
from ty_agents.learn.workers import Hire, Threads
from ty_env.content import load_battle
from ty_env.files import write_atomically
from ty_env.scripts import delegated_stages, script_names

_MAY_CHANGE = {"minutes", "steps", "device", "threads", "rollouts", "checkpoint_seconds", "report"}


def train(
    recipe: Recipe | str | os.PathLike[str],
    out: str | os.PathLike[str],
    *,
    resume: bool = False,
    quiet: bool = False,
    hire: Hire = Threads,
) -> dict[str, Any]:
    """Returns what it also writes to `report.json`. Ctrl-C saves, and then raises KeyboardInterrupt."""
    folder, recipe = Path(out), recipe if isinstance(recipe, Recipe) else read_recipe(recipe)
    if resume and not files.is_vacant(folder):
        _check_same(files.recorded_recipe(folder), recipe, folder)
    else:
        files.check_vacant(folder, "choose another with --out, or go on with its run by --resume")
    cast, checkpoint = _checked_cast(recipe), folder / files.CHECKPOINT
    fresh = None if checkpoint.exists() else _first_state(recipe)
    with files.held(folder), _threads(recipe.threads):
        state = fresh or read_checkpoint(checkpoint)
        files.write_record(folder, seed=recipe.seed, versions=versions(), recipe=recipe.to_dict())
        write_atomically(folder / files.RECIPE, yaml.safe_dump(recipe.to_dict(), sort_keys=False))
        with contextlib.closing(Watcher(folder, sum(state.counters.steps), quiet)) as watcher:
            trainer = Trainer(recipe, folder, state, cast, watcher)
            seed = [recipe.seed, ROLLOUTS, state.counters.updates]
            with (
                _stop_requests() as stopping,
                contextlib.closing(hire(recipe, state.architecture, seed)) as workers,
            ):
                finished = trainer.run(workers, stopping)
            draw_curves(folder / files.CURVES, state.counters, [stage.kind for stage in recipe.stages])
            if not finished:
                raise KeyboardInterrupt
            return _report(trainer, watcher)


def check(recipe: Recipe, origin: Path) -> None:
    """Refuse a recipe that cannot start, naming its file."""
    try:
        _checked_cast(recipe)
        _first_state(recipe)
    except ValueError as error:
        raise ValueError(f"{origin}: {error}") from error


def _check_same(recorded: Recipe, recipe: Recipe, folder: Path) -> None:
    for key in sorted(Recipe.model_fields.keys() - _MAY_CHANGE):
        if getattr(recorded, key) != getattr(recipe, key):
            raise ValueError(
                f"{folder}: its run has another `{key}`; resume without changing that, "
                "or begin a new run with `start_from` this one"
            )


def _checked_cast(recipe: Recipe) -> dict[str, Frozen]:
    """Whatever the recipe names is tried now, before any file is written or minute spent."""
    fronts_of(recipe)
    delegated_stages(recipe.delegate)
    try:
        torch.zeros(1, device=recipe.device).item()
    except (RuntimeError, AssertionError, ImportError) as error:
        raise ValueError(f"device: torch cannot use {recipe.device!r} here; set `device: cpu`") from error
    names = {name for stage in recipe.stages for name in recipe.opponents(stage)} - {SELF}
    names |= {stage.teacher for stage in recipe.stages if stage.kind == "clone"}
    for matches in (recipe.trials, recipe.report):
        names |= set(matches.opponents if matches.games else ())
    bots = {name: scorer_named(name) for name in sorted(names - set(script_names()))}
    return {name: thawed(bot) for name, bot in bots.items() if bot is not None and not bot.card.delegate}


def _first_state(recipe: Recipe) -> State:
    counters = Counters(steps=[0] * len(recipe.stages), seconds=[0.0] * len(recipe.stages))
    if recipe.start_from is None:
        architecture = Architecture(**recipe.network.model_dump())
        weights = Network(architecture, recipe.seed).weights()
    elif bot := scorer_named(recipe.start_from):
        architecture, weights, _ = thawed(bot)
    else:
        raise ValueError(
            f"start_from: {recipe.start_from} is no scoring network; make it a clone's `teacher`"
        )
    battles = (load_battle(front.scenarios[0], recipe.packs, recipe.options) for front in fronts_of(recipe))
    if any(battle.board.packed for battle in battles):
        architecture, weights = with_all_features(architecture, weights)
    return State(architecture, weights, anchor=weights if recipe.start_from else {}, counters=counters)


def _report(trainer: Trainer, watcher: Watcher) -> dict[str, Any]:
    """On seeds that neither training nor the trials used. A range of battles is stood for by its first."""
    recipe, results = trainer.recipe, {}
    scenarios = list(dict.fromkeys(front.scenarios[0] for front in fronts_of(recipe)))
    for opponent in recipe.report.opponents if recipe.report.games else ():
        watcher.say(f"Closing games against {opponent}")
        results[opponent] = ty_agents.evaluate(
            trainer.folder,
            opponent,
            scenarios,
            recipe.report.games,
            side=recipe.side,
            seed=derived_seed("closing report", recipe.seed),
            packs=recipe.packs,
            options=recipe.options,
        )
    report = {"format": "ty-env training report", "version": 1, **trainer.summary(), "results": results}
    write_atomically(trainer.folder / files.REPORT, json.dumps(report, indent=2) + "\n")
    return report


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


@contextlib.contextmanager
def _stop_requests() -> Iterator[Callable[[], bool]]:
    """The first Ctrl-C or SIGTERM lets the update under way finish. The second does not wait."""
    asked = threading.Event()

    def ask(number: int, frame: object) -> None:
        if asked.is_set():
            raise KeyboardInterrupt
        asked.set()

    numbers = (signal.SIGINT, signal.SIGTERM) if threading.current_thread() is threading.main_thread() else ()
    handlers = {number: signal.signal(number, ask) for number in numbers}
    try:
        yield asked.is_set
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
