"""`team-yankee train`, and train.py."""

import contextlib
import itertools
import shlex
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Exit, Option

from ty_agents.cli import options as shared
from ty_agents.cli import output

if TYPE_CHECKING:
    from ty_agents.learn.recipe import Recipe

Scenarios = Annotated[
    list[str] | None,
    Option(
        "--scenario",
        metavar="ID",
        help="An id, 1-8, all, generated.SIZE.NUMBER, generated.SIZE.FIRST-LAST or a file. Repeatable.",
    ),
]
Minutes = Annotated[float | None, Option(metavar="M", help="The budget, in minutes of training.")]
Steps = Annotated[int | None, Option(metavar="N", help="The budget, in the learner's decisions.")]
Seed = Annotated[int | None, Option(metavar="N", help="The run's seed.")]
Out = Annotated[Path | None, Option(metavar="DIR", help="The run folder. By default a new one under runs/.")]
Resume = Annotated[bool, Option("--resume", help="Go on with a run from its last checkpoint.")]
Workers = Annotated[
    int | None, Option(metavar="N", help="Collectors of games, each with a batch of its own.")
]


def train(
    config: Annotated[
        Path | None, Argument(metavar="[CONFIG]", help="A recipe. By default, 3 minutes on scenario 1.")
    ] = None,
    scenario: Scenarios = None,
    minutes: Minutes = None,
    steps: Steps = None,
    seed: Seed = None,
    side: Annotated[str | None, Option(metavar="us|soviet|both", help="The seat to learn.")] = None,
    pack: shared.Packs = None,
    option: shared.Options = None,
    workers: Workers = None,
    ray_address: Annotated[
        str | None, Option(metavar="ADDRESS", help="Collect on a Ray cluster: HOST:PORT, auto or local.")
    ] = None,
    out: Out = None,
    resume: Resume = False,
    as_json: shared.AsJson = False,
) -> None:
    """Train an agent from a recipe, and report how it does. Options override the recipe."""
    from ty_agents.learn.folder import is_vacant, recorded_recipe
    from ty_agents.learn.recipe import read_recipe, usual_recipe

    folder = out or usual_folder(config.stem if config else "run", resume)
    if resume and (config is None or not is_vacant(folder)):
        recorded = recorded_recipe(folder)
        kept = {"scenarios": recorded.scenarios} | recorded.model_dump(
            include={"seed", "side", "minutes", "steps", "packs", "options"}
        )
        recipe = read_recipe(config).changed(**kept) if config else recorded
    else:
        recipe = read_recipe(config) if config else usual_recipe()
    recipe = recipe.changed(scenarios=scenario or None, minutes=minutes, steps=steps, seed=seed, side=side)
    options = recipe.options | shared.parsed_options(option) if option else None
    recipe = recipe.changed(packs=pack or None, options=options)
    if config and not resume:
        from ty_agents.learn.training import check

        check(recipe, config)
    report = run(recipe.with_workers(workers), folder, resume, ray_address)
    if as_json:
        output.print_json(report)
    else:
        print_report(report, folder)


def usual_folder(name: str, resume: bool) -> Path:
    """The first of runs/NAME, runs/NAME-2... that is free, or to resume, the last that is not."""
    from ty_agents.learn.folder import is_vacant

    last = Path("runs", name)
    for number in itertools.count(1):
        folder = Path("runs", name if number == 1 else f"{name}-{number}")
        if is_vacant(folder):
            break
        last = folder
    return last if resume else folder


def run(recipe: "Recipe", folder: Path, resume: bool, ray_address: str | None = None) -> dict[str, Any]:
    from ty_agents.learn import training
    from ty_agents.learn.folder import RECORD
    from ty_agents.learn.ray_workers import on_ray
    from ty_agents.learn.workers import Threads

    training.keep_freed_memory()
    hiring = contextlib.nullcontext(Threads) if ray_address is None else on_ray(ray_address, recipe)
    try:
        with output.output_diverted(), hiring as hire:
            return training.train(recipe, folder, resume=resume, hire=hire)
    except KeyboardInterrupt:
        if (folder / RECORD).exists():
            command = f"team-yankee train --resume --out {shlex.quote(str(folder))}"
            command += f" --ray-address {shlex.quote(ray_address)}" if ray_address else ""
            print(f"Stopped. To go on from its checkpoint: {command}", file=sys.stderr)
        raise Exit(130) from None


def print_report(report: Mapping[str, Any], folder: Path) -> None:
    print("Trained for {minutes:.1f} minutes: {steps:,} decisions in {games:,} games.\n".format(**report))
    headings = ["after", "decisions", "minutes", "trial games", "score (95%)", "promoted"]
    output.print_table(headings, map(_stage_row, report["stages"]))
    if report["results"]:
        seeds = {results["seed"] for results in report["results"].values()}
        print(f"\nThe agent on fresh games (seed {seeds.pop()}):\n")
        print_results(report["results"])
    print(f"\nThe agent, its learning curves and its logs are in {folder}")


def _stage_row(row: Mapping[str, Any]) -> list[object]:
    score, promoted = output.with_interval(row) if row["games"] else "-", "yes" if row["promoted"] else "no"
    return [row["stage"], f"{row['steps']:,}", f"{row['minutes']:.1f}", row["games"], score, promoted]


def print_results(by_opponent: Mapping[str, Any]) -> None:
    rows, sides = [], next(iter(by_opponent.values()))["sides"]
    for opponent, results in by_opponent.items():
        tallies = results["scenarios"] | ({"all": results} if len(results["scenarios"]) > 1 else {})
        for name, tally in tallies.items():
            scores = map(output.with_interval, [tally, *tally["sides"].values()])
            rows.append([opponent, name, tally["games"], *scores])
    seats = [{"us": "as US", "soviet": "as Soviet"}[side] for side in sides]
    output.print_table(["against", "scenario", "games", "score (95%)", *seats], rows, left=2)
    for results in by_opponent.values():
        output.print_incidents(results["incidents"])
