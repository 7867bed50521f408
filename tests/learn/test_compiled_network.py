"""The engine's forward pass against torch's, and frozen networks seated in training."""

import numpy as np
import pytest
import torch

import ty_agents
from ty_agents.bots import Bot
from ty_agents.bots.compiled import compiled_network
from ty_agents.bots.files import GROUPS
from ty_agents.export.pair import joined_bots
from ty_agents.learn.collect.matches import FrozenNetwork, Pairing, TrainingGames
from ty_agents.learn.collect.rollouts import Collector, RolloutRequest
from ty_agents.learn.collect.scenario_mix import scenario_groups
from ty_agents.learn.network import Architecture, Network
from ty_agents.learn.onnx_export import frozen_network
from ty_agents.learn.positions import Positions
from ty_agents.learn.update.observations import Observations, evaluated
from ty_env import Batch
from ty_env.layout import FEATURES
from ty_env.networks import packed_network, shipped_networks


def assert_alike(by_side, packed, share=0):
    batch = Batch("all", 16, seed=0)
    step = batch.reset()
    for count in range(300):
        if count % 20 == 0:
            with torch.inference_mode():
                scores = [network.score(Positions.of(step)) for network in by_side]
            for game, side in enumerate(step.to_act):
                rows = slice(*step.offsets[game : game + 2])
                logits, value = packed.outputs(step.globals[game], step.units[game], step.action_rows[rows])
                tolerance = 1e-4 + share * np.abs(logits).max()
                np.testing.assert_allclose(logits, scores[side].logits[rows], rtol=0, atol=tolerance)
                assert value == pytest.approx(float(scores[side].values[game]), abs=1e-4)
        step = batch.step(batch.scripted_actions("doctrine"))


def rebuilt(bot):
    frozen = frozen_network(bot)
    return Network(frozen.architecture).load(frozen.weights)


@pytest.mark.parametrize("name", [name for name in shipped_networks() if ":" in name])
def test_a_shipped_network_matches_torch(name):
    bot = ty_agents.load(name)
    # The later networks have logits of 100 or more, where single precision itself rounds by about 1e-4.
    share = 0 if name in ("champion:1", "self_play:1") else 2e-6
    assert_alike([rebuilt(bot)] * 2, bot.compiled_player.network, share)
    assert compiled_network(bot.model).same_value


@pytest.mark.parametrize(("width", "per_side"), [(8, True), (72, False), (200, True)])
def test_any_width_and_any_order_of_features_match_torch(width, per_side):
    features = {group: FEATURES[group][::-1] for group in GROUPS}
    network = Network(Architecture(width=width, per_side=per_side, features=features, shaping=0.5))
    for scorer in network.scorers:
        torch.nn.init.normal_(scorer.value.weight)
    assert_alike([network] * 2, packed_network([network.weights()], features, 0.5))


def test_a_pair_of_bots_plays_in_the_engine_with_each_side_s_network():
    bots = [ty_agents.load(name) for name in ("champion:1", "self_play:1")]
    pair = Bot(joined_bots(*(bot.model for bot in bots), {}), "pair")
    assert_alike(list(map(rebuilt, bots)), pair.compiled_player.network)


def test_attention_and_weights_that_are_not_finite_are_left_to_torch():
    attentive, broken = Network(Architecture(width=8, attention=True)), Network(Architecture(width=8))
    torch.nn.init.constant_(broken.scorers[0].value.bias, np.nan)
    for network in (attentive, broken):
        assert FrozenNetwork(network.architecture, network.weights()).compiled("name", ()) is None


def test_training_seats_its_opponents_and_new_weights_reach_the_games_in_play(small):
    def games_against(opponent, frozen):
        recipe, random = small(), np.random.default_rng(0)
        pairing = Pairing(0, 0, opponent)
        return TrainingGames(recipe, scenario_groups(recipe), 4, random, lambda _: pairing, (), frozen)

    def seen(games):
        for _ in range(80):
            assert games.learners().all()
            games.play(games.batch.scripted_actions("greedy"))
        return games.step.units.tobytes()

    first, second = (frozen_network(ty_agents.load(name)) for name in ("champion:1", "self_play:1"))
    named = games_against("champion:1", {})
    frozen, renewed = (games_against("x", {"x": first}) for _ in range(2))
    renewed.set_frozen({"x": second})
    assert seen(named) == seen(frozen) != seen(renewed)


@pytest.mark.parametrize("changes", [{}, {"per_side": True}, {"attention": True}])
def test_a_collector_stores_the_values_and_chances_that_torch_gives(small, changes):
    network = Network(Architecture(width=16, **changes))
    for scorer in network.scorers:
        torch.nn.init.normal_(scorer.value.weight)
    collector = Collector(small(), network.architecture, [0])
    samples = collector.collect(RolloutRequest(network.weights(), {(0, "self"): 1.0}, {})).samples
    assert (collector._packed is None) == ("attention" in changes)
    with torch.inference_mode():
        seen = Observations(samples.positions, samples.log_odds)
        values, log_chances, *_ = evaluated(network, seen, torch.as_tensor(samples.choices))
    np.testing.assert_allclose(samples.values, values, atol=1e-3)  # The stored unit rows have 16 bits.
    np.testing.assert_allclose(samples.log_chances, log_chances, atol=1e-3)


def test_rows_that_do_not_fit_their_counts_are_refused():
    network, step = ty_agents.load("champion").compiled_player.network, Batch(games=2, seed=0).reset()
    units, counts = step.units.reshape(-1, step.units.shape[-1]), np.full(2, step.units.shape[1])
    with pytest.raises(ValueError, match="as many rows as the counts say"):
        network.outputs_for_many(step.globals, units, counts, step.action_rows[1:], np.diff(step.offsets))
