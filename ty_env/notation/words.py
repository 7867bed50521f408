"""Words that orders, the log and error messages share."""

from collections.abc import Mapping, Sequence
from typing import Any

from ty_env.content import Battle
from ty_env.engine.records.codes import NONE, Ending
from ty_env.engine.records.game import Game
from ty_env.terms import SIDES

SIDE_WORDS = ("the US", "the Soviet side")
SIDE_NAMES = {"us": "US", "soviet": "Soviet"}
ENDINGS = tuple(ending.name.lower() for ending in Ending)
COMPASS = {
    "E": "east",
    "SE": "south-east",
    "SW": "south-west",
    "W": "west",
    "NW": "north-west",
    "NE": "north-east",
}
SALVO_WORDS = {"he": "HE", "icmdp": "ICMDP", "fascam": "FASCAM", "copperhead": "Copperhead"}
WORK_WORDS = {
    "entrenchment": "an entrenchment",
    "ditch": "an anti-tank ditch",
    "minefield": "a minefield",
    "hidden_minefield": "a hidden minefield",
}
WEAPON_WORDS = {"gun": "its gun", "missile": "a missile", "flak": "flak"}
CLASS_WORDS = {"vehicle": "vehicles", "troop": "troops", "helicopter": "helicopters", "aircraft": "aircraft"}
GLOSSES = {
    "work": WORK_WORDS,
    "facing": COMPASS,
    "direction": COMPASS,
    "weapon": WEAPON_WORDS,
    "category": CLASS_WORDS,
    "salvo": SALVO_WORDS,
}
"""Words for the values of these keys, in orders and events."""

_REASONS: dict[int, str] = {
    Ending.GOALS_MET: "{attacker} met its goals",
    Ending.TIME: "time ran out before {attacker} met its goals",
    Ending.ATTACKER_BROKE: "{attacker} broke",
    Ending.BOTH_BROKE: "both sides broke",
    Ending.DEFENDER_BROKE: "{defender} broke, but {attacker} did not meet its goals",
    Ending.BRIDGE_BLOWN: "the bridge was blown",
    Ending.MISSIONS: "{winner} did better at its mission",
    Ending.FORFEIT: "{loser} forfeited",
    Ending.TERMS: "the terms of victory favour {winner}",
    Ending.POINTS: "{winner} has more victory points",
    Ending.GOALS_OUT_OF_REACH: "{attacker} could no longer meet its goals",
}


def reason(battle: Battle, winner: int, ending: int) -> str:
    attacker = battle.board.attacker
    return _REASONS[ending].format(
        attacker=SIDE_WORDS[attacker],
        defender=SIDE_WORDS[1 - attacker],
        winner="neither side" if winner == NONE else SIDE_WORDS[winner],
        loser=SIDE_WORDS[winner != 1],
    )


def scores(battle: Battle, record: Game) -> dict[str, Any]:
    """FEW-35: `points` and `grades` by side, if points decided the game."""
    outcome = battle.sources.scenario.outcome
    if record.flow.ending != Ending.POINTS or not outcome:
        return {}
    points = {name: side.shown.victory_points for name, side in zip(SIDES, record.sides, strict=True)}
    return {"points": points, "grades": {name: outcome.grade(total) for name, total in points.items()}}


def called(unit: Mapping[str, Any]) -> str:
    """Both type and ID, since a carrier and its troop share an ID."""
    words = dict.fromkeys(unit[key] for key in ("type", "id") if key in unit)
    return " ".join(words) if "type" in unit else "counter"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def listed(words: Sequence[str], joint: str = "or") -> str:
    return f"{', '.join(words[:-1])} {joint} {words[-1]}" if len(words) > 1 else "".join(words)
