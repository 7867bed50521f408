"""How `doctrine` moves under terms for both sides."""

from ty_env.engine.actions import HEXES
from ty_env.engine.features.situation import Scratch
from ty_env.engine.hooks.features import on_scored
from ty_env.engine.jit import extends
from ty_env.engine.packs.operations.forces import can_be_overrun
from ty_env.engine.players.manoeuvre import ALWAYS, NEVER, must_leave
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import NONE, Stage, Work
from ty_env.engine.records.game import Game
from ty_env.engine.rules.setup import next_work
from ty_env.engine.units import kind_of, rows

FIRST_POINT, WHOLE_MOVE, LAST_STEP = 0.6, 1.0, 1.5
"""Scores for the first point made good, for a whole move toward an exit, and for reaching it."""


@extends(on_scored, "victory_points")
def score_progress(board: Board, view: Game, scratch: Scratch) -> None:
    """The weights count on a near deadline. In a long game, cover or a mined bridge would stop a column."""
    state, here = scratch.globals, scratch.rows[0]
    if view.flow.stage != Stage.MOVE or not board.terms.has_outcome or state.active_air:
        return
    leaves = must_leave(state)
    marches = state.attacker > 0 and state.aim_morale == 0 and here.threat == 0 and here.in_goal == 0
    pace = max(8 * float(state.active_movement), 1.0)
    for place in range(view.legal_count if leaves or marches else 0):
        row = scratch.rows[place]
        gain = 40 * (float(here.goal_distance) - row.goal_distance)
        if row.is_hex and (leaves or row.threat == 0):
            scratch.scores[place] += FIRST_POINT * min(max(gain, 0.0), 1.0)
        if row.is_hex and leaves:
            scratch.scores[place] += WHOLE_MOVE * gain / pace + LAST_STEP * int(
                gain > 0 and row.goal_distance == 0
            )


@extends(on_scored, "timetable")
def seek_overrun(board: Board, view: Game, scratch: Scratch) -> None:
    flow = view.flow
    if flow.stage != Stage.MOVE or not kind_of(board, view.units[flow.active]).tank:
        return
    for index in rows(board, 1 - flow.to_act):
        for place in range(view.legal_count if can_be_overrun(board, view.units[index]) else 0):
            if view.legal[place] == HEXES + view.units[index].hex:
                scratch.scores[place] = ALWAYS


@extends(on_scored, "victory_points")
def keep_own_roads_open(board: Board, view: Game, scratch: Scratch) -> None:
    """A side that must leave the map puts no obstacle on a road, which may be its only way over a wadi."""
    laying = view.flow.stage == Stage.WORKS and next_work(view) != Work.ENTRENCHMENT
    if not (laying and board.terms.has_outcome and board.armies[view.flow.to_act].exit_zone != NONE):
        return
    for place in range(view.legal_count):
        hex = view.legal[place] - HEXES
        if hex >= 0 and board.hexes[hex].roads | board.hexes[hex].trails:
            scratch.scores[place] = NEVER
