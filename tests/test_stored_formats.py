"""Every format has a stored sample. Those that the product reads are opened by their own modules' tests."""

import json
import re
from pathlib import Path

import numpy as np
import pytest

import ty_agents
from ty_agents.cli import main

ROOT = Path(__file__).parents[1]
SAMPLES = ROOT / "tests" / "samples"
INTERNAL = {"ty-env formations", "ty-env pack", "ty-env prices"}
"""Only the package's own data has these."""


def stored(name):
    return json.loads((SAMPLES / name).read_text())


def keys(data, path=""):
    if isinstance(data, list):
        return {key for item in data for key in keys(item, path)}
    items = data.items() if isinstance(data, dict) else ()
    return {path} | {key for name, value in items for key in keys(value, f"{path}/{name}")}


def test_every_format_has_a_sample_and_a_row_in_the_docs():
    sources = "".join(
        file.read_text() for top in ("ty_env", "agents/ty_agents") for file in (ROOT / top).rglob("*.py")
    )
    formats = set(re.findall(r'"(ty-env [a-z ]+)"', sources)) - INTERNAL
    samples = b"".join(file.read_bytes() for file in SAMPLES.rglob("*") if file.is_file())
    page = (ROOT / "docs" / "compatibility.md").read_text()
    assert len(formats) > 20
    assert [name for name in formats if not re.search(rf'{name}[\\"\r\n]'.encode(), samples)] == []
    assert [name for name in formats if f"`{name}`" not in page] == []


def test_a_bot_of_version_1_gives_its_stored_vectors_and_plays():
    bot, vectors = ty_agents.load(SAMPLES / "bot_v1.onnx"), stored("bot_v1.vectors.json")
    for case in vectors["cases"]:
        inputs, outputs = (
            {name: np.array(each["data"], each["type"]).reshape(each["shape"]) for name, each in part.items()}
            for part in (case["inputs"], case["outputs"])
        )
        for name, given in bot.outputs(inputs).items():
            assert given == pytest.approx(outputs[name], abs=vectors["tolerance"])
    assert ty_agents.evaluate(SAMPLES / "bot_v1.onnx", "random", 1, 2)["forfeits"] == 0


def test_results_keep_every_key_of_each_version():
    evaluation = ty_agents.evaluate("greedy", "random", 1, 4, seed=1)
    tournament = ty_agents.tournament(["greedy", "random"], 1, 4, seed=1, workers=1)
    assert keys(stored("evaluation_v1.json")) <= keys(evaluation)
    assert keys(stored("tournament_v1.json")) < keys(stored("tournament_v2.json")) <= keys(tournament)


def test_a_runs_reports_keep_every_key_of_version_1(tmp_path, capsys):
    arguments = ["exploit", "random", "--scenario", "1", "--steps", "1", "--games", "4", "--json", "--out"]
    with pytest.raises(SystemExit, match="0"):
        main([*arguments, str(tmp_path)])
    assert keys(stored("exploit_report_v1.json")) <= keys(json.loads(capsys.readouterr().out))
    assert keys(stored("training_report_v1.json")) <= keys(json.loads((tmp_path / "report.json").read_text()))
