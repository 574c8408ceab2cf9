"""What `atomicrmw` and `cmpxchg` compute."""

from ll2js.ir.builder import Builder
from ll2js.ir.opcodes import BY_MNEMONIC, Op
from ll2js.ir.values import Inst, Undef, Value, const
from ll2js.transform.access_properties import copy_access_properties
from ll2js.transform.emitters import emit_intrinsic

_INTRINSICS = {
    "max": "smax",
    "min": "smin",
    "umax": "umax",
    "umin": "umin",
    "usub_sat": "usub.sat",
    "fmax": "maxnum",
    "fmin": "minnum",
    **{f"f{name}": name for name in ("maximum", "minimum", "maximumnum", "minimumnum")},
}


def emit_plain_update(builder: Builder, inst: Inst, args: list[Value]) -> Value:
    """The `atomicrmw` or `cmpxchg` `inst` on the operands `args`, as an ordinary load and store."""
    address, operand = args[:2]
    old = copy_access_properties(inst, builder.load(operand.type, address, inst.align))
    if inst.op is Op.ATOMICRMW:
        copy_access_properties(inst, builder.store(compute_new_value(builder, inst, old, operand), address, inst.align))
        return old
    is_equal = builder.icmp(Op.EQ, old, operand)
    copy_access_properties(inst, builder.store(builder.select(is_equal, args[2], old), address, inst.align))
    return emit_exchange_result(builder, inst, old, is_equal)


def emit_exchange_result(builder: Builder, inst: Inst, old: Value, is_equal: Value) -> Value:
    """The pair of `old` and `is_equal` that the `cmpxchg` `inst` returns."""
    result = builder.emit(Op.INSERTVALUE, inst.type, Undef(inst.type), old, aux=(0,))
    return builder.emit(Op.INSERTVALUE, inst.type, result, is_equal, aux=(1,))


def compute_new_value(builder: Builder, inst: Inst, old: Value, operand: Value) -> Value:
    """The value that the `atomicrmw` `inst` stores, given `old` and `operand`."""
    match inst.atomic_operation:
        case "xchg":
            return operand
        case "add" | "sub" | "and" | "or" | "xor" | "fadd" | "fsub" as mnemonic:
            return builder.emit_binary(BY_MNEMONIC[mnemonic], old, operand)
        case "nand":
            return builder.emit_binary(Op.XOR, builder.emit_binary(Op.AND, old, operand), -1)
        case "uinc_wrap":
            return builder.select(
                builder.icmp(Op.UGE, old, operand), const(old.type, 0), builder.emit_binary(Op.ADD, old, 1)
            )
        case "udec_wrap":
            decremented = builder.emit_binary(Op.SUB, old, 1)
            return builder.select(builder.icmp(Op.UGE, decremented, operand), operand, decremented)
        case "usub_cond":
            return builder.select(builder.icmp(Op.UGE, old, operand), builder.emit_binary(Op.SUB, old, operand), old)
        case name if name in _INTRINSICS:
            return emit_intrinsic(builder, _INTRINSICS[name], old.type, old, operand)
    raise builder.function.make_error("unsupported", f"unknown atomic operation {inst.atomic_operation}", inst)
