"""One unit type, as a file gives it."""

import re
import unicodedata
from functools import partial
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, create_model

from ty_env.content.field_types import Count, Listed, Name
from ty_env.content.options.pack_fields import keys_of
from ty_env.engine.packs.unit_tables import KindNumber
from ty_env.engine.records.fields import hints_of
from ty_env.engine.records.packs import Gear
from ty_env.files import Keyword, Schema

ORIGINS = ("printed", "errata", "fan_sheet", "reconstructed", "guessed")
NUMBERS = (
    *("gun", "gun_range", "missile", "missile_range", "defense", "movement"),
    *("missile_limit", "strafe", "bomb_vehicles", "bomb_troops"),
)
MAX_MOVEMENT = 30

Trait = Literal[
    "tank",
    "carrier",
    "infantry",
    "observer",
    "designator",
    "hull_down",
    "anti_air",
    "bridgelayer",
    "roller",
    "reactive",
    "rides_tanks",
]


def _number(value: Any) -> Any:
    """A dash is no weapon."""
    return 0 if isinstance(value, str) and re.fullmatch("[-\u2013\u2014]", value.strip()) else value


Factor = Annotated[Count, BeforeValidator(_number)]
Nation = Annotated[str, Keyword, Field(max_length=60), AfterValidator(partial(unicodedata.normalize, "NFKC"))]
"""Any name passes, so `us` in full-width letters must not become another nation."""
TYPE_KEYS = tuple(name for name, hint in hints_of(Gear).items() if hint == KindNumber)
"""The keys of gear that take the name of a type."""
_GEAR_KEYS: dict[str, Any] = keys_of(Gear) | dict.fromkeys(
    TYPE_KEYS, (Annotated[str, Field(max_length=60)], "")
)
GearEntry: Any = create_model("Gear", __base__=Schema, **_GEAR_KEYS)


class UnitType(Schema):
    """What a counter says, and the special rules that apply to it."""

    nation: Nation = ""
    category: Annotated[Literal["vehicle", "troop", "helicopter", "aircraft"], Keyword] = "vehicle"
    traits: Annotated[list[Annotated[Trait, Keyword]], Listed] = Field(default=[], max_length=20)
    also_called: Annotated[list[Name], Listed] = Field(default=[], max_length=8)
    gun: Factor = 0
    gun_range: Factor = Field(default=0, le=40)
    troops_only: bool = False
    missile: Factor = 0
    missile_range: Factor = 0
    missile_limit: Factor = 0
    defense: Factor = 0
    movement: Factor = Field(default=0, le=MAX_MOVEMENT)
    restricted: bool = False
    sights: Annotated[Literal["thermal", "infrared", "light_amplification", "unaided"], Keyword] | None = None
    strafe: Factor = 0
    bomb_vehicles: Factor = 0
    bomb_troops: Factor = 0
    gear: GearEntry = GearEntry()

    @property
    def flies(self) -> bool:
        return self.category in ("helicopter", "aircraft")


class Entry(UnitType):
    """A new type, or changes to one. Values may stand alone or under their origin."""

    like: Name | None = None
    printed: UnitType | None = None
    errata: UnitType | None = None
    fan_sheet: UnitType | None = None
    reconstructed: UnitType | None = None
    guessed: UnitType | None = None


def gap_in(kind: UnitType) -> str:
    """What keeps it from being played, if anything."""
    for weapon in ("gun", "missile"):
        if getattr(kind, weapon) and not getattr(kind, f"{weapon}_range"):
            return f"a {weapon} needs a {weapon}_range; add one"
    if kind.category == "aircraft" and not (kind.strafe or kind.bomb_vehicles or kind.bomb_troops):
        return "an aircraft needs strafe, bomb_vehicles or bomb_troops; add one"
    if not kind.flies and not kind.defense:
        return "a ground unit needs a defense of 1 or more; add one"
    if not kind.flies and "movement" not in kind.model_fields_set:
        return "a ground unit needs a movement; add one"
    for trait in kind.traits:
        needed = "troop" if trait in ("infantry", "rides_tanks") else "vehicle"
        if kind.category != needed and trait not in ("observer", "designator"):
            return f"only a {needed} can have the trait {trait}; change the category or the traits"
    return ""
