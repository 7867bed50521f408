"""What leaders allow, as a player-turn starts."""

from ty_env.engine.dice import roll
from ty_env.engine.events import What, owner, tell
from ty_env.engine.geometry.hexes import distance
from ty_env.engine.hooks.movement import adjust_command_radius
from ty_env.engine.jit import rule
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import NONE, Status
from ty_env.engine.records.game import Game, Unit
from ty_env.engine.units import holds_ground, is_leader, is_present, kind_of, rows

COMMAND_RADIUS = 5
RALLY_RADIUS = 2
BATTALION = 0


@rule
def _near_leader(board: Board, game: Game, unit: Unit, leaders: int, radius: int) -> bool:
    for place in range(leaders):
        leader = game.units[game.queue[place]]
        if distance(board, unit.hex, leader.hex) <= adjust_command_radius(board, leader, radius):
            return True
    return False


@rule
def roll_command(board: Board, game: Game, side: int) -> None:
    """CMD-1, CMD-2, RUL-49."""
    leaders = 0
    for index in rows(board, side):
        if is_leader(game.units[index]):
            game.queue[leaders] = index
            leaders += 1
    for index in rows(board, side):
        unit = game.units[index]
        rolls = holds_ground(unit) and not kind_of(board, unit).observer
        if not rolls or _near_leader(board, game, unit, leaders, COMMAND_RADIUS):
            continue
        die = roll(game.dice)
        if die <= 3:
            unit.out_of_command, unit.in_position = True, False
            if unit.partner != NONE:
                game.units[unit.partner].out_of_command = True
            tell(game, owner(board, side), What.OUT_OF_COMMAND, index, die, 0, 0)


@rule
def freeze_leaderless(board: Board, game: Game, side: int) -> None:
    """RUL-61: a company that has lost its commander moves only near the battalion's."""
    leaders = leaderless = 0
    for index in rows(board, side):
        unit = game.units[index]
        if unit.company == BATTALION and is_leader(unit):
            game.queue[leaders] = index
            leaders += 1
        elif unit.company > BATTALION and unit.points > 0 and unit.status == Status.DESTROYED:
            leaderless |= 1 << unit.company
    for index in rows(board, side):
        unit = game.units[index]
        if is_present(unit) and unit.company > BATTALION and leaderless >> unit.company & 1:
            unit.frozen = not _near_leader(board, game, unit, leaders, RALLY_RADIUS)
