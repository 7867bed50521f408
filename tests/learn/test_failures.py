import signal
import time

import numpy as np
import pytest
import yaml

import ty_agents
from ty_agents.learn.checkpoints import read_checkpoint
from ty_agents.learn.run.folder import CHECKPOINT
from ty_agents.learn.training import train

AGENT = """
import os, pathlib, sys, time
MARK = pathlib.Path(__file__).with_name("asked")
class Agent:
    def __init__(self, seed): pass
    def act(self, view):
        first = not MARK.exists()
        MARK.touch()
        {}
        return view.legal_actions()[0]
"""


def agent(folder, line):
    (folder / "agent.py").write_text(AGENT.format(line))
    return f"{folder / 'agent.py'}:Agent"


@pytest.mark.parametrize(
    ("role", "line", "words"),
    [
        ("opponents", "return 'charge'", "an action is a whole number, not 'charge'"),
        ("opponents", "sys.exit(0)", "SystemExit"),
        ("opponents", "time.sleep(600)", "no answer within 1 s"),
        ("teacher", "return 60000", "action 60000"),
    ],
)
def test_an_agent_that_keeps_failing_stops_the_run_by_name(role, line, words, small, tmp_path):
    recipe = small(stages=[{"kind": "clone", role: agent(tmp_path, line)}], time_limit=1)
    with pytest.raises(ValueError, match=f"agent.py:Agent failed.*{words}"):
        train(recipe, tmp_path / "run", quiet=True)
    assert read_checkpoint(tmp_path / "run" / CHECKPOINT).counters.updates == 0


@pytest.mark.parametrize("role", ["opponents", "teacher"])
def test_a_run_outlives_one_death_of_an_agent_that_left_a_process_behind(role, small, tmp_path, capsys):
    name = agent(tmp_path, "if first: os._exit(3) if os.fork() else time.sleep(600)")
    report = train(small(stages=[{"kind": "clone", role: name}], steps=300), tmp_path / "run", quiet=True)
    assert report["failed_games"] == 1
    assert "exited with code 3" in capsys.readouterr().err


def test_one_ctrl_c_ends_the_wait_for_a_hung_opponent(small, tmp_path, start):
    recipe = small(stages=[{"kind": "ppo", "opponents": agent(tmp_path, "time.sleep(600)")}], time_limit=600)
    (tmp_path / "recipe.yaml").write_text(yaml.safe_dump(recipe.to_dict()))
    with start("train.py", tmp_path / "recipe.yaml", "--out", tmp_path / "run") as process:
        try:
            while not (tmp_path / "asked").exists():
                assert process.poll() is None, process.communicate()
                time.sleep(0.1)
            process.send_signal(signal.SIGINT)
            assert "--resume" in process.communicate(timeout=120)[1]
        finally:
            process.kill()
    assert process.returncode == 130


@pytest.mark.parametrize("kind", ["clone", "ppo"])
@pytest.mark.parametrize("minibatch", [64, 10_000])
def test_a_diverged_stage_replaces_no_weights(kind, minibatch, small, tmp_path, views):
    stages = [{"kind": "clone"}, {"kind": kind, "learning_rate": 1e30, "minibatch": minibatch}]
    with pytest.raises(ValueError, match=r"diverged in stage 2.*NaN or infinite.*learning_rate"):
        train(small(stages=stages, checkpoint_seconds=0), tmp_path, quiet=True)
    state = read_checkpoint(tmp_path / CHECKPOINT)
    np.testing.assert_equal(state.weights, state.best)
    view = views(1)[0]
    for name in ("policy.onnx", "latest.onnx"):
        assert ty_agents.load(tmp_path / name).act(view) in view.legal_actions()
