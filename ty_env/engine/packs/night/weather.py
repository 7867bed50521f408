"""The sky, and the state of the ground."""

from ty_env.engine.dice import roll, roll_two
from ty_env.engine.events import EVERYONE, announce
from ty_env.engine.geometry.hexes import distance, opposite
from ty_env.engine.hooks.fire import adjust_weapons
from ty_env.engine.hooks.movement import adjust_step
from ty_env.engine.hooks.secrets import on_restore
from ty_env.engine.hooks.sight import adjust_horizon
from ty_env.engine.hooks.turn import on_game_start, on_phase_start, on_turn_start
from ty_env.engine.jit import extends, inline, rule
from ty_env.engine.packs.night.conditions import helicopters_can_fly, is_pouring, jets_can_fly, starts_hour
from ty_env.engine.packs.night.records import Events, Sky, Weather
from ty_env.engine.records.board import Board, Hex, Kind
from ty_env.engine.records.codes import NONE, Category, Mark, Phase, Terrain
from ty_env.engine.records.game import Game, Unit
from ty_env.engine.rules.moving.routes import DEAREST, POINT, TERRAIN_COSTS, entry_cost
from ty_env.engine.rules.spotting import look_afresh
from ty_env.engine.units import kind_of, rows

FOG_RANGES, RAIN_RANGES = (1, 3, 4, 5, 6, 8), (3, 5, 8, 10, 13, 15)
"""FF-19, by die."""
HOURLY_SKIES = tuple(
    map(int, (Sky.FOG, Sky.DUST, Sky.MIST, *[Sky.CLEAR] * 5, Sky.WIND, Sky.LIGHT_RAIN, Sky.HEAVY_RAIN))
)
HOURLY_RANGES = (3, 2, 7, 43, 43, 43, 43, 43, 14, 3, 1)
"""FEW-25, by the roll of two dice."""


@rule
def _set_sky(board: Board, game: Game, sky: int, hexes: int, die: int) -> None:
    shared = game.flow.shared
    if shared.sky != sky or shared.visibility != hexes:
        shared.sky, shared.visibility = sky, hexes  # type: ignore[assignment]
        announce(game, EVERYONE, Events.WEATHER, NONE, NONE, hexes, die)
        look_afresh(board, game)


@rule
def _roll_for_the_hour(board: Board, game: Game) -> None:
    """FEW-25."""
    dice = roll_two(game.dice)
    _set_sky(board, game, HOURLY_SKIES[dice - 2], HOURLY_RANGES[dice - 2], dice)


@rule
def _roll_for_the_battle(board: Board, game: Game) -> None:
    """FF-19, FF-23. The first skies have the numbers of their `Weather`."""
    sky = int(board.packs.weather)
    if sky == Weather.DRAWN:
        sky = min(max(roll(game.dice) - 3, 0), int(Sky.RAIN) if board.packs.mud else int(Sky.SNOW))
    if sky != Sky.CLEAR:
        die = roll(game.dice)
        _set_sky(board, game, sky, FOG_RANGES[die - 1] if sky == Sky.FOG else RAIN_RANGES[die - 1], die)


@extends(on_game_start, "weather")
def roll_opening_weather(board: Board, game: Game) -> None:
    if board.packs.weather == Weather.HOURLY:
        _roll_for_the_hour(board, game)
    else:
        _roll_for_the_battle(board, game)


@extends(on_turn_start, "weather")
def change_weather(board: Board, game: Game) -> None:
    turn = game.flow.turn
    if board.packs.weather == Weather.HOURLY and turn > 1 and starts_hour(board, turn):
        _roll_for_the_hour(board, game)


@extends(adjust_horizon, "weather")
def cap_sight(board: Board, game: Game, start: int, end: int, within: bool) -> bool:
    cap = game.flow.shared.visibility
    return within and (cap == 0 or distance(board, start, end) <= cap)


@inline
def _is_grounded(board: Board, game: Game, unit: Unit) -> bool:
    if unit.category == Category.HELICOPTER:
        return not helicopters_can_fly(board, game)
    return unit.category == Category.AIRCRAFT and not jets_can_fly(board, game)


@extends(on_phase_start, "weather")
@extends(on_restore, "weather")
def ground_aircraft(board: Board, game: Game) -> None:
    """FEW-25: they have no turn in the Move phase."""
    if game.flow.phase == Phase.MOVE and not helicopters_can_fly(board, game):
        for index in rows(board, game.flow.phasing):
            game.units[index].done |= _is_grounded(board, game, game.units[index])


@extends(adjust_weapons, "weather")
def forbid_grounded_fire(board: Board, game: Game, unit: Unit, weapons: int) -> int:
    return 0 if _is_grounded(board, game, unit) else weapons


@inline
def is_muddy(board: Board, game: Game) -> bool:
    """FF-20, FEW-26."""
    return board.packs.mud or is_pouring(game)


@inline
def _cost_of_going(board: Board, game: Game, kind: Kind, ground: Hex, direction: int) -> int:
    """FF-20 to FF-22, FEW-13, FEW-26. A trail's bridge stays a bridge."""
    usual = entry_cost(ground, direction)
    if ground.terrain == Terrain.RIVER:
        vehicle = kind.category == Category.VEHICLE
        light = kind.gear.soft or (vehicle and (kind.defense <= 1 or kind.gear.crosses_ice))
        return POINT if board.packs.frost and light and not kind.gear.breaks_ice else usual
    if kind.gear.all_terrain:
        return usual
    if ground.roads >> opposite(direction) & 1:
        return POINT if board.packs.deep_snow else usual
    if board.packs.deep_snow:
        return TERRAIN_COSTS[ground.terrain] if ground.terrain == Terrain.TOWN else 3 * POINT
    return 2 * POINT if is_muddy(board, game) else usual


@extends(adjust_step, "mud", "deep_snow", "frost", "weather")
def add_ground_cost(board: Board, game: Game, unit: Unit, hex: int, direction: int, cost: int) -> int:
    """Only the price of the hex changes, and not what a hexside adds."""
    if not (is_muddy(board, game) or board.packs.deep_snow or board.packs.frost):
        return cost
    beyond = board.hexes[hex].neighbour[direction]
    if cost > DEAREST or game.marks[beyond] & Mark.BRIDGE:
        return cost
    ground = board.hexes[beyond]
    going = _cost_of_going(board, game, kind_of(board, unit), ground, direction)
    return min(max(cost + going - entry_cost(ground, direction), 1), DEAREST)
