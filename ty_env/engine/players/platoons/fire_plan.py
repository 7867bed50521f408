"""Sharing out targets: a unit that is moving allows for the shots of those that have moved before it."""

from ty_env.engine.features.situation import Scratch, is_priority_target, value_of
from ty_env.engine.features.state import points_with_passenger
from ty_env.engine.features.threat_map import known_hex
from ty_env.engine.geometry.hexes import distance
from ty_env.engine.jit import inline, rule
from ty_env.engine.players.platoons.conduct import Conduct
from ty_env.engine.players.platoons.records import Maps
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import MAX_UNITS, NONE, Weapon
from ty_env.engine.records.game import Game, Unit
from ty_env.engine.rules.combat.chances import shot_chances
from ty_env.engine.rules.combat.targets import ground_weapons
from ty_env.engine.rules.sight import ground_allows, has_line_of_fire
from ty_env.engine.units import holds_ground, rows

FRIEND_RADIUS, ENEMY_RADIUS = 6, 12
"""Who counts as near to a unit that is moving."""


@inline
def _leadership(view: Game, enemy: Unit, scratch: Scratch) -> float:
    """Its share of the morale points that its side has left."""
    return points_with_passenger(view, enemy) / 6 * float(scratch.globals.enemy_brittleness)


@rule
def _allot_shot(board: Board, view: Game, unit: Unit, maps: Maps, scratch: Scratch) -> None:
    """Lessen the chance of survival of the target that the unit is likely to take."""
    first, weapons = (1 - unit.side) * MAX_UNITS, ground_weapons(board, unit)
    best, best_worth, best_chance = NONE, 0.0, 0.0
    for index in rows(board, 1 - unit.side):
        enemy = view.units[index]
        if not (holds_ground(enemy) and ground_allows(board, unit.hex, enemy.hex)):
            continue
        if enemy.concealed and distance(board, unit.hex, enemy.hex) > 1:
            continue
        worth = (value_of(board, enemy) + _leadership(view, enemy, scratch)) * maps.survival[index - first]
        for weapon in range(Weapon.FLAK):
            kill, harm = (
                shot_chances(board, view, unit, weapon, index) if weapons >> weapon & 1 else (0.0, 0.0)
            )
            if worth * (kill + harm) > best_worth and has_line_of_fire(board, view, unit, enemy.hex):
                best, best_worth, best_chance = index - first, worth * (kill + harm), (kill + harm) / 2
    if best != NONE:
        maps.survival[best] *= 1 - best_chance


@rule
def weigh_targets(board: Board, view: Game, conduct: Conduct, maps: Maps, scratch: Scratch) -> None:
    """Fill `scratch.emphasis` for the feature `shot`. The caller clears it once the rows are written."""
    side, turn = view.flow.to_act, 2 * view.flow.turn + view.flow.to_act + 1
    own, first = side * MAX_UNITS, (1 - side) * MAX_UNITS
    if maps.allotted_in != turn:
        maps.allotted_in = turn
        for row in range(MAX_UNITS):
            maps.allotted[row], maps.survival[row] = 0, 1.0
    for index in rows(board, side):
        unit = view.units[index]
        if unit.done and not maps.allotted[index - own] and holds_ground(unit) and unit.fired == 0:
            maps.allotted[index - own] = 1
            _allot_shot(board, view, unit, maps, scratch)
    for index in rows(board, 1 - side):
        enemy = view.units[index]
        if known_hex(enemy) != NONE:
            asked = is_priority_target(board, view, scratch.situation, enemy, known_hex(enemy))
            worth = 1 + conduct.leader_emphasis * _leadership(view, enemy, scratch)
            worth += conduct.goal_emphasis * int(asked)
            left = 1 - min(conduct.overkill, 1.0) * (1 - maps.survival[index - first])
            scratch.emphasis[index - first] = worth * left - 1


@rule
def share_of_danger(board: Board, view: Game, conduct: Conduct, maps: Maps) -> float:
    """What is left of the danger to the active unit, with friends near it and enemies under their guns."""
    unit, friends, enemies, doomed = view.units[view.flow.active], 0.0, 0.5, 0.0
    for index in rows(board, unit.side):
        friend = view.units[index]
        if holds_ground(friend) and distance(board, unit.hex, friend.hex) <= FRIEND_RADIUS:
            friends += value_of(board, friend)
    for index in rows(board, 1 - unit.side):
        enemy = view.units[index]
        if known_hex(enemy) != NONE and distance(board, unit.hex, known_hex(enemy)) <= ENEMY_RADIUS:
            enemies += value_of(board, enemy)
            doomed += value_of(board, enemy) * (1 - maps.survival[index % MAX_UNITS])
    return 1 / (1 + (conduct.numbers * min(friends, 3 * enemies) + conduct.covering_fire * doomed) / enemies)
