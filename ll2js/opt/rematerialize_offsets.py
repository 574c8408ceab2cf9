"""Recompute `base + constant` at each access, so that only the base address occupies a variable.

%field = add %p, 8
%x = heap_load i32 %field   =>   x = HEAP32[p + 8 >> 2]
heap_store i32 %y, %field        HEAP32[p + 8 >> 2] = y
"""

from ll2js.ir.opcodes import Op
from ll2js.ir.types import I32
from ll2js.ir.values import Const, Function, Inst, Module
from ll2js.options import Options

_ADDRESS_OPERANDS = {Op.HEAP_LOAD: (0,), Op.HEAP_STORE: (1,), Op.HEAP_COPY: (0, 1)}


def run(module: Module, function: Function, options: Options) -> None:
    # A phi's argument is in a variable anyway, and its base would have to stay live beside it.
    phi_arguments = {arg for block in function.blocks for phi in block.phis for arg in phi.args}
    for block in function.blocks:
        insts: list[Inst] = []
        for inst in block.insts:
            for index in _ADDRESS_OPERANDS.get(inst.op, ()):
                address = inst.args[index]
                if (
                    type(address) is Inst
                    and address.op is Op.ADD
                    and type(address.args[1]) is Const
                    and address not in phi_arguments
                ):
                    copy = inst.args[index] = Inst(I32, Op.ADD, address.args[:])
                    copy.flags, copy.possibly_set_bits = address.flags, address.possibly_set_bits
                    insts.append(copy)
            insts.append(inst)
        block.insts = insts
