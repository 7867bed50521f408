"""The panel: frozen opponents of different kinds, which `standard-v2` is played against."""

from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")
PANEL, VERSION = "panel", "1"
MEMBERS = {
    "greedy": "2",
    "doctrine": "2",
    "planner:frontal": "2",
    "planner:flanking": "2",
    "planner:ambush": "2",
    "planner:mobile": "2",
    "champion:1": "5fb6ecfa361d",
    "self_play:1": "785ee46e831d",
    "exploiter:1": "4be36346eda4",
}
"""With their versions. A member must go on playing as it does now; a stronger one belongs in a new panel."""
HELD_OUT = ("planner:flanking", "planner:mobile", "self_play:1", "exploiter:1")
"""No recipe in configs/ trains against these or chooses a checkpoint by them."""


def is_panel(player: object) -> bool:
    return isinstance(player, str) and player.strip().lower() == PANEL


def with_members(players: Iterable[T]) -> list[T | str]:
    """The same list, with the panel's members in the place of `panel`."""
    return [each for player in players for each in (MEMBERS if is_panel(player) else [player])]
