"""A bot's file: an ONNX model whose metadata describes its inputs and holds a checksum."""

import hashlib
import json
import re
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from ty_env.files import Format, validated
from ty_env.layout import columns_of

FORMAT = Format("ty-env bot")
METADATA_KEY, CHECKSUM_KEY = "ty_env", "ty_env_sha256"
BLANK_CHECKSUM = "0" * 64
POLICY = "policy.onnx"
"""The file that plays for a run folder."""
MOST_BYTES = 512 << 20
GROUPS = ("globals", "units", "actions")
MASKED = -1e9
"""The logit of an action that is not legal."""
_EXTERNAL_DATA = re.compile(rb"\x6a[\x80-\xff]?[\x00-\x7f]\x0a\x08location\x12")
"""A tensor's `external_data` entry that names a file, as protobuf encodes it."""


class BotMetadata(BaseModel):
    """What a bot's file says about its network. Keys that a later release adds are ignored."""

    format: str = FORMAT.name
    version: int = FORMAT.version
    kind: Literal["scorer", "module", "observation"]
    features: dict[str, tuple[str, ...]]
    temperature: Annotated[float, Field(ge=0, allow_inf_nan=False)] = 0.0
    delegate: tuple[str, ...] = ()
    draw: tuple[str, ...] = ()
    """The kinds of decision in which it draws its action at a temperature of 1."""
    network: dict[str, Any] | None = None
    """A scorer's shape, or a module's class and settings."""
    padding: bool = True
    """Whether a module gives the same outputs when its rows are padded."""
    all_unit_rows: bool = False
    """Whether a module also gets the empty rows of the units that are not in play."""
    observation: Literal["entities", "planes", "flat"] = "entities"
    action_features: bool = False
    layout: dict[str, Any] | None = None
    versions: dict[str, Any] = {}
    training: dict[str, Any] = {}


def read_model(path: Path) -> bytes:
    if path.is_dir():
        if not (path / POLICY).is_file():
            begun = (path / "run.json").is_file()
            fix = "its run stopped early, so go on with --resume" if begun else "name a run folder"
            raise ValueError(f"{path}: holds no {POLICY}; {fix}")
        path = path / POLICY
    if not path.is_file():
        raise ValueError(f"{path}: no such file or folder; an agent's path is a run folder or an .onnx file")
    if path.suffix.lower() == ".zip":
        raise ValueError(
            f"{path}: loading an SB3 .zip can run code; "
            "save your own model with ty_agents.from_sb3(model, env).save(folder)"
        )
    if path.stat().st_size > MOST_BYTES:
        raise ValueError(f"{path}: larger than the limit of {MOST_BYTES >> 20} MiB for a bot")
    return path.read_bytes()


def with_checksum(model: bytes) -> bytes:
    """Fill in the blank checksum, with the hash of the file as it is while that is blank."""
    head, _, tail = model.rpartition(BLANK_CHECKSUM.encode())
    return head + hashlib.sha256(model).hexdigest().encode() + tail


def new_session(model: bytes) -> Any:
    """An ONNX Runtime session on one thread, which neither logs nor reports to its makers."""
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    settings = onnxruntime.SessionOptions()
    settings.intra_op_num_threads = settings.inter_op_num_threads = 1
    settings.log_severity_level = 4
    return onnxruntime.InferenceSession(model, settings, providers=["CPUExecutionProvider"])


@lru_cache(maxsize=8)
def open_model(model: bytes) -> tuple[Any, BotMetadata]:
    """An ONNX Runtime session, which agents and threads may share, and the bot's metadata."""
    if _EXTERNAL_DATA.search(model):
        raise ValueError(
            "its weights are in a separate file (ONNX external data), and a bot must be one file; "
            "save it again with onnx.save(onnx.load(path), path)"
        )
    try:
        session = new_session(model)
        notes = session.get_modelmeta().custom_metadata_map
    except Exception as error:
        raise ValueError("damaged, or not an ONNX model; export or copy it again") from error
    if METADATA_KEY not in notes:
        raise ValueError("an ONNX model, but not a ty-env bot; make one with `team-yankee export`")
    if checksum := notes.get(CHECKSUM_KEY):
        head, _, tail = model.rpartition(checksum.encode())
        if with_checksum(head + BLANK_CHECKSUM.encode() + tail) != model:
            raise ValueError(
                "damaged: it does not match its checksum; export or copy it again, "
                f"or drop the {CHECKSUM_KEY} metadata if you changed it on purpose"
            )
    return session, _parsed_metadata(notes[METADATA_KEY])


def _parsed_metadata(text: str) -> BotMetadata:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict) or data.get("format") != FORMAT.name:
        raise ValueError(f"its {METADATA_KEY} metadata is damaged; export it again")
    metadata = validated(BotMetadata, FORMAT.read(data, "its metadata"), "its metadata")
    for group in GROUPS:
        if group not in metadata.features:
            raise ValueError(f"its metadata lists no {group} features; export it again")
        columns_of(group, metadata.features[group])
    columns_of("planes", metadata.features.get("planes", ()))
    return metadata
