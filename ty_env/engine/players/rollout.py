"""One simulation of a search: try an action in a game that fits the view, play on, and judge."""

from typing import Annotated

from ty_env.engine.dice import random_seed
from ty_env.engine.features.situation import Scratch, fill_situation
from ty_env.engine.features.state import write_globals
from ty_env.engine.features.threat_map import ThreatMap
from ty_env.engine.jit import copy, entry
from ty_env.engine.loop.play import play
from ty_env.engine.players.network import network_value, read_position
from ty_env.engine.players.seats import Seat, pair_dice, play_seats, seed_seats
from ty_env.engine.records.addresses import BattleAddresses, board_at
from ty_env.engine.records.codes import NONE
from ty_env.engine.records.fields import F64, I64, Array, record
from ty_env.engine.records.game import Game
from ty_env.engine.records.network import network_at
from ty_env.engine.rules.victory import is_over
from ty_env.engine.secrets.redact import redact
from ty_env.engine.secrets.sample import sample

MAX_STOPS = 8


@record
class Rollout:
    game: Game
    seats: Annotated[Array[Seat], 2]
    stop_count: I64
    stops: Annotated[Array[I64], MAX_STOPS]
    """Play pauses at the searcher's first decision after each of these moments."""
    values: Annotated[Array[F64], MAX_STOPS]
    """At each stop, the searcher's result if the game is over, or else its network's value."""


@entry
def simulate(
    battle: BattleAddresses,
    view: Game,
    action: int,
    seed: int,
    threat_maps: Array[ThreatMap],
    scratch: Scratch,
    rollout: Rollout,
) -> None:
    """Play to the last stop. Unless the game ends, `scratch` has the searcher's view and globals there.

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
    network = rollout.seats[side].script.network
    for stop in range(rollout.stop_count):
        play_seats(battle, game, rollout.seats, threat_maps, scratch, side, rollout.stops[stop])
        if is_over(game):
            rollout.values[stop] = 0.0 if game.flow.winner == NONE else 2.0 * (game.flow.winner == side) - 1
            continue
        redact(board, game, side, scratch.redacted)
        if network != 0:
            read_position(board, scratch.redacted, side, network_at(network), threat_maps[side], scratch)
            rollout.values[stop] = min(max(network_value(network_at(network), scratch), -1.0), 1.0)
        else:
            fill_situation(board, scratch.redacted, side, threat_maps[side], scratch.situation)
            write_globals(board, scratch.redacted, scratch.situation, scratch.globals)
