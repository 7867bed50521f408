"""Reading CSV files as spreadsheets save them."""

import csv
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from ty_env.content.field_types import matching
from ty_env.files import ContentError, Format, Schema, Whole, content_error, read_text, shown, validated

SUFFIXES = (".csv", ".tsv", ".txt")
MAX_ROWS = 2000
MAX_CELLS = 200
"""In a row, not counting empty ones."""
_SPREADSHEET = Format("spreadsheet")
REMARKS = ("note", "notes", "remark", "remarks", "comment", "comments", "source")
"""Columns that are not read."""

_OPEN_QUOTE = 'a quote (") opens here and runs on into the lines below; close it or remove it'
_COMMENT = re.compile(r"#(?![A-Z][A-Z/0]*[!?]|N/A)")
"""A spreadsheet's error, such as #REF!, is no comment."""


class _Version(Schema):
    version: Whole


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
        raise content_error(path, (), f"more lines than the limit of {MAX_ROWS:,}")
    for delimiter in filter(text.__contains__, ",;\t|"):
        records = _records(path, text, delimiter)
        above: list[_Record] = []
        for record in records:
            if len(record.cells) > 1 and not record.starts_with_hash and is_heading(record.cells):
                return _Sheet(record, delimiter).rows(path, list(records))
            above.append(record)
        # An open quote above the heading swallows it.
        for record in above:
            lines = (line.split(delimiter, MAX_CELLS) for line in record.lines[1:])
            if any(len(cells) > 1 and is_heading(cells) for cells in lines):
                raise content_error(record.origin, (), _OPEN_QUOTE)
    raise content_error(path, (), f"has no heading row; start with {expected}")


@dataclass(frozen=True)
class _Record:
    origin: str
    lines: list[str]
    """As typed. There are several if a quoted cell holds a line break."""
    cells: list[str]

    @property
    def starts_with_hash(self) -> bool:
        return bool(_COMMENT.match(self.cells[0]))


def _records(path: Path, text: str, delimiter: str) -> Iterator[_Record]:
    # With a blank line at the end, a record with an open quote always has several lines.
    lines = [f"{line}\n" for line in (*text.split("\n"), "")]
    reader, start = csv.reader(lines, delimiter=delimiter, skipinitialspace=True), 0
    try:
        for cells in reader:
            origin = f"{path}, line {start + 1}"
            if len(cells) - cells.count("") > MAX_CELLS:
                raise content_error(origin, (), f"more columns than the limit of {MAX_CELLS}")
            if any(tidy := [cell and _cell(cell) for cell in cells]) or reader.line_num > start + 1:
                yield _Record(origin, lines[start : reader.line_num], tidy)
            start = reader.line_num
    except csv.Error as error:
        raise ContentError(f"{path}, line {start + 1}: {error}; check the quotes") from None


def _cell(text: str) -> str:
    """Without the ways of keeping a spreadsheet from taking 1-4 for a date: '1-4 and ="1-4"."""
    text = text.strip()
    if text.startswith("'"):
        return text[1:].removesuffix("'").strip()
    return text[2:-1].strip() if text.startswith('="') and text.endswith('"') else text


class _Sheet:
    """Reads the records below one heading."""

    def __init__(self, heading: _Record, delimiter: str) -> None:
        self.heading, self.delimiter = heading, delimiter
        self.names = {index: name for index, name in enumerate(heading.cells) if name}
        seen = set()
        for name in self.names.values():
            if name.casefold() in seen:
                raise content_error(heading.origin, (), f"the column {shown(name)} is given twice; keep one")
            seen.add(name.casefold())
        self.read = {index: name for index, name in self.names.items() if name.casefold() not in REMARKS}
        self.version = matching("version", self.read.values())
        self.spaced = f"{delimiter} " in heading.lines[0]

    def rows(self, path: Path, records: list[_Record]) -> list[Row]:
        for record in (self.heading, *records):
            self.check_quotes(record)
        body = [each for each in records if any(each.cells) and each.cells != self.heading.cells]
        body = [each for each in body if not self.is_comment(each)]
        if not body:
            raise content_error(path, (), "has a heading and no rows; add some")
        even = any(len(each.cells) == len(self.heading.cells) for each in body)
        for record in body if self.delimiter == "," else ():
            self.check_commas(record, even)
        return [self.row(record) for record in body]

    def separators(self, line: str) -> int:
        """In prose a space follows a comma, so such a comma counts only if the heading is typed that way."""
        return line.count(self.delimiter) - (0 if self.spaced else line.count(f"{self.delimiter} "))

    def check_quotes(self, record: _Record) -> None:
        """A cell may hold line breaks, but not the rows that follow it."""
        if len(record.lines) == 1:
            return
        try:
            list(csv.reader(record.lines, delimiter=self.delimiter, skipinitialspace=True, strict=True))
        except csv.Error:
            raise content_error(record.origin, (), _OPEN_QUOTE) from None
        whole_rows = sum(self.separators(line) >= max(self.names) for line in record.lines)
        inner = [line for cell in record.cells for line in cell.split("\n")[1:]]
        if whole_rows > 1 or any(self.separators(line) >= max(len(self.read) - 1, 1) for line in inner):
            raise content_error(record.origin, (), _OPEN_QUOTE)

    def is_comment(self, record: _Record) -> bool:
        if not record.starts_with_hash:
            return False
        if 0 in self.read or 0 not in self.names or not any(record.cells[1:]):
            return True
        if record.lines[0].startswith('"'):
            return False
        if self.separators(record.lines[0]):
            fault = f"{shown(record.cells[0])} may be a note, or may make the row a comment"
            raise content_error(
                record.origin, (), f"{fault}; put the note in double quotes, or delete the row"
            )
        return True

    def check_commas(self, record: _Record, even: bool) -> None:
        """A comma in a number moves the rest of its row one column to the right."""
        longer = len(record.cells) > len(self.heading.cells) and (even or record.cells[-1])
        for left, right in pairwise(record.cells[: MAX_CELLS + 1]):
            if left.isdigit() and (right == "000" or (longer and right.isdigit())):
                fault = (
                    "the row has more cells than the heading" if longer else f"{left},{right} is two cells"
                )
                raise content_error(
                    record.origin, (), f"{fault}; write numbers with no comma, one for each column"
                )

    def row(self, record: _Record) -> Row:
        cells = record.cells
        for index, cell in enumerate(cells):
            if cell and index not in self.names:
                fault = f"{shown(cell)} stands in a column with no heading; add one or remove it"
                raise content_error(record.origin, (), fault)
        named = {name: cells[index] if index < len(cells) else "" for index, name in self.read.items()}
        if self.version and (version := named.pop(self.version)):
            _SPREADSHEET.read(dict(validated(_Version, {"version": version}, record.origin)), record.origin)
        return Row(record.origin, named)
