"""What lies in a host's memory: a loaded battle, the loaded bots, and a game. Hosts read none of it."""

from enum import IntEnum
from typing import Annotated

from ty_env.engine.actions import DIRECTIONS
from ty_env.engine.features.situation import Scratch
from ty_env.engine.features.threat_map import ThreatMap
from ty_env.engine.jit import inline, pointer_to, rule
from ty_env.engine.players.platoons.records import MAX_PLATOONS
from ty_env.engine.players.scripts import Script
from ty_env.engine.players.seats import Seat
from ty_env.engine.records.addresses import BattleAddresses, board_at
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import MAX_HEXES, MAX_KINDS, NONE, UMPIRE, Ending, Stage
from ty_env.engine.records.fields import I8, I16, I32, I64, Array, record
from ty_env.engine.records.game import MAX_LEGAL, Game
from ty_env.engine.records.packs import MOST_CHOICES, QUESTIONS
from ty_env.engine.secrets.redact import redact
from ty_env.notation.kit_games import MAX_HISTORY
from ty_env.portable.interface.exports import BUILD
from ty_env.portable.interface.records import NAMES, Text

MAX_PLAYERS = 64
CODES = 128
"""Events and tokens have codes below this."""
_QUESTIONS, _STAGES, _ENDINGS = max(QUESTIONS) + 1, int(Stage.OVER), len(Ending)


class Holds(IntEnum):
    """What a piece of memory holds. Its tag is this plus `BUILD`."""

    BATTLE = 1
    BOTS = 2
    GAME = 3


class Word(IntEnum):
    """The pieces of text in `Battle.words`."""

    NO_EFFECT = 0
    FLAK_ODDS = 1
    TO = 2
    FORMAT_KEY = 3
    FORMAT = 4
    VERSION_KEY = 5
    HASH_KEY = 6
    HASH = 7
    SEED_KEY = 8
    BOT_SEED_KEY = 9
    CHECK_KEY = 10
    HISTORY_KEY = 11


@record
class Heading:
    """The start of a loaded file, which `ty_load` fills in."""

    tag: I64
    address: I64
    checksum: I64


@record
class Verbs:
    """The `do` of an answer to one kind of decision, by the block of its id."""

    direction: I16
    unit: I16
    target: I16
    hex: I16


@record
class EventForm:
    event: I16
    fields: Annotated[Array[I16], 3]
    """Where a, b and c go in the host's `Event`, counted in 32-bit words, or NONE."""


@record
class Question:
    do: I16
    choices: Annotated[Array[Text], MOST_CHOICES]


@record
class NamedPlatoon:
    key: I64
    name: Text


@record
class Force:
    count: I64
    platoons: Annotated[Array[NamedPlatoon], MAX_PLATOONS + 1]


@record
class Battle:
    """A battle's tables of words. The engine's records follow it."""

    heading: Heading
    offsets: BattleAddresses
    """Where those records lie, counted from the start of this one."""
    preamble: I64
    """Likewise, the text with which each of its saved games begins."""
    preamble_size: I64
    labels: Annotated[Array[I16], MAX_HEXES]
    types: Annotated[Array[Text], MAX_KINDS]
    forces: Annotated[Array[Force], 2]
    words: Annotated[Array[Text], len(Word)]
    columns: Annotated[Array[Text], len(NAMES["odds"])]
    reasons: Annotated[Array[Text], 3 * _ENDINGS]
    """Three for each ending: a draw, and each side's win."""
    verbs: Annotated[Array[I16], DIRECTIONS]
    """The `do` of each of the first action ids, or NONE for a numbered answer."""
    stages: Annotated[Array[Verbs], _STAGES]
    questions: Annotated[Array[Question], _QUESTIONS]
    events: Annotated[Array[EventForm], CODES]
    tokens: Annotated[Array[I16], CODES]
    """The marker of each type of token."""


@record
class Bots:
    """The players that a host may ask. The weights of their networks follow."""

    heading: Heading
    count: I64
    scripts: Annotated[Array[Script], 2 * MAX_PLAYERS]
    """Each player's for the US, then for the Soviets. In the file, `network` counts from this record."""
    network_sizes: Annotated[Array[I64], 2 * MAX_PLAYERS]


@record
class Cursor:
    """A place in a host's text."""

    address: I64
    size: I64
    place: I64
    failed: bool


@record
class EventReader:
    """A second run of the game, which one viewer's events are read from."""

    game: Game
    place: I64
    """How much of the history it has played."""
    passed: I64
    """How many of the viewer's events came before those in `game.events`."""


@record
class Session:
    """A game with all that it needs, so that no two share anything that changes."""

    tag: I64
    game: Game
    battle: Heading
    bots: Heading
    addresses: BattleAddresses
    seed: I64
    bot_seed: I64
    asked: I64
    """The player whose `answer` to this decision is known, or NONE."""
    answer: I64
    seats: Annotated[Array[Seat], 4]
    """By side; then by side again for the commander, so that a planner cannot overwrite given orders."""
    reading: I64
    """A bit for each of `readers` that is following this game."""
    length: I64
    history: Annotated[Array[I32], MAX_HISTORY]
    """Action ids, and as negative numbers the requests to players; see `games.Request`."""
    # The rest is caches and scratch memory.
    readers: Annotated[Array[EventReader], UMPIRE + 1]
    trial: Game
    threat_maps: Annotated[Array[ThreatMap], 2]
    cursor: Cursor
    targets: Annotated[Array[Annotated[Array[I64], MAX_LEGAL]], 2]
    scratch: Scratch


@record
class _Bytes:
    at: Annotated[Array[I8], 2**30]


@record
class _Ints:
    at: Annotated[Array[I32], 2**28]


heading_at, battle_at, bots_at = pointer_to(Heading), pointer_to(Battle), pointer_to(Bots)
session_at, bytes_at, ints_at = pointer_to(Session), pointer_to(_Bytes), pointer_to(_Ints)


@rule
def is_loaded(address: int, holds: int) -> bool:
    if address == 0 or address % 8 != 0:
        return False
    return heading_at(address).tag == BUILD + holds and heading_at(address).address == address


@inline
def _is_unchanged(heading: Heading, holds: int) -> bool:
    return is_loaded(heading.address, holds) and heading_at(heading.address).checksum == heading.checksum


@rule
def is_game(address: int) -> bool:
    if address == 0 or address % 8 != 0 or session_at(address).tag != BUILD + Holds.GAME:
        return False
    session = session_at(address)
    return _is_unchanged(session.battle, Holds.BATTLE) and _is_unchanged(session.bots, Holds.BOTS)


@inline
def battle_of(session: Session) -> Battle:
    return battle_at(session.battle.address)


@rule
def known_board(session: Session, viewer: int) -> Board:
    addresses = session.addresses
    return board_at(addresses.board if viewer == UMPIRE else addresses.known_boards[viewer])


@rule
def view_of(session: Session, viewer: int) -> Game:
    """All that a viewer's calls may read. It lasts until the next call."""
    redact(board_at(session.addresses.board), session.game, viewer, session.scratch.redacted)
    return session.scratch.redacted


@rule
def hex_label(battle: Battle, hex: int) -> int:
    return NONE if hex == NONE else battle.labels[hex]


@rule
def fill_with_none(address: int, size: int) -> None:
    for place in range(size // 4):
        ints_at(address).at[place] = NONE
