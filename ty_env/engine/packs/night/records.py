"""What rules for light, weather and the ground add to the records."""

from enum import IntEnum
from typing import Annotated

from ty_env.engine.records.codes import MAX_TURNS
from ty_env.engine.records.fields import F32, I8, I16, Array, Within
from ty_env.engine.records.visibility import Deciding, Disclosed

LIT, BEAM, FLASH, SCREEN = 1 << 27, 1 << 28, 1 << 29, 1 << 30
"""Bits of `game.marks`, derived from the tokens."""


class Thermals(IntEnum):
    BY_NATION = 0
    FORCE_EAGLE = 1
    FIREFIGHT = 2
    FIRE_TEAM = 3


class ThermalSmoke(IntEnum):
    CLEAR = 0
    SHIFTED = 1
    BLOCKED = 2


class Weather(IntEnum):
    CLEAR = 0
    FOG = 1
    RAIN = 2
    SNOW = 3
    DRAWN = 4
    HOURLY = 5


class Sky(IntEnum):
    CLEAR = 0
    FOG = 1
    RAIN = 2
    SNOW = 3
    MIST = 4
    DUST = 5
    WIND = 6
    LIGHT_RAIN = 7
    HEAVY_RAIN = 8


class Scope(IntEnum):
    NONE = 0
    RPG = 1
    SMALL_ARMS = 2
    VEHICLE = 3
    TRIPOD = 4


class Options:
    recce_spotting: bool
    """HOUSE-5: scouts see into cover within 12 hexes."""
    night_battle: bool
    """The whole battle is fought at night."""
    clock: bool
    """FEW-3: night comes and goes with the time of day, and its turns last an hour."""
    night_vision: bool
    """FF-8, FF-9, FF-14 to FF-17: in the dark, each unit sees as far as its devices reach."""
    moonlight: bool
    """FF-16: starlight scopes reach farther."""
    illumination: bool
    """FF-10, FF-13: ground that a starshell lights is seen as by day."""
    flares: bool
    """FF-10 to FF-12: units carry flares, and the defender lays some."""
    thermal_sights: Thermals
    """FEW-14, FF-17, FT-17: whose list says which types have thermal sights."""
    thermal_smoke: ThermalSmoke
    """Thermal sights fire through smoke two columns down (FT-17), or artillery smoke blocks them (S6)."""
    direct_smoke: bool
    """FF-18, FT-10: some units lay smoke of their own."""
    weather: Weather
    """FF-19: fog, rain or snow, given or drawn, for the whole battle. FEW-25: a new roll every hour."""
    weather_stops_flight: bool
    """The fog, rain and snow of FF-19 ground all aircraft."""
    mud: bool
    """FF-20: clear ground costs 2, and trails are no help."""
    deep_snow: bool
    """FF-21: clear ground and woods cost 3, roads 1, and trails are no help."""
    frost: bool
    """FF-22: light vehicles cross rivers for 1."""


class Gear:
    scout: bool
    """HOUSE-5: it sees into cover."""
    imager: bool
    """FEW-14: it has thermal sights on every list."""
    trial_imager: bool
    """FF-17: it has thermal sights under Firefight's list."""
    searchlight: Annotated[I8, Within(0, 13)]
    """FF-14: the range of its searchlight."""
    infrared: Annotated[I8, Within(0, 13)]
    """FF-15: the range of its infrared lamp."""
    starlight: Scope
    """FF-16: its starlight scope."""
    flare_launcher: bool
    """FF-12: it may also fire the M203's small flare."""
    smoke_range: Annotated[I8, Within(0, 20)]
    """FF-18, FT-10: the range of its smoke rounds."""
    smoke_generator: bool
    """FF-18: it may smoke its own hex, and its smoke never runs out."""
    all_terrain: bool
    """FEW-13, FEW-26: mud, deep snow and heavy rain do not slow it."""
    crosses_ice: bool
    """FF-22: it counts as a light vehicle, whatever its defense."""
    breaks_ice: bool
    """FF-22: it is too heavy for the ice, whatever its defense."""


class Terms:
    minute_of: Annotated[Array[I16], MAX_TURNS + 2]
    """By turn: minutes from the midnight before the battle."""
    dark_in: Annotated[Array[I8], MAX_TURNS + 2]
    """By turn."""


class Kept:
    flares_fired: Annotated[I8, Within(0, 2)]
    """FF-10: of its two flares."""
    used_flare: bool
    """It has set off a flare this turn."""
    used_searchlight: bool
    """It has used its searchlight this turn."""
    used_generator: bool
    """FF-18: it has smoked its own hex this turn."""
    out_of_smoke: bool
    """FT-10: its smoke rounds have run out."""


class Shared:
    sky: Sky
    """The weather now."""
    visibility: Annotated[I8, Within(0, 43)]
    """How far the weather lets anyone see; 0 for no limit."""


class Pending:
    flares_offered: Deciding[Disclosed[Annotated[I8, Within(0, 4)]]]
    """How many ground flares the defender has laid or declined."""


class Features:
    darkness: F32
    """It is dark now."""
    time_of_day: F32
    """With `clock`: 0 at midnight, rising to 1."""
    sight_limit: F32
    """How much weather and darkness shorten the best sights: 0 for a range of 20 or more, 1 for none."""
    heavy_going: F32
    """0.5 in mud or heavy rain, 1 in deep snow."""
    no_flight: F32
    """0.5 if the weather grounds helicopters, 1 if it grounds jets too."""
    active_lit: F32
    """The unit in hand stands in a lit hex."""
    active_flares: F32
    """The share of its flares that it has left."""


class Verbs(IntEnum):
    FLARE = 24
    """Set off a flare"""
    SEARCHLIGHT = 25
    """Switch on a searchlight"""
    SMOKE_ROUND = 26
    """Fire a smoke round"""
    SMOKE_SCREEN = 27
    """{unit} smokes its own hex"""


class Questions(IntEnum):
    FLARE_USER = 10
    """choose the unit that sets off a flare | {partner} sets off a flare"""
    FLARE_KIND = 11
    """choose the flare of {unit} | {unit} takes {choice} | Pass | a full flare, a small flare"""
    FLARE_HEX = 12
    """choose a hex for the flare of {unit} | {unit} lights {hex}"""
    SMALL_FLARE_HEX = 13
    """choose a hex for the small flare of {unit} | {unit} lights only {hex}"""
    SEARCHLIGHT_USER = 14
    """choose the unit that uses its searchlight | {partner} switches on its searchlight"""
    SEARCHLIGHT_HEX = 15
    """choose a hex for the searchlight of {unit} | {unit} turns its searchlight on {hex}"""
    SMOKE_USER = 16
    """choose the unit that fires smoke | {partner} loads smoke"""
    SMOKE_HEX = 17
    """choose a hex for the smoke of {unit} | {unit} fires smoke into {hex}"""
    TRIP_FLARE_SITE = 18
    """lay a trip flare | Lay a trip flare in {hex} | Do without this flare"""
    COMMAND_FLARE_SITE = 19
    """lay a command flare | Lay a command flare in {hex} | Do without this flare"""


class Tokens(IntEnum):
    """The first four burn down. Their value is ten times their life, plus their radius; a life falls by one
    at the end of each player-turn and of each turn."""

    LIGHT = 10
    """A flare, a starshell or the glare of a searchlight."""
    BEAM = 11
    """The hex that a searchlight points at."""
    FLASH = 12
    """A unit has fired from here in the dark."""
    SMOKE_SCREEN = 13
    """Smoke that a unit has laid, or under S6 a salvo's smoke that thermal sights see through."""
    TRIP_FLARE = 14
    """A flare that lights when a unit enters."""
    COMMAND_FLARE = 15
    """A flare that a friend within one hex may set off."""
    VEHICLE_SHAPE = 16
    """A vehicle was made out here in the dark, as this player-turn began."""
    TROOP_SHAPE = 17
    """Likewise, a troop."""


class Events(IntEnum):
    WEATHER = 53
    """The weather limits sight to {hexes} hexes (roll {die})"""
    NIGHTFALL = 54
    """Night falls"""
    DAYBREAK = 55
    """Day breaks"""
    LIGHT = 56
    """A light burns over {hex}, with a radius of {radius}"""
    SEARCHLIGHT = 57
    """{unit} in {hex} turns its searchlight on {at}"""
    SMOKE_LAID = 58
    """Smoke fills {hex}"""
    OUT_OF_SMOKE = 59
    """{unit} has no smoke left (roll {die})"""
    FLARE_LAID = 60
    """A ground flare is laid in {hex}"""
