"""The global state that the PettingZoo environments give to a central critic."""

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ty_env.envs.runner import BOUNDS, GameRunner
from ty_env.layout import Layout
from ty_env.terms import SIDES


def state_space(layout: Layout) -> spaces.Box:
    size = len(layout.features["globals"]) + layout.units * len(layout.features["units"])
    return spaces.Box(*BOUNDS, (len(SIDES) * size,), np.float32)


def global_state(runner: GameRunner) -> NDArray[np.float32]:
    """For the US and then the Soviets: the side's global features, and its own units as they really are."""
    parts = []
    for side in SIDES:
        features = runner.game.view(side).features(runner.layout.to_dict())
        parts += [features.globals, features.units[: runner.layout.units].ravel()]
    return np.concatenate(parts)
