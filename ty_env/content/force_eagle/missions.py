"""The campaign's teams, and its missions as scenarios for what is left of a team (FEW-35)."""

from functools import cache
from typing import Any

from ty_env.content.field_types import overlaid
from ty_env.content.force_eagle.catalogue import completed, written
from ty_env.content.force_eagle.formations import Counters, counters_of, data_file, formations


def teams() -> dict[str, list[str]]:
    """Without the support that goes with each."""
    return {name: list(members) for name, members in data_file("campaign")["teams"].items()}


def mission_titles() -> dict[str, str]:
    return {name: entry["title"] for name, entry in data_file("company").items()}


@cache
def elements(team: str) -> dict[str, Counters]:
    """The parts of a team that go on a mission or sit it out, at full strength."""
    support = {name: counters_of(force) for name, force in data_file("campaign")["support"].items()}
    return {name: formations()[name] for name in teams()[team]} | support


def fights(counters: Counters) -> bool:
    """Whether these could go on a mission alone: the goals count tanks and M2s."""
    return any(counters.get(kind) for kind in data_file("campaign")["needed"])


def grade_for(held: int) -> str:
    return str(next(grade for grade, least in data_file("campaign")["grades"].items() if held >= least))


def mission_scenario(mission: str, counters: Counters, gas_used: bool) -> dict[str, Any]:
    team = {"formations": None, "without": None, "units": counters}
    return completed(overlaid(written(mission), {"us": {"forces": {"team": team}}, "gas_used": gas_used}))
