"""Who wins a battle with bought forces."""

import pytest

from tests.rules.kit import MOVE, Table
from ty_env import Game
from ty_env.content import battle_from_document

MAP = {
    "terrain": ". T . . . . . . . .\n" + ". . . . . . . . . .\n" * 2 + ". T . T . . . . . .\n",
    "towns": {"Ober": "0201", "Nieder": "0204", "Neu": "0404"},
    "hills": {"Hill": "0402"},
}


def bought(attack, defence, tanks=2):
    """Soviet tank platoons, at 12 points each, against US infantry that costs 19.6."""
    sides = {
        "soviet": {"purchase": {"mission": attack, "buy": {"T-72 platoon": tanks}}},
        "us": {"purchase": {"mission": defence, "buy": {"Infantry platoon": 2}, "quality": "excellent"}},
    }
    scenario = {"map": MAP, "attacker": "soviet", "size": "medium", "turns": 2, "special_rules": False}
    table = Table(Game(battle_from_document(scenario | sides), seed=0))
    return table.until("soviet", MOVE, turn=1)


def names(table, side):
    return [name for name in table.indices if table[name].side == side and table.state(name) == "unhurt"]


def seize(table, *hexes):
    for name, hex in zip(names(table, 1), hexes, strict=False):
        table.put(name, table.map.hex(hex))
    return table


def leave(table, count):
    for name in names(table, 1)[:count]:
        table.put(name, table.map.hex("0102")).move(name, "exit")
    return table


@pytest.mark.parametrize(
    ("mission", "hexes", "winner"),
    [
        ("seize villages", ["0201"], "us"),
        ("seize villages", ["0201", "0204"], "soviet"),
        ("seize hills", ["0402"], "soviet"),
        ("seize hills", ["0201", "0204"], None),
    ],
)
def test_dyo_2_and_rul_68_half_of_the_sites_named_are_seized_and_hold_fails_for_either_kind(
    mission, hexes, winner
):
    assert seize(bought(mission, "hold"), *hexes).finish() == (winner, 2)


def test_rul_68_a_site_with_a_defender_in_it_is_not_seized():
    table = seize(bought("seize hills", "hold"), "0402")
    assert table.put(names(table, 0)[0], table.map.hex("0402")).finish() == ("us", 2)


@pytest.mark.parametrize("defence", ["hold", "delay"])
@pytest.mark.parametrize(("exits", "winner"), [(2, "us"), (3, "soviet")])
def test_dyo_2_and_rul_68_half_of_the_force_must_break_through(defence, exits, winner):
    assert leave(bought("break", defence), exits).finish() == (winner, 2)


@pytest.mark.parametrize(("tanks", "winner"), [(2, "soviet"), (7, "us")])
def test_dyo_10_when_both_succeed_the_larger_share_unspent_wins(tanks, winner):
    assert seize(bought("seize hills", "delay", tanks), "0402").finish() == (winner, 2)


def test_rul_68_equal_shares_draw():
    table = seize(bought("seize hills", "delay"), "0402")
    table.sides["us"].orders.unspent = table.sides["soviet"].orders.unspent
    assert table.finish() == (None, 2)


def test_dyo_2_contain_needs_the_defender_to_hesitate():
    table = bought("contain", "hold", tanks=1)
    assert table.copy().finish() == ("us", 2)
    assert table.kill(next(name for name in names(table, 0) if table[name].points)).finish() == ("soviet", 2)


def test_dyo_10_a_defender_that_is_wiped_out_does_not_win_on_points():
    table = seize(bought("seize hills", "delay", tanks=7), "0402")
    assert table.kill(*names(table, 0)).finish() == ("soviet", 1)


def test_dyo_10_a_mission_counts_a_hesitation_from_the_player_turn_that_ends_the_battle():
    table = bought("contain", "hold", tanks=1)
    table.kill(next(name for name in names(table, 0) if table[name].points))
    assert leave(table, 3).finish() == ("soviet", 1)
