"""Results for standard output, and progress for standard error."""

import contextlib
import json
import os
import signal
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from ty_agents.signals import signal_handlers

SIDE_NAMES = {"us": "US", "soviet": "Soviet"}
_LOG_EVERY = 10
"""Seconds between lines of progress where there is no terminal for a bar."""


def print_json(data: Any) -> None:
    print(json.dumps(data, indent=2))


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]], left: int = 1) -> None:
    """The first `left` columns are text and the rest figures."""
    from rich import box
    from rich.console import Console
    from rich.table import Table

    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for place, heading in enumerate(headings):
        table.add_column(heading, justify="left" if place < left else "right", overflow="fold")
    for row in rows:
        table.add_row(*map(str, row))
    width = None if sys.stdout.isatty() else 1000
    Console(markup=False, emoji=False, highlight=False, width=width).print(table)


def with_interval(tally: Mapping[str, Any]) -> str:
    return "{:.3f} ({:.3f}-{:.3f})".format(tally["score"], *tally["interval"])


def print_delegation(name: str, delegation: Mapping[str, Any]) -> None:
    if delegation["share"]:
        kinds = f" ({', '.join(delegation['kinds'])})" if delegation["kinds"] else ""
        print(f"A script made {delegation['share']:.1%} of the decisions of {name}{kinds}.")


def print_incidents(incidents: Sequence[Mapping[str, Any]], most: int = 8) -> None:
    counts = Counter((each["agent"], each["kind"], each["message"]) for each in incidents)
    for (agent, kind, message), count in counts.most_common(most):
        print(f"{agent} forfeited {count} game{'s' * (count > 1)} ({kind}): {message}")
    if len(counts) > most:
        print(f"{len(incidents)} forfeits in all; the JSON lists each.")


@contextlib.contextmanager
def stop_reported(otherwise: str = "no game was finished") -> Iterator[None]:
    """SIGTERM acts as Ctrl-C does. Either prints what was kept, and exits with 130."""
    try:
        with signal_handlers({signal.SIGTERM: signal.default_int_handler}):
            yield
    except KeyboardInterrupt as stop:
        print(f"Interrupted: {str(stop) or otherwise}.", file=sys.stderr)
        sys.exit(130)


@contextlib.contextmanager
def output_diverted() -> Iterator[int]:
    """Whatever agents print, from Python or from C, goes to standard error. Yields the real output."""
    sys.stdout.flush()
    real = os.dup(1)
    os.dup2(2, 1)
    try:
        with contextlib.redirect_stdout(sys.stderr):
            yield real
    finally:
        sys.stdout.flush()
        os.dup2(real, 1)
        os.close(real)


@contextlib.contextmanager
def games_progress() -> Iterator[Callable[[int, int], None]]:
    if not sys.stderr.isatty():
        yield _logger()
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Playing", total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def _logger() -> Callable[[int, int], None]:
    last = time.monotonic()

    def log(done: int, total: int) -> None:
        nonlocal last
        if time.monotonic() - last > _LOG_EVERY:
            last = time.monotonic()
            print(f"{done} of {total} games", file=sys.stderr, flush=True)

    return log
