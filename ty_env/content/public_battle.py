"""A battle's document without the secrets of what each side bought, and how it is organised."""

import hashlib
import json
from typing import Any

from ty_env.content.compile.battle_records import stand_in_purchase
from ty_env.content.custom.generator import generated_id
from ty_env.content.field_types import SIDES
from ty_env.content.sources import Sources, plain


def with_stand_ins(sources: Sources) -> dict[str, Any]:
    """The document with stand-ins for the purchases. It gives the same board."""
    document = dict(json.loads(sources.text))
    for side, name in enumerate(SIDES):
        if sources.purchases[side]:
            document["scenario"][name]["purchase"] = plain(stand_in_purchase(sources.scenario, side).file)
    return document


def without_foreign_platoons(document: dict[str, Any], viewer: int) -> dict[str, Any]:
    """The document without the platoons that it names for any side but the viewer's."""
    scenario = document["scenario"]
    for side, name in enumerate(SIDES):
        if side != viewer:
            scenario = scenario | {name: {key: it for key, it in scenario[name].items() if key != "platoons"}}
    return document | {"scenario": scenario}


def unnumbered(document: dict[str, Any]) -> dict[str, Any]:
    """A generated battle's number rebuilds both purchases, so a hash of its map takes the number's place."""
    if not (generated := generated_id(document["id"])):
        return document
    ground = hashlib.sha256(json.dumps(document["map"], sort_keys=True).encode()).hexdigest()[:8]
    scenario = document["scenario"] | {"title": f"Generated battle ({generated[0]})"}
    return document | {"id": f"generated-{generated[0]}-{ground}", "scenario": scenario}
