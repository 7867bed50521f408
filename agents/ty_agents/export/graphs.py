"""Exporting a torch module as the bytes of an ONNX bot, and reading its weights back."""

import contextlib
import logging
import warnings
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import onnx
import torch
from onnx import numpy_helper
from torch import Tensor, nn

from ty_agents.agent import installed_versions
from ty_agents.bots.bot import OUTPUTS
from ty_agents.bots.files import BLANK_CHECKSUM, CHECKSUM_KEY, METADATA_KEY, BotMetadata, with_checksum
from ty_env import RULES_VERSION

OPSET = 18


def versions() -> dict[str, Any]:
    return {"rules": RULES_VERSION, **installed_versions("ty-env", "torch", "sb3-contrib", "numpy")}


@contextlib.contextmanager
def _quiet_exporter() -> Iterator[None]:
    """The exporter remarks on packages that we do not use and on its own internals."""
    logger = logging.getLogger("torch.onnx")
    level = logger.level
    logger.setLevel(logging.ERROR)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        logger.setLevel(level)


def trace_graph(
    module: nn.Module, examples: Mapping[str, Tensor], lengths: Mapping[str, str]
) -> onnx.ModelProto:
    """`lengths` names the first dimension of the inputs in which it varies.

    The graph is not optimised, so that every weight keeps its name. ONNX Runtime optimises it on loading.
    """
    shapes = [{0: torch.export.Dim(lengths[name])} if name in lengths else None for name in examples]
    with _quiet_exporter():
        program = torch.onnx.export(
            module.eval(),
            tuple(examples.values()),
            input_names=list(examples),
            output_names=OUTPUTS,
            dynamic_shapes=shapes if lengths else None,
            opset_version=OPSET,
            dynamo=True,
            optimize=False,
            verbose=False,
        )
    assert program is not None
    model: onnx.ModelProto = program.model_proto
    graph = model.graph
    del graph.value_info[:]
    # The exporter's notes hold the paths of the source files.
    inner = [node for function in model.functions for node in function.node]
    for node in (*graph.node, *inner):
        _constant_as_tensor(node)
    for part in (
        graph,
        *graph.node,
        *graph.input,
        *graph.output,
        *graph.initializer,
        *model.functions,
        *inner,
    ):
        del part.metadata_props[:]
        part.ClearField("doc_string")
    return model


def _constant_as_tensor(node: onnx.NodeProto) -> None:
    """ONNX Runtime's tools for quantising read a constant only in the form of a tensor."""
    kinds = {
        "value_int": np.int64,
        "value_ints": np.int64,
        "value_float": np.float32,
        "value_floats": np.float32,
    }
    if node.op_type == "Constant" and (given := node.attribute[0]).name in kinds:
        array = np.array(onnx.helper.get_attribute_value(given), kinds[given.name])
        given.CopyFrom(onnx.helper.make_attribute("value", numpy_helper.from_array(array)))


def bot_bytes(
    graph: onnx.ModelProto, metadata: BotMetadata, weights: Mapping[str, Any] | None = None
) -> bytes:
    """The file of a bot, with these weights in place of the graph's own."""
    model = onnx.ModelProto()
    model.CopyFrom(graph)
    tensors = {tensor.name: tensor for tensor in model.graph.initializer}
    for name, array in (weights or {}).items():
        tensors[name].CopyFrom(numpy_helper.from_array(array, name))
    unused = {"observation", "action_features", "layout"} if metadata.kind == "scorer" else {"network"}
    notes = {METADATA_KEY: metadata.model_dump_json(exclude=unused), CHECKSUM_KEY: BLANK_CHECKSUM}
    onnx.helper.set_model_props(model, notes)
    return with_checksum(model.SerializeToString())


def weights_in(model: bytes) -> dict[str, Any]:
    tensors = onnx.load_model_from_string(model).graph.initializer
    inside = [tensor for tensor in tensors if tensor.data_location != onnx.TensorProto.EXTERNAL]
    return {tensor.name: numpy_helper.to_array(tensor) for tensor in inside}
