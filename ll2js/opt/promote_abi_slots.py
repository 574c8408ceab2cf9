"""Keep the stack pointer, the unwinding flag and the slots of outlined functions in variables of the module.

    H[256] = p; f(); if (H[257]) ...   =>   P = p; f(); if (E) ...

The runtime and side modules still find the first two in memory: they are stored before each call of an import and
loaded after it. `emit.module` does the converse around each export.
"""

from ll2js import abi
from ll2js.ir.opcodes import Op
from ll2js.ir.operands import View
from ll2js.ir.types import I32, VOID
from ll2js.ir.values import Const, Function, Inst, Module
from ll2js.ir.word_builder import word_const
from ll2js.options import Options

_SLOT_OPCODES = {Op.HEAP_LOAD: Op.SLOT_LOAD, Op.HEAP_STORE: Op.SLOT_STORE}
_SLOT_FREE_IMPORTS = (abi.TRAP, *abi.HANDLE_IMPORTS)


def run(module: Module, function: Function, options: Options) -> None:
    # A flag that nothing tests stays in memory, where it costs an import nothing.
    shared_slots = abi.SHARED_SLOTS if module.has_unwind_checks else (abi.STACK_POINTER,)
    for block in function.blocks:
        insts, block.insts = block.insts, []
        for inst in insts:
            if inst.op in _SLOT_OPCODES and type(address := inst.args[-1]) is Const:
                if address.bits in shared_slots or abi.OUTLINED <= address.bits < abi.SHARED_SCRATCH:
                    inst.op = _SLOT_OPCODES[inst.op]
            elif inst.op is Op.CALL_DIRECT and not inst.callee.blocks and inst.callee.name not in _SLOT_FREE_IMPORTS:
                block.insts += _copy_slots(shared_slots, Op.SLOT_LOAD, Op.HEAP_STORE, inst)
                block.insts += (inst, *_copy_slots(shared_slots, Op.HEAP_LOAD, Op.SLOT_STORE, inst))
                continue
            block.insts.append(inst)


def _copy_slots(addresses: tuple[int, ...], load_op: Op, store_op: Op, call: Inst) -> list[Inst]:
    insts: list[Inst] = []
    for address in map(word_const, addresses):
        value = Inst(I32, load_op, [address], View.I32, location=call.location)
        insts += (value, Inst(VOID, store_op, [value, address], View.I32, location=call.location))
    return insts
