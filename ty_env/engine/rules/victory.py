"""Morale, and the ways that a battle ends."""

from ty_env.engine.dice import roll
from ty_env.engine.events import EVERYONE, What, announce, owner
from ty_env.engine.geometry.hexes import distance
from ty_env.engine.hooks.turn import resolve_victory
from ty_env.engine.jit import inline, rule
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import NONE, Ending, Phase, Stage, Status
from ty_env.engine.records.game import Game
from ty_env.engine.rules.early_endings import (
    goals_are_out_of_reach,
    goals_are_safe,
    has_ground_units,
    has_wave_left,
    may_attack,
    may_break,
)
from ty_env.engine.rules.goals import goals_are_met, mission_is_met, mission_winner
from ty_env.engine.rules.moving.stacking import recount_all
from ty_env.engine.rules.sight import has_line_of_sight
from ty_env.engine.rules.spotting import respot
from ty_env.engine.units import is_air, is_ground, is_in_play, is_present, rows


@inline
def is_over(game: Game) -> bool:
    return game.flow.stage == Stage.OVER


@rule
def finish(game: Game, winner: int, ending: Ending) -> None:
    flow = game.flow
    flow.winner, flow.ending = winner, ending
    flow.phase, flow.stage, flow.to_act = Phase.OVER, Stage.OVER, NONE
    game.legal_count = 0
    announce(game, EVERYONE, What.OVER, winner, NONE, ending, 0)


@rule
def _claim_victory(board: Board, game: Game) -> bool:
    """VIC-1."""
    if not goals_are_met(board, game):
        return False
    finish(game, board.attacker, Ending.GOALS_MET)
    return True


@rule
def _lift(board: Board, game: Game, side: int, air_too: bool) -> None:
    for index in rows(board, side):
        unit = game.units[index]
        unit.partner = NONE if is_in_play(unit) else unit.partner
        if is_in_play(unit) and (air_too or not is_air(unit)):
            unit.status, unit.hex = Status.WITHDRAWN, NONE
    for index in rows(board, 1 - side):
        game.units[index].intruder = False
    recount_all(board, game)
    respot(board, game)


@rule
def _settle_breaks(board: Board, game: Game, attacker_breaks: bool, defender_breaks: bool) -> None:
    """MOR-6, RUL-27, RUL-58."""
    attacker, defender = int(board.attacker), 1 - board.attacker
    if attacker_breaks:
        announce(game, EVERYONE, What.BREAKS, attacker, NONE, 0, 0)
        game.sides[attacker].wave_due = has_wave_left(board, game, attacker)
        game.sides[attacker].broken = not game.sides[attacker].wave_due
        _lift(board, game, attacker, game.sides[attacker].broken)
    if defender_breaks:
        announce(game, EVERYONE, What.BREAKS, defender, NONE, 0, 0)
        game.sides[defender].broken, game.sides[defender].plot_count = True, 0
        _lift(board, game, defender, True)
    if not game.sides[attacker].broken:
        if defender_breaks:
            _claim_victory(board, game)
    elif _has_broken(game, defender):
        finish(game, NONE, Ending.BOTH_BROKE)
    else:
        stands = not board.missions or mission_is_met(board, game, defender)
        finish(game, defender if stands else NONE, Ending.ATTACKER_BROKE)


@inline
def _has_broken(game: Game, side: int) -> bool:
    """RUL-27: a side without morale never has, whatever a stored position says."""
    return game.sides[side].broken and game.sides[side].orders.breaking > 0


@rule
def _is_wiped_out(board: Board, game: Game, side: int) -> bool:
    """RUL-27. An exit is no loss: a side that made one stands while its goals hold or it can still attack."""
    if has_ground_units(board, game, side):
        return False
    for index in rows(board, side):
        if game.units[index].status == Status.EXITED:
            return not (goals_are_met(board, game) or may_attack(board, game, side))
    return True


@rule
def _test_hesitation(game: Game, index: int) -> None:
    """MOR-3, RUL-26."""
    side = game.sides[index]
    if 0 < side.orders.hesitation <= side.losses and not side.hesitated:
        side.hesitated = True
        announce(game, EVERYONE, What.HESITATES, index, NONE, 0, 0)


@rule
def _breaks(board: Board, game: Game, index: int) -> bool:
    """MOR-3, RUL-27. Without morale, only a wave that has another behind it can be said to break."""
    side = game.sides[index]
    if side.broken or side.wave_due:
        return False
    if 0 < side.orders.breaking <= side.losses:
        return True
    return (side.orders.breaking > 0 or has_wave_left(board, game, index)) and _is_wiped_out(
        board, game, index
    )


@rule
def _end_if_decided(board: Board, game: Game) -> None:
    """RUL-27: with one side's ground units gone, play stops as soon as nothing can change the result."""
    attacker, defender = int(board.attacker), 1 - board.attacker
    attacker_gone = not has_ground_units(board, game, attacker)
    if game.sides[attacker].wave_due or (not attacker_gone and has_ground_units(board, game, defender)):
        return
    if board.missions:
        winner = mission_winner(board, game)
        settled = attacker_gone and goals_are_met(board, game)
        if settled and (winner == attacker or not may_break(board, game, defender)):
            finish(game, winner, Ending.MISSIONS)
    elif goals_are_safe(board, game):
        if attacker_gone or not may_break(board, game, attacker):
            finish(game, attacker, Ending.GOALS_MET)
    elif goals_are_out_of_reach(board, game):
        if _has_broken(game, defender):
            finish(game, NONE, Ending.DEFENDER_BROKE)
        elif not may_break(board, game, defender):
            finish(game, defender, Ending.GOALS_OUT_OF_REACH)


@rule
def test_victory_and_morale(board: Board, game: Game, last: bool) -> None:
    """RUL-3, RUL-56, after a player-turn or a turn; `last` at the end of the last turn."""
    if resolve_victory(board, game, last, False):
        return
    defender = 1 - board.attacker
    due = board.early_victory or _has_broken(game, defender) or (last and not board.missions)
    if due and _claim_victory(board, game):
        return
    _test_hesitation(game, board.attacker)
    _test_hesitation(game, defender)
    attacker_breaks, defender_breaks = _breaks(board, game, board.attacker), _breaks(board, game, defender)
    if attacker_breaks or defender_breaks:
        _settle_breaks(board, game, attacker_breaks, defender_breaks)
    if is_over(game):
        return
    if not last:
        _end_if_decided(board, game)
    elif _has_broken(game, defender):
        finish(game, NONE, Ending.DEFENDER_BROKE)
    elif board.missions:
        finish(game, mission_winner(board, game), Ending.MISSIONS)
    else:
        finish(game, defender, Ending.TIME)


@rule
def _sees_enemy(board: Board, game: Game, index: int) -> bool:
    unit = game.units[index]
    for other in rows(board, 1 - unit.side):
        enemy = game.units[other]
        real = enemy.status == Status.ON_MAP and (is_ground(enemy) or is_air(enemy))
        if real and has_line_of_sight(board, game, unit, enemy.hex):
            return True
    return False


@rule
def try_demolition(board: Board, game: Game, side: int) -> None:
    """RUL-65."""
    for index in rows(board, side):
        unit = game.units[index]
        at_bridge = (
            unit.engineer and is_present(unit) and distance(board, unit.hex, board.demolition_hex) <= 1
        )
        if at_bridge and _sees_enemy(board, game, index):
            die = roll(game.dice)
            audience = EVERYONE if die == 6 else owner(board, side)
            announce(game, audience, What.DEMOLITION, side, board.demolition_hex, die, 0)
            if die == 6:
                finish(game, side, Ending.BRIDGE_BLOWN)
                return
