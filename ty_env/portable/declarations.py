"""The C interface as its hosts see it: a C header, TypeScript types, and a table for reading records."""

import ctypes
import inspect
import json
import re
import textwrap
from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import Any, NamedTuple, get_args, get_origin

from ty_env.engine.records.fields import Array, hints_of, offset_of
from ty_env.engine.records.notes import notes_of
from ty_env.layout import FEATURES
from ty_env.notation.positions import facts
from ty_env.portable.interface import EXPORTS
from ty_env.portable.interface.exports import Error
from ty_env.portable.interface.records import NAMES, RECORDS, TEXT_SIZE, Counted, Meaning, Text, size_of

_SCALARS: dict[Any, tuple[str, str]] = {
    ctypes.c_bool: ("int8_t", "Int8"),
    ctypes.c_int8: ("int8_t", "Int8"),
    ctypes.c_int16: ("int16_t", "Int16"),
    ctypes.c_int32: ("int32_t", "Int32"),
    ctypes.c_float: ("float", "Float32"),
}
"""In C, and in the name of a DataView's method."""
_C_NAMES = {"do": "verb"}
_TYPESCRIPT = {"number": "number", "flag": "boolean", "hex": "string", "text": "string"}
_CONVENTIONS = """\
Every function returns a negative TY_ERROR_... when it refuses, and otherwise what its comment says.

A function with `out` and `size` writes at most `size` bytes, and returns how many items it wrote. If they
do not fit, it writes nothing and returns TY_ERROR_SHORT_BUFFER. With a null `out` it only counts them.

The library allocates nothing and has no state of its own. Memory for ty_load and for a game is aligned to
8 bytes, and `out` to 4. One thread at a time may use a game.

A hex is its label as a number: 412 is column 4 and row 12. A field that does not apply is TY_NONE,
or empty if it is text."""


class _Field(NamedTuple):
    name: str
    offset: int
    ctype: Any
    """Of one item, if it is an array."""
    length: int
    """0 unless it is an array."""
    kind: str
    """"text", "record", or as in `Meaning`."""
    counted_by: str


def _fields(record: Any, names: dict[str, tuple[str, ...]]) -> Iterator[_Field]:
    """The enums of rule packs are added to `names` as they are met."""
    for (name, ctype), hint in zip(record._fields_, hints_of(record).values(), strict=True):
        length, details = getattr(ctype, "_length_", 0), get_args(hint)
        counted_by = next((detail.by for detail in details if isinstance(detail, Counted)), "")
        if details and get_origin(details[0]) is Array:
            ctype, hint = ctype._type_, get_args(details[0])[0]
        if issubclass(ctype, ctypes.Structure):
            kind = "text" if ctype is Text else "record"
        elif isinstance(hint, type) and issubclass(hint, IntEnum):
            names[kind := f"pack_{hint.__name__.lower()}"] = facts.names(hint)
        else:
            plain = "flag" if hint is bool else "number"
            kind = next((detail.kind for detail in get_args(hint) if isinstance(detail, Meaning)), plain)
        yield _Field(name, offset_of(record, name), ctype, length, kind, counted_by)


def _records() -> tuple[dict[Any, list[_Field]], dict[str, tuple[str, ...]]]:
    """Each record after those that it holds, and the words of each kind of code."""
    records: dict[Any, list[_Field]] = {}
    names = dict(NAMES)

    def add(record: Any) -> None:
        fields = list(_fields(record, names))
        for field in fields:
            if field.kind == "record":
                add(field.ctype)
        records.setdefault(record, fields)

    for record in RECORDS:
        add(record)
    return records, names


def _notes(record: Any) -> dict[str, str]:
    return {} if record.__name__ == "Event" else notes_of(record)


def _comment(text: str) -> str:
    paragraphs = (textwrap.fill(" ".join(part.split()), 104) for part in text.split("\n\n"))
    return "/* " + textwrap.indent("\n\n".join(paragraphs), "   ").lstrip() + " */"


def _constant(*words: str) -> str:
    return re.sub(r"\W", "_", "_".join(("ty", *words))).upper()


def _c_list(opening: str, items: Sequence[str]) -> str:
    glued = ", ".join(item.replace(" ", "\0") for item in items)
    lines = textwrap.fill(glued, 106, break_on_hyphens=False, break_long_words=False).replace("\0", " ")
    return f"{opening} {{\n{textwrap.indent(lines, '    ')}\n}};"


def _c_names(kind: str, words: Sequence[str], suffix: str = "names") -> str:
    return _c_list(f"static const char *const ty_{kind}_{suffix}[] =", [*map(json.dumps, words)])


def _c_struct(record: Any, fields: list[_Field]) -> str:
    lines, notes = [], _notes(record)
    for field in fields:
        scalar = _SCALARS[field.ctype][0] if field.ctype in _SCALARS else f"Ty{field.ctype.__name__}"
        type, length = ("char", TEXT_SIZE) if field.kind == "text" else (scalar, field.length)
        coded = field.kind not in (*_TYPESCRIPT, "record")
        code = _constant(_C_NAMES.get(field.kind, field.kind), "") + "..." if coded else ""
        note = " ".join(filter(None, (code, notes.get(field.name))))
        declared = f"    {type} {_C_NAMES.get(field.name, field.name)}{f'[{length}]' if length else ''};"
        lines.append(f"{declared} /* {note} */" if note else declared)
    body = "\n".join(lines)
    return f"{_comment(record.__doc__)}\ntypedef struct {{\n{body}\n}} Ty{record.__name__};"


def c_header(players: Sequence[str]) -> str:
    """`players` are the names of the players in the bots' file, in order."""
    records, names = _records()
    notes = notes_of(Error)
    errors = "\n".join(f"    TY_ERROR_{each.name} = {each.value}, /* {notes[each.name]} */" for each in Error)
    parts = [
        _comment(f"Team Yankee's rules and players. `team-yankee export` wrote this file.\n\n{_CONVENTIONS}"),
        "#ifndef TEAM_YANKEE_H\n#define TEAM_YANKEE_H\n\n#include <stdint.h>",
        '#ifdef __cplusplus\nextern "C" {\n#endif',
        f"enum {{\n    TY_NONE = -1,\n{errors}\n}};",
        _c_names("error", ["", "", *notes.values()], "texts"),
        "static inline const char *ty_error_text(int32_t error) {\n"
        f'    return error < TY_NONE && error >= {min(Error).value} ? ty_error_texts[-error] : "";\n}}',
        "typedef struct TyGame TyGame;",
        *(_c_struct(record, fields) for record, fields in records.items()),
    ]
    for name, (function, parameters) in EXPORTS.items():
        declared = f"int32_t {name}({', '.join(parameters) or 'void'});"
        parts.append(f"{_comment(inspect.getdoc(function) or '')}\n{declared}")
    parts.append(_comment("The codes, and their names as Python gives them."))
    for kind, words in (names | {"player": tuple(players)}).items():
        kind = _C_NAMES.get(kind, kind)
        parts += [_c_list("enum", [_constant(kind, word) for word in words]) + "\n" + _c_names(kind, words)]
    parts.append(_comment("The columns of each part of the features."))
    parts += [_c_names(group, columns, "columns") for group, columns in FEATURES.items()]
    return "\n\n".join([*parts, "#ifdef __cplusplus\n}\n#endif\n\n#endif\n"])


def _flat(records: dict[Any, list[_Field]], record: Any) -> Iterator[tuple[_Field, int]]:
    """Each field, with the value that means it does not apply. A pack's fields join those around them."""
    counts = {field.counted_by for field in records[record]}
    for field in records[record]:
        if field.kind == "record" and field.ctype not in RECORDS:
            yield from (
                (each._replace(offset=field.offset + each.offset), 0) for each in records[field.ctype]
            )
        elif field.name not in counts:
            yield field, -1


def record_table() -> dict[str, Any]:
    """For the JavaScript reader: the layout of each record, the words of each code, and the errors."""
    records, names = _records()
    layouts = {}
    for record in RECORDS:
        fields = [
            {
                "name": field.name,
                "offset": field.offset,
                "kind": field.kind,
                "type": _SCALARS[field.ctype][1] if field.ctype in _SCALARS else field.ctype.__name__,
                "size": size_of(field.ctype),
                "blank": blank,
                **({"length": field.length} if field.length else {}),
                **({"count": offset_of(record, field.counted_by)} if field.counted_by else {}),
            }
            for field, blank in _flat(records, record)
        ]
        layouts[record.__name__] = {"size": size_of(record), "fields": fields}
    errors = {error.value: [error.name, notes_of(Error)[error.name]] for error in Error}
    return {"records": layouts, "names": names, "errors": errors, "features": FEATURES}


_ALWAYS = {
    "Name": "row",
    "Target": "row odds",
    "Order": "do",
    "Unit": "side row status",
    "Marker": "type hex",
    "Tally": "losses vehicles_lost exits",
    "State": "turn phase us soviet",
    "Platoon": "number name order units",
    "Event": "turn event",
}
"""The fields that are never left out."""


def typescript_types() -> str:
    """The records as the JavaScript reader gives them."""
    records, names = _records()
    parts = ["// `team-yankee export` wrote this file."]
    for record in RECORDS:
        lines = [f"/** {record.__doc__} */", f"export interface {record.__name__} {{"]
        for field, _ in _flat(records, record):
            words = " | ".join(map(json.dumps, names.get(field.kind, ())))
            type = field.ctype.__name__ if field.kind == "record" else words or _TYPESCRIPT[field.kind]
            optional = "" if field.name in _ALWAYS[record.__name__].split() else "?"
            lines += [f"  /** {note} */" for note in [_notes(record).get(field.name)] if note]
            lines.append(f"  {field.name}{optional}: {f'({type})[]' if field.length else type};")
        parts.append("\n".join([*lines, "}"]))
    return "\n\n".join(parts) + "\n"
