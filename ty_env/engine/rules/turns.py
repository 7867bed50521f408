"""The order of a turn (RUL-3)."""

from ty_env.engine.actions import Verb
from ty_env.engine.dice import roll
from ty_env.engine.events import EVERYONE, What, announce, report
from ty_env.engine.hooks.artillery import lands_early
from ty_env.engine.hooks.turn import (
    on_phase_start,
    on_player_turn_end,
    on_player_turn_start,
    on_turn_end,
    on_turn_start,
)
from ty_env.engine.jit import rule
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import NONE, Phase, Stage, Status
from ty_env.engine.records.game import Game
from ty_env.engine.rules.combat.air import roll_arrivals
from ty_env.engine.rules.combat.fire import begin_attacks, open_window
from ty_env.engine.rules.combat.salvoes import lift_old_fire
from ty_env.engine.rules.command import freeze_leaderless, roll_command
from ty_env.engine.rules.moving.hazards import lay_bridges
from ty_env.engine.rules.random_draws import raise_wave
from ty_env.engine.rules.victory import is_over, test_victory_and_morale, try_demolition
from ty_env.engine.units import is_air, rows


@rule
def _begin_phase(board: Board, game: Game, phase: Phase) -> None:
    game.flow.phase, game.flow.news = phase, False
    for side in range(2):
        for index in rows(board, side):
            unit = game.units[index]
            unit.done = unit.reacted = False
            unit.fired_now, unit.best_shot = 0, NONE
    announce(game, EVERYONE, What.PHASE, game.flow.phasing, NONE, phase, 0)
    on_phase_start(board, game)


@rule
def _rest(board: Board, game: Game) -> None:
    """MOVE-1, RUL-7: nothing carries over from one player-turn to the next."""
    for side in range(2):
        for index in rows(board, side):
            unit = game.units[index]
            unit.spent = unit.fired = 0
            unit.moved = unit.halted = unit.out_of_command = unit.frozen = False


@rule
def begin_turn(board: Board, game: Game) -> None:
    """INIT-1, MOR-4, MOR-5, RUL-26."""
    flow = game.flow
    flow.turn += 1
    flow.first, flow.phasing = NONE, board.attacker
    die = 0
    if game.sides[0].hesitated and game.sides[1].hesitated:
        die = roll(game.dice)
        flow.initiative = board.attacker if die <= 3 else 1 - board.attacker
    elif game.sides[flow.initiative].hesitated:
        flow.initiative = 1 - flow.initiative
    if game.sides[flow.initiative].broken:
        flow.initiative = 1 - flow.initiative
    announce(game, EVERYONE, What.TURN, flow.initiative, NONE, die, 0)
    roll_arrivals(board, game, board.attacker)
    roll_arrivals(board, game, 1 - board.attacker)
    _rest(board, game)
    _begin_phase(board, game, Phase.PLOT)
    flow.stage = Stage.PLOTS_START
    on_turn_start(board, game)


@rule
def choose_order(board: Board, game: Game, action: int) -> None:
    """INIT-2."""
    flow = game.flow
    flow.first = flow.phasing = flow.initiative if action == Verb.PLAY_FIRST else 1 - flow.initiative
    flow.stage = Stage.PLAYER_TURN_START


@rule
def begin_player_turn(board: Board, game: Game) -> None:
    side = game.flow.phasing
    _begin_phase(board, game, Phase.FIRST_ATTACKS)
    if board.demolition_hex != NONE:
        try_demolition(board, game, side)
        if is_over(game):
            return
    if board.options.command_control:
        roll_command(board, game, side)
    if board.armies[side].company_morale:
        freeze_leaderless(board, game, side)
    on_player_turn_start(board, game)
    begin_attacks(board, game)


@rule
def end_phase(board: Board, game: Game) -> None:
    """SEQ-2."""
    if game.flow.phase == Phase.FIRST_ATTACKS:
        _begin_phase(board, game, Phase.MOVE)
        open_window(board, game)
    elif game.flow.phase == Phase.MOVE:
        _begin_phase(board, game, Phase.LAST_ATTACKS)
        begin_attacks(board, game)
    elif game.flow.phase == Phase.LAST_ATTACKS:
        _end_player_turn(board, game)


@rule
def _settle(board: Board, game: Game, side: int) -> None:
    """REACT-1, RUL-19, RES-4."""
    for place in rows(board, side):
        unit = game.units[game.by_handle[place]]
        if unit.status != Status.ON_MAP or is_air(unit):
            continue
        unit.in_position = not (unit.moved or unit.out_of_command)
        if unit.pinned == 1:
            report(board, game, What.UNPINNED, game.by_handle[place], 0, 0, 0)
        unit.pinned = max(unit.pinned - 1, 0)


@rule
def _end_player_turn(board: Board, game: Game) -> None:
    flow = game.flow
    _settle(board, game, flow.phasing)
    on_player_turn_end(board, game)
    _rest(board, game)
    test_victory_and_morale(board, game, False)
    if is_over(game):
        return
    if game.sides[board.attacker].wave_due:
        flow.wave_after = 1 if flow.phasing == flow.first else 2
        _begin_wave(board, game)
    else:
        _follow_player_turn(board, game)


@rule
def _follow_player_turn(board: Board, game: Game) -> None:
    """On to the other side's player-turn, or to the artillery."""
    flow = game.flow
    early = lands_early(board, False)
    if flow.phasing == flow.first and not early:
        flow.phasing, flow.stage = 1 - flow.first, Stage.PLAYER_TURN_START
        return
    flow.phasing, flow.stage = flow.phasing if early else flow.first, Stage.NEXT_MISSION
    _begin_phase(board, game, Phase.ARTILLERY)
    lift_old_fire(board, game)


@rule
def end_turn(board: Board, game: Game) -> None:
    """SEQ-1."""
    flow = game.flow
    lay_bridges(board, game)
    on_turn_end(board, game)
    test_victory_and_morale(board, game, flow.turn >= board.turns)
    if is_over(game):
        return
    if game.sides[board.attacker].wave_due:
        _begin_wave(board, game)
    else:
        flow.stage = Stage.TURN_START


@rule
def _begin_wave(board: Board, game: Game) -> None:
    """RUL-58: it sets up before anything else happens."""
    raise_wave(board, game, board.attacker)
    game.flow.phasing, game.flow.stage = board.attacker, Stage.SETUP_NEXT
    _begin_phase(board, game, Phase.SETUP)


@rule
def resume_play(board: Board, game: Game) -> None:
    """After a set-up: begin a turn, or go on with the one that a new wave broke off."""
    flow = game.flow
    if flow.wave_after == 0:
        flow.stage = Stage.TURN_START
        return
    flow.phasing = flow.first if flow.wave_after == 1 else 1 - flow.first
    flow.phase, flow.wave_after = Phase.LAST_ATTACKS, 0
    _follow_player_turn(board, game)
