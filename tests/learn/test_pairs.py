import csv
import json
import shutil
import signal
import time
from pathlib import Path

import numpy as np
import onnx
import pytest
import yaml
from PIL import Image

import ty_agents
from ty_agents.export.graphs import weights_in
from ty_agents.learn.checkpoints import read_checkpoint, write_checkpoint
from ty_agents.learn.collect.workers import ThreadWorkers
from ty_agents.learn.onnx_export import PREFIX
from ty_agents.learn.recipe import Recipe, read_recipe
from ty_agents.learn.run.folder import CHECKPOINT
from ty_agents.learn.training import train
from ty_env.terms import SIDES

ROOT = Path(__file__).parents[2]
STAGES = [
    {"kind": "clone", "teacher": "greedy", "minibatch": 256},
    {"kind": "league", "opponents": "greedy", "past_selves": 2, "minibatch": 256, "share": 2},
]
RECURRENT = """
import torch

class Net(torch.nn.Module):
    def __init__(self, features, size):
        super().__init__()
        self.memory_size = size
        self.cell = torch.nn.Linear(len(features["globals"]) + size, size)
        self.action = torch.nn.Linear(len(features["actions"]), size)

    def forward(self, globals, actions, memory):
        memory = self.cell(torch.cat([globals, memory], 1)).tanh()
        return (self.action(actions) * memory[:, None]).sum(2), memory[:, 0], memory
"""


def same(first, second):
    return first.keys() == second.keys() and all(np.array_equal(first[name], second[name]) for name in first)


def states(folder):
    return [read_checkpoint(folder / side / CHECKPOINT) for side in SIDES]


def assert_plays_as_its_sides(pair, folder, views):
    whole, own = ty_agents.load(pair), {side: ty_agents.load(folder / side) for side in SIDES}
    for view in views:
        (chances, value), (expected, expected_value) = whole.assess(view), own[view.side].assess(view)
        assert [*chances, value] == pytest.approx([*expected, expected_value], abs=1e-5)
        assert whole.act(view) == own[view.side].act(view)
    assert {view.side for view in views} == set(SIDES)


@pytest.fixture(scope="module")
def pair(small, tmp_path_factory):
    """The folder, recipe and report of a pair's run, and the requests that its collectors were given."""
    matches, requests = {"opponents": "random", "games": 2}, {"us": [], "soviet": []}

    class Watched(ThreadWorkers):
        def __init__(self, recipe, *rest):
            super().__init__(recipe, *rest)
            self.side = recipe.side

        def begin(self, request):
            requests[self.side].append(request)
            super().begin(request)

    recipe = small(
        sides={},
        steps=3000,
        stages=STAGES,
        trials=matches,
        report=matches,
        metrics={"points": 2, "games": 2},
        cross_table={"games": 2, "checkpoints": 2},
    )
    folder = tmp_path_factory.mktemp("runs") / "pair"
    return folder, recipe, train(recipe, folder, quiet=True, hire=Watched), requests


def test_each_side_meets_the_others_latest_weights_and_past_selves_and_the_scripts(pair):
    requests = pair[3]
    for place, (side, other) in enumerate([SIDES, SIDES[::-1]]):
        for own, theirs in zip(requests[side], requests[other], strict=True):
            assert same(own.frozen["other side"].weights, theirs.weights)
            assert not same(own.weights, theirs.weights)
        last = requests[side][-1]
        past = [name for name in last.frozen if name.startswith("past self")]
        assert set(last.pairings) == {(place, name) for name in ("other side", "greedy", *past)}
        assert len(past) == 2
        for name in past:
            assert any(same(last.frozen[name].weights, each.weights) for each in requests[other])


def test_each_side_is_an_agent_for_its_seat_and_the_pair_is_one_for_both(pair, views, tmp_path, command):
    folder = pair[0]
    assert [ty_agents.load(folder / part).sides for part in (*SIDES, "")] == [("us",), ("soviet",), SIDES]
    assert ty_agents.evaluate(folder / "us", folder / "soviet", 1, 2)["side"] == "us"
    assert command("export", folder, "--out", tmp_path / "pair.onnx")[0] == 0
    onnx.checker.check_model(tmp_path / "pair.onnx")
    assert_plays_as_its_sides(tmp_path / "pair.onnx", folder, views(1))


def test_the_report_has_the_cross_table_the_curve_and_the_opponents_versions(pair):
    folder, _, report, _ = pair
    table, sides = report["cross_table"], states(folder)
    assert report["steps"] == sum(sum(state.counters.steps) for state in sides) >= 3000
    assert [[cell["games"] for cell in row] for row in table["us_scores"]] == [[2] * 2] * 2
    assert [table["us"][0]["steps"], table["us"][-1]["steps"]] == [0, sum(sides[0].counters.steps)]
    assert ty_agents.load(folder / table["soviet"][1]["file"]).sides == ("soviet",)
    assert [point["scores"]["greedy"]["games"] for point in report["curve"]] == [4] * 3
    assert {each["name"]: each["version"] for each in report["opponents"]} == {
        name: ty_agents.load(name).version for name in ("greedy", "random")
    }
    for picture in ("cross_table.png", "us/curves.png", "soviet/curves.png"):
        assert np.asarray(Image.open(folder / picture)).std() > 10
    rows = list(csv.DictReader((folder / "soviet/metrics.csv").read_text().splitlines()))
    assert "score/soviet against other side" in rows[0]
    assert len(rows) == sides[1].counters.updates + 1


def test_a_pair_repeats_from_its_seed(pair, tmp_path):
    quick = {"games": 0}
    train(pair[1].changed(trials=quick, report=quick, metrics=quick, cross_table=quick), tmp_path, quiet=True)
    for first, second in zip(states(pair[0]), states(tmp_path), strict=True):
        assert same(first.weights, second.weights)


def test_a_users_network_trains_beside_the_built_in_one_and_both_join_one_file(small, tmp_path, views):
    (tmp_path / "mine.py").write_text(RECURRENT)
    sides = {"soviet": {"network": {"class": "mine.py:Net", "settings": {"size": 4}}}}
    recipe = small(sides=sides, stages=STAGES, steps=1000, cross_table={"games": 2, "checkpoints": 2})
    (tmp_path / "pair.yaml").write_text(yaml.safe_dump(recipe.to_dict()))
    assert train(tmp_path / "pair.yaml", tmp_path / "run", quiet=True)["cross_table"]
    (tmp_path / "mine.py").unlink()
    assert_plays_as_its_sides(tmp_path / "run", tmp_path / "run", views(1))


def test_a_new_pair_starts_from_each_side_of_an_old_one_and_then_no_longer_needs_it(
    pair, small, tmp_path, views
):
    data = small(sides={}, steps=1, temperature=0.5, cross_table={"games": 0}).to_dict()
    del data["network"]
    recipe = Recipe(**data, start_from=str(shutil.copytree(pair[0], tmp_path / "old")))
    train(recipe, tmp_path / "new", quiet=True)
    shutil.rmtree(tmp_path / "old")
    met = train(recipe, tmp_path / "new", resume=True, quiet=True)["opponents"]
    expected = ["random", *(pair[0] / side for side in SIDES)]
    assert [each["version"] for each in met] == [ty_agents.load(name).version for name in expected]
    for side in SIDES:
        old, start = (
            ty_agents.load(path) for path in (pair[0] / side, tmp_path / "new" / side / "stages/1-start.onnx")
        )
        view = next(view for view in views(1) if view.side == side)
        assert start.assess(view)[0] == pytest.approx(old.assess(view)[0])
        assert start.temperature == 0.5


@pytest.mark.parametrize(("stop", "code"), [(signal.SIGKILL, -9), (signal.SIGINT, 130)])
def test_a_stopped_pair_goes_on_with_both_optimisers(stop, code, small, tmp_path, start, command):
    stages = [{"kind": "league", "minibatch": 10_000}]
    recipe = small(sides={}, stages=stages, steps=10**9, checkpoint_seconds=0, cross_table={"games": 0})
    (tmp_path / "pair.yaml").write_text(yaml.safe_dump(recipe.to_dict()))
    folder, deadline = tmp_path / "run", time.monotonic() + 300
    with start("train.py", tmp_path / "pair.yaml", "--out", folder) as process:
        try:
            while not (folder / "policy.onnx").exists() or states(folder)[1].counters.updates < 2:
                assert process.poll() is None, process.communicate()
                assert time.monotonic() < deadline
                time.sleep(0.1)
        finally:
            process.send_signal(stop)
        errors = process.communicate()[1]
    assert (process.returncode, "--resume" in errors) == (code, stop == signal.SIGINT)
    before = states(folder)
    steps = sum(state.counters.steps[0] for state in before) + 1
    assert command("train", "--resume", "--out", folder, "--steps", steps)[0] == 0
    for old, new in zip(before, states(folder), strict=True):
        assert new.counters.history[:-1] == old.counters.history
        assert new.moments["0.step"] == old.counters.updates + 1
        assert same(new.league.past["past self 1"], old.league.past["past self 1"])


def test_a_side_that_a_kill_left_one_trial_behind_catches_up(pair, tmp_path, command):
    folder = shutil.copytree(pair[0], tmp_path / "run")
    state = states(folder)[1]
    state.counters.stage -= 1
    state.counters.trials.pop()
    earlier = weights_in((folder / "soviet" / state.counters.trials[-1]["file"]).read_bytes())
    state.best = {name: earlier.get(PREFIX + name, array) for name, array in state.best.items()}
    write_checkpoint(folder / "soviet" / CHECKPOINT, state)
    code, output, _ = command("train", "--resume", "--out", folder, "--json")
    report = json.loads(output)
    assert (code, report["steps"], report["stages"]) == (0, pair[2]["steps"], pair[2]["stages"])


def test_no_part_of_a_pair_is_overwritten_or_resumed_alone(pair, tmp_path, command):
    folder = shutil.copytree(pair[0], tmp_path / "run")
    assert "already exists" in command("train", "--out", folder / "us")[2]
    assert "one side of a pair" in command("train", "--resume", "--out", folder / "us")[2]
    assert "do not set `side`" in command("train", "--resume", "--out", folder, "--side", "us")[2]
    (folder / "soviet" / CHECKPOINT).unlink()
    assert "is missing" in command("train", "--resume", "--out", folder)[2]


def test_the_shipped_recipe_gives_each_side_its_own():
    us, soviet = read_recipe(ROOT / "configs/us_vs_soviet.yaml").learners().values()
    assert (us.side, soviet.side) == SIDES
    assert all("self" in us.opponents(stage) for stage in us.stages)
