"""What PettingZoo's and Gymnasium's base classes promise, beyond what their own checkers try."""

import threading

import gymnasium
import numpy as np
import pytest

import ty_agents
import ty_env

ID = "ty_env/TeamYankee-v0"


@pytest.mark.parametrize(
    "use",
    [
        lambda env: env.step(0),
        lambda env: env.observe("us_0"),
        lambda env: next(iter(env.agent_iter())),
        lambda env: env.last(),
        lambda env: env.render(),
        lambda env: env.num_agents,
    ],
)
def test_any_use_before_reset_says_to_call_it(use):
    with pytest.raises((AttributeError, RuntimeError), match=r"reset\(\)"):
        use(ty_env.env(render_mode="ansi"))


@pytest.mark.parametrize("who", [["us_0"], ["us_0", "soviet_0"]])
def test_agents_that_a_wrapper_truncates_retire_with_a_step_of_none(who):
    env = ty_env.env()
    env.reset(seed=1)
    env.truncations |= dict.fromkeys(who, True)
    retired = []
    for agent in env.agent_iter():
        assert env.last()[2:4] == (False, True)
        retired.append(agent)
        env.step(None)
    assert retired == ["us_0", "soviet_0"]


def test_all_frames_of_an_env_have_one_size():
    layout = ty_env.env("all").layout
    env = gymnasium.make(ID, scenario=[1, 2], layout=layout, render_mode="rgb_array")
    shapes = set()
    for scenario in (1, 2, "langen_gap"):
        env.reset(seed=0, options={"scenario": scenario})
        shapes.add(env.render().shape)
    assert len(shapes) == 1


def test_the_window_keeps_to_render_fps(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    env = gymnasium.make(ID, render_mode="human").unwrapped
    env.reset(seed=0)
    assert env._runner.renderer._window._fps == env.metadata["render_fps"] > 0
    env.close()


@pytest.mark.parametrize("opponent", ["random", "doctrine"])
def test_an_env_plays_the_same_game_when_its_neighbours_share_its_opponent(opponent):
    def last_env(seeds):
        settings = {"opponent": ty_agents.load(opponent), "observation": "flat"}
        envs = gymnasium.make_vec(ID, len(seeds), vectorization_mode="sync", **settings)
        envs.reset(seed=seeds)
        return [envs.step(np.stack(envs.call("action_masks")).argmax(1))[0][-1] for _ in range(40)]

    assert np.array_equal(last_env([5]), last_env([3, 4, 5]))


class Soviet:
    name, sides = "red", ("soviet",)

    def __init__(self):
        self.lock = threading.Lock()

    def reset(self, side, seed):
        assert side == "soviet"

    def act(self, view):
        return view.legal_actions()[0]


def test_a_shared_opponent_that_cannot_be_copied_is_refused_only_while_it_is_busy():
    opponent = Soviet()
    first, second = (gymnasium.make(ID, opponent=opponent) for _ in range(2))
    first.reset()
    with pytest.raises(ValueError, match="give each env its own"):
        second.reset()
    first.close()
    second.reset()


def test_an_opponent_trained_for_one_side_plays_only_that_side():
    env = gymnasium.make(ID, side="both", opponent=Soviet()).unwrapped
    assert {(env.reset(seed=seed), env.side)[1] for seed in range(8)} == {"us"}
    with pytest.raises(ValueError, match="red plays only soviet"):
        gymnasium.make(ID, side="soviet", opponent=Soviet())
