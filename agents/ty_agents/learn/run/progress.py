"""Showing a run's progress: a bar, TensorBoard logs, and a picture of the learning curves."""

import sys
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn
from torch.utils.tensorboard import SummaryWriter

from ty_agents.arena.results.figure import plain_label, save_figure
from ty_agents.learn.checkpoints import Counters

LOG_EVERY = 15
"""Seconds between lines of progress where there is no terminal for a bar."""
History = Sequence[Mapping[str, float]]


def running_score(history: History, names: Sequence[str]) -> float | None:
    games = sum(row.get(f"games/{name}", 0) for row in history for name in names)
    points = sum(
        row.get(f"games/{name}", 0) * row.get(f"score/{name}", 0) for row in history for name in names
    )
    return points / games if games else None


def _pairings(history: History) -> list[str]:
    return sorted({key.removeprefix("score/") for row in history for key in row if key.startswith("score/")})


class ProgressLogger:
    """`learners` has the counters of the run's learner, or of a pair's two, by their folders."""

    def __init__(self, learners: Mapping[Path, Counters], quiet: bool) -> None:
        self._learners = learners
        self._boards: list[Any] = [
            SummaryWriter(str(folder / "tensorboard"), purge_step=sum(counters.steps) + 1, flush_secs=10)
            for folder, counters in learners.items()
        ]
        self._quiet, self._logged = quiet, time.monotonic()
        columns = BarColumn(20), TimeElapsedColumn(), TextColumn("{task.description}", markup=False)
        hidden = quiet or not sys.stderr.isatty()
        self._bar = Progress(*columns, console=Console(stderr=True), transient=True, disable=hidden)
        self._task = self._bar.add_task("Starting", total=1.0)
        self._bar.start()

    def update(self, kind: str, progress: float) -> None:
        """Show each learner's latest update."""
        steps, speed, scores = 0.0, 0.0, []
        for board, (folder, counters) in zip(self._boards, self._learners.items(), strict=True):
            row, recent = counters.history[-1], counters.history[-10:]
            for name, figure in row.items():
                if name != "steps" and not name.startswith("games/"):
                    board.add_scalar(name if "/" in name else f"train/{name}", figure, row["steps"])
            steps, speed = steps + row["steps"], speed + row["decisions_per_second"]
            if (score := running_score(recent, _pairings(recent))) is not None:
                label = folder.name if len(self._boards) > 1 else "scoring"
                scores.append(f", {label} {score:.2f}")
        words = f"{kind} {progress:4.0%}, {steps:,.0f} decisions, {speed:,.0f} a second{''.join(scores)}"
        self._bar.update(self._task, completed=progress, description=words)
        if time.monotonic() - self._logged >= LOG_EVERY:
            self.say(words)

    def log_evaluations(self) -> None:
        """Log each learner's latest scores on fresh games."""
        for board, counters in zip(self._boards, self._learners.values(), strict=True):
            row = counters.evaluations[-1]
            for name, tally in row["scores"].items():
                board.add_scalar(f"eval_score/{name}", tally["score"], row["steps"])

    def say(self, words: str) -> None:
        self._bar.update(self._task, description=words)
        if self._bar.disable and not self._quiet:
            self._logged = time.monotonic()
            print(words, file=sys.stderr, flush=True)

    def close(self) -> None:
        if not self._bar.disable:
            self._bar.stop()
        for board in self._boards:
            board.close()


def draw_curves(file: Path, counters: Counters, kinds: Sequence[str]) -> None:
    figure, history = Figure((9, 6), layout="constrained"), counters.history
    panels = figure.subplot_mosaic(
        [["score"] * 2, ["entropy", "value_loss"]], height_ratios=[2, 1], sharex=True
    )
    _draw_scores(panels["score"], counters)
    for name, title in (("entropy", "Entropy of the policy"), ("value_loss", "Error of the value")):
        rows = [row for row in history if name in row]
        panels[name].plot(
            [row["steps"] / 1e6 for row in rows], [row[name] for row in rows], color="0.3", lw=1
        )
        panels[name].set(title=title, xlabel="millions of decisions", ylim=(0, None))
    for kind, steps, end in zip(kinds, counters.steps, np.cumsum(counters.steps), strict=True):
        if steps:
            panels["score"].text((end - steps / 2) / 1e6, 0.97, kind, ha="center", va="top")
            for panel in panels.values():
                panel.axvline(end / 1e6, color="0.8", lw=1, zorder=0)
    save_figure(figure, file, dpi=100)


def _draw_scores(panel: Any, counters: Counters) -> None:
    history = counters.history
    window, colours = max(len(history) // 40, 3), dict[str, str]()
    spans = [history[start : start + window] for start in range(0, len(history), window)]
    for name in _pairings(history):
        side, _, opponent = name.partition(" ")
        scores = [running_score(span, [name]) for span in spans]
        panel.plot(
            [span[-1]["steps"] / 1e6 for span in spans],
            [np.nan if score is None else score for score in scores],
            ".-" if side == "us" else ".--",
            color=colours.setdefault(opponent, f"C{len(colours)}"),
            label=plain_label(f"{'US' if side == 'us' else 'Soviet'} {opponent}"),
        )
    if trials := [row for row in counters.trials if row["games"]]:
        margins = np.abs([np.subtract(row["interval"], row["score"]) for row in trials]).T
        places = [row["steps"] / 1e6 for row in trials], [row["score"] for row in trials]
        panel.errorbar(*places, margins, fmt="ko", capsize=3, label="trial on fresh games (95%)")
    panel.axhline(0.5, color="0.8", lw=1, zorder=0)
    panel.set(title="Score in training games", xlim=(0, 1.02 * sum(counters.steps) / 1e6), ylim=(0, 1))
    panel.tick_params(labelbottom=True)
    if panel.get_legend_handles_labels()[0]:
        panel.legend(loc="lower left", fontsize="small", ncols=2)
