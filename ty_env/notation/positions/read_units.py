"""Reading a position's units into rows."""

from collections.abc import Iterator

from ty_env.content.field_types import look_up
from ty_env.engine.jit import copy
from ty_env.engine.records.codes import MAX_UNITS, NONE, UMPIRE, Category, Status
from ty_env.engine.records.game import Unit
from ty_env.engine.units import rows
from ty_env.files import errors_at, shown, suggestion
from ty_env.notation import packs
from ty_env.notation.positions import facts
from ty_env.notation.positions.defaults import follow_state, id_of, label_of, listings, usual_unit
from ty_env.notation.positions.draft import DraftPosition, Place
from ty_env.notation.positions.writing import Json
from ty_env.terms import SIDES

_STATE = (facts.FACING, *facts.UNIT_STATE, *facts.UNIT_DETAILS, facts.HANDLE)
_OLD_TEAMS = ("Fire team", "MG fire team")
"""Release 0.1 gave the halves of Soviet squads these types too, and its positions name them so."""
_VISIBILITY = [fact for fact in facts.UNIT_STATE if fact.key in ("anonymous", "spotted")]


def read_units(draft: DraftPosition, entries: list[Json]) -> None:
    """The more exactly an entry names its unit, the sooner it gets its row."""
    by_index: dict[int, Json] = {}
    for place in sorted(
        range(len(entries)), key=lambda at: [key not in entries[at] for key in ("row", "id", "type")]
    ):
        by_index[_assign_row(draft, entries[place], ("units", place))] = entries[place]
    for index, entry in by_index.items():
        _link(draft, index, entry, by_index)
    for index, entry in by_index.items():
        _describe(draft, index, entry)
    for side in range(2):
        if not draft.is_foreign(side):
            _fill_empty_rows(draft, side)
            _assign_handles(draft, side, by_index)


def _free_rows(draft: DraftPosition, side: int) -> Iterator[int]:
    return (index for index in rows(draft.board, side) if index not in draft.places)


def _assign_row(draft: DraftPosition, entry: Json, place: Place) -> int:
    side = SIDES.index(entry["side"])
    kind, label = _identity(draft, entry, side, place)
    if "row" in entry:
        index: int = side * MAX_UNITS + entry["row"]
        if index in draft.places or index not in rows(draft.board, side):
            last = draft.board.armies[side].rows - 1
            raise draft.fault((*place, "row"), f"is taken, or past this side's last, {last}; leave it out")
    else:
        listed = [side * MAX_UNITS + row for row in listings(draft.battle, side).get((kind, label), ())]
        index = next((at for at in (*listed, *_free_rows(draft, side)) if at not in draft.places), NONE)
        if index == NONE:
            raise draft.fault(
                place, f"this side has only {draft.board.armies[side].rows} counters; list fewer"
            )
    draft.places[index] = place
    unit = draft.game.units[index]
    unit.kind, unit.label, unit.status = kind, label, Status.ON_MAP
    unit.category = Category.UNKNOWN if kind == NONE else draft.board.kinds[kind].category
    draft.fill(unit, (facts.STATUS, facts.PLACE), entry, place)
    if "status" not in entry and "hex" not in entry and "last_seen" in entry:
        unit.status = Status.UNKNOWN
    return index


def _kind(draft: DraftPosition, entry: Json, side: int, place: Place) -> int:
    if "type" not in entry:
        return NONE
    for kind, label in listings(draft.battle, side) if entry["type"] in _OLD_TEAMS else ():
        if id_of(label) == entry.get("id") and draft.board.kinds[kind].gear.half_squad:
            return kind
    names = draft.battle.kind_names
    if (name := entry["type"]) not in names:
        name = look_up(name, names, f"no type {shown(name)}", draft.origin, (*place, "type"))
    return names.index(name)


def _identity(draft: DraftPosition, entry: Json, side: int, place: Place) -> tuple[int, int]:
    """The kind and the label. An entry that gives its row and type is taken at its word."""
    id, listed = entry.get("id", ""), listings(draft.battle, side)
    kind = _kind(draft, entry, side, place)
    if kind == NONE and not id:
        return NONE, 0
    if kind != NONE and ("row" in entry or not listed):
        return kind, label_of(id)
    fitting = [key for key in listed if kind in (NONE, key[0]) and id.upper() in ("", id_of(key[1]).upper())]
    used = [
        (draft.game.units[at].kind, draft.game.units[at].label)
        for at in draft.places
        if at // MAX_UNITS == side
    ]
    free = [key for key in fitting if used.count(key) < len(listed[key])]
    if kind == NONE and len({key[0] for key in fitting}) != 1 and (fitting or not listed):
        raise draft.fault(place, f"the ID {id} does not tell which unit this is; add its type")
    if free:
        return free[0]
    wanted = " ".join(entry[key] for key in ("type", "id") if key in entry)
    if fitting:
        raise draft.fault(place, f"the scenario has no further {wanted} on this side; remove one")
    names = (f"{draft.battle.kind_names[kind]} {id_of(label)}".strip() for kind, label in listed)
    raise draft.fault(place, f"the scenario has no {wanted} on this side; {suggestion(wanted, names)}")


def _partner(draft: DraftPosition, index: int, entry: Json, key: str) -> int:
    """A carrier and its troop often share an ID, so an ID alone means the other of the two."""
    place = draft.places.pop(index)
    with errors_at(draft.origin, *place, key):
        partner = draft.find(entry[key], index // MAX_UNITS)
    draft.places[index] = place
    return partner


def _link(draft: DraftPosition, index: int, entry: Json, by_index: dict[int, Json]) -> None:
    units = draft.game.units
    for key in filter(entry.__contains__, ("carrier", "passenger")):
        other = _partner(draft, index, entry, key)
        troop, carrier = (index, other) if key == "carrier" else (other, index)
        taken = units[carrier].partner not in (NONE, troop) and not draft.board.packed
        if other not in by_index or taken or units[troop].partner not in (NONE, carrier):
            raise draft.unit_fault(index, "is paired with a unit that is unknown or taken; name another", key)
        units[troop].partner = carrier
        if key == "passenger" or units[carrier].partner == NONE:
            units[carrier].partner = troop
        if "status" not in by_index[troop]:
            units[troop].status = Status.RIDING
        if "hex" not in by_index[troop]:
            units[troop].hex = units[carrier].hex
    if "home" in entry:
        units[index].home = _partner(draft, index, entry, "home")


def _describe(draft: DraftPosition, index: int, entry: Json) -> None:
    unit, place = draft.game.units[index], draft.places[index]
    if unit.status == Status.ON_MAP and unit.hex == NONE:
        raise draft.unit_fault(index, "is nowhere; give its hex, or a status such as waiting or destroyed")
    foreign, partner, home = draft.is_foreign(unit.side), unit.partner, unit.home
    usual = usual_unit(draft.battle, foreign, unit)
    draft.fill(usual, _VISIBILITY, entry, place)
    follow_state(draft.battle, foreign, usual, usual)
    copy(unit, usual)
    unit.partner, unit.home = partner, home
    draft.fill(unit, _STATE, entry, place)
    draft.fill_pack_state(unit.shown, packs.SHOWN, entry, place)
    draft.fill_pack_state(unit.kept, packs.KEPT, entry, place, secret=foreign)
    if "handle" in entry and draft.viewer != UMPIRE:
        raise draft.unit_fault(index, "has a handle only in the umpire's position; remove it", "handle")


def _fill_empty_rows(draft: DraftPosition, side: int) -> None:
    """With the counters of the list that are not in the battle, since a new wave looks for them all."""
    army, units = draft.board.armies[side], draft.game.units
    missing = {key: list(found) for key, found in listings(draft.battle, side).items()}
    for index in filter(draft.places.__contains__, rows(draft.board, side)):
        if found := missing.get((units[index].kind, units[index].label)):
            found.pop()
    spares: list[Unit] = [army.pool[row] for found in missing.values() for row in found]
    for index, listed in zip(_free_rows(draft, side), spares, strict=False):
        unit = units[index]
        unit.kind, unit.label, unit.category = listed.kind, listed.label, listed.category
        if draft.board.kinds[unit.kind].gear.detached:  # FF-35: it may yet come into play.
            copy(unit, listed)


def _assign_handles(draft: DraftPosition, side: int, by_index: dict[int, Json]) -> None:
    """An anonymous counter without a handle gets one by its hex, which tells the enemy nothing."""
    units, free, waiting = draft.game.units, set(range(draft.board.armies[side].rows)), []
    for index in sorted(rows(draft.board, side), key=lambda at: "handle" not in by_index.get(at, ())):
        given = "handle" in by_index.get(index, ())
        if given and units[index].handle not in free:
            raise draft.unit_fault(index, "has a handle that is taken or too high; remove it", "handle")
        shuffled = index not in by_index or (units[index].anonymous and draft.viewer == UMPIRE)
        if given or (not shuffled and units[index].handle in free):
            free.remove(units[index].handle)
        else:
            waiting.append(index)
    for index, handle in zip(sorted(waiting, key=lambda at: units[at].hex), sorted(free), strict=True):
        units[index].handle = handle
