"""The commands of release 0.1's docs, on the files that those docs showed and that the release stored."""

import re
import shutil
import sys
from pathlib import Path

import pytest

from tests import doc_commands
from ty_agents.learn import training

ROOT = Path(__file__).parents[1]
RELEASE = ROOT / "tests" / "released_docs" / "0.1"
LINES = [line for line in (RELEASE / "commands.txt").read_text().splitlines() if line[:1] not in ("", "#")]
STORED = {
    "runs/first": "run_v1",
    "runs/demo": "run_v1",
    "runs/champion": "run_v1",
    "runs/champion_wide": "run_v1",
    "bot.onnx": "bot_v1.onnx",
    "game.json": "game_v1.json",
    "position.json": "position_v1.json",
}
"""Where a command reads what an earlier one wrote, it gets the release's own sample."""
NEEDS_MORE = re.compile(r"--ray-address|cmd:node|YOUR-MODEL-COMMAND")
"""These need a cluster or another program, so they are only parsed."""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    shutil.copytree(RELEASE, tmp_path, dirs_exist_ok=True)
    shutil.copytree(ROOT / "configs", tmp_path / "configs")
    monkeypatch.chdir(tmp_path)
    return tmp_path


def checked_without_training(recipe, *_):
    training.check(recipe, None)
    sys.exit(0)


@pytest.mark.parametrize("line", LINES)
def test_a_command_of_the_release_works(line, folder, monkeypatch):
    for path in re.findall(r"\b(?:agents|benchmarks|configs|examples)/[\w/.]+", line):
        assert (ROOT / path).exists()
    arguments = doc_commands.arguments_of(
        line.replace("AGENT", "greedy").replace("cmd:python", f"cmd:{sys.executable}")
    )
    if arguments is None:
        script = (ROOT / line.split()[1]).read_text()
        assert [flag for flag in re.findall(r"--[\w-]+", line) if f'"{flag}"' not in script] == []
        return
    doc_commands.parse(arguments)
    if NEEDS_MORE.search(line):
        return
    recipes = "".join((folder / path).read_text() for path in re.findall(r"configs/\w+\.yaml", line))
    for name, sample in STORED.items():
        if name in line + recipes and not re.search(rf"--out {name}\b", line):
            source = ROOT / "tests" / "samples" / sample
            (shutil.copytree if source.is_dir() else shutil.copy)(source, folder / name)
    monkeypatch.setattr(training, "run", checked_without_training)
    doc_commands.run(arguments, monkeypatch)


@pytest.mark.parametrize(
    "name", sorted(file.name for file in RELEASE.iterdir() if file.suffix in (".yaml", ".csv"))
)
def test_a_file_that_the_release_showed_is_valid(name, folder, monkeypatch):
    doc_commands.run(["validate", name], monkeypatch)
