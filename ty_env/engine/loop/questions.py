"""Decisions that optional rules add: a question breaks off a stage, which goes on after the answer."""

from ty_env.engine.jit import inline, rule
from ty_env.engine.records.codes import NONE, Stage
from ty_env.engine.records.game import Flow, Game
from ty_env.engine.records.packs import CHOICES, FIRST_VERB, MOST_CHOICES

PAUSES = (
    *(Stage.SETUP_START, Stage.SETUP_NEXT, Stage.PLOTS_START),
    *(Stage.PLAYER_TURN_START, Stage.PHASE_END, Stage.TURN_END),
)
"""The stages before which either side may be asked, in the open. Within a decision, only its owner may."""
PAUSE_BITS = sum(1 << stage for stage in PAUSES)


@rule
def ask_question(game: Game, side: int, question: int, subject: int) -> None:
    """`subject` is one of that side's units, or NONE. While another question is open, this does nothing."""
    flow = game.flow
    if flow.stage != Stage.SPECIAL and flow.stage != Stage.OVER:
        flow.resume, flow.stage = flow.stage, Stage.SPECIAL
        flow.to_act, flow.question, flow.subject = side, question, subject


@inline
def drop_question(flow: Flow) -> None:
    flow.stage, flow.resume = flow.resume, Stage.ENTRY_EDGE
    flow.question, flow.subject = 0, NONE


@inline
def is_pack_verb(action: int) -> bool:
    return FIRST_VERB <= action < CHOICES + MOST_CHOICES
