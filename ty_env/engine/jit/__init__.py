"""The compiler: decorators and primitives for engine code, and their translation by Numba."""

from ty_env.engine.jit.decorators import entry, extends, hook, inline, parallel_entry, precomputes, rule
from ty_env.engine.jit.primitives import (
    address_of,
    clamp,
    copy,
    copy_items,
    copy_visible,
    items,
    lowest_bit,
    pointer_to,
    prefetch,
    prefetch_items,
    rows_in,
    without_lowest_bit,
    zero,
)

__all__ = [
    "address_of",
    "clamp",
    "copy",
    "copy_items",
    "copy_visible",
    "entry",
    "extends",
    "hook",
    "inline",
    "items",
    "lowest_bit",
    "parallel_entry",
    "pointer_to",
    "precomputes",
    "prefetch",
    "prefetch_items",
    "rows_in",
    "rule",
    "without_lowest_bit",
    "zero",
]
