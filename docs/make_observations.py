"""Writes the tables of docs/observations.md from the notes on the features."""

import inspect
from pathlib import Path

from ty_env.engine.records.notes import notes_of
from ty_env.layout import FEATURES, ROWS, SERIES

PAGE = Path(__file__).with_name("observations.md")
MARK = "<!-- `python docs/make_observations.py` writes the rest from the code. -->\n"
TITLES = {"globals": "Globals", "units": "Unit rows", "actions": "Action rows", "planes": "Planes"}


def section(group: str) -> str:
    lines = []
    for name, note in notes_of(ROWS[group]).items():
        kinds = ", ".join(f"`{kind}`" for kind in SERIES.get(name, ()))
        lines.append(f"| `{name}_*` | {note} One each for {kinds}. |" if kinds else f"| `{name}` | {note} |")
    about = inspect.cleandoc(ROWS[group].__doc__ or "")
    table = "\n".join(["| Name | Meaning |", "|---|---|", *lines])
    return "\n\n".join(part for part in (f"### {TITLES[group]}", about, table) if part)


def page() -> str:
    prose = PAGE.read_text().partition(MARK)[0]
    return "\n".join([prose + MARK, *(section(group) + "\n" for group in FEATURES)])


if __name__ == "__main__":
    PAGE.write_text(page())
