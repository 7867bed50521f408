"""Exporting a torch module as the bytes of an ONNX bot, and reading its weights back."""

import contextlib
import io
import logging
import warnings
from collections.abc import Iterator, Mapping, Sequence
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
_UNUSED_KEYS = {
    "scorer": {"observation", "action_features", "layout", "padding", "all_unit_rows"},
    "module": {"observation", "action_features"},
    "observation": {"network", "padding", "all_unit_rows"},
}


def versions() -> dict[str, Any]:
    return {"rules": RULES_VERSION, **installed_versions("ty-env", "torch", "sb3-contrib", "numpy")}


@contextlib.contextmanager
def _quiet_exporter() -> Iterator[None]:
    """The exporter remarks on packages that we do not use, and prints any graph that it fails on."""
    logger = logging.getLogger("torch.onnx")
    level = logger.level
    logger.setLevel(logging.ERROR)
    try:
        with warnings.catch_warnings(action="ignore"), contextlib.redirect_stderr(io.StringIO()):
            yield
    finally:
        logger.setLevel(level)


def trace_graph(
    module: nn.Module,
    examples: Mapping[str, Tensor],
    lengths: Mapping[str, Mapping[int, str]],
    outputs: Sequence[str] = OUTPUTS,
) -> onnx.ModelProto:
    """The module takes `*inputs`. `lengths` names their dimensions that vary, unless the module fixes them.

    The graph is not optimised, so that every weight keeps its name. ONNX Runtime optimises it on loading.
    """
    shapes = tuple(dict.fromkeys(lengths.get(name, ()), torch.export.Dim.AUTO) for name in examples)
    with _quiet_exporter():
        program = torch.onnx.export(
            module.eval(),
            tuple(examples.values()),
            input_names=list(examples),
            output_names=list(outputs),
            dynamic_shapes=(shapes,) if lengths else None,
            opset_version=OPSET,
            dynamo=True,
            optimize=False,
            verbose=False,
        )
    assert program is not None
    model: onnx.ModelProto = program.model_proto
    graph = model.graph
    del graph.value_info[:]
    _name_dimensions(graph, lengths)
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


def _name_dimensions(graph: onnx.GraphProto, lengths: Mapping[str, Mapping[int, str]]) -> None:
    names = {
        dimension.dim_param: lengths[each.name][place]
        for each in graph.input
        for place, dimension in enumerate(each.type.tensor_type.shape.dim)
        if dimension.dim_param
    }
    for each in (*graph.input, *graph.output):
        for dimension in each.type.tensor_type.shape.dim:
            if dimension.dim_param in names:
                dimension.dim_param = names[dimension.dim_param]


def export_failure(error: BaseException) -> str:
    """The cause of the exporter's error, in one line."""
    return str(error.__cause__ or error).strip().partition("\n")[0]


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
    """The file of a bot, with these weights in place of the graph's own. A graph lacks unused weights."""
    model = onnx.ModelProto()
    model.CopyFrom(graph)
    tensors = {tensor.name: tensor for tensor in model.graph.initializer}
    for name, array in (weights or {}).items():
        if name in tensors:
            tensors[name].CopyFrom(numpy_helper.from_array(array, name))
    unused = _UNUSED_KEYS[metadata.kind] | (set() if metadata.draw else {"draw"})
    notes = {METADATA_KEY: metadata.model_dump_json(exclude=unused), CHECKSUM_KEY: BLANK_CHECKSUM}
    onnx.helper.set_model_props(model, notes)
    return with_checksum(model.SerializeToString())


def weights_in(model: bytes) -> dict[str, Any]:
    tensors = onnx.load_model_from_string(model).graph.initializer
    inside = [tensor for tensor in tensors if tensor.data_location != onnx.TensorProto.EXTERNAL]
    return {tensor.name: numpy_helper.to_array(tensor) for tensor in inside}
