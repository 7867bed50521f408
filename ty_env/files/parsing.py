"""YAML and JSON as plain data, within limits on size and depth."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import yaml

from ty_env.files.errors import ContentError, Where, file_error, shown
from ty_env.files.numbers import AfterComma, may_be_one_number
from ty_env.files.text import MAX_BYTES, keyword, read_text

MAX_DEPTH = 24
MAX_VALUES = 100_000
"""An alias counts as all that it stands for."""
MAX_KEYS = 5000
"""Side by side, under one key."""
MAX_BRACKETS = 1_000_000

_TOO_DEEP = f"nested deeper than the limit of {MAX_DEPTH}"
_TOO_MANY = f"more values than the limit of {MAX_VALUES:,}"
_TOO_WIDE = f"more keys side by side than the limit of {MAX_KEYS:,}"
_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_WORDS = {"": None, "~": None, "null": None, "true": True, "false": False}
_NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,17})(\.[0-9]{0,8}[1-9]|\.0)?")
_TAGS = {"str": str, "int": int, "float": float, "bool": bool, "null": type(None), "seq": list, "map": dict}


class BareKey(str):
    """A key that was typed with no value, as in `night:` or `{night}`. Its value is None."""

    has_colon = True


def read_yaml(path: str | os.PathLike[str]) -> Any:
    """A YAML or JSON file as dicts, lists and scalars.

    Keys are always text. In YAML, a scalar is a number only if it prints back the same: `001`, `0101`, `1e6`
    and `1:30` stay as typed, for the schema to read.
    """
    file, text = Path(path), read_text(path)
    if file.suffix.casefold() == ".json":
        return _from_json(file, text, MAX_VALUES)
    try:
        return _Builder(file, text).document()
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line if error.problem_mark else 0
        fix = _yaml_fix("".join(text.split("\n")[line : line + 1]))
        raise ContentError(f"{path}, line {line + 1}: not valid YAML ({error.problem}); {fix}") from None
    except yaml.YAMLError:
        raise file_error(file, "holds control characters; save it as plain text") from None


def _yaml_fix(line: str) -> str:
    if line.startswith("```"):
        return "remove the lines of backticks"
    if "\\ud" in line.casefold():
        return "if the file is JSON, end its name in .json"
    return "use spaces, not tabs" if "\t" in line else "check the indentation, colons, brackets and quotes"


def read_json(path: str | os.PathLike[str], most_bytes: int = MAX_BYTES) -> Any:
    """A JSON file, whatever its name."""
    return _from_json(Path(path), read_text(path, most_bytes), None)


def _from_json(path: Path, text: str, most_values: int | None) -> Any:
    if not text.strip():
        raise file_error(path, "the file is empty, which is not valid JSON")
    # Counted first, since a list or an object takes many times more memory than its text.
    if text.count("{") + text.count("[") > MAX_BRACKETS:
        raise file_error(path, f"more lists and objects than the limit of {MAX_BRACKETS:,}")
    try:
        data = json.loads(text, object_pairs_hook=_json_object)
    except json.JSONDecodeError as error:
        fix = "check its quotes, commas and brackets, and that it was not cut short"
        if re.search(r"\d,\d+\Z", text[max(error.pos - 30, 0) : error.pos + 1]):
            fix = "write numbers like 0.5 and 1000, with no comma"
        elif text.startswith("```", error.pos):
            fix = "remove the lines of backticks"
        raise ContentError(f"{path}, line {error.lineno}: not valid JSON ({error.msg}); {fix}") from None
    except RecursionError:
        raise file_error(path, _TOO_DEEP) from None
    except ValueError as error:
        raise file_error(path, str(error).partition("; use sys")[0]) from None
    level, count = [data], 0
    for _ in range(MAX_DEPTH + 1):
        count += len(level)
        if most_values and count > most_values:
            raise file_error(path, _TOO_MANY)
        if most_values and any(isinstance(each, dict) and len(each) > MAX_KEYS for each in level):
            raise file_error(path, _TOO_WIDE)
        nested = (each for each in level if isinstance(each, dict | list))
        level = [item for each in nested for item in (each.values() if isinstance(each, dict) else each)]
    if level:
        raise file_error(path, _TOO_DEEP)
    if re.search(r"\\u[dD]", text) and re.search("[\ud800-\udfff]", json.dumps(data, ensure_ascii=False)):
        raise file_error(path, "holds half of a character (a lone \\ud800 to \\udfff); remove it")
    return data


def _json_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise ValueError(f"the key {shown(key)} is given twice; keep one")
        found[key] = value
    return found


class _Found(Exception):
    """The rest of a long list need not be parsed."""


class _Builder:
    """Builds data from the parser's events, stopping at the first one that is past a limit."""

    def __init__(self, path: Path, text: str, sought: Where = ()) -> None:
        self.path, self.text, self.events = path, text, yaml.parse(text, _Loader)
        self.anchors: dict[str, tuple[Any, int, int]] = {}
        """Each value, with its size and its levels."""
        self.count = self.deepest = 0
        self.sought = [keyword(step) for step in sought]
        self.line: int | None = None
        """Of the deepest part of `sought` that was met."""

    def document(self) -> Any:
        found = None
        for event in self.events:
            if isinstance(event, yaml.NodeEvent):
                value = self.value(event, 0, bool(self.sought))
                if found is not None and value is not None:
                    raise self.fault(event, "a second document; keep one in each file")
                found = value if found is None else found
        if found is None:
            raise file_error(self.path, "the file is empty")
        return found

    def fault(self, event: Any, message: str) -> ContentError:
        return ContentError(f"{self.path}, line {event.start_mark.line + 1}: {message}")

    def is_sought(self, event: Any, step: str | int, depth: int) -> bool:
        """Notes the line, if this key or list position is the next step of `sought`."""
        found = depth < len(self.sought) and self.sought[depth] in (keyword(step), _scalar(str(step)))
        if found:
            self.line = event.start_mark.line + 1
            if depth + 1 == len(self.sought) and isinstance(step, int):
                raise _Found
        return found

    def value(self, event: Any, depth: int, seeking: bool) -> Any:
        if depth > MAX_DEPTH:
            raise self.fault(event, _TOO_DEEP)
        count, deepest, self.deepest = self.count, self.deepest, depth
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise self.fault(event, f"*{event.anchor} has no finished &{event.anchor} before it")
            value, size, levels = self.anchors[event.anchor]
            self.deepest += levels
            if self.deepest > MAX_DEPTH:
                raise self.fault(event, f"{_TOO_DEEP}, aliases included")
        else:
            value, size = self.fresh(event, depth, seeking), 1
        self.count += size
        if self.count > MAX_VALUES:
            raise self.fault(event, f"{_TOO_MANY}, aliases included")
        if event.anchor:
            self.anchors[event.anchor] = value, self.count - count, self.deepest - depth
        self.deepest = max(self.deepest, deepest)
        return value

    def fresh(self, event: Any, depth: int, seeking: bool) -> Any:
        tag = event.tag and event.tag.removeprefix("tag:yaml.org,2002:")
        if tag and tag not in _TAGS:
            raise self.fault(event, "such YAML tags are not read; put text that starts with ! in quotes")
        if isinstance(event, yaml.ScalarEvent):
            self.count += len(event.value) // 100
            value = _tagged(event.value, tag) if tag else event.value if event.style else _scalar(event.value)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = self.sequence(depth, seeking)
        else:
            value = self.mapping(depth, seeking)
        if tag and not isinstance(value, _TAGS[tag]):
            raise self.fault(event, f"{shown(value)} does not fit its tag !!{tag}; remove the tag")
        return value

    def members(self) -> Iterator[Any]:
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            yield event

    def sequence(self, depth: int, seeking: bool) -> list[Any]:
        items: list[Any] = []
        halves: dict[int, str] = {}
        previous: Any = None
        for index, event in enumerate(self.members()):
            items.append(self.value(event, depth + 1, seeking and self.is_sought(event, index, depth)))
            if _only_a_comma_between(previous, event) and may_be_one_number(previous.value, event.value):
                halves[index] = AfterComma.of(f"{previous.value},{event.value}")
            previous = event
        # Nobody writes a list of the one number 1,0. So [1,0] is two numbers.
        if len(halves) == len(items) - 1 and all(half == "0" for half in halves.values()):
            return items
        return [halves.get(index, item) for index, item in enumerate(items)]

    def mapping(self, depth: int, seeking: bool) -> dict[str, Any]:
        pairs: dict[str, Any] = {}
        previous: Any = None
        for event in self.members():
            if not isinstance(event, yaml.ScalarEvent):
                raise self.fault(event, "a key must be plain text")
            key, given = event.value, next(self.events)
            self.count += len(key) // 100
            if isinstance(given, yaml.ScalarEvent):
                if given.style in ("'", '"'):
                    self.check_quote(event, given)
                elif not (given.value or given.style or given.tag):
                    key = self.bare_key(previous, event, given)
            if len(pairs) == MAX_KEYS:
                raise self.fault(event, _TOO_WIDE)
            if key in pairs:
                raise self.fault(event, f"the key {shown(key)} is given twice; keep one")
            pairs[key] = self.value(given, depth + 1, seeking and self.is_sought(event, key, depth))
            previous = given
        merged = pairs.pop("<<", [])
        for shared in merged if isinstance(merged, list) else [merged]:
            if not isinstance(shared, dict):
                raise self.fault(event, "<< takes `key: value` pairs, or an alias of them")
            pairs |= {key: value for key, value in shared.items() if key not in pairs}
        return pairs

    def bare_key(self, previous: Any, event: Any, empty: Any) -> BareKey:
        key = BareKey(event.value)
        if _only_a_comma_between(previous, event) and (previous.value[-1:] + key[:1]).isdigit():
            fault = f"between braces, the comma in {shown(f'{previous.value},{key}')} ends the value"
            raise self.fault(event, f"{fault}; write numbers like 0.5 and 1000, and lists with spaces")
        key.has_colon = self.text[event.end_mark.index : empty.end_mark.index + 1].lstrip()[:1] == ":"
        return key

    def check_quote(self, key: Any, quoted: Any) -> None:
        """The parser lets a stray quote run on over the keys below, as far as the next quote."""
        typed = self.text[quoted.start_mark.index : quoted.end_mark.index]
        indents = re.findall(r"\n( *)(?:- )?[\w-]{1,60}:\s", typed) if "\n" in typed else ()
        if any(len(indent) <= key.start_mark.column for indent in indents):
            raise self.fault(
                quoted, "a quote opens here and runs on into the keys below; close it or remove it"
            )


def _only_a_comma_between(left: Any, right: Any) -> bool:
    if not isinstance(left, yaml.ScalarEvent) or not isinstance(right, yaml.ScalarEvent):
        return False
    end: Any = left.end_mark
    start: Any = right.start_mark
    return not (left.style or right.style) and (end.line, end.column + 1) == (start.line, start.column)


def _scalar(text: str) -> Any:
    if _NUMBER.fullmatch(text):
        return float(text) if "." in text else int(text)
    return _WORDS.get(text.casefold(), text)


def _tagged(text: str, tag: str) -> Any:
    """The text itself, if it does not fit the tag."""
    if tag in ("int", "float"):
        with suppress(ValueError):
            return int(text) if tag == "int" else float(text)
    return text if tag == "str" else _WORDS.get(text.casefold(), text)


def line_of(path: Path, where: Where) -> int | None:
    """The line of the deepest part of `where` that the file holds. JSON is near enough to YAML for this."""
    try:
        builder = _Builder(path, read_text(path), where)
        with suppress(_Found):
            builder.document()
    except (ContentError, yaml.YAMLError):
        return None
    return builder.line
