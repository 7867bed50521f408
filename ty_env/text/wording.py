"""Words for the parts of a position, the rule packs' states included, for the text view and the pictures."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ty_env.engine.records import packs
from ty_env.engine.records.codes import Direction
from ty_env.engine.records.fields import hints_of
from ty_env.notation.words import SIDE_NAMES as SIDE_NAMES
from ty_env.text.battle_info import BattleInfo


class State(NamedTuple):
    key: str
    value: Any
    """None for any."""
    letter: str
    words: str
    options: str
    """Those that can bring it about."""


STATES = (
    State("wound", "hull", "H", "immobilised", "hit_location mine_damage"),
    State("wound", "turret", "T", "disarmed", "hit_location"),
    State("panic", "frozen", "F", "frozen in panic", "panic"),
    State("panic", "bolting", "R", "running in panic", "panic"),
    State("pace", "speeding", "S", "at battle speed", "battle_speed"),
    State("pace", "stalled", "X", "halted for its riders", "tank_riders"),
    State("stripped", None, "W", "weapon dismounted", "dismount_weapons"),
    State("firing", "canister", "C", "canister loaded", "antipersonnel_rounds"),
    State("firing", "beehive", "B", "beehive loaded", "antipersonnel_rounds"),
    State("setting_up", None, "U", "setting up", "setup_time"),
    State("depleted", None, "E", "out of rockets or gun missiles", "law_depletion gun_missiles"),
    State("at_work", None, "K", "at work", "mine_clearing mine_warfare mine_lanes"),
)
_OF_A_UNIT = (*hints_of(packs.Shown), *hints_of(packs.Kept))
_OF_A_SIDE = (*hints_of(packs.SideShown), *hints_of(packs.SideKept))


def _states(unit: Mapping[str, Any]) -> list[State]:
    return [state for state in STATES if unit.get(state.key) and state.value in (None, unit[state.key])]


def letters(unit: Mapping[str, Any]) -> str:
    return "".join(state.letter for state in _states(unit))


def _phrases(entry: Mapping[str, Any], keys: tuple[str, ...]) -> Iterator[str]:
    for key in filter(entry.get, keys):
        if not isinstance(value := entry[key], list):
            yield spaced(key if value is True else f"{key} {value}")


def unit_words(unit: Mapping[str, Any]) -> list[str]:
    """A state with no words of its own goes by its key in the position."""
    known = {state.key: state.words for state in _states(unit)}
    return [*known.values(), *_phrases(unit, tuple(key for key in _OF_A_UNIT if key not in known))]


def side_words(side: Mapping[str, Any]) -> list[str]:
    return list(_phrases(side, _OF_A_SIDE))


def weather(position: Mapping[str, Any]) -> list[str]:
    conditions = position.get("conditions", {})
    sky = [spaced(conditions["sky"])] if conditions.get("sky", "clear") != "clear" else []
    return sky + ([f"sight {conditions['visibility']}"] if sky and conditions.get("visibility") else [])


Position = Mapping[str, Any]
"""A position in the form of `View.to_dict()`, or one of its parts. A key at its default may be missing."""

MISSIONS = {
    "seize_villages": "Seize villages: end up holding at least half of those marked, with no enemy in them.",
    "seize_hills": "Seize hills: end up holding at least half of the marked summits, with no enemy on them.",
    "break": "Break through: take at least half the force off the far edge.",
    "contain": "Contain: make the defender hesitate.",
    "hold": "Hold: deny the attacker half the villages, half the summits, and a breakthrough.",
    "delay": "Delay: prevent a breakthrough, or make the attacker hesitate.",
}
"""DYO-2."""

_PHASES = {"setup": "set-up", "plot": "artillery plots", "artillery": "fire missions", "over": "game over"}
_STATES = {
    "damaged": "damaged",
    "pinned": "pinned",
    "in_position": "in firing position",
    "concealed": "concealed",
    "spotted": "spotted",
    "out_of_command": "out of command",
}


def printable(text: str) -> str:
    """Users' text on one line, without what a terminal would obey or XML would refuse."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def as_text(lines: Iterable[str]) -> str:
    return "".join(printable(line).rstrip() + "\n" for line in lines)


def spaced(word: str) -> str:
    return word.replace("_", " ")


def is_dark(position: Position, info: BattleInfo) -> bool:
    return info.dark[int(position.get("turn", 0))]


def conditions(position: Position, info: BattleInfo) -> str:
    """The time, the light, the weather and the ground, each after a comma."""
    parts = []
    if info.minutes:
        hours, minutes = divmod(info.minutes[position.get("turn", 0)], 60)
        day = f" on day {hours // 24 + 1}" if hours >= 24 else ""
        parts.append(f"{hours % 24:02}{minutes:02}{day}")
    parts += ["night"] * is_dark(position, info) + weather(position)
    parts += [spaced(ground) for ground in ("mud", "deep_snow", "frost") if ground in info.pack_options]
    return "".join(f", {part}" for part in parts + ["chemicals"] * bool(position.get("chemical")))


def clock(position: Position | None, info: BattleInfo) -> str:
    if position is None:
        return f"{info.turns} turns{conditions({}, info)}"
    phase = position.get("phase", "setup")
    name = _PHASES.get(phase, spaced(phase))
    if phase != "over" and position.get("phasing"):
        name = f"{SIDE_NAMES[position['phasing']]} {name}"
    turn = "Before turn 1" if phase == "setup" else f"Turn {position.get('turn', 0)}"
    return f"{turn} of {info.turns}{conditions(position, info)}: {name}"


def game_status(position: Position) -> str:
    """Who won, or who decides what."""
    if result := position.get("result"):
        outcome = f"{SIDE_NAMES[result['winner']]} victory" if result.get("winner") else "Draw"
        return f"{outcome}: {spaced(result['reason'])}" if result.get("reason") else outcome
    if not position.get("to_act"):
        return ""
    decision = f": {spaced(position['decision'])}" if position.get("decision") else ""
    return f"{SIDE_NAMES[position['to_act']]} to act{decision}"


def viewer(position: Position) -> str:
    return f"{SIDE_NAMES[position['side']]} view" if position.get("side") else "Umpire's view"


def morale(side: Position) -> str:
    """Empty for a side that has no morale, or whose thresholds are secret and untouched."""
    state = "broken" if side.get("broken") else "hesitated" if side.get("hesitated") else ""
    parts = [f"{side.get('losses', 0)} lost"] if side.get("breaking") or side.get("losses") else []
    if side.get("breaking"):
        parts.append(f"hesitates at {side.get('hesitation', 0)}, breaks at {side['breaking']}")
    return ", ".join(part for part in (*parts, state) if part)


def marker_place(marker: Position) -> str:
    """Its hex, and whatever its value says."""
    value = marker.get("value", 0)
    notes = {
        "light": f"radius {value % 10}",
        "drop_zone": f"stick {value}",
        "wadi_bridge": f"to the {Direction(value % 6).name}",
        "mine_lane": f"running {Direction(value % 6).name}",
        "breach": f"{value % 8} turns of work",
    }
    return str(marker["hex"]) + (f" ({notes[marker['type']]})" if marker["type"] in notes else "")


def unit_key(unit: Position) -> str:
    return f"{unit['side']} {unit.get('row')}"


def is_active(unit: Position, position: Position) -> bool:
    active = (position.get("pending") or {}).get("active") or {}
    return bool(active) and unit_key(unit) == unit_key(active)


def _unit_name(unit: Position) -> str:
    return " ".join({str(unit[key]): None for key in ("id", "type") if unit.get(key)}) or "unknown counter"


def unit_line(unit: Position, passenger: Position | None, others: Sequence[Position] = ()) -> str:
    """A unit's name, place and state."""
    place = f" at {unit['hex']}" if unit.get("hex") else ""
    parts = [_unit_name(unit) + place]
    if unit.get("last_seen") and not place:
        parts.append(f"last seen at {unit['last_seen']}")
    if unit.get("facing") and unit.get("category") == "vehicle":
        parts.append(f"facing {unit['facing']}")
    if unit.get("points"):
        parts.append(f"leader ({unit['points']} points)")
    parts += [words for key, words in _STATES.items() if unit.get(key)] + unit_words(unit)
    if unit.get("anonymous") and unit.get("type"):
        parts.append("anonymous to the enemy")
    if passenger:
        names = (_unit_name(each) + " (leader)" * bool(each.get("points")) for each in (passenger, *others))
        parts.append(f"carrying {' and '.join(names)}")
    return ", ".join(parts)


def on_map(position: Position) -> list[tuple[Position, Position | None]]:
    """The units that stand on the map, or were last seen there, each with its passenger."""
    units = position.get("units", ())
    rows = {(unit["side"], unit["row"]): unit for unit in units if "row" in unit}
    return [(unit, rows.get((unit["side"], unit.get("passenger")))) for unit in units if shown_hex(unit)]


def further_passengers(position: Position) -> defaultdict[str, list[Position]]:
    """By `unit_key`: under a pack, those that a carrier holds beside its `passenger`."""
    units = {unit_key(unit): unit for unit in position.get("units", ())}
    found = defaultdict(list)
    for unit in (unit for unit in units.values() if unit.get("status") == "riding"):
        carrier = f"{unit['side']} {unit.get('carrier')}"
        if units.get(carrier, {}).get("passenger") != unit.get("row"):
            found[carrier].append(unit)
    return found


def shown_hex(unit: Position) -> str | None:
    """The label of the hex in which to show it."""
    key = {"on_map": "hex", "unknown": "last_seen"}.get(unit.get("status", "on_map"))
    return unit.get(key) if key else None
