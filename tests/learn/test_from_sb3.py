"""`from_sb3` gives a bot that plays like its model, or refuses with the cause."""

import json

import gymnasium
import numpy as np
import pytest
import torch
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from sb3_contrib.common.wrappers import ActionMasker
from stable_baselines3.common.monitor import Monitor
from stable_baselines3.common.torch_layers import FlattenExtractor
from stable_baselines3.common.vec_env import DummyVecEnv, SubprocVecEnv, VecEnvWrapper, VecNormalize

import ty_agents
from tests.learn.test_packs import SCENARIO, met
from ty_agents.export import export, vectors
from ty_agents.learn.policy import ScoringPolicy
from ty_agents.learn.vec_env import BatchVecEnv
from ty_env.content import load_battle


def rows_env(**settings):
    return gymnasium.make("ty_env:ty_env/TeamYankee-v0", action_features=True, **settings)


def model_in(env, policy=ScoringPolicy, **settings):
    """A scoring policy, since all of one width share a traced graph."""
    return MaskablePPO(policy, env, n_steps=8, batch_size=8, seed=0, policy_kwargs=settings or {"width": 16})


def blind_after_turn_2(env):
    def blinded(seen):
        return seen | {"units": seen["units"] * (env.unwrapped.game.turn <= 2)}

    return gymnasium.wrappers.TransformObservation(env, blinded, None)


def without_the_last_action(env):
    def mask(_):
        legal = env.unwrapped.action_masks().copy()
        legal[np.flatnonzero(legal)[-1]] = False
        return legal

    return ActionMasker(env, mask)


class AlwaysFirst(gymnasium.ActionWrapper):
    def action(self, action):
        return self.unwrapped.action_masks().argmax()


class FacesByItself(gymnasium.Wrapper):
    def step(self, action):
        step, game = self.env.step(action), self.unwrapped.game
        while game.view("us").decision == "facing":
            step = self.env.step(game.legal_actions()[0])
        return step


class VecAlwaysFirst(VecEnvWrapper):
    def reset(self):
        return self.venv.reset()

    def step_async(self, actions):
        self.venv.step_async(self.venv.action_masks().argmax(1))

    def step_wait(self):
        return self.venv.step_wait()


@pytest.mark.parametrize(
    ("made", "words"),
    [
        (lambda: blind_after_turn_2(rows_env()), "changes the observations"),
        (lambda: without_the_last_action(rows_env()), "changes the action masks"),
        (
            lambda: gymnasium.wrappers.TransformAction(rows_env(), int, gymnasium.spaces.Discrete(9)),
            "actions, D",
        ),
        (lambda: AlwaysFirst(rows_env()), "changes, repeats or adds actions"),
        (lambda: FacesByItself(rows_env()), "changes, repeats or adds actions"),
        (
            lambda: VecAlwaysFirst(BatchVecEnv(games=2, action_features=True)),
            "changes, repeats or adds actions",
        ),
    ],
)
def test_a_wrapper_that_changes_the_play_is_refused(made, words):
    with pytest.raises(ValueError, match=words):
        ty_agents.from_sb3(model_in(made()))


def test_the_model_s_own_wrappers_count_even_when_another_env_is_passed():
    model = model_in(AlwaysFirst(inner := rows_env()))
    for env in (inner, rows_env()):
        with pytest.raises(ValueError, match="adds actions"):
            ty_agents.from_sb3(model, env)


class PredictsFirst(ScoringPolicy):
    def _predict(self, observation, deterministic=False, action_masks=None):
        return torch.tensor([np.argmax(action_masks)])


class Sharpened(MaskableActorCriticPolicy):
    def _get_action_dist_from_latent(self, latent):
        return self.action_dist.proba_distribution(self.action_net(latent) * 3)


class Branches(FlattenExtractor):
    def forward(self, seen):
        return seen if float(seen.numpy().sum()) > 9 else -seen


@pytest.mark.parametrize(
    ("policy", "settings", "words"),
    [
        (PredictsFirst, {}, "overrides"),
        (Sharpened, {"net_arch": [8]}, "overrides"),
        ("MlpPolicy", {"features_extractor_class": Branches}, "cannot export"),
    ],
)
def test_a_policy_that_the_export_cannot_follow_is_refused(policy, settings, words):
    form = {"observation": "flat"} if settings else {"action_features": True}
    with pytest.raises(ValueError, match=words):
        ty_agents.from_sb3(model_in(BatchVecEnv(games=2, **form), policy, **settings))


def test_harmless_wrappers_pass_and_the_env_its_statistics_and_its_log_are_untouched(tmp_path, monkeypatch):
    def made():
        env = gymnasium.make("ty_env/TeamYankee-v0", side="soviet", delegate=["facing"])
        return Monitor(gymnasium.wrappers.FlattenObservation(env), str(tmp_path / "monitor.csv"))

    env = VecNormalize(DummyVecEnv([made]))
    model = model_in(env, "MlpPolicy", net_arch=[8]).learn(16)

    def state():
        return env.get_attr("game")[0].digest(), env.obs_rms.count, (tmp_path / "monitor.csv").read_text()

    before, bot, after = state(), ty_agents.from_sb3(model), state()
    env.close()
    assert before == after
    assert (bot.sides, bot.delegated_decisions) == (("soviet",), 0)
    with pytest.raises(ValueError, match="cannot play this battle"):
        bot.check_battle(load_battle("langen_gap"))
    bot.save(tmp_path / "run")
    monkeypatch.setattr(vectors, "EIGHT", ["langen_gap"])
    cases = json.loads(export(tmp_path / "run", tmp_path / "bot.onnx")[1].read_text())["cases"]
    assert [case["scenario"] for case in cases] == [None, None]


def test_games_in_other_processes_are_put_back():
    env = SubprocVecEnv([lambda: gymnasium.make("ty_env:ty_env/TeamYankee-v0", action_features=True)])
    model = model_in(env).learn(8)
    before = env.get_attr("game")[0].digest()
    ty_agents.from_sb3(model)
    assert env.get_attr("game")[0].digest() == before
    model.learn(8, reset_num_timesteps=False)
    env.close()
    with pytest.raises(ValueError, match="still open"):
        ty_agents.from_sb3(model)


def test_under_packs_the_bot_makes_the_model_s_own_choices():
    env = BatchVecEnv(SCENARIO, 4, 0, action_features=True)
    model = model_in(env).learn(64)
    bot, asked = ty_agents.from_sb3(model), [view for view in met(range(2)) if view.decision == "special"]
    assert asked
    for view in asked:
        seen, mask = view.observation("entities", env.layout, True), view.action_mask(env.layout)
        assert bot.act(view) == model.predict(seen, action_masks=mask, deterministic=True)[0]
    assert bot.delegated_decisions == 0
