"""Compiled play for search and evaluation: a script's scores, short simulations and whole games."""

import numpy as np
from numpy.typing import NDArray

from ty_env.engine import entries
from ty_env.engine.features.rows import Globals
from ty_env.engine.jit import items
from ty_env.engine.players.rollout import Rollout
from ty_env.engine.players.seats import MOMENTS, Seat
from ty_env.engine.records.codes import Phase
from ty_env.engine.records.fields import Table, as_numpy
from ty_env.game import Game, View
from ty_env.observations import per_thread
from ty_env.rewards import final_reward
from ty_env.scripts import ScriptPlayer, play_to_end

GlobalFeatures = Globals
"""A side's global features, as attributes with the names in docs/observations.md."""


class Simulator(ScriptPlayer):
    """A script that scores actions, and tries them out by playing on for both sides.

    Args:
        name: The script's name, such as "doctrine".
    """

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._rollout = Table(Rollout, 1)
        for seat in self._rollout.items[0].seats:
            seat.script = self.seat.script

    def scores(self, view: View) -> NDArray[np.floating]:
        """The script's score for each legal action. This thread's next engine call overwrites the array."""
        threat_map, scratch = self._threat_maps.of[view._side], per_thread.scratch
        entries.script_scores(view._battle.board, view._record, self.seat.script, threat_map, scratch)
        return as_numpy(scratch.scores)[: view._record.legal_count]

    def simulate(self, view: View, action: int, seed: int, last_turn: int) -> float | None:
        """Play an action in a game sampled from a view, and let the script play on.

        Args:
            view: The view of the side to act.
            action: One of its legal actions.
            seed: Simulations with one seed share their hidden information and, as far as possible, dice.
            last_turn: Play stops at the side's first decision after this turn.

        Returns:
            The side's final reward if the game ended. Otherwise None, and `reached` gives the position.

        Raises:
            IllegalAction: The action is not legal.
        """
        rollout, maps, action = (
            self._rollout.items[0],
            items(self._threat_maps.table),
            view.checked_action(action),
        )
        battle, scratch = view._battle.addresses, per_thread.scratch
        rollout.stop_count, rollout.stops[0] = 1, MOMENTS * (last_turn + 1) - 1
        entries.simulate(battle, view._record, action, seed, maps, scratch, rollout)
        return final_reward(rollout.game, view._side)

    def reached(self, start: View) -> tuple[View, GlobalFeatures]:
        """Where the last simulation from `start` stopped. Use both before the next simulation or env step."""
        view = View(start._battle, per_thread.scratch.redacted, start._side, None)
        return view, per_thread.scratch.globals


def next_enemy_turn(view: View) -> int:
    """The number of the turn that holds the enemy's next player-turn."""
    flow = view._record.flow
    enemy_is_next = Phase.PLOT < flow.phase < Phase.ARTILLERY and flow.phasing == flow.first == view._side
    return flow.turn if enemy_is_next or flow.phase == Phase.PLOT else flow.turn + 1


def unit_rows(view: View) -> int:
    """How many units both sides can have together."""
    return sum(army.rows for army in view._battle.board.armies)


def finish(game: Game, us: ScriptPlayer, soviet: ScriptPlayer) -> list[tuple[int, int]]:
    """Play a game to its end in compiled code, with the choices that the players' `act` would make.

    The moves are not added to the game's history, so read its result but do not save or replay it.

    Returns:
        For each side, its player's decisions since it was seeded, and how many of them it delegated.
    """
    seats = Table.of(Seat, [us.seat, soviet.seat])
    play_to_end(game._battle, game._record, seats)
    return [(seat.decisions, seat.delegated) for seat in seats.items]
