"""Evaluate integer operations and address computations."""

import operator
from collections.abc import Callable

from ll2js.ir.layout import DataLayout
from ll2js.ir.opcodes import QUOTIENTS, SIGNED_OPCODES, TO_UNSIGNED, Op
from ll2js.ir.values import Const, Inst, Value

_OPERATORS: dict[Op, Callable[[int, int], int]] = {
    Op.ADD: operator.add,
    Op.SUB: operator.sub,
    Op.MUL: operator.mul,
    Op.AND: operator.and_,
    Op.OR: operator.or_,
    Op.XOR: operator.xor,
    Op.EQ: operator.eq,
    Op.NE: operator.ne,
    Op.ULT: operator.lt,
    Op.ULE: operator.le,
    Op.UGT: operator.gt,
    Op.UGE: operator.ge,
}


def to_signed(bits: int, width: int) -> int:
    """The two's complement value of the unsigned `bits` at `width`."""
    return bits - (1 << width) if bits >> (width - 1) else bits


def evaluate_binary(op: Op, width: int, left: int, right: int) -> int:
    """The unsigned result of `op` on the unsigned `width`-bit operands `left` and `right`.

    Where LLVM leaves the result undefined, it is asm.js's.
    """
    if op in SIGNED_OPCODES:
        op, left, right = TO_UNSIGNED[op], to_signed(left, width), to_signed(right, width)
    if op in _OPERATORS:
        result = _OPERATORS[op](left, right)
    elif op is Op.SHL:
        result = left << right % width
    elif op is Op.LSHR or op is Op.ASHR:
        result = (left if op is Op.LSHR else to_signed(left, width)) >> right % width
    elif right == 0:
        result = 0
    else:
        quotient = abs(left) // abs(right) * (-1 if (left < 0) != (right < 0) else 1)
        result = quotient if op in QUOTIENTS else left - quotient * right
    return result & ((1 << width) - 1)


def decompose_gep(layout: DataLayout, gep: Inst) -> tuple[list[tuple[Value, int]], int]:
    """What `gep` adds to its base under `layout`: each variable index with its scale, and a constant offset."""
    scaled_indices, offset = [], 0
    current = gep.element_type
    for position, index in enumerate(gep.args[1:]):
        if position and current.kind == "struct":
            assert type(index) is Const
            offset += layout.get_offset(current, index.bits)
            current = current.parts[index.bits]
            continue
        if position:
            current = current.element
        if type(index) is Const:
            offset += index.signed * layout.get_size(current)
        else:
            scaled_indices.append((index, layout.get_size(current)))
    return scaled_indices, offset
