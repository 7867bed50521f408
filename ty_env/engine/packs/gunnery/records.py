"""What rules for direct fire and armour add to the records."""

from enum import IntEnum
from typing import Annotated

from ty_env.engine.records.fields import F32, I8, Within
from ty_env.engine.records.visibility import Disclosed, Own

MOST_ROUNDS = 99


class Blocks(IntEnum):
    NONE = 0
    EARLY = 1
    """Good only against shaped charges."""
    KONTAKT_5 = 2


class Warhead(IntEnum):
    PLAIN = 0
    TANDEM = 1
    TOW_2A = 2
    """Reactive armour meets it as it does a gun's solid shot."""
    TOP_ATTACK = 3
    DUAL_MODE = 4
    """Tandem at one hex, and top attack beyond. It may be fired at helicopters."""
    OVERFLIGHT = 5
    """Top attack, over friends, but any vehicle on the way may set it off."""


class Wound(IntEnum):
    NONE = 0
    HULL = 1
    TURRET = 2


class Firing(IntEnum):
    USUAL = 0
    CANISTER = 1
    BEEHIVE = 2
    FOLLOW_UP = 3
    """The declared shots are resolved, and it may fire its roof gun or a further blind missile."""
    FINISHED = 4


class Options:
    dice_pool: bool
    """HOUSE-1, HOUSE-2: dice pools replace the combat table."""
    to_hit_roll: bool
    """HOUSE-3: a d6 must hit before each direct attack."""
    range_bands: bool
    """HOUSE-4: guns reach one and a half times their range."""
    range_penetration: bool
    """FT-18: past its range a tank's gun loses 1 for each hex, down to half."""
    fixed_gun: bool
    """FF-2: assault guns fire only to the front."""
    fire_on_move: bool
    """FF-4: a vehicle that has moved fires one column worse, unless it is stabilised."""
    roof_mg: bool
    """FF-6: some vehicles add a machine-gun attack to their shot."""
    flak_ground_fire: bool
    """FF-7: anti-aircraft cannon do little to armour."""
    ammunition: bool
    """FF-27: guns and missiles have counted loads."""
    helicopter_loads: bool
    """FEW-28: helicopters carry a counted load of missiles."""
    law_depletion: bool
    """FT-4: a troop may run out of light anti-tank rockets."""
    antipersonnel_rounds: bool
    """FF-28, FF-29: US tanks have a few rounds of canister and beehive."""
    antipersonnel_guns: bool
    """FF-1, FT-3, FEW-7: the BMD, the Carl Gustav and the 90mm do more against troops."""
    setup_time: bool
    """FT-6: some weapons must stand still for whole turns before they fire."""
    lobbers: bool
    """FT-9: grenade launchers and light mortars ignore entrenchments and defilade."""
    armour_tech: bool
    """FT-11, FT-13, FT-14, FT-22: reactive armour, active protection and the warheads that beat them."""
    gun_missiles: bool
    """FT-12: a missile fired from a tank's gun has a minimum range, and may run out."""
    hit_location: bool
    """FT-15: a d10 decides whether a kill only wrecks the turret or the running gear."""
    passenger_survival: bool
    """FT-16: passengers outlive their carrier on 4-10, pinned."""
    blind_fire: bool
    """FEW-17: FOG-M fires at any spotted vehicle, and may fire again."""


class Gear:
    fixed_gun: bool
    """FF-2: it has no turret."""
    stabilised: bool
    """FF-4: it fires on the move at no cost, as any tank with thermal sights does."""
    roof_mg: bool
    """FF-6: it has a roof machine gun, with a crewman free to fire it."""
    flak_gun: bool
    """FF-7: its gun is an anti-aircraft cannon."""
    gun_load: Annotated[I8, Within(0, MOST_ROUNDS)]
    """FF-27: attacks by its gun, or for a troop those on vehicles; 0 for no limit."""
    missile_load: Annotated[I8, Within(0, MOST_ROUNDS)]
    """FF-27, FEW-17, FEW-28: missiles carried; 0 for no limit."""
    law: bool
    """FT-4: its gun harms vehicles with throw-away rockets."""
    canister: bool
    """FF-28: it may fire canister."""
    beehive: bool
    """FF-29: it may fire beehive."""
    troop_bonus: Annotated[I8, Within(0, 9)]
    """FF-1: added to its gun against troops."""
    flechette: bool
    """FEW-7: its gun is doubled against troops at every range."""
    bunker_attack: Annotated[I8, Within(0, 30)]
    """FT-3: its missile's attack on troops in a town or an entrenchment."""
    setup_turns: Annotated[I8, Within(0, 8)]
    """FT-6: whole turns of standing still before it fires."""
    lobber: bool
    """FT-9: it fires in a high arc."""
    reactive_armour: Blocks
    """FT-11: the kind of reactive armour on its front."""
    active_protection: Annotated[I8, Within(0, 10)]
    """FT-22: it stops a frontal missile or rocket on a d10 of this or less."""
    turret_armour: Annotated[I8, Within(0, 9)]
    """FT-15: added to its defense against a frontal hit on the turret."""
    warhead: Warhead
    """FT-13, FT-14, U9, U12b: its missile's kind of warhead."""
    gun_missile: bool
    """FT-12: its missile is fired through the gun."""
    blind_fire: bool
    """FEW-17: its missile needs no line of fire, and destroys a vehicle on 5 or more with 2d6."""


class Shown:
    wound: Wound
    """FT-15: a damaged hull cannot move, turn or react, and a damaged turret cannot fire."""
    firing: Own[Disclosed[Firing]]
    """What it has loaded in this phase, or how far its fire has come."""


class Kept:
    rounds_fired: Annotated[I8, Within(0, MOST_ROUNDS)]
    """FF-27: of its gun's load."""
    depleted: bool
    """FT-4, FT-12: it is out of rockets, or of gun missiles."""
    setting_up: Annotated[I8, Within(0, 9)]
    """FT-6: ends of turns until it is ready to fire."""


class SideKept:
    canister_rounds: Annotated[I8, Within(0, 6)]
    """FF-28: left to the whole force."""
    beehive_rounds: Annotated[I8, Within(0, 6)]
    """FF-29: left to the whole force."""


class Shared:
    helicopter_heading: Annotated[I8, Within(0, 6)]
    """FT-14: one more than the direction of the moving helicopter's last step, or 0."""


class Features:
    canister_rounds: F32
    """Own rounds of canister left, over 6."""
    beehive_rounds: F32
    """Own rounds of beehive left, over 6."""
    active_rounds_spent: F32
    """The share of its gun's load that the active unit has fired."""
    active_missiles_spent: F32
    """The share of its counted missiles that the active unit has fired."""
    active_setting_up: F32
    """Turns until the active unit is ready to fire, over 3."""


class Verbs(IntEnum):
    LOAD_CANISTER = 20
    """{unit} loads canister"""
    LOAD_BEEHIVE = 21
    """{unit} loads beehive"""


class Questions(IntEnum):
    ROOF_GUN = 1
    """choose a target for the roof gun of {unit} | {unit} machine-guns {target} in {hex} | Hold fire"""
    FIRE_AGAIN = 2
    """choose another target for {unit} | {unit} fires again, at {target} in {hex} | Hold fire"""


class Events(IntEnum):
    ON_TARGET = 40
    """the shot of {unit} hits (roll {die}, needing {needed})"""
    OFF_TARGET = 41
    """the shot of {unit} misses (roll {die}, needing {needed})"""
    INTERCEPTED = 42
    """the active protection of {unit} in {hex} stops the warhead (roll {die})"""
    STRIKES_BLOCKS = 43
    """the hit on {unit} in {hex} meets reactive armour, and is read again (roll {die})"""
    STRIKES_TURRET = 44
    """the turret armour of {unit} in {hex} holds (roll {die})"""
    HULL_DAMAGED = 45
    """{unit} in {hex} is immobilised"""
    TURRET_DAMAGED = 46
    """{unit} in {hex} loses its weapons"""
    RUNS_OUT = 47
    """{unit} has fired its last anti-tank round of that kind (roll {die})"""
    DIVERTED = 48
    """{unit} in {hex} sets off a missile that was passing over it (roll {die})"""
    FIRES_CANISTER = 49
    """the round from {unit} is canister"""
    FIRES_BEEHIVE = 50
    """the round from {unit} is beehive"""
    BLUNTS_FLAK = 51
    """the armour of {unit} in {hex} blunts the anti-aircraft shells"""
    LOCATED = 52
    """the hit on {unit} in {hex} is located (roll {die})"""
