"""The JSON Schema of a file, in which each key is described by the docstring under its field."""

from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core.core_schema import ModelSchema

from ty_env.engine.records.notes import notes_of


def described_schema(model: type[BaseModel]) -> dict[str, Any]:
    return model.model_json_schema(schema_generator=_Described)


class _Described(GenerateJsonSchema):
    def model_schema(self, schema: ModelSchema) -> JsonSchemaValue:
        found, model = super().model_schema(schema), schema["cls"]
        for owner in reversed(model.__mro__):
            for name, note in _notes(owner).items():
                found["properties"][model.model_fields[name].alias or name]["description"] = note
        return found

    def generate_inner(self, schema: Any) -> JsonSchemaValue:
        """Pydantic calls a limit that follows a validator `ge` or `le`, which JSON Schema does not know."""
        found = super().generate_inner(schema)
        for ours, proper, tighter in (("ge", "minimum", max), ("le", "maximum", min)):
            if ours in found:
                limit = found.pop(ours)
                found[proper] = tighter(found[proper], limit) if proper in found else limit
        return found


def _notes(owner: type) -> dict[str, str]:
    try:
        return notes_of(owner) if owner.__module__.startswith("ty_env.content") else {}
    except KeyError:  # `create_model` made the class, so it has no source.
        return {}
