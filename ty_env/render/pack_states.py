"""What the rule packs say of a unit, a side and the day, as letters and words."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from ty_env.engine.records import packs
from ty_env.engine.records.fields import hints_of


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
    State("at_work", None, "K", "at work", "mine_clearing mine_warfare"),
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
            yield (key if value is True else f"{key} {value}").replace("_", " ")


def unit_words(unit: Mapping[str, Any]) -> list[str]:
    """A state with no words of its own goes by its key in the position."""
    known = {state.key: state.words for state in _states(unit)}
    return [*known.values(), *_phrases(unit, tuple(key for key in _OF_A_UNIT if key not in known))]


def side_words(side: Mapping[str, Any]) -> list[str]:
    return list(_phrases(side, _OF_A_SIDE))


def weather(position: Mapping[str, Any]) -> list[str]:
    conditions = position.get("conditions", {})
    sky = [conditions["sky"].replace("_", " ")] if conditions.get("sky", "clear") != "clear" else []
    return sky + ([f"sight {conditions['visibility']}"] if sky and conditions.get("visibility") else [])
