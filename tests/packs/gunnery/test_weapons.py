import pytest

import ty_env
from tests.packs.gunnery.kit import column, duel, odds_of, pair, row_of, told
from tests.rules.kit import FIRST, LAST, MOVE, battle, side
from ty_env import View
from ty_env.content import ContentError
from ty_env.scripts import ScriptPlayer


def columns(firer, target, ranges, option, **terms):
    shots = (ty_env.odds(firer, target, hexes, options={option: True}, **terms) for hexes in ranges)
    return [shot and shot.column for shot in shots]


def again(table, phase=FIRST):
    return table.until("us", phase, table.flow.turn + 1)


def doctrine(table):
    view = table.game.view(table.game.to_act)
    return table._action_name(ScriptPlayer("doctrine").choose(table.board, view._record))


def test_ff_1_the_bmd_adds_one_against_troops():
    assert columns("BMD", "Soviet infantry", [2, 8], "antipersonnel_guns") == ["2-1", "1-2"]
    assert columns("BMD", "Soviet infantry", [4], "antipersonnel_guns", terrain="woods") == ["1-2"]
    assert columns("BMD", "Soviet infantry", [2], "antipersonnel_guns", terrain="woods") == ["1-1"]
    assert columns("BMD", "BTR", [4], "antipersonnel_guns") == ["3-1"]
    plain = {
        "options": {"antipersonnel_guns": True},
        "unit_types": {"BTR": {"category": "troop", "traits": []}},
    }
    assert [column(gun, "BTR", 4, **plain) for gun in ("BMD", "BMP-1")] == ["4-1", "3-1"]


def test_ff_2_an_assault_gun_fires_only_to_its_front():
    table = duel("ASU-85 GUN 0505 E, M1 TANK 0505 E", "BTR AHEAD 0805, BTR BEHIND 0305", "fixed_gun")
    assert (table.shots("GUN"), table.shots("TANK")) == ({"gun AHEAD"}, {"gun AHEAD", "gun BEHIND"})


@pytest.mark.parametrize(("firer", "odds"), [("T-62", "3-1"), ("Chieftain", "4-1"), ("M60", "4-1")])
def test_ff_4_a_shot_after_moving_is_a_column_worse_unless_stabilised(firer, odds):
    table = duel(
        f"{firer} GUN 0305", "M3 FOE 1005", "fire_on_move", unit_types={"Chieftain": {"gun_range": 10}}
    )
    table.until("us", MOVE).move("GUN", "E").until("us", LAST)
    assert odds_of(table, "GUN gun FOE") == odds
    assert odds_of(again(table), "GUN gun FOE") == "4-1"


def test_ff_6_a_roof_gun_adds_one_attack_on_troops_after_the_vehicle_fires():
    table = duel("Chieftain GUN 0305", "T-72 FOE 1005, Soviet infantry MEN 0405, BTR CAR 0406", "roof_mg")
    assert table.copy().do("end_phase").decision != "roof_gun"
    table.give(6).do("GUN", "gun FOE")
    assert (table.decision, table.options, doctrine(table)) == ("roof_gun", {"pass", "gun MEN"}, "gun MEN")
    with table.rolling([1]) as rolled:
        table.do("gun MEN")
    assert (rolled, table.state("MEN"), table.flow.phase) == (["1-2"], "destroyed", MOVE)


def test_ff_6_its_question_survives_a_position_and_needs_a_roof_gun():
    table = duel("Chieftain GUN 0305, M1 TANK 0101", "T-72 FOE 1005, Soviet infantry MEN 0405", "roof_mg")
    table.give(6).do("GUN", "gun FOE", "end_phase")
    view = table.game.view("us")
    assert View.from_dict(view.to_dict()).legal_actions().tolist() == view.legal_actions().tolist()
    table.flow.subject = table.indices["TANK"]
    with pytest.raises((ContentError, ValueError), match="cannot be asked"):
        View.from_dict(table.copy().game.view("us").to_dict())


@pytest.mark.parametrize(
    ("target", "hexes", "die", "state"),
    [
        ("M3", 5, 1, "destroyed"),
        ("M3", 6, 1, "damaged"),
        ("M3", 6, 2, "unhurt"),
        ("T-62", 2, 1, "damaged"),
        ("Soviet infantry", 2, 1, "destroyed"),
    ],
)
def test_ff_7_flak_pierces_only_light_armour_nearby(target, hexes, die, state):
    table = pair("Vulcan", target, hexes, "flak_ground_fire")
    table.fire("GUN gun FOE", dice=[die])
    assert table.state("FOE") == state


def test_ff_27_a_gun_and_a_launcher_run_dry_and_the_count_is_secret():
    loads = {"M3": {"gear": {"gun_load": 1, "missile_load": 1}}}
    table = pair("M3", "M1", 2, "ammunition", unit_types=loads)
    table.fire("GUN gun FOE", dice=[6])
    assert (table["GUN"].kept.rounds_fired, table.as_seen("GUN").kept.rounds_fired) == (1, 0)
    assert "gun FOE" not in again(table).shots("GUN")
    table.fire("GUN missile FOE", dice=[6])
    assert again(table).shots("GUN") == set()


def test_ff_27_a_load_takes_the_place_of_the_base_limit():
    table = pair("BMP-2", "M1", 10, "ammunition limited_ammo")
    for _ in range(5):
        table.fire("GUN missile FOE", dice=[6])
        again(table)
    assert "missile FOE" not in table.shots("GUN")


@pytest.mark.parametrize(
    ("works", "left"), [({}, set()), ({"entrenchments": "0305"}, {"gun FOE", "missile FOE"})]
)
def test_ff_27_rifles_and_dug_in_teams_never_run_dry(works, left):
    loads = {"US infantry": {"gear": {"gun_load": 1, "missile_load": 1}}}
    us = side("US infantry GI 0305", **works)
    table = duel(
        us, "M1 FOE 0405, Soviet infantry MEN 0406", "ammunition", unit_types=loads, attacker="soviet"
    )
    table.fire("GI gun MEN", dice=[6])
    again(table).fire("GI gun FOE", "GI missile FOE", dice=[6, 6])
    assert again(table).shots("GI") == left | {"gun MEN"}


def with_rounds(us, soviet, canister=1, beehive=1, **terms):
    table = duel(us, soviet, "antipersonnel_rounds", **terms)
    stock = table.sides["us"].kept
    assert 1 <= stock.canister_rounds <= 6
    assert table.sides["soviet"].kept.canister_rounds == 0
    stock.canister_rounds, stock.beehive_rounds = canister, beehive
    return table.restored()


def test_ff_28_canister_sweeps_the_next_hex_friends_and_all():
    soviet = "Soviet infantry ONE 0405, Soviet infantry TWO 0405, BTR CAR 0405, Soviet infantry FAR 0505"
    table = with_rounds("M1 GUN 0305, US infantry GI 0404", soviet, beehive=0)
    table.put("GI", table.map.hex("0405"))
    assert table["CAR"].in_position
    assert "load_beehive" not in table.shots("GUN")
    assert table.game.view("soviet")._record.sides[0].kept.canister_rounds == 0
    (aim,) = table.do("GUN", "load_canister").options - {"pass"}
    assert table.fire(f"GUN {aim}", dice=[1, 5, 1, 1]) == ["3-1"] * 3
    states = [table.state(name) for name in ("GI", "ONE", "TWO", "FAR", "CAR")]
    assert states == ["pinned", "destroyed", "destroyed", "unhurt", "unhurt"]
    assert not table["CAR"].in_position
    assert told(table) == ["fires_canister"]
    assert table.sides["us"].kept.canister_rounds == 0


def test_ff_28_it_needs_a_round_and_an_adjacent_troop():
    assert "load_canister" not in with_rounds("M1 GUN 0305", "Soviet infantry MEN 0405", 0).shots("GUN")
    assert "load_canister" not in with_rounds("M1 GUN 0305", "Soviet infantry MEN 0505").shots("GUN")
    assert with_rounds("M1 GUN 0305", "BTR CAR 0405").shots("GUN") == {"gun CAR"}


@pytest.mark.parametrize(("ground", "rolled"), [({}, ["2-1", "1-1"]), ({"woods": "1805"}, ["2-1"])])
def test_ff_29_beehive_runs_on_into_the_next_hex_unless_cover_stops_it(ground, rolled):
    table = with_rounds("M1 GUN 0305", "Soviet infantry AIM 1805, Soviet infantry NEXT 1905", **ground)
    assert table.do("GUN", "load_beehive").options == {"pass", "gun AIM"}
    assert table.fire("GUN gun AIM", dice=[6] * len(rolled)) == rolled
    assert table.sides["us"].kept.beehive_rounds == 0


def test_ff_29_beehive_makes_vehicles_button_up():
    table = with_rounds("M1 GUN 0305", "Soviet infantry AIM 1805, BTR CAR 1905")
    assert table["CAR"].in_position
    table.do("GUN", "load_beehive").fire("GUN gun AIM", dice=[6])
    assert not table["CAR"].in_position


def test_ff_29_doctrine_keeps_beehive_for_a_crowd():
    lone = with_rounds("M1 GUN 0305", "Soviet infantry ONE 0705").do("GUN")
    assert row_of(lone, "load_beehive")["merit"] < 0
    assert doctrine(lone) != "load_beehive"
    men = ", ".join(f"Soviet infantry {man}" for man in ("LONE 0707", "ONE 0705", "TWO 0705", "NEXT 0805"))
    crowd = with_rounds("M1 GUN 0305", men).do("GUN")
    assert doctrine(crowd) == "load_beehive"
    assert doctrine(crowd.do("load_beehive")) in ("gun ONE", "gun TWO")


def test_ft_3_the_carl_gustav_attacks_troops_in_towns_and_entrenchments_without_their_cover():
    terms = {"weapon": "missile", "option": "antipersonnel_guns"}
    grounds = ("town", "entrenched", "woods", "clear")
    found = [columns("Carl Gustav", "Soviet infantry", [3], terrain=ground, **terms)[0] for ground in grounds]
    assert found == ["1-1", "1-1", None, None]
    assert columns("Carl Gustav", "Soviet infantry", [0, 4], terrain="town", **terms) == [None, None]
    table = pair("Carl Gustav", "Soviet infantry", 2, "antipersonnel_guns", town="0505")
    assert table.fire("GUN missile FOE", dice=[1]) == ["1-1"]
    assert column("AT-4", "Soviet infantry", 2, "antipersonnel_guns", "missile", town="0505") is None


@pytest.mark.parametrize(("die", "depleted"), [(1, True), (2, False), (9, False), (10, True)])
def test_ft_4_a_squad_runs_out_of_laws_on_1_or_10(die, depleted):
    table = duel("British infantry GI 0305", "T-72 FOE 0405, Soviet infantry MEN 0406", "law_depletion")
    table.fire("GI gun MEN", dice=[6])
    again(table).fire("GI gun FOE", dice=[6, die])
    assert again(table).shots("GI") == ({"gun MEN"} if depleted else {"gun MEN", "gun FOE"})
    assert not table.as_seen("GI").kept.depleted
    assert "runs_out" not in [event["event"] for event in table.game.view("soviet").events()]


def test_ft_6_a_weapon_that_moves_on_turn_1_fires_on_turn_4():
    table = pair("M1", "T-72", 8, "setup_time", unit_types={"M1": {"gear": {"setup_turns": 2}}})
    ready = [bool(table.shots("GUN"))]
    ready.append(bool(table.until("us", MOVE).move("GUN", "E").until("us", LAST).shots("GUN")))
    ready += [bool(again(table).shots("GUN")) for _ in range(3)]
    assert (ready, table.flow.turn) == ([True, False, False, False, True], 4)


def test_ft_9_lobbers_ignore_entrenchments_and_defilade_but_not_woods():
    shots = [columns("AGS-17", "US infantry", [5], "lobbers", terrain=t) for t in ("entrenched", "woods")]
    assert shots == [["1-1"], ["1-2"]]
    assert columns("MG team", "US infantry", [3], "lobbers", terrain="entrenched") == ["1-2"]
    table = duel("Grenade launcher GUN 0305, BMP-2 FLAT 0305", "BTR FOE 0605", "lobbers defilade")
    table["FOE"].shown.defilade = True
    assert [odds_of(table.restored(), f"{name} gun FOE") for name in ("GUN", "FLAT")] == ["2-1", "1-2"]


def test_ft_12_a_gun_missile_has_a_minimum_range_and_needs_a_halt():
    assert columns("T-80U", "M1", [3, 4, 20, 21], "gun_missiles", weapon="missile") == [
        None,
        "2-1",
        "2-1",
        None,
    ]
    table = pair("T-80U", "M1", 8, "gun_missiles", unit_types={"T-80U": {"restricted": False}})
    assert "missile FOE" not in table.copy().until("us", MOVE).move("GUN", "E").until("us", LAST).shots("GUN")
    table.fire("GUN missile FOE", dice=[6, 5])
    assert table.drive("GUN").hexes == set()


@pytest.mark.parametrize(("die", "depleted"), [(1, True), (2, False), (8, False), (9, True), (10, True)])
def test_ft_12_gun_missiles_run_out_on_1_9_or_10(die, depleted):
    table = pair("T-80U", "M1", 8, "gun_missiles")
    table.fire("GUN missile FOE", dice=[6, die])
    assert ("missile FOE" in again(table).shots("GUN"), "gun FOE" in table.shots("GUN")) == (
        not depleted,
        True,
    )


def test_ft_18_a_tank_gun_loses_one_for_each_hex_past_its_range_down_to_half():
    tank = {"options": {"range_penetration": True}, "unit_types": {"BTR": {"defense": 7}}}
    assert [column("T-62", "BTR", hexes, **tank) for hexes in (7, 8)] == ["1-1", "1-2"]
    ranges = [6, 7, 8, 9, 10, 12, 13]
    assert columns("T-62", "M3", ranges, "range_penetration") == [
        "4-1",
        "3-1",
        "3-1",
        "2-1",
        "2-1",
        "2-1",
        None,
    ]
    assert columns("BMP-1", "M3", [5], "range_penetration") == ["1-2"]


def test_few_7_the_90mm_is_doubled_against_troops_at_every_range():
    assert columns("90mm team", "US infantry", [1, 2, 4, 5], "antipersonnel_guns") == ["2-1"] * 3 + [None]
    assert columns("90mm team", "M3", [4], "antipersonnel_guns") == ["1-1"]


def test_few_17_fog_m_fires_blind_again_and_again_until_its_twelve_are_gone():
    soviet = "T-80 FOE 2005, T-80 NEXT 2006, Soviet infantry MEN 2004, T-80 UNSEEN 2609"
    table = duel(
        "FOG-M GUN 0105, FISTV EYE 1805", soviet, "blind_fire", woods="0205 0204 0206 2609", concealment=True
    )
    assert table.shots("GUN") == {"missile FOE", "missile NEXT"}
    table["GUN"].missiles_fired = 9
    table.give(2, 2).do("GUN", "missile FOE")
    assert (table.state("FOE"), table.decision) == ("unhurt", "fire_again")
    assert doctrine(table) != "pass"
    assert table.copy().do("pass").flow.phase == MOVE
    table.give(2, 3).do("missile FOE").give(1, 3).do("missile NEXT")
    assert (table.state("FOE"), table.state("NEXT"), table.flow.phase) == ("destroyed", "unhurt", MOVE)
    assert again(table).shots("GUN") == set()


@pytest.mark.parametrize(("kind", "load"), [("AH-64", 8), ("Mi-24", 4)])
def test_few_28_helicopters_carry_a_counted_load(kind, load):
    table = battle(
        "M3 FOE 0305", f"{kind} HELI enters, BTR CAR 0607", dice=[6], options={"helicopter_loads": True}
    )
    table["HELI"].missiles_fired = load - 1
    table.put("HELI", table.map.hex("0705")).until("soviet", FIRST, 2).fire("HELI missile FOE", dice=[6])
    assert table.until("soviet", LAST).shots("HELI") == {"gun FOE"}


def test_odds_treat_types_as_a_battle_under_the_same_options_does():
    assert ty_env.odds("ITV", "Truck", 5, "missile", options={"soft_targets": True}) is None
    sights = [{"thermal_sights": sights} for sights in ("by_nation", "force_eagle")]
    shots = [ty_env.odds("M60", "T-72", 5, night=True, options=rules | {"lobbers": True}) for rules in sights]
    assert [shot.column for shot in shots] == ["2-1", "1-1"]
