import pytest

from tests.rules.kit import FIRST, LAST, MOVE, axial, battle, side


def duel(us, soviet, **terms):
    """At the US's First Attacks, with the US attacking."""
    return battle(us, soviet, **{"attacker": "us", "concealment": False} | terms).until("us", FIRST)


def column(firer, target, hexes, weapon="gun", **terms):
    return duel(f"{firer} GUN 0305", f"{target} FOE {axial(hexes, 0)}", **terms).column(f"GUN {weapon} FOE")


def test_atk_1_a_shot_needs_a_spotted_target_in_reach_and_is_optional():
    soviet = "T-72 OPEN 0805, T-72 HIDDEN 0807, T-72 DISTANT 2504"
    table = duel("M1 GUN 0305", soviet, woods="0807", concealment=True)
    assert table.shots("GUN") == {"gun OPEN"}
    assert table.do("end_phase").state("OPEN") == "unhurt"


def test_atk_2_shots_are_declared_first_and_never_redirected():
    table = duel("M1 ONE 0305, M1 TWO 0305", "T-72 FOE 0805, T-72 OTHER 0807")
    table.give(1).do("ONE", "gun FOE")
    assert table.state("FOE") == "unhurt"
    table.do("TWO", "gun FOE")
    assert (table.state("FOE"), table.state("OTHER")) == ("destroyed", "unhurt")


def test_atk_3_factors_never_add():
    table = duel("M1 ONE 0305, M1 TWO 0305", "T-72 FOE 1005")
    assert table.fire("ONE gun FOE", "TWO gun FOE", dice=[6, 6]) == ["3-2", "3-2"]


def test_atk_4_a_troop_fires_both_weapons_and_a_vehicle_one():
    table = duel("US infantry GI 0305, M3 SCOUT 0305", "BTR FOE 0505, BTR OTHER 0406")
    assert len(table.copy().fire("GI gun FOE", "GI missile OTHER", dice=[6, 6])) == 2
    assert table.copy().do("GI", "gun FOE").options == {"pass", "missile FOE", "missile OTHER"}
    assert table.do("SCOUT", "gun FOE").options == {"end_phase", "GI"}


def test_atk_5_any_first_attack_bars_the_last():
    table = duel("US infantry GI 0305, M1 TANK 0305", "BTR FOE 0505")
    table.fire("GI gun FOE", dice=[6])
    table.until("us", LAST)
    assert (table.shots("GI"), table.shots("TANK")) == (set(), {"gun FOE"})


@pytest.mark.parametrize(
    ("attack", "below", "reached"),
    [
        *[(3, None, "1-4"), (4, "1-4", "1-3"), (6, "1-3", "1-2"), (12, "1-2", "1-1"), (18, "1-1", "3-2")],
        *[(24, "3-2", "2-1"), (36, "2-1", "3-1"), (48, "3-1", "4-1"), (60, "4-1", "5-1")],
    ],
)
def test_odds_1_the_highest_column_not_above_the_ratio(attack, below, reached):
    types = {"M1": {"gun": attack}, "M60": {"gun": attack - 1}, "T-72": {"defense": 12}}
    table = duel("M1 EQUAL 0305, M60 LESS 0305", "T-72 FOE 1105", unit_types=types)
    assert (table.column("LESS gun FOE"), table.column("EQUAL gun FOE")) == (below, reached)


@pytest.mark.parametrize(
    ("ground", "expected"),
    [
        ({"woods": "1005"}, "1-1"),
        ({"town": "1005"}, "1-1"),
        ({"roads": ["0905 1105"]}, "3-2"),
        ({"trails": ["0905 1105"], "river": "1005"}, "3-2"),
    ],
)
def test_odds_2_only_cover_adds_three(ground, expected):
    assert column("M1", "T-72", 7, **ground) == expected


def test_range_1_guns_double_hold_and_halve():
    assert [column("M1", "T-72", n) for n in (4, 6, 10, 11, 20, 21)] == [
        "3-1",
        "3-2",
        "3-2",
        "1-2",
        "1-2",
        None,
    ]


def test_msl_1_missiles_reach_from_1_to_their_range_unchanged():
    assert [column("ITV", "T-72", n, "missile") for n in (1, 20, 21)] == ["4-1", "4-1", None]
    table = duel("M3 SCOUT 0305", "T-72 FOE 0405").until("us", MOVE).move("SCOUT", "E")
    assert table.until("us", FIRST, turn=2).shots("SCOUT") == {"gun FOE"}


def test_msl_2_missiles_cannot_attack_troops():
    assert duel("M3 SCOUT 0305", "Soviet infantry FOE 0505").shots("SCOUT") == {"gun FOE"}


def test_msl_3_woods_halve_missiles_and_towns_do_not():
    assert column("ITV", "T-72", 7, "missile", woods="1005") == "1-1"
    assert column("ITV", "T-72", 7, "missile", town="1005") == "2-1"


@pytest.mark.parametrize(("close", "at_half"), [(True, "3-1"), (False, "3-2")])
def test_rul_11_half_range_is_close_unless_the_option_is_off(close, at_half):
    options = {"half_range_is_close": close}
    assert [column("M1", "T-72", n, options=options) for n in (4, 5, 6)] == ["3-1", at_half, "3-2"]


def test_rul_12_halvings_compound_without_rounding():
    types = {"M1": {"gun": 3, "gun_range": 4, "sights": "infrared"}, "T-72": {"defense": 3}}
    assert column("M1", "T-72", 5, night=True, unit_types=types) == "1-4"
    types["T-72"] = {"defense": 4}
    assert column("M1", "T-72", 5, night=True, unit_types=types) is None


@pytest.mark.parametrize(("weak_shots", "expected"), [(False, None), (True, "1-4")])
def test_rul_13_a_shot_below_1_4_is_illegal_unless_the_option_is_on(weak_shots, expected):
    assert column("M113", "T-72", 2, options={"weak_shots": weak_shots}) == expected
    assert column("M113", "T-72", 5, options={"weak_shots": weak_shots}) is None
    assert column("M1", "BTR", 2, options={"weak_shots": weak_shots}) == "5-1"


def test_unit_2_a_bracketed_gun_fires_only_at_troops():
    assert duel("Fuchs GUN 0305", "BTR CAR 0405, Soviet infantry FOE 0406").shots("GUN") == {"gun FOE"}


@pytest.mark.parametrize(
    ("firer", "weapon", "plain", "reactive"),
    [("ITV", "missile", "4-1", "2-1"), ("US infantry", "gun", "1-2", "1-3"), ("M1", "gun", "3-1", "3-1")],
)
def test_reactive_armour_halves_missiles_and_troops_but_not_vehicle_guns(firer, weapon, plain, reactive):
    assert [column(firer, tank, 1, weapon) for tank in ("T-72", "T-72 reactive")] == [plain, reactive]


def test_same_1_in_its_own_hex_a_vehicle_has_its_flank_and_no_cover():
    table = duel("US infantry GI 0305", "T-72 FOE 0405", town="0405")
    assert table.column("GI gun FOE") == "1-3"
    assert table.until("us", MOVE).move("GI", "E").until("us", LAST).column("GI gun FOE") == "2-1"


def test_same_2_the_troop_that_came_in_has_no_cover():
    table = duel("US infantry GI 0305", "Soviet infantry FOE 0405", town="0405").until("us", MOVE)
    assert table.drive("GI", "E").react("FOE", dice=[6]) == ["1-1"]
    assert table.until("us", LAST).column("GI gun FOE") == "1-2"


def test_same_2_a_troop_that_is_dismounting_has_no_cover():
    table = duel(
        "M1 TANK 0305", "BTR APC 0405 + Soviet infantry SQUAD", town="0405", unit_types={"M1": {"gun": 3}}
    )
    table.until("us", MOVE).move("TANK", "E").until("soviet", MOVE, turn=2).drive("APC", "dismount")
    assert table.react("TANK", "gun SQUAD", dice=[6]) == ["2-1"]
    assert table.stop().until("us", FIRST, turn=3).column("TANK gun SQUAD") == "1-1"


def test_rul_16_the_intruder_stays_exposed_but_only_to_the_same_hex():
    soviet = side("Soviet infantry FOE 0405, Soviet infantry NEXT 0505", entrenchments="0405")
    table = (
        duel("US infantry GI 0305", soviet).until("us", MOVE).move("GI", "E").until("soviet", FIRST, turn=2)
    )
    assert (table.column("FOE gun GI"), table.column("NEXT gun GI")) == ("1-1", "1-2")
    table.until("soviet", MOVE).move("FOE", "W").move("NEXT", "W").until("soviet", LAST)
    assert table.column("NEXT gun GI") == "1-2"
    assert table.fire("FOE gun GI", dice=[1]) == ["1-2"]
    assert (table.state("GI"), table.state("NEXT")) == ("destroyed", "unhurt")


@pytest.mark.parametrize(
    ("defense", "front", "flank"), [(3, "1-1", "2-1"), (2, "2-1", "4-1"), (1, "4-1", "4-1")]
)
def test_face_1_a_flank_is_2_or_1(defense, front, flank):
    types = {"M1": {"gun": 4}, "T-72": {"defense": defense}}
    table = duel("M1 GUN 0305", "T-72 FRONT 1005 W, T-72 REAR 1006 E", unit_types=types)
    assert (table.column("GUN gun FRONT"), table.column("GUN gun REAR")) == (front, flank)


def test_face_2_troops_have_no_flank():
    table = duel("M1 WEST 0305, M1 EAST 1705", "Soviet infantry FOE 1005")
    assert table.column("WEST gun FOE") == table.column("EAST gun FOE") == "3-1"


@pytest.mark.parametrize(
    ("facing", "expected"),
    [("W", "1-1"), ("NW", "1-1"), ("SW", "1-1"), ("NE", "2-1"), ("SE", "2-1"), ("E", "2-1")],
)
def test_rul_17_the_front_includes_its_bounding_rows_and_cover_adds_to_a_flank(facing, expected):
    assert duel("M1 GUN 0305 W", f"T-72 FOE 1005 {facing}", woods="1005").column("GUN gun FOE") == expected


@pytest.mark.parametrize(
    ("target", "die", "expected"),
    [
        *[("T-72", 2, "destroyed"), ("T-72", 3, "damaged"), ("T-72", 4, "unhurt")],
        *[("AT-4", 2, "destroyed"), ("AT-4", 3, "pinned"), ("AT-4", 4, "pinned"), ("AT-4", 5, "unhurt")],
    ],
)
def test_res_1_results_by_class(target, die, expected):
    table = duel("M1 GUN 0305", f"{target} FOE 1005", unit_types={"AT-4": {"defense": 6}})
    assert table.fire("GUN gun FOE", dice=[die]) == ["3-2"]
    assert table.state("FOE") == expected
    assert table.marked("wreck") == ({"1005"} if (target, die) == ("T-72", 2) else set())


@pytest.mark.parametrize(("target", "hexes", "die"), [("T-72", 7, 3), ("Soviet infantry", 1, 6)])
def test_res_2_a_hurt_unit_cannot_move_and_fires_at_half(target, hexes, die):
    table = duel("M1 GUN 0305", f"{target} FOE {axial(hexes, 0)}", unit_types={"M1": {"defense": 4}})
    whole = table.copy().until("soviet", FIRST).column("FOE gun GUN")
    table.fire("GUN gun FOE", dice=[die])
    halved = table.until("soviet", FIRST).column("FOE gun GUN")
    assert (whole, halved) == (("2-1", "1-1") if target == "T-72" else ("1-1", "1-2"))
    assert "FOE" not in table.until("soviet", MOVE).options


@pytest.mark.parametrize(("target", "die"), [("T-72", 3), ("Soviet infantry", 4)])
def test_res_3_a_second_hurt_destroys(target, die):
    table = duel("M1 ONE 0305, M1 TWO 0305", f"{target} FOE 1005")
    table.fire("ONE gun FOE", "TWO gun FOE", dice=[die, die])
    assert table.state("FOE") == "destroyed"


def test_res_4_a_pin_lifts_as_its_owners_next_player_turn_ends_and_damage_never():
    table = duel("M1 ONE 0305, M1 TWO 0305", "Soviet infantry FOE 1005, T-72 TANK 1007")
    table.fire("ONE gun FOE", "TWO gun TANK", dice=[4, 3])
    assert table.until("soviet", LAST).state("FOE") == "pinned"
    assert (table.next_turn().state("FOE"), table.state("TANK")) == ("unhurt", "damaged")


def test_rul_23_a_pin_in_its_own_player_turn_lasts_through_the_next():
    table = battle("M1 GUN 0305", "Soviet infantry FOE 1105").until("soviet", MOVE).drive("FOE", "W")
    table.react("GUN", dice=[4])
    assert table.until("soviet", MOVE, turn=2).state("FOE") == "pinned"
    assert table.until("us", FIRST).state("FOE") == "unhurt"


def test_hit_1_the_firer_names_a_class_and_a_die_picks_the_victim():
    table = duel("M1 ONE 0305, M1 TWO 0305", "T-72 TOP 1005, T-72 UNDER 1005, Soviet infantry SQUAD 1005")
    assert table.shots("ONE") == {"gun TOP", "gun SQUAD"}
    twice = table.copy()
    twice.fire("ONE gun TOP", "TWO gun TOP", dice=[2, 3, 2, 3])
    assert (twice.state("TOP"), twice.state("UNDER")) == ("unhurt", "destroyed")
    table.fire("ONE gun TOP", "TWO gun TOP", dice=[1, 3, 2, 3])
    assert [table.state(name) for name in ("TOP", "UNDER", "SQUAD")] == ["damaged", "damaged", "unhurt"]


def test_rul_22_the_odds_follow_the_victim_and_a_hopeless_or_dead_one_wastes_the_shot():
    table = duel("M113 GUN 0305, M1 ONE 0305, M1 TWO 0305", "T-72 TANK 0505, BTR CAR 0505")
    assert table.copy().fire("GUN gun TANK", dice=[1]) == []
    assert table.copy().fire("GUN gun TANK", dice=[2, 6]) == ["1-1"]
    assert table.fire("ONE gun TANK", "TWO gun TANK", dice=[1, 1, 1]) == ["3-1"]
    assert (table.state("TANK"), table.state("CAR")) == ("destroyed", "unhurt")


def test_rul_24_a_new_wreck_blocks_only_later_phases():
    table = duel("M1 ONE 0305, M1 TWO 0305, M1 LATE 0305", "T-72 NEAR 0605, T-72 BEHIND 1005")
    assert table.fire("ONE gun NEAR", "TWO gun BEHIND", dice=[1, 6]) == ["3-1", "3-2"]
    table.drive("ONE", "E", "E", "E")
    assert table["ONE"].spent == 6
    assert table.stop().until("us", LAST).shots("LATE") == set()


def test_rul_24_a_survivor_is_no_target_for_shots_already_declared():
    table = duel(
        "M1 ONE 0305, M1 TWO 0305", "BTR APC 1005 + Soviet infantry RIDER, Soviet infantry FOOT 1005"
    )
    table.fire("ONE gun APC", "TWO gun FOOT", dice=[1, 1, 1])
    assert (table.state("RIDER"), table.state("FOOT")) == ("unhurt", "destroyed")


@pytest.mark.parametrize(("die", "expected"), [(3, "unhurt"), (4, "destroyed")])
def test_esc_1_a_passenger_escapes_on_1_to_3(die, expected):
    table = duel("M1 GUN 0305", "BTR APC 1005 + Soviet infantry SQUAD")
    table.fire("GUN gun APC", dice=[1, die])
    assert (table.state("SQUAD"), table.at("SQUAD")) == (expected, "1005")


def test_esc_2_and_rul_25_damage_unloads_a_passenger_for_free_and_ends_its_move():
    quick = {"Soviet infantry": {"movement": 3}}
    table = battle("M1 GUN 0305", "BTR APC 1105 + Soviet infantry SQUAD", unit_types=quick).until(
        "soviet", MOVE
    )
    table.drive("APC", "W").react("GUN", dice=[6])
    assert (table.state("APC"), table.state("SQUAD"), table["SQUAD"].spent) == ("damaged", "unhurt", 0)
    assert "SQUAD" not in table.options
    assert "APC" not in table.until("soviet", MOVE, turn=2).drive("SQUAD").options


@pytest.mark.parametrize(("on", "expected"), [(False, ["1-2", None, None]), (True, ["1-1", "1-3", None])])
def test_arms_1_infantry_reaches_twice_as_far_against_troops(on, expected):
    options = {"long_range_small_arms": on}
    assert [column("US infantry", "Soviet infantry", n, options=options) for n in (2, 8, 9)] == expected
    assert column("US infantry", "BTR", 5, options=options) is None


@pytest.mark.parametrize(
    ("firer", "limited", "third"), [("M3", True, False), ("M3", False, True), ("ITV", True, True)]
)
def test_ammo_1_two_missiles(firer, limited, third):
    table = duel(f"{firer} GUN 0305", "T-72 FOE 1505", options={"limited_ammo": limited})
    for _ in range(2):
        table.fire("GUN missile FOE", dice=[6])
        table.next_turn().until("us", FIRST)
    assert bool(table.shots("GUN")) == third


def test_rul_52_teams_are_not_infantry_and_reactions_and_wasted_shots_spend_missiles():
    table = battle(
        "US infantry GI 0305",
        "Grenade launcher AGS 1205, Soviet infantry SQUAD 1105",
        special_rules=True,
        options={"command_control": False},
    ).until("soviet", FIRST)
    assert (table.shots("AGS"), table.shots("SQUAD")) == (set(), {"gun GI"})
    table = duel("M1 TANK 0305, M3 GUN 0305", "T-72 FOE 1505, T-72 NEXT 1507", options={"limited_ammo": True})
    table.fire("TANK gun FOE", "GUN missile FOE", dice=[1])
    table.until("soviet", MOVE).drive("NEXT", "W").react("GUN", dice=[6])
    assert table.stop().until("us", FIRST, turn=2).shots("GUN") == set()


@pytest.mark.parametrize(
    ("ground", "expected"),
    [
        ({}, "5-1"),
        ({"heights": {"1005": 1}}, "2-1"),
        ({"woods": "1005"}, "1-1"),
        ({"heights": {"0305": 1}}, "5-1"),
    ],
)
def test_itv_1_three_more_in_cover_or_above_the_firer(ground, expected):
    table = battle("ITV TOW 1005 W", "T-72 GUN 0305", concealment=False, **ground).until("soviet", FIRST)
    assert table.column("GUN gun TOW") == expected


def test_rul_44_the_bonus_adds_to_an_entrenchment_fails_at_one_hex_and_is_not_the_fistvs():
    us = side("ITV TOW 1005, FISTV FIST 1007", entrenchments="1005 1007")
    soviet, heights = "T-72 NEAR 1105, T-72 NEXT 1206", {"1005": 1, "1007": 1}
    table = battle(us, soviet, heights=heights).until("soviet", FIRST)
    shots = ("NEAR gun TOW", "NEXT gun TOW", "NEXT gun FIST")
    assert [table.column(shot) for shot in shots] == ["5-1", "2-1", "5-1"]
