"""`generated.<size>.<number>`: a design-your-own battle drawn from a number."""

import re
from typing import Any

from ty_env.content.compile.goals import sites
from ty_env.content.custom.random_purchases import random_purchase
from ty_env.content.field_types import EDGES, SIDES
from ty_env.content.landscape import landscape
from ty_env.content.maps.zones import Zones
from ty_env.content.portable_random import PortableRandom
from ty_env.content.sources import plain
from ty_env.files import ContentError, shown, suggestion

TEST_SET = 1_000_000
"""Numbers from here up are for evaluation only."""
SHAPES = {"small": (22, 18), "medium": (26, 24), "large": (30, 32)}
"""Columns and rows. A tank can cross half of any of them in three turns, and the whole in six."""
MOST_COUNTERS = {"small": (32, 24), "medium": (56, 40), "large": (80, 56)}
"""For the attacker and the defender."""


def fresh_id(scenario: object) -> str | None:
    """The proper id, if this is a size with no number."""
    name = scenario.strip().casefold() if isinstance(scenario, str) else None
    return name if name in {f"generated.{size}" for size in SHAPES} else None


def generated_id(name: str) -> tuple[str, int] | None:
    """The size and number, or None if this is no generated battle."""
    parts = name.strip().casefold().split(".")
    if parts[0] != "generated" or parts[-1] in ("yaml", "yml", "json"):
        return None
    if len(parts) in (2, 3) and parts[1] not in SHAPES:
        raise ContentError(
            f"scenario {shown(name)}: no size {shown(parts[1])}; {suggestion(parts[1], SHAPES)}"
        )
    if len(parts) == 2:
        raise ContentError(
            f"scenario {shown(name)}: this is a new battle for each game, and one battle is needed here; "
            f"add a number, as in generated.{parts[1]}.7"
        )
    if len(parts) != 3 or not re.fullmatch("[0-9]{1,15}", parts[2]):
        raise ContentError(
            f"scenario {shown(name)}: write a size and a number of up to 15 digits, as in generated.small.7"
        )
    return parts[1], int(parts[2])


def is_test_battle(scenario: object) -> bool:
    """Whether this id belongs to the test set."""
    found = generated_id(scenario) if isinstance(scenario, str) and not fresh_id(scenario) else None
    return found is not None and found[1] >= TEST_SET


def generated_scenario(size: str, number: int) -> dict[str, Any]:
    seed = len(SHAPES) * number + list(SHAPES).index(size)
    draws, ground = PortableRandom(seed), landscape(*SHAPES[size], seed)
    attacker = draws.below(2)
    edges = EDGES if draws.percent(50) else EDGES[::-1]
    half = Zones(ground, "generated").read(f"{edges[1 - attacker]} half", ())
    attacks = {
        "seize_villages": 3 * bool(sites(ground, half, "town")),
        "seize_hills": 3 * bool(sites(ground, half, "hill")),
        "break": 3,
        "contain": 2,
    }
    scenario = {
        "title": f"Generated battle {number} ({size})",
        "map": ground,
        "size": size,
        "attacker": SIDES[attacker],
    }
    for side, name in enumerate(SIDES):
        most = MOST_COUNTERS[size][side != attacker]
        mission = draws.weighted(attacks if side == attacker else {"hold": 2, "delay": 1})
        purchase = plain(random_purchase(draws, name, size, mission, most).file)
        scenario[name] = {"edge": edges[side], "most_counters": most, "purchase": purchase}
    return scenario
