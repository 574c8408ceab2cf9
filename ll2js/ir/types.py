"""Types. They are structural and interned, so `is` compares them. Pointers are opaque."""

from functools import cache
from typing import Literal

import attrs

Kind = Literal["void", "int", "float", "ptr", "vector", "array", "struct", "function", "other"]


@attrs.frozen(eq=False, repr=False)
class Type:
    kind: Kind
    bits: int = 0
    """The width of an integer or float. A pointer's width belongs to the data layout."""
    name: str = ""
    """The IR text of a type that has no parts."""
    count: int = 0
    parts: tuple[Type, ...] = ()
    """A struct's fields, the one element type of a vector or array, or a function's result and parameters."""
    packed: bool = False
    variadic: bool = False

    @property
    def element(self) -> Type:
        return self.parts[0]

    @property
    def result(self) -> Type:
        return self.parts[0]

    @property
    def params(self) -> tuple[Type, ...]:
        return self.parts[1:]

    def member(self, index: int) -> Type:
        return self.parts[index if self.kind == "struct" else 0]

    def __repr__(self) -> str:
        if self.kind == "vector":
            return f"<{self.count} x {self.element}>"
        if self.kind == "array":
            return f"[{self.count} x {self.element}]"
        if self.kind == "struct":
            fields = ", ".join(map(repr, self.parts))
            return f"<{{ {fields} }}>" if self.packed else f"{{ {fields} }}"
        if self.kind == "function":
            return f"{self.result} ({', '.join([*map(repr, self.params), *['...'] * self.variadic])})"
        return self.name


@cache
def integer(bits: int, /) -> Type:
    return Type("int", bits, f"i{bits}")


@cache
def vector(element: Type, count: int, /) -> Type:
    return Type("vector", count=count, parts=(element,))


@cache
def array(element: Type, count: int, /) -> Type:
    return Type("array", count=count, parts=(element,))


@cache
def other(name: str, /) -> Type:
    """The type `name`, which has no run-time value: `label`, `metadata`, `token`, `opaque` or a target type."""
    return Type("other", name=name)


@cache
def _intern_compound(kind: Kind, parts: tuple[Type, ...], flag: bool) -> Type:
    if kind == "struct":
        return Type(kind, count=len(parts), parts=parts, packed=flag)
    return Type(kind, parts=parts, variadic=flag)


def struct(fields: tuple[Type, ...], packed: bool = False) -> Type:
    return _intern_compound("struct", fields, packed)


def function(result: Type, params: tuple[Type, ...], variadic: bool = False) -> Type:
    return _intern_compound("function", (result, *params), variadic)


VOID = Type("void", name="void")
PTR = Type("ptr", name="ptr")
VIEW_REFERENCE = other("view")
"""A typed array of the heap, in structured form."""
I1, I8, I16, I32, I64, I128 = (integer(bits) for bits in (1, 8, 16, 32, 64, 128))
HALF = Type("float", 16, "half")
BFLOAT = Type("float", 16, "bfloat")
FLOAT = Type("float", 32, "float")
DOUBLE = Type("float", 64, "double")
X86_FP80 = Type("float", 80, "x86_fp80")
FP128 = Type("float", 128, "fp128")
PPC_FP128 = Type("float", 128, "ppc_fp128")
