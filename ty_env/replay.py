"""What a replay viewer reads from a saved game. A `viewer` is "us", "soviet" or "umpire"."""

from ty_env.content import Battle
from ty_env.files import ContentError
from ty_env.game import Game
from ty_env.notation.frames import Frame
from ty_env.notation.record import VIEWERS, GameRecord


def battle(record: GameRecord, viewer: str = "umpire") -> Battle:
    """The record's battle, as far as that viewer knows it."""
    return record._battle.known_to(VIEWERS.index(viewer))


def frames(record: GameRecord, viewer: str) -> list[Frame]:
    """A viewer's frames. Each `step` counts both sides' actions, so do not show it to a side under fog.

    Raises:
        ValueError: The record holds no frames.
    """
    if found := [frame._replace(step=step) for frame, step in record._timed_frames(VIEWERS.index(viewer))]:
        return found
    raise ValueError(f"{record._origin}: it holds no frames; save the game again")


def actions(record: GameRecord) -> list[int]:
    """The ids of the actions that both sides played, oldest first."""
    return [action for part in record._parts for action in part.actions]


def outdated_actions(record: GameRecord) -> int:
    """How many of the first actions were played under older rules, where their ids may have meant others."""
    try:
        return sum(len(part["actions"]) for part in Game.load(record._origin)._earlier)
    except ContentError:
        return len(actions(record))
