import pytest

from tests.rules.kit import MOVE, PLOT, battle, side
from ty_env.engine.packs.night.records import Sky

EYE = "FISTV EYE 0101"
JETS = f"{EYE}, A-10 HOG1, A-10 HOG2, F-16 VIPER1, F-16 VIPER2"
POINTS = {"air_points": True}


def waiting(table):
    return {name for name in table.indices if table[name].category == 3 and table.state(name) == "waiting"}


def banks(table):
    return tuple(state.kept.air_bank for state in table.sides.values())


def sortie(jet, soviet, us=EYE, options=POINTS, **terms):
    """The jet is about to fly east along row 05."""
    ours = side(f"{us}, {jet} JET", air={"sorties": "every turn"})
    return battle(ours, soviet, options=options, **terms).until("us", MOVE).do("JET", "0105", "E")


def test_house_8_a_strafing_run_hits_three_vehicles_in_the_order_of_flight():
    soviet = "BTR AA 1005, BTR BB 1005, Soviet infantry MEN 1105, BTR CC 1105, BTR DD 1205"
    table = battle(f"{EYE}, A-10 JET", soviet, dice=[6], options={"strafe_vehicles": True})
    table.until("us", MOVE).do("JET", "0105", "E", "strafe")
    with table.rolling([1, 1, 1, 1]):
        table.do("1005")
    states = [table.state(name) for name in ("AA", "BB", "CC", "DD", "MEN")]
    assert states == ["destroyed"] * 3 + ["unhurt"] * 2


def test_few_10_air_is_released_on_8_on_turn_1_and_then_every_sixth_hour():
    us = side(JETS, air={"release": "rolled"})
    table = battle(us, "BTR CAR 2609", dice=[3, 4], options=POINTS, start="05:00")
    assert "call_air" not in table.options
    assert banks(table.until(None, PLOT, turn=3)) == (0, 0)
    table.next_turn(dice=[4, 4, 2, 3])
    assert (banks(table), "call_air" in table.options) == ((5, 0), True)


def test_few_30_points_come_each_flyable_hour_up_to_20():
    table = battle(JETS, "BTR CAR 2609", dice=[6, 6], options=POINTS)
    assert banks(table.until(None, PLOT, turn=3)) == (12, 0)
    assert banks(table.next_turn(dice=[6, 5])) == (20, 0)
    assert table.game.view("soviet")._record.sides[0].kept.air_bank == 0


def test_few_31_sealed_bids_are_taken_from_both_banks():
    table = battle(JETS, "BTR CAR 2609, SU-25 FROG", dice=[5, 5, 2, 2], options=POINTS)
    assert (table.decision, len(table.options)) == ("air_bid", 11)
    low, high = table.copy().do("choice 0"), table.do("choice 3")
    assert low.game.view("soviet").to_dict() == high.game.view("soviet").to_dict()
    assert banks(table.do("choice 2")) == (5, 0)


@pytest.mark.parametrize(
    ("points", "dice", "expected"),
    [(3, [3], set()), (3, [4, 2], {"HOG1"}), (10, [1, 3], {"VIPER1"}), (10, [2, 1], {"HOG1", "HOG2"})],
)
def test_few_32_a_die_plus_the_points_brings_aircraft_next_turn(points, dice, expected):
    table = battle(JETS, "BTR CAR 2609", dice=[5, 5], options=POINTS).do("call_air", f"choice {points}")
    assert (banks(table), waiting(table), "call_air" in table.options) == ((10 - points, 0), set(), False)
    assert waiting(table.next_turn(dice=dice)) == expected
    assert waiting(table.next_turn()) == set()


def test_few_32_a_sortie_is_lost_to_the_weather():
    table = battle(JETS, "BTR CAR 2609", dice=[5, 5], options=POINTS | {"weather_stops_flight": True})
    table.do("call_air", "choice 10").flow.shared.sky = Sky.FOG
    assert waiting(table.until(None, PLOT, turn=4)) == set()
    assert banks(table) == (0, 0)


@pytest.mark.parametrize(("jet", "needed"), [("A-10", 7), ("F-16", 9), ("SU-25", 8)])
def test_few_33_each_type_has_its_kill_roll(jet, needed):
    table = sortie(jet, "T-72 AA 1005, T-72 BB 2005")
    assert table.options == {"pass", "strafe", "bomb"}
    with table.rolling([1, 4, needed - 5, 4, needed - 4]):
        table.do("strafe", "1005")
    assert (table.state("AA"), table.state("BB")) == ("unhurt", "destroyed")


def test_few_33_a_sortie_finds_counters_in_cover_but_needs_2_more():
    table = sortie("A-10", "dummy 0905, T-72 AA 1005, T-72 BB 1105", woods="0905 1005 1105")
    with table.rolling([1, 4, 4, 4, 5]):
        table.do("strafe", "0905")
    assert [table.state(name) for name in ("DUMMY", "AA", "BB")] == ["destroyed", "unhurt", "destroyed"]
    assert not table["AA"].anonymous


def test_few_33_a_pass_has_so_many_fires_and_spares_friends():
    soviet = "BTR EARLY 0905, Soviet infantry MEN 1005, BTR BB 1505, BTR LATE 1605"
    table = sortie("F-16", soviet, f"{EYE}, M113 FRIEND 1205")
    with table.rolling([1, 6, 6, 6]) as columns:
        table.do("strafe", "1005")
    assert columns == ["3-1"]
    assert [table.state(name) for name in ("EARLY", "FRIEND", "BB", "LATE")] == [
        *("unhurt", "unhurt", "destroyed", "unhurt")
    ]


def test_few_33_a_sortie_may_spend_all_its_fires_on_one_hex():
    table = sortie("A-10", "T-72 AA 1005, T-72 BB 1005, T-72 BEYOND 1105")
    with table.rolling([1, *[1, 1] * 3, *[1, 1] * 2, 6, 6]):
        table.do("bomb", "1005")
    assert sorted(table.state(name) for name in ("AA", "BB")) == ["destroyed", "unhurt"]
    assert table.state("BEYOND") == "unhurt"


@pytest.mark.parametrize(("attack", "column"), [("strafe", "2-1"), ("bomb", "4-1")])
def test_few_33_fires_on_one_troop_add_up(attack, column):
    table = sortie("SU-25", "Soviet infantry MEN 1005")
    with table.rolling([1, 6]) as columns:
        table.do(attack, "1005")
    assert columns == [column]


def test_few_33_a_sortie_flies_one_pass_and_fixed_sorties_return_even_if_driven_off():
    table = sortie("A-10", "ZSU-23-4 ZSU 1005", options=POINTS | {"air_defence": "replaces"})
    with table.rolling([5, 5]):
        table.do("strafe", "1005")
    assert (table.state("JET"), table.state("ZSU")) == ("awaited", "unhurt")
    assert waiting(table.next_turn()) == {"JET"}


def test_few_34_s5_a_sortie_destroys_transports_and_helicopters_on_the_ground():
    us = side(f"{EYE}, Ranger MEN enters, AH-64 OUT, AH-64 HOME", air={"airborne": {"forces": "force 1"}})
    soviet = side("BTR CAR 2609, SU-25 FROG", air={"sorties": "every turn", "airfield_raid": True})
    table = battle(us, soviet, options=POINTS | {"airborne": True, "station_time": True})
    table.do("pass").until("us", MOVE).move("OUT", "0105").next_turn().do("choice 0")
    assert [table.state(name) for name in ("OUT", "HOME", "MEN", "FROG")] == [
        *("unhurt", "destroyed", "waiting", "awaited")
    ]
    assert "order_drop" not in table.until("us", MOVE).options
    assert table.next_turn().decision != "airfield_raid"


def helicopter(**air):
    return battle(
        side(f"{EYE}, AH-64 HELO", air=air), "BTR CAR 2609", options={"station_time": True}, turns=12
    )


def test_few_22_a_helicopter_goes_home_after_six_hours_and_is_back_two_later_rearmed():
    table = helicopter(helicopter_hours=5).until("us", MOVE).move("HELO", "0105")
    table["HELO"].missiles_fired = 3
    assert table.until("us", MOVE, turn=3).state("HELO") == "unhurt"
    assert table.next_turn().state("HELO") == "waiting"
    assert "HELO" not in table.until("us", MOVE, turn=9).options
    assert "HELO" in table.until("us", MOVE, turn=10).options
    assert (table["HELO"].missiles_fired, table["HELO"].kept.time_out) == (0, 0)


def test_few_22_a_scenario_may_start_part_way_through_recovery():
    table = helicopter(helicopter_hours=6, hours_recovered=1)
    assert "HELO" not in table.until("us", MOVE, turn=3).options
    assert "HELO" in table.until("us", MOVE, turn=4).options


def test_few_37_a_helicopter_with_nowhere_to_recover_is_lost():
    table = helicopter(helicopter_hours=5, recovery=False).until("us", MOVE).move("HELO", "0105")
    assert table.until(None, PLOT, turn=4).state("HELO") == "destroyed"
