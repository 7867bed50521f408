"""One simulation of a search: try an action in a game that fits the view, play on by script, and judge."""

from typing import Annotated

from ty_env.engine.dice import random_seed
from ty_env.engine.features.rows import Globals
from ty_env.engine.features.situation import Scratch, fill_situation
from ty_env.engine.features.state import write_globals
from ty_env.engine.features.threat_map import ThreatMap
from ty_env.engine.jit import copy, entry
from ty_env.engine.loop.play import play
from ty_env.engine.players.seats import Seat, pair_dice, play_seats, seed_seats
from ty_env.engine.records.addresses import BattleAddresses, board_at
from ty_env.engine.records.fields import Array, record
from ty_env.engine.records.game import Game
from ty_env.engine.rules.victory import is_over
from ty_env.engine.secrets.redact import redact
from ty_env.engine.secrets.sample import sample


@record
class Rollout:
    game: Game
    seats: Annotated[Array[Seat], 2]
    standing: Globals
    """Of the side that searches, where the simulation stopped."""


@entry
def simulate(
    battle: BattleAddresses,
    view: Game,
    action: int,
    seed: int,
    last_turn: int,
    threat_maps: Array[ThreatMap],
    scratch: Scratch,
    rollout: Rollout,
) -> None:
    """Play to the searcher's first decision after `last_turn`.

    Simulations with one seed share their secrets, and their luck for as long as their games stay alike, so
    that the difference between them is mostly the difference between their actions.
    """
    board, game, side = board_at(battle.board), rollout.game, view.flow.to_act
    sample(board, view, side, seed, game)
    seed_seats(rollout.seats, random_seed(game.dice))
    game.dice.paired = rollout.seats[0].rng.paired = True
    copy(rollout.seats[1].rng, rollout.seats[0].rng)
    pair_dice(game, rollout.seats[side])
    play(board, game, action)
    play_seats(battle, game, rollout.seats, threat_maps, scratch, side, last_turn)
    if not is_over(game):
        redact(board, game, side, scratch.redacted)
        fill_situation(board, scratch.redacted, side, threat_maps[side], scratch.situation)
        write_globals(board, scratch.redacted, scratch.situation, rollout.standing)
