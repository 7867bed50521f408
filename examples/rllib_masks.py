"""RLlib's PPO with action masks, in self-play on the PettingZoo env, and then the result as an agent.

    python examples/rllib_masks.py --iterations 3

docs/cluster.md says what to install.
"""

import argparse
import os

# Ray reads these as it is imported: it reports nothing, and never starts a cluster by itself.
os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
os.environ["RAY_ENABLE_AUTO_CONNECT"] = "0"

import torch
from ray.rllib.algorithms.ppo import PPOConfig
from ray.rllib.core.columns import Columns
from ray.rllib.core.rl_module.apis import ValueFunctionAPI
from ray.rllib.core.rl_module.rl_module import RLModuleSpec
from ray.rllib.core.rl_module.torch import TorchRLModule
from ray.rllib.env.wrappers.pettingzoo_env import PettingZooEnv
from ray.tune.registry import register_env
from torch import nn

import ty_agents
import ty_env
from ty_agents.cluster import connected

WIDTH = 64
ILLEGAL = -1e9
"""Finite, because the last observation of a game has no legal action."""


class MaskedModule(TorchRLModule, ValueFunctionAPI):
    """Reads the env's own `observation` and `action_mask` keys."""

    def setup(self):
        inputs = self.observation_space["observation"].shape[0]
        self.body = nn.Sequential(nn.Linear(inputs, WIDTH), nn.Tanh(), nn.Linear(WIDTH, WIDTH), nn.Tanh())
        self.policy, self.value = nn.Linear(WIDTH, int(self.action_space.n)), nn.Linear(WIDTH, 1)

    def _forward(self, batch, **kwargs):
        embeddings = self.body(batch[Columns.OBS]["observation"])
        logits = self.policy(embeddings).masked_fill(batch[Columns.OBS]["action_mask"] == 0, ILLEGAL)
        return {Columns.ACTION_DIST_INPUTS: logits, Columns.EMBEDDINGS: embeddings}

    def compute_values(self, batch, embeddings=None):
        if embeddings is None:
            embeddings = self.body(batch[Columns.OBS]["observation"])
        return self.value(embeddings).squeeze(-1)


class ModuleAgent:
    """A trained module as an agent. The env's layout gives it the shapes that it was trained on."""

    name = "rllib"

    def __init__(self, module, layout):
        self.module, self.layout, self.random = module, layout, torch.Generator()

    def reset(self, side, seed):
        self.random.manual_seed(seed)

    def act(self, view):
        seen = {
            "observation": torch.tensor(view.observation("flat", self.layout))[None],
            "action_mask": torch.tensor(view.action_mask(self.layout))[None],
        }
        logits = self.module.forward_inference({Columns.OBS: seen})[Columns.ACTION_DIST_INPUTS]
        return int(torch.multinomial(logits[0].softmax(-1), 1, generator=self.random))


def make_env(scenario):
    """It raises on an illegal action."""
    return ty_env.env(scenario, observation="flat", shaping=0.5)


def configured(scenario, runners, batch):
    register_env("team_yankee", lambda _: PettingZooEnv(make_env(scenario)))
    return (
        PPOConfig()
        # RLlib's check of an env plays unmasked actions.
        .environment("team_yankee", disable_env_checking=True)
        .env_runners(num_env_runners=runners)
        .multi_agent(policies={"both"}, policy_mapping_fn=lambda *_, **__: "both")
        .rl_module(rl_module_spec=RLModuleSpec(MaskedModule))
        # A game is hundreds of decisions long, and the discount applies to each.
        .training(gamma=0.999, lr=3e-4, train_batch_size_per_learner=batch, minibatch_size=256, num_epochs=2)
        # Otherwise RLlib would hide an env's error by starting its runner again.
        .fault_tolerance(restart_failed_env_runners=False)
        .debugging(seed=0)
    )


def train(scenario, iterations, runners, batch):
    with connected("local", cpus=runners + 1):
        algorithm = configured(scenario, runners, batch).build_algo()
        try:
            for iteration in range(1, iterations + 1):
                results = algorithm.train()
                played, loss = results["env_runners"], results["learners"]["both"]["total_loss"]
                print(
                    f"iteration {iteration}: {played['num_env_steps_sampled_lifetime']:.0f} decisions, "
                    f"{played.get('num_episodes_lifetime', 0):.0f} games, loss {loss:.4f}"
                )
            return algorithm.get_module("both")
        finally:
            algorithm.stop()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--scenario", default="to_the_rescue")
    parser.add_argument("--iterations", type=int, default=3)
    parser.add_argument("--batch", type=int, default=2000, help="decisions in an iteration")
    parser.add_argument("--runners", type=int, default=0, help="processes that play; 0 plays in this one")
    parser.add_argument("--games", type=int, default=20, help="games against `random` afterwards")
    given = parser.parse_args()
    module = train(given.scenario, given.iterations, given.runners, given.batch)
    agent = ModuleAgent(module, make_env(given.scenario).unwrapped.layout)
    results = ty_agents.evaluate(agent, "random", scenario=given.scenario, games=given.games)
    report = "{games} games against random: score {score:.2f} (95%: {0:.2f}-{1:.2f}), {forfeits} forfeits"
    print(report.format(*results["interval"], **results))


if __name__ == "__main__":
    main()
