import json
import shutil
from pathlib import Path

import pytest
import yaml

from ty_agents.learn.checkpoints import read_checkpoint, write_checkpoint
from ty_agents.learn.run.folder import CHECKPOINT, recorded_recipes

SAMPLES = Path(__file__).parents[1] / "samples"


def edit(file, **changes):
    file.write_text(yaml.safe_dump(yaml.safe_load(file.read_text()) | changes))


@pytest.fixture
def begun(small, tmp_path, command):
    """A recipe file, and a run of it whose seed and budget came from the command line."""
    file, folder = tmp_path / "mine.yaml", tmp_path / "run"
    file.write_text(yaml.safe_dump(small(steps=50_000).to_dict()))
    assert command("train", file, "--out", folder, "--seed", 4, "--steps", 1)[0] == 0
    return file, folder


def test_an_edited_budget_is_honoured_and_earlier_options_still_hold(begun, command):
    file, folder = begun
    resume = "train", file, "--out", folder, "--resume", "--json"
    assert json.loads(command(*resume)[1])["steps"] < 1000
    edit(file, steps=1200)
    report = json.loads(command(*resume)[1])
    assert (report["seed"], 1200 <= report["steps"] < 2000) == (4, True)


@pytest.mark.parametrize(
    "change",
    [{"seed": 9}, {"side": "us"}, {"scenarios": "first_blood"}, {"options": {"fog": "double_blind"}}],
)
def test_an_edit_that_the_run_cannot_honour_is_refused(change, begun, command):
    file, folder = begun
    edit(file, **change)
    code, _, errors = command("train", file, "--out", folder, "--resume")
    assert (code, f"`{next(iter(change))}` cannot change" in errors) == (2, True)


def test_an_edit_of_the_folders_own_recipe_is_honoured_or_refused(begun, command):
    file, folder = begun
    edit(folder / "recipe.yaml", steps=1200)
    assert "`steps` was edited" in command("train", file, "--out", folder, "--resume")[2]
    assert json.loads(command("train", "--out", folder, "--resume", "--json")[1])["steps"] >= 1200


def test_resuming_spares_the_users_files_and_a_bot_whose_checkpoint_is_gone(begun, command):
    folder = begun[1]
    (folder / ".download.part").write_text("mine")
    assert command("train", "--out", folder, "--resume")[0] == 0
    assert (folder / ".download.part").read_text() == "mine"
    (folder / CHECKPOINT).unlink()
    before = (folder / "policy.onnx").read_bytes()
    assert "is missing" in command("train", "--out", folder, "--resume")[2]
    assert (folder / "policy.onnx").read_bytes() == before


def test_the_history_stays_out_of_the_checkpoints_header(tmp_path):
    state = read_checkpoint(SAMPLES / "run_v1" / CHECKPOINT)
    state.counters.history *= 2000
    write_checkpoint(tmp_path / CHECKPOINT, state)
    assert int.from_bytes((tmp_path / CHECKPOINT).read_bytes()[:8], "little") < 50_000
    assert read_checkpoint(tmp_path / CHECKPOINT).counters == state.counters


def test_a_version_1_run_whose_teacher_played_over_1_still_opens(tmp_path):
    record = json.loads((SAMPLES / "run_v1" / "run.json").read_text())
    record["recipe"]["stages"] = [{"kind": "clone", "teacher_plays": [100.0, 0.0]}]
    (tmp_path / "run.json").write_text(json.dumps(record))
    assert recorded_recipes(tmp_path)[0].stages[0].teacher_plays == (1, 0)


def test_a_stored_run_of_version_2_goes_on(tmp_path, command):
    folder = shutil.copytree(SAMPLES / "run_v2", tmp_path / "run")
    assert (
        json.loads(command("train", "--resume", "--out", folder, "--steps", 1000, "--json")[1])["steps"]
        >= 1000
    )
