"""What a batch shows of its games at each step."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, eq=False, slots=True)
class Step:
    """What `Batch.reset` and `Batch.step` return: fresh arrays, with one entry for each game.

    `rewards` and `done` are about the decision just played. The rest are about the next decision, which is
    the first of a new game if the last one ended. The last three are None unless they were asked for.

    Attributes:
        rewards: Games x 2, for the US and the Soviets: 1, 0 or -1 when a game ends, and otherwise 0.
        done: Whether the game ended.
        to_act: 0 for the US, 1 for the Soviets.
        turn: The game turn, which is 0 during set-up.
        scenario: An index into `Batch.scenarios`.
        globals: Games x features, as the side to act knows them.
        units: Games x rows x features: that side's units, then the enemy's.
        action_ids: The legal actions of all the games, one game after another.
        action_rows: A row of features for each of `action_ids`.
        offsets: The legal actions of game `i` are those from `offsets[i]` to `offsets[i + 1]`.
        planes: Games x channels x height x width, as an env with `observation="planes"` gives them.
        action_units: For each of `action_ids`, the row of its game's `units` that it names, or -1.
        action_hexes: For each of `action_ids`, the cell of the planes that it names, as
            `row * width + column`, or -1.
    """

    rewards: NDArray[np.float32]
    done: NDArray[np.bool_]
    to_act: NDArray[np.int64]
    turn: NDArray[np.int64]
    scenario: NDArray[np.int64]
    globals: NDArray[np.float32]
    units: NDArray[np.float32]
    action_ids: NDArray[np.int64]
    action_rows: NDArray[np.float32]
    offsets: NDArray[np.int64]
    planes: NDArray[np.float32] | None = None
    action_units: NDArray[np.int64] | None = None
    action_hexes: NDArray[np.int64] | None = None
