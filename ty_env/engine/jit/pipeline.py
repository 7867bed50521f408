"""Numba's compiler and library, cut down to the steps that the engine needs."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from numba.core import typed_passes, untyped_passes
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import CompilerBase
from numba.core.compiler_machinery import PassManager

_PASSES = (
    untyped_passes.TranslateByteCode,
    untyped_passes.FixupArgs,
    untyped_passes.GenericRewrites,
    untyped_passes.ReconstructSSA,
    typed_passes.NopythonTypeInference,
    typed_passes.PreLowerStripPhis,
    typed_passes.NativeLowering,
    typed_passes.NoPythonBackend,
)


class EngineCompiler(CompilerBase):  # type: ignore[misc]
    """Without the passes for closures, array expressions and reference counts, which no rule has."""

    def define_pipelines(self) -> list[Any]:
        manager = PassManager("nopython")
        for step in _PASSES:
            manager.add_pass(step)
        manager.finalize()
        return [manager]


class EngineLibrary(JITCodeLibrary):  # type: ignore[misc]
    """Gathers each function as it is lowered, and optimises them once, together."""

    _linking_libraries: list[Any]

    def __init__(self, codegen: Any, name: str) -> None:
        super().__init__(codegen, name)
        self._modules: list[Any] = []

    def add_llvm_module(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout
        self._modules.append(module)

    def linked_module(self) -> Any:
        """All that has been lowered as one LLVM module, with Numba's own functions, and not yet optimised."""
        helpers = dict.fromkeys(self._linking_libraries)
        modules = [*self._modules, *(helper._final_module.clone() for helper in helpers)]
        self._modules, self._linking_libraries = [], []
        self._final_module.link_in(_joined(modules))
        return self._final_module

    def _optimize_final_module(self) -> None:
        builder = self._codegen._pass_builder()
        builder.getModulePassManager().run(self._final_module, builder)


def _joined(modules: list[Any]) -> Any:
    """By halves, since LLVM reads the whole of a module each time that it links another into it."""
    if len(modules) == 1:
        return modules[0]
    middle = len(modules) // 2
    whole = _joined(modules[:middle])
    whole.link_in(_joined(modules[middle:]))
    return whole


@contextmanager
def rare_garbage_collection() -> Iterator[None]:
    """Numba makes millions of small objects, which Python would keep searching for cycles."""
    thresholds = gc.get_threshold()
    gc.set_threshold(500_000, 100, 100)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
