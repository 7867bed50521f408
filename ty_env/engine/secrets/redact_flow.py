"""Where play stands, as one side knows it. While the enemy decides, play seems to stand still."""

from ty_env.engine.jit import copy_visible, inline, rule, zero
from ty_env.engine.loop.questions import drop_question
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import NONE, Phase, Stage, Status
from ty_env.engine.records.game import Flow, Game
from ty_env.engine.records.visibility import Viewer
from ty_env.engine.rules.combat.plots import has_battery_free, may_observe
from ty_env.engine.units import handle_index, rows


@inline
def by_handle(game: Game, side: int, index: int) -> int:
    """Where a side's view has a unit."""
    return index if index == NONE or game.units[index].side == side else handle_index(game, index)


@rule
def redact_flow(board: Board, game: Game, side: int, view: Game) -> None:
    """The view's units must be in place."""
    true, flow = game.flow, view.flow
    phasing, waiting = true.phasing == side, true.to_act == 1 - side
    copy_visible(
        flow, true, Viewer.ENEMY | Viewer.PHASING * int(phasing) | Viewer.DECIDING * int(not waiting)
    )
    for place in range(flow.barrage_count, len(flow.barrages)):
        zero(flow.barrages[place])
    for place in range(flow.shot_count):
        copy_visible(view.shots[place], game.shots[place], Viewer.ENEMY)
        view.shots[place].firer = by_handle(game, side, game.shots[place].firer)
    flow.mover_partner = by_handle(game, side, flow.mover_partner)
    if flow.mover_partner != NONE and view.units[flow.mover_partner].status == Status.UNKNOWN:
        flow.mover_partner = NONE
    if phasing:
        flow.landing_tank = by_handle(game, side, flow.landing_tank)
    else:
        flow.anchor = flow.destination = flow.landing_observer = flow.landing_tank = NONE
        flow.landing = true.landing if true.landing_seen else NONE
    if waiting:
        _hide_deliberation(board, game, side, view)
    else:
        flow.active = by_handle(game, side, flow.active)


@rule
def _hide_deliberation(board: Board, game: Game, side: int, view: Game) -> None:
    true, flow = game.flow, view.flow
    flow.reactor = flow.subject = flow.active = flow.heading = flow.air_attack = NONE
    placing = flow.resume == Stage.SETUP_NEXT and flow.to_act == flow.phasing
    if flow.stage == Stage.SPECIAL and (flow.resume < Stage.OVER or placing):
        drop_question(flow)
        zero(flow.pending)
    if flow.stage == Stage.REACT_TARGET:
        flow.stage = Stage.REACT
    in_sight = flow.stage == Stage.REACT
    if flow.stage == Stage.MOVE or flow.stage == Stage.FACING:
        mover = view.units[by_handle(game, side, true.active)]
        in_sight = mover.moved and mover.status != Status.UNKNOWN
    if in_sight:
        flow.active, flow.stepped = by_handle(game, side, true.active), true.stepped
        flow.heading, flow.air_attack = true.heading, true.air_attack
    elif flow.stage != Stage.SPECIAL:
        blur_stage(board, game, side, flow)


@rule
def _plots_next(board: Board, game: Game, side: int) -> bool:
    """Whether the side may have something to plot once its enemy has plotted."""
    if side == board.attacker:
        return False
    if board.packs.illumination or board.packs.improved_positions:  # These need no observer.
        return game.sides[side].orders.batteries > 0
    for index in rows(board, side):
        if may_observe(board, game.units[index]):
            return has_battery_free(game, side)
    return False


@rule
def blur_stage(board: Board, game: Game, side: int, flow: Flow) -> None:
    """Enemy decisions with nothing to be seen between them look like one."""
    if flow.phase == Phase.SETUP and flow.stage != Stage.ENTRY_EDGE:
        flow.stage = Stage.PLACE
    elif flow.phase == Phase.PLOT and flow.stage != Stage.ORDER:
        # An enemy without an observer would go straight on to choose the order of play.
        chooses = flow.initiative != side and not _plots_next(board, game, side)
        flow.stage = Stage.ORDER if chooses else Stage.OBSERVER
    elif flow.phase == Phase.MOVE:
        flow.stage = Stage.ACTIVATE
    elif flow.stage == Stage.TARGET:
        flow.stage = Stage.FIRER
    elif flow.phase == Phase.ARTILLERY and flow.phasing != side:
        flow.stage, flow.salvo = Stage.SALVO, NONE
