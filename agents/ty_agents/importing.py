"""Importing the class or function that a user names as `file.py:Name` or `package.module:Name`."""

import importlib
import importlib.util
import sys
from functools import reduce
from pathlib import Path
from types import ModuleType
from typing import Any

import cloudpickle

from ty_agents.agent import short_hash

CODE_NAME = r"(.+\.py|[^\W\d][\w.]*):([^\W\d][\w.]*)"


def imported(name: str) -> Any:
    """This runs the user's code, which may raise anything. A file is run once in each process."""
    home, _, attributes = name.rpartition(":")
    return reduce(getattr, attributes.split("."), _module(home))


def source_hash(name: str) -> str:
    """A hash of the file that holds the named code."""
    return short_hash(Path(_module(name.rpartition(":")[0]).__file__ or "").read_bytes())


def _module(home: str) -> ModuleType:
    if not home.endswith(".py"):
        # An installed command does not look in the current folder, as `python evaluate.py` would.
        _look_in(Path.cwd())
        return importlib.import_module(home)
    file = Path(home).expanduser().resolve()
    name = f"{file.stem}_{short_hash(bytes(file))}"
    if name not in sys.modules:
        _look_in(file.parent)
        spec = importlib.util.spec_from_file_location(name, file)
        assert spec is not None
        assert spec.loader is not None
        sys.modules[name] = importlib.util.module_from_spec(spec)
        try:
            spec.loader.exec_module(sys.modules[name])
        except BaseException:
            del sys.modules[name]
            raise
        # No other process could import it by this name.
        cloudpickle.register_pickle_by_value(sys.modules[name])
    return sys.modules[name]


def _look_in(folder: Path) -> None:
    if str(folder) not in sys.path:
        sys.path.append(str(folder))
