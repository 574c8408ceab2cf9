"""Give a function its own copy of each struct that it takes by value.

define void @f(ptr byval(%S) %s)   =>   define void @f(ptr %s) {
                                          %copy = alloca %S
                                          memcpy(%copy, %s)
"""

from ll2js.ir.opcodes import Op
from ll2js.ir.types import I32, PTR
from ll2js.ir.values import Function, Inst, Module, const
from ll2js.legalize.calls._byval import emit_copy, get_type_and_alignment
from ll2js.options import Options
from ll2js.transform.entry_block import insert_at_entry
from ll2js.transform.rewrite import replace_all_uses


def run(module: Module, function: Function, options: Options) -> None:
    for param in function.params:
        if "byval" not in param.attributes:
            continue
        content, align = get_type_and_alignment(module, param.attributes)
        del param.attributes["byval"]
        slot = Inst(PTR, Op.ALLOCA, [const(I32, 1)], content, align=max(align, module.layout.get_alignment(content)))
        replace_all_uses(function, {param: slot})
        with insert_at_entry(module, function) as builder:
            builder.block.insts.append(slot)
            emit_copy(builder, slot, param, module.layout.get_size(content), align)
