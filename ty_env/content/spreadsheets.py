"""CSV as spreadsheets save it."""

import csv
import io
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from ty_env.content.formats import Format
from ty_env.content.parts import matching
from ty_env.content.reading import ContentError, mistake, read_text, shown

SUFFIXES = (".csv", ".tsv", ".txt")
MAX_ROWS = 2000
_SPREADSHEET = Format("spreadsheet")
REMARKS = ("note", "notes", "remark", "remarks", "comment", "comments", "source")
"""Columns that are not read."""

_COMMENT = re.compile(r"#(?![A-Z][A-Z/0]*[!?]|N/A)")
"""A spreadsheet's error, such as #REF!, is no comment."""


@dataclass(frozen=True)
class Row:
    origin: str
    """The file and line, for messages."""
    cells: dict[str, str]
    """By the heading of the column."""


def is_spreadsheet(path: Path) -> bool:
    return path.suffix.casefold() in SUFFIXES


def read_rows(path: Path, is_heading: Callable[[list[str]], bool], expected: str) -> list[Row]:
    """The rows below the heading. Titles above it, comments and blank rows are passed over."""
    text = read_text(path)
    if text.count("\n") > MAX_ROWS:
        raise mistake(path, (), f"more lines than the limit of {MAX_ROWS:,}")
    for delimiter in ",;\t|":
        lines = _lines(path, text, delimiter)
        for index, (number, cells) in enumerate(lines):
            if len(cells) > 1 and is_heading(cells):
                _check_heading(f"{path}, line {number}", cells)
                body = [line for line in lines[index + 1 :] if line[1] != cells]
                if not body:
                    raise mistake(path, (), "has a heading and no rows; add some")
                return [_row(f"{path}, line {at}", cells, values) for at, values in body]
    raise mistake(path, (), f"has no heading row; start with {expected}")


def _lines(path: Path, text: str, delimiter: str) -> list[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        lines = [(reader.line_num, [_cell(cell) for cell in cells]) for cells in reader]
    except csv.Error as error:
        raise ContentError(f"{path}, line {reader.line_num}: {error}; check the quotes") from None
    return [(number, cells) for number, cells in lines if any(cells) and not _COMMENT.match(cells[0])]


def _cell(text: str) -> str:
    """Without the ways of keeping a spreadsheet from taking 1-4 for a date: '1-4 and ="1-4"."""
    return re.sub(r"""^="(.*)"$|^'(.*?)'?$""", r"\1\2", text.strip()).strip()


def _check_heading(origin: str, heading: list[str]) -> None:
    seen = set()
    for name in filter(None, heading):
        if name.casefold() in seen:
            raise mistake(origin, (), f"the column {shown(name)} is given twice; keep one")
        seen.add(name.casefold())


def _row(origin: str, heading: list[str], cells: list[str]) -> Row:
    for index, cell in enumerate(cells):
        if cell and not "".join(heading[index : index + 1]):
            raise mistake(
                origin, (), f"{shown(cell)} stands in a column with no heading; add one or remove it"
            )
    padded = cells + [""] * (len(heading) - len(cells))
    named = {
        name: cell
        for name, cell in zip(heading, padded, strict=False)
        if name.casefold() not in ("", *REMARKS)
    }
    if (column := matching("version", named)) and (version := named.pop(column)):
        _SPREADSHEET.read({"version": version}, origin)
    return Row(origin, named)
