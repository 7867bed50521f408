"""How a script comes to an action."""

from enum import IntEnum
from typing import Annotated

from ty_env.engine.dice import random_share
from ty_env.engine.features.actions import write_actions
from ty_env.engine.features.situation import Scratch, fill_situation, fill_situation_without
from ty_env.engine.features.state import write_globals
from ty_env.engine.features.threat_map import ThreatMap
from ty_env.engine.hooks.features import on_scored
from ty_env.engine.jit import inline, rule
from ty_env.engine.loop.questions import is_pack_verb
from ty_env.engine.players.doctrine import score_by_doctrine, takes_offensive
from ty_env.engine.players.greedy import UNREAD_BY_GREEDY, score_greedily
from ty_env.engine.players.platoons.executor import score_under_orders
from ty_env.engine.players.platoons.planner import give_orders, is_new_game
from ty_env.engine.players.platoons.records import Command, Maps
from ty_env.engine.players.platoons.roster import call_roll, forget_orders
from ty_env.engine.players.platoons.routes import forget_maps
from ty_env.engine.players.platoons.tactics import Tactics
from ty_env.engine.players.weights import Weights
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import Stage
from ty_env.engine.records.fields import F64, I64, Array, record
from ty_env.engine.records.game import Dice, Game

EVERY_STAGE = -1


class Method(IntEnum):
    RANDOM = 0
    GREEDY = 1
    DOCTRINE = 2


class OrderSource(IntEnum):
    """Where a script's platoons get their orders."""

    NONE = 0
    GIVEN = 1
    """From its caller, who writes them into the seat."""
    PLANNED = 2


@record
class Script:
    method: Method
    noise: F64
    """The most that chance adds to a score, which breaks ties and varies the games."""
    stages: I64
    """The decisions that it makes, as bits by `Stage`. A delegate leaves the others to its caller."""
    pack_orders: bool
    """A delegate also decides whether to give an order that a pack adds to any other decision."""
    orders: OrderSource
    network: I64
    """The address of a `Network`, or 0. It makes the decisions that the script would leave to its caller."""
    temperature: F64
    """The network's. At 0 it plays the first of its best actions."""
    drawn_stages: I64
    """The decisions in which the network's temperature is 1 instead, as bits by `Stage`."""
    attacking: Weights
    defending: Weights
    tactics: Annotated[Array[Tactics], 2]
    """With orders from anywhere, these stand in for the weights: the defender's, then the attacker's."""


@inline
def has_stage(script: Script, game: Game) -> bool:
    return script.stages >> game.flow.stage & 1 != 0


@rule
def score_actions(board: Board, view: Game, script: Script, threat_map: ThreatMap, scratch: Scratch) -> None:
    """Fill `scratch.scores` for the side to act, whose view this is."""
    unread = UNREAD_BY_GREEDY if script.method == Method.GREEDY else 0
    fill_situation_without(board, view, view.flow.to_act, threat_map, scratch.situation, unread)
    write_actions(board, view, threat_map, scratch, scratch.rows, 0)
    if script.method == Method.GREEDY:
        score_greedily(board, view, scratch)
    else:
        write_globals(board, view, scratch.situation, scratch.globals)
        weights = script.attacking if takes_offensive(scratch.globals) else script.defending
        score_by_doctrine(board, view, weights, scratch)
    _follow_packs(board, view, script, scratch)


@rule
def score_by_platoon(
    board: Board,
    view: Game,
    script: Script,
    command: Command,
    threat_map: ThreatMap,
    maps: Maps,
    scratch: Scratch,
    dice: Dice,
) -> None:
    """`score_actions` under standing orders. A planner first brings them up to date."""
    side, plans = view.flow.to_act, script.orders == OrderSource.PLANNED
    fill_situation(board, view, side, threat_map, scratch.situation)
    write_globals(board, view, scratch.situation, scratch.globals)
    tactics = script.tactics[int(takes_offensive(scratch.globals))]
    if plans and is_new_game(board, view, command):
        forget_orders(command)
        forget_maps(maps)
    call_roll(board, view, side, command)
    if plans:
        give_orders(board, view, tactics.plan, command, scratch, dice)
    score_under_orders(board, view, tactics, command, threat_map, maps, scratch)
    _follow_packs(board, view, script, scratch)


@rule
def _follow_packs(board: Board, view: Game, script: Script, scratch: Scratch) -> None:
    if board.packed:
        _follow_merit(view, script.method == Method.DOCTRINE, scratch)
    if script.method == Method.DOCTRINE:
        on_scored(board, view, scratch)


@inline
def _follow_merit(view: Game, uses_verbs: bool, scratch: Scratch) -> None:
    """A question gets the answer of most merit. A new verb comes before all else if it has any."""
    for place in range(view.legal_count):
        merit = float(scratch.rows[place].merit)
        if view.flow.stage == Stage.SPECIAL:
            scratch.scores[place] = 10.0 * merit
        elif is_pack_verb(view.legal[place]):
            scratch.scores[place] = 10.0 * merit + (1000.0 if uses_verbs and merit > 0 else -1e6)


@rule
def best_action(view: Game, script: Script, first: int, scratch: Scratch, dice: Dice) -> int:
    """By `scratch.scores` and the script's noise, among the legal actions from `first` on."""
    top = scratch.scores[first]
    for place in range(first, view.legal_count):
        top = max(top, scratch.scores[place])
    best, best_score = first, top - 1.0 - script.noise
    for place in range(first, view.legal_count):
        if scratch.scores[place] >= top - script.noise:
            score = scratch.scores[place] + script.noise * random_share(dice)
            if score > best_score:
                best, best_score = place, score
    return view.legal[best]
