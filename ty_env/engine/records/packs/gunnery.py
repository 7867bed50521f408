"""What rules for direct fire and armour add to the records."""

from enum import IntEnum


class Options:
    dice_pool: bool
    """HOUSE-1, HOUSE-2: dice pools replace the combat table."""
    to_hit_roll: bool
    """HOUSE-3: a d6 must hit before each direct attack."""
    range_bands: bool
    """HOUSE-4: guns reach one and a half times their range."""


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
