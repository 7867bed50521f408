"""How likely a shot is to tell."""

from ty_env.engine.hooks.fire import BY_THE_TABLE, Chances, adjust_chances, replace_chances
from ty_env.engine.jit import inline, precomputes, rule
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import COLUMNS, NONE, Category, Result, Weapon
from ty_env.engine.records.game import Game, Unit
from ty_env.engine.rules.combat.odds import shot_column
from ty_env.engine.units import is_weakened


@precomputes
def count_faces(board: Board) -> None:
    for column in range(COLUMNS):
        kills = vehicles = troops = 0
        for face in range(6):
            result = board.table[face][column]
            kills += int(result == Result.X)
            vehicles += int(result & (Result.X | Result.D) != 0)
            troops += int(result & (Result.X | Result.P) != 0)
        board.kill_faces[column] = kills
        board.harm_faces[0][column], board.harm_faces[1][column] = vehicles, troops


@inline
def column_chances(board: Board, category: int, column: int) -> Chances:
    """Of an X, and of any effect, on a unit of this category."""
    if column == NONE:
        return 0.0, 0.0
    chances = replace_chances(board, category, column, BY_THE_TABLE)
    if chances[0] >= 0:
        return chances
    kills = board.kill_faces[column]
    harms = kills if category > Category.TROOP else board.harm_faces[category][column]
    return kills / 6, harms / 6


@rule
def shot_chances(board: Board, game: Game, firer: Unit, weapon: int, index: int) -> Chances:
    """Of destroying a unit, and of any effect on it."""
    target, column = game.units[index], shot_column(board, game, firer, weapon, index)
    if column == NONE:
        return 0.0, 0.0
    chances = (0.5, 0.5) if weapon == Weapon.FLAK else column_chances(board, target.category, column)
    kill, harm = adjust_chances(board, game, firer, weapon, index, chances)
    return harm if is_weakened(target) else kill, harm
