"""The interface that the user docs show, as lines of text. `test_public_interface.py` pins them.

A line needs both halves: the code must have the name, and a user page must show it as code.
"""

import inspect
import pkgutil
import re
from functools import cache
from pathlib import Path
from typing import get_type_hints

import gymnasium
import pettingzoo
import typer

import ty_agents
import ty_env
from ty_agents import cli
from ty_agents.arena.suites import SUITES
from ty_agents.learn.recipe import read_recipe
from ty_agents.serve.advice_server import advice_app
from ty_env import content, render
from ty_env.content.landscape import landscape
from ty_env.content.options.choices import Choices
from ty_env.layout import FEATURES
from ty_env.networks import shipped_networks
from ty_env.scripts import script_names

ROOT = Path(__file__).parents[1]
NOT_FOR_USERS = ("architecture", "contributing", "adding-a-rule")
PAGES = {
    str(path.relative_to(ROOT).with_suffix("").as_posix()).removeprefix("docs/"): path.read_text("utf-8")
    for path in (ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md")))
    if path.stem not in (*NOT_FOR_USERS, "api", "commands")
}
REFERENCE = {
    title.replace(" ", "_"): f"`{title}`\n{text}"
    for page in ("api", "commands")
    for title, text in re.findall(
        r"^###? `?([^`\n]+)`?\n(.*?)(?=^###? |\Z)",
        (ROOT / "docs" / f"{page}.md").read_text("utf-8"),
        re.DOTALL | re.MULTILINE,
    )
}
"""Each entry of the generated reference counts as a page of its own, for its own name alone."""
ENTRIES = {
    "ty_env.team_yankee_v0.env": "ty_env.env",
    "ty_agents.Commander": "ty_env.Commander",
    "ty_env.env()": "The_PettingZoo_environment",
    "landscape()": "A_generated_map",
    "read_recipe()": "A_recipe",
    "load('champion')": "A_loaded_bot",
    "SUITES[]": "A_suite",
    "SUITES[].tracks[]": "A_track",
}
"""The entries whose title is not the name that is pinned."""

DESCRIBED_IN = {
    "ty_env.Game": "games baselines formats",
    "ty_env.View": "games formats observations cluster platoons environments language-models",
    "ty_env.Result": "games",
    "ty_env.Features": "export",
    "ty_env.GameRecord": "formats",
    "ty_env.Batch": "environments benchmark",
    "ty_env.Step": "environments",
    "ty_env.Campaign": "force-eagle",
    "ty_env.env": "environments",
    "ty_env/TeamYankee-v0": "environments observations",
    "ty_env/TeamYankeeCampaign-v0": "environments force-eagle",
    "ty_env.content.landscape.landscape": "maps",
    "ty_agents.load": "evaluation export",
    "ty_agents.evaluate": "evaluation",
    "ty_agents.tournament": "evaluation cluster",
    "ty_agents.learn.vec_env.BatchVecEnv": "training environments",
}
"""The pages whose words count as a name's members and arguments. By default, those that show the name."""
LISTED_IN = {
    "ty_env.Game": "games",
    "ty_env.View": "games",
    "ty_env.GameRecord": "formats",
    "ty_env.Step": "environments",
    "ty_env.env()": "environments",
}
"""The pages that list members by their bare names. Elsewhere a bare name is a key of a file."""
VARIABLES = {
    "game": ["ty_env.Game"],
    "view": ["ty_env.View"],
    "result": ["ty_env.Result"],
    "features": ["ty_env.Features"],
    "record": ["ty_env.GameRecord"],
    "batch": ["ty_env.Batch"],
    "step": ["ty_env.Step"],
    "campaign": ["ty_env.Campaign"],
    "unwrapped": ["ty_env.env()", "ty_env/TeamYankee-v0", "ty_env/TeamYankeeCampaign-v0"],
}
"""What the docs mean by these names, as in `game.apply`."""


@cache
def code_in(pages=None):
    """The code blocks and spans of these pages, or of all, one to a line or more."""
    texts = PAGES | REFERENCE
    text = "\n".join(texts[page] for page in (pages.split() if pages else texts))
    found = re.findall(r"^```(\w*)\n(.*?)^```|`([^`]+)`", text, re.DOTALL | re.MULTILINE)
    return "\n".join(
        span or block for kind, block, span in found if kind in ("", "python", "py", "sh", "console")
    )


def shows(word, pages=None):
    return bool(re.search(rf"(?<![\w-]){re.escape(word)}(?![\w-])", code_in(pages)))


def pages_showing(*words):
    return " ".join(page for page in PAGES if any(shows(word, page) for word in words))


def with_entry(label, pages):
    entry = ENTRIES.get(label, label.replace(" ", "_"))
    return f"{pages} {entry}" if entry in REFERENCE else pages


def in_entry(label, name):
    """As a method's heading, or in the list of attributes."""
    entry = REFERENCE.get(ENTRIES.get(label, label), "")
    listed = "".join(re.findall(r"^\*\*Attributes\*\*\n\n((?:- .*\n)+)", entry, re.MULTILINE))
    return bool(re.search(rf"^#### `(\w+\.)?{name}`", entry, re.MULTILINE)) or f"- `{name}`:" in listed


def _shows_member(name, pages, listed_in=None):
    """As `game.apply`, `apply(action)` or `get_wrapper_attr("apply")`, or alone in a list of members."""
    used = re.search(rf'\.{name}\b|^{name}\(|_attr\("{name}"', code_in(pages), re.MULTILINE)
    return bool(used or (listed_in and name in code_in(listed_in).splitlines()))


def _shows_argument(name, pages):
    """As `seed=`, in a signature such as `clone(seed)`, as a span of its own, or as a command's `--seed`."""
    pattern = rf"\b{name}=|(\(|, ){name}[,)]|^{name}$|--{name.replace('_', '-')}\b"
    return bool(re.search(pattern, code_in(pages), re.MULTILINE))


def imported_paths():
    """Every dotted name that the docs write out or import, up to the first name that is no module."""
    written = re.findall(r"(?<![\w/])(?<!from )ty_(?:env|agents)(?:\.\w+)+", code_in())
    for module, names in re.findall(r"from (ty_[\w.]+) import ([\w, ]+)", code_in()):
        written += [f"{module}.{name.strip()}" for name in names.split(",")]
    for package in (ty_env, ty_agents, render):
        written += [f"{package.__name__}.{name}" for name in package.__all__ if _shows_export(package, name)]
    paths = set()
    for name in written:
        parts = name.split(".")
        prefixes = (".".join(parts[:length]) for length in range(2, len(parts) + 1))
        paths.add(next((path for path in prefixes if not inspect.ismodule(pkgutil.resolve_name(path))), name))
    return paths


def _shows_export(package, name):
    return _shows_member(name, "pictures") if package is render else name[0].isupper() and shows(name)


def arguments(label, function, pages):
    given = [each for each in inspect.signature(function).parameters.values() if each.name != "self"]
    for place, each in enumerate(given):
        if each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
            continue
        if each.default is each.empty:
            yield f"{label} needs argument {place + 1}"
        if _shows_argument(each.name, pages):
            yield f"{label}({each.name})" + (f" #{place + 1}" if each.kind < each.KEYWORD_ONLY else "")
            if isinstance(each.default, str | int | float | tuple | None):
                yield f"{label}({each.name}) = {each.default!r}"


def members(label, kind, pages):
    """Those that our own classes define. The rest belong to PettingZoo, Gymnasium or SB3."""
    names = set()
    for owner in (owner for owner in kind.__mro__ if owner.__module__.startswith("ty_")):
        assigned = re.findall(r"^ +(self\..*?) = ", inspect.getsource(owner), re.MULTILINE)
        names |= {
            *vars(owner),
            *inspect.get_annotations(owner),
            *re.findall(r"self\.(\w+)", " ".join(assigned)),
        }
    for name in names:
        shown = in_entry(label, name) or (pages and _shows_member(name, pages, LISTED_IN.get(label)))
        if shown and not name.startswith("_"):
            yield f"{label}.{name}"
            if inspect.isroutine(member := getattr(kind, name, None)):
                yield from arguments(f"{label}.{name}", member, with_entry(label, pages))


def _described(label, thing):
    name = label.rpartition(".")[2]
    pages = DESCRIBED_IN.get(label) or pages_showing(name)
    yield label
    # The docs only hand the classes of `learn` to SB3, and show none of their members.
    if inspect.isclass(thing) and not label.startswith("ty_agents.learn."):
        yield from members(label, thing, pages)
    constructed = label.startswith("ty_env/") or re.search(rf"\b{name}\(", code_in())
    if inspect.isfunction(thing) or (inspect.isclass(thing) and constructed):
        yield from arguments(label, thing, with_entry(label, pages))


def _returned():
    """The objects that the docs use without naming their classes."""
    for kind in (ty_env.Result, ty_env.Step, ty_env.Features):
        label = f"ty_env.{kind.__name__}"
        yield from members(label, kind, DESCRIBED_IN[label])
    yield from (
        f"ty_env.Frame[{place}] {name}" for place, name in enumerate(ty_env.Frame._fields) if shows(name)
    )
    yield from members("ty_env.env()", get_type_hints(ty_env.env)["return"], "environments")
    yield from members("landscape()", get_type_hints(landscape)["return"], "maps")
    yield from members("read_recipe()", get_type_hints(read_recipe)["return"], "cluster")
    yield from members("load('champion')", type(ty_agents.load("champion")), "export")
    suite = SUITES["standard-v1"]
    yield from members("SUITES[]", type(suite), "benchmark")
    yield from members("SUITES[].tracks[]", type(suite.tracks["eight"]), "benchmark")


def _commands():
    for name, command in typer.main.get_command(cli.application()).commands.items():
        label = f"team-yankee {name}"
        if entry := with_entry(label, ""):
            yield label
            flags = (flag for each in command.params for flag in (*each.opts, *each.secondary_opts))
            yield from (f"{label} {flag}" for flag in flags if flag[0] == "-" and shows(flag, entry))


def _names():
    routes = advice_app(ty_agents.load("random")).openapi()["paths"]
    tracks = [(name, track) for name, suite in SUITES.items() for track in suite.tracks]
    kinds = {
        "route": [f"{method.upper()} {path}" for path, methods in routes.items() for method in methods],
        "agent": [
            *script_names(),
            *(name for name in (*shipped_networks(), "search") if ty_agents.load(name)),
        ],
        "suite": SUITES,
        "pack": content.rule_packs(),
        "option": Choices.model_fields,
    }
    for kind, names in kinds.items():
        # The docs write "`map_1` to `map_4`".
        yield from (f"{kind} {name}" for name in names if shows(re.sub("map_[23]", "map_1", name)))
    # observations.md is generated from these, with one row for a family such as `option_*`.
    yield from (f"feature {group} {name}" for group, names in FEATURES.items() for name in names)
    yield from (f"suite {name}.{track}" for name, track in tracks if shows(track, "benchmark"))
    yield from (f"scenario {id}" for id in ty_env.scenarios() if shows(id.removeprefix("force_eagle.")))


@cache
def interface():
    lines = {*_returned(), *_commands(), *_names()}
    for path in imported_paths():
        lines.update(_described(path, pkgutil.resolve_name(path)))
    for id in re.findall(r'gymnasium\.make\(\s*"(.*?)"', code_in()):
        lines.update(_described(id, pkgutil.resolve_name(gymnasium.spec(id).entry_point)))
    for id in re.findall(r'pettingzoo\.make\("aec", "(.*?)"', code_in()):
        pettingzoo.make("aec", id)
        lines.add(id)
    return frozenset(lines)
