"""All the checked data of a battle, and the self-contained document that stores it."""

import hashlib
import json
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from pydantic import Field

from ty_env.content.custom.purchases import Purchase, checked_purchase
from ty_env.content.field_types import SIDES, Name
from ty_env.content.maps.map_file import map_from_document
from ty_env.content.maps.model import Map
from ty_env.content.options.choices import Choices, Rules, stored
from ty_env.content.options.rule_packs import check_packs, check_rules
from ty_env.content.scenario.scenario_file import ScenarioFile
from ty_env.content.units.combat_table import DICE, Cells, CombatTable, checked_rows
from ty_env.content.units.unit_table import UnitTable, changes_in
from ty_env.content.units.unit_types import Entry
from ty_env.files import File, Format, Origin, Schema, content_error, keyword

_NOT_HASHED = ("title", "goal")
_RESOLVED = {"format", "version", "based_on", "variants", "map", "options", "special_rules", "formations"}
_RESOLVED |= {"unit_table", "unit_types", "combat_table", "combat_rows", "packs"}


class BattleFile(File):
    FORMAT = Format("ty-env battle")
    id: str = Field(min_length=1, max_length=5000)
    chosen_options: Choices = Choices()
    packs: list[Name] = Field([], max_length=16)
    options: Rules
    scenario: dict[str, Any]
    map: dict[str, Any]
    unit_types: dict[Name, Entry]
    combat_rows: dict[str, Cells]
    known_to: list[dict[str, Any]] = Field([], min_length=3, max_length=3)
    """Where variants were drawn in secret, the document as the US, the Soviets and an onlooker know it."""


def plain(model: Schema, leave_out: set[str] | None = None) -> dict[str, Any]:
    """What a model was given, as JSON."""
    return model.model_dump(mode="json", by_alias=True, exclude_unset=True, exclude=leave_out)


@dataclass(frozen=True, eq=False)
class Sources:
    id: str
    origin: Origin
    scenario: ScenarioFile
    formations: dict[str, dict[str, str]]
    purchases: tuple[Purchase | None, ...]
    map: Map
    units: UnitTable
    combat: CombatTable
    rules: Rules
    chosen: dict[str, Any]
    packs: tuple[str, ...]
    """Those that the user chose. With the scenario's own, they are part of `rules`."""
    known_to: tuple["Sources", ...] = ()
    """Where variants were drawn in secret, the battle as the US, the Soviets and an onlooker know it."""

    @cached_property
    def _data(self) -> dict[str, Any]:
        scenario = plain(self.scenario, _RESOLVED)
        scenario["formations"] = self.formations
        for side, purchase in zip(SIDES, self.purchases, strict=True):
            if purchase:
                scenario[side]["purchase"] = plain(purchase.file)
        return {
            "options": stored(self.rules),
            "scenario": scenario,
            "map": self.map.to_document(),
            "unit_types": self.units.to_document(),
            "combat_rows": {die: " ".join(self.combat[die]) for die in DICE},
        }

    @cached_property
    def text(self) -> str:
        """The document as JSON. The order of forces and types sets their rows, so keys are never sorted."""
        heading = {**BattleFile.FORMAT.heading(), "id": self.id, "chosen_options": self.chosen}
        known = {"known_to": [json.loads(each.text) for each in self.known_to]} if self.known_to else {}
        return json.dumps(heading | ({"packs": self.packs} if self.packs else {}) | self._data | known)

    @cached_property
    def data_hash(self) -> str:
        scenario = {key: value for key, value in self._data["scenario"].items() if key not in _NOT_HASHED}
        # Without the defaults, so that a release with a new option keeps the old hashes.
        data = self._data | {"scenario": scenario, "options": self.rules.model_dump(exclude_defaults=True)}
        return hashlib.sha256(json.dumps(data).encode()).hexdigest()[:16]


def stored_sources(document: Any, origin: Origin) -> Sources:
    """From a battle's document, which holds its own map and tables and is laid over nothing."""
    file = BattleFile.read(document, origin)
    scenario = ScenarioFile.read({**file.scenario, "map": "stored"}, origin, ("scenario",))
    combat = checked_rows(file.combat_rows, origin, ("combat_rows",))
    if len(combat) < len(DICE):
        raise content_error(origin, ("combat_rows",), "needs a row for each face of the die")
    purchases = tuple(
        None
        if side.purchase is None
        else checked_purchase(side.purchase, origin, ("scenario", name, "purchase"))
        for name, side in zip(SIDES, scenario.sides, strict=True)
    )
    ground = map_from_document(file.map, origin, ("map",))
    units = UnitTable().changed(changes_in(file.unit_types, origin, ("unit_types",)))
    chosen, packs = plain(file.chosen_options), check_packs(file.packs, origin, ("packs",))
    rules = check_rules(file.options, origin)
    if any("known_to" in map(keyword, each) for each in file.known_to):
        raise content_error(origin, ("known_to",), "may not hold a `known_to` of its own; remove that")
    known = tuple(stored_sources(each, f"{origin}: known_to") for each in file.known_to)
    parts = scenario, scenario.formations, purchases, ground, units, combat, rules, chosen, packs
    return Sources(file.id, origin, *parts, known)
