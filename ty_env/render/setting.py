"""What pictures take from a battle. It is all public, so no picture can show more than its position."""

from dataclasses import dataclass
from functools import lru_cache

from ty_env.content.battle import Battle
from ty_env.content.maps import Map
from ty_env.engine.records.board import Army, Kind
from ty_env.engine.records.codes import NONE, Aim, Category, Direction, Status

SIDES = ("us", "soviet")


@dataclass(frozen=True)
class Zone:
    hexes: tuple[int, ...]
    name: str


@dataclass(frozen=True, eq=False)
class Setting:
    title: str
    goal: str
    map: Map
    turns: int
    night: bool
    wind: str
    objectives: tuple[Zone, ...]
    exits: tuple[Zone, ...]
    starts: dict[str, tuple[Zone, ...]]
    """By side: where its units set up or enter."""
    symbols: dict[str, str]
    """By unit type."""


@lru_cache(maxsize=8)
def setting_of(battle: Battle) -> Setting:
    board = battle.board
    bits = board.zones[: battle.map.size]

    def zones(numbers: list[int]) -> tuple[Zone, ...]:
        return tuple(
            Zone(tuple(hex for hex, held in enumerate(bits) if held >> zone & 1), battle.zone_names[zone])
            for zone in dict.fromkeys(numbers)
            if zone != NONE
        )

    goals = board.goals[: board.goal_count]
    leaving = (Aim.EXIT, Aim.EXIT_RATIO)
    return Setting(
        title=battle.title,
        goal=battle.goal,
        map=battle.map,
        turns=board.turns,
        night=board.options.night,
        wind=Direction(board.wind).name,
        objectives=zones([goal.zone for goal in goals if goal.aim not in leaving]),
        exits=zones([goal.zone for goal in goals if goal.aim in leaving]),
        starts={side: zones(_start_zones(army)) for side, army in zip(SIDES, board.armies, strict=True)},
        symbols={name: _symbol(board.kinds[index]) for index, name in enumerate(battle.kind_names)},
    )


def _start_zones(army: Army) -> list[int]:
    starting = (Status.UNPLACED, Status.WAITING)
    zones = [unit.zone for unit in army.pool[: army.pool_size] if unit.status in starting or unit.lot]
    return zones + [quota.zone for quota in army.quotas[: army.quota_count]]


def _symbol(kind: Kind) -> str:
    if kind.category == Category.TROOP:
        return "infantry" if kind.infantry else "team" if kind.missile or kind.gun else "officer"
    if kind.category != Category.VEHICLE:
        return Category(kind.category).name.lower()
    looks = {
        "bridgelayer": kind.bridgelayer,
        "flak": kind.anti_air,
        "tank": kind.tank,
        "observer": kind.observer,
        "launcher": kind.missile and not kind.gun,
        "carrier": kind.carrier and not kind.missile,
    }
    return next((name for name, fits in looks.items() if fits), "turret")
