"""From the files of weights in `ty_env/data` to the engine's scripts."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ty_env.content.field_types import overlaid
from ty_env.engine.players.platoons.records import Order
from ty_env.engine.players.platoons.tactics import Circumstance, Factor
from ty_env.engine.players.scripts import EVERY_STAGE, Method, OrderSource, Script

DATA = Path(__file__).parent / "data"
DOCTRINE_FILE, ORDERS_FILE, PLANNER_FILE = DATA / "doctrine.yaml", DATA / "orders.yaml", DATA / "planner.yaml"


def plain_script(method: Method, noise: float) -> Script:
    """A script that makes every decision, with all its weights 0."""
    script = Script()
    script.method, script.noise, script.stages = method, noise, EVERY_STAGE
    return script


def doctrine_from(doctrine: Mapping[str, Any], style: Mapping[str, float]) -> Script:
    """`doctrine` is the weights file's data, and a style multiplies some of its weights."""
    script = plain_script(Method.DOCTRINE, float(doctrine["noise"]) * style.get("noise", 1.0))
    for name, (attacking, defending) in doctrine["weights"].items():
        setattr(script.attacking, name, float(attacking) * style.get(name, 1.0))
        setattr(script.defending, name, float(defending) * style.get(name, 1.0))
    return script


def _commanding(data: Mapping[str, Any], source: OrderSource) -> Script:
    """Every value is a pair, for the attacker and the defender. Orders and circumstances multiply them."""
    script = plain_script(Method.DOCTRINE, float(data["noise"]))
    script.orders = source
    for tactics, role in zip(script.tactics, (1, 0), strict=True):
        for table in ("weights", "conduct"):
            records, values = getattr(tactics, table), data[table]
            for name, pair in values.items():
                setattr(records[Order.AUTO], name, float(pair[role]))
            for order in list(Order)[1:]:
                records[order] = records[Order.AUTO]
                for name, pair in data["orders"].get(order.name.lower(), {}).items():
                    if name in values:
                        setattr(records[order], name, float(values[name][role]) * float(pair[role]))
        for circumstance, factors in data.get("circumstances", {}).items():
            excess = tactics.circumstances[Circumstance[circumstance.upper()]].excess
            for name, pair in factors.items():
                excess[Factor[name.upper()]] = float(pair[role]) - 1
        for name, pair in data.get("plan", {}).items():
            setattr(tactics.plan, name, float(pair[role]))
    script.defending, script.attacking = (tactics.weights[Order.AUTO] for tactics in script.tactics)
    return script


def commander_from(doctrine: Mapping[str, Any], orders: Mapping[str, Any]) -> Script:
    """From the data of the two files. A platoon without an order has exactly `doctrine`'s weights."""
    return _commanding({**doctrine, **orders}, OrderSource.GIVEN)


def planner_from(planner: Mapping[str, Any], style: Mapping[str, Any]) -> Script:
    """`planner` is its file's data, and a style replaces some of the values."""
    return _commanding(overlaid(dict(planner), dict(style)), OrderSource.PLANNED)
