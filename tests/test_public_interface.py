"""Every public name, argument, flag, route and feature. Run as a script, this records new ones."""

import dataclasses
import inspect
import pkgutil
from pathlib import Path

import gymnasium
import typer

import ty_agents
import ty_env
from ty_agents import cli
from ty_agents.serve.advice_server import advice_app
from ty_env.content.options.choices import Choices
from ty_env.layout import FEATURES
from ty_env.scripts import script_names

RELEASED = Path(__file__).with_name("public_interface.txt")
DOCUMENTED = (
    *(f"ty_env.content:{name}" for name in ("load_battle", "pack_options", "rule_packs")),
    "ty_env.content.landscape:landscape",
    *(f"ty_env.render:{name}" for name in ("svg", "text", "pixels")),
    "ty_env.envs.single_side:SingleSideEnv",
    "ty_env.envs.campaign:CampaignEnv",
    "ty_agents.cluster:connected",
    "ty_agents.export:export",
    "ty_agents.learn.buffer:LegalRowsBuffer",
    "ty_agents.learn.policy:ScoringPolicy",
    "ty_agents.learn.ray_workers:on_ray",
    "ty_agents.learn.recipe:read_recipe",
    "ty_agents.learn.training:train",
    "ty_agents.learn.vec_env:BatchVecEnv",
)
"""What the guides import from below the two packages' own names."""


def arguments(name, function):
    yield name
    given = [each for each in inspect.signature(function).parameters.values() if each.name != "self"]
    for place, each in enumerate(given):
        way = f"#{place}" if each.kind <= each.POSITIONAL_OR_KEYWORD else each.kind.description
        plain = isinstance(each.default, str | int | float | tuple | None)
        default = "" if each.default is each.empty else f" = {each.default!r}" if plain else " = ..."
        yield f"{name}({each.name}) {way}{default}"


def described(name, thing):
    if not inspect.isclass(thing):
        yield from arguments(name, thing) if callable(thing) else [name]
        return
    built_by_users = inspect.isfunction(vars(thing).get("__init__")) and not dataclasses.is_dataclass(thing)
    yield from arguments(name, thing.__init__) if built_by_users and name not in MADE_FOR_YOU else [name]
    fields = thing._fields if hasattr(thing, "_fields") else getattr(thing, "__dataclass_fields__", ())
    yield from (f"{name}.{field} #{place}" for place, field in enumerate(fields))
    for owner in (owner for owner in thing.__mro__ if owner.__module__.startswith("ty_")):
        for member in vars(owner).keys() - set(fields) if name not in FOR_SB3 else ():
            if not member.startswith("_"):
                yield from described(f"{name}.{member}", getattr(thing, member))


MADE_FOR_YOU = ("ty_env.View", "ty_env.GameRecord", "ty_agents.Agent")
FOR_SB3 = ("ty_agents.learn.buffer.LegalRowsBuffer", "ty_agents.learn.policy.ScoringPolicy")


def commands():
    app = cli._application()
    for command in cli._COMMANDS:
        app.command()(command)
    for name, command in typer.main.get_command(app).commands.items():
        yield f"team-yankee {name}"
        for parameter in command.params:
            yield from (f"team-yankee {name} {flag}" for flag in (*parameter.opts, *parameter.secondary_opts))


def interface():
    for package in (ty_env, ty_agents):
        for name in package.__all__:
            yield from described(f"{package.__name__}.{name}", getattr(package, name))
    for name in DOCUMENTED:
        yield from described(name.replace(":", "."), pkgutil.resolve_name(name))
    yield from commands()
    for path, methods in advice_app(ty_agents.load("random")).openapi()["paths"].items():
        yield from (f"route {method.upper()} {path}" for method in methods)
    yield from (f"env {id}" for id in gymnasium.registry if id.startswith("ty_env/"))
    yield from (f"scenario {id}" for id in ty_env.scenarios())
    yield from (f"script {name}" for name in script_names())
    yield from (f"option {name}" for name in Choices.model_fields)
    yield from (f"feature {group} {name}" for group, names in FEATURES.items() for name in names)


def released():
    return set(RELEASED.read_text().splitlines())


def test_nothing_that_was_released_has_changed():
    assert sorted(released() - set(interface())) == []


def test_whatever_is_new_has_been_recorded():
    assert sorted(set(interface()) - released()) == [], "run python -m tests.test_public_interface"


if __name__ == "__main__":
    RELEASED.write_text("".join(f"{line}\n" for line in sorted(released() | set(interface()))))
