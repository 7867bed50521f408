"""Writes the tables of docs/observations.md from the notes on the features."""

import ast
import inspect
from itertools import pairwise
from pathlib import Path

from ty_env.engine.features import rows
from ty_env.layout import FEATURES, ROWS

PAGE = Path(__file__).with_name("observations.md")
MARK = "<!-- `python docs/make_observations.py` writes the rest from the code. -->\n"
TITLES = {"globals": "Globals", "units": "Unit rows", "actions": "Action rows", "planes": "Planes"}


def section(group: str) -> str:
    tree = ast.parse(inspect.getsource(rows))
    (record,) = (node for node in tree.body if getattr(node, "name", "") == ROWS[group].__name__)
    notes = {
        field.target.id: note.value.value
        for field, note in pairwise(record.body)
        if isinstance(field, ast.AnnAssign)
    }
    lines = [f"| `{name}` | {notes[name]} |" for name in FEATURES[group] if not name.startswith("decision_")]
    if "decision" in notes:
        kinds = ", ".join(f"`{name[9:]}`" for name in FEATURES[group] if name.startswith("decision_"))
        lines.append(f"| `decision_*` | {notes['decision']} One each for {kinds}. |")
    about = ast.get_docstring(record)
    table = "\n".join(["| Name | Meaning |", "|---|---|", *lines])
    return "\n\n".join(part for part in (f"### {TITLES[group]}", about, table) if part)


def page() -> str:
    prose = PAGE.read_text().partition(MARK)[0]
    return "\n".join([prose + MARK, *(section(group) + "\n" for group in FEATURES)])


if __name__ == "__main__":
    PAGE.write_text(page())
