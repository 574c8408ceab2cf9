"""The unit that takes precedence over the C library in a link by `ll2js-emcc`.

The C library follows glibc, and Emscripten's follows musl. This unit has the functions whose results differ visibly.
"""

from pathlib import Path

from ll2js.sysroot.cache import SourceIterator, Unit
from ll2js.sysroot.patching import PATCH_DIRECTORY, apply_patches
from ll2js.sysroot.toolchain import C_SOURCE_DIRECTORY, get_library_path

_SOURCE_DIRECTORY = C_SOURCE_DIRECTORY / "emscripten_libc"
_UNPATCHED_SOURCES = """errno/strerror locale/langinfo misc/getopt misc/getopt_long prng/rand prng/rand_r prng/random
string/strsignal""".split()
_EDITS = {
    "overrides/vfprintf.c": ('"(nil)"', '"0"'),
    # Every locale name is accepted.
    "libc/musl/src/locale/locale_map.c": ('if (strcmp(val, "POSIX") && (codeset', "if (0 && (codeset"),
}
"""For some of the patched sources, the text that is replaced and its replacement."""


def create_unit(base: Unit) -> Unit:
    """Return the unit, compiled with the flags of `base`: the system interface, or the thread library."""

    def generate_sources(build_directory: Path) -> SourceIterator:
        yield from ((source, ()) for source in sorted(_SOURCE_DIRECTORY.glob("*.c")))
        yield from ((get_library_path(f"libc/musl/src/{name}.c"), ()) for name in _UNPATCHED_SOURCES)
        patched_sources = apply_patches()
        for path, (old, new) in _EDITS.items():
            source = patched_sources[path]
            assert old in source.text, f"{path} has no {old}"
            copy = Path(Path(path).name)
            (build_directory / copy).write_text(source.text.replace(old, new), encoding="utf-8")
            yield copy, ("-iquote", str(source.original_path.parent))

    inputs = (*base.inputs, PATCH_DIRECTORY, _SOURCE_DIRECTORY, C_SOURCE_DIRECTORY / "include/emscripten/version.h")
    return Unit("Emscripten's C library", base.flags, inputs, repr((_UNPATCHED_SOURCES, _EDITS)), generate_sources)
