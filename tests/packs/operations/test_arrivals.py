"""Timetables, holding boxes, orders and free set-up."""

import pytest

from tests.rules.kit import FIRST, MOVE, Table, battle, side
from ty_env import Game
from ty_env.content import ContentError, battle_from_document
from ty_env.engine.records.codes import Status

TIMETABLE = {"timetable": True}
BOXES = TIMETABLE | {"holding_boxes": True}
ORDERS = BOXES | {"order_delay": True}
BOX = "2604 to 2606"
FAR = "M113 FAR 0101"


def soviets(counters="BTR HOME 2509", force=None, units=None, **terms):
    """With a force of two tanks, ONE and TWO."""
    tanks = {"units": units or {"T-72": "ONE TWO"}} | (force or {"enter": BOX})
    return side(counters, forces={"tanks": tanks}, **terms)


def first_turn_of(table, name, turns=6):
    for turn in range(1, turns + 1):
        if name in table.until("soviet", MOVE, turn).options:
            return turn
    return None


def round_trip(table):
    """Through the umpire's position."""
    return Table(Game.from_dict(table.game.view(None).to_dict()))


@pytest.mark.parametrize(
    ("arrives", "turn"), [(3, 3), ("08:40", 3), ("08:50", 4), ("08:00", 1), ("0840", 3), ("0840 day 1", 3)]
)
def test_few_3_a_force_arrives_at_its_turn_or_time(arrives, turn):
    table = battle(FAR, soviets(force={"enter": BOX, "arrives": arrives}), options=TIMETABLE)
    assert first_turn_of(table, "ONE") == turn


def test_few_3_arrivals_follow_the_longer_turns_of_the_night():
    force = {"enter": BOX, "arrives": "01:00 day 2"}
    table = battle(FAR, soviets(force=force), options=TIMETABLE | {"clock": True}, start="2200")
    assert first_turn_of(table, "ONE") == 4


def test_few_3_a_helicopter_with_a_place_needs_no_roll():
    table = battle(
        FAR, soviets(force={"enter": BOX, "arrives": 2}, units={"Mi-24": "ONE"}), options=TIMETABLE
    )
    assert first_turn_of(table, "ONE") == 2
    assert table.do("ONE").hexes == {"2604", "2605", "2606"}


@pytest.mark.parametrize(
    ("blockers", "hexes"), [("2605", {"2604", "2606"}), ("2604 2605 2606", {"2603", "2607"})]
)
def test_few_3_a_blocked_entry_slides_along_the_edge(blockers, hexes):
    us = ", ".join(f"M113 US{hex} {hex}" for hex in blockers.split())
    table = battle(us, soviets("BTR HOME 0109"), options=TIMETABLE)
    assert table.until("soviet", MOVE).drive("ONE").hexes == hexes


def test_few_3_an_unseen_enemy_blocks_no_entry():
    options = TIMETABLE | {"fog": "double_blind"}
    table = battle("M113 SPY 2605", soviets("BTR HOME 0109"), woods="2605", options=options)
    assert "2605" in table.until("soviet", MOVE).drive("ONE").hexes


def unplayed(us, soviet, **terms):
    scenario = {
        "map": {"terrain": "\n".join(["." * 12] * 5)},
        "attacker": "soviet",
        "us": us,
        "soviet": soviet,
    }
    scenario |= {"special_rules": False, "victory": {"goals": [{"hold": "0601"}]}}
    return Table(Game(battle_from_document(scenario | terms), seed=0))


def tank(kind, label, **force):
    return {"forces": {"tank": {"units": {kind: label}} | force}}


def test_few_3_a_side_secretly_picks_its_entry_area():
    soviet = tank("T-72", "ONE", enter="east edge") | {"entry_areas": ["1201 1202", "1205"]}
    table = unplayed(tank("M1", "FOE", set_up="0101"), soviet, options=TIMETABLE)
    assert round_trip(table).options == {"choice 0", "choice 1"}
    table.do("choice 0")
    assert table.game.view("us")._record.sides[1].kept.entry_area == 0
    assert {table.game.view("us").sample(seed)._record.sides[1].kept.entry_area for seed in range(8)} == {
        1,
        2,
    }
    table.until("soviet", MOVE, 1).drive("ONE")
    assert table.hexes == {"1201", "1202"}
    table.do("1201")
    assert {table.game.view("us").sample(seed)._record.sides[1].kept.entry_area for seed in range(4)} == {1}


@pytest.mark.parametrize(("die", "comes", "stays"), [(3, "RED", "BLUE"), (4, "BLUE", "RED")])
def test_few_37_one_die_says_which_side_the_newcomers_join(die, comes, stays):
    def host(counters, label, faces):
        force = {"units": {"T-80": label}, "enter": "south edge", "arrives": 2, "joins_on": faces}
        return side(counters, forces={"warp": force})

    table = battle(host(FAR, "BLUE", [4, 5, 6]), host("BTR HOME 2509", "RED", [1, 2, 3]), options=TIMETABLE)
    table.next_turn(dice=[die])
    assert (table.state(comes), table.state(stays)) == ("waiting", "withdrawn")


def test_few_11_a_unit_retires_to_the_box_with_its_passenger_and_comes_back():
    table = battle(FAR, side("BTR APC 2505 + Soviet infantry SQUAD", box=BOX), options=BOXES)
    assert "retire" not in table.until("soviet", MOVE).drive("APC").options
    table.drive("E", "retire")
    assert (table["APC"].status, table["APC"].hex, table["SQUAD"].hex) == (Status.WAITING, -1, -1)
    assert "APC" not in table.options
    table = round_trip(table).until("soviet", MOVE, 2).drive("APC")
    assert table.hexes == {"2604", "2605", "2606"}
    assert table.do("2604").at("SQUAD") == "2604"


def test_few_11_a_unit_out_of_the_box_neither_returns_nor_exits_in_that_turn():
    victory = {"goals": [{"exit": "east edge", "units": 2}]}
    table = battle(FAR, soviets(box=BOX), options=BOXES, victory=victory)
    table.until("soviet", MOVE).drive("ONE", "2605")
    assert table.decision == "move"
    assert not {"retire", "exit"} & table.options
    assert {"retire", "exit"} <= table.stop().until("soviet", MOVE, 2).drive("ONE").options


def test_few_11_the_box_is_closed_to_the_enemy():
    table = battle("M1 FOE 2605", soviets("BTR HOME 0109", box=BOX), options=BOXES)
    assert "retire" not in table.until("us", MOVE).drive("FOE").options


def test_few_34_the_feint_keeps_the_box_shut():
    table = battle(FAR, soviets(box=BOX, box_opens="09:00"), options=ORDERS)
    assert first_turn_of(table, "ONE") == 4
    assert table.do("ONE").hexes


@pytest.mark.parametrize(
    ("terms", "force", "turn"), [({}, {}, 6), ({"preparation": 1}, {}, 3), ({}, {"preparation": 2}, 4)]
)
def test_few_23_a_release_after_the_opening_orders_takes_the_preparation_time(terms, force, turn):
    table = battle(FAR, soviets(force={"enter": BOX} | force, box=BOX, **terms), options=ORDERS)
    assert table.copy().until("soviet", MOVE).do("ONE").hexes
    table.until("soviet", MOVE, 2).do("ONE")
    assert table.options == {"pass", "order_out"}
    table.do("order_out")
    assert table.as_seen("TWO").kept.release == 0
    assert "TWO" not in table.until("soviet", MOVE, turn - 1).options
    assert table.until("soviet", MOVE, turn).do("TWO").hexes


def test_few_23_without_the_option_a_release_needs_no_orders():
    assert battle(FAR, soviets(box=BOX), options=BOXES).until("soviet", MOVE, 2).do("ONE").hexes


def test_few_34_boxed_units_appear_out_of_sight_on_the_turn_of_the_ambush():
    wall = " ".join(f"04{row:02}" for row in range(1, 10))
    table = battle(FAR, soviets(box=BOX, ambush=2), woods=wall, options=BOXES).next_turn()
    assert table.decision == "ambush"
    assert "0905" in round_trip(table).hexes
    assert not {"0101", "0305"} & table.hexes
    table.do("0905", "pass")
    assert (table.at("ONE"), table.state("TWO")) == ("0905", "waiting")
    assert table.next_turn().decision != "ambush"


def test_few_15_a_company_vehicle_commands_any_unit_near_it():
    soviet = side("BTR 166 2005, T-72 211 2105, T-72 212 1005", leaders={"company": "166"})
    table = battle(FAR, soviet, options=TIMETABLE | {"command_control": True})
    table.until("soviet", MOVE, dice=[1])
    assert (table["211"].out_of_command, table["212"].out_of_command) == (False, True)


def test_few_36_the_named_side_sets_up_first_and_the_other_keeps_three_hexes_away():
    us, soviet = tank("M1", "FOE", set_up="0103 to 0803"), tank("T-72", "ONE", set_up="0603 0703")
    table = unplayed(us, soviet, options={"free_setup": True}, sets_up_first="soviet")
    assert table.game.to_act == "soviet"
    assert round_trip(table.do("0603", "W")).hexes == {"0103", "0203", "0303"}


def test_few_36_under_double_blind_fog_a_counter_is_moved_out_of_the_gap():
    us, soviet = tank("M1", "FOE", set_up="0503"), tank("T-72", "ONE", set_up="0603 to 1203")
    table = unplayed(us, soviet, options={"free_setup": True, "fog": "double_blind"})
    assert table.do("E", "0603").at("ONE") == "0803"


def test_few_36_a_zone_with_no_room_waives_the_gap():
    assert battle("M1 FOE 0505", "T-72 ONE 0605", options={"free_setup": True}).at("ONE") == "0605"


def fixed(**keys):
    return side(FAR, forces={"post": {"units": {"M1": "POST"}, "set_up": "2005"} | keys})


def test_few_3_an_immobile_force_stays_put():
    table = battle(fixed(immobile=True), "BTR HOME 2609", options=TIMETABLE).until("us", MOVE)
    assert not table.copy().drive("POST").hexes
    assert table.drive("FAR").hexes


@pytest.mark.parametrize(
    ("harm", "shots"), [("anything", {"gun POST"}), ("nothing", set()), ("overrun", set())]
)
def test_few_3_an_untouchable_force_is_no_target(harm, shots):
    table = battle(fixed(harmed_by=harm), "T-72 ONE 2205", options=TIMETABLE)
    assert table.until("soviet", FIRST).shots("ONE") == shots


@pytest.mark.parametrize(
    ("mover", "harm", "state"),
    [("T-72", "overrun", "destroyed"), ("BTR", "overrun", "unhurt"), ("T-72", "nothing", "unhurt")],
)
def test_few_3_only_a_tank_that_enters_its_hex_destroys_the_radar(mover, harm, state):
    table = battle(fixed(harmed_by=harm), f"{mover} ONE 2105", options=TIMETABLE)
    assert table.until("soviet", MOVE).drive("ONE", "W").state("POST") == state


@pytest.mark.parametrize(
    ("soviet", "options", "message"),
    [
        (soviets(force={"enter": BOX, "arrives": 2}), {}, "needs the option timetable"),
        (soviets(force={"set_up": BOX, "arrives": 2}), TIMETABLE, "only a force that enters"),
        (soviets(force={"enter": BOX, "arrives": "noon"}), TIMETABLE, "or a time such as"),
        (soviets(force={"enter": BOX, "arrives": "07:00"}), TIMETABLE, "before the first turn"),
        (soviets(box="1005"), BOXES, "touches no edge"),
        (soviets(ambush=2), BOXES, "needs a `box`"),
        (soviets(entry_areas=["2601"]), TIMETABLE, "shares no hex"),
    ],
)
def test_a_timetable_that_cannot_be_kept_is_refused(soviet, options, message):
    with pytest.raises(ContentError, match=message):
        battle(FAR, soviet, options=options)
