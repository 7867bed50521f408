"""What the rules for troops read from a scenario."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ty_env.content.field_types import Ids, Zone
from ty_env.content.packs.night import BRITISH, is_on_fire_team_list
from ty_env.engine.records.codes import MAX_UNITS, NONE, Category, Status
from ty_env.files import Schema, content_error

if TYPE_CHECKING:
    from collections.abc import Mapping

    from ty_env.content.compile.battle_records import Builder
    from ty_env.content.units.unit_types import UnitType
    from ty_env.engine.records.board import Board


class ScenarioKeys(Schema):
    border_station: Zone | None = None
    """The hex that police must stay near (FEW-21). Without it, they may go anywhere."""


class SideKeys(Schema):
    in_defilade: bool = False
    """The side's vehicles set up in defilade (FF-26)."""
    whole_squads: Ids | None = None
    """The IDs of squads that do not split into fire teams (FF-32)."""


def fit_kinds(board: Board, types: Mapping[str, UnitType]) -> None:
    """FF-36, FT-1, FT-7."""
    for kind, values in zip(board.kinds, types.values(), strict=False):
        if board.packs.soft_targets and kind.gear.soft:
            kind.category = Category.TROOP
        if board.packs.british_drill and values.nation == BRITISH and is_on_fire_team_list(values):
            kind.thermal = True


def fill(build: Builder) -> None:
    board, types = build.board, build.sources.units.types
    if not board.packed:
        return
    fit_kinds(board, types)
    for side, deployment in enumerate(build.sides):
        terms, members = board.armies[side].terms, deployment.oob.members
        terms.starts_in_defilade = build.scenario.sides[side].in_defilade
        terms.british = any(
            member.type in types and types[member.type].nation == BRITISH for member in members
        )
        _stow_weapon_teams(build, side)
    _fill_station(build)


def _stow_weapon_teams(build: Builder, side: int) -> None:
    """FF-35."""
    army = build.board.armies[side]
    for row in range(army.rows):
        for unit in (army.pool[row], build.game.units[side * MAX_UNITS + row]):
            if unit.kind != NONE and build.board.kinds[unit.kind].gear.detached:
                unit.status, unit.category = Status.ABSENT, Category.TROOP
                unit.anonymous = unit.in_position = unit.in_quota = unit.grouped = False


def _fill_station(build: Builder) -> None:
    if zone := build.scenario.border_station:
        hexes = build.zones.read(zone, ("border_station",))
        if len(hexes) != 1:
            raise content_error(
                build.sources.origin, ("border_station",), f"covers {len(hexes)} hexes; name one"
            )
        build.board.terms.has_station, build.board.terms.station = True, min(hexes)
