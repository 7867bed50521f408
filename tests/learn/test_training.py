import json
import pickle
import shutil
import signal
import time
from pathlib import Path

import numpy as np
import pytest
import torch
import yaml
from PIL import Image
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

import ty_agents
from ty_agents.learn.checkpoints import read_checkpoint
from ty_agents.learn.collect.rollouts import Collector, RolloutRequest
from ty_agents.learn.learner import Learner
from ty_agents.learn.network import Architecture, Network
from ty_agents.learn.onnx_export import frozen_network
from ty_agents.learn.run.folder import CHECKPOINT, locked
from ty_agents.learn.training import train
from ty_agents.learn.update.observations import Observations, evaluated

SAMPLES = Path(__file__).parents[1] / "samples"


def same(first, second):
    return first.keys() == second.keys() and all(np.array_equal(first[name], second[name]) for name in first)


def test_ppo_from_scratch_learns_to_beat_random(small, tmp_path):
    stages = [{"kind": "ppo", "opponents": "random", "minibatch": 512, "learning_rate": [0.01, 0.002]}]
    train(small(steps=50_000, stages=stages, rollouts={"games": 64, "length": 64}), tmp_path, quiet=True)
    trained, untrained = (ty_agents.evaluate(agent, "random", 1, 200) for agent in (tmp_path, "random"))
    assert trained["interval"][0] > 0.65
    assert trained["sides"]["us"]["score"] > untrained["sides"]["us"]["score"] + 0.15


def test_a_clone_comes_to_agree_with_its_teacher(staged_run, views):
    clone, teacher = ty_agents.load(staged_run[0] / "stages/1-clone.onnx"), ty_agents.load("greedy")
    shots = [
        view for seed in range(6) for view in views(1, seed=seed) if view.decision in ("target", "order")
    ]
    assert np.mean([clone.act(view) == teacher.act(view) for view in shots]) > 0.7


def test_a_run_leaves_its_record_report_curves_and_logs(staged_run):
    folder, recipe, report = staged_run
    record = json.loads((folder / "run.json").read_text())
    assert (record["seed"], record["recipe"]) == (0, recipe.to_dict())
    assert {"rules", "torch"} <= record["versions"].keys()
    assert json.loads((folder / "report.json").read_text()) == report
    assert [row["stage"] for row in report["stages"]] == ["clone", "ppo", "league"]
    assert [side["games"] for side in report["results"]["random"]["sides"].values()] == [20, 20]
    assert np.asarray(Image.open(folder / "curves.png")).std() > 10
    logged = EventAccumulator(str(folder / "tensorboard")).Reload().Tags()["scalars"]
    assert {"train/imitation_loss", "train/approx_kl", "score/us against past selves"} <= set(logged)


def test_one_seed_and_step_budget_give_the_same_weights_and_leave_torchs_generator_alone(
    staged_run, tmp_path
):
    folder, recipe, _ = staged_run
    before = torch.get_rng_state()
    train(recipe.changed(report={"games": 0}), tmp_path, quiet=True)
    assert same(read_checkpoint(folder / CHECKPOINT).weights, read_checkpoint(tmp_path / CHECKPOINT).weights)
    assert torch.equal(before, torch.get_rng_state())


def test_the_pull_holds_the_policy_near_its_anchor(small):
    architecture, distances = Architecture(width=16), []
    request = RolloutRequest(Network(architecture).weights(), {(0, "random"): 1}, {})
    rollout = Collector(small(), architecture, [0]).collect(request)
    for pull in (1e-9, 10):
        stage = small(stages=[{"kind": "ppo", "pull": pull, "epochs": 30, "learning_rate": 0.01}]).stages[0]
        learner = Learner(Network(architecture), torch.device("cpu"), np.random.default_rng(0))
        distances.append(learner.update([rollout], stage, 0, Network(architecture))["kl_to_anchor"])
    assert distances[1] < distances[0] / 3


def test_the_pull_is_a_loss_term_of_its_own_and_leaves_the_entropy_alone(small):
    network, anchor = (Network(Architecture(width=16), seed) for seed in (0, 1))
    request = RolloutRequest(network.weights(), {(0, "random"): 1}, {})
    samples = Collector(small(), network.architecture, [0]).collect(request).samples
    seen, choices = Observations(samples.positions, samples.log_odds), torch.as_tensor(samples.choices)
    learner = Learner(network, torch.device("cpu"), np.random.default_rng(0))
    learner.policy.set_anchor(anchor, 3.0)
    _, log_chances, entropy = learner.policy.evaluate_actions(seen, choices)
    _, plain_log_chances, plain_entropy, divergence = evaluated(network, seen, choices, anchor)
    losses = log_chances.mean(), plain_log_chances.mean() + 3 * divergence.mean()
    found, wanted = (torch.autograd.grad(loss, network.scorers[0].action.weight)[0] for loss in losses)
    assert torch.allclose(found, wanted, atol=1e-7)
    assert torch.equal(entropy, plain_entropy)


def test_a_rollout_travels_between_processes_and_its_chances_are_those_of_the_update(small):
    network = Network(Architecture(width=16))
    request = pickle.loads(pickle.dumps(RolloutRequest(network.weights(), {(0, "self"): 1}, {})))
    collector = Collector(small(scenarios="langen_gap", rollouts={"games": 4}), network.architecture, [0])
    samples = pickle.loads(pickle.dumps(collector.collect(request))).samples
    policy = Learner(network, torch.device("cpu"), np.random.default_rng(0)).policy
    values, log_chances, _ = policy.evaluate_actions(
        Observations(samples.positions, samples.log_odds), torch.as_tensor(samples.choices)
    )
    assert log_chances.detach().numpy() == pytest.approx(samples.log_chances, abs=1e-3)
    assert values.detach().numpy() == pytest.approx(samples.values, abs=1e-3)
    assert samples.positions.row_counts.max() < 40


def test_many_battles_workers_and_agents_that_are_no_scripts(small, tmp_path):
    stages = [
        {"kind": "clone", "teacher": "search:2"},
        {"kind": "ppo", "opponents": "us=champion,soviet=greedy"},
    ]
    rollouts = {"games": 3, "length": 24, "workers": 2, "overlap": True}
    scenarios = ["langen_gap.full_regiment", "generated.small.0-1", "to_the_rescue"]
    recipe = small(
        stages=stages, steps=400, rollouts=rollouts, scenarios=scenarios, side="soviet", delegate="setup"
    )
    assert train(recipe, tmp_path, quiet=True)["steps"] >= 400
    assert ty_agents.load(tmp_path).metadata.delegate == ("setup",)


def test_a_run_is_never_overwritten_nor_resumed_as_another(staged_run, tmp_path, command):
    folder = shutil.copytree(staged_run[0], tmp_path / "run")
    before = (folder / CHECKPOINT).read_bytes()
    assert "already exists" in command("train", "--out", folder)[2]
    assert "`seed` cannot change" in command("train", "--out", folder, "--resume", "--seed", 5)[2]
    assert "no run to resume" in command("train", "--out", tmp_path / "none", "--resume")[2]
    with locked(folder):
        assert "another process" in command("train", "--out", folder, "--resume")[2]
    assert (folder / CHECKPOINT).read_bytes() == before
    (folder / CHECKPOINT).write_bytes(before[:5000])
    assert "damaged" in command("train", "--out", folder, "--resume")[2]


def wait_for_updates(process, folder, updates):
    deadline = time.monotonic() + 300
    while (
        not (folder / CHECKPOINT).exists() or read_checkpoint(folder / CHECKPOINT).counters.updates < updates
    ):
        assert process.poll() is None, process.communicate()
        assert time.monotonic() < deadline
        time.sleep(0.1)


@pytest.mark.parametrize(("stop", "code"), [(signal.SIGKILL, -9), (signal.SIGINT, 130)])
def test_a_stopped_run_goes_on_with_its_optimiser_league_and_counters(
    stop, code, small, tmp_path, start, command
):
    stages = [{"kind": "league", "opponents": "greedy", "minibatch": 10_000}]
    recipe, folder = small(stages=stages, steps=10**9, checkpoint_seconds=0), tmp_path / "run"
    (tmp_path / "recipe.yaml").write_text(yaml.safe_dump(recipe.to_dict()))
    with start("train.py", tmp_path / "recipe.yaml", "--out", folder) as process:
        try:
            wait_for_updates(process, folder, 4)
        finally:
            process.send_signal(stop)
        errors = process.communicate()[1]
    assert process.returncode == code
    assert ("--resume" in errors) == (stop == signal.SIGINT)
    before = read_checkpoint(folder / CHECKPOINT)
    ty_agents.load(folder)
    assert command("train", "--resume", "--out", folder, "--steps", before.counters.steps[0] + 1)[0] == 0
    after = read_checkpoint(folder / CHECKPOINT)
    assert after.counters.history[:-1] == before.counters.history
    assert after.moments["0.step"] == after.counters.updates == before.counters.updates + 1
    assert same(after.league.past["past self 1"], before.league.past["past self 1"])
    assert not same(after.weights, before.weights)


def test_a_stored_run_of_version_1_plays_and_goes_on(tmp_path, command):
    folder = shutil.copytree(SAMPLES / "run_v1", tmp_path / "run")
    assert ty_agents.evaluate(folder, "random", 1, 2)["forfeits"] == 0
    code, output, _ = command("train", "--resume", "--out", folder, "--steps", 1000, "--json")
    assert code == 0
    assert json.loads(output)["steps"] >= 1000


def test_exploit_goes_on_from_the_champion_and_finds_random_exploitable(tmp_path, command):
    arguments = "--scenario", 1, "--steps", 1, "--games", 40, "--out", tmp_path, "--json"
    found = json.loads(command("exploit", "random", *arguments)[1])
    assert found["exploitability"] == pytest.approx(found["interval"][0] - 0.5)
    assert found["exploitability"] > 0.2
    assert found["standard"] is False
    begun, champion = (
        frozen_network(ty_agents.load(name)) for name in (tmp_path / "stages/1-start.onnx", "champion:1")
    )
    assert same(begun.weights, champion.weights)
    assert not same(read_checkpoint(tmp_path / CHECKPOINT).weights, champion.weights)
