"""Where Python enters the engine. Importing this module registers every entry with the linker."""

from ty_env.engine.actions import HEXES, is_legal
from ty_env.engine.dice import random_seed, seed_dice
from ty_env.engine.features.actions import write_actions
from ty_env.engine.features.rows import ActionRow, Cell, Globals, UnitRow
from ty_env.engine.features.situation import Scratch, fill_situation_without
from ty_env.engine.features.state import write_cells, write_globals, write_units
from ty_env.engine.features.threat_map import ThreatMap
from ty_env.engine.geometry import precompute
from ty_env.engine.jit import entry, parallel_entry, zero
from ty_env.engine.loop import batch, play, soak
from ty_env.engine.players.network import run_network, score_by_network
from ty_env.engine.players.rollout import simulate
from ty_env.engine.players.scripts import Script, score_actions
from ty_env.engine.players.seats import Seat, decide, play_seats, seed_seat, seed_seats
from ty_env.engine.records.addresses import BattleAddresses
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import NONE, Ending
from ty_env.engine.records.fields import Array
from ty_env.engine.records.game import Dice, Game
from ty_env.engine.records.network import network_at
from ty_env.engine.rules.moving.routes import plan_path
from ty_env.engine.rules.victory import finish
from ty_env.engine.secrets import redact, sample

__all__ = ["batch", "precompute", "run_network", "simulate", "soak"]


@entry
def start_game(board: Board, opening: Game, game: Game, seed: int, logging: bool) -> None:
    play.start(board, opening, game, seed, logging)


@entry
def apply_action(board: Board, game: Game, action: int) -> bool:
    """False, with the game unchanged, if the action is not legal."""
    if not is_legal(game, action):
        return False
    play.play(board, game, action)
    return True


@entry
def forfeit_game(game: Game, loser: int) -> None:
    finish(game, 1 - loser, Ending.FORFEIT)


@entry
def clone_game(board: Board, source: Game, target: Game, seed: int) -> None:
    """A seed other than NONE redraws the dice to come."""
    play.copy_game(board, source, target)
    target.logging = source.logging
    if seed != NONE:
        seed_dice(target.dice, seed)


@entry
def redact_game(board: Board, game: Game, side: int, view: Game) -> None:
    """Every byte of `view` is written, so it may be handed out whatever it held before."""
    zero(view)
    redact.redact(board, game, side, view)


@entry
def refresh_view(board: Board, game: Game, side: int, view: Game) -> None:
    """`redact_game` for scratch memory that no player gets: the parts that are not in use are not cleared."""
    redact.redact(board, game, side, view)


@entry
def sample_game(board: Board, view: Game, side: int, seed: int, game: Game) -> None:
    sample.sample(board, view, side, seed, game)


@entry
def restore_game(board: Board, game: Game) -> None:
    """Derive the rest from a game's facts. It trusts them, so they must have been checked."""
    sample.restore(board, game)


@entry
def advance_game(board: Board, game: Game) -> None:
    play.advance(board, game)


@entry
def plan_route(board: Board, game: Game, hex: int, trial: Game) -> int:
    """The cost of the active unit's move to a listed hex. `trial.path` gets the steps."""
    play.copy_game(board, game, trial)
    plan_path(board, trial, trial.units[trial.flow.active], hex)
    for place in range(game.legal_count):
        if game.legal[place] == HEXES + hex:
            return game.costs[place] >> 3
    return NONE


@entry
def seed_rng(dice: Dice, seed: int) -> None:
    seed_dice(dice, seed)


@entry
def reseed_seat(seat: Seat, seed: int) -> None:
    seed_seat(seat, seed)


@entry
def observe(
    board: Board,
    view: Game,
    side: int,
    threat_map: ThreatMap,
    scratch: Scratch,
    globals_: Array[Globals],
    units: Array[UnitRow],
    unread: int,
) -> None:
    """Also readies the scratch memory for `observe_actions` and `observe_cells`. `unread` has `Part` bits."""
    fill_situation_without(board, view, side, threat_map, scratch.situation, unread)
    write_globals(board, view, scratch.situation, globals_[0])
    write_units(board, view, scratch.situation, threat_map, units, 0, len(units) // 2)


@entry
def observe_actions(
    board: Board, view: Game, threat_map: ThreatMap, scratch: Scratch, out: Array[ActionRow]
) -> None:
    write_actions(board, view, threat_map, scratch, out, 0)


@entry
def observe_cells(
    board: Board, view: Game, threat_map: ThreatMap, scratch: Scratch, cells: Array[Cell], width: int
) -> None:
    write_cells(board, view, scratch.situation, threat_map, cells, width)


@entry
def seat_action(board: Board, view: Game, seat: Seat, threat_map: ThreatMap, scratch: Scratch) -> int:
    return decide(board, view, seat.script, seat, threat_map, scratch)


@parallel_entry
def play_out(
    battle: BattleAddresses,
    game: Game,
    seats: Array[Seat],
    threat_maps: Array[ThreatMap],
    scratch: Scratch,
    seed: int,
) -> int:
    """Finish a game and count its decisions. A seed other than NONE redraws all chance."""
    if seed != NONE:
        seed_seats(seats, seed)
        seed_dice(game.dice, random_seed(seats[0].rng))
    game.logging = False
    return play_seats(battle, game, seats, threat_maps, scratch, NONE, 0)


@entry
def script_scores(board: Board, view: Game, script: Script, threat_map: ThreatMap, scratch: Scratch) -> None:
    """The logits of the script's network, if it has one."""
    if script.network != 0:
        score_by_network(board, view, view.flow.to_act, network_at(script.network), threat_map, scratch)
    else:
        score_actions(board, view, script, threat_map, scratch)
