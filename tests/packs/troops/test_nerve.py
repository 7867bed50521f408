"""Defilade, panic, and the quality of the British, rangers and police."""

from itertools import product

import pytest

from tests.packs.troops.kit import advised, check_positions, field, moving
from tests.rules.kit import FIRST, LAST, MOVE, battle, side
from ty_env.content import ContentError
from ty_env.engine.packs.troops.records import Panic
from ty_env.engine.records.codes import MAX_UNITS

FACES = range(1, 7)
PAIRS = list(product(FACES, FACES))
MEN = "Soviet infantry FOE 2609"


@pytest.mark.parametrize(("woods", "highest"), [("", 2), ("0305", 3)])
def test_ff_26_an_idle_vehicle_rolls_for_defilade(woods, highest):
    table = moving("M1 TANK 0305", MEN, "defilade", woods=woods)
    found = [die for die in FACES if table.copy().until("soviet", FIRST, dice=[die])["TANK"].shown.defilade]
    assert found == list(range(1, highest + 1))


def test_ff_26_no_roll_after_moving_or_firing_or_among_the_enemy():
    table = field("M1 MOVER 0305, M1 FIRER 0306, M1 BESET 0605", "Soviet infantry FOE 0705", "defilade")
    table.put("FOE", table["BESET"].hex).fire("FIRER gun FOE", dice=[6])
    table.until("us", MOVE).move("MOVER", "E").until("soviet", FIRST)
    assert not any(table[name].shown.defilade for name in ("MOVER", "FIRER", "BESET"))


@pytest.mark.parametrize(
    ("hex", "woods", "column"),
    [("1305", "", "1-2"), ("1305", "0805", "1-2"), ("0901", "", "4-1"), ("0305", "", "5-1")],
)
def test_ff_26_defilade_adds_three_over_the_front_half_and_nothing_to_cover(hex, woods, column):
    us = side("M1 TANK 0805", in_defilade=True)
    table = field(us, f"T-72 FOE {hex}", "defilade", woods=woods).until("soviet", FIRST)
    assert table.column("FOE gun TANK") == column


def test_ff_26_moving_or_turning_ends_defilade():
    table = moving(side("M1 TANK 0305", in_defilade=True), MEN, "defilade")
    check_positions(table)
    assert table.copy().move("TANK")["TANK"].shown.defilade
    assert not table.copy().move("TANK", "E")["TANK"].shown.defilade
    table.give(3).move("TANK", facing="W")
    assert not table.until("soviet", FIRST)["TANK"].shown.defilade


def test_ff_26_the_defilade_of_an_anonymous_counter_is_secret_and_guessed():
    soviet = side("T-72 FOE 2005", in_defilade=True)
    table = field("US infantry MEN 0305", soviet, "defilade", concealment=True, woods="2005")
    assert table["FOE"].shown.defilade
    assert not table.as_seen("FOE").shown.defilade
    guessed = table.game.view("us").sample(0)._record.units[MAX_UNITS:]
    assert sum(unit.shown.defilade for unit in guessed[:2]) == 1


def panics_on(table, name, *actions, more=()):
    """How many of the 36 rolls panic the unit."""
    tried = (table.copy().give(*pair, *more).do(*actions) for pair in PAIRS)
    return sum(trial[name].shown.panic != Panic.NONE for trial in tried)


@pytest.mark.parametrize(
    ("firer", "mate", "night", "damaged", "rolls"),
    [
        ("us", "12", False, False, 3),
        ("soviet", "12", False, False, 6),
        ("us", "21", False, False, 10),
        ("soviet", "12", True, False, 15),
        ("soviet", "21", False, True, 26),
        ("soviet", "21", True, True, 33),
    ],
)
def test_ff_30_the_odds_of_panic_on_firing(firer, mate, night, damaged, rolls):
    ours, theirs = f"M1 Y11 0305, M1 Y{mate} 0306, M1 Y13 enters", "BTR FOE 0505"
    table = field(*((ours, theirs) if firer == "us" else (theirs, ours)), "panic", night=night)
    table["Y11"].damaged = damaged
    table.until(firer, FIRST).do("Y11")
    assert panics_on(table, "Y11", "gun FOE") == rolls


@pytest.mark.parametrize(("mate", "night", "rolls"), [("12", False, 0), ("21", False, 3), ("21", True, 10)])
def test_ff_30_the_odds_of_panic_on_moving(mate, night, rolls):
    table = moving(f"M1 Y11 0305, M1 Y{mate} 0306, M1 Y13 enters", MEN, "panic", night=night).do("Y11")
    assert panics_on(table, "Y11", "E", more=(1, 1)) == rolls


def test_ff_30_entrenched_units_skip_the_first_roll_and_same_hex_fire_needs_none():
    table = field(side("M1 TANK 0305", entrenchments="0305"), "T-72 FOE 0905", "panic")
    assert table.fire("TANK gun FOE", dice=[6]) == ["3-2"]
    assert table.next_turn().until("us", FIRST).fire("TANK gun FOE", dice=[1, 1]) == []
    table.put("FOE", table["TANK"].hex).next_turn(dice=[6]).until("us", FIRST)
    assert table["TANK"].shown.panic
    assert table.fire("TANK gun FOE", dice=[6]) == ["5-1"]


def test_ff_31_a_frozen_unit_loses_its_shot_and_does_nothing():
    table = field("M1 TANK 0305, M1 MATE 0306", "T-72 FOE 0905", "panic")
    assert table.fire("TANK gun FOE", dice=[1, 2]) == []
    assert "TANK" not in table.until("us", MOVE).options
    check_positions(table)
    table.next_turn(dice=[6]).until("us", FIRST)
    assert table.shots("MATE")
    assert not table.shots("TANK")


@pytest.mark.parametrize(("name", "faces"), [("us", 5), ("soviet", 2)])
def test_ff_31_the_odds_of_recovery(name, faces):
    table = field("M1 US 0305", "T-72 SOVIET 0905", "panic").until("soviet", MOVE)
    table[name.upper()].shown.panic = Panic.FROZEN
    calm = [die for die in FACES if not table.copy().next_turn(dice=[die])[name.upper()].shown.panic]
    assert calm == list(range(1, faces + 1))


def test_ff_31_a_bolter_runs_each_turn_whatever_fires_on_it():
    table = moving("M113 CAR 1005, M113 OTHER enters", "BTR FOE 1305", "panic")
    table["FOE"].in_position = True
    table.drive("CAR", "E", dice=[1, 1, 4, 3])
    check_positions(table)
    table.react("FOE", "gun CAR", dice=[6, 6, 6])
    assert (table.at("CAR"), table.decision) == ("0705", "activate")
    table.next_turn(dice=[6]).until("us", MOVE, dice=[1, 6]).stop()
    assert table.at("CAR") == "1205"


def test_ff_31_a_troop_bolts_one_hex_and_none_leaves_the_map():
    table = moving("US infantry MEN 0105", MEN, "panic", woods="0205").do("MEN")
    assert table.copy().drive("NE", dice=[1, 1, 1]).at("MEN") == "0205"
    assert table.drive("NE", dice=[1, 1, 4]).at("MEN") == "0105"


@pytest.mark.parametrize(("dice", "state"), [([10], "pinned"), ([9], "unhurt")])
def test_ft_1_a_troop_facing_the_british_stays_pinned_on_a_ten(dice, state):
    table = field("Challenger TANK 0305", "Soviet infantry FOE 0905, BTR CAR 2609", "british_drill")
    table.fire("TANK gun FOE", dice=[6])
    assert table.next_turn(dice=dice).state("FOE") == state


def test_ft_1_the_british_have_us_sights_and_others_roll_nothing():
    table = field("M1 TANK 0305", "Soviet infantry FOE 0905", "british_drill")
    table.fire("TANK gun FOE", dice=[5])
    assert table.next_turn().state("FOE") == "unhurt"
    shots = [
        field("Chieftain UK 0305", "T-62 FOE 0505", on, night=True) for on in ("british_drill", "towing")
    ]
    assert [table.column("UK gun FOE") for table in shots] == ["4-1", "2-1"]


@pytest.mark.parametrize(("rank", "dice"), [("company", []), ("platoon", [1])])
def test_ft_2_a_senior_leader_commands_at_six_hexes(rank, dice):
    us = side("Challenger BOSS 0305, Challenger TANK 0905", leaders={rank: "BOSS"})
    soviet = side("T-72 FOE 2609", leaders={"company": "FOE"})
    table = battle(us, soviet, attacker="us", special_rules=True, options={"british_drill": True})
    assert table.until("us", MOVE, dice=dice)["TANK"].out_of_command == bool(dice)


def test_ft_2_troops_beside_a_senior_leader_move_and_fire_missiles():
    us = side("Challenger BOSS 0305, MILAN NEAR 0405, MILAN FAR 0507", leaders={"company": "BOSS"})
    table = field(us, "T-72 FOE 1005", "british_drill")
    fired = table.copy()
    fired.fire("NEAR missile FOE", "FAR missile FOE", dice=[6, 6])
    assert fired.until("us", MOVE).move("BOSS").options & {"NEAR", "FAR"} == {"NEAR"}
    table.until("us", MOVE).move("NEAR", "E").move("FAR", "E").until("us", LAST)
    assert table.shots("NEAR")
    assert not table.shots("FAR")


def test_few_6_hooah_unpins_the_rangers_and_restores_their_morale_once():
    us = side("Ranger ONE 0305, Ranger BOSS 0101, US infantry LINE 0306", leaders={"platoon": "BOSS"})
    table = field(us, "T-72 FOE 0905", "hooah")
    assert advised(table) != "call_hooah"
    table["ONE"].pinned = table["LINE"].pinned = 1
    assert table.kill("BOSS").sides["us"].losses == 3
    assert advised(table) == "call_hooah"
    table.do("call_hooah")
    assert (table.state("ONE"), table.state("LINE"), table.sides["us"].losses) == ("unhurt", "pinned", 0)
    assert "call_hooah" not in table.until("us", MOVE).options


@pytest.mark.parametrize(("dice", "state"), [([4, 3], "unhurt"), ([4, 4], "pinned"), ([1], "destroyed")])
def test_few_6_after_hooah_rangers_shrug_off_pins(dice, state):
    table = field("Ranger MEN 0305", "T-72 FOE 0905", "hooah").do("call_hooah").until("soviet", FIRST)
    table.fire("FOE gun MEN", dice=dice)
    assert table.state("MEN") == state


@pytest.mark.parametrize(("rangers", "state"), [(True, "unhurt"), (False, "pinned")])
def test_few_6_hooah_reaches_every_type_in_a_force_of_rangers(rangers, state):
    force = {"units": {"Stinger": "SAM"}, "set_up": "0305", "rangers": rangers}
    table = field(side("Ranger MEN 0305", forces={"raid": force}), "T-72 FOE 0905", "hooah")
    table["SAM"].pinned = 1
    assert table.do("call_hooah").state("SAM") == state


def policed(soviet, **terms):
    return field("M1 TANK 0305", soviet, "border_police", border_station="2005", **terms)


def test_few_21_police_keep_within_six_hexes_or_desert():
    table = policed("Police COP 1405, BTR CAR 1406 + Police RIDER").until("soviet", MOVE)
    assert table.copy().drive("COP").options & {"E", "W"} == {"E"}
    table.move("CAR", "1206").next_turn()
    assert [table.state(name) for name in ("COP", "CAR", "RIDER")] == ["unhurt", "unhurt", "destroyed"]


@pytest.mark.parametrize(("dice", "state"), [([1, 3], "destroyed"), ([2, 3], "unhurt")])
def test_few_21_pinned_police_surrender_ever_more_readily(dice, state):
    table = policed("Police COP 1405").until("us", MOVE, turn=5)
    table["COP"].pinned = 1
    assert table.next_turn(dice=dice).state("COP") == state


def test_few_21_police_neither_dig_in_nor_lead():
    assert policed(side("Police COP 1305", entrenchments="1305")).column("TANK gun COP") == "5-1"
    with pytest.raises(ContentError, match="police neither lead nor observe"):
        policed(side("Police COP 1405", leaders={"company": "COP"}))
    with pytest.raises(ContentError, match="name one"):
        field("M1 TANK 0305", MEN, "border_police", border_station="2005 2006")
