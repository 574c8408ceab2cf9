"""Values, instructions, functions and modules.

There are no use lists. A pass rebuilds a block's list and collects replacements in a dict, which
`transform.rewrite` applies in one sweep. `ir.opcodes` says what each instruction's fields hold.
"""

import struct
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from operator import attrgetter
from typing import Any
from weakref import WeakValueDictionary

import attrs

from ll2js.bindings import Bindings
from ll2js.errors import Code, Error
from ll2js.ir import types
from ll2js.ir.flags import Flags
from ll2js.ir.layout import DataLayout
from ll2js.ir.metadata import InstMetadata
from ll2js.ir.opcodes import Op
from ll2js.ir.operands import FloatPredicate, MathFunction, View
from ll2js.ir.slot_alias import SlotAlias
from ll2js.ir.symbol_names import Intrinsic, Namespace, decode_intrinsic, decode_namespace
from ll2js.ir.tables import Table
from ll2js.ir.types import PTR, Type

_LISTS = attrgetter("phis", "insts")
_ARGS = attrgetter("args")

type AuxData = (
    Op
    | FloatPredicate
    | Type
    | tuple[int, ...]
    | str
    | CallInfo
    | list[int]
    | View
    | MathFunction
    | int
    | Function
    | Table
    | None
)

Attributes = dict[str, Any]
"""By name: True for a flag, an int for `align`, a Type for `byval` and its kin, else the argument's
text. A string attribute's key keeps its quotes: `{'"wasm-import-name"': 'fd_write'}`."""


@attrs.define(eq=False, repr=False, weakref_slot=False)
class Value:
    type: Type

    @property
    def possibly_set_bits(self) -> int:
        """In word form, the bits that may be set."""
        return 0xFFFFFFFF


@attrs.define(eq=False, weakref_slot=True)
class Const(Value):
    """An integer, a float or an absolute address (`null` is 0), as its unsigned bit pattern. `const` creates it."""

    bits: int

    @property
    def possibly_set_bits(self) -> int:
        return self.bits

    @property
    def signed(self) -> int:
        width = self.type.bits
        return self.bits - (1 << width) if width and self.bits >> (width - 1) else self.bits

    @property
    def number(self) -> float:
        """The value of a `float` or `double`."""
        size = self.type.bits // 8
        return float(struct.unpack("<f" if size == 4 else "<d", self.bits.to_bytes(size, "little"))[0])


_live_constants: WeakValueDictionary[tuple[Type, int], Const] = WeakValueDictionary()


@lru_cache(maxsize=1 << 16)
def const(type: Type, value: int, /) -> Const:
    """The constant of `type` with the bits of `value`. Equal constants are one object, also after a cache eviction."""
    bits = value & ((1 << (type.bits or 64)) - 1)
    return _live_constants.setdefault((type, bits), Const(type, bits))


def float_const(type: Type, number: float) -> Const:
    """The constant `number` of the `float` or `double` `type`."""
    return const(type, int.from_bytes(struct.pack("<f" if type.bits == 32 else "<d", number), "little"))


@attrs.define(eq=False, weakref_slot=False)
class Undef(Value):
    """`undef` or `poison`, of any type."""


@attrs.define(eq=False, weakref_slot=False)
class Zero(Value):
    """`zeroinitializer` of a vector, array or struct. A scalar zero is a `Const`."""


@attrs.define(eq=False, weakref_slot=False)
class Bytes(Value):
    """An array of i8."""

    data: bytes


@attrs.define(eq=False, weakref_slot=False)
class Aggregate(Value):
    """A constant vector, array or struct."""

    elements: list[Value]


@attrs.define(eq=False, weakref_slot=False)
class InlineAsm(Value):
    text: str
    constraints: str
    flags: tuple[str, ...] = ()


@attrs.define(eq=False, weakref_slot=False)
class Metadata(Value):
    """A metadata argument of an intrinsic, as written."""

    text: str


@attrs.frozen
class Location:
    """A position in the source program."""

    file: str
    line: int
    column: int = 0


@attrs.define(eq=False, weakref_slot=False)
class Param(Value):
    name: str = ""
    attributes: Attributes = attrs.field(factory=dict)


@attrs.define(eq=False, repr=False, weakref_slot=False)
class Inst(Value):
    op: Op
    args: list[Value]
    aux: AuxData = None
    """Auxiliary data, of the kind that `op.aux` declares. Read it through the typed alias of that kind."""
    targets: list[Block] = ()  # type: ignore[assignment]  # shared while empty: assign a list to change it
    """A terminator's successors."""
    align: int = 0
    flags: Flags = ()
    name: str = ""
    location: Location | None = None
    metadata: InstMetadata | None = None
    possibly_set_bits: int = 0xFFFFFFFF
    """In word form, a mask outside which every bit of the result is zero. A pass that changes the result updates it."""

    incoming_blocks = SlotAlias[list["Block"]]("targets")
    """A phi's predecessors, one for each argument and each listed once."""
    predicate = SlotAlias[Op]("aux")
    float_predicate = SlotAlias[FloatPredicate]("aux")
    element_type = SlotAlias[Type]("aux")
    indices = SlotAlias[tuple[int, ...]]("aux")
    atomic_operation = SlotAlias[str]("aux")
    call_info = SlotAlias["CallInfo"]("aux")
    cases = SlotAlias[list[int]]("aux")
    """As unsigned integers."""
    view = SlotAlias[View]("aux")
    math_function = SlotAlias[MathFunction]("aux")
    word_index = SlotAlias[int]("aux")
    callee = SlotAlias["Function"]("aux")
    table = SlotAlias[Table]("aux")

    def __repr__(self) -> str:
        return f"<{self.op} {self.type} %{self.name}>"


@attrs.define(eq=False, repr=False, weakref_slot=False)
class ConstExpr(Inst):
    """A constant expression: an instruction on constants that belongs to no block."""


@attrs.define(eq=False, weakref_slot=False)
class CallInfo:
    """The auxiliary data of a `call`, `invoke` or `callbr`."""

    signature: Type
    params: list[Attributes] = attrs.field(factory=list)
    """One for each argument, or empty when none has attributes."""
    result: Attributes = attrs.field(factory=dict)
    attributes: Attributes = attrs.field(factory=dict)
    convention: str = ""


@attrs.define(eq=False, repr=False, weakref_slot=False)
class Block:
    name: str = ""
    phis: list[Inst] = attrs.field(factory=list)
    insts: list[Inst] = attrs.field(factory=list)
    """Everything after the phis. The last is the terminator."""

    @property
    def successors(self) -> list[Block]:
        return self.insts[-1].targets

    def __repr__(self) -> str:
        return f"<block {self.name}>"


@attrs.define(eq=False, repr=False, kw_only=True)
class Global(Value):
    """A symbol. As a value it is its own address."""

    type: Type = PTR
    name: str
    linkage: str = "external"
    qualifiers: tuple[str, ...] = ()
    """Keywords such as `hidden`, `dso_local`, `unnamed_addr` and `thread_local`."""
    align: int = 0
    section: str | None = None
    comdat: str | None = None
    metadata: dict[str, str] | None = None

    @property
    def namespace(self) -> Namespace:
        return decode_namespace(self.name)

    def __repr__(self) -> str:
        return f"@{self.name}"


@attrs.define(eq=False, repr=False, kw_only=True)
class Variable(Global):
    content: Type
    initializer: Value | None = None
    constant: bool = False


@attrs.define(eq=False, repr=False, kw_only=True)
class Alias(Global):
    content: Type
    target: Value
    is_ifunc: bool = False


@attrs.define(eq=False, repr=False, kw_only=True)
class Function(Global):
    """A definition, whose first block is its entry and has no predecessors, or a declaration without blocks."""

    result: Type
    params: list[Param] = attrs.field(factory=list)
    variadic: bool = False
    blocks: list[Block] = attrs.field(factory=list)
    attributes: Attributes = attrs.field(factory=dict)
    result_attributes: Attributes = attrs.field(factory=dict)
    convention: str = ""
    personality: Value | None = None
    is_library: bool = False
    """Whether it was linked from our C or C++ library."""
    location: Location | None = None
    outlined_functions: list[Function] = attrs.field(factory=list)
    """The regions that were outlined from it. They are not symbols of the module."""
    js_signature: str | None = None
    """For an import or export, the letters of `abi.Signature`: the result's, then the parameters'."""
    wrapped_function: Function | None = None
    """For an export, the function that it makes callable from JavaScript, which may be itself."""
    import_name: str | None = None
    """For the thunk of an import whose address is taken, the name of that import."""
    unwind_kind: int = 0
    """For a primitive that starts unwinding, the value that it stores in `abi.UNWINDING`."""
    resumes_exceptions: bool = False
    """Whether an exception can propagate out of one of its landing pads."""
    reads_varargs: bool = False
    """Whether it loads `abi.VARARGS`. Unlike `variadic`, this stays set after `call_casts`."""
    may_grow_heap: bool = True
    """Whether a call of it that returns may have replaced the heap's views."""
    may_suspend: bool = False
    """Whether it can return with a suspension in progress."""
    frame_identifier: int = 0
    """If it must be resumable, the argument with which `abi.RESUME` calls it."""
    cached_control_flow: object = attrs.field(default=None, init=False)
    """Private to `analysis.control_flow`."""

    @property
    def intrinsic(self) -> Intrinsic | None:
        return decode_intrinsic(self.name)

    @property
    def signature(self) -> Type:
        return types.function(self.result, tuple(param.type for param in self.params), self.variadic)

    def iterate_instructions(self) -> Iterator[Inst]:
        return chain.from_iterable(chain.from_iterable(map(_LISTS, self.blocks)))

    def iterate_operands(self) -> Iterator[Value]:
        """One value for each use."""
        return chain.from_iterable(map(_ARGS, self.iterate_instructions()))

    def make_error(self, code: Code, message: str, inst: Inst | None = None, hint: str | None = None) -> Error:
        """An error with `code`, `message` and `hint` about this function, or about its instruction `inst`."""
        location = (inst and inst.location) or self.location
        origin = f"{location.file}:{location.line}" if location else None
        return Error(code, message, function=self.name, hint=hint, origin=origin, subject=inst)


@attrs.define(eq=False, weakref_slot=False)
class BlockAddress(Value):
    function: Function
    block: Block


@attrs.define(eq=False, repr=False)
class Module:
    layout: DataLayout
    triple: str = ""
    globals: dict[str, Global] = attrs.field(factory=dict)
    comdats: dict[str, str] = attrs.field(factory=dict)
    metadata: dict[str, str] = attrs.field(factory=dict)
    """Metadata nodes as written, by name: `{"!7": "!{!8, !8, i64 0}"}`."""
    assembly: str = ""
    exports: dict[str, Global] = attrs.field(factory=dict)
    """What JavaScript can reach, by the name it uses. These are the roots of the program."""
    tables: list[Table] = attrs.field(factory=list)
    table_end: int = 1
    """One more than the highest function pointer."""
    pointer_signatures: tuple[str, ...] = ()
    """The JavaScript signatures of the functions whose address is taken."""
    addresses: dict[Variable, int] = attrs.field(factory=dict)
    segments: list[tuple[int, bytes]] = attrs.field(factory=list)
    """The static data that is not zero, by address."""
    data_end: int = 0
    retained_by: dict[str, str | None] = attrs.field(factory=dict)
    """For each symbol, its user on a shortest path from a root, or None for a root."""
    has_unwind_checks: bool = False
    """Whether any function tests `abi.UNWINDING`."""
    bindings: Bindings | None = None
    """The tables of a program that uses Embind or `emscripten::val`."""

    def get_definitions(self) -> list[Function]:
        return [symbol for symbol in self.globals.values() if isinstance(symbol, Function) and symbol.blocks]

    def add[G: Global](self, symbol: G) -> G:
        """Add the new `symbol`, renaming it if its name is in use."""
        base_name = symbol.name
        while symbol.name in self.globals:
            symbol.name = f"{base_name}.{len(self.globals)}" if symbol.name == base_name else f"{symbol.name}_"
        self.globals[symbol.name] = symbol
        return symbol

    def declare(self, name: str, result: Type, *params: Type) -> Function:
        """The function `name`, declared with `result` and `params` if absent. The library or runtime defines it."""
        existing = self.globals.get(name)
        if isinstance(existing, Function):
            return existing
        return self.add(Function(name=name, result=result, params=[Param(type) for type in params]))
