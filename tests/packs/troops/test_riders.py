"""Troops on the outside of a tank."""

import pytest

from tests.packs.gunnery.kit import row_of
from tests.packs.troops.kit import check_positions, field, moving
from tests.rules.kit import ARTILLERY, FIRST, MOVE, battle, side
from ty_env.engine.records.codes import Mark, Salvo

FAR = "T-72 FOE 2609"
BLIND = {"woods": "2508 2608 2509 2609"}


def ridden(soviet, *on, **terms):
    table = moving("M1 TANK 0305, US infantry MEN 0305", soviet, "tank_riders", "battle_speed", *on, **terms)
    return table.move("MEN", "TANK")


def test_ff_24_one_troop_rides_and_forbids_battle_speed():
    us = "M1 TANK 0305, US infantry MEN 0305, US infantry MORE 0305"
    table = moving(us, FAR, "tank_riders", "battle_speed", **BLIND).do("TANK", "MEN")
    assert not {"MORE", "battle_speed"} & table.options
    check_positions(table.move("0805"))
    assert (table.at("MEN"), table.state("MEN")) == ("0805", "riding")
    assert "MEN" not in moving(us, FAR, "battle_speed", **BLIND).do("TANK").options


@pytest.mark.parametrize(("die", "men"), [(1, "destroyed"), (3, "pinned"), (6, "riding")])
def test_ff_24_light_guns_hit_the_riders_in_the_open(die, men):
    table = ridden("BMP-1 FOE 0605", town="0305").until("soviet", FIRST)
    assert table.fire("FOE gun TANK", dice=[die]) == ["1-1"]
    assert (table.state("TANK"), table.state("MEN")) == ("unhurt", men)
    table.next_turn().until("us", MOVE)
    assert bool(table.copy().drive("TANK").hexes) == (men == "riding")
    assert table.next_turn().until("us", MOVE).drive("TANK").hexes


@pytest.mark.parametrize(("die", "tank", "men"), [(1, "destroyed", "destroyed"), (3, "damaged", "pinned")])
def test_ff_24_riders_share_the_fate_of_their_tank(die, tank, men):
    table = ridden("T-72 FOE 1005").until("soviet", FIRST)
    assert table.fire("FOE gun TANK", dice=[die]) == ["1-1"]
    assert (table.state("TANK"), table.state("MEN")) == (tank, men)


def test_ff_25_jumping_off_costs_a_point_except_among_the_enemy():
    table = ridden("Soviet infantry FOE 0505").next_turn().until("us", FIRST)
    assert table.column("MEN gun FOE") == "1-3"
    table.until("us", MOVE)
    outside = table.copy().drive("TANK", "E", "dismount")
    assert (outside["TANK"].spent, outside.state("MEN")) == (4, "unhurt")
    assert "MEN" not in outside.stop().options
    assert table.drive("TANK", "E", "E", "dismount")["TANK"].spent == 4


@pytest.mark.parametrize("kind", ["PT-76", "M551"])
def test_ff_24_nobody_rides_a_light_tank(kind):
    table = moving(f"{kind} TANK 0305, US infantry MEN 0305", FAR, "tank_riders", **BLIND)
    assert "MEN" not in table.do("TANK").options


def test_ff_24_two_fire_teams_ride_and_fall_off_together():
    table = moving("M1 TANK 0305, US infantry MEN 0305", "T-72 FOE 1005", "tank_riders", "fire_teams")
    check_positions(table.move("TANK", "MEN", "MENM").until("soviet", FIRST))
    table.fire("FOE gun TANK", dice=[3])
    assert [table.state(name) for name in ("TANK", "MEN", "MENM")] == ["damaged", "pinned", "pinned"]
    check_positions(table)


def shelled(mounts):
    """US shells are about to land on a Soviet tank and a squad."""
    us = side("FISTV EYE 0305", artillery={"salvoes": {"he": 4, "smoke": 1}})
    soviet = "T-72 TANK 0905, Soviet infantry MEN 0905"
    table = battle(us, soviet, options={"tank_riders": True}, concealment=False).do("EYE", "0905")
    table.until("soviet", MOVE)
    return (table.move("MEN", "TANK") if mounts else table).until(None, ARTILLERY)


@pytest.mark.parametrize(("die", "men"), [(1, "destroyed"), (3, "pinned"), (6, "riding")])
def test_ff_24_shells_hit_riders_as_they_do_troops_on_foot(die, men):
    table = shelled(mounts=True)
    assert sorted(table.shell("he", dice=[die, 6])) == sorted(shelled(mounts=False).shell("he", dice=[6, 6]))
    assert (table.state("TANK"), table.state("MEN")) == ("unhurt", men)
    check_positions(table)


def test_ff_24_riders_who_are_driven_into_a_barrage_meet_it():
    table = ridden(FAR, **BLIND).next_turn().until("us", MOVE)
    table.flow.barrage_count, barrage = 1, table.flow.barrages[0]
    barrage.hex, barrage.salvo = table.map.hex("0405"), Salvo.HE
    table.record.marks[barrage.hex] |= Mark.BARRAGE
    table.move("TANK", "E", dice=[1, 6])
    assert (table.state("TANK"), table.state("MEN")) == ("unhurt", "destroyed")


@pytest.mark.parametrize(("on", "dice"), [({}, [1, 1, 6]), ({"air_points": True}, [1, 1, 1, 1])])
def test_ff_24_aircraft_attack_the_riders_too(on, dice):
    us = side("FISTV EYE 0101, A-10 JET", air={"sorties": "every turn"})
    soviet, options = "T-72 TANK 1005, Soviet infantry MEN 1005", {"tank_riders": True} | on
    table = battle(us, soviet, options=options, dice=[] if on else [6])
    table.until("soviet", MOVE).move("MEN", "TANK").until("us", MOVE).do("JET", "0105", "E", "strafe")
    with table.rolling(dice):
        table.do("1005")
    assert (table.state("TANK"), table.state("MEN")) == ("unhurt", "destroyed")


def test_ff_24_beehive_sweeps_riders_off_their_tank():
    us, soviet = "M1 GUN 0305", "T-72 TANK 1005, Soviet infantry MEN 1005"
    table = field(us, soviet, "tank_riders", "antipersonnel_rounds").until("soviet", MOVE).move("MEN", "TANK")
    table.next_turn().until("us", FIRST).do("GUN", "load_beehive")
    assert table.fire("GUN gun TANK", dice=[1]) == ["2-1"]
    assert (table.state("TANK"), table.state("MEN")) == ("unhurt", "destroyed")


def test_ff_24_a_shot_at_riders_costs_no_rocket_and_needs_none():
    table = ridden("Soviet infantry FOE 0405", "ammunition").until("soviet", FIRST)
    spent = table.copy()
    table.fire("FOE gun TANK", dice=[6])
    assert table["FOE"].kept.rounds_fired == 0
    spent["FOE"].kept.rounds_fired = 2
    spent.restored().fire("FOE gun TANK", dice=[1])
    assert (spent.state("TANK"), spent.state("MEN")) == ("unhurt", "destroyed")


def test_ff_24_the_chances_of_a_shot_at_riders_are_those_against_troops():
    table = ridden("BMP-1 FOE 0605", "hit_location").until("soviet", FIRST)
    afoot = field("US infantry MEN 0305", "BMP-1 FOE 0605", "hit_location").until("soviet", FIRST)
    rows = row_of(table.do("FOE"), "gun TANK"), row_of(afoot.do("FOE"), "gun MEN")
    assert len({(row["kill"], row["harm"]) for row in rows}) == 1
