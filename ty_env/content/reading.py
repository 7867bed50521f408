"""Files as people save them in, plain data out; and errors that name the file, the place and the mend."""

import codecs
import difflib
import os
import re
import string
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Annotated, Any, TypeVar

import yaml
from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError, model_validator
from pydantic_core import ErrorDetails, PydanticCustomError

MAX_BYTES = 1 << 20
MAX_DEPTH = 24
MAX_VALUES = 100_000
"""An alias counts as all that it stands for."""

Origin = str | Path
"""Where data came from. Given a `Path`, errors also name the line."""
Where = Sequence[str | int]
"""The keys and list positions that lead to a value."""

_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_WORDS = {"": None, "~": None, "null": None, "true": True, "false": False}
_NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,17})(\.[0-9]{0,8}[1-9]|\.0)?")
_LOOKALIKES = {0xA0: " ", 0x202F: " ", 0x200B: None, 0xFEFF: None, 0x1A: None}
_LOOKALIKES |= {ord(plain) + 0xFEE0: plain for plain in string.ascii_letters + string.digits}
_CODE_FENCE = re.compile(r"^```[a-z]* *$", re.MULTILINE)

M = TypeVar("M", bound=BaseModel)


class ContentError(ValueError):
    """A scenario, map, table, force or option that cannot be used."""


def mistake(origin: Origin, where: Where, message: str) -> ContentError:
    """The error to raise for a fault at this place. List positions are shown counting from 1."""
    line = _line_of(origin, where) if isinstance(origin, Path) and where else None
    path = "".join(f"[{step + 1}]" if isinstance(step, int) else f".{step}" for step in where)
    parts = [f"{origin}, line {line}" if line else str(origin), path.removeprefix("."), message]
    return ContentError(": ".join(part for part in parts if part))


def shown(value: object) -> str:
    """A user's value, quoted and cut short for a message."""
    text = repr(value)
    return text if len(text) <= 60 else text[:57] + "..."


def suggestion(word: object, choices: Iterable[str]) -> str:
    """The mend for a misspelt word: the nearest choice, or else the choices."""
    by_case = {choice.casefold(): choice for choice in choices}
    near = difflib.get_close_matches(str(word)[:80].casefold(), by_case, n=1)
    if near:
        return f"did you mean {by_case[near[0]]!r}?"
    names = list(by_case.values())
    if not names:
        return "there are none to choose from"
    return "choose from " + ", ".join(names[:24]) + (", ..." if len(names) > 24 else "")


def keyword(value: Any) -> Any:
    """`Double blind` and `double-blind` are both `double_blind`."""
    return re.sub(r"[\s_-]+", "_", value.strip().casefold()) if isinstance(value, str) else value


Keyword = BeforeValidator(keyword)
"""Annotates a `Literal`, to accept it in any letter case."""


def _no_truth(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError(f"expected a number, not {str(value).lower()}")
    return value


Whole = Annotated[int, BeforeValidator(_no_truth)]


class Schema(BaseModel):
    """A part of a file. Keys may be in any case, and an empty value is a key left out."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, coerce_numbers_to_str=True, str_strip_whitespace=True, defer_build=True
    )

    @model_validator(mode="before")
    @classmethod
    def _tidy_keys(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        known = [field.alias or name for name, field in cls.model_fields.items()]
        tidy = {}
        for key, value in data.items():
            name = keyword(key)
            if name not in known or name in tidy:
                fault = "given twice; keep one" if name in tidy else f"unknown key; {suggestion(name, known)}"
                raise PydanticCustomError("key", "{fault}", {"fault": fault, "key": shown(key).strip("'")})
            tidy[name] = value
        return {name: value for name, value in tidy.items() if value is not None}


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
    raise mistake(origin, [*where, *steps], _explain(error) + more)


def _explain(error: ErrorDetails) -> str:
    kind, given = error["type"], error["input"]
    if kind == "missing":
        return "missing; add this key"
    if kind == "key":
        return error["msg"]
    if kind == "value_error":
        return str(error["ctx"]["error"])
    if kind in ("model_type", "dict_type"):
        return f"expected `key: value` pairs, not {shown(given)}"
    expected = error["msg"].replace("Input should be", "expected").split(", unable to")[0]
    return f"{expected[0].lower()}{expected[1:]}, not {shown(given)}"


def read_text(path: str | os.PathLike[str], most_bytes: int = MAX_BYTES) -> str:
    """A text file in UTF-8, UTF-16 or Windows-1252, with any line ends."""
    file = Path(path)
    raw = _read_bytes(file, most_bytes)
    if len(raw) > most_bytes:
        raise mistake(file, (), f"larger than the limit of {most_bytes >> 20} MiB")
    text = _decode(raw)
    if "\0" in text:
        raise mistake(file, (), "not a text file; save it as plain text in UTF-8")
    text = re.sub("\r{1,2}\n|\r", "\n", text).translate(_LOOKALIKES)
    return unicodedata.normalize("NFC", _CODE_FENCE.sub("", text))


def _read_bytes(file: Path, most_bytes: int) -> bytes:
    try:
        # Opening a pipe could wait for ever.
        if file.is_file() or not file.exists():
            with file.open("rb") as stream:
                return stream.read(most_bytes + 1)
    except (OSError, ValueError) as error:
        raise mistake(
            file, (), f"cannot be read ({getattr(error, 'strerror', error)}); check the path"
        ) from None
    raise mistake(file, (), "not a regular file; name a file")


def _decode(raw: bytes) -> str:
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return raw.decode("utf-16", "replace")
    try:
        return raw.decode("utf-8-sig")
    except UnicodeDecodeError:
        return raw.decode("cp1252", "replace")


def read_yaml(path: str | os.PathLike[str]) -> Any:
    """A YAML or JSON file as dicts, lists and scalars.

    Keys are always text, and a scalar is a number only if it prints back the same: `001`, `0101` and `1:30`
    stay as typed.
    """
    text = read_text(path)
    try:
        return _Builder(Path(path), yaml.parse(text, _Loader)).document()
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line if error.problem_mark else 0
        tabbed = "\t" in "".join(text.split("\n")[line : line + 1])
        mend = "use spaces, not tabs" if tabbed else "check the indentation, colons, brackets and quotes"
        raise ContentError(f"{path}, line {line + 1}: not valid YAML ({error.problem}); {mend}") from None
    except yaml.YAMLError:
        raise mistake(Path(path), (), "holds control characters; save it as plain text") from None


class _Builder:
    """Builds data from the parser's events, stopping at the first one that is past a limit."""

    def __init__(self, path: Path, events: Iterator[Any]) -> None:
        self.path, self.events = path, events
        self.anchors: dict[str, tuple[Any, int]] = {}
        self.count = 0

    def document(self) -> Any:
        found = None
        for event in self.events:
            if isinstance(event, yaml.NodeEvent):
                value = self.value(event, 0)
                if found is not None and value is not None:
                    raise self.fault(event, "a second document; keep one in each file")
                found = value if found is None else found
        if found is None:
            raise mistake(self.path, (), "the file is empty")
        return found

    def fault(self, event: Any, message: str) -> ContentError:
        return ContentError(f"{self.path}, line {event.start_mark.line + 1}: {message}")

    def value(self, event: Any, depth: int) -> Any:
        if depth > MAX_DEPTH:
            raise self.fault(event, f"nested deeper than the limit of {MAX_DEPTH}")
        before = self.count
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise self.fault(event, f"*{event.anchor} has no finished &{event.anchor} before it")
            value, size = self.anchors[event.anchor]
        else:
            value, size = self.fresh(event, depth), 1
        self.count += size
        if self.count > MAX_VALUES:
            raise self.fault(event, f"more values than the limit of {MAX_VALUES:,}, aliases included")
        if event.anchor:
            self.anchors[event.anchor] = value, self.count - before
        return value

    def fresh(self, event: Any, depth: int) -> Any:
        if event.tag not in (None, "tag:yaml.org,2002:str"):
            raise self.fault(event, "YAML tags are not read; put text that starts with ! in quotes")
        if isinstance(event, yaml.ScalarEvent):
            self.count += len(event.value) // 100
            return event.value if event.style or event.tag else _scalar(event.value)
        if isinstance(event, yaml.SequenceStartEvent):
            return [self.value(item, depth + 1) for item in self.members()]
        return self.mapping(depth)

    def members(self) -> Iterator[Any]:
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            yield event

    def mapping(self, depth: int) -> dict[str, Any]:
        pairs: dict[str, Any] = {}
        for event in self.members():
            if not isinstance(event, yaml.ScalarEvent):
                raise self.fault(event, "a key must be plain text")
            if event.value in pairs:
                raise self.fault(event, f"the key {shown(event.value)} is given twice; keep one")
            pairs[event.value] = self.value(next(self.events), depth + 1)
        merged = pairs.pop("<<", [])
        for shared in merged if isinstance(merged, list) else [merged]:
            if not isinstance(shared, dict):
                raise self.fault(event, "<< takes `key: value` pairs, or an alias of them")
            pairs |= {key: value for key, value in shared.items() if key not in pairs}
        return pairs


def _scalar(text: str) -> Any:
    if _NUMBER.fullmatch(text):
        return float(text) if "." in text else int(text)
    return _WORDS.get(text.casefold(), text)


def _line_of(path: Path, where: Where) -> int | None:
    """The line of the deepest part of `where` that the file holds."""
    try:
        read_yaml(path)
        node = yaml.compose(read_text(path), _Loader)
    except (ContentError, yaml.YAMLError):
        return None
    line = None
    for step in where:
        if isinstance(node, yaml.MappingNode):
            found = [pair for pair in node.value if keyword(pair[0].value) == keyword(str(step))]
        elif isinstance(node, yaml.SequenceNode) and isinstance(step, int):
            found = [(item, item) for item in node.value[step : step + 1]]
        else:
            break
        if not found:
            break
        line, node = found[-1][0].start_mark.line + 1, found[-1][1]
    return line
