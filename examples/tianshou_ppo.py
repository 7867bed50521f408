"""Tianshou's PPO with action masks, as the US against `greedy` in scenario 1.

python examples/tianshou_ppo.py
"""

import argparse

import gymnasium
import numpy as np
import torch
from tianshou.algorithm import PPO
from tianshou.algorithm.modelfree.reinforce import DiscreteActorPolicy
from tianshou.algorithm.optim import AdamOptimizerFactory
from tianshou.data import Batch, Collector, VectorReplayBuffer
from tianshou.env import DummyVectorEnv
from tianshou.trainer import OnPolicyTrainerParams
from torch import nn

import ty_agents
import ty_env

SCENARIO, ENVS, ROLLOUT = "to_the_rescue", 32, 2048


class ForTianshou(gymnasium.ObservationWrapper):
    """Puts the mask in the observation, since the `info` that Tianshou stores is that of the next step."""

    def __init__(self, env: gymnasium.Env) -> None:
        super().__init__(env)
        mask = gymnasium.spaces.MultiBinary([env.action_space.n])
        self.observation_space = gymnasium.spaces.Dict(obs=env.observation_space, mask=mask)

    def observation(self, seen: np.ndarray) -> dict[str, np.ndarray]:
        return {"obs": seen, "mask": self.unwrapped.action_masks()}

    def step(self, action: int) -> tuple:
        # Only the last info has an `ending`, and Tianshou's trainer takes the gaps for NaNs.
        return *super().step(action)[:4], {}


def make_env() -> gymnasium.Env:
    return ForTianshou(
        gymnasium.make("ty_env/TeamYankee-v0", scenario=SCENARIO, observation="flat", shaping=0.5)
    )


class Critic(nn.Module):
    def __init__(self, inputs: int) -> None:
        super().__init__()
        self.layers = nn.Sequential(nn.Linear(inputs, 64), nn.Tanh(), nn.Linear(64, 1))

    def forward(self, seen: Batch) -> torch.Tensor:
        return self.layers(torch.as_tensor(seen.obs))


class Actor(nn.Module):
    """With `act`, it is also an agent."""

    def __init__(self, inputs: int, actions: int) -> None:
        super().__init__()
        self.layers = nn.Sequential(nn.Linear(inputs, 64), nn.Tanh(), nn.Linear(64, actions))

    def forward(
        self, seen: Batch, state: None = None, info: Batch | None = None
    ) -> tuple[torch.Tensor, None]:
        return self.layers(torch.as_tensor(seen.obs)).masked_fill(~torch.as_tensor(seen.mask), -1e9), state

    @torch.no_grad()
    def act(self, view: ty_env.View) -> int:
        legal = view.legal_actions()
        logits = self.layers(torch.from_numpy(view.observation("flat")))[legal]
        return int(legal[torch.multinomial(logits.softmax(0), 1)])


def report(name: str, actor: Actor, games: int) -> None:
    result = ty_agents.evaluate(actor, "greedy", SCENARIO, games, side="us", seed=2000)
    low, high = result["interval"]
    score = f"{result['score']:.3f} ({low:.3f} to {high:.3f})"
    print(f"{name} scores {score} in {games} games against greedy, with {result['forfeits']} forfeits")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--steps", type=int, default=100_000)
    parser.add_argument("--games", type=int, default=200, help="to score it on, before and after")
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()

    torch.manual_seed(given.seed)
    torch.set_flush_denormal(True)  # Adam's averages for seldom legal actions decay to slow, tiny numbers.
    np.random.seed(given.seed)  # noqa: NPY002 (Tianshou shuffles with it)
    envs = DummyVectorEnv([make_env] * ENVS)
    # Tianshou gives the spaces of the envs without their wrappers.
    space, actions = envs.observation_space[0], envs.action_space[0]
    actor = Actor(space.shape[0], int(actions.n))
    algorithm = PPO(
        policy=DiscreteActorPolicy(actor=actor, action_space=actions),
        critic=Critic(space.shape[0]),
        optim=AdamOptimizerFactory(lr=3e-3),
        gamma=0.999,
        max_grad_norm=1.0,
    )
    collector = Collector(algorithm, envs, VectorReplayBuffer(ROLLOUT, ENVS))
    envs.seed(given.seed * ENVS)

    report("untrained", actor, given.games)
    algorithm.run_training(
        OnPolicyTrainerParams(
            training_collector=collector,
            max_epochs=1,
            epoch_num_steps=given.steps,
            collection_step_num_env_steps=ROLLOUT,
            batch_size=256,
            update_step_num_repetitions=2,
        )
    )
    report("trained", actor, given.games)


if __name__ == "__main__":
    main()
