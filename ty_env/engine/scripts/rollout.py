"""One simulation of a search: try an action in a game that fits the view, play on by script, and judge."""

from ty_env.engine.compiler import rule
from ty_env.engine.dice import keep_in_step, random_seed, seed_dice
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


@rule
def _share_luck(trial: Trial) -> None:
    """An occasion is the same decision about the same unit, in any simulation."""
    game, flow = trial.game, trial.game.flow
    done = game.sides[flow.phasing].plot_count << 2 | flow.salvoes_fired
    if flow.active != NONE:
        done = game.units[flow.active].spent
    occasion = flow.active + 1 << 20 | flow.reactor + 1 << 10 | done
    keep_in_step(game.dice, flow, occasion)
    keep_in_step(trial.whims, flow, occasion)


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
    seed_dice(trial.whims, random_seed(game.dice))
    game.dice.paired = trial.whims.paired = True
    _share_luck(trial)
    play(board, game, action)
    while not is_over(game) and (game.flow.turn <= last_turn or game.flow.to_act != side):
        _share_luck(trial)
        play(board, game, choose(board, game, script, charts[game.flow.to_act], desk, trial.whims, False))
    if not is_over(game):
        redact(board, game, side, desk.redacted)
        size_up(board, desk.redacted, side, charts[side], desk.situation)
        write_globals(board, desk.redacted, desk.situation, trial.standing)
