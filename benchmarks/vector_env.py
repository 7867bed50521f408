"""The native vector env beside Gymnasium's `SyncVectorEnv`, in steps per second of CPU time.

python benchmarks/vector_env.py

Both play the same games, with random legal actions against `greedy`. Only `step` is timed, and in both it
gives the masks.
"""

import argparse
import time

import gymnasium
import numpy as np

import ty_env  # noqa: F401 (registers the id)

MODES = ("vector_entry_point", "sync")


def steps_per_second(scenario: str, games: int, steps: int) -> list[float]:
    """For each of `MODES`. They take turns, so that a busy machine slows both alike."""
    settings = {"scenario": scenario, "mask_in": "info"}
    both = [gymnasium.make_vec("ty_env/TeamYankee-v0", games, mode, **settings) for mode in MODES]
    masks = [envs.reset(seed=0)[1]["action_mask"] for envs in both]
    random, seconds = np.random.default_rng(0), [0.0, 0.0]
    for _ in range(steps):
        assert np.array_equal(*masks)
        actions = np.where(masks[0], random.random(masks[0].shape, np.float32), -1).argmax(axis=1)
        for place, envs in enumerate(both):
            before = time.process_time()
            masks[place] = envs.step(actions)[-1]["action_mask"]
            seconds[place] += time.process_time() - before
    return [games * steps / each for each in seconds]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("scenarios", nargs="*", default=["to_the_rescue", "first_blood", "langen_gap"])
    parser.add_argument("--games", type=int, default=64)
    parser.add_argument("--steps", type=int, default=400)
    given = parser.parse_args()
    print("| Scenario | Native | `SyncVectorEnv` | Ratio |\n|---|---|---|---|")
    for scenario in given.scenarios:
        native, single = steps_per_second(scenario, given.games, given.steps)
        print(f"| `{scenario}` | {native:,.0f} | {single:,.0f} | {native / single:.1f} |")


if __name__ == "__main__":
    main()
