"""The opcode table: each opcode's operand count, auxiliary data, effect, and the forms in which it may appear.

    opcode           args                            targets
    select           condition, if_true, if_false
    phi              one for each predecessor        the predecessors, as `incoming_blocks`
    alloca           element count
    load             address
    store            value, address
    getelementptr    base, indices...
    insertvalue      aggregate, member
    extractelement   vector, index
    insertelement    vector, element, index
    shufflevector    first, second, mask
    atomicrmw        address, value
    cmpxchg          address, expected, new
    va_arg           address of the list
    call             callee, arguments...
    invoke           callee, arguments...            normal, unwind
    callbr           callee, arguments...            fallthrough, others...
    landingpad       clauses; a filter is an array
    br               none, or the condition          one, or if_true and if_false
    switch           value                           default, one for each case
    indirectbr       address                         the possible targets
    heap_load        address
    heap_store       value, address
    heap_copy        destination, source, size       as `memmove`
    heap_fill        destination, byte, size
    element_load     index, and optionally the view
    element_store    value, index, and optionally the view
    checked_index    address                         its element index, or a key for the slow path if it is misaligned
    checked_view     address, and optionally the view  the view, or a proxy that is shifted by the misalignment
    slot_load        constant address                the module's variable that stands for that ABI slot
    slot_store       value, constant address
    call_direct      arguments...
    call_indirect    table index, arguments...
    from_bits        one or two words

In word form each integer predicate is an opcode that gives 0 or 1, and a shift uses the low five bits of its count.
"""

import enum


class Form(enum.IntEnum):
    """The stages of a function, in order. `analysis.form_verifier` checks each."""

    LLVM = enum.auto()
    """Any valid LLVM IR."""
    SCALAR = enum.auto()
    """Only integers of any width, pointers, `float` and `double`, with plain calls and a few primitive intrinsics."""
    LINKED = enum.auto()
    """Scalar form in which every call matches its callee or indexes a table, and every symbol has an address."""
    WORD = enum.auto()
    """Only i32, `float` and `double`, with memory accessed through the heap's views."""
    STRUCTURED = enum.auto()
    """Word form with a reducible control-flow graph, ready to emit."""


class Category(enum.Enum):
    INTEGER_BINARY = enum.auto()
    FLOAT_BINARY = enum.auto()
    INTEGER_COMPARISON = enum.auto()
    FLOAT_COMPARISON = enum.auto()
    CAST = enum.auto()
    CALL = enum.auto()
    OTHER = enum.auto()


class Effect(enum.Enum):
    NONE = enum.auto()
    READS_MEMORY = enum.auto()
    WRITES_MEMORY = enum.auto()
    """It may read memory too."""
    TERMINATES_BLOCK = enum.auto()


class Aux(enum.Enum):
    """The kinds of auxiliary data. Each value is the name of the `Inst` field that reads it with its type."""

    NONE = ""
    PREDICATE = "predicate"
    FLOAT_PREDICATE = "float_predicate"
    ELEMENT_TYPE = "element_type"
    INDICES = "indices"
    ATOMIC_OPERATION = "atomic_operation"
    CALL_INFO = "call_info"
    CASES = "cases"
    VIEW = "view"
    MATH_FUNCTION = "math_function"
    WORD_INDEX = "word_index"
    CALLEE = "callee"
    TABLE = "table"


_VARIADIC = None
_LLVM = (Form.LLVM,)
_SCALAR = (Form.LLVM, Form.SCALAR, Form.LINKED)
_WORD = (Form.WORD, Form.STRUCTURED)
_STRUCTURED = (Form.STRUCTURED,)
_ALL = tuple(Form)


class Op(enum.Enum):
    """An opcode. Each row is the arguments of `__init__`."""

    ADD = "add", 2, _ALL, Category.INTEGER_BINARY
    SUB = "sub", 2, _ALL, Category.INTEGER_BINARY
    MUL = "mul", 2, _ALL, Category.INTEGER_BINARY
    UDIV = "udiv", 2, _ALL, Category.INTEGER_BINARY
    SDIV = "sdiv", 2, _ALL, Category.INTEGER_BINARY
    UREM = "urem", 2, _ALL, Category.INTEGER_BINARY
    SREM = "srem", 2, _ALL, Category.INTEGER_BINARY
    SHL = "shl", 2, _ALL, Category.INTEGER_BINARY
    LSHR = "lshr", 2, _ALL, Category.INTEGER_BINARY
    ASHR = "ashr", 2, _ALL, Category.INTEGER_BINARY
    AND = "and", 2, _ALL, Category.INTEGER_BINARY
    OR = "or", 2, _ALL, Category.INTEGER_BINARY
    XOR = "xor", 2, _ALL, Category.INTEGER_BINARY

    FADD = "fadd", 2, _ALL, Category.FLOAT_BINARY
    FSUB = "fsub", 2, _ALL, Category.FLOAT_BINARY
    FMUL = "fmul", 2, _ALL, Category.FLOAT_BINARY
    FDIV = "fdiv", 2, _ALL, Category.FLOAT_BINARY
    FREM = "frem", 2, _ALL, Category.FLOAT_BINARY
    FNEG = "fneg", 1, _ALL

    TRUNC = "trunc", 1, _SCALAR, Category.CAST
    ZEXT = "zext", 1, _SCALAR, Category.CAST
    SEXT = "sext", 1, _SCALAR, Category.CAST
    FPTRUNC = "fptrunc", 1, _ALL, Category.CAST
    FPEXT = "fpext", 1, _ALL, Category.CAST
    FPTOUI = "fptoui", 1, _SCALAR, Category.CAST
    FPTOSI = "fptosi", 1, _ALL, Category.CAST
    UITOFP = "uitofp", 1, _ALL, Category.CAST
    SITOFP = "sitofp", 1, _ALL, Category.CAST
    PTRTOINT = "ptrtoint", 1, _SCALAR, Category.CAST
    PTRTOADDR = "ptrtoaddr", 1, _SCALAR, Category.CAST
    INTTOPTR = "inttoptr", 1, _SCALAR, Category.CAST
    BITCAST = "bitcast", 1, _SCALAR, Category.CAST
    ADDRSPACECAST = "addrspacecast", 1, _SCALAR, Category.CAST

    ICMP = "icmp", 2, _SCALAR, Category.OTHER, Aux.PREDICATE
    FCMP = "fcmp", 2, _SCALAR, Category.OTHER, Aux.FLOAT_PREDICATE
    SELECT = "select", 3, _ALL
    PHI = "phi", _VARIADIC, _ALL
    FREEZE = "freeze", 1, _SCALAR

    ALLOCA = "alloca", 1, _SCALAR, Category.OTHER, Aux.ELEMENT_TYPE
    GETELEMENTPTR = "getelementptr", _VARIADIC, _SCALAR, Category.OTHER, Aux.ELEMENT_TYPE
    LOAD = "load", 1, _SCALAR, Category.OTHER, Aux.NONE, Effect.READS_MEMORY
    STORE = "store", 2, _SCALAR, Category.OTHER, Aux.NONE, Effect.WRITES_MEMORY
    ATOMICRMW = "atomicrmw", 2, _LLVM, Category.OTHER, Aux.ATOMIC_OPERATION, Effect.WRITES_MEMORY
    CMPXCHG = "cmpxchg", 3, _LLVM, Category.OTHER, Aux.NONE, Effect.WRITES_MEMORY
    FENCE = "fence", 0, _LLVM, Category.OTHER, Aux.NONE, Effect.WRITES_MEMORY
    VA_ARG = "va_arg", 1, _LLVM, Category.OTHER, Aux.NONE, Effect.WRITES_MEMORY
    LANDINGPAD = "landingpad", _VARIADIC, _LLVM, Category.OTHER, Aux.NONE, Effect.WRITES_MEMORY

    EXTRACTVALUE = "extractvalue", 1, _LLVM, Category.OTHER, Aux.INDICES
    INSERTVALUE = "insertvalue", 2, _LLVM, Category.OTHER, Aux.INDICES
    EXTRACTELEMENT = "extractelement", 2, _LLVM
    INSERTELEMENT = "insertelement", 3, _LLVM
    SHUFFLEVECTOR = "shufflevector", 3, _LLVM

    CALL = "call", _VARIADIC, _SCALAR, Category.CALL, Aux.CALL_INFO, Effect.WRITES_MEMORY
    INVOKE = "invoke", _VARIADIC, _LLVM, Category.CALL, Aux.CALL_INFO, Effect.TERMINATES_BLOCK
    CALLBR = "callbr", _VARIADIC, _LLVM, Category.CALL, Aux.CALL_INFO, Effect.TERMINATES_BLOCK
    CALL_INDIRECT = "call_indirect", _VARIADIC, (Form.LINKED, *_WORD), Category.CALL, Aux.TABLE, Effect.WRITES_MEMORY
    CALL_DIRECT = "call_direct", _VARIADIC, _WORD, Category.CALL, Aux.CALLEE, Effect.WRITES_MEMORY

    RET = "ret", _VARIADIC, _ALL, Category.OTHER, Aux.NONE, Effect.TERMINATES_BLOCK
    BR = "br", _VARIADIC, _ALL, Category.OTHER, Aux.NONE, Effect.TERMINATES_BLOCK
    SWITCH = "switch", 1, _ALL, Category.OTHER, Aux.CASES, Effect.TERMINATES_BLOCK
    INDIRECTBR = "indirectbr", 1, _LLVM, Category.OTHER, Aux.NONE, Effect.TERMINATES_BLOCK
    RESUME = "resume", 1, _LLVM, Category.OTHER, Aux.NONE, Effect.TERMINATES_BLOCK
    UNREACHABLE = "unreachable", 0, _ALL, Category.OTHER, Aux.NONE, Effect.TERMINATES_BLOCK

    EQ = "eq", 2, _WORD, Category.INTEGER_COMPARISON
    NE = "ne", 2, _WORD, Category.INTEGER_COMPARISON
    SLT = "slt", 2, _WORD, Category.INTEGER_COMPARISON
    SLE = "sle", 2, _WORD, Category.INTEGER_COMPARISON
    SGT = "sgt", 2, _WORD, Category.INTEGER_COMPARISON
    SGE = "sge", 2, _WORD, Category.INTEGER_COMPARISON
    ULT = "ult", 2, _WORD, Category.INTEGER_COMPARISON
    ULE = "ule", 2, _WORD, Category.INTEGER_COMPARISON
    UGT = "ugt", 2, _WORD, Category.INTEGER_COMPARISON
    UGE = "uge", 2, _WORD, Category.INTEGER_COMPARISON
    FEQ = "feq", 2, _WORD, Category.FLOAT_COMPARISON
    FNE = "fne", 2, _WORD, Category.FLOAT_COMPARISON
    FLT = "flt", 2, _WORD, Category.FLOAT_COMPARISON
    FLE = "fle", 2, _WORD, Category.FLOAT_COMPARISON
    FGT = "fgt", 2, _WORD, Category.FLOAT_COMPARISON
    FGE = "fge", 2, _WORD, Category.FLOAT_COMPARISON

    HEAP_LOAD = "heap_load", 1, _WORD, Category.OTHER, Aux.VIEW, Effect.READS_MEMORY
    HEAP_STORE = "heap_store", 2, _WORD, Category.OTHER, Aux.VIEW, Effect.WRITES_MEMORY
    HEAP_COPY = "heap_copy", 3, _WORD, Category.OTHER, Aux.NONE, Effect.WRITES_MEMORY
    HEAP_FILL = "heap_fill", 3, _WORD, Category.OTHER, Aux.NONE, Effect.WRITES_MEMORY
    MATH = "math", 1, _WORD, Category.OTHER, Aux.MATH_FUNCTION
    FROM_BITS = "from_bits", _VARIADIC, _WORD
    TO_BITS = "to_bits", 1, _WORD, Category.OTHER, Aux.WORD_INDEX

    ELEMENT_LOAD = "element_load", _VARIADIC, _STRUCTURED, Category.OTHER, Aux.VIEW, Effect.READS_MEMORY
    ELEMENT_STORE = "element_store", _VARIADIC, _STRUCTURED, Category.OTHER, Aux.VIEW, Effect.WRITES_MEMORY
    SLOT_LOAD = "slot_load", 1, _STRUCTURED, Category.OTHER, Aux.VIEW, Effect.READS_MEMORY
    SLOT_STORE = "slot_store", 2, _STRUCTURED, Category.OTHER, Aux.VIEW, Effect.WRITES_MEMORY
    CHECKED_INDEX = "checked_index", 1, _STRUCTURED, Category.OTHER, Aux.VIEW
    CHECKED_VIEW = "checked_view", _VARIADIC, _STRUCTURED, Category.OTHER, Aux.VIEW, Effect.READS_MEMORY
    HEAP_VIEW = "heap_view", 0, _STRUCTURED, Category.OTHER, Aux.VIEW, Effect.READS_MEMORY

    def __init__(
        self,
        mnemonic: str,
        operand_count: int | None,
        forms: tuple[Form, ...],
        category: Category = Category.OTHER,
        aux: Aux = Aux.NONE,
        effect: Effect = Effect.NONE,
    ) -> None:
        self.mnemonic = mnemonic
        self.operand_count = operand_count
        self.forms = forms
        self.category = category
        self.aux = aux
        self.effect = effect
        self.is_call = category is Category.CALL
        self.is_terminator = effect is Effect.TERMINATES_BLOCK
        self.has_side_effects = effect in (Effect.WRITES_MEMORY, Effect.TERMINATES_BLOCK)
        """Whether the instruction stays even if its result is unused."""

    # `Enum` hashes its members in Python, which would slow every table lookup.
    __hash__ = object.__hash__

    def __str__(self) -> str:
        return self.mnemonic


def _select_opcodes(*categories: Category) -> frozenset[Op]:
    return frozenset(op for op in Op if op.category in categories)


BY_MNEMONIC = {op.mnemonic: op for op in Op}

INTEGER_BINARY = _select_opcodes(Category.INTEGER_BINARY)
FLOAT_BINARY = _select_opcodes(Category.FLOAT_BINARY)
CASTS = _select_opcodes(Category.CAST)
INTEGER_PREDICATES = _select_opcodes(Category.INTEGER_COMPARISON)
COMPARISONS = _select_opcodes(Category.INTEGER_COMPARISON, Category.FLOAT_COMPARISON)
CALLS = frozenset(op for op in Op if op.aux is Aux.CALL_INFO)
"""The calls whose first operand is the callee."""
SHIFTS = frozenset((Op.SHL, Op.LSHR, Op.ASHR))
QUOTIENTS = frozenset((Op.UDIV, Op.SDIV))
DIVISIONS = QUOTIENTS | {Op.UREM, Op.SREM}
COMMUTATIVE = frozenset((Op.ADD, Op.MUL, Op.AND, Op.OR, Op.XOR, Op.EQ, Op.NE))


def _pair_opcodes(*pairs: tuple[Op, Op]) -> dict[Op, Op]:
    return dict(pairs) | {second: first for first, second in pairs}


TO_SIGNED = {Op.ULT: Op.SLT, Op.ULE: Op.SLE, Op.UGT: Op.SGT, Op.UGE: Op.SGE, Op.UDIV: Op.SDIV, Op.UREM: Op.SREM}
TO_UNSIGNED = {signed: unsigned for unsigned, signed in TO_SIGNED.items()}
SIGNED_OPCODES = frozenset(TO_UNSIGNED)
"""The comparisons and divisions that read their operands as signed."""
TO_STRICT = {Op.SLE: Op.SLT, Op.SGE: Op.SGT, Op.ULE: Op.ULT, Op.UGE: Op.UGT}
TO_NON_STRICT = {strict: non_strict for non_strict, strict in TO_STRICT.items()}
SWAPPED = _pair_opcodes((Op.SLT, Op.SGT), (Op.SLE, Op.SGE), (Op.ULT, Op.UGT), (Op.ULE, Op.UGE))
"""The opcode that gives the same result with the operands exchanged."""
SWAPPED |= {op: op for op in COMMUTATIVE}
INVERTED = _pair_opcodes((Op.SLT, Op.SGE), (Op.SLE, Op.SGT), (Op.ULT, Op.UGE), (Op.ULE, Op.UGT))
"""The comparison that gives the opposite result. Float orderings have none, because of NaN."""
INVERTED |= _pair_opcodes((Op.EQ, Op.NE), (Op.FEQ, Op.FNE))
