"""The shipped networks, and reading a bot's ONNX file with protobuf alone."""

import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from ty_env.networks.packing import Floats, PackedNetwork, packed_network
from ty_env.terms import SIDES

FOLDER = Path(__file__).parents[1] / "data" / "networks"
METADATA_KEY, PREFIX = "ty_env", "network."

# The numbers of fields in onnx.proto.
_GRAPH, _NOTES, _KEY, _VALUE = 7, 14, 1, 2
_NODE, _INITIALIZER, _ATTRIBUTE, _BRANCH = 1, 5, 5, 6
_DIMENSION, _DATA_TYPE, _NAME, _RAW_DATA = 1, 2, 8, 9
_FLOAT = 1


@cache
def shipped_networks() -> dict[str, Path]:
    """Their files by name. `NAME-N.onnx` is `NAME:N`, and `NAME` alone is the one with the highest N."""
    parts = ((*file.stem.rpartition("-")[::2], file) for file in FOLDER.glob("*-*.onnx"))
    found = sorted((name, int(number), file) for name, number, file in parts)
    return {each: file for name, number, file in found for each in (name, f"{name}:{number}")}


def _fields(message: bytes, number: int) -> list[Any]:
    from google.protobuf import empty_pb2, unknown_fields

    fields = unknown_fields.UnknownFieldSet(empty_pb2.Empty.FromString(message))
    return [field.data for field in fields if field.field_number == number]


def _tensors(graph: bytes) -> Iterator[tuple[str, Floats]]:
    """A US-Soviet pair keeps each side's in a branch of an `If` node."""
    attributes = (each for node in _fields(graph, _NODE) for each in _fields(node, _ATTRIBUTE))
    branches = [branch for attribute in attributes for branch in _fields(attribute, _BRANCH)]
    for tensor in (each for part in (graph, *branches) for each in _fields(part, _INITIALIZER)):
        if _fields(tensor, _DATA_TYPE) == [_FLOAT] and (data := b"".join(_fields(tensor, _RAW_DATA))):
            shape = [size for size in _fields(tensor, _DIMENSION) if isinstance(size, int)]
            yield b"".join(_fields(tensor, _NAME)).decode(), np.frombuffer(data, "<f4").reshape(shape)


def bot_metadata(model: bytes) -> dict[str, Any]:
    """Of a file that is known to be a bot."""
    notes = (note for note in _fields(model, _NOTES) if _fields(note, _KEY) == [METADATA_KEY.encode()])
    return dict(json.loads(_fields(next(notes), _VALUE)[0]))


def network_in(model: bytes) -> PackedNetwork:
    """The weights in a file that is known to be a bot. Its graph is taken to be the built-in network's.

    Raises:
        ValueError: The engine cannot play such a network.
    """
    metadata = bot_metadata(model)
    if metadata["kind"] != "scorer":
        raise ValueError("it is not the built-in network")
    tensors = dict(_tensors(b"".join(_fields(model, _GRAPH))))
    by_owner = (
        {name.removeprefix(prefix): each for name, each in tensors.items() if name.startswith(prefix)}
        for prefix in (PREFIX, *(f"{side}.{PREFIX}" for side in SIDES))
    )
    shaping = (metadata.get("network") or {}).get("shaping")
    shaping = shaping if isinstance(shaping, int | float) else 1.0
    return packed_network([each for each in by_owner if each] or [{}], metadata["features"], shaping)
