"""Applying the variants of Force Eagle's War, named or drawn at random, to a scenario (FEW-34)."""

import re
from collections.abc import Collection
from functools import reduce
from typing import Any

from ty_env.content.field_types import SIDES, matching, overlaid
from ty_env.content.force_eagle.formations import (
    Data,
    counters_of,
    data_file,
    formations,
    ids,
    ids_in,
    joined,
    leaders_among,
)
from ty_env.content.portable_random import PortableRandom
from ty_env.files import ContentError, shown, suggestion

_DRAW = re.compile(r"draw(?:[ :]+([0-9]{1,18})(?:[ :]+([1-9]))?)?", re.IGNORECASE)


def _table() -> dict[str, Data]:
    return data_file("variants")


def _owner(name: str) -> str:
    return "us" if name.startswith("U") else "soviet"


def _refused(fault: str) -> ContentError:
    return ContentError(f"options: variants: {fault}")


def apply_variants(data: Data, text: str) -> Data:
    """`text` is a list such as `U1,S2`, or `draw:SEED` for one a side, or `draw:SEED:N`."""
    if "outcome" not in data:
        raise _refused("they are for the scenarios of Force Eagle's War; choose one such as force_eagle.h1")
    names = _chosen(data, text)
    data = reduce(_applied, names, data)
    for side in SIDES:
        if (terms := data["outcome"].get(side, {})).get("points"):
            data = overlaid(data, {"outcome": {side: {"price": terms.get("price", 0) + price(names, side)}}})
    return data | {"title": f"{data.get('title', 'Untitled')} ({', '.join(names) or 'no variants'})"}


def known_variants(data: Data, draw: str, side: str | None) -> list[str]:
    """The drawn variants that a side knows of or, with None, that anyone may know."""
    names = _chosen(data, draw)
    own = [name for name in names if _owner(name) == side]
    implied = {*own, *(_table()[name].get("with") for name in own)}
    return [name for name in names if name in implied or _shows_at_set_up(_table()[name])]


def is_draw(text: str) -> bool:
    return bool(_DRAW.fullmatch(text.strip()))


def _shows_at_set_up(variant: Data) -> bool:
    """Whether it changes the order of battle or the artillery stock, which both sides see."""
    adds_guns = any("park" in variant.get("changes", {}).get(side, ()) for side in SIDES)
    return adds_guns or any(key in variant for key in ("remove", "scrap", "add", "deploy", "both"))


def price(names: Collection[str], side: str) -> int:
    """The change to this side's points."""
    free = {_table()[name].get("with") for name in names}
    return sum(_table()[name]["points"] for name in names if _owner(name) == side and name not in free)


def _chosen(data: Data, text: str) -> list[str]:
    if not (draw := _DRAW.fullmatch(text.strip())):
        return _named(data, text)
    if draw[1] is None:
        raise _refused("a draw needs a seed; write draw:7, or draw:7:2 for two a side")
    return _drawn(data, PortableRandom(int(draw[1])), int(draw[2] or 1))


def _named(data: Data, text: str) -> list[str]:
    given = set()
    for word in re.findall(r"[^\s,;]+", text):
        if not (name := matching(word, _table())):
            raise _refused(f"there is no {shown(word)}; {suggestion(word, _table())} (or write draw:SEED)")
        given.add(name)
    names = [name for name in _table() if name in given]
    for name in names:
        if fault := _clash(name, names) or _misfit(name, data):
            raise _refused(f"{name} {fault}; leave it out")
    return names


def _drawn(data: Data, draws: PortableRandom, each: int) -> list[str]:
    """The Soviet side draws first, since a US variant may need one of its own."""
    names: list[str] = []
    for side in [side for side in reversed(SIDES) for _ in range(each)]:
        candidates = [
            name
            for name, variant in _table().items()
            if _owner(name) == side and name not in names and not variant.get("by_consent")
            if not (_clash(name, names) or _misfit(name, data))
        ]
        names += [draws.pick(candidates)] if candidates else []
    return [name for name in _table() if name in names]


def _clash(name: str, others: Collection[str]) -> str | None:
    variant = _table()[name]
    if variant.get("with", name) not in {name, *others}:
        return f"needs {variant['with']}"
    rivals = (other for other in others if other != name and "group" in variant)
    rival = next((other for other in rivals if _table()[other].get("group") == variant["group"]), None)
    return rival and f"does not go with {rival}"


def _misfit(name: str, data: Data) -> str | None:
    variant, side = _table()[name], data[_owner(name)]
    if "types" in variant and not _types_in_play(variant, data):
        return f"needs a scenario with {' or '.join(variant['types'])}"
    if missing := next((key for key in variant.get("keys", ()) if not _value(data, key)), None):
        return f"needs a scenario with {missing}"
    if _value(data, variant.get("unless", "")):
        return f"does nothing in a scenario with {variant['unless']}"
    if any(_is_on(data["map"], sheet) for sheet in variant.get("not_on", ())):
        return "is out of range of this map"
    if "remove" in variant:
        own = ids_in(joined([counters_of(force) for force in side["forces"].values()]))
        if not (_removed(variant) <= own and leaders_among(_owner(name), own - _removed(variant))):
            return f"needs a scenario with all of {' and '.join(variant['remove'])}, and other forces too"
    return None


def _types_in_play(variant: Data, data: Data) -> list[str]:
    in_play = joined([counters_of(force) for side in SIDES for force in data[side]["forces"].values()])
    return [kind for kind in variant["types"] if kind in in_play]


def _value(data: Any, path: str) -> Any:
    for key in path.split("."):
        data = data.get(key) if isinstance(data, dict) else None
    return data


def _is_on(layout: Any, name: str) -> bool:
    if isinstance(layout, list):
        return any(_is_on(part, name) for part in layout)
    return getattr(layout, "name", "") == name


def _removed(variant: Data) -> set[str]:
    return ids_in(joined([formations()[name] for name in variant.get("remove", ())]))


def _applied(data: Data, name: str) -> Data:
    variant, side = _table()[name], _owner(name)
    data = reduce(_applied, variant.get("both", ()), data)
    if "remove" in variant:
        data = _without(data, side, _removed(variant))
    if "scrap" in variant:
        counters = joined([counters_of(force) for force in data["soviet"]["forces"].values()])
        data = _without(data, "soviet", {id for kind in variant["scrap"] for id in counters.get(kind, ())})
    if "add" in variant:
        data = _reinforced(data, side, variant)
    if "deploy" in variant:
        data = _deployed(data, side)
    if "each_type" in variant:
        # Naming a type that is not in play would add it to the unit table, which both sides see.
        changed = dict.fromkeys(_types_in_play(variant, data), variant["each_type"])
        data = overlaid(data, {"unit_types": changed})
    return dict(overlaid(data, variant.get("changes", {})))


def _without(data: Data, side: str, gone: set[str]) -> Data:
    """A force that is emptied goes, and so does any bonus for giving it up."""
    forces = {name: _thinned(force, gone) for name, force in data[side]["forces"].items()}
    leaders = {
        rank: [id for id in ids(listed) if id not in gone] or None
        for rank, listed in data[side].get("leaders", {}).items()
    }
    data = dict(overlaid(data, {side: {"forces": forces, "leaders": leaders}}))
    if points := _value(data, f"outcome.{side}.points"):
        left = [rule for rule in points if all(forces.get(name, True) for name in rule.get("transfer", ()))]
        data = dict(overlaid(data, {"outcome": {side: {"points": left}}}))
    return data


def _thinned(force: Data, gone: set[str]) -> Data | None:
    """The changes to a force, or None if nothing is left of it."""
    held = ids_in(counters_of(force))
    if not held & gone:
        return {}
    if held <= gone:
        return None
    listed = ids_in(counters_of({"formations": force.get("formations", ())}))
    without = sorted({*ids(force.get("without", 0)), *(listed & gone)})
    units = {
        kind: [id for id in ids(text) if id not in gone] or None
        for kind, text in force.get("units", {}).items()
        if gone.intersection(ids(text))
    }
    return {"without": without or None, "units": units}


def _reinforced(data: Data, side: str, variant: Data) -> Data:
    """The new units join the first force that has one of the variant's types."""
    name, force = next(
        (name, force)
        for name, force in data[side]["forces"].items()
        if any(kind in counters_of(force) for kind in variant["types"])
    )
    more = {"formations": [*force.get("formations", ()), *variant["add"]]}
    added = {name: formations()[name] for name in variant["add"]}
    return dict(overlaid(data, {"formations": added, side: {"forces": {name: more}}}))


def _deployed(data: Data, side: str) -> Data:
    """The police stay at their post, and the enemy keeps its zones."""
    forces, enemy = data[side]["forces"], data[SIDES[1 - SIDES.index(side)]]
    barred = [part["set_up"] for part in (enemy, *enemy["forces"].values()) if part.get("set_up")]
    zone = " except ".join(f"({text})" for text in ("anywhere", *barred))
    free = [name for name, force in forces.items() if "Police" not in counters_of(force)]
    anywhere = {name: {"set_up": zone, "enter": None, "arrives": None} for name in free}
    return dict(overlaid(data, {side: {"forces": anywhere}}))
