"""Packing the engine's game record into bytes, for pickles."""

import pickle
import zlib
from typing import Any

from ty_env.content import Battle
from ty_env.engine import entries
from ty_env.engine.records.codes import NONE
from ty_env.engine.records.fields import dtype_of
from ty_env.engine.records.game import Game
from ty_env.versions import RULES_VERSION

_LAYOUT = zlib.crc32(f"{RULES_VERSION} {dtype_of(Game).descr}".encode()).to_bytes(4)


def packed(battle: Battle, record: Game) -> bytes:
    """Copied into cleared memory first, since the unused part of a record may hold another game's secrets."""
    clean: Any = Game()
    entries.clone_game(battle.board, record, clean, NONE)
    return _LAYOUT + zlib.compress(bytes(clean), 1)


def unpacked(data: bytes) -> Game:
    if not data.startswith(_LAYOUT):
        raise pickle.UnpicklingError("another release of ty-env pickled this; keep games with Game.save")
    record: Game = Game.from_buffer_copy(zlib.decompress(data[len(_LAYOUT) :]))  # type: ignore[attr-defined]
    return record
