"""A few seconds of each example. docs/libraries.md has what they learn in a full run."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"
TIANSHOU = Path(sys.prefix) / "tianshou"


def scores(example, folders=()):
    path = os.pathsep.join(filter(None, [*map(str, folders), os.environ.get("PYTHONPATH")]))
    command = [sys.executable, EXAMPLES / example, "--steps", "4096", "--games", "20"]
    done = subprocess.run(command, env=os.environ | {"PYTHONPATH": path}, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return re.findall(
        r"^(\w+) scores [\d.]+ .* in 20 games .* with (\d+) forfeits", done.stdout, re.MULTILINE
    )


def test_the_tianshou_example_trains_and_plays_legally():
    if not TIANSHOU.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("`make test` installs Tianshou")
    assert scores("tianshou_ppo.py", [TIANSHOU]) == [("untrained", "0"), ("trained", "0")]


def test_the_torchrl_example_trains_and_plays_legally():
    assert scores("torchrl_ppo.py") == [("untrained", "0"), ("trained", "0")]
