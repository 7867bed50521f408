import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import ty_env

ID = "ty_env/TeamYankee-v0"


def episode(env, seed):
    """The rewards of a game played at random."""
    env.reset(seed=seed)
    chooser, rewards, terminated = np.random.default_rng(seed), [], False
    while not terminated:
        assert env.unwrapped.game.to_act == env.unwrapped.side
        action = chooser.choice(np.flatnonzero(env.get_wrapper_attr("action_masks")()))
        observation, reward, terminated, truncated, _ = env.step(action)
        assert observation in env.observation_space
        assert not truncated
        rewards.append(reward)
    return rewards


class Spy:
    def __init__(self):
        self.resets, self.sides = [], set()

    def reset(self, side, seed):
        self.resets.append((side, seed))

    def act(self, view):
        self.sides.add(view.side)
        return view.legal_actions()[-1]


@pytest.mark.parametrize("form", ["entities", "planes", "flat"])
def test_check_env_passes(form, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    env = gymnasium.make(ID, side="soviet", observation=form, illegal="forfeit").unwrapped
    check_env(env, skip_render_check=form != "entities")


@pytest.mark.parametrize("side", ["us", "soviet"])
@pytest.mark.parametrize("shaping", [0.0, 1.0])
def test_rewards_are_the_learners_own_even_when_it_loses_on_the_enemys_move(side, shaping):
    env = gymnasium.make(ID, side=side, opponent=["greedy", "random"], shaping=shaping)
    totals = set()
    for seed in range(24):
        total, winner = sum(episode(env, seed)), env.unwrapped.game.result.winner
        assert total == pytest.approx(0 if winner is None else 1 if winner == side else -1)
        totals.add(round(total))
    assert totals >= {1, -1}


def test_any_object_with_act_can_be_the_opponent_and_sees_only_its_side():
    spy = Spy()
    env = gymnasium.make(ID, scenario="first_blood", side="soviet", opponent=spy)
    episode(env, 3)
    assert spy.sides == {"us"}
    ((side, seed),) = spy.resets
    assert side == "us"
    assert seed not in (3, env.unwrapped.game._origin[1])


def test_set_opponent_holds_from_the_next_reset():
    first, second = Spy(), Spy()
    env = gymnasium.make(ID, side="us", opponent=first).unwrapped
    env.reset(seed=0)
    env.set_opponent(second)
    while env.game.to_act:
        env.step(env.game.legal_actions()[0])
    assert first.sides
    assert not second.sides
    episode(env, 1)
    assert second.sides


def test_both_draws_a_side_for_each_game():
    env = gymnasium.make(ID, side="both").unwrapped
    assert {(env.reset(seed=seed), env.side)[1] for seed in range(12)} == {"us", "soviet"}


def test_delegation_is_for_the_learner_and_leaves_the_opponent_its_decisions():
    class Counting(Spy):
        def act(self, view):
            self.sides.add(view.decision)
            return view.legal_actions()[-1]

    opponent = Counting()
    episode(gymnasium.make(ID, side="us", opponent=opponent, delegate=["setup"]), 0)
    assert "place" in opponent.sides


def test_vector_envs_in_processes_play_as_those_in_one_do(same):
    def trajectory(mode):
        envs = gymnasium.make_vec(ID, 2, mode, vector_kwargs={"context": "spawn"} if mode == "async" else {})
        steps = [envs.reset(seed=5)[0]]
        for _ in range(150):
            steps.append(envs.step([mask.argmax() for mask in envs.call("action_masks")])[:3])
        envs.close()
        return steps

    assert same(trajectory("sync"), trajectory("async"))


def test_an_illegal_action_raises_by_default():
    env = gymnasium.make(ID)
    env.reset(seed=0)
    with pytest.raises(ty_env.IllegalAction):
        env.step(63)


@pytest.mark.parametrize(
    ("settings", "message"), [({"side": "nato"}, "'us' or 'soviet'"), ({"opponent": 3}, "act")]
)
def test_bad_arguments_are_refused(settings, message):
    with pytest.raises(ValueError, match=message):
        gymnasium.make(ID, **settings)
