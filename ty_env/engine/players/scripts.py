"""How a script comes to an action."""

from enum import IntEnum

from ty_env.engine.actions import Verb
from ty_env.engine.dice import pick, random_share
from ty_env.engine.features.actions import write_actions
from ty_env.engine.features.situation import Scratch, fill_situation
from ty_env.engine.features.threat_map import ThreatMap
from ty_env.engine.hooks.features import on_scored
from ty_env.engine.jit import inline, rule
from ty_env.engine.loop.questions import is_pack_verb
from ty_env.engine.players.doctrine import score_by_doctrine
from ty_env.engine.players.greedy import score_greedily
from ty_env.engine.players.weights import Weights
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import Stage
from ty_env.engine.records.fields import F64, I64, record
from ty_env.engine.records.game import Dice, Game

EVERY_STAGE = -1


class Method(IntEnum):
    RANDOM = 0
    GREEDY = 1
    DOCTRINE = 2


@record
class Script:
    method: Method
    noise: F64
    """The most that chance adds to a score, which breaks ties and varies the games."""
    attacking: Weights
    defending: Weights
    stages: I64
    """The decisions that it makes, as bits by `Stage`. A delegate leaves the others to its caller."""
    pack_orders: bool
    """A delegate also decides whether to give an order that a pack adds to any other decision."""


@inline
def has_stage(script: Script, game: Game) -> bool:
    return script.stages >> game.flow.stage & 1 != 0


@rule
def score_actions(board: Board, view: Game, script: Script, threat_map: ThreatMap, scratch: Scratch) -> None:
    """Fill `scratch.scores` for the side to act, whose view this is."""
    fill_situation(board, view, view.flow.to_act, threat_map, scratch.situation)
    write_actions(board, view, threat_map, scratch, scratch.rows, 0)
    if script.method == Method.GREEDY:
        score_greedily(board, view, scratch)
    else:
        score_by_doctrine(board, view, script.attacking, script.defending, scratch)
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
def choose_in_view(
    board: Board, view: Game, script: Script, threat_map: ThreatMap, scratch: Scratch, dice: Dice
) -> int:
    """A delegate that picks the order of units never ends the phase, so that its owner can use them all."""
    delegated = script.stages != EVERY_STAGE and has_stage(script, view)
    first = int(delegated and view.legal[0] == Verb.END_PHASE)
    if script.method == Method.RANDOM:
        return view.legal[first + pick(dice, view.legal_count - first)]
    score_actions(board, view, script, threat_map, scratch)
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
