import pytest

import ty_env
from tests.packs.gunnery.kit import column, duel, pair, row_of, told
from tests.rules.kit import FIRST, MOVE, battle, side
from ty_env.engine.packs.gunnery.pools import pool_column
from ty_env.shots import COLUMN_NAMES

SHEET = """
   1: 1   1*  1*  1** 1** 1** 1** 1** 1** 1** 1** 1**
   2: 2   1   1*  1*  1*  1*  1*  1** 1** 1** 1** 1**
   3: 3   1   1   1*  1*  1*  1*  1*  1*  1*  1*  1**
   4: 4   2   1   1   1*  1*  1*  1*  1*  1*  1*  1*
   5: 5   2   1   1   1   1*  1*  1*  1*  1*  1*  1*
   6: 6   3   2   1   1   1   1*  1*  1*  1*  1*  1*
   7: 6   3   2   1   1   1   1   1*  1*  1*  1*  1*
   8: 6   4   2   2   1   1   1   1   1*  1*  1*  1*
   9: 6   4   3   2   1   1   1   1   1   1*  1*  1*
  10: 6   5   3   2   2   1   1   1   1   1   1*  1*
  11: 6   5   3   2   2   1   1   1   1   1   1   1*
  12: 6   6   4   3   2   2   1   1   1   1   1   1
  13: 6   6   4   3   2   2   1   1   1   1   1   1
  14: 6   6   4   3   2   2   2   1   1   1   1   1
  15: 6   6   5   3   3   2   2   1   1   1   1   1
  16: 6   6   5   4   3   2   2   2   1   1   1   1
  17: 6   6   5   4   3   2   2   2   1   1   1   1
  18: 6   6   6   4   3   3   2   2   2   1   1   1
  19: 6   6   6   4   3   3   2   2   2   1   1   1
  20: 6   6   6   5   4   3   2   2   2   2   1   1
  21: 6   6   6   5   4   3   3   2   2   2   1   1
  22: 6   6   6   5   4   3   3   2   2   2   2   1
  23: 6   6   6   5   4   3   3   2   2   2   2   1
  24: 6   6   6   6   4   4   3   3   2   2   2   2
  25: 6   6   6   6   5   4   3   3   2   2   2   2
  26: 6   6   6   6   5   4   3   3   2   2   2   2
  27: 6   6   6   6   5   4   3   3   3   2   2   2
  28: 6   6   6   6   5   4   4   3   3   2   2   2
  29: 6   6   6   6   5   4   4   3   3   2   2   2
  30: 6   6   6   6   6   5   4   3   3   3   2   2
"""
"""Dice by attack and by defense from 1 to 12, as the house-rule sheet has them."""


def test_house_1_all_360_cells_are_the_sheets():
    names = {"1**": "d6-2", "1*": "d6-1"}
    rows = [line.split()[1:] for line in SHEET.strip().splitlines()]
    printed = [[names.get(cell, f"{cell}d6") for cell in row] for row in rows]
    assert printed == [[COLUMN_NAMES[pool_column(a, d)] for d in range(1, 13)] for a in range(1, 31)]


def test_house_1_factors_are_floored_and_clamped_to_the_grid():
    assert column("M1", "T-72", 5, "dice_pool") == "3d6"
    assert column("BMP-1", "BTR", 6, "dice_pool") == "1d6"  # 1.5 counts as 1
    assert column("BTR", "M1", 6, "dice_pool") == "d6-2"  # 0.5 against 10
    assert column("ITV", "M1", 6, "dice_pool", "missile", town="0905") == "2d6"  # 24 against 13
    assert column("M1", "BTR", 21, "dice_pool") is None


def test_house_1_a_shift_is_a_step_on_the_ladder():
    table = duel("M1 GUN 0305, BTR WEAK 0306", "T-72 FOE 0805", "dice_pool")
    table.flow.chemical = True
    table.restored()
    assert table.shots("WEAK") == set()
    assert table.fire("GUN gun FOE", dice=[1, 1]) == ["2d6"]


def test_house_1_fixed_odds_use_the_terms_of_the_ratio():
    table = battle(side("M1 TANK 0105", minefields="1005"), "BTR CAR 1105", options={"dice_pool": True})
    table.until("soviet", MOVE)
    with table.rolling([5]) as columns:
        table.drive("CAR", "W")
    assert (columns, table.state("CAR")) == (["1d6"], "damaged")


def test_house_1_a_helicopter_faces_one_die_at_most():
    table = battle("M1 GUN 0305", "Mi-24 HIND enters, T-72 FAR 2601", dice=[6], options={"dice_pool": True})
    table.put("HIND", table.map.hex("0605")).until("us", FIRST)
    assert table.copy().fire("GUN gun HIND", dice=[5]) == ["1d6"]
    table.fire("GUN gun HIND", dice=[6])
    assert table.state("HIND") == "destroyed"


@pytest.mark.parametrize(
    ("firer", "target", "hexes", "dice", "state"),
    [
        ("M1", "T-72", 5, [1, 6, 2], "destroyed"),
        ("M1", "T-72", 5, [5, 5, 5], "damaged"),
        ("M1", "T-72", 5, [4, 4, 4], "unhurt"),
        ("M1", "Soviet infantry", 6, [5, 4, 5], "pinned"),
        ("M1", "Soviet infantry", 6, [4, 1, 1], "pinned"),
        ("M1", "Soviet infantry", 6, [3, 3, 3], "unhurt"),
        ("M1", "T-72", 11, [6], "damaged"),
        ("BTR", "Soviet infantry", 3, [5], "pinned"),
        ("BTR", "T-72", 3, [6], "unhurt"),
    ],
)
def test_house_2_only_the_best_die_counts(firer, target, hexes, dice, state):
    table = pair(firer, target, hexes, "dice_pool")
    table.fire("GUN gun FOE", dice=dice)
    assert table.state("FOE") == state


def test_house_2_a_second_attacks_damage_destroys():
    table = duel("M1 ONE 0305, M1 TWO 0305", "T-72 FOE 1005", "dice_pool")
    table.fire("ONE gun FOE", "TWO gun FOE", dice=[5, 5])
    assert table.state("FOE") == "destroyed"


def test_house_2_orders_features_log_and_odds_tell_of_the_pool():
    kill, harm = 1 - (5 / 6) ** 3, 1 - (4 / 6) ** 3
    table = pair("M1", "T-72", 5, "dice_pool")
    aiming = table.copy().do("GUN")
    assert "(3d6)" in aiming.game.describe(int(aiming._actions()["gun FOE"]))
    row = row_of(aiming, "gun FOE")
    assert (row["kill"], row["harm"]) == pytest.approx((kill, harm))
    assert row_of(table, "GUN")["kill"] == pytest.approx(1 - (5 / 6) ** 6)  # At the BTR beside SPARE.
    odds = ty_env.odds("M1", "T-72", 5, options={"dice_pool": True})
    assert (odds.column, odds.destroy, odds.damage) == (
        "3d6",
        pytest.approx(kill),
        pytest.approx(harm - kill),
    )
    assert ty_env.odds("M1", "T-72", 5, packs=["house"]).destroy == pytest.approx(kill * 4 / 6)
    table.fire("GUN gun FOE", dice=[2, 5, 1])
    assert any("at 3d6 (roll 5): DP" in event["text"] for event in table.game.view("us").events())


@pytest.mark.parametrize(("hexes", "needed"), [(5, 3), (6, 4), (10, 4), (11, 5)])
def test_house_3_a_die_must_hit_first(hexes, needed):
    table = pair("M1", "BTR", hexes, "to_hit_roll")
    missed = table.copy()
    assert missed.fire("GUN gun FOE", dice=[needed - 1]) == []
    assert (missed.state("FOE"), told(missed)) == ("unhurt", ["off_target"])
    table.fire("GUN gun FOE", dice=[needed, 1])
    assert table.state("FOE") == "destroyed"


def test_house_3_a_missile_goes_by_its_own_range():
    assert pair("M3", "BTR", 10, "to_hit_roll").fire("GUN missile FOE", dice=[3, 1]) == ["5-1"]
    assert pair("M3", "BTR", 11, "to_hit_roll").fire("GUN missile FOE", dice=[3]) == []


def test_house_4_guns_reach_half_as_far_again_and_half_range_is_close():
    options = {"range_bands": True, "half_range_is_close": False}
    columns = [ty_env.odds("M1", "T-72", hexes, options=options) for hexes in (5, 6, 10, 11, 15, 16)]
    assert [odds and odds.column for odds in columns] == ["3-1", "3-2", "3-2", "1-2", "1-2", None]
    assert [column("T-55", "BTR", hexes, "range_bands") for hexes in (7, 8)] == ["3-1", None]


def test_house_10_the_base_game_has_the_sheets_cover_damage_and_escape():
    assert [column("M1", "T-72", 6, **ground) for ground in ({}, {"woods": "0905"})] == ["3-2", "1-1"]
    table = duel("M1 GUN 0305", "BTR FOE 0905 + Soviet infantry MEN, T-72 TANK 0906")
    for die, state in ((3, "unhurt"), (4, "destroyed")):
        trial = table.copy()
        trial.fire("GUN gun FOE", dice=[1, die])
        assert trial.state("MEN") == state
    table.fire("GUN gun TANK", dice=[3])
    assert table.until("soviet", FIRST).fire("TANK gun GUN", dice=[6]) == ["1-2"]
    assert "TANK" not in table.until("soviet", MOVE).options


def test_house_10_the_base_game_has_the_sheets_concealment_overwatch_and_close_combat():
    table = battle("M1 GUN 0305", "T-72 FOE 0805, T-72 HIDDEN 0807", woods="0807").until("soviet", MOVE)
    assert table["FOE"].spotted
    assert not table["HIDDEN"].spotted
    assert table.drive("FOE", "W").reactors == {"GUN"}
    assert ty_env.odds("US infantry", "T-72", 0).column == "2-1"
    assert ty_env.odds("US infantry", "T-72", 0, "missile") is None
    assert ty_env.odds("M1", "Mi-24", 2).column == "1-1"


def test_house_10_the_base_game_has_the_sheets_arrivals_and_morale():
    table = battle("A-10 JET, AH-64 HELI enters, M1 GUN 0305", "T-72 FOE 2505", dice=[6, 5])
    assert (table.state("JET"), table.state("HELI")) == ("waiting", "awaited")
    us = side(
        "M1 CO 0305, M1 XO 0305, M1 PL 0305", leaders={"company": "CO", "executive": "XO", "platoon": "PL"}
    )
    soviet = side("T-72 BN 2505, T-72 COY 2505", leaders={"battalion": "BN", "company": "COY"})
    table = battle(us, soviet)
    assert [table[name].points for name in ("CO", "XO", "PL", "BN", "COY")] == [6, 4, 3, 6, 3]
