from pathlib import Path

import pytest

from ty_env.content import battle_from_document
from ty_env.content.field_types import SIDES, overlaid
from ty_env.engine.records.codes import MAX_UNITS


class Rows:
    """One side's rows of a battle's opening game."""

    def __init__(self, battle, side):
        self.battle, self.side = battle, SIDES.index(side)
        self.army = battle.board.armies[self.side]
        self.orders = battle.opening.sides[self.side].orders
        first = self.side * MAX_UNITS
        self.units = [unit for unit in battle.opening.units[first : first + self.army.rows] if unit.label]

    def type(self, unit):
        return self.battle.kind_names[unit.kind]

    def id(self, unit):
        return unit.label.to_bytes(8, "little").rstrip(b"\0").decode()

    def ids(self, type):
        return [self.id(unit) for unit in self.units if self.type(unit) == type]

    def get(self, type, id):
        (unit,) = (unit for unit in self.units if (self.type(unit), self.id(unit)) == (type, id))
        return unit

    @property
    def counts(self):
        return {self.type(unit): len(self.ids(self.type(unit))) for unit in self.units}

    @property
    def leaders(self):
        return {(self.type(unit), self.id(unit)): unit.points for unit in self.units if unit.points}

    @property
    def morale(self):
        return sum(self.leaders.values()), self.orders.hesitation, self.orders.breaking

    def zone(self, bit):
        return {at for at in range(self.battle.map.size) if self.battle.board.zones[at] >> bit & 1}


@pytest.fixture
def rows():
    return Rows


@pytest.fixture
def samples():
    return Path(__file__).parent.parent / "samples"


@pytest.fixture
def skirmish():
    """A tank a side on 8 x 6 hexes, with these changes."""
    base = {
        "map": {
            "terrain": ". . . . . . . .\n . T T . . w . .\n" + ". . . . . . . .\n" * 4,
            "towns": {"Dorf": "0202"},
            "hills": {"Hill 1": "0305", "Hill 2": "0604"},
        },
        "attacker": "soviet",
        "us": {"forces": {"main": {"units": {"M1": "Y21"}}}},
        "soviet": {"forces": {"main": {"units": {"T-72": "111"}}}},
        "victory": {"goals": [{"clear": "Dorf"}]},
    }
    return lambda **changes: battle_from_document(overlaid(base, changes))
