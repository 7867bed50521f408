"""The threat map and a move's `shot` against the true odds."""

import pytest

import ty_env
from tests.packs.gunnery.kit import duel, row_of
from tests.rules.kit import MOVE, axial, side
from ty_env.engine.packs.gunnery.records import Wound

DUELS = [
    ("ITV", "T-80U", 7, "armour_tech"),
    ("ITV", "T-80U", 7, "armour_tech hit_location"),
    ("MILAN", "T-55AD", 5, "armour_tech to_hit_roll"),
    ("Javelin", "T-80U", 4, "armour_tech"),
    ("M1A1", "T-80U", 9, "armour_tech to_hit_roll dice_pool"),
    ("M1A1", "T-72", 9, "hit_location"),
    ("Vulcan", "BMP-2", 6, "flak_ground_fire"),
    ("M1", "Soviet infantry", 4, "dice_pool to_hit_roll"),
]
"""A firer, its target, the range and the options."""


def true_worth(firer, target, hexes, on):
    """Faces of a die that harm, plus those that destroy."""
    options = dict.fromkeys(on.split(), True)
    shots = [ty_env.odds(firer, target, hexes, weapon, options=options) for weapon in ("gun", "missile")]
    return max(int(round(6 * (2 * odds.destroy + odds.damage), 4) + 0.5) for odds in shots if odds)


def staying(table):
    """The features of leaving OURS where it is."""
    return row_of(table.copy().until("us", MOVE).drive("OURS"), "pass")


def facing(ours, theirs, hexes, on, **terms):
    return duel(f"{ours} OURS 0305, BTR SPARE 0109", f"{theirs} FOE {axial(hexes, 0)}", on, **terms)


@pytest.mark.parametrize(("firer", "target", "hexes", "on"), DUELS)
def test_the_threat_is_the_worth_of_the_true_odds(firer, target, hexes, on):
    table = duel(side(f"{target} OURS 0305", reserve=False), f"{firer} FOE {axial(hexes, 0)}", on)
    assert staying(table)["threat"] == table.board.threat_scale[true_worth(firer, target, hexes, on)]


@pytest.mark.parametrize(("firer", "target", "hexes", "on"), DUELS)
def test_a_moves_shot_is_in_proportion_to_the_true_odds(firer, target, hexes, on):
    shots = [staying(facing(firer, target, hexes, rules))["shot"] for rules in (on, "lobbers")]
    worths = [true_worth(firer, target, hexes, rules) for rules in (on, "lobbers")]
    assert shots[0] * worths[1] == pytest.approx(shots[1] * worths[0])
    assert shots[1] > 0


def test_an_enemy_that_has_spent_its_missiles_threatens_with_its_gun_alone():
    table = facing("M1", "BMP-2", 12, "ammunition")
    assert staying(table)["threat"] > 0
    table["FOE"].missiles_fired = table.board.kinds[table["FOE"].kind].gear.missile_load
    assert staying(table.restored())["threat"] == 0


def test_a_turret_that_is_hit_neither_threatens_nor_plans_a_shot():
    table = facing("M1", "T-72", 6, "hit_location")
    assert min(staying(table)[key] for key in ("threat", "shot")) > 0
    table["FOE"].shown.wound = table["OURS"].shown.wound = Wound.TURRET
    assert max(staying(table.restored())[key] for key in ("threat", "shot")) == 0


def test_a_gun_that_is_out_of_rounds_plans_no_shot():
    table = facing("M1", "T-72", 6, "ammunition")
    table["OURS"].kept.rounds_fired = table.board.kinds[table["OURS"].kind].gear.gun_load
    assert staying(table.restored())["shot"] == 0
