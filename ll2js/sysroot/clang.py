"""Run the clang of the `ziglang` package with ll2js's target and headers."""

import os
import re
from collections.abc import Sequence
lazy import subprocess

from ll2js.sysroot import toolchain
lazy from ll2js.errors import Error

DEFAULT_TRIPLE = "wasm32-unknown-unknown"
CATCHING_ATTRIBUTE = "ll2js-catching-allowed"
"""The attribute of code that `ll2js-emcc` compiles without exception catching. It lists the functions that catch."""
EMSCRIPTEN_TRIPLE = "wasm32-unknown-emscripten"
"""The triple of `ll2js-emcc`. Its ABI has Emscripten's errno numbers, `struct stat` and alignment of `long double`."""

CODE_GENERATION_FLAGS = (
    *toolchain.SCALAR_FLAGS,
    # Full unrolling lets a loop's arrays be promoted to scalars. Partial unrolling only increases code size.
    *("-mllvm", "-unroll-runtime=false", "-mllvm", "-unroll-allow-partial=false"),
)
INLINING_FLAGS = ("-mllvm", "-inline-threshold=75")
"""A third of clang's default threshold. Engines compile the program at every start, so code size costs time."""
_SSE_LEVELS = ("sse", "sse2", "sse3", "ssse3", "sse4.1", "sse4.2")
_CONFIGURE_PROBE = re.compile(r"^conftest\.\w+$|CMakeFiles[/\\]CMake(Tmp|Scratch)|meson-private[/\\].*testfile\.")
"""The source of a check by autoconf, CMake or Meson. If one found SSE, a library would add code that is larger and
slower here than its portable code, and that its CPU test does not even select."""


def build_clang_command(flags: Sequence[str], triple: str = DEFAULT_TRIPLE, cxx: bool = False) -> list[str]:
    """Return the clang command for `triple`, in C++ mode if `cxx` is set. `flags` include the inputs and the output."""
    command = [*toolchain.get_tool_command("clang"), *(["--driver-mode=g++"] if cxx else []), f"--target={triple}"]
    command += ["-Qunused-arguments", "-D__ll2js__=1", "-ffp-contract=off"]
    if triple in (DEFAULT_TRIPLE, EMSCRIPTEN_TRIPLE):
        # For this triple clang would hide every symbol from `dlsym`.
        command += ["-D__unix__=1", "-D__unix=1", "-fvisibility=default"]
        # Without it, clang drops `musttail` from a coroutine's symmetric transfer and refuses [[clang::musttail]].
        command.append("-mtail-call")
        # Without these, clang does not guard function-local statics against threads. They change no other IR.
        command += ["-matomics", "-mbulk-memory", "-U__wasm_atomics__", "-U__wasm_bulk_memory__"]
        # As on Linux. For this triple clang would assume that no maths function sets errno.
        command.append("-fmath-errno")
        if "-msimd128" in flags or not any(map(_CONFIGURE_PROBE.search, flags)):
            flags = _translate_sse_flags(flags)
        if cxx:
            command.append("-D_GNU_SOURCE=1")
    if "-nostdinc" not in flags:
        command += ["-nostdinc", *toolchain.get_c_include_flags(triple)]
        if "-nostdinc++" not in flags:
            # libc++ 19 hides C++20's std::jthread and std::osyncstream behind this macro. They need no library code.
            command += [*toolchain.get_cxx_include_flags(triple), "-D_LIBCPP_ENABLE_EXPERIMENTAL"]
    level = next((flag for flag in reversed(flags) if flag.startswith("-O")), "-O0")
    keeps_inline_threshold = level in ("-O0", "-Os", "-Oz") or any("inline-threshold" in flag for flag in flags)
    return [*command, *flags, *CODE_GENERATION_FLAGS, *(() if keeps_inline_threshold else INLINING_FLAGS)]


def _translate_sse_flags(flags: Sequence[str]) -> list[str]:
    """Replace `-msse2` and the like in `flags` by their macros and our headers, since clang refuses them for wasm32."""
    level_count, others = 0, []
    for flag in flags:
        name = flag.removeprefix("-m").removeprefix("no-")
        if flag == f"-m{name}" and (name == "sse4" or name in _SSE_LEVELS):
            level_count = max(level_count, _SSE_LEVELS.index("sse4.2" if name == "sse4" else name) + 1)
        elif flag == f"-mno-{name}" and name in _SSE_LEVELS and level_count:
            level_count = min(level_count, _SSE_LEVELS.index(name))
        else:
            others.append(flag)
    macros = [f"-D__{level.upper().replace('.', '_')}__=1" for level in _SSE_LEVELS[:level_count]]
    return [*macros, "-isystem", str(toolchain.C_SOURCE_DIRECTORY / "sse"), *others] if macros else others


def is_cxx(path: str) -> bool:
    """Return whether the suffix of `path` is that of a C++ source file."""
    return path.endswith((".cc", ".cpp", ".cxx", ".c++", ".C", ".CC", ".CPP", ".CXX", ".C++", ".ii"))


def parse_prerequisites(rule: bytes) -> list[str]:
    """Return the prerequisites of `rule`, a makefile rule that `-M` wrote for a target without spaces."""
    words = re.findall(r"(?:\\[ #]|[^ \r\n])+", re.sub(r"\\\r?\n", " ", os.fsdecode(rule)))[1:]
    return [re.sub(r"\\([ #])|\$(\$)", r"\1\2", word) for word in words]


def compile_source(path: str, flags: Sequence[str] = ()) -> bytes:
    """Return the optimised bitcode of the C or C++ file `path`, or its preprocessed text if `flags` include `-E`."""
    source = f"./{path}" if path.startswith(("-", "@")) else path
    command = build_clang_command(["-O2", *flags, "-c", "-emit-llvm", source, "-o", "-"], cxx=is_cxx(path))
    process = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=False)
    if process.returncode:
        raise Error("input", f"it does not compile\n{process.stderr.decode(errors='replace').rstrip()}", path)
    return process.stdout
