"""The time, the light and the weather, as any rule may ask for them. All of it is public."""

from ty_env.engine.jit import inline
from ty_env.engine.packs.night.records import BEAM, LIT, Sky, Weather
from ty_env.engine.records.board import Board
from ty_env.engine.records.game import Game

HOUR, DAY = 60, 24 * 60


@inline
def time_of_day(board: Board, turn: int) -> int:
    """FEW-3: in minutes from midnight."""
    return board.terms.minute_of[turn] % DAY


@inline
def minutes_in(board: Board, turn: int) -> int:
    return board.terms.minute_of[turn + 1] - board.terms.minute_of[turn]


@inline
def starts_hour(board: Board, turn: int) -> bool:
    """The first turn always does."""
    return turn <= 1 or board.terms.minute_of[turn] % HOUR == 0


@inline
def is_dark(board: Board, game: Game) -> bool:
    return board.options.night | (board.terms.dark_in[game.flow.turn] != 0)


@inline
def is_lit(game: Game, hex: int) -> bool:
    """By a flare, a starshell or a searchlight."""
    return game.marks[hex] & (LIT | BEAM) != 0


@inline
def is_pouring(game: Game) -> bool:
    return game.flow.shared.sky == Sky.HEAVY_RAIN


@inline
def jets_can_fly(board: Board, game: Game) -> bool:
    """FEW-25."""
    sky = game.flow.shared.sky
    if board.packs.weather == Weather.HOURLY:
        return sky != Sky.FOG and sky != Sky.DUST and sky != Sky.HEAVY_RAIN
    return sky == Sky.CLEAR or not board.packs.weather_stops_flight


@inline
def helicopters_can_fly(board: Board, game: Game) -> bool:
    """FEW-25. Parachute drops need the same weather."""
    return jets_can_fly(board, game) and game.flow.shared.sky != Sky.WIND
