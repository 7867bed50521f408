"""The costly parts of the work on features, which are skipped for a reader that has no use for them."""

from collections.abc import Mapping, Sequence
from enum import IntEnum


class Part(IntEnum):
    """As bits. The features of a part that is skipped hold leftovers, and must be dropped."""

    UNIT_ROWS = 1
    ACTION_ROWS = 2
    THREAT_MAP = 4
    ROUTES = 8
    BEST_SHOTS = 16
    STRIKES = 32
    FACINGS = 64


_THREATS = ("threat", "overwatch", "path_overwatch", "pressure", "seen_by", "opportunity")
_FEATURES = {
    Part.THREAT_MAP: {*_THREATS, "hidden", "contact", "in_command"},
    Part.ROUTES: {"path_overwatch"},
    Part.BEST_SHOTS: {"shot"},
    Part.STRIKES: {"strike", "wide_strike", "friendly_fire"},
    Part.FACINGS: {"front"},
}
"""The features, of any group, that need each part."""


def unread_parts(features: Mapping[str, Sequence[str]]) -> int:
    """The parts that none of these features needs. `features` has their names by group."""
    names = {name for group in features.values() for name in group}
    unread = sum(part for part, needing in _FEATURES.items() if names.isdisjoint(needing))
    return unread | Part.UNIT_ROWS * (not features["units"]) | Part.ACTION_ROWS * (not features["actions"])
