"""The unit types and gear that the rule packs add to the shipped table."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any

from ty_env.content.field_types import PACK_DATA
from ty_env.content.units.unit_table import UnitTable, changes_from, shipped_units


@cache
def pack_units(house_sheet: bool = False) -> UnitTable:
    """The added types are spare: a battle holds only those that it names."""
    if house_sheet:
        return pack_units().changed(changes_from(PACK_DATA / "house" / "units.yaml"), spare=True)
    table = shipped_units()
    for path in sorted((PACK_DATA / "units").glob("*.yaml"), key=lambda path: (path.stem != "library", path)):
        table = table.changed(changes_from(path), spare=True)
    return table


def _words_in(data: Any) -> Iterator[str]:
    if isinstance(data, str):
        yield from (data, *data.split(","))
    elif isinstance(data, dict | list | tuple):
        for part in data.items() if isinstance(data, dict) else data:
            yield from _words_in(part)


def without_unused_types(table: UnitTable, data: Any) -> UnitTable:
    """Without the spare types that neither this plain data nor the gear of a kept type names."""
    if not table.spare:
        return table
    wanted = [*table.stated.keys() - table.spare, *filter(table.knows, set(_words_in(data)))]
    kept: set[str] = set()
    while wanted:
        if (name := table.find(wanted.pop())) not in kept:
            kept.add(name)
            wanted += table.named_by(name)
    return _only(table, frozenset(kept))


@lru_cache(maxsize=64)
def _only(table: UnitTable, kept: frozenset[str]) -> UnitTable:
    return UnitTable({name: table.values(name) for name in table.stated if name in kept})
