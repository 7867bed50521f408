"""Writes api.md from the docstrings, commands.md from the help, and recipe-keys.md from the schema."""

import inspect
import json
import pkgutil
import re
import sys
import textwrap
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, get_args

import griffe
import gymnasium
import typer
import yaml
from pydantic import BaseModel
from pydantic.fields import FieldInfo

from ty_agents import cli
from ty_agents.learn.recipe import Recipe

DOCS = Path(__file__).parent
MARK = "<!-- `python docs/make_api.py` writes this page from the code. -->"
HEADINGS = {"parameters": "Arguments", "raises": "Raises"}


def one_line(text: str) -> str:
    return " ".join(text.split())


def linked(text: str) -> str:
    """Docstrings and help name a page by its path, as in docs/options.md."""
    return re.sub(r"\bdocs/([\w/-]+\.md)\b", r"[\1](\1)", text)


def table(heads: list[str], rows: list[list[str]]) -> str:
    lines = [heads, ["---"] * len(heads), *rows]
    return "\n".join("| " + " | ".join(cell.replace("|", r"\|") for cell in line) + " |" for line in lines)


@cache
def source_of(module: str) -> griffe.Module:
    """Python drops the docstrings of attributes, so they are read from the source."""
    file = Path(inspect.getfile(sys.modules[module]))
    return griffe.visit(module, file, file.read_text("utf-8"))


def member_doc(kind: type, name: str) -> str:
    """From the nearest of our own classes that describes the member."""
    for owner in (owner for owner in kind.__mro__ if owner.__module__.startswith("ty_")):
        member = source_of(owner.__module__)[owner.__name__].members.get(name)
        if member is not None and member.docstring:
            return member.docstring.value
    return ""


def sections(docstring: str) -> list[griffe.DocstringSection]:
    return griffe.Docstring(docstring).parse(
        "google", warnings=False, returns_multiple_items=False, returns_named_value=False
    )


def markdown(docstring: str, name: str, only_text: bool = False) -> Iterator[str]:
    if not docstring:
        raise ValueError(f"{name} has no docstring")
    for section in sections(docstring):
        kind, value = section.kind.value, section.value
        if kind == "text":
            yield value
        elif only_text or kind == "attributes":
            continue
        elif kind in HEADINGS:
            items = [(item.annotation if kind == "raises" else item.name, item.description) for item in value]
            yield f"**{HEADINGS[kind]}**"
            yield "\n".join(f"- `{label}`: {one_line(text)}" for label, text in items)
        elif kind in ("returns", "yields"):
            text = ": ".join(str(part) for part in (value[0].annotation, value[0].description) if part)
            yield f"**{kind.title()}:** {one_line(text)}"
        else:
            yield f"```pycon\n{value.description}\n```"


def signature(name: str, function: Any, first: str = "") -> str:
    """Without annotations, which often name internal types. The docstring says what each argument takes."""
    given = [each for each in inspect.signature(function).parameters.values() if each.name != "self"]
    plain = inspect.Signature([each.replace(annotation=each.empty) for each in given])
    text = re.sub(r"<(?:class|function) '?(?:\w+\.)*(\w+)[^>]*>", r"\1", f"{name}({first}{str(plain)[1:]}")
    text = text.replace("'", '"')
    return "```py\n" + textwrap.fill(text, 80, subsequent_indent="    ", break_on_hyphens=False) + "\n```"


def class_members(kind: type, names: list[str], docstring: str, prefix: str) -> Iterator[str]:
    """Attributes and properties in one list, and then the methods."""
    parts = [part.value for part in sections(docstring) if part.kind.value == "attributes"]
    listed = {item.name: item.description for part in parts for item in part}
    methods = [name for name in names if inspect.isroutine(getattr(kind, name, None))]
    attributes = {name: listed.get(name) or member_doc(kind, name) for name in names if name not in methods}
    if undescribed := [name for name, text in attributes.items() if not text]:
        raise ValueError(f"{kind.__name__} has no docstring for {', '.join(undescribed)}")
    if attributes:
        yield "**Attributes**"
        yield "\n".join(f"- `{name}`: {one_line(text)}" for name, text in attributes.items())
    for name in methods:
        yield f"#### `{prefix}{name}`"
        yield signature(name, getattr(kind, name))
        yield from markdown(member_doc(kind, name), f"{kind.__name__}.{name}")


def api_entry(title: str, members: str = "", of: str = "", also: str = "", id: str = "") -> Iterator[str]:
    is_id, is_hidden = title.startswith("ty_env/"), " " in title
    path = gymnasium.spec(title).entry_point if is_id else of or title
    thing = pkgutil.resolve_name(path)
    yield f"### {title}" if is_hidden else f"### `{title}`"
    if not callable(thing):
        module, _, name = path.rpartition(".")
        note = source_of(module)[name].docstring
        yield from markdown(note.value if note else "", title)
        return
    docstring = inspect.cleandoc(thing.__doc__ or "")
    if is_id:
        yield signature("gymnasium.make", thing, f'"{title}", ')
    elif id:
        yield signature(title, thing, f'"{id}", ')
    elif not is_hidden and (inspect.isfunction(thing) or "\nArgs:" in docstring):
        yield signature(title.rpartition(".")[2], thing)
    yield from markdown(docstring, title, only_text=is_hidden)
    if also:
        yield f"It is also named `{also}`."
    if inspect.isclass(thing):
        prefix = "" if is_id or is_hidden else title.rpartition(".")[2] + "."
        yield from class_members(thing, members.split(), docstring, prefix)


def api() -> Iterator[str]:
    yield "# Python API"
    yield "These names are [promised to keep working](compatibility.md). Every other name is internal."
    for group, entries in yaml.safe_load((DOCS / "api.yaml").read_text("utf-8")).items():
        yield f"## {group}"
        for title, entry in entries.items():
            yield from api_entry(title, **entry if isinstance(entry, dict) else {"members": entry or ""})


def commands() -> Iterator[str]:
    yield "# Commands"
    yield (
        "`team-yankee COMMAND --help` prints the same text. In a checkout, `python train.py` is "
        "`team-yankee train` and `python evaluate.py` is `team-yankee evaluate`. Bad input ends a command "
        "with one message and exit code 2; set `TY_ENV_DEBUG=1` to see the traceback."
    )
    for name, command in typer.main.get_command(cli.application()).commands.items():
        context = command.context_class(command, info_name=name)
        rows, usage = [], [f"team-yankee {name}"]
        for each in command.params:
            flags, text = each.get_help_record(context)
            if each.param_type_name == "argument":
                flags = each.metavar
                usage.append(flags)
            rows.append([f"`{flags}`", re.sub(r"([*<])", r"\\\1", one_line(text.removesuffix("[required]")))])
        yield f"## `team-yankee {name}`"
        yield f"```text\n{' '.join(usage)}{' [OPTIONS]' if len(rows) >= len(usage) else ''}\n```"
        yield inspect.cleandoc(command.help).replace("\b\n", "")
        yield table(["Argument", "Meaning"], rows)


def model_in(annotation: Any) -> type[BaseModel] | None:
    if inspect.isclass(annotation) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(model_in, get_args(annotation))), None)


def default_of(field: FieldInfo) -> str:
    if field.is_required():
        return "required"
    value = field.get_default(call_default_factory=True)
    if value in (None, (), {}) or isinstance(value, BaseModel):
        return ""
    return "`" + json.dumps(value).replace('"', "") + "`"


def recipe_keys() -> Iterator[str]:
    yield "# Recipe keys"
    yield "A recipe is the YAML file that `team-yankee train` reads. [Training](training.md) shows examples."
    titles: dict[type[BaseModel], str] = {Recipe: ""}
    waiting = [Recipe]
    for model in waiting:
        rows = []
        for name, field in model.model_fields.items():
            key, meaning = field.alias or name, one_line(member_doc(model, name))
            if inner := model_in(field.annotation):
                if inner not in titles:
                    titles[inner] = f"{titles[model]}.{key}".lstrip(".")
                    waiting.append(inner)
                meaning += f" See [`{titles[inner]}`](#{titles[inner].replace('.', '')})."
            rows.append([f"`{key}`", default_of(field), meaning.strip()])
        yield f"## `{titles[model]}`" if titles[model] else "## Top level"
        if titles[model] and model.__doc__:
            yield inspect.cleandoc(model.__doc__)
        yield table(["Key", "Default", "Meaning"], rows)


PAGES = {"api.md": api, "commands.md": commands, "recipe-keys.md": recipe_keys}


def page(name: str) -> str:
    title, *blocks = PAGES[name]()
    return linked("\n\n".join([title, MARK, *blocks])) + "\n"


if __name__ == "__main__":
    for name in PAGES:
        (DOCS / name).write_text(page(name), "utf-8")
