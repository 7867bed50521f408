import pytest

from tests.rules.kit import FIRST, LAST, MOVE, battle, side

EYE = "FISTV EYE 0101"


def hovering(soviet, hex="0505", **terms):
    """The US's helicopter has flown to a hex on turn 1."""
    table = battle(f"{EYE}, AH-64 HELO", soviet, dice=[6], **terms).until("us", MOVE)
    return table.move("HELO", "0105", hex)


def airborne(soviet, us=EYE, **terms):
    """The A-10 is about to fly east along row 05."""
    return battle(f"{us}, A-10 JET", soviet, dice=[6], **terms).until("us", MOVE).do("JET", "0105", "E")


def test_air_1_each_air_unit_arrives_on_a_6():
    table = battle(f"{EYE}, A-10 JET, AH-64 HELO", "T-72 FOE 2005", dice=[5, 6])
    assert (table.state("JET"), table.state("HELO")) == ("awaited", "waiting")
    assert table.next_turn(dice=[6]).state("JET") == "waiting"


def test_heli_1_a_helicopter_crosses_the_map_and_fires_one_weapon_in_each_phase():
    table = hovering("BTR FOE 2605, BTR NEXT 2607", "2305").until("us", FIRST, turn=2)
    table.give(6).do("HELO", "gun FOE")
    assert table.clock == (2, "us", MOVE)
    assert "missile FOE" in table.move("HELO", "W").until("us", LAST).shots("HELO")


def test_heli_2_it_reacts_after_moving_once_in_a_phase():
    table = hovering("T-72 FOE 2005").until("soviet", MOVE, turn=2).drive("FOE", "W")
    assert table.react("HELO", dice=[6]) == ["4-1"]
    assert table.drive("W").reactors == set()


@pytest.mark.parametrize(("die", "expected"), [(2, "destroyed"), (3, "unhurt")])
def test_heli_3_any_shot_is_at_1_1_and_only_x_counts(die, expected):
    table = hovering("T-72 TANK 0705, BTR CAR 1307, BRDM-AT ROCKET 0509").until("soviet", FIRST, turn=2)
    assert table.column("CAR gun HELO") is None
    assert table.column("ROCKET missile HELO") == "1-1"
    assert table.fire("TANK gun HELO", dice=[die]) == ["1-1"]
    assert (table.state("HELO"), table.marked("wreck")) == (expected, set())


def test_rul_46_a_helicopter_ignores_the_ground_spots_and_cannot_hide():
    soviet = side("T-72 FOE 1005", minefields="0305", ditches="0405")
    table = hovering(soviet, woods="1005 0905")
    assert (table.state("HELO"), table["FOE"].spotted) == ("unhurt", False)
    table.until("us", MOVE, turn=2).drive("HELO", *"EEEE")
    assert (table["FOE"].spotted, table["HELO"].spotted) == (True, True)
    table.drive(*"WE" * 15, "W").stop()
    assert table["HELO"].spent == 2 * (26 + 9)


@pytest.mark.parametrize(("die", "expected"), [(3, "unhurt"), (4, "withdrawn")])
def test_zsu_1_and_rul_42_it_drives_an_air_unit_off_on_4_to_6_in_place_of_its_gun(die, expected):
    table = hovering("ZSU-23-4 ZSU 1105, ZSU-23-4 FAR 1206").until("soviet", FIRST, turn=2)
    assert (table.shots("ZSU"), table.shots("FAR")) == ({"gun HELO", "flak HELO"}, {"gun HELO"})
    table.fire("ZSU flak HELO", dice=[die])
    assert (table.state("HELO"), table.sides["us"].vehicles_lost) == (expected, 0)
    assert table.until("soviet", LAST).shots("ZSU") == set()
    assert table.until("us", MOVE, turn=4).state("HELO") == expected


def test_zsu_2_a_helicopter_needs_sight_but_no_line_of_fire():
    soviet = "ZSU-23-4 ZSU 1105, BTR FRIEND 0805, ZSU-23-4 BLIND 0509"
    table = hovering(soviet, woods="0507 0101").until("soviet", FIRST, turn=2)
    assert (table.shots("ZSU"), table.shots("BLIND")) == ({"flak HELO"}, set())


def test_zsu_2_it_reacts_to_an_aircraft_without_sight_and_cancels_the_attack():
    table = airborne("ZSU-23-4 ZSU 1509, MTU FOE 1505", heights=dict.fromkeys(("1409", "1408", "1508"), 3))
    assert (table.do("bomb", "1505").reactors, table.at("JET")) == ({"ZSU"}, "1105")
    table.react("ZSU", dice=[4])
    assert (table.state("JET"), table.state("FOE")) == ("withdrawn", "unhurt")


def test_air_2_a_pass_is_one_hex_row_from_the_friendly_edge():
    table = battle(f"{EYE}, A-10 JET", "MTU FOE 2005", dice=[6]).until("us", MOVE).do("JET")
    assert table.hexes == {f"01{row:02}" for row in range(1, 10)}
    assert table.do("0105").options == {"E", "SE", "NE"}
    assert table.do("SE", "bomb").hexes == {"0105", "0106", "0207", "0208", "0309"}
    assert table.do("0207").state("JET") == "waiting"


def test_air_3_strafing_covers_three_hexes_and_bombs_one_with_a_factor_for_each_class():
    soviet = "MTU BEFORE 0905, MTU FIRST 1005, AT-4 TEAM 1005, MTU THIRD 1205, MTU FOURTH 1305"
    table = airborne(soviet, unit_types={"A-10": {"bomb_vehicles": 4, "bomb_troops": 6}})
    assert table.copy().shell("strafe", "1005", dice=[6, 6, 6]) == ["3-1", "4-1", "3-1"]
    assert table.shell("bomb", "1005", dice=[6, 6]) == ["1-1", "2-1"]


@pytest.mark.parametrize(("us", "attacks"), [(EYE, 1), (f"{EYE}, FISTV NEAR 1106", 2)])
def test_air_4_units_in_cover_must_be_spotted_from_the_ground(us, attacks):
    table = airborne("MTU OPEN 1005, MTU COVERED 1105", us, woods="1105", night=True)
    assert len(table.shell("strafe", "1005", dice=[6] * attacks)) == attacks


def test_air_5_and_rul_47_one_pass_a_turn_and_three_in_all_with_or_without_an_attack():
    table = airborne("MTU FOE 2005").do("pass")
    assert "JET" not in table.options
    table.until("us", MOVE, turn=2).do("JET", "pass")
    assert table.until("us", MOVE, turn=3).do("JET", "0105", "E", "pass").state("JET") == "waiting"
    assert table.until("us", MOVE, turn=4).do("JET", "0105", "E", "pass").state("JET") == "withdrawn"


@pytest.mark.parametrize(("die", "jet", "dice"), [(5, "waiting", [5, 1]), (6, "withdrawn", [6])])
def test_air_6_one_roll_for_ground_fire_comes_before_the_attack(die, jet, dice):
    table = airborne("Soviet infantry NEAR 1007, Soviet infantry ALSO 2007, MTU FOE 1005", woods="1007")
    table.shell("bomb", "1005", dice=dice)
    assert (table.state("JET"), table.state("FOE")) == (jet, "destroyed" if die < 6 else "unhurt")
    assert table["NEAR"].concealed


def test_rul_47_ground_fire_needs_a_real_gun_within_its_printed_range():
    table = airborne("Soviet infantry FAR 1008, dummy 1006, AT-4 TEAM 1004", woods="1006").do("pass")
    assert table.state("JET") == "waiting"


def test_rul_48_friends_are_hit_terrain_counts_and_facing_is_judged_from_the_approach():
    soviet = side("MTU FRONT 1105 NW, MTU FLANK 1205 NE", entrenchments="1205")
    table = airborne(soviet, f"{EYE}, M1 FRIEND 1005 W")
    assert table.shell("strafe", "1005", dice=[6, 6, 6]) == ["1-1", "3-1", "2-1"]


def test_rul_48_an_aircraft_unmasks_dummies_in_the_open():
    table = airborne("dummy 2008, dummy 2003", night=True, woods="2003").do("pass")
    assert (table.state("DUMMY"), table.state("DUMMYt")) == ("destroyed", "unhurt")


@pytest.mark.parametrize(("weak_shots", "columns"), [(False, []), (True, ["1-4"])])
def test_rul_13_holds_for_air_attacks_too(weak_shots, columns):
    settings = {"unit_types": {"MTU": {"defense": 60}}, "options": {"weak_shots": weak_shots}}
    table = airborne(side("MTU THICK 1105 W"), **settings)
    assert table.shell("strafe", "1105", dice=[6] * len(columns)) == columns
