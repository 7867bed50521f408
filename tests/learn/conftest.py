import os
import subprocess
import sys
from pathlib import Path

import pytest

import ty_agents
from ty_agents.cli import main
from ty_agents.learn.recipe import Recipe
from ty_agents.learn.training import train
from ty_env import Game

ROOT = Path(__file__).parents[2]
SMALL = {
    "format": "ty-env recipe",
    "version": 1,
    "steps": 1500,
    "network": {"width": 16},
    "rollouts": {"games": 16, "length": 32},
    "stages": [{"kind": "ppo", "opponents": "random", "minibatch": 256}],
    "trials": {"games": 0},
    "report": {"games": 0},
    "metrics": {"games": 0},
}


@pytest.fixture(scope="session")
def small():
    """A recipe that takes a moment, with these changes. They share one shape, which is traced once."""
    return lambda **changes: Recipe(**SMALL | changes)


@pytest.fixture(scope="session")
def staged_run(small, tmp_path_factory):
    """The folder, recipe and report of a run with every kind of stage."""
    stages = [
        {"kind": "clone", "teacher": "greedy", "minibatch": 64, "learning_rate": 0.01},
        {"kind": "ppo", "opponents": "greedy", "minibatch": 256},
        {"kind": "league", "opponents": ["greedy", "self"], "past_selves": 2, "minibatch": 256},
    ]
    matches = {"opponents": "random", "games": 40}
    recipe = small(steps=12_000, stages=stages, trials=matches, report=matches)
    folder = tmp_path_factory.mktemp("runs") / "staged"
    return folder, recipe, train(recipe, folder, quiet=True)


@pytest.fixture(scope="session")
def views():
    """Every `every`th decision of a game of `greedy` against itself."""

    def played(scenario, every=1, seed=3):
        game, player, found = Game(scenario, seed), ty_agents.load("greedy"), []
        while game.to_act is not None:
            found.append(game.view(game.to_act))
            game.apply(player.act(found[-1]))
        return found[::every]

    return played


@pytest.fixture(scope="session")
def start():
    """Start Python in the repository, with these arguments."""
    paths = os.pathsep.join([str(ROOT), str(ROOT / "agents")])
    settings = {"cwd": ROOT, "env": os.environ | {"PYTHONPATH": paths, "OMP_NUM_THREADS": "1"}, "text": True}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return lambda *arguments: subprocess.Popen([sys.executable, *map(str, arguments)], **pipes, **settings)


@pytest.fixture
def command(capfd):
    """Run `team-yankee` in this process: its exit code, output and errors."""

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return stop.value.code, *capfd.readouterr()

    return run
