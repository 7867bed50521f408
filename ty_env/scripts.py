"""The compiled scripts by name, and one as a player."""

from collections.abc import Iterable

from ty_env.engine.entries import script_action, seed_whims
from ty_env.engine.records.board import Board
from ty_env.engine.records.game import Dice, Game
from ty_env.engine.scripts.players import DELEGABLE, Method, Script
from ty_env.observing import Charts, room
from ty_env.terms import checked_seed

DELEGATE = "greedy"
"""The script that answers delegated decisions."""
_SCRIPTS = {"random": (Method.RANDOM, 0.0), "greedy": (Method.GREEDY, 0.03)}


def script_names() -> list[str]:
    return list(_SCRIPTS)


def script_named(name: str) -> Script:
    if name not in _SCRIPTS:
        raise ValueError(f"there is no script {name!r}; choose from {', '.join(script_names())}")
    script = Script()
    script.method, script.noise = _SCRIPTS[name]
    return script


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
