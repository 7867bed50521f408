import copy
import os
import pickle
import random
import subprocess
import sys

import numpy as np
import pettingzoo
import pytest
from pettingzoo.test import api_test, render_test, seed_test

import ty_env
from ty_env import team_yankee_v0
from ty_env.content import EIGHT
from ty_env.engine.players.seats import DELEGABLE

# api_test prefers plain Box observations to the masked ones that its own board games use.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo.test.api_test")


def turns(env, seed=0):
    """Plays at random, yielding each live agent with what `last` gave it."""
    chooser = np.random.default_rng(seed)
    for agent in env.agent_iter():
        observation, reward, terminated, truncated, _ = env.last()
        yield agent, observation, reward, terminated, truncated
        env.step(None if terminated else chooser.choice(np.flatnonzero(observation["action_mask"])))


def played(env, decisions, seed=0):
    env.reset(seed=seed)
    for _ in zip(range(decisions + 1), turns(env, seed), strict=False):
        pass
    return env


@pytest.mark.parametrize("scenario", EIGHT)
def test_api_test_passes_to_the_end_of_a_game(scenario):
    env = ty_env.env(scenario)
    results = []
    step = env.step
    env.step = lambda action: (step(action), results.append(env.game.result))[0]
    api_test(env, num_cycles=20_000)
    assert any(results)


@pytest.mark.parametrize("scenario", EIGHT)
def test_seed_test_passes(scenario):
    seed_test(lambda: ty_env.env(scenario), num_cycles=150)


@pytest.mark.parametrize("form", ["entities", "planes", "flat"])
@pytest.mark.parametrize("action_features", [False, True])
def test_api_test_passes_with_every_form(form, action_features):
    api_test(ty_env.env(["1", "warthogs"], observation=form, action_features=action_features), num_cycles=60)


def test_render_test_passes(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    render_test(ty_env.env)


def test_frames_are_not_blank_and_change_after_a_move():
    env = played(ty_env.env(render_mode="rgb_array"), 3)
    before = env.render()
    assert before.std() > 10
    assert not np.array_equal(before, played(env, 40).render())
    assert played(ty_env.env(render_mode="svg"), 3).render().lstrip().startswith("<")


def test_the_registry_and_the_versioned_module_make_it():
    made = pettingzoo.make("aec", "ty_env/team_yankee-v0", scenario="first_blood")
    made.reset(seed=0)
    assert made.unwrapped.game.scenario == "first_blood"
    assert made.unwrapped.layout == team_yankee_v0.env(scenario=4).layout
    assert made.agents == ["us_0", "soviet_0"]


@pytest.mark.parametrize("shaping", [0.0, 0.5])
@pytest.mark.parametrize("seed", range(4))
def test_rewards_and_last_rewards_both_sum_to_the_result(seed, shaping):
    env = ty_env.env(shaping=shaping)
    env.reset(seed=seed)
    from_last, from_steps, early = dict.fromkeys(env.agents, 0.0), dict.fromkeys(env.agents, 0.0), 0
    for agent, _, reward, terminated, truncated in turns(env, seed):
        from_last[agent] += reward
        for paid, amount in env.rewards.items():
            from_steps[paid] += amount
        early += bool(reward) and not terminated
        assert not truncated
    winner = env.game.result.winner
    expected = {agent: 0 if winner is None else 1 if agent == f"{winner}_0" else -1 for agent in from_last}
    assert from_last == pytest.approx(expected)
    assert from_steps == pytest.approx(expected)
    assert bool(early) == bool(shaping)


def test_every_unmasked_action_is_taken_and_every_masked_one_changes_nothing():
    env = ty_env.env("first_blood")
    env.reset(seed=1)
    for count, (_, observation, _, terminated, _) in enumerate(turns(env)):
        if count % 97 or terminated:
            continue
        digest = env.game.digest()
        for action in np.flatnonzero(observation["action_mask"]):
            env.game.clone().apply(action)
        for action in [
            *np.flatnonzero(observation["action_mask"] == 0)[count % 7 :: 7],
            -1,
            10**30,
            1.5,
            None,
        ]:
            with pytest.raises(ty_env.IllegalAction):
                env.step(action)
        assert env.game.digest() == digest


def test_an_illegal_action_forfeits_if_so_chosen():
    env = played(ty_env.env(illegal="forfeit"), 30)
    loser = env.agent_selection
    env.step(63)
    assert all(env.terminations.values())
    assert env.rewards == {agent: -1 if agent == loser else 1 for agent in env.agents}


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_copies_go_on_alike_and_apart_even_after_rendering(duplicate, same):
    env = played(ty_env.env("objective_log", render_mode="ansi", delegate=["facing"]), 120)
    env.render()
    twin, digest = duplicate(env), env.game.digest()
    first = list(turns(twin, 5))
    assert env.game.digest() == digest
    assert same(first, list(turns(env, 5)))


def test_a_seed_gives_the_same_game_after_other_games(same):
    used = played(ty_env.env("hill_214", delegate=["setup"]), 300, seed=9)
    fresh = ty_env.env("hill_214", delegate=["setup"])
    used.reset(seed=3)
    fresh.reset(seed=3)
    assert same(list(turns(used)), list(turns(fresh)))


def test_a_seed_gives_one_game_in_every_process_and_leaves_global_generators_alone():
    code = (
        "import ty_env\nenv = ty_env.env('first_blood', delegate=['setup'])\nenv.reset(seed=4)\n"
        "while env.game.to_act: env.step(env.game.legal_actions()[-1])\nprint(env.game.digest())"
    )
    settings = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    digests = {
        subprocess.check_output([sys.executable, "-c", code], env={**settings, "PYTHONHASHSEED": seed})
        for seed in "12"
    }
    assert len(digests) == 1
    before = random.getstate(), np.random.get_state()[1].tobytes()  # noqa: NPY002
    played(ty_env.env(delegate=["setup"]), 50)
    assert before == (random.getstate(), np.random.get_state()[1].tobytes())  # noqa: NPY002


@pytest.mark.parametrize("kind", DELEGABLE)
def test_delegated_decisions_are_not_asked_but_are_recorded(kind):
    delegated = {stage.name.lower() for stage in DELEGABLE[kind]}
    env = ty_env.env("force_eagle.t8" if kind == "special" else "first_blood", delegate=[kind])
    env.reset(seed=2)
    asked = {env.game.view(agent).decision for agent, *_ in turns(env)}
    assert not asked & delegated
    assert {view.decision for view, _ in env.game.replay()} & delegated


def test_with_unit_order_delegated_every_unit_that_can_move_is_offered():
    env = ty_env.env("to_the_rescue", delegate=["unit_order", "setup"])
    env.reset(seed=0)
    list(turns(env))
    choices = [(view, action) for view, action in env.game.replay() if view.decision == "activate"]
    assert choices
    assert all(action >= env.layout["blocks"]["units"][0] for _, action in choices)


def test_a_list_of_scenarios_is_drawn_from_or_picked():
    env = ty_env.env(["to_the_rescue", "surprise"])
    assert {played(env, 0, seed).game.scenario for seed in range(12)} == {"to_the_rescue", "surprise"}
    env.reset(options={"scenario": "surprise"})
    assert env.game.scenario == "surprise"
    assert env.observation_space("us_0") == env.observation_space("soviet_0")
    with pytest.raises(ValueError, match="langen_gap does not fit the layout"):
        env.reset(options={"scenario": "langen_gap"})


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"observation": "pixels"}, "entities, planes, flat"),
        ({"delegate": ["set-up"]}, "cannot delegate 'set-up'"),
        ({"illegal": "ignore"}, "illegal must be one of raise, forfeit"),
        ({"render_mode": "png"}, "render_mode must be one of"),
        ({"scenario": []}, "list of scenarios is empty"),
        ({"scenario": "first_blod"}, "first_blood"),
    ],
)
def test_bad_arguments_are_refused_with_the_choices(settings, message):
    with pytest.raises(ValueError, match=message):
        ty_env.env(**settings)


def test_stepping_before_reset_says_so():
    with pytest.raises(RuntimeError, match="reset"):
        ty_env.env().step(0)
