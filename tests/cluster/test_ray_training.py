import contextlib
import json
import os
import shutil
import signal
import socket
import sys
from concurrent.futures import wait
from functools import partial
from pathlib import Path

import numpy as np
import pytest

from ty_agents.cli import main
from ty_agents.cluster import connected
from ty_agents.learn import ray_workers
from ty_agents.learn.checkpoints import read_checkpoint
from ty_agents.learn.collect.rollouts import Collector, RolloutRequest
from ty_agents.learn.model.factory import build_network
from ty_agents.learn.network import Architecture, Network
from ty_agents.learn.ray_workers import RayWorkers, on_ray
from ty_agents.learn.recipe import read_recipe
from ty_agents.learn.run.folder import CHECKPOINT
from ty_agents.learn.training import train
from ty_env.layout import BASE_FEATURES

SCENARIO = "format: ty-env scenario\nversion: 1\nbased_on: to_the_rescue\nturns: {}\n"
RECIPE = """
format: ty-env recipe
version: 1
scenarios: [short.yaml, first_blood]
steps: 1500
network: {width: 16}
rollouts: {games: 8, length: 16, workers: 2, overlap: true}
stages: [{kind: clone}, {kind: league, share: 2}]
trials: {games: 0}
report: {games: 0}
metrics: {games: 0}
"""


@pytest.fixture
def recipe(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "short.yaml").write_text(SCENARIO.format(3))
    (tmp_path / "recipe.yaml").write_text(RECIPE)
    return read_recipe("recipe.yaml")


def exit_code(*arguments):
    with pytest.raises(SystemExit) as stop:
        main(["train", "recipe.yaml", *arguments])
    return stop.value.code


def kill(ray, slot):
    os.kill(ray.get(slot.actor.__ray_call__.remote(lambda _: os.getpid())), signal.SIGKILL)


def test_ray_gives_the_weights_that_threads_give(recipe, tmp_path, monkeypatch):
    assert exit_code("--out", "here") == 0
    monkeypatch.setattr(ray_workers.Collector, "collect", lambda *_: pytest.fail("collected by the learner"))
    handler = signal.getsignal(signal.SIGTERM)
    assert exit_code("--out", "there", "--ray-address", "local") == 0
    assert signal.getsignal(signal.SIGTERM) is handler
    here, there = (read_checkpoint(tmp_path / name / CHECKPOINT) for name in ("here", "there"))
    assert there.counters.steps == here.counters.steps
    np.testing.assert_equal(there.weights, here.weights)
    first = Network(here.architecture, recipe.seed).weights()
    assert any((first[name] != here.weights[name]).any() for name in first)


class TestOnOneCluster:
    @pytest.fixture(scope="class")
    @classmethod
    def ray(cls):
        with connected("local", cpus=2) as ray:
            yield ray

    def test_a_pair_gets_the_weights_that_threads_give(self, ray, recipe, tmp_path):
        pair = recipe.changed(sides={}, steps=400, cross_table={"games": 0}).with_workers(1)
        train(pair, "here", quiet=True)
        train(pair, "there", quiet=True, hire=partial(RayWorkers, ray))
        for side in ("us", "soviet"):
            here, there = (read_checkpoint(tmp_path / name / side / CHECKPOINT) for name in ("here", "there"))
            assert there.counters.updates > 1
            np.testing.assert_equal(there.weights, here.weights)

    def test_a_lost_workers_rollout_is_kept_and_another_takes_its_place(self, ray, recipe, tmp_path, capsys):
        architecture = Architecture(**recipe.network.model_dump())
        request = RolloutRequest(Network(architecture).weights(), {(0, "greedy"): 1.0}, {})
        # Named as on a command line: the cluster was started in another folder.
        recipe = recipe.changed(scenarios=["short.yaml"])

        def collected():
            workers.begin(request)
            return workers.finish()

        with contextlib.closing(RayWorkers(ray, recipe, architecture, [0])) as workers:
            workers.begin(request)
            wait([slot.job for slot in workers._slots])
            kill(ray, workers._slots[1])
            _, last_words = workers.finish()
            assert len(collected()) == 1
            assert "Ray worker 1 was lost" in capsys.readouterr().err
            wait([workers._slots[1].ready])
            _, fresh = collected()
            assert not np.array_equal(fresh.samples.values, last_words.samples.values)

            (tmp_path / "short.yaml").write_text(SCENARIO.format(4))
            kill(ray, workers._slots[0])
            assert len(collected()) == 1
            wait([workers._slots[0].ready])
            with pytest.raises(ChildProcessError, match=r"short\.yaml is version \w+, not \w+; put the same"):
                collected()

    def test_a_worker_imports_a_users_network_and_collects_what_a_thread_would(self, ray, recipe, tmp_path):
        file = shutil.copy(Path(__file__).parents[1] / "learn" / "own_networks.py", tmp_path / "mine.py")
        keys = {"class": f"{file}:Everything", "potential": f"{file}:clock", "features": BASE_FEATURES}
        architecture, recipe = Architecture(**keys), recipe.with_workers(1)
        request = RolloutRequest(build_network(architecture, 1).weights(), {(0, "self"): 1.0}, {})
        with contextlib.closing(RayWorkers(ray, recipe, architecture, [0])) as workers:
            workers.begin(request)
            [there] = workers.finish()
        np.testing.assert_equal(there, Collector(recipe, architecture, [0, 0]).collect(request))

    def test_a_run_outlives_its_only_worker(self, ray, recipe, tmp_path, monkeypatch, capsys):
        begin, orders, recipe = RayWorkers.begin, [], recipe.with_workers(1)

        def begin_after_a_loss(workers, request):
            orders.append(request)
            if len(orders) == 3:
                kill(ray, workers._slots[0])
            begin(workers, request)

        monkeypatch.setattr(RayWorkers, "begin", begin_after_a_loss)
        with on_ray(ray.get_runtime_context().gcs_address, recipe) as make_workers:
            train(recipe, "run", quiet=True, hire=make_workers)
        assert capsys.readouterr().err.count("was lost") == 1
        assert orders[3] is orders[2]
        assert json.loads((tmp_path / "run" / "report.json").read_text())["steps"] >= recipe.steps

    def test_more_workers_than_cores_are_refused(self, ray, recipe, tmp_path, capsys):
        address = ray.get_runtime_context().gcs_address
        assert exit_code("--workers", "3", "--ray-address", address, "--out", "run") == 2
        assert "3 workers need a core each, and the Ray cluster has 2" in capsys.readouterr().err
        assert not (tmp_path / "run").exists()


@pytest.mark.parametrize("address", ["127.0.0.1:{port}", "127.0.0.1", "127.0.0.1:99999", ""])
def test_a_dead_or_malformed_address_is_one_message(address, recipe, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("ray.init", lambda *_, **__: pytest.fail("Ray was left to try it"))
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        address = address.format(port=reserved.getsockname()[1])
        assert exit_code("--ray-address", address, "--out", "run") == 2
    [message] = capsys.readouterr().err.splitlines()
    assert message.startswith(f"Error: cannot reach Ray at {address!r}")
    assert not (tmp_path / "run").exists()


def test_a_missing_extra_is_named(recipe, tmp_path, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "ray", None)
    assert exit_code("--ray-address", "local", "--out", "run") == 2
    [message] = capsys.readouterr().err.splitlines()
    assert message.endswith("pip install 'ty-env[ray]'")
    assert not (tmp_path / "run").exists()
