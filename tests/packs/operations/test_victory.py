"""Terms of victory for both sides, tables of points, and the goals that scripts take from them."""

import pytest

from tests.rules.kit import MOVE, Table, battle, side
from ty_env import Game
from ty_env.content import ContentError
from ty_env.engine.packs.night.records import Sky
from ty_env.engine.packs.operations.verdict import points_for, score
from ty_env.engine.records.codes import SOVIET, US, Status

OPTIONS = {"victory_points": True, "timetable": True, "force_orders": True}
EAST, WEST = {"through": "east edge"}, {"through": "west edge"}


def game(us, soviet, outcome, turns=3, options=None, **terms):
    us, soviet = (side(spec, reserve=False) if isinstance(spec, str) else spec for spec in (us, soviet))
    options = OPTIONS | (options or {})
    return battle(us, soviet, victory=None, outcome=outcome, turns=turns, options=options, **terms)


def leave(table, who, *names, turn=None):
    table.until(who, MOVE, turn)
    for name in names:
        table.drive(name, "exit")
    return table


RACE = {"us": {"wins": [{"exit": 1, "types": "M1"} | EAST]}, "soviet": {"wins": [{"exit": 1} | WEST]}}


@pytest.mark.parametrize(
    ("red", "blue", "winner"),
    [("", "", None), ("", "TANK", "us"), ("", "APC", None), ("RED", "", "soviet"), ("RED", "TANK", None)],
)
def test_few_35_the_only_side_to_exit_its_types_wins(red, blue, winner):
    table = game("M1 TANK 2601, M113 APC 2602", "BTR RED 0109", RACE, turns=1)
    leave(leave(table, "soviet", *red.split()), "us", *blue.split())
    assert table.finish() == (winner, 1)
    assert (table.game.result.ending, table.game.result.points) == ("terms", None)


def test_few_35_an_exit_counts_only_in_its_zone():
    wins = [{"any": [{"exit": 1, "types": "BTR"} | WEST, {"exit": 1, "types": "T-72"} | EAST]}]
    table = game("M113 FOE 1301", "BTR APC 2609, T-72 TANK 2608", {"soviet": {"wins": wins}}, turns=1)
    assert leave(table.copy(), "soviet", "APC").finish()[0] is None
    assert leave(table, "soviet", "TANK").finish()[0] == "soviet"


@pytest.mark.parametrize(("turn", "result"), [(2, ("soviet", 2)), (3, (None, 3)), (None, ("us", 4))])
def test_few_35_an_exit_after_the_deadline_is_a_draw(turn, result):
    terms = {"wins": [{"exit": 1, "by": "08:20"} | WEST], "draws": [{"exit": 1} | WEST]}
    table = game(
        "M113 FOE 2601", "BTR RED 0109, BTR IDLE 0108", {"soviet": terms, "otherwise": "us"}, turns=4
    )
    assert (leave(table, "soviet", "RED", turn=turn) if turn else table).finish() == result


@pytest.mark.parametrize(
    ("verb", "us", "soviet", "winner"),
    [
        *(("hold", "1305", "2609", "us"), ("hold", "1305", "1405", None), ("hold", "0101", "1405", "soviet")),
        *(
            ("hold", "0101", "2609", None),
            ("occupy", "1305", "2609", "us"),
            ("clear", "0101", "1405", "soviet"),
        ),
    ],
)
def test_few_35_the_sole_holder_wins(verb, us, soviet, winner):
    terms = {"wins": [{verb: "1305 1405"}]}
    table = game(f"M113 BLUE {us}", f"BTR RED {soviet}", {"us": terms, "soviet": terms}, turns=1)
    assert table.finish()[0] == winner


@pytest.mark.parametrize(
    ("term", "dead", "winner"),
    [
        *(({"destroy": "50%"}, "AA", "soviet"), ({"destroy": "50%"}, "AA CC", "us")),
        ({"destroy": "all", "forces": ["force 0", "force 1"]}, "AA CC", "soviet"),
        ({"destroy": "all", "forces": ["force 0", "force 1"]}, "AA BB", "us"),
        ({"destroy": 1, "only": "vehicles"}, "CC", "soviet"),
        ({"destroy": 1, "types": "T-72"}, "BB", "us"),
        *(({"destroy": "more"}, "AA", "us"), ({"destroy": "more"}, "AA FOE", "soviet")),
    ],
)
def test_few_35_destroy_a_share_or_a_named_group(term, dead, winner):
    outcome = {"us": {"wins": [term]}, "otherwise": "soviet"}
    us, soviet = "M113 FOE 0101, M113 PAL 0102", "BTR AA 2601, T-72 BB 2602, Soviet infantry CC 2603"
    assert game(us, soviet, outcome, turns=1).kill(*dead.split()).finish()[0] == winner


@pytest.mark.parametrize(("turn", "result"), [(1, ("us", 1)), (2, ("soviet", 2))])
def test_few_35_a_kill_counts_only_by_its_deadline(turn, result):
    outcome = {"us": {"wins": [{"destroy": 1, "by": 1}]}, "otherwise": "soviet"}
    table = game("M113 FOE 0101", "BTR AA 2601, BTR BB 2602", outcome)
    assert table.until("soviet", MOVE, turn).kill("AA").finish() == result


@pytest.mark.parametrize(("gone", "winner"), [(1, "soviet"), (2, None), (3, "us")])
def test_few_35_shares_that_escape(gone, winner):
    names = ["AA", "BB", "CC", "DD", "EE"]
    outcome = {"us": {"wins": [{"exit": "50%"} | WEST]}, "soviet": {"wins": [{"contain": "20%"} | WEST]}}
    us = ", ".join(f"M113 {name} 01{row:02}" for row, name in enumerate(names, 1))
    assert leave(game(us, "BTR RED 2609", outcome, turns=1), "us", *names[:gone]).finish()[0] == winner


def test_few_35_all_survivors_must_leave_but_the_damaged():
    outcome = {"soviet": {"wins": [{"exit": "survivors"} | EAST]}, "otherwise": "us"}
    table = game("M113 FOE 0101", "BTR AA 2601, BTR BB 2602, BTR CC 2603", outcome, turns=1).kill("BB")
    assert leave(table.copy(), "soviet", "AA").finish()[0] == "us"
    table["CC"].damaged = True
    assert leave(table, "soviet", "AA").finish()[0] == "soviet"


def test_few_35_a_zone_once_reached_stays_reached():
    table = game("M113 FOE 0101", "BTR RED 2005", {"soviet": {"wins": [{"reach": "1905"}]}})
    assert table.copy().finish() == (None, 3)
    assert table.until("soviet", MOVE).move("RED", "W", "W").finish() == ("soviet", 1)


def test_few_35_a_side_that_is_wiped_out_may_still_have_won():
    table = game("M1 TANK 2601, M113 APC 2602", "BTR RED 0109", RACE)
    assert leave(table, "us", "TANK").kill("APC").finish() == ("us", 3)


EXITS = {"exits": "soviet", "types": "T-80", "double_until": 1} | EAST
LONG_GAME = {
    "us": {"points": [EXITS | {"table": {0: 30, 9: 25, 18: 20, 26: 15, 35: 10, 44: 5, 49: 0}}]},
    "soviet": {
        "points": [
            EXITS | {"table": {0: 0, 9: 4, 18: 6, 26: 8, 35: 10, 44: 12, 49: 14}},
            {"line": 4, "types": "M1A1", "table": {0: 16, 9: 12, 17: 8, 26: 4, 35: 2, 44: 0}},
        ]
    },
}


@pytest.fixture(scope="module")
def long_game():
    return game("M1A1 FOE 0101", "T-80 RED 2609", LONG_GAME)


@pytest.mark.parametrize(
    ("least", "most", "points"),
    [
        *((0, 8, (30, 0)), (9, 17, (25, 4)), (18, 25, (20, 6)), (26, 34, (15, 8))),
        *((35, 43, (10, 10)), (44, 48, (5, 12)), (49, 58, (0, 14))),
    ],
)
def test_few_35_every_boundary_of_the_table_of_exits(long_game, least, most, points):
    for weighted in (least, most):
        assert (
            tuple(points_for(army.terms.victory_terms[0], weighted) for army in long_game.board.armies)
            == points
        )


@pytest.mark.parametrize(
    ("first", "last", "points"), [(0, 8, 16), (9, 16, 12), (17, 25, 8), (26, 34, 4), (35, 43, 2), (44, 61, 0)]
)
def test_few_35_every_boundary_of_the_table_of_ground(long_game, first, last, points):
    line = long_game.board.armies[SOVIET].terms.victory_terms[1]
    assert points_for(line, first) == points_for(line, last) == points


@pytest.mark.parametrize(
    ("least", "most", "grade"),
    [
        *((28, 45, "massive victory"), (25, 27, "major victory"), (15, 24, "minor victory")),
        *((6, 14, "minor defeat"), (3, 5, "major defeat"), (-20, 2, "massive defeat")),
    ],
)
def test_few_35_every_boundary_of_the_grades(long_game, least, most, grade):
    outcome = long_game.game._battle.sources.scenario.outcome
    assert outcome.grade(least) == outcome.grade(most) == grade


def as_value(term):
    """A term whose points are its value."""
    return {"soviet": {"points": [term | {"table": {value: value for value in range(10)}}]}}


def test_few_35_exits_on_the_first_day_count_twice():
    term = EXITS | {"double_until": "00:00 day 2"}
    soviet = "T-80 AA 2601, T-80 BB 2602, T-80 CC 2603, T-72 DD 2604"
    table = game("M113 FOE 0109", soviet, as_value(term), start="2340")
    leave(leave(table, "soviet", "AA", "DD", turn=2), "soviet", "BB", turn=3).finish()
    assert table.game.result.points == {"us": 0, "soviet": 3}


@pytest.mark.parametrize(
    ("rows", "line"),
    [("1 2 3 4", 0), ("3 4 5 6 7", 3), ("5 5 5 5 9", 5), ("2 4 4 9 9 9", 4), ("1 9 9 9 9", 1)],
)
def test_few_35_the_line_has_at_most_four_tanks_on_it_or_south_of_it(rows, line):
    tanks = ", ".join(f"M1A1 T{place} 01{row:0>2}" for place, row in enumerate(rows.split()))
    table = game(f"{tanks}, M113 APC 0209", "BTR RED 2609", as_value({"line": 4, "types": "M1A1"}))
    assert score(table.board, table.record, SOVIET) == line


@pytest.mark.parametrize(
    ("gone", "dead", "turn", "points"),
    [
        ("AA BB MG", "", 1, 5),
        ("AA BB", "", 1, 0),
        ("AA BB", "MG", 1, 5),
        ("AA MG", "BB", 1, 0),
        ("AA BB MG", "", 2, 0),
    ],
)
def test_few_35_the_bonus_for_a_whole_company(gone, dead, turn, points):
    company = {"units": {"BMP-2": "AA BB", "BTR": "MG"}, "set_up": "2605"}
    term = {"company": 2, "types": "BMP-2", "forces": ["first", "force 0"], "by": 1, "bonus": 5} | EAST
    soviet = side("BMP-2 CC 2609", reserve=False, forces={"first": company})
    table = game("M113 FOE 0101", soviet, {"soviet": {"points": [term]}}).kill(*dead.split())
    leave(table, "soviet", *gone.split(), turn=turn)
    assert score(table.board, table.record, SOVIET) == points


def with_hinds(**terms):
    soviet = side("BTR RED 2609", forces={"hinds": {"units": {"Mi-24": "HIND"}, "enter": "east edge"}})
    return game("M113 FOE 0101", soviet, {"soviet": {"points": [{"transfer": "Mi-24", "bonus": 5}]}}, **terms)


@pytest.mark.parametrize(
    ("answer", "status", "points"), [("choice 0", Status.WITHDRAWN, 5), ("pass", Status.WAITING, 0)]
)
def test_few_35_the_hinds_are_given_up_on_the_first_turn_or_never(answer, status, points):
    table = with_hinds()
    assert Table(Game.from_dict(table.game.view(None).to_dict())).decision == "transfer"
    assert table.do(answer).next_turn().decision != "transfer"
    assert (table["HIND"].status, score(table.board, table.record, SOVIET)) == (status, points)


def test_few_35_the_transfer_waits_for_flying_weather():
    table = with_hinds(options={"weather": "fog", "weather_stops_flight": True})
    assert table.decision != "transfer"
    table.flow.shared.sky = Sky.CLEAR
    assert table.next_turn().decision == "transfer"


@pytest.mark.parametrize(
    ("price", "winner", "grade"),
    [(0, "us", "massive victory"), (-14, None, "minor victory"), (-30, "soviet", "massive defeat")],
)
def test_few_35_the_difference_in_points_after_prices_picks_the_winner(price, winner, grade):
    table = game(
        "M1A1 FOE 0101", "T-80 RED 2609", LONG_GAME | {"us": LONG_GAME["us"] | {"price": price}}, turns=1
    )
    assert score(table.board, table.record, US) == 30 + price
    table.finish()
    result = table.game.result
    assert (result.winner, result.ending, result.points) == (
        winner,
        "points",
        {"us": 30 + price, "soviet": 16},
    )
    assert result.grades == {"us": grade, "soviet": "minor victory"}
    assert Game.from_dict(table.game.view(None).to_dict()).result == result


@pytest.mark.parametrize(
    ("outcome", "message"),
    [
        ({}, "nobody can win"),
        ({"us": {"wins": [{"exit": 1}]}}, "needs `through`"),
        ({"us": {"wins": [{"hold": "0101", "destroy": 1}]}}, "exactly one of"),
        ({"us": {"wins": [{"hold": "0101", "by": 2}]}}, "by does not go with hold"),
        ({"us": {"wins": [{"destroy": "half"}]}}, "is not an amount"),
        ({"us": {"wins": [{"destroy": "survivors"}]}}, "cannot take survivors"),
        ({"us": {"wins": [{"destroy": 1, "types": "T-62"}]}}, "matches no soviet unit"),
        ({"us": {"wins": [{"destroy": 1, "forces": "tanks"}]}}, "has no force tanks"),
        ({"us": {"wins": [{"destroy": 1, "bonus": 5}]}}, "move it to `points`"),
        ({"us": {"points": [{"destroy": 1}]}}, "needs its `bonus`"),
        (LONG_GAME | {"otherwise": "us"}, "the higher score wins"),
    ],
)
def test_terms_that_make_no_sense_are_refused(outcome, message):
    with pytest.raises(ContentError, match=message):
        game("M113 FOE 0101", "BTR RED 2609", outcome)


def test_terms_need_their_option():
    with pytest.raises(ContentError, match="needs the option victory_points"):
        game("M1 TANK 0101", "BTR RED 2609", RACE, options={"victory_points": False})
