"""`team-yankee train`, and train.py."""

import contextlib
import re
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

_MOST_ROWS = 10
"""For the generated battles of one size, in the closing table."""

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
    from ty_agents.learn.recipe import default_recipe, read_recipe
    from ty_agents.learn.run.folder import is_vacant
    from ty_agents.learn.run.resuming import resumed_recipe

    folder = out or default_folder(config.stem if config else "run", resume)
    if resume and (config is None or not is_vacant(folder)):
        recipe, written = resumed_recipe(folder, config)
    else:
        recipe = written = read_recipe(config) if config else default_recipe()
    recipe = recipe.changed(scenarios=scenario or None, minutes=minutes, steps=steps, seed=seed, side=side)
    options = recipe.options | shared.parsed_options(option) if option else None
    recipe = recipe.changed(packs=pack or None, options=options)
    if config and not resume:
        from ty_agents.learn.training import check

        check(recipe, config)
    report = run(recipe.with_workers(workers), written, folder, resume, ray_address)
    if as_json:
        output.print_json(report)
    else:
        print_report(report, folder)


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
    recipe: "Recipe", written: "Recipe", folder: Path, resume: bool, ray_address: str | None = None
) -> dict[str, Any]:
    from ty_agents.learn import training
    from ty_agents.learn.collect.workers import ThreadWorkers
    from ty_agents.learn.ray_workers import on_ray
    from ty_agents.learn.run.folder import RECORD

    training.keep_freed_memory()
    factory = contextlib.nullcontext(ThreadWorkers) if ray_address is None else on_ray(ray_address, recipe)
    try:
        with output.output_diverted(), factory as make_workers:
            return training.run(recipe, written, folder, resume, False, make_workers)
    except KeyboardInterrupt:
        if (folder / RECORD).exists():
            command = f"team-yankee train --resume --out {shlex.quote(str(folder))}"
            command += f" --ray-address {shlex.quote(ray_address)}" if ray_address else ""
            print(f"Stopped. To go on from its checkpoint: {command}", file=sys.stderr)
        raise Exit(130) from None


def print_report(report: Mapping[str, Any], folder: Path) -> None:
    print("Trained for {minutes:.1f} minutes: {steps:,} decisions in {games:,} games.\n".format(**report))
    headings = ["after", "decisions", "minutes", "trial games", "score (95%)", "gain", "promoted"]
    output.print_table(headings, map(_stage_row, report["stages"]))
    if failed := report["failed_games"]:
        print(f"\nAn opponent or teacher failed in {failed:,} more training games, which have no score.")
    if report["results"]:
        seeds = {results["seed"] for results in report["results"].values()}
        print(f"\nThe agent on fresh games (seed {seeds.pop()}):\n")
        print_results(report["results"])
    print(f"\nThe agent, its learning curves and its logs are in {folder}")


def _stage_row(row: Mapping[str, Any]) -> list[object]:
    score, promoted = output.with_interval(row) if row["games"] else "-", "yes" if row["promoted"] else "no"
    gain = "-" if row.get("gain") is None else f"{row['gain']:+.3f}"
    return [row["stage"], f"{row['steps']:,}", f"{row['minutes']:.1f}", row["games"], score, gain, promoted]


def print_results(by_opponent: Mapping[str, Any]) -> None:
    seats = {side: f"as {name}" for side, name in output.SIDE_NAMES.items()}
    rows, sides = [], [side for side in seats if any(side in each["sides"] for each in by_opponent.values())]
    for opponent, results in by_opponent.items():
        tallies = _with_ranges_pooled(results["scenarios"])
        for name, tally in (tallies | ({"all": results} if len(tallies) > 1 else {})).items():
            parts = [tally, *map(tally["sides"].get, sides)]
            rows.append(
                [opponent, name, tally["games"], *(output.with_interval(p) if p else "-" for p in parts)]
            )
    output.print_table(
        ["against", "scenario", "games", "score (95%)", *(seats[side] for side in sides)], rows, left=2
    )
    for results in by_opponent.values():
        output.print_incidents(results["incidents"])


def _with_ranges_pooled(scenarios: Mapping[str, Any]) -> dict[str, Any]:
    """One row for each size of generated battle, where there would otherwise be dozens."""
    groups: dict[str, dict[str, Any]] = {}
    for name, tally in scenarios.items():
        found = re.match(r"generated\.[a-z]+", name)
        groups.setdefault(found[0] if found else name, {})[name] = tally
    rows: dict[str, Any] = {}
    for name, group in groups.items():
        if len(group) <= _MOST_ROWS:
            rows |= group
            continue
        tallies = list(group.values())
        sides = {side: _pooled([each["sides"][side] for each in tallies]) for side in tallies[0]["sides"]}
        rows[f"{name} ({len(group)} battles)"] = _pooled(tallies) | {"sides": sides}
    return rows


def _pooled(tallies: list[Any]) -> dict[str, Any]:
    """The battles are a sample of their range, so each counts as one observation."""
    from ty_agents.arena.results.scores import interval

    scores = [tally["score"] for tally in tallies]
    games = sum(tally["games"] for tally in tallies)
    return {"games": games, "score": sum(scores) / len(scores), "interval": interval(scores)}
