"""The room in a carrier, as a scenario loads it. The engine's own count is in `packs/troops/carrying.py`."""

from dataclasses import dataclass

from ty_env.content.options.choices import Rules
from ty_env.content.units.unit_types import UnitType

SQUAD = 2
"""The places that a troop takes. Half a squad takes one."""


@dataclass
class Room:
    """What is still free."""

    places: int
    hitch: bool = False
    sling: str = "none"

    def take(self, load: UnitType, rules: Rules) -> bool:
        """False if the load does not fit."""
        if load.gear.towed and self.hitch:
            self.hitch = False
        elif load.gear.towed and load.gear.sling == self.sling != "none":
            self.places, self.sling = 0, "none"
        elif not load.gear.towed and (places := _places(load, rules)) <= self.places:
            self.places, self.sling = self.places - places, "none"
        else:
            return False
        return True


def _places(load: UnitType, rules: Rules) -> int:
    return 1 if load.gear.half_squad and rules.fire_teams else SQUAD


def room_in(kind: UnitType, rules: Rules, flown: bool) -> Room:
    """MOUNT-1, FT-8, FEW-28. Helicopters are loaded only if the force is to be `flown`."""
    if kind.category == "helicopter" and rules.airlift and flown:
        return Room(SQUAD * kind.gear.lift, sling=kind.gear.sling)
    if kind.category != "vehicle":
        return Room(0)
    carries = "carrier" in kind.traits
    takes_riders = ("tank" in kind.traits or kind.gear.takes_riders) and not carries
    light = (kind.gear.soft or kind.defense == 1) and kind.movement > 0
    return Room(SQUAD * carries, rules.towing and light and not (takes_riders or kind.gear.tows_nothing))
