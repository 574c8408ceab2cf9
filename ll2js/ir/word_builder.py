"""Build word-form instructions, folding each as it is created.

Expanding an integer into words produces much redundant code: high words that are zero, carries that cannot occur, and
masks of values that are already narrow. The rules here remove it before it exists, using `Value.possibly_set_bits`.
"""

from collections.abc import Callable, Sequence

from ll2js.ir.constant_folding import evaluate_binary
from ll2js.ir.opcodes import (
    DIVISIONS,
    INTEGER_PREDICATES,
    INVERTED,
    QUOTIENTS,
    SHIFTS,
    SIGNED_OPCODES,
    SWAPPED,
    TO_SIGNED,
    Op,
)
from ll2js.ir.operands import VIEW_OF_TYPE, View
from ll2js.ir.types import I32, VOID, Type
from ll2js.ir.values import AuxData, Const, Inst, Location, Undef, Value, const

WORD_MASK = 0xFFFFFFFF
SIGN_BIT = 0x80000000
ZERO = const(I32, 0)
ONE = const(I32, 1)

_SIGN_TESTS: dict[tuple[Op, int | None], Op] = {(Op.SLT, 0): Op.NE, (Op.SGT, WORD_MASK): Op.EQ}
_LOADED_BITS = {View.U8: 0xFF, View.U16: 0xFFFF}


def word_const(number: int) -> Const:
    """The i32 constant that is `number` modulo 2^32."""
    return const(I32, number)


def match_constant_operand(value: Value, op: Op) -> tuple[Value, int] | None:
    """`(operand, constant)` if `value` is `op` applied to an operand and a constant."""
    if type(value) is Inst and value.op is op:
        operand, constant = value.args
        if type(constant) is Const:
            return operand, constant.bits
    return None


def split_address(address: Value) -> tuple[Value, int]:
    """`address` as a base and a signed constant offset. The base of a constant is `ZERO`."""
    if type(address) is Const:
        return ZERO, address.signed
    if type(address) is Inst and address.op is Op.ADD and type(offset := address.args[1]) is Const:
        return address.args[0], offset.signed
    return address, 0


def match_sign_extension(value: Value) -> tuple[Value, int] | None:
    """The source and its width, if `value` is a left shift and an arithmetic right shift by the same count."""
    outer = match_constant_operand(value, Op.ASHR)
    inner = outer and match_constant_operand(outer[0], Op.SHL)
    return (inner[0], 32 - inner[1]) if outer and inner and inner[1] == outer[1] else None


def count_sign_bits(value: Value) -> int:
    """The number of top bits of `value` that are known to be equal."""
    if type(value) is Const:
        return 32 - (value.bits ^ WORD_MASK if value.bits & SIGN_BIT else value.bits).bit_length()
    if shifted := match_constant_operand(value, Op.ASHR):
        return min(32, shifted[1] + count_sign_bits(shifted[0]))
    return max(1, 32 - value.possibly_set_bits.bit_length())


def simplify_condition(condition: Value) -> tuple[Value, bool]:
    """A value to test against zero in place of `condition`, and whether the outcome is then inverted."""
    is_inverted = False
    while (
        type(condition) is Inst
        and (condition.op is Op.EQ or condition.op is Op.NE)
        and condition.args[1].possibly_set_bits == 0
    ):
        is_inverted ^= condition.op is Op.EQ
        condition = condition.args[0]
    return condition, is_inverted


def get_covering_mask(limit: int) -> int:
    """The bits that a word from 0 to `limit` may have set."""
    return ((1 << limit.bit_length()) - 1) & WORD_MASK


class WordBuilder:
    def __init__(self) -> None:
        self.insts: list[Inst] = []
        self.location: Location | None = None
        self._available: dict[tuple[Op, Value, Value], Inst] = {}

    def start_block(self) -> list[Inst]:
        """Begin another block, and return the list that receives its instructions."""
        self.insts, self._available = [], {}
        return self.insts

    def emit(self, op: Op, type: Type, *args: Value, aux: AuxData = None) -> Inst:
        """Append `op` on `args`, with a result of `type` and the auxiliary data `aux`."""
        inst = Inst(type, op, list(args), aux)
        inst.location = self.location
        self.insts.append(inst)
        return inst

    def emit_cse(self, op: Op, left: Value, right: Value, possibly_set_bits: int) -> Value:
        """`op` on `left` and `right` unfolded, or an equal earlier instruction of the block.

        `possibly_set_bits` must cover the result.
        """
        if not possibly_set_bits:
            return ZERO
        key = (op, left, right)
        inst = self._available.get(key)
        if inst is None:
            inst = self._available[key] = Inst(I32, op, [left, right])
            inst.location, inst.possibly_set_bits = self.location, possibly_set_bits
            self.insts.append(inst)
        return inst

    def fold_binary(self, op: Op, left: Value, right: Value | int) -> Value:
        """The integer operation or comparison `op` on `left` and `right`, folded."""
        if isinstance(right, int):
            right = const(I32, right)
        if type(left) is Const:
            if type(right) is Const:
                return const(I32, evaluate_binary(op, 32, left.bits, right.bits))
            if op in SWAPPED:
                op, left, right = SWAPPED[op], right, left
        return FOLDING_RULES[op](self, op, left, right, right.bits if type(right) is Const else None)

    def sign_extend(self, value: Value, width: int) -> Value:
        """The low `width` bits of `value`, sign-extended to a word."""
        if width == 32:
            return value
        return self.fold_binary(Op.ASHR, self.fold_binary(Op.SHL, value, 32 - width), 32 - width)

    def select(self, condition: Value, if_true: Value, if_false: Value) -> Value:
        """`if_true` where `condition` is not zero, otherwise `if_false`."""
        tested, is_inverted = simplify_condition(condition)
        if type(tested) is Const:
            return if_true if bool(tested.bits) != is_inverted else if_false
        if if_true is if_false:
            return if_true
        result_bits = if_true.possibly_set_bits | if_false.possibly_set_bits
        if if_true.type is I32 and result_bits | condition.possibly_set_bits == 1:
            if if_false is ZERO:
                return self.fold_binary(Op.AND, condition, if_true)
            if if_true is ONE:
                return self.fold_binary(Op.OR, condition, if_false)
            if if_true is ZERO:
                return self.fold_binary(Op.AND, self.fold_binary(Op.EQ, condition, 0), if_false)
            if if_false is ONE:
                return self.fold_binary(Op.OR, self.fold_binary(Op.EQ, condition, 0), if_true)
        inst = self.emit(
            Op.SELECT, if_true.type, tested, *((if_false, if_true) if is_inverted else (if_true, if_false))
        )
        if if_true.type is I32:
            inst.possibly_set_bits = result_bits
        return inst

    def heap_load(self, view: View, address: Value) -> Inst:
        """Load the element of `view` at the byte `address`."""
        inst = self.emit(Op.HEAP_LOAD, view.type, address, aux=view)
        inst.possibly_set_bits = _LOADED_BITS.get(view, WORD_MASK)
        return inst

    def heap_store(self, view: View, value: Value, address: Value) -> Inst:
        """Store `value` to the element of `view` at the byte `address`."""
        return self.emit(Op.HEAP_STORE, VOID, value, address, aux=view)

    def store_slots(self, address: int, values: Sequence[Value]) -> None:
        """Store `values` to consecutive 8-byte slots from `address`."""
        for index, value in enumerate(values):
            if type(value) is not Undef:
                self.heap_store(VIEW_OF_TYPE[value.type], value, word_const(address + 8 * index))

    def load_slots(self, address: int, prototypes: Sequence[Value]) -> list[Value]:
        """Load a value of the type of each of `prototypes` from consecutive 8-byte slots from `address`."""
        return [
            self.heap_load(VIEW_OF_TYPE[prototype.type], word_const(address + 8 * index))
            for index, prototype in enumerate(prototypes)
        ]


def _match_sign_bit(value: Value) -> Value | None:
    """`x` if `value` is `x >>> 31`."""
    shifted = match_constant_operand(value, Op.LSHR)
    return shifted[0] if shifted and shifted[1] == 31 else None


def _fold_add(builder: WordBuilder, op: Op, left: Value, right: Value, constant: int | None) -> Value:
    if constant == 0:
        return left
    left_bits, right_bits = left.possibly_set_bits, right.possibly_set_bits
    if constant is not None:
        if inner := match_constant_operand(left, Op.ADD):
            return builder.fold_binary(Op.ADD, inner[0], inner[1] + constant)
    elif type(right) is Inst and right.op is Op.SUB and right.args[0] is ZERO:
        return builder.fold_binary(Op.SUB, left, right.args[1])
    else:
        for addend, carry in ((left, right), (right, left)):
            if addend.possibly_set_bits == WORD_MASK and (source := _match_sign_bit(carry)):
                return builder.emit_cse(Op.SUB, addend, builder.fold_binary(Op.ASHR, source, 31), WORD_MASK)
    either = left_bits | right_bits
    return builder.emit_cse(op, left, right, get_covering_mask(left_bits + right_bits) & -(either & -either))


def _fold_sub(builder: WordBuilder, op: Op, left: Value, right: Value, constant: int | None) -> Value:
    if constant is not None:
        return builder.fold_binary(Op.ADD, left, -constant)
    if left is right:
        return ZERO
    if source := _match_sign_bit(right):
        if left is ZERO:
            return builder.fold_binary(Op.ASHR, source, 31)
        if left.possibly_set_bits == WORD_MASK:
            return builder.emit_cse(Op.ADD, left, builder.fold_binary(Op.ASHR, source, 31), WORD_MASK)
    if type(left) is Const and not right.possibly_set_bits & ~left.bits:
        return builder.emit_cse(op, left, right, left.bits)
    return builder.emit_cse(op, left, right, WORD_MASK)


def _fold_mul(builder: WordBuilder, op: Op, left: Value, right: Value, constant: int | None) -> Value:
    if constant is not None and constant.bit_count() == 1:
        return builder.fold_binary(Op.SHL, left, constant.bit_length() - 1)
    if constant == WORD_MASK:
        return builder.fold_binary(Op.SUB, ZERO, left)
    left_bits, right_bits = left.possibly_set_bits, right.possibly_set_bits
    if left_bits == 1 or right_bits == 1:
        boolean, other = (left, right) if left_bits == 1 else (right, left)
        return builder.fold_binary(Op.AND, builder.fold_binary(Op.SUB, ZERO, boolean), other)
    lowest_bit = (left_bits & -left_bits) * (right_bits & -right_bits)
    return builder.emit_cse(op, left, right, get_covering_mask(left_bits * right_bits) & -lowest_bit)


def _fold_division(builder: WordBuilder, op: Op, left: Value, right: Value, constant: int | None) -> Value:
    left_bits, right_bits = left.possibly_set_bits, right.possibly_set_bits
    if op in SIGNED_OPCODES and (left_bits | right_bits) & SIGN_BIT:
        return builder.emit_cse(op, left, right, WORD_MASK)
    if constant is not None and constant.bit_count() == 1:
        if op in QUOTIENTS:
            return builder.fold_binary(Op.LSHR, left, constant.bit_length() - 1)
        return builder.fold_binary(Op.AND, left, constant - 1)
    limit = left_bits // (constant or 1) if op in QUOTIENTS else min(left_bits, right_bits)
    return builder.emit_cse(op, left, right, get_covering_mask(limit))


def _fold_and(builder: WordBuilder, op: Op, left: Value, right: Value, constant: int | None) -> Value:
    if left is right:
        return left
    if constant is not None:
        if not left.possibly_set_bits & ~constant:
            return left
        if inner := match_constant_operand(left, Op.AND):
            return builder.fold_binary(Op.AND, inner[0], inner[1] & constant)
        if type(left) is Inst and left.op is Op.OR:
            for retained, masked_out in (left.args, left.args[::-1]):
                if not masked_out.possibly_set_bits & constant:
                    return builder.fold_binary(Op.AND, retained, constant)
    return builder.emit_cse(op, left, right, left.possibly_set_bits & right.possibly_set_bits)


def _fold_or(builder: WordBuilder, op: Op, left: Value, right: Value, constant: int | None) -> Value:
    if constant == 0 or left is right:
        return left
    if constant is not None and not left.possibly_set_bits & ~constant:
        return right
    return builder.emit_cse(op, left, right, left.possibly_set_bits | right.possibly_set_bits)


def _fold_xor(builder: WordBuilder, op: Op, left: Value, right: Value, constant: int | None) -> Value:
    if constant == 0:
        return left
    if left is right:
        return ZERO
    if constant == 1 and left.possibly_set_bits == 1:
        return builder.fold_binary(Op.EQ, left, 0)
    if constant is not None and (inner := match_constant_operand(left, Op.XOR)):
        return builder.fold_binary(Op.XOR, inner[0], inner[1] ^ constant)
    return builder.emit_cse(op, left, right, left.possibly_set_bits | right.possibly_set_bits)


def _fold_shift(builder: WordBuilder, op: Op, left: Value, right: Value, constant: int | None) -> Value:
    bits = left.possibly_set_bits
    if constant is None:
        if (masked_count := match_constant_operand(right, Op.AND)) and masked_count[1] & 31 == 31:
            right = masked_count[0]
        if op is Op.SHL or (op is Op.ASHR and bits & SIGN_BIT):
            bits <<= min(31, right.possibly_set_bits)
        return builder.emit_cse(op, left, right, get_covering_mask(bits))
    count = constant & 31
    if count == 0:
        return left
    if op is Op.LSHR and not bits & SIGN_BIT:
        op = Op.ASHR  # `>>` gives a signed value, which asm.js and the engines both prefer.
    if inner := match_constant_operand(left, op):
        total = inner[1] + count
        return builder.fold_binary(op, inner[0], min(total, 31)) if total < 32 or op is Op.ASHR else ZERO
    if op is Op.SHL and (masked := match_constant_operand(left, Op.AND)) and not (~masked[1] << count) & WORD_MASK:
        return builder.fold_binary(op, masked[0], count)
    if op is Op.ASHR and (shifted := match_constant_operand(left, Op.SHL)):
        source, left_count = shifted
        if left_count == count and count_sign_bits(source) > count:
            return source
    return builder.emit_cse(op, left, word_const(count), evaluate_binary(op, 32, bits, count))


def _fold_equality(builder: WordBuilder, op: Op, left: Value, right: Value, constant: int | None) -> Value:
    if left is right:
        return ONE if op is Op.EQ else ZERO
    if constant is not None:
        if constant & ~left.possibly_set_bits:
            return ZERO if op is Op.EQ else ONE
        if left.possibly_set_bits == 1:
            if (op is Op.NE) == (constant == 0):
                return left
            if type(left) is Inst and left.op in INVERTED:
                return builder.emit_cse(INVERTED[left.op], left.args[0], left.args[1], 1)
            return builder.emit_cse(Op.EQ, left, ZERO, 1)
        if constant == 0 and type(left) is Inst and (left.op is Op.XOR or left.op is Op.SUB):
            return builder.fold_binary(op, *left.args)
    return builder.emit_cse(op, left, right, 1)


def _fold_ordering(builder: WordBuilder, op: Op, left: Value, right: Value, constant: int | None) -> Value:
    if left is right:
        return word_const(evaluate_binary(op, 32, 0, 0))
    signed_op = TO_SIGNED.get(op, op)
    if (op, constant) in _SIGN_TESTS and (extension := match_sign_extension(left)):
        sign = builder.fold_binary(Op.AND, extension[0], 1 << extension[1] - 1)
        return builder.fold_binary(_SIGN_TESTS[op, constant], sign, 0)
    are_non_negative = not (left.possibly_set_bits | right.possibly_set_bits) & SIGN_BIT
    if constant is not None and (are_non_negative or op is not signed_op):
        # The comparison is `left < bound`, or its inverse.
        bound = constant if signed_op is Op.SLT or signed_op is Op.SGE else constant + 1
        is_less = signed_op is Op.SLT or signed_op is Op.SLE
        if bound == 0 or bound > left.possibly_set_bits:
            return ONE if is_less == (bound > 0) else ZERO
        if bound == 1:
            return builder.fold_binary(Op.EQ if is_less else Op.NE, left, 0)
    return builder.emit_cse(signed_op if are_non_negative else op, left, right, 1)


FOLDING_RULES: dict[Op, Callable[[WordBuilder, Op, Value, Value, int | None], Value]] = {
    **dict.fromkeys(INTEGER_PREDICATES, _fold_ordering),
    **dict.fromkeys((Op.EQ, Op.NE), _fold_equality),
    **dict.fromkeys(SHIFTS, _fold_shift),
    **dict.fromkeys(DIVISIONS, _fold_division),
    Op.ADD: _fold_add,
    Op.SUB: _fold_sub,
    Op.MUL: _fold_mul,
    Op.AND: _fold_and,
    Op.OR: _fold_or,
    Op.XOR: _fold_xor,
}
"""Each takes the builder, the opcode, the operands, and the right operand's bits if it is a constant."""
