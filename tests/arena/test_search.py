import copy
import pickle
from pathlib import Path

import numpy as np
import pytest

import ty_agents
import ty_env
from ty_agents.baselines.network_search import NetworkSearch
from ty_agents.baselines.search import Search
from ty_env.content import battle_from_document
from ty_env.simulation import Simulator


def decisions(agent, scenario, seed, count, **settings):
    game, played = ty_env.Game(scenario, seed, **settings), []
    while game.to_act and len(played) < count:
        played.append(agent.act(game.view(game.to_act)))
        game.apply(played[-1])
    return played


def test_a_budget_in_simulations_is_repeatable_and_kept():
    agent = ty_agents.load("search:12", seed=3)
    first = decisions(agent, "to_the_rescue", 1, 60)
    assert 0.3 * 12 * len(first) < agent._simulated <= 12 * len(first) + 6
    assert first == decisions(ty_agents.load("search:12", seed=3), "to_the_rescue", 1, 60)
    assert first != decisions(ty_agents.load("search:12", seed=4), "to_the_rescue", 1, 60)


@pytest.mark.parametrize("fog", ["table", "double_blind", "none"])
@pytest.mark.parametrize("scenario", ["first_blood.air_support", "generated.small.2"])
def test_it_plays_legally_under_every_fog(scenario, fog):
    assert len(decisions(Search(0, simulations=1), scenario, 0, 250, options={"fog": fog})) > 50


def test_it_knows_neither_the_dice_nor_the_secrets():
    game, doctrine = ty_env.Game("objective_log", 5), ty_agents.load("doctrine")
    compared = 0
    while compared < 6:
        view = game.view(game.to_act)
        if view.side == "us" and view.decision == "move":
            other = view.sample(compared).view("us")
            assert Search(1, simulations=40).act(view) == Search(1, simulations=40).act(other)
            compared += 1
        game.apply(doctrine.act(view))


def test_it_mends_a_poor_favourite():
    class Timid(Search):
        """Would never fire."""

        def _scores(self, view):
            return -view.legal_actions()

    duel = {
        "map": {"terrain": ". . . .\n . . . .\n"},
        "attacker": "soviet",
        "turns": 1,
        "us": {"forces": {"all": {"units": {"M113": 1}, "set_up": "0101"}}},
        "soviet": {"forces": {"all": {"units": {"T-72": 1}, "set_up": "0401"}}},
        "victory": {"goals": [{"clear": "0101"}]},
    }
    game = ty_env.Game(battle_from_document(duel), 0)
    while (view := game.view(game.to_act)).phase != "last_attacks" or view.side == "us":
        game.apply(game.legal_actions()[0])
    game.apply(game.legal_actions()[-1])
    view = game.view("soviet")
    assert view.order(Timid(0, simulations=20).act(view))["do"] == "fire"


def test_a_guide_proposes_and_judges():
    class LastAction:
        judged = 0

        def assess(self, view):
            self.judged += 1
            return np.arange(len(view.legal_actions()), dtype=np.float32), 0.0

    guide, game = LastAction(), ty_env.Game("first_blood", 0)
    view = game.view(game.to_act)
    assert Search(0, simulations=30, guide=guide).act(view) == view.legal_actions()[-1]
    assert guide.judged > 10


@pytest.mark.parametrize(
    "settings", [{"simulations": 0}, {"simulations": 5, "seconds": 1}, {"guide": "greedy"}]
)
def test_bad_settings_are_refused(settings):
    with pytest.raises(ValueError, match="search"):
        Search(**settings)


def test_a_network_s_search_is_repeatable_keeps_its_budget_and_survives_pickling():
    agent = ty_agents.load("search:6:champion", seed=3)
    again = pickle.loads(pickle.dumps(agent))
    first = decisions(agent, "to_the_rescue", 1, 80)
    assert type(agent) is NetworkSearch
    assert 0.3 * 6 * len(first) < agent._simulated <= 6 * len(first) + 40
    del agent
    assert first == decisions(again, "to_the_rescue", 1, 80)
    assert first != decisions(ty_agents.load("champion"), "to_the_rescue", 1, 80)


def test_a_network_s_search_knows_neither_the_dice_nor_the_secrets():
    game, champion, searched = ty_env.Game("objective_log", 5), ty_agents.load("champion"), 0
    while searched < 3:
        view = game.view(game.to_act)
        if view.side == "soviet" and view.decision == "move":
            agents = [ty_agents.load("search:20:champion", seed=1) for _ in range(2)]
            assert agents[0].act(view) == agents[1].act(view.sample(searched).view("soviet"))
            searched += 1
        game.apply(champion.act(view))


def test_a_simulation_is_the_network_s_play_and_ends_with_its_value():
    champion, game = ty_agents.load("champion"), ty_env.Game("first_blood", 2)
    simulator, view = Simulator(champion.compiled_player), game.view(game.to_act)
    values = []
    for turn in (1, 2):
        values.append(simulator.mean_value(view, champion.act(view), 7, [turn]))
        reached = copy.deepcopy(simulator.reached(view)[0])
        assert (reached.turn, reached.side) == (turn + 1, view.side)
        assert values[-1] == pytest.approx(champion.assess(reached)[1], abs=1e-4)
    assert simulator.mean_value(view, champion.act(view), 7, [1, 2]) == pytest.approx(np.mean(values))


def test_a_network_s_search_wins_from_the_seat_in_which_the_network_mostly_loses():
    plain, searching = (
        ty_agents.evaluate(name, "champion:1", 1, 12, side="soviet", seed=5)["score"]
        for name in ("champion:1", "search:4:champion:1")
    )
    assert searching > plain + 0.3


def test_a_bot_whose_value_the_engine_lacks_guides_the_search_by_doctrine():
    stored = Path(__file__).parents[1] / "samples" / "bot_v1.onnx"
    assert type(ty_agents.load(f"search:4:{stored}")) is Search
