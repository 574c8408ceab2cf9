"""The C and C++ libraries as bitcode, built from the `ziglang` wheel on first use.

Every triple gets the same musl, compiled with that ABI's layouts and constants. `c/linux` implements its system
calls through the host interface of `c/host.h`.
"""

from ll2js.sysroot.toolchain import CMAKE_FILE, get_cache_directory, get_include_directory
lazy from ll2js.sysroot import targets
lazy from ll2js.sysroot.cache import Progress
lazy from ll2js.sysroot.library import Sysroot

__all__ = ["CMAKE_FILE", "get_cache_directory", "get_default_layout", "get_include_directory", "select_sysroot"]


def select_sysroot(
    triple: str, layout_text: str, undefined: set[str], uses_long_double: bool, progress: Progress | None = None
) -> Sysroot:
    """Return the libraries for modules with `triple` and the data layout `layout_text`. Either may be empty.

    `undefined` is the modules' undefined symbols. Unless `uses_long_double` is set, `printf` and `scanf` omit the
    soft float that `%Lf` needs. `progress` is called while a unit is built.
    """
    return Sysroot(targets.find_target(triple, layout_text), uses_long_double, progress)


def get_default_layout(triple: str) -> str:
    """Return the data layout of a module for `triple` that does not declare one."""
    return targets.find_target(triple, "").data_layout
