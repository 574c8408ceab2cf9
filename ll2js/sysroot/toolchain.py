"""Paths and include flags of the pinned clang and the C sources. The compiler drivers need this to import quickly."""

import os
import sys
from importlib.util import find_spec
from pathlib import Path

lazy import platformdirs

lazy from ll2js.errors import Error

C_SOURCE_DIRECTORY = Path(__file__).parent / "c"
CMAKE_FILE = Path(__file__).parent.parent / "drivers" / "ll2js.cmake"

EMSCRIPTEN_ABI = ("emscripten", "wasi_errno")
"""The directories under `c/abi` for Emscripten's triple."""

SCALAR_FLAGS = ("-fno-vectorize", "-fno-slp-vectorize")
"""JavaScript has no vector registers. These must follow the `-O` flag, which would override them."""


def get_zig_directory() -> Path:
    """Return the directory of the `ziglang` package."""
    spec = find_spec("ziglang")
    if spec is None or spec.origin is None:
        raise Error("toolchain", "the ziglang package is not installed", hint="reinstall ll2js with pip")
    return Path(spec.origin).parent


def get_zig_executable() -> Path:
    """Return the path of the executable that contains clang."""
    return get_zig_directory() / ("zig.exe" if sys.platform == "win32" else "zig")


def get_tool_command(name: str) -> list[str]:
    """Return the command that runs the `ziglang` tool `name`: `clang`, `ar` or `ranlib`."""
    return [str(get_zig_executable()), name]


def get_library_path(path: str) -> Path:
    """Return the absolute form of `path`, which is relative to the `lib` directory of `ziglang`."""
    return get_zig_directory() / "lib" / path


def get_include_directory() -> Path:
    """Return the directory of the headers that ll2js adds to the C library's."""
    return C_SOURCE_DIRECTORY / "include"


def list_library_headers() -> list[Path]:
    """Return the entries of that directory on which the C and C++ libraries depend: all but Emscripten's."""
    return sorted(path for path in get_include_directory().iterdir() if path.stem != "emscripten")


def get_abi_include_directories(abi: tuple[str, ...]) -> list[Path]:
    """Return the directories of the headers that override musl's for `abi`, which names directories under `c/abi`."""
    return [directory for name in abi if (directory := C_SOURCE_DIRECTORY / "abi" / name / "include").is_dir()]


def get_cache_directory() -> Path:
    """Return `$LL2JS_CACHE`, or the user's cache directory if it is unset."""
    return Path(os.environ.get("LL2JS_CACHE") or platformdirs.user_cache_path("ll2js", appauthor=False)).absolute()


def get_system_include_flags(*directories: Path) -> list[str]:
    """Return the flags that append `directories` to the system include path."""
    return [flag for directory in directories for flag in ("-idirafter", str(directory))]


def get_musl_include_flags(architecture: str = "riscv32") -> list[str]:
    """Return the flags for musl's public headers for `architecture`. wasm32 uses riscv32's, adjusted by `c/include`."""
    return get_system_include_flags(
        get_include_directory(),
        get_library_path(f"libc/include/{architecture}-linux-musl"),
        get_library_path("libc/include/generic-musl"),
        get_library_path("include"),
    )


def get_c_include_flags(triple: str) -> list[str]:
    """Return the flags for the C headers that a program for `triple` is compiled against."""
    architecture = triple.partition("-")[0]
    architecture = {"i386": "x86", "i686": "x86", "arm64": "aarch64"}.get(architecture, architecture)
    if "wasi" in triple:
        directory_names = ["wasm-wasi-musl", "generic-musl"]
    elif "apple" in triple:
        directory_names = ["any-macos-any"]
    elif architecture == "wasm32" and "emscripten" in triple:
        return [*get_system_include_flags(*get_abi_include_directories(EMSCRIPTEN_ABI)), *get_musl_include_flags()]
    elif "linux" not in triple:
        return get_musl_include_flags()
    elif "musl" in triple:
        return get_musl_include_flags(architecture)
    else:
        kernel = "x86" if architecture == "x86_64" else architecture
        directory_names = [f"{architecture}-linux-gnu", "generic-glibc", f"{kernel}-linux-any", "any-linux-any"]
    version_flags = ["-D__GLIBC_MINOR__=36"] if "generic-glibc" in directory_names else []
    return [
        *version_flags,
        *get_system_include_flags(
            get_library_path("include"), *(get_library_path(f"libc/include/{name}") for name in directory_names)
        ),
    ]


def get_cxx_include_flags(triple: str) -> list[str]:
    """Return the flags for libc++'s headers on `triple`, with the macros that its `__config_site` would define."""
    settings = (
        "ABI_VERSION=1",
        "ABI_NAMESPACE=__1",
        "DISABLE_VISIBILITY_ANNOTATIONS",
        "HARDENING_MODE_DEFAULT=_LIBCPP_HARDENING_MODE_NONE",
        "HAS_NO_TIME_ZONE_DATABASE",
        "HAS_NO_VENDOR_AVAILABILITY_ANNOTATIONS",
        "HAS_THREAD_API_PTHREAD",
        "PSTL_BACKEND_SERIAL",
        *(() if triple.endswith(("linux", "gnu")) else ("HAS_MUSL_LIBC",)),
    )
    return [
        *(f"-D_LIBCPP_{setting}" for setting in settings),
        *("-cxx-isystem", str(get_include_directory() / "c++")),
        *(
            flag
            for name in ("libcxx", "libcxxabi")
            for flag in ("-cxx-isystem", str(get_library_path(f"{name}/include")))
        ),
    ]
