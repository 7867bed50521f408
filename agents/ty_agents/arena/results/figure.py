"""The figure of a comparison: learning curves averaged over seeds, beside the final scores."""

import io
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter

from ty_agents.agent import printable
from ty_agents.arena.results.seeds import SeedMean
from ty_env.files import write_atomically

Curve = Sequence[Mapping[str, Any]]
"""A run's scores on fresh games, as `curve` in its report."""
_SUFFIXES = (".png", ".svg", ".pdf")


def check_suffix(file: Path) -> None:
    if file.suffix.lower() not in _SUFFIXES:
        raise ValueError(f"{file}: the name of a figure must end in .png, .svg or .pdf")


def plain_label(text: str) -> str:
    """Matplotlib would read the text between two dollar signs as a formula."""
    return printable(text).replace("$", r"\$")


def save_figure(figure: Figure, file: Path, dpi: int) -> None:
    picture = io.BytesIO()
    figure.savefig(picture, format=file.suffix[1:].lower(), dpi=dpi)
    write_atomically(file, picture.getvalue())


def draw_comparison(file: Path, results: Mapping[str, Any], curves: Mapping[str, Sequence[Curve]]) -> None:
    """`curves` has each run's, by the name of its method."""
    colours = {name: f"C{place}" for place, name in enumerate(results["agents"])}
    drawn = {name: runs for name, runs in curves.items() if all(runs)}
    opponent = _shared_opponent(drawn, results["opponent"])
    widths = [6.0] * (opponent is not None) + [max(3.2, 0.9 * len(colours))]
    figure = Figure((sum(widths) + 0.6, 4.2), layout="constrained")
    panels = figure.subplots(1, len(widths), sharey=True, width_ratios=widths, squeeze=False)[0]
    if opponent is not None:
        lines = [_draw_curve(panels[0], runs, opponent, colours[name]) for name, runs in drawn.items()]
        panels[0].legend(lines, [plain_label(name) for name in drawn], loc="lower right", frameon=False)
        panels[0].set(title=plain_label(f"During training, against {opponent}"), xlabel="decisions")
        panels[0].xaxis.set_major_formatter(EngFormatter(sep=""))
        panels[0].margins(x=0)
    _draw_scores(panels[-1], results, colours)
    panels[0].set(ylabel="score on fresh games (mean of seeds, 95%)", ylim=(0, 1.01))
    for panel in panels:
        panel.grid(axis="y", color="0.92")
        panel.set_axisbelow(True)
        panel.spines[["top", "right"]].set_visible(False)
    save_figure(figure, file, dpi=150)


def _shared_opponent(curves: Mapping[str, Sequence[Curve]], wanted: str) -> str | None:
    """The comparison's opponent if every run was measured against it, or else another that they share."""
    met = [set(point["scores"]) for runs in curves.values() for curve in runs for point in curve]
    shared = set.intersection(*met) if met else set()
    return wanted if wanted in shared else min(shared, default=None)


def _draw_curve(panel: Any, runs: Sequence[Curve], opponent: str, colour: str) -> Any:
    """The runs' points lie at slightly different steps, so each is interpolated to the shortest run's."""
    steps = [point["steps"] for point in min(runs, key=lambda curve: curve[-1]["steps"])]
    tallies = []
    for curve in runs:
        own, found = [point["steps"] for point in curve], [point["scores"][opponent] for point in curve]
        columns = np.array([[each["score"], *each["interval"]] for each in found]).T
        panel.plot(own, columns[0], color=colour, lw=0.5, alpha=0.5)
        rows = np.array([np.interp(steps, own, column) for column in columns]).T.tolist()
        tallies.append([{"score": score, "interval": interval} for score, *interval in rows])
    means = [SeedMean.of(point) for point in zip(*tallies, strict=True)]
    if all(bands := [mean.interval() for mean in means]):
        panel.fill_between(steps, *np.array(bands).T, color=colour, alpha=0.15, lw=0)
    return panel.plot(steps, [mean.score for mean in means], color=colour, lw=2)[0]


def _draw_scores(panel: Any, results: Mapping[str, Any], colours: Mapping[str, str]) -> None:
    labels = []
    for place, (name, agent) in enumerate(results["agents"].items()):
        margins = agent["interval"] and np.abs(np.subtract(agent["interval"], agent["score"]))[:, None]
        panel.errorbar(place, agent["score"], margins, fmt="o", capsize=4, color=colours[name], clip_on=False)
        scores = [run["score"] for run in agent["runs"]] if agent["seeds"] > 1 else []
        panel.plot([place + 0.15] * len(scores), scores, ".", color=colours[name], alpha=0.5)
        seeds = f"{agent['seeds']} seed{'s' * (agent['seeds'] > 1)}" if agent["seeds"] else "fixed"
        labels.append(plain_label(f"{name[-24:]}\n{seeds}"))
    slant = {"rotation": 30, "ha": "right"} if max(map(len, results["agents"])) > 12 else {}
    panel.set_xticks(range(len(labels)), labels, fontsize="small", **slant)
    panel.set(title=plain_label(f"Final, against {results['opponent']}"), xlim=(-0.5, len(labels) - 0.5))
    panel.tick_params(labelleft=True)
