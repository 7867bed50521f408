"""The types of a scenario's keys."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from ty_env.content.field_types import Name, Text
from ty_env.files import Keyword, Whole


def _joined(value: Any) -> Any:
    if isinstance(value, float) and value.is_integer() and value < 100:
        return int(value)
    flat = isinstance(value, list | tuple) and all(isinstance(item, str | int) for item in value)
    return " ".join(map(str, value)) if flat else value


Ids = Annotated[Text, BeforeValidator(_joined, json_schema_input_type=str | int | list[str | int])]
"""Such as `Y66 Y21-Y24`, or a count."""
Zone = Ids
"""See `zones`. A list of hexes is a zone too."""
Units = Annotated[dict[Name, Ids], Field(max_length=60)]
EdgeName = Annotated[Literal["north", "east", "south", "west"], Keyword]
Size = Annotated[Literal["small", "medium", "large"], Keyword]
Stock = Annotated[Whole, Field(ge=0, le=999)]
