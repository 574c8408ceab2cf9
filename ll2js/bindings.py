"""What the translator knows of a program's Embind bindings: their types and signatures.

`<emscripten/wire.h>` emits a record for each, `lower_embind` reads the records, and the linker generates the
JavaScript. In the translated program, a type or a signature is its index here.
"""

import enum

import attrs

IMPORT_PREFIXES = ("__ll2js_embind_", "__ll2js_val_")
"""The prefixes of the functions that the headers declare."""
OPERATION_PREFIX = "embind."
"""The prefix of the import that is generated for an operation of `val`."""
CALL_HELPER = "__ll2js_embind_call_helper"
"""The export `ptr (ptr helper, ptr, ptr)`, which calls `helper` with the other two arguments."""
RAISE = "__ll2js_embind_raise"
"""The export that starts to unwind the C++ stack for a JavaScript exception."""
INTERCEPTED_FUNCTIONS = ("__cxa_begin_catch", "__cxa_end_catch", "_ZSt9terminatev")
"""The functions to which `lower_js_exceptions` adds a check for a JavaScript exception."""
BEGIN_CATCH, END_CATCH, TERMINATE = INTERCEPTED_FUNCTIONS
VAL_PREFIX = "__ll2js_val_"
"""Starts the name of each function that implements `emscripten::val`."""
OPTIONAL_CLEANUP = "__ll2js_optional_cleanup"
"""The only clause of a landing pad in code that was compiled without exception catching."""
SKIP_HANDLER = "__ll2js_skip_handler"
"""The marker `void (ptr exception)`, which precedes each handler in such code."""
SCRATCH = "__ll2js_embind_scratch"
"""The exported buffer for string arguments."""
SCRATCH_SIZE = 4096


class Kind(enum.Enum):
    """The way in which a type is converted. Each value is the letter in its record."""

    VOID = "v"
    BOOL = "b"
    CHAR = "c"
    SIGNED_CHAR = "a"
    UNSIGNED_CHAR = "h"
    SHORT = "s"
    UNSIGNED_SHORT = "t"
    INT = "i"
    UNSIGNED_INT = "j"
    LONG = "l"
    UNSIGNED_LONG = "m"
    INT64_T = "x"
    UINT64_T = "y"
    FLOAT = "f"
    DOUBLE = "d"
    STRING = "S"
    U16STRING = "U"
    U32STRING = "V"
    WSTRING = "W"
    C_STRING = "Z"
    """The address of UTF-8 text, or the complement of an index in `Bindings.strings`."""
    VAL = "E"
    """A handle. JavaScript owns it in both directions, except as the result of an operation of `val`."""
    BORROWED_VAL = "B"
    """A handle that C++ owns."""
    OPTIONAL = "O"
    """Passed as `VAL`."""
    ENUM = "N"
    OBJECT = "C"
    """A class, a value type or a smart pointer, according to its registration. It is passed by address."""
    POINTER = "P"
    CONST_POINTER = "K"
    UNIQUE_POINTER = "Q"
    REFERENCE = "R"
    """A result under `return_value_policy::reference`, which C++ still owns."""


class Role(enum.StrEnum):
    """The meaning of the first parameter of a call from JavaScript."""

    FUNCTION = enum.auto()
    """It is an argument, as the others are."""
    CONSTRUCTOR = enum.auto()
    """It is an argument, and the number of arguments has selected this signature."""
    VARIABLE = enum.auto()
    """It is the value to assign to a static property, if there is one."""
    METHOD = enum.auto()
    """It is `this`."""
    PROPERTY = enum.auto()
    """It is `this`, which may be const."""
    FIELD = enum.auto()
    """It is the address of an object of a value type."""


@attrs.frozen
class BoundType:
    """A type in a signature. Only a kind that has a registration or a name in TypeScript needs `index`."""

    kind: Kind
    index: int = 0
    """The index in `Bindings.type_names`."""
    element: BoundType | None = None
    """The type that a pointer points to, or that an optional holds."""


@attrs.frozen
class BoundSignature:
    """The types of a call in either direction."""

    role: str
    """A `Role` for a call from JavaScript, and otherwise the name of an operation of `val`."""
    result: BoundType
    params: tuple[BoundType, ...]
    thunk: str | None = None
    """The export to call. A data member in the heap has none."""
    flags: int = 0
    has_context: bool = True
    """Whether two words of context precede the arguments. They do unless the export is the bound function itself."""

    @property
    def argument_types(self) -> tuple[BoundType, ...]:
        """The parameters of a call from JavaScript, apart from its object."""
        return self.params[self.role in (Role.METHOD, Role.PROPERTY, Role.FIELD) :]

    @property
    def returns_nonnull(self) -> bool:
        return bool(self.flags & 1)

    @property
    def returns_promise(self) -> bool:
        return bool(self.flags & 2)

    @property
    def is_transparent(self) -> bool:
        """Whether the thunk converts nothing, and only calls the function that its context names."""
        return bool(self.flags & 4)


@attrs.frozen
class Operation:
    """An import that applies an operation of `val`."""

    signature: BoundSignature
    returns_temporary: bool
    """Whether C++ calls `__ll2js_val_release_result` after it has read the result."""
    has_owner: bool
    """Whether the address of the `val` that receives the result follows the operands."""


@attrs.frozen
class FieldAccessor:
    """The registration of the getter or the setter of a field of a value type."""

    name_reference: int
    """The complement of an index in `Bindings.strings`, or 0 in a value array."""
    signature_index: int
    offset: int | None
    """The offset of a data member that has no thunk."""


@attrs.frozen
class Member:
    """A function, an accessor or a constant that the program registers."""

    category: str
    """`constant`, or the runtime function that registers it, without the prefix `__ll2js_embind_`."""
    name: str
    signature: BoundSignature


@attrs.define
class Definition:
    """What the program registers for one type, or for the module."""

    category: str = ""
    """`class`, `value_object`, `value_array`, `enum`, `smart_pointer` or `type_name`."""
    name: str = ""
    members: list[Member] = attrs.field(factory=list)
    base: int = 0
    """The index of a class's base, or of the class that a smart pointer points to."""
    is_extensible: bool = False
    iterated_type: BoundType | None = None
    enumerators: dict[str, int] = attrs.field(factory=dict)
    representation: int = 0
    """An enumeration's `enum_value_type`."""
    typescript: str = ""
    """The type that `register_type` gives."""


@attrs.define
class Bindings:
    """The tables of one program."""

    type_names: list[str] = attrs.field(factory=lambda: [""])
    """The mangled name of each type, if the program has RTTI. Index 0 stands for a null `TYPEID`."""
    types: dict[int, BoundType] = attrs.field(factory=dict)
    """The type of each index that the program uses as a `TYPEID`."""
    signatures: list[BoundSignature] = attrs.field(factory=list)
    operations: dict[str, Operation] = attrs.field(factory=dict)
    """By the name of the import."""
    strings: list[str] = attrs.field(factory=list)
    """The constant names that the program passes to JavaScript."""
    value_layouts: list[tuple[FieldAccessor, ...]] = attrs.field(factory=list)
    """The accessors that the code registers for a value type, in program order. At run time they may differ."""
    definitions: dict[int, Definition] = attrs.field(factory=dict)
    """By type index, with the module's at 0. They are recorded only for TypeScript declarations."""
