"""What rules for artillery and engineering add to the records."""

from enum import IntEnum


class Options:
    artillery_timing: bool
    """HOUSE-7: a side's missions land after its own Last Attacks."""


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
