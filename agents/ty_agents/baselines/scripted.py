"""The compiled scripts as agents."""

from ty_env import Game, View
from ty_env.engine.entries import play_out
from ty_env.engine.jit import items
from ty_env.engine.players.seats import Seat
from ty_env.engine.records.codes import NONE
from ty_env.engine.records.fields import Table
from ty_env.observations import per_thread
from ty_env.scripts import ScriptPlayer


class Scripted(ScriptPlayer):
    def reset(self, side: str, seed: int) -> None:
        self.reseed(seed)

    def act(self, view: View) -> int:
        return self.choose(view._battle.board, view._record)

    def __repr__(self) -> str:
        return f"<Scripted agent {self.name}>"


def finish(game: Game, us: Scripted, soviet: Scripted) -> None:
    """Play to the end in compiled code, with the choices that `act` would make. No history is kept."""
    seats = items(Table.of(Seat, [us.seat, soviet.seat]))
    play_out(
        game._battle.addresses,
        game._record,
        seats,
        items(per_thread.threat_maps.table),
        per_thread.scratch,
        NONE,
    )
