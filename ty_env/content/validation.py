"""Checking a user's file of any kind, and the JSON Schema of each kind."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from ty_env.content.battle import find_sources
from ty_env.content.compile.battle_records import MOST_COUNTERS, build_records
from ty_env.content.custom.organisation import organised
from ty_env.content.custom.purchases import ForceFile, checked_purchase
from ty_env.content.json_schema import described_schema
from ty_env.content.maps.map_file import MapFile
from ty_env.content.maps.sheets import load_map
from ty_env.content.scenario.scenario_file import ScenarioFile
from ty_env.content.shipped import value_at, variants_of
from ty_env.content.units.combat_table import (
    CombatTableFile,
    is_combat_heading,
    read_combat_table,
    shipped_combat_table,
)
from ty_env.content.units.pack_units import pack_units
from ty_env.content.units.spreadsheets import is_spreadsheet, read_rows
from ty_env.content.units.unit_table import UnitsFile, is_units_heading, read_changes
from ty_env.files import ContentError, File, content_error, keyword, read_yaml, shown, suggestion

_RECIPE = "ty-env recipe"


class _Kind(NamedTuple):
    model: type[File]
    own_keys: tuple[str, ...]
    """Keys that tell this kind from the others, where a file does not state its format."""
    summarise: Callable[[Path], str]


def json_schemas() -> dict[str, dict[str, Any]]:
    """Describe the files that users write, for editors and other tools.

    The schemas describe each key, in its proper spelling. The reader also accepts other spellings.

    Returns:
        A JSON Schema for each of `scenario`, `map`, `units`, `combat_table` and `force`.
    """
    return {name: described_schema(kind.model) for name, kind in _KINDS.items()}


def validate(path: str | os.PathLike[str]) -> str:
    """Check a scenario, map, unit table, combat table or force file.

    Args:
        path: The file. Its kind is taken from its `format`, or else from its keys or column headings.

    Returns:
        One line that says what kind of file it is and what it holds.

    Raises:
        ContentError: The file cannot be used. The message names the line and says how to fix it.
    """
    file = Path(path)
    kind = _kind_of(file)
    try:
        return f"{kind.replace('_', ' ')}: {_KINDS[kind].summarise(file)}"
    except ContentError as error:
        if str(error).startswith(str(file)):
            raise
        raise content_error(file, (), str(error)) from None


def is_recipe(path: str | os.PathLike[str]) -> bool:
    """Whether the file is a training recipe, which `ty_agents` checks."""
    data = None if is_spreadsheet(Path(path)) else read_yaml(path)
    stated = value_at(data, "format")
    return value_at(data, "stages") is not None if stated is None else keyword(stated) == keyword(_RECIPE)


def _kind_of(path: Path) -> str:
    if is_spreadsheet(path):
        expected = "type,gun,defense for unit types, or die,1-4,1-3,... for the combat table"
        rows = read_rows(path, lambda cells: is_units_heading(cells) or is_combat_heading(cells), expected)
        return "units" if is_units_heading(list(rows[0].cells)) else "combat_table"
    data = read_yaml(path)
    formats = {kind.model.FORMAT.name: name for name, kind in _KINDS.items()}
    if (stated := value_at(data, "format")) is not None:
        kinds = [kind for name, kind in formats.items() if keyword(name) == keyword(stated)]
        fault = f"cannot check {shown(stated)}; {suggestion(stated, [*formats, _RECIPE])}"
        if keyword(stated) == keyword(_RECIPE):
            fault = "this is a training recipe; check it with the command `team-yankee validate`"
    else:
        kinds = [
            name for name, kind in _KINDS.items() for key in kind.own_keys if value_at(data, key) is not None
        ]
        fault = f"missing; add this key, and {suggestion('', formats)}"
    if not kinds:
        raise content_error(path, ("format",), fault)
    return kinds[0]


def _counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def _scenario(path: Path) -> str:
    sources = find_sources(path, {})
    us, soviet = (len(oob.members) for oob in build_records(sources).orders_of_battle)
    variants = variants_of(read_yaml(path))
    for name in variants:
        build_records(find_sources(f"{path}#{name}", {}))
    scenario, ground = sources.scenario, sources.map
    facts = (
        scenario.title,
        f"{_counted(scenario.turns, 'turn')} on {ground.width} x {ground.height} hexes",
        f"{us} US and {soviet} Soviet counters",
        _counted(len(variants), "variant"),
        f"data {sources.data_hash}",
    )
    return ", ".join(facts)


def _map(path: Path) -> str:
    ground = load_map(path)
    return f"{ground.width} x {ground.height} hexes, {_counted(len(ground.places), 'named place')}"


def _units(path: Path) -> str:
    shipped = pack_units()
    types = shipped.changed(read_changes(path, shipped)).types
    changed = [name for name, kind in shipped.types.items() if kind.model_dump() != types[name].model_dump()]
    added = [name for name in types if name not in shipped.types]
    return f"changes {', '.join(changed) or 'no type'}; adds {', '.join(added) or 'no type'}"


def _combat_table(path: Path) -> str:
    rows, shipped = read_combat_table(path), shipped_combat_table()
    changed = sum(
        ours != theirs for die in rows for ours, theirs in zip(shipped[die], rows[die], strict=True)
    )
    kept = f"; rows {', '.join(die for die in shipped if die not in rows)} stay as shipped"
    return f"changes {_counted(changed, 'result')}{kept * (len(rows) < len(shipped))}"


def _force(path: Path) -> str:
    purchase = checked_purchase(read_yaml(path), path)
    file = purchase.file
    morale = organised(purchase, MOST_COUNTERS[file.size]).morale
    assert morale
    return (
        f"{file.side}, {file.size}, {file.mission.replace('_', ' ')}, {file.quality}: "
        f"{purchase.tenths / 10:g} of {purchase.budget} points, "
        f"hesitates at {morale.hesitation} and breaks at {morale.breaking}"
    )


_KINDS = {
    "scenario": _Kind(ScenarioFile, ("attacker", "based_on"), _scenario),
    "map": _Kind(MapFile, ("terrain",), _map),
    "units": _Kind(UnitsFile, ("types",), _units),
    "combat_table": _Kind(CombatTableFile, ("rows",), _combat_table),
    "force": _Kind(ForceFile, ("buy",), _force),
}
