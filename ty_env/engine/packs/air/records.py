"""What rules for aircraft, air defence and drops add to the records."""

from enum import IntEnum
from typing import Annotated

from ty_env.engine.records.codes import MAX_TURNS, MAX_UNITS
from ty_env.engine.records.fields import I8, I16, I64, Array, Within
from ty_env.engine.records.visibility import Deciding

MOST_POINTS = 20
MOST_TRANSPORTS = 15
"""Of each size. Sticks in light transports are numbered from 1, and those in heavy ones after these."""
TICKS_AN_HOUR = 3
LONGEST_TIME = 6 * TICKS_AN_HOUR
"""A helicopter's time on station, and a parachutist's rest between jumps."""


class AirDefence(IntEnum):
    NONE = 0
    ADDED = 1
    """Types with a `flak_rating` roll against it, and the rest of the base game's air defence stays."""
    REPLACES = 2
    """Every armed unit has a rating, and nothing else can harm an air unit."""


class FlakSight(IntEnum):
    EYE = 0
    SEEKER = 1
    """Only the ground can hide a helicopter from it."""
    BLIND = 2
    """It needs no line at all."""


class Options:
    strafe_vehicles: bool
    """HOUSE-8: a strafing run hits at most three vehicles."""
    air_defence: AirDefence
    """FT-5, FEW-27: units roll two dice against an anti-aircraft rating."""
    faads: bool
    """FEW-17: with `air_defence`, types whose rating is a `flak_upgrade` have it."""
    air_points: bool
    """FEW-10, FEW-30 to FEW-33: aircraft are called with points, and fly one pass."""
    airborne: bool
    """FEW-4, FEW-5: a side with transports may drop its parachutists."""
    station_time: bool
    """FEW-22: helicopters need no arrival roll, and go home to recover after six hours."""


class Gear:
    flak_rating: Annotated[I8, Within(0, 12)]
    """FEW-27: the lowest roll of two dice that hits an air unit; 0 for the usual rating."""
    flak_range: Annotated[I8, Within(0, 99)]
    """The range of its anti-aircraft fire; 0 for the range of its gun."""
    flak_sight: FlakSight
    """What it needs to fire at a helicopter."""
    flak_rounds: Annotated[I8, Within(0, 99)]
    """The anti-aircraft shots that it carries; 0 for no limit."""
    flak_uses_missiles: bool
    """Those rounds are also its missiles against the ground, and cannot be fired after moving."""
    flak_upgrade: bool
    """It has its rating only under `faads`."""
    flak_helicopters_only: bool
    """Its rating counts only against helicopters."""
    dual_fire: bool
    """FEW-17: it may fire at the air and at the ground in one turn."""
    sortie_fires: Annotated[I8, Within(0, 20)]
    """FEW-33: the attacks that an aircraft makes in a pass; 0 to strafe or bomb as in the base game."""
    area_fire: Annotated[I8, Within(0, 99)]
    """FEW-33: its attack on troops."""
    kill_roll: Annotated[I8, Within(0, 12)]
    """FEW-33: the lowest roll of two dice that destroys a vehicle; 0 for none."""
    drops_as_troop: bool
    """FEW-5: a vehicle that is loaded and dropped as a troop is."""


class ArmyTerms:
    air_release_rolled: bool
    sorties_every_turn: bool
    airfield_raid: bool
    helicopter_time_out: I8
    helicopter_time_home: I8
    helicopters_stranded: bool
    transports: Annotated[Array[I8], 2]
    """Light, then heavy."""
    jump_only: bool
    unopposed_drops: bool
    parachutist_count: I16
    parachutists: Annotated[Array[I64], MAX_UNITS]
    """Their labels."""


class Shown:
    air_fires: Annotated[I8, Within(0, 3)]
    """1 once it has fired at a helicopter this turn, plus 2 once a `dual_fire` type has reacted otherwise."""


class Kept:
    flak_spent: Annotated[I8, Within(0, 99)]
    """Anti-aircraft rounds fired, where they are counted."""
    time_out: Annotated[I8, Within(0, LONGEST_TIME)]
    """Thirds of an hour that a helicopter has been on station. A parachutist on the map has used them all."""
    time_home: Annotated[I8, Within(0, LONGEST_TIME)]
    """Thirds of an hour that it has since spent off the map."""
    stick: Annotated[I8, Within(0, 2 * MOST_TRANSPORTS)]
    """The transport that it is to jump from: the value of that one's drop zone."""


class SideShown:
    air_released: bool
    """FEW-10: it has made the roll that frees its aircraft."""
    light_transports_lost: Annotated[I8, Within(0, MOST_TRANSPORTS)]
    """FEW-5: light transports destroyed."""
    heavy_transports_lost: Annotated[I8, Within(0, MOST_TRANSPORTS)]
    """FEW-5: heavy transports destroyed."""
    has_raided: bool
    """It has made its one raid on the enemy's airfields."""


class SideKept:
    air_bank: Annotated[I8, Within(0, MOST_POINTS)]
    """FEW-30: air points in hand."""
    air_bid: Annotated[I8, Within(0, MOST_POINTS)]
    """FEW-31: its sealed bid, until both are in."""
    air_request: Annotated[I8, Within(0, MOST_POINTS)]
    """FEW-32: the points spent on next turn's sortie."""
    drop_ordered: Annotated[I16, Within(0, MAX_TURNS)]
    """FEW-5: the last turn in which it ordered or cancelled a drop."""


class Shared:
    pass_fires: Annotated[I8, Within(0, 20)]
    """HOUSE-8, FEW-33: the attacks counted in the pass being flown."""


class Pending:
    air_bids: Annotated[I8, Within(0, 2)]
    """The bids made for air superiority."""
    raids_declined: Annotated[I8, Within(0, 3)]
    """Bits by side."""
    loading_stick: Deciding[Annotated[I8, Within(0, 2 * MOST_TRANSPORTS)]]
    """The transport being given its zone and its load."""


class Verbs(IntEnum):
    ORDER_DROP = 34
    """Order a parachute drop"""
    CANCEL_DROP = 35
    """Cancel the parachute drop"""
    CALL_AIR = 36
    """Call for a sortie next turn"""


class Questions(IntEnum):
    AIR_BID = 30
    """bid air points for superiority | Bid {choice} air points"""
    AIR_REQUEST = 31
    """choose how many air points to spend on the call | Spend {choice} air points"""
    AIRFIELD_RAID = 32
    """choose whether a sortie raids the airfields | {choice} | Keep the sortie | Raid the airfields"""
    TRANSPORT = 33
    """choose a transport for the drop | Load a {choice} transport | Load no more transports | light, heavy"""
    DROP_ZONE = 34
    """choose the transport's drop zone | Drop on {hex}"""
    STICK = 35
    """choose a unit for the transport | {partner} boards the transport | Close the transport"""


class Tokens(IntEnum):
    DROP_ZONE = 30
    """Where a transport is to drop its stick, whose number is the value."""


class Events(IntEnum):
    FLAK_ROLL = 77
    """{unit} in {hex} comes under anti-aircraft fire (roll {total}, needing {needed})"""
    SORTIE_ROLL = 78
    """{unit} in {hex} is attacked from the air (roll {total}, needing {needed})"""
    AIR_RELEASE = 79
    """{side} asks for its aircraft to be released (roll {total}, needing {needed})"""
    AIR_POINTS = 80
    """{side} gains {total} air points, and has {bank}"""
    AIR_BID = 81
    """{side} bids {amount} air points for superiority"""
    AIR_CALL = 82
    """{side} calls for a sortie with {amount} air points (roll {die})"""
    SORTIE_LOST = 83
    """{side} loses its sortie to the weather"""
    AIRFIELD_RAID = 84
    """{side} raids the enemy's airfields"""
    GOES_HOME = 85
    """{unit} leaves {hex} to refuel"""
    RECOVERED = 86
    """{unit} is refuelled and rearmed"""
    TRANSPORT_ARRIVES = 87
    """{side} flies a transport over {hex}"""
    TRANSPORT_DOWNED = 88
    """{side} loses the transport over {hex} (roll {total}, needing {needed})"""
    JUMPS = 89
    """{unit} comes down in {hex}"""
    DRIFTS_AWAY = 90
    """{unit} drifts off the map"""
    LANDS_BADLY = 91
    """{unit} is lost as it lands in {at}"""
    LOST_OFF_MAP = 92
    """{unit} is lost"""
