import json
import os
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest
from PIL import Image

import ty_agents
import ty_env
from ty_agents.cli import main

ROOT = Path(__file__).parents[2]
SAMPLES = ROOT / "tests/samples"


@pytest.fixture
def run(capfd, tmp_path, monkeypatch):
    """Gives the exit code, standard output and standard error."""
    ty_env.Game(1, 0)
    capfd.readouterr()
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return stop.value.code, *capfd.readouterr()

    return run


def test_evaluate_py_prints_the_library_s_results_and_nothing_that_an_agent_says():
    agent = f"{ROOT / 'tests/arena/players.py'}:Chatty"
    terms = [
        "--scenario",
        "1",
        "--games",
        "4",
        "--seed",
        "3",
        "--option",
        "fog=none",
        "--workers",
        "1",
        "--json",
    ]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
    done = subprocess.run(
        [sys.executable, ROOT / "evaluate.py", agent, "random", *terms], capture_output=True, env=environment
    )
    assert json.loads(done.stdout) == ty_agents.evaluate(
        agent, "random", 1, 4, seed=3, options={"fog": "none"}
    )
    assert b"hello from C" in done.stderr


def test_evaluate_prints_a_table_and_says_when_it_rounds_up(run):
    code, out, err = run(
        "evaluate", "greedy", "random", "--scenario", 1, "--scenario", "first_blood", "--games", 3
    )
    assert code == 0
    assert [line.split()[:2] for line in out.splitlines()[-3:]] == [
        ["to_the_rescue", "4"],
        ["first_blood", "4"],
        ["all", "8"],
    ]
    assert "Playing 4 games" in err


def test_the_same_tournament_command_finds_its_folder_again(run, tmp_path):
    arguments = ["tournament", "random", "greedy", "--scenario", 1, "--games", 20]
    code, out, err = run(*arguments)
    assert (code, out.splitlines()[2].split()[:2]) == (0, ["1", "greedy"])
    _, out, again = run(*arguments, "--json")
    assert "Played 0 games and reused 20" in again
    (folder,) = (tmp_path / "runs").iterdir()
    assert json.loads(out) == json.loads((folder / "results.json").read_text())
    assert folder.name in err


def test_scenarios_lists_every_shipped_one(run):
    assert [each["id"] for each in json.loads(run("scenarios", "--json")[1])] == ty_env.scenarios()
    assert set(ty_env.scenarios()) <= set(run("scenarios")[1].split())


def test_show_gives_the_map_and_forces_but_keeps_purchases_secret(run, tmp_path):
    assert all(words in run("show", 4)[1] for words in ("Eschbach", "10 M1", "10 T-72"))
    assert "mission:" not in run("show", "generated.small.1")[1]
    assert "mission:" in run("show", "generated.small.1", "--secrets")[1]
    assert run("show", 1, "--out", "map.svg")[0] == run("show", 1, "--out", "new/map.PNG")[0] == 0
    assert "<svg" in (tmp_path / "map.svg").read_text()
    assert Image.open(tmp_path / "new/map.PNG").width > 1000


def test_validate_reports_on_every_file(run, tmp_path):
    (tmp_path / "bad.yaml").write_text(
        "format: ty-env scenario\nversion: 1\nbased_on: first_blood\nturnz: 3\n"
    )
    code, out, err = run("validate", "bad.yaml", SAMPLES / "map_v1.yaml", SAMPLES / "units_v1.csv")
    assert (code, out.count(": valid "), err.count("\n")) == (2, 2, 1)
    assert all(words in err for words in ("bad.yaml", "line 4", "turns"))


def test_odds_for_one_distance_or_all(run):
    shot = ty_env.odds("M1", "T-72", 5, flank=True)
    assert (
        json.loads(run("odds", "m1", "t72", "--distance", 5, "--flank", "--json")[1])["column"] == shot.column
    )
    assert ["1-5", "3-1", "50%", "17%"] in [
        line.split() for line in run("odds", "M1", "T-72")[1].splitlines()
    ]
    assert run("odds", "M1", "T-72", "--distance", 90)[:2] == (0, "No shot is legal.\n")


def test_advise_reads_a_position_as_windows_saves_it(run, tmp_path):
    game = ty_env.Game("first_blood", 0)
    view = game.view(game.to_act)
    (tmp_path / "position.json").write_text(json.dumps(view.to_dict(), indent=1), "utf-8-sig", newline="\r\n")
    advice = json.loads(run("advise", "position.json", "--agent", "greedy", "--json")[1])
    jsonschema.validate(advice, json.loads(run("schema", "reply")[1]))
    jsonschema.validate(view.to_dict(), json.loads(run("schema", "position")[1]))
    assert view.action(advice["steps"][0]) == ty_agents.load("greedy").act(view)
    assert run("advise", "position.json", "--agent", "greedy")[1] == advice["text"] + "\n"


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("evaluate gredy random", "did you mean 'greedy'"),
        ("evaluate greedy random --scenario first_blod", "first_blood"),
        ("evaluate greedy random --option fog", "fog=double_blind"),
        ("evaluate greedy random --option fogg=none", "did you mean 'fog'"),
        ("evaluate greedy random --pack nonesuch", "nonesuch"),
        ("evaluate greedy random --games 0", "games"),
        ("evaluate greedy random --save-games taken", "taken"),
        ("tournament greedy", "at least two"),
        ("tournament greedy random --anchor doctrine", "not in the tournament"),
        ("tournament greedy random --out taken", "taken"),
        ("show 9", "no scenario"),
        ("show 1 --out map.gif", ".svg or .png"),
        ("validate none.yaml", "none.yaml"),
        ("odds M1 T-99", "T-99"),
        ("advise taken", "taken"),
        ("bot nobody", "nobody"),
        ("schema replay", "did you mean 'reply'"),
    ],
)
def test_bad_input_ends_with_2_and_one_message(line, words, run, tmp_path):
    (tmp_path / "taken").write_text("mine")
    code, out, err = run(*line.split())
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert words in err
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("taken", "mine")]


def test_a_missing_extra_is_named(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "ray", None)
    code, _, err = run("tournament", "greedy", "random", "--scenario", 1, "--ray-address", "local")
    assert (code, "ty-env[ray]" in err) == (2, True)
