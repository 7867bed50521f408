"""What needs no build: refusals, and reading a kit's saved game."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import ty_env
from ty_agents.cli import main
from ty_agents.export import kits
from ty_env.engine.players.seats import DELEGABLE
from ty_env.portable import data_files

SAMPLES = Path(__file__).parents[1] / "samples"
SAVED = SAMPLES / "kit_game_v1.json"


def refusal(capsys, *arguments):
    with pytest.raises(SystemExit, match="2"):
        main(["export", *map(str, arguments)])
    return capsys.readouterr().err


def test_the_missing_linker_is_named_before_anything_is_built_or_written(tmp_path, monkeypatch, capsys):
    ty_env.Game(1).playout("doctrine")
    monkeypatch.setitem(sys.modules, "ziglang", None)
    monkeypatch.setenv("TY_ENV_CACHE", str(tmp_path / "cache"))
    said = refusal(capsys, "doctrine", "--format", "wasm", "--scenario", 1, "--out", tmp_path / "kit")
    assert "pip install 'ty-env[kit]'" in said
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("agent", ["search:20", "cmd:false", "us=doctrine,soviet=mine.py:Bot"])
def test_an_agent_that_needs_python_is_refused(agent, tmp_path, capsys):
    assert "needs Python" in refusal(capsys, agent, "--format", "c", "--scenario", 1, "--out", tmp_path)


def test_battles_are_refused_for_a_bare_network(tmp_path, capsys):
    assert "--format wasm" in refusal(capsys, "champion:1", "--scenario", 1, "--out", tmp_path / "bot.onnx")


def test_two_files_of_one_name_and_a_name_that_is_too_long_are_refused(tmp_path):
    text = (SAMPLES / "scenario_v1.yaml").read_text()
    (mine := tmp_path / "Scenario_v1.yaml").write_text(text.replace("turns: 6", "turns: 7"))
    with pytest.raises(ValueError, match="would both be called"):
        kits.named_battles([str(SAMPLES / "scenario_v1.yaml"), str(mine)])
    mine.write_text(text.replace("garrison", "ü" * 35))
    with pytest.raises(ValueError, match="at most 63 bytes"):
        data_files.battle_file("mine", kits.named_battles([str(mine)])["Scenario_v1"])


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node")
def test_javascript_knows_the_same_kinds_of_decision():
    module = (Path(kits.__file__).with_name("wasm") / "network.js").as_uri()
    code = f"console.log(JSON.stringify((await import({json.dumps(module)})).DECISIONS))"
    printed = subprocess.run(
        ["node", "--input-type=module", "-e", code], capture_output=True, check=True
    ).stdout
    assert json.loads(printed) == {
        kind: [s.name.lower() for s in stages] for kind, stages in DELEGABLE.items()
    }


def test_the_stored_kit_game_opens_as_a_full_record(tmp_path):
    game, record = ty_env.Game.load(SAVED), ty_env.GameRecord(SAVED)
    assert game.actions == [entry for entry in json.loads(SAVED.read_text())["history"] if entry >= 0]
    assert record.result == game.result != None  # noqa: E711
    game.save(tmp_path / "full.json")
    for side in ("us", "soviet", None):
        assert list(record.frames(side)) == list(ty_env.GameRecord(tmp_path / "full.json").frames(side))


def test_the_stored_map_has_the_keys_of_today_s():
    stored = json.loads((SAMPLES / "kit_map_v1.json").read_text())
    today = kits._map_of(ty_env.content.load_battle(SAMPLES / "scenario_v1.yaml"))
    assert stored.keys() <= today.keys()
    assert stored["hexes"] == today["hexes"]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"seed": "8"}, "damaged"),
        ({"check": 1}, "damaged"),
        ({"history": [4000]}, "damaged"),
        ({"history": [2**40]}, "history"),
        ({"check": 1, "rules_version": 0}, "played under rules 0"),
        ({"version": 2}, "upgrade ty-env"),
        ({"battle": "[]"}, "battle"),
    ],
)
def test_a_changed_kit_game_is_refused(change, words, tmp_path):
    data = json.loads(SAVED.read_text()) | {"rules_version": ty_env.RULES_VERSION} | change
    (file := tmp_path / "game.json").write_text(json.dumps(data))
    with pytest.raises(ty_env.ContentError, match=words):
        ty_env.GameRecord(file)
