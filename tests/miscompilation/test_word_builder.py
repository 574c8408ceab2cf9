"""The word builder's folding rules and known bits, and multi-word arithmetic, against the evaluator."""

import random

import pytest

from ll2js.ir.constant_folding import evaluate_binary, to_signed
from ll2js.ir.opcodes import INTEGER_PREDICATES, Op
from ll2js.ir.types import I32
from ll2js.ir.values import Const, Param
from ll2js.ir.word_builder import FOLDING_RULES, WORD_MASK, WordBuilder, count_sign_bits, word_const
from ll2js.legalize.integers import _word_arithmetic
from suites.functions.expressions import choose_number

SAMPLE_COUNT = 12
OPCODES = [
    *sorted(FOLDING_RULES, key=str),
    *[Op.ADD, Op.SUB, Op.AND, Op.OR, Op.XOR, Op.SHL, Op.LSHR, Op.ASHR, Op.SELECT] * 3,
    Op.SEXT,
]


class CheckedBuilder:
    """Builds random words, and evaluates each on `SAMPLE_COUNT` assignments of the parameters."""

    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.builder = WordBuilder()
        self.values = [Param(I32) for _ in range(3)]
        self.samples = {param: [choose_number(self.rng, 32) for _ in range(SAMPLE_COUNT)] for param in self.values}

    def evaluate_word(self, value):
        if type(value) is Const:
            return [value.bits] * SAMPLE_COUNT
        if value not in self.samples:
            rows = zip(*map(self.evaluate_word, value.args), strict=True)
            samples = [evaluate_row(value.op, row) for row in rows]
            assert not any(sample & ~value.possibly_set_bits for sample in samples), f"wrong known bits for {value.op}"
            limit = 1 << 32 - count_sign_bits(value)
            assert all(-limit <= to_signed(sample, 32) < limit for sample in samples), f"wrong sign bits for {value.op}"
            self.samples[value] = samples
        return self.samples[value]

    def evaluate_integer(self, words):
        rows = zip(*map(self.evaluate_word, words), strict=True)
        return [sum(part << 32 * index for index, part in enumerate(row)) for row in rows]

    def choose_operand(self, constant_probability):
        if self.rng.random() < constant_probability:
            return word_const(
                self.rng.choice((0, 0, 1, 1, 24, 31, 31, WORD_MASK, *(choose_number(self.rng, 32) for _ in range(6))))
            )
        return self.rng.choice(self.values[self.rng.choice((-1, -3, 0)) :])

    def check_random_operation(self):
        opcode, a, b = self.rng.choice(OPCODES), self.choose_operand(0.15), self.choose_operand(0.55)
        if opcode is Op.SELECT:
            operands = self.choose_operand(0.05), a, b
            result = self.builder.select(*operands)
        elif opcode is Op.SEXT:
            operands = a, word_const(self.rng.choice((1, 8, 16, 31, 32)))
            result = self.builder.sign_extend(a, operands[1].bits)
        else:
            operands = a, b
            result = self.builder.fold_binary(opcode, a, b)
        expected = [evaluate_row(opcode, row) for row in zip(*map(self.evaluate_word, operands), strict=True)]
        assert self.evaluate_word(result) == expected, (opcode, operands)
        if type(result) is not Const:
            self.values.append(result)

    def choose_integer(self, word_count):
        """Return words whose upper ones are often zero or a sign mask, of the word below or of another."""
        words = [self.choose_operand(0.2)]
        while len(words) < word_count:
            sign_mask = self.builder.fold_binary(Op.ASHR, self.rng.choice((words[-1], self.choose_operand(0))), 31)
            words.append(self.rng.choice((sign_mask, self.choose_operand(0.4))))
        return words


def evaluate_row(opcode, row):
    if opcode is Op.SELECT:
        return row[1] if row[0] else row[2]
    if opcode is Op.SEXT:
        return to_signed(row[0] & (1 << row[1]) - 1, row[1]) & WORD_MASK
    return evaluate_binary(opcode, 32, *row)


@pytest.mark.parametrize(
    ("opcode", "a", "b", "expected"),
    [
        (Op.SDIV, -7, 2, -3),
        (Op.SREM, -7, 2, -1),
        (Op.UDIV, -7, 2, 0x7FFFFFFC),
        (Op.UREM, -7, 0, 0),
        (Op.ASHR, -8, 33, -4),
        (Op.LSHR, -8, 31, 1),
        (Op.SHL, 3, 31, 0x80000000),
        (Op.SLT, -1, 0, 1),
        (Op.ULT, -1, 0, 0),
    ],
)
def test_the_evaluator_has_the_semantics_of_word_form(opcode, a, b, expected):
    assert evaluate_binary(opcode, 32, a & WORD_MASK, b & WORD_MASK) == expected & WORD_MASK


def test_folding_preserves_values_and_known_bits_hold():
    for seed in range(1500):
        checked = CheckedBuilder(seed)
        for _ in range(25):
            checked.check_random_operation()


def test_multi_word_arithmetic_matches_the_evaluator():
    for seed in range(500):
        checked = CheckedBuilder(seed)
        rng, builder = checked.rng, checked.builder
        for _ in range(6):
            checked.check_random_operation()
        word_count = rng.choice((2, 2, 4))
        width = 32 * word_count
        a, b = checked.choose_integer(word_count), checked.choose_integer(word_count)
        count = builder.fold_binary(Op.AND, checked.choose_operand(0.6), width - 1)
        predicate = rng.choice(sorted(INTEGER_PREDICATES, key=str))
        results = [
            (Op.ADD, b, _word_arithmetic.add_words(builder, a, b)),
            (Op.SUB, b, _word_arithmetic.subtract_words(builder, a, b)),
            (predicate, b, [_word_arithmetic.compare_words(builder, predicate, a, b)]),
            *(
                (opcode, [count], _word_arithmetic.shift_words(builder, opcode, a, count))
                for opcode in (Op.SHL, Op.LSHR, Op.ASHR)
            ),
        ]
        for opcode, second, result in results:
            rows = zip(checked.evaluate_integer(a), checked.evaluate_integer(second), strict=True)
            assert checked.evaluate_integer(result) == [evaluate_binary(opcode, width, *row) for row in rows], (
                seed,
                opcode,
            )
