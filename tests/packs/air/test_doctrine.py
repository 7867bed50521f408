from collections import Counter

import pytest

from benchmarks.pack_soak import soak_game
from tests.rules.kit import MOVE, PLOT, battle, side
from ty_env.engine.geometry.hexes import distance
from ty_env.engine.packs.air.records import Events
from ty_env.engine.records.codes import MAX_UNITS
from ty_env.scripts import ScriptPlayer

ALL = {"air_defence": "replaces", "air_points": True, "airborne": True, "station_time": True}
RANGERS = {"rangers": {"units": {"Ranger": "R1-R4", "TOW Hmmwv": "H1"}, "enter": "west edge"}}
AIRBORNE = {"airborne": {"forces": "rangers"}}


def follow_doctrine(table, done):
    """The orders given, by name."""
    player, orders = ScriptPlayer("doctrine", 0), Counter()
    table.strict = False
    while table.game.to_act and not done():
        view = table.game.view(table.game.to_act)
        action = player.choose(table.board, view._record)
        orders[view.order(action)["do"]] += 1
        table._apply(action)
    return orders


def drop_zones(soviet):
    us = side("FISTV EYE 0101", forces=RANGERS, air=AIRBORNE)
    goal = {"goals": [{"hold": "1605"}]}
    table = battle(us, soviet, options=ALL, attacker="us", victory=goal).until("us", MOVE)
    follow_doctrine(table, lambda: table.decision == "activate" and table.tokens())
    assert all(table[name].kept.stick for name in ("R1", "R2", "R3", "R4", "H1"))
    hexes = [token.hex for token in table.record.tokens[: table.flow.token_count]]
    return table, hexes


def test_doctrine_drops_everyone_on_an_unguarded_goal():
    table, hexes = drop_zones("BTR CAR 2609")
    assert {table.map.label(hex) for hex in hexes} == {"1605"}


def test_doctrine_drops_near_a_guarded_goal_but_out_of_its_flak():
    table, hexes = drop_zones("T-72 AA 1605, T-72 BB 1605, T-72 CC 1605, T-72 DD 1605")
    assert {distance(table.board, hex, table["AA"].hex) for hex in hexes} == {4}


@pytest.mark.parametrize("woods", ["", "2003 2103 2203 2208"])
def test_doctrine_bids_calls_and_strikes_the_enemys_column(woods):
    soviet = "BTR AA 2003, BTR BB 2103, BTR CC 2203, BTR LONE 2208, SU-25 FROG"
    table = battle(
        "FISTV EYE 0101, A-10 JET", soviet, dice=[5, 5, 1, 1], options={"air_points": True}, woods=woods
    )
    follow_doctrine(table, lambda: table.decision == "order")
    us, soviets = (state.kept for state in table.sides.values())
    assert (us.air_request, soviets.air_bank) == (6, 0)
    table.until(None, PLOT, turn=2).until("us", MOVE).do("JET")
    follow_doctrine(table, lambda: table.state("JET") == "awaited")
    attacked = {event.row for event in table.events if event.what == Events.SORTIE_ROLL}
    assert attacked == {table.indices[name] % MAX_UNITS for name in ("AA", "BB", "CC")}


@pytest.mark.parametrize(("fog", "script"), [("table", None), ("double_blind", "doctrine")])
def test_the_air_rules_keep_their_secrets_and_survive_being_written_down(fog, script):
    us = side(
        "M2 CAR 0305, Stinger SAM 0405, AH-64 HELO, A-10 JET",
        forces=RANGERS,
        air=AIRBORNE | {"helicopter_hours": 5},
    )
    soviet = side("T-72 TANK 2005, ZSU-23-4 ZSU 2306, Mi-24 HIND, SU-25 FROG", air={"airfield_raid": True})
    table = battle(us, soviet, dice=[6] * 4, options=ALL | {"fog": fog, "faads": True}, turns=5)
    orders = soak_game(table.game._battle, 1, script, every=40)
    assert {"air_bid", "call_air", "order_drop", "stick"} <= orders.keys()
