"""The clock of a scenario, and who has thermal sights."""

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import BeforeValidator

from ty_env.content.scenario import clock
from ty_env.engine.packs.night.records import Thermals
from ty_env.engine.records.board import Board, Kind
from ty_env.engine.records.codes import SOVIET
from ty_env.files import Schema

if TYPE_CHECKING:
    from ty_env.content.compile.battle_records import Builder
    from ty_env.content.options.choices import Rules
    from ty_env.content.units.unit_types import UnitType

MORNING = 800
BRITISH = "british"
LEAST_CANNON = 2
"""FT-17: a vehicle with a gun this strong is taken to have a turret."""


def _time(value: Any) -> int:
    match = re.fullmatch(r"([01]?\d|2[0-3])?:?(00|20|40)", str(value).strip().zfill(2))
    if not match:
        raise ValueError("expected a time of day such as 0340, on the hour or 20 or 40 minutes past")
    return int(match[0].replace(":", ""))


def _hour(value: Any) -> int:
    if _time(value) % 100:
        raise ValueError("expected a full hour, such as 2100")
    return _time(value)


Time = Annotated[int, BeforeValidator(_time, json_schema_input_type=str | int)]
Hour = Annotated[int, BeforeValidator(_hour, json_schema_input_type=str | int)]


class ScenarioKeys(Schema):
    start: Time | None = None
    """The time of turn 1, on the hour or 20 or 40 minutes past (FEW-3). The default is 0800, or dusk in a
    night battle."""
    dusk: Hour = clock.DUSK
    """The first hour of night. If it equals `dawn`, there is no night."""
    dawn: Hour = clock.DAWN
    """The first hour of day."""


def fill(build: "Builder") -> None:
    board, scenario = build.board, build.scenario
    fit_kinds(board, build.sources.units.types)
    _deny_soviet_thermals(build)
    board.options.night |= board.packs.night_battle
    usual = scenario.dusk if board.options.night else MORNING
    night = (scenario.dusk, scenario.dawn if board.packs.clock else scenario.dusk)
    starts = clock.turn_starts(usual if scenario.start is None else scenario.start, *night)
    for turn, minute in zip(range(1, len(board.terms.minute_of)), starts, strict=False):
        board.terms.minute_of[turn], board.terms.dark_in[turn] = minute, clock.is_night(minute, *night)
    board.terms.minute_of[0], board.terms.dark_in[0] = board.terms.minute_of[1], board.terms.dark_in[1]


def fit_kinds(board: Board, types: Mapping[str, "UnitType"]) -> None:
    for kind, values in zip(board.kinds, types.values(), strict=False):
        kind.thermal = _has_thermal_sights(board, kind, values)
        if kind.thermal and board.packs.thermal_sights == Thermals.FIREFIGHT:
            kind.gear.searchlight = kind.gear.infrared = 0  # FF-17: it carries no other device.


def _has_thermal_sights(board: Board, kind: Kind, values: "UnitType") -> bool:
    """FEW-14, FF-17, FT-17."""
    match board.packs.thermal_sights:
        case Thermals.FORCE_EAGLE:
            return kind.gear.imager
        case Thermals.FIREFIGHT:
            return kind.gear.imager or kind.gear.trial_imager
        case Thermals.FIRE_TEAM:
            allied = values.nation == BRITISH or (kind.thermal and values.nation in ("us", ""))
            return kind.gear.imager or (allied and is_on_fire_team_list(values))
    return kind.thermal


def is_on_fire_team_list(values: "UnitType") -> bool:
    """FT-17: infantry, turreted armour and observers."""
    gear = values.gear
    if values.category == "troop":
        return not gear.towed
    turret = "tank" in values.traits or (values.gun >= LEAST_CANNON and not (gear.soft or gear.fixed_gun))
    return "observer" in values.traits or (turret and values.category == "vehicle")


def _deny_soviet_thermals(build: "Builder") -> None:
    """FT-17. A type of no nation has one set of sights, so it has none if both sides field it."""
    board, table = build.board, build.sources.units
    for name in {member.type for member in build.sides[SOVIET].oob.members} & table.types.keys():
        if board.packs.thermal_sights == Thermals.FIRE_TEAM and not table.types[name].nation:
            kind = board.kinds[table.names.index(name)]
            kind.thermal = kind.gear.imager


def fault(rules: "Rules") -> str | None:
    """FF-23: a battle has one season."""
    wintry = [name for name in ("deep_snow", "frost") if getattr(rules, name)]
    wintry += ["weather=snow"] if rules.weather == "snow" else []
    if rules.mud and wintry:
        return f"mud comes in spring or autumn and {wintry[0]} in winter; turn one of them off"
    return None
