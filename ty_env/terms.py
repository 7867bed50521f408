"""The words that the Python interface uses for sides, seeds, results and errors."""

import operator
import secrets
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, SupportsIndex

from ty_env.content import EIGHT
from ty_env.content.field_types import SIDES as SIDES
from ty_env.files import keyword

SEEDS = 2**63


class IllegalAction(ValueError):
    """The action is not among the legal ones. The game is unchanged."""


@dataclass(frozen=True)
class Result:
    """How a game ended.

    Attributes:
        winner: "us", "soviet", or None for a draw.
        reason: Why, in words that may change between releases.
        turn: The turn in which it ended.
        ending: Why, as a fixed code: "goals_met", "time", "goals_out_of_reach", "attacker_broke",
            "both_broke", "defender_broke", "bridge_blown", "missions" or "forfeit". A rule pack's victory
            terms add "terms" and "points".
        points: Victory points by side if they decided the game, and otherwise None.
        grades: What each side's points amount to, such as "minor victory". Both may win, or both lose.
    """

    winner: str | None
    reason: str
    turn: int
    ending: str
    points: dict[str, int] | None = field(default=None, hash=False)
    grades: dict[str, str] | None = field(default=None, hash=False)


def expand_all(scenarios: Iterable[Any]) -> list[Any]:
    """The same scenarios, with the ids of the eight printed ones in place of each "all"."""
    return [each for name in scenarios for each in (EIGHT if keyword(name) == "all" else [name])]


def checked_choice(name: str, value: Any, choices: Iterable[Any]) -> Any:
    """The value of the argument with that name. Raises ValueError if it is not among the choices."""
    if value not in (known := list(choices)):
        raise ValueError(f"{name} must be one of {', '.join(map(str, known))}, not {value!r}")
    return value


def side_index(side: str) -> int:
    """0 for "us" or "us_0", and 1 for "soviet" or "soviet_0". Raises ValueError for any other name."""
    name = side.lower().removesuffix("_0") if isinstance(side, str) else side
    if name not in SIDES:
        raise ValueError(f"a side must be 'us' or 'soviet', not {side!r}")
    return SIDES.index(name)


def checked_seed(seed: SupportsIndex | None) -> int:
    """A seed below 2**63, drawn afresh for None. Raises TypeError or ValueError for an invalid one."""
    if seed is None:
        return secrets.randbelow(SEEDS)
    try:
        number = operator.index(seed)
    except TypeError:
        raise TypeError(f"a seed must be a whole number, not {seed!r}") from None
    if number < 0:
        raise ValueError(f"a seed must be 0 or more, not {number}")
    return number if number < SEEDS else number % (SEEDS - 25)


def action_id(action: SupportsIndex) -> int:
    """An action as an int. Raises IllegalAction if it is not a whole number, 0 or more."""
    try:
        number = operator.index(action)
    except TypeError:
        raise IllegalAction(f"an action is a whole number, not {action!r}") from None
    if not 0 <= number < SEEDS or isinstance(action, bool):
        raise IllegalAction(f"there is no action {action!r}")
    return number


def sides_of(agent: object) -> tuple[str, ...]:
    """The sides that an agent can play: both, unless its `sides` is a tuple that names one."""
    named = getattr(agent, "sides", ())
    words = [str(word).lower() for word in (named if isinstance(named, tuple) else [named])]
    return tuple(side for side in SIDES if side in words) or SIDES
