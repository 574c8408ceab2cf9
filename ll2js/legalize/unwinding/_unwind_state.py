"""The values and ABI slots that describe the unwinding in progress, and code that reads and writes them."""

from ll2js import abi
from ll2js.ir.builder import Builder, get_abi_slot
from ll2js.ir.opcodes import Op
from ll2js.ir.types import I32
from ll2js.ir.values import Value, const
from ll2js.transform.emitters import emit_undefined_return

FLAG = get_abi_slot(abi.UNWINDING)
THROWN = get_abi_slot(abi.UNWIND_STATE)
UNCAUGHT = get_abi_slot(abi.UNWIND_STATE + 8)
"""The function to call with an exception that reaches JavaScript."""
JUMP_TARGET = get_abi_slot(abi.UNWIND_STATE + 16)
JUMP_VALUE = get_abi_slot(abi.UNWIND_STATE + 20)


def emit_throw(builder: Builder, exception: Value) -> None:
    """Start unwinding with `exception`, and return from the function of `builder`."""
    builder.store(exception, THROWN)
    builder.store(const(I32, abi.EXCEPTION), FLAG)
    emit_undefined_return(builder)


def is_unwinding(builder: Builder, kind: int | None = None) -> Value:
    """Emit a check for the unwinding of `kind`, or for any unwinding if `kind` is None."""
    builder.module.has_unwind_checks = True
    flag = builder.load(I32, FLAG)
    return builder.icmp(Op.NE, flag, 0) if kind is None else builder.icmp(Op.EQ, flag, kind)
