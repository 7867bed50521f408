"""Checking that an optional rule could ask its question in a position."""

from ty_env.engine.hooks.decisions import question_fits
from ty_env.engine.records.codes import MAX_UNITS, NONE, Phase, Stage
from ty_env.engine.rules.moving.stacking import recount_all
from ty_env.notation.positions.check_decision import Decision, Role, check_stage, checked_decision
from ty_env.notation.positions.draft import DraftPosition

_ANY_COUNTER = Role("a counter", lambda board, unit: True)
_PAUSES: dict[int, Decision] = {
    Stage.SETUP_START: Decision((Phase.SETUP,)),
    Stage.SETUP_NEXT: Decision((Phase.SETUP,), "", "active anchor", _ANY_COUNTER),
    Stage.PLOTS_START: Decision((Phase.PLOT,)),
    Stage.PLAYER_TURN_START: Decision((Phase.PLOT, Phase.LAST_ATTACKS)),
    Stage.PHASE_END: Decision((Phase.FIRST_ATTACKS, Phase.LAST_ATTACKS, Phase.MOVE)),
    Stage.TURN_END: Decision((Phase.ARTILLERY,)),
}
"""What a question may break off, beside a decision."""
_AFTER_THE_PLOTS = (Stage.PLAYER_TURN_START, Stage.PHASE_END, Stage.TURN_END)


def check_question(draft: DraftPosition) -> None:
    flow, foreign = draft.game.flow, draft.is_foreign(draft.game.flow.to_act)
    if flow.stage != Stage.SPECIAL:
        if flow.question or flow.resume or flow.subject != NONE:
            raise draft.fault(("pending",), "question, subject and resume belong to the decision 'special'")
        return
    _check_broken_off(draft, foreign)
    if flow.subject != NONE and (foreign or flow.subject // MAX_UNITS != flow.to_act):
        raise draft.fault(("pending", "subject"), "must be a known unit of the side to act; name another")
    if flow.question and not foreign:
        recount_all(draft.board, draft.game)  # A question may turn on who shares a hex.
        if not question_fits(draft.board, draft.game, False):
            fault = "cannot be asked of this position; correct it or `subject`"
            raise draft.fault(("pending", "question"), fault)


def _check_broken_off(draft: DraftPosition, foreign: bool) -> None:
    """The stage that goes on after the answer must be sound too."""
    flow = draft.game.flow
    pause = _PAUSES.get(flow.resume)
    if not draft.board.packed or (foreign and not pause) or (pause and flow.phase not in pause.phases):
        raise draft.fault(("pending", "resume"), "no question can be asked here; correct it or `decision`")
    if flow.resume in _AFTER_THE_PLOTS and flow.first < 0:
        raise draft.fault(("first",), "missing; the order of play has been chosen by now")
    flow.stage = flow.resume
    check_stage(draft, pause or checked_decision(draft))
    flow.stage = Stage.SPECIAL
