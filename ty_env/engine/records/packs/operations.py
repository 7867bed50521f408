"""What rules for arrivals, holding boxes and victory points add to the records."""

from enum import IntEnum


class Options:
    holding_boxes: bool
    """FEW-11: units may wait off the map."""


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
