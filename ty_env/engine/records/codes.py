"""The sizes of the records, and the meaning of the small numbers in them."""

from enum import IntEnum

US, SOVIET = 0, 1
UMPIRE = 2
NONE = -1
UNSEEN, MASKED = -1, -2
"""For `Unit.spotter`: the ground hides it from every enemy; or something else may, so look again."""

MAX_UNITS = 192
"""For each side. Unit `i` of side `s` is `game.units[s * MAX_UNITS + i]`."""
MAX_HEXES = 3072
MAX_EDGE = 99
"""Columns or rows, since a hex is named by two digits of each."""
MAX_DISTANCE = 160
SIGHT_WORDS = MAX_HEXES // 64
MAX_KINDS = 120
MAX_ZONES = 62
MAX_GOALS = 24
MAX_QUOTAS = 4
MAX_BATTERIES = 8
MAX_GUESSES = 8
MAX_LOTS = 60
MAX_TURNS = 200
MAX_EVENTS = 2048
COLUMNS = 9
"""Of the combat table, 1-4 to 5-1."""


class Direction(IntEnum):
    """Hexes stand on a point, in rows; odd rows lie half a hex further east. Index = row * width + column."""

    E = 0
    SE = 1
    SW = 2
    W = 3
    NW = 4
    NE = 5


class Edge(IntEnum):
    NORTH = 0
    EAST = 1
    SOUTH = 2
    WEST = 3


class Terrain(IntEnum):
    CLEAR = 0
    WOODS = 1
    TOWN = 2
    RIVER = 3
    """A river hex that a road or trail crosses is a bridge."""


class Category(IntEnum):
    VEHICLE = 0
    TROOP = 1
    HELICOPTER = 2
    AIRCRAFT = 3
    DUMMY = 4
    UNKNOWN = 5


class Status(IntEnum):
    ABSENT = 0
    """An empty row, or a counter that stayed in the cup."""
    UNPLACED = 1
    WAITING = 2
    """Off the map and free to enter; for an aircraft, free to fly a pass."""
    AWAITED = 3
    """An air unit that has yet to roll its arrival."""
    ON_MAP = 4
    RIDING = 5
    DESTROYED = 6
    EXITED = 7
    WITHDRAWN = 8
    """Lifted after a break, driven off, or out of passes."""
    UNKNOWN = 9
    """Only in a redacted game: nothing is known of this row, or only where it was last seen."""


class Loading(IntEnum):
    """How a troop may set up."""

    FREE = 0
    ON_FOOT = 1
    MOUNTED = 2


class Weapon(IntEnum):
    GUN = 0
    MISSILE = 1
    FLAK = 2
    """The anti-aircraft roll of ZSU-1."""


class Result(IntEnum):
    MISS = 0
    P = 1
    D = 2
    DP = 3
    X = 4


class Salvo(IntEnum):
    HE = 0
    ICMDP = 1
    SMOKE = 2
    FASCAM = 3
    CHEMICAL = 4
    COPPERHEAD = 5


class Work(IntEnum):
    ENTRENCHMENT = 0
    DITCH = 1
    MINEFIELD = 2
    HIDDEN_MINEFIELD = 3


class Fog(IntEnum):
    TABLE = 0
    DOUBLE_BLIND = 1
    NONE = 2


class Reaction(IntEnum):
    """RUL-20: who may be shot as the Move phase starts."""

    FIRERS = 0
    MOVERS_ONLY = 1
    ANY = 2


class Aim(IntEnum):
    """What a `Goal` asks for."""

    CLEAR = 0
    """No enemy ground unit in the zone."""
    OCCUPY = 1
    """`count` ground units in the zone, whatever the enemy has there."""
    HOLD = 2
    """`count` ground units in the zone, and no enemy."""
    EXIT = 3
    """Exits worth `count` from the zone."""
    EXIT_RATIO = 4
    """Exits worth `count`, and `ratio` for each surviving enemy of `kind`."""
    KILL_RATIO = 5
    """`count` enemy vehicles destroyed, and `ratio` for each lost."""
    VILLAGE = 6
    """A site for the missions of DYO-2."""
    SUMMIT = 7


class Mission(IntEnum):
    """DYO-2. A printed scenario has none."""

    NONE = 0
    SEIZE_VILLAGES = 1
    SEIZE_HILLS = 2
    BREAK = 3
    CONTAIN = 4
    HOLD = 5
    DELAY = 6


class Ending(IntEnum):
    NONE = 0
    GOALS_MET = 1
    TIME = 2
    ATTACKER_BROKE = 3
    BOTH_BROKE = 4
    DEFENDER_BROKE = 5
    """A draw: the attacker still could not meet its goals."""
    BRIDGE_BLOWN = 6
    MISSIONS = 7
    FORFEIT = 8
    TERMS = 9
    """FEW-35: by a scenario's `outcome`."""
    POINTS = 10
    GOALS_OUT_OF_REACH = 11
    """RUL-27: the attacker can no longer meet its goals."""


class Phase(IntEnum):
    SETUP = 0
    PLOT = 1
    FIRST_ATTACKS = 2
    MOVE = 3
    LAST_ATTACKS = 4
    ARTILLERY = 5
    OVER = 6


class Stage(IntEnum):
    """Where play stands. Those before `OVER` are decisions; the rest run by themselves."""

    ENTRY_EDGE = 0
    WORKS = 1
    GROUP = 2
    ANCHOR = 3
    PLACE = 4
    PLACE_FACING = 5
    OBSERVER = 6
    PLOT = 7
    COPPERHEAD = 8
    ORDER = 9
    FIRER = 10
    TARGET = 11
    ACTIVATE = 12
    ENTER = 13
    MOVE = 14
    FACING = 15
    REACT = 16
    REACT_TARGET = 17
    FLIGHT_START = 18
    FLIGHT_DIRECTION = 19
    AIR_ATTACK = 20
    AIR_TARGET = 21
    SALVO = 22
    FASCAM_DIRECTION = 23
    SUBSTITUTE = 24
    DUMMY_CLASS = 25
    SPECIAL = 26
    """A question of an optional rule."""
    OVER = 27
    SETUP_START = 28
    SETUP_NEXT = 29
    TURN_START = 30
    PLAYER_TURN_START = 31
    PHASE_END = 32
    WALK = 33
    FLY = 34
    NEXT_MISSION = 35
    SHELL = 36
    TURN_END = 37
    AIR_STRIKE = 38
    PLOTS_START = 39


class Mark(IntEnum):
    """Bits of `game.marks[hex]`. From `SECRET_MINE` on, the Soviet bit is the US bit shifted left by one."""

    WRECK = 1 << 0
    ENTRENCHMENT = 1 << 1
    DITCH = 1 << 2
    BRIDGE = 1 << 3
    SMOKE = 1 << 4
    BARRAGE = 1 << 5
    MINE = 1 << 6
    FRESH = (ENTRENCHMENT | DITCH | MINE) << 8
    """Works wait eight bits higher until the set-up that lays them is complete."""
    SECRET_MINE = 1 << 16
    BODY = 1 << 18
    """A real ground unit."""
    DUMMY = 1 << 20
    FULL = 1 << 22
    """Four vehicles, not counting one that is moving."""
    SECRET_TRENCH = 1 << 24
    """FEW-20: the side dug the entrenchment here out of its enemy's sight."""
