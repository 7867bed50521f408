import hashlib
import json

import pytest

from ty_env import Game
from ty_env.content import ContentError, is_test_battle, load_battle, summary
from ty_env.content.custom.generator import SHAPES, generated_scenario
from ty_env.content.custom.purchases import checked_purchase
from ty_env.content.landscape import landscape
from ty_env.engine.records.codes import Aim, Edge, Mission, Status

HOLD = {"mission": "hold", "buy": {"Infantry platoon": 1}}
TANKS = {"us": {"M1 platoon": 1}, "soviet": {"T-72 platoon": 1}}


def force(side, buy=None, **more):
    return checked_purchase(
        {"side": side, "size": "large", "mission": "break", "buy": buy or TANKS[side]} | more
    )


def extra_cost(side, buy=(), **more):
    return (force(side, TANKS[side] | dict(buy), **more).tenths - force(side).tenths) / 10


@pytest.fixture
def bought(skirmish, rows):
    """The attacker's rows in a battle where it buys this."""

    def battle(side, buy, defence=HOLD, **more):
        other = "soviet" if side == "us" else "us"
        attack = {"forces": None, "purchase": {"mission": "break", "buy": buy} | more}
        sides = {side: attack, other: {"forces": None, "purchase": defence}}
        return rows(skirmish(attacker=side, size="large", victory=None, **sides), side)

    return battle


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"size": "small"}, "size: is small, and this battle needs large"),
        ({"mission": "hold"}, "mission: is hold, and this battle needs seize_villages or"),
        ({"side": "soviet"}, "side: is soviet, and this battle needs us"),
    ],
)
def test_dyo_1_a_force_must_fit_the_agreed_side_role_and_size(skirmish, change, message):
    attack = {"forces": None, "purchase": {"mission": "break", "buy": {"Infantry platoon": 1}} | change}
    with pytest.raises(ContentError, match=message):
        skirmish(attacker="us", size="large", us=attack)


@pytest.mark.parametrize(
    ("mission", "small"),
    [
        ("seize villages", 60),
        ("seize hills", 60),
        ("break", 60),
        ("contain", 40),
        ("hold", 30),
        ("delay", 20),
    ],
)
def test_dyo_2_the_mission_sets_the_budget(mission, small):
    assert [force("us", mission=mission, size=size).budget for size in SHAPES] == [
        small,
        2 * small,
        3 * small,
    ]


def test_dyo_2_a_force_over_budget_is_refused():
    assert force("us", mission="delay", size="small").unspent == 0
    with pytest.raises(ContentError, match="costs 21 points; a small delay mission has 20"):
        force("us", mission="delay", size="small", works={"minefields": 1})


def test_dyo_2_there_must_be_something_to_seize(bought):
    assert (
        bought("soviet", TANKS["soviet"], mission="seize villages").orders.mission == Mission.SEIZE_VILLAGES
    )
    with pytest.raises(ContentError, match="no named town to seize"):
        bought("us", TANKS["us"], mission="seize villages")


def test_dyo_3_us_prices():
    prices = {"M1 platoon": 20, "Infantry platoon": 7, "M113 platoon": 10, "M3 platoon": 18, "ITV section": 6}
    assert {name: force("us", {name: 1}).tenths / 10 for name in prices} == prices


def test_dyo_4_soviet_prices():
    platoons = {"T-62": 9, "T-72": 12, "T-72 reactive": 18, "Infantry": 3, "BTR": 6, "BMP-1": 9, "BMP-2": 6}
    prices = {f"{name} platoon": price for name, price in (platoons | {"AT-4": 6, "AT-4 BTR": 9}).items()}
    prices |= {"BRDM-AT section": 6, "ZSU-23-4": 3}
    assert {name: force("soviet", {name: 1}).tenths / 10 for name in prices} == prices
    with pytest.raises(ContentError, match="'M1 platoon' is not on this side's price list"):
        force("soviet", {"M1 platoon": 1})


def test_dyo_5_three_platoons_earn_a_headquarters_and_three_companies_a_commander(bought):
    soviet = bought("soviet", {"T-62 platoon": 5, "BTR platoon": 4}, headquarters=["BTR platoon"])
    assert soviet.leaders == {
        ("Soviet infantry", "101"): 3,
        ("T-62", "201"): 3,
        ("Soviet infantry", "301"): 3,
        ("Soviet infantry", "001"): 6,
    }
    assert soviet.counts == {"T-62": 16, "Soviet infantry": 15, "BTR": 15}
    assert len(bought("soviet", {"T-62 platoon": 8}).leaders) == 2


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"headquarters": ["T-62 platoon"]}, "not a platoon that was bought"),
        ({"headquarters": ["T-72 platoon"] * 2}, "3 platoons earn 1 headquarters, not 2"),
        ({"battalion_commander": "T-72 platoon"}, "only a Soviet force of three companies"),
    ],
)
def test_dyo_5_a_headquarters_must_be_earned_and_of_a_type_bought(change, message):
    with pytest.raises(ContentError, match=message):
        force("soviet", {"T-72 platoon": 3}, **change)


@pytest.mark.parametrize(
    ("quality", "cost", "morale"),
    [("fair", 48, (19, 4, 8)), ("good", 60, (19, 6, 12)), ("excellent", 84, (19, 8, 16))],
)
def test_dyo_6_quality_scales_the_cost_and_the_thresholds(bought, quality, cost, morale):
    assert force("us", {"M1 platoon": 3}, quality=quality).tenths == 10 * cost
    assert bought("us", {"M1 platoon": 3}, quality=quality).morale == morale


def test_dyo_6_an_exact_threshold_is_not_rounded_up(bought):
    assert bought("us", {"M113 platoon": 3}, quality="fair").morale == (15, 3, 6)


def test_dyo_7_engineering(bought):
    works = {"minefields": 1, "hidden_minefields": 3, "entrenchments": 2, "ditches": 3}
    assert {name: extra_cost("us", works={name: 1}) for name in works} == works
    assert (extra_cost("us", {"Bridgelayer": 1}), extra_cost("us", rollers={"M1": 1})) == (5, 2)
    us = bought("us", {"M1 platoon": 1, "Bridgelayer": 1}, rollers={"M1": 1})
    assert us.counts == {"M1": 3, "M1 roller": 1, "AVLB": 1}
    assert us.get("AVLB", "E01").bridge == 1
    with pytest.raises(ContentError, match="5 rollers, but only 4 such tanks"):
        force("us", rollers={"M1": 5})


def test_dyo_8_artillery(bought):
    salvoes = {"HE": 1, "smoke": 2, "ICMDP": 3, "Copperhead": 3, "FASCAM": 6, "chemical": 6}
    assert {name: extra_cost("us", artillery={"salvoes": {name: 1}}) - 10 for name in salvoes} == salvoes
    assert extra_cost("soviet", artillery={"batteries": 3, "salvoes": {}}) == 16
    soviet = bought("soviet", TANKS["soviet"], artillery={"batteries": 2, "salvoes": {"HE": 4, "ICMDP": 1}})
    assert (soviet.counts["ACRV"], soviet.orders.batteries, soviet.orders.salvoes) == (1, 2, 5)
    with pytest.raises(ContentError, match="salvoes need a battery"):
        force("us", artillery={"batteries": 0, "salvoes": {"HE": 1}})


def test_dyo_9_one_helicopter_and_one_aircraft(bought):
    prices = {("us", "AH-64"): 20, ("us", "A-10"): 15, ("soviet", "Mi-24"): 20, ("soviet", "SU-25"): 10}
    assert {(side, name): extra_cost(side, {name: 1}) for side, name in prices} == prices
    us = bought("us", {"M1 platoon": 1, "AH-64": 1, "A-10": 1})
    assert [unit.status for unit in us.units[-2:]] == [Status.AWAITED] * 2
    with pytest.raises(ContentError, match="one helicopter and one aircraft"):
        extra_cost("us", {"A-10": 2})


def test_dyo_10_the_orders_hold_the_mission_and_the_share_unspent(bought):
    orders = bought("us", {"M1 platoon": 3}, mission="contain").orders
    assert (orders.mission, orders.unspent) == (Mission.CONTAIN, 0.5)


def test_rul_67_organisation(bought):
    us = bought("us", {"M1 platoon": 1, "M113 platoon": 2, "ITV section": 1})
    assert us.counts == {"M1": 6, "US infantry": 8, "M113": 8, "ITV": 2, "Bannon": 1}
    assert {id: points for (_, id), points in us.leaders.items()} == {
        "Bannon": 6,
        "Y55": 4,
        "Y11": 3,
        "Y21": 3,
        "Y31": 3,
    }
    assert bought("us", {"ITV section": 3}).leaders == {("ITV", "S01"): 6}
    assert bought("soviet", {"T-72 platoon": 2, "ZSU-23-4": 1}).leaders == {("T-72", "111"): 3}


def test_rul_67_quality_leaves_support_alone_and_two_salvoes_are_for_the_us():
    assert force("soviet", {"Infantry platoon": 1, "SU-25": 1}, quality="fair").tenths == 124
    for salvo in ("FASCAM", "Copperhead"):
        with pytest.raises(ContentError, match="only the US may buy"):
            force("soviet", artillery={"salvoes": {salvo: 1}})


def test_rul_68_defaults(bought):
    soviet = bought("soviet", {"BTR platoon": 1})
    battle, board = soviet.battle, soviet.battle.board
    assert (board.turns, board.options.night, board.missions, board.options.command_control) == (
        10,
        False,
        True,
        True,
    )
    assert {at % 8 for at in soviet.zone(soviet.units[0].zone)} == {4, 5, 6, 7}
    goals = [(goal.aim, soviet.zone(goal.zone)) for goal in board.goals[: board.goal_count]]
    places = [set(battle.map.place(name).hexes) for name in ("Dorf", "Hill 1")]
    assert goals == [
        (Aim.VILLAGE, places[0]),
        (Aim.SUMMIT, places[1]),
        (Aim.EXIT, set(battle.map.edge(Edge.WEST))),
    ]
    assert board.kinds[battle.kind_names.index("BTR")].loaded_exit_worth == 2


def test_the_board_is_the_same_whatever_is_bought(bought):
    plain = bought("soviet", {"T-62 platoon": 1}).battle
    defence = {"mission": "delay", "buy": {"M1 platoon": 1, "A-10": 1}, "works": {"hidden_minefields": 2}}
    support = {"mission": "seize hills", "quality": "excellent", "artillery": {"salvoes": {"HE": 3}}}
    lavish = bought("soviet", {"BMP-1 platoon": 4, "Mi-24": 1}, defence, **support).battle
    assert plain.openings.array.tobytes() != lavish.openings.array.tobytes()
    assert plain.boards.array.tobytes() == lavish.boards.array.tobytes()
    assert (plain.zone_names, plain.goal) == (lavish.zone_names, lavish.goal)
    assert summary(plain)["sides"] == summary(lavish)["sides"]


@pytest.mark.parametrize("size", SHAPES)
def test_generated_battles_are_legal_varied_and_well_spent(size):
    battles = [summary(f"generated.{size}.{number}", secrets=True) for number in range(20)]
    sides = [side for battle in battles for side in battle["sides"].values()]
    assert {battle["attacker"] for battle in battles} == {"us", "soviet"}
    assert len({side["mission"] for side in sides}) == 6
    assert len({side["quality"] for side in sides}) == 3
    assert all(0.9 * side["budget"] <= side["cost"] <= side["budget"] for side in sides)


@pytest.mark.parametrize(
    ("size", "number", "seed", "digest"),
    [
        ("small", 0, 0, "6ddb7abef532"),
        ("medium", 7, 22, "3899b13032ff"),
        ("large", 1000000, 3000002, "3da750d4b5ff"),
    ],
)
def test_a_number_gives_the_same_battle_everywhere(size, number, seed, digest):
    scenario = generated_scenario(size, number)
    assert scenario.pop("map") == landscape(*SHAPES[size], seed)
    assert hashlib.sha256(json.dumps(scenario).encode()).hexdigest()[:12] == digest


def test_numbers_from_a_million_are_the_test_set():
    ids = ["generated.small.999999", "generated.small.1000000", "Generated.LARGE.01000000", "first_blood", 4]
    assert list(map(is_test_battle, ids)) == [False, True, True, False, False]
    assert load_battle("Generated.Small.007").id == "generated.small.7"


def test_either_nation_can_win_a_generated_battle_in_either_role():
    battles = [load_battle(f"generated.small.{number}") for number in range(40)]
    ends = {(battle.board.attacker, Game(battle, seed=1).playout("greedy", 1).winner) for battle in battles}
    assert ends >= {(0, "us"), (0, "soviet"), (1, "us"), (1, "soviet")}
