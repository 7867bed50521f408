"""The engine's imports, those inside functions included."""

from graphlib import TopologicalSorter
from importlib.util import find_spec
from pathlib import Path

import grimp
import pytest

from ty_env.engine import linker


@pytest.fixture(scope="module")
def imports():
    graph = grimp.build_graph("ty_env", cache_dir=None)
    modules = graph.find_descendants("ty_env.engine")
    return {module: graph.find_modules_directly_imported_by(module) & modules for module in modules}


def test_no_module_of_the_engine_imports_itself_through_others(imports):
    assert set(TopologicalSorter(imports).static_order()) == set(imports)


def test_the_base_game_imports_only_the_records_of_the_packs(imports):
    base = [module for module in imports if ".packs" not in module.removesuffix("records.packs")]
    taken = {name for module in base for name in imports[module] if name.startswith("ty_env.engine.packs.")}
    assert {name.rpartition(".")[2] for name in taken} == {"records", "unit_tables"}


def test_the_base_build_is_named_by_every_file_that_it_imports(imports):
    reached = {"ty_env.engine.entries", "ty_env.engine.linker"}
    while further := set().union(*(imports[module] for module in reached)) - reached:
        reached |= further
    assert {Path(find_spec(module).origin) for module in reached} <= set(linker._sources(False))
