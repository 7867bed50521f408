"""The game log: the engine's events as JSON and sentences, for one side or the umpire."""

from collections.abc import Callable
from string import Formatter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ty_env.content import Battle
from ty_env.engine.events import Cause, What
from ty_env.engine.records.codes import NONE, UMPIRE, Result
from ty_env.engine.records.fields import dtype_of
from ty_env.engine.records.game import Event
from ty_env.notation import packs, words
from ty_env.notation.positions import facts
from ty_env.notation.positions.writing import Json, naming
from ty_env.shots import COLUMN_NAMES
from ty_env.terms import SIDES

_EVENT = dtype_of(Event)
_CAUSES = facts.names(Cause)
_RESULTS = ("miss", *(result.name for result in Result if result))

Detail = tuple[str, Callable[[Battle, int], Any]]
_ROLL: Detail = ("roll", lambda battle, roll: roll or None)
_DIRECTION: Detail = ("direction", facts.DIRECTION.write)
_AIM: Detail = ("at", facts.HEX.write)


def _named(key: str, choices: tuple[str, ...], first: int = 0) -> Detail:
    return key, facts.choice(choices, first).write


def _pack_line(sentence: str) -> tuple[Any, ...]:
    """Its new placeholders name the fields in order: `at` a hex, `direction` one, and any other a number."""
    keys = [key for _, key, _, _ in Formatter().parse(sentence) if key and key not in ("unit", "side", "hex")]
    known = dict((_AIM, _DIRECTION))
    return sentence, *((key, known.get(key, lambda battle, number: number)) for key in keys)


_LINES: dict[int, tuple[Any, ...]] = {
    What.TURN: ("turn {turn}: {side} has the initiative", _ROLL),
    What.PHASE: ("{phase}", _named("phase", facts.PHASES)),
    What.ENTRY_EDGE: ("{side} will enter by the {edge} edge", _named("edge", facts.EDGES)),
    What.SETS_UP: ("{unit} sets up in {hex}",),
    What.WORKS: ("{side} puts {work} in {hex}", _named("work", facts.WORKS)),
    What.DEPLOYED: ("{side} has set up",),
    What.ARRIVES: ("{unit} arrives",),
    What.MOVES: ("{unit} moves {direction} to {hex}", _DIRECTION),
    What.FACES: ("{unit} faces {facing} in {hex}", ("facing", facts.DIRECTION.write)),
    What.MOUNTS: ("{unit} mounts in {hex}",),
    What.DISMOUNTS: ("{unit} {forced} in {hex}", ("forced", lambda battle, flag: bool(flag))),
    What.EXITS: ("{unit} leaves the map at {hex}",),
    What.FIRES: (
        "{unit} in {hex} fires {weapon} at {category} in {at}",
        _named("weapon", facts.WEAPONS),
        _AIM,
        _named("category", facts.CATEGORIES),
    ),
    What.ATTACKED: (
        "{unit} in {hex} is attacked by {cause}",
        _named("cause", _CAUSES),
        _named("odds", COLUMN_NAMES),
    ),
    What.SHOT_WASTED: ("the shot of {unit} is wasted",),
    What.DAMAGED: ("{unit} is damaged in {hex}",),
    What.PINNED: ("{unit} is pinned in {hex}",),
    What.UNPINNED: ("{unit} in {hex} is no longer pinned",),
    What.DESTROYED: ("{unit} is destroyed in {hex}",),
    What.ESCAPE: ("{unit} {survives}", _ROLL, ("survives", lambda battle, flag: bool(flag))),
    What.SPOTTED: ("{unit} is spotted in {hex}",),
    What.DUMMY_REMOVED: ("the counter in {hex} was a dummy, and is removed",),
    What.OUT_OF_COMMAND: ("{unit} in {hex} is out of command", _ROLL),
    What.PLOTS: ("{unit} plots a fire mission on {at}", _AIM),
    What.SALVO: ("{side} fires {salvo} at {hex}", _named("salvo", facts.SALVOES), _DIRECTION),
    What.POSES: ("{unit} in {hex} poses as a {poses_as}", _named("poses_as", facts.CATEGORIES)),
    What.MINES_FOUND: ("mines are found in {hex}",),
    What.MINES_CLEARED: ("the mines in {hex} are cleared",),
    What.BRIDGE_LAID: ("{side} lays a bridge in {hex}",),
    What.FLIES: ("{unit} flies {direction} from {hex}", _DIRECTION, ("attack", facts.AIR_ATTACK.write), _AIM),
    What.DRIVEN_OFF: ("{unit} is driven off",),
    What.HESITATES: ("{side} hesitates",),
    What.BREAKS: ("{side} breaks",),
    What.NEW_WAVE: ("{side} sends a new wave",),
    What.DEMOLITION: ("{side} tries to blow the bridge in {hex}", _ROLL),
    What.OVER: ("{outcome}: {reason}", _named("ending", words.ENDINGS)),
    **{what: _pack_line(sentence) for what, sentence in packs.EVENT_WORDS.items()},
}
"""A sentence, then the meanings of the fields a, b and c."""
_GLOSSES: dict[str, dict[Any, str]] = {
    **words.GLOSSES,
    "side": dict(zip(SIDES, words.SIDE_WORDS, strict=True)),
    "forced": {False: "dismounts", True: "bails out"},
    "survives": {False: "does not get out", True: "gets out alive"},
    "cause": {"gun": "gunfire", "missile": "a missile", "ground_fire": "ground fire", **words.SALVO_WORDS},
    "phase": {
        "setup": "{} set-up",
        "plot": "artillery plots",
        "first_attacks": "{} first attack phase",
        "move": "{} move phase",
        "last_attacks": "{} last attack phase",
        "artillery": "fire missions land",
    },
}
_CLAUSES = {
    "direction": ", running {direction}",
    "attack": " to {attack} {at}",
    "odds": " at {odds}",
    "roll": " (roll {roll})",
    "result": ": {result}",
}


def heard(memory: bytes, viewer: int) -> NDArray[Any]:
    """The `Event` records that were meant for a side, or for the umpire."""
    events = np.frombuffer(memory, _EVENT)
    return events.compress(events["audience"] >> viewer & 1)


def only_for(memory: bytes, viewer: int) -> bytes:
    """One viewer's `Event` records, with no trace of who else was told."""
    events = heard(memory, viewer)
    events["audience"] = 1 << viewer | 1 << UMPIRE
    return events.tobytes()


def entries(battle: Battle, events: NDArray[Any]) -> list[Json]:
    return [_entry(battle, dict(zip(_EVENT.names or (), row, strict=True))) for row in events.tolist()]


def _entry(battle: Battle, event: dict[str, int]) -> Json:
    what = event["what"]
    entry: Json = {
        "turn": event["turn"],
        "event": packs.EVENTS.get(what) or What(what).name.lower(),
        "side": facts.SIDE.write(battle, event["side"]),
    }
    if event["row"] != NONE:
        entry["unit"] = naming(battle, event["row"], event["kind"], event["label"])
    entry["hex"] = facts.HEX.write(battle, event["hex"])
    entry |= {
        key: write(battle, event[field]) for (key, write), field in zip(_LINES[what][1:], "abc", strict=False)
    }
    if what == What.ATTACKED:
        entry |= {"roll": event["c"] >> 3, "result": _RESULTS[event["c"] & 7]}
    elif what == What.OVER:
        entry |= {"winner": entry.pop("side"), "reason": words.reason(battle, event["side"], event["a"])}
    entry = {key: value for key, value in entry.items() if value is not None or key == "winner"}
    return entry | {"text": _sentence(_LINES[what][0], entry)}


def _sentence(pattern: str, entry: Json) -> str:
    nation = words.SIDE_NAMES.get(entry.get("side", ""), "")
    parts = {"hex": "an unseen hex", **entry}
    parts |= {key: gloss.get(entry[key], entry[key]) for key, gloss in _GLOSSES.items() if key in entry}
    if "unit" in entry:
        name = words.called(entry["unit"])
        parts["unit"] = name if name.startswith(nation) else f"{nation} {name}"
    if "phase" in entry:
        parts["phase"] = parts["phase"].format(nation)
    if "winner" in entry:
        parts["outcome"] = f"{words.SIDE_NAMES[entry['winner']]} victory" if entry["winner"] else "a draw"
    for key, clause in _CLAUSES.items():
        pattern += clause if key in entry and "{" + key + "}" not in pattern else ""
    return words.capital(pattern.format_map(parts))
