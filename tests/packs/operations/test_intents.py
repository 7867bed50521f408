"""What the scripts make of terms of victory for both sides."""

import pytest

from tests.packs.operations.test_victory import EAST, WEST, game
from tests.rules.kit import Table, side
from ty_env import Game
from ty_env.content import battle_from_document
from ty_env.engine.records.codes import Status
from ty_env.scripts import ScriptPlayer

NO_ORDERS = {"force_orders": False}


def played(table):
    player = ScriptPlayer("doctrine", seed=1)
    while table.game.to_act:
        table.game.apply(player.choose(table.board, table.game.view(table.game.to_act)._record))
    return table.game.result.winner


def test_few_24_both_sides_make_for_their_own_exits():
    outcome = {"us": {"wins": [{"exit": 1} | EAST]}, "soviet": {"wins": [{"exit": 1} | WEST]}}
    table = game("M113 BLUE 1801", "BTR RED 0909", outcome, turns=5)
    assert played(table) is None
    assert table["BLUE"].status == table["RED"].status == Status.EXITED


def test_few_24_a_force_is_shared_among_the_zones_that_it_must_hold():
    outcome = {"us": {"wins": [{"hold": "0102"}, {"hold": "0809"}]}, "otherwise": "soviet"}
    assert (
        played(
            game("M113 AA 0405, M113 BB 0405", "Soviet infantry RED 2601", outcome, turns=4, attacker="us")
        )
        == "us"
    )


def test_few_24_a_raid_overruns_its_target_and_then_leaves():
    radar = {"units": {"BTR": "RADAR"}, "set_up": "0905", "immobile": True, "harmed_by": "overrun"}
    wins = [{"destroy": "all"}, {"exit": "survivors"} | WEST]
    soviet = side("", reserve=False, forces={"radar": radar})
    assert played(game("M1 TANK 0205", soviet, {"us": {"wins": wins}}, turns=6, attacker="us")) == "us"


@pytest.mark.parametrize(("options", "hex"), [({}, "2001"), (NO_ORDERS, "2609")])
def test_few_24_an_intent_steers_the_units_that_no_exit_wants(options, hex):
    exits = {"exit": 1, "types": "T-72", "through": "2601"}
    soviet = side("T-72 TANK 2405, BTR APC 2405", reserve=False, intent=[exits, {"hold": "2001"}])
    table = game("M113 FOE 0109", soviet, {"soviet": {"wins": [exits, {"hold": "2609"}]}}, 4, options)
    played(table)
    assert (table.state("TANK"), table.at("APC")) == ("exited", hex)


def test_few_23_doctrine_orders_a_late_force_out_of_the_box():
    forces = {"late": {"units": {"T-72": "TANK"}, "enter": "2605"}}
    soviet = side("", reserve=False, forces=forces, box="2605", preparation=2)
    options = {"holding_boxes": True, "order_delay": True}
    table = game("M113 FOE 0109", soviet, {"soviet": {"wins": [{"hold": "2405"}]}}, 5, options).next_turn()
    assert played(table) == "soviet"


def test_few_24_a_long_game_does_not_tempt_a_column_to_stay_in_cover():
    outcome = {"soviet": {"wins": [{"exit": 1, "through": "2605"}]}}
    table = game("US infantry FOE 0101", "T-72 TANK 2505", outcome, turns=100, woods="2505")
    assert (played(table), table.game.turn) == ("soviet", 1)


def test_few_24_a_side_with_an_exit_does_not_mine_the_road():
    road = "0105 0205 0305 0405 0505 0605 0705 0805"
    soviet = {"forces": {"tank": {"units": {"T-72": "TANK"}, "enter": "0101"}}, "set_up": "0605 0109"}
    scenario = {
        "map": {"terrain": "\n".join(["." * 8] * 9), "roads": [road]},
        "attacker": "us",
        "us": {"forces": {"tank": {"units": {"M1": "FOE"}, "enter": "0105"}}},
        "soviet": soviet | {"works": {"minefields": 1}},
        "outcome": {"us": {"wins": [{"hold": "0805"}]}, "soviet": {"wins": [{"exit": 1, "through": "0805"}]}},
        "options": {"victory_points": True},
    }
    table = Table(Game(battle_from_document(scenario), seed=0))
    table.game.apply(ScriptPlayer("doctrine").choose(table.board, table.game.view("soviet")._record))
    assert table.marked("mine") == {"0109"}
