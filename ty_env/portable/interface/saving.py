"""Saved games, as the JSON that `notation/kit_games.py` describes.

Nothing in one is trusted. It holds two seeds and a history, and restoring it repeats each call of that
history with the usual checks.
"""

from ty_env.engine.jit import inline, rule
from ty_env.engine.records.addresses import board_at
from ty_env.notation.kit_games import FORMAT, fold, position_check
from ty_env.portable.interface.exports import Error, exported
from ty_env.portable.interface.games import repeat, ty_new_game
from ty_env.portable.interface.loading import MAX_SIZE
from ty_env.portable.interface.memory import (
    Battle,
    Cursor,
    Session,
    Word,
    battle_of,
    bytes_at,
    is_game,
    session_at,
)
from ty_env.portable.interface.records import Text
from ty_env.portable.interface.text import ZERO, highest_place, length_of

_QUOTE, _COMMA, _COLON, _MINUS, _SPACE, _NEWLINE, _OPEN, _CLOSE, _BRACE = b'",:- \n[]}'
_END = 256
_VERSION = FORMAT.version
_LARGEST = 2**63 - 1


@rule
def _check(session: Session) -> int:
    check = position_check(board_at(session.addresses.board), session.game, session.bot_seed)
    for place in range(session.length):
        check = fold(check, session.history[place])
    return check


@rule
def _put(cursor: Cursor, char: int) -> None:
    if cursor.address != 0:
        bytes_at(cursor.address).at[cursor.place] = char
    cursor.place += 1


@rule
def _put_number(cursor: Cursor, number: int) -> None:
    if number < 0:
        _put(cursor, _MINUS)
    place = highest_place(abs(number))
    while place > 0:
        _put(cursor, ZERO + abs(number) // place % 10)
        place //= 10


@rule
def _put_key(cursor: Cursor, key: Text) -> None:
    _put(cursor, _COMMA)
    _put(cursor, _NEWLINE)
    for place in range(length_of(key)):
        _put(cursor, key.chars[place])
    _put(cursor, _COLON)
    _put(cursor, _SPACE)


@rule
def _put_seed(cursor: Cursor, key: Text, seed: int) -> None:
    _put_key(cursor, key)
    _put(cursor, _QUOTE)
    _put_number(cursor, seed)
    _put(cursor, _QUOTE)


@rule
def _write(session: Session, out: int) -> int:
    """Returns the length. While `out` is null, that is all it does."""
    battle, cursor = battle_of(session), session.cursor
    cursor.address, cursor.place = out, 0
    for place in range(battle.preamble_size):
        _put(cursor, bytes_at(battle.heading.address + battle.preamble).at[place])
    _put_seed(cursor, battle.words[Word.SEED_KEY], session.seed)
    _put_seed(cursor, battle.words[Word.BOT_SEED_KEY], session.bot_seed)
    _put_key(cursor, battle.words[Word.CHECK_KEY])
    _put_number(cursor, _check(session))
    _put_key(cursor, battle.words[Word.HISTORY_KEY])
    _put(cursor, _OPEN)
    for place in range(session.length):
        if place > 0:
            _put(cursor, _COMMA)
        _put_number(cursor, session.history[place])
    _put(cursor, _CLOSE)
    _put(cursor, _BRACE)
    _put(cursor, _NEWLINE)
    return cursor.place


@exported("TyGame *", "char *", "int32_t")
def ty_save(game: int, out: int, size: int) -> int:
    """The game as JSON, with both sides' secrets. Returns its length; no zero is written after it."""
    if not is_game(game):
        return Error.NOT_A_GAME
    length = _write(session_at(game), 0)
    if out != 0 and size < length:
        return Error.SHORT_BUFFER
    return length if out == 0 else _write(session_at(game), out)


@inline
def _next(cursor: Cursor) -> int:
    """Every byte of a saved game is read here."""
    return bytes_at(cursor.address).at[cursor.place] & 0xFF if cursor.place < cursor.size else _END


@rule
def _take(cursor: Cursor, char: int) -> bool:
    """Pass any white space, and then this character if it is next."""
    while _next(cursor) <= _SPACE:
        cursor.place += 1
    if _next(cursor) != char:
        return False
    cursor.place += 1
    return True


@rule
def _take_text(cursor: Cursor, text: Text) -> bool:
    if not _take(cursor, text.chars[0]):
        return False
    for place in range(1, length_of(text)):
        if _next(cursor) != text.chars[place]:
            return False
        cursor.place += 1
    return True


@rule
def _find(cursor: Cursor, key: Text) -> bool:
    """Go to a key's value. Quotes within a JSON string are escaped, so no string can hold a match."""
    for start in range(cursor.size):
        cursor.place = start
        if _next(cursor) == _QUOTE and _take_text(cursor, key) and _take(cursor, _COLON):
            return True
    cursor.failed = True
    return False


@rule
def _take_number(cursor: Cursor) -> int:
    """It may be in quotes."""
    quoted, negative, number, digits = _take(cursor, _QUOTE), _take(cursor, _MINUS), 0, 0
    while ZERO <= _next(cursor) <= ZERO + 9:
        digit = _next(cursor) - ZERO
        if number > (_LARGEST - digit) // 10:
            cursor.failed = True
            return 0
        number, digits = 10 * number + digit, digits + 1
        cursor.place += 1
    if digits == 0 or (quoted and not _take(cursor, _QUOTE)):
        cursor.failed = True
    return -number if negative else number


@rule
def _number_under(cursor: Cursor, key: Text) -> int:
    return _take_number(cursor) if _find(cursor, key) else 0


@rule
def _heading_fault(battle: Battle, cursor: Cursor) -> int:
    if not (_find(cursor, battle.words[Word.FORMAT_KEY]) and _take_text(cursor, battle.words[Word.FORMAT])):
        return Error.DAMAGED
    if _number_under(cursor, battle.words[Word.VERSION_KEY]) != _VERSION:
        return Error.DAMAGED if cursor.failed else Error.OTHER_VERSION
    if not _find(cursor, battle.words[Word.HASH_KEY]):
        return Error.DAMAGED
    return 0 if _take_text(cursor, battle.words[Word.HASH]) else Error.OTHER_BATTLE


@rule
def _repeat_history(game: int, cursor: Cursor, key: Text) -> bool:
    if not (_find(cursor, key) and _take(cursor, _OPEN)):
        return False
    more = not _take(cursor, _CLOSE)
    while more:
        entry = _take_number(cursor)
        if cursor.failed or not repeat(game, entry):
            return False
        more = _take(cursor, _COMMA)
        if not more and not _take(cursor, _CLOSE):
            return False
    return True


@inline
def _open(cursor: Cursor, text: int, length: int) -> None:
    cursor.address, cursor.size, cursor.failed = text, length, False


@rule
def _restore(game: int, size: int, text: int, length: int) -> int:
    """Over a new game of the right battle."""
    session = session_at(game)
    battle, cursor = battle_of(session), session.cursor
    _open(cursor, text, length)
    fault = _heading_fault(battle, cursor)
    if fault != 0:
        return fault
    seed = _number_under(cursor, battle.words[Word.SEED_KEY])
    bot_seed = _number_under(cursor, battle.words[Word.BOT_SEED_KEY])
    check = _number_under(cursor, battle.words[Word.CHECK_KEY])
    if cursor.failed or ty_new_game(game, size, session.battle.address, session.bots.address, seed, bot_seed):
        return Error.DAMAGED
    _open(cursor, text, length)
    repeated = _repeat_history(game, cursor, battle.words[Word.HISTORY_KEY])
    return 0 if repeated and _check(session) == check else Error.DAMAGED


@exported("TyGame *", "int32_t", "const void *", "const void *", "const char *", "int32_t")
def ty_restore(game: int, size: int, battle: int, bots: int, text: int, length: int) -> int:
    """As ty_new_game, but go on from what ty_save wrote. The players go on as they would have. Returns 0.

    If the text is refused, the memory holds no game afterwards, so do not restore over one that you need.
    """
    if text == 0 or not 0 <= length <= MAX_SIZE:
        return Error.BAD_ARGUMENT
    fault = ty_new_game(game, size, battle, bots, 0, 0)
    if fault == 0:
        fault = _restore(game, size, text, length)
        if fault != 0:
            session_at(game).tag = 0
    return fault
