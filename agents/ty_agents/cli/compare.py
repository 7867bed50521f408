"""`team-yankee compare`."""

import sys
from collections.abc import Mapping
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from ty_agents.cli import options as shared
from ty_agents.cli import output


def compare(
    agents: Annotated[
        list[str],
        Argument(metavar="AGENT...", help="Folders that `train --seeds` wrote, or any other agents."),
    ],
    opponent: Annotated[str, Option(metavar="AGENT", help="The agent that every run plays.")] = "doctrine",
    scenario: shared.Scenarios = None,
    suite: shared.Suite = None,
    side: Annotated[str, Option(metavar="us|soviet|both", help="The side that the runs play.")] = "both",
    games: Annotated[
        int | None,
        Option(
            metavar="N", help="Games for each run in each scenario. By default 200, or the suite's number."
        ),
    ] = None,
    seed: shared.Seed = None,
    pack: shared.Packs = None,
    option: shared.Options = None,
    workers: shared.Workers = None,
    time_limit: shared.TimeLimit = 60,
    plot: Annotated[
        Path | None,
        Option(
            metavar="FILE", help="The figure's file: .png, .svg or .pdf. By default, a new file in runs/."
        ),
    ] = None,
    overwrite: Annotated[bool, Option("--overwrite", help="Replace the figure's file if it exists.")] = False,
    as_json: shared.AsJson = False,
) -> None:
    """Compare methods over their training seeds, with 95% intervals and a figure."""
    from ty_agents.arena import comparison
    from ty_agents.folders import numbered_paths

    if plot is None and find_spec("matplotlib"):
        plot = next(file for file in numbered_paths(Path("runs"), "compare", ".png") if not file.exists())
    stopped = output.stop_reported("the comparison was not finished")
    with stopped, output.output_diverted(), output.games_progress() as progress:
        results = comparison.compare(
            agents,
            opponent,
            scenario or None,
            games,
            suite=suite,
            side=side,
            seed=seed,
            packs=pack or (),
            options=shared.parsed_options(option),
            workers=workers,
            time_limit=time_limit,
            plot=plot,
            overwrite=overwrite,
            progress=progress,
        )
    (output.print_json if as_json else _print)(results)
    for note in results["notes"]:
        print(note, file=sys.stderr if as_json else sys.stdout)
    print(
        f"Wrote {plot}" if plot else "There is no figure, since matplotlib is not installed.", file=sys.stderr
    )


def _print(results: Mapping[str, Any]) -> None:
    versions, battles = results["versions"], results["suite"] or ", ".join(results["scenarios"])
    opponent = "{name} (version {version})".format(**versions["agents"]["opponent"])
    seat = f" as {output.SIDE_NAMES[results['side']]}" if results["side"] in output.SIDE_NAMES else ""
    print(f"Against {opponent}{seat} in {battles}; rules {versions['rules']}, seed {results['seed']}\n")
    headings = ["agent", "seeds", "decisions", "games", "score (95%)", "each seed"]
    output.print_table(headings, (_row(name, agent) for name, agent in results["agents"].items()))
    if results["differences"]:
        print()
        output.print_table(
            ["a", "b", "a - b (95%)", ""], map(_difference_row, results["differences"]), left=2
        )
    runs = [run for agent in results["agents"].values() for run in agent["runs"]]
    for run in runs:
        output.print_delegation(run["name"], run["delegation"])
    output.print_incidents([incident for run in runs for incident in run["incidents"]])


def _row(name: str, agent: Mapping[str, Any]) -> list[object]:
    steps = [run["steps"] for run in agent["runs"]]
    return [
        name,
        agent["seeds"] or "-",
        f"{sum(steps) // len(steps):,}" if all(steps) else "-",
        agent["games"],
        output.with_interval(agent) if agent["interval"] else f"{agent['score']:.3f} (too few seeds)",
        " ".join(f"{run['score']:.3f}" for run in agent["runs"]) if agent["seeds"] else "-",
    ]


def _difference_row(row: Mapping[str, Any]) -> list[object]:
    if row["interval"] is None:
        return [row["a"], row["b"], f"{row['difference']:+.3f} (too few seeds)", ""]
    low, high = row["interval"]
    verdict = "a is better" if low > 0 else "b is better" if high < 0 else "no clear difference"
    return [row["a"], row["b"], f"{row['difference']:+.3f} ({low:+.3f} to {high:+.3f})", verdict]
