"""The scenario key `air`: a side's sorties, its helicopters' time on station and its parachutists."""

from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import Field

from ty_env.content.field_types import SIDES, Listed, Name, look_up
from ty_env.engine.packs.air.records import LONGEST_TIME, MOST_TRANSPORTS, TICKS_AN_HOUR
from ty_env.engine.records.packs import ArmyTerms
from ty_env.files import Keyword, Schema, Whole

if TYPE_CHECKING:
    from ty_env.content.compile.battle_records import Builder
    from ty_env.content.forces.counters import OrderOfBattle
    from ty_env.content.options.choices import Rules

Transports = Annotated[Whole, Field(ge=0, le=MOST_TRANSPORTS)]


class Airborne(Schema):
    """A side's parachute drops (FEW-4, FEW-5)."""

    forces: Annotated[list[Name], Listed] = Field(min_length=1, max_length=60)
    """The names of the forces that may jump."""
    light_transports: Transports = 9
    """The number of light transport aircraft."""
    heavy_transports: Transports = 3
    """The number of heavy transport aircraft."""
    jump_only: bool = False
    """The forces may not enter on the ground while a transport is left."""
    flak: bool = True
    """The enemy may fire at the transports."""


class Air(Schema):
    """A side's sorties, helicopters and drops."""

    release: Annotated[Literal["free", "rolled"], Keyword] = "free"
    """With `rolled`, the side has no air points until it rolls for them (FEW-10)."""
    sorties: Annotated[Literal["called", "every_turn"], Keyword] = "called"
    """`called` aircraft cost air points. With `every_turn`, all the side's aircraft fly each turn for free.
    Every sortie reuses the aircraft that the side's forces list."""
    airfield_raid: bool = False
    """The side may raid the enemy's airfield (S5)."""
    helicopter_hours: Whole = Field(default=0, ge=0, le=LONGEST_TIME // TICKS_AN_HOUR)
    """The hours that its helicopters have already spent on the map (FEW-22)."""
    hours_recovered: Whole = Field(default=0, ge=0, le=1)
    """The hours that they have already spent refuelling."""
    recovery: bool = True
    """With `false`, a helicopter is lost when its time runs out."""
    airborne: Airborne | None = None
    """The side's parachute drops."""


class SideKeys(Schema):
    air: Air = Air()
    """The side's sorties, helicopters and drops."""


def fault(rules: "Rules") -> str | None:
    values = rules.model_dump()
    if values["faads"] and values["air_defence"] == "none":
        return "faads upgrades anti-aircraft ratings, so it needs air_defence; set that to added or replaces"
    return None


def fill(build: "Builder") -> None:
    for side, deployment in enumerate(build.sides):
        air: Air = deployment.spec.air
        terms, oob = build.board.armies[side].terms, deployment.oob
        if air.hours_recovered and not air.helicopter_hours:
            raise oob.fault(
                "needs helicopter_hours above 0; set that, or remove this key", "air", "hours_recovered"
            )
        terms.air_release_rolled = air.release == "rolled"
        terms.sorties_every_turn = air.sorties == "every_turn"
        terms.airfield_raid, terms.helicopters_stranded = air.airfield_raid, not air.recovery
        terms.helicopter_time_out = TICKS_AN_HOUR * air.helicopter_hours
        terms.helicopter_time_home = TICKS_AN_HOUR * air.hours_recovered
        if air.airborne:
            _fill_airborne(terms, air.airborne, oob)


def _fill_airborne(terms: ArmyTerms, airborne: Airborne, oob: "OrderOfBattle") -> None:
    labels: set[str] = set()
    for place, name in enumerate(airborne.forces):
        where = (SIDES[oob.side], "air", "airborne", "forces", place)
        force = look_up(name, oob.spec.forces, f"no force {name!r}", oob.rosters.origin, where)
        labels |= {member.label for member in oob.of(force) if not member.flies}
    terms.transports[0], terms.transports[1] = airborne.light_transports, airborne.heavy_transports
    terms.jump_only, terms.unopposed_drops = airborne.jump_only, not airborne.flak
    terms.parachutist_count = len(labels)
    for place, label in enumerate(sorted(labels)):
        terms.parachutists[place] = int.from_bytes(label.encode(), "little")
