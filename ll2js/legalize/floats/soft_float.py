"""Carry `half`, `bfloat`, `x86_fp80` and `fp128` as integers, and compute on them in `softfloat.c`.

    %r = fadd x86_fp80 %a, %b   =>   store i80 %a, ptr %x
                                     store i80 %b, ptr %y
                                     call @__ll2js_float_add(ptr %x, ptr %y, i32 FORMAT)
                                     %r = load i80, ptr %x

The 16-bit formats compute in `double`, which has so many more bits that rounding twice changes nothing.
Conversions between any float and an integer of more than 64 bits call the same library.
"""

import attrs

from ll2js.analysis.queries import collect_value_types, get_intrinsic
from ll2js.ir import types
from ll2js.ir.builder import Builder
from ll2js.ir.float_formats import bitcast_to_integer, get_float_format
from ll2js.ir.layout import align_up
from ll2js.ir.opcodes import FLOAT_BINARY, Op
from ll2js.ir.symbol_names import Intrinsic
from ll2js.ir.types import DOUBLE, FLOAT, I1, I16, I32, I128, VOID, Type, integer
from ll2js.ir.values import Const, Function, Inst, Module, Undef, Value, const
from ll2js.options import Options
from ll2js.transform.emitters import emit_intrinsic
from ll2js.transform.entry_block import ScratchSlots
from ll2js.transform.rewrite import expand_instructions, replace_all_uses

_TO_INTEGER, _FROM_INTEGER = (Op.FPTOSI, Op.FPTOUI), (Op.SITOFP, Op.UITOFP)
_ARITHMETIC = FLOAT_BINARY | {Op.FNEG, Op.FCMP, Op.FPEXT, Op.FPTRUNC, *_TO_INTEGER, *_FROM_INTEGER}
_ROUTINES = {Op.FADD: "add", Op.FSUB: "sub", Op.FMUL: "mul", Op.FDIV: "div", Op.FREM: "rem"}


def run(module: Module, function: Function, options: Options) -> None:
    used_types = collect_value_types(function)
    has_soft = any(map(_is_soft, used_types))
    if has_soft or any(type.bits > 64 for type in used_types):
        expand_instructions(module, function, _should_lower, _SoftFloatLowering().lower_instruction)
    if has_soft:
        _replace_soft_types(function)


def _is_soft(type: Type) -> bool:
    return type.kind == "float" and type is not FLOAT and type is not DOUBLE


def _should_lower(inst: Inst) -> bool:
    if inst.op is Op.CALL:
        return _is_soft(inst.type) and get_intrinsic(inst) is not None
    return inst.op in _ARITHMETIC and any(_is_soft(type) or type.bits > 64 for type in (inst.type, inst.args[0].type))


class _SoftFloatLowering:
    def __init__(self) -> None:
        self.scratch = ScratchSlots()

    def lower_instruction(self, builder: Builder, inst: Inst) -> Value:
        op = inst.op
        intrinsic = get_intrinsic(inst)
        name, args = (intrinsic.value, inst.args[1:]) if intrinsic else (op.mnemonic, inst.args)
        operand = args[0]
        if op in _FROM_INTEGER:
            return self._convert_from_integer(builder, op, operand, inst.type)
        sign = get_float_format(builder, operand.type).sign
        if op is Op.FNEG or intrinsic is Intrinsic.FABS:
            bits = bitcast_to_integer(builder, operand)
            bits = (
                builder.emit_binary(Op.XOR, bits, sign)
                if op is Op.FNEG
                else builder.emit_binary(Op.AND, bits, sign - 1)
            )
            return builder.cast(Op.BITCAST, bits, operand.type)
        if op in (Op.FPEXT, Op.FPTRUNC):
            return self._convert_float(builder, operand, inst.type)
        if op in _TO_INTEGER:
            return self._convert_to_integer(builder, op, operand, inst.type)
        if operand.type.bits == 16:
            wide = [self._convert_float(builder, arg, DOUBLE) for arg in args]
            if op is Op.FCMP:
                return builder.fcmp(inst.float_predicate, *wide)
            result = (
                emit_intrinsic(builder, name, DOUBLE, *wide) if inst.op is Op.CALL else builder.emit_binary(op, *wide)
            )
            return self._convert_float(builder, result, operand.type)
        slots = [self._store_operand(builder, index, arg) for index, arg in enumerate(args)]
        if op is Op.FCMP:
            outcome = builder.call_named("__ll2js_float_compare", I32, *slots, _get_format_code(builder, operand.type))
            return builder.resize(builder.emit_binary(Op.LSHR, const(I32, inst.float_predicate.value), outcome), I1)
        name = name if op is Op.CALL else _ROUTINES[op]
        builder.call_named(f"__ll2js_float_{name}", VOID, *slots, _get_format_code(builder, operand.type))
        return builder.load(operand.type, slots[0], 8)

    def _store_operand(self, builder: Builder, index: int, value: Value) -> Value:
        slot = self.scratch.get_slot(builder, index, 16)
        builder.store(builder.resize(bitcast_to_integer(builder, value), I128), slot, 8)
        return slot

    def _convert_float(self, builder: Builder, operand: Value, type: Type) -> Value:
        if operand.type.bits == 16 and type.bits <= 64:
            bits = builder.resize(bitcast_to_integer(builder, operand), I32)
            wide = builder.call_named("__ll2js_float_widen", DOUBLE, bits, _get_format_code(builder, operand.type))
            return builder.cast(Op.FPTRUNC, wide, type)
        if type.bits == 16 and operand.type.bits <= 64:
            bits = builder.call_named(
                "__ll2js_float_narrow", I32, builder.cast(Op.FPEXT, operand, DOUBLE), _get_format_code(builder, type)
            )
            return builder.cast(Op.BITCAST, builder.resize(bits, I16), type)
        slot = self._store_operand(builder, 0, operand)
        builder.call_named(
            "__ll2js_float_convert",
            VOID,
            slot,
            _get_format_code(builder, operand.type),
            _get_format_code(builder, type),
        )
        return builder.load(type, slot, 8)

    def _convert_from_integer(self, builder: Builder, op: Op, operand: Value, type: Type) -> Value:
        if type.bits == 16 and operand.type.bits <= 32:
            return self._convert_float(builder, builder.emit(op, DOUBLE, operand), type)
        is_signed, padded = op is Op.SITOFP, integer(align_up(operand.type.bits, 32))
        slot, words = self.scratch.get_slot(builder, 0, 16), self.scratch.get_slot(builder, 1, padded.bits // 8)
        builder.store(builder.resize(operand, padded, is_signed), words, 8)
        format_arguments = const(I32, padded.bits // 32), const(I32, is_signed), _get_format_code(builder, type)
        builder.call_named("__ll2js_float_from_words", VOID, slot, words, *format_arguments)
        return builder.load(type, slot, 8)

    def _convert_to_integer(self, builder: Builder, op: Op, operand: Value, type: Type) -> Value:
        if operand.type.bits == 16 and type.bits <= 64:
            return builder.emit(op, type, self._convert_float(builder, operand, DOUBLE))
        padded = integer(align_up(type.bits, 32))
        slot, words = self._store_operand(builder, 0, operand), self.scratch.get_slot(builder, 1, padded.bits // 8)
        count = const(I32, padded.bits // 32)
        builder.call_named("__ll2js_float_to_words", VOID, slot, words, count, _get_format_code(builder, operand.type))
        return builder.resize(builder.load(padded, words, 8), type)


def _get_format_code(builder: Builder, type: Type) -> Value:
    return const(I32, get_float_format(builder, type).code)


def _get_storage_type(type: Type) -> Type:
    return integer(type.bits) if _is_soft(type) else type


def _replace_soft_types(function: Function) -> None:
    function.result = _get_storage_type(function.result)
    for value in (*function.params, *function.iterate_instructions()):
        value.type = _get_storage_type(value.type)
    for inst in function.iterate_instructions():
        for index, arg in enumerate(inst.args):
            if _is_soft(arg.type):
                inst.args[index] = (
                    const(_get_storage_type(arg.type), arg.bits)
                    if isinstance(arg, Const)
                    else Undef(_get_storage_type(arg.type))
                )
        if inst.op is Op.CALL:
            signature = types.function(inst.type, tuple(arg.type for arg in inst.args[1:]))
            inst.call_info = attrs.evolve(inst.call_info, signature=signature)
    identity_casts: dict[Value, Value] = {
        inst: inst.args[0]
        for inst in function.iterate_instructions()
        if inst.op is Op.BITCAST and inst.args[0].type is inst.type
    }
    for block in function.blocks:
        block.insts = [inst for inst in block.insts if inst not in identity_casts]
    replace_all_uses(function, identity_casts)
