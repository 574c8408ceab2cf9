"""Compile C and C++ to IR or to native code with the clang in the `ziglang` package, so that none need be installed."""

import platform
import sysconfig
from collections.abc import Sequence
from pathlib import Path

from devkit.process import run_checked
from ll2js.sysroot import toolchain
from ll2js.sysroot.clang import build_clang_command

SCRIPTS = Path(sysconfig.get_path("scripts"))

X86_64 = "x86_64-linux-gnu"
I386 = "i386-linux-gnu"
AARCH64 = "aarch64-linux-gnu"
WASM32 = "wasm32"
"""The default triple of `ll2js-cc`."""
WASI = "wasm32-wasi"
APPLE = "arm64-apple-macos11"


def get_clang_command(triple: str, *, cxx: bool = False) -> list[str | Path]:
    """Return a clang command for `triple`, with that system's headers. `cxx` selects C++ for wasm32."""
    if triple == WASM32:
        return [SCRIPTS / ("ll2js-c++" if cxx else "ll2js-cc")]
    return [
        *toolchain.get_tool_command("clang"),
        f"--target={triple}",
        "-nostdinc",
        *toolchain.get_c_include_flags(triple),
    ]


def get_implicit_flags(triple: str) -> list[str]:
    """Return the flags that `ll2js-cc` adds for `triple`, which belong in the cache key of its IR."""
    return [flag for flag in build_clang_command(["-O2"]) if not flag.startswith("/")] if triple == WASM32 else []


def compile_ir(source: Path, output: Path, triple: str, flags: Sequence[str]) -> Path:
    """Compile `source` for `triple` with `flags` to the `.ll` file `output`, and return `output`."""
    run_checked(
        [*get_clang_command(triple, cxx=source.suffix != ".c"), "-S", "-emit-llvm", *flags, source, "-o", output]
    )
    return output


def compile_native(sources: Sequence[Path], output: Path, flags: Sequence[str], *, bits: int = 64) -> Path:
    """Build `sources` with `flags` into the executable `output`, and return `output`.

    If `bits` is 32, `long` and pointers are as wide as wasm32's.
    """
    target = ["-target", f"{platform.machine()}-linux-gnu.2.28"] if bits == 64 else ["-target", "x86-linux-musl"]
    driver = "c++" if any(source.suffix in (".cpp", ".cc") for source in sources) else "cc"
    # Zig's driver would otherwise add a sanitiser, and define NDEBUG when it optimises.
    default_flags = ["-fno-sanitize=undefined", "-UNDEBUG", "-g0", "-ffp-contract=off"]
    run_checked([*toolchain.get_tool_command(driver), *target, *default_flags, *flags, *sources, "-o", output])
    return output
