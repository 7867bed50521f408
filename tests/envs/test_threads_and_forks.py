"""Misuse from two threads or a forked child may raise, but may not crash or hang. Each runs in a process."""

import os
import subprocess
import sys

import pytest

PRELUDE = """
import copy, os, signal, sys, threading
import ty_env
sys.setswitchinterval(1e-5)

def together(work, times):
    done = []
    def repeat():
        for _ in range(times):
            try:
                work()
                done.append(1)
            except (ValueError, RuntimeError):
                pass
    threads = [threading.Thread(target=repeat) for _ in range(3)]
    [thread.start() for thread in threads], [thread.join() for thread in threads]
    assert done

def in_a_child(work):
    if (child := os.fork()) == 0:
        signal.alarm(60)
        work()
        os._exit(0)
    assert os.waitpid(child, 0)[1] == 0
"""

USES = {
    "one batch in three threads": """
batch = ty_env.Batch("first_blood", 32, seed=0)
batch.reset()
together(lambda: (batch.step(batch.random_actions()), batch.view(0)), 300)
""",
    "a batch and its shallow copy": """
batches = [ty_env.Batch("first_blood", 32, seed=0)]
batches[0].reset()
batches.append(copy.copy(batches[0]))
before = batches[1].view(0).key()
batches[0].step(batches[0].random_actions())
assert batches[1].view(0).key() == before != batches[0].view(0).key()
""",
    "one game in three threads": """
games = [ty_env.Game("first_blood", 0)]
def play():
    game = games[-1]
    if len(legal := game.legal_actions()) == 0:
        return games.append(ty_env.Game("first_blood", len(games)))
    game.apply(legal[-1])
    game.view("us").features()
together(play, 1500)
ty_env.Game.from_dict(games[-1].view(None).to_dict())
""",
    "a batch with threads in a forked child": """
batch = ty_env.Batch(games=8, seed=0, threads=2)
batch.reset()
in_a_child(lambda: batch.step(batch.random_actions()))
""",
    "a fork while another thread loads the engine": """
threading.Thread(target=ty_env.Game).start()
for _ in range(5):
    in_a_child(ty_env.Game)
""",
}


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork")
@pytest.mark.parametrize("use", USES)
def test_the_interpreter_survives(use):
    settings = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    command = [sys.executable, "-c", PRELUDE + USES[use]]
    done = subprocess.run(command, env=settings, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stderr
    assert "Traceback" not in done.stderr
