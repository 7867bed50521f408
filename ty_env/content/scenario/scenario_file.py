"""The scenario file."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from ty_env.content.field_types import (
    Count,
    EdgeName,
    Ids,
    Listed,
    Name,
    Positive,
    SideName,
    Size,
    Stock,
    Text,
    Units,
    Zone,
)
from ty_env.content.options.choices import Rules
from ty_env.content.packs import gathered
from ty_env.content.units.combat_table import Cells
from ty_env.content.units.unit_types import Entry
from ty_env.engine.records.codes import MAX_BATTERIES, MAX_GOALS, MAX_QUOTAS, MAX_TURNS, MAX_UNITS
from ty_env.files import File, Format, Keyword, Schema, Whole

ScenarioKeys, SideKeys, ForceKeys = map(gathered, ("ScenarioKeys", "SideKeys", "ForceKeys"))


class Roster(Schema):
    """Counters: whole formations, less some IDs, and single units by type."""

    formations: Annotated[list[Name], Listed] = Field(default=[], max_length=60)
    without: Ids | None = None
    units: Units = Field(default={})
    dummies: Count = 0


class Quota(Schema):
    counters: Positive
    zone: Zone = Field(alias="in")


class RandomGroups(Schema):
    """RUL-64."""

    size: Positive
    gap: Count = 0
    first: Count = 0
    first_in: Zone = "anywhere"


class Force(ForceKeys, Roster):  # type: ignore[misc, valid-type]
    """Counters that start alike. With `draw`, only so many of the `lots`, or of the counters, do."""

    set_up: Zone | None = None
    enter: Zone | None = None
    must_enter: bool = False
    """RUL-8: a force that enters may not wait for a later turn."""
    loading: Annotated[Literal["free", "on_foot", "mounted"], Keyword] = "free"
    at_least: list[Quota] = Field(default=[], max_length=MAX_QUOTAS)
    random_groups: RandomGroups | None = None
    lots: list[Roster] = Field(default=[], max_length=60)
    draw: Count = 0

    @model_validator(mode="after")
    def _agrees(self) -> Self:
        if self.enter and (self.set_up or self.at_least or self.random_groups or self.draw):
            raise ValueError("a force that enters takes no set_up, at_least, random_groups or draw; drop one")
        if self.lots and (not self.draw or self.formations or self.units or self.dummies):
            raise ValueError("a force with lots needs `draw`, and all its counters inside the lots")
        if sum(map(bool, (self.at_least, self.random_groups, self.draw))) > 1:
            raise ValueError("at_least, random_groups and draw exclude each other; split the force")
        return self


class Leaders(Schema):
    """IDs by rank."""

    battalion: Ids | None = None
    company: Ids | None = None
    executive: Ids | None = None
    platoon: Ids | None = None


class Morale(Schema):
    hesitation: Stock = Field(ge=1)
    breaking: Stock = Field(ge=1, alias="break")
    follows_draw: bool = False

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.hesitation > self.breaking:
            raise ValueError("hesitation is above break; lower it")
        return self


class Salvoes(Schema):
    """In the order of `Salvo`."""

    he: Stock = 0
    icmdp: Stock = 0
    smoke: Stock = 0
    fascam: Stock = 0
    chemical: Stock = 0
    copperhead: Stock = 0


class Artillery(Schema):
    batteries: Count = Field(default=1, le=MAX_BATTERIES)
    salvoes: Salvoes


class LimitedArtillery(Artillery):
    limit: Stock | None = None
    """On all salvoes together."""


class Works(Schema):
    """In the order of `Work`."""

    entrenchments: Count = 0
    ditches: Count = 0
    minefields: Count = 0
    hidden_minefields: Count = 0


class Side(SideKeys):  # type: ignore[misc, valid-type]
    edge: EdgeName | None = None
    set_up: Zone | None = None
    """For works, and for forces that name no zone of their own."""
    forces: dict[Name, Force] = Field(default={}, max_length=MAX_UNITS)
    leaders: Leaders = Leaders()
    platoons: dict[Name, Ids] = Field(default={}, max_length=MAX_UNITS)
    """IDs by any names. The counters that it leaves out stay in their usual platoons."""
    morale: Morale | None = None
    artillery: LimitedArtillery | None = None
    works: Works = Works()
    secret_edge: Annotated[list[EdgeName], Listed] = Field(default=[], max_length=4)
    waves: Positive = Field(default=1, le=9)
    company_morale: bool = False
    firing_positions: bool = False
    purchase: Text | dict[str, Any] | None = None
    """A force file, or what it would hold."""
    most_counters: Whole | None = Field(default=None, ge=12, le=MAX_UNITS)

    @model_validator(mode="after")
    def _listed_or_bought(self) -> Self:
        if self.purchase is None and not self.forces:
            raise ValueError("has no counters; add `forces`, or `purchase` with a force file")
        allowed = {"purchase", "most_counters", "edge", "set_up", *SideKeys.model_fields}
        extra = self.model_fields_set - allowed
        if self.purchase is not None and extra:
            raise ValueError(f"a side with a purchase takes no {min(extra)}; the force file says what it has")
        if self.purchase is None and self.most_counters:
            raise ValueError("most_counters limits a purchase; remove it")
        return self


_GOAL_KEYS: dict[str, set[str]] = {
    "clear": set(),
    "occupy": {"units"},
    "hold": {"units"},
    "exit": {"units", "ratio", "for_each", "vehicles_only", "loaded_only"},
    "destroy": {"ratio"},
}


class Goal(Schema):
    """One of `clear`, `occupy`, `hold`, `exit` and `destroy`, with its terms."""

    clear: Zone | None = None
    occupy: Zone | None = None
    hold: Zone | None = None
    exit: Zone | None = None
    destroy: Positive | None = None
    units: Positive = 1
    ratio: Count = 0
    for_each: Name | None = None
    vehicles_only: bool = False
    loaded_only: Annotated[list[Name], Listed] = Field(default=[], max_length=60)

    @property
    def verb(self) -> str:
        return next(verb for verb in _GOAL_KEYS if verb in self.model_fields_set)

    def in_words(self) -> str:
        units = f"{self.units} unit{'s' * (self.units > 1)}"
        if self.destroy:
            each = f" ({self.ratio} for each lost)" * bool(self.ratio)
            return f"destroy {self.destroy} or more vehicles{each}"
        if self.exit:
            each = f" ({self.ratio} for each surviving {self.for_each})" * bool(self.ratio)
            return f"exit at least {units}{each} by [{self.exit}]"
        zone = f"{self.verb} [{getattr(self, self.verb)}]"
        return zone if self.clear else f"{zone} with {units}"

    @model_validator(mode="after")
    def _is_one_goal(self) -> Self:
        if len(self.model_fields_set & _GOAL_KEYS.keys()) != 1:
            raise ValueError(f"a goal needs exactly one of {', '.join(_GOAL_KEYS)}")
        if extra := self.model_fields_set - {self.verb} - _GOAL_KEYS[self.verb]:
            raise ValueError(f"{min(extra)} does not go with {self.verb}; remove it")
        if self.exit and bool(self.ratio) != bool(self.for_each):
            raise ValueError("an exit takes ratio and for_each together; add the other")
        return self


class Demolition(Schema):
    at: Zone
    by: Name


class Victory(Schema):
    """The attacker must meet every goal."""

    goals: list[Goal] = Field(min_length=1, max_length=MAX_GOALS)
    early: bool = False
    demolition: Demolition | None = None


class ScenarioFile(ScenarioKeys, File):  # type: ignore[misc, valid-type]
    FORMAT = Format("ty-env scenario")
    based_on: Name | None = None
    title: Text = "Untitled"
    goal: Text | None = None
    map: Any
    """A sheet, a file or a map written out; or rows of them, north first."""
    turns: Whole = Field(default=10, ge=1, le=MAX_TURNS)
    attacker: SideName
    night: bool = False
    wind: Annotated[Literal["e", "se", "sw", "w", "nw", "ne", "east", "west"], Keyword] = "east"
    concealment: bool = True
    special_rules: bool = True
    packs: Annotated[list[Name], Listed] = Field(default=[], max_length=20)
    options: Rules = Rules()
    unit_table: Text | None = None
    unit_types: dict[Name, Entry] = Field(default={})
    combat_table: Text | None = None
    combat_rows: dict[str, Cells] = Field(default={})
    formations: dict[Name, Units] = Field(default={}, max_length=200)
    zones: dict[Name, Zone] = Field(default={}, max_length=100)
    size: Size | None = None
    us: Side
    soviet: Side
    victory: Victory | None = None
    variants: dict[Name, dict[str, Any]] = Field(default={}, max_length=20)

    @property
    def sides(self) -> tuple[Side, Side]:
        return self.us, self.soviet

    @model_validator(mode="after")
    def _can_be_won(self) -> Self:
        bought = [side.purchase is not None for side in self.sides]
        if any(bought) and not self.size:
            raise ValueError("a purchase needs a size; add `size: small`, medium or large")
        if self.victory and self.outcome:
            raise ValueError("`victory` and `outcome` both say who wins; remove one")
        if not all(bought) and not self.victory and not self.outcome:
            raise ValueError("nobody can win; add `victory`, or give both sides a purchase with its mission")
        return self


class FormationsFile(File):
    FORMAT = Format("ty-env formations")
    formations: dict[Name, Units]
