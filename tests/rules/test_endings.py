"""When a battle ends early, when a wave is replaced, and who must come on."""

import pytest

from tests.rules.kit import ARTILLERY, FIRST, MOVE, Table, battle, side
from tests.rules.test_scenarios import begun, units
from ty_env import ContentError, Game, View
from ty_env.content import battle_from_document
from ty_env.engine.events import What
from ty_env.engine.records.codes import Phase, Status

BRITTLE = {"leaders": {"company": "BOSS"}, "morale": {"hesitation": 3, "break": 3}}
SHELLS = {"salvoes": {"ICMDP": 1}}
ONE_FOR_EACH = {"goals": [{"exit": "west edge", "ratio": 1, "for_each": "M1"}]}


def alone(counters, **terms):
    return side(counters, reserve=False, **terms)


@pytest.mark.parametrize("order", ["play_first", "play_second"])
@pytest.mark.parametrize(("steps", "winner"), [([], "soviet"), (["W"], "us")])
def test_rul_27_a_zone_is_judged_at_the_end_though_the_attacker_is_wiped_out(order, steps, winner):
    table = battle("M1 GUN 0405", alone("T-72 FOE 2405"), victory={"goals": [{"clear": "0305"}]}, turns=4)
    table.kill("FOE").do(order).until("us", MOVE, turn=3).move("GUN", *steps)
    assert (table.finish(), table.sides["soviet"].broken) == ((winner, 4), False)


def test_rul_27_a_helicopter_fights_on_and_wins_for_a_side_without_morale():
    us, soviet = "M113 U1 0305, M113 U2 0307", alone("T-72 FOE 2405, Mi-24 HELO")
    table = battle(us, soviet, victory={"goals": [{"destroy": 2, "ratio": 2}]}, turns=3, dice=[6])
    table.kill("FOE").until("soviet", MOVE, turn=2).move("HELO", "2605")
    assert table.copy().finish() == ("us", 3)
    assert table.kill("U1", "U2").finish() == ("soviet", 3)


def test_rul_27_a_wiped_out_defenders_helicopter_can_still_spoil_a_kill_ratio():
    goals = {"goals": [{"destroy": 1, "ratio": 2}]}
    table = battle(alone("M1 GUN 0305, AH-64 HELO"), "T-72 FOE 2405", victory=goals, turns=3, dice=[6])
    table.kill("GUN").next_turn()
    assert table.copy().finish() == ("soviet", 3)
    assert table.kill("FOE").finish() == ("us", 3)


@pytest.mark.parametrize(("kills", "winner"), [(19, "us"), (22, "soviet")])
def test_rul_27_scenario_7_goes_by_the_kills_when_every_soviet_is_lost(kills, winner):
    table = begun("surprise").put("MI1", 0)
    vehicles = [name for name in units(table, 0) if name[1:] not in ("66", "55") and name[-1] != "1"]
    table.kill(*[*vehicles, "Y21", "Y31"][:kills], *units(table, 1))
    assert table.sides["us"].vehicles_lost == kills
    assert table.finish()[0] == winner
    assert table.game.result.ending == ("goals_met" if winner == "soviet" else "goals_out_of_reach")


def test_rul_27_a_wiped_out_defender_without_morale_does_not_bring_the_deadline_forward():
    table = battle(alone("M1 GUN 0305"), "T-72 FOE 2405", victory={"goals": [{"hold": "2405"}]}, turns=3)
    table.kill("GUN").until("soviet", MOVE, turn=3)
    assert table.copy().finish() == ("soviet", 3)
    assert table.move("FOE", "W").finish() == ("us", 3)


def test_rul_27_a_side_with_morale_breaks_when_it_is_wiped_out():
    terms = BRITTLE | {"morale": {"hesitation": 3, "break": 9}}
    table = battle("M1 GUN 0305", alone("T-72 BOSS 2405", **terms), victory={"goals": [{"clear": "0909"}]})
    assert (table.kill("BOSS").finish(), table.game.result.ending) == (("us", 1), "attacker_broke")


@pytest.mark.parametrize(("die", "winner"), [(1, "soviet"), (6, "us")])
def test_rul_27_shells_still_land_after_the_last_attacker_has_left_the_map(die, winner):
    soviet = alone("T-72 BOSS 0105", artillery=SHELLS, **BRITTLE)
    table = battle("M1 U1 0905, M1 U2 2001", soviet, victory=ONE_FOR_EACH | {"early": True})
    table.do("BOSS", "0905").until("soviet", MOVE).move("BOSS", "exit")
    assert table.until(None, ARTILLERY, turn=2, dice=[die]).outcome == (winner, 1)


def test_rul_27_an_attacker_that_meets_its_goals_by_leaving_does_not_break():
    table = battle("M1 GUN 2001", alone("T-72 BOSS 0105", **BRITTLE), victory=ONE_FOR_EACH)
    assert table.until("soviet", MOVE).move("BOSS", "exit").finish() == ("soviet", 1)


def two_waves(**terms):
    soviet = alone("T-72 BOSS 2405, T-72 FOE 2407", waves=2, **BRITTLE)
    return battle("M1 GUN 0305", soviet, **terms)


def course(table):
    """Each Move phase by its side, with the artillery, the breaks and the waves."""
    told = []
    for event in table.events:
        if event.what == What.PHASE and event.a in (MOVE, ARTILLERY):
            told.append(("us", "soviet")[event.side] if event.a == MOVE else "artillery")
        elif event.what in (What.BREAKS, What.NEW_WAVE):
            told.append(What(event.what).name.lower())
    return " ".join(told)


@pytest.mark.parametrize("turns", [1, 2])
@pytest.mark.parametrize(
    ("order", "during", "expected"),
    [
        ("play_first", "soviet", "soviet breaks new_wave us artillery"),
        ("play_first", "us", "soviet us breaks new_wave artillery"),
        ("play_second", "us", "us breaks new_wave soviet artillery"),
        ("play_second", "soviet", "us soviet breaks new_wave artillery"),
    ],
)
def test_rul_58_the_new_wave_sets_up_at_once_and_the_turn_goes_on(order, during, expected, turns):
    table = two_waves(turns=turns).do(order).until(during, MOVE).kill("BOSS")
    while table.flow.phase != Phase.SETUP:
        table.decline()
    for viewer in ("us", "soviet", None):
        position = table.game.view(viewer).to_dict()
        assert View.from_dict(position).to_dict() == position
    resumed = Table(Game.from_dict(position, 0))
    assert course(table.next_turn()) == expected
    assert course(resumed.next_turn()) == expected.split("new_wave ")[1]
    assert table.game.to_act == ("us" if turns == 2 else None)


def test_rul_58_a_wave_broken_by_shells_is_replaced_before_the_next_turn():
    soviet = alone("T-72 BOSS 2405, T-72 FOE 2409", waves=2, **BRITTLE)
    table = battle(side("FISTV EYE 0305", artillery=SHELLS), soviet).do("EYE", "2405").next_turn(dice=[1])
    assert (course(table), table.state("BOSS")) == ("soviet us artillery breaks new_wave", "unhurt")


def test_rul_58_a_position_whose_wave_is_overdue_plays_on():
    position = two_waves().until("us", MOVE).game.view(None).to_dict()
    position["sides"]["soviet"]["wave_due"] = True
    for unit in position["units"]:
        if unit["side"] == "soviet":
            unit |= {"status": "withdrawn", "hex": None, "spotted": False}
    assert course(Table(Game.from_dict(position, 0)).next_turn()) == "new_wave artillery"


def test_rul_58_a_position_cannot_have_a_broken_off_turn_outside_set_up():
    position = two_waves().until("us", MOVE).game.view(None).to_dict()
    with pytest.raises(ContentError, match="wave_after"):
        Game.from_dict(position | {"pending": {"wave_after": 1}}, 0)


@pytest.mark.parametrize(
    ("scenario", "waiting"),
    [("to_the_rescue", 2), ("first_blood", 0), ("first_blood.tank_battalion", 0), ("race_to_the_bridge", 0)],
)
def test_rul_8_only_scenario_1_lets_its_arrivals_wait(scenario, waiting):
    table = begun(scenario).until(None, FIRST, turn=2)
    assert sum(table[name].status == Status.WAITING for name in table.indices) == waiting


def raid(**forces):
    scenario = {"map": "map 1", "attacker": "soviet", "victory": {"goals": [{"clear": "Eschbach"}]}}
    sides = {"us": {"forces": forces}, "soviet": {"forces": {"column": {"units": {"T-72": 1}}}}}
    return battle_from_document(scenario | sides)


@pytest.mark.parametrize("seed", range(4))
def test_air_1_a_drawn_air_unit_rolls_to_arrive_and_is_secret_until_then(seed):
    support = {"units": {"A-10": "JET", "AH-64": "HELO"}, "draw": 1}
    table = Table(Game(raid(guard={"units": {"M1": 1}}, support=support), seed))
    assert {table.state("JET"), table.state("HELO")} == {"absent", "awaited"}
    assert [unit for unit in table.game.view("soviet").to_dict()["units"] if unit["side"] == "us"] == []
    position = table.game.view(None).to_dict()
    assert View.from_dict(position).to_dict() == position


@pytest.mark.parametrize("start", [{"loading": "mounted"}, {"enter": "west edge"}, {}])
def test_ban_1_a_listed_bannon_never_rides_in_a_carrier(start):
    table = Table(Game(raid(guard={"units": {"M113": "APC", "Bannon": "APC"}} | start), 0)).next_turn()
    assert table["APC"].partner == -1
    position = table.game.view("us").to_dict()
    assert View.from_dict(position).to_dict() == position
