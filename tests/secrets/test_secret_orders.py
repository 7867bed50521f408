"""A side's platoons and orders are its own, and what carries them out reads only that side's view."""

import copy
import random

import pytest

from tests.secrets.test_what_a_side_receives import received
from tests.secrets.twins import twin_of
from ty_env import Batch, Commander, Game
from ty_env.content import battle_from_document
from ty_env.platoons import ORDERS
from ty_env.scripts import ScriptPlayer

FOGS = pytest.mark.parametrize("fog", ["table", "double_blind"])


@FOGS
def test_rul_69_the_platoons_that_a_scenario_names_are_kept_from_the_enemy(fog):
    games = []
    for platoons in ({"Vanguard": "111 511"}, {"Rearguard": "121-123"}):
        document = {"based_on": "first_blood", "options": {"fog": fog}, "soviet": {"platoons": platoons}}
        games.append(game := Game(battle_from_document(document), 1))
        doctrine = ScriptPlayer("doctrine")
        while game.turn < 3:
            game.apply(doctrine.act(game.view(game.to_act)))
    ours, twins = (game.view("us") for game in games)
    assert received(ours) == received(twins)
    assert "guard" not in str(received(ours)) + str(ours.sample(0).view("soviet").platoons())
    assert games[0].view("soviet").platoons() != games[1].view("soviet").platoons()


def test_rul_69_giving_orders_writes_nothing_to_the_game_or_the_view():
    game, commander = Game("to_the_rescue", 1), Commander()
    view = game.view(game.to_act)
    before = bytes(game._record), bytes(view._record), bytes(view._battle.board)
    commander.order(view.platoons()[0]["name"], "advance", at="Eschbach")
    commander.act(view)
    assert (bytes(game._record), bytes(view._record), bytes(view._battle.board)) == before


@FOGS
@pytest.mark.parametrize("scenario", ["objective_log.hidden_platoon", "generated.small.101"])
def test_rul_69_orders_are_given_and_carried_out_alike_whatever_the_enemys_secrets(scenario, fog):
    game, chance, count = Game(scenario, 3, options={"fog": fog}), random.Random(0), 0
    players = {"us": ScriptPlayer("planner"), "soviet": Commander()}
    for number, platoon in enumerate(game.view("soviet").platoons()):
        players["soviet"].order(platoon["name"], ORDERS[1 + number % 5], at="1010")
    while side := game.to_act:
        if (count := count + 1) % 29 == 0:
            twin, choices = twin_of(game, side, chance), set()
            for each in (game, twin):
                batch = Batch.from_games([each], seed=0)
                batch.reset()
                player = copy.deepcopy(players[side])
                choices.add((player.act(each.view(side)), int(batch.scripted_actions("planner")[0])))
            assert len(choices) == 1
        game.apply(players[side].act(game.view(side)))
    assert count > 100
