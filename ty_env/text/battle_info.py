"""The public facts about a battle that pictures need, so that no picture shows more than its position."""

from dataclasses import dataclass
from functools import lru_cache

from ty_env.content.battle import Battle
from ty_env.content.maps.model import Map
from ty_env.engine.records.board import Army, Kind
from ty_env.engine.records.codes import NONE, Aim, Category, Direction, Status
from ty_env.engine.records.fields import hints_of
from ty_env.engine.records.packs import Options
from ty_env.terms import SIDES


@dataclass(frozen=True)
class Zone:
    hexes: tuple[int, ...]
    name: str


@dataclass(frozen=True, eq=False)
class BattleInfo:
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
    pack_options: frozenset[str]
    """Those that are on."""
    minutes: tuple[int, ...]
    """By turn, from the midnight before the battle, if it is fought by the clock."""
    dark: tuple[bool, ...]
    """By turn."""


@lru_cache(maxsize=8)
def battle_info(battle: Battle) -> BattleInfo:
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
    return BattleInfo(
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
        pack_options=frozenset(name for name in hints_of(Options) if getattr(board.packs, name)),
        minutes=tuple(board.terms.minute_of[:]) if board.packs.clock else (),
        dark=tuple(board.options.night or bool(dark) for dark in board.terms.dark_in),
    )


def _start_zones(army: Army) -> list[int]:
    starting = (Status.UNPLACED, Status.WAITING)
    zones = [unit.zone for unit in army.pool[: army.pool_size] if unit.status in starting or unit.lot]
    return zones + [quota.zone for quota in army.quotas[: army.quota_count]]


def _troop_symbol(kind: Kind) -> str:
    gear = kind.gear
    looks = {
        "engineers": gear.sapper,
        "infantry": kind.infantry or gear.police,
        "half_squad": gear.half_squad,
        "mortar": gear.mortar_range or gear.lobber,
        "towed": gear.towed,
        "air_defence": gear.flak_rating and not kind.gun,
        "machine_gun": kind.troops_only,
        "team": kind.missile or kind.gun,
        "spotter": kind.observer,
    }
    return next((name for name, fits in looks.items() if fits), "officer")


def _symbol(kind: Kind) -> str:
    if kind.gear.soft:
        return "motorcycle" if kind.gear.trail_bike else "armed_car" if kind.gun or kind.missile else "truck"
    if kind.category == Category.TROOP:
        return _troop_symbol(kind)
    if kind.category != Category.VEHICLE:
        return Category(kind.category).name.lower()
    looks = {
        "bridgelayer": kind.bridgelayer,
        "flak": kind.anti_air,
        "mortar_carrier": kind.gear.mortar_range,
        "radar": not (kind.movement or kind.gun or kind.missile),
        "assault_gun": kind.gear.fixed_gun,
        "tank": kind.tank,
        "observer": kind.observer,
        "launcher": kind.missile and not kind.gun,
        "carrier": kind.carrier and not kind.missile,
    }
    return next((name for name, fits in looks.items() if fits), "turret")
