"""A tournament's results as one HTML page that loads nothing and runs nothing."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from html import escape
from importlib.resources import files
from itertools import pairwise
from typing import Any

Results = Mapping[str, Any]
_PLOT_WIDTH, _ROW_HEIGHT = 300, 34
_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Team Yankee tournament</title>
<style>
{style}</style>
<h1>Team Yankee tournament</h1>
<p>{terms}</p>
{sections}
</html>
"""


def page(results: Results) -> str:
    sections = (_ratings, _gaps, _cross_table, _by_scenario, _biases, _forfeits, _versions)
    return _PAGE.format(
        style=(files(__package__) / "report.css").read_text(encoding="utf-8"),
        terms=escape(_terms(results)),
        sections="\n".join(section(results) for section in sections),
    )


def _terms(results: Results) -> str:
    count, suite = len(results["scenarios"]), results["suite"]
    facts = [f"{results['games']:,} games", f"{count} scenario{'s' * (count > 1)}", f"seed {results['seed']}"]
    facts += [f"suite {suite['name']}" + " (altered)" * (not suite["as_published"])] if suite else []
    facts += [f"pack {pack}" for pack in results["packs"]]
    facts += [f"{key}={value}" for key, value in results["options"].items()]
    limited = [row["name"] for row in results["ratings"] if len(row["sides"]) == 1]
    seats = "Each seed is played from both seats"
    seats += f", except by the agents that play one side: {', '.join(limited)}" if limited else ""
    return f"{', '.join(facts)}. {seats}. A draw is a half. Intervals are 95%."


def _ratings(results: Results) -> str:
    axis = _Axis(row["elo_interval"] for row in results["ratings"])
    counts = ("wins", "draws", "losses", "forfeits")
    rows = [
        [_name(row["name"]), *axis.cells(row["elo"], row["elo_interval"]), _score(row, shaded=False)]
        + [f"<td>{row[key]:,}" for key in counts]
        + [f"<td>{row['delegation']['share']:.0%}"]
        for row in results["ratings"]
    ]
    headings = [
        *map(_name, ("Agent", "Elo")),
        axis.heading(),
        *map(_name, ("Score", *map(str.title, counts), "Delegated")),
    ]
    zero = f"{results['anchor']} is rated 0" if results["anchor"] else "The mean rating is 0"
    note = f"{zero}. Each scenario's bias toward one side is allowed for."
    note += " Two bars may overlap even where a lead is sure, so compare agents by the gaps below."
    note += " Delegated is the share of an agent's decisions that a script made for it."
    return _section("Ratings", note, headings, rows)


def _gaps(results: Results) -> str:
    """Two ratings share much of their error, so their difference has an interval of its own."""
    pairs = [(ahead, behind["name"]) for ahead, behind in pairwise(results["ratings"])]
    axis = _Axis(ahead["gap"]["elo_interval"] for ahead, _ in pairs)
    rows = [
        [
            _name(ahead["name"]),
            _name(behind),
            *axis.cells(ahead["gap"]["elo"], ahead["gap"]["elo_interval"]),
            f"<td>{'sure' if ahead['gap']['elo_interval'][0] > 0 else 'not sure'}",
        ]
        for ahead, behind in pairs
    ]
    headings = [*map(_name, ("Agent", "Next", "Gap")), axis.heading(), _name("Lead")]
    note = "Each agent's lead in Elo over the next. It is sure where its interval lies above 0."
    return _section("Gaps", note, headings, rows)


def _cross_table(results: Results) -> str:
    names = [row["name"] for row in results["ratings"]]
    rows = [
        [_name(row["name"]), *(_score(row["against"][n]) if n in row["against"] else "<td>" for n in names)]
        for row in results["ratings"]
    ]
    note = "The score of the row's agent against the column's."
    return _section("Cross-table", note, list(map(_name, ["", *names])), rows, "grid")


def _by_scenario(results: Results) -> str:
    agents = results["ratings"]
    rows = [[_name(id), *(_score(row["scenarios"][id]) for row in agents)] for id in results["scenarios"]]
    headings = [_name(name) for name in ("", *(row["name"] for row in agents))]
    return _section("By scenario", "Each agent's score against all the others.", headings, rows, "grid")


def _biases(results: Results) -> str:
    axis = _Axis(row["us_bias_interval"] for row in results["scenarios"].values())
    rows = [
        [
            _name(id),
            *axis.cells(row["us_bias"], row["us_bias_interval"]),
            f"<td>{row['us_score']:.2f}<td>{'US' if row['attacker'] == 'us' else 'Soviet'}",
        ]
        for id, row in results["scenarios"].items()
    ]
    headings = [_name("Scenario"), _name("Elo"), axis.heading(), _name("US score"), _name("Attacker")]
    among = "in games of doctrine against itself" if results["bias_games"] else "among these agents"
    note = f"What playing the US is worth {among}. Below 0, the scenario favours the Soviets."
    return _section("Bias of the scenarios", note, headings, rows)


def _forfeits(results: Results) -> str:
    counts = Counter((each["agent"], each["kind"], each["message"]) for each in results["incidents"])
    if not counts:
        return "<h2>Forfeits</h2><p>None.</p>"
    rows = [_words(agent, count, kind, message) for (agent, kind, message), count in counts.most_common(50)]
    note = "Each counts as a loss. results.json lists them all, with their seeds."
    return _section("Forfeits", note, list(map(_name, ("Agent", "Games", "Kind", "Cause"))), rows, "words")


def _versions(results: Results) -> str:
    versions = results["versions"]
    rows = [_words(name, "agent", version) for name, version in versions["agents"].items()]
    rows += [_words(id, "data", version) for id, version in versions["data"].items()]
    note = f"ty-env {versions['ty_env']}, rules {versions['rules']}, {results['time_limit']:g} s a decision."
    return _section("Versions", note, list(map(_name, ("Name", "Kind", "Version"))), rows, "words")


def _section(
    title: str, note: str, headings: Sequence[str], rows: Iterable[Sequence[str]], style: str = ""
) -> str:
    body = "\n".join(f"<tr>{''.join(row)}" for row in rows)
    table = f'<table class="{style}"><thead><tr>{"".join(headings)}<tbody>\n{body}\n</table>'
    return f'<h2>{title}</h2>\n<p>{escape(note)}</p>\n<div class="scroll">{table}</div>'


def _name(text: str) -> str:
    """A long name may break after a slash or a comma."""
    return "<th>" + re.sub("(?<=[/,])", "<wbr>", escape(text))


def _words(name: str, *cells: object) -> list[str]:
    return [_name(name), *(f"<td>{escape(str(cell))}" for cell in cells)]


def _score(tally: Results, shaded: bool = True) -> str:
    score, (low, high) = tally["score"], tally["interval"]
    colour = f"var(--{'good' if score > 0.5 else 'bad'}) {abs(score - 0.5):.0%}"
    shade = f' style="background: color-mix(in srgb, {colour}, transparent)"' * shaded
    return f"<td{shade}>{score:.2f}<small>{low:.2f} to {high:.2f}</small>"


class _Axis:
    """A plot of intervals, drawn a row at a time inside a table."""

    def __init__(self, intervals: Iterable[Sequence[float]]) -> None:
        ends = [-10, 10, *(end for interval in intervals for end in interval)]
        rough = (max(ends) - min(ends)) / 6
        power = 10 ** math.floor(math.log10(rough))
        step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
        self._ticks: list[int] = [
            n * step for n in range(math.floor(min(ends) / step), math.ceil(max(ends) / step) + 1)
        ]

    def heading(self) -> str:
        labels = "".join(f'<text x="{self._x(tick)}" y="12">{tick}</text>' for tick in self._ticks)
        return f'<td class="plot"><svg width="{_PLOT_WIDTH}" height="16" aria-hidden="true">{labels}</svg>'

    def cells(self, value: float, interval: Sequence[float]) -> list[str]:
        (low, high), y = interval, _ROW_HEIGHT // 2
        marks = [
            f'<path class="{"tick" if tick else "zero"}" d="M{self._x(tick)} -8v{_ROW_HEIGHT + 16}"/>'
            for tick in self._ticks
        ]
        marks.append(f'<path class="span" d="M{self._x(low)} {y}H{self._x(high)}"/>')
        marks.append(f'<circle cx="{self._x(value)}" cy="{y}" r="5"/>')
        plot = f'<svg width="{_PLOT_WIDTH}" height="{_ROW_HEIGHT}" aria-hidden="true">{"".join(marks)}</svg>'
        return [f"<td>{round(value)}<small>{round(low)} to {round(high)}</small>", f'<td class="plot">{plot}']

    def _x(self, value: float) -> float:
        return round(_PLOT_WIDTH * (value - self._ticks[0]) / (self._ticks[-1] - self._ticks[0]), 1)
