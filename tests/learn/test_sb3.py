import json
import re
import runpy
import sys
from pathlib import Path

import gymnasium
import numpy as np
import pytest
import torch
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.evaluation import evaluate_policy
from sb3_contrib.common.maskable.utils import get_action_masks
from stable_baselines3.common.vec_env import VecNormalize

import ty_agents
from ty_agents.learn.buffer import LegalRowsBuffer
from ty_agents.learn.policy import ScoringPolicy
from ty_agents.learn.vec_env import BatchVecEnv
from ty_env import Batch

EXAMPLES = Path(__file__).parents[2] / "examples"


def test_the_vec_env_pays_each_seat_its_own_result_and_keeps_old_observations():
    env, twin = BatchVecEnv(games=8, seed=1, opponent="doctrine"), Batch(games=8, seed=1)
    twin.seat("soviet", "doctrine", range(0, 8, 2))
    twin.seat("us", "doctrine", range(1, 8, 2))
    first, step, paid = env.reset(), twin.reset(), []
    kept = first["units"].copy()
    for _ in range(200):
        assert np.array_equal(np.nonzero(get_action_masks(env))[1], step.action_ids)
        actions = step.action_ids[step.offsets[1:] - 1]
        (_, rewards, done, infos), step = env.step(actions), twin.step(actions)
        assert np.array_equal(rewards, step.rewards[range(8), [0, 1] * 4])
        assert [info["episode"]["r"] for info in infos if info] == list(rewards[done])
        assert not any(info.get("TimeLimit.truncated") for info in infos)
        paid += list(rewards[done])
    assert np.mean(paid) < -0.3
    assert np.array_equal(first["units"], kept)


@pytest.mark.parametrize("form", ["entities", "flat"])
def test_the_vec_env_observes_what_a_view_does(form):
    env = BatchVecEnv("first_blood", 2, 0, observation=form, action_features=True)
    seen, wanted = env.reset(), env.batch.view(1).observation(form, env.layout, True)
    np.testing.assert_equal(seen[1] if form == "flat" else {part: seen[part][1] for part in seen}, wanted)
    assert env.observation_space.contains(wanted)


def test_stock_maskable_ppo_trains_the_scoring_policy_on_legal_rows_alone():
    env = BatchVecEnv(games=16, seed=0, opponent="random", action_features=True)
    settings = {"n_steps": 32, "batch_size": 512, "n_epochs": 1, "policy_kwargs": {"width": 16}, "seed": 0}
    model = MaskablePPO(ScoringPolicy, env, rollout_buffer_class=LegalRowsBuffer, **settings).learn(1024)
    # In a single step on the whole rollout, the chances must be those that it was played with.
    assert model.logger.name_to_value["train/approx_kl"] < 1e-6
    positions = next(model.rollout_buffer.get()).observations.positions
    assert len(positions.rows) == positions.row_counts.sum() < 512 * env.layout["max_legal"] / 4
    assert len(evaluate_policy(model, env, 16, return_episode_rewards=True, warn=False)[0]) == 16
    actions, _ = model.predict(env.reset(), action_masks=env.action_masks(), deterministic=True)
    agent = ty_agents.from_sb3(model, env)
    assert [agent.act(env.batch.view(game)) for game in range(16)] == list(actions)


def test_a_stock_policy_exports_with_its_normalisation_on_the_largest_action_space(tmp_path, command):
    env = VecNormalize(BatchVecEnv(["langen_gap.full_regiment", 1], 4, 0))
    model = MaskablePPO("MultiInputPolicy", env, n_steps=16, n_epochs=1, seed=0).learn(64)
    ty_agents.from_sb3(model, env).save(tmp_path / "run")
    assert command("export", tmp_path / "run", "--out", tmp_path / "bot.onnx")[0] == 0
    bot, env.training = ty_agents.load(tmp_path / "bot.onnx"), False
    seen, masks = model.policy.obs_to_tensor(env.reset())[0], get_action_masks(env)
    with torch.no_grad():
        chances = model.policy.get_distribution(seen, masks).distribution.probs
        values = model.policy.predict_values(seen)
    for game in range(4):
        view = env.venv.batch.view(game)
        assert bot.assess(view)[0] == pytest.approx(chances[game, masks[game]].numpy(), rel=1e-4)
        assert bot.outputs(bot.inputs(view))["value"] == pytest.approx(values[game].numpy(), abs=1e-4)
    with pytest.raises(ValueError, match="already exists"):
        ty_agents.from_sb3(model, env).save(tmp_path / "run")


def test_from_sb3_refuses_an_env_that_the_model_cannot_have_trained_in():
    model = MaskablePPO("MlpPolicy", BatchVecEnv(games=1, observation="flat"), n_steps=64)
    with pytest.raises(ValueError, match="not this env's own"):
        ty_agents.from_sb3(model, gymnasium.make("ty_env/TeamYankee-v0", scenario="first_blood"))


def test_the_stock_example_trains_through_subprocesses_and_evaluate_scores_it(tmp_path, start, command):
    process = start(EXAMPLES / "stock_maskable_ppo.py", "--steps", 1000, "--out", tmp_path)
    errors = process.communicate()[1]
    assert process.returncode == 0, errors
    assert ty_agents.load(tmp_path).card.delegate == ("setup", "unit_order", "facing")
    arguments = "--scenario", 1, "--side", "us", "--games", 100, "--workers", 1, "--json"
    report = json.loads(command("evaluate", tmp_path, "random", *arguments)[1])
    assert (report["games"], report["forfeits"]) == (100, 0)


def test_the_plain_torch_example_learns(monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["torch_loop.py", "--updates", "15"])
    runpy.run_path(str(EXAMPLES / "torch_loop.py"), run_name="__main__")
    untrained, trained = map(float, re.findall(r"scores (\S+)", capsys.readouterr().out))
    assert trained > untrained + 0.15
