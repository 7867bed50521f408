"""One simulation of a search: try an action in a game that fits the view, play on by script, and judge."""

from ty_env.engine.compiler import inline, rule
from ty_env.engine.dice import mix, random_seed, seed_dice
from ty_env.engine.features.chart import Chart
from ty_env.engine.features.rows import Globals
from ty_env.engine.features.situation import Desk, size_up
from ty_env.engine.features.state import write_globals
from ty_env.engine.play import play
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import NONE
from ty_env.engine.records.fields import Array, record
from ty_env.engine.records.game import Dice, Game
from ty_env.engine.rules.victory import is_over
from ty_env.engine.scripts.players import Script, choose
from ty_env.engine.secrets.redact import redact
from ty_env.engine.secrets.sample import sample


@record
class Trial:
    game: Game
    whims: Dice
    standing: Globals
    """Of the side that searches, where the simulation stopped."""


@inline
def _occasion(game: Game) -> int:
    """The same number for the same decision about the same unit, in any simulation."""
    flow = game.flow
    moment = mix(flow.turn << 16 | flow.phase << 12 | flow.phasing << 10 | flow.stage << 2 | flow.salvoes_fired)
    spent = game.units[flow.active].spent if flow.active != NONE else game.sides[flow.phasing].plot_count
    return mix(moment + (flow.active + 1 << 20 | flow.reactor + 1 << 10 | spent))


@rule
def roll_out(
    board: Board,
    view: Game,
    action: int,
    seed: int,
    last_turn: int,
    script: Script,
    charts: Array[Chart],
    desk: Desk,
    trial: Trial,
) -> None:
    """Play to the searcher's first decision after `last_turn`.

    Simulations with one seed share their secrets, and their luck for as long as their games stay alike, so
    that the difference between them is mostly the difference between their actions.
    """
    game, side = trial.game, view.flow.to_act
    sample(board, view, side, seed, game)
    game.dice.given[0] = trial.whims.given[0]
    seed_dice(trial.whims, random_seed(game.dice))
    game.dice.count = _occasion(game)
    play(board, game, action)
    while not is_over(game) and (game.flow.turn <= last_turn or game.flow.to_act != side):
        game.dice.count = trial.whims.count = _occasion(game)
        play(board, game, choose(board, game, script, charts[game.flow.to_act], desk, trial.whims, False))
    if not is_over(game):
        redact(board, game, side, desk.redacted)
        size_up(board, desk.redacted, side, charts[side], desk.situation)
        write_globals(board, desk.redacted, desk.situation, trial.standing)
