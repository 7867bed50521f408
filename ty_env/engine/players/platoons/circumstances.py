"""How `planner` suits its weights to the battle, the unit and the moment."""

from ty_env.engine.features.rows import Globals
from ty_env.engine.features.situation import Scratch
from ty_env.engine.jit import inline, rule
from ty_env.engine.players.platoons.conduct import Conduct
from ty_env.engine.players.platoons.enemy_reach import TANK_GUN
from ty_env.engine.players.platoons.records import Command, Duty, Maps, Order
from ty_env.engine.players.platoons.roster import number_of, order_of
from ty_env.engine.players.platoons.tactics import CIRCUMSTANCES, Circumstance, Factor, Factors, Tactics
from ty_env.engine.players.platoons.timing import PATIENCE
from ty_env.engine.players.weights import Weights
from ty_env.engine.records.board import Board
from ty_env.engine.records.game import Game
from ty_env.engine.rules.early_endings import has_wave_left

SHORT_BATTLE = 12


@inline
def _of_battle(board: Board, state: Globals, circumstance: int) -> bool:
    match circumstance:
        case Circumstance.SOVIET:
            return state.soviet > 0
        case Circumstance.NIGHT:
            return state.night > 0
        case Circumstance.MISSIONS:
            return board.missions
        case Circumstance.EXIT:
            return state.aim_exit > 0
        case Circumstance.HUNT:
            return state.aim_morale > 0
        case Circumstance.KILL_RATIO:
            return state.aim_kill > 0
        case Circumstance.SUDDEN_DEATH:
            return state.sudden_death > 0
        case Circumstance.LONG_BATTLE:
            return board.turns > SHORT_BATTLE
        case _:
            return state.own_brittleness == 0


@inline
def _of_unit(command: Command, unit: int, state: Globals, circumstance: int) -> bool:
    light = state.active_vehicle > 0 and 10 * state.active_gun < TANK_GUN - 0.5
    match circumstance:
        case Circumstance.LIGHT_VEHICLE:
            return light
        case Circumstance.LOADED:
            return light and state.active_loaded > 0
        case Circumstance.TROOP:
            return state.active_troop > 0
        case Circumstance.HELICOPTER:
            return state.active_air > 0
        case _:
            ordered = order_of(command, unit) != Order.AUTO
            return ordered and command.platoons[number_of(command, unit)].duty == Duty.EXIT_PARTY


@inline
def _of_moment(board: Board, view: Game, command: Command, state: Globals, circumstance: int) -> float:
    match circumstance:
        case Circumstance.LATE:
            return float(state.clock)
        case Circumstance.WEAKER:
            return min(max(2 - 4 * float(state.own_share), 0.0), 1.0)
        case Circumstance.PLAYS_FIRST:
            return float(command.plays_first)
        case Circumstance.DOUBLE_TURN:
            return float(state.initiative > 0 and view.flow.first == 1 - view.flow.to_act)
        case Circumstance.STALLED:
            return min(command.idle_turns / PATIENCE, 1.0)
        case Circumstance.WAVE_TO_COME:
            return float(has_wave_left(board, view, view.flow.to_act))
        case _:
            return float(command.spent)


@rule
def _multiply(factors: Factors, share: float, weights: Weights, conduct: Conduct) -> None:
    excess = factors.excess
    drive, advance = 1 + share * excess[Factor.DRIVE], 1 + share * excess[Factor.ADVANCE]
    threat, pressure = 1 + share * excess[Factor.THREAT], 1 + share * excess[Factor.PRESSURE]
    watch, hold = 1 + share * excess[Factor.WATCH], 1 + share * excess[Factor.HOLD]
    leader, standoff = 1 + share * excess[Factor.LEADER], 1 + share * excess[Factor.STANDOFF]
    target_leader = 1 + share * excess[Factor.TARGET_LEADER]
    route, cohesion = 1 + share * excess[Factor.ROUTE], 1 + share * excess[Factor.COHESION]
    conduct.route_threat *= route
    conduct.route_open *= route
    conduct.cohesion *= cohesion
    conduct.outrun *= cohesion
    conduct.drive *= drive
    conduct.close *= drive
    weights.advance *= advance
    weights.advance_late *= advance
    weights.exit_advance *= advance
    weights.hunt *= advance
    weights.hurry *= 1 + share * excess[Factor.HURRY]
    weights.shot *= 1 + share * excess[Factor.SHOT]
    weights.threat *= threat
    weights.hidden_threat *= threat
    weights.pressure *= pressure
    weights.hidden_pressure *= pressure
    weights.evasion *= pressure
    weights.hidden_evasion *= pressure
    weights.overwatch *= 1 + share * excess[Factor.OVERWATCH]
    weights.cover *= 1 + share * excess[Factor.COVER]
    weights.watch *= watch
    weights.rest *= watch
    weights.hold *= hold
    weights.hold_late *= hold
    weights.keep *= hold
    weights.block *= hold
    weights.leader *= leader
    conduct.leader_caution *= leader
    weights.standoff *= standoff
    weights.skyline *= standoff
    weights.target_leader *= target_leader
    conduct.leader_emphasis *= target_leader
    weights.wait *= 1 + share * excess[Factor.WAIT]
    weights.reveal *= 1 + share * excess[Factor.REVEAL]
    weights.dismount *= 1 + share * excess[Factor.DISMOUNT]
    weights.engaged *= 1 + share * excess[Factor.ENGAGED]


@rule
def suit_circumstances(
    board: Board, view: Game, tactics: Tactics, command: Command, maps: Maps, scratch: Scratch
) -> None:
    """Multiply `maps.weights` and `maps.conduct` for each circumstance, as far as it holds."""
    state = scratch.globals
    for circumstance in range(CIRCUMSTANCES):
        if circumstance < Circumstance.LIGHT_VEHICLE:
            share = float(_of_battle(board, state, circumstance))
        elif circumstance < Circumstance.LATE:
            share = float(_of_unit(command, scratch.situation.unit, state, circumstance))
        else:
            share = _of_moment(board, view, command, state, circumstance)
        if share > 0:
            command.met |= 1 << circumstance
            _multiply(tactics.circumstances[circumstance], share, maps.weights, maps.conduct)
