import math
import os
import re
import subprocess
import sys
from pathlib import Path

from platformdirs import user_cache_path

EXAMPLE = Path(__file__).parents[2] / "examples" / "rllib_masks.py"


def test_rllib_trains_and_plays_without_an_illegal_action(tmp_path):
    """An illegal action raises in training, and is a forfeit afterwards. RLlib writes in the home folder."""
    environment = {"TY_ENV_CACHE": str(user_cache_path("ty-env", appauthor=False)), **os.environ}
    environment |= {"HOME": str(tmp_path), "PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
    command = [sys.executable, EXAMPLE, "--iterations", "3", "--batch", "400", "--games", "4"]
    run = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=600)
    assert run.returncode == 0, run.stderr
    rows = re.findall(r"^iteration \d: (\d+) decisions, (\d+) games, loss (\S+)", run.stdout, re.MULTILINE)
    decisions, games, losses = zip(*rows, strict=True)
    assert decisions == ("400", "800", "1200")
    assert int(games[-1]) > 0
    assert all(math.isfinite(float(loss)) for loss in losses)
    assert re.search(r"^4 games against random: .*, 0 forfeits$", run.stdout, re.MULTILINE)
