"""The environments that ours is measured beside, each as random legal play with its observation and mask."""

import random
from collections.abc import Callable

import numpy as np

Work = Callable[[], int]
"""Does a short stretch of work, and counts its steps."""


def kriegspiel(steps: int = 4000) -> Work:
    import pyspiel
    from open_spiel.python.observation import make_observation

    game = pyspiel.load_game("kriegspiel")
    observation, chooser, size = make_observation(game), random.Random(0), game.num_distinct_actions()
    state = game.new_initial_state()

    def work() -> int:
        nonlocal state
        for _ in range(steps):
            if state.is_terminal():
                state = game.new_initial_state()
            observation.set_from(state, state.current_player())
            observation.tensor.copy()
            legal, mask = state.legal_actions(), np.zeros(size, np.int8)
            mask[legal] = 1
            state.apply_action(chooser.choice(legal))
        return steps

    return work


def aec_loop(env, steps: int) -> Work:
    chooser = random.Random(0)
    env.reset(seed=0)

    def work() -> int:
        for _ in range(steps):
            observation, _, terminated, truncated, _ = env.last()
            while terminated or truncated:
                env.reset()
                observation, _, terminated, truncated, _ = env.last()
            legal = np.flatnonzero(observation["action_mask"].view(bool))
            env.step(legal[chooser.randrange(len(legal))])
        return steps

    return work


def chess(steps: int = 100) -> Work:
    import pettingzoo

    return aec_loop(pettingzoo.make("aec", "classic/chess-v6"), steps)
