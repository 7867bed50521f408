"""A battle in plain data, for listings and the docs."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from ty_env.content.battle import Battle, Scenario, find_sources, goal_text
from ty_env.content.compile.armies import friendly_edge, own_zone
from ty_env.content.compile.battle_records import build_records
from ty_env.content.custom.purchases import Purchase
from ty_env.content.field_types import SIDES
from ty_env.content.forces.counters import OrderOfBattle
from ty_env.content.options.choices import chosen
from ty_env.content.options.rule_packs import check_packs


def summary(
    scenario: Battle | Scenario,
    packs: Sequence[str] = (),
    options: Mapping[str, Any] | None = None,
    *,
    secrets: bool = False,
) -> dict[str, Any]:
    """Terms and forces. A bought force is left out unless `secrets` is set. This needs no compiled engine."""
    choices, names = chosen(options), check_packs(packs)
    sources = scenario.sources if isinstance(scenario, Battle) else find_sources(scenario, choices, names)
    records, terms = build_records(sources), sources.scenario
    sides = {}
    for oob, purchase in zip(records.orders_of_battle, sources.purchases, strict=True):
        public = {
            "edge": friendly_edge(oob.side, oob.spec),
            "rows": records.board.armies[oob.side].rows,
            "bought": purchase is not None,
        }
        listed = _listed(oob, sources.rules.copperhead) if secrets or not purchase else {}
        sides[SIDES[oob.side]] = public | listed | (_bought(purchase) if secrets and purchase else {})
    return {
        "id": sources.id,
        "title": terms.title,
        "goal": goal_text(sources),
        "attacker": terms.attacker,
        "turns": terms.turns,
        "night": terms.night,
        "width": sources.map.width,
        "height": sources.map.height,
        "options": sources.rules.model_dump(),
        "data_hash": sources.data_hash,
        "sides": sides,
    }


def _bought(purchase: Purchase) -> dict[str, Any]:
    file = purchase.file
    return {
        "mission": file.mission,
        "quality": file.quality,
        "cost": purchase.tenths / 10,
        "budget": purchase.budget,
    }


def _listed(oob: OrderOfBattle, copperhead: bool) -> dict[str, Any]:
    spec = oob.spec
    leaders = {member.label: member.points for member in oob.members if member.points}
    morale = spec.morale and {"total": sum(leaders.values()), **spec.morale.model_dump(by_alias=True)}
    artillery = spec.artillery and spec.artillery.model_dump()
    if artillery:
        stock = artillery["salvoes"].items()
        artillery["salvoes"] = {name: n for name, n in stock if n and (copperhead or name != "copperhead")}
    return {
        "counters": len(oob.members),
        "forces": [_force(oob, name) for name in spec.forces],
        "leaders": leaders,
        "morale": morale,
        "artillery": artillery,
        "works": {name: number for name, number in spec.works if number},
        "waves": spec.waves,
    }


def _force(oob: OrderOfBattle, name: str) -> dict[str, Any]:
    force, members = oob.spec.forces[name], oob.of(name)
    units = defaultdict(list)
    for member in members:
        units[member.type].append(member.label)
    if all(member.flies for member in members):
        start = "arrives on a roll of 6"
    elif force.enter:
        start = f"enters by {force.enter}"
    else:
        start = f"sets up: {force.set_up or own_zone(oob.side, oob.spec)}"
    draw = f"{force.draw} of {oob.lot_count(name)}" if force.draw else None
    return {"name": name, "units": dict(units), "start": start, "draw": draw}
