"""A scenario's `outcome`: terms of victory for both sides, or tables of points (FEW-35)."""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, ConfigDict, Field, model_validator

from ty_env.content.field_types import Count, Listed, Name, Positive, SideName, Zone
from ty_env.content.scenario.clock import When
from ty_env.engine.packs.operations.records import MAX_FORCES, MAX_STEPS, MAX_TERMS
from ty_env.files import Keyword, Schema, Whole, shown


def _amount(value: Any) -> str:
    text = str(value).lower().replace(" ", "")
    if not re.fullmatch("[0-9]{1,3}|(100|[0-9]{1,2})%|all|survivors|more", text):
        raise ValueError(f"{shown(value)} is not an amount; give a count, a share such as 50%, or all")
    return text


Amount = Annotated[str, BeforeValidator(_amount, json_schema_input_type=str | int)]
Names = Annotated[list[Name], Listed, Field(max_length=MAX_FORCES)]
Points = Annotated[Whole, Field(ge=-500, le=500)]

_CHOICE = {"types", "forces", "only"}
_KEYS: dict[str, set[str]] = {
    "exit": {"through", "by", *_CHOICE},
    "contain": {"through", "by", *_CHOICE},
    "destroy": {"by", *_CHOICE},
    "hold": set(),
    "occupy": set(),
    "clear": set(),
    "reach": set(),
    "company": {"through", "by", *_CHOICE},
    "transfer": set(),
    "exits": {"through", "by", "double_until", "table", *_CHOICE},
    "line": {"table", *_CHOICE},
}
_WORDS = {"exit": ("all", "survivors"), "contain": (), "destroy": ("all", "more")}
GRADES = {
    "massive victory": 28,
    "major victory": 25,
    "minor victory": 15,
    "minor defeat": 6,
    "major defeat": 3,
    "massive defeat": 0,
}


class Term(Schema):
    """One condition of victory, or one way to score points. It has exactly one of the keys from `exit` to
    `line`."""

    exit: Amount | None = None
    """This many of the side's units have left the map `through` a zone. It takes a count, a share such as
    `"50%"`, `all`, or `survivors`: at least one, and all that are neither lost nor damaged†."""
    contain: Amount | None = None
    """At most this count or share of the enemy's units have left `through` a zone."""
    destroy: Amount | None = None
    """This many of the enemy's units are destroyed or driven off. It takes a count, a share, `all`, or
    `more`: a greater share than the side has lost."""
    hold: Zone | None = None
    """At the end, the side has a ground unit in this zone, and the enemy has none."""
    occupy: Zone | None = None
    """At the end, the side has a ground unit in this zone."""
    clear: Zone | None = None
    """At the end, the enemy has no ground unit in this zone."""
    reach: Zone | None = None
    """One of the side's ground units has entered this zone at some time."""
    company: Positive | None = None
    """All the survivors of one of the `forces` have left `through` a zone, and this many of them are of the
    `types`."""
    transfer: Names = Field(default=[])
    """Scores the `bonus` if the side agrees to give up these unit types. It is asked in the first turn in
    which helicopters can fly."""
    exits: SideName | None = None
    """Scores by the `table`, for the number of this side's units that have left `through` a zone."""
    line: Count | None = None
    """Scores by the `table`, for the northernmost row with at most this many enemies on it or south of it.
    Rows count from 0."""
    through: Zone | None = None
    """The edge hexes by which units must leave."""
    types: Names = Field(default=[])
    """Counts only units of these types."""
    forces: Names = Field(default=[])
    """Counts only units of these forces."""
    only: Annotated[Literal["vehicles", "troops", "ground"], Keyword] | None = None
    """Counts only this class of unit."""
    by: When | None = None
    """A deadline, as a turn or a time."""
    double_until: When | None = None
    """Exits up to this turn or time count twice."""
    table: dict[Annotated[Whole, Field(ge=0, le=999)], Points] = Field(default={}, max_length=MAX_STEPS)
    """The points scored from each value upward, as in `{0: 0, 9: 4, 18: 6}`."""
    bonus: Points | None = None
    """The points scored if the term is met."""

    @property
    def verb(self) -> str:
        return next(verb for verb in _KEYS if verb in self.model_fields_set)

    def in_words(self) -> str:
        verb, value = self.verb, getattr(self, self.verb)
        if verb not in _WORDS and verb != "company":
            return f"{verb} [{value}]"
        if value == "more":
            return "destroy a greater share than it loses"
        units = (
            " and ".join(self.types) or {"ground": "ground units"}.get(self.only or "", self.only) or "units"
        )
        if verb == "company":
            head = f"exit a company's survivors, at least {value} {units} among them,"
        else:
            units += f" of {' and '.join(self.forces)}" * bool(self.forces)
            amount = "all surviving" if value == "survivors" else f"{value} of the" if "%" in value else value
            head = f"let at most {amount} {units} leave" if verb == "contain" else f"{verb} {amount} {units}"
        by = "" if self.by is None else f" by {'turn ' * isinstance(self.by, int)}{self.by}"
        return (head + f" through [{self.through}]" * bool(self.through) + by).removesuffix(",")

    def _amount_fault(self) -> str | None:
        verb, value = self.verb, getattr(self, self.verb)
        if verb in _WORDS and value.isalpha() and value not in _WORDS[verb]:
            return f"{verb} cannot take {value}; give a count or a share"
        if verb in ("exit", "destroy") and not value.strip("0%"):
            return f"{verb} needs an amount above 0; raise it"
        if value == "more" and self.model_fields_set - {verb, "bonus"}:
            return "`destroy: more` compares all losses at the end; remove the other keys"
        return None

    @model_validator(mode="after")
    def _is_one_term(self) -> Self:
        if len(self.model_fields_set & _KEYS.keys()) != 1:
            raise ValueError(f"a term needs exactly one of {', '.join(_KEYS)}")
        verb = self.verb
        if extra := self.model_fields_set - {verb} - _KEYS[verb] - ({"bonus"} if not self.table else set()):
            raise ValueError(f"{min(extra)} does not go with {verb}; remove it")
        needed = _KEYS[verb] & {"through", "table"} | {"company": {"forces"}, "transfer": {verb}}.get(
            verb, set()
        )
        if missing := [key for key in sorted(needed) if not getattr(self, key)]:
            raise ValueError(f"{verb} needs `{missing[0]}`; add it")
        if fault := self._amount_fault():
            raise ValueError(fault)
        return self


Terms = Annotated[list[Term], Field(max_length=MAX_TERMS)]


def _allow_one_term(schema: dict[str, Any]) -> None:
    choice = {key: schema.pop(key) for key in ("required", "additionalProperties")}
    schema["anyOf"] = [choice | {"properties": {"any": True}}, schema["properties"]["any"]["items"]]


class Clause(Schema):
    """A term by itself, or a choice of terms under `any`."""

    model_config = ConfigDict(json_schema_extra=_allow_one_term)
    any: Terms = Field(min_length=1)
    """Meeting one of these terms is enough."""

    @model_validator(mode="before")
    @classmethod
    def _from_one_term(cls, data: Any) -> Any:
        listed = not isinstance(data, dict) or any(str(key).lower() == "any" for key in data)
        return data if listed else {"any": [data]}

    @model_validator(mode="after")
    def _scores_nothing(self) -> Self:
        if any(term.table or term.bonus is not None or term.transfer for term in self.any):
            raise ValueError("a table, a bonus or a transfer scores points; move it to `points`")
        return self


class SideVictoryTerms(Schema):
    """How one side wins: by meeting terms, or by scoring points."""

    wins: list[Clause] = Field(default=[], max_length=MAX_TERMS)
    """The side wins if it meets all of these, and the enemy does not meet its own."""
    draws: list[Clause] = Field(default=[], max_length=MAX_TERMS)
    """If neither side wins, meeting all of these earns a draw."""
    points: Terms = Field(default=[])
    """The terms that score points."""
    price: Points = 0
    """Points added to the side's total, for the variants that it took."""

    def in_words(self) -> str:
        return " and ".join(" or ".join(term.in_words() for term in clause.any) for clause in self.wins)

    @model_validator(mode="after")
    def _scores(self) -> Self:
        if any(not term.table and term.bonus is None for term in self.points):
            raise ValueError("each term under `points` needs its `bonus`; add it")
        return self


class VictoryTerms(Schema):
    """Victory conditions for both sides (FEW-35)."""

    us: SideVictoryTerms = SideVictoryTerms()
    """How the US wins."""
    soviet: SideVictoryTerms = SideVictoryTerms()
    """How the Soviet side wins."""
    otherwise: Annotated[Literal["draw", "us", "soviet"], Keyword] = "draw"
    """The result if neither side meets its `wins` or its `draws`."""
    grades: dict[Name, Points] = Field(default=GRADES, min_length=1, max_length=20)
    """The fewest points for each grade. The lowest grade also covers every total below it."""

    @property
    def sides(self) -> tuple[SideVictoryTerms, SideVictoryTerms]:
        return self.us, self.soviet

    @property
    def scored(self) -> bool:
        return any(side.points for side in self.sides)

    def grade(self, points: int) -> str:
        rising = sorted(self.grades, key=self.grades.__getitem__)
        return [rising[0], *(name for name in rising if self.grades[name] <= points)][-1]

    def in_words(self) -> str:
        if self.scored:
            return "The side with more victory points wins."
        names = ("The US", "The Soviet side")
        tasks = [
            f"{name} must {side.in_words()}."
            for name, side in zip(names, self.sides, strict=True)
            if side.wins
        ]
        other = {"draw": "it is a draw", "us": "the US wins", "soviet": "the Soviet side wins"}[
            self.otherwise
        ]
        lesser = any(side.draws for side in self.sides)
        return " ".join([*tasks, f"Otherwise {other}{', unless the terms for a draw are met' * lesser}."])

    @model_validator(mode="after")
    def _has_one_kind(self) -> Self:
        if not self.scored and not any(side.wins for side in self.sides):
            raise ValueError("nobody can win; give a side `wins` or `points`")
        if self.scored and (self.otherwise != "draw" or any(side.wins or side.draws for side in self.sides)):
            raise ValueError("with `points`, the higher score wins; remove `wins`, `draws` and `otherwise`")
        return self
