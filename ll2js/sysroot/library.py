"""Find the library member that defines a symbol, building units as they are needed."""

import re

from ll2js.sysroot import cache, cxx, emscripten_libc, threads, units
from ll2js.sysroot.targets import Target

EXTERNAL_SYMBOL = re.compile(r"llvm\.|__wasi_|_*(sig)?(set|long)jmp(_chk)?$|_Unwind_Resume$|main$")
"""Symbols of the translator, the host and the user. No unit is built to search for them."""
CXX_SYMBOL = re.compile(r"_Z|__cxa_(?!atexit|finalize|thread_atexit|guard_)|__dynamic_cast$|__ll2js_(catches$|cxx_)")
PROJECT_SYMBOL_PREFIX = "__ll2js_"
LIBSTDCXX_SYMBOL = re.compile(
    r"_Z.*(St7__cxx11|9__gnu_cxx|St8ios_base|St\d+__throw_(?!bad_allocv)|St\d+_Rb_tree|St8__detail|St4c(out|err))"
)
RUST_SYMBOL = re.compile(r"_R[A-Z]|_ZN(3std|4core|5alloc)|__rust_")
_MEDIA_SYMBOL = re.compile(r"(?P<SDL>(SDL|IMG|Mix|TTF)_)|(?P<OpenGL>(e?gl|glfw|glut?)[A-Z])|(?P<OpenAL>alc?[A-Z])")


class Sysroot:
    """The C and C++ libraries of one target."""

    def __init__(self, target: Target, uses_long_double: bool, progress: cache.Progress | None) -> None:
        self.triple = target.triple
        self.data_layout = target.data_layout
        self._renamed_functions = target.renamed_functions
        self._progress = progress
        self._c_units = units.get_c_units(target, uses_long_double)
        self._cxx_units = cxx.get_cxx_units(target)
        self._archives: dict[str, cache.Archive] = {}
        self._target = target
        self._thread_units: list[cache.Unit] = []
        self._emscripten_units: list[cache.Unit] = []

    def follow_emscripten(self) -> None:
        """From now on, give Emscripten's results where they differ from glibc's."""
        self._emscripten_units = [emscripten_libc.create_unit((self._thread_units or self._c_units)[0])]

    def enable_threads(self) -> None:
        """From now on, give the thread library's symbols precedence."""
        self._thread_units = [threads.create_thread_unit(self._target)]
        if self._emscripten_units:
            self._archives.pop(self._emscripten_units[0].title, None)
            self.follow_emscripten()

    def defines(self, symbol: str) -> bool:
        """Return whether a library member defines `symbol`."""
        return self._find_archive(symbol) is not None

    def lookup(self, symbol: str) -> bytes | None:
        """Return the bitcode of the member that defines `symbol`, or None."""
        archive = self._find_archive(symbol)
        return archive.read_member(symbol) if archive else None

    def get_hint(self, symbol: str) -> str | None:
        """Return the hint for the error about the undefined `symbol`, or None if its cause is unknown."""
        if LIBSTDCXX_SYMBOL.match(symbol):
            return "this IR needs libstdc++; compile the C++ sources with ll2js-c++, which uses libc++"
        if RUST_SYMBOL.match(symbol):
            return "Rust's libraries are in the IR only with -C lto=fat -C panic=abort --emit=llvm-ir,link"
        if match := _MEDIA_SYMBOL.match(symbol):
            return f"ll2js has no {match.lastgroup}"
        if symbol.startswith(("emscripten_", PROJECT_SYMBOL_PREFIX)):
            hint = "docs/emscripten-api.md lists the functions of Emscripten that ll2js has"
            return hint if self._emscripten_units else f"{hint}; those of the event loop need ll2js-emcc"
        if symbol in self._renamed_functions:
            return f"this function is not available for {self.triple}; compile with ll2js-cc"
        return None

    def _find_archive(self, symbol: str) -> cache.Archive | None:
        candidates = self._get_candidate_units(symbol)
        for unit in candidates and self._emscripten_units + self._thread_units + candidates:
            if unit.title not in self._archives:
                self._archives[unit.title] = cache.load_unit(unit, self._progress)
            if symbol in self._archives[unit.title].index:
                return self._archives[unit.title]
        return None

    def _get_candidate_units(self, symbol: str) -> list[cache.Unit]:
        if EXTERNAL_SYMBOL.match(symbol) or LIBSTDCXX_SYMBOL.match(symbol):
            return []
        if CXX_SYMBOL.match(symbol):
            return self._cxx_units if cxx.may_define(symbol) else []
        is_own = symbol.startswith(PROJECT_SYMBOL_PREFIX)
        return self._c_units[: units.PROJECT_UNIT_COUNT] if is_own else self._c_units
