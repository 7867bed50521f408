import json
import pickle
import runpy
from pathlib import Path

import cloudpickle
import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms.ismcts import ISMCTSBot
from open_spiel.python.algorithms.mcts import RandomRolloutEvaluator
from open_spiel.python.observation import make_observation

import ty_agents
import ty_env
from ty_env.openspiel import BotAgent, PlayoutEvaluator

NAME = "python_team_yankee"
EXAMPLE = Path(__file__).parents[2] / "examples" / "openspiel_ismcts.py"


def states(game, seed):
    """Each state of a game played at random, the last included."""
    state, random = game.new_initial_state(), np.random.default_rng(seed)
    while not state.is_terminal():
        yield state
        state = state.child(random.choice(state.legal_actions()))
    yield state


def decisions(game, seed):
    return (state for state in states(game, seed) if state.current_player() >= 0)


@pytest.mark.parametrize(
    ("params", "games"), [({}, 3), ({"scenario": "first_blood", "fog": "double_blind"}, 1)]
)
def test_openspiels_random_simulation_test_passes(params, games):
    pyspiel.random_sim_test(pyspiel.load_game(NAME, params), games, serialize=True, verbose=False)


def test_the_history_alone_fixes_a_state_and_the_result_is_the_engines():
    game = pyspiel.load_game(f"{NAME}(scenario=to_the_rescue)")
    winners = set()
    for seed in range(12):
        *_, last = states(game, seed)
        replayed = game.new_initial_state()
        for action in last.history():
            replayed.apply_action(action)
        assert str(replayed) == str(last) == str(pickle.loads(pickle.dumps(last)))
        winner = json.loads(str(last))["result"]["winner"]
        assert last.returns() == {"us": [1, -1], "soviet": [-1, 1], None: [0, 0]}[winner]
        winners.add(winner)
    assert winners >= {"us", "soviet"}


def test_dice_are_rolled_only_at_chance_nodes_so_a_clone_cannot_foresee_them():
    game, varied = pyspiel.load_game(NAME), 0
    for state in (state for seed in range(3) for state in states(game, seed)):
        if state.is_chance_node():
            varied += len({str(state.child(outcome)) for outcome in range(6)}) > 1 and state.move_number() > 3
        elif (
            not state.is_terminal() and not (after := state.child(state.legal_actions()[0])).is_chance_node()
        ):
            other_dice = state._node.game.clone(seed=5)
            other_dice.apply(state.legal_actions()[0])
            assert other_dice.view(None).key() == after._node.game.view(None).key()
    assert varied


@pytest.mark.parametrize("fog", ["", "double_blind"])
def test_a_resampled_state_looks_the_same_to_its_player_and_has_other_secrets(fog):
    game, random = pyspiel.load_game(NAME, {"scenario": "first_blood", "fog": fog}), np.random.default_rng(0)
    others = 0
    for state in list(decisions(game, 1))[::7]:
        for player in range(2):
            twin = state.resample_from_infostate(player, random.random)
            again = twin.resample_from_infostate(player, random.random)
            for ask in ("information_state_string", "information_state_tensor", "observation_string"):
                assert (
                    getattr(state, ask)(player) == getattr(twin, ask)(player) == getattr(again, ask)(player)
                )
            assert twin.legal_actions(player) == state.legal_actions(player)
            assert "actions: []" in twin.information_state_string(1 - player)
            others += str(twin) != str(state)
    assert others > 10


def test_an_information_state_recalls_the_past_and_the_tensor_is_the_flat_observation():
    game = pyspiel.load_game(NAME)
    played, observation = list(decisions(game, 2)), make_observation(game)
    assert len({state.information_state_string() for state in played}) == len(played)
    last = played[-1]
    player = last.current_player()
    own = [move.action for move in last.full_history() if move.player == player]
    assert f"actions: {own}" in last.information_state_string()
    observation.set_from(last, player)
    wanted = last._node.game.view(("us", "soviet")[player]).observation("entities")
    np.testing.assert_equal(observation.dict, wanted)
    assert last.observation_tensor() == observation.tensor.tolist()


def test_misuse_is_refused_and_changes_nothing():
    game = pyspiel.load_game(NAME)
    with pytest.raises(ValueError, match="chance node"):
        game.new_initial_state().resample_from_infostate(0, lambda: 0.5)
    state = next(decisions(game, 0))
    before = str(state), state.history()
    with pytest.raises(ty_env.IllegalAction):
        state.apply_action(63)
    assert (str(state), state.history()) == before
    with pytest.raises(ty_env.ContentError, match="first_blood"):
        pyspiel.load_game(NAME, {"scenario": "first_blod"})


def test_is_mcts_runs_with_its_own_resampling():
    game = pyspiel.load_game(NAME)
    bot, state = ISMCTSBot(game, RandomRolloutEvaluator(), 1.0, 10), list(decisions(game, 0))[-3]
    assert bot.step(state) in state.legal_actions()


def test_the_compiled_evaluator_gives_a_finished_games_returns_and_repeats_elsewhere():
    played = list(states(pyspiel.load_game(NAME), 0))
    assert PlayoutEvaluator(3).evaluate(played[-1]) == played[-1].returns() != [0, 0]
    first, second = ([PlayoutEvaluator(9, seed=1).evaluate(each) for each in played[::20]] for _ in range(2))
    assert first == second
    assert -1 < first[0][0] == -first[0][1] < 1


class Peeker(pyspiel.Bot):
    def __init__(self, seen):
        super().__init__()
        self.seen = seen

    def step(self, state):
        self.seen.append(state.serialize())
        return state.legal_actions()[-1]


def test_a_bot_is_shown_the_same_state_whatever_the_real_secrets_and_dice():
    game = ty_env.Game("first_blood", 0, options={"fog": "double_blind"})
    while len({game.view(game.to_act).sample(seed).view(None).key() for seed in (1, 2)}) == 1:
        game.apply(game.legal_actions()[-1])
    view = game.view(game.to_act)
    twins, seen = [view.sample(seed) for seed in (1, 2)], []
    for twin in twins:
        BotAgent(lambda *_: Peeker(seen), seed=3).act(twin.view(view.side))
    assert seen[0] == seen[1]


def test_the_example_plays_in_evaluate_and_repeats_from_a_pickle():
    agent = runpy.run_path(str(EXAMPLE))["ismcts"](simulations=3)
    first = ty_agents.evaluate(agent, "random", 1, games=2, seed=0)
    assert (first["games"], first["forfeits"]) == (2, 0)
    twin, view = cloudpickle.loads(cloudpickle.dumps(agent)), (game := ty_env.Game(seed=0)).view(game.to_act)
    agent.reset(view.side, 4), twin.reset(view.side, 4)
    assert [agent.act(view) for _ in range(3)] == [twin.act(view) for _ in range(3)]
