"""The build units of the C library, with their sources and compiler flags.

A symbol comes from the first unit that defines it, so ll2js's units override musl's, and a unit is built only if the
earlier ones lack a required symbol. musl's units depend on ll2js's headers and patches, but not on its C sources.
"""

from pathlib import Path, PurePosixPath

from ll2js.sysroot.cache import SourceIterator, Unit
from ll2js.sysroot.patching import PATCH_DIRECTORY, PatchedSource, apply_patches
from ll2js.sysroot.targets import Target
from ll2js.sysroot.toolchain import (
    C_SOURCE_DIRECTORY,
    get_abi_include_directories,
    get_library_path,
    list_library_headers,
)

MUSL_UNITS = {
    "the C library": "ctype env exit internal multibyte stdio stdlib string",
    "the maths library": "math fenv",
    "the POSIX library": "conf dirent fcntl locale misc mman prng signal stat temp time unistd",
    "the rest of the C library": "complex crypt legacy linux network passwd process regex sched search "
    "select termios thread",
}
"""The directories of musl's sources that each unit compiles, keyed by the unit's title."""

PROJECT_UNIT_COUNT = 3
"""The number of leading C library units that are built from ll2js's sources."""

EXCLUDED_SOURCES = frozenset(
    """
    _Fork __init_tls __libc_start_main __reset_tls __set_thread_area __syscall_cp __tls_get_addr __unmapself
    arch_prctl brk cache clone ioperm iopl membarrier ptrace restore synccall syscall_cp timer_create vdso
    siglongjmp sigsetjmp sigsetjmp_tail
    __environ __stack_chk_fail __stdio_exit ceil ceilf exit explicit_bzero fabs fabsf flockfile floor floorf fork
    fstatat ftrylockfile funlockfile memset mmap ofl posix_spawn pthread_cancel pthread_create pthread_join
    pthread_mutex_lock pthread_mutex_timedlock pthread_mutex_trylock pthread_mutex_unlock pthread_once random
    sigaction sqrt sqrtf stderr stdin stdout syscall
    """.split()
)
"""musl sources that need a kernel or threads, that the translator replaces, or that conflict with ll2js's sources."""

DIRECTORY_FLAGS = {
    "math": ("-O2",),
    # Without __GNUC__ these access single bytes instead of words of unproven alignment.
    "string": ("-O2", "-U__GNUC__"),
    "ctype": ("-O2", "-fhosted"),
    "search": ("-fexceptions",),
}
FILE_FLAGS = {
    # A function compiled with -ffreestanding is never inlined into one compiled without.
    "inline_functions.c": ("-O2", "-fhosted"),
    "fmod.c": ("-O2", "-fno-math-errno"),
    "malloc.c": ("-O2",),
    "string_search.c": ("-O2",),
    "qsort.c": ("-O2", "-fexceptions"),
    "bsearch.c": ("-O2", "-fexceptions"),
    "threads.c": ("-fexceptions",),
    "unwind.c": ("-fexceptions",),
}

_INTERFACE_HEADERS = (C_SOURCE_DIRECTORY / "include/emscripten.h", C_SOURCE_DIRECTORY / "include/emscripten")

COMMON_FLAGS = ("-nostdinc", "-w", "-fno-pic", "-fno-stack-protector", "-ffp-contract=off", "-fno-unroll-loops")


def get_c_units(target: Target, uses_long_double: bool) -> list[Unit]:
    """Return the units of the C library for `target`, in order of precedence.

    `uses_long_double` selects the formatting unit that supports `%Lf`.
    """
    musl_units = [_create_musl_unit(target, title, names.split()) for title, names in MUSL_UNITS.items()]
    return [*get_project_units(target, uses_long_double), *musl_units]


def get_project_units(target: Target, uses_long_double: bool) -> list[Unit]:
    """Return the units that are built from ll2js's C sources. `target` and `uses_long_double` are as above."""
    directories = [*(f"abi/{name}" for name in target.abi), "libc", "linux", "extensions"]
    override_directories = ["overrides", *(f"overrides/{name}" for name in target.abi)]
    format_directory = "long_double/present" if uses_long_double else "long_double/absent"
    return [
        _create_project_unit(target, "the system interface", directories, override_directories),
        _create_project_unit(target, "long double formatting", [format_directory], []),
        _create_support_unit(target),
        _create_project_unit(target, "Emscripten's interface", ["emscripten"], [], _INTERFACE_HEADERS),
    ]


def get_target_flags(target: Target) -> tuple[str, ...]:
    """Return the compiler flags that every unit for `target` has."""
    return (f"--target={target.triple}", *target.flags, *COMMON_FLAGS)


def _create_support_unit(target: Target) -> Unit:
    """Return the unit of the routines that the translator's passes call."""
    directory = C_SOURCE_DIRECTORY / "support"

    def generate_sources(build_directory: Path) -> SourceIterator:
        return ((source, ()) for source in sorted(directory.glob("*.c")))

    flags = (*get_target_flags(target), "-O2", "-fno-builtin", f"-I{C_SOURCE_DIRECTORY}", *target.get_include_flags())
    return Unit("the support routines", flags, (directory, C_SOURCE_DIRECTORY / "host.h"), "", generate_sources)


def _create_musl_unit(target: Target, title: str, directories: list[str]) -> Unit:
    """Return the unit that compiles `directories` of musl, with each patched source in place of its original."""

    def generate_sources(build_directory: Path) -> SourceIterator:
        patched_sources = apply_patches()
        for directory in directories:
            relative_directory = f"libc/musl/src/{directory}"
            for source in sorted(get_library_path(relative_directory).glob("*.c")):
                if patched := patched_sources.get(f"{relative_directory}/{source.name}"):
                    yield _write_patched_source(patched, build_directory, source.name)
                elif source.stem not in EXCLUDED_SOURCES:
                    yield source, _get_source_flags(source)

    configuration = repr((directories, sorted(EXCLUDED_SOURCES), DIRECTORY_FLAGS, FILE_FLAGS["bsearch.c"]))
    inputs = (*_get_header_directories(target), PATCH_DIRECTORY)
    return Unit(title, _get_musl_flags(target), inputs, configuration, generate_sources)


def _create_project_unit(
    target: Target, title: str, directories: list[str], override_directories: list[str], headers: tuple[Path, ...] = ()
) -> Unit:
    """Return the unit that compiles `directories` of `c/` and the files that patches create in `override_directories`.

    Such a file is an archive member if its suffix is `.c`. One with the suffix `.inc` is included by a source in `c/`.
    The sources depend on `headers`, besides those of the C library.
    """

    def generate_sources(build_directory: Path) -> SourceIterator:
        overrides = [
            _write_patched_source(patched, build_directory, PurePosixPath(path).name)
            for path, patched in (apply_patches() if override_directories else {}).items()
            if str(PurePosixPath(path).parent) in override_directories
        ]
        for directory in directories:
            for source in sorted((C_SOURCE_DIRECTORY / directory).glob("*.c")):
                yield source, _get_source_flags(source)
        yield from ((path, flags) for path, flags in overrides if path.suffix == ".c")

    flags = (*_get_musl_flags(target), "-I.", f"-I{C_SOURCE_DIRECTORY}", "-iquote", str(get_library_path("libc/musl")))
    inputs = (
        *_get_header_directories(target),
        *headers,
        *(C_SOURCE_DIRECTORY / name for name in ("host.h", *directories)),
        *([PATCH_DIRECTORY] if override_directories else []),
    )
    return Unit(title, flags, inputs, repr((override_directories, DIRECTORY_FLAGS, FILE_FLAGS)), generate_sources)


def _write_patched_source(source: PatchedSource, build_directory: Path, name: str) -> tuple[Path, tuple[str, ...]]:
    """Write `source` to `name` in `build_directory`, and return that relative path with its compiler flags."""
    (build_directory / name).write_text(source.text, encoding="utf-8")
    return Path(name), ("-iquote", str(source.original_path.parent), *_get_source_flags(source.original_path))


def _get_source_flags(source: Path) -> tuple[str, ...]:
    return DIRECTORY_FLAGS.get(source.parent.name, ()) + FILE_FLAGS.get(source.name, ())


def _get_header_directories(target: Target) -> tuple[Path, ...]:
    return (C_SOURCE_DIRECTORY / "internal", *list_library_headers(), *get_abi_include_directories(target.abi))


def _get_musl_flags(target: Target) -> tuple[str, ...]:
    private_directories = (
        C_SOURCE_DIRECTORY / "internal",
        get_library_path("libc/musl/src/include"),
        get_library_path("libc/musl/src/internal"),
    )
    return (
        *get_target_flags(target),
        "-Os",
        "-std=gnu11",
        "-ffreestanding",
        "-D_XOPEN_SOURCE=700",
        "-DPAGESIZE=4096",
        *(f"-D{name}=__musl_{name}" for name in target.renamed_functions),
        *(f"-I{directory}" for directory in private_directories),
        *target.get_include_flags(),
        "-idirafter",
        str(get_library_path("libc/include")),
    )
