"""Local queries about calls, addresses and the types of a function."""

from collections import Counter

from ll2js.ir.opcodes import CALLS, Op
from ll2js.ir.symbol_names import Intrinsic
from ll2js.ir.types import Type
from ll2js.ir.values import Attributes, Function, Inst, Value, Variable


def get_callee_name(inst: Inst) -> str:
    """The name of the function that the call or invoke `inst` calls directly, or an empty string."""
    return inst.args[0].name if inst.op in CALLS and type(inst.args[0]) is Function else ""


def get_argument_attributes(call: Inst) -> list[Attributes]:
    """The attributes of each argument of `call`."""
    params: list[Attributes] = call.call_info.params
    return params if len(params) == len(call.args) - 1 else [{} for _ in call.args[1:]]


def collect_value_types(function: Function) -> set[Type]:
    """The types of the parameters, result, instructions and operands of `function`."""
    insts = list(function.iterate_instructions())
    types = {arg.type for inst in insts for arg in inst.args}
    types.update([inst.type for inst in insts], function.signature.parts)
    return types


def get_intrinsic(inst: Inst) -> Intrinsic | None:
    """The intrinsic that `inst` calls, or None if it is not a call of an intrinsic."""
    return inst.args[0].intrinsic if inst.op is Op.CALL and type(inst.args[0]) is Function else None


def is_guard_variable(address: Value) -> bool:
    """Whether `address` is the guard of a C++ function-local static, which is read atomically and never waited on."""
    return type(address) is Variable and address.name.startswith("_ZGV")


def is_static_address(address: Value) -> bool:
    """Whether `address` is that of a global variable, or of a part of one."""
    while isinstance(address, Inst) and address.op is Op.GETELEMENTPTR:
        address = address.args[0]
    return isinstance(address, Variable)


def find_private_indices(function: Function) -> set[Value]:
    """The values of `function` whose only uses are as an index of one or two `getelementptr`s."""
    addresses = [inst for block in function.blocks for inst in block.insts if inst.op is Op.GETELEMENTPTR]
    index_counts = Counter(index for inst in addresses for index in inst.args[1:] if type(index) is Inst)
    if not index_counts:
        return set()
    use_counts = Counter(filter(index_counts.__contains__, function.iterate_operands()))
    return {index for index, count in index_counts.items() if count == use_counts[index] <= 2}
