"""Load the members of the C and C++ libraries that define a set of symbols, and their dependencies."""

import re
from collections.abc import Callable, Iterable

from ll2js.frontend import printf_features
from ll2js.llvm.symbols import Symbol, Symbols
lazy from ll2js.llvm.worker import Worker
lazy from ll2js.sysroot.library import Sysroot

ALLOCATOR_FUNCTIONS = frozenset(
    "malloc calloc realloc free aligned_alloc memalign posix_memalign valloc malloc_usable_size".split()
)
_MATH_FUNCTIONS = (
    "a?(?:sin|cos|tan)h?|atan2|sincos|exp|exp2|exp10|log|log2|log10|pow|sqrt|cbrt|fabs|floor|ceil|trunc|l?l?rint|"
    "nearbyint|l?l?round|roundeven|fm(?:in|ax)(?:imum)?|fma|fmod|copysign|ldexp|scalbn|frexp|modf"
)
_LIBCALL_NAME = re.compile(rf"(?:{_MATH_FUNCTIONS})(?:[fl]|f128)?|__ll2js_\w+|__(?:[a-z]+[2-4]|(?:fix|float)[a-z]+)")
_SHARED_CXX_DATA = re.compile(r"_Z(?:T[IS]|.*St3__1)")
_NEW_AND_DELETE_PREFIXES = ("_Znw", "_Zna", "_Zdl", "_Zda")


def is_libcall_name(name: str) -> bool:
    """Whether a pass may add calls to `name` after LLVM has run, so its signature and semantics must not change."""
    return name in ALLOCATOR_FUNCTIONS or _LIBCALL_NAME.fullmatch(name) is not None


def overrides_library_symbol(name: str, symbol: Symbol, sysroot: Sysroot) -> bool:
    """Whether the user's definition `symbol` of `name` also replaces the one in `sysroot` for the library's own use.

    As with a shared libc, a program's own `strlen` is used only by the program, but its `malloc` by the library too.
    """
    if not symbol.is_linkable:
        return False
    if name.startswith("_Z"):
        return (
            name.startswith(_NEW_AND_DELETE_PREFIXES)
            if symbol.is_function
            else _SHARED_CXX_DATA.match(name) is not None
        )
    return (name in ALLOCATOR_FUNCTIONS or name.startswith("__") or not symbol.is_function) and sysroot.defines(name)


class LibraryMembers:
    """The members of `sysroot` that have been loaded into `llvm`, with the symbols that they define and declare.

    No member is loaded for a name that satisfies `is_defined_elsewhere`.
    """

    def __init__(self, llvm: Worker, sysroot: Sysroot, is_defined_elsewhere: Callable[[str], bool]) -> None:
        self.module_ids: list[int] = []
        self.defined: Symbols = {}
        self.declared: dict[str, None] = {}
        self.calls_printf = False
        """Whether a member calls a `printf` function with its own format string."""
        self._llvm, self._sysroot, self._is_defined_elsewhere = llvm, sysroot, is_defined_elsewhere
        self._requested_names: set[str] = set()
        self._members: set[bytes] = set()

    def load_definitions(self, names: Iterable[str]) -> None:
        """Load the members that define `names`, and transitively those that they depend on."""
        worklist = list(names)
        while worklist:
            new_names = [name for name in dict.fromkeys(worklist) if name not in self._requested_names]
            self._requested_names.update(new_names)
            candidates = dict.fromkeys(
                self._sysroot.lookup(name) for name in new_names if not self._is_defined_elsewhere(name)
            )
            members = [member for member in candidates if member and member not in self._members]
            self._members.update(members)
            worklist = []
            for module_id, symbols in self._llvm.parse_library_members(members) if members else ():
                self.module_ids.append(module_id)
                printf_is_defined = [
                    symbol.is_defined for name, symbol in symbols.items() if printf_features.is_printf_like(name)
                ]
                self.calls_printf |= bool(printf_is_defined) and not any(printf_is_defined)
                self.defined.update(item for item in symbols.items() if item[1].is_defined)
                self.declared.update((name, None) for name, symbol in symbols.items() if not symbol.is_defined)
                worklist += (name for name, symbol in symbols.items() if symbol.needs_definition)
