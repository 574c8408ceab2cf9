"""Pass scalars between functions whose signatures differ, as the registers of a CPU would."""

from collections.abc import Sequence

from ll2js import abi
from ll2js.ir.builder import Builder, get_abi_slot
from ll2js.ir.opcodes import Op
from ll2js.ir.types import DOUBLE, I1, I64, Type
from ll2js.ir.values import Attributes, Undef, Value


def convert_scalar(builder: Builder, value: Value, type: Type, is_signed: bool) -> Value:
    """Convert `value` to `type`, in the same register class, with sign extension if `is_signed`."""
    if type.kind == "float":
        return builder.cast(Op.FPEXT if type is DOUBLE else Op.FPTRUNC, value, type)
    return builder.resize(value, type, is_signed and value.type is not I1)


def is_sign_extended(type: Type, attributes: Attributes) -> bool:
    """Whether a value of `type` with `attributes` is sign-extended for a receiver that expects more bits."""
    if type.kind != "int" or "zeroext" in attributes:
        return False
    # AArch64 marks no narrow argument, and its code leaves zeros above one.
    return "signext" in attributes or type.bits >= 32


def assign_argument_slots(types: Sequence[Type]) -> list[Value | None]:
    """The ABI slot for an argument or result of each of `types`, or None once the slots are exhausted."""
    used_counts = {abi.INT_ARGUMENTS: 0, abi.FLOAT_ARGUMENTS: 0}
    slots: list[Value | None] = []
    for type in types:
        base_address = abi.FLOAT_ARGUMENTS if type.kind == "float" else abi.INT_ARGUMENTS
        start = used_counts[base_address]
        used_counts[base_address] += max(1, -(-type.bits // 64))
        slots.append(
            get_abi_slot(base_address + 8 * start) if used_counts[base_address] <= abi.ARGUMENT_SLOTS else None
        )
    return slots


def store_argument_slots(builder: Builder, values: Sequence[Value], signs: Sequence[bool]) -> None:
    """Store `values` to their ABI slots. `signs` says which of them to sign-extend."""
    for value, is_signed, slot in zip(
        values, signs, assign_argument_slots([value.type for value in values]), strict=True
    ):
        if slot is None:
            return
        if value.type.bits < 64:
            value = convert_scalar(builder, value, DOUBLE if value.type.kind == "float" else I64, is_signed)
        builder.store(value, slot, 8)


def load_argument_slots(builder: Builder, types: Sequence[Type]) -> list[Value]:
    """Load a value of each of `types` from its ABI slot. One without a slot is undefined."""
    values: list[Value] = []
    for type, slot in zip(types, assign_argument_slots(types), strict=True):
        if slot is None:
            values.append(Undef(type))
        elif type.kind == "float":
            values.append(builder.cast(Op.FPTRUNC, builder.load(DOUBLE, slot, 8), type))
        else:
            values.append(builder.load(type, slot, 8))
    return values
