"""What the feature `shot` leaves out: lines that friends, wrecks or smoke block, and concealed enemies."""

from ty_env.engine.actions import HEXES
from ty_env.engine.features.situation import Scratch, value_of
from ty_env.engine.features.threat_map import ANONYMOUS, OVERWATCH, lane, weapon_class_of
from ty_env.engine.geometry.hexes import distance
from ty_env.engine.jit import inline, rule
from ty_env.engine.players.platoons.moves import hex_of_action
from ty_env.engine.players.platoons.records import Maps
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import MAX_DISTANCE, MAX_KINDS, MAX_UNITS, NONE, Category, Mark, Status
from ty_env.engine.records.game import Game, Unit
from ty_env.engine.rules.combat.targets import ground_weapons
from ty_env.engine.rules.sight import ground_allows, sees
from ty_env.engine.units import holds_ground, kind_of, rows

CHECKS = 6
"""The lines are traced from at most so many of the best hexes."""
ENOUGH_GUNS = 3


@inline
def _worth(board: Board, unit: Unit, enemy: Unit, hexes: int) -> int:
    """Of a shot from the front at an enemy in the open, from 0 to 11."""
    danger = board.danger[unit.side * (MAX_KINDS + 1) + (enemy.kind if enemy.kind != NONE else ANONYMOUS)]
    return lane(danger[min(hexes, MAX_DISTANCE - 1)], OVERWATCH + weapon_class_of(kind_of(board, unit)))


@rule
def _share_blocked(board: Board, view: Game, hex: int, maps: Maps) -> float:
    """Of the worth of the active unit's best shot from a hex."""
    unit, best, best_open = view.units[view.flow.active], 0.0, 0.0
    thermal, obstacles = kind_of(board, unit).thermal, Mark.WRECK | Mark.BODY << unit.side
    for index in rows(board, 1 - unit.side):
        enemy = view.units[index]
        if enemy.status != Status.ON_MAP or not ground_allows(board, hex, enemy.hex):
            continue
        hexes = distance(board, hex, enemy.hex)
        if enemy.category == Category.DUMMY or (enemy.concealed and hexes > 1):
            continue
        worth = (value_of(board, enemy) + enemy.points / 6) * (0.3 + maps.survival[index % MAX_UNITS])
        worth *= _worth(board, unit, enemy, hexes)
        best = max(best, worth)
        if worth > best_open and sees(board, view, hex, enemy.hex, thermal, obstacles):
            best_open = worth
    return 1 - best_open / best if best > 0 else 0.0


@rule
def discount_blocked_shots(board: Board, view: Game, maps: Maps, scratch: Scratch) -> None:
    """Take from the score of the best hex what it owes to a blocked line, until the best one is checked."""
    for _ in range(CHECKS):
        best = 0
        for number in range(view.legal_count):
            best = number if scratch.scores[number] > scratch.scores[best] else best
        row = scratch.rows[best]
        hex = hex_of_action(view, row, view.legal[best])
        if hex == NONE or row.shot == 0:
            return
        arrives = 1 / (1 + maps.weights.stopped * row.path_overwatch * row.path_overwatch)
        share = min(maps.conduct.blocked, 1.0) * _share_blocked(board, view, hex, maps)
        scratch.scores[best] -= share * maps.weights.shot * row.shot * arrives
        row.shot = 0.0


@rule
def _guns_on(board: Board, view: Game, enemy: Unit) -> float:
    """From 0 to 1, the fire that the friends of the active unit could still put on an enemy."""
    total = 0
    for index in rows(board, 1 - enemy.side):
        friend = view.units[index]
        ready = index != view.flow.active and holds_ground(friend) and friend.fired == 0
        if ready and ground_allows(board, friend.hex, enemy.hex) and ground_weapons(board, friend):
            total += _worth(board, friend, enemy, distance(board, friend.hex, enemy.hex))
    return min(total / (11 * ENOUGH_GUNS), 1.0)


@rule
def add_flushing(board: Board, view: Game, flush: float, scratch: Scratch) -> None:
    """SPOT-2: a unit beside a concealed enemy shows it to the whole side."""
    unit = view.units[view.flow.active]
    for index in rows(board, 1 - unit.side):
        enemy = view.units[index]
        if enemy.status != Status.ON_MAP or not enemy.concealed:
            continue
        if distance(board, unit.hex, enemy.hex) > kind_of(board, unit).movement + 1:
            continue
        gain = flush * (value_of(board, enemy) + enemy.points / 6) * _guns_on(board, view, enemy)
        for direction in range(-1, 6 if gain > 0 else -1):
            hex = board.hexes[enemy.hex].neighbour[direction] if direction >= 0 else enemy.hex
            number = scratch.row_of[max(hex, 0)]
            if hex != NONE and number < view.legal_count and view.legal[number] == HEXES + hex:
                scratch.scores[number] += gain
