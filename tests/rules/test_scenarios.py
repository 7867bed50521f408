"""The rulings on the printed scenarios. Hexes are found by the maps' place names, and units stood there."""

from itertools import combinations

import pytest

from tests.rules.kit import FIRST, MOVE, Table
from ty_env import Game
from ty_env.engine.records.codes import Category, Edge, Status

STILL = {"command_control": False}


def begun(scenario, seed=0, options=STILL, at_random=False):
    table = Table(Game(scenario, seed, options=options))
    while table.flow.turn == 0:
        legal = table.game.legal_actions()
        table.game.apply(legal[(seed * 7919 + 31 * len(legal) // 50) % len(legal)] if at_random else legal[0])
    return table


def units(table, side, kind=None, status=Status.ON_MAP):
    found = (name for name in table.indices if table[name].side == side and table[name].status == status)
    return [name for name in found if kind in (None, table.kind(table[name]))]


def place(table, name):
    return table.map.place(name).hexes


def gap(table, hex, name):
    return min(table.map.distance(hex, other) for other in place(table, name))


def away(table, side, hex):
    """Send a side's whole force out of the way."""
    for name in units(table, side):
        table.put(name, hex)
    return table


def leave(table, *names):
    edge = next(hex for hex in table.map.edge(Edge.WEST))
    for name in names:
        table.put(name, edge).move(name, "exit")
    return table


@pytest.mark.parametrize(("scenario", "early"), list(zip(range(1, 9), "00110101", strict=True)))
def test_rul_56_which_scenarios_can_be_won_early(scenario, early):
    assert Game(scenario, 0)._battle.board.early_victory == bool(int(early))


def test_rul_56_scenario_1_is_judged_at_the_end_and_scenario_6_at_once():
    rescue = begun("to_the_rescue")
    assert rescue.kill(*units(rescue, 0)).finish() == ("soviet", 8)
    hill = begun("hill_214")
    far = max(range(hill.map.size), key=lambda hex: gap(hill, hex, "Hill 214"))
    assert away(hill, 0, far).finish() == ("soviet", 1)


@pytest.mark.parametrize("seed", range(4))
def test_rul_57_each_commander_has_three_counters_of_his_own(seed):
    table = begun("objective_log", seed, at_random=True)
    counters = [unit for unit in map(table.__getitem__, table.indices) if unit.in_quota]
    zones = ("Lemm", 0), ("Hill 190", 4), ("Hill 214", 4)
    for count in (1, 2, 3):
        for some in combinations(zones, count):
            assert sum(any(gap(table, c.hex, name) <= n for name, n in some) for c in counters) >= 3 * count


def test_rul_57_both_hills_must_be_clear_at_the_end():
    table = begun("objective_log")
    far = max(range(table.map.size), key=lambda hex: min(gap(table, hex, f"Hill {n}") for n in (190, 214)))
    assert away(table, 1, far).copy().finish() == ("us", 8)
    for hill in ("Hill 190", "Hill 214"):
        assert table.copy().put("711", place(table, hill)[0]).finish() == ("soviet", 8)


def test_rul_58_a_broken_wave_is_replaced_whole_and_the_last_one_loses():
    table = leave(begun("langen_gap").until("soviet", MOVE), "111").kill("001", "101").until("us", MOVE)
    assert len(units(table, 1)) == 31
    soviet, wrecks = table.next_turn().sides["soviet"], table.marked("wreck")
    assert (len(units(table, 1)), soviet.losses, soviet.hesitated, soviet.exits) == (31, 0, False, 1)
    assert (table.flow.turn, bool(wrecks)) == (2, True)
    assert table.kill("001", "101").finish() == ("us", 2)


def test_rul_58_five_must_exit_and_langen_and_its_neighbours_be_clear():
    table = begun("langen_gap").until("soviet", MOVE)
    rings = {gap(table, hex, "Langen"): hex for hex in range(table.map.size)}
    leave(away(table, 0, rings[2]), "111", "112", "113", "121")
    assert table.copy().next_turn().outcome is None
    assert leave(table, "122").copy().put("Y21", rings[1]).next_turn().outcome is None
    assert table.next_turn().outcome == ("soviet", 1)


def test_rul_59_two_vehicles_exit_for_each_m1_that_is_not_destroyed():
    table = begun("first_blood").until("soviet", MOVE)
    table.sides["us"].orders.breaking = 99
    table.kill(*units(table, 0, "M1")[1:])[units(table, 0, "M1")[0]].damaged = True
    table.put("511", table.map.size - 1).move("511", "dismount")["511"].done = False
    assert leave(table, "111", "511").copy().next_turn().outcome is None
    assert leave(table, "512").next_turn().outcome == ("soviet", 1)


def test_rul_59_with_no_m1_left_one_vehicle_must_still_exit():
    table = begun("first_blood")
    table.kill(*units(table, 0, "M1")).until("soviet", MOVE, turn=2)
    assert leave(table, "111").finish() == ("soviet", 2)


def test_rul_60_two_units_in_korberg_win_though_damaged_and_contested():
    table = begun("warthogs")
    summits = [place(table, hill)[0] // table.map.width for hill in ("Hill 219", "Hill 221")]
    assert max(table[name].hex // table.map.width for name in units(table, 1)) < min(summits)
    town = place(table, "Korberg")[0]
    assert table.put("Y21", town).put("111", town).copy().finish() == ("us", 12)
    table.put("112", town)["112"].damaged = True
    assert table.finish() == ("soviet", 12)


def test_rul_61_a_company_without_its_commander_moves_only_within_two_of_002():
    table = begun("hill_214")
    rings = {table.map.distance(hex, table["002"].hex): hex for hex in range(table.map.size)}
    table.put("511", rings[2]).put("512", rings[3]).put("611", rings[3]).kill("501")
    movers = table.copy().until("soviet", MOVE).options
    assert ("511" in movers, "512" in movers, "611" in movers) == (True, False, True)
    assert "511" not in table.kill("002", "101", "601").until("soviet", MOVE).options
    assert (table.next_turn().outcome, table.sides["soviet"].hesitated) == (None, False)


@pytest.mark.parametrize(
    ("losses", "winner"),
    [
        ("Y23", "us"),
        ("Y23 Y24", "soviet"),
        ("Y23 Y24 Y32 311 312", "us"),
        ("Y23 Y24 Y32 AH1 311 312", "soviet"),
    ],
)
def test_rul_62_two_kills_at_least_and_two_for_each_loss(losses, winner):
    table = begun("surprise").put("AH1", 0)
    table["Y33"].damaged = True
    assert table.kill(*losses.split()).finish() == (winner, 8)


def test_rul_63_the_fistv_can_guide_scenario_8s_copperheads():
    table = begun("race_to_the_bridge").kill("401")
    table["301"].concealed = False
    table.put("YFS", table["301"].hex).next_turn()
    assert "gun 301" in table.do("YFS", table.at("301")).options


@pytest.mark.parametrize("seed", range(4))
def test_rul_64_five_groups_of_three_stand_close_and_eight_from_all_others(seed):
    table = begun("race_to_the_bridge", seed, at_random=True)
    placed = [table[name] for name in units(table, 1)]
    for a, b in combinations(placed, 2):
        hexes = table.map.distance(a.hex, b.hex)
        assert hexes >= 8 if a.group != b.group else hexes <= (2 if a.grouped else 6)
    vehicles = [unit for unit in placed if unit.grouped and unit.category == Category.VEHICLE]
    assert sorted(unit.group for unit in vehicles) == sorted([*range(5)] * 3)
    assert sum(unit.hex in place(table, "map 1") for unit in vehicles) >= 6


@pytest.mark.parametrize(
    ("hexes", "dice", "outcome"), [(1, [6], ("soviet", 1)), (1, [5], None), (2, [], None)]
)
def test_rul_65_the_engineer_beside_the_bridge_blows_it_on_a_6(hexes, dice, outcome):
    table = begun("race_to_the_bridge").until("us", MOVE)
    post = next(hex for hex in range(table.map.size) if gap(table, hex, "Saale bridge") == hexes)
    table.put("401", post).put("Y21", post).strict = True
    assert table.until("soviet", FIRST, dice=dice).outcome == outcome


def test_rul_65_no_roll_without_an_enemy_in_sight_and_no_win_on_a_shared_bridge():
    table = begun("race_to_the_bridge")
    (bridge,) = place(table, "Saale bridge")
    table.put("401", bridge).strict = True
    table.next_turn().put("Y21", bridge).next_turn(dice=[1])
    assert table.outcome is None
    assert away(table, 1, 0).finish() == ("us", 3)


@pytest.mark.parametrize(
    ("variant", "real", "share"),
    [
        ("objective_log.hidden_platoon", "121", 1 / 2),
        ("warthogs.air_defense", "801", 1 / 2),
        ("surprise.ambush", "211", 1 / 3),
    ],
)
def test_rul_66_the_secret_draws_have_their_odds(variant, real, share):
    index = Table(Game(variant, 0)).indices[real]
    drawn = sum(Game(variant, seed)._record.units[index].status != Status.ABSENT for seed in range(900))
    assert drawn / 900 == pytest.approx(share, abs=0.06)


def test_rul_66_five_stragglers_are_drawn_and_leaders_among_them_raise_secret_thresholds():
    seen = set()
    for seed in range(120):
        table = Table(Game("hill_214.stragglers", seed))
        present = [
            u for u in map(table.__getitem__, table.indices) if u.side == 0 and u.status != Status.ABSENT
        ]
        assert len({unit.lot for unit in present} - {0}) == 5
        orders = table.sides["us"].orders
        seen.add((sum(unit.points for unit in present), orders.hesitation, orders.breaking))
        assert table.game.view("soviet")._record.sides[0].orders.breaking == -1
    assert seen == {(10, 4, 7), (13, 5, 9), (16, 6, 11), (19, 7, 13)}
