"""The units of libc++ and libc++abi. The translator lowers unwinding, so libunwind and the personality are omitted."""

import re
from pathlib import Path

from ll2js.sysroot import toolchain
from ll2js.sysroot.cache import SourceIterator, Unit
from ll2js.sysroot.targets import Target
from ll2js.sysroot.toolchain import C_SOURCE_DIRECTORY, get_library_path
from ll2js.sysroot.units import get_target_flags

RUNTIME_SOURCES = {
    "libcxxabi": "cxa_aux_runtime cxa_default_handlers cxa_exception_storage cxa_handlers "
    "cxa_vector cxa_virtual private_typeinfo stdlib_exception stdlib_stdexcept stdlib_typeinfo",
    "libcxx": "exception new new_handler new_helpers stdexcept typeinfo",
}
STANDARD_LIBRARY_UNITS = {
    "C++ strings and containers": "any call_once functional hash memory optional string variant vector verbose_abort",
    "C++ streams": "error_category ios ios.instantiations iostream locale mutex mutex_destructor system_error",
    "C++ algorithms and threads": "algorithm atomic barrier bind chrono condition_variable "
    "condition_variable_destructor expected future memory_resource random random_shuffle shared_mutex thread valarray",
    "the rest of the C++ library": "charconv filesystem/directory_entry filesystem/directory_iterator "
    "filesystem/filesystem_clock filesystem/filesystem_error filesystem/operations filesystem/path fstream ostream "
    "print regex ryu/d2fixed ryu/d2s ryu/f2s strstream",
}

FILE_FLAGS = {
    # The real demangler is larger than most programs.
    "cxa_default_handlers": ("-D__cxa_demangle=__cxa_short_type_name",),
    "cxa_exception_storage": ("-D_LIBCXXABI_HAS_NO_THREADS",),
    "private_typeinfo": ("-O2",),
    "random": ("-D_LIBCPP_USING_GETENTROPY", "-include", "unistd.h"),
    "string": ("-O2",),
    "algorithm": ("-O2",),
}

LIBRARY_SYMBOL_PATTERN = re.compile(
    r"__|_Z(n[wa]|d[la]|T[VISTC](P?K?[a-zD]|N?S[a-z]|N10__cxxabiv1)|(T[hv][n\d_]+)?N?K?(S[a-z]|10__cxxabiv1))"
)


def may_define(symbol: str) -> bool:
    """Return whether `symbol` is in `std` or the C++ ABI. No unit is built to search for any other symbol."""
    return LIBRARY_SYMBOL_PATTERN.match(symbol) is not None


def get_cxx_units(target: Target) -> list[Unit]:
    """Return the units of the C++ libraries for `target`, in order of precedence."""
    cxx_units = [_create_unit(target, "the C++ run-time library", RUNTIME_SOURCES, has_project_sources=True)]
    # Other systems' builds of libc++ have layouts or namespaces of their own.
    if target.abi in ((), toolchain.EMSCRIPTEN_ABI) or "glibc" in target.abi:
        cxx_units += (_create_unit(target, title, {"libcxx": names}) for title, names in STANDARD_LIBRARY_UNITS.items())
    return [*cxx_units, _create_unit(target, "the C++ demangler", {"libcxxabi": "cxa_demangle"})]


def _create_unit(target: Target, title: str, names: dict[str, str], has_project_sources: bool = False) -> Unit:
    is_glibc = "glibc" in target.abi

    def generate_sources(build_directory: Path) -> SourceIterator:
        if has_project_sources:
            yield from (
                (source, ("-D_LIBCXXABI_BUILDING_LIBRARY",))
                for source in sorted((C_SOURCE_DIRECTORY / "cxx").glob("*.cpp"))
            )
        for project, stems in names.items():
            for stem in stems.split():
                source = get_library_path(f"{project}/src/{stem}.cpp")
                project_flags = ("-D_LIBCXXABI_BUILDING_LIBRARY",) if project == "libcxxabi" else ()
                yield source, (*project_flags, *FILE_FLAGS.get(stem, ()))

    flags = (
        *get_target_flags(target),
        "-Os",
        "-std=c++23",
        "-fno-threadsafe-statics",
        "-DNDEBUG",
        "-Dabort_message=__cxa_abort_message",
        "-D_GNU_SOURCE",
        "-D_LIBCPP_BUILDING_LIBRARY",
        "-DLIBCXX_BUILDING_LIBCXXABI",
        *(f"-I{get_library_path(directory)}" for directory in ("libcxx/src", "libcxxabi/src", "libunwind/include")),
        *toolchain.get_cxx_include_flags(target.triple if is_glibc else ""),
        *(toolchain.get_c_include_flags(target.triple) if is_glibc else target.get_include_flags()),
    )
    inputs = (
        *toolchain.list_library_headers(),
        *toolchain.get_abi_include_directories(target.abi),
        *([C_SOURCE_DIRECTORY / "cxx"] if has_project_sources else []),
    )
    return Unit(title, flags, inputs, repr((names, FILE_FLAGS)), generate_sources)
