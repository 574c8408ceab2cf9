"""Emit the short instruction sequences that several passes need."""

from ll2js import abi
from ll2js.ir.builder import Builder
from ll2js.ir.opcodes import Op
from ll2js.ir.types import I32, VOID, Type
from ll2js.ir.values import Inst, Undef, Value, const


def append_instruction(builder: Builder, inst: Inst) -> Inst:
    """Append the existing `inst` to the block of `builder`, as a lowering does to retain it."""
    builder.block.insts.append(inst)
    return inst


def emit_undefined_return(builder: Builder) -> None:
    """Return `undef` from the function of `builder`, to a caller that ignores the result."""
    builder.ret(Undef(builder.function.result))


def emit_trap(builder: Builder, reason: int) -> None:
    """Terminate the block of `builder` with a trap. `reason` is an index into `abi.TRAPS`."""
    builder.call_named(abi.TRAP, VOID, const(I32, reason))
    builder.emit(Op.UNREACHABLE, VOID)


def emit_intrinsic(builder: Builder, base_name: str, type: Type, *args: Value) -> Value:
    """Call the intrinsic `base_name` at `type` with `args`, for a later pass to lower."""
    return builder.call_named(f"llvm.{base_name}.{type}", type, *args)
