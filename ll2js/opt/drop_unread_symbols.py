"""Remove each store of a symbol's address to a stack slot that nothing reads, so that the symbol can be dead.

    %closure = alloca { ptr, ptr }
    store ptr @vtable, ptr %closure   =>   (removed)

Inlining a library function that ignores its argument leaves such slots. Rust passes its backtrace printer, most of the
code of a small program, to `_Unwind_Backtrace` in one.
"""

from ll2js.analysis.queries import get_intrinsic
from ll2js.ir.flags import Flag
from ll2js.ir.opcodes import Op
from ll2js.ir.symbol_names import Intrinsic
from ll2js.ir.values import Function, Global, Inst, Module, Value
from ll2js.options import Options


def run(module: Module, options: Options) -> None:
    for function in () if options.checked else module.get_definitions():
        if any(inst.op is Op.ALLOCA for inst in function.blocks[0].insts) and (stores := _find_dead_stores(function)):
            for block in function.blocks:
                block.insts = [inst for inst in block.insts if inst not in stores]


def _find_dead_stores(function: Function) -> set[Inst]:
    slots_by_store = {
        inst: slot
        for inst in function.iterate_instructions()
        if inst.op is Op.STORE and isinstance(inst.args[0], Global) and Flag.VOLATILE not in inst.flags
        if (slot := _find_slot(inst.args[1]))
    }
    if not slots_by_store:
        return set()
    read_slots = {_find_slot(arg) for inst in function.iterate_instructions() for arg in _get_escaping_operands(inst)}
    return {store for store, slot in slots_by_store.items() if slot not in read_slots}


def _find_slot(address: Value) -> Inst | None:
    """The `alloca` from which `address` is computed by offsets."""
    visited: set[Value] = set()  # An instruction in unreachable code can be its own operand.
    while type(address) is Inst and address.op is Op.GETELEMENTPTR and address not in visited:
        visited.add(address)
        address = address.args[0]
    return address if type(address) is Inst and address.op is Op.ALLOCA else None


def _get_escaping_operands(inst: Inst) -> list[Value]:
    """The operands of `inst` through which memory may be read, then or later."""
    if inst.op is Op.STORE:
        return inst.args[:1]
    return [] if get_intrinsic(inst) is Intrinsic.LIFETIME or inst.op is Op.GETELEMENTPTR else inst.args
