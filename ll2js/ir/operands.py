"""The enumerations that instructions hold as auxiliary data."""

import enum

from ll2js.ir.types import DOUBLE, FLOAT, I32, Type


class FloatPredicate(enum.Enum):
    """A predicate of `fcmp`. Its value has one bit for each outcome that it accepts, as in LLVM."""

    FALSE = 0
    OEQ = 1
    OGT = 2
    OGE = 3
    OLT = 4
    OLE = 5
    ONE = 6
    ORD = 7
    UNO = 8
    UEQ = 9
    UGT = 10
    UGE = 11
    ULT = 12
    ULE = 13
    UNE = 14
    TRUE = 15

    @property
    def is_ordered(self) -> bool:
        """Whether the predicate is false for a NaN."""
        return not self.value & FloatPredicate.UNO.value

    def __str__(self) -> str:
        return self.name.lower()


class View(enum.Enum):
    """A typed array over the heap."""

    I8 = "Int8Array", 1, I32
    U8 = "Uint8Array", 1, I32
    I16 = "Int16Array", 2, I32
    U16 = "Uint16Array", 2, I32
    I32 = "Int32Array", 4, I32
    F32 = "Float32Array", 4, FLOAT
    F64 = "Float64Array", 8, DOUBLE

    def __init__(self, constructor: str, size: int, type: Type) -> None:
        self.constructor = constructor
        self.element_name = constructor.removesuffix("Array")
        """As in the methods of `DataView`."""
        self.size = size
        """In bytes."""
        self.shift = size.bit_length() - 1
        self.type = type

    __hash__ = object.__hash__

    def __str__(self) -> str:
        return self.name.lower()


VIEW_OF_TYPE = {I32: View.I32, FLOAT: View.F32, DOUBLE: View.F64}
"""The view that holds all of a word-form value."""


class MathFunction(enum.Enum):
    """A function of JavaScript's `Math`."""

    IMUL = "imul"
    FROUND = "fround"
    CLZ32 = "clz32"
    SQRT = "sqrt"
    ABS = "abs"
    FLOOR = "floor"
    CEIL = "ceil"

    __hash__ = object.__hash__

    def __str__(self) -> str:
        return self.value
