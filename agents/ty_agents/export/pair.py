"""Joining a US bot and a Soviet bot into one file, which plays wherever a single bot does."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, compose, helper, inliner, numpy_helper

from ty_agents.bots.bot import NEXT_MEMORY, OUTPUTS
from ty_agents.bots.files import GROUPS, METADATA_KEY, BotMetadata
from ty_agents.bots.inputs import DIMENSIONS
from ty_agents.export.graphs import bot_bytes
from ty_env.terms import SIDES


def joined_bots(us: bytes, soviet: bytes, training: Mapping[str, Any]) -> bytes:
    """A bot whose graph runs one side's network or the other's, as the global feature `soviet` says.

    The two must have the same features, temperature and delegation. Two built-in networks make a bot of the
    kind `scorer`. With a user's network it is a `module` that takes one position at a time.
    """
    models = [inliner.inline_local_functions(onnx.load_model_from_string(model)) for model in (us, soviet)]
    notes = [_metadata(model) for model in models]
    modules = [model.graph for model, own in zip(models, notes, strict=True) if own.kind == "module"]
    metadata = next((own for own in notes if own.kind == "module"), notes[0])
    inputs = _module_inputs(modules, metadata) if modules else list(models[0].graph.input)
    memory = max(map(_memory_size, modules), default=0)
    shapes = [[1, "actions"] if modules else ["actions"], [1], [1, memory]]
    names = OUTPUTS + [NEXT_MEMORY] * bool(memory)
    us_branch, soviet_branch = (
        _branch(model.graph, f"{side}.", bool(modules) and own.kind == "scorer", memory)
        for side, model, own in zip(SIDES, models, notes, strict=True)
    )
    nodes = [
        _constant("side_column", metadata.features["globals"].index("soviet")),
        helper.make_node("Gather", ["globals", "side_column"], ["side_flag"], axis=-1),
        helper.make_node("Cast", ["side_flag"], ["is_soviet"], to=TensorProto.BOOL),
        helper.make_node("If", ["is_soviet"], names, then_branch=soviet_branch, else_branch=us_branch),
    ]
    graph = helper.make_graph(nodes, "pair", inputs, list(map(_floats, names, shapes)))
    opsets = {each.domain: each for model in models for each in model.opset_import}
    joined = helper.make_model(graph, opset_imports=list(opsets.values()), ir_version=models[0].ir_version)
    return bot_bytes(joined, metadata.model_copy(update={"network": None, "training": dict(training)}))


def _metadata(model: onnx.ModelProto) -> BotMetadata:
    return BotMetadata.model_validate_json(
        next(n.value for n in model.metadata_props if n.key == METADATA_KEY)
    )


def _shape(value: onnx.ValueInfoProto) -> list[int | str]:
    return [size.dim_param or size.dim_value for size in value.type.tensor_type.shape.dim]


def _floats(name: str, shape: Sequence[Any] | None = None) -> onnx.ValueInfoProto:
    return helper.make_tensor_value_info(name, TensorProto.FLOAT, shape)


def _constant(name: str, *numbers: int) -> onnx.NodeProto:
    return helper.make_node(
        "Constant", [], [name], value=numpy_helper.from_array(np.array(numbers, np.int64))
    )


def _memory_size(graph: onnx.GraphProto) -> int:
    return next((int(_shape(each)[1]) for each in graph.input if each.name == "memory"), 0)


def _module_inputs(modules: Sequence[onnx.GraphProto], metadata: BotMetadata) -> list[onnx.ValueInfoProto]:
    """All that either side reads. A size that either has fixed is fixed, and the memory is the larger one."""
    rows = [_floats(group, [1, group, len(metadata.features[group])]) for group in GROUPS[1:]]
    inputs: dict[str, onnx.ValueInfoProto] = {}
    for each in (
        *(rows if len(modules) < len(SIDES) else ()),
        *(i for graph in modules for i in graph.input),
    ):
        sizes = zip(_shape(each), _shape(inputs.get(each.name, each)), DIMENSIONS[each.name], strict=True)
        shape = [
            1 if name == "batch" else max((size for size in both if isinstance(size, int)), default=name)
            for *both, name in sizes
        ]
        inputs[each.name] = helper.make_tensor_value_info(each.name, each.type.tensor_type.elem_type, shape)
    return list(inputs.values())


def _branch(graph: onnx.GraphProto, prefix: str, unbatched: bool, memory: int) -> onnx.GraphProto:
    """The graph with names of its own, reading the inputs of the graph around it.

    If `unbatched`, it is the built-in network's, and the graph around it has a batch dimension.
    """
    own_memory, zero = _memory_size(graph), f"{prefix}pair_zero"
    before, after = [_constant(zero, 0)], []
    for name in (each.name for each in graph.input):
        if name == "memory":
            before += _resized_memory(name, prefix + name, own_memory - memory)
        else:
            kind, axes = ("Squeeze", [zero]) if unbatched else ("Identity", [])
            before.append(helper.make_node(kind, [name, *axes], [prefix + name]))
    logits, value, next_memory = (prefix + name for name in (*OUTPUTS, NEXT_MEMORY))
    if unbatched:
        after.append(helper.make_node("Unsqueeze", [logits, zero], [logits := f"{prefix}pair_logits"]))
    if memory:
        source, added = (next_memory, memory - own_memory) if own_memory else ("memory", 0)
        after += _resized_memory(source, next_memory := f"{prefix}pair_memory", added)
    outputs = [_floats(name) for name in [logits, value] + [next_memory] * bool(memory)]
    named = compose.add_prefix_graph(graph, prefix)
    return helper.make_graph(
        [*before, *named.node, *after], f"{prefix}network", [], outputs, named.initializer
    )


def _resized_memory(source: str, target: str, added: int) -> list[onnx.NodeProto]:
    """With zeros added at its end, or with its end cut off if `added` is negative."""
    pads = f"{target}_pads"
    return [_constant(pads, 0, 0, 0, added), helper.make_node("Pad", [source, pads], [target])]
