"""The counters of a position, arranged within their hexes."""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from typing import NamedTuple

from ty_env.engine.records.codes import Direction
from ty_env.render.geometry import CORNERS, centre
from ty_env.render.layers.counters import Look, counter
from ty_env.render.palette import INK, LIGHT
from ty_env.render.shapes import Figure, Sprite, moved, outlined, towards
from ty_env.text.battle_info import BattleInfo
from ty_env.text.wording import (
    SIDE_NAMES,
    Position,
    further_passengers,
    letters,
    on_map,
    shown_hex,
    unit_key,
    unit_line,
)

_SINGLY = 4
_SLOTS = {
    1: ((0, 0),),
    2: ((-11, -6), (11, 6)),
    3: ((-11, -9), (11, -9), (0, 12)),
    4: ((-11, -10), (11, -10), (-11, 10), (11, 10)),
    5: ((-16, -8), (0, -8), (16, -8), (-8, 9), (8, 9)),
    6: ((-16, -8), (0, -8), (16, -8), (-16, 9), (0, 9), (16, 9)),
}
_SCALES = {1: 1, 2: 0.62, 3: 0.58, 4: 0.56, 5: 0.46, 6: 0.46}
"""Small enough that the stacks in neighbouring hexes stay apart."""
_BY_CATEGORY = {"vehicle": "turret", "troop": "infantry"} | {
    name: name for name in ("helicopter", "aircraft", "dummy")
}

_STACK_BACKGROUND = Figure(
    outlined([moved(CORNERS, (0, 0), 0, 0.96)], LIGHT + "60", INK, 1.2), (-26, -30, 26, 30)
)


class _Piece(NamedTuple):
    look: Look
    category: str
    tip: str
    key: str


def stacks(position: Position, info: BattleInfo) -> Iterator[Sprite]:
    hexes: dict[int, list[_Piece]] = defaultdict(list)
    others = further_passengers(position)
    for unit, passenger in on_map(position):
        tip = f"{SIDE_NAMES[unit['side']]} {unit_line(unit, passenger, others[unit_key(unit)])}"
        piece = _Piece(look_of(unit, passenger, info), unit.get("category") or "", tip, unit_key(unit))
        hexes[info.map.hex(shown_hex(unit) or "")].append(piece)
    for hex in sorted(hexes):
        x, y = centre(info.map, hex)
        pieces = _fitting(
            sorted(hexes[hex], key=lambda piece: (piece.look.side, piece.category != "vehicle"))
        )
        small = len(pieces) > 1
        if len(pieces) > 2:
            yield Sprite(_STACK_BACKGROUND, x, y)
        slots = zip(pieces, _SLOTS[len(pieces)], strict=True)
        for piece, (east, south) in sorted(slots, key=lambda slot: _depth(slot[0].look, *slot[1])):
            figure = counter(piece.look._replace(small=small))
            yield Sprite(figure, x + east, y + south, _SCALES[len(pieces)], piece.tip, piece.key)


def _depth(look: Look, east: float, south: float) -> float:
    """A counter goes over the neighbour that it faces, which would hide its arrow."""
    if not look.facing:
        return -math.inf
    x, y = towards((0, 0), 60 * Direction[look.facing], 1)
    return -(x * east + y * south)


def look_of(unit: Position, passenger: Position | None, info: BattleInfo) -> Look:
    category, kind = unit.get("category") or "", unit.get("type") or ""
    return Look(
        side=unit["side"],
        symbol=info.symbols.get(kind) or _BY_CATEGORY.get(category, ""),
        id="" if unit.get("id") == kind else str(unit.get("id") or ""),
        type=kind.removeprefix(SIDE_NAMES[unit["side"]] + " "),
        facing=unit.get("facing") or "" if category == "vehicle" else "",
        harm="D" if unit.get("damaged") else "P" if unit.get("pinned") else "",
        in_position=bool(unit.get("in_position")),
        leader=bool(unit.get("points") or (passenger and passenger.get("points"))),
        loaded=bool(passenger and passenger.get("category") == "troop" and not _commands(passenger, info)),
        anonymous=bool(unit.get("anonymous") and kind),
        out_of_command=bool(unit.get("out_of_command")),
        last_seen=unit.get("status") == "unknown",
        defilade=bool(unit.get("defilade")),
        letters=letters(unit),
    )


def _commands(passenger: Position, info: BattleInfo) -> bool:
    """BAN-1: a commander in his own tank is shown by its star alone."""
    return info.symbols.get(passenger.get("type", "")) == "officer"


def _fitting(pieces: list[_Piece]) -> list[_Piece]:
    """Past four counters, like ones go into piles; vehicles do so only if the hex is still crowded."""
    if len(pieces) > _SINGLY:
        pieces = _piled(pieces, lambda piece: id(piece) if piece.category == "vehicle" else piece.category)
    if len(pieces) > len(_SLOTS):
        pieces = _piled(pieces, lambda piece: piece.category)
    return _piled(pieces, lambda _: "") if len(pieces) > len(_SLOTS) else pieces


def _piled(pieces: list[_Piece], alike: Callable[[_Piece], Hashable]) -> list[_Piece]:
    piles: dict[Hashable, list[_Piece]] = defaultdict(list)
    for piece in pieces:
        piles[piece.look.side, alike(piece)].append(piece)
    return [pile[0] if len(pile) == 1 else _pile(pile) for pile in piles.values()]


def _pile(pile: list[_Piece]) -> _Piece:
    """It shows a leader or harm if any of its counters does, and other states only if all do."""
    looks = [piece.look for piece in pile]
    look = Look(
        side=looks[0].side,
        symbol=looks[0].symbol,
        harm=max(look.harm for look in looks),
        in_position=all(look.in_position for look in looks),
        leader=any(look.leader for look in looks),
        last_seen=all(look.last_seen for look in looks),
        pile=sum(look.pile for look in looks),
    )
    return _Piece(look, pile[0].category, "; ".join(piece.tip for piece in pile), pile[0].key)
