"""The table of unit types: the shipped one, users' changes to it, and the `Kind` records."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from pydantic import Field

from ty_env.content.field_types import DATA, PACK_DATA, Name, bare, matching
from ty_env.content.options.pack_fields import fill_record
from ty_env.content.units.spreadsheets import is_spreadsheet, read_rows
from ty_env.content.units.unit_types import NUMBERS, ORIGINS, TYPE_KEYS, Entry, UnitType, gap_in
from ty_env.engine.records.board import Kind
from ty_env.engine.records.codes import MAX_KINDS, Category
from ty_env.files import (
    File,
    Format,
    Origin,
    Schema,
    Where,
    content_error,
    read_yaml,
    shown,
    suggestion,
    validated,
)

DUMMY = "dummy"


class _Named(Schema):
    type: Name


class UnitsFile(File):
    """Changes to the shipped unit types."""

    FORMAT = Format("ty-env units")
    types: dict[Name, Entry] = Field(min_length=1, max_length=2 * MAX_KINDS)
    """The changed and new types, by name."""


@dataclass(frozen=True)
class Change:
    """One entry of a file, with its place."""

    name: str
    entry: Entry
    origin: Origin
    where: Where = ()


@dataclass(frozen=True, eq=False)
class UnitTable:
    """`stated[name][key]` is a value and its origin. A type takes the rest from the one it is `like`."""

    stated: Mapping[str, Mapping[str, tuple[Any, str]]] = field(default_factory=dict)
    spare: frozenset[str] = frozenset()
    """Types that take no room on a board until something names them."""

    def changed(self, changes: Iterable[Change], spare: bool = False) -> "UnitTable":
        """With `spare`, the types that this adds are spare."""
        stated, unused = dict(self.stated), set(self.spare)
        places: dict[str, Change] = {}
        names = dict(self._names)
        for change in changes:
            name = names.setdefault(bare(change.name), change.name)
            unused = unused | ({name} - stated.keys()) if spare else unused - {name}
            if name in places or bare(name) in (DUMMY, "") or len({*stated, name} - unused) >= MAX_KINDS:
                raise content_error(change.origin, change.where, _unusable(name, name in places))
            stated[name] = _merged(stated.get(name, {}), _values(change.entry, name, names, change))
            places[name] = change
        table = UnitTable(stated, frozenset(unused))
        for name in {**places, **stated} if places else ():
            if fault := table._fault(name, [*self.stated] if name not in self.stated else []):
                change = places.get(name) or next(iter(places.values()))
                raise content_error(
                    change.origin, change.where, fault if name in places else f"for {name}, {fault}"
                )
        return table

    def values(self, name: str) -> dict[str, tuple[Any, str]]:
        """Every value of a type with its origin. One taken from a like type is reconstructed."""
        found = dict(self.stated[name])
        for _ in range(MAX_KINDS):
            if "like" not in found:
                break
            inherited = self.stated[found.pop("like")[0]].items()
            found = _merged(
                {key: (value, "reconstructed") for key, (value, _) in inherited if key != "also_called"},
                found,
            )
        return found

    def named_by(self, name: str) -> list[str]:
        """The types that this one's gear names."""
        gear: dict[str, Any] = self.values(name).get("gear", ({},))[0]
        return [gear[key] for key in TYPE_KEYS if gear.get(key)]

    @cached_property
    def types(self) -> dict[str, UnitType]:
        return {name: self._type(name) for name in self.stated}

    def _type(self, name: str) -> UnitType:
        return UnitType.model_validate(
            {key: value for key, (value, _) in self.values(name).items() if key != "like"}
        )

    @cached_property
    def names(self) -> tuple[str, ...]:
        """In the order of `Board.kinds`."""
        return (*self.stated, DUMMY)

    @cached_property
    def _names(self) -> dict[str, str]:
        others = {bare(other): name for name, kind in self.types.items() for other in kind.also_called}
        return others | {bare(name): name for name in self.stated}

    def knows(self, name: str) -> bool:
        return bare(name) in self._names

    def find(self, name: str, origin: Origin = "unit type", where: Where = ()) -> str:
        """The table's name for a type, however it is spelt."""
        if isinstance(name, str) and not self.knows(name) and bare(name) in _pack_names():
            fix = "turn one on, or give the option unit_roster=extended"
            raise content_error(
                origin, where, f"the unit type {shown(name)} comes with the rule packs; {fix}"
            )
        if not isinstance(name, str) or not self.knows(name):
            raise content_error(origin, where, f"no unit type {shown(name)}; {suggestion(name, self.stated)}")
        return self._names[bare(name)]

    def to_document(self) -> dict[str, Any]:
        return {
            name: kind.model_dump(exclude_defaults=True) | {"movement": kind.movement}
            for name, kind in self.types.items()
        }

    def _fault(self, name: str, known: list[str]) -> str:
        if "like" in self.values(name):
            return "these types are `like` each other in a loop; give one of them its own values"
        if unknown := [other for other in self.named_by(name) if bare(other) not in map(bare, self.stated)]:
            return f"its gear names no unit type {unknown[0]!r}; {suggestion(unknown[0], self.stated)}"
        fault = gap_in(self._type(name))
        return (
            f"{fault} ({name!r} is a new type; if it should not be, {suggestion(name, known)})"
            if fault and known
            else fault
        )


def _merged(
    under: Mapping[str, tuple[Any, str]], over: Mapping[str, tuple[Any, str]]
) -> dict[str, tuple[Any, str]]:
    """Gear merges key by key."""
    merged = {**under, **over}
    if "gear" in under and "gear" in over:
        merged["gear"] = under["gear"][0] | over["gear"][0], over["gear"][1]
    return merged


def _unusable(name: str, repeated: bool) -> str:
    if repeated:
        return f"{name!r} is given twice; keep one"
    if bare(name) in (DUMMY, ""):
        return f"a type cannot be called {name!r}; rename it"
    return f"more types than the limit of {MAX_KINDS - 1}, the shipped ones included"


def _values(entry: Entry, name: str, names: Mapping[str, str], change: Change) -> dict[str, tuple[Any, str]]:
    own = entry.model_dump(exclude_unset=True, exclude=set(ORIGINS))
    values = {key: (value, "yours") for key, value in own.items()}
    for origin in ORIGINS:
        if group := getattr(entry, origin):
            for key, value in group.model_dump(exclude_unset=True).items():
                if key in values and key != "gear":
                    raise content_error(change.origin, (*change.where, origin, key), "given twice; keep one")
                values = _merged(values, {key: (value, origin)})
    if entry.like:
        if bare(entry.like) not in names:
            fix = suggestion(entry.like, set(names.values()) - {name})
            raise content_error(
                change.origin, (*change.where, "like"), f"no type {entry.like!r} before this one; {fix}"
            )
        values["like"] = names[bare(entry.like)], "yours"
    return values


def changes_in(types: Mapping[str, Entry], origin: Origin, where: Where) -> list[Change]:
    return [Change(name, entry, origin, (*where, name)) for name, entry in types.items()]


def is_units_heading(cells: list[str]) -> bool:
    return any(cell.strip().casefold() == "type" for cell in cells)


def changes_from(path: Path) -> list[Change]:
    if not is_spreadsheet(path):
        return changes_in(UnitsFile.read(read_yaml(path), path).types, path, ("types",))
    changes = []
    for row in read_rows(path, is_units_heading, "type,gun,gun_range,defense,movement"):
        cells = {key: cell or None for key, cell in row.cells.items()}
        name = validated(_Named, {"type": cells.pop(matching("type", cells) or "type")}, row.origin).type
        entry = validated(Entry, cells, row.origin, (name,))
        # Any name passes for a nation, so a stray mark would change the type's sights unnoticed.
        if {"#", '"'} & {*entry.nation}:
            raise content_error(
                row.origin, (name, "nation"), "holds a # or a quote; give only the nation's name"
            )
        changes.append(Change(name, entry, row.origin, (name,)))
    return changes


def read_changes(path: Path, shipped: UnitTable) -> list[Change]:
    """A user's table. A new type must say that it is one, or a misspelt name would pass in silence."""
    changes = changes_from(path)
    for change in changes:
        if not shipped.knows(change.name) and not change.entry.model_fields_set & {"category", "like"}:
            fix = f"{suggestion(change.name, shipped.stated)} (a new type needs a `category`, or `like`)"
            raise content_error(change.origin, change.where, f"no such type; {fix}")
    return changes


@cache
def shipped_units() -> UnitTable:
    return UnitTable().changed(changes_from(DATA / "units.yaml"))


@cache
def _pack_names() -> set[str]:
    added = changes_from(PACK_DATA / "units" / "library.yaml")
    return {bare(name) for change in added for name in (change.name, *change.entry.also_called)}


def fill_kind(kind: Kind, values: UnitType, table: UnitTable, fielded_by_us: bool = False) -> None:
    kind.category = Category[values.category.upper()]
    for name in (*NUMBERS, "restricted", "troops_only"):
        setattr(kind, name, getattr(values, name))
    gear = values.gear.model_dump(exclude_defaults=True)
    numbers = {key: table.names.index(table.find(gear[key])) + 1 for key in TYPE_KEYS if key in gear}
    fill_record(kind.gear, gear | numbers)
    for trait in values.traits:
        setattr(kind, trait, True)
    by_nation = values.nation == "us" or (fielded_by_us and values.nation != "soviet")
    kind.thermal = values.sights == "thermal" if values.sights else by_nation  # RUL-37
