"""A side's situation in words, by platoon and named place. It is written from that side's position alone."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from ty_env.content.maps.model import Map
from ty_env.platoons import Platoon
from ty_env.terms import SIDES
from ty_env.text import places
from ty_env.text.battle_info import BattleInfo
from ty_env.text.plain_text import marker_lines, side_lines
from ty_env.text.wording import (
    SIDE_NAMES,
    Position,
    as_text,
    clock,
    game_status,
    shown_hex,
    unit_words,
    viewer,
)

_OFF_MAP = {"unplaced": "to set up", "waiting": "off the map", "awaited": "yet to arrive"}
_GONE = {"destroyed": "destroyed", "exited": "left the map", "withdrawn": "withdrawn"}
_STATES = {"damaged": "damaged", "pinned": "pinned", "concealed": "concealed", "spotted": "spotted"}
_STATES |= {"in_position": "in position", "out_of_command": "out of command", "points": "leader"}


def situation(position: Position, info: BattleInfo, platoons: Sequence[Platoon]) -> str:
    """The clock, the side's platoons, its contacts, and both sides' losses and supplies."""
    side = position["side"]
    enemy = SIDES[1 - SIDES.index(side)]
    own, hostile = ({u["row"]: u for u in position["units"] if u["side"] == name} for name in (side, enemy))
    heading = (clock(position, info), viewer(position), game_status(position))
    lines = [" ".join(f"{part}." for part in heading if part), "", "Your platoons:"]
    for platoon in platoons:
        if platoon.in_play:
            lines.append(_platoon(info.map, platoon, own))
    lines += ["", "Enemy contacts:", *(list(_contacts(info.map, hostile)) or ["- none"]), ""]
    for name, units in ((side, own), (enemy, hostile)):
        lines += [f"{SIDE_NAMES[name]} side{', with the initiative' * (position['initiative'] == name)}:"]
        lines += [*side_lines(position["sides"][name]), *_losses(units.values())]
    markers = [marker for marker in position["markers"] if marker["type"] != "wreck"]
    lines += marker_lines({"markers": markers})
    return as_text(lines)


def counted(names: Iterable[str]) -> str:
    """Such as "3 T-72, 1 BMP-1"."""
    return ", ".join(f"{count} {name}" for name, count in Counter(names).items())


def _type(unit: Position) -> str:
    return str(unit.get("type") or "unidentified")


def _platoon(map: Map, platoon: Platoon, own: dict[int, Position]) -> str:
    units = [own[row] for row in platoon.in_play]
    hexes = [map.hex(unit["hex"]) for unit in units if unit["status"] == "on_map"]
    where = f", {places.whereabouts(map, places.middle(map, hexes))}" if hexes else ""
    return f"- {platoon.name}{where}: {_units(map, units, own)}"


def _contacts(map: Map, hostile: dict[int, Position]) -> Iterator[str]:
    near: dict[str, list[Position]] = defaultdict(list)
    for unit in hostile.values():
        if label := shown_hex(hostile.get(unit.get("carrier", -1), unit)):
            nearest = places.nearest_landmark(map, map.hex(label))
            near[f"nearest {nearest[0].name}" if nearest else "on the map"].append(unit)
    for place in sorted(near):
        yield f"- {place}: {_units(map, near[place], hostile)}"
    for status, words in _OFF_MAP.items():
        if names := [_type(unit) for unit in hostile.values() if _status(unit, hostile) == status]:
            yield f"- {words}: {counted(names)}"


def _status(unit: Position, army: dict[int, Position]) -> str:
    """A passenger has its carrier's."""
    return str(army.get(unit.get("carrier", -1), unit)["status"])


def _units(map: Map, units: Sequence[Position], army: dict[int, Position]) -> str:
    """Those of one type and state are listed together. A passenger is named with its carrier."""
    loads: dict[int, list[Position]] = defaultdict(list)
    for unit in army.values():
        loads[unit.get("carrier", -1)].append(unit)
    rows = {unit["row"] for unit in units}
    groups: dict[tuple[str, str], list[str]] = defaultdict(list)
    for unit in (unit for unit in units if unit.get("carrier") not in rows):
        carrier = army.get(unit.get("carrier", -1))
        label, status = shown_hex(carrier or unit), _status(unit, army)
        ground = places.terrain_name(map, map.hex(label)) if label else _OFF_MAP.get(status, status)
        notes = ["last seen"] * (status == "unknown") + [ground] * (ground != "clear")
        notes += [words for key, words in _STATES.items() if unit.get(key)] + unit_words(unit)
        notes += [f"aboard {_type(carrier)}"] if carrier else []
        notes += [f"with {_type(each)}{' leader' * ('points' in each)}" for each in loads[unit["row"]]]
        groups[_type(unit), ", ".join(notes)].append(label or "")
    return "; ".join(
        f"{len(labels)} {kind}"
        + (f" in {' '.join(sorted(labels))}" if labels[0] else "")
        + (f" ({notes})" if notes else "")
        for (kind, notes), labels in groups.items()
    )


def _losses(units: Iterable[Position]) -> Iterator[str]:
    gone = [unit for unit in units if unit["status"] in _GONE]
    for status, words in _GONE.items():
        if names := [_type(unit) for unit in gone if unit["status"] == status]:
            yield f"  {words.capitalize()}: {counted(names)}"
    if not any(unit["status"] == "destroyed" for unit in gone):
        yield "  No losses"
