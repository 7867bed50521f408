"""The compiled scripts as agents."""

from functools import cache
from pathlib import Path

from ty_agents.agent import short_hash
from ty_env import Game, View, engine
from ty_env.engine.compiler import items
from ty_env.engine.entries import play_match
from ty_env.observing import room
from ty_env.scripts import ScriptPlayer


class Scripted(ScriptPlayer):
    @property
    def version(self) -> str:
        """A hash of the script's weights and of the code that scores by them."""
        return "1" if self.name == "random" else short_hash(bytes(self.script) + _code())  # type: ignore[call-overload]

    def reset(self, side: str, seed: int) -> None:
        self.reseed(seed)

    def act(self, view: View) -> int:
        return self.choose(view._battle.board, view._record)

    def __repr__(self) -> str:
        return f"<Scripted agent {self.name}>"


def finish(game: Game, us: Scripted, soviet: Scripted) -> None:
    """Play to the end in compiled code, with the choices that `act` would make. No history is kept."""
    board, charts = game._battle.board, items(room.charts.table)
    play_match(board, game._record, us.script, soviet.script, charts, room.desk, us._whims, soviet._whims)


@cache
def _code() -> bytes:
    root = Path(engine.__file__).parent
    files = sorted(file for folder in ("features", "scripts") for file in (root / folder).rglob("*.py"))
    return "".join(file.read_text(encoding="utf-8") for file in files).encode()
