import pytest

from tests.rules.kit import FIRST, LAST, MOVE, battle, side
from ty_env.engine.actions import Verb
from ty_env.engine.records.codes import Direction

FAR = "FISTV FAR 0101"
MECH = "BTR APC 2005 + Soviet infantry SQUAD"
QUICK = {"Soviet infantry": {"movement": 2}}
FOUR = ", ".join(f"T-72 T{n} 1905" for n in range(4))


def moving(soviet, us=FAR, **terms):
    return battle(us, soviet, **terms).until("soviet", MOVE)


def spent(table, name):
    return table[name].spent / 2


def test_move_1_a_unit_spends_up_to_its_factor_and_banks_nothing():
    table = moving("T-72 TANK 2005").drive("TANK")
    assert "1405" in table.hexes
    assert "1305" not in table.hexes
    table.move("W").until("soviet", MOVE, turn=2).drive("TANK")
    assert "1305" in table.hexes
    assert "1205" not in table.hexes


@pytest.mark.parametrize(("terrain", "cost"), [("woods", 2), ("town", 2), ("river", 3), (None, 1)])
def test_move_2_entry_costs(terrain, cost):
    table = moving("T-72 TANK 2005", **({terrain: "1905"} if terrain else {}))
    assert spent(table.drive("TANK", "W"), "TANK") == cost


@pytest.mark.parametrize(("route", "cost"), [("roads", 0.5), ("trails", 1)])
def test_move_3_a_route_sets_the_cost_only_when_it_is_followed(route, cost):
    table = moving("T-72 ALONG 2005, T-72 ACROSS 1904", woods="1905", **{route: ["2005 1705"]})
    assert spent(table.move("ALONG", "W"), "ALONG") == cost
    assert spent(table.move("ACROSS", "SW"), "ACROSS") == 2


def test_rul_4_a_bridge_costs_1_along_its_road_and_slopes_are_free():
    units = "T-72 ALONG 2005, T-72 ACROSS 1904, T-72 CLIMBER 2008"
    table = moving(units, river="1905", roads=["2005 1705"], heights={"1908": 3})
    table.move("ALONG", "W").move("ACROSS", "SW").move("CLIMBER", "W")
    assert [spent(table, name) for name in ("ALONG", "ACROSS", "CLIMBER")] == [1, 3, 1]


@pytest.mark.parametrize(("weapon", "moves"), [("gun", True), ("missile", False)])
def test_move_4_only_the_missile_stops_a_missile_carrier(weapon, moves):
    table = battle("M3 FOE 1605", "BMP-1 BMP 2005").until("soviet", FIRST)
    table.fire(f"BMP {weapon} FOE", dice=[6])
    assert ("W" in table.drive("BMP").options - {"pass"} and table.decision == "move") == moves
    assert table.stop().until("us", FIRST)["BMP"].in_position


def test_move_4_a_restricted_unit_that_has_moved_cannot_fire_that_weapon():
    table = moving("BMP-1 BMP 2005, Grenade launcher AGS 2005", us="M3 FOE 1605")
    assert table.copy().until("soviet", LAST).shots("AGS") == {"gun FOE"}
    table.move("BMP", "W").move("AGS", "W").until("soviet", LAST)
    assert (table.shots("BMP"), table.shots("AGS")) == ({"gun FOE"}, set())


@pytest.mark.parametrize("restricted", [False, True])
def test_move_4_option_t72_restricted(restricted):
    table = moving("T-72 TANK 2005", us="M1 FOE 1505", options={"t72_restricted": restricted})
    assert bool(table.move("TANK", "W").until("soviet", LAST).shots("TANK")) != restricted


def test_move_5_one_hex_is_allowed_at_any_cost():
    table = moving("Soviet infantry SQUAD 2005", river="1905").drive("SQUAD")
    assert "1905" in table.hexes
    table.do("W")
    assert (table.at("SQUAD"), table.decision) == ("1905", "activate")


def test_rul_5_the_one_hex_must_be_the_only_spending():
    table = moving("Soviet infantry SQUAD 2005", woods="1805", unit_types=QUICK).drive("SQUAD", "W")
    assert "W" not in table.options
    assert "NW" in table.options


def test_rul_6_a_unit_has_one_activation_and_passes_through_enemies():
    table = moving("T-72 TANK 2005", us="M1 FOE 1905").move("TANK", "W", "W")
    assert (table.at("TANK"), spent(table, "TANK")) == ("1805", 2)
    assert "TANK" not in table.options


def test_rul_7_dismounting_is_moving_and_a_reaction_does_not_stop_the_next_move():
    table = battle("ITV TOW 0505", MECH).until("soviet", MOVE).drive("APC", "dismount")
    table.react("TOW", "missile APC", dice=[6])
    table.stop().until("us", MOVE)
    assert not table["APC"].in_position
    assert table.move("TOW", "E").at("TOW") == "0605"


def test_rul_8_arrivals_pay_for_their_edge_hex_and_may_wait():
    units = "T-72 ROAD enters, T-72 WOOD enters, T-72 LATE enters"
    table = moving(units, woods="2605 2607", roads=["2005 2605 east"])
    assert table.drive("ROAD").hexes == {f"26{row:02}" for row in range(1, 10)}
    table.move("2605").move("WOOD", "2607").move("LATE", "pass")
    assert (spent(table, "ROAD"), spent(table, "WOOD"), table.state("LATE")) == (0.5, 2, "waiting")
    assert table.until("soviet", MOVE, turn=2).move("LATE", "2601").at("LATE") == "2601"


def bound_to_enter(**units):
    forces = {"column": {"units": units, "enter": "2605", "must_enter": True}}
    return side("T-72 LATE enters, T-72 HERE 2001", reserve=False, forces=forces)


def test_rul_8_a_force_that_must_enter_can_neither_wait_nor_end_the_phase():
    table = moving(bound_to_enter(**{"T-72": "TANK", "AT-4": "TEAM"}))
    assert table.options == {"LATE", "HERE", "TANK", "TEAM"}
    with pytest.raises(ValueError, match="TANK must enter"):
        table.game.apply(Verb.END_PHASE)
    assert table.move("LATE", "pass").move("TANK").options == {"HERE", "TEAM"}
    assert table.move("TEAM").options == {"end_phase", "HERE"}
    assert (table.at("TANK"), table.at("TEAM"), table.state("LATE")) == ("2605", "2605", "waiting")


def test_rul_8_a_unit_that_cannot_enter_waits_and_must_enter_when_it_can():
    slow = {"T-72": {"movement": 1}}
    table = moving(bound_to_enter(**{"T-72": "T1 T2 T3 T4 T5"}), unit_types=slow).next_turn()
    assert [table.state(f"T{n}") for n in range(1, 6)] == ["unhurt"] * 4 + ["waiting"]
    assert table.until("soviet", MOVE).move("T1", "W").next_turn().at("T5") == "2605"


def test_rul_8_an_exit_costs_a_point_is_no_loss_and_needs_a_goal():
    soviet = side("T-72 NEAR 0605, T-72 TOOFAR 0705", leaders={"company": "NEAR"})
    table = moving(soviet, victory={"goals": [{"exit": "west edge", "units": 2}]})
    assert "exit" not in table.drive("TOOFAR", "0105").options
    table.stop().move("NEAR", "0105", "exit")
    assert (table.state("NEAR"), table.sides["soviet"].exits, table.sides["soviet"].losses) == (
        "exited",
        1,
        0,
    )
    assert "exit" not in moving("T-72 TANK 0105").drive("TANK").options


def test_rul_8_a_secret_edge_binds_ground_units_and_not_helicopters():
    forces = {"late": {"units": {"M1": "TANK"}, "enter": "west edge or north edge"}}
    us = side("AH-64 HELO", reserve=False, forces=forces, secret_edge=["north", "west"])
    table = battle(us, "T-72 FOE 2509", dice=[6]).until("us", MOVE)
    assert {hex[2:] for hex in table.copy().drive("TANK").hexes} == {"01"}
    assert table.drive("HELO").hexes == {f"01{row:02}" for row in range(1, 10)}


def test_stack_1_four_vehicles_fill_a_hex_for_their_side_alone():
    table = moving(f"{FOUR}, T-72 FIFTH 2005, Soviet infantry SQUAD 2005", us="M1 FOE 1805")
    assert "1905" not in table.drive("FIFTH").hexes
    table.stop().move("SQUAD", "W").move("T0", "E").move("T1").until("us", MOVE).move("FOE", "E")
    assert table.at("SQUAD") == table.at("FOE") == "1905"
    assert "1905" in table.until("soviet", MOVE, turn=2).drive("FIFTH").hexes


def test_rul_9_a_full_hex_is_entered_only_with_the_points_to_leave_it():
    table = moving(f"{FOUR}, T-72 FIFTH 2405, T-72 SPENT 2505")
    assert "W" not in table.drive("SPENT", *"WWWWW").options
    table.stop().drive("FIFTH", *"WWWWW")
    assert table.at("FIFTH") == "1905"
    assert "pass" not in table.options


def test_rul_9_a_vehicle_immobilised_in_a_full_hex_stays():
    table = moving(f"{FOUR}, T-72 FIFTH 2005", us="M1 GUN 1205").drive("FIFTH", "W")
    table.react("GUN", dice=[5, 3])
    assert (table.state("FIFTH"), table.at("FIFTH"), table.decision) == ("damaged", "1905", "activate")


def overfilled(table):
    table.drive("FIFTH", "W").react("GUN", dice=[5, 3])
    return table


def test_rul_9_another_vehicle_must_then_move_out_before_the_phase_ends():
    table = overfilled(moving(f"{FOUR}, T-72 FIFTH 2005", us="M1 GUN 1205"))
    with pytest.raises(ValueError, match="1905 holds more than four vehicles"):
        table.game.apply(Verb.END_PHASE)
    assert "pass" not in table.drive("T0").options
    assert "end_phase" in table.move("E").options
    assert "pass" in table.drive("T1").options


def test_rul_9_a_vehicle_that_has_had_its_move_makes_room_with_the_points_that_it_has_left():
    table = moving(f"{FOUR}, T-72 FIFTH 2005", us="M1 GUN 1205").move("T0").move("T1").move("T2").move("T3")
    assert overfilled(table).options == {"T0", "T1", "T2", "T3", "SRES"}
    assert table.move("T2", "E").options == {"end_phase", "SRES"}


def test_rul_9_if_none_can_move_out_the_phase_ends_and_one_must_in_the_next():
    table = moving(f"{FOUR}, T-72 FIFTH 2005", us="M1 GUN 1205")
    for n in range(4):
        table[f"T{n}"].spent = 12
    assert "end_phase" in overfilled(table).options
    assert "end_phase" not in table.until("soviet", MOVE, turn=2).options
    assert [table.next_turn().at("T0"), table.at("T1")] != ["1905"] * 2


@pytest.mark.parametrize(
    ("vehicle", "carries"), [("BMP-1", True), ("BTR", True), ("T-72", False), ("ACRV", False)]
)
def test_mount_1_only_carriers_take_a_troop(vehicle, carries):
    table = moving(f"{vehicle} CAR 2005, Soviet infantry SQUAD 2005")
    assert ("CAR" in table.drive("SQUAD").options) == carries


def test_mount_1_a_carrier_holds_one_troop_and_the_m3_none():
    table = moving(f"{MECH}, Soviet infantry OTHER 2005", us="M3 SCOUT 0105, US infantry GI 0105")
    assert "APC" not in table.drive("OTHER").options
    assert "SCOUT" not in table.stop().until("us", MOVE).drive("GI").options


def test_mount_2_both_pay_a_point_in_one_hex():
    table = moving("BTR APC 2005, Soviet infantry SQUAD 1905")
    assert "SQUAD" not in table.drive("APC").options
    table.drive("W", "SQUAD")
    assert (table.state("SQUAD"), spent(table, "APC"), spent(table, "SQUAD")) == ("riding", 2, 1)
    assert "dismount" not in table.options


def test_rul_10_either_partner_unloads_and_the_troop_may_then_walk():
    table = moving(MECH, unit_types=QUICK)
    assert table.copy().drive("SQUAD", "dismount", "W").at("SQUAD") == "1905"
    assert "dismount" not in table.copy().drive("APC", *"WWWWWW").options
    table.move("APC", "W", "W", "dismount").move("SQUAD", "W")
    assert (table.at("APC"), table.at("SQUAD")) == ("1805", "1705")


def test_rul_10_passengers_neither_fire_nor_are_targets():
    table = battle("M1 FOE 1905", MECH, unit_types={"M1": {"defense": 1}}).until("soviet", FIRST)
    assert (table.shots("APC"), table.shots("SQUAD")) == ({"gun FOE"}, set())
    assert table.until("us", FIRST).shots("FOE") == {"gun APC"}


def test_rul_18_a_vehicle_faces_its_way_then_turns_freely():
    table = moving("T-72 TANK 2005, T-72 STILL 2007").drive("TANK", "NW")
    assert table["TANK"].facing == Direction.NW
    table.stop("SE").move("STILL", facing="NE").until("us", MOVE)
    assert (table["TANK"].facing, table["STILL"].facing) == (Direction.SE, Direction.NE)
    assert (table["TANK"].in_position, table["STILL"].in_position) == (False, True)


def test_rul_18_a_destination_is_handed_back_when_the_unit_is_fired_on():
    table = moving("T-72 TANK 2005", us="M1 GUN 1005").drive("TANK", "1605")
    table.react("GUN", dice=[6])
    assert (table.at("TANK"), table.decision) == ("1905", "move")
    assert table.do("1605").at("TANK") == "1605"
