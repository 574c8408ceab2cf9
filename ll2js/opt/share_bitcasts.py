"""Store a double to a scratch slot once for both of its words.

%low = to_bits 0 %x          heap_store f64 %x, SHARED_SCRATCH
%high = to_bits 1 %x    =>   %low = heap_load i32 SHARED_SCRATCH
                             %high = heap_load i32 SHARED_SCRATCH + 4
"""

from itertools import pairwise

from ll2js import abi
from ll2js.ir.opcodes import Op
from ll2js.ir.operands import View
from ll2js.ir.types import VOID
from ll2js.ir.values import Function, Inst, Module
from ll2js.ir.word_builder import word_const
from ll2js.options import Options


def run(module: Module, function: Function, options: Options) -> None:
    for block in function.blocks:
        pairs = [
            (index, first, second)
            for index, (first, second) in enumerate(pairwise(block.insts))
            if first.op is Op.TO_BITS is second.op
            and first.args == second.args
            and first.word_index < second.word_index
        ]
        for index, first, second in reversed(pairs):
            store = Inst(VOID, Op.HEAP_STORE, [first.args[0], word_const(abi.SHARED_SCRATCH)], View.F64)
            block.insts.insert(index, store)
            for inst in (first, second):
                inst.args = [word_const(abi.SHARED_SCRATCH + 4 * inst.word_index)]
                inst.op, inst.view = Op.HEAP_LOAD, View.I32
