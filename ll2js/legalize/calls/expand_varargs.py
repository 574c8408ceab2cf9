"""Pass variable arguments in a buffer in the caller's frame, whose address is passed in `abi.VARARGS`.

    call i32 (ptr, ...) @printf(ptr %s, i32 %n)   =>   store i32 %n, ptr %buffer
                                                       store ptr %buffer, ptr VARARGS
                                                       call i32 @printf(ptr %s)

Functions keep `variadic` until `call_casts`, because it determines which arguments of a direct call are fixed.
"""

from collections.abc import Sequence

import attrs

from ll2js import abi
from ll2js.analysis.queries import get_argument_attributes, get_intrinsic
from ll2js.ir import types
from ll2js.ir.builder import Builder, get_abi_slot
from ll2js.ir.flags import Flag
from ll2js.ir.opcodes import Op
from ll2js.ir.symbol_names import Intrinsic
from ll2js.ir.types import I32, PTR
from ll2js.ir.values import Attributes, Function, Inst, Module, Value
from ll2js.legalize.calls import _byval, _va_lists
from ll2js.options import Options
from ll2js.transform.emitters import append_instruction
from ll2js.transform.entry_block import ScratchSlots, insert_at_entry
from ll2js.transform.rewrite import expand_instructions

_VA_INTRINSICS = frozenset((Intrinsic.VA_START, Intrinsic.VA_COPY, Intrinsic.VA_END))


def run(module: Module, function: Function, options: Options) -> None:
    if any(_should_lower(inst) for block in function.blocks for inst in block.insts if inst.op in (Op.CALL, Op.VA_ARG)):
        expand_instructions(module, function, _should_lower, _VarargsLowering(module, function).lower_instruction)


def store_variable_arguments(builder: Builder, args: Sequence[Value], signs: Sequence[bool], fixed_count: int) -> None:
    """Prepare a call that passes the scalars `args` to a variadic function with `fixed_count` parameters."""
    attributes: list[Attributes] = [{"signext": True} if is_signed else {} for is_signed in signs]
    va_list = _va_lists.create_va_list(builder.module)
    _VarargsLowering(builder.module, builder.function).store_arguments(builder, va_list, args, attributes, fixed_count)


def _should_lower(inst: Inst) -> bool:
    if inst.op is not Op.CALL:
        return inst.op is Op.VA_ARG
    callee = inst.args[0]
    if type(callee) is not Function:
        return bool(inst.call_info.signature.variadic)
    if callee.intrinsic:
        return callee.intrinsic in _VA_INTRINSICS
    return callee.variadic or bool(inst.call_info.signature.variadic)


class _VarargsLowering:
    def __init__(self, module: Module, function: Function) -> None:
        self.module, self.function = module, function
        self.buffer = ScratchSlots()
        """The one buffer that all of this function's calls use."""
        self.incoming_buffer: Value | None = None
        if function.variadic:
            function.reads_varargs = True
            with insert_at_entry(module, function) as builder:
                self.incoming_buffer = builder.resize(builder.load(I32, get_abi_slot(abi.VARARGS)), PTR)

    def lower_instruction(self, builder: Builder, inst: Inst) -> Value | None:
        va_list = _va_lists.create_va_list(self.module)
        if inst.op is Op.VA_ARG:
            address = va_list.emit_va_arg(builder, inst.args[0], inst.type)
            return builder.load(inst.type, address, min(va_list.slot_size, va_list.get_alignment(inst.type)))
        intrinsic = get_intrinsic(inst)
        if intrinsic is Intrinsic.VA_START:
            if self.incoming_buffer is None:
                raise self.function.make_error("invalid", "va_start in a function without variable arguments", inst)
            for param in self.function.params:
                if "byval" not in param.attributes:
                    va_list.skip_fixed_argument(param.type)
            va_list.emit_va_start(builder, inst.args[1], self.incoming_buffer)
        elif intrinsic is Intrinsic.VA_COPY:
            _byval.emit_copy(builder, inst.args[1], inst.args[2], va_list.size, self.module.layout.pointer_bytes)
        elif intrinsic is not Intrinsic.VA_END:
            self._lower_call(builder, inst, va_list)
        return None

    def _lower_call(self, builder: Builder, call: Inst, va_list: _va_lists.PointerList) -> None:
        callee, *args = call.args
        attributes = get_argument_attributes(call)
        fixed_count = passed_count = len(call.call_info.signature.params)
        if isinstance(callee, Function):
            # `declare @f(...)` is a C function without a prototype.
            is_variadic = callee.variadic and bool(callee.blocks or callee.params)
            fixed_count = passed_count = min(len(callee.params), len(args)) if is_variadic else len(args)
        else:
            is_variadic = True
            # Without a prototype the callee is unknown, so each argument is passed both directly and in the buffer.
            passed_count = fixed_count or len(args)
        if Flag.MUSTTAIL in call.flags and self.incoming_buffer is not None:
            builder.store(builder.resize(self.incoming_buffer, I32), get_abi_slot(abi.VARARGS))
        elif is_variadic:
            self.store_arguments(builder, va_list, args, attributes, fixed_count)
        call.args = [callee, *args[:passed_count]]
        call.call_info = attrs.evolve(
            call.call_info,
            signature=types.function(call.type, tuple(arg.type for arg in args[:passed_count])),
            params=attributes[:passed_count],
        )
        append_instruction(builder, call)

    def store_arguments(
        self,
        builder: Builder,
        va_list: _va_lists.PointerList,
        args: Sequence[Value],
        attributes: list[Attributes],
        fixed_count: int,
    ) -> None:
        for arg, arg_attributes in zip(args[:fixed_count], attributes, strict=False):
            if "byval" not in arg_attributes:
                va_list.skip_fixed_argument(arg.type)
        for arg, arg_attributes in zip(args[fixed_count:], attributes[fixed_count:], strict=True):
            self._store_argument(builder, va_list, arg, arg_attributes)
        if len(args) > fixed_count:
            builder.store(builder.resize(self._reserve_bytes(builder, 0, 0, 1), I32), get_abi_slot(abi.VARARGS))

    def _store_argument(
        self, builder: Builder, va_list: _va_lists.PointerList, value: Value, attributes: Attributes
    ) -> None:
        layout = self.module.layout
        if "byval" in attributes:
            content, align = _byval.get_type_and_alignment(self.module, attributes)
            size = layout.get_size(content)
            if not va_list.byval_is_pointer:
                address = self._reserve_bytes(builder, va_list.allocate_on_stack(content, align), size, align)
                _byval.emit_copy(builder, address, value, size, min(align, va_list.slot_size))
                return
            original, value = value, builder.alloca(content, align)
            _byval.emit_copy(builder, value, original, size, align)
        elif value.type.kind == "int" and value.type.bits < 32:
            value = builder.resize(value, I32, "signext" in attributes)
        offset = va_list.allocate_argument(value.type, int(attributes.get("alignstack", 0)))
        address = self._reserve_bytes(builder, offset, layout.get_size(value.type), va_list.get_alignment(value.type))
        builder.store(value, address, min(offset & -offset or 16, 16))

    def _reserve_bytes(self, builder: Builder, offset: int, size: int, align: int) -> Value:
        """The address at `offset` in the buffer, which grows to hold `size` bytes there with alignment `align`."""
        return builder.emit_offset(self.buffer.get_slot(builder, 0, offset + size, max(align, 16)), offset)
