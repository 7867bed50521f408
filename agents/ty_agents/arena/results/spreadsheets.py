"""A tournament's results as CSV."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ty_agents.arena.matchups import GameResult, Plan

_TOTALS = ("games", "wins", "draws", "losses", "forfeits")


def ratings(results: Mapping[str, Any]) -> str:
    headings = ["rank", "agent", "version", "elo", "elo_low", "elo_high", "score", "score_low", "score_high"]
    rows = (
        [rank, row["name"], row["version"], row["elo"], *row["elo_interval"]]
        + [round(number, 4) for number in (row["score"], *row["interval"])]
        + [row[key] for key in _TOTALS]
        + [round(row["delegation"]["share"], 4)]
        for rank, row in enumerate(results["ratings"], 1)
    )
    return _text([*headings, *_TOTALS, "delegated_share"], rows)


def games(plan: Plan, outcomes: Iterable[GameResult]) -> str:
    headings = ["scenario", "pair", "seed", "us", "soviet", "winner", "ending", "turn", "fault", "message"]
    rows = (
        [plan.battles[game.matchup.battle].id, game.matchup.pair, plan.dice_seed(game.matchup)]
        + [plan.entrants[entrant].name for entrant in game.matchup.seats]
        + [game.winner or "draw", game.ending, game.turn, *(game.fault[1:] if game.fault else ("", ""))]
        for game in outcomes
    )
    return _text(headings, rows)


def _text(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    writer = csv.writer(text := io.StringIO())
    writer.writerow(headings)
    writer.writerows(map(_formula_escaped, row) for row in rows)
    return text.getvalue()


def _formula_escaped(cell: object) -> object:
    """A spreadsheet would run text that starts like a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(tuple("=+-@\t\r")) else cell
