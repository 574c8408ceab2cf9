"""Lower atomic operations to ordinary loads and stores, since no thread switch can interrupt them.

%old = atomicrmw add ptr %p, i32 %n   =>   %old = load i32, ptr %p
                                           store (add %old, %n), ptr %p
"""

from ll2js.ir.builder import Builder
from ll2js.ir.opcodes import Op
from ll2js.ir.values import Function, Inst, Module, Value
from ll2js.legalize.memory._atomic_operations import emit_plain_update
from ll2js.options import Options
from ll2js.transform.rewrite import expand_instructions

_ATOMIC_OPCODES = frozenset((Op.ATOMICRMW, Op.CMPXCHG, Op.FENCE))


def run(module: Module, function: Function, options: Options) -> None:
    if not _ATOMIC_OPCODES.isdisjoint([inst.op for block in function.blocks for inst in block.insts]):
        expand_instructions(module, function, lambda inst: inst.op in _ATOMIC_OPCODES, _lower_instruction)


def _lower_instruction(builder: Builder, inst: Inst) -> Value | None:
    return None if inst.op is Op.FENCE else emit_plain_update(builder, inst, inst.args)
