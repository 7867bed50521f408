"""Entrenchments, ditches, mines and bridges."""

import pytest

from tests.rules.kit import FIRST, MOVE, battle, side

EYE = "FISTV EYE 0101"


def advancing(soviet, ground=None, **works):
    return battle(side(EYE, **works), soviet, **ground or {}).until("soviet", MOVE)


def columns_of(table, *orders, dice):
    with table.rolling(dice) as columns:
        table.move(*orders)
    return columns


def test_ent_1_three_more_for_everyone_but_not_on_top_of_cover():
    soviet = side("T-72 DUG 1005, T-72 BOTH 1007, T-72 OPEN 1003", entrenchments="1005 1007")
    table = battle("M1 GUN 0305", soviet, woods="1007", concealment=False).until("us", FIRST)
    assert [table.column(f"GUN gun {name}") for name in ("DUG", "BOTH", "OPEN")] == ["1-1", "1-1", "3-2"]


def test_ditch_1_it_damages_vehicles_and_shelters_only_troops():
    table = battle(side("M1 GUN 0305", ditches="1005"), "T-72 TANK 1105, Soviet infantry SQUAD 1105")
    table.until("soviet", MOVE).move("TANK", "W").move("SQUAD", "W").until("us", FIRST)
    assert (table.state("TANK"), table.state("SQUAD")) == ("damaged", "unhurt")
    assert (table.column("GUN gun TANK"), table.column("GUN gun SQUAD")) == ("3-2", "3-2")


def test_rul_31_works_serve_both_sides_and_neither_hide_block_nor_slow():
    table = battle(side("M1 GUN 0305", entrenchments="1005", ditches="0705"), "T-72 TANK 1105")
    assert table.marked("entrenchment", seen_by="soviet") == {"1005"}
    assert table.until("soviet", MOVE).move("TANK", "W")["TANK"].spent == 2
    assert table.until("us", FIRST).column("GUN gun TANK") == "1-1"


def test_rul_31_no_vehicle_sets_up_in_a_ditch():
    forces = {"tank": {"units": {"T-72": "TANK"}, "set_up": "1005 1105 1205"}}
    assert battle(side(EYE, ditches="1005"), side("", forces=forces)).at("TANK") == "1105"
    with pytest.raises(AssertionError, match="1005 is not among"):
        battle(side("M1 GUN 1005", ditches="1005"), "T-72 TANK 2005")


@pytest.mark.parametrize(
    ("work", "night", "visible"),
    [("minefields", False, True), ("minefields", True, False), ("hidden_minefields", False, False)],
)
def test_mine_1_marked_mines_show_by_day_and_others_when_entered(work, night, visible):
    table = advancing("T-72 TANK 1105", {"night": night}, **{work: "1005"})
    assert table.marked("mine", "soviet") | table.marked("secret_mine", "soviet") == (
        {"1005"} if visible else set()
    )
    assert table.move("TANK", "W", dice=[6]).marked("mine", "soviet") == {"1005"}


def test_mine_3_mines_attack_friend_and_foe_at_3_2_and_their_owner_discloses_them():
    table = battle(side("M1 OWN 0305", hidden_minefields="0405 1005"), "T-72 TANK 1105").until("soviet", MOVE)
    assert columns_of(table, "TANK", "W", dice=[6]) == ["3-2"]
    assert columns_of(table.until("us", MOVE), "OWN", "E", dice=[6]) == ["3-2"]
    assert table.marked("mine", "soviet") == {"0405", "1005"}


@pytest.mark.parametrize(
    ("unit", "die", "expected"),
    [("T-72", 1, "damaged"), ("T-72", 4, "unhurt"), ("AT-4", 1, "destroyed"), ("AT-4", 4, "pinned")],
)
def test_mine_4_mines_only_damage_vehicles(unit, die, expected):
    assert (
        advancing(f"{unit} FOE 1105", minefields="1005").move("FOE", "W", dice=[die]).state("FOE") == expected
    )


def test_rul_40_mines_stay_and_attack_once_for_each_entry_but_no_passenger():
    table = advancing("BTR APC 1105 + Soviet infantry SQUAD", minefields="1005")
    assert len(columns_of(table, "APC", "W", "E", "W", "dismount", dice=[6, 6])) == 2
    assert table.next_turn().state("SQUAD") == "unhurt"


def test_rul_21_a_ditch_then_mines_then_reaction_fire():
    us = side("M1 GUN 0305", ditches="1005", minefields="1005")
    table = battle(us, "T-72 TANK 1105").until("soviet", MOVE)
    assert table.copy().drive("TANK", "W", dice=[6]).reactors == {"GUN"}
    assert (table.drive("TANK", "W", dice=[1]).state("TANK"), table.reactors) == ("destroyed", set())


def test_rul_45_a_roller_is_immune_and_clears_the_mines():
    table = advancing("T-72-PT ROLLER 1105, T-72 TANK 1105", minefields="1005", hidden_minefields="0905")
    table.move("ROLLER", "W", "W").move("TANK", "W", "W")
    assert table.marked("mine") == table.marked("secret_mine") == set()


def test_mtu_1_the_bridge_is_in_place_as_the_next_turn_ends_and_costs_1():
    table = advancing("MTU LAYER 1105, T-72 TANK 1004", {"river": "1005"}).move("LAYER", "W")
    assert table.until("us", MOVE, turn=2).marked("bridge") == set()
    assert table.next_turn().marked("bridge") == {"1005"}
    assert table.until("soviet", MOVE).move("LAYER", "W").move("TANK", "SW")["TANK"].spent == 2


def test_rul_43_a_bridgelayer_stops_unharmed_in_a_ditch_and_its_one_bridge_cancels_it():
    table = advancing("MTU LAYER 1105, T-72 TANK 1105", ditches="1005 0805").drive("LAYER", "W")
    assert (table.state("LAYER"), table.decision) == ("unhurt", "facing")
    table.until("soviet", MOVE, turn=3).move("TANK", "W").move("LAYER", "W", "W")
    assert (table.state("TANK"), table.state("LAYER")) == ("unhurt", "damaged")


@pytest.mark.parametrize(("fate", "laid"), [("leaves", False), ("destroyed", False), ("damaged", True)])
def test_rul_43_leaving_or_destruction_cancels_the_bridge_and_damage_does_not(fate, laid):
    table = advancing("MTU LAYER 1105", {"river": "1005"}).move("LAYER", "W").until("soviet", MOVE, turn=2)
    table["LAYER"].damaged = fate == "damaged"
    if fate != "damaged":
        table.move("LAYER", "E") if fate == "leaves" else table.kill("LAYER")
    assert bool(table.until("soviet", MOVE, turn=4).marked("bridge")) == laid


def test_rul_43_a_second_bridgelayer_in_the_hex_keeps_its_bridge():
    table = advancing("MTU ONE 1105, MTU TWO 1105", {"river": "1005 0905"}).move("ONE", "W").move("TWO", "W")
    table.until("soviet", MOVE, turn=3).move("TWO", "W")
    assert table.until("soviet", MOVE, turn=5).marked("bridge") == {"1005", "0905"}
