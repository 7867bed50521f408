"""Train one policy for all of a side's platoons with sb3-contrib's MaskablePPO, and score it.

    python examples/platoon_ppo.py --scenario to_the_rescue --side us --steps 60000

Every platoon plays the same network from its own observation, and learns from the team's reward. The
script then plays fresh games with the trained network, an untrained one, random orders, and no orders.
"""

import argparse
import time

import numpy as np
import torch
from gymnasium import spaces
from sb3_contrib import MaskablePPO
from scipy import stats
from stable_baselines3.common.vec_env import VecEnv

import ty_env

FIRST_TEST_SEED = 1_000_000
ORDERS, TARGETS = 5, 18


def split_masks(masks):
    """The network picks an order (0 is auto) and a target separately, which is quicker to learn."""
    pairs = masks[:, 1:].reshape(-1, ORDERS, TARGETS).astype(bool)
    targets = pairs.any(axis=1) | (np.arange(TARGETS) == 0)
    return np.hstack([masks[:, :1].astype(bool), pairs.any(axis=2), targets])


def joined(choices):
    """The env's action for each pair of an order and a target."""
    order, target = choices.T
    return np.where(order == 0, 0, 1 + TARGETS * (order - 1) + target)


class PlatoonVecEnv(VecEnv):
    """Several parallel envs as one SB3 VecEnv, with a slot for each possible agent of each.

    The slot of an agent that has left observes zeros and has one legal action. It is still paid the team's
    reward until the game ends, so a platoon that was lost, or left the map, is credited with the result.
    """

    render_mode = None

    def __init__(self, envs):
        self.envs, self.agents = envs, envs[0].possible_agents
        space, actions = (
            envs[0].observation_space(self.agents[0]),
            spaces.MultiDiscrete([1 + ORDERS, TARGETS]),
        )
        self.absent = {key: np.zeros(part.shape, part.dtype) for key, part in space.items()}
        self.absent["action_mask"][0] = 1
        super().__init__(len(envs) * len(self.agents), space["observation"], actions)

    def reset(self):
        self.seen = [env.reset(seed=seed)[0] for env, seed in zip(self.envs, self._seeds, strict=False)]
        self._reset_seeds()
        return self._stacked("observation")

    def step_async(self, actions):
        self.actions = joined(actions).reshape(len(self.envs), -1)

    def step_wait(self):
        rewards, dones = [], []
        for index, env in enumerate(self.envs):
            seen, paid, *_ = env.step(dict(zip(self.agents, self.actions[index], strict=True)))
            rewards.append(next(iter(paid.values())))
            dones.append(not env.agents)
            self.seen[index] = {agent: seen[agent] for agent in env.agents} or env.reset()[0]
        rewards, dones = (np.repeat(each, len(self.agents)) for each in (rewards, dones))
        return self._stacked("observation"), rewards, dones, [{} for _ in dones]

    def _stacked(self, key):
        return np.stack([seen.get(agent, self.absent)[key] for seen in self.seen for agent in self.agents])

    def action_masks(self):
        return split_masks(self._stacked("action_mask"))

    def env_method(self, method_name, *args, indices=None, **kwargs):
        return getattr(self, method_name)(*args, **kwargs)

    def get_attr(self, attr_name, indices=None):
        return [getattr(self, attr_name)] * self.num_envs

    def set_attr(self, attr_name, value, indices=None):
        setattr(self, attr_name, value)

    def env_is_wrapped(self, wrapper_class, indices=None):
        return [False] * self.num_envs

    def close(self):
        for env in self.envs:
            env.close()


def train(settings, steps, seed=0, games=16):
    """`steps` counts one for each platoon in each turn."""
    envs = PlatoonVecEnv([ty_env.parallel_env(**settings, shaping=1.0) for _ in range(games)])
    model = MaskablePPO(
        "MlpPolicy",
        envs,
        n_steps=16,
        batch_size=256,
        n_epochs=4,
        learning_rate=1e-3,
        gamma=1.0,
        gae_lambda=0.8,
        seed=seed,
    )
    return model.learn(steps)


def policy_of(model):
    return lambda vectors, masks: joined(model.predict(vectors, action_masks=split_masks(masks))[0])


def scores(settings, policy, games):
    """1 for each win, 0.5 for each draw and 0 for each loss, on seeds that training does not use."""
    env, results = ty_env.parallel_env(**settings), []
    for game in range(games):
        seen, _ = env.reset(seed=FIRST_TEST_SEED + game)
        while env.agents:
            vectors, masks = (
                np.stack([seen[agent][key] for agent in env.agents]) for key in ("observation", "action_mask")
            )
            seen, paid, *_ = env.step(dict(zip(env.agents, policy(vectors, masks), strict=True)))
        results.append((next(iter(paid.values())) + 1) / 2)
    return np.array(results)


def summary(values):
    """The mean and its 95% interval."""
    mean, margin = values.mean(), stats.t.ppf(0.975, len(values) - 1) * stats.sem(values)
    return f"{mean:.3f} ({mean - margin:.3f} to {mean + margin:.3f})"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--scenario", default="to_the_rescue")
    parser.add_argument("--side", default="us", choices=["us", "soviet"])
    parser.add_argument("--opponent", default="doctrine")
    parser.add_argument("--steps", type=int, default=60_000)
    parser.add_argument("--games", type=int, default=300, help="for each score")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    settings = {key: getattr(arguments, key) for key in ("scenario", "side", "opponent")}

    torch.set_num_threads(1)
    started = time.process_time()
    model = train(settings, arguments.steps, arguments.seed)
    print(f"{model.num_timesteps} steps, {(time.process_time() - started) / 60:.1f} CPU-minutes")

    chance = np.random.default_rng(arguments.seed)
    policies = {
        "learner": policy_of(model),
        "untrained": policy_of(train(settings, 0, arguments.seed)),
        "random orders": lambda vectors, masks: [chance.choice(np.flatnonzero(mask)) for mask in masks],
        "no orders": lambda vectors, masks: [0] * len(masks),
    }
    results = {name: scores(settings, policy, arguments.games) for name, policy in policies.items()}
    results["learner - random orders"] = results["learner"] - results["random orders"]
    for name, values in results.items():
        print(f"{name}: {summary(values)}")


if __name__ == "__main__":
    main()
