"""What the packs' unit tables add to the records. Content reads this option; no compiled rule does."""

from enum import IntEnum
from typing import Annotated

from ty_env.engine.records.codes import MAX_KINDS
from ty_env.engine.records.fields import I8, Within

KindNumber = Annotated[I8, "a unit type", Within(0, MAX_KINDS)]
"""Gear that names a type: its index in `board.kinds` plus one, or 0 for none."""


class UnitRoster(IntEnum):
    STANDARD = 0
    EXTENDED = 1
    HOUSE = 2


class Options:
    unit_roster: UnitRoster
    """HOUSE-9: `house` plays the house-rule sheet's unit values. `extended` only opens the packs' unit types,
    as every other option of a pack does too."""
