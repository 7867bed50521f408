"""For a unit being moved or placed: the best shot that it could take from each hex on offer.

It allows for facing and concealment, but not for smoke, wrecks or friends in the line of fire.
"""

from ty_env.engine.actions import DIRECTIONS, HEXES, UNITS, Verb
from ty_env.engine.features.parts import Part
from ty_env.engine.features.rows import ActionRow
from ty_env.engine.features.situation import Scratch, is_read
from ty_env.engine.features.state import brittleness, points_with_passenger
from ty_env.engine.features.strikes import BEST_WORTH, value_with_passenger
from ty_env.engine.features.threat_map import TANK, TROOP, known_hex, shot_worth
from ty_env.engine.geometry.hexes import distance, in_front
from ty_env.engine.hooks.fire import adjust_planned_weapons, replace_worth
from ty_env.engine.hooks.sight import adjust_threat_map_range
from ty_env.engine.jit import inline, lowest_bit, rule, without_lowest_bit
from ty_env.engine.records.board import Board, Kind
from ty_env.engine.records.codes import MAX_UNITS, NONE, Aim, Category, Stage, Status, Weapon
from ty_env.engine.records.fields import Array
from ty_env.engine.records.game import Game, Unit
from ty_env.engine.rules.combat.odds import attack_strength, defense_strength, is_entrenched, odds_column
from ty_env.engine.rules.combat.targets import ground_weapons, restricted_weapons
from ty_env.engine.units import is_weakened, kind_of, rows

NOALIAS = ("view", "threat_map", "situation")
IN_THE_WAY, COUNTED = 0.5, 1.0
"""Added to the value of an enemy in a zone to be taken, and of one that counts toward a kill ratio."""


@inline
def _target_value(board: Board, view: Game, scratch: Scratch, enemy: Unit, hex: int) -> float:
    counted = board.goals[0].aim == Aim.KILL_RATIO and enemy.category != Category.TROOP
    value = value_with_passenger(board, view, enemy) * (0.5 if enemy.damaged else 1.0)
    value += brittleness(board, view, enemy.side) * points_with_passenger(view, enemy) / 6
    return (
        value
        + COUNTED * int(counted)
        + IN_THE_WAY * int(board.zones[hex] & scratch.situation.clear_zones != 0)
    )


@inline
def _worth(board: Board, view: Game, firer: Kind, weapons: int, target: Kind, hex: int, stand: int) -> int:
    """`stand` is the range, doubled, plus 1 for a flank."""
    ground, hexes, best = board.hexes[hex], stand >> 1, NONE
    flank, dug_in, shift = stand & 1 != 0, is_entrenched(view, target.category, hex), -int(view.flow.chemical)
    defense = defense_strength(target, hexes, flank, ground.cover or dug_in, ground.cover)
    for weapon in (Weapon.GUN, Weapon.MISSILE):
        if weapons >> weapon & 1:
            attack = attack_strength(board, firer, weapon, target, hexes, ground.terrain)
            best = max(best, odds_column(board, attack, defense, target, shift))
    worth = shot_worth(board, target.category, best)
    return replace_worth(board, firer, weapons, target, hexes, ground.terrain, flank, dug_in, shift, worth)


@rule
def _aim_at(
    board: Board,
    view: Game,
    scratch: Scratch,
    index: int,
    weapons: int,
    words: range,
    out: Array[ActionRow],
    start: int,
) -> None:
    """From every listed hex. An anonymous counter is taken for the side's usual tank, or troop in cover."""
    enemy = view.units[index]
    firer, there = kind_of(board, view.units[view.flow.active]), known_hex(enemy)
    guess = board.armies[enemy.side].typical[TROOP if board.hexes[there].cover else TANK]
    target = board.kinds[enemy.kind if enemy.kind != NONE else guess]
    longest = max(4 * firer.gun_range, firer.missile_range) if not enemy.concealed else 1
    limit = adjust_threat_map_range(board, view, 0)
    longest = min(longest, limit) if limit else longest
    has_flank = enemy.category == Category.VEHICLE
    value = _target_value(board, view, scratch, enemy, there) / BEST_WORTH
    value *= 1 + scratch.emphasis[index % MAX_UNITS]
    known = 0
    for word in words:
        bits = board.sight[there][word] & scratch.listed[word]
        while bits:
            hex = 64 * word + lowest_bit(bits)
            bits = without_lowest_bit(bits)
            hexes = distance(board, hex, there)
            if hexes > min(longest, 30):
                continue
            stand = 2 * hexes + int(has_flank & (not in_front(board, there, enemy.facing, hex)))
            if not known >> stand & 1:
                known = known | 1 << stand
                scratch.tally[stand] = _worth(board, view, firer, weapons, target, there, stand)
            row = out[start + scratch.row_of[hex]]
            row.shot = max(float(row.shot), value * scratch.tally[stand])


@inline
def _listed_words(board: Board, scratch: Scratch) -> range:
    """The stretch of `scratch.listed` outside which it is zero."""
    first, stop = 0, board.size + 63 >> 6
    while first < stop and not scratch.listed[first]:
        first += 1
    while first < stop and not scratch.listed[stop - 1]:
        stop -= 1
    return range(first, stop)


@rule
def _aim(board: Board, view: Game, scratch: Scratch, weapons: int, out: Array[ActionRow], start: int) -> None:
    """Most enemies are in sight of no listed hex, so those that are come first into `scratch.in_sight`."""
    if not weapons or not is_read(scratch.situation, Part.BEST_SHOTS):
        return
    words, count = _listed_words(board, scratch), 0
    for index in rows(board, 1 - scratch.situation.side):
        there, seen = known_hex(view.units[index]), 0
        if there != NONE and view.units[index].category != Category.DUMMY:
            for word in words:
                seen |= board.sight[there][word] & scratch.listed[word]
            scratch.in_sight[count] = index
            count += int(seen != 0)
    for place in range(count):
        _aim_at(board, view, scratch, scratch.in_sight[place], weapons, words, out, start)


@inline
def _list(scratch: Scratch, hex: int, place: int) -> None:
    scratch.listed[hex >> 6] |= 1 << (hex & 63)
    scratch.row_of[hex] = place


@inline
def _is_listed(scratch: Scratch, hex: int) -> bool:
    return scratch.listed[hex >> 6] >> (hex & 63) & 1 != 0


@inline
def _weapons_left(board: Board, unit: Unit) -> int:
    """ATK-5, MOVE-4, as bits by `Weapon`."""
    if unit.category > Category.HELICOPTER or (unit.fired and unit.category != Category.HELICOPTER):
        return 0
    return ground_weapons(board, unit)


@rule
def _write_own_side(board: Board, view: Game, scratch: Scratch, out: Array[ActionRow], start: int) -> None:
    """Its counters in the listed hexes, and the shells that it has plotted on them."""
    side = scratch.situation.side
    for index in rows(board, side):
        unit = view.units[index]
        if unit.status == Status.ON_MAP and index != view.flow.active and _is_listed(scratch, unit.hex):
            out[start + scratch.row_of[unit.hex]].stack += 0.5 if points_with_passenger(view, unit) else 0.25
    for place in range(view.sides[side].plot_count):
        hex = view.sides[side].plots[place].hex
        if _is_listed(scratch, hex):
            out[start + scratch.row_of[hex]].hazard = 1


@rule
def _copy_to_steps(board: Board, view: Game, scratch: Scratch, out: Array[ActionRow], start: int) -> None:
    for place in range(view.legal_count):
        if view.legal[place] >= UNITS:
            return
        if view.legal[place] >= DIRECTIONS:
            hex = board.hexes[view.units[view.flow.active].hex].neighbour[view.legal[place] - DIRECTIONS]
            if _is_listed(scratch, hex):
                step, move = out[start + place], out[start + scratch.row_of[hex]]
                step.shot, step.stack, step.hazard = move.shot, move.stack, move.hazard


@rule
def write_best_shots(board: Board, view: Game, scratch: Scratch, out: Array[ActionRow], start: int) -> None:
    unit, moving = view.units[view.flow.active], view.flow.stage == Stage.MOVE
    weapons = _weapons_left(board, unit) if not is_weakened(unit) else 0
    for word in range(board.size + 63 >> 6):
        scratch.listed[word] = 0
    if view.legal[0] == Verb.PASS:
        _list(scratch, unit.hex, 0)
    on_the_move = weapons & ~restricted_weapons(kind_of(board, unit)) if moving else weapons
    on_the_move = adjust_planned_weapons(board, view, unit, moving, on_the_move)
    weapons = adjust_planned_weapons(board, view, unit, False, weapons)
    if on_the_move != weapons:
        _aim(board, view, scratch, weapons, out, start)
    for place in range(view.legal_count):
        if view.legal[place] >= HEXES:
            _list(scratch, view.legal[place] - HEXES, place)
    _aim(board, view, scratch, on_the_move, out, start)
    _write_own_side(board, view, scratch, out, start)
    if moving:
        _copy_to_steps(board, view, scratch, out, start)
