"""Decode the reserved prefixes of symbol names. Passes read the typed results and never inspect a prefix."""

import enum
from functools import lru_cache


class Namespace(enum.Enum):
    """The owner of a symbol name. Each value is the reserved prefix."""

    INTRINSIC = "llvm."
    INTERNAL = "__ll2js_"
    """Support routines, runtime functions and the symbols that passes generate."""
    WASI = "__wasi_"
    ASYNC_IMPORT = "__asyncjs__"
    PROGRAM = ""


class Intrinsic(enum.Enum):
    """The intrinsics that a pass other than `lower_intrinsics` handles. Each value is the name without overloads."""

    MEMCPY = "memcpy"
    MEMMOVE = "memmove"
    MEMSET = "memset"
    STACKSAVE = "stacksave"
    STACKRESTORE = "stackrestore"
    CTLZ = "ctlz"
    CTTZ = "cttz"
    CTPOP = "ctpop"
    BSWAP = "bswap"
    FSHL = "fshl"
    FSHR = "fshr"
    SQRT = "sqrt"
    FABS = "fabs"
    FLOOR = "floor"
    CEIL = "ceil"
    LIFETIME = "lifetime"
    VA_START = "va_start"
    VA_COPY = "va_copy"
    VA_END = "va_end"
    EH_TYPEID_FOR = "eh.typeid.for"
    CAUGHT = "ll2js.caught"
    """`i1 ()`, a marker from `lower_invoke`: whether the invoked call before it threw."""
    SETJMP = "ll2js.setjmp"
    """`i32 (ptr)`, a marker from `lower_invoke`: any variant of `setjmp`."""
    HEAP_COPY = "ll2js.heap_copy"
    """`void (ptr, ptr, i32)`, from `mem_intrinsics`: `memmove` by the typed array's own method."""
    HEAP_FILL = "ll2js.heap_fill"
    """`void (ptr, i32, i32)`: the same for `memset`."""
    OTHER = ""

    __hash__ = object.__hash__

    @property
    def symbol_name(self) -> str:
        return Namespace.INTRINSIC.value + self.value


MEMORY_INTRINSICS = frozenset((Intrinsic.MEMCPY, Intrinsic.MEMMOVE, Intrinsic.MEMSET))
STACK_INTRINSICS = frozenset((Intrinsic.STACKSAVE, Intrinsic.STACKRESTORE))


@lru_cache(maxsize=1 << 16)
def decode_namespace(name: str) -> Namespace:
    """The namespace of the symbol or export `name`."""
    return next(namespace for namespace in Namespace if name.startswith(namespace.value))


@lru_cache(maxsize=1 << 16)
def decode_intrinsic(name: str) -> Intrinsic | None:
    """The intrinsic that the function `name` declares, or None for an ordinary function."""
    if decode_namespace(name) is not Namespace.INTRINSIC:
        return None
    if name.startswith("llvm.memset.") and not name.startswith(("llvm.memset.p0", "llvm.memset.i")):
        return Intrinsic.OTHER  # `llvm.memset.pattern` has other operands.
    return next((member for member in Intrinsic if f"{name}.".startswith(f"{member.symbol_name}.")), Intrinsic.OTHER)


def is_internal_name(name: str) -> bool:
    """Whether the symbol or export `name` belongs to ll2js and not to the program."""
    return decode_namespace(name) is Namespace.INTERNAL
