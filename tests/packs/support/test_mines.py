from fractions import Fraction
from itertools import product
from math import prod

import pytest

from tests.packs.support.kit import advice, small
from tests.rules.kit import LAST, MOVE, Table, side
from ty_env import Game, View
from ty_env.content import ContentError, battle_from_document
from ty_env.engine.packs.support.fieldworks import _gives_way
from ty_env.engine.records.game import Game as Record

TIMED, D10 = {"mine_clearing": "timed"}, {"mine_clearing": "d10"}
SOURCE_CHANCES = dict(zip(range(7, 18), (1, 2, 4, 6, 9, 12, 16, 20, 25, 30, 36), strict=True))
"""In 36, of a breach on each of Firefight's turns."""
NEVER = (3, 4)


def mined(soviet, options, us="M113 FAR enters", night=False, **works):
    works = works or {"minefields": "0503"}
    return small(side(us, **works), soviet, options, night=night).until("soviet", MOVE)


def again(table, dice=()):
    return table.next_turn(dice).until("soviet", MOVE)


def test_ff_34_only_engineers_breach():
    table = mined("Soviet engineers SAPPER 0603, Soviet infantry SQUAD 0603", TIMED)
    assert "fieldwork" not in table.copy().do("SQUAD").options
    assert table.board.kinds[table["SAPPER"].kind].missile == 0
    assert advice(table.do("SAPPER")) == "fieldwork"


@pytest.mark.parametrize("works", ["minefields", "ditches"])
def test_ff_38_an_obstacle_is_breached_from_the_second_turn(works):
    mark = "mine" if works == "minefields" else "ditch"
    table = mined("Soviet engineers SAPPER 0603", TIMED, **{works: "0503"}).drive("SAPPER", "fieldwork")
    assert table.marked(mark) == {"0503"}
    again(table).drive("SAPPER", "fieldwork", dice=[6, 6, 6, 6])
    assert (table.marked(mark), table.tokens()) == (set(), [])


def test_ff_38_a_relief_inherits_the_work_but_a_second_team_adds_none():
    table = mined("Soviet engineers ONE 0603, Soviet engineers TWO 0403", TIMED).drive("ONE", "fieldwork")
    assert "fieldwork" not in table.do("TWO").options
    again(table.stop().kill("ONE")).drive("TWO", "fieldwork", dice=NEVER * 2)
    for _ in range(2):
        again(table).drive("TWO", "fieldwork", dice=NEVER * 4)
    assert table.marked("mine") == {"0503"}
    assert again(table).drive("TWO", "fieldwork").marked("mine") == set()


def test_ff_38_engineers_at_work_do_not_fire():
    table = mined("Soviet engineers SAPPER 0603", TIMED, "M113 FOE 0703")
    assert table.copy().until("soviet", LAST).shots("SAPPER")
    assert not table.drive("SAPPER", "fieldwork").until("soviet", LAST).shots("SAPPER")


def test_few_12_any_infantry_breaches_mines_by_hand():
    table = mined("Soviet infantry SQUAD 0603", {"mine_lanes": True}).drive("SQUAD", "fieldwork")
    assert table.marked("mine") == {"0503"}
    assert again(table).drive("SQUAD", "fieldwork", dice=[6, 6, 6, 6]).marked("mine") == set()


@pytest.mark.parametrize(
    ("kind", "works"), [("Police", "minefields"), ("AGS-17", "minefields"), ("Soviet infantry", "ditches")]
)
def test_few_12_police_and_gun_crews_do_not_breach_and_nobody_fills_a_ditch(kind, works):
    table = mined(f"{kind} MEN 0603", {"mine_lanes": True}, **{works: "0503"})
    assert "fieldwork" not in table.do("MEN").options


def chance_in(turn):
    """Of a breach in one turn of work. A total of 7 never breaches, so each round can be tried alone."""
    rounds, record, chances = (0, 2, 4, 4, 1)[turn - 1], Record(), []
    for tried in range(rounds):
        hits = 0
        for dice in product(range(1, 7), repeat=2):
            given = (NEVER * tried + dice + NEVER * (rounds - tried - 1))[::-1]
            record.dice.given_count, record.dice.given[: len(given)] = len(given), given
            hits += _gives_way(record, turn)
        chances.append(Fraction(hits, 36))
    assert record.dice.count == 0
    return 1 - prod(1 - chance for chance in chances)


@pytest.mark.parametrize("turn", range(1, 6))
def test_ff_38_the_chances_are_exactly_the_sources(turn):
    rounds = range(4 * turn - 3, 4 * turn + 1)
    assert chance_in(turn) == 1 - prod(1 - Fraction(SOURCE_CHANCES.get(round, 0), 36) for round in rounds)


def test_ft_19_mines_pin_or_immobilise_without_a_roll():
    table = mined("T-72 TANK 0603, Soviet infantry SQUAD 0603", {"mine_damage": True})
    table.move("SQUAD", "W").move("TANK", "W")
    assert (table.state("SQUAD"), table.state("TANK"), table["TANK"].shown.wound > 0) == (
        "pinned",
        "unhurt",
        True,
    )
    assert "TANK" not in again(table).options


@pytest.mark.parametrize(
    ("unit", "night", "found"),
    [
        ("T-72 EYE 0703", False, True),
        ("T-72 EYE 0803", False, False),
        ("T-72 EYE 0703", True, False),
        ("T-72 EYE 0603", True, True),
        ("T-72-PT EYE 0903", False, True),
        ("Soviet engineers EYE 0703", True, True),
    ],
)
def test_ft_20_a_unit_that_stands_still_finds_mines(unit, night, found):
    table = mined(unit, {"mine_spotting": True}, night=night, hidden_minefields="0503")
    assert table.marked("mine", "soviet") == set()
    assert table.next_turn().marked("mine", "soviet") == ({"0503"} if found else set())


def test_ft_20_a_unit_that_moved_finds_none():
    table = mined("T-72 EYE 0703", {"mine_spotting": True}, hidden_minefields="0503").move("EYE", "W")
    assert table.next_turn().marked("mine") == set()


@pytest.mark.parametrize(("clearing", "die", "left"), [("d10", 4, 0), ("d10", 5, 1), ("d10_slow", 4, 1)])
def test_ft_21_a_clearer_stops_and_sweeps_on_a_later_turn(clearing, die, left):
    table = mined("T-72-PT ROLLER 0603", {"mine_clearing": clearing}).drive("ROLLER", "W")
    assert (table.decision, table.state("ROLLER")) == ("facing", "unhurt")
    again(table.stop())
    assert (advice(table.copy().do("ROLLER")), table.marked("mine")) == ("pass", {"0503"})
    assert len(table.next_turn(dice=[die]).marked("mine")) == left


def test_ft_21_only_one_clearer_is_safe_and_a_shaken_one_adds_one():
    table = mined("Soviet engineers ONE 0603, Soviet engineers TWO 0603", D10).move("ONE", "W")
    again(table.move("TWO", "W", dice=[1]))
    assert (table.state("ONE"), table.state("TWO")) == ("unhurt", "destroyed")
    table["ONE"].pinned = 1
    assert table.next_turn(dice=[4]).marked("mine") == {"0503"}


def test_few_12_a_roller_opens_one_straight_lane_for_all():
    table = mined("M3 roller ROLLER 0603, T-72 TANK 0603, T-72 ASIDE 0502", {"mine_lanes": True})
    table.drive("ROLLER", "W")
    assert table.tokens("us") == [("mine_lane", "0503", 0)]
    assert table.options & {"E", "SE", "SW", "W", "NW", "NE"} == {"E", "W"}
    assert table.stop().move("TANK", "W", "W").state("TANK") == "unhurt"
    assert "SW" not in table.do("ASIDE").options


def test_few_12_reaction_fire_at_a_roller_in_its_lane_is_r1():
    def column(lanes):
        table = mined("T-72-PT ROLLER 0603", {"mine_lanes": lanes}, "M60 GUN 0103").drive("ROLLER", "W")
        return table.react("GUN", "gun ROLLER", dice=[6])

    assert (column(False), column(True)) == (["2-1"], ["3-1"])


def belt(mines, **options):
    """Set-up has come to the US's fields."""
    us = {
        "set_up": "0502 0503 0504",
        "mines": mines,
        "forces": {"all": {"units": {"M113": "CAR"}, "enter": "0101"}},
    }
    soviet = {"forces": {"all": {"units": {"T-72": "TANK"}, "set_up": "0603"}}}
    scenario = {"map": {"terrain": "........\n" * 5}, "attacker": "soviet", "us": us, "soviet": soviet}
    scenario |= {"victory": {"goals": [{"hold": "0103"}]}, "options": {"mine_warfare": True} | options}
    return Table(Game(battle_from_document(scenario | {"special_rules": False}), seed=0), strict=True)


@pytest.mark.parametrize("laid", ["open", "hidden"])
def test_few_36_a_dummy_field_looks_real_until_it_is_entered(laid):
    table = belt({laid: 1, "dummies": 1}).do("0503", "0504")
    assert (table.decision, table.hexes) == ("dummy_field", {"0503", "0504"})
    other = table.copy().do("0504").until("soviet", MOVE, 1)
    table.do("0503").until("soviet", MOVE, 1)
    assert table.game.view("soviet").key() == other.game.view("soviet").key()
    assert "0503" not in table.drive("TANK", "W").marked("mine")
    assert other.drive("TANK", "W", dice=[1]).state("TANK") == "damaged"


def test_few_36_a_sample_takes_any_unproven_field_for_the_dummy():
    def guesses(table):
        samples = (Table(table.game.view("soviet").sample(seed)) for seed in range(10))
        return {hex for sample in samples for type, hex, _ in sample.tokens() if type == "dummy_mines"}

    table = belt({"open": 1, "dummies": 1}).do("0503", "0504", "0504").until("soviet", MOVE, 1)
    assert guesses(table) == {"0503", "0504"}
    assert guesses(table.drive("TANK", "W", dice=[6])) == {"0504"}


def test_few_36_the_choice_of_a_dummy_survives_being_written_down():
    view = belt({"open": 1, "dummies": 1}).do("0503", "0504").game.view("us")
    assert list(View.from_dict(view.to_dict()).legal_actions()) == list(view.legal_actions())


def test_few_36_a_mine_line_is_fixed_and_known():
    assert belt({"line": "0401-0403"}).marked("mine", "soviet") == {"0401", "0402", "0403"}


def test_few_36_more_fields_than_hexes_are_refused():
    with pytest.raises(ContentError, match="room for 3 minefields, not 4"):
        belt({"open": 3, "dummies": 1})


def test_few_36_an_idle_troop_lays_a_saved_field_in_its_hex():
    us = side("US infantry ONE 0403, US infantry TWO 0404, Police COP 0402", mines={"saved": 1})
    table = small(us, "T-72 TANK enters", {"mine_warfare": True}).until("us", MOVE)
    assert "fieldwork" not in table.copy().do("COP").options
    assert "fieldwork" not in table.copy().drive("ONE", "E").options
    assert advice(table.do("ONE")) == "fieldwork"
    assert table.do("fieldwork").marked("mine", "soviet") == {"0403"}
    assert "fieldwork" not in table.do("TWO").options


def test_few_20_a_side_that_is_dug_in_entrenches_its_set_up_hexes():
    us = side("M1 TANK 0203, dummy 0204, Police COP 0205", dug_in=True)
    table = small(us, "T-72 FOE 0903", {"improved_positions": True}, woods="0204")
    assert table.marked("entrenchment") == {"0203", "0204"}
