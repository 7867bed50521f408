import pytest

from tests.rules.kit import MOVE, battle, side
from ty_env.content import ContentError
from ty_env.engine.packs.night.records import Sky
from ty_env.engine.packs.operations.boxes import send_to_box

E, SE, SW, W, NW, NE = range(1, 7)
LIGHT, HEAVY = "choice 0", "choice 1"


def rangers(units, soviet="BTR CAR 2609", options=None, force=None, **airborne):
    """The US is about to move."""
    forces = {"rangers": {"units": units, "enter": "west edge", "loading": "on foot"} | (force or {})}
    us = side("FISTV EYE 0101", forces=forces, air={"airborne": {"forces": "rangers"} | airborne})
    return battle(us, soviet, options={"airborne": True} | (options or {}), turns=30).until("us", MOVE)


def load(table, *steps):
    """Order a drop, with no more than these steps."""
    table.do("order_drop", *steps)
    while table.decision in ("stick", "transport"):
        table.do("pass")
    return table


def end_move(table, dice=()):
    with table.rolling(dice):
        return table.do("end_phase")


def test_few_4_each_unit_drifts_by_two_dice_and_draws_no_reaction_fire():
    table = rangers({"Ranger": "R1-R3"}, "T-72 TANK 1605")
    load(table, LIGHT, "1205", "R1", "R2", "R3")
    assert not table.options & {"R1", "R2", "R3", "order_drop", "cancel_drop"}
    end_move(table, [E, 2, W, 3, E, 6])
    assert [table.at(name) for name in ("R1", "R2", "R3")] == ["1305", "1005", "1505"]
    assert table["R3"].spotted
    assert table.decision != "react"
    assert table.tokens() == []


def test_few_4_a_unit_that_lands_on_an_enemy_or_off_the_map_is_lost():
    table = load(rangers({"Ranger": "R1 R2"}, "BTR CAR 2405"), LIGHT, "2505", "R1", "R2")
    end_move(table, [W, 1, E, 3])
    assert [table.state(name) for name in ("R1", "R2", "CAR")] == ["destroyed", "destroyed", "unhurt"]


def test_few_4_a_vehicle_is_wrecked_on_1_or_2():
    table = rangers({"TOW Hmmwv": "H1 H2", "Motorcycle": "BIKE"})
    end_move(load(table, HEAVY, "1205", "H1", "H2", "BIKE"), [E, 1, 2, E, 1, 3, E, 1])
    assert [table.state(name) for name in ("H1", "H2", "BIKE")] == ["destroyed", "unhurt", "unhurt"]


def test_few_4_flak_comes_first_and_a_downed_transport_takes_its_load():
    table = rangers({"Ranger": "R1 R2"}, "ZSU-23-4 ZSU 2005", {"air_defence": "replaces"})
    end_move(load(table, LIGHT, "1205", "R1", "pass", LIGHT, "1206"), [5, 5, 4, 5, E, 1])
    assert (table.state("R1"), table.at("R2")) == ("destroyed", "1306")
    assert table.sides["us"].shown.light_transports_lost == 1


def test_few_4_a_scenario_may_spare_the_drop_from_flak():
    table = rangers({"Ranger": "R1"}, "ZSU-23-4 ZSU 2005", {"air_defence": "replaces"}, flak=False)
    assert end_move(load(table, LIGHT, "1205"), [E, 1]).at("R1") == "1305"


def fill(table):
    """Board troops until the transport is full, and count them."""
    count = 0
    while table.decision == "stick" and (troops := sorted(o for o in table.options if o[0] == "R")):
        table.do(troops[0])
        count += 1
    return count


def test_few_5_transports_have_their_loads():
    table = rangers({"Ranger": "R01-R22", "TOW Hmmwv": "H1-H4"}, heavy_transports=1).do("order_drop")
    light = table.copy().do(LIGHT, "1205")
    assert "H1" not in light.options
    assert fill(light) == 15
    for vehicles, troops in enumerate((20, 12, 6, 0)):
        heavy = table.copy().do(HEAVY, "1205", *("H1", "H2", "H3")[:vehicles])
        assert fill(heavy) == troops
        assert heavy.options == {"pass", LIGHT}


def test_few_5_the_plan_is_secret():
    table = rangers({"Ranger": "R1 R2"})
    before = table.game.view("soviet").to_dict()
    assert table.do("order_drop", LIGHT, "1205", "R1").game.view("soviet").to_dict() == before
    assert table.tokens("us") == [("drop_zone", "1205", 1)]


def test_few_5_weather_postpones_a_drop_which_may_be_cancelled_whole():
    table = rangers({"Ranger": "R1 R2"}, options={"weather_stops_flight": True})
    table.flow.shared.sky = Sky.FOG
    load(table, LIGHT, "1205", "R1", "R2").until("us", MOVE, turn=2)
    table.flow.shared.sky = Sky.CLEAR
    cancelled = table.copy().do("cancel_drop")
    assert ({"R1", "R2", "order_drop"} & cancelled.options, cancelled.tokens()) == ({"R1", "R2"}, [])
    assert end_move(table, [E, 1, E, 1]).at("R2") == "1305"


def test_few_5_a_second_jump_needs_six_hours_off_the_map():
    table = end_move(load(rangers({"Ranger": "R1"}), LIGHT, "1205"), [E, 1]).until("us", MOVE, turn=2)
    send_to_box(table.board, table.record, table.indices["R1"])
    assert "order_drop" not in table.restored().until("us", MOVE, turn=19).options
    assert "order_drop" in table.until("us", MOVE, turn=20).options


def test_few_5_a_scenario_may_demand_the_jump():
    assert "R1" in rangers({"Ranger": "R1"}).options
    assert "R1" not in rangers({"Ranger": "R1"}, jump_only=True).options


def test_few_23_a_drop_ordered_after_the_first_turn_waits_for_its_preparation():
    table = rangers({"Ranger": "R1"}, options={"order_delay": True}, force={"preparation": 2})
    assert end_move(load(table.copy(), LIGHT, "1205"), [E, 1]).state("R1") == "unhurt"
    load(table.until("us", MOVE, turn=2), LIGHT, "1205").until("us", MOVE, turn=4)
    assert table.state("R1") == "waiting"
    assert end_move(table, [E, 1]).at("R1") == "1305"


def test_an_airborne_force_must_exist():
    with pytest.raises(ContentError, match="no force 'ranges'"):
        rangers({"Ranger": "R1"}, forces="ranges")
