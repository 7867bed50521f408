import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.vector import AutoresetMode, SyncVectorEnv
from gymnasium.wrappers import vector as wrappers

import ty_agents
import ty_env
from ty_env.envs.vector import BatchVectorEnv

ID = "ty_env/TeamYankee-v0"


def sampled(masks, random):
    return np.where(masks, random.random(masks.shape), -1).argmax(axis=1)


def comparable(step):
    """Only `SyncVectorEnv` repeats the last mask in `final_info`."""
    *arrays, info = step
    last = {key: value for key, value in info.get("final_info", {}).items() if "mask" not in key}
    finals = list(info.get("final_obs", ()))
    return *arrays, info | {"final_info": last, "final_obs": finals}


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize(
    "settings",
    [
        {"observation": "flat", "illegal": "forfeit"},
        {"side": "both", "opponent": ["random", "planner"], "shaping": 0.5, "delegate": ["setup", "facing"]},
        {
            "scenario": [1, 6],
            "observation": "planes",
            "action_features": True,
            "options": {"fog": "double_blind"},
        },
    ],
    ids=["forfeits", "shaping", "planes"],
)
def test_it_plays_the_games_that_single_envs_do(settings, mode, same):
    native = gymnasium.make_vec(ID, 3, autoreset_mode=mode, threads=2, **settings)
    single = gymnasium.make_vec(ID, 3, "sync", {"autoreset_mode": mode}, mask_in="info", **settings)
    assert isinstance(native, BatchVectorEnv)
    assert native.metadata["autoreset_mode"] == mode
    assert (native.observation_space, native.action_space) == (single.observation_space, single.action_space)
    random, ended, step = np.random.default_rng(0), 0, native.reset(seed=4)
    assert same(step, single.reset(seed=4))
    while ended < 6:
        actions = sampled(native.action_masks(), random)
        if "illegal" in settings and random.random() < 0.05:
            actions[1:] = 63
        step = native.step(actions)
        assert same(comparable(step), comparable(single.step(actions)))
        assert step[-1]["action_mask"].any(axis=1).all()
        assert native.get_attr("side") == single.get_attr("side")
        ended += step[2].sum()
        if mode == AutoresetMode.DISABLED and step[2].any():
            with pytest.raises(RuntimeError, match="reset_mask"):
                native.step(actions)
            assert same(*(envs.reset(options={"reset_mask": step[2]})[0] for envs in (native, single)))


def test_reset_takes_a_seed_for_each_game_a_scenario_and_a_mask(same):
    envs = gymnasium.make_vec(ID, 3, layout=ty_env.env("all").layout)
    with pytest.raises(RuntimeError, match="reset"):
        envs.reset(options={"reset_mask": np.array([True, False, True])})
    envs.reset(seed=[7, None, 7])
    for _ in range(30):
        seen = envs.step(envs.action_masks().argmax(axis=1))[0]["units"]
        assert same(seen[0], seen[2])
    options = {"scenario": "first_blood", "reset_mask": np.array([False, True, False])}
    assert same(envs.reset(options=options)[0]["units"][0], seen[0])
    assert [envs.view(game).scenario for game in range(2)] == ["to_the_rescue", "first_blood"]
    envs.reset()
    assert envs.view(1).scenario == "to_the_rescue"
    with pytest.raises(ValueError, match="does not fit"):
        gymnasium.make_vec(ID, 2).reset(options={"scenario": "langen_gap"})
    with pytest.raises(ValueError, match="list of 3"):
        envs.reset(seed=[1, 2])


def test_gymnasiums_wrappers_for_statistics_and_normalising_work():
    counted = wrappers.RecordEpisodeStatistics(gymnasium.make_vec(ID, 8, observation="flat", shaping=1.0))
    envs = wrappers.NormalizeReward(wrappers.NormalizeObservation(counted))
    envs.action_space.seed(0)
    info, totals = envs.reset(seed=0)[1], []
    while len(totals) < 16:
        seen, _, terminated, _, info = envs.step(envs.action_space.sample(tuple(info["action_mask"])))
        if terminated.any():
            totals += list(info["episode"]["r"][terminated])
            assert np.array_equal(info["is_success"], info["episode"]["r"] > 0.5)
    assert totals == pytest.approx(np.round(totals))
    assert abs(seen.mean()) < 0.2


class First:
    def act(self, view):
        return view.legal_actions()[0]


@pytest.mark.parametrize(
    "settings", [{"opponent": ["greedy", First()]}, {"render_mode": "ansi"}, {"max_episode_steps": 5}]
)
def test_what_a_batch_cannot_do_is_left_to_single_envs(settings):
    envs = gymnasium.make_vec(ID, 2, autoreset_mode="SameStep", **settings)
    assert isinstance(envs, SyncVectorEnv)
    info = envs.reset(seed=0)[1]
    for _ in range(60):
        info = envs.step(envs.action_space.sample(tuple(info["action_mask"])))[-1]
    assert envs.metadata["autoreset_mode"] == AutoresetMode.SAME_STEP


def test_calls_that_need_single_envs_say_how_to_get_them():
    envs = gymnasium.make_vec(ID, 2, opponent=ty_agents.load("doctrine"), render_mode=None)
    info = envs.reset(seed=0)[1]
    assert np.array_equal(envs.call("action_masks"), info["action_mask"])
    assert envs.call("set_opponent", "random") == (None, None)
    for use in (lambda: envs.envs, lambda: envs.get_attr("game"), lambda: envs.set_opponent(First())):
        with pytest.raises((AttributeError, ValueError), match='vectorization_mode="sync"'):
            use()
    with pytest.raises(TypeError, match="senario"):
        gymnasium.make_vec(ID, 2, senario=1)


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda envs: pickle.loads(pickle.dumps(envs))])
def test_a_copy_goes_on_alike_and_an_illegal_action_changes_no_game(duplicate, same):
    envs, random = gymnasium.make_vec(ID, 4), np.random.default_rng(0)
    envs.reset(seed=0)
    twin = duplicate(envs)
    for _ in range(80):
        actions = sampled(envs.action_masks(), random)
        if envs.view(3).decision:
            with pytest.raises(ty_env.IllegalAction, match="game 3"):
                envs.step([*actions[:3], 63])
        assert same(envs.step(actions), twin.step(actions))
