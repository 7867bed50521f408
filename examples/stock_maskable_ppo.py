"""sb3-contrib's MaskablePPO as it comes, with its MlpPolicy on the flat observation.

python examples/stock_maskable_ppo.py --out runs/stock
python evaluate.py runs/stock random --scenario to_the_rescue --side us
"""

import argparse

import gymnasium
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import SubprocVecEnv, VecMonitor

import ty_agents


def make_env() -> gymnasium.Env:
    # The "ty_env:" in front has each worker process import the package that registers the id.
    return gymnasium.make(
        "ty_env:ty_env/TeamYankee-v0",
        scenario="to_the_rescue",
        side="us",
        opponent="random",
        observation="flat",
        delegate=["setup", "unit_order", "facing"],
        shaping=0.5,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--steps", type=int, default=100_000)
    parser.add_argument("--envs", type=int, default=2)
    parser.add_argument("--out", default="runs/stock")
    arguments = parser.parse_args()

    env = VecMonitor(SubprocVecEnv([make_env] * arguments.envs))
    model = MaskablePPO("MlpPolicy", env, n_steps=512, batch_size=256, gamma=0.999, seed=0, verbose=1)
    model.learn(arguments.steps)
    ty_agents.from_sb3(model, env).save(arguments.out)
    env.close()


if __name__ == "__main__":
    main()
