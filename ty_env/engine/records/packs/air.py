"""What rules for aircraft, air defence and drops add to the records."""

from enum import IntEnum


class Options:
    strafe_vehicles: bool
    """HOUSE-8: a strafing run hits at most three vehicles."""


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
