"""Writes docs/observations.md from the notes on the features: `python docs/make_observations.py`."""

import ast
import inspect
from itertools import pairwise
from pathlib import Path

from ty_env.engine import actions
from ty_env.engine.features import rows
from ty_env.engine.records.codes import MAX_UNITS
from ty_env.layout import FEATURES, ROWS

PAGE = Path(__file__).with_name("observations.md")
INTRODUCTION = f"""\
# Actions and observations

`python docs/make_observations.py` writes this page from the code.

## Action ids

An id means the same in `Game`, `View`, `Batch` and every env. The mask is exactly the list of legal ids.

| Ids | Block | Meaning |
|---|---|---|
| 0-{actions.DIRECTIONS - 1} | verbs | {", ".join(f"{verb.value} {verb.name.lower()}" for verb in actions.Verb)} |
| {actions.DIRECTIONS}-{actions.UNITS - 1} | directions | east, south-east, south-west, west, north-west, \
north-east: a step, a facing or a heading |
| {actions.UNITS}-{actions.TARGETS - 1} | units | an own unit by its row: to fire, move, react or observe with, \
or to mount |
| {actions.TARGETS}-{actions.HEXES - 1} | targets | {MAX_UNITS} enemy rows for the gun, then for the missile, then \
for the anti-aircraft roll. A shot is at a hex and a class, named by its lowest spotted row |
| from {actions.HEXES} | hexes | row x the map's width + column, counted from 0 at the north-west corner |

## Forms

All are `float32`, and are computed from what the side knows.

| `observation=` | What it is |
|---|---|
| `"entities"` | `globals`, and `units`: the side's own rows, then as many for the enemy. A unit keeps its row |
| `"planes"` | the same, and `planes`: features x height x width, with odd rows half a hex further east |
| `"flat"` | `globals` and `units` joined in one vector |

`action_features=True` adds `actions`, one row for each legal id in order, padded with zeros to `max_legal` rows.
`View.features()` and `Batch` give those rows unpadded.

## Layout

`env.layout` is JSON: the sizes `units`, `hexes`, `width`, `height`, `actions` and `max_legal`, the id
`blocks`, and the names of the `features`. Store it with a trained model. Passing it back as `layout=` gives the same
shapes and meanings in every later release, for any scenario that fits. Shorten its lists of names to get fewer
features.

## Features

"Own" is the side whose view it is. An anonymous enemy counter counts as that side's average one. Threats take
account of heights, cover and night, but not of smoke, wrecks or facing, and leave out an enemy while it moves.
"""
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
    return "\n".join([INTRODUCTION, *(section(group) + "\n" for group in FEATURES)])


if __name__ == "__main__":
    PAGE.write_text(page())
