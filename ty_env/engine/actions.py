"""Action ids: verbs, directions, own units, targets, then hexes."""

from enum import IntEnum

from ty_env.engine.jit import inline, rule
from ty_env.engine.records.codes import MAX_UNITS, Stage
from ty_env.engine.records.game import Game

DIRECTIONS = 64
UNITS = 80
TARGETS = UNITS + MAX_UNITS
"""A block of enemy handles for each `Weapon`."""
HEXES = TARGETS + 3 * MAX_UNITS


class Verb(IntEnum):
    PASS = 0
    """Hold fire, stop moving, or decline what is offered."""
    END_PHASE = 1
    DISMOUNT = 2
    EXIT = 3
    PLAY_FIRST = 4
    PLAY_SECOND = 5
    STRAFE = 6
    BOMB = 7
    POSE_AS_VEHICLE = 8
    POSE_AS_TROOP = 9
    NORTH = 10
    """The entry edges, in the order of `Edge`."""
    EAST = 11
    SOUTH = 12
    WEST = 13
    HE = 14
    """The salvoes, in the order of `Salvo`."""
    ICMDP = 15
    SMOKE = 16
    FASCAM = 17
    CHEMICAL = 18
    COPPERHEAD = 19
    """The ids after this are for optional rules; see `records.packs`."""


@inline
def unit_action(index: int) -> int:
    return UNITS + (index - MAX_UNITS if index >= MAX_UNITS else index)


@inline
def chosen_unit(game: Game, action: int) -> int:
    return game.flow.to_act * MAX_UNITS + action - UNITS


@inline
def target_action(weapon: int, handle: int) -> int:
    return TARGETS + weapon * MAX_UNITS + handle


@inline
def chosen_weapon(action: int) -> int:
    return (action - TARGETS) // MAX_UNITS


@inline
def chosen_target(game: Game, action: int) -> int:
    return game.by_handle[(1 - game.flow.to_act) * MAX_UNITS + (action - TARGETS) % MAX_UNITS]


@inline
def offer(game: Game, action: int) -> None:
    """List an action that is higher than all those listed so far."""
    game.legal[game.legal_count] = action
    game.legal_count += 1


@rule
def offer_directions(game: Game) -> None:
    for direction in range(6):
        offer(game, DIRECTIONS + direction)


@inline
def _place_of(game: Game, action: int) -> int:
    low, high = 0, int(game.legal_count)
    while low < high:
        middle = low + high >> 1
        if game.legal[middle] < action:
            low = middle + 1
        else:
            high = middle
    return low


@rule
def is_legal(game: Game, action: int) -> bool:
    place = _place_of(game, action)
    return place < game.legal_count and game.legal[place] == action


@rule
def offer_in_order(game: Game, action: int) -> None:
    """List an action wherever it belongs, unless it is there already."""
    if is_legal(game, action):
        return
    place = _place_of(game, action)
    for later in range(game.legal_count, place, -1):
        game.legal[later], game.costs[later] = game.legal[later - 1], game.costs[later - 1]
    game.legal[place] = action
    game.legal_count += 1


@rule
def withdraw(game: Game, action: int) -> None:
    """Take an action off the list, if it is there."""
    if is_legal(game, action):
        place = _place_of(game, action)
        game.legal_count -= 1
        for later in range(place, game.legal_count):
            game.legal[later], game.costs[later] = game.legal[later + 1], game.costs[later + 1]


@inline
def ask(game: Game, side: int, stage: Stage) -> None:
    game.flow.to_act = side
    game.flow.stage = stage
