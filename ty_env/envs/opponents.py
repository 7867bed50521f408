"""The opponents that play inside a Gymnasium environment."""

import copy
from collections.abc import Sequence
from typing import Any, Protocol, SupportsIndex
from weakref import WeakValueDictionary

import numpy as np

from ty_env.game import View
from ty_env.scripts import ScriptPlayer, compiled_form, player_named
from ty_env.terms import SEEDS, SIDES, sides_of


class Player(Protocol):
    """Anything that picks a legal action from a view."""

    def act(self, view: View) -> SupportsIndex: ...


Opponents = str | Player | Sequence[str | Player]

_claims: "WeakValueDictionary[int, OpponentClaim]" = WeakValueDictionary()
"""By an opponent's `id`: who is in the middle of a game with it."""


def checked_opponents(opponent: Opponents, sides: Sequence[int]) -> list[Any]:
    """A player for each of them. `sides` are those that the learner may take."""
    pool: Sequence[Any] = opponent if isinstance(opponent, list | tuple) else [opponent]
    if not pool or not all(isinstance(each, str) or callable(getattr(each, "act", None)) for each in pool):
        raise ValueError("opponent must be a script's name, an object with act(view), or a list of those")
    pool = [player_named(player) if isinstance(player, str) else player for player in pool]
    for player in pool:
        if not _sides_against(player, sides):
            name = getattr(player, "name", "the opponent")
            raise ValueError(
                f"{name} plays only {SIDES[sides[0]]}, which is the learner's side; change `side`"
            )
    return list(pool)


def is_compiled(opponent: Opponents) -> bool:
    """Whether a batch can play that opponent, or all of a list, without calling Python."""
    pool: Sequence[Any] = opponent if isinstance(opponent, list | tuple) else [opponent]
    return all(isinstance(each, str) or compiled_form(each) for each in pool)


def opponents_seed(opponent: object, drawn: int) -> int:
    """An agent's `reset` gets 31 bits, which any generator takes."""
    return drawn if isinstance(opponent, ScriptPlayer) else drawn >> 32


def reset_opponent(opponent: Any, learners_side: int, seed: int) -> None:
    """Tell it that a game begins."""
    if isinstance(opponent, ScriptPlayer):
        opponent.reseed(seed)
    elif hasattr(opponent, "reset"):
        opponent.reset(SIDES[1 - learners_side], opponents_seed(opponent, seed))


def _sides_against(opponent: object, sides: Sequence[int]) -> list[int]:
    """Those of the learner's sides that leave the opponent a side that it was trained for."""
    return [side for side in sides if SIDES[1 - side] in sides_of(opponent)]


def draw_opponent(
    random: np.random.Generator, opponents: Sequence[Any], sides: Sequence[int]
) -> tuple[Any, int, int]:
    """For one game: the opponent, the learner's side, and the opponent's seed."""
    side, drawn, seed = random.integers(SEEDS, size=3).tolist()
    opponent = opponents[drawn % len(opponents)]
    sides = _sides_against(opponent, sides)
    return opponent, sides[side % len(sides)], seed


class OpponentClaim:
    """Keeps an opponent's state to one game, when several environments were given the same object."""

    def __init__(self) -> None:
        self._held: object = None

    def take(self, opponent: Any) -> Any:
        """The opponent itself, or a copy of it if it is in the middle of another environment's game."""
        self.release()
        if not hasattr(opponent, "reset") or _claims.setdefault(id(opponent), self) is self:
            self._held = opponent
            return opponent
        try:
            return copy.deepcopy(opponent)
        except Exception as error:
            raise ValueError(
                f"the opponent is busy in another env and cannot be copied ({error}); give each env its own"
            ) from error

    def release(self) -> None:
        if _claims.get(id(self._held)) is self:
            del _claims[id(self._held)]
        self._held = None
