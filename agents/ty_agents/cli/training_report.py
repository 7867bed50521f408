"""A training run's report as tables."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ty_agents.cli import output

_MOST_ROWS = 10
"""For the generated battles of one size, in the closing table."""


def print_report(report: Mapping[str, Any], folder: Path) -> None:
    print("Trained for {minutes:.1f} minutes: {steps:,} decisions in {games:,} games.\n".format(**report))
    headings = ["after", "decisions", "minutes", "trial games", "score (95%)", "gain", "promoted"]
    output.print_table(headings, map(_stage_row, report["stages"]))
    if failed := report["failed_games"]:
        print(f"\nAn opponent or teacher failed in {failed:,} more training games, which have no score.")
    if report.get("cross_table"):
        _print_cross_table(report["cross_table"])
    if report["results"]:
        seeds = {results["seed"] for results in report["results"].values()}
        print(f"\nThe agent on fresh games (seed {seeds.pop()}):\n")
        _print_results(report["results"])
    print(f"\nThe agent, its learning curves and its logs are in {folder}")


def _stage_row(row: Mapping[str, Any]) -> list[object]:
    score, promoted = output.with_interval(row) if row["games"] else "-", "yes" if row["promoted"] else "no"
    gain = "-" if row.get("gain") is None else f"{row['gain']:+.3f}"
    stage = f"{row['stage']} ({output.SIDE_NAMES[row['side']]})" if "side" in row else row["stage"]
    return [stage, f"{row['steps']:,}", f"{row['minutes']:.1f}", row["games"], score, gain, promoted]


def _print_cross_table(table: Mapping[str, Any]) -> None:
    games = table["us_scores"][0][0]["games"]
    print(f"\nThe US's score between checkpoints, named by their decisions ({games} games each):\n")
    rows = (
        [f"{us['steps']:,}", *(f"{cell['score']:.2f}" if cell["games"] else "-" for cell in cells)]
        for us, cells in zip(table["us"], table["us_scores"], strict=True)
    )
    output.print_table(["US \\ Soviet", *(f"{each['steps']:,}" for each in table["soviet"])], rows, left=0)


def _print_results(by_opponent: Mapping[str, Any]) -> None:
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
