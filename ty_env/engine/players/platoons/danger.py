"""How a unit under orders judges danger, and the extra care that a leader takes."""

from ty_env.engine.features.situation import Scratch
from ty_env.engine.features.threat_map import COMMAND, ThreatMap, lane
from ty_env.engine.geometry.hexes import distance
from ty_env.engine.jit import rule
from ty_env.engine.players.platoons.conduct import Conduct
from ty_env.engine.players.platoons.enemy_reach import as_threat
from ty_env.engine.players.platoons.fire_plan import share_of_danger
from ty_env.engine.players.platoons.moves import hex_of_action
from ty_env.engine.players.platoons.records import Maps
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import NONE, Category, Stage, Status
from ty_env.engine.records.game import Game
from ty_env.engine.rules.command import COMMAND_RADIUS
from ty_env.engine.units import kind_of, rows


@rule
def adjust_danger(board: Board, view: Game, conduct: Conduct, maps: Maps, scratch: Scratch) -> None:
    """Change the threat and pressure in the rows, before `doctrine` weighs them."""
    state, share = scratch.globals, 1.0
    if state.initiative > 0 and state.plays_first == 0:
        share = 1 / (1 + conduct.own_double_turn)
    elif state.initiative == 0 and state.plays_first > 0:
        share = 1 + conduct.enemy_double_turn
    if state.turns_left == 0 and state.plays_first == 0:
        share = 0.0
    shared = view.flow.stage == Stage.MOVE and state.active_leader == 0
    left = share_of_danger(board, view, conduct, maps) if shared else 1.0
    for place in range(view.legal_count):
        row = scratch.rows[place]
        hex = hex_of_action(view, row, view.legal[place])
        if hex != NONE:
            row.threat = left * (row.threat + share * conduct.counterfire * as_threat(board, maps.fire[hex]))
            row.pressure = left * (
                row.pressure + share * conduct.closing * as_threat(board, maps.closing[hex])
            )


@rule
def _list_followers(board: Board, view: Game, threat_map: ThreatMap, scratch: Scratch) -> tuple[int, int]:
    """Put the hexes of the vehicles that only the active leader could command in `scratch.order`.

    Returns their number, and that of all the vehicles that need a leader.
    """
    leader, count, total = view.units[view.flow.active], 0, 0
    for index in rows(board, leader.side):
        unit = view.units[index]
        if index == view.flow.active or unit.status != Status.ON_MAP or unit.category != Category.VEHICLE:
            continue
        if unit.damaged or kind_of(board, unit).observer:
            continue
        own = leader.hex != NONE and distance(board, leader.hex, unit.hex) <= COMMAND_RADIUS
        scratch.order[count] = unit.hex
        count += int(lane(threat_map.hexes[unit.hex].opportunity, COMMAND) <= int(own))
        total += 1
    return count, total


@rule
def add_leadership(
    board: Board, view: Game, conduct: Conduct, threat_map: ThreatMap, scratch: Scratch
) -> None:
    """A leader keeps its units in command, and itself out of danger."""
    state = scratch.globals
    count, total = _list_followers(board, view, threat_map, scratch)
    caution = conduct.leader_caution * state.active_leader * state.own_brittleness
    for number in range(view.legal_count):
        row = scratch.rows[number]
        hex = hex_of_action(view, row, view.legal[number])
        if hex == NONE:
            continue
        commanded = 0
        for place in range(count if state.command_control > 0 else 0):
            commanded += int(distance(board, hex, scratch.order[place]) <= COMMAND_RADIUS)
        danger = float(row.threat) * (1 - float(row.hidden)) + row.pressure
        danger = (
            danger / (1 + conduct.shield * min(4 * float(row.stack), 3.0)) + row.path_overwatch + row.hazard
        )
        scratch.scores[number] += conduct.escort * commanded / max(total, 1) + caution / (1 + 2 * danger)
