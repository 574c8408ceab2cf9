"""Compare floats, and convert between floats and multi-word integers."""

from ll2js.errors import InternalCompilerError
from ll2js.ir.opcodes import Op
from ll2js.ir.operands import FloatPredicate
from ll2js.ir.types import DOUBLE, FLOAT, I32, Type
from ll2js.ir.values import Const, Value, const, float_const
from ll2js.ir.word_builder import SIGN_BIT, ZERO, WordBuilder
from ll2js.legalize.integers._word_arithmetic import Words, is_sign_extension

_COMPARISON_OPCODES = {
    FloatPredicate.OEQ: Op.FEQ,
    FloatPredicate.UNE: Op.FNE,
    FloatPredicate.OLT: Op.FLT,
    FloatPredicate.OLE: Op.FLE,
    FloatPredicate.OGT: Op.FGT,
    FloatPredicate.OGE: Op.FGE,
}


def compare_floats(builder: WordBuilder, predicate: FloatPredicate, left: Value, right: Value) -> Value:
    """1 if `predicate` holds for the floats `left` and `right`, otherwise 0."""
    if predicate in _COMPARISON_OPCODES:
        return builder.emit_cse(_COMPARISON_OPCODES[predicate], left, right, 1)
    if predicate is FloatPredicate.ONE:
        return builder.fold_binary(
            Op.OR, builder.emit_cse(Op.FLT, left, right, 1), builder.emit_cse(Op.FGT, left, right, 1)
        )
    if predicate is FloatPredicate.UNO:
        nan_checks = [
            ZERO
            if type(operand) is Const and operand.number == operand.number
            else builder.emit_cse(Op.FNE, operand, operand, 1)
            for operand in (left, right)
        ]
        return builder.fold_binary(Op.OR, *nan_checks)
    if predicate is FloatPredicate.FALSE:
        return ZERO
    inverse = FloatPredicate(predicate.value ^ FloatPredicate.TRUE.value)
    return builder.fold_binary(Op.EQ, compare_floats(builder, inverse, left, right), 0)


def extend_to_double(builder: WordBuilder, value: Value) -> Value:
    """The `float` or `double` `value` as a `double`."""
    return value if value.type is DOUBLE else builder.emit(Op.FPEXT, DOUBLE, value)


def truncate_float(builder: WordBuilder, value: Value, result_type: Type) -> Value:
    """The `double` `value` rounded to `result_type`."""
    return value if value.type is result_type else builder.emit(Op.FPTRUNC, FLOAT, value)


def convert_to_integer(builder: WordBuilder, value: Value, width: int, is_signed: bool) -> Words:
    """The words of the float `value` truncated to an integer of `width` bits, which is signed if `is_signed`."""
    if width > 64:
        raise InternalCompilerError(f"expand_integers cannot convert {value.type} to i{width}")
    # JavaScript's `~~` truncates modulo 2^32, so it is correct for unsigned results and for low words.
    low = builder.emit(Op.FPTOSI, I32, value)
    if width <= 32:
        return [low]
    value = extend_to_double(builder, value)
    high: Value = builder.emit(Op.FPTOSI, I32, builder.emit(Op.FMUL, DOUBLE, value, float_const(DOUBLE, 2.0**-32)))
    if is_signed:
        high = builder.fold_binary(
            Op.SUB,
            high,
            builder.fold_binary(
                Op.AND, builder.emit_cse(Op.FLT, value, const(DOUBLE, 0), 1), builder.fold_binary(Op.NE, low, 0)
            ),
        )
    return [low, high]


def convert_from_integer(builder: WordBuilder, words: Words, result_type: Type, is_signed: bool) -> Value:
    """The one or two `words`, signed if `is_signed`, rounded to the float type `result_type`."""

    def convert_word(value: Value, is_signed: bool, result_type: Type = DOUBLE) -> Value:
        return builder.emit(
            Op.SITOFP if is_signed or not value.possibly_set_bits & SIGN_BIT else Op.UITOFP, result_type, value
        )

    if len(words) == 1 or (is_signed and is_sign_extension(words)):
        return convert_word(words[0], is_signed, result_type)
    low, high = words
    if not high.possibly_set_bits:
        return convert_word(low, False, result_type)
    if result_type is FLOAT:
        # Rounding to a double and then to a float can round twice. So where the double would be
        # inexact, the low 11 bits become one sticky bit first.
        is_inexact = (
            builder.fold_binary(Op.UGE, builder.fold_binary(Op.ADD, high, 1 << 21), 1 << 22)
            if is_signed
            else builder.fold_binary(Op.UGE, high, 1 << 21)
        )
        sticky = builder.fold_binary(
            Op.AND,
            builder.fold_binary(
                Op.OR, low, builder.fold_binary(Op.ADD, builder.fold_binary(Op.AND, low, 0x7FF), 0x7FF)
            ),
            ~0x7FF,
        )
        low = builder.select(is_inexact, sticky, low)
    upper = builder.emit(Op.FMUL, DOUBLE, convert_word(high, is_signed), float_const(DOUBLE, 2.0**32))
    return truncate_float(builder, builder.emit(Op.FADD, DOUBLE, upper, convert_word(low, False)), result_type)


def bitcast_to_words(builder: WordBuilder, value: Value) -> Words:
    """The bit pattern of the float `value`."""
    count = value.type.bits // 32
    if type(value) is Const:
        return [const(I32, value.bits >> 32 * index) for index in range(count)]
    return [builder.emit(Op.TO_BITS, I32, value, aux=index) for index in range(count)]


def bitcast_from_words(builder: WordBuilder, words: Words, result_type: Type) -> Value:
    """The float of `result_type` whose bit pattern is `words`."""
    if all(type(value) is Const for value in words):
        return const(result_type, sum(value.possibly_set_bits << 32 * index for index, value in enumerate(words)))
    return builder.emit(Op.FROM_BITS, result_type, *words)
