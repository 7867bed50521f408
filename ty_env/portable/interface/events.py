"""What a viewer has seen happen. No log is kept: events come from playing the history again."""

from ty_env.engine.actions import Verb
from ty_env.engine.events import What
from ty_env.engine.jit import pointer_to, rule
from ty_env.engine.loop.play import play, start
from ty_env.engine.records import game as engine
from ty_env.engine.records.addresses import board_at, game_at
from ty_env.engine.records.codes import NONE, UMPIRE
from ty_env.portable.interface.exports import Error, exported, fitted
from ty_env.portable.interface.memory import (
    Battle,
    EventReader,
    Session,
    battle_of,
    fill_with_none,
    hex_label,
    ints_at,
    session_at,
)
from ty_env.portable.interface.records import Event, size_of
from ty_env.portable.interface.text import write_id_and_type
from ty_env.portable.interface.views import viewing_fault

_event_at, _SIZE = pointer_to(Event), size_of(Event)


@rule
def _write_event(battle: Battle, told: engine.Event, out: int) -> None:
    fill_with_none(out, _SIZE)
    event, form, details = _event_at(out), battle.events[told.what], (told.a, told.b, told.c)
    for place in range(3):
        if form.fields[place] != NONE:
            ints_at(out).at[form.fields[place]] = details[place]
    event.turn, event.event, event.side, event.unit.row = told.turn, form.event, told.side, told.row
    write_id_and_type(battle, told.label, told.kind, event.unit.id, event.unit.type)
    event.hex, event.at = hex_label(battle, told.hex), hex_label(battle, event.at)
    if event.roll == 0:
        event.roll = NONE
    if event.attack != NONE:
        event.attack -= Verb.STRAFE
    if told.what == What.ATTACKED:
        event.roll, event.result = told.c >> 3, told.c & 7
    elif told.what == What.OVER:
        event.winner, event.side = told.side, NONE


@rule
def _play_next(session: Session, reader: EventReader) -> bool:
    """False, with its last events kept, if the reader has caught up."""
    while reader.place < session.length:
        entry = session.history[reader.place]
        reader.place += 1
        if entry >= 0:
            reader.game.event_count = 0
            play(board_at(session.addresses.board), reader.game, entry)
            return True
    return False


@rule
def _list_events(session: Session, viewer: int, since: int, out: int, most: int) -> int:
    reader, addresses, count = session.readers[viewer], session.addresses, 0
    if not session.reading >> viewer & 1 or since < reader.passed:
        start(board_at(addresses.board), game_at(addresses.opening), reader.game, session.seed, True)
        reader.place = reader.passed = 0
        session.reading |= 1 << viewer
    while True:
        number = reader.passed
        for place in range(reader.game.event_count):
            told = reader.game.events[place]
            if told.audience >> viewer & 1:
                if number >= since:
                    if count == most:
                        return count
                    _write_event(battle_of(session), told, out + count * _SIZE)
                    count += 1
                number += 1
        if not _play_next(session, reader):
            return count
        reader.passed = number


@exported("TyGame *", "int32_t", "int32_t", "TyEvent *", "int32_t")
def ty_events(game: int, viewer: int, since: int, out: int, size: int) -> int:
    """What the viewer has seen happen, oldest first, without its first `since` events.

    Unlike the other lists, this needs a buffer, and writes as many as fit. Call it again until it returns 0.
    """
    fault = viewing_fault(game, viewer, UMPIRE)
    if fault != 0:
        return fault
    if out == 0 or since < 0:
        return Error.BAD_ARGUMENT
    fits = fitted(out, size, 1, _SIZE)
    return fits if fits < 0 else _list_events(session_at(game), viewer, since, out, size // _SIZE)
