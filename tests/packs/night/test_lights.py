"""Flares, searchlights and smoke."""

import pytest

import ty_agents
from tests.notation.playing import through_json
from tests.rules.kit import FIRST, LAST, MOVE, PLOT, battle
from ty_env import View
from ty_env.engine.packs.night.conditions import is_lit
from ty_env.engine.packs.night.light import light_up
from ty_env.engine.records.codes import Mark

DARK = {"night_battle": True, "night_vision": True, "flares": True, "thermal_sights": "firefight"}
SMOKE = {"direct_smoke": True}


def night(us, soviet, side="soviet", **terms):
    return battle(us, soviet, options=DARK, **terms).until(side, FIRST)


def lit(table):
    return {table.map.label(hex) for hex in range(table.map.size) if is_lit(table.record, hex)}


def smoked(table, hex):
    table.record.marks[table.map.hex(hex)] |= Mark.SMOKE
    return table.restored()


def follow_doctrine(table):
    """Until it has used a device."""
    agent, verb = ty_agents.load("doctrine", seed=0), None
    while verb is None or table.flow.question:
        action = agent.act(table.game.view(table.game.to_act))
        verb = verb or table._action_name(int(action))
        table.game.apply(action)
    return verb


def test_ff_10_lit_ground_is_seen_as_by_day_and_attacked_one_column_down():
    table = night("M1 TANK 0305, M1 HID 0304", "BTR CAR 0705, T-72 FOE 1003", woods="0304")
    table.do("flare", "CAR", "0405")
    assert table.column("FOE gun TANK") == "1-2"
    assert not table["HID"].spotted


def test_ff_10_a_flare_burns_until_the_same_phase_of_the_next_turn():
    table = night("M1 TANK 0305", "BTR CAR 1505").do("flare", "1205")
    assert lit(table.until("us", LAST))
    assert not lit(table.until("soviet", FIRST, 2))


def test_ff_10_a_unit_has_two_flares_and_fires_one_a_turn():
    table = night("M1 TANK 0305", "T-72 FOE 2005").do("flare", "2005")
    assert "flare" not in table.options
    table.until("soviet", FIRST, 2).do("flare", "2005")
    assert table.as_seen("FOE").kept.flares_fired == 0
    assert "flare" not in table.until("soviet", FIRST, 3).options


def test_ff_10_light_lifts_the_rulebook_s_night_but_not_the_weather():
    table = battle(
        "M1 TANK 0305", "T-72 FOE 1505", night=True, options={"illumination": True, "weather": "rain"}
    )
    table.flow.shared.visibility = 12
    assert not table.restored()["TANK"].spotted
    light_up(table.board, table.record, 1, table["TANK"].hex, 0, 1)
    assert table.restored().until("soviet", FIRST).column("FOE gun TANK") == "1-3"
    table.flow.shared.visibility = 11
    assert not table.restored()["TANK"].spotted


def test_ff_11_a_trip_flare_is_secret_until_a_unit_enters():
    table = battle("M1 TANK 0305", "T-72 FOE 0705", options=DARK).do("0605").until("soviet", MOVE)
    assert ("trip_flare", "0605", 0) in set(table.tokens("us")) - set(table.tokens("soviet"))
    assert len(lit(table.move("FOE", "W"))) == 7
    assert "trip_flare" not in [token[0] for token in table.tokens()]


def test_ff_11_a_command_flare_is_set_off_by_a_friend_within_one_hex():
    table = battle("M1 TANK 0305", "T-72 FOE 2005", options=DARK, woods="0405").do("pass", "pass", "0405")
    table.until("us", FIRST).do("flare", "0405")
    assert lit(table) == {"0405"}
    assert table["TANK"].kept.flares_fired == 0


@pytest.mark.parametrize(("woods", "hexes"), [("", 7), ("1505", 1)])
def test_ff_11_a_thrown_flare_lights_only_its_own_hex_in_cover(woods, hexes):
    assert len(lit(night("M1 TANK 0305", "BTR CAR 1505", woods=woods).do("flare", "1505"))) == hexes


def test_ff_11_no_flare_is_offered_by_day():
    table = battle("M1 TANK 0305", "T-72 FOE 0905", options={"flares": True})
    assert table.clock[2] == PLOT
    assert table.decision == "order"
    assert "flare" not in table.until("soviet", FIRST).options


def test_ff_12_parachute_flares_fly_a_fixed_range():
    table = night("US infantry SQUAD 0505", "BTR CAR 1505", woods="1405 1305").do("flare")
    assert len(table.hexes) == 1 + 18
    assert len(lit(table.do("1205"))) == 7
    table.until("us", FIRST).do("flare")
    assert len(table.copy().do("choice 0").hexes) == 1 + 12
    assert len(table.do("choice 1").hexes) == 12
    assert len(lit(table.do("0705"))) == 7 + 1


def test_ff_14_a_searchlight_lights_a_hex_for_all_friends_and_exposes_its_user():
    table = night("M113 APC 0305, M60 TANK 0303", "T-72 LAMP 1105, T-72 FOE 1107", woods="1105")
    table.do("searchlight", "LAMP")
    assert "0305" in table.hexes
    assert "0205" not in table.hexes
    assert table.do("0305").column("FOE gun APC") == "5-1"
    assert table.copy().do("searchlight").decision == "searchlight_hex"
    assert table.until("us", FIRST).column("TANK gun LAMP") == "1-3"
    assert lit(table) == {"1105"}


def test_ff_14_a_searchlight_is_lost_with_damage():
    table = night("M1 TANK 0305", "T-72 LAMP 1105")
    table["LAMP"].damaged = True
    assert "searchlight" not in table.restored().options


def test_no_light_is_offered_between_shots():
    table = night("M1 TANK 0705", "T-72 FOE 0905, T-72 LAMP 0903").do("FOE", "gun TANK")
    assert table.options == {"end_phase", "LAMP"}


def test_lights_survive_a_written_position_and_show_in_the_planes():
    table = night("M1 TANK 0305", "BTR CAR 0705").do("flare", "0405").do("searchlight")
    view = table.game.view("soviet")
    again = View.from_dict(through_json(view.to_dict()))
    assert again.key() == view.key()
    assert list(again.legal_actions()) == list(view.legal_actions())
    assert (again.observation("planes")["planes"] == view.observation("planes")["planes"]).all()


@pytest.mark.parametrize(("soviet", "verb"), [("MTU CAR 0705", "flare"), ("T-72 LAMP 1005", "searchlight")])
def test_doctrine_lights_an_enemy_that_it_cannot_see(soviet, verb):
    table = night("M1 TANK 0305", soviet)
    assert follow_doctrine(table) == verb
    assert table["TANK"].spotted


def test_doctrine_keeps_its_lights_when_no_enemy_is_near():
    assert follow_doctrine(night("M1 TANK 0305", "T-72 LAMP 2005")) == "end_phase"


def test_ff_18_the_sp74_fires_smoke_in_place_of_an_attack_for_one_turn():
    table = battle("M1 TANK 0305", "SP74 GUN 0905", options=SMOKE).until("soviet", FIRST).do("smoke_round")
    assert "0405" in table.hexes
    assert "0305" not in table.hexes
    assert not table.do("0605")["TANK"].spotted
    assert table["GUN"].spotted
    assert table["GUN"].fired
    assert table.next_turn()["TANK"].spotted


def test_ff_18_the_sp74_smokes_a_hex_that_it_leaves():
    table = battle("M1 TANK 0305", "SP74 GUN 0905", options=SMOKE).until("soviet", MOVE)
    table.drive("GUN", "smoke_screen")
    assert "smoke_screen" not in table.options
    assert not table.move("E")["TANK"].spotted
    assert table.tokens()[0][:2] == ("smoke_screen", "0905")


@pytest.mark.parametrize(("die", "left"), [(2, False), (3, True)])
def test_ft_10_a_smoke_round_lasts_through_the_next_turn_and_may_be_the_last(die, left):
    table = (
        battle("51mm mortar TUBE 0305", "T-72 FOE 0905", options=SMOKE).until("us", FIRST).do("smoke_round")
    )
    assert "0505" in table.hexes
    assert "0605" not in table.hexes
    assert not table.give(die).do("0505")["TUBE"].spotted
    table.until("us", MOVE, 2)
    assert table.tokens()
    assert table["TUBE"].kept.out_of_smoke != left
    assert table.next_turn()["TUBE"].spotted
    assert ("smoke_round" in table.until("us", FIRST).options) == left


def test_doctrine_blinds_a_tank_that_it_cannot_hurt():
    table = battle("51mm mortar TUBE 0305", "T-72 FOE 0505", options=SMOKE).until("us", FIRST)
    assert follow_doctrine(table) == "smoke_round"
    assert table.tokens()[0][1] == "0505"


def test_ft_17_thermal_sights_fire_through_smoke_two_columns_down():
    table = battle("M1 TANK 0305", "T-72 FOE 0905", options={"thermal_smoke": "shifted"}).until("us", FIRST)
    assert table.column("TANK gun FOE") == "3-2"
    assert smoked(table, "0605").column("TANK gun FOE") == "1-2"


def test_ft_17_troops_that_moved_cannot_fire_through_smoke():
    table = battle(
        "US infantry SQUAD 0305, M1 TANK 0303", "BTR CAR 0605", options={"thermal_smoke": "shifted"}
    )
    smoked(table.until("us", MOVE), "0505")
    assert "gun CAR" in table.copy().until("us", LAST).shots("SQUAD")
    assert not table.move("SQUAD", "E").until("us", LAST).shots("SQUAD")


def test_s6_artillery_smoke_blocks_thermal_sights_and_other_smoke_does_not():
    table = battle("M1 TANK 0305", "SP74 GUN 0905", options=SMOKE | {"thermal_smoke": "blocked"})
    assert table.until("soviet", FIRST).do("smoke_round", "0605")["GUN"].spotted
    assert not smoked(table, "0705")["GUN"].spotted
