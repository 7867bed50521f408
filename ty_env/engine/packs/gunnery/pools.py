"""HOUSE-1, HOUSE-2: dice pools. They are further columns, after those of the combat table."""

from ty_env.engine.dice import roll
from ty_env.engine.events import What, report
from ty_env.engine.hooks.fire import Chances, adjust_odds, replace_chances, replace_result
from ty_env.engine.jit import extends, inline, rule
from ty_env.engine.records.board import Board, Kind
from ty_env.engine.records.codes import COLUMNS, NONE, Category, Result
from ty_env.engine.records.game import Game
from ty_env.engine.rules.combat.odds import WHOLE

DIE_LESS_TWO, DIE_LESS_ONE, ONE_DIE, TWO_DICE = range(COLUMNS, COLUMNS + 4)
SIX_DICE = ONE_DIE + 5
GUIDED = SIX_DICE + 1
"""FEW-17: no pool, but X on a total of 5 or more with two dice."""
GUIDED_KILL, GUIDED_CHANCE = 5, 30 / 36

_GRID = """
    1aabbbbbbbbb 21aaaaabbbbb 311aaaaaaaab 4211aaaaaaaa 52111aaaaaaa 632111aaaaaa
    6321111aaaaa 64221111aaaa 643211111aaa 6532211111aa 65322111111a 664322111111
    664322111111 664322211111 665332211111 665432221111 665432221111 666433222111
    666433222111 666543222211 666543322211 666543322221 666543322221 666644332222
    666654332222 666654332222 666654333222 666654433222 666654433222 666665433322
"""
"""A word for each attack from 1 to 30, and a letter for each defense from 1 to 12."""
LADDER = "ba123456"
GRID_ROWS = tuple(sum(LADDER.index(c) << 3 * at for at, c in enumerate(row)) for row in _GRID.split())
MOST_ATTACK, MOST_DEFENSE = 30, 12
ATTACK_TERMS, DEFENSE_TERMS = (1, 1, 1, 1, 3, 2, 3, 4, 5), (4, 3, 2, 1, 2, 1, 1, 1, 1)
"""Of the combat table's columns."""


@inline
def pool_column(attack: int, defense: int) -> int:
    """For whole factors."""
    row = GRID_ROWS[min(max(attack, 1), MOST_ATTACK) - 1]
    return DIE_LESS_TWO + (row >> 3 * (min(max(defense, 1), MOST_DEFENSE) - 1) & 7)


@inline
def fixed_column(board: Board, column: int) -> int:
    """What an attack at fixed odds is rolled on."""
    if board.packs.dice_pool and 0 <= column < COLUMNS:
        return pool_column(ATTACK_TERMS[column], DEFENSE_TERMS[column])
    return column


@rule
def shifted(column: int, shift: int) -> int:
    """Along the table or the ladder, whichever holds the column. NONE below the bottom."""
    if not 0 <= column < GUIDED:
        return column
    lowest, highest = (0, COLUMNS - 1) if column < COLUMNS else (DIE_LESS_TWO, SIX_DICE)
    return min(column + shift, highest) if column + shift >= lowest else NONE


@extends(adjust_odds, "dice_pool")
def column_by_pool(board: Board, attack: int, defense: int, target: Kind, shift: int, column: int) -> int:
    if attack == 0:
        return NONE
    pool = shifted(pool_column(attack // WHOLE, defense), shift)
    if pool == NONE and board.options.weak_shots:
        return DIE_LESS_TWO
    return min(pool, ONE_DIE) if target.category == Category.HELICOPTER else pool


@inline
def _dice_in(column: int) -> int:
    return 2 if column == GUIDED else max(column - ONE_DIE, 0) + 1


@rule
def throw(game: Game, column: int) -> int:
    """The dice of an attack, three bits each, the first lowest."""
    dice = 0
    for place in range(_dice_in(column)):
        dice |= roll(game.dice) << 3 * place
    return dice


@rule
def _score(column: int, dice: int) -> int:
    if column == GUIDED:
        return (dice & 7) + (dice >> 3 & 7)
    best = 1
    for place in range(_dice_in(column)):
        best = max(best, dice >> 3 * place & 7)
    return best


@rule
def read(board: Board, column: int, dice: int) -> int:
    """The `Result` of a throw. Read on a smaller pool, only its first dice count."""
    if column == NONE:
        return Result.MISS
    score = _score(column, dice)
    if column < COLUMNS:
        return board.table[score - 1][column]
    if column == GUIDED:
        return Result.X if score >= GUIDED_KILL else Result.MISS
    score -= max(ONE_DIE - column, 0)
    return Result.X if score == 6 else Result.DP if score == 5 else Result.P if score == 4 else Result.MISS


@rule
def read_and_report(board: Board, game: Game, index: int, cause: int, column: int, dice: int) -> int:
    """The log has the best die of a pool."""
    result = read(board, column, dice)
    report(board, game, What.ATTACKED, index, cause, column, 8 * _score(column, dice) + result)
    return result


@extends(replace_result)
def roll_a_pool(board: Board, game: Game, index: int, cause: int, column: int, result: int) -> int:
    column = fixed_column(board, column)
    if result != NONE or column < COLUMNS:
        return result
    return read_and_report(board, game, index, cause, column, throw(game, column))


@rule
def _chance_of(column: int, score: int) -> float:
    """Of this score or better."""
    failing, fails = min(score - 1 + max(ONE_DIE - column, 0), 6) / 6, 1.0
    for _ in range(_dice_in(column)):
        fails *= failing
    return 1 - fails


@rule
def _pool_chances(category: int, column: int) -> Chances:
    if column == GUIDED:
        return GUIDED_CHANCE, GUIDED_CHANCE
    least = 4 if category == Category.TROOP else 6 if category == Category.HELICOPTER else 5
    return _chance_of(column, 6), _chance_of(column, least)


@extends(replace_chances)
def chances_by_pool(board: Board, category: int, column: int, chances: Chances) -> Chances:
    column = fixed_column(board, column)
    return _pool_chances(category, column) if column >= COLUMNS else chances
