"""What rules for troops, their transport and their nerve add to the records."""

from enum import IntEnum
from typing import Annotated

from ty_env.engine.packs.unit_tables import KindNumber
from ty_env.engine.records.fields import F32, I8, I16, Within


class Sprint(IntEnum):
    """FF-3: what battle speed adds."""

    FULL = 0
    """Two movement points."""
    HALF = 1
    NONE = 2


class Ports(IntEnum):
    """FF-5: how passengers shoot."""

    NONE = 0
    HATCHES = 1
    """Only while the carrier has not moved."""
    PORTS = 2


class Sling(IntEnum):
    NONE = 0
    MORTAR = 1
    WHEELS = 2


class Detaches(IntEnum):
    """FF-35: what a vehicle gives up while its team is on the ground."""

    NOTHING = 0
    GUN = 1
    MISSILE = 2
    CREW = 3
    """It keeps its weapons, and cannot move."""


class Pace(IntEnum):
    USUAL = 0
    SPEEDING = 1
    STALLED = 2
    """Halted by the loss of its riders."""


class Panic(IntEnum):
    NONE = 0
    FROZEN = 1
    BOLTING = 2


class Options:
    battle_speed: bool
    """FF-3: a vehicle may give up its fire for more movement."""
    mounted_fire: bool
    """FF-5: passengers attack troops with half their gun."""
    tank_riders: bool
    """FF-24, FF-25: a troop may ride on a tank."""
    towing: bool
    """FT-8, FEW-13, FEW-29: light vehicles tow guns and mortars."""
    airlift: bool
    """FEW-28: helicopters carry troops and slung loads."""
    defilade: bool
    """FF-26: an idle vehicle may find ground that shields its front."""
    panic: bool
    """FF-30, FF-31: a unit that tries to move or fire may bolt or freeze."""
    fire_teams: bool
    """FF-32, FF-33: squads take the field as two teams."""
    dismount_weapons: bool
    """FF-35: some vehicles may put a weapon on the ground."""
    soft_targets: bool
    """FF-36, FT-7: unarmoured vehicles are attacked as troops."""
    british_drill: bool
    """FT-1, FT-2: a British force has better sights and leaders, and keeps its enemy pinned."""
    hooah: bool
    """FEW-6: rangers rally once, and are harder to pin from then on."""
    border_police: bool
    """FEW-21: police keep near their station, and surrender."""


class Gear:
    sprint: Sprint
    """FF-3: battle speed adds two movement points, one (`half`) or none."""
    ports: Ports
    """FF-5: its passengers shoot from `hatches` or through `ports`."""
    takes_riders: bool
    """FF-24: troops may ride on it, as on any tank."""
    no_riders: bool
    """FF-24: it is a tank that is too small to carry riders."""
    soft: bool
    """FF-36, FT-7: an unarmoured vehicle. It may tow, and rides only in a sling."""
    towed: bool
    """FT-8: a troop that travels behind a vehicle."""
    tows_nothing: bool
    """FT-8: it is too light to tow anything."""
    lift: Annotated[I8, Within(0, 8)]
    """FEW-28: the troops that a helicopter carries."""
    sling: Sling
    """FEW-28: the class of load that a helicopter slings, or that a ground unit is."""
    rifle_team: KindNumber
    """FF-32: the half of a squad that keeps its ID, its leader and its missile."""
    gun_team: KindNumber
    """FF-32: the other half of a squad, beside its `rifle_team`."""
    half_squad: bool
    """FF-32: two of these take the place of one troop in a carrier."""
    weapon_team: KindNumber
    """FF-35: what a vehicle may put on the ground."""
    detaches: Detaches
    """FF-35: what it gives up while its team is on the ground."""
    detached: bool
    """FF-35: a team that is in play only while off its vehicle."""
    ranger: bool
    """FEW-6: it is a ranger in any force."""
    police: bool
    """FEW-21: it belongs to the border police."""


class Terms:
    has_station: bool
    station: I16
    """FEW-21: the hex of the border station."""


class ArmyTerms:
    british: bool
    """FT-1: it has British units."""
    starts_in_defilade: bool
    """FF-26."""


class Shown:
    defilade: bool
    """FF-26: the ground shields its three front hexsides."""
    panic: Panic
    """FF-31."""
    blooded: bool
    """FF-30: it has fired, moved or been attacked."""
    stripped: bool
    """FF-35: its team has left it."""
    pace: Pace
    """FF-3, FF-24: until its next player-turn ends."""


class Kept:
    urged: bool
    """FT-2: it began this player-turn beside a senior leader."""


class SideShown:
    hooah_called: bool
    """FEW-6."""


class Features:
    active_defilade: F32
    """The unit in hand is in defilade."""
    active_speeding: F32
    """It is at battle speed."""
    own_panicked: F32
    """Own units in a panic, over 10."""
    enemy_panicked: F32
    """Likewise, of the enemies on show."""
    own_hooah: F32
    """This side's rangers have rallied."""
    enemy_hooah: F32
    """The enemy's have."""


class Verbs(IntEnum):
    BATTLE_SPEED = 28
    """{unit} gives up its fire for battle speed"""
    DISMOUNT_WEAPON = 29
    """{unit} puts its weapon team on the ground"""
    REMOUNT_WEAPON = 30
    """{unit} takes its weapon team back aboard"""
    CALL_HOOAH = 31
    """Rally the rangers"""


class Events(IntEnum):
    SPEEDS = 64
    """{unit} in {hex} goes to battle speed"""
    FINDS_DEFILADE = 65
    """{unit} in {hex} is in defilade"""
    FREEZES = 66
    """{unit} in {hex} panics and freezes (roll {dice}, less {penalty})"""
    PANICS = 67
    """{unit} in {hex} panics and runs (roll {dice}, less {penalty})"""
    RECOVERS = 68
    """{unit} in {hex} recovers from its panic (roll {die})"""
    STALLS = 69
    """{unit} halts in {hex} for its riders"""
    WEAPON_DISMOUNTED = 70
    """{unit} sets up in {hex}"""
    WEAPON_REMOUNTED = 71
    """{unit} in {hex} goes back aboard its vehicle"""
    STAYS_PINNED = 72
    """{unit} in {hex} stays pinned for another turn"""
    HOOAH = 73
    """The rangers rally"""
    SHRUGS_OFF = 74
    """{unit} in {hex} shrugs off a pin (roll {die})"""
    SURRENDERS = 75
    """{unit} in {hex} surrenders (roll {dice})"""
    DESERTS = 76
    """{unit} in {hex} is too far from its station, and deserts"""
