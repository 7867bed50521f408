"""TorchRL's PPO on the vector env, with action masks, as the US against `greedy` in scenario 1.

python examples/torchrl_ppo.py
"""

import argparse

import gymnasium
import torch
from tensordict.nn import TensorDictModule
from torch import nn
from torchrl.collectors import Collector
from torchrl.data import Binary, Composite
from torchrl.envs import GymWrapper, default_info_dict_reader
from torchrl.modules import MaskedCategorical, ProbabilisticActor, ValueOperator
from torchrl.objectives import ClipPPOLoss
from torchrl.objectives.value import GAE

import ty_agents
import ty_env

SCENARIO, ENVS, ROLLOUT = "to_the_rescue", 128, 2048


def make_env() -> GymWrapper:
    """TorchRL resets finished games itself, and reads the masks from `info` once it is told to."""
    settings = {"scenario": SCENARIO, "observation": "flat", "shaping": 0.5, "autoreset_mode": "Disabled"}
    games = gymnasium.make_vec("ty_env/TeamYankee-v0", ENVS, **settings)
    masks = Binary(shape=(ENVS, int(games.single_action_space.n)), dtype=torch.int8)
    reader = default_info_dict_reader(["action_mask"], Composite(action_mask=masks, shape=(ENVS,)))
    return GymWrapper(games, categorical_action_encoding=True).set_info_dict_reader(reader)


class Actor(nn.Module):
    """With `act`, it is also an agent."""

    def __init__(self, inputs: int, actions: int) -> None:
        super().__init__()
        self.layers = nn.Sequential(nn.Linear(inputs, 64), nn.Tanh(), nn.Linear(64, actions))

    def forward(self, observation: torch.Tensor, mask: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        return self.layers(observation), mask.bool()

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
    parser.add_argument("--steps", type=int, default=130_000)
    parser.add_argument("--games", type=int, default=300, help="to score it on, before and after")
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()

    torch.manual_seed(given.seed)
    torch.set_flush_denormal(True)  # Adam's averages for seldom legal actions decay to slow, tiny numbers.
    env = make_env()
    env.set_seed(given.seed * ENVS)
    inputs = env.observation_spec["observation"].shape[-1]
    actor = Actor(inputs, env.observation_spec["action_mask"].shape[-1])
    policy = ProbabilisticActor(
        TensorDictModule(actor, ["observation", "action_mask"], ["logits", "mask"]),
        in_keys=["logits", "mask"],
        distribution_class=MaskedCategorical,
        distribution_kwargs={"neg_inf": -1e9},
        return_log_prob=True,
    )
    critic = ValueOperator(nn.Sequential(nn.Linear(inputs, 64), nn.Tanh(), nn.Linear(64, 1)))
    advantages = GAE(gamma=0.999, lmbda=0.95, value_network=critic)
    losses = ClipPPOLoss(policy, critic, normalize_advantage=True)
    optimiser = torch.optim.Adam(losses.parameters(), lr=3e-3)

    report("untrained", actor, given.games)
    steps = -(-given.steps // ROLLOUT) * ROLLOUT
    collector = Collector(
        env, policy, frames_per_batch=ROLLOUT, total_frames=steps, auto_register_policy_transforms=False
    )
    for rollout in collector:
        with torch.no_grad():
            samples = advantages(rollout).exclude("next", "logits", "mask").reshape(-1)
        for _ in range(2):
            for rows in torch.randperm(ROLLOUT).split(256):
                loss = losses(samples[rows])
                optimiser.zero_grad()
                (loss["loss_objective"] + loss["loss_critic"] + loss["loss_entropy"]).backward()
                nn.utils.clip_grad_norm_(losses.parameters(), 1.0)
                optimiser.step()
    report("trained", actor, given.games)


if __name__ == "__main__":
    main()
