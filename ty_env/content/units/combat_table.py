"""The combat results table."""

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from ty_env.content.field_types import DATA
from ty_env.content.units.spreadsheets import Row, is_spreadsheet, read_rows
from ty_env.engine.records.codes import Result
from ty_env.files import File, Format, Keyword, Origin, Where, content_error, read_yaml, shown, whole_number

ODDS = ("1-4", "1-3", "1-2", "1-1", "3-2", "2-1", "3-1", "4-1", "5-1")
DICE = ("1", "2", "3", "4", "5", "6")
MISS = "."
_DIE_HEADING = re.compile(r"\s*(die|roll|die[\s_-]+roll)\s*", re.IGNORECASE)

CombatTable = dict[str, list[str]]
"""Nine results for each face of the die."""


def _split(value: Any) -> Any:
    return re.split(" ?[,;|] ?| ", " ".join(value.split())) if isinstance(value, str) else value


Cells = Annotated[list[str | None], BeforeValidator(_split), Field(max_length=100)]


class CombatTableFile(File):
    """Changes to the shipped combat table."""

    FORMAT = Format("ty-env combat table")
    rows: dict[str, Cells] = Field(min_length=1)
    """For each roll of the die, the nine results from 1-4 to 5-1. A row that is left out stays as shipped."""
    origins: dict[str, Annotated[Literal["printed", "errata", "fan_sheet", "reconstructed"], Keyword]] = (
        Field(default={})
    )
    """Where each row came from. It does not affect play."""


def checked_rows(rows: Mapping[str, list[str | None]], origin: Origin, where: Where) -> CombatTable:
    table = {}
    for die, cells in rows.items():
        place = (*where, die)
        if die not in DICE:
            raise content_error(
                origin, place, f"{shown(die)} is not a face of the die; number the rows 1 to 6"
            )
        if len(cells) != len(ODDS):
            fix = f"give one for each of {', '.join(ODDS)}, with a dot for no effect"
            raise content_error(origin, place, f"{len(cells)} results, not {len(ODDS)}; {fix}")
        table[die] = [_result(cell, odds, origin, place) for cell, odds in zip(cells, ODDS, strict=True)]
    return table


def _result(cell: str | None, odds: str, origin: Origin, where: Where) -> str:
    text = (cell or "").upper().replace("/", "")
    if text in (MISS, "-", "\u2013", "\u2014", "MISS"):
        return MISS
    if text not in ("X", "D", "P", "DP"):
        fault = f"{shown(cell)} at {odds} is not a result" if cell else f"the cell at {odds} is empty"
        raise content_error(origin, where, f"{fault}; write X, D, P, DP, or a dot for no effect")
    return text


def is_combat_heading(cells: list[str]) -> bool:
    return any(map(_DIE_HEADING.fullmatch, cells))


def read_combat_table(path: Path) -> CombatTable:
    if not is_spreadsheet(path):
        return checked_rows(CombatTableFile.read(read_yaml(path), path).rows, path, ("rows",))
    table: CombatTable = {}
    for row in read_rows(path, is_combat_heading, ",".join(("die", *ODDS))):
        die, cells = _spreadsheet_row(path, row)
        if die in table:
            raise content_error(row.origin, (), f"a second row for die {die}; keep one")
        table |= checked_rows({die: cells}, row.origin, ("die",))
    return table


def _spreadsheet_row(path: Path, row: Row) -> tuple[str, list[str | None]]:
    die = next(name for name in row.cells if is_combat_heading([name]))
    others = {name: cell for name, cell in row.cells.items() if name != die}
    columns = {
        re.sub(r"(?<=\d)\s*+(?:[:_\u2013-]|to)?\s*+(?=\d)", "-", name): cell for name, cell in others.items()
    }
    for name in columns:
        if name not in ODDS:
            fix = "if a spreadsheet has turned the odds into dates, head the columns 1 to 4, 1 to 3 and so on"
            raise content_error(path, (), f"the column {shown(name)} is not one of {', '.join(ODDS)}; {fix}")
    if len(others) != len(ODDS) or len(columns) != len(ODDS):
        raise content_error(path, (), f"needs one column for each of {', '.join(ODDS)}")
    face = row.cells[die]
    with suppress(ValueError):
        face = str(whole_number(face))
    return face, [columns[odds] for odds in ODDS]


@cache
def shipped_combat_table() -> CombatTable:
    return read_combat_table(DATA / "combat_table.yaml")


def result_codes(table: CombatTable) -> list[list[Result]]:
    return [[Result.MISS if cell == MISS else Result[cell] for cell in table[die]] for die in DICE]
