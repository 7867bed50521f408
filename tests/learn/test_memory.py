"""A task that needs memory, learned through the real collector and learner."""

import numpy as np
import pytest
import torch
from torch import nn

from ty_agents.learn.collect import matches
from ty_agents.learn.collect.rollouts import Collector, RolloutRequest
from ty_agents.learn.learner import Learner
from ty_agents.learn.model.factory import build_network
from ty_agents.learn.network import Architecture
from ty_agents.learn.update.minibatches import CollectedBuffer, sequences_of
from ty_agents.learn.update.observations import evaluated
from ty_env import Step
from ty_env.layout import BASE_FEATURES, FEATURES

CUE, DECISIONS = FEATURES["globals"].index("night"), 6


class CueGames:
    """Each side sees a cue of its own at its first decision, and wins by naming it at its third."""

    def __init__(self, battles, games, seed, **_):
        self.random, self.games = np.random.default_rng(seed), np.arange(games)
        self.time, self.cues = np.zeros(games, int), self.random.integers(2, size=(games, 2))
        self.answers = np.zeros((games, 2), int)

    def __len__(self):
        return len(self.games)

    def assign(self, *_):
        """There is one battle, and no script."""

    seat = assign

    def reset(self):
        return self.observed(np.zeros((len(self), 2)), np.zeros(len(self), bool))

    def step(self, actions):
        self.answers[self.games, self.time % 2] = actions
        self.time = (self.time + 1) % DECISIONS
        done = self.time == 0
        rewards = np.where(self.answers == self.cues, 1, -1) * done[:, None]
        self.cues[done] = self.random.integers(2, size=(done.sum(), 2))
        return self.observed(rewards, done)

    def observed(self, rewards, done):
        size, sides = len(self), self.time % 2
        globals_, units, rows = (
            np.zeros((*shape, len(FEATURES[group])), np.float32)
            for group, shape in {"globals": (size,), "units": (size, 2), "actions": (2 * size,)}.items()
        )
        globals_[:, CUE] = (2 * self.cues[self.games, sides] - 1) * (self.time < 2)
        ids, zeros = np.tile([0, 1], size), np.zeros(size, int)
        rows[:, 0] = 2 * ids - 1
        return Step(rewards, done, sides, zeros, zeros, globals_, units, ids, rows, 2 * np.arange(size + 1))


class Recalls(nn.Module):
    """With `keeps` at 0 it forgets everything between decisions."""

    memory_size = 4

    def __init__(self, features, keeps=1):
        super().__init__()
        self.cue, self.read, self.keeps = nn.Parameter(torch.zeros(4)), nn.Linear(4, 2), keeps

    def forward(self, globals, actions, memory):
        memory = torch.tanh(self.keeps * memory + globals[:, CUE, None] * self.cue)
        guess, value = self.read(memory).unbind(1)
        return guess[:, None] * actions[..., 0], value, memory


@pytest.mark.parametrize(
    ("keys", "least", "most"),
    [({}, 0.95, 1), ({"settings": {"keeps": 0}}, 0.4, 0.6)],
    ids=["with memory", "without"],
)
def test_only_a_network_with_memory_learns_to_name_an_earlier_cue(keys, least, most, small, monkeypatch):
    monkeypatch.setattr(matches, "Batch", CueGames)
    architecture = Architecture(**{"class": f"{__file__}:Recalls"}, **keys, features=BASE_FEATURES, shaping=0)
    stages = [{"kind": "ppo", "learning_rate": 0.05, "minibatch": 200}]
    recipe = small(rollouts={"games": 64, "length": 10}, stages=stages)
    network, collector = build_network(architecture), Collector(recipe, architecture, [0])
    learner, scores = Learner(network, torch.device("cpu"), np.random.default_rng(0)), []
    for _ in range(16):
        rollout = collector.collect(RolloutRequest(network.weights(), {(0, "self"): 1, (1, "self"): 1}, {}))
        learner.update([rollout], recipe.stages[0], 0, None)
        scores += [outcome.score for outcome in rollout.outcomes]
    assert least <= np.mean(scores[-400:]) <= most


@pytest.mark.parametrize(("backprop", "reaches"), [(3, True), (2, False)])
def test_gradients_flow_back_through_as_many_decisions_as_stated(backprop, reaches, small, monkeypatch):
    monkeypatch.setattr(matches, "Batch", CueGames)
    architecture = Architecture(**{"class": f"{__file__}:Recalls"}, features=BASE_FEATURES)
    network, recipe = build_network(architecture), small(rollouts={"games": 1, "length": 12})
    request = RolloutRequest(network.weights(), {(0, "self"): 1}, {})
    rollout = Collector(recipe, architecture, [0]).collect(request)
    third_decision = rollout._replace(usable=np.array([4]))
    [batch] = CollectedBuffer([third_decision], backprop, torch.device("cpu"), np.random.default_rng(0)).get(
        8
    )
    evaluated(network, batch.observations, batch.actions)[1].sum().backward()
    assert bool(network.module.cue.grad.any()) == reaches


def test_sequences_keep_each_streams_order_and_are_cut_at_the_length_of_backpropagation():
    assert sequences_of(np.array([7, 3, 7, 7, 3]), 2).tolist() == [[1, 4], [0, 2], [3, -1]]
