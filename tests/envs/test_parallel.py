import copy
import pickle
import runpy
from pathlib import Path

import numpy as np
import pettingzoo
import pytest
from pettingzoo.test import parallel_api_test, parallel_seed_test, state_test

import ty_env
from ty_env.content import EIGHT
from ty_env.scripts import ScriptPlayer


def random_orders(env, seen, chance):
    return {agent: chance.choice(np.flatnonzero(seen[agent]["action_mask"])) for agent in env.agents}


def steps(env, seed):
    """Each step's results in a game of random orders."""
    chance, seen = np.random.default_rng(seed), env.reset(seed=seed)[0]
    while env.agents:
        seen, *rest = env.step(random_orders(env, seen, chance))
        yield seen, *rest


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("scenario", EIGHT)
def test_pettingzoos_own_tests_pass(scenario):
    parallel_api_test(ty_env.parallel_env(scenario, "both"))
    parallel_seed_test(lambda: ty_env.parallel_env(scenario, "soviet"))


@pytest.mark.parametrize(
    ("scenario", "packs"),
    [
        ("force_eagle.c1", []),
        ("force_eagle.t7", []),
        ("firefight.breach", []),
        ("fire_team.rhine_army", []),
        ("to_the_rescue", ["house", "firefight", "fire_team"]),
    ],
)
def test_pettingzoos_test_passes_under_the_packs(scenario, packs):
    parallel_api_test(ty_env.parallel_env(scenario, "both", packs=packs))


def test_pettingzoos_tests_pass_with_the_other_settings():
    settings = {"setup": "orders", "mask_in": "info", "options": {"fog": "double_blind"}}
    env = pettingzoo.make("parallel", "ty_env/team_yankee_platoons-v0", scenario=1, **settings)
    parallel_api_test(env)
    state_test(ty_env.env(1, illegal="forfeit"), env)


@pytest.mark.parametrize(("setup", "first"), [("doctrine", 1), ("orders", 0)])
def test_a_step_is_a_game_turn_and_the_rewards_add_up_to_the_result(setup, first):
    env, total = ty_env.parallel_env("first_blood", "us", setup=setup, shaping=0.5), 0
    for turn, (seen, rewards, *_) in enumerate(steps(env, 0), first + 1):
        assert not env.agents or env.game.turn == turn
        assert all(env.observation_space(agent).contains(each) for agent, each in seen.items())
        assert env.state_space.contains(env.state())
        (reward,) = set(rewards.values())
        total += reward
    assert total == pytest.approx({"us": 1, None: 0, "soviet": -1}[env.game.result.winner])
    with pytest.raises(RuntimeError, match="reset"):
        env.step({})


def test_an_agent_leaves_with_its_platoons_last_unit():
    env, early = ty_env.parallel_env("first_blood", "soviet"), 0
    for _, _, terminations, *_ in steps(env, 1):
        if env.agents:
            assert list(env.platoons.values()) == [
                each["name"] for each in env.game.view("soviet").platoons()
            ]
            early += sum(terminations.values())
    assert early > 0


def test_agents_wait_for_the_next_wave():
    env, waves = ty_env.parallel_env("langen_gap", "soviet"), set()
    env.reset(seed=0)
    while env.agents:
        if wave := env.game.view("soviet").to_dict()["sides"]["soviet"].get("waves_used"):
            assert {each["name"] for each in env.game.view("soviet").platoons()} <= set(env.platoons.values())
            waves.add(wave)
        env.step({})
    assert waves


def test_both_sides_are_paid_their_result():
    env = ty_env.parallel_env("to_the_rescue", "both")
    *_, (_, rewards, *_) = steps(env, 0)
    paid = {agent.partition("_")[0]: reward for agent, reward in rewards.items()}
    assert paid["us"] == -paid["soviet"] == (1 if env.game.result.winner == "us" else -1)


def test_an_order_moves_its_platoon_and_a_masked_action_leaves_it_standing():
    env = ty_env.parallel_env("first_blood", "us", "random")
    seen, _ = env.reset(seed=0)
    names, feature = env.action_names, env.feature_names.index
    agent = next(agent for agent, name in env.platoons.items() if name == "Team Yankee tanks/2")
    assert all(names[action] for action in np.flatnonzero(seen[agent]["action_mask"]))
    before, *_, infos = env.step({agent: names.index("withdraw at Hill 176")})
    after, *_, refusals = env.step({agent: names.index("")})
    assert (infos[agent], refusals[agent]) == ({"refused": False}, {"refused": True})
    before, after = before[agent]["observation"], after[agent]["observation"]
    assert before[feature("order_withdraw")] == after[feature("order_withdraw")] == 1
    start = seen[agent]["observation"][feature(f"place_{names.index('advance at Hill 176') - 3}_distance")]
    assert after[feature("order_distance")] < start


@pytest.mark.parametrize("actions", [{"us_0": 91}, {"us_0": -1}, {"us_0": 1.5}, {"soviet_0": 0}, [0]])
def test_a_bad_action_is_refused_and_changes_nothing(actions):
    env = ty_env.parallel_env(1)
    env.reset(seed=0)
    digest = env.game.digest()
    with pytest.raises(ty_env.IllegalAction):
        env.step(actions)
    assert env.game.digest() == digest


def test_a_battle_with_more_platoons_than_agents_is_refused():
    with pytest.raises(ValueError, match=r"does not fit|more platoons"):
        ty_env.parallel_env(1).reset(options={"scenario": "first_blood"})


def test_a_copy_plays_on_alike_and_the_game_is_an_ordinary_one(tmp_path):
    env = ty_env.parallel_env(1, "us", [ScriptPlayer("greedy"), "doctrine"])
    seen, _ = env.reset(seed=0)
    env.step(random_orders(env, seen, np.random.default_rng(0)))
    envs = [env, copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
    for each in envs:
        while each.agents:
            each.step({})
    env.game.save(tmp_path / "game.json")
    assert {each.game.digest() for each in envs} == {ty_env.Game.load(tmp_path / "game.json").digest()}


def test_the_state_holds_what_the_fog_hides():
    env = ty_env.env("first_blood", options={"fog": "double_blind"}, delegate=["setup"])
    env.reset(seed=0)
    rows, width = env.layout["units"], len(env.layout["features"]["units"])
    us_units = np.split(env.state(), 2)[0][-rows * width :].reshape(rows, width)
    assert np.array_equal(us_units, env.observe("us_0")["observation"]["units"][:rows])
    on_map = env.layout["features"]["units"].index("on_map")
    assert us_units[:, on_map].sum() > env.observe("soviet_0")["observation"]["units"][rows:, on_map].sum()


def test_the_example_trains_a_policy_and_scores_it():
    example = runpy.run_path(str(Path(__file__).parents[2] / "examples/platoon_ppo.py"))
    settings = {"scenario": "to_the_rescue", "side": "us", "opponent": "greedy"}
    untrained, model = (example["train"](settings, steps, games=2) for steps in (0, 100))
    weights = [each.policy.action_net.weight for each in (untrained, model)]
    assert not weights[0].equal(weights[1])

    def policy(vectors, masks):
        actions = example["policy_of"](model)(vectors, masks)
        assert masks[range(len(masks)), actions].all()
        return actions

    assert set(example["scores"](settings, policy, 2)) <= {0, 0.5, 1}
