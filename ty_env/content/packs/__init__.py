"""What the optional rules read from a scenario, one module for each topic.

A module may define `ScenarioKeys`, `SideKeys` and `ForceKeys`, which join the scenario's schema;
`fill(build)`, which writes them into the records; and `fault(rules)`. The schema imports these modules, so
they take the types of their keys from `field_types`, and import anything that needs the schema only for
annotations.
"""

import importlib
import pkgutil
from functools import cache
from types import ModuleType
from typing import Any

from pydantic import create_model

from ty_env.files import Schema


@cache
def topics() -> tuple[ModuleType, ...]:
    names = sorted(module.name for module in pkgutil.iter_modules(__path__))
    return tuple(importlib.import_module(f"{__name__}.{name}") for name in names)


def gathered(name: str) -> Any:
    """One schema with the keys of every topic's class of this name."""
    parts = tuple(vars(topic)[name] for topic in topics() if name in vars(topic))
    keys = [key for part in parts for key in part.model_fields]
    assert len(keys) == len(set(keys)), f"two topics' {name} share a key"
    return create_model(name, __base__=parts or Schema)


def fill_all(build: Any) -> None:
    """After the sides and the goals, and before the map, whose zones this may add to."""
    for topic in topics():
        if "fill" in vars(topic):
            topic.fill(build)
