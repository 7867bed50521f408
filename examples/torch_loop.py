"""A training loop of your own over `Batch`, in plain PyTorch: REINFORCE on the action rows.

python examples/torch_loop.py
"""

import argparse

import numpy as np
import torch
from torch import nn

import ty_agents
import ty_env


class Policy(nn.Module):
    """One score for each legal action, from its row alone. With `act`, it is also an agent."""

    def __init__(self, features: int) -> None:
        super().__init__()
        self.score = nn.Linear(features, 1, bias=False)
        nn.init.zeros_(self.score.weight)

    def forward(self, step: ty_env.Step) -> torch.distributions.Categorical:
        counts = torch.from_numpy(np.diff(step.offsets))
        legal = torch.arange(counts.max()) < counts[:, None]
        scores = self.score(torch.from_numpy(step.action_rows))[:, 0]
        logits = torch.full(legal.shape, -1e9).masked_scatter(legal, scores)
        return torch.distributions.Categorical(logits=logits, validate_args=False)

    @torch.no_grad()
    def act(self, view: ty_env.View) -> int:
        features = view.features()
        return int(features.action_ids[self.score(torch.from_numpy(features.action_rows)).argmax()])


def play(batch: ty_env.Batch, policy: Policy) -> tuple[torch.Tensor, torch.Tensor]:
    """One whole game in each place of the batch: its decisions' log-probability, and the US's result."""
    step, playing = batch.reset(), np.ones(len(batch), bool)
    log_probability, results = torch.zeros(len(batch)), np.zeros(len(batch), np.float32)
    while playing.any():
        choices = policy(step)
        places = choices.sample()
        log_probability = log_probability + choices.log_prob(places) * torch.tensor(playing)
        step = batch.step(step.action_ids[step.offsets[:-1] + places.numpy()])
        results += step.rewards[:, 0] * playing
        playing &= ~step.done
    return log_probability, torch.from_numpy(results)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--updates", type=int, default=60)
    updates = parser.parse_args().updates

    torch.manual_seed(0)
    batch = ty_env.Batch("to_the_rescue", games=128, seed=0)
    batch.seat("soviet", "random")
    policy = Policy(len(batch.layout["features"]["actions"]))
    optimiser = torch.optim.Adam(policy.parameters(), lr=0.3)
    for update in range(updates):
        log_probability, results = play(batch, policy)
        optimiser.zero_grad()
        (-(results - results.mean()) * log_probability).mean().backward()
        optimiser.step()
        print(f"update {update + 1}: mean result {results.mean():+.2f}")

    for name, agent in (("random", "random"), ("trained", policy)):
        report = ty_agents.evaluate(agent, "random", "to_the_rescue", games=200, side="us")
        print(f"{name} scores {report['score']:.2f} as the US against random")


if __name__ == "__main__":
    main()
