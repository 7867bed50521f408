"""A game saved by an exported kit: its battle, its seeds, its history and a check of where they lead.

A kit cannot write frames, so they are made here by playing the game again.
"""

import ctypes
from typing import Annotated, Any

from pydantic import Field

from ty_env.content import Battle
from ty_env.engine import entries
from ty_env.engine.dice import mix
from ty_env.engine.jit import address_of, rule
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import NONE
from ty_env.engine.records.fields import dtype_of, unfilled
from ty_env.engine.records.game import Event, Game
from ty_env.engine.units import rows
from ty_env.files import File, Format, Whole, content_error
from ty_env.notation.frames import FrameWriter
from ty_env.notation.positions import writing
from ty_env.notation.positions.writing import Json
from ty_env.terms import SEEDS, SIDES
from ty_env.versions import RULES_VERSION

FORMAT = Format("ty-env kit game")
MAX_HISTORY = 1 << 18

_Seed = Annotated[Whole, Field(ge=0, lt=SEEDS)]


class KitGame(File):
    FORMAT = FORMAT
    rules_version: Whole
    scenario: str
    data_hash: str
    battle: str
    seed: _Seed
    bot_seed: _Seed
    check: Whole
    history: list[Annotated[Whole, Field(ge=-(2**31), lt=2**31)]] = Field(
        fail_fast=True, max_length=MAX_HISTORY
    )
    """Action ids, and as negative numbers the requests to the kit's players, which Python passes over."""
    networks: dict[str, Any] | None = None
    """The state of networks that the host runs."""


@rule
def fold(check: int, number: int) -> int:
    return mix(mix(check + (number & 0xFFFF_FFFF)) + (number >> 32) + 1)


@rule
def position_check(board: Board, game: Game, bot_seed: int) -> int:
    """A 32-bit hash of the dice, the clock and the units. Stored games hold it, so it must never change."""
    dice, flow = game.dice, game.flow
    check = fold(fold(fold(fold(0, bot_seed), dice.key), dice.salt), dice.count)
    check = fold(fold(fold(fold(check, flow.turn), flow.phase), flow.to_act), flow.ending)
    for side in range(2):
        for index in rows(board, side):
            unit = game.units[index]
            check = fold(fold(fold(check, unit.label), unit.status), unit.hex)
            check = fold(fold(fold(check, unit.facing), int(unit.damaged)), unit.pinned)
    return check


def _take_events(game: Game) -> bytes:
    events = ctypes.string_at(address_of(game.events), game.event_count * dtype_of(Event).itemsize)
    game.event_count = 0
    return events


def played_again(file: KitGame, battle: Battle, origin: str) -> Json:
    """The keys that a full game record has and a kit's lacks.

    Raises:
        ContentError: An action is illegal, or the game does not end up as the check says.
    """
    game, actions = unfilled(Game), [entry for entry in file.history if entry >= 0]
    writers = {name: FrameWriter(battle, viewer) for viewer, name in enumerate((*SIDES, "umpire"))}
    entries.start_game(battle.board, battle.opening, game, file.seed, True)
    for action in (NONE, *actions):
        actor = NONE if action == NONE else game.flow.to_act
        if action != NONE and not entries.apply_action(battle.board, game, action):
            raise content_error(origin, ("history",), _why_it_differs(file))
        events = _take_events(game)
        for writer in writers.values():
            writer.follow(game, events, actor)
    check = position_check(battle.board, game, file.bot_seed)
    for entry in file.history:
        check = fold(check, entry)
    if check != file.check:
        raise content_error(origin, ("check",), _why_it_differs(file))
    umpires, dice = unfilled(Game), game.dice
    entries.redact_game(battle.board, game, len(SIDES), umpires)
    return {
        "seed": str(file.seed),
        "actions": actions,
        "result": writing.moment(battle, umpires, len(SIDES))["result"],
        "digest": writing.digest(battle, umpires, (dice.key, dice.salt, dice.count)),
        "frames": {name: writer.packed() for name, writer in writers.items()},
        "steps": {side: writers[side].steps for side in SIDES},
    }


def _why_it_differs(file: KitGame) -> str:
    if file.rules_version == RULES_VERSION:
        return "the game does not play again as it was saved, so the file is damaged; save it again"
    return (
        f"the game was played under rules {file.rules_version}, and plays differently under rules "
        f"{RULES_VERSION}; open it with its own kit, or with the release of ty-env that exported that kit"
    )
