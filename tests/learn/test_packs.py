import copy
from pathlib import Path

import numpy as np
import pytest

import ty_agents
from ty_agents.bots.files import GROUPS
from ty_agents.learn.collect.matches import FrozenNetwork, Pairing, TrainingGames, assess
from ty_agents.learn.collect.scenario_mix import scenario_groups
from ty_agents.learn.network import Architecture, Network, with_all_features
from ty_agents.learn.onnx_export import frozen_network
from ty_agents.learn.positions import Positions
from ty_agents.learn.recipe import Recipe
from ty_agents.learn.training import train
from ty_env import Batch, Game
from ty_env.engine.loop.questions import is_pack_verb
from ty_env.layout import BASE_FEATURES, FEATURES

SCENARIO = str(Path(__file__).with_name("night_raid.yaml"))


def met(seeds):
    """The views of games between two doctrines."""
    player = ty_agents.load("doctrine")
    for seed in seeds:
        game = Game(SCENARIO, seed)
        while game.to_act:
            yield (view := game.view(game.to_act))
            game.apply(player.act(view))


def offers_a_verb(view):
    return view.decision != "special" and any(map(is_pack_verb, view.legal_actions()))


@pytest.mark.parametrize("shape", [{}, {"per_side": True, "attention": True}])
def test_a_network_with_all_features_computes_what_it_did(shape):
    narrow = Network(Architecture(width=16, **shape), seed=1)
    architecture, weights = with_all_features(narrow.architecture, narrow.weights())
    assert architecture.features == {group: FEATURES[group] for group in GROUPS}
    wide, batch = Network(architecture).load(weights), Batch(SCENARIO, games=8, seed=0)
    step = batch.reset()
    for _ in range(40):
        positions = Positions.of(step)
        for before, after in zip(assess(narrow, positions), assess(wide, positions), strict=True):
            np.testing.assert_allclose(after, before, atol=1e-5)
        step = batch.step(batch.random_actions())


def test_fine_tuning_under_a_pack_adds_its_features_at_zero_and_learns_them(small, tmp_path):
    keys = small(scenarios=SCENARIO).model_dump(exclude={"network"}, exclude_unset=True)
    train(Recipe(**keys, start_from="champion:1"), tmp_path, quiet=True)
    parent, tuned = frozen_network(ty_agents.load("champion:1")), frozen_network(ty_agents.load(tmp_path))
    start = FrozenNetwork(*with_all_features(parent.architecture, parent.weights))
    layer, old = "scorers.0.action.weight", len(parent.architecture.features["actions"])
    assert tuned.architecture.features["actions"][old:] == ("special", "merit")
    assert np.array_equal(start.weights[layer][:, :old], parent.weights[layer])
    assert not start.weights[layer][:, old:].any()
    assert tuned.weights[layer][:, old:].any(axis=0).all()


def test_a_run_without_packs_reads_none_of_their_features(staged_run):
    features = ty_agents.load(str(staged_run[0])).metadata.features
    assert {group: tuple(features[group]) for group in GROUPS} == {
        group: BASE_FEATURES[group] for group in GROUPS
    }


def test_a_bot_without_the_features_leaves_the_packs_choices_to_doctrine():
    bot, doctrine, seen = ty_agents.load("champion:1"), ty_agents.load("doctrine"), set()
    for seed, view in enumerate(met(range(3))):
        if view.decision != "special" and not offers_a_verb(view):
            continue
        for agent in (bot, doctrine):
            agent.reset(view.side, seed)
        played, advised = bot.act(view), doctrine.act(view)
        kind = "question" if view.decision == "special" else "verb" if is_pack_verb(advised) else "its own"
        assert not is_pack_verb(played) if kind == "its own" else played == advised
        seen.add(kind)
    assert seen == {"question", "verb", "its own"}


@pytest.mark.parametrize("attention", [False, True])
def test_as_a_frozen_network_in_training_it_does_the_same(small, attention):
    recipe, seen, every = small(scenarios=SCENARIO), set(), np.arange(8)
    random, network = np.random.default_rng(0), Network(Architecture(width=8, attention=attention))
    frozen = {"frozen": FrozenNetwork(network.architecture, network.weights())}
    games = TrainingGames(
        recipe, scenario_groups(recipe), 8, random, lambda game: Pairing(0, game % 2, "self"), (), frozen
    )
    for _ in range(400):
        # Doctrine's noise moves on with every call, so the test takes its advice from a copy.
        advice = copy.deepcopy(games.batch).scripted_actions("doctrine")
        replies = games.answers("frozen", every, Positions.of(games.step))
        for game in every:
            asked = games.batch.view(game).decision == "special"
            if asked or is_pack_verb(advice[game]) or is_pack_verb(replies[game]):
                assert replies[game] == advice[game]
                seen.add("question" if asked else "verb")
        games.play(advice)
    assert seen == {"question", "verb"}
