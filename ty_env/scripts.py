"""The compiled scripts by name, and one as a player."""

from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from ty_env.content.reading import read_yaml
from ty_env.engine.entries import script_action, seed_whims
from ty_env.engine.records.board import Board
from ty_env.engine.records.fields import duplicate
from ty_env.engine.records.game import Dice, Game
from ty_env.engine.scripts.players import DELEGABLE, Method, Script
from ty_env.observing import Charts, room
from ty_env.terms import checked_seed

DELEGATE = "doctrine"
"""The script that answers delegated decisions."""
DOCTRINE_FILE = Path(__file__).parent / "data" / "doctrine.yaml"


def doctrine_from(doctrine: Mapping[str, Any], style: Mapping[str, float]) -> Script:
    """`doctrine` is the weights file's data, and a style multiplies some of its weights."""
    script = Script()
    script.method, script.noise = Method.DOCTRINE, float(doctrine["noise"]) * style.get("noise", 1.0)
    for name, (attacking, defending) in doctrine["weights"].items():
        setattr(script.attacking, name, float(attacking) * style.get(name, 1.0))
        setattr(script.defending, name, float(defending) * style.get(name, 1.0))
    return script


@cache
def _scripts() -> dict[str, Script]:
    random, greedy = Script(), Script()
    random.method, greedy.method, greedy.noise = Method.RANDOM, Method.GREEDY, 0.03
    doctrine = read_yaml(DOCTRINE_FILE)
    styles = {
        f"doctrine:{name}": doctrine_from(doctrine, style) for name, style in doctrine["styles"].items()
    }
    return {"random": random, "greedy": greedy, "doctrine": doctrine_from(doctrine, {}), **styles}


def script_names() -> list[str]:
    return list(_scripts())


def script_named(name: str) -> Script:
    if name not in _scripts():
        raise ValueError(f"there is no script {name!r}; choose from {', '.join(script_names())}")
    return duplicate(_scripts()[name])


def delegated_stages(kinds: Iterable[str] | str) -> int:
    """As bits by `Stage`."""
    bits = 0
    for kind in [kinds] if isinstance(kinds, str) else kinds:
        if kind not in DELEGABLE:
            raise ValueError(f"cannot delegate {kind!r}; choose from {', '.join(DELEGABLE)}")
        for stage in DELEGABLE[kind]:
            bits |= 1 << stage
    return bits


class ScriptPlayer:
    """Its choices depend on its seed and on the views that it is shown, and on nothing else."""

    def __init__(self, name: str, seed: int | None = 0) -> None:
        self.name = name
        self.script = script_named(name)
        self._whims, self._charts = Dice(), Charts()
        self.reseed(seed)

    def reseed(self, seed: int | None) -> None:
        seed_whims(self._whims, checked_seed(seed))

    def choose(self, board: Board, view: Game, delegated: bool = False) -> int:
        """`view` is the redacted game of the side to act."""
        if view.legal_count == 0:
            raise ValueError("this side has no decision to make")
        chart = self._charts.of[view.flow.to_act]
        return script_action(board, view, self.script, chart, room.desk, self._whims, delegated)
