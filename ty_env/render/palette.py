"""The colours that several parts of a picture share."""

from typing import NamedTuple

PAGE = "#232a2e"
LIGHT = "#f6f3e7"
MUTED = "#aeb8b8"
INK = "#20252a"
GOLD = "#ffd23f"
GOAL = "#8b2fa8"

LEVELS = ("#dfe9bd", "#e6dca2", "#dcbf85", "#c69c68")
WATER = "#7dbbe0"


class SideStyle(NamedTuple):
    """US counters are light and rounded; Soviet ones are dark, with cut corners."""

    face: str
    ink: str
    edge: str
    zone: str
    corner: float
    corner_steps: int


SIDE_STYLES = {
    "us": SideStyle("#cfe6fb", "#0f2c52", "#16407a", "#1b5fbd", 4, 4),
    "soviet": SideStyle("#b3261e", "#ffffff", "#4d0c08", "#cf2a1f", 6.5, 1),
}
