"""The target intrinsics of x86, AArch64 and WebAssembly, as scalar arithmetic on their lanes.

`lanes` has the arithmetic, `families` the ways to arrange lanes, and each architecture has a table of rules.
"""

from functools import cache

from ll2js.legalize.intrinsics._integer_intrinsics import Lowering
lazy from ll2js.legalize.intrinsics._simd import aarch64, wasm, x86


@cache
def find_lowering(name: str) -> Lowering | None:
    """The lowering of the target intrinsic `name`, or None if there is none."""
    architecture, _, rest = name.removeprefix("llvm.").removeprefix("ll2js.").partition(".")
    match architecture:
        case "x86":
            return x86.find_lowering(rest)
        case "aarch64":
            return aarch64.find_lowering(rest)
        case "wasm":
            return wasm.find_lowering(rest)
    return None
