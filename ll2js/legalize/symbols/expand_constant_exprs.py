"""Turn constant expressions among the operands into instructions.

load i32, ptr getelementptr (i8, ptr @g, i32 4)   =>   %p = getelementptr i8, ptr @g, i32 4
                                                       load i32, ptr %p
"""

from ll2js.ir.builder import Builder
from ll2js.ir.opcodes import Op
from ll2js.ir.references import get_subconstants
from ll2js.ir.types import I32
from ll2js.ir.values import Aggregate, Block, ConstExpr, Function, Inst, Module, Undef, Value, const
from ll2js.options import Options

_COMPOUND = frozenset((ConstExpr, Aggregate))


def run(module: Module, function: Function, options: Options) -> None:
    builder = Builder(module, function, function.blocks[0])
    has_no_compound = _COMPOUND.isdisjoint
    for block in function.blocks:
        if not has_no_compound([type(arg) for inst in block.insts for arg in inst.args]):
            _expand_block(builder, block)
        for phi in block.phis:
            if not has_no_compound(map(type, phi.args)):
                _expand_phi(builder, phi)


def _expand_block(builder: Builder, block: Block) -> None:
    builder.block = block
    insts, block.insts = block.insts, []
    for inst in insts:
        # The clauses of a landing pad are matched at compile time, so they stay constants.
        if inst.op is not Op.LANDINGPAD:
            builder.location = inst.location
            inst.args = [_materialize_constant(builder, arg) for arg in inst.args]
        block.insts.append(inst)


def _expand_phi(builder: Builder, phi: Inst) -> None:
    for index, source in enumerate(phi.incoming_blocks):
        terminator = source.insts.pop()
        builder.block, builder.location = source, terminator.location
        phi.args[index] = _materialize_constant(builder, phi.args[index])
        source.insts.append(terminator)


def _materialize_constant(builder: Builder, value: Value) -> Value:
    if type(value) not in _COMPOUND:
        return value
    args = [_materialize_constant(builder, part) for part in get_subconstants(value)]
    if isinstance(value, ConstExpr):
        if value.op in (Op.BITCAST, Op.ADDRSPACECAST) and args[0].type is value.type:
            return args[0]
        inst = builder.emit(value.op, value.type, *args, aux=value.aux)
        inst.flags = value.flags
        return inst
    if not any(isinstance(arg, Inst) for arg in args):
        return Aggregate(value.type, args)
    result: Value = Aggregate(value.type, [Undef(arg.type) if isinstance(arg, Inst) else arg for arg in args])
    for index, arg in enumerate(args):
        if isinstance(arg, Inst) and value.type.kind == "vector":
            result = builder.emit(Op.INSERTELEMENT, value.type, result, arg, const(I32, index))
        elif isinstance(arg, Inst):
            result = builder.emit(Op.INSERTVALUE, value.type, result, arg, aux=(index,))
    return result
