"""Who wins under terms of victory for both sides, or on points (FEW-35)."""

from ty_env.engine.hooks.turn import resolve_victory
from ty_env.engine.jit import extends, inline, rule
from ty_env.engine.packs.operations.measures import is_fighting, read
from ty_env.engine.packs.operations.records import Role, Term
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import NONE, SOVIET, US, Ending
from ty_env.engine.records.game import Game
from ty_env.engine.rules.victory import finish

NOW, SURELY = 0, 1
"""The bits of an outlook: terms are met now, or will be whatever happens. The third says that they may be."""


@inline
def _outlook_of(board: Board, game: Game, term: Term) -> int:
    now, lowest, highest = read(board, game, term)
    if term.at_most:
        return int(now <= term.amount) | int(highest <= term.amount) << 1 | int(lowest <= term.amount) << 2
    return int(now >= term.amount) | int(lowest >= term.amount) << 1 | int(highest >= term.amount) << 2


@rule
def _outlook(board: Board, game: Game, side: int, role: int) -> int:
    """Every clause is needed, and any term of a clause will do. With no clause, nothing is met."""
    terms = board.armies[side].terms
    earlier, latest, clause = 7, 0, NONE
    for place in range(terms.term_count):
        term = terms.victory_terms[place]
        if term.role == role:
            if clause != NONE and term.clause != clause:
                earlier, latest = earlier & latest, 0
            clause, latest = int(term.clause), latest | _outlook_of(board, game, term)
    return earlier & latest


@inline
def points_for(term: Term, value: int) -> int:
    points = 0
    for step in range(term.step_count):
        if value >= term.steps[step]:
            points = term.points[step]
    return points


@rule
def score(board: Board, game: Game, side: int) -> int:
    terms = board.armies[side].terms
    total = int(terms.price)
    for place in range(terms.term_count):
        term = terms.victory_terms[place]
        if term.role == Role.POINTS:
            total += points_for(term, read(board, game, term)[0])
    return total


@inline
def _winner(board: Board, us: int, soviet: int, drawn: int) -> int:
    if us != soviet:
        return US if us else SOVIET
    return NONE if us or drawn else int(board.terms.default_winner)


@rule
def _judge_terms(board: Board, game: Game, last: bool) -> None:
    """The game ends as soon as nothing can change the result."""
    us, soviet = _outlook(board, game, US, Role.WINS), _outlook(board, game, SOVIET, Role.WINS)
    drawn = _outlook(board, game, US, Role.DRAWS) | _outlook(board, game, SOVIET, Role.DRAWS)
    winner = _winner(board, us >> NOW & 1, soviet >> NOW & 1, drawn >> NOW & 1)
    for case in range(0 if last else 8):
        first, second, third = SURELY + (case & 1), SURELY + (case >> 1 & 1), SURELY + (case >> 2)
        if _winner(board, us >> first & 1, soviet >> second & 1, drawn >> third & 1) != winner:
            return
    finish(game, winner, Ending.TERMS)


@rule
def _judge_points(board: Board, game: Game) -> None:
    for side in range(2):
        game.sides[side].shown.victory_points = score(board, game, side)
    lead = game.sides[SOVIET].shown.victory_points - game.sides[US].shown.victory_points
    finish(game, NONE if lead == 0 else int(lead > 0), Ending.POINTS)


@extends(resolve_victory, "victory_points")
def judge_outcome(board: Board, game: Game, last: bool, done: bool) -> bool:
    if not board.terms.has_outcome:
        return done
    if not board.terms.scored:
        _judge_terms(board, game, last)
    elif last or not (is_fighting(board, game, US) or is_fighting(board, game, SOVIET)):
        _judge_points(board, game)
    return True
