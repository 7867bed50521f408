"""Compiled play for search and evaluation: a script's scores, short simulations and whole games."""

from collections.abc import Sequence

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
from ty_env.observations import ThreatMaps, per_thread
from ty_env.rewards import final_reward
from ty_env.scripts import DELEGATE, ScriptPlayer, play_to_end
from ty_env.terms import SIDES, sides_of

GlobalFeatures = Globals
"""A side's global features, as attributes with the names in docs/observations.md."""


class Simulator:
    """Scores actions as a compiled player does, and tries them out by letting it play on for both sides.

    Args:
        player: A script or a network. `doctrine` plays a side that it was not trained for.
    """

    def __init__(self, player: ScriptPlayer) -> None:
        self.version, self._player = player.version, player
        self._players = [player if side in sides_of(player) else ScriptPlayer(DELEGATE) for side in SIDES]
        self._rollout, self._threat_maps = Table(Rollout, 1), ThreatMaps()

    def scores(self, view: View) -> NDArray[np.floating]:
        """The score or logit of each legal action. This thread's next engine call overwrites the array."""
        threat_map, scratch = self._threat_maps.of[view._side], per_thread.scratch
        entries.script_scores(view._battle.board, view._record, self._player.seat.script, threat_map, scratch)
        return as_numpy(scratch.scores)[: view._record.legal_count]

    def simulate(self, view: View, action: int, seed: int, last_turn: int) -> float | None:
        """Play an action in a game sampled from a view, and let the player play on.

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
        return final_reward(self._play(view, action, seed, [last_turn]).game, view._side)

    def mean_value(self, view: View, action: int, seed: int, turns: Sequence[int]) -> float:
        """Simulate as `simulate` does, and average the network's values after each of up to eight turns.

        Each is from -1 to 1, for the side that acts in `view`. A finished game counts as its result.
        """
        return float(sum(self._play(view, action, seed, turns).values[: len(turns)]) / len(turns))

    def _play(self, view: View, action: int, seed: int, turns: Sequence[int]) -> Rollout:
        rollout, maps = self._rollout.items[0], items(self._threat_maps.table)
        for seat, player in zip(rollout.seats, self._players, strict=True):
            seat.script = player.seat.script
        for place, turn in enumerate(turns):
            rollout.stops[place] = MOMENTS * (turn + 1) - 1
        rollout.stop_count, action = len(turns), view.checked_action(action)
        entries.simulate(
            view._battle.addresses, view._record, action, seed, maps, per_thread.scratch, rollout
        )
        return rollout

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
