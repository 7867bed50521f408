"""A side's platoons by name, and the places that orders may name."""

import re
from dataclasses import dataclass
from functools import lru_cache

from ty_env.content import Battle, ContentError
from ty_env.content.maps.model import place_key
from ty_env.content.maps.zones import Zones
from ty_env.engine.players.platoons.records import Order
from ty_env.engine.players.platoons.roster import platoon_key
from ty_env.engine.records.codes import MAX_UNITS, NONE, UMPIRE, Category, Status
from ty_env.engine.records.game import Game, Unit
from ty_env.engine.units import is_air, is_in_play, rows
from ty_env.files import shown
from ty_env.notation.positions.defaults import id_of

ORDERS = tuple(order.name.lower() for order in Order)
LONGEST_PLACE = 500

_BOUGHT_NAMES = {"00": "battalion HQ", "FO": "observer", "S0": "support", "E0": "engineers", "AIR0": "air"}
"""By `platoon_key`, for the IDs that `content.custom.organisation` gives."""


@dataclass(frozen=True)
class Platoon:
    """One of a side's platoons.

    Attributes:
        number: Its place among them, which stays the same all game.
        name: What orders call it.
        role: "ground", "air" or "dummies".
        rows: The rows of its units, lost ones included.
        in_play: Those that are on the map or still due.
        key: What the engine calls it.
    """

    number: int
    name: str
    role: str
    rows: tuple[int, ...]
    in_play: tuple[int, ...]
    key: int


def _bought_name(key: int) -> str:
    stem = id_of(key)
    parts = re.fullmatch("([A-Z]|[1-9][0-9]*)([0-9])", stem)
    if stem in _BOUGHT_NAMES or not parts:
        return _BOUGHT_NAMES.get(stem, stem or "others")
    commands = parts[2] == ("0" if parts[1].isdigit() else "6")
    return (
        f"support/{parts[2]}" if parts[1] == "S" else f"company {parts[1]}/{'HQ' if commands else parts[2]}"
    )


def _role(units: list[Unit]) -> str:
    if units and all(unit.category == Category.DUMMY for unit in units):
        return "dummies"
    return "air" if units and all(map(is_air, units)) else "ground"


def platoons_of(battle: Battle, record: Game, side: int) -> list[Platoon]:
    """All of a side's platoons, lost ones included. Raises ValueError for the umpire."""
    if side == UMPIRE:
        raise ValueError("the umpire has no platoons; use the view of 'us' or 'soviet'")
    board, bought = battle.board, battle.board.armies[side].secret_force
    names = {} if bought else dict(enumerate(battle.platoon_names[side], 1))
    members: dict[int, dict[int, Unit]] = {key: {} for key in names}
    for index in rows(board, side):
        if (unit := record.units[index]).kind != NONE:
            row = index % MAX_UNITS
            members.setdefault(platoon_key(board, unit, row), {})[row] = unit
    return [
        Platoon(
            number,
            _bought_name(key) if bought else names.get(key, "(unlisted)"),
            _role(list(units.values())),
            tuple(row for row, unit in units.items() if unit.status != Status.ABSENT),
            tuple(row for row, unit in units.items() if is_in_play(unit)),
            key,
        )
        for number, (key, units) in enumerate(members.items())
    ]


def place_hex(battle: Battle, at: str | int) -> int:
    """The middle hex of a place, which is a name, a hex such as "1412" or any zone of a scenario file.

    Raises:
        ContentError: There is no such place. The message gives the nearest match.
    """
    if isinstance(at, bool) or not isinstance(at, str | int) or len(str(at)) > LONGEST_PLACE:
        raise ContentError(f"a place is a name such as 'Eschbach' or a hex such as '1412', not {shown(at)}")
    text = f"{at:04}" if isinstance(at, int) else at.strip()
    return battle.map.hex(text) if text.isdecimal() else _middle(battle, text)


@lru_cache(maxsize=1024)
def _middle(battle: Battle, text: str) -> int:
    ground = battle.map
    if place := ground.places.get(place_key(text)):
        hexes = sorted(place.hexes)
    else:
        zones = Zones(ground, "the order")
        zones.define(battle.sources.scenario.zones, ("zones",))
        hexes = sorted(zones.read(text, ()))
    points = [ground.point(hex) for hex in hexes]
    east, south = (sum(axis) / len(points) for axis in zip(*points, strict=True))
    gaps = [(x - east) ** 2 + 3 * (y - south) ** 2 for x, y in points]
    return hexes[gaps.index(min(gaps))]
