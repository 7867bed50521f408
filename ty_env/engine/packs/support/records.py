"""What rules for artillery and engineering add to the records."""

from enum import IntEnum
from typing import Annotated

from ty_env.engine.records.codes import MAX_HEXES, Salvo
from ty_env.engine.records.fields import I8, I16, Array, Within, record
from ty_env.engine.records.visibility import Own, Phasing

MAX_CALIBRES = 7
ILLUMINATION = len(Salvo)
SHELL_TYPES = ILLUMINATION + 1
"""Those of `Salvo`, and illumination."""
MOST_SHELLS, MOST_MINES = 999, 99


class Clearing(IntEnum):
    NONE = 0
    TIMED = 1
    D10 = 2
    D10_SLOW = 3


@record
class Calibre:
    """Batteries that share their guns and their stock."""

    stock: Annotated[Array[I16], SHELL_TYPES]
    limit: I16
    """On all its salvoes together."""
    batteries: I8
    rate: I8
    """Salvoes in a mission."""
    shift: I8
    attack: I8
    """Above 0, its HE attacks each unit's defense with this factor."""
    radius: I8
    """Of its HE."""
    light: I8
    """The radius of its illumination."""
    light_turns: I8
    plain_icm: bool
    """Its bomblets are not dual-purpose."""
    lights_with_he: bool
    """It has no stock of illumination, and gives up an HE salvo for each."""
    day_only: bool
    unerring: bool
    on_map: bool
    """These are the side's mortars."""


class Options:
    artillery_timing: bool
    """HOUSE-7: a side's missions land after its own Last Attacks."""
    artillery_dice: bool
    """HOUSE-6: shells and mines attack with a pool of dice."""
    artillery_park: bool
    """FEW-18, FEW-19, FF-37: batteries differ by calibre, each with its own stock."""
    onmap_mortars: bool
    """FEW-16: mortars on the map fire missions."""
    shell_drift: bool
    """FF-9: in the dark, a mission on an unlit hex drifts."""
    chemical_release: bool
    """FEW-9: the US may not use gas first, and protected vehicles ignore it."""
    improved_positions: bool
    """FEW-20: prepared sites may be shelled with no observer."""
    wadis_cliffs: bool
    """FEW-1, FEW-2, FEW-8: wadis and cliffs bar hexsides, and bridgelayers span wadis."""
    mine_warfare: bool
    """FEW-36, FT-20: minefields may be dummies, or be saved and laid by troops."""
    mine_spotting: bool
    """FT-20: units that stand still find hidden mines nearby."""
    mine_damage: bool
    """FT-19: mines pin or immobilise without a roll."""
    mine_lanes: bool
    """FEW-12: a roller opens one straight lane through a minefield, and infantry breach one by hand."""
    mine_clearing: Clearing
    """How obstacles are cleared: by engineers from next door (FF-38), or by a d10 from within (FT-21)."""


class Gear:
    mortar_range: Annotated[I8, Within(0, 99)]
    """FEW-16: above 0 for a mortar."""
    mortar_shift: Annotated[I8, Within(0, 3)]
    """Columns added to a lone mortar's attack, which is otherwise one column worse."""
    gas_proof: bool
    """FEW-9: it is a vehicle that is protected against gas."""
    sapper: bool
    """FF-34: an engineer, which clears obstacles."""
    climber: bool
    """FEW-2: crosses cliffs on foot."""
    trail_bike: bool
    """FEW-1: a vehicle that crosses wadis."""


class Terms:
    wadis: Annotated[Array[I8], MAX_HEXES]
    """A bit for each hexside that is one, unless a road or trail crosses it."""
    cliffs: Annotated[Array[I8], MAX_HEXES]
    registered: Annotated[Array[I8], MAX_HEXES]
    """A bit for each side that may shell the hex with no observer."""
    mine_line: Annotated[Array[I8], MAX_HEXES]


class ArmyTerms:
    calibres: Annotated[Array[Calibre], MAX_CALIBRES]
    dummy_mines: I8
    saved_mines: I8
    gas_waits: bool
    """It may not be the first to use gas."""
    leaders_lase: bool
    """Its park has Copperhead, which any of its leaders may guide."""
    registers: bool
    """Some hex is `registered` for it."""
    entrenches: bool
    """The hexes in which it sets up are entrenched."""


class Kept:
    at_work: bool
    """It lays or clears an obstacle in this player-turn, and so does not fire."""
    tube_fired: bool
    """A mortar that has fired in this turn."""


class SideShown:
    shells_spent: Own[Annotated[Array[Annotated[I16, Within(0, MOST_SHELLS)]], MAX_CALIBRES * SHELL_TYPES]]
    """For each calibre in turn: salvoes of HE, ICM, smoke, FASCAM, chemicals, Copperhead and illumination."""
    batteries_used: Own[Annotated[Array[Annotated[I8, Within(0, 9)]], MAX_CALIBRES]]
    """In this turn, by calibre."""
    mines_laid: Annotated[I8, Within(0, MOST_MINES)]
    """Of its saved minefields."""
    dummies_lifted: Annotated[I8, Within(0, MOST_MINES)]
    """Its minefields that have proved to be dummies."""


class SideKept:
    dummies_chosen: Annotated[I8, Within(0, MOST_MINES)]
    """Its minefields that it has made dummies."""


class Shared:
    calibre: Phasing[Annotated[I8, Within(0, MAX_CALIBRES)]]
    """Which fires the mission that is landing, counted from 1."""
    tube_shift: Phasing[Annotated[I8, Within(0, 3)]]
    """The `mortar_shift` of the mortar whose salvo is in the air."""


class Pending:
    choosing_dummies: Phasing[bool]
    """The side that is setting up has placed its minefields, and picks the dummies among them."""


class Verbs(IntEnum):
    BRIDGE = 37
    """{unit} lays or lifts its bridge"""
    FIELDWORK = 38
    """{unit} spends the turn on an obstacle"""
    CALL_GUNS = 39
    """Call on the guns, with no observer or for the mission that is landing"""
    ILLUMINATE = 40
    """Fire illumination"""


class Questions(IntEnum):
    BRIDGE_SITE = 40
    """choose the wadi for the bridge of {unit} | {unit} lays or lifts its bridge to the {direction}"""
    FIELDWORK_SITE = 41
    """choose where {unit} works | {unit} lays mines in, or breaches, {hex}"""
    DUMMY_FIELD = 42
    """choose which minefield is a dummy | The minefield in {hex} is a dummy"""
    CALIBRE = 43
    """choose the calibre that fires | The {choice} calibre fires | Fire nothing
    | first, second, third, fourth, fifth, sixth, seventh"""
    BLIND_PLOT = 44
    """choose the hex for a mission with no observer | Plot an unobserved mission on {hex}"""


class Tokens(IntEnum):
    WADI_BRIDGE = 40
    """A laid bridge; its value is the direction of the wadi, 0 to 2."""
    DUMMY_MINES = 41
    """The minefield here is a dummy."""
    LIVE_MINES = 42
    """The minefield here has proved to be real."""
    MINE_LANE = 43
    """A lane through mines; its value is the direction in which it runs, 0 to 2."""
    BREACH = 44
    """Troops are at work here; its value is 8 times the last turn of work, plus the turns of work."""
    SHELLED = 45
    """Its side's last missions left smoke or a barrage here."""


class Events(IntEnum):
    WADI_BRIDGED = 93
    """{unit} lays its bridge between {hex} and {at}"""
    BRIDGE_LIFTED = 94
    """{unit} lifts the bridge between {hex} and {at}"""
    MINES_LAID = 95
    """{side} lays mines in {hex}"""
    MINES_WERE_DUMMY = 96
    """the minefield in {hex} was a dummy, and is removed"""
    LANE_OPENED = 97
    """a lane is rolled through the mines in {hex}, running {direction}"""
    BREACHING = 98
    """{side} works on the obstacle in {hex} (turn {progress} of work)"""
    BREACHED = 99
    """the obstacle in {hex} is breached"""
    SWEEPING = 100
    """{unit} sweeps for mines in {hex} (roll {die})"""
    MISSION_DRIFTS = 101
    """the mission on {hex} drifts to {at}"""
    PLOTS_BLIND = 102
    """{side} plots an unobserved mission on {hex}"""
    STRIKES_MINE = 103
    """{unit} strikes a mine in {hex}"""
