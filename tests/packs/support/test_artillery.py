import pytest

from tests.packs.support.kit import advice, small
from tests.rules.kit import ARTILLERY, FIRST, MOVE, side
from ty_env import View
from ty_env.content import ContentError
from ty_env.engine.packs.night.conditions import is_lit

STOCK = {"salvoes": dict.fromkeys(("he", "icmdp", "smoke", "fascam", "chemical"), 4)}
PARK, DICE, LIGHT = {"artillery_park": True}, {"artillery_dice": True}, {"illumination": True}
EAGLE = {
    "155mm": {"light": 2, "light_turns": 2, "salvoes": {"he": 1, "dpicm": 2, "fascam": 1, "illumination": 1}},
    "105mm": {"shift": -1, "salvoes": {"he": 9, "icm": 2}},
    "MLRS": {"shift": 1, "salvoes": {"dpicm": 2}},
}
SQUAD, TANK = "Soviet infantry FOE 0703", "T-72 FOE 0703"


def guns(soviet, options, us="FISTV EYE 0103", keys=None, **terms):
    return small(side(us, **(keys if keys is not None else {"artillery": STOCK})), soviet, options, **terms)


def landing(soviet, options, hex="0703", **terms):
    return guns(soviet, options, **terms).do("EYE", hex).until(None, ARTILLERY)


def parked(soviet, park=EAGLE, **terms):
    return landing(soviet, PARK, keys={"park": park}, **terms)


def lit(table):
    return {table.map.label(hex) for hex in range(table.map.size) if is_lit(table.record, hex)}


@pytest.mark.parametrize(
    ("target", "ground", "salvo", "dice", "state"),
    [
        (TANK, {}, "he", [6], "damaged"),
        (TANK, {}, "he", [5], "unhurt"),
        (SQUAD, {"woods": "0703"}, "he", [6], "destroyed"),
        (SQUAD, {"town": "0703"}, "he", [6], "pinned"),
        (TANK, {}, "icmdp", [6], "destroyed"),
        (SQUAD, {}, "icmdp", [1, 4], "pinned"),
        (SQUAD, {"woods": "0703"}, "icmdp", [], "unhurt"),
    ],
)
def test_house_6_shells_roll_pools(target, ground, salvo, dice, state):
    table = landing(target, DICE, **ground)
    table.shell(salvo, dice=dice)
    assert table.state("FOE") == state


def test_house_6_an_entrenchment_blunts_he_but_not_icm():
    table = landing(side(SQUAD, entrenchments="0703"), DICE)
    table.shell("he", dice=[4])
    assert table.state("FOE") == "unhurt"
    table.shell("icmdp", dice=[6, 1])
    assert table.state("FOE") == "destroyed"


@pytest.mark.parametrize(("die", "state"), [(3, "unhurt"), (4, "damaged"), (6, "destroyed")])
def test_house_6_a_4_on_fascam_damages_a_vehicle(die, state):
    table = landing(TANK, DICE, "0603").do("fascam", "W").next_turn().until("soviet", MOVE)
    assert table.drive("FOE", "W", dice=[die]).state("FOE") == state


def test_house_7_missions_land_after_their_own_sides_last_attacks():
    table = guns(side("ACRV SPY 1003", artillery=STOCK), {"artillery_timing": True})
    table.do("SPY", "0501", "EYE", "0505")
    clocks = []
    while table.flow.turn == 1:
        clocks += [table.clock[1:]] * (table.clock[1:] not in clocks)
        table.do("smoke") if table.decision == "salvo" and not table.flow.salvoes_fired else table.decline()
    order = [("soviet", MOVE), ("soviet", ARTILLERY), ("us", MOVE), ("us", ARTILLERY)]
    assert [clock for clock in clocks if clock[1] in (MOVE, ARTILLERY)] == order
    assert {"0501", "0505"} <= table.marked("smoke")
    assert table.until("us", MOVE).marked("smoke") & {"0501", "0505"} == {"0505"}
    assert table.next_turn().marked("smoke") == set()


def test_ff_9_a_mission_on_an_unlit_hex_drifts_once():
    table = landing("T-72 FOE 0803", {"shell_drift": True}, night=True)
    assert table.shell("he", "he", dice=[1, 6, 6]) == ["1-3", "1-3"]


def test_ff_9_nothing_drifts_by_day():
    assert landing(TANK, {"shell_drift": True}).shell("he", dice=[6]) == ["1-3"]


def test_ff_13_illumination_needs_no_observer_takes_the_mission_and_may_drift():
    table = guns(TANK, PARK | LIGHT | {"shell_drift": True}, keys={"park": EAGLE}, night=True)
    table.do("call_guns", "0603").until(None, ARTILLERY, dice=[1])
    assert lit(table) == {table.map.label(hex) for hex in table.map.within([table.map.hex("0703")], 2)}
    assert (table.flow.turn, "call_guns" in table.options) == (2, False)
    table.do("EYE", "0703").until(None, ARTILLERY).do("choice 0")
    assert table.shell("he", dice=[6]) == ["1-3"]
    assert lit(table.next_turn() if table.flow.turn == 2 else table)
    assert not lit(table.next_turn())


def test_ff_13_plain_batteries_give_up_an_he_salvo_and_only_in_the_dark():
    assert "illuminate" not in landing(TANK, LIGHT).options
    table = landing(TANK, LIGHT, night=True).do("illuminate")
    assert (table.flow.turn, table.sides["us"].orders.stock[0], "0203" in lit(table)) == (2, 3, True)


def test_doctrine_lights_an_enemy_for_units_with_no_thermal_sights():
    table = small("M1 FOE 0703", side("ACRV EYE 0101, T-72 TANK 0303", artillery=STOCK), LIGHT, night=True)
    assert advice(table) == "call_guns"
    assert advice(table.do("call_guns")) == "0703"


def test_ff_37_half_a_battery_fires_he_at_l1():
    assert parked(SQUAD, {"4.2in": {"shift": -1, "salvoes": {"he": 3, "smoke": 1}}}).shell(
        "he", dice=[6]
    ) == ["1-2"]


def test_few_9_the_us_may_not_use_gas_first():
    gas = {"chemical_release": True}
    assert "chemical" not in landing(TANK, gas).options
    assert "chemical" in landing(TANK, gas, gas_used=True).options
    assert "chemical" in landing(TANK, gas, keys={"artillery": STOCK, "gas_first": True}).options
    table = guns(side("ACRV SPY 1003", artillery=STOCK), gas).do("SPY", "0503", "EYE", "0503")
    assert "chemical" in table.until(None, ARTILLERY).do("chemical", "pass").options


def test_few_9_protected_vehicles_ignore_gas():
    def columns(gas):
        soviet = "T-80 NEW 0503, T-72 OLD 0504"
        table = small("M1 FOE 0103", soviet, {"chemical_release": True}, gas_used=gas).until("soviet", FIRST)
        return [table.column(f"{name} gun FOE") for name in ("NEW", "OLD")]

    assert (columns(False), columns(True)) == (["2-1", "1-1"], ["2-1", "1-2"])


def mortars(us, soviet=SQUAD):
    return guns(soviet, {"onmap_mortars": True}, f"FISTV EYE 0103, {us}", keys={}).do("EYE", "0703")


@pytest.mark.parametrize(("carrier", "column"), [("Mortar carrier", "1-2"), ("120mm carrier", "1-1")])
def test_few_16_each_mortar_fires_one_salvo(carrier, column):
    table = mortars(f"{carrier} ONE 0101, {carrier} TWO 0102").until(None, ARTILLERY)
    assert table.shell("he", dice=[6]) == [column]
    assert table.options == {"pass", "he"}
    assert (table.shell("he", dice=[6]), table.flow.turn) == ([column], 2)


def test_few_16_two_mortars_smoke_one_hex():
    table = mortars("Mortar carrier ONE 0101, Mortar carrier TWO 0102").until(None, ARTILLERY).do("smoke")
    assert (table.marked("smoke"), table.flow.turn) == ({"0703"}, 2)


@pytest.mark.parametrize(
    ("mortars_fire", "sighted", "blocks"), [(False, True, True), (True, True, False), (False, False, False)]
)
def test_s6_only_guns_lay_smoke_against_thermal_sights_and_the_us_only_if_it_faces_them(
    mortars_fire, sighted, blocks
):
    options = {"onmap_mortars": True, "thermal_smoke": "blocked", "thermal_sights": "force_eagle"}
    us = "FISTV EYE 0103, M1 TANK 0203" + ", Mortar carrier ONE 0101, Mortar carrier TWO 0102" * mortars_fire
    keys, sights = {} if mortars_fire else None, {"T-72": {"gear": {"imager": sighted}}}
    table = guns("T-72 FOE 0903", options, us, keys=keys, unit_types=sights)
    table.do("EYE", "0703").until(None, ARTILLERY).do("smoke")
    while table.flow.turn == 1:
        table.decline()
    assert table["FOE"].spotted != blocks
    assert table["TANK"].spotted == (sighted and not blocks)


def test_few_16_a_mortar_that_moved_or_is_out_of_range_does_not_fire():
    table = mortars("Mortar carrier ONE 0101").until("us", MOVE).move("ONE", "E")
    assert table.next_turn().sides["us"].orders.stock[0] == 20
    short = {"Mortar carrier": {"gear": {"mortar_range": 5}}}
    us = "FISTV EYE 0103, Mortar carrier ONE 0203"
    table = guns(SQUAD, {"onmap_mortars": True}, us, keys={}, unit_types=short)
    assert table.copy().do("EYE", "0803").next_turn().sides["us"].orders.stock[0] == 20
    assert table.do("EYE", "0703").next_turn(dice=[6]).sides["us"].orders.stock[0] == 19


@pytest.mark.parametrize(
    ("choice", "troops", "tanks"), [(0, "2-1", "1-1"), (1, "3-2", "1-4"), (2, "3-1", "3-2")]
)
def test_few_18_and_few_19_calibres_shift_and_plain_icm_is_he_to_vehicles(choice, troops, tanks):
    table = parked(f"{SQUAD}, T-72 TANK 0703")
    columns = table.shell(f"choice {choice}", *["icmdp"] * (choice < 2), dice=[6, 6])
    assert sorted(columns) == sorted([troops, tanks])


def test_few_18_a_battery_fires_one_mission_a_turn():
    table = guns("T-72 FOE 1005", PARK, "FISTV EYE 0103, FISTV TWO 0104", keys={"park": EAGLE})
    table.do("EYE", "0703", "TWO", "0703").until(None, ARTILLERY).do("choice 1", "he", "pass")
    assert table.options == {"choice 0", "choice 2"}


def test_few_19_each_calibre_has_its_own_stock_which_a_position_keeps():
    table = parked("T-72 FOE 1005").do("choice 0")
    assert table.options == {"he", "icmdp", "fascam"}
    assert table.do("he").options == {"pass", "icmdp", "fascam"}
    view = table.game.view("us")
    assert View.from_dict(view.to_dict()).key() == view.key()
    assert "he" in table.next_turn().do("EYE", "0703").until(None, ARTILLERY).do("choice 1").options


def test_few_19_any_leader_guides_copperhead():
    keys = {"park": {"155mm": {"salvoes": {"he": 1, "copperhead": 1}}}, "leaders": {"platoon": "EYE"}}
    table = guns(TANK, PARK, "M1 EYE 0103", keys=keys).do("EYE", "0703", "gun FOE").until(None, ARTILLERY)
    assert (table.shell("copperhead", dice=[5]), table.state("FOE")) == (["roll"], "destroyed")


def test_few_19_with_the_option_off_a_park_is_pooled():
    table = landing(SQUAD, {}, keys={"park": EAGLE})
    assert (table.sides["us"].orders.stock[0], table.shell("he", dice=[6])) == (10, ["1-1"])


def test_doctrine_gives_tanks_in_the_open_to_the_rockets_and_an_empty_hex_to_the_deepest_stock():
    assert (advice(parked(TANK)), advice(parked("T-72 FOE 1005"))) == ("choice 2", "choice 1")


def heavy(soviet, night=False, dice=(), **guns_):
    park = {"special": {"rate": 1, "salvoes": {"he": 5}} | guns_}
    table = guns(soviet, PARK | {"shell_drift": True}, keys={"park": park}, night=night).do("EYE", "0703")
    with table.rolling(dice) as columns:
        table.next_turn()
    return columns


def test_u3a_the_battleship_fires_one_salvo_at_r3_by_day():
    assert heavy(TANK, dice=[6], shift=3, day_only=True) == ["3-2"]
    assert heavy(TANK, night=True, shift=3, day_only=True) == []


def test_u3b_a_tomahawk_attacks_with_50_and_never_drifts():
    assert heavy("M1A1 FOE 0703", night=True, dice=[6], attack=50, unerring=True) == ["5-1"]
    assert heavy("M1A1 FOE 0703", dice=[6], attack=20) == ["2-1"]


def test_s3_rockets_cover_seven_hexes():
    assert heavy("T-72 FOE 0703, T-72 NEXT 0803, T-72 FAR 0903", dice=[6, 6], radius=1) == ["1-3", "1-3"]


@pytest.mark.parametrize("known", [True, False])
def test_few_20_and_u7_improved_positions_are_shelled_with_no_observer(known):
    soviet = side(SQUAD, improved_positions="0703 0905")
    table = guns(soviet, {"improved_positions": True}, keys={"artillery": STOCK, "unobserved_fire": known})
    assert (table.marked("entrenchment", "us"), "call_guns" in table.options) == ({"0703", "0905"}, known)
    if known:
        assert (advice(table), table.do("call_guns").hexes) == ("call_guns", {"0703", "0905"})
        assert table.do("0703").until(None, ARTILLERY).shell("he", dice=[6]) == ["1-3"]


@pytest.mark.parametrize(
    ("keys", "fault"),
    [
        ({"park": EAGLE, "artillery": STOCK}, "takes the place of `artillery`"),
        ({"park": {"odd": {"salvoes": {"icm": 1, "dpicm": 1}}}}, "icm or dpicm, not both"),
    ],
)
def test_a_bad_park_is_named(keys, fault):
    with pytest.raises(ContentError, match=fault):
        guns(TANK, PARK, keys=keys)
