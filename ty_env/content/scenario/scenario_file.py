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
    """A list of counters."""

    formations: Annotated[list[Name], Listed] = Field(default=[], max_length=60)
    """The names of formations, each of which is added whole."""
    without: Ids | None = None
    """The IDs to leave out of those formations."""
    units: Units = Field(default={})
    """For each unit type, its IDs or a count below 100, as in `{M1: Y66 Y21-Y24, ITV: 2}`."""
    dummies: Count = 0
    """The number of dummies."""


class Quota(Schema):
    """The least number of a force's counters that must set up in a zone."""

    counters: Positive
    """The number of counters."""
    zone: Zone = Field(alias="in")
    """The zone."""


class RandomGroups(Schema):
    """Splits a force at random into groups that set up apart (RUL-64)."""

    size: Positive
    """The number of units in a group."""
    gap: Count = 0
    """The least distance between groups, in hexes."""
    first: Count = 0
    """The number of groups that must set up in `first_in`."""
    first_in: Zone = "anywhere"
    """The zone for those groups."""


class Force(ForceKeys, Roster):  # type: ignore[misc, valid-type]
    """Counters that start the battle in the same way."""

    set_up: Zone | None = None
    """The zone in which the force sets up. The default is its side's. Air units roll to arrive instead."""
    enter: Zone | None = None
    """The edge hexes by which the force arrives, instead of setting up."""
    must_enter: bool = False
    """The force must enter as soon as it can, and may not wait (RUL-8)."""
    loading: Annotated[Literal["free", "on_foot", "mounted"], Keyword] = "free"
    """Whether troops start in carriers. `free` leaves it to the player, but troops that enter ride if they
    can. A troop rides the carrier with its ID, or else any empty one."""
    at_least: list[Quota] = Field(default=[], max_length=MAX_QUOTAS)
    """Quotas for set-up. Only one force of a side may have them."""
    random_groups: RandomGroups | None = None
    """Sets the force up in random groups. Only one force of a side may have them."""
    lots: list[Roster] = Field(default=[], max_length=60)
    """Lists of counters for `draw` to choose among."""
    draw: Count = 0
    """Only this many of the `lots` take part, drawn in secret. With no lots, single counters are drawn. Only
    one force of a side may have a draw."""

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
    """The IDs of a side's leaders, by rank (MOR-1). If a troop and its carrier share an ID, the troop
    leads."""

    battalion: Ids | None = None
    """Soviet battalion commanders."""
    company: Ids | None = None
    """Company commanders. Under the option `bannon`, Bannon rides in a US tank that is a leader and has the
    ID Y66. If he is listed under `units` instead, he starts on foot."""
    executive: Ids | None = None
    """US executive officers."""
    platoon: Ids | None = None
    """US platoon leaders."""


class Morale(Schema):
    """The losses, in leaders' morale points, at which a side hesitates and breaks (MOR-3)."""

    hesitation: Stock = Field(ge=1)
    """The side hesitates at this many points."""
    breaking: Stock = Field(ge=1, alias="break")
    """The side breaks at this many points."""
    follows_draw: bool = False
    """After a force's `draw`, the thresholds become a third and two thirds of the points in play."""

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.hesitation > self.breaking:
            raise ValueError("hesitation is above break; lower it")
        return self


# The fields are in the order of `Salvo`.
class Salvoes(Schema):
    """The stock of each type of salvo."""

    he: Stock = 0
    """High explosive (ARTY-5)."""
    icmdp: Stock = 0
    """Bomblets (ARTY-6)."""
    smoke: Stock = 0
    """Smoke (SMOKE-1)."""
    fascam: Stock = 0
    """Mines (MINE-2)."""
    chemical: Stock = 0
    """Gas (CHEM-1)."""
    copperhead: Stock = 0
    """Guided shells (COP-1)."""


class Artillery(Schema):
    """A side's guns, which are off the map."""

    batteries: Count = Field(default=1, le=MAX_BATTERIES)
    """The number of missions that the side may fire in a turn."""
    salvoes: Salvoes
    """The stock of each type of salvo."""


class LimitedArtillery(Artillery):
    """A side's guns, which are off the map."""

    limit: Stock | None = None
    """The most salvoes that the side may fire, of all types together."""


# The fields are in the order of `Work`.
class Works(Schema):
    """The numbers of works that a side places at set-up."""

    entrenchments: Count = 0
    """Entrenchments (ENT-1)."""
    ditches: Count = 0
    """Antitank ditches (DITCH-1)."""
    minefields: Count = 0
    """Minefields that the enemy sees by day (MINE-1)."""
    hidden_minefields: Count = 0
    """Minefields that the enemy does not see."""


class Side(SideKeys):  # type: ignore[misc, valid-type]
    """One side of a scenario. It needs either `forces` or `purchase`."""

    edge: EdgeName | None = None
    """The side's own edge, from which its air units come. The default is west for the US, and east for the
    Soviets."""
    set_up: Zone | None = None
    """The zone for works, and for forces that name none. The default is the half of the map by the side's
    edge."""
    forces: dict[Name, Force] = Field(default={}, max_length=MAX_UNITS)
    """The side's forces, under any names."""
    leaders: Leaders = Leaders()
    """The side's leaders."""
    platoons: dict[Name, Ids] = Field(default={}, max_length=MAX_UNITS)
    """The IDs in each platoon, under any names, as in `{Vanguard: 111-113 511}`. An ID covers both a troop
    and its carrier. Other counters stay in their usual platoons."""
    morale: Morale | None = None
    """The side's morale thresholds. A side without them never breaks."""
    artillery: LimitedArtillery | None = None
    """The side's artillery."""
    works: Works = Works()
    """The side's entrenchments, ditches and minefields."""
    secret_edge: Annotated[list[EdgeName], Listed] = Field(default=[], max_length=4)
    """The side secretly picks one of these edges for its arrivals."""
    waves: Positive = Field(default=1, le=9)
    """When the attacker breaks or loses every ground unit, its whole side sets up again, until it has had
    this many waves (RUL-58)."""
    company_morale: bool = False
    """A company whose commander is dead moves only near the battalion commander (RUL-61)."""
    firing_positions: bool = False
    """The attacker starts in firing positions and anonymous, as a defender does."""
    purchase: Text | dict[str, Any] | None = None
    """The path of a force file, or that file's keys."""
    most_counters: Whole | None = Field(default=None, ge=12, le=MAX_UNITS)
    """A limit on the counters in a purchase, which is also the side's number of rows in observations. The
    default is 96 in a small battle, and otherwise 192."""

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
    """One of `clear`, `occupy`, `hold`, `exit` and `destroy`, with the keys that qualify it."""

    clear: Zone | None = None
    """No enemy ground unit is in this zone."""
    occupy: Zone | None = None
    """At least `units` ground units are in this zone."""
    hold: Zone | None = None
    """At least `units` ground units are in this zone, and no enemy is."""
    exit: Zone | None = None
    """At least `units` have left the map by these edge hexes. A loaded carrier counts as one."""
    destroy: Positive | None = None
    """At least this many enemy vehicles are destroyed."""
    units: Positive = 1
    """The number of units for `occupy`, `hold` or `exit`."""
    ratio: Count = 0
    """`destroy` also needs this many kills for each vehicle lost. `exit` also needs this many exits for each
    surviving enemy of the type `for_each`."""
    for_each: Name | None = None
    """The enemy unit type for an exit's `ratio`."""
    vehicles_only: bool = False
    """Only vehicles count as exits."""
    loaded_only: Annotated[list[Name], Listed] = Field(default=[], max_length=60)
    """These unit types count as exits only with a passenger."""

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
    """A defending unit may try to blow up a bridge, which wins the battle (RUL-65)."""

    at: Zone
    """The bridge's hex."""
    by: Name
    """The ID of the unit."""


class Victory(Schema):
    """The attacker wins by meeting every goal. Otherwise the defender wins."""

    goals: list[Goal] = Field(min_length=1, max_length=MAX_GOALS)
    """The attacker's goals."""
    early: bool = False
    """The goals are tested after every player-turn, and not only at the end."""
    demolition: Demolition | None = None
    """A bridge that the defender may blow up."""


class ScenarioFile(ScenarioKeys, File):  # type: ignore[misc, valid-type]
    """A battle: its map, its two sides and how it is won."""

    FORMAT = Format("ty-env scenario")
    based_on: Name | None = None
    """The id of a shipped scenario, which this file changes."""
    title: Text = "Untitled"
    """The battle's name, for people."""
    goal: Text | None = None
    """The goal in words, for people. The default is made from the victory conditions."""
    map: Any
    """A shipped sheet such as `map 1`, the path of a map file, or that file's keys. Rows of them are joined,
    north first, as in `[[map 3, map 4]]`."""
    turns: Whole = Field(default=10, ge=1, le=MAX_TURNS)
    """The length of the battle."""
    attacker: SideName
    """The attacking side. The other side sets up first."""
    night: bool = False
    """The battle is fought at night."""
    wind: Annotated[Literal["e", "se", "sw", "w", "nw", "ne", "east", "west"], Keyword] = "east"
    """The direction in which smoke drifts."""
    concealment: bool = True
    """`false` plays without concealment or anonymous counters, as scenario 1 does."""
    special_rules: bool = True
    """The default for the options of all five special rules (RUL-2)."""
    packs: Annotated[list[Name], Listed] = Field(default=[], max_length=20)
    """The names of the rule packs that the scenario turns on."""
    options: Rules = Rules()
    """The options that the scenario sets."""
    unit_table: Text | None = None
    """The path of a unit table."""
    unit_types: dict[Name, Entry] = Field(default={})
    """Changes to unit types, written as the `types` of a unit table."""
    combat_table: Text | None = None
    """The path of a combat table."""
    combat_rows: dict[str, Cells] = Field(default={})
    """Changes to the combat table, written as its `rows`."""
    formations: dict[Name, Units] = Field(default={}, max_length=200)
    """Named lists of units, each written as a force's `units`. They add to those in
    `ty_env/data/formations.yaml`."""
    zones: dict[Name, Zone] = Field(default={}, max_length=100)
    """Names for zones that are used more than once."""
    size: Size | None = None
    """The size of a battle with bought forces, which sets their budgets."""
    us: Side
    """The US side."""
    soviet: Side
    """The Soviet side."""
    victory: Victory | None = None
    """The attacker's goals. It is required, unless both sides are bought or there is an `outcome`."""
    variants: dict[Name, dict[str, Any]] = Field(default={}, max_length=20)
    """Named sets of changes to this file."""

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
