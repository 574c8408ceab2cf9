"""Expand into instructions the kinds of constant expression that current LLVM no longer supports.

    ret i32 udiv (i32 ptrtoint (ptr @g to i32), i32 4)   =>   %0 = udiv i32 ptrtoint (ptr @g to i32), 4
                                                              ret i32 %0

Such an expression in an initializer is evaluated and stored by a constructor that runs before all others.
"""

from ll2js.ir import types
from ll2js.ir.builder import Builder
from ll2js.ir.opcodes import Op
from ll2js.ir.types import I32, PTR, VOID
from ll2js.ir.values import Aggregate, ConstExpr, Function, Inst, Module, Undef, Value, Variable, const

_SUPPORTED_OPCODES = frozenset(
    (Op.ADD, Op.SUB, Op.XOR, Op.TRUNC, Op.PTRTOINT, Op.PTRTOADDR, Op.INTTOPTR, Op.BITCAST, Op.GETELEMENTPTR)
)
_CONSTRUCTORS = "llvm.global_ctors"


def lower_removed_expressions(module: Module) -> None:
    """Expand the unsupported constant expressions in the functions and initializers of `module`."""
    for function in module.get_definitions():
        _lower_in_function(function)
    variables = [
        symbol
        for symbol in module.globals.values()
        if isinstance(symbol, Variable) and symbol.initializer and _has_removed_expression(symbol.initializer)
    ]
    if variables:
        builder = Builder(module, module.add(Function(name="initialise", linkage="internal", result=VOID)))
        for variable in variables:
            assert variable.initializer
            variable.initializer, variable.constant = (
                _store_removed_expressions(builder, variable, variable.initializer, 0),
                False,
            )
        builder.ret()
        _prepend_constructor(module, builder.function)


def set_structor_entries(constructors: Variable, entries: list[list[Value]]) -> None:
    """Make `entries` the initializer of `constructors`, which is `llvm.global_ctors` or `llvm.global_dtors`."""
    entry = types.struct((I32, PTR, PTR))
    constructors.content = types.array(entry, len(entries))
    constructors.initializer = Aggregate(constructors.content, [Aggregate(entry, fields) for fields in entries])


def _has_removed_expression(value: Value) -> bool:
    if isinstance(value, ConstExpr):
        return value.op not in _SUPPORTED_OPCODES or any(map(_has_removed_expression, value.args))
    return isinstance(value, Aggregate) and any(map(_has_removed_expression, value.elements))


def _lower_in_function(function: Function) -> None:
    for block in function.blocks:
        insts: list[Inst] = []
        for inst in block.insts:
            if any(map(_has_removed_expression, inst.args)):
                inst.args = [_expand_to_instructions(arg, insts) for arg in inst.args]
            insts.append(inst)
        block.insts = insts
    for block in function.blocks:
        for phi in block.phis:
            for index, predecessor in enumerate(phi.incoming_blocks):
                new_insts: list[Inst] = []
                phi.args[index] = _expand_to_instructions(phi.args[index], new_insts)
                predecessor.insts[-1:-1] = new_insts


def _expand_to_instructions(value: Value, new_insts: list[Inst]) -> Value:
    if not _has_removed_expression(value):
        return value
    if isinstance(value, ConstExpr):
        args = [_expand_to_instructions(arg, new_insts) for arg in value.args]
        new_insts.append(Inst(value.type, value.op, args, value.aux))
        return new_insts[-1]
    assert isinstance(value, Aggregate)
    aggregate: Value = Undef(value.type)
    for index, element in enumerate(value.elements):
        args = [aggregate, _expand_to_instructions(element, new_insts)]
        if value.type.kind == "vector":
            aggregate = Inst(value.type, Op.INSERTELEMENT, [*args, const(I32, index)])
        else:
            aggregate = Inst(value.type, Op.INSERTVALUE, args, (index,))
        new_insts.append(aggregate)
    return aggregate


def _store_removed_expressions(builder: Builder, variable: Variable, value: Value, offset: int) -> Value:
    """Emit stores for the unsupported parts of `value`, at `offset` in `variable`. Returns `value` without them."""
    if not _has_removed_expression(value):
        return value
    if isinstance(value, Aggregate) and value.type.kind != "vector":
        value.elements = [
            _store_removed_expressions(
                builder, variable, element, offset + builder.layout.get_offset(value.type, index)
            )
            for index, element in enumerate(value.elements)
        ]
        return value
    builder.store(_expand_to_instructions(value, builder.block.insts), builder.emit_offset(variable, offset), 1)
    return Undef(value.type)


def _prepend_constructor(module: Module, function: Function) -> None:
    constructors = module.globals.get(_CONSTRUCTORS)
    if not isinstance(constructors, Variable):
        constructors = module.add(Variable(name=_CONSTRUCTORS, linkage="appending", content=VOID))
    existing_entries = constructors.initializer.elements if isinstance(constructors.initializer, Aggregate) else []
    entries = [entry.elements for entry in existing_entries if isinstance(entry, Aggregate)]
    set_structor_entries(constructors, [[const(I32, 0), function, const(PTR, 0)], *entries])
