"""Finding the legal action that an order in game terms means."""

from collections.abc import Mapping
from typing import Any

from ty_env.content import Battle, ContentError
from ty_env.engine.actions import HEXES, is_legal
from ty_env.engine.records.codes import Stage
from ty_env.engine.records.game import Game
from ty_env.files import keyword, shown, suggestion
from ty_env.notation import orders, refusals, words
from ty_env.notation.positions.writing import Json
from ty_env.terms import IllegalAction

_UNITS = ("unit", "carrier", "partner", "target")
_CHOICES = (
    "do",
    *_UNITS,
    "hex",
    "direction",
    "facing",
    "weapon",
    "category",
    "salvo",
    "edge",
    "work",
    "path",
    "choice",
)
_REMARKS = ("cost", "odds", "targets", "text")
"""These follow from the rest, and are not compared."""
_HEX_ORDERS = {prompt.hex for prompt in orders.PROMPTS.values() if prompt.hex}


def _same(given: Any, value: Any) -> bool:
    if isinstance(value, list):
        return isinstance(given, list | tuple) and len(given) == len(value) and all(map(_same, given, value))
    return isinstance(given, str | int) and keyword(str(given)) == keyword(str(value))


def _names(given: Any, unit: Json) -> bool:
    if isinstance(given, Mapping):
        return all(
            key in unit and _same(given[key], unit[key]) for key in given if key not in ("side", "odds")
        )
    if isinstance(given, str):
        return _same(given, unit.get("id", "")) or _same(given, words.called(unit))
    return _same(given, unit["row"])


def _agrees(key: str, given: Any, offered: Json) -> bool:
    if key == "target" and "targets" in offered:
        return any(_names(given, target) for target in offered["targets"])
    return key in offered and (_names if key in _UNITS else _same)(given, offered[key])


def _tidied(order: Any) -> Json:
    if not isinstance(order, Mapping):
        raise IllegalAction(f"an order is a JSON object such as {{'do': 'pass'}}, not {shown(order)}")
    given = {keyword(key): value for key, value in order.items() if value is not None}
    for key in given:
        if key not in _CHOICES + _REMARKS:
            raise IllegalAction(f"an order has no key {shown(key)}; {suggestion(key, _CHOICES)}")
    verb = given["do"] = keyword(given.get("do"))
    if not isinstance(verb, str) or verb not in orders.SENTENCES:
        raise IllegalAction(f"an order's 'do' cannot be {shown(verb)}; {suggestion(verb, orders.SENTENCES)}")
    if verb == "move" and isinstance(given.get("path"), list | tuple) and given["path"]:
        given.setdefault("hex", given["path"][-1])
    return given


def _candidates(battle: Battle, view: Game, viewer: int, given: Json) -> list[int]:
    """An order for a hex is looked up, since thousands may be legal."""
    legal = view.legal[: view.legal_count]
    if view.flow.stage == Stage.SPECIAL:
        return legal
    if given["do"] not in _HEX_ORDERS:
        return [action for action in legal if action < HEXES] + legal[-1:] * (legal[-1] >= HEXES)
    if "hex" not in given:
        raise IllegalAction(f"the order {given['do']!r} needs a 'hex'")
    try:
        action = HEXES + battle.map.hex(given["hex"])
    except ContentError as error:
        raise IllegalAction(str(error)) from None
    if not is_legal(view, action):
        raise IllegalAction(refusals.why_not(battle, view, viewer, action))
    return [action]


def action_for(battle: Battle, view: Game, viewer: int, order: Any) -> int:
    """Keys may be left out while one action still fits."""
    given = _tidied(order)
    if fault := refusals.out_of_turn(view, viewer):
        raise IllegalAction(fault)
    fitting = {
        action: orders.order(battle, view, action) for action in _candidates(battle, view, viewer, given)
    }
    for key in filter(given.__contains__, _CHOICES):
        left = {action: offered for action, offered in fitting.items() if _agrees(key, given[key], offered)}
        if not left:
            raise IllegalAction(_mismatch(battle, view, key, given[key], list(fitting.values())))
        fitting = left
    if len(fitting) > 1:
        first, second = (orders.in_words(battle, view, action) for action in list(fitting)[:2])
        raise IllegalAction(
            f"the order fits {len(fitting)} actions, such as {first!r} and {second!r}; say more"
        )
    return next(iter(fitting))


def _mismatch(battle: Battle, view: Game, key: str, given: Any, offered: list[Json]) -> str:
    if key == "path" and view.flow.stage == Stage.MOVE and "path" in offered[0]:
        return f"a move there goes by {' '.join(offered[0]['path'])}; for another path, send 'step' orders"
    values = [order[key] for order in offered if key in order]
    choices = list(dict.fromkeys(words.called(value) if key in _UNITS else str(value) for value in values))
    on_offer = f" (on offer: {', '.join(choices[:12])}{', ...' * (len(choices) > 12)})" if choices else ""
    return f"no legal action has the {key!r} {shown(given)}{on_offer}; {refusals.task(battle, view)}"
