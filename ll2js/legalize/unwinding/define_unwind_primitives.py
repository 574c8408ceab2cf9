"""Define the functions that start unwinding: each variant of `longjmp`, the C++ throw and `_Unwind_Resume`.

    declare @longjmp(%buffer, %value)   =>   store (load %buffer), JUMP_TARGET
                                             store %value, JUMP_VALUE
                                             store JUMP, UNWINDING
                                             ret

`unwind_checks` makes the callers return too, until one of them has a handler.
"""

from ll2js.abi import EXCEPTION, JUMP
from ll2js.ir.builder import Builder
from ll2js.ir.opcodes import Op
from ll2js.ir.types import I32, PTR
from ll2js.ir.values import Module, Value, const
from ll2js.legalize.unwinding._unwind_state import FLAG, JUMP_TARGET, JUMP_VALUE, UNCAUGHT, emit_throw
from ll2js.options import Options
from ll2js.transform.definitions import define_declaration
from ll2js.transform.emitters import emit_undefined_return

_LONGJMPS = ("longjmp", "_longjmp", "siglongjmp", "__longjmp_chk")


def run(module: Module, options: Options) -> None:
    for name in _LONGJMPS:
        if builder := define_declaration(module, name, PTR, I32):
            buffer, value = builder.function.params
            _emit_longjmp(builder, buffer, builder.select(builder.icmp(Op.EQ, value, 0), const(I32, 1), value))
    if builder := define_declaration(module, "llvm.eh.sjlj.longjmp", PTR):
        del module.globals[builder.function.name]
        builder.function.name = "__builtin_longjmp"
        module.add(builder.function)
        _emit_longjmp(builder, builder.function.params[0], const(I32, 1))
    if builder := define_declaration(module, "__ll2js_throw", PTR, PTR):
        builder.store(builder.function.params[1], UNCAUGHT)
        builder.function.unwind_kind = EXCEPTION
        emit_throw(builder, builder.function.params[0])
    if builder := define_declaration(module, "_Unwind_Resume", PTR):
        builder.function.unwind_kind = EXCEPTION
        emit_throw(builder, builder.function.params[0])


def _emit_longjmp(builder: Builder, buffer: Value, value: Value) -> None:
    builder.function.unwind_kind = JUMP
    builder.store(builder.load(I32, buffer), JUMP_TARGET)
    builder.store(value, JUMP_VALUE)
    builder.store(const(I32, JUMP), FLAG)
    emit_undefined_return(builder)
