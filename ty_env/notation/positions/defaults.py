"""The default values of a unit's keys, which a position may leave out."""

from functools import lru_cache

from ty_env.content import Battle
from ty_env.engine.records.blanks import blank_unit
from ty_env.engine.records.codes import NONE, UMPIRE, Category, Fog, Loading, Status
from ty_env.engine.records.game import Unit
from ty_env.engine.rules.moving.movement import INWARD

_LISTED = ("zone", "loading", "lot", "in_quota", "grouped")
_SHOWN = ("points", "company", "engineer", "bridge")


def is_foreign(battle: Battle, viewer: int, side: int) -> bool:
    """Whether the viewer sees that side only through the fog."""
    return viewer not in (UMPIRE, side) and battle.board.options.fog != Fog.NONE


def id_of(label: int) -> str:
    return label.to_bytes(8, "little").rstrip(b"\0").decode()


def label_of(id: str) -> int:
    return int.from_bytes(id.encode(), "little")


@lru_cache(maxsize=128)
def listings(battle: Battle, side: int) -> dict[tuple[int, int], list[int]]:
    """The rows of the printed list, by kind and label. A bought force has none."""
    army = battle.board.armies[side]
    rows: dict[tuple[int, int], list[int]] = {}
    for row, unit in enumerate(army.pool[: 0 if army.secret_force else army.pool_size]):
        rows.setdefault((unit.kind, unit.label), []).append(row)
    return rows


def usual_unit(battle: Battle, foreign: bool, like: Unit) -> Unit:
    """The defaults for a unit of this side, type, ID, status and hex."""
    unit = Unit()
    blank_unit(unit, like.side, like.handle)
    unit.kind, unit.label, unit.status, unit.hex = like.kind, like.label, like.status, like.hex
    if unit.kind != NONE:
        unit.category = battle.board.kinds[unit.kind].category
        _follow_list(battle, foreign, unit)
    if unit.category == Category.VEHICLE and unit.hex != NONE:
        unit.facing = INWARD[battle.board.armies[unit.side].edge]
    unit.anonymous = unit.kind == NONE or (unit.category == Category.DUMMY and unit.status < Status.DESTROYED)
    return unit


def _follow_list(battle: Battle, foreign: bool, unit: Unit) -> None:
    army, rows = battle.board.armies[unit.side], listings(battle, unit.side).get((unit.kind, unit.label))
    if rows:
        listed = army.pool[rows[0]]
    else:
        listed, company = Unit(), id_of(unit.label)[:1]
        listed.zone, listed.company = army.works_zone, int(company) if company.isdigit() else NONE
        listed.bridge, listed.loading = battle.board.kinds[unit.kind].bridgelayer, Loading.FREE
    lost_from_sight = unit.status == Status.UNKNOWN
    for name in ("points",) if lost_from_sight else _SHOWN if foreign else _SHOWN + _LISTED:
        setattr(unit, name, getattr(listed, name))


def follow_state(battle: Battle, foreign: bool, usual: Unit, unit: Unit) -> None:
    """Add the defaults that depend on whether the unit is anonymous or spotted."""
    in_cover = unit.status == Status.ON_MAP and battle.board.hexes[unit.hex].cover
    usual.concealed = unit.anonymous and in_cover and battle.board.options.concealment
    usual.seems_anonymous, usual.seems_spotted = unit.anonymous and not foreign, unit.spotted and not foreign
