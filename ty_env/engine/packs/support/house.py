"""The house rules' artillery: when it lands, and its dice."""

from ty_env.engine.events import Cause
from ty_env.engine.hooks.artillery import adjust_lifting, adjust_shelling, lands_early, on_covered
from ty_env.engine.hooks.movement import resolve_mines
from ty_env.engine.hooks.secrets import on_sample
from ty_env.engine.jit import extends
from ty_env.engine.packs.gunnery.pools import DIE_LESS_ONE, ONE_DIE, TWO_DICE
from ty_env.engine.packs.support.records import Tokens
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import NONE, Category, Mark, Phase, Result, Salvo, Terrain
from ty_env.engine.records.game import Game
from ty_env.engine.rules.combat.odds import is_entrenched
from ty_env.engine.rules.combat.results import apply_result, roll_result
from ty_env.engine.tokens import add_token, find_token, take_token
from ty_env.engine.units import kind_of


@extends(lands_early, "artillery_timing")
def land_after_own_turn(board: Board, early: bool) -> bool:
    """HOUSE-7."""
    return True


@extends(on_covered, "artillery_timing")
def note_whose_fire(board: Board, game: Game, hex: int, mark: int) -> None:
    side = game.flow.phasing
    if mark & (Mark.SMOKE | Mark.BARRAGE) and find_token(game, Tokens.SHELLED, hex, side) == NONE:
        add_token(game, Tokens.SHELLED, hex, side, 0, False)


@extends(adjust_lifting, "artillery_timing")
def lift_own_fire(board: Board, game: Game, hex: int, marks: int) -> int:
    """ARTY-8: smoke and barrages last until their own side's missions next land."""
    if marks:
        take_token(game, Tokens.SHELLED, hex, game.flow.phasing)
    return 0 if marks and find_token(game, Tokens.SHELLED, hex, NONE) != NONE else marks


@extends(on_sample, "artillery_timing")
def forget_landed_plots(board: Board, game: Game, enemy: int) -> None:
    if game.flow.phase > Phase.PLOT and game.flow.first == enemy != game.flow.phasing:
        game.sides[enemy].plot_count = 0


@extends(adjust_shelling, "artillery_dice")
def shell_with_dice(board: Board, game: Game, category: int, hex: int, salvo: int, column: int) -> int:
    """HOUSE-6."""
    if salvo == Salvo.ICMDP:
        return NONE if board.hexes[hex].cover else ONE_DIE if category == Category.VEHICLE else TWO_DICE
    sheltered = board.hexes[hex].terrain == Terrain.TOWN or is_entrenched(game, category, hex)
    return DIE_LESS_ONE if category == Category.VEHICLE or sheltered else ONE_DIE


@extends(resolve_mines, "artillery_dice")
def mine_with_dice(board: Board, game: Game, index: int, done: bool) -> bool:
    """HOUSE-6: what would only pin a troop damages a vehicle."""
    if done or kind_of(board, game.units[index]).roller:
        return done
    result = roll_result(board, game, index, Cause.MINES, ONE_DIE)
    apply_result(board, game, index, Result.DP if result == Result.P else result)
    return True
