import pytest

from ty_env.content import EIGHT, load_battle, scenarios, summary
from ty_env.content.shipped import base_ids
from ty_env.engine.records.codes import Aim, Direction, Edge, Loading, Status

YANKEE = {"M1": 10, "M113": 4, "US infantry": 4, "ITV": 2, "FISTV": 1}
MECH = {"M113": 18, "US infantry": 18}
BMPS = {"BMP-1": 10, "BMP-2": 2}
SPECIALS = {"ACRV": 1, "BTR": 1, "ZSU-23-4": 1, "MTU": 1, "T-72-PT": 1}
SURVIVORS = {"M1": 4, "M113": 2, "US infantry": 6, "dummy": 4}
LOG = {"Soviet infantry": 8, "BTR": 2, "T-72": 2, "T-62": 3, "dummy": 3}

FORCES = {
    ("to_the_rescue", "us"): {"M3": 2, "US infantry": 2, "M1": 2},
    ("to_the_rescue", "soviet"): {"T-72": 3, "BMP-1": 3, "Soviet infantry": 3},
    ("objective_log", "us"): YANKEE,
    ("objective_log", "soviet"): LOG,
    ("langen_gap", "us"): {"M1": 12, **MECH, "M3": 5, "ITV": 6, "dummy": 5},
    ("langen_gap", "soviet"): {"T-72": 31},
    ("first_blood", "us"): {**YANKEE, "M3": 2, "dummy": 4},
    ("first_blood", "soviet"): {"T-72": 10, "Soviet infantry": 11, **BMPS, **SPECIALS},
    ("warthogs", "us"): {"M1": 8, "M113": 4, "US infantry": 4, "dummy": 2, "A-10": 2, "Bannon": 1},
    ("warthogs", "soviet"): {"T-72": 21},
    ("hill_214", "us"): SURVIVORS,
    ("hill_214", "soviet"): {"T-72": 4, "BTR": 11, "Soviet infantry": 31, "Grenade launcher": 3},
    ("surprise", "us"): {"M1": 13, **MECH, "AH-64": 1, "Bannon": 1},
    ("surprise", "soviet"): {"T-72": 10, "Mi-24": 1},
    ("race_to_the_bridge", "us"): {"M1": 14, "M3": 5, "M113": 4, "US infantry": 4, "FISTV": 1, "Bannon": 1},
    ("race_to_the_bridge", "soviet"): (
        {"T-72": 9, "Soviet infantry": 11, "BMP-1": 4, "BTR": 3, "BRDM-AT": 1, "ZSU-23-4": 1}
    ),
    ("objective_log.hidden_platoon", "soviet"): {**LOG, "T-72": 5, "dummy": 6},
    ("langen_gap.full_regiment", "soviet"): {"T-72": 31, "Soviet infantry": 10, **BMPS},
    ("first_blood.air_support", "soviet"): {
        "T-72": 10,
        "Soviet infantry": 11,
        **BMPS,
        **SPECIALS,
        "SU-25": 2,
    },
    ("first_blood.tank_battalion", "soviet"): {"T-72": 31, "Soviet infantry": 11, **BMPS, **SPECIALS},
    ("warthogs.air_defense", "soviet"): {"T-72": 21, "ZSU-23-4": 1, "dummy": 1},
    ("warthogs.rifle_company", "soviet"): {
        "T-72": 21,
        "BTR": 11,
        "Soviet infantry": 10,
        "Grenade launcher": 1,
    },
    ("hill_214.stragglers", "us"): {"M1": 10, "M113": 4, "US infantry": 7, "ITV": 2, "dummy": 8, "Bannon": 1},
    ("surprise.ambush", "soviet"): {"T-72": 13, "Mi-24": 1, "dummy": 6},
}
NO_GUNS = (0, 0, [0] * 6)
# Attacker, turns, night, early victory; then for each side: leader points, hesitation, break; and batteries,
# cap, and HE, ICMDP, smoke, FASCAM, chemical, Copperhead.
TERMS = {
    1: (1, 8, False, False, (0, 0, 0), (0, 0, 0), NO_GUNS, NO_GUNS),
    2: (
        0,
        8,
        False,
        False,
        (19, 6, 12),
        (12, 4, 8),
        (2, 12, [10, 4, 0, 0, 0, 0]),
        (1, 8, [8, 0, 0, 0, 0, 0]),
    ),
    3: (
        1,
        20,
        True,
        True,
        (46, 16, 31),
        (15, 5, 9),
        (2, 20, [15, 8, 0, 4, 0, 0]),
        (3, 8, [8, 0, 6, 0, 0, 0]),
    ),
    4: (
        1,
        10,
        False,
        True,
        (19, 7, 13),
        (12, 4, 8),
        (1, 12, [10, 10, 0, 0, 0, 0]),
        (3, 20, [12, 0, 6, 0, 5, 0]),
    ),
    5: (1, 12, False, False, (19, 7, 13), (12, 4, 8), NO_GUNS, NO_GUNS),
    6: (1, 8, True, True, (10, 4, 7), (18, 0, 0), NO_GUNS, (1, 10, [10, 0, 0, 0, 0, 0])),
    7: (1, 8, False, False, (43, 15, 29), (3, 0, 0), NO_GUNS, NO_GUNS),
    8: (0, 10, False, True, (25, 9, 17), (12, 0, 0), (2, 12, [6, 6, 6, 3, 0, 2]), NO_GUNS),
}


def both(rows, scenario, **options):
    battle = load_battle(scenario, options=options)
    return rows(battle, "us"), rows(battle, "soviet")


def test_the_eight_come_first_and_have_numbers():
    assert tuple(scenarios()[:8]) == EIGHT == tuple(load_battle(number).id for number in range(1, 9))
    assert set(base_ids()) == {id for id, _ in FORCES}
    assert load_battle("4.Air Support") is load_battle("first_blood.air_support")


@pytest.mark.parametrize(("scenario", "side"), FORCES)
def test_forces_are_as_printed(rows, scenario, side):
    assert rows(load_battle(scenario), side).counts == FORCES[scenario, side]


@pytest.mark.parametrize("number", TERMS)
def test_rul_56_terms_morale_and_artillery_are_as_printed(rows, number):
    board, sides = load_battle(number).board, both(rows, number)
    guns = [(side.orders.batteries, side.orders.salvoes, side.orders.stock[:]) for side in sides]
    terms = (board.attacker, board.turns, board.options.night, board.early_victory)
    assert (*terms, *(side.morale for side in sides), *guns) == TERMS[number]


def test_works_are_as_printed(rows):
    works = {(n, side.side): side.orders.works[:] for n in range(1, 9) for side in both(rows, n)}
    assert {key: stock for key, stock in works.items() if any(stock)} == {
        (2, 1): [3, 0, 0, 0],
        (3, 0): [4, 2, 1, 0],
        (4, 0): [3, 0, 0, 0],
        (6, 0): [5, 0, 0, 1],
    }


def test_goals_are_as_printed():
    def goals(number):
        board = load_battle(number).board
        return [(goal.aim, goal.count, goal.ratio) for goal in board.goals[: board.goal_count]]

    clear = (Aim.CLEAR, 0, 0)
    assert [goals(number) for number in range(1, 9)] == [
        [clear],
        [clear, clear],
        [clear, (Aim.EXIT, 5, 0)],
        [(Aim.EXIT_RATIO, 1, 2)],
        [(Aim.OCCUPY, 2, 0)],
        [clear],
        [(Aim.KILL_RATIO, 2, 2)],
        [(Aim.HOLD, 1, 0)],
    ]


def test_mor_1_leaders_cost_by_rank_and_mor_2_the_troop_leads(rows):
    us, soviet = both(rows, "first_blood")
    tanks = {("M1", "Y66"): 6, ("M1", "Y55"): 4, ("M1", "Y21"): 3, ("M1", "Y31"): 3}
    assert us.leaders == tanks | {("US infantry", "Y11"): 3}
    assert soviet.leaders == {
        ("Soviet infantry", "002"): 6,
        ("T-72", "101"): 3,
        ("Soviet infantry", "501"): 3,
    }


def test_ban_2_the_commanders_points_go_with_bannon(rows):
    us, _ = both(rows, "first_blood", bannon=True)
    bannon, tank = us.get("Bannon", "Bannon"), us.get("M1", "Y66")
    assert (bannon.points, tank.points, bannon.status) == (6, 0, Status.RIDING)
    assert (bannon.partner, tank.partner) == (us.units.index(tank), us.units.index(bannon))


@pytest.mark.parametrize("number", range(1, 9))
def test_rul_2_special_rules_start_with_scenario_5(number):
    battle = load_battle(number)
    switches = ("command_control", "copperhead", "bannon", "long_range_small_arms", "limited_ammo")
    assert [battle.options[name] for name in switches] == [number >= 5] * 5
    assert battle.board.options.command_control == battle.board.options.limited_ammo == (number >= 5)
    assert battle.board.options.concealment == (number > 1)


def test_rul_53_ids(rows):
    assert ("M1", "B11") in both(rows, 8)[0].leaders
    assert "Y22" not in both(rows, 7)[0].ids("M1")
    company = ["01", "11", "12", "13", "21", "22", "23", "31", "32", "33"]
    assert both(rows, 4)[1].ids("BMP-1") == ["5" + end for end in company]
    assert sorted(both(rows, 6)[1].ids("Grenade launcher")) == ["402", "502", "602"]


def test_rul_54_edges_wind_loading_and_works(rows):
    assert [side.army.edge for side in both(rows, 4)] == [Edge.WEST, Edge.EAST]
    assert [side.army.edge for side in both(rows, 5)] == [Edge.SOUTH, Edge.NORTH]
    assert load_battle(4).board.wind == Direction.E
    us, _ = both(rows, 4)
    troop = us.get("US infantry", "Y12")
    assert (troop.loading, troop.status) == (Loading.FREE, Status.UNPLACED)
    assert us.units[troop.home] is us.units[us.units.index(us.get("M113", "Y12"))]
    assert us.army.works_zone == troop.zone


def test_rul_55_distances_include_their_limits(rows):
    _, soviet = both(rows, 4)
    width = soviet.battle.map.width
    assert {at % width for at in soviet.zone(soviet.get("ACRV", "901").zone)} == set(range(width - 5, width))
    us, soviet = both(rows, 7)
    assert {at // width for at in us.zone(us.get("M1", "Y21").zone)} == set(range(32 - 7))
    assert min(us.zone(us.get("M113", "Y11").zone)) // width == 32 + 7
    _, soviet = both(rows, 1)
    ground = soviet.battle.map
    away = {
        min(ground.distance(at, town) for town in ground.place("Eschbach").hexes)
        for at in soviet.zone(soviet.units[0].zone)
    }
    assert away == set(range(1, 11))


def test_the_relief_enters_by_a_secret_edge(rows):
    us, soviet = both(rows, 1)
    ground, tank = us.battle.map, us.get("M1", "Y22")
    assert (tank.status, us.army.edge_choices) == (Status.WAITING, 1 << Edge.WEST | 1 << Edge.NORTH)
    assert us.zone(tank.zone) == {*ground.edge(Edge.WEST), *ground.edge(Edge.NORTH)}
    assert us.get("US infantry", "Y12").loading == Loading.ON_FOOT
    assert soviet.get("Soviet infantry", "511").status == Status.RIDING
    assert [unit.in_position for unit in us.units] == [True] * 4 + [False] * 2
    assert not any(unit.anonymous for unit in us.units)


def test_rul_57_units_and_dummies_count_toward_each_three(rows):
    _, soviet = both(rows, 2)
    assert [quota.count for quota in soviet.army.quotas[: soviet.army.quota_count]] == [3, 3, 3]
    assert [unit.in_quota for unit in soviet.units] == [not unit.points for unit in soviet.units]
    lemm = set(soviet.battle.map.place("Lemm").hexes)
    assert (
        soviet.zone(soviet.army.quotas[0].zone)
        == soviet.zone(soviet.get("Soviet infantry", "401").zone)
        == lemm
    )


def test_first_blood_counts_vehicles_and_only_loaded_bmp_1s(rows):
    _, soviet = both(rows, 4)
    battle = soviet.battle
    worth = {
        name: (kind.exit_worth, kind.loaded_exit_worth)
        for name, kind in zip(battle.kind_names, battle.board.kinds, strict=False)
    }
    assert [worth[name] for name in ("BMP-1", "BMP-2", "T-72", "Soviet infantry")] == [
        (0, 1),
        (1, 1),
        (1, 1),
        (0, 0),
    ]
    assert battle.kind_names[battle.board.goals[0].kind] == "M1"
    assert soviet.id(battle.opening.units[soviet.get("Soviet infantry", "002").partner]) == "411"


def test_rul_63_scenario_8_has_the_fistv_an_engineer_and_fifteen_elements(rows):
    us, soviet = both(rows, 8)
    assert us.get("FISTV", "YFS").status == Status.WAITING
    assert [soviet.id(unit) for unit in soviet.units if unit.engineer] == ["401"]
    assert (us.battle.board.demolition_hex,) == us.battle.map.place("Saale bridge").hexes
    assert sum(unit.grouped and unit.home < 0 for unit in soviet.units) == 15
    assert (soviet.army.group_size, soviet.army.group_gap, soviet.army.first_groups) == (3, 8, 2)


@pytest.mark.parametrize(
    ("variant", "morale", "waves"),
    [
        ("langen_gap.full_regiment", (18, 6, 12), 3),
        ("first_blood.tank_battalion", (24, 8, 16), 1),
        ("warthogs.rifle_company", (15, 5, 10), 1),
    ],
)
def test_rul_66_added_leaders_raise_the_thresholds(rows, variant, morale, waves):
    _, soviet = both(rows, variant)
    assert (soviet.morale, soviet.army.waves) == (morale, waves)


@pytest.mark.parametrize(
    ("variant", "side", "draws", "real_lots", "lots"),
    [
        ("objective_log.hidden_platoon", "soviet", 1, 1, 2),
        ("warthogs.air_defense", "soviet", 1, 1, 2),
        ("surprise.ambush", "soviet", 1, 1, 3),
        ("hill_214.stragglers", "us", 5, 11, 15),
    ],
)
def test_rul_66_drawn_counters_wait_in_the_cup_and_start_anonymous(
    rows, variant, side, draws, real_lots, lots
):
    force = rows(load_battle(variant), side)
    cup = [unit for unit in force.units if unit.lot]
    assert (force.army.draws, force.army.lots, force.army.drawn_morale) == (draws, lots, side == "us")
    assert {unit.lot for unit in cup} == set(range(1, lots + 1))
    assert len({unit.lot for unit in cup if force.type(unit) != "dummy"}) == real_lots
    assert all(unit.status == Status.ABSENT and unit.anonymous for unit in cup)


def test_rul_66_every_soviet_is_anonymous_when_the_zsu_may_be_a_bluff(rows):
    assert all(unit.anonymous and unit.in_position for unit in both(rows, "warthogs.air_defense")[1].units)
    assert not any(unit.anonymous for unit in both(rows, "warthogs")[1].units)


def test_a_summary_gives_forces_morale_and_artillery():
    facts = summary(4)
    us = facts["sides"]["us"]
    assert (facts["title"], facts["turns"], facts["data_hash"]) == (
        "First Blood",
        10,
        load_battle(4).data_hash,
    )
    assert us["morale"] == {"total": 19, "hesitation": 7, "break": 13, "follows_draw": False}
    assert us["artillery"] == {"batteries": 1, "limit": 12, "salvoes": {"he": 10, "icmdp": 10}}
    assert us["forces"][0]["units"]["ITV"] == ["YT1", "YT2"]
    assert facts == summary(load_battle(4))
