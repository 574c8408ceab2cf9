"""Convert a loop-invariant operand of an unsigned comparison once, outside the loop.

while (p >>> 0 < end >>> 0) ...   =>   limit = end >>> 0; while (p >>> 0 < limit) ...
"""

from functools import partial

from ll2js.analysis.control_flow import get_control_flow
from ll2js.ir.flags import Flag
from ll2js.ir.opcodes import Op
from ll2js.ir.types import DOUBLE
from ll2js.ir.values import Const, Function, Inst, Module, Value, float_const
from ll2js.options import Options
from ll2js.transform.shared_values import ValueInserter

_FLOAT_COMPARISONS = {Op.ULT: Op.FLT, Op.ULE: Op.FLE, Op.UGT: Op.FGT, Op.UGE: Op.FGE}
_NON_NEGATIVE_FLAGS = (Flag.LEFT_NON_NEGATIVE, Flag.RIGHT_NON_NEGATIVE)


def run(module: Module, function: Function, options: Options) -> None:
    flow = get_control_flow(function)
    inserter, depth = ValueInserter(flow), flow.loops.depth
    for block in flow.loops.innermost_loop:
        for inst in block.insts:
            if inst.op not in _FLOAT_COMPARISONS:
                continue
            is_hoisted = [
                type(operand) is not Const
                and flag not in inst.flags
                and depth[flow.get_defining_block(operand)] < depth[block]
                for operand, flag in zip(inst.args, _NON_NEGATIVE_FLAGS, strict=True)
            ]
            if not any(is_hoisted):
                continue
            inst.op = _FLOAT_COMPARISONS[inst.op]
            for index, operand in enumerate(list(inst.args)):
                if is_hoisted[index]:
                    convert = partial(_create_conversion, Op.UITOFP, operand)
                    inserter.demand_value(
                        operand, flow.get_defining_block(operand), convert, (block, inst, inst, index)
                    )
                elif type(operand) is Const:
                    inst.args[index] = float_const(DOUBLE, operand.bits)
                else:
                    op = Op.SITOFP if _NON_NEGATIVE_FLAGS[index] in inst.flags else Op.UITOFP
                    inst.args[index] = inserter.insert_before(inst, block, _create_conversion(op, operand))
    inserter.apply()


def _create_conversion(op: Op, value: Value) -> Inst:
    return Inst(DOUBLE, op, [value])
