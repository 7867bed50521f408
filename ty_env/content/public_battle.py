"""A battle's document with nothing in it that tells what a side bought."""

import hashlib
import json
from functools import cache
from typing import Any

from ty_env.content.compile.battle_records import MOST_COUNTERS, STAND_IN
from ty_env.content.custom.generator import generated_id
from ty_env.content.custom.random_purchases import random_purchase
from ty_env.content.field_types import SIDES
from ty_env.content.portable_random import PortableRandom
from ty_env.content.sources import Sources, plain


@cache
def _stand_in(side: str, size: str, mission: str, most_counters: int) -> str:
    return json.dumps(
        plain(random_purchase(PortableRandom(STAND_IN), side, size, mission, most_counters).file)
    )


def with_stand_ins(sources: Sources) -> dict[str, Any]:
    """The document with stand-ins for the purchases. It gives the same board."""
    document, scenario = dict(json.loads(sources.text)), sources.scenario
    for name, side, purchase in zip(SIDES, scenario.sides, sources.purchases, strict=True):
        if purchase:
            mission = "break" if name == scenario.attacker else "hold"
            most = side.most_counters or MOST_COUNTERS[scenario.size or "large"]
            stand_in = _stand_in(name, scenario.size or "", mission, most)
            document["scenario"][name]["purchase"] = json.loads(stand_in)
    return document


def unnumbered(document: dict[str, Any]) -> dict[str, Any]:
    """A generated battle's number rebuilds both purchases, so a hash of its map takes the number's place."""
    if not (generated := generated_id(document["id"])):
        return document
    ground = hashlib.sha256(json.dumps(document["map"], sort_keys=True).encode()).hexdigest()[:8]
    scenario = document["scenario"] | {"title": f"Generated battle ({generated[0]})"}
    return document | {"id": f"generated-{generated[0]}-{ground}", "scenario": scenario}
