import json
import runpy
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from scipy import stats

import ty_agents
from ty_agents.arena.entrants import unique_names
from ty_agents.arena.results.seeds import SeedMean
from ty_agents.cli import main
from ty_env.networks import shipped_networks

ROOT = Path(__file__).parents[2]
CHAMPION = shipped_networks()["champion:1"]
UNTRAINED = ROOT / "tests/samples/bot_v1.onnx"


def method(folder, *bots):
    """A folder as `train --seeds` leaves it, with these bots for its runs."""
    for seed, bot in enumerate(bots):
        (run := folder / f"seed-{seed}").mkdir(parents=True)
        shutil.copy(bot, run / "policy.onnx")
        curve = [
            {
                "steps": steps + seed,
                "scores": {"random": {"score": score, "interval": [score - 0.1, score + 0.1]}},
            }
            for steps, score in ((0, 0.4), (1000, 0.7 + seed / 20))
        ]
        report = {"format": "ty-env training report", "steps": 1000, "curve": curve}
        (run / "report.json").write_text(json.dumps(report))
    return folder


def mean_of(*scores, margin=0.0):
    return SeedMean.of([{"score": score, "interval": [score - margin, score + margin]} for score in scores])


@pytest.fixture
def run(capfd, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(line):
        with pytest.raises(SystemExit) as stop:
            main([*line.split(), "--opponent", "greedy", "--scenario", "1", "--games", "4", "--workers", "1"])
        return stop.value.code, *capfd.readouterr()

    return run


def test_without_dice_the_intervals_are_students_and_welchs():
    a, b = (0.61, 0.66, 0.74), (0.5, 0.52, 0.51, 0.57)
    assert mean_of(*a).interval() == pytest.approx(stats.ttest_1samp(a, 0).confidence_interval())
    welch = stats.ttest_ind(a, b, equal_var=False).confidence_interval()
    assert (mean_of(*a) - mean_of(*b)).interval(lowest=-1) == pytest.approx(welch)


def test_seeds_that_happen_to_agree_leave_the_interval_of_the_dice():
    assert mean_of(0.7, 0.7, 0.7, 0.7, margin=0.06).interval() == pytest.approx([0.67, 0.73])


@pytest.mark.parametrize(
    ("seeds", "games", "spreads"), [((3, 3), 200, (0.05, 0.05)), ((5, 8), 40, (0.05, 0.1))]
)
def test_simulated_intervals_hold_the_truth_93_to_97_times_in_100(seeds, games, spreads):
    coverage = runpy.run_path(str(ROOT / "benchmarks/seed_coverage.py"))["coverage"]
    assert coverage(seeds, games, spreads, trials=1500) == pytest.approx([0.95, 0.95], abs=0.02)


def test_seeds_that_differ_widen_the_interval_and_each_run_can_be_repeated(tmp_path):
    steady = method(tmp_path / "steady", *[CHAMPION] * 3)
    uneven = method(tmp_path / "uneven", CHAMPION, UNTRAINED, CHAMPION)
    found = ty_agents.compare([steady, uneven, "greedy"], "doctrine", 1, 20, plot=tmp_path / "figure.png")
    a, b, script = found["agents"].values()
    assert [(each["seeds"], each["games"]) for each in (a, b, script)] == [(3, 60), (3, 60), (0, 20)]
    assert np.ptp(b["interval"]) > 2 * np.ptp(a["interval"])
    assert np.ptp(script["interval"]) == pytest.approx(np.ptp(script["runs"][0]["interval"]), abs=0.03)
    assert [row["b"] for row in found["differences"]] == [str(uneven), "greedy", "greedy"]
    assert found["differences"][0]["difference"] == pytest.approx(a["score"] - b["score"])
    assert len({each["seed"] for each in b["runs"]}) == 3
    again = ty_agents.evaluate(uneven / "seed-1", "doctrine", 1, 20, seed=b["runs"][1]["seed"])
    assert again["sides"] == b["runs"][1]["sides"]
    assert np.asarray(Image.open(tmp_path / "figure.png")).std() > 10
    stored = json.loads((ROOT / "tests/samples/comparison_v1.json").read_text())
    assert stored.keys() <= found.keys()
    assert stored["agents"]["runs/a"]["runs"][0].keys() <= a["runs"][0].keys()


def test_too_few_seeds_give_no_interval_and_no_figure_is_replaced(run, tmp_path):
    method(tmp_path / "a", UNTRAINED)
    code, out, errors = run("compare a random --json")
    found = json.loads(out)
    assert (code, found["agents"]["a"]["interval"], found["differences"][0]["interval"]) == (0, None, None)
    assert "too few seeds" in found["notes"][0]
    assert "too few seeds" in errors
    assert "no clear difference" in run("compare greedy greedy")[1]
    assert sorted(file.name for file in (tmp_path / "runs").iterdir()) == ["compare-2.png", "compare.png"]
    assert "already exists" in run("compare a --plot runs/compare.png")[2]
    assert ".png, .svg or .pdf" in run("compare a --plot figure.gif")[2]


def test_an_unfinished_run_is_refused_and_a_folder_of_seeds_is_no_agent(tmp_path):
    folder = method(tmp_path / "a", *[UNTRAINED] * 3)
    assert ty_agents.load(folder / "seed-1").name == "a/seed-1"
    with pytest.raises(ValueError, match="team-yankee compare"):
        ty_agents.load(folder)
    (folder / "seed-2/report.json").unlink()
    shutil.copy(ROOT / "tests/samples/run_v2/run.json", folder / "seed-2")
    with pytest.raises(ValueError, match="seed-2: its run has not finished"):
        ty_agents.compare([folder], "random", 1, 2)


def test_agents_of_one_name_are_told_apart():
    assert unique_names(["a", "a", "a (2)", "a"]) == ["a", "a (3)", "a (2)", "a (4)"]
    found = ty_agents.evaluate(ty_agents.load("greedy"), ty_agents.load("greedy"), 1, 2)
    assert (found["agent"], found["opponent"]) == ("greedy", "greedy (2)")


def test_an_evaluation_lists_each_games_outcome():
    found = ty_agents.evaluate("greedy", "random", 1, 10, list_games=True)
    games = found["outcomes"]
    assert [game["side"] for game in games] == ["us", "soviet"] * 5
    assert len({game["game_seed"] for game in games}) == 5
    assert sum(game["winner"] == game["side"] for game in games) == found["wins"]
    assert np.mean([game["score"] for game in games]) == found["score"]
