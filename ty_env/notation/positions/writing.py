"""Writing a game, as one side or the umpire knows it, as a position."""

import ctypes
import hashlib
import json
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import numpy as np

from ty_env.content import Battle
from ty_env.content.public_battle import with_stand_ins
from ty_env.engine.records.codes import MAX_UNITS, NONE, UMPIRE, Category, Mark, Stage, Status
from ty_env.engine.records.fields import as_numpy
from ty_env.engine.records.game import Flow, Game, Side, Unit
from ty_env.engine.records.packs import Token
from ty_env.engine.rules.setup import FRESH_SHIFT
from ty_env.files import Format
from ty_env.notation import packs
from ty_env.notation.positions import facts
from ty_env.notation.positions.defaults import follow_state, id_of, is_foreign, usual_unit
from ty_env.notation.positions.facts import Fact
from ty_env.notation.words import ENDINGS, reason, scores
from ty_env.terms import SIDES

FORMAT = Format("ty-env position")
Json = dict[str, Any]

_UNIT_SIZE = ctypes.sizeof(Unit)  # type: ignore[arg-type]
_DRAWN = sum(facts.OPEN_MARKS.values()) | 3 * (Mark.SECRET_MINE | Mark.SECRET_TRENCH)
_DERIVED = ("spotted", "seems_spotted", "category")


def _written(battle: Battle, record: Any, table: Iterable[Fact], always: bool = False) -> Json:
    return {
        fact.key: fact.form.write(battle, value)
        for fact in table
        if (value := getattr(record, fact.name)) != fact.form.blank or always
    }


def naming(battle: Battle, row: int, kind: int, label: int) -> Json:
    """As much of a unit's name as is known."""
    name: Json = {"row": row}
    if label:
        name["id"] = id_of(label)
    if kind != NONE:
        name["type"] = battle.kind_names[kind]
    return name


@lru_cache(maxsize=8192)
def _unit(battle: Battle, viewer: int, row: int, memory: bytes) -> Json | None:
    """Kept by the unit's bytes, since few change from one decision to the next."""
    unit: Unit = Unit.from_buffer_copy(memory)  # type: ignore[attr-defined]
    if unit.status == Status.ABSENT or (unit.status == Status.UNKNOWN and unit.kind == NONE):
        return None
    entry = {"side": SIDES[unit.side], **naming(battle, row, unit.kind, unit.label)}
    if unit.kind != NONE:
        entry["category"] = facts.CATEGORIES[unit.category]
    entry |= _written(battle, unit, (facts.STATUS, facts.PLACE))
    if unit.facing or (unit.category == Category.VEHICLE and unit.hex != NONE):
        entry["facing"] = facts.DIRECTIONS[unit.facing]
    entry |= _state(battle, is_foreign(battle, viewer, unit.side), unit)
    entry |= _written(battle, unit.shown, packs.SHOWN) | _written(battle, unit.kept, packs.KEPT)
    if unit.partner != NONE:
        entry["carrier" if unit.status == Status.RIDING else "passenger"] = unit.partner % MAX_UNITS
    if unit.home != NONE and unit.status == Status.UNPLACED:
        entry["home"] = unit.home % MAX_UNITS
    if viewer == UMPIRE and (unit.handle != row or unit.anonymous):
        entry["handle"] = unit.handle
    return entry


def _state(battle: Battle, foreign: bool, unit: Unit) -> Json:
    usual = usual_unit(battle, foreign, unit)
    follow_state(battle, foreign, usual, unit)
    entry = {}
    for table in (facts.UNIT_STATE, facts.UNIT_DETAILS):
        for fact in table:
            value = getattr(unit, fact.name)
            if value != getattr(usual, fact.name) or (table is facts.UNIT_STATE and value != fact.form.blank):
                entry[fact.key] = fact.form.write(battle, value)
    return entry


def _units(battle: Battle, record: Game, viewer: int) -> list[Json]:
    entries = []
    for side in range(2):
        count = battle.board.armies[side].rows
        start = ctypes.addressof(record.units[side * MAX_UNITS])  # type: ignore[arg-type]
        memory = ctypes.string_at(start, count * _UNIT_SIZE)
        for row in range(count):
            if entry := _unit(battle, viewer, row, memory[row * _UNIT_SIZE : (row + 1) * _UNIT_SIZE]):
                entries.append(entry)
    return entries


def _markers(battle: Battle, record: Game) -> list[Json]:
    marks = as_numpy(record.marks)[: battle.board.size]
    hexes = np.flatnonzero(marks & int(_DRAWN))
    markers = [
        marker
        for hex, bits in zip(hexes.tolist(), marks[hexes].tolist(), strict=True)
        for marker in _markers_in(battle.map.label(hex), bits & (_DRAWN | Mark.FRESH))
    ]
    for barrage in record.flow.barrages[: record.flow.barrage_count]:
        hex, salvo = battle.map.label(barrage.hex), facts.SALVOES[barrage.salvo]
        markers.append({"type": "barrage", "hex": hex, "salvo": salvo})
    return markers + [_token(battle, token) for token in record.tokens[: record.flow.token_count]]


def _token(battle: Battle, token: Token) -> Json:
    return {"type": packs.TOKENS[token.type], **_written(battle, token, (facts.PLACE, *facts.TOKEN))}


@lru_cache(maxsize=4096)
def _markers_in(hex: str, bits: int) -> list[Json]:
    markers: list[Json] = []
    for name, mark in facts.OPEN_MARKS.items():
        if bits & mark:
            fresh = bits & Mark.FRESH & mark << FRESH_SHIFT
            markers.append({"type": name, "hex": hex, **({"fresh": True} if fresh else {})})
            for side, owner in enumerate(SIDES):
                if mark == Mark.ENTRENCHMENT and bits & Mark.SECRET_TRENCH << side:
                    markers[-1] |= {"side": owner, "hidden": True}
    for side, name in enumerate(SIDES):
        if bits & Mark.SECRET_MINE << side:
            markers.append({"type": "hidden_minefield", "hex": hex, "side": name})
    return markers


@lru_cache(maxsize=256)
def _side(battle: Battle, memory: bytes) -> Json:
    side: Side = Side.from_buffer_copy(memory)  # type: ignore[attr-defined]
    orders = side.orders
    entry = _written(battle, side, facts.SIDE_TALLIES, always=True) | _written(battle, side, facts.SIDE_STATE)
    entry |= _written(battle, orders, facts.TERMS) | _written(battle, orders, facts.SUPPLIES, always=True)
    entry |= _written(battle, side.shown, packs.SIDE_SHOWN) | _written(battle, side.kept, packs.SIDE_KEPT)
    entry["stock"] = {name: left for name, left in zip(facts.SALVOES, orders.stock, strict=True) if left}
    entry["works"] = {name: left for name, left in zip(facts.WORKS, orders.works, strict=True) if left}
    if side.plot_count:
        entry["plots"] = [_written(battle, plot, facts.PLOT) for plot in side.plots[: side.plot_count]]
    return entry


def _pending(battle: Battle, record: Game) -> Json:
    pending = _written(battle, record.flow, facts.PENDING + packs.ASKING)
    pending |= _written(battle, record.flow.pending, packs.PENDING) if battle.board.packed else {}
    if record.path_length:
        pending["path"] = [facts.DIRECTIONS[step] for step in reversed(record.path[: record.path_length])]
    if count := record.flow.shot_count:
        pending["shots"] = [_written(battle, shot, facts.SHOT) for shot in record.shots[:count]]
    return pending


def _result(battle: Battle, flow: Flow) -> Json:
    return {
        "winner": facts.SIDE.write(battle, flow.winner),
        "ending": ENDINGS[flow.ending],
        "reason": reason(battle, flow.winner, flow.ending),
        "turn": flow.turn,
    }


def moment(battle: Battle, record: Game, viewer: int) -> Json:
    """A position without its heading. The parts are shared with a cache, and must not be changed."""
    flow = record.flow
    return _written(battle, flow, facts.CLOCK, always=True) | {
        "decision": facts.DECISIONS[flow.stage] if flow.stage < Stage.OVER else None,
        "result": _result(battle, flow) | scores(battle, record) if flow.ending else None,
        "units": _units(battle, record, viewer),
        "markers": _markers(battle, record),
        "sides": {name: _side(battle, bytes(record.sides[side])) for side, name in enumerate(SIDES)},  # type: ignore[call-overload]
        "pending": _pending(battle, record),
        **({"conditions": _written(battle, flow.shared, packs.SHARED)} if battle.board.packed else {}),
    }


def heading(battle: Battle, viewer: int) -> Json:
    return {
        **FORMAT.heading(),
        "scenario": battle.id,
        "packs": list(battle.packs),
        "options": dict(battle.chosen_options),
        "side": None if viewer == UMPIRE else SIDES[viewer],
    }


def position(battle: Battle, record: Game, viewer: int) -> Json:
    written: Json = heading(battle, viewer) | json.loads(json.dumps(moment(battle, record, viewer)))
    return written if battle.shipped else written | {"battle": with_stand_ins(battle.sources)}


def fingerprint(data: Any) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:32]


def digest(battle: Battle, umpires: Game, dice: tuple[int, ...]) -> str:
    """Of the facts alone, so that neither new wording nor a new key at its default changes it."""
    state = moment(battle, umpires, UMPIRE)
    state["units"] = [{key: unit[key] for key in unit if key not in _DERIVED} for unit in state["units"]]
    state["result"] = state["result"] and [state["result"]["winner"], state["result"]["ending"]]
    return fingerprint([state, dice])
