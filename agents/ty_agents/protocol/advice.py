"""A whole order, such as a move with its path and facing, from an agent that makes one decision at a time.

The agent plays on in a game sampled from the view, in which the enemy holds its reaction fire.
"""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from ty_agents.agent import Agent, check_battle, name_of, reset, sides_of
from ty_agents.protocol.messages import Json
from ty_env import Game, View, decisions
from ty_env.content import Battle
from ty_env.content.battle import Scenario
from ty_env.layout import PASS

_SEQUELS = {
    *("anchor", "place_facing", "plot", "copperhead", "target", "enter", "move", "facing", "react_target"),
    *("flight_start", "flight_direction", "air_attack", "air_target", "fascam_direction", "substitute"),
}
"""Decisions that only ever complete an earlier one."""
_MAY_FORCE = {"observer", "react", "flight_start", "air_attack"}
"""Decisions whose sequel, such as the target, is played without asking if there is only one."""
_OPENERS = {
    "activate": "stay",
    "choose_firer": "hold_fire",
    "choose_observer": "plot",
    "choose_group": "anchor",
}
"""What the order comes to if nothing follows."""


class _Step(NamedTuple):
    order: Json
    words: str
    asked: bool = True


def view_to_act(position: Mapping[str, Any], scenario: Scenario | Battle | None, origin: str) -> View:
    """A position's view. An umpire's position gives that of the side to act."""
    view = View.from_dict(position, scenario=scenario, origin=origin)
    if view.side is None:
        game = Game.from_dict(position, seed=0, scenario=view.battle)
        view = game.view(game.to_act)
    if view.decision is None:
        raise ValueError(f"{origin}: this side has no decision to make; send the position of the side to act")
    return view


def check_fit(agent: Agent, view: View) -> None:
    """Raises ValueError if the agent was trained for the other side, or cannot play this battle."""
    if view.side not in (sides := sides_of(agent)):
        raise ValueError(f"{name_of(agent)} was trained only for {sides[0]}, and {view.side} is to act")
    check_battle(agent, view.battle)


def advise(agent: Agent, view: View, seed: int = 0) -> dict[str, Any]:
    """The next whole order for the side whose view this is: its `side`, `order`, `text` and `steps`.

    It holds until the unit is fired on or its side learns something. This resets the agent with the seed.
    """
    if view.side is None or view.decision is None:
        raise ValueError("advice needs the view of the side to act")
    reset(agent, view.side, seed)
    steps = list(_steps(agent, view, view.sample(seed)))
    order = _whole([step.order for step in steps])
    told = [step.words for step in steps if step.order["do"] not in (*_OPENERS, "pass")] or [steps[-1].words]
    asked = [step.order for step in steps if step.asked]
    return {"side": view.side, "order": order, "text": ". ".join(told) + ".", "steps": asked}


def _steps(agent: Agent, view: View, game: Game) -> Iterator[_Step]:
    side, unit, arrived = view.side, None, False
    while True:
        action = view.checked_action(agent.act(view))
        order = view.order(action)
        if arrived and order["do"] in ("move", "step"):
            # Only a guessed secret, coming to light on the way, can have left it free to go on.
            if PASS not in view.legal_actions():
                return
            action, order = PASS, view.order(PASS)
        yield _Step(order, view.describe(action))
        yield from _forced(view, action)
        unit = order.get("unit", {}).get("row") if unit is None else unit
        _play(game, side, action)
        if order["do"] == "move":
            arrived = True
            if not _walked_to(game, side, action, order["hex"]):
                return
        view = game.view(side)
        if not (view.decision in _SEQUELS or decisions.is_pack_follow_up(view)) or not _concerns(view, unit):
            return


def _forced(view: View, action: int) -> Iterator[_Step]:
    if view.decision in _MAY_FORCE and decisions.can_preview(view, action):
        sequel = decisions.preview(view, action)
        if len(legal := sequel.legal_actions()) == 1 and legal[0] != PASS:
            yield _Step(sequel.order(legal[0]), sequel.describe(legal[0]), asked=False)


def _play(game: Game, side: str | None, action: int) -> None:
    game.apply(action)
    while game.to_act not in (side, None) and game.view(game.to_act).decision == "react":
        game.apply(PASS)


def _walked_to(game: Game, side: str | None, action: int, hex: str) -> bool:
    """Go on past whatever halts the unit, and say whether it gets there."""
    while (view := game.view(side)).decision in ("move", "facing"):
        if decisions.location(view) == hex:
            return True
        if action not in view.legal_actions():
            break
        _play(game, side, action)
    return False


def _concerns(view: View, unit: int | None) -> bool:
    return unit is None or view.order(view.legal_actions()[0]).get("unit", {}).get("row") == unit


def _whole(steps: list[Json]) -> Json:
    order = {"do": _OPENERS.get(steps[0]["do"], steps[0]["do"])}
    order |= {"unit": steps[0]["unit"]} if "unit" in steps[0] else {}
    for step in steps:
        order |= _added(order, step)
    return order


def _added(order: Json, step: Json) -> Json:
    path = order.get("path", [])
    if step["do"] in decisions.PACK_ORDERS:
        return {"extras": [*order.get("extras", []), step | {"after": len(path)}]}
    match step["do"]:
        case "enter" | "step" | "move":
            return {"do": "move", "path": [*path, *step.get("path", [step["hex"]])], "hex": step["hex"]}
        case "mount" | "dismount":
            transfer = {"do": step["do"], "partner": step["partner"], "after": len(path)}
            return {"do": "move", "path": path, "transfers": [*order.get("transfers", []), transfer]}
        case "exit":
            return {"do": "move", "path": path, "exit": True}
        case "face":
            return {"facing": step["facing"]} | ({"do": "face"} if order["do"] in ("stay", "pass") else {})
        case "fire":
            target = {key: step[key] for key in ("hex", "weapon", "category", "odds")} | {
                "units": step["targets"]
            }
            return {"do": "fire", "second_target" if "target" in order else "target": target}
        case "plot" | "aim":
            return {"target": {"hex": step["hex"]}}
        case "designate":
            return {"target": {"hex": step["hex"], "weapon": "copperhead", "units": [step["target"]]}}
        case "fly_from":
            return {"do": "fly", "hex": step["hex"]}
        case "strafe" | "bomb":
            return {"attack": step["do"]}
    return {key: value for key, value in step.items() if key not in ("do", "unit")}
