"""Who may fire at whom, in an attack phase or a reaction window."""

from ty_env.engine.actions import offer, offer_in_order, target_action, unit_action
from ty_env.engine.hooks.fire import adjust_line, adjust_missile, adjust_view, adjust_weapons
from ty_env.engine.jit import inline, rule
from ty_env.engine.records.board import Board, Kind
from ty_env.engine.records.codes import NONE, Category, Phase, Reaction, Status, Weapon
from ty_env.engine.records.game import Game, Unit
from ty_env.engine.rules.combat.odds import shot_column
from ty_env.engine.rules.sight import ground_allows, has_line_of_fire, has_line_of_sight
from ty_env.engine.units import is_weakened, kind_of, rows

ALL_WEAPONS = 7


@inline
def restricted_weapons(kind: Kind) -> int:
    """MOVE-4, as bits by `Weapon`."""
    if not kind.restricted:
        return 0
    return 1 << Weapon.MISSILE if kind.missile > 0 else ALL_WEAPONS


@inline
def has_missile(board: Board, unit: Unit) -> bool:
    """AMMO-1."""
    kind = kind_of(board, unit)
    used_up = board.options.limited_ammo and 0 < kind.missile_limit <= unit.missiles_fired
    return adjust_missile(board, unit, (kind.missile > 0) & (not used_up))


@inline
def ground_weapons(board: Board, unit: Unit) -> int:
    """MOVE-4: the gun and the missile that it has and may still use, as bits by `Weapon`."""
    kind = kind_of(board, unit)
    weapons = int(kind.gun > 0) | int(has_missile(board, unit)) << 1
    return weapons & ~restricted_weapons(kind) if unit.moved else weapons


@inline
def may_react(unit: Unit) -> bool:
    """REACT-2, REACT-4, HELI-2."""
    watching = unit.in_position | (unit.category == Category.HELICOPTER)
    return watching & (not (unit.reacted | is_weakened(unit)))


@inline
def ready_weapons(board: Board, game: Game, unit: Unit) -> int:
    """As bits by `Weapon`."""
    return adjust_weapons(board, game, unit, _weapons_by_the_book(board, game, unit))


@inline
def _weapons_by_the_book(board: Board, game: Game, unit: Unit) -> int:
    """ATK-4, ATK-5, MOVE-4, HELI-1."""
    if unit.status != Status.ON_MAP or unit.category > Category.HELICOPTER:
        return 0
    kind = kind_of(board, unit)
    weapons = int(kind.gun > 0) | int(has_missile(board, unit)) << 1 | int(kind.anti_air) << 2
    if game.flow.phase == Phase.MOVE:
        return weapons if may_react(unit) else 0
    if unit.done or (unit.fired_now and unit.category != Category.TROOP):
        return 0
    if unit.fired != unit.fired_now and unit.category != Category.HELICOPTER:
        return 0
    if unit.moved:
        weapons &= ~restricted_weapons(kind)
    return weapons & ~unit.fired_now


@inline
def _stands_with(game: Game, unit: Unit, mover: int) -> bool:
    if mover == NONE:
        return False
    other = game.units[mover]
    return other.spotted and other.hex == unit.hex and other.category == unit.category


@inline
def is_targetable(board: Board, game: Game, unit: Unit) -> bool:
    """ATK-1, RUL-20, RUL-21."""
    flow = game.flow
    if not unit.spotted or flow.phase != Phase.MOVE:
        return unit.spotted
    if flow.active != NONE:
        return _stands_with(game, unit, flow.active) or _stands_with(game, unit, flow.mover_partner)
    reaction = board.options.reaction
    return reaction == Reaction.ANY or (reaction == Reaction.FIRERS and unit.fired != 0)


@rule
def _gather_targets(board: Board, game: Game, side: int) -> int:
    """Put a side's targetable units in `game.queue`, by handle, and count them."""
    count = 0
    for place in rows(board, side):
        if is_targetable(board, game, game.units[game.by_handle[place]]):
            game.queue[count] = game.by_handle[place]
            count += 1
    return count


@inline
def _in_view(board: Board, firer: Unit, target: Unit) -> bool:
    in_view = ground_allows(board, firer.hex, target.hex) or target.category == Category.AIRCRAFT
    return adjust_view(board, firer, target, in_view)


@inline
def _has_line(board: Board, game: Game, firer: Unit, weapon: int, target: Unit) -> bool:
    """ATK-1, ZSU-2."""
    if weapon != Weapon.FLAK:
        is_open = has_line_of_fire(board, game, firer, target.hex)
    else:
        is_open = target.category == Category.AIRCRAFT or has_line_of_sight(board, game, firer, target.hex)
    return adjust_line(board, game, firer, weapon, target, is_open)


@rule
def can_hit(board: Board, game: Game, firer: Unit, weapon: int, index: int) -> bool:
    """Whether a shot at an enemy would be legal, if the weapon were ready."""
    target = game.units[index]
    if not (is_targetable(board, game, target) and _in_view(board, firer, target)):
        return False
    in_reach = shot_column(board, game, firer, weapon, index) != NONE
    return in_reach and _has_line(board, game, firer, weapon, target)


@rule
def _best_column(board: Board, game: Game, firer: Unit, weapons: int, targets: int) -> int:
    best = NONE
    for place in range(targets):
        target = game.units[game.queue[place]]
        if not _in_view(board, firer, target):
            continue
        for weapon in range(3):
            if weapons >> weapon & 1:
                column = shot_column(board, game, firer, weapon, game.queue[place])
                if column > best and _has_line(board, game, firer, weapon, target):
                    best = column
    return best


@rule
def find_shots(board: Board, game: Game, side: int) -> bool:
    """Note each unit's `best_shot`, and tell whether any has one."""
    targets = _gather_targets(board, game, 1 - side)
    found = False
    for index in rows(board, side):
        unit = game.units[index]
        weapons = ready_weapons(board, game, unit) if targets > 0 else 0
        unit.best_shot = _best_column(board, game, unit, weapons, targets) if weapons else NONE
        found |= unit.best_shot != NONE
    return found


@rule
def list_firers(board: Board, game: Game) -> None:
    for index in rows(board, game.flow.to_act):
        if game.units[index].best_shot != NONE:
            offer(game, unit_action(index))


@inline
def _stack_handle(game: Game, place: int) -> int:
    """RUL-22: a shot names a hex and a class, which goes by the lowest handle there."""
    target = game.units[game.queue[place]]
    for earlier in range(place):
        other = game.units[game.queue[earlier]]
        if other.hex == target.hex and other.category == target.category:
            return other.handle
    return target.handle


@rule
def list_targets(board: Board, game: Game, index: int) -> None:
    firer = game.units[index]
    weapons = ready_weapons(board, game, firer)
    for place in range(_gather_targets(board, game, 1 - firer.side) if weapons else 0):
        target = game.units[game.queue[place]]
        if not _in_view(board, firer, target):
            continue
        for weapon in range(3):
            in_reach = (
                weapons >> weapon & 1 and shot_column(board, game, firer, weapon, game.queue[place]) != NONE
            )
            if in_reach and _has_line(board, game, firer, weapon, target):
                offer_in_order(game, target_action(weapon, _stack_handle(game, place)))
