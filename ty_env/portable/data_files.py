"""Writing the files that `ty_load` reads: one for each battle, and one for the bots."""

import json
import struct
import zlib
from collections.abc import Sequence
from typing import Any

import numpy as np

from ty_env.content import Battle
from ty_env.engine.actions import Verb
from ty_env.engine.events import What
from ty_env.engine.records.codes import NONE, Ending
from ty_env.engine.records.fields import offset_of
from ty_env.files import Format, shown
from ty_env.notation import kit_games, orders, packs, words
from ty_env.platoons import platoons_of
from ty_env.portable.interface import loading, memory
from ty_env.portable.interface.exports import BUILD
from ty_env.portable.interface.memory import Holds, Word
from ty_env.portable.interface.records import EVENT_KEYS, NAMES, TEXT_SIZE, Event, Text, size_of
from ty_env.scripts import ScriptPlayer
from ty_env.shots import COLUMN_NAMES
from ty_env.versions import RULES_VERSION

FORMAT = Format(loading.NAME)
_ALIGNMENT = 64
_SHORTEST_RUN = 4
"""Fewer 32-bit words of zeros than this are not worth a run of their own."""


class _Image:
    """A record, and other data behind it that the record finds by offsets."""

    def __init__(self, record: Any) -> None:
        self._record, self._parts = record, bytearray(size_of(record))
        self._offsets: dict[bytes, int] = {}

    def add(self, content: Any) -> int:
        """Returns its offset. Equal parts are stored once."""
        part = bytes(content)
        if part not in self._offsets:
            self._parts += bytes(-len(self._parts) % _ALIGNMENT)
            self._offsets[part] = len(self._parts)
            self._parts += part
        return self._offsets[part]

    def file(self, holds: Holds, packed: bool = False) -> bytes:
        self._parts[: size_of(self._record)] = bytes(self._record)
        self._parts += bytes(-len(self._parts) % _ALIGNMENT)
        runs = _runs(bytes(self._parts))
        sizes = len(self._parts), loading.HEADER + len(runs)
        checked = struct.pack("<IQIIII", loading.VERSION, BUILD, holds, packed, *sizes) + runs
        return loading.MAGIC + struct.pack("<I", zlib.crc32(checked)) + checked


def _runs(image: bytes) -> bytes:
    """Most of a board is zeros, and a host in C has no zlib."""
    used = np.flatnonzero(np.frombuffer(image, np.int32))
    runs, done = [], 0
    for stretch in np.split(used, np.flatnonzero(np.diff(used) > _SHORTEST_RUN) + 1):
        start, stop = 4 * int(stretch[0]), 4 * int(stretch[-1]) + 4
        runs += [struct.pack("<II", start - done, stop - start), image[start:stop]]
        done = stop
    return b"".join([*runs, struct.pack("<II", len(image) - done, 0)])


def _text(text: str) -> Text:
    encoded = text.encode()
    if len(encoded) >= TEXT_SIZE or 0 in encoded:
        raise ValueError(f"a kit's names have at most {TEXT_SIZE - 1} bytes; shorten {shown(text)}")
    return Text.from_buffer_copy(encoded.ljust(TEXT_SIZE, b"\0"))  # type: ignore[attr-defined, no-any-return]


def _verb_code(name: str) -> int:
    return NAMES["do"].index(name) if name in NAMES["do"] else NONE


def _fill_notation(tables: memory.Battle) -> None:
    """What `notation` knows of every battle."""
    for verb in Verb:
        name = "salvo" if verb >= Verb.HE else "choose_edge" if verb >= Verb.NORTH else verb.name.lower()
        tables.verbs[verb] = _verb_code(name)
    for code, name in packs.VERBS.items():
        tables.verbs[code] = _verb_code(name)
    for stage, prompt in orders.PROMPTS.items():
        for block in ("direction", "unit", "target", "hex"):
            setattr(tables.stages[stage], block, _verb_code(getattr(prompt, block)))
    for code, name in packs.QUESTIONS.items():
        tables.questions[code].do = _verb_code(name)
        for place, choice in enumerate(packs.QUESTION_WORDS[code].choices):
            tables.questions[code].choices[place] = _text(choice)
    for what, keys in EVENT_KEYS.items():
        tables.events[what].event = NAMES["event"].index(packs.EVENTS.get(what) or What(what).name.lower())
        for place in range(3):
            tables.events[what].fields[place] = offset_of(Event, keys[place]) // 4 if keys[place:] else NONE
    for column, name in enumerate(COLUMN_NAMES):
        tables.columns[column] = _text(name)
    for code, name in packs.TOKENS.items():
        tables.tokens[code] = NAMES["marker"].index(name)


def _fill_names(tables: memory.Battle, battle: Battle) -> None:
    for hex in range(battle.map.size):
        tables.labels[hex] = int(battle.map.label(hex))
    for kind, name in enumerate(battle.kind_names):
        tables.types[kind] = _text(name)
    for side, force in enumerate(tables.forces):
        for platoon in platoons_of(battle.known_to(side), battle.opening, side):
            force.platoons[force.count].key = platoon.key
            force.platoons[force.count].name = _text(platoon.name)
            force.count += 1
    for ending in list(Ending)[1:]:
        for winner in range(NONE, 2):
            tables.reasons[3 * ending + winner + 1] = _text(words.reason(battle, winner, ending))
    quoted = {
        Word.FORMAT_KEY: "format",
        Word.FORMAT: kit_games.FORMAT.name,
        Word.VERSION_KEY: "version",
        Word.HASH_KEY: "data_hash",
        Word.HASH: battle.data_hash,
        Word.SEED_KEY: "seed",
        Word.BOT_SEED_KEY: "bot_seed",
        Word.CHECK_KEY: "check",
        Word.HISTORY_KEY: "history",
    }
    plain = {Word.NO_EFFECT: orders.NO_EFFECT, Word.FLAK_ODDS: orders.FLAK_ODDS, Word.TO: " to "}
    for place, piece in (plain | {key: f'"{word}"' for key, word in quoted.items()}).items():
        tables.words[place] = _text(piece)


def _preamble(name: str, battle: Battle) -> bytes:
    """A user's battle goes by its name in the kit, and not by the path of its file."""
    document = battle.document
    for part in (document, *document.get("known_to", ())):
        part["id"] = name
    data = {
        **kit_games.FORMAT.heading(),
        "rules_version": RULES_VERSION,
        "scenario": name,
        "data_hash": battle.data_hash,
        "battle": json.dumps(document),
    }
    return ("{" + ",\n".join(f'"{key}": {json.dumps(value)}' for key, value in data.items())).encode()


def battle_file(name: str, battle: Battle) -> bytes:
    """A battle with both sides' secrets. Raises ValueError if one of its names is too long."""
    tables = memory.Battle()
    _fill_notation(tables)
    _fill_names(tables, battle)
    image, preamble = _Image(tables), _preamble(name, battle)
    tables.offsets.board, tables.offsets.opening = image.add(battle.board), image.add(battle.opening)
    for side, board in enumerate(battle.known_boards):
        tables.offsets.known_boards[side] = image.add(board)
    tables.preamble, tables.preamble_size = image.add(preamble), len(preamble)
    return image.file(Holds.BATTLE, battle.board.packed)


def bots_file(players: Sequence[tuple[ScriptPlayer, ScriptPlayer]]) -> bytes:
    """The players in the order of their numbers, each as it plays the US and as it plays the Soviets."""
    bots = memory.Bots()
    image, bots.count = _Image(bots), len(players)
    for place, player in enumerate(player for pair in players for player in pair):
        bots.scripts[place] = player.seat.script
        if player.network:
            weights = player.network.to_bytes()
            bots.scripts[place].network, bots.network_sizes[place] = image.add(weights), len(weights)
    return image.file(Holds.BOTS)
