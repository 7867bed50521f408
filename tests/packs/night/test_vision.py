"""Darkness, night sights, scouts and the clock."""

from itertools import takewhile

import pytest

from tests.rules.kit import FIRST, MOVE, battle
from ty_env.content import ContentError
from ty_env.content.scenario.clock import minutes, turn_starts
from ty_env.engine.packs.night import conditions

DEVICES = {"night_battle": True, "night_vision": True, "thermal_sights": "firefight"}
SCOUTS = {"recce_spotting": True}


def night(us, soviet, side="soviet", options=None, **terms):
    return battle(us, soviet, options=DEVICES | (options or {}), **terms).until(side, FIRST)


def test_house_5_a_scout_spots_concealed_units_and_dummies_within_12():
    table = battle(
        "M1 NEAR 0305, dummy 0303, M1 FAR 0207", "BRDM-2 SCOUT 1605", woods="0305 0303 0207", options=SCOUTS
    )
    assert not table["NEAR"].spotted
    table.until("soviet", MOVE).move("SCOUT", "W")
    assert table["NEAR"].spotted
    assert table["NEAR"].concealed
    assert not table["FAR"].spotted
    assert table.state("DUMMY") == "unhurt"
    table.next_turn().until("soviet", MOVE).move("SCOUT", "W")
    assert table.state("DUMMY") == "destroyed"


def test_house_5_sight_into_cover_ends_with_the_scout():
    table = battle("M1 TANK 0305", "BRDM-2 SCOUT 0905, T-72 FOE 0805", woods="0305", options=SCOUTS)
    assert not table["TANK"].spotted
    table.until("soviet", MOVE).move("FOE", "NW")
    assert table["TANK"].spotted
    assert not table.kill("SCOUT")["TANK"].spotted


def test_house_5_an_anonymous_scout_is_not_betrayed_by_what_it_sees():
    table = battle("M3 SCOUT 0305", "T-72 FOE 0905", woods="0305 0905", options=SCOUTS)
    assert table["FOE"].spotted
    assert not table["FOE"].seems_spotted


def test_night_battle_gives_any_scenario_the_night_rule():
    table = battle("M1 NEAR 0505, M1 FAR 0403", "T-72 FOE 1505", options={"night_battle": True})
    assert table["NEAR"].spotted
    assert not table["FAR"].spotted
    assert table.until("soviet", FIRST).column("FOE gun NEAR") == "1-4"


def turn_at(time, **clock):
    return len(list(takewhile(lambda start: start <= minutes(time), turn_starts(**clock))))


def test_few_3_turns_last_20_minutes_by_day_and_an_hour_by_night():
    assert [turn_at(time, start=300) for time in (200, 300, 400, 420, 2100, 2700, 4200)] == [
        0,
        1,
        2,
        3,
        53,
        59,
        102,
    ]
    assert turn_at(2400, start=500, dusk=1600, dawn=800) == 36
    board = battle("M1 TANK 0305", "T-72 FOE 1505", start="2040", options={"clock": True}).board
    assert [conditions.time_of_day(board, turn) // 60 for turn in (1, 2, 3, 5)] == [20, 21, 22, 0]
    assert [board.terms.minute_of[turn] // conditions.DAY for turn in (4, 5)] == [0, 1]
    assert [conditions.starts_hour(board, turn) for turn in (1, 9, 10, 12)] == [True, True, False, True]


def test_few_3_night_comes_and_goes():
    times = {"start": "2040", "dawn": "2200", "options": {"clock": True}}
    table = battle("M1 NEAR 1005, M1 FAR 0303", "T-72 FOE 1505", **times)
    seen = []
    for turn in (1, 2, 3):
        table.until("soviet", FIRST, turn)
        seen.append((table["FAR"].spotted, table.column("FOE gun NEAR")))
    assert seen == [(True, "1-1"), (False, "1-2"), (True, "1-1")]


@pytest.mark.parametrize(
    ("key", "time"), [("start", "0310"), ("start", "2500"), ("dusk", "2120"), ("dawn", "x")]
)
def test_few_3_a_time_off_the_clock_is_refused(key, time):
    with pytest.raises(ContentError, match=f"{key}.*expected a"):
        battle("M1 TANK 0305", "T-72 FOE 1505", **{key: time})


def test_ff_8_the_naked_eye_sees_one_hex():
    table = night("M1 NEAR 0405, M1 FAR 0605", "MTU FOE 0305", "us")
    assert table["NEAR"].spotted
    assert not table.put("NEAR", table.map.hex("0505"))["NEAR"].spotted


def test_ff_8_farther_units_are_known_only_by_class():
    table = night(
        "M1 TANK 0305, US infantry SQUAD 0303, dummy 0307, M1 HID 0301", "T-72 FOE 1205", woods="0301"
    )
    shapes = {("vehicle_shape", "0305", 0), ("troop_shape", "0303", 0), ("vehicle_shape", "0307", 0)}
    assert set(table.tokens("soviet")) == shapes
    assert not table.tokens("us")
    assert table.as_seen("TANK").anonymous
    assert not table.shots("FOE")


def test_ff_8_a_unit_that_fires_is_a_target_for_a_turn():
    table = night("M1 TANK 0305", "BMP-2 APC 1003, T-72 FOE 1005", "us")
    assert not table["TANK"].spotted
    table.fire("TANK gun FOE", dice=[6])
    table.until("soviet", FIRST, 2)
    assert table.column("FOE gun TANK") == "1-2"
    assert not table.until("us", FIRST)["TANK"].spotted


def test_ff_8_a_flash_also_shows_an_enemy_in_the_same_hex():
    table = night("M1 TANK 0305", "T-72 NEAR 0405, T-72 FAR 0905, T-72 NEXT 0304")
    table.put("NEAR", table["TANK"].hex)
    assert "FAR" not in table.options
    assert "FAR" in table.do("NEAR", "gun TANK").options


def test_ff_9_a_missile_needs_light_or_a_device():
    table = night("M1 TANK 0305", "BMP-2 FAR 1003, BMP-2 NEAR 0607, T-72 FOE 1005", "us")
    table.put("NEAR", table.map.hex("0507")).fire("TANK gun FOE", dice=[6])
    table.until("soviet", FIRST, 2)
    assert "missile TANK" in table.shots("NEAR")
    assert "missile TANK" not in table.shots("FAR")


def test_ff_9_small_arms_are_halved_and_tank_guns_are_not():
    table = night("M113 APC 0405", "Soviet infantry SQUAD 0505, BTR CAR 0305")
    day = battle("M113 APC 0405", "Soviet infantry SQUAD 0505, BTR CAR 0305").until("soviet", FIRST)
    assert (table.column("SQUAD gun APC"), day.column("SQUAD gun APC")) == ("2-1", "4-1")
    assert table.column("CAR gun APC") == day.column("CAR gun APC")


def test_ff_15_infrared_reaches_4_at_one_column_down_and_is_lost_with_damage():
    table = night("M1 NEAR 0505, M1 FAR 0403", "T-72 FOE 0905")
    assert table.column("FOE gun NEAR") == "3-2"
    assert not table["FAR"].spotted
    table["FOE"].damaged = True
    assert not table.restored()["NEAR"].spotted


def test_ff_15_infrared_fails_from_a_lit_hex():
    table = night("M1 TANK 0505", "T-72 FOE 0905").do("searchlight", "1005")
    assert not table["TANK"].spotted


@pytest.mark.parametrize(("moonlight", "spotted"), [(False, False), (True, True)])
def test_ff_16_starlight_reaches_5_or_by_the_moon_6(moonlight, spotted):
    table = night("M113 APC 0305", "BTR NEAR 0805, BTR FAR 0803", "us", {"moonlight": moonlight})
    assert table["NEAR"].spotted
    assert table["FAR"].spotted == spotted


def test_ff_16_starlight_is_unshifted_and_a_tripod_only_spots():
    types = {"M113": {"gun": 2, "gun_range": 6}, "FISTV": {"gun": 2, "gun_range": 6}}
    table = night("M113 APC 0305, FISTV EYE 0303", "BTR NEAR 0705, BTR FAR 0903", "us", unit_types=types)
    assert table.column("APC gun NEAR") == "2-1"
    assert table["FAR"].spotted
    assert not table.shots("EYE")


def test_ff_17_thermal_sights_reach_13_at_one_column_down_and_survive_damage():
    table = night("M1 TANK 0305", "T-72 NEAR 1303, T-72 EDGE 1605, T-72 FAR 1707", "us")
    assert table.column("TANK gun EDGE") == "1-3"
    assert not table["FAR"].spotted
    table["TANK"].damaged = True
    assert table.restored()["EDGE"].spotted


def test_ff_17_an_anonymous_counter_does_not_betray_its_sights():
    tables = [night(f"{kind} HID 0305", "T-72 FOE 1205", woods="0305") for kind in ("M1", "M113")]
    assert [table["FOE"].spotted for table in tables] == [True, False]
    assert tables[0]["FOE"].seems_spotted == tables[1]["FOE"].seems_spotted


@pytest.mark.parametrize(
    ("rule", "fitted"),
    [
        ("force_eagle", "M1A1 M3 ITV AH-64"),
        ("firefight", "M1A1 M3 ITV AH-64 T-80"),
        ("fire_team", "M1A1 M3 ITV AH-64 M60 FISTV"),
    ],
)
def test_few_14_only_listed_types_have_thermal_sights(rule, fitted):
    held = battle("M1 TANK 0305", "T-72 FOE 1505", options={"thermal_sights": rule}).game._battle
    thermal = {name for name, kind in zip(held.kind_names, held.board.kinds, strict=False) if kind.thermal}
    assert thermal & {"M1A1", "M3", "ITV", "AH-64", "T-80", "T-72", "M60", "M113", "FISTV"} == set(
        fitted.split()
    )


def kind_under(rule, name, side="us"):
    armies = {"us": "M1 TANK 0305", "soviet": "T-72 FOE 1505"}
    armies[side] += f", {name} UNIT 0909"
    table = battle(*armies.values(), options={"thermal_sights": rule, "british_drill": True})
    return table.board.kinds[table["UNIT"].kind]


@pytest.mark.parametrize(
    ("name", "side", "fitted"),
    [
        *((name, "us", True) for name in ("Challenger", "MCV-80", "British infantry", "MILAN", "MG team")),
        *((name, "us", False) for name in ("FV 432", "Spartan", "Rapier", "Leopard 1A5", "Truck")),
        *((name, "soviet", False) for name in ("MG team", "RPG fire team")),
    ],
)
def test_ft_17_thermal_sights_are_for_us_and_british_infantry_and_turrets(name, side, fitted):
    assert kind_under("fire_team", name, side).thermal == fitted


def test_ff_17_a_tank_with_thermal_sights_has_no_other_device():
    for rule, lamps in (("firefight", (0, 0)), ("force_eagle", (8, 4))):
        gear = kind_under(rule, "T-80", "soviet").gear
        assert (gear.searchlight, gear.infrared) == lamps


def test_s1_thermal_sights_spare_the_t_80_the_night_rule():
    terms = {"night": True, "options": {"thermal_sights": "force_eagle"}}
    columns = [
        battle("M1 TANK 0305", "T-80 FOE 0905", unit_types={"T-80": {"gear": {"imager": fitted}}}, **terms)
        .until("soviet", FIRST)
        .column("FOE gun TANK")
        for fitted in (False, True)
    ]
    assert columns == ["1-2", "1-1"]
