"""The sets of intrinsics, each with the way to compile it for ll2js and to run it natively."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from devkit import compilers
from devkit.process import run_checked
from ll2js.sysroot import toolchain

_DIRECTORY = Path(__file__).parent
_SSE_HEADERS = [f"{prefix}intrin.h" for prefix in "mm xmm emm pmm tmm smm crc32".split()]
_LATER_HEADERS = [f"{prefix}intrin.h" for prefix in "avx avx2 f16c fma bmi bmi2 adc".split()]
_LATER_HEADERS += ["__wmmintrin_aes.h", "__wmmintrin_pclmul.h"]


class Platform(NamedTuple):
    triple: str
    flags: tuple[str, ...]
    includes: tuple[str, ...]
    headers: list[str]
    """The headers that declare the intrinsics."""
    run_natively: Callable[[Path, Sequence[str]], bytes]
    """Takes a C file and `flags`, and returns the program's output."""
    checks_generic_ir: bool
    """Whether every intrinsic is checked by default, or only the first that uses each of LLVM's target intrinsics."""
    immediate_count: int
    """How many values of an immediate operand are checked."""
    native_triple: str | None = None
    """If it is not `triple`, the one for which clang validates the calls."""


def _run_on_host(source: Path, flags: Sequence[str]) -> bytes:
    """AVX allows `_mm_cmp_ps` all of its predicates."""
    return run_checked([compilers.compile_native([source], source.with_suffix(""), ["-O1", "-mavx", *flags])]).stdout


def _compile_object(source: Path, triple: str, flags: Sequence[str]) -> Path:
    output = source.with_suffix(".o")
    run_checked([*compilers.get_clang_command(triple), "-c", "-O1", "-DORACLE", *flags, source, "-o", output])
    return output


def _run_in_qemu(source: Path, flags: Sequence[str]) -> bytes:
    object_path = _compile_object(source, compilers.AARCH64, [*flags, "-include", str(_DIRECTORY / "aarch64_start.h")])
    run_checked([*toolchain.get_tool_command("ld.lld"), object_path, "-o", source.with_suffix("")])
    return run_checked(["qemu-aarch64", "-cpu", "max", source.with_suffix("")]).stdout


def _run_in_webassembly(source: Path, flags: Sequence[str]) -> bytes:
    object_path, module = _compile_object(source, compilers.WASI, flags), source.with_suffix(".wasm")
    linker_flags = ["--no-entry", "--export=__main_void", "--allow-undefined"]
    run_checked([*toolchain.get_tool_command("wasm-ld"), *linker_flags, object_path, "-o", module])
    return run_checked(["node", _DIRECTORY / "run_wasm.js", module]).stdout


PLATFORMS = {
    "x86-64": Platform(
        compilers.X86_64,
        ("-mavx2", "-mfma", "-mf16c", "-mbmi", "-mbmi2", "-maes", "-mpclmul"),
        ("immintrin.h",),
        _SSE_HEADERS + _LATER_HEADERS,
        _run_on_host,
        checks_generic_ir=False,
        immediate_count=8,
    ),
    "sse-on-wasm32": Platform(
        compilers.WASM32,
        ("-msse4.2",),
        ("nmmintrin.h",),
        _SSE_HEADERS,
        _run_on_host,
        checks_generic_ir=True,
        immediate_count=5,
        native_triple=compilers.X86_64,
    ),
    "aarch64": Platform(
        compilers.AARCH64,
        ("-march=armv8.6-a+aes+fp16",),
        ("arm_neon.h", "arm_acle.h"),
        ["arm_neon.h", "arm_acle.h"],
        _run_in_qemu,
        checks_generic_ir=False,
        immediate_count=3,
    ),
    "wasm": Platform(
        compilers.WASM32,
        ("-msimd128", "-mrelaxed-simd"),
        ("wasm_simd128.h",),
        ["wasm_simd128.h"],
        _run_in_webassembly,
        checks_generic_ir=True,
        immediate_count=2,
    ),
}
