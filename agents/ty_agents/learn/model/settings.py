"""A recipe's `network` entry, and the names of users' code in a recipe."""

import os
import re
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field, JsonValue, model_validator

from ty_agents.importing import CODE_NAME
from ty_env.files import Keyword, Schema, Whole, numbers, shown

_FLOAT = re.compile(r"[+-]?(\d+\.\d*|\.\d+|\d+(?=[eE]))([eE][+-]?\d{1,2})?")


def _code_name(name: str) -> str:
    if not re.fullmatch(CODE_NAME, name):
        raise ValueError(f"expected file.py:Name or package.module:Name, not {shown(name)}")
    return name


def _plain(value: Any) -> Any:
    """`read_yaml` leaves 1e-3 and 0.10 as text for a schema to read, and a user's settings have no schema."""
    if isinstance(value, dict):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, numbers.AfterComma) and value.isdigit():
        return int(value)  # The second item of a list that was typed as [64,64].
    return float(value) if isinstance(value, str) and _FLOAT.fullmatch(value) else value


CodeName = Annotated[str, AfterValidator(_code_name)]


class NetworkShape(Schema):
    """The shape of the built-in network."""

    width: Annotated[Whole, Field(ge=8, le=1024, multiple_of=8)] = 64
    """The built-in network's width for actions. The layers for the state are twice as wide."""
    attention: bool = False
    """Give the built-in network self-attention among the units, before it pools them."""
    per_side: bool = False
    """Give each side its own built-in network, in one file. Both are computed, so it takes twice the time."""
    shaping: Annotated[numbers.Number, Field(ge=0, le=4)] = 1.0
    """The weight of the shaping potential, which is added to the network's value."""


class NetworkKeys(NetworkShape):
    model_config = ConfigDict(serialize_by_alias=True)

    class_: CodeName | None = Field(default=None, alias="class")
    """Your own torch module, as `file.py:Name` or `package.module:Name`. A file is looked for beside the
    recipe, and then in the current folder."""
    settings: Annotated[dict[str, JsonValue], BeforeValidator(_plain)] = Field(default_factory=dict)
    """Keyword arguments for the constructor of `class`."""
    optimiser: Annotated[Literal["adam", "soap"], Keyword] | None = None
    """`adam` or `soap`. By default the built-in network uses SOAP, and yours its `make_optimiser` or Adam."""
    backprop: Annotated[Whole, Field(ge=1, le=1024)] = 16
    """For a `class` with memory, how many of a side's decisions in a row the gradients flow through."""


class NetworkSettings(NetworkKeys):
    """The built-in network's shape, or a user's class with its settings."""

    @model_validator(mode="after")
    def _keys_fit_the_network(self) -> Self:
        for key in ("width", "attention", "per_side"):
            if self.class_ and key in self.model_fields_set:
                raise ValueError(f"{key} is for the built-in network; put your class's own under `settings`")
        for key in ("settings", "backprop"):
            if not self.class_ and key in self.model_fields_set:
                raise ValueError(f"{key} is for a network of your own; name its `class`, or remove {key}")
        return self


def with_code_located(data: Any, folder: Path) -> Any:
    """A recipe's data, with the full path of each Python file: in `folder`, or else in the current one."""
    if not isinstance(data, dict):
        return data
    located = {
        key: item if key == "settings" else with_code_located(item, folder) for key, item in data.items()
    }
    for key in ("class", "potential"):
        file, _, name = str(data.get(key)).rpartition(":")
        for path in (Path(file).expanduser(), folder / file) if file.endswith(".py") else ():
            if os.path.isfile(path):  # noqa: PTH113
                located[key] = f"{path.resolve()}:{name}"
    return located


def without_folder(name: str) -> str:
    return re.split(r"[/\\]", name)[-1]
