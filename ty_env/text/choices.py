"""Each legal action in words, with the cover, threat and odds that its row of features holds."""

from collections.abc import Iterator, Mapping
from typing import Protocol

from ty_env.content import Battle
from ty_env.engine.actions import chosen_unit
from ty_env.engine.records.codes import NONE, Stage
from ty_env.engine.records.game import Game
from ty_env.layout import FEATURES, PASS, UNIT_ACTIONS
from ty_env.notation import orders
from ty_env.observations import Features, legal_ids
from ty_env.shots import COLUMN_NAMES
from ty_env.text.places import terrain_name
from ty_env.text.wording import printable

_KEY = "A threat is the fire that known enemies could put on the unit there, where 1 is one sure kill."
_STANDING = (Stage.PLACE, Stage.ANCHOR, Stage.ENTER, Stage.MOVE, Stage.ACTIVATE, Stage.FIRER, Stage.REACT)
"""The decisions whose actions say where an own unit stands, or will."""


class SideView(Protocol):
    """What is needed of a `View`, which lies in a higher layer."""

    _battle: Battle
    _record: Game

    def features(self) -> Features: ...


def choice_list(side_view: SideView) -> str:
    """Each legal action on a line, after its id."""
    pairs = zip(legal_ids(side_view._record), choices(side_view), strict=True)
    return f"\n{_KEY}\nYour choices:\n" + "".join(
        f"{action}. {printable(words)}\n" for action, words in pairs
    )


def choices(side_view: SideView) -> list[str]:
    """In the order of the legal actions."""
    battle, view, features, lines = side_view._battle, side_view._record, side_view.features(), []
    for action, values in zip(features.action_ids.tolist(), features.action_rows.tolist(), strict=True):
        notes = ", ".join(_notes(battle, view, action, dict(zip(FEATURES["actions"], values, strict=True))))
        lines.append(orders.in_words(battle, view, action) + (f" [{notes}]" if notes else ""))
    return lines


def _notes(battle: Battle, view: Game, action: int, row: Mapping[str, float]) -> Iterator[str]:
    stage, hex = view.flow.stage, _hex_of(battle, view, action)
    if row["is_target"] and stage in (Stage.TARGET, Stage.REACT_TARGET):
        yield f"{row['kill']:.0%} to destroy, {row['harm']:.0%} for any effect"
    if action in UNIT_ACTIONS and stage in (Stage.FIRER, Stage.REACT):
        best = view.units[chosen_unit(view, action)].best_shot
        yield from [f"best odds {COLUMN_NAMES[best]}"] if best != NONE else []
    if hex == NONE:
        return
    shelter = [terrain_name(battle.map, hex)] * bool(row["cover"]) + ["entrenched"] * bool(row["entrenched"])
    yield f"cover: {' and '.join(shelter)}" if shelter else "no cover"
    if stage in _STANDING:
        yield f"threat {_kills(row['threat']):.1f}"
        if reaction := max(row["overwatch"], row["path_overwatch"]):
            yield f"reaction fire {_kills(reaction):.1f}"
        yield from ["concealed"] * bool(row["hidden"]) + ["hazard"] * bool(row["hazard"])
    elif row["friendly_fire"]:
        yield "own units in danger"


def _hex_of(battle: Battle, view: Game, action: int) -> int:
    """The hex that an action names, or where the unit that it picks or stops stands."""
    if action in UNIT_ACTIONS:
        return view.units[chosen_unit(view, action)].hex
    if action == PASS and view.flow.stage == Stage.MOVE:
        return view.units[view.flow.active].hex
    order = orders.order(battle, view, action)
    return battle.map.hex(order["hex"]) if "hex" in order and order["do"] != "scatter" else NONE


def _kills(feature: float) -> float:
    """The feature is half the square root of the kills."""
    return (2 * feature) ** 2
