"""What rules for light, weather and the ground add to the records."""

from enum import IntEnum


class Options:
    recce_spotting: bool
    """HOUSE-5: scouts see into cover within 12 hexes."""


class Gear:
    pass


class Terms:
    pass


class ArmyTerms:
    pass


class Shown:
    pass


class Kept:
    pass


class SideShown:
    pass


class SideKept:
    pass


class Shared:
    pass


class Pending:
    pass


class Features:
    pass


class Verbs(IntEnum):
    pass


class Questions(IntEnum):
    pass


class Tokens(IntEnum):
    pass


class Events(IntEnum):
    pass
