"""Gathering a battle's sources: the scenario, the files that it names, the options and the shipped data."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ty_env.content.custom.purchases import Purchase, checked_purchase
from ty_env.content.field_types import SIDES, look_up, overlaid, user_path
from ty_env.content.force_eagle.amendments import apply_amendments
from ty_env.content.forces.formations import refuse_words_as_ids, shipped_formations
from ty_env.content.maps.map_file import map_from_document
from ty_env.content.maps.model import Map, Place
from ty_env.content.maps.sheets import SHEET_NAME, join, load_map
from ty_env.content.options.choices import Rules, is_packed
from ty_env.content.options.rule_packs import check_packs, resolve_rules
from ty_env.content.scenario.scenario_file import ScenarioFile
from ty_env.content.sources import Sources, plain
from ty_env.content.units.combat_table import (
    CombatTable,
    checked_rows,
    read_combat_table,
    shipped_combat_table,
)
from ty_env.content.units.pack_units import pack_units, without_unused_types
from ty_env.content.units.unit_table import Change, UnitTable, changes_in, read_changes, shipped_units
from ty_env.content.units.unit_types import Entry
from ty_env.files import Origin, Where, content_error, errors_at, read_yaml, shown

MAX_SHEETS = 16


def first_units(rules: Rules, has_packs: bool) -> UnitTable:
    """The shipped types, and those of the packs if any of their rules is on."""
    return pack_units(rules.unit_roster == "house") if has_packs or is_packed(rules) else shipped_units()


def unit_table(
    table: UnitTable, changes: list[list[Change]], chosen: Mapping[str, Any], t72_restricted: bool
) -> UnitTable:
    """The table, then these changes, then the user's table."""
    if "unit_table" in chosen:
        changes = [*changes, read_changes(user_path(chosen["unit_table"]), table)]
    if t72_restricted:
        changes = [*changes, [Change("T-72", Entry(restricted=True), "options")]]
    for layer in filter(None, changes):
        table = table.changed(layer)
    return table


def combat_table(changes: CombatTable, chosen: Mapping[str, Any]) -> CombatTable:
    own = read_combat_table(user_path(chosen["combat_table"])) if "combat_table" in chosen else {}
    return shipped_combat_table() | changes | own


@dataclass(frozen=True)
class _Assembly:
    scenario: ScenarioFile
    origin: Origin
    folder: Path | None
    """Where the files that the scenario names lie; None if it may name none."""
    chosen: dict[str, Any]

    def file(self, name: str, where: Where) -> Path:
        if self.folder is None:
            fault = f"names the file {shown(name)}, but must hold all its data itself"
        elif is_file(path := self.folder / name.replace("\\", "/")):
            return path
        else:
            fault = f"no file {shown(name)}; give its path from this file's folder"
        raise content_error(self.origin, where, fault)

    def map(self) -> Map:
        layout = self.scenario.map
        if not isinstance(layout, list):
            return self.sheet(layout, ("map",))
        nested = all(isinstance(row, list) for row in layout)
        rows = layout if nested else [layout]
        if sum(map(len, rows)) > MAX_SHEETS:
            raise content_error(self.origin, ("map",), f"more sheets than the limit of {MAX_SHEETS}")
        sheets = [
            [self.sheet(sheet, ("map", y, x) if nested else ("map", x)) for x, sheet in enumerate(row)]
            for y, row in enumerate(rows)
        ]
        with errors_at(self.origin, "map"):
            return join(sheets)

    def sheet(self, sheet: Any, where: Where) -> Map:
        if isinstance(sheet, Map):
            return sheet
        if isinstance(sheet, dict):
            return map_from_document(sheet, self.origin, where)
        if not isinstance(sheet, str | int):
            raise content_error(
                self.origin, where, "expected a sheet such as `map 1`, a map file, or rows of them"
            )
        if not (numbered := SHEET_NAME.fullmatch(str(sheet).strip())):
            return load_map(self.file(str(sheet), where))
        number = int(numbered[1])
        if own := self.chosen.get(f"map_{number}"):
            ground = load_map(user_path(own))
            whole = Place(f"Map {number}", "area", tuple(range(ground.size)))
            return replace(ground, places=ground.places | {f"map {number}": whole})
        with errors_at(self.origin, *where):
            return load_map(number)

    def units(self, table: UnitTable, t72_restricted: bool) -> UnitTable:
        name = self.scenario.unit_table
        from_file = read_changes(self.file(name, ("unit_table",)), table) if name else []
        written = changes_in(self.scenario.unit_types, self.origin, ("unit_types",))
        return unit_table(table, [from_file, written], self.chosen, t72_restricted)

    def combat(self) -> CombatTable:
        name = self.scenario.combat_table
        from_file = read_combat_table(self.file(name, ("combat_table",))) if name else {}
        written = checked_rows(self.scenario.combat_rows, self.origin, ("combat_rows",))
        return combat_table(from_file | written, self.chosen)

    def purchase(self, side: str) -> Purchase | None:
        given = getattr(self.scenario, side).purchase
        if isinstance(given, str):
            path = self.file(given, (side, "purchase"))
            return checked_purchase(read_yaml(path), path)
        if given is None:
            return None
        known = {"side": side, "size": self.scenario.size}
        return checked_purchase(overlaid(known, given), self.origin, (side, "purchase"))

    def formations(self) -> dict[str, dict[str, str]]:
        """Those that the forces use, so that a new shipped formation changes no battle's hash."""
        own, shipped = self.scenario.formations, shipped_formations()
        used: dict[str, dict[str, str]] = {}
        for name, side in zip(SIDES, self.scenario.sides, strict=True):
            for key, force in side.forces.items():
                for wanted in (wanted for roster in (force, *force.lots) for wanted in roster.formations):
                    where = (name, "forces", key, "formations")
                    found = look_up(wanted, [*own, *shipped], f"no formation {wanted!r}", self.origin, where)
                    used[found] = own[found] if found in own else shipped[found]
        return used


def is_file(path: Path) -> bool:
    """Also for a name that the system refuses."""
    try:
        return path.is_file()
    except (OSError, ValueError):
        return False


def assemble(
    id: str,
    data: Any,
    origin: Origin,
    folder: Path | None,
    chosen: dict[str, Any],
    packs: tuple[str, ...] = (),
) -> Sources:
    scenario = ScenarioFile.read(apply_amendments(data, chosen, origin), origin)
    refuse_words_as_ids(scenario, origin)
    parts = _Assembly(scenario, origin, folder, chosen)
    own = check_packs(scenario.packs, origin, ("packs",))
    layers = (own, scenario.options.model_dump(exclude_unset=True)), (packs, chosen)
    rules = resolve_rules(scenario.special_rules, origin, *layers)
    purchases, formations = tuple(map(parts.purchase, SIDES)), parts.formations()
    units = parts.units(first_units(rules, bool(own or packs)), rules.t72_restricted)
    units = without_unused_types(units, [plain(scenario, {"map", "variants", "formations"}), formations])
    ground, combat = parts.map(), parts.combat()
    return Sources(id, origin, scenario, formations, purchases, ground, units, combat, rules, chosen, packs)
