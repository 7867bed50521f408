"""Checking data against a schema, with errors that name the file, the line and the fix."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError, model_validator
from pydantic_core import ErrorDetails, PydanticCustomError

from ty_env.files.errors import ContentError, Origin, Where, shown, suggestion
from ty_env.files.parsing import BareKey, line_of
from ty_env.files.text import keyword

M = TypeVar("M", bound=BaseModel)

Keyword = BeforeValidator(keyword)
"""Annotates a `Literal`, to accept it in any letter case."""

_NO_VALUE = "has no value; give it one"
_COMMA_IN_BRACES = "(between braces a comma ends a value, so write a list with spaces, as in {M1: Y21 Y22})"


def content_error(origin: Origin, where: Where, message: str) -> ContentError:
    """The error to raise for a fault at this place. List positions are shown counting from 1."""
    line = line_of(origin, where) if isinstance(origin, Path) and where else None
    path = "".join(f"[{step + 1}]" if isinstance(step, int) else f".{step}" for step in where)
    parts = [f"{origin}, line {line}" if line else str(origin), path.removeprefix("."), message]
    return ContentError(": ".join(part for part in parts if part))


@contextmanager
def errors_at(origin: Origin, *where: str | int) -> Iterator[None]:
    """Put this place in front of any `ContentError` that is raised inside."""
    try:
        yield
    except ContentError as error:
        raise content_error(origin, where, str(error)) from None


class Schema(BaseModel):
    """A part of a file. Keys may be in any case. An empty value is a key left out, except for a switch."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, coerce_numbers_to_str=True, str_strip_whitespace=True, defer_build=True
    )

    @model_validator(mode="before")
    @classmethod
    def _tidy_keys(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        known = {field.alias or name: field.annotation for name, field in cls.model_fields.items()}
        tidy: dict[str, Any] = {}
        for key, value in data.items():
            name = keyword(key)
            if name not in known or name in tidy or isinstance(key, BareKey):
                fault = "given twice; keep one" if name in tidy else _key_fault(key, known)
                if fault:
                    raise PydanticCustomError(
                        "key", "{fault}", {"fault": fault, "key": shown(key).strip("'")}
                    )
            tidy[name] = value
        return {name: value for name, value in tidy.items() if value is not None}


def _key_fault(key: Any, known: dict[str, Any]) -> str:
    name, lone = keyword(key), isinstance(key, BareKey) and not key.has_colon
    if name not in known:
        if lone and ":" in key:
            return "has no value; put a space after the colon"
        return f"unknown key; {suggestion(name, known)}" + f" {_COMMA_IN_BRACES}" * lone
    if known[name] in (bool, bool | None):
        return f"has no value; write `{name}: true` or `{name}: false`"
    return _NO_VALUE * lone


def validated(model: type[M], data: Any, origin: Origin, where: Where = ()) -> M:
    """The data as a model, or a `ContentError` for its first fault."""
    try:
        return model.model_validate(data)
    except ValidationError as failure:
        errors = failure.errors(include_url=False)
    error = errors[0]
    steps = [step for step in error["loc"] if isinstance(step, int) or "[" not in step]
    steps += [error["ctx"]["key"]] if error["type"] == "key" else []
    more = f" (and {len(errors) - 1} more)" if len(errors) > 1 else ""
    raise content_error(origin, [*where, *steps], _explain(error) + more)


def _explain(error: ErrorDetails) -> str:
    kind, given = error["type"], error["input"]
    if kind == "missing":
        return "missing; add this key"
    if kind == "key":
        return error["msg"]
    if kind == "value_error" and given is not None:
        return str(error["ctx"]["error"])
    if given is None:
        return f"{_NO_VALUE} {_COMMA_IN_BRACES}"
    if kind in ("model_type", "dict_type"):
        return f"expected `key: value` pairs, not {shown(given)}"
    expected = error["msg"].replace("Input should be", "expected").split(", unable to")[0]
    return f"{expected[0].lower()}{expected[1:]}, not {shown(given)}"
