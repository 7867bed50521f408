import pytest

from tests.rules.kit import ARTILLERY, FIRST, LAST, MOVE, axial, battle, side
from ty_env.engine.records.codes import NONE, Category

GUNS = {"leaders": {"platoon": "GUN"}, "artillery": {"salvoes": {"HE": 1}}}


def line(target="0805", us="", soviet="", **ground):
    """Whether a tank in 0305 can fire at one in `target`, which must hold both ways on empty ground."""
    units = side(f"M1 GUN 0305{us}"), side(f"T-72 FOE {target}{soviet}")
    table = battle(*units, concealment=False, **ground)
    back = "gun GUN" in table.until("soviet", FIRST).shots("FOE")
    there = "gun FOE" in table.until("us", FIRST).shots("GUN")
    assert us or soviet or there == back
    return there


def test_lof_1_cover_friends_and_wrecks_obstruct_and_enemies_do_not():
    assert line(river="0505")
    assert line(soviet=", T-72 BETWEEN 0505")
    assert not line(woods="0505")
    assert not line(town="0505")
    assert not line(us=", US infantry FRIEND 0505")
    table = battle("M1 GUN 0305", "T-72 FOE 0805, BTR WRECK 0505").kill("WRECK")
    assert table.until("us", FIRST).shots("GUN") == set()


def test_lof_2_the_end_hexes_never_obstruct():
    assert line(woods="0305", town="0805", us=", M1 FRIEND 0305")


def test_lof_3_friends_do_not_block_sight_but_wrecks_do():
    table = battle(side("M1 GUN 0305, M1 FRIEND 0505", **GUNS), "BTR WRECK 0805").kill("WRECK").do("GUN")
    assert "0805" in table.hexes
    assert "0905" not in table.hexes


@pytest.mark.parametrize("level", [0, 1, 2])
def test_elev_1_and_elev_2_ground_blocks_only_above_both_ends(level):
    assert line(heights={"0305": level, "0505": level})
    assert not line(heights={"0305": level, "0505": level + 1})


def test_elev_3_a_unit_sees_over_lower_obstructions():
    assert line(heights={"0305": 1}, woods="0505", us=", M1 FRIEND 0605")
    assert not line(heights={"0305": 1, "0505": 1}, woods="0505")
    assert not line(heights={"0305": 1, "0605": 1}, us=", M1 FRIEND 0605")


def test_elev_4_cover_hides_the_one_hex_behind_it():
    assert not line(heights={"0305": 1}, woods="0705")
    assert line(heights={"0305": 1}, woods="0605")


def test_rul_14_a_hexside_blocks_only_if_both_hexes_do_and_a_clipped_corner_counts():
    assert line(axial(1, 1), woods=axial(1, 0))
    assert line(axial(1, 1), woods=axial(0, 1))
    assert not line(axial(1, 1), woods=axial(1, 0), us=f", M1 FRIEND {axial(0, 1)}")
    assert not line(axial(2, 1), woods=axial(1, 1))
    assert line(axial(2, 1), woods=axial(2, 0))


def test_rul_14_dummies_never_obstruct():
    """Smoke keeps the Soviets from spotting the dummy."""
    table = smoked("M1 GUN 0305, dummy 0505", "T-72 FOE enters", "0605")
    table.until("soviet", MOVE).put("FOE", table.map.hex("0905")).until("us", FIRST)
    assert (table.state("DUMMY"), table.shots("GUN")) == ("unhurt", {"gun FOE"})


def test_rul_15_cover_beside_the_lower_end_hides_it_unless_the_cover_is_lower_still():
    assert not line(heights={"0305": 3, "0705": 2, "0805": 1}, woods="0705")
    assert not line(heights={"0305": 3, "0705": 1, "0805": 1}, woods="0705")
    assert line(heights={"0305": 3, "0805": 1}, woods="0705")
    assert line(heights={"0305": 3, "0705": 2})


def test_spot_1_a_unit_is_spotted_while_any_enemy_has_a_line_of_fire():
    table = battle("M1 GUN 0305, FISTV EYE 0509", "T-72 FOE 0805", woods="0505")
    assert table["FOE"].spotted
    assert not table.kill("EYE")["FOE"].spotted


def test_spot_2_cover_conceals_until_the_unit_fires_leaves_or_is_approached():
    table = battle("M1 GUN 0305", "T-72 FOE 0805", woods="0805")
    assert not table["FOE"].spotted
    fired = table.copy().until("soviet", FIRST)
    fired.fire("FOE gun GUN", dice=[6])
    assert fired["FOE"].spotted
    assert table.copy().until("soviet", MOVE).move("FOE", "W")["FOE"].spotted
    assert not table.until("us", MOVE).drive("GUN", "E", "E", "E")["FOE"].spotted
    assert table.drive("E")["FOE"].spotted


def test_spot_3_entering_cover_conceals_unless_an_enemy_is_adjacent():
    table = battle("M1 GUN 0305", "T-72 FOE 0605", woods="0505 0405").until("soviet", MOVE)
    assert not table.drive("FOE", "W")["FOE"].spotted
    assert table.drive("W")["FOE"].spotted


def test_spot_2_is_off_where_the_scenario_says_so():
    assert battle("M1 GUN 0305", "T-72 FOE 0805", woods="0805", concealment=False)["FOE"].spotted


def test_dum_1_a_dummy_does_nothing_and_vanishes_when_spotted():
    table = battle("dummy 0305, dummy 0307", "T-72 FOE 0805", woods="0307")
    assert (table.state("DUMMY"), table.state("DUMMYt")) == ("destroyed", "unhurt")
    assert table["DUMMYt"].in_position
    assert table.until("us", MOVE).options == {"end_phase", "URES"}
    assert table.until("soviet", MOVE, turn=2).move("FOE", "0407").state("DUMMYt") == "destroyed"


def test_rul_29_concealment_is_per_unit_and_does_not_come_back_by_waiting():
    table = battle("M1 GUN 0305", "T-72 FOE 0805, T-72 QUIET 0805", woods="0805").until("soviet", FIRST)
    table.fire("FOE gun GUN", dice=[6])
    table.until("us", FIRST, turn=3)
    assert (table["FOE"].spotted, table["QUIET"].spotted) == (True, False)
    table.fire("GUN gun FOE", dice=[1])
    assert (table.state("FOE"), table.state("QUIET")) == ("destroyed", "unhurt")


def test_rul_29_dummies_neither_spot_nor_expose():
    table = battle("dummy 0305", "T-72 OPEN 0805, T-72 HIDDEN 0505", woods="0305 0505 0405")
    assert not table["OPEN"].spotted
    table.until("soviet", MOVE).move("HIDDEN", "W")
    assert (table.state("DUMMY"), table["HIDDEN"].concealed) == ("destroyed", True)


@pytest.mark.parametrize("act", ["moves", "fires", "pivots"])
def test_rul_30_a_counter_is_anonymous_until_it_moves_fires_or_is_spotted(act):
    table = battle("M1 GUN 0305, M1 OPEN 0309", "T-72 FOE 0805", woods="0305 0205 0807")
    assert (table.as_seen("GUN").hex, table.as_seen("GUN").kind) == (table["GUN"].hex, NONE)
    assert table.as_seen("OPEN").category == table.as_seen("FOE").category == Category.VEHICLE
    if act == "fires":
        table.until("us", FIRST).fire("GUN gun FOE", dice=[6])
    else:
        table.until("us", MOVE).move("GUN", *["W"] * (act == "moves"), facing="NE")
    assert (table.next_turn().as_seen("GUN").kind == NONE) == (act == "pivots")


def test_rul_69_a_side_cannot_tell_a_dummy_from_a_tank_that_watches_it():
    for counter, spotted in (("dummy 0305", False), ("M1 GUN 0305", True)):
        table = battle(side(counter, hidden_minefields="0705"), "T-72 FOE 0805", woods="0305")
        assert table["FOE"].spotted == spotted
        assert table.game.view("soviet")._record.units[table.indices["FOE"]].spotted
        assert {"W", "0705", "0405"} <= table.until("soviet", MOVE).drive("FOE").options


@pytest.mark.parametrize(
    ("fog", "has_hex", "has_type"),
    [("none", True, True), ("table", True, False), ("double_blind", False, False)],
)
def test_rul_30_option_fog(fog, has_hex, has_type):
    seen = battle("M1 GUN 0305", "T-72 FOE 0805", woods="0305", options={"fog": fog}).as_seen("GUN")
    assert (seen.hex != NONE, seen.kind != NONE) == (has_hex, has_type)


def test_rul_55_under_double_blind_fog_a_unit_slides_off_an_enemy_at_set_up():
    soviet = side("", forces={"tank": {"units": {"T-72": "FOE"}, "set_up": "0305 0405"}})
    for fog in ("table", "double_blind"):
        assert battle("M1 GUN 0305", soviet, options={"fog": fog}).at("FOE") == "0405"


def test_night_1_nobody_sees_beyond_ten_hexes():
    assert battle("M1 GUN 0305", "T-72 FOE 1305", night=True)["FOE"].spotted
    assert not battle("M1 GUN 0305", "T-72 FOE 1405", night=True)["FOE"].spotted


def test_night_2_infrared_attacks_are_halved_and_thermal_ones_are_not():
    table = battle("M1 GUN 0305", "T-72 CLOSE 0705, T-72 FOE 0806", night=True).until("soviet", FIRST)
    assert (table.column("CLOSE gun GUN"), table.column("FOE gun GUN")) == ("1-1", "1-2")
    assert table.until("us", FIRST).column("GUN gun FOE") == "3-2"


def test_rul_37_night_halves_troops_missiles_and_nato_infrared():
    soviet = "AT-4 TEAM 0805, Soviet infantry SQUAD 0406, T-62 FOE 1003"
    table = battle("M1 GUN 0305, US infantry GI 0305, Leopard II LEO 0303", soviet, night=True).until(
        "soviet", FIRST
    )
    assert (table.column("TEAM missile GUN"), table.column("SQUAD gun GI")) == ("1-2", "1-3")
    assert table.until("us", FIRST).column("LEO gun FOE") == "3-2"


def smoked(us, soviet, hex, **terms):
    """As turn 2 starts, with smoke blowing south-east from a hex."""
    guns = side(f"FISTV EYE 0302, {us}", artillery={"salvoes": {"smoke": 1}})
    table = battle(guns, soviet, **{"wind": "se", "woods": "0302"} | terms).do("EYE", hex)
    return table.next_turn()


@pytest.mark.parametrize(
    ("wind", "hexes"), [("east", "0605 0705 0805 0905 1005"), ("nw", "0605 0504 0503 0402 0401")]
)
def test_smoke_1_five_hexes_downwind(wind, hexes):
    assert smoked("M1 GUN 0305", "T-72 FOE 2005", "0605", wind=wind).marked("smoke") == set(hexes.split())


def test_smoke_2_thermal_sights_pierce_it_to_ten_hexes_and_infrared_sees_only_into_it():
    table = smoked("M1 GUN 0305", "T-72 TEN 1305, T-72 ELEVEN 1405", "0605").until("soviet", FIRST)
    assert table.shots("TEN") == set()
    assert table.until("us", FIRST).shots("GUN") == {"gun TEN"}
    table = smoked("M1 GUN 0605", "T-72 FOE 1005", "0605").until("soviet", FIRST)
    assert table.shots("FOE") == {"gun GUN"}


def test_rul_38_smoke_blinds_those_inside_it_fills_every_level_and_lasts_a_turn():
    table = smoked(
        "M1 NEXT 0505, M1 BEYOND 0705", "T-72 FOE 0605, T-72 HIGH 1005", "0605", heights={"1005": 3}
    )
    table.until("soviet", FIRST)
    assert (table.shots("FOE"), table.shots("HIGH")) == ({"gun NEXT", "gun BEYOND"}, {"gun BEYOND"})
    table = smoked("M1 GUN 0405", "T-72 FOE 0605", "0605").until("soviet", FIRST)
    assert table.shots("FOE") == set()
    assert table.until("us", LAST).marked("smoke")
    assert table.until(None, ARTILLERY).until("soviet", FIRST, turn=3).shots("FOE") == {"gun GUN"}
