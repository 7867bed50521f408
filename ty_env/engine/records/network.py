"""The built-in network's weights, as one flat record without pointers: a header, then blocks of floats."""

from typing import Annotated

from ty_env.engine.jit import pointer_to
from ty_env.engine.jit.lanes import LANES, Lanes
from ty_env.engine.records.fields import F32, I32, Array, offset_of, record

MAGIC, VERSION = int.from_bytes(b"TYNN", "little"), 1
MAX_WIDTH = 1024
MAX_PARTS = 2 * MAX_WIDTH // LANES
"""The most blocks that a layer reads or writes."""
MAX_BLOCKS = 1 << 21


@record
class Layer:
    """For each block of outputs in turn: a block of biases, then a block of weights for each input.

    Its inputs are a row of features, if it reads one, and then the blocks of the layer before.
    """

    first: I32
    """Its place in `Network.blocks`."""
    features: I32
    parts: I32
    """How many blocks it reads."""
    outputs: I32
    """How many blocks it writes. Lanes past the network's width have weights of zero."""


@record
class Scorer:
    """One side's layers, as in `ty_agents.learn.model.scorer`. Inputs are in the engine's order."""

    unit: Layer
    planner: Annotated[Array[Layer], 2]
    """The first layer of a tower reads the own units' mean, the enemy's, and a block with their counts."""
    heads: Layer
    """The biases of `action`, and then its read-out."""
    action: Layer
    critic: Annotated[Array[Layer], 2]
    value: Layer
    shaping: F32
    """The share of the potential that is added to the value."""


@record
class Network:
    magic: I32
    version: I32
    block_count: I32
    """Only that many of `blocks` exist."""
    scorers: Annotated[Array[Scorer], 2]
    """By side. They may name the same blocks."""
    unread: I32
    """The `Part` bits of the features for which it has no weights."""
    unused: Annotated[Array[I32], 10]
    """So that the blocks start at a multiple of 64 bytes."""
    blocks: Annotated[Array[Lanes], MAX_BLOCKS]


HEADER_BYTES, BLOCK_BYTES = offset_of(Network, "blocks"), 4 * LANES
network_at = pointer_to(Network)


@record
class Activations:
    """What the layers give for one position."""

    state: Annotated[Array[Lanes], MAX_PARTS]
    hidden: Annotated[Array[Lanes], MAX_PARTS]
    tower: Annotated[Array[Lanes], MAX_PARTS]
    heads: Annotated[Array[Lanes], MAX_PARTS]
