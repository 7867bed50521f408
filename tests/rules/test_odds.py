import pytest

import ty_env
from tests.rules.kit import FIRST, axial, battle, side
from ty_env import ContentError, Odds


def test_odds_give_the_column_and_the_chances():
    assert ty_env.odds("M1", "T-72", distance=5) == Odds("3-1", 3 / 6, 1 / 6)
    assert ty_env.odds("m1", "Soviet infantry", 5, "GUN", "Town") == Odds("3-1", 3 / 6, 2 / 6)
    assert ty_env.odds("T-72", "AH-64", 16) == Odds("1-1", 2 / 6, 0)
    assert ty_env.odds("M1", "T-72", 5, options={"half_range_is_close": False}).column == "3-2"
    assert ty_env.odds("T-72", "ITV", 0, terrain="woods") == Odds("5-1", 5 / 6, 1 / 6)


@pytest.mark.parametrize(
    "shot",
    [
        *[
            ("M1", "T-72", 21),
            ("M113", "T-72", 2),
            ("M1", "T-72", 5, "missile"),
            ("ITV", "T-72", 0, "missile"),
        ],
        *[("ITV", "AT-4", 5, "missile"), ("M1", "SU-25", 1), ("A-10", "T-72", 1)],
        ("M1", "T-72", 11, "gun", "clear", False, True),
    ],
)
def test_odds_are_none_for_a_shot_that_is_not_legal(shot):
    assert ty_env.odds(*shot) is None


@pytest.mark.parametrize(
    ("change", "message"),
    [
        *[({"distance": bad}, "whole number") for bad in (-1, 2.5, "far", None, float("nan"), float("inf"))],
        ({"weapon": "laser"}, "must be one of gun, missile"),
        ({"terrain": "swamp"}, "one of clear"),
        ({"target": "T-27"}, "T-27"),
    ],
)
def test_odds_name_a_bad_argument(change, message):
    with pytest.raises((ValueError, ContentError), match=message):
        ty_env.odds(**{"firer": "M1", "target": "T-72", "distance": 5} | change)


@pytest.mark.parametrize("terrain", ["clear", "woods", "town", "entrenched"])
@pytest.mark.parametrize(
    ("target", "flank", "night"), [("M1", False, False), ("ITV", True, True), ("US infantry", True, False)]
)
def test_odds_agree_with_play(terrain, target, flank, night):
    home, hexes = axial(0, 0), {"NEAR": axial(1, 0), "MID": axial(2, 2), "FAR": axial(11, -2)}
    us = side(
        f"{target} FOE {home} {'W' if flank else 'E'}",
        **{"entrenchments": home} if terrain == "entrenched" else {},
    )
    soviet = ", ".join(f"T-80 {name} {hex}" for name, hex in hexes.items())
    ground = {terrain: home} if terrain in ("woods", "town") else {}
    table = battle(us, soviet, night=night, concealment=False, **ground)
    for name, distance in (("NEAR", 1), ("MID", 4), ("FAR", 11)):
        alone = table.copy()
        for other in hexes.keys() - {name}:
            alone.put(other, 25)
        for weapon in ("gun", "missile"):
            odds = ty_env.odds("T-80", target, distance, weapon, terrain, flank, night)
            assert alone.until("soviet", FIRST).column(f"{name} {weapon} FOE") == (odds and odds.column)
