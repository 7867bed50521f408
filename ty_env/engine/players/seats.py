"""A compiled player, and the one loop that plays a game between two of them."""

from typing import Annotated

from ty_env.engine.actions import DIRECTIONS, Verb
from ty_env.engine.dice import LOW, pick, random_seed, seed_dice, sync_dice
from ty_env.engine.features.situation import Scratch
from ty_env.engine.features.threat_map import ThreatMap
from ty_env.engine.jit import inline, rule
from ty_env.engine.loop.play import play
from ty_env.engine.loop.questions import is_pack_verb
from ty_env.engine.players.drawing import GUMBEL_STEP, drawn_place
from ty_env.engine.players.network import INFINITY, score_by_network
from ty_env.engine.players.platoons.records import Command, Maps
from ty_env.engine.players.platoons.roster import forget_orders
from ty_env.engine.players.platoons.routes import forget_maps
from ty_env.engine.players.scripts import (
    EVERY_STAGE,
    Method,
    OrderSource,
    Script,
    best_action,
    has_stage,
    score_actions,
    score_by_platoon,
)
from ty_env.engine.records.addresses import BattleAddresses, board_at
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import NONE, Phase, Stage
from ty_env.engine.records.fields import I64, Array, record
from ty_env.engine.records.game import Dice, Flow, Game
from ty_env.engine.records.network import network_at
from ty_env.engine.rules.victory import is_over
from ty_env.engine.secrets.redact import redact

DELEGABLE = {
    "setup": (Stage.ENTRY_EDGE, Stage.WORKS, Stage.GROUP, Stage.ANCHOR, Stage.PLACE, Stage.PLACE_FACING),
    "unit_order": (Stage.FIRER, Stage.ACTIVATE),
    "facing": (Stage.PLACE_FACING, Stage.FACING),
    "reaction": (Stage.REACT, Stage.REACT_TARGET),
    "artillery": (
        *(Stage.OBSERVER, Stage.PLOT, Stage.COPPERHEAD),
        *(Stage.SALVO, Stage.FASCAM_DIRECTION, Stage.SUBSTITUTE, Stage.DUMMY_CLASS),
    ),
    "special": (Stage.SPECIAL,),
}
MOMENTS = 9
"""In a turn: set-up, plots, the three phases of each player-turn, and artillery."""


@record
class Seat:
    """One side's compiled player: how it plays, and all that it carries from one decision to the next."""

    script: Script
    rng: Dice
    gumbel_counter: I64
    """For the network's draws."""
    decisions: I64
    delegated: I64
    """Of its decisions since it was seeded, those that the script made for the network."""
    commands: Annotated[Array[Command], 2]
    """The standing orders, by side, since one player may be shown both sides' views."""
    maps: Maps


@rule
def clear_orders(seat: Seat) -> None:
    """For a new game."""
    forget_orders(seat.commands[0])
    forget_orders(seat.commands[1])
    forget_maps(seat.maps)


@rule
def seed_seat(seat: Seat, seed: int) -> None:
    """Ready a seat for a new game."""
    clear_orders(seat)
    seed_dice(seat.rng, seed)
    seat.gumbel_counter = seed & LOW
    seat.decisions = seat.delegated = 0


@rule
def seed_seats(seats: Array[Seat], seed: int) -> None:
    seed_seat(seats[0], seed)
    seed_seat(seats[1], random_seed(seats[0].rng))


@inline
def judges_pack_orders(board: Board, game: Game, script: Script) -> bool:
    """Whether some legal actions are a pack's orders, which only this script may give."""
    if script.pack_orders and board.packed and game.flow.stage != Stage.SPECIAL:
        for place in range(min(game.legal_count, DIRECTIONS)):
            if is_pack_verb(game.legal[place]):
                return True
    return False


@inline
def has_say(board: Board, game: Game, script: Script) -> bool:
    return has_stage(script, game) or judges_pack_orders(board, game, script)


@inline
def _choose(
    board: Board, view: Game, script: Script, seat: Seat, threat_map: ThreatMap, scratch: Scratch
) -> int:
    """A delegate that picks the order of units never ends the phase, so that its owner can use them all."""
    delegated = script.stages != EVERY_STAGE and has_stage(script, view)
    first = int(delegated and view.legal[0] == Verb.END_PHASE)
    if script.method == Method.RANDOM:
        return view.legal[first + pick(seat.rng, view.legal_count - first)]
    if script.orders == OrderSource.NONE:
        score_actions(board, view, script, threat_map, scratch)
    else:
        command = seat.commands[view.flow.to_act]
        score_by_platoon(board, view, script, command, threat_map, seat.maps, scratch, seat.rng)
    return best_action(view, script, first, scratch, seat.rng)


@inline
def _ask_network(
    board: Board, view: Game, script: Script, seat: Seat, threat_map: ThreatMap, scratch: Scratch
) -> int:
    score_by_network(board, view, view.flow.to_act, network_at(script.network), threat_map, scratch)
    for place in range(view.legal_count if judges_pack_orders(board, view, script) else 0):
        if is_pack_verb(view.legal[place]):
            scratch.scores[place] = -INFINITY
    temperature = 1.0 if script.drawn_stages >> view.flow.stage & 1 else script.temperature
    place = drawn_place(view.legal_count, temperature, seat.gumbel_counter, scratch)
    if temperature > 0:
        seat.gumbel_counter = seat.gumbel_counter + view.legal_count * GUMBEL_STEP & LOW
    return view.legal[place]


@rule
def decide(
    board: Board, view: Game, script: Script, seat: Seat, threat_map: ThreatMap, scratch: Scratch
) -> int:
    """What a script plays from this seat, or NONE if it leaves the decision to the caller."""
    if has_say(board, view, script):
        action = _choose(board, view, script, seat, threat_map, scratch)
        if has_stage(script, view) or is_pack_verb(action):
            seat.decisions += 1
            seat.delegated += int(script.network != 0)
            return action
    if script.network == 0:
        return NONE
    seat.decisions += 1
    return _ask_network(board, view, script, seat, threat_map, scratch)


@rule
def next_action(
    battle: BattleAddresses, game: Game, script: Script, seat: Seat, threat_map: ThreatMap, scratch: Scratch
) -> int:
    """`decide` in the true game. `random` looks only at the legal actions, which are no secret."""
    board, side, view = board_at(battle.board), game.flow.to_act, game
    if script.network != 0 or (script.method != Method.RANDOM and has_say(board, game, script)):
        view = scratch.redacted
        redact(board, game, side, view)
    return decide(board_at(battle.known_boards[side]), view, script, seat, threat_map, scratch)


@rule
def pair_dice(game: Game, seat: Seat) -> None:
    """Paired dice roll alike on the same occasion: the same decision about the same unit."""
    flow = game.flow
    done = game.sides[flow.phasing].plot_count << 2 | flow.salvoes_fired
    if flow.active != NONE:
        done = game.units[flow.active].spent
    occasion = flow.active + 1 << 20 | flow.reactor + 1 << 10 | done
    sync_dice(game.dice, flow, occasion)
    sync_dice(seat.rng, flow, occasion)
    seat.gumbel_counter = (seat.rng.count ^ seat.rng.key) & LOW


@inline
def moment_of(flow: Flow) -> int:
    """The phases of a game, numbered in the order of play."""
    first_is_done = flow.phase >= Phase.ARTILLERY or (flow.phase > Phase.PLOT and flow.phasing != flow.first)
    return MOMENTS * flow.turn + flow.phase + 3 * int(first_is_done)


@rule
def play_seats(
    battle: BattleAddresses,
    game: Game,
    seats: Array[Seat],
    threat_maps: Array[ThreatMap],
    scratch: Scratch,
    until_side: int,
    last_moment: int,
) -> int:
    """Play until the game ends or a seat leaves a decision to the caller, and count the decisions.

    Unless `until_side` is NONE, play also stops at that side's first decision after `last_moment`.
    """
    decisions = 0
    while not is_over(game) and (game.flow.to_act != until_side or moment_of(game.flow) <= last_moment):
        seat = seats[game.flow.to_act]
        if game.dice.paired:
            pair_dice(game, seat)
        action = next_action(battle, game, seat.script, seat, threat_maps[game.flow.to_act], scratch)
        if action == NONE:
            break
        play(board_at(battle.board), game, action)
        decisions += 1
    return decisions
