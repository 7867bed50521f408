import csv
import json
import signal

import pytest
import yaml

import ty_agents
from ty_agents.learn import training
from ty_agents.learn.run.seeds import parsed_seeds


@pytest.fixture
def recipe(small, tmp_path):
    file = tmp_path / "recipe.yaml"
    file.write_text(yaml.safe_dump(small(steps=1000, metrics={"points": 2, "games": 2}).to_dict()))
    return file


def test_seeds_are_ranges_and_lists():
    assert parsed_seeds("0-2, 7,1") == [0, 1, 2, 7]
    for text in ("", "2-0", "-1", "a", "0-99999999999"):
        with pytest.raises(ValueError, match="such as 0-2"):
            parsed_seeds(text)


def test_each_seed_gets_a_run_with_its_curve_and_compare_takes_them_all(recipe, tmp_path, command):
    folder = tmp_path / "a"
    reports = json.loads(command("train", recipe, "--seeds", "0-2", "--out", folder, "--json")[1])
    assert {name: report["seed"] for name, report in reports.items()} == {f"seed-{n}": n for n in range(3)}
    rows = list(csv.DictReader((folder / "seed-1/metrics.csv").read_text().splitlines()))
    scored = [
        (int(row["steps"]), float(row["eval_score/random"])) for row in rows if row["eval_games/random"]
    ]
    assert scored == [
        (each["steps"], each["scores"]["random"]["score"]) for each in reports["seed-1"]["curve"]
    ]
    assert [steps // 500 for steps, _ in scored] == [0, 1, 2]
    assert all(row["value_loss"] for row in rows[1:])
    found = ty_agents.compare([folder], "random", 1, 2, plot=tmp_path / "figure.svg")
    assert found["agents"][str(folder)]["seeds"] == 3
    assert "During training" in (tmp_path / "figure.svg").read_text()
    assert "already exists" in command("train", recipe, "--seeds", "2-3", "--out", folder)[2]
    assert "another `steps`" in command("train", recipe, "--seeds", "3", "--steps", 5, "--out", folder)[2]
    assert "leave out --seed" in command("train", "--resume", "--seed", 1, "--out", folder)[2]
    assert not (folder / "seed-3").exists()


def test_resuming_also_trains_the_seeds_that_had_not_begun(recipe, tmp_path, command, monkeypatch):
    folder = tmp_path / "a"
    with monkeypatch.context() as patch:
        patch.setattr(training.StageRunner, "_train", lambda *_: signal.raise_signal(signal.SIGINT))
        code, _, errors = command("train", recipe, "--seeds", "4,6", "--steps", 1, "--out", folder)
    assert (code, errors.split()[-1]) == (130, str(folder))
    assert "has not finished" in command("compare", folder, "--plot", tmp_path / "figure.png")[2]
    reports = json.loads(command("train", "--resume", "--out", folder, "--json")[1])
    assert [(report["seed"], report["steps"] < 1000) for report in reports.values()] == [(4, True), (6, True)]


def test_an_opponent_that_changed_before_a_resume_is_recorded_again(small, staged_run, tmp_path, command):
    opponent, folder = tmp_path / "rival.onnx", tmp_path / "run"
    opponent.write_bytes((staged_run[0] / "stages/1-clone.onnx").read_bytes())
    first = training.train(
        small(steps=1, stages=[{"kind": "ppo", "opponents": str(opponent)}]), folder, quiet=True
    )
    opponent.write_bytes((staged_run[0] / "stages/2-ppo.onnx").read_bytes())
    met = json.loads(command("train", "--resume", "--out", folder, "--steps", 600, "--json")[1])["opponents"]
    assert [each["from_steps"] for each in met] == [0, first["steps"]]
    assert met[0]["version"] != met[1]["version"]
