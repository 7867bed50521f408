"""A position as plain text, for a terminal or a language model."""

from collections import defaultdict
from collections.abc import Iterator

from ty_env.content.maps.model import SIGNS, Map
from ty_env.engine.records.codes import Terrain
from ty_env.terms import SIDES
from ty_env.text.battle_info import BattleInfo, Zone
from ty_env.text.places import landmarks
from ty_env.text.wording import (
    SIDE_NAMES,
    Position,
    as_text,
    clock,
    further_passengers,
    game_status,
    is_active,
    marker_place,
    morale,
    on_map,
    shown_hex,
    side_words,
    spaced,
    unit_key,
    unit_line,
    viewer,
)

MAP_KEY = (
    "A hex is named by column, then row: 0412. North is up; even rows lie half a hex further east.",
    "Each hex shows its ground, its height (blank for 0, or 1-3) and what is in it.",
    "Ground: . clear  w woods  T town  ~ river  B bridge  = road  : trail  W route through woods",
)
_CONTENTS_KEY = "In it: U US  S Soviet  X both  ? last seen  + marker  * objective  > exit"
_START_KEY = "  u US start  s Soviet start  x either's"
_OFF_MAP = {
    "unplaced": "To set up",
    "waiting": "To enter",
    "awaited": "Awaited",
    "unknown": "Whereabouts unknown",
}
_ACRONYMS = {name.lower(): name for name in ("HE", "ICMDP", "FASCAM")}
_NAMED_HEXES = 8


def plain(position: Position | None, info: BattleInfo) -> str:
    lines = [info.title, info.goal, f"{clock(position, info)}. Wind blows {info.wind}."]
    if position is not None:
        lines.append(" ".join(f"{part}." for part in (viewer(position), game_status(position)) if part))
    lines += ["", *grid(info.map, _contents(position, info)), "", *MAP_KEY, _CONTENTS_KEY]
    lines[-1] += _START_KEY if position is None else ""
    lines += ["", *_places(info), *info.map.barrier_lines()]
    if position is None or position.get("phase") == "setup":
        lines += [
            f"{SIDE_NAMES[side]} start: {_zones(info.map, zones)}" for side, zones in info.starts.items()
        ]
    if position is not None:
        lines += marker_lines(position)
        for side in SIDES:
            lines += ["", *_army(side, position)]
    return as_text(lines)


def grid(map: Map, contents: dict[int, str]) -> Iterator[str]:
    ruler = "    " + "".join(f"{column + 1:02}  " for column in range(map.width))
    yield ruler
    for row in range(map.height):
        hexes = range(row * map.width, (row + 1) * map.width)
        cells = (f"{_ground(map, hex)}{map.level[hex] or ' '}{contents.get(hex, ' ')} " for hex in hexes)
        yield f"{row + 1:02}  {'  ' * (row % 2)}{''.join(cells)}"
    yield ruler


def _ground(map: Map, hex: int) -> str:
    terrain = map.terrain[hex]
    if terrain == Terrain.TOWN or not map.roads[hex] | map.trails[hex]:
        return SIGNS[terrain]
    if terrain == Terrain.CLEAR:
        return "=" if map.roads[hex] else ":"
    return "W" if terrain == Terrain.WOODS else "B"


def _contents(position: Position | None, info: BattleInfo) -> dict[int, str]:
    """Later signs cover earlier ones."""
    signs: dict[int, str] = {}
    if position is None:
        us, soviet = ({hex for zone in info.starts[side] for hex in zone.hexes} for side in SIDES)
        signs = dict.fromkeys(us, "u") | dict.fromkeys(soviet, "s") | dict.fromkeys(us & soviet, "x")
    signs |= {hex: ">" for zone in info.exits for hex in zone.hexes}
    signs |= {hex: "*" for zone in info.objectives for hex in zone.hexes}
    if position is None:
        return signs
    signs |= {info.map.hex(marker["hex"]): "+" for marker in position.get("markers", ())}
    sides: dict[int, set[str]] = defaultdict(set)
    for unit, _ in on_map(position):
        present = sides[info.map.hex(shown_hex(unit) or "")]
        present |= set() if unit.get("status") == "unknown" else {unit["side"]}
    return signs | {hex: "?USX"[("us" in here) + 2 * ("soviet" in here)] for hex, here in sides.items()}


def _places(info: BattleInfo) -> Iterator[str]:
    map = info.map
    if named := landmarks(map):
        yield "Places: " + "; ".join(
            f"{place.name} {' '.join(map.label(hex) for hex in place.hexes)}" for place in named
        )
    for caption, zones in (("Objectives", info.objectives), ("Exit", info.exits)):
        if zones:
            yield f"{caption}: {_zones(map, zones)}"


def _zones(map: Map, zones: tuple[Zone, ...]) -> str:
    def size(hexes: tuple[int, ...]) -> str:
        return (
            f"{len(hexes)} hexes" if len(hexes) > _NAMED_HEXES else " ".join(map.label(hex) for hex in hexes)
        )

    return "; ".join(f"{zone.name} ({size(zone.hexes)})" for zone in zones)


def marker_lines(position: Position) -> list[str]:
    hexes = defaultdict(list)
    for marker in position.get("markers", ()):
        hexes[marker["type"]].append(marker_place(marker))
    listed = "; ".join(f"{spaced(name)} {' '.join(labels)}" for name, labels in hexes.items())
    return [f"Markers: {listed}"] if hexes else []


def _army(side: str, position: Position) -> Iterator[str]:
    state = position.get("sides", {}).get(side, {})
    yield f"{SIDE_NAMES[side]} forces{', with the initiative' if position.get('initiative') == side else ''}"
    yield from side_lines(state)
    others = further_passengers(position)
    for unit, passenger in on_map(position):
        if unit["side"] == side:
            acting = is_active(unit, position)
            yield f"  {unit_line(unit, passenger, others[unit_key(unit)])}{' (active)' if acting else ''}"
    yield from _off_map(side, position)


def side_lines(state: Position) -> Iterator[str]:
    """A side's morale, exits, supplies and plots, as far as they are known."""
    if state_of_morale := morale(state):
        yield f"  Morale: {state_of_morale}"
    if state.get("exits"):
        yield f"  Exits that count: {state['exits']}"
    yield from _supplies(state)
    if notes := side_words(state):
        yield f"  Also: {', '.join(notes)}"
    if plotted := [plot["hex"] for plot in state.get("plots", ()) if plot.get("hex")]:
        yield f"  Artillery plotted on: {' '.join(plotted)}"


def _supplies(state: Position) -> Iterator[str]:
    def counted(stock: Position) -> str:
        return ", ".join(f"{left} {_ACRONYMS.get(name, spaced(name))}" for name, left in stock.items())

    if state.get("stock") and state.get("salvoes"):
        yield f"  Salvoes left: {state['salvoes']} in all, from {counted(state['stock'])}"
    if state.get("works"):
        yield f"  Works to place: {counted(state['works'])}"


def _off_map(side: str, position: Position) -> Iterator[str]:
    """By status and type. A passenger goes with its carrier."""
    groups: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    units = [unit for unit in position.get("units", ()) if unit["side"] == side]
    statuses = {unit.get("row"): unit.get("status", "on_map") for unit in units}
    for unit in units:
        status = unit.get("status", "on_map")
        if status == "riding":
            status = statuses.get(unit.get("carrier", -1), "on_map")
        known = status != "unknown" or unit.get("type")
        if status not in ("on_map", "absent") and not shown_hex(unit) and known:
            groups[status][unit.get("type") or "unknown counter"].append(str(unit.get("id") or "?"))
    for status, types in groups.items():
        listed = "; ".join(f"{kind} {' '.join(ids)}" for kind, ids in types.items())
        yield f"  {_OFF_MAP.get(status, status.capitalize())}: {listed}"
