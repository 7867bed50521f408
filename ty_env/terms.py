"""The words that the Python interface uses for sides, seeds, results and errors."""

import operator
import secrets
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, SupportsIndex

from ty_env.content import EIGHT
from ty_env.files import keyword

SIDES = ("us", "soviet")
SEEDS = 2**63


class IllegalAction(ValueError):
    """The action is not among the legal ones. The game is unchanged."""


@dataclass(frozen=True)
class Result:
    winner: str | None
    """None for a draw."""
    reason: str
    """In plain words, which may change."""
    turn: int
    ending: str
    """The reason as a fixed code, such as "goals_met", "time" or "forfeit"."""
    points: dict[str, int] | None = field(default=None, hash=False)
    """Victory points by side, if they decided the game."""
    grades: dict[str, str] | None = field(default=None, hash=False)
    """What each side's points amount to, such as "minor victory". Both may win, or lose."""


def expand_all(scenarios: Iterable[Any]) -> list[Any]:
    """The same scenarios, with the ids of the eight printed ones in place of each "all"."""
    return [each for name in scenarios for each in (EIGHT if keyword(name) == "all" else [name])]


def side_index(side: str) -> int:
    """An agent's name, such as "us_0", serves too."""
    name = side.lower().removesuffix("_0") if isinstance(side, str) else side
    if name not in SIDES:
        raise ValueError(f"a side is 'us' or 'soviet', not {side!r}")
    return SIDES.index(name)


def checked_seed(seed: SupportsIndex | None) -> int:
    """None draws a fresh seed. Larger integers are folded into range."""
    if seed is None:
        return secrets.randbelow(SEEDS)
    try:
        number = operator.index(seed)
    except TypeError:
        raise TypeError(f"a seed is a whole number, not {seed!r}") from None
    if number < 0:
        raise ValueError(f"a seed is 0 or more, not {number}")
    return number if number < SEEDS else number % (SEEDS - 25)


def action_id(action: SupportsIndex) -> int:
    try:
        number = operator.index(action)
    except TypeError:
        raise IllegalAction(f"an action is a whole number, not {action!r}") from None
    if not 0 <= number < SEEDS or isinstance(action, bool):
        raise IllegalAction(f"there is no action {action!r}")
    return number
