"""LLVM's optimisation settings for each `-O` level.

JavaScript engines favour small functions and have no vector types, so this inlines and unrolls less than clang.
"""

from typing import NamedTuple


class Tuning(NamedTuple):
    speed_level: int
    """The level of LLVM's own pipeline, which runs only on unoptimised input. At 0 only SROA runs."""
    inline_threshold: int = 0
    unroll: bool = False
    optimize_for_size: bool = False
    max_tiny_instructions: int = 0
    """Across files, and from the C library, functions of up to this many instructions are inlined."""


LEVELS = {
    "0": Tuning(speed_level=0),
    "1": Tuning(speed_level=1, inline_threshold=50, max_tiny_instructions=8),
    "2": Tuning(speed_level=2, inline_threshold=75, unroll=True, max_tiny_instructions=16),
    "s": Tuning(speed_level=2, inline_threshold=15, optimize_for_size=True, max_tiny_instructions=3),
}

OPTIONS = (
    # Only short loops with a constant count are unrolled.
    "-unroll-runtime=false",
    "-unroll-allow-partial=false",
    "-unroll-allow-peeling=false",
    # An i64 induction variable is lowered to two 32-bit words.
    "-indvars-widen-indvars=false",
)

NATIVE_INTEGERS = "n32"
"""Replaces the data layout's native integer widths during optimisation, so that LLVM does not widen operations."""

TARGET = "wasm32-unknown-unknown"
"""The target whose cost model is closest to a JavaScript engine's."""

HUGE_FUNCTION_LINES, HUGE_FUNCTION_CASES = 60_000, 2_000
"""Some of LLVM's passes take quadratic time, so only SROA runs on a function with more lines or switch cases."""
