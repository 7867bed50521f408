"""Starting a game, playing it, asking a player, and giving orders to platoons."""

from enum import IntEnum

from ty_env.engine.actions import is_legal
from ty_env.engine.jit import copy, inline, rule
from ty_env.engine.loop.play import play, start
from ty_env.engine.players.platoons.records import Command, Order
from ty_env.engine.players.platoons.roster import find_platoon, give, platoon_key
from ty_env.engine.players.scripts import OrderSource
from ty_env.engine.players.seats import next_action, seed_seat
from ty_env.engine.records.addresses import board_at, game_at
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import MAX_UNITS, NONE, SOVIET, US
from ty_env.engine.records.fields import offset_of
from ty_env.engine.records.game import Game
from ty_env.engine.units import is_in_play, rows
from ty_env.notation.kit_games import MAX_HISTORY
from ty_env.portable.interface.exports import BUILD, Error, exported, fitted
from ty_env.portable.interface.memory import (
    Holds,
    Session,
    battle_at,
    battle_of,
    bots_at,
    bytes_at,
    ints_at,
    is_game,
    is_loaded,
    known_board,
    session_at,
)
from ty_env.portable.interface.records import size_of

GAME_SIZE = size_of(Session)
_HISTORY, _THREAT_MAPS = offset_of(Session, "history"), offset_of(Session, "threat_maps")
_NO_HEX = -2


class Request(IntEnum):
    """What a host has asked of a player. Asking it all again restores the players, so none is saved."""

    ASK = 0
    COMMAND = 1
    SUPPORT = 2


@inline
def _request(kind: int, side: int, number: int, order: int, label: int) -> int:
    """As an entry of the history."""
    return -1 - (kind | side << 2 | number << 3 | order << 11 | max(label, 0) << 14)


@inline
def _remember(session: Session, entry: int) -> None:
    session.history[session.length] = entry
    session.length += 1
    session.asked = NONE


@rule
def _fault(game: int) -> int:
    """Why nothing can be added to this game, or 0."""
    if not is_game(game):
        return Error.NOT_A_GAME
    if session_at(game).game.flow.to_act == NONE:
        return Error.GAME_OVER
    return Error.HISTORY_FULL if session_at(game).length == MAX_HISTORY else 0


@exported()
def ty_game_size() -> int:
    """The bytes that a game needs."""
    return GAME_SIZE


@exported("TyGame *")
def ty_snapshot_size(game: int) -> int:
    """How many of a game's first bytes hold it now. Call this right before you copy them.

    Copied over the start of any game's memory, or of as much zeroed memory, they make that a clone.
    """
    if not is_game(game):
        return Error.NOT_A_GAME
    session_at(game).reading = 0
    return _HISTORY + 4 * session_at(game).length


@exported("TyGame *", "int32_t", "const void *", "const void *", "int64_t", "int64_t")
def ty_new_game(game: int, size: int, battle: int, bots: int, seed: int, bot_seed: int) -> int:
    """Start a game in that memory, with a battle and the bots from ty_load. Returns 0.

    `seed` fixes the dice, as in Python. `bot_seed` fixes the players' random choices. Neither is negative.
    """
    if game == 0 or game % 8 != 0 or seed < 0 or bot_seed < 0:
        return Error.BAD_ARGUMENT
    if size < GAME_SIZE:
        return Error.SHORT_BUFFER
    if game in (battle, bots) or not (is_loaded(battle, Holds.BATTLE) and is_loaded(bots, Holds.BOTS)):
        return Error.NOT_LOADED
    memory = bytes_at(game)
    for place in range(_HISTORY):
        memory.at[place] = 0
    for place in range(_THREAT_MAPS, GAME_SIZE):
        memory.at[place] = 0
    session, offsets = session_at(game), battle_at(battle).offsets
    copy(session.battle, battle_at(battle).heading)
    copy(session.bots, bots_at(bots).heading)
    addresses = session.addresses
    addresses.board, addresses.opening = battle + offsets.board, battle + offsets.opening
    for side in range(2):
        addresses.known_boards[side] = battle + offsets.known_boards[side]
    for seat in session.seats:
        seed_seat(seat, bot_seed)
    start(board_at(addresses.board), game_at(addresses.opening), session.game, seed, False)
    session.seed, session.bot_seed, session.asked = seed, bot_seed, NONE
    session.tag = BUILD + Holds.GAME
    return 0


@exported("TyGame *")
def ty_to_act(game: int) -> int:
    """The side that must decide, or TY_NONE when the game is over."""
    return session_at(game).game.flow.to_act if is_game(game) else Error.NOT_A_GAME


@exported("TyGame *", "int32_t *", "int32_t")
def ty_legal_actions(game: int, out: int, size: int) -> int:
    """The ids of the actions that the side to act may play, in ascending order."""
    if not is_game(game):
        return Error.NOT_A_GAME
    true = session_at(game).game
    count = fitted(out, size, true.legal_count, 4)
    for place in range(count if out != 0 else 0):
        ints_at(out).at[place] = true.legal[place]
    return count


@exported("TyGame *", "int32_t")
def ty_apply(game: int, action: int) -> int:
    """Play an action for the side to act, and whatever follows without a choice. Returns 0."""
    fault = _fault(game)
    if fault != 0:
        return fault
    session = session_at(game)
    if not is_legal(session.game, action):
        return Error.ILLEGAL_ACTION
    play(board_at(session.addresses.board), session.game, action)
    _remember(session, action)
    return 0


@exported("TyGame *", "int32_t")
def ty_ask(game: int, player: int) -> int:
    """The action that a player, such as TY_PLAYER_BOT, chooses from the view of the side to act.

    It is not played. TY_NONE means that the choice belongs to a network which the host must run.
    """
    fault = _fault(game)
    if fault != 0:
        return fault
    session = session_at(game)
    bots, side = bots_at(session.bots.address), session.game.flow.to_act
    if not 0 <= player < bots.count:
        return Error.BAD_ARGUMENT
    if session.asked != player:
        script = bots.scripts[2 * player + side]
        seat = session.seats[side + 2 * int(script.orders == OrderSource.GIVEN)]
        threat_map = session.threat_maps[side]
        answer = next_action(session.addresses, session.game, script, seat, threat_map, session.scratch)
        _remember(session, _request(Request.ASK, 0, player, 0, 0))
        session.asked, session.answer = player, answer
    return session.answer


@inline
def given_orders(session: Session, side: int) -> Command:
    return session.seats[2 + side].commands[side]


@rule
def is_member(board: Board, game: Game, index: int, key: int) -> bool:
    """Whether a unit is in play, and in the platoon with that key."""
    unit = game.units[index]
    return unit.kind != NONE and is_in_play(unit) and platoon_key(board, unit, index % MAX_UNITS) == key


@rule
def has_members(board: Board, game: Game, side: int, key: int) -> bool:
    for index in rows(board, side):
        if is_member(board, game, index, key):
            return True
    return False


@rule
def _hex_named(session: Session, label: int) -> int:
    if label == NONE:
        return NONE
    for hex in range(board_at(session.addresses.board).size):
        if battle_of(session).labels[hex] == label:
            return hex
    return _NO_HEX


@exported("TyGame *", "int32_t", "int32_t", "int32_t", "int32_t")
def ty_command(game: int, side: int, platoon: int, order: int, hex: int) -> int:
    """Give a platoon, by its number, a standing order such as TY_ORDER_ADVANCE. Returns 0.

    The hex may be TY_NONE. TY_PLAYER_COMMANDER carries out the orders, and plays the rest as `doctrine`.
    """
    fault = _fault(game)
    if fault != 0:
        return fault
    session = session_at(game)
    place = _hex_named(session, hex)
    if not US <= side <= SOVIET or not Order.AUTO <= order <= Order.WITHDRAW or place == _NO_HEX:
        return Error.BAD_ARGUMENT
    force, command = battle_of(session).forces[side], given_orders(session, side)
    if not 0 <= platoon < force.count:
        return Error.BAD_ARGUMENT
    key = force.platoons[platoon].key
    if not has_members(known_board(session, side), session.game, side, key):
        return Error.BAD_ARGUMENT
    number = find_platoon(command, key)
    if number != NONE:
        give(command.platoons[number], order, place)  # type: ignore[arg-type]
    _remember(session, _request(Request.COMMAND, side, platoon, order, hex))
    return 0


@exported("TyGame *", "int32_t", "int32_t", "int32_t")
def ty_support(game: int, side: int, hex: int, smoke: int) -> int:
    """Make the commander's artillery strike near a hex, starting with smoke if `smoke` is 1. Returns 0.

    TY_NONE leaves the choice to `doctrine` again.
    """
    fault = _fault(game)
    if fault != 0:
        return fault
    session = session_at(game)
    place = _hex_named(session, hex)
    if not US <= side <= SOVIET or not 0 <= smoke <= 1 or place == _NO_HEX:
        return Error.BAD_ARGUMENT
    command = given_orders(session, side)
    command.supports, command.support, command.smoke = place != NONE, place, smoke == 1
    _remember(session, _request(Request.SUPPORT, side, 0, smoke, hex))
    return 0


@rule
def repeat(game: int, entry: int) -> bool:
    """Do what an entry of a history says, with every check. False if it is refused."""
    if entry >= 0:
        return ty_apply(game, entry) == 0
    code = -1 - entry
    kind, side, number, order = code & 3, code >> 2 & 1, code >> 3 & 0xFF, code >> 11 & 7
    label = code >> 14 if code >> 14 != 0 else NONE
    if kind == Request.ASK:
        return ty_ask(game, number) >= NONE
    if kind == Request.COMMAND:
        return ty_command(game, side, number, order, label) == 0
    return kind == Request.SUPPORT and ty_support(game, side, label, order) == 0
