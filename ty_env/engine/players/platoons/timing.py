"""How `planner` keeps time: its deadline, the share of each wave, and an attack that has stalled."""

from ty_env.engine.features.rows import Globals
from ty_env.engine.jit import inline, rule
from ty_env.engine.players.platoons.records import Command, Platoon
from ty_env.engine.players.platoons.tactics import Plan
from ty_env.engine.records.board import Board
from ty_env.engine.records.game import Game
from ty_env.engine.rules.early_endings import has_wave_left
from ty_env.engine.rules.moving.routes import POINT
from ty_env.engine.units import is_ground, is_in_play, is_present, rows

PATIENCE = 3
WHOLE_ENEMY = 30.0
"""As progress, destroying the whole enemy counts for so many movement points."""
STILL_DUE = 0.3
"""The share of a force that is worth waiting for."""


@rule
def set_deadline(board: Board, view: Game, side: int, plan: Plan, command: Command, state: Globals) -> None:
    """Rewrite the clock in the globals, so that the weights press on toward the deadline that matters."""
    turn, began, last = int(view.flow.turn), int(command.wave_began), int(board.turns)
    if board.terms.has_outcome and state.deadline < 2:
        last = turn + int(20 * state.deadline + 0.5)
    command.spent = False
    if has_wave_left(board, view, side):
        share = plan.wave_time / (board.armies[side].waves - view.sides[side].waves_used)
        last = began + max(int(min(share, 1.0) * (last - began) + 0.5), 1)
        command.spent = turn > last or state.own_strength < plan.wave_spent
    command.last_turn = last
    state.clock = min((turn - began) / max(last - began, 1), 1.0)
    state.turns_left = min(max(last - turn, 0) / 10, 2.0)


@inline
def is_late(view: Game, plan: Plan, command: Command, platoon: Platoon, cost: int) -> bool:
    """Whether a platoon must set out now, for a journey of so many half movement points."""
    journey = cost / (POINT * platoon.pace) * (1 + plan.congestion * command.count)
    return journey + plan.slack >= command.last_turn - max(view.flow.turn, 1) + 1


@rule
def is_assembling(board: Board, view: Game, side: int, plan: Plan, state: Globals) -> bool:
    due = total = 0
    for index in rows(board, side):
        unit = view.units[index]
        if is_in_play(unit) and is_ground(unit):
            due, total = due + int(not is_present(unit)), total + 1
    return view.flow.turn > 0 and state.clock < plan.assembly and due > STILL_DUE * total


@rule
def note_progress(command: Command, state: Globals, attacking: bool) -> None:
    """Once a turn."""
    to_go = 40 * float(state.attacker_distance) + WHOLE_ENEMY * state.enemy_strength
    if attacking and to_go > command.to_go - 1:
        command.idle_turns = min(command.idle_turns + 1, PATIENCE)
    else:
        command.idle_turns, command.to_go = 0, to_go
