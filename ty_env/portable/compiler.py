"""Compiles the C interface. `libraries.py` runs this as a program, with a step and the file to write.

The step `base` or `packs` lowers the source to LLVM bitcode. The step `wasm` or `c` reads that bitcode from
its input, and optimises and links it for one target.
"""

import platform
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

from llvmlite import binding
from numba.core.compiler_lock import global_compiler_lock

from ty_env.engine.jit import lowering, registry
from ty_env.engine.jit.numba_patches import patched_numba
from ty_env.engine.jit.pipeline import rare_garbage_collection
from ty_env.engine.packs.loading import use_packs
from ty_env.portable.interface import EXPORTS, loading
from ty_env.portable.interface.exports import Error

WASM_FEATURES = "+bulk-memory,+bulk-memory-opt,+sign-ext,+nontrapping-fptoint,+simd128"
STACK_BYTES = 1 << 20
LONGEST_INLINE_COPY = 512
_SHORT_COPY = re.compile(
    r"(tail )?call void @llvm\.mem(cpy|move|set)\.[\w.]+\(ptr [^,%]*(?P<target>%[^,]+), "
    r"(ptr [^,%]*(?P<source>%[^,]+)|i8 (?P<byte>-?\d+)), i\d+ (?P<size>\d+), i1 false\).*"
)


def lowered(packed: bool) -> bytes:
    """Bitcode that names no processor, with each exported function under its C name."""
    if packed:
        use_packs()
    loading.HAS_PACKS = packed
    registry.ENTRIES.clear()  # So that none gets a wrapper for Python.
    for rule in registry.RULES:  # An assertion names its file, and a kit holds no path of this machine.
        rule.__code__ = rule.__code__.replace(co_filename=rule.__module__)
    with global_compiler_lock:
        build = lowering._Build(packed)
        rules = {(rule.__module__, lowering._symbol(rule, packed)): rule for rule in registry.RULES}
        patches = patched_numba(lambda *name: lowering._unaliased(rules[name]) if name in rules else ())
        with patches, rare_garbage_collection():
            symbols = {name: build.descriptor(each.function).mangled_name for name, each in EXPORTS.items()}
        module = build.library.linked_module()
    wrappers = binding.parse_assembly("\n".join(_wrapper(*pair) for pair in symbols.items()))
    wrappers.triple, wrappers.data_layout = module.triple, module.data_layout
    module.link_in(wrappers)
    module.verify()
    return bytes(module.as_bitcode())


def _wrapper(name: str, symbol: str) -> str:
    """Numba's functions take 64-bit integers, write their result through a pointer and return a status."""
    types = ["ptr" if "*" in each else "i64" if "int64_t" in each else "i32" for each in EXPORTS[name][1]]
    casts = {"ptr": "ptrtoint", "i32": "sext", "i64": "bitcast"}
    widened = "\n".join(f"%wide{n} = {casts[type]} {type} %given{n} to i64" for n, type in enumerate(types))
    exported = "dllexport" if sys.platform == "win32" else ""
    return f"""
        declare i32 @"{symbol}"(ptr, ptr{", i64" * len(types)})
        define {exported} i32 @{name}({", ".join(f"{type} %given{n}" for n, type in enumerate(types))}) {{
            %result = alloca i64
            %exception = alloca ptr
            {widened}
            %status = call i32 @"{symbol}"(
                ptr %result, ptr %exception{"".join(f", i64 %wide{n}" for n in range(len(types)))})
            %value = load i64, ptr %result
            %narrow = trunc i64 %value to i32
            %ended = icmp eq i32 %status, 0
            %answer = select i1 %ended, i32 %narrow, i32 {Error.INTERNAL.value}
            ret i32 %answer
        }}"""


def _machine(target: str) -> Any:
    binding.initialize_all_targets()
    binding.initialize_all_asmprinters()
    if target == "wasm":
        wasm = binding.Target.from_triple("wasm32-unknown-unknown")
        return wasm.create_target_machine(features=WASM_FEATURES, opt=2, codemodel="default")
    cpu = "x86-64-v2" if platform.machine().lower() in ("x86_64", "amd64") else "generic"
    host = binding.Target.from_triple(binding.get_process_triple())
    return host.create_target_machine(cpu=cpu, opt=2, reloc="pic", codemodel="default")


def object_code(bitcode: bytes, target: str) -> bytes:
    machine, module = _machine(target), binding.parse_bitcode(bitcode)
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    for item in (*module.functions, *module.global_variables):
        if not item.is_declaration and item.name not in EXPORTS:
            item.linkage = binding.Linkage.internal
    tuning = binding.create_pipeline_tuning_options(speed_level=3)
    tuning.loop_vectorization = tuning.slp_vectorization = True
    passes = binding.create_pass_builder(machine, tuning)
    passes.getModulePassManager().run(module, passes)
    if target == "wasm":
        module = binding.parse_assembly(_SHORT_COPY.sub(_as_vector, str(module)))
        cleaning = binding.create_new_module_pass_manager()
        cleaning.add_instruction_combine_pass()
        cleaning.add_dead_store_elimination_pass()
        cleaning.run(module, passes)
    return bytes(machine.emit_object(module))


def _as_vector(call: re.Match[str]) -> str:
    """V8 calls out of WebAssembly for each memory.copy or memory.fill, which dwarfs a short copy."""
    size, name = int(call["size"]), f"%copied{call.start()}"
    vector = f"<{size} x i8>"
    if size > LONGEST_INLINE_COPY:
        return call[0]
    if call["source"]:
        load = f"{name} = load {vector}, ptr {call['source']}, align 1"
        return f"{load}\nstore {vector} {name}, ptr {call['target']}, align 1"
    return f"store {vector} splat (i8 {call['byte']}), ptr {call['target']}, align 1"


def link(code: bytes, target: str, out: Path) -> None:
    (source := out.with_name("engine.o")).write_bytes(code)
    if target == "wasm":
        exports = [f"--export={name}" for name in (*EXPORTS, "__heap_base")]
        flags = ["wasm-ld", "--no-entry", "--strip-all", "-z", f"stack-size={STACK_BYTES}", *exports]
    elif sys.platform == "linux":
        flags = ["ld.lld", "-shared", "-Bsymbolic", "--discard-all", "-soname", out.name]
    else:
        flags = ["cc", "-shared"]
    subprocess.run([sys.executable, "-m", "ziglang", *flags, source, "-o", out], check=True)


if __name__ == "__main__":
    step, file = sys.argv[1], Path(sys.argv[2])
    if step in ("base", "packs"):
        file.write_bytes(lowered(step == "packs"))
    else:
        link(object_code(sys.stdin.buffer.read(), step), step, file)
