"""Compiled and uncompiled play agree, die for die. Run as a script, this prints a transcript."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

from ty_env import Game
from ty_env.engine.jit.registry import ENGINE
from ty_env.engine.records.codes import MAX_UNITS
from ty_env.scripts import ScriptPlayer

ROOT = Path(__file__).parents[2]
GAMES = [("greedy", "table", 1), ("random", "table", 2), ("random", "double_blind", 3)]


def fingerprint(game, view):
    record, board = game._record, game._battle.board
    units = [record.units[s * MAX_UNITS + row] for s in range(2) for row in range(board.armies[s].rows)]
    features = view.features()
    parts = [record.flow, record.sides, *units, repr(record.marks[: board.size]).encode()]
    arrays = [features.globals, features.units, features.action_ids, features.action_rows]
    return [hashlib.sha256(b"".join(map(bytes, some))).hexdigest()[:12] for some in (parts, arrays)]


def transcript():
    for script, fog, seed in GAMES:
        game, player = (
            Game(ROOT / "benchmarks/melee.yaml", seed, options={"fog": fog}),
            ScriptPlayer(script, seed),
        )
        for _ in range(200):
            if game.to_act:
                view = game.view(game.to_act)
                action = player.choose(game._battle.board, view._record)
                yield f"{view.decision} {action} {game._record.dice.count} {fingerprint(game, view)}"
                game.apply(action)
        yield str(game.playout("random", seed))


def test_both_engines_give_the_same_dice_records_features_and_greedy_choices():
    other = "python" if ENGINE == "numba" else "numba"
    environment = os.environ | {"TY_ENV_ENGINE": other, "PYTHONPATH": str(ROOT)}
    run = subprocess.run(
        [sys.executable, __file__], env=environment, capture_output=True, text=True, check=False
    )
    assert run.returncode == 0, run.stderr
    ours = list(transcript())
    assert len(ours) > 500
    assert run.stdout.splitlines() == [other, *ours]


if __name__ == "__main__":
    print(ENGINE, *transcript(), sep="\n")
