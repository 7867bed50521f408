"""The time warps: a force of Force Eagle's War that arrives in any other scenario (FEW-37)."""

from ty_env.content.field_types import EDGES, SIDES, look_up, matching, overlaid
from ty_env.content.force_eagle.catalogue import composed
from ty_env.content.force_eagle.formations import (
    Counters,
    Data,
    data_file,
    formations,
    ids,
    ids_in,
    joined,
    leaders_among,
)
from ty_env.content.forces.formations import shipped_formations
from ty_env.engine.records.codes import MAX_BATTERIES, MAX_UNITS
from ty_env.files import ContentError, shown

FORCE = "time warp"
_MARK = "W"
"""Starts each visitor's ID, to keep it apart from the host's."""
_LOWEST_RANK = {"us": "platoon", "soviet": "company"}


def _refused(fault: str) -> ContentError:
    return ContentError(f"options: time_warp: {fault}")


def apply_time_warp(data: Data, text: str) -> Data:
    file = data_file("time_warp")
    name = look_up(text, file["warps"], f"there is no {shown(text)}", "options: time_warp")
    warp = file["warps"][name]
    if bought := next((side for side in warp["sides"] if "purchase" in data[side]), None):
        raise _refused(
            f"{name} cannot join the {bought} side, whose force is bought; choose another scenario"
        )
    counters = _visitors(warp, min(MAX_UNITS - _strength(data, side) for side in warp["sides"]))
    if not counters:
        raise _refused(
            f"{name} would pass the limit of {MAX_UNITS} counters a side; choose a smaller scenario"
        )
    changes = {side: _arrival(data, side, warp, counters) for side in warp["sides"]}
    changes["options"] = file["options"] | ({"artillery_park": True} if "uses" in warp else {})
    return dict(overlaid(data, changes | {"title": f"{data.get('title', 'Untitled')}: {warp['title']}"}))


def _strength(data: Data, side: str) -> int:
    """No fewer than the side's counters, with a row for Bannon."""
    library = shipped_formations() | data.get("formations", {})
    total = 1
    for force in data[side]["forces"].values():
        for roster in (force, *force.get("lots", ())):
            whole = [library.get(matching(name, library) or "", {}) for name in roster.get("formations", ())]
            without = ids(roster.get("without", 0))
            total += sum(id not in without for listed in joined(whole).values() for id in listed)
            total += sum(map(len, joined([roster.get("units", {})]).values())) + roster.get("dummies", 0)
    return total


def _visitors(warp: Data, room: int) -> Counters:
    counters: Counters = {}
    for name in warp["formations"]:
        more = joined([counters, formations()[name]])
        if sum(map(len, more.values())) > room:
            break
        counters = more
    return counters


def _arrival(data: Data, side: str, warp: Data, counters: Counters) -> Data:
    host = data[side]
    force = {
        "units": {kind: [_MARK + id for id in listed] for kind, listed in counters.items()},
        "enter": f"{host.get('edge', EDGES[SIDES.index(side)])} edge",
        "arrives": min(warp["arrives"], data.get("turns", warp["arrives"])),
        "must_enter": True,
        "joins_on": warp["sides"][side],
    }
    # The lowest rank, since a leader's loss counts against the host's morale.
    rank, leaders = _LOWEST_RANK[side], leaders_among(warp["army"], ids_in(counters))
    led = [_MARK + id for listed in leaders.values() for id in listed]
    changes = {
        "forces": {FORCE: force},
        "leaders": {rank: [*ids(host.get("leaders", {}).get(rank, 0)), *led]},
        "air": {"recovery": False},
    }
    if "uses" in warp:
        changes |= _park(host, composed({"uses": warp["uses"]})[warp["army"]]["park"])
    return changes


def _park(host: Data, visitors: Data) -> Data:
    """The host's guns keep their own stock. The visitors bring as many batteries as there is room for."""
    park = dict(host.get("park", {}))
    if guns := host.get("artillery"):
        salvoes = {"dpicm" if shell == "icmdp" else shell: n for shell, n in guns["salvoes"].items()}
        park["Field guns"] = {"batteries": guns.get("batteries", 1), "salvoes": salvoes}
    for calibre, entry in visitors.items():
        room = MAX_BATTERIES - sum(other.get("batteries", 1) for other in park.values())
        if room > 0:
            park[f"Visiting {calibre}"] = entry | {"batteries": min(room, entry.get("batteries", 1))}
    return {"artillery": None, "park": park}
