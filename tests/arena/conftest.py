import os
import sys
import time
from pathlib import Path

import psutil
import pytest

import ty_env


@pytest.fixture(scope="session", autouse=True)
def _compiled():
    ty_env.Game(1, 0)


@pytest.fixture(scope="session")
def player():
    """The name of a class in players.py."""
    return lambda name: f"{Path(__file__).with_name('players.py')}:{name}"


@pytest.fixture
def command(monkeypatch):
    """The start of a command line that runs `team-yankee` from this checkout."""
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(filter(None, sys.path)))
    return [sys.executable, "-m", "ty_agents"]


@pytest.fixture(scope="session")
def wait_until():
    def wait(condition, seconds=120):
        deadline = time.monotonic() + seconds
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.05)

    return wait


@pytest.fixture(scope="session")
def ended():
    """Whether a process is gone, or only waits for its parent to collect it."""

    def check(pid):
        try:
            return psutil.Process(int(pid)).status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    return check
