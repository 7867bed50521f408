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
    """The values of one unit type, and the special rules that apply to it."""

    nation: Nation = ""
    """`us`, `soviet` or any other name. It sets the default for `sights`."""
    category: Annotated[Literal["vehicle", "troop", "helicopter", "aircraft"], Keyword] = "vehicle"
    """The class of unit."""
    traits: Annotated[list[Annotated[Trait, Keyword]], Listed] = Field(default=[], max_length=20)
    """All the type's traits. `designator` guides Copperheads, `hull_down` is the ITV's bonus, `anti_air` is
    the ZSU's flak, `reactive` is reactive armour, and `rides_tanks` is for Bannon."""
    also_called: Annotated[list[Name], Listed] = Field(default=[], max_length=8)
    """Other names for the type."""
    gun: Factor = 0
    """The gun's strength, or 0 for no gun."""
    gun_range: Factor = Field(default=0, le=40)
    """The gun's range, in hexes."""
    troops_only: bool = False
    """The gun harms only troops. A printed counter shows this with brackets."""
    missile: Factor = 0
    """The missile's strength, or 0 for no missile."""
    missile_range: Factor = 0
    """The missile's range, in hexes."""
    missile_limit: Factor = 0
    """The missiles carried under the option `limited_ammo`, or 0 for no limit."""
    defense: Factor = 0
    """The defense, which a ground unit must have."""
    movement: Factor = Field(default=0, le=MAX_MOVEMENT)
    """The movement points, which a ground unit must state."""
    restricted: bool = False
    """The unit cannot both move and fire (MOVE-4)."""
    sights: Annotated[Literal["thermal", "infrared", "light_amplification", "unaided"], Keyword] | None = None
    """Anything but `thermal` plays as infrared. By default US types have thermal sights, Soviet types do not,
    and others have those of the side that fields them."""
    strafe: Factor = 0
    """An aircraft's strength when it strafes."""
    bomb_vehicles: Factor = 0
    """An aircraft's strength when it bombs a vehicle."""
    bomb_troops: Factor = 0
    """An aircraft's strength when it bombs a troop."""
    gear: GearEntry = GearEntry()
    """The type's equipment for the rule packs. A CSV file cannot give it."""

    @property
    def flies(self) -> bool:
        return self.category in ("helicopter", "aircraft")


class Entry(UnitType):
    """A new unit type, or changes to one. A new type needs `like` or `category`."""

    like: Name | None = None
    """An earlier type, which supplies every value that is left out."""
    printed: UnitType | None = None
    """Any of the keys above, marked as coming from the rulebook."""
    errata: UnitType | None = None
    """Any of them, marked as coming from the errata."""
    fan_sheet: UnitType | None = None
    """Any of them, marked as coming from a fan's sheet."""
    reconstructed: UnitType | None = None
    """Any of them, marked as reconstructed."""
    guessed: UnitType | None = None
    """Any of them, marked as guessed."""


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
