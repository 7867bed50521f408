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
from ty_agents.bots.files import GROUPS
from ty_agents.learn.buffer import LegalRowsBuffer
from ty_agents.learn.policy import ScoringPolicy
from ty_agents.learn.vec_env import BatchVecEnv
from ty_env.layout import BASE_FEATURES

EXAMPLES = Path(__file__).parents[2] / "examples"


def test_the_vec_env_pays_each_seat_its_own_result_and_keeps_old_observations():
    env = BatchVecEnv(games=8, seed=1, opponent="doctrine", shaping=0.5)
    first, paid, totals = env.reset(), [], np.zeros(8)
    kept, soviet = first["units"].copy(), env.layout["features"]["globals"].index("soviet")
    for _ in range(200):
        legal = [env.batch.view(game).legal_actions() for game in range(8)]
        assert np.array_equal(np.nonzero(get_action_masks(env))[1], np.concatenate(legal))
        seen, rewards, done, infos = env.step([each[-1] for each in legal])
        assert list(seen["globals"][:, soviet]) == [0, 1] * 4
        assert not any(info["TimeLimit.truncated"] for info in infos)
        totals += rewards
        for game in np.flatnonzero(done):
            assert infos[game]["episode"]["r"] == pytest.approx(totals[game], abs=1e-5)
            assert infos[game]["is_success"] == (totals[game] > 0.5)
            paid.append(totals[game])
        totals[done] = 0
    assert np.mean(paid) < -0.3
    assert np.array_equal(first["units"], kept)


def test_the_vec_envs_terminal_observation_is_the_learners_view_of_the_finished_game():
    env = BatchVecEnv(games=1, seed=3, side="us", observation="flat")
    single = gymnasium.make("ty_env/TeamYankee-v0", observation="flat")
    env.reset()
    single.reset(seed=int(np.random.SeedSequence(3).generate_state(1, np.uint64)[0]))
    done = False
    while not done:
        action = env.action_masks().argmax()
        (info,), (last, _, done, _, _) = env.step([action])[-1], single.step(action)
    assert np.array_equal(info["terminal_observation"], last)


def test_the_vec_envs_reset_options_hold_for_one_reset():
    env = BatchVecEnv([1, "first_blood"], 6, 0)
    env.set_options({"scenario": "first_blood"})
    played = [{env.batch.view(game).scenario for game in range(6)} for _ in range(2) if env.reset()]
    assert played == [{"first_blood"}, {"first_blood", "to_the_rescue"}]


@pytest.mark.parametrize("form", ["entities", "planes", "flat"])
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


def scoring_model(buffer=LegalRowsBuffer, **shape):
    env = BatchVecEnv(games=3, seed=0, action_features=True)
    settings = {"n_steps": 8, "batch_size": 10, "n_epochs": 1, "seed": 0, "rollout_buffer_class": buffer}
    return MaskablePPO(ScoringPolicy, env, policy_kwargs={"width": 16, **shape}, **settings)


def test_the_scoring_policy_learns_the_same_from_sb3_s_buffer_and_from_legal_rows():
    before = scoring_model().policy.parameters_to_vector()
    ours, stock = (
        scoring_model(buffer, optimizer_class=torch.optim.SGD).learn(48) for buffer in (LegalRowsBuffer, None)
    )
    steps = [model.policy.parameters_to_vector() - before for model in (ours, stock)]
    assert np.abs(steps[1]).max() > 1e-5
    np.testing.assert_allclose(*steps, atol=5e-7)
    for name in ("actions", "rewards", "values", "log_probs", "advantages", "returns", "episode_starts"):
        np.testing.assert_allclose(*(getattr(each.rollout_buffer, name) for each in (ours, stock)), atol=1e-4)
    assert len(ours.rollout_buffer.sample(5).returns) == 5
    for name in ("observations", "action_masks"):
        with pytest.raises(NotImplementedError, match="not supported"):
            getattr(ours.rollout_buffer, name)


def test_minibatches_follow_changes_to_the_buffer_s_rewards_advantages_and_returns():
    model = scoring_model().learn(0)
    buffer = model.rollout_buffer
    model.collect_rollouts(model.env, model._init_callback(None), buffer, 8)
    buffer.gamma, buffer.rewards[:] = 0, 5
    buffer.compute_returns_and_advantage(torch.zeros(3), np.zeros(3, bool))
    buffer.advantages[:] = 2
    batches = list(buffer.get(10))
    assert [len(batch.actions) for batch in batches] == [10, 10, 4]
    assert batches[0].returns.numpy() == pytest.approx(5)
    assert batches[0].advantages.numpy() == pytest.approx(2)


def test_the_scoring_policy_is_seeded_saved_and_asked_as_sb3_s_own(tmp_path):
    model = scoring_model(attention=True).learn(24)
    seen, masks = model._last_obs, get_action_masks(model.env)
    model.policy.save(tmp_path / "policy")
    draws = []
    for policy in (model.policy, ScoringPolicy.load(tmp_path / "policy")):
        model.set_random_seed(3)
        draws.append([tuple(policy.predict(seen, action_masks=masks)[0]) for _ in range(20)])
    assert draws[0] == draws[1]
    assert len(set(draws[0])) > 1
    tensors = policy.obs_to_tensor(seen)[0]
    actions, values, log_chances = policy(tensors, action_masks=masks)
    assert masks[range(3), actions].all()
    assert torch.allclose(policy.predict_values(tensors), values)
    assert torch.allclose(policy.evaluate_actions(tensors, actions, masks)[1], log_chances)
    with pytest.raises(NotImplementedError, match="not supported"):
        policy.extract_features(tensors)
    with pytest.raises(ValueError, match="net_arch: not supported"):
        scoring_model(net_arch=[8])
    for wrong in (np.ones_like(masks), masks & (np.arange(masks.shape[1]) != masks.argmax(1)[:, None])):
        with pytest.raises(ValueError, match="masks do not match"):
            policy.predict(seen, action_masks=wrong)


def test_a_saved_model_that_reads_only_the_base_features_loads_and_trains_on(tmp_path):
    model = scoring_model(features={group: BASE_FEATURES[group] for group in GROUPS}).learn(24)
    del model.policy_kwargs["features"]
    model.save(tmp_path / "model.zip")
    loaded = MaskablePPO.load(tmp_path / "model.zip", model.env)
    assert np.array_equal(loaded.policy.parameters_to_vector(), model.policy.parameters_to_vector())
    assert not np.array_equal(
        loaded.learn(24).policy.parameters_to_vector(), model.policy.parameters_to_vector()
    )


def test_the_vec_env_refuses_what_a_batch_cannot_do():
    env = BatchVecEnv(games=2)
    for call in (
        lambda: env.set_options([{"scenario": 2}, {}]),
        lambda: env.set_attr("delegate", ["setup"]),
        lambda: env.set_attr("note", 1, indices=0),
        lambda: env.env_method("reset"),
        env.get_images,
    ):
        with pytest.raises((NotImplementedError, ValueError), match="not supported"):
            call()
    with pytest.raises(IndexError):
        env.get_attr("layout", 2)
    with pytest.raises(RuntimeError, match="reset"):
        env.action_masks()
    env.set_attr("note", 1, indices=[0, 1])
    assert env.get_attr("note") == [1, 1]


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
    assert ty_agents.load(tmp_path).metadata.delegate == ("setup", "unit_order", "facing")
    assert ty_agents.load(tmp_path).sides == ("us",)
    arguments = "--scenario", 1, "--side", "us", "--games", 100, "--workers", 1, "--json"
    report = json.loads(command("evaluate", tmp_path, "random", *arguments)[1])
    assert (report["games"], report["forfeits"]) == (100, 0)


def test_the_plain_torch_example_learns(monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["torch_loop.py", "--updates", "15"])
    runpy.run_path(str(EXAMPLES / "torch_loop.py"), run_name="__main__")
    untrained, trained = map(float, re.findall(r"scores (\S+)", capsys.readouterr().out))
    assert trained > untrained + 0.15
