import gymnasium
import numpy as np
import pytest
import supersuit
from pettingzoo.test import api_test

import ty_env

WRAPPERS = {
    "frame_stack": (lambda env: supersuit.frame_stack_v1(env, 3), lambda size: 3 * size),
    "flatten": (supersuit.flatten_v0, lambda size: size),
    "dtype": (lambda env: supersuit.dtype_v0(env, np.float64), lambda size: size),
    "agent_indicator": (supersuit.agent_indicator_v0, lambda size: size + 2),
}


@pytest.mark.parametrize("name", WRAPPERS)
def test_a_wrapped_env_plays_a_game_from_the_masks_in_info(name):
    wrap, wrapped_size = WRAPPERS[name]
    plain = ty_env.env(observation="flat", mask_in="info")
    (size,) = plain.observation_space("us_0").shape
    env, random = wrap(plain), np.random.default_rng(0)
    env.reset(seed=0)
    for agent in env.agent_iter():
        seen, _, terminated, _, info = env.last()
        view = plain.game.view(agent)
        assert seen.shape == (wrapped_size(size),)
        assert seen in env.observation_space(agent)
        assert np.array_equal(
            seen[-size:] if name == "frame_stack" else seen[:size], view.observation("flat")
        )
        assert np.array_equal(info["action_mask"], view.action_mask())
        env.step(None if terminated else random.choice(np.flatnonzero(info["action_mask"])))
    assert plain.game.result


def test_pettingzoos_api_test_passes_with_the_mask_in_info():
    api_test(ty_env.env(observation="flat", mask_in="info"), num_cycles=200)


def test_the_gymnasium_env_gives_its_masks_through_a_frame_stack():
    env = gymnasium.make("ty_env/TeamYankee-v0", observation="flat", mask_in="info")
    stacked = supersuit.frame_stack_v1(env, 2)
    info, terminated = stacked.reset(seed=0)[1], False
    while not terminated:
        assert np.array_equal(info["action_mask"], env.unwrapped.action_masks())
        _, _, terminated, _, info = stacked.step(info["action_mask"].argmax())
    assert list(np.flatnonzero(info["action_mask"])) == [0]


def test_an_unknown_place_for_the_mask_is_refused():
    for make in (ty_env.env, lambda **given: gymnasium.make_vec("ty_env/TeamYankee-v0", **given)):
        with pytest.raises(ValueError, match="mask_in"):
            make(mask_in="infos")
