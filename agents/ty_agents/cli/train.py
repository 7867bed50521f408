"""`team-yankee train`, and train.py."""

import contextlib
import shlex
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Exit, Option

from ty_agents.cli import options as shared
from ty_agents.cli import output
from ty_agents.cli.training_report import print_report

if TYPE_CHECKING:
    from ty_agents.learn.recipe import Recipe

Scenarios = Annotated[
    list[str] | None,
    Option(
        "--scenario",
        metavar="ID",
        help="A scenario's id, its number (1-8), all, generated.SIZE[.NUMBER], generated.SIZE.FIRST-LAST "
        "or a file. Repeatable.",
    ),
]
Minutes = Annotated[float | None, Option(metavar="M", help="The budget, in minutes of training.")]
Steps = Annotated[int | None, Option(metavar="N", help="The budget, in the learner's decisions.")]
Seed = Annotated[int | None, Option(metavar="N", help="The run's seed.")]
Out = Annotated[Path | None, Option(metavar="DIR", help="The run folder. By default a new one under runs/.")]
Resume = Annotated[bool, Option("--resume", help="Continue a run from its last checkpoint.")]
Workers = Annotated[
    int | None, Option(metavar="N", help="How many threads or Ray actors play the training games.")
]


def train(
    config: Annotated[
        Path | None,
        Argument(
            metavar="[CONFIG]", help="A recipe file. Without one, it trains for 3 minutes on scenario 1."
        ),
    ] = None,
    scenario: Scenarios = None,
    minutes: Minutes = None,
    steps: Steps = None,
    seed: Seed = None,
    seeds: Annotated[
        str | None,
        Option(metavar="LIST", help="Train a run for each seed, such as 0-2 or 1,5, in DIR/seed-N."),
    ] = None,
    side: Annotated[str | None, Option(metavar="us|soviet|both", help="The side to train.")] = None,
    pack: shared.Packs = None,
    option: shared.Options = None,
    workers: Workers = None,
    ray_address: Annotated[
        str | None, Option(metavar="ADDRESS", help="Play on a Ray cluster: HOST:PORT, auto or local.")
    ] = None,
    out: Out = None,
    resume: Resume = False,
    as_json: shared.AsJson = False,
) -> None:
    """Train an agent from a recipe, and report how it does. Options override the recipe."""
    from ty_agents.learn import training
    from ty_agents.learn.recipe import default_recipe, read_recipe
    from ty_agents.learn.run.folder import is_vacant
    from ty_agents.learn.run.resuming import resumed_recipe
    from ty_agents.learn.run.seeds import check_one_recipe, seed_runs
    from ty_agents.runs import seed_folders

    folder = out or default_folder(config.stem if config else "run", resume)
    begun = seed_folders(folder) if resume else {}

    def recipes(home: Path, own_seed: int | None) -> tuple["Recipe", "Recipe"]:
        """The recipe with the options, and as it was written. A further seed follows those that are there."""
        source = next(iter(begun.values()), home) if is_vacant(home) else home
        if resume and (config is None or not is_vacant(source)):
            recipe, written = resumed_recipe(source, config)
        else:
            recipe = written = read_recipe(config) if config else default_recipe()
        recipe = recipe.changed(
            scenarios=scenario or None, minutes=minutes, steps=steps, seed=own_seed, side=side
        )
        options = recipe.options | shared.parsed_options(option) if option else None
        return recipe.changed(packs=pack or None, options=options).with_workers(workers), written

    if seeds is None and not begun:
        recipe, written = recipes(folder, seed)
        if config and not resume:
            training.check(recipe, config)
        report = run(recipe, written, folder, resume, ray_address)
        if as_json:
            output.print_json(report)
        else:
            print_report(report, folder)
        return
    if seed is not None:
        raise ValueError(f"{folder} is for several seeds; name them with --seeds, and leave out --seed")
    runs = {home: recipes(home, number) for number, home in seed_runs(folder, seeds).items()}
    check_one_recipe(folder, {home: recipe for home, (recipe, _) in runs.items()})
    if new := [recipe for home, (recipe, _) in runs.items() if is_vacant(home)]:
        training.check(new[0], config)
    training.reserve(runs, resume)
    reports = {}
    for home, (recipe, written) in runs.items():
        print(f"Training {home}", file=sys.stderr)
        reports[home.name] = run(recipe, written, home, True, ray_address, resume_from=folder)
        if not as_json:
            print_report(reports[home.name], home)
            print()
    if as_json:
        output.print_json(reports)
    else:
        print(f"To score the seeds together: team-yankee compare {shlex.quote(str(folder))}")


def default_folder(name: str, resume: bool) -> Path:
    """The first of runs/NAME, runs/NAME-2... that is free, or to resume, the last that is not."""
    from ty_agents.folders import numbered_paths
    from ty_agents.learn.run.folder import is_vacant

    last = Path("runs", name)
    for folder in numbered_paths(Path("runs"), name):
        if is_vacant(folder):
            break
        last = folder
    return last if resume else folder


def run(
    recipe: "Recipe",
    written: "Recipe",
    folder: Path,
    resume: bool,
    ray_address: str | None = None,
    resume_from: Path | None = None,
) -> dict[str, Any]:
    from ty_agents.learn import training
    from ty_agents.learn.collect.workers import ThreadWorkers
    from ty_agents.learn.ray_workers import on_ray
    from ty_agents.runs import RECORD

    training.keep_freed_memory()
    factory = contextlib.nullcontext(ThreadWorkers) if ray_address is None else on_ray(ray_address, recipe)
    try:
        with output.output_diverted(), factory as make_workers:
            return training.run(recipe, written, folder, resume, False, make_workers)
    except KeyboardInterrupt:
        if (folder / RECORD).exists():
            command = f"team-yankee train --resume --out {shlex.quote(str(resume_from or folder))}"
            command += f" --ray-address {shlex.quote(ray_address)}" if ray_address else ""
            print(f"Stopped. To go on from its checkpoint: {command}", file=sys.stderr)
        raise Exit(130) from None
