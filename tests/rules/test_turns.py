"""The order of play, command, morale and victory."""

import pytest

from tests.rules.kit import ARTILLERY, FIRST, LAST, MOVE, PLOT, battle, side
from ty_env.engine.events import What

LEADERS = "BTR R1 2401, BTR R2 2403, BTR R3 2405"
SOVIET_MORALE = {"leaders": {"company": "R1 R2 R3"}, "morale": {"hesitation": 3, "break": 6}}
US_MORALE = {"leaders": {"platoon": "U1 U2 U3"}, "morale": {"hesitation": 3, "break": 6}}
TAKE = {"goals": [{"hold": "2005"}]}


def with_morale(**terms):
    us = side("FISTV U1 0301, FISTV U2 0303, FISTV U3 0305", **US_MORALE)
    return battle(us, side(LEADERS, **SOVIET_MORALE), **{"victory": TAKE, "turns": 4} | terms)


def phases(table):
    return [
        ("us", "soviet")[e.side] + f" {e.a}"
        for e in table.events
        if e.what == What.PHASE and FIRST <= e.a <= LAST
    ]


def test_seq_1_and_seq_2_each_turn_holds_three_phases_of_each_side():
    table = battle("M1 GUN 0305", "T-72 FOE 2005", turns=2)
    assert table.finish() == ("us", 2)
    assert (
        phases(table)
        == [f"{name} {int(phase)}" for name in ("soviet", "us") for phase in (FIRST, MOVE, LAST)] * 2
    )


@pytest.mark.parametrize("attacker", ["us", "soviet"])
def test_init_1_the_attacker_has_the_initiative(attacker):
    table = battle("M1 GUN 0305", "T-72 FOE 2005", attacker=attacker)
    assert (table.decision, table.game.to_act) == ("order", attacker)


def test_init_2_its_holder_may_play_twice_in_a_row():
    table = battle("M1 GUN 0305", "T-72 FOE 2005").do("play_second").next_turn().do("play_first").next_turn()
    assert [phase.split()[0] for phase in phases(table)[::3]] == ["us", "soviet", "soviet", "us"]


@pytest.mark.parametrize(("order", "first"), [("play_first", "soviet"), ("play_second", "us")])
def test_rul_3_arrivals_plots_order_player_turns_then_the_first_players_missions(order, first):
    artillery = {"salvoes": {"HE": 3, "smoke": 3}}
    us, soviet = (
        side("FISTV EYE 0305, A-10 JET", artillery=artillery),
        side("ACRV OP 2005", artillery=artillery),
    )
    table = battle(us, soviet, dice=[6])
    assert (table.state("JET"), table.clock) == ("waiting", (1, "soviet", PLOT))
    table.do("OP", "1005", "EYE", "1105", order).until(None, ARTILLERY)
    assert (len(phases(table)), table.game.to_act) == (6, first)
    assert table.do("he", "pass").game.to_act != first


@pytest.mark.parametrize(("on", "rolls"), [(True, [4]), (False, [])])
def test_cmd_1_only_units_beyond_five_hexes_of_a_leader_roll(on, rolls):
    soviet = side(
        "T-72 BOSS 2005, T-72 FIVE 1505, T-72 SIX 1405, ACRV OP 1005, Mi-24 HELO", leaders={"company": "BOSS"}
    )
    table = battle("FISTV EYE 0101", soviet, options={"command_control": on}, dice=[6])
    assert table.until("soviet", MOVE, dice=rolls).move("SIX", "W").at("SIX") == "1305"


@pytest.mark.parametrize(("die", "obeys"), [(3, False), (4, True)])
def test_cmd_2_on_1_to_3_a_unit_neither_moves_nor_takes_a_position(die, obeys):
    soviet = side("T-72 BOSS 2005, T-72 LOST 1005", leaders={"company": "BOSS"})
    us = side("FISTV EYE 0101", reserve=True)
    table = battle(us, soviet, options={"command_control": True}).until("soviet", MOVE, dice=[die])
    assert ("LOST" in table.options) == obeys
    assert table.until("us", MOVE)["LOST"].in_position == obeys


def test_rul_49_a_failed_unit_still_fires_its_passenger_shares_the_roll_and_riding_leaders_command():
    units = "BTR HQ 2005 + AT-4 BOSS, T-72 NEAR 1605, BMP-1 LOST 1005 + AT-4 TEAM, dummy 0909"
    soviet = side(units, leaders={"company": "BOSS"})
    table = battle("FISTV EYE 0705", soviet, woods="1805 0909", options={"command_control": True})
    assert "gun EYE" in table.until("soviet", FIRST, dice=[1]).shots("LOST")
    assert table.until("soviet", MOVE).options == {"end_phase", "HQ", "BOSS", "NEAR", "SRES"}


def commander(on=True):
    us = side("M1 Y66 0305, M1 Y21 0305, M3 SCOUT 0305", leaders={"company": "Y66", "platoon": "Y21"})
    return battle(us, "T-72 FOE 0705", options={"bannon": on, "fog": "none"}).until("soviet", FIRST)


@pytest.mark.parametrize(("die", "losses"), [(3, 0), (4, 6)])
def test_ban_1_and_ban_2_bannon_escapes_on_1_to_3_and_his_points_go_with_him(die, losses):
    table = commander()
    table.fire("FOE gun Y66", dice=[1, 1, die])
    assert (table.state("Y66"), table.sides["us"].losses) == ("destroyed", losses)


def test_ban_2_option_bannon_off():
    table = commander(on=False)
    table.fire("FOE gun Y66", dice=[1, 1])
    assert table.sides["us"].losses == 6


def test_rul_51_bannon_boards_any_tank_which_keeps_its_own_points():
    table = commander()
    table.fire("FOE gun Y66", dice=[1, 1, 1])
    assert table.copy().kill("BANNON").sides["us"].losses == 6
    table.until("us", MOVE).drive("BANNON")
    assert ("Y21" in table.options, "SCOUT" in table.options) == (True, False)
    table.move("Y21").until("soviet", FIRST, turn=2).fire("FOE gun Y21", dice=[1, 1, 4])
    assert table.sides["us"].losses == 9


def test_ban_1_bannon_takes_over_a_damaged_tank_which_does_not_move():
    table = commander()
    table.fire("FOE gun Y66", dice=[1, 1, 1])
    table["Y21"].damaged = True
    table.until("us", MOVE).move("BANNON", "Y21")
    assert (table.state("BANNON"), table["Y21"].spent, table["Y21"].moved) == ("riding", 0, False)


def test_mor_1_and_mor_2_a_leaders_points_are_lost_with_the_troop_and_not_its_carrier():
    soviet = side("BTR 401 1005 + Soviet infantry 401", leaders={"company": "401"})
    table = battle("M1 GUN 0305", soviet).until("us", FIRST)
    table.fire("GUN gun 401", dice=[1, 3])
    assert table.sides["soviet"].losses == 0
    table.until("us", FIRST, turn=2).fire("GUN gun 401t", dice=[1])
    assert table.sides["soviet"].losses == 3


def test_mor_3_both_sides_are_tested_as_a_player_turn_ends():
    table = with_morale().until("soviet", MOVE).kill("U1", "R1")
    assert (table.sides["us"].hesitated, table.sides["soviet"].hesitated) == (False, False)
    table.until("us", MOVE)
    assert (table.sides["us"].hesitated, table.sides["soviet"].hesitated, table.outcome) == (True, True, None)


@pytest.mark.parametrize(("loss", "holder"), [("R1", "us"), ("U1", "soviet")])
def test_mor_4_and_rul_26_a_side_that_hesitates_gives_up_the_initiative_for_good(loss, holder):
    table = with_morale().kill(loss)
    assert table.game.to_act == "soviet"
    assert table.next_turn().game.to_act == table.next_turn().game.to_act == holder


def test_mor_5_once_both_hesitate_a_die_gives_the_initiative():
    table = with_morale().kill("U1", "R1")
    assert [table.next_turn(dice=[die]).game.to_act for die in (3, 4, 1)] == ["soviet", "us", "soviet"]


def test_rul_26_shelling_on_the_last_turn_can_break_a_side():
    us = side("FISTV U1 0301, FISTV U2 0301, FISTV U3 0305", **US_MORALE)
    table = battle(us, side("ACRV OP 2005", artillery={"salvoes": {"ICMDP": 1}}), turns=1).do("OP", "0301")
    assert table.copy().until(None, PLOT, turn=2, dice=[6, 6]).outcome == ("us", 1)
    assert table.until(None, PLOT, turn=2, dice=[1, 1]).outcome == (None, 1)


@pytest.mark.parametrize(("losses", "outcome"), [("R1 R2", ("us", 1)), ("R1 R2 U1 U2", (None, 1))])
def test_mor_6_and_rul_27_a_broken_attacker_loses_and_two_breaks_draw(losses, outcome):
    assert with_morale().kill(*losses.split()).finish() == outcome


def test_mor_6_and_rul_27_against_a_broken_defender_the_attacker_plays_on_to_win_or_draw():
    table = with_morale().kill("U1", "U2").until("soviet", MOVE, turn=2)
    assert table.state("U3") == "withdrawn"
    assert table.copy().finish() == (None, 4)
    assert table.move("R3", "2005").finish() == ("soviet", 2)


@pytest.mark.parametrize(
    ("goal", "outcome"), [({"clear": "0305"}, ("soviet", 1)), ({"hold": "2005"}, ("us", 3))]
)
def test_rul_27_a_wiped_out_defender_without_morale_still_wins_if_the_attacker_fails(goal, outcome):
    table = battle(side("M1 GUN 0305", reserve=False), "T-72 FOE 2405", victory={"goals": [goal]}, turns=3)
    assert table.kill("GUN").finish() == outcome


def test_rul_27_a_wiped_out_attacker_loses_at_once():
    assert battle("M1 GUN 0305", side("T-72 FOE 2405", reserve=False)).kill("FOE").finish() == ("us", 1)


@pytest.mark.parametrize(("early", "turn"), [(True, 1), (False, 3)])
def test_vic_1_the_attacker_wins_by_its_goals_and_otherwise_the_defender(early, turn):
    table = battle("FISTV EYE 0101", "T-72 FOE 2105", victory=TAKE | {"early": early}, turns=3)
    assert table.copy().finish() == ("us", 3)
    assert table.until("soviet", MOVE).move("FOE", "W").finish() == ("soviet", turn)


@pytest.mark.parametrize(
    ("holder", "winner"), [("M1 GUN 0305", "us"), ("dummy 0305", "soviet"), ("AH-64 HELO", "soviet")]
)
def test_rul_28_only_real_ground_units_keep_a_zone_from_being_cleared(holder, winner):
    flies = "HELO" in holder
    table = battle(
        holder,
        "T-72 FOE 2405",
        victory={"goals": [{"clear": "0305"}]},
        turns=1,
        woods="0305",
        dice=[6] * flies,
    )
    if flies:
        table.until("us", MOVE).move("HELO", "0105", "0305")
    else:
        table[holder.split()[-2].upper()].damaged = True
    assert table.finish() == (winner, 1)
