"""The order of battle (FEW-15), and a scenario's forces as lists of IDs that can be changed."""

from collections.abc import Collection, Mapping
from functools import cache
from typing import Any

from ty_env.content.field_types import PACK_DATA, matching
from ty_env.content.forces.formations import labels
from ty_env.files import read_yaml

FOLDER = PACK_DATA / "force_eagle"
Data = dict[str, Any]
"""A scenario or a part of one, as a file holds it."""
Counters = dict[str, list[str]]
"""IDs by unit type."""


@cache
def data_file(name: str) -> dict[str, Any]:
    """Shared by all callers, so never change it."""
    return dict(read_yaml(FOLDER / f"{name}.yaml"))


def ids(listed: object) -> list[str]:
    """From a line of IDs or a list of them. A count gives so many empty ones."""
    return list(listed) if isinstance(listed, list) else labels(str(listed), "force_eagle", ())


def joined(parts: Collection[Mapping[str, Any]]) -> Counters:
    """From lists of units as a file writes them."""
    counters: Counters = {}
    for part in parts:
        for kind, listed in part.items():
            counters.setdefault(kind, []).extend(ids(listed))
    return counters


@cache
def formations() -> dict[str, Counters]:
    file = data_file("formations")
    found = {name: joined([units]) for name, units in file["formations"].items()}
    for name, members in file["groups"].items():
        found[name] = joined([found[member] for member in members])
    return found


def kept(counters: Counters, without: Collection[str]) -> Counters:
    left = {kind: [id for id in listed if id not in without] for kind, listed in counters.items()}
    return {kind: listed for kind, listed in left.items() if listed}


def counters_of(force: Mapping[str, Any]) -> Counters:
    """Of a force, only those that it names by ID or by a formation of this order of battle."""
    names = [matching(name, formations()) for name in force.get("formations", ())]
    whole = joined([formations()[name] for name in names if name])
    return kept(joined([kept(whole, ids(force.get("without", 0))), force.get("units", {})]), [""])


def ids_in(counters: Counters) -> set[str]:
    return {id for listed in counters.values() for id in listed}


def leaders_among(side: str, present: Collection[str]) -> dict[str, list[str]]:
    ranks = data_file("formations")["leaders"][side]
    found = {rank: [id for id in ids(listed) if id in present] for rank, listed in ranks.items()}
    return {rank: listed for rank, listed in found.items() if listed}


def with_leaders(name: str, side: Mapping[str, Any]) -> dict[str, Any]:
    """Unless it names its own, a side is led by those of the order of battle that it has."""
    present = ids_in(joined([counters_of(force) for force in side["forces"].values()]))
    return {"leaders": leaders_among(name, present), **side}
