"""The forward pass of the built-in network, over the features in a `Scratch`."""

import math

from ty_env.engine.features.actions import write_actions
from ty_env.engine.features.rows import ActionRow, Globals, UnitRow
from ty_env.engine.features.situation import Scratch, fill_situation_without
from ty_env.engine.features.state import write_globals, write_units
from ty_env.engine.features.threat_map import ThreatMap
from ty_env.engine.jit import clamp, copy, inline, parallel_entry, rule, zero
from ty_env.engine.jit.lanes import LANES, Lanes, add_products, add_rectified, rectified_dot
from ty_env.engine.records.board import Board
from ty_env.engine.records.fields import Array, Floats, Ints, dtype_of
from ty_env.engine.records.game import Game
from ty_env.engine.records.network import (
    BLOCK_BYTES,
    HEADER_BYTES,
    MAGIC,
    MAX_BLOCKS,
    MAX_PARTS,
    VERSION,
    Layer,
    Network,
    network_at,
)

GLOBAL_FEATURES, UNIT_FEATURES, ACTION_FEATURES = (
    dtype_of(row).itemsize // 4 for row in (Globals, UnitRow, ActionRow)
)
INFINITY = math.inf


@inline
def _start_of(layer: Layer, output: int) -> int:
    """The place of the biases of one block of outputs. Its weights follow them."""
    return layer.first + output * (1 + layer.features + LANES * layer.parts)


@rule
def _apply(
    network: Network, layer: Layer, row: Globals, inputs: Array[Lanes], outputs: Array[Lanes], lowest: float
) -> None:
    for output in range(layer.outputs):
        start, sums = _start_of(layer, output), outputs[output]
        copy(sums, network.blocks[start])
        if layer.features > 0:
            add_products(sums, row, network.blocks[start + 1])
        for part in range(layer.parts):
            add_products(sums, inputs[part], network.blocks[start + 1 + layer.features + LANES * part])
        clamp(sums, lowest, INFINITY)


@rule
def _pool_units(network: Network, units: Array[UnitRow], places: range, scratch: Scratch) -> None:
    """Fill `activations.state` from those unit rows, of which some may be empty."""
    layer, state = network.scorers[int(scratch.globals.soviet > 0)].unit, scratch.activations.state
    encoded, counts = scratch.activations.hidden[0], state[2 * layer.outputs]
    for part in range(2 * layer.outputs + 1):
        zero(state[part])
    for place in places:
        unit = units[place]
        if unit.on_map > 0 or unit.waiting > 0:
            force = int(unit.own == 0)
            counts.at[force] += 1
            for output in range(layer.outputs):
                start = _start_of(layer, output)
                copy(encoded, network.blocks[start])
                add_products(encoded, unit, network.blocks[start + 1])
                add_rectified(state[force * layer.outputs + output], encoded)
    for force in range(2):
        count = float(counts.at[force])
        counts.at[force], share = count / (count + 16), 1 / (count + 2)
        for part in range(force * layer.outputs, (force + 1) * layer.outputs):
            for lane in range(LANES):
                state[part].at[lane] *= share


@rule
def _score_rows(network: Network, rows: Array[ActionRow], first: int, count: int, scratch: Scratch) -> None:
    scorer, room = network.scorers[int(scratch.globals.soviet > 0)], scratch.activations
    _apply(network, scorer.planner[0], scratch.globals, room.state, room.hidden, 0.0)
    _apply(network, scorer.planner[1], scratch.globals, room.hidden, room.tower, 0.0)
    _apply(network, scorer.heads, scratch.globals, room.tower, room.heads, -INFINITY)
    layer, hidden = scorer.action, room.hidden[0]
    for place in range(count):
        logit = 0.0
        for output in range(layer.outputs):
            copy(hidden, room.heads[output])
            add_products(hidden, rows[first + place], network.blocks[_start_of(layer, output) + 1])
            logit += rectified_dot(hidden, room.heads[layer.outputs + output])
        scratch.scores[place] = logit


@inline
def _potential(row: Globals) -> float:
    """`ty_env.rewards.loss_potential`, from which training starts the critic."""
    own, enemy = 1 - float(row.own_strength), 1 - float(row.enemy_strength)
    if row.attacker > 0:
        return 0.6 * enemy - 0.35 * own + 0.4 * row.goal_progress
    return 0.35 * enemy - 0.6 * own - 0.4 * row.goal_progress


@rule
def network_value(network: Network, scratch: Scratch) -> float:
    """Of the position that the network has just read or scored."""
    scorer, room = network.scorers[int(scratch.globals.soviet > 0)], scratch.activations
    _apply(network, scorer.critic[0], scratch.globals, room.state, room.hidden, 0.0)
    _apply(network, scorer.critic[1], scratch.globals, room.hidden, room.tower, 0.0)
    _apply(network, scorer.value, scratch.globals, room.tower, room.hidden, -INFINITY)
    return float(room.hidden[0].at[0]) + scorer.shaping * _potential(scratch.globals)


@rule
def read_position(
    board: Board, view: Game, side: int, network: Network, threat_map: ThreatMap, scratch: Scratch
) -> None:
    """All that the value needs. `view` is that side's."""
    per_side = max(board.armies[0].rows, board.armies[1].rows)
    fill_situation_without(board, view, side, threat_map, scratch.situation, network.unread)
    write_globals(board, view, scratch.situation, scratch.globals)
    write_units(board, view, scratch.situation, threat_map, scratch.units, 0, per_side)
    _pool_units(network, scratch.units, range(2 * per_side), scratch)


@rule
def score_by_network(
    board: Board, view: Game, side: int, network: Network, threat_map: ThreatMap, scratch: Scratch
) -> None:
    """Fill `scratch.scores` with the logit of each legal action."""
    read_position(board, view, side, network, threat_map, scratch)
    write_actions(board, view, threat_map, scratch, scratch.rows, 0)
    _score_rows(network, scratch.rows, 0, view.legal_count, scratch)


@parallel_entry
def run_network(
    address: int,
    globals_: Array[Globals],
    units: Array[UnitRow],
    unit_offsets: Ints,
    rows: Array[ActionRow],
    row_offsets: Ints,
    logits: Floats,
    values: Floats,
    scratch: Scratch,
) -> None:
    """For positions whose features the caller has. Each one's rows run from its offset to the next."""
    network = network_at(address)
    for position in range(len(globals_)):
        first, count = row_offsets[position], row_offsets[position + 1] - row_offsets[position]
        copy(scratch.globals, globals_[position])
        _pool_units(network, units, range(unit_offsets[position], unit_offsets[position + 1]), scratch)
        _score_rows(network, rows, first, count, scratch)
        for place in range(count):
            logits[first + place] = scratch.scores[place]
        values[position] = network_value(network, scratch)


@rule
def _fits(network: Network, layer: Layer, features: int, parts: int) -> bool:
    if layer.features != features or layer.parts != parts or layer.first < 0 or parts > MAX_PARTS:
        return False
    return 0 < layer.outputs <= MAX_PARTS and _start_of(layer, layer.outputs) <= network.block_count


@rule
def is_valid_network(network: Network, size: int) -> bool:
    """Whether that many bytes are a network for this engine's features, whose layers stay within them."""
    if size < HEADER_BYTES or network.magic != MAGIC or network.version != VERSION:
        return False
    valid = network.block_count <= MAX_BLOCKS and size == HEADER_BYTES + BLOCK_BYTES * network.block_count
    for side in range(2):
        scorer = network.scorers[side]
        planner, critic, state = scorer.planner, scorer.critic, 2 * scorer.unit.outputs + 1
        valid &= _fits(network, scorer.unit, UNIT_FEATURES, 0)
        valid &= _fits(network, planner[0], GLOBAL_FEATURES, state)
        valid &= _fits(network, planner[1], 0, planner[0].outputs)
        valid &= _fits(network, scorer.heads, 0, planner[1].outputs)
        valid &= _fits(network, scorer.action, ACTION_FEATURES, 0)
        valid &= scorer.heads.outputs == 2 * scorer.action.outputs
        valid &= _fits(network, critic[0], GLOBAL_FEATURES, state)
        valid &= _fits(network, critic[1], 0, critic[0].outputs)
        valid &= _fits(network, scorer.value, 0, critic[1].outputs)
    return valid
