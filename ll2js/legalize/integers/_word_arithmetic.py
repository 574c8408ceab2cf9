"""Arithmetic on integers of any width, held as 32-bit words, lowest first.

Operands and results fill their words: the caller extends the top word before and masks it after.
"""

from ll2js.ir.opcodes import SWAPPED, TO_NON_STRICT, TO_STRICT, TO_UNSIGNED, Op
from ll2js.ir.types import DOUBLE, I32
from ll2js.ir.values import Const, Inst, Value, float_const
from ll2js.ir.word_builder import SIGN_BIT, WORD_MASK, ZERO, WordBuilder, match_constant_operand, word_const

Words = list[Value]
_BIAS = 1 << 30
_MAX_SMALL_STEP = 1 << 16


def count_top_word_bits(width: int) -> int:
    """The number of bits that an integer of `width` bits uses in its highest word."""
    return (width - 1) % 32 + 1


def mask_to_width(builder: WordBuilder, words: Words, width: int) -> Words:
    """The low `width` bits of `words`, with zeros above them."""
    words = words[: (width + 31) // 32]
    if width % 32:
        words[-1] = builder.fold_binary(Op.AND, words[-1], (1 << width % 32) - 1)
    return words


def sign_extend(builder: WordBuilder, words: Words, width: int, count: int = 0) -> Words:
    """The `width`-bit integer `words` sign-extended through its highest word, and to at least `count` words."""
    words = [*words[:-1], builder.sign_extend(words[-1], count_top_word_bits(width))]
    return words + [builder.fold_binary(Op.ASHR, words[-1], 31)] * (count - len(words)) if count > len(words) else words


def zero_extend(words: Words, count: int) -> Words:
    """`words` padded with zeros to at least `count` words."""
    return words + [ZERO] * (count - len(words))


def _compute_carry(builder: WordBuilder, left: Value, right: Value, total: Value) -> Value:
    if left.possibly_set_bits + right.possibly_set_bits <= WORD_MASK:
        return ZERO
    if type(left) is Const:
        left, right = right, left
    # Adding a boolean is slow in an interpreter, so the carry is computed from the sign bits.
    if not left.possibly_set_bits & SIGN_BIT or (
        type(left) is not Const and type(right) is Const and right.bits & SIGN_BIT
    ):
        left, right = right, left
    if not right.possibly_set_bits & SIGN_BIT:
        return builder.fold_binary(
            Op.LSHR, builder.fold_binary(Op.AND, left, builder.fold_binary(Op.XOR, total, WORD_MASK)), 31
        )
    if type(left) is Const and left.bits & SIGN_BIT:
        return builder.fold_binary(
            Op.LSHR, builder.fold_binary(Op.OR, right, builder.fold_binary(Op.XOR, total, WORD_MASK)), 31
        )
    return builder.fold_binary(
        Op.LSHR,
        builder.fold_binary(
            Op.XOR,
            builder.fold_binary(Op.OR, left, right),
            builder.fold_binary(Op.AND, builder.fold_binary(Op.XOR, left, right), total),
        ),
        31,
    )


def _compute_borrow(builder: WordBuilder, left: Value, right: Value, difference: Value) -> Value:
    if not right.possibly_set_bits:
        return ZERO
    if not left.possibly_set_bits & SIGN_BIT:
        return builder.fold_binary(
            Op.LSHR,
            builder.fold_binary(Op.OR, right, difference) if right.possibly_set_bits & SIGN_BIT else difference,
            31,
        )
    if not right.possibly_set_bits & SIGN_BIT:
        return builder.fold_binary(
            Op.LSHR, builder.fold_binary(Op.AND, builder.fold_binary(Op.XOR, left, WORD_MASK), difference), 31
        )
    return builder.fold_binary(
        Op.LSHR,
        builder.fold_binary(
            Op.XOR,
            difference,
            builder.fold_binary(
                Op.AND, builder.fold_binary(Op.XOR, difference, right), builder.fold_binary(Op.XOR, left, right)
            ),
        ),
        31,
    )


def add_words(builder: WordBuilder, left: Words, right: Words) -> Words:
    """The sum of `left` and `right`, which have the same number of words."""
    step = right[0].signed if len(right) == 2 and type(right[0]) is Const and is_sign_extension(right) else 0
    if 0 < abs(step) <= _MAX_SMALL_STEP and (step < 0 or type(left[1]) is not Const):
        return _add_small_constant(builder, left, step)
    return _propagate_carries(builder, Op.ADD, left, right)


def _add_small_constant(builder: WordBuilder, words: Words, step: int) -> Words:
    """The high word rarely changes, so one comparison is cheaper than computing the carry."""
    low, high = words
    total = builder.fold_binary(Op.ADD, low, step)
    has_carry = builder.fold_binary(Op.ULT, total if step > 0 else low, abs(step))
    return [total, builder.select(has_carry, builder.fold_binary(Op.ADD, high, 1 if step > 0 else -1), high)]


def subtract_words(builder: WordBuilder, left: Words, right: Words) -> Words:
    """The difference of `left` and `right`, which have the same number of words."""
    return _propagate_carries(builder, Op.SUB, left, right)


def _propagate_carries(builder: WordBuilder, op: Op, left: Words, right: Words) -> Words:
    """Apply `op`, an addition or a subtraction, to `left` and `right` from the lowest word up."""
    compute_carry = _compute_carry if op is Op.ADD else _compute_borrow
    result: Words = []
    carry: Value = ZERO
    for left_word, right_word in zip(left, right, strict=True):
        partial = builder.fold_binary(op, left_word, right_word)
        result.append(builder.fold_binary(op, partial, carry))
        if len(result) < len(left):
            carry = builder.fold_binary(
                Op.OR,
                compute_carry(builder, left_word, right_word, partial),
                compute_carry(builder, partial, carry, result[-1]),
            )
    return result


def _multiply_high(builder: WordBuilder, left: Value, right: Value, low: Value, is_signed: bool = False) -> Value:
    """The high word of the product of the words `left` and `right`, whose low word is `low`.

    The product in doubles is off by at most 2^11, so without its lower word it rounds to the right
    multiple of 2^32. It is computed as signed and with a bias, because `~~` truncates towards zero and is
    slow beyond 2^31.
    """
    if left.possibly_set_bits * right.possibly_set_bits <= WORD_MASK and not is_signed:
        return ZERO
    if type(left) is Const:
        left, right = right, left
    if type(right) is Const and right.bits.bit_count() == 1 and not is_signed:
        return builder.fold_binary(Op.LSHR, left, 33 - right.bits.bit_length()) if right.bits > 1 else ZERO

    def convert_to_double(value: Value) -> Value:
        return float_const(DOUBLE, value.signed) if type(value) is Const else builder.emit(Op.SITOFP, DOUBLE, value)

    product = builder.emit(Op.FMUL, DOUBLE, convert_to_double(left), convert_to_double(right))
    scaled = builder.emit(
        Op.FMUL, DOUBLE, builder.emit(Op.FSUB, DOUBLE, product, convert_to_double(low)), float_const(DOUBLE, 2.0**-32)
    )
    biased = builder.emit(Op.FPTOSI, I32, builder.emit(Op.FADD, DOUBLE, scaled, float_const(DOUBLE, _BIAS + 0.5)))
    result = builder.fold_binary(Op.ADD, biased, builder.fold_binary(Op.ASHR, low, 31))
    for factor, other_factor in () if is_signed else ((left, right), (right, left)):
        result = builder.fold_binary(
            Op.ADD, result, builder.fold_binary(Op.AND, builder.fold_binary(Op.ASHR, factor, 31), other_factor)
        )
    result = builder.fold_binary(Op.SUB, result, _BIAS)
    if not is_signed and type(result) is Inst:
        result.possibly_set_bits = (1 << (left.possibly_set_bits * right.possibly_set_bits >> 32).bit_length()) - 1
    return result


def is_sign_extension(words: Words) -> bool:
    """Whether the second of two `words` is known to be the sign extension of the first."""
    low, high = words
    if type(high) is Const:
        return (
            high.bits == WORD_MASK and type(low) is Const and low.bits >= SIGN_BIT
            if high.bits
            else not low.possibly_set_bits & SIGN_BIT
        )
    source = match_constant_operand(high, Op.ASHR)
    return (
        source is not None
        and source[1] == 31
        and source[0] in (low, (match_constant_operand(low, Op.ASHR) or (low,))[0])
    )


def multiply_words(builder: WordBuilder, left: Words, right: Words) -> Words:
    """The product of `left` and `right`, truncated to their number of words."""
    count = len(left)
    if type(factor := right[0]) is Const and factor.bits.bit_count() == 1 and all(word is ZERO for word in right[1:]):
        return shift_words(builder, Op.SHL, left, word_const(factor.bits.bit_length() - 1))
    if (
        count == 2
        and (left[1].possibly_set_bits or right[1].possibly_set_bits)
        and is_sign_extension(left)
        and is_sign_extension(right)
    ):
        low = builder.fold_binary(Op.MUL, left[0], right[0])
        return [low, _multiply_high(builder, left[0], right[0], low, is_signed=True)]
    total: Words = [ZERO] * count
    for row, left_word in enumerate(left):
        carry: Value = ZERO
        for position, right_word in enumerate(right[: count - row], row):
            low = builder.fold_binary(Op.MUL, left_word, right_word)
            if position == count - 1:
                total[position] = builder.fold_binary(Op.ADD, builder.fold_binary(Op.ADD, total[position], carry), low)
            else:
                pair = add_words(
                    builder, [low, _multiply_high(builder, left_word, right_word, low)], [total[position], ZERO]
                )
                total[position], carry = add_words(builder, pair, [carry, ZERO])
    return total


def _funnel_shift_word(builder: WordBuilder, op: Op, shifted: Value, other: Value, amount: Value) -> Value:
    """`shifted` shifted by `amount` modulo 32, with the vacated bits taken from `other`."""
    opposite_shift = Op.LSHR if op is Op.SHL else Op.SHL
    if type(amount) is Const:
        incoming = builder.fold_binary(opposite_shift, other, -amount.bits) if amount.bits & 31 else ZERO
    elif shifted is other:
        incoming = builder.fold_binary(opposite_shift, other, builder.fold_binary(Op.SUB, ZERO, amount))
    else:
        incoming = builder.fold_binary(
            opposite_shift,
            builder.fold_binary(opposite_shift, other, 1),
            builder.fold_binary(Op.XOR, amount, WORD_MASK),
        )
    return builder.fold_binary(Op.OR, builder.fold_binary(op, shifted, amount), incoming)


def _shift_towards_start(
    builder: WordBuilder, op: Op, words: Words, fill: Value, amount: Value, count: int, limit: int
) -> Words:
    """The first `count` words after a shift towards the list's start, by at most `limit` bits."""
    padded = words + [fill] * (count + 1)
    top_index = len(words) - 1
    if type(amount) is Const:
        skipped = min(amount.bits // 32, len(words))
        padded, top_index = padded[skipped:], top_index - skipped
    else:
        for stage in reversed(range((limit // 32).bit_length())):
            step = 1 << stage
            should_move = builder.fold_binary(Op.AND, amount, 32 * step)
            moved = padded[step:] + [fill] * step
            padded = [
                builder.select(should_move, left_word, right_word)
                for left_word, right_word in zip(moved[: count + step], padded, strict=False)
            ]

    def shift_word(index: int) -> Value:
        current, following = padded[index : index + 2]
        # `ashr` shifts in the word's own sign, which below the top word can differ from `fill`.
        if following is fill and (op is not Op.ASHR or index >= top_index or is_sign_extension([current, fill])):
            return builder.fold_binary(op, current, amount)
        return _funnel_shift_word(builder, Op.SHL if op is Op.SHL else Op.LSHR, current, following, amount)

    return [shift_word(index) for index in range(count)]


def shift_words(builder: WordBuilder, op: Op, left: Words, amount: Value) -> Words:
    """`left` shifted by `amount` bits with the shift opcode `op`."""
    count = len(left)
    if op is Op.SHL:
        return _shift_towards_start(builder, op, left[::-1], ZERO, amount, count, 32 * count - 1)[::-1]
    if op is Op.LSHR or not left[-1].possibly_set_bits & SIGN_BIT:
        return _shift_towards_start(builder, Op.LSHR, left, ZERO, amount, count, 32 * count - 1)
    return _shift_towards_start(
        builder, op, left, builder.fold_binary(Op.ASHR, left[-1], 31), amount, count, 32 * count - 1
    )


def funnel_shift(builder: WordBuilder, is_left: bool, high: Words, low: Words, amount: Value, width: int) -> Words:
    """`llvm.fshl` if `is_left`, else `llvm.fshr`, of `high` and `low` by an `amount` below their `width`."""
    count = len(high)
    if width % 32 == 0:
        if is_left:
            return _shift_towards_start(builder, Op.SHL, (low + high)[::-1], ZERO, amount, count, width - 1)[::-1]
        return _shift_towards_start(builder, Op.LSHR, low + high, ZERO, amount, count, width - 1)
    # The second shift is by up to the width itself, which fits, since the top word has unused bits.
    complement = builder.fold_binary(Op.SUB, word_const(width), amount)
    high_part, low_part = (
        shift_words(builder, Op.SHL, high, amount if is_left else complement),
        shift_words(builder, Op.LSHR, low, complement if is_left else amount),
    )
    return [
        builder.fold_binary(Op.OR, left_word, right_word)
        for left_word, right_word in zip(high_part, low_part, strict=True)
    ]


def compare_words(builder: WordBuilder, predicate: Op, left: Words, right: Words) -> Value:
    """1 if `predicate` holds for `left` and `right`, otherwise 0."""
    if len(left) == 2 and is_sign_extension(left) and is_sign_extension(right):
        return builder.fold_binary(predicate, left[0], right[0])
    if predicate in (Op.EQ, Op.NE):
        differences = [
            (left_word, right_word)
            for left_word, right_word in zip(left, right, strict=True)
            if left_word is not right_word
        ] or [(ZERO, ZERO)]
        if len(differences) == 1:
            return builder.fold_binary(predicate, *differences[0])
        difference: Value = ZERO
        for left_word, right_word in differences:
            difference = builder.fold_binary(Op.OR, difference, builder.fold_binary(Op.XOR, left_word, right_word))
        return builder.fold_binary(predicate, difference, 0)
    if all(type(left_word) is Const for left_word in left):
        predicate, left, right = SWAPPED[predicate], right, left
    unsigned = TO_UNSIGNED.get(predicate, predicate)
    result = builder.fold_binary(unsigned, left[0], right[0])
    for index in range(1, len(left)):
        word_predicate = predicate if index == len(left) - 1 else unsigned
        strict = TO_STRICT.get(word_predicate, word_predicate)
        if type(result) is Const:
            result = builder.fold_binary(TO_NON_STRICT[strict] if result.bits else strict, left[index], right[index])
        else:
            result = builder.select(
                builder.fold_binary(Op.EQ, left[index], right[index]),
                result,
                builder.fold_binary(strict, left[index], right[index]),
            )
    return result
