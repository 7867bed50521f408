"""Each order in small set positions, against an opponent that stands still and holds its fire."""

import pytest

from tests.scripts.test_doctrine_drills import HEIGHT, WIDTH, Drill, army
from ty_env import Commander
from ty_env.engine.actions import HEXES, Verb
from ty_env.engine.records.codes import Category, Mark, Stage, Status
from ty_env.scripts import ScriptPlayer

FAR_GOAL = {"occupy": "2409"}
TANKS = {"T-72": "111-113"}
RIFLES = {"BTR": "411-413", "Soviet infantry": "411-413"}
IDLE = army(({"Hulk": 1}, "2401"))
MISSES = {str(die): " ".join("-" * 9) for die in range(1, 7)}
RIVER = {
    "terrain": "\n".join(" ".join("~" if x == 11 else "." for x in range(WIDTH)) for _ in range(HEIGHT)),
    "roads": ["0105 2405", "0905 0902 1602"],
}


def ordered(order, at, soviet, us=IDLE, goal=FAR_GOAL, **document):
    """The Soviet side's first platoon has the order."""
    drill = Drill("soviet", goal, us=us, soviet=soviet, **document)
    drill.player = Commander(seed=0)
    view = drill.game.view("soviet")
    drill.player.see(view)
    drill.player.order(view.platoons()[0]["name"], order, at)
    return drill


def gaps(drill, label):
    ground = drill.battle.map
    return [ground.distance(unit.hex, ground.hex(label)) for unit in drill.units("soviet") if unit.hex >= 0]


def hexes_entered(drill):
    return {event["hex"] for event in drill.game.view("soviet").events() if event["event"] == "moves"}


def test_an_advance_goes_to_its_place_and_not_to_the_scenarios_goal():
    drill = ordered("advance", "0202", army((TANKS, "1508"))).play(turns=5)
    assert max(gaps(drill, "0202")) <= 1


def test_an_advance_keeps_together_at_the_pace_of_its_slowest_unit():
    slow = {"Hulk": {"defense": 6, "movement": 2, "traits": ["tank"]}}
    drill = ordered("advance", "2205", army(({"T-72": "111 112", "Hulk": "113"}, "0105")), unit_types=slow)
    for turn in range(1, 7):
        left = gaps(drill.play(turns=turn), "2205")
        assert max(left) - min(left) <= 4
    assert max(left) <= 10


def test_an_advance_keeps_out_of_sight_where_that_costs_little():
    us, soviet = army(({"M1": 1}, "1605")), army((TANKS, "0105"))
    drill = ordered("advance", "2205", soviet, us, woods="0604 0605 0606", combat_rows=MISSES).play(turns=1)
    assert max(gaps(drill, "2205")) <= 17
    assert not any(unit.spotted for unit in drill.units("soviet"))


def test_an_advance_goes_round_a_mined_crossing():
    drill = ordered("advance", "1705", army((TANKS, "0805")), map=RIVER)
    for row in range(4, HEIGHT + 1):
        drill.record.marks[drill.battle.map.hex(f"12{row:02}")] |= Mark.MINE
    drill.play(turns=5)
    assert "1202" in hexes_entered(drill)
    assert max(gaps(drill, "1705")) <= 1
    assert not any(unit.damaged for unit in drill.units("soviet"))


def test_an_advance_picks_up_its_troops_and_sets_them_down_at_the_place():
    soviet = army((RIFLES, "0105 0205 0104"))
    soviet["forces"]["force 0"]["loading"] = "on foot"
    drill = ordered("advance", "1805", soviet).play(turns=7)
    assert max(gaps(drill, "1805")) <= 1
    assert {unit.status for unit in drill.units("soviet")} == {Status.ON_MAP}


def test_an_assault_closes_with_the_enemy_at_its_place_and_dismounts():
    drill = ordered(
        "assault", "1505", army((RIFLES, "0105")), army(({"Hulk": 1}, "1707")), combat_rows=MISSES
    )
    drill.play(turns=2)
    troops = [unit for unit in drill.units("soviet") if unit.category == Category.TROOP]
    assert {troop.status for troop in troops} == {Status.RIDING}
    drill.play(turns=6)
    assert {troop.status for troop in troops} == {Status.ON_MAP}
    assert max(gaps(drill, "1707")) <= 1


def test_a_platoon_that_holds_stays_and_fires():
    drill = ordered("hold", None, army((TANKS, "0505")), army(({"Hulk": 4}, "1005"))).play(turns=3)
    assert gaps(drill, "0505") == [0, 0, 0]
    assert drill.targets()


def test_overwatch_stops_in_range_and_sight_of_its_place():
    wall = " ".join(f"12{row:02}" for row in range(3, HEIGHT + 1))
    drill = ordered("overwatch", "1707", army((TANKS, "0207")), woods=wall).play(turns=5)
    place = drill.battle.map.hex("1707")
    for unit in drill.units("soviet"):
        assert drill.board.sight[unit.hex][place >> 6] >> (place & 63) & 1
    assert 3 <= min(gaps(drill, "1707")) <= max(gaps(drill, "1707")) <= 8


def test_a_withdrawal_breaks_contact():
    wall = " ".join(f"08{row:02}" for row in range(1, HEIGHT + 1))
    drill = ordered(
        "withdraw", None, army((TANKS, "1305")), army(({"Hulk": 1}, "1505")), woods=wall, combat_rows=MISSES
    )
    assert min(gaps(drill.play(turns=3), "1505")) >= 10
    assert not any(unit.spotted for unit in drill.units("soviet"))


def test_a_platoon_on_the_move_keeps_the_missiles_that_would_halt_it():
    drill = ordered("advance", "0109", army(({"BMP-2": "541 542"}, "1205")), army(({"Hulk": 4}, "2005")))
    assert max(gaps(drill.play(turns=3), "0109")) <= 1


@pytest.mark.parametrize(("order", "at", "exits"), [("advance", None, 3), ("hold", "2405", 0)])
def test_only_an_order_to_move_leaves_by_the_exit(order, at, exits):
    drill = ordered(
        order, at, army((TANKS, "1505")), army(({"Hulk": 1}, "0101")), {"exit": "east edge", "units": 3}
    )
    assert drill.play(turns=4).record.sides[1].exits == exits


def test_a_new_order_replaces_the_old_one():
    drill = ordered("advance", "2205", army((TANKS, "0105"))).play(turns=2)
    drill.player.order("force 0", "withdraw", "0105")
    assert max(gaps(drill.play(turns=5), "0105")) <= 1


def gunners(at, **asked):
    guns = {"artillery": {"salvoes": {"HE": 9, "smoke": 3}}, "leaders": {"company": "111"}}
    us = army(({"Hulk": 4}, "1502"), ({"Hulk": 2}, "1809"))
    drill = ordered("hold", None, army(({"Hulk": "111"}, "0105"), **guns), us)
    drill.player.support(at, **asked)
    drill.play(turns=1)
    return [drill.battle.map.label(action - HEXES) for action in drill.chose(Stage.PLOT)], drill.chose(
        Stage.SALVO
    )


def test_artillery_fires_on_the_supported_place_instead_of_the_best_target():
    assert gunners(None)[0] == ["1502"]
    assert gunners("1708")[0] == ["1809"]
    assert gunners("0808")[0] == ["0808"]


def test_artillery_lays_smoke_when_it_is_asked_to():
    assert gunners("1708")[1][0] == Verb.HE
    assert gunners("1708", smoke=True)[1][0] == Verb.SMOKE


@pytest.mark.parametrize("place", ["1502", "1809"])
def test_aircraft_strike_at_the_place_of_their_order(place):
    us = army(({"Hulk": 4}, "1502"), ({"Hulk": 4}, "1809"))
    drill = ordered(
        "assault", place, army(({"SU-25": 1}, "0105"), ({"Hulk": 1}, "0105")), us, turns=20
    ).play()
    ground, attacks = drill.battle.map, drill.chose(Stage.AIR_TARGET)
    assert attacks
    assert all(ground.distance(action - HEXES, ground.hex(place)) <= 3 for action in attacks)


def test_the_planner_finds_an_enemy_that_it_has_never_seen_and_doctrine_does_not():
    woods = " ".join(f"{column}{row:02}" for column in range(19, 24) for row in (1, 2, 8, 9))
    found = {}
    for script in ("planner", "doctrine"):
        forces = {
            "us": army(({"Hulk": 1}, "2301")),
            "soviet": army(({"T-72": "111-113 121-123"}, "0105 0106")),
        }
        drill = Drill(
            "soviet", {"clear": "east half"}, woods, turns=12, options={"fog": "double_blind"}, **forces
        )
        drill.player = ScriptPlayer(script)
        found[script] = not drill.play().units("us")[0].anonymous
    assert found == {"planner": True, "doctrine": False}
