"""Hooks in movement, carriers and obstacles."""

from ty_env.engine.jit import hook
from ty_env.engine.records.board import Board
from ty_env.engine.records.game import Game, Unit


@hook
def adjust_mobility(board: Board, unit: Unit, may_move: bool) -> bool:
    """Whether it may spend movement points."""
    return may_move


@hook
def adjust_allowance(board: Board, unit: Unit, points: int) -> int:
    """For the player-turn, in half points."""
    return points


@hook
def adjust_step(board: Board, game: Game, unit: Unit, hex: int, direction: int, cost: int) -> int:
    """To leave a hex in a direction: 1 to `DEAREST` half points, or `BLOCKED`."""
    return cost


@hook
def on_activated(board: Board, game: Game, index: int) -> None:
    """A unit on the map has been chosen to move."""


@hook
def on_entered(board: Board, game: Game, index: int, left: int) -> None:
    """After the hazards of its new hex, and before spotting. `left` is NONE for an arrival."""


@hook
def adjust_pivot(board: Board, unit: Unit, may_pivot: bool) -> bool:
    """Whether a vehicle may change its facing."""
    return may_pivot


@hook
def on_faced(board: Board, game: Game, index: int) -> None:
    """A vehicle has turned on the spot."""


@hook
def replace_move(board: Board, game: Game, first_step: bool, replaced: bool) -> bool:
    """The active unit is about to take its first step, or else to walk on or be handed back.

    True if something else happens instead, and the stage has been set.
    """
    return replaced


@hook
def adjust_fit(board: Board, carrier: Unit, load: Unit, fits: bool) -> bool:
    """Whether an empty carrier of this type could take the load."""
    return fits


@hook
def adjust_room(board: Board, game: Game, carrier: Unit, load: Unit, room: bool) -> bool:
    """Whether a load that fits can join those already aboard."""
    return room


@hook
def adjust_transfer(board: Board, game: Game, carrier: Unit, load: Unit, payer: Unit, cost: int) -> int:
    """What getting on or off costs one of the two, in half points; `BLOCKED` forbids it."""
    return cost


@hook
def on_transferred(board: Board, game: Game, carrier: int, load: int) -> None:
    """A load has got on or off by choice. Spotting and reaction fire come next."""


@hook
def adjust_command_radius(board: Board, leader: Unit, radius: int) -> int:
    """CMD-1."""
    return radius


@hook
def adjust_precomputed_cost(board: Board, hex: int, direction: int, cost: int) -> int:
    """What the ways to the goals reckon for a step, up to 127. `adjust_step` starts from this."""
    return cost


@hook
def resolve_mines(board: Board, game: Game, index: int, done: bool) -> bool:
    """True if a unit's entry into mines, which are now disclosed, has been resolved in another way."""
    return done
