"""Replace the alignment that each access claims by the one that is proven, and mark those that need a run-time check.

    %x = load i32, ptr %p, align 4   =>   %x = load may_be_misaligned i32, ptr %p, align 1

In asm.js a marked access is emitted as `p & 3 ? read_unaligned(p) : HEAP32[p >> 2]`, and an unmarked one whose proven
alignment is too small is split into accesses that are correct at any address. With `--target js` both are marked, and
go through a `DataView` unless `opt.index_addressing` checks them. The claimed alignment only chooses between methods.
"""

from ll2js import abi
from ll2js.analysis.alignment import compute_alignments
from ll2js.ir import references
from ll2js.ir.flags import Flag
from ll2js.ir.opcodes import Op
from ll2js.ir.symbol_names import Intrinsic
from ll2js.ir.types import DOUBLE, FLOAT, I16, I32, I64, PTR, VOID
from ll2js.ir.values import Module, Value, Variable
from ll2js.options import Options
from ll2js.transform.definitions import define_function

_ALIGNED_SECTION = "__TEXT,__aligned"
"""The section of the C library's functions whose claims are true, because they access only the library's own data."""


def run(module: Module, options: Options) -> None:
    accesses = [
        (inst, type, size)
        for function in module.get_definitions()
        if function.section != _ALIGNED_SECTION or not function.is_library
        for block in function.blocks
        for inst in block.insts
        if inst.op is Op.LOAD or inst.op is Op.STORE
        if (size := module.layout.get_store_size(type := inst.type if inst.op is Op.LOAD else inst.args[0].type)) > 1
    ]
    alignments = compute_alignments(module, (inst.args[-1] for inst, _, _ in accesses), _find_escaping_symbols(module))
    for inst, type, size in accesses:
        is_float = type.kind == "float"
        required = size if is_float else 4 if size >= 4 else 2
        proven = alignments[inst.args[-1]]
        # Assembling a float from words is slow, and a float with a small `align` is usually aligned at run time.
        if proven < required and (inst.align >= required or is_float or options.target == "js"):
            inst.flags += (Flag.MAY_BE_MISALIGNED, *[Flag.LIKELY_MISALIGNED] * (inst.align < required))
        if type is I64 and proven < size <= inst.align and options.target == "js":
            inst.flags += (Flag.LIKELY_DOUBLE_ALIGNED,)
        inst.align = proven
    if options.target == "js":
        # Workers cannot add symbols, and `opt.copy_as_doubles` calls this one.
        module.declare(Intrinsic.HEAP_COPY.symbol_name, VOID, PTR, PTR, I32)
        for name in (abi.MISALIGNED_KEY, abi.MISALIGNED_VIEW):
            module.declare(name, I32, I32, I32)
    else:
        _define_slow_paths(module)


def _find_escaping_symbols(module: Module) -> set[Value]:
    escaping: set[Value] = {*module.exports.values()}
    for table in module.tables:
        escaping.update(table.functions)
    for symbol in module.globals.values():
        if isinstance(symbol, Variable):
            escaping.update(references.find_symbols(references.get_constant_operands(symbol)))
    return escaping


def _define_slow_paths(module: Module) -> None:
    for view, type in {"u16": I16, "i16": I16, "i32": I32, "f32": FLOAT, "f64": DOUBLE}.items():
        word_type = I32 if type is I16 else type
        builder = define_function(module, abi.READ_UNALIGNED + view, word_type, I32)
        loaded = builder.load(type, builder.resize(builder.function.params[0], PTR), 1)
        builder.ret(builder.resize(loaded, word_type, signed=view == "i16"))
        builder = define_function(module, abi.WRITE_UNALIGNED + view, VOID, word_type, I32)
        value, address = builder.function.params
        builder.store(builder.resize(value, type), builder.resize(address, PTR), 1)
        builder.ret()
