"""Leave a sum or product unwrapped where each of its users reduces it to a word anyway.

    s = (a * 40 | 0) + b | 0; H[q] = s; c = s >> 8   =>   s = a * 40 + b; H[q] = s; c = s >> 8

A double holds the exact result, which is congruent to the wrapped one, so a program that overflows still wraps. `nsw`
only selects the operations that rarely overflow, since a JIT leaves integer arithmetic for one that does.
"""

from ll2js.ir.flags import Flag
from ll2js.ir.opcodes import SHIFTS, Op
from ll2js.ir.types import I32
from ll2js.ir.values import Const, Function, Inst, Module, Value
from ll2js.options import Options

_ARITHMETIC = frozenset((Op.ADD, Op.SUB, Op.MUL))
_WRAPPING = SHIFTS | {Op.AND, Op.OR, Op.XOR}
_STORES = frozenset((Op.HEAP_STORE, Op.ELEMENT_STORE))
_LOADS = frozenset((Op.HEAP_LOAD, Op.ELEMENT_LOAD))
_WORD_BITS, _MAX_FACTOR_BITS = 32, 20
_MAX_FACTOR_OPERAND_BITS, _MAX_BITS = 53 - _MAX_FACTOR_BITS, 50
"""Bounds on the magnitude of an unwrapped value, as powers of two, which keep the results of its users exact."""
_PROOF_FLAGS = (Flag.NO_OVERFLOW, Flag.NO_WRAP_INTO_HEAP)


def run(module: Module, function: Function, options: Options) -> None:
    insts = [inst for block in function.blocks for inst in block.insts]
    magnitudes: dict[Value, int] = {}
    max_bits = _compute_max_bits(function, insts)
    for inst in filter(max_bits.__contains__, insts):
        left, right = inst.args
        has_unwrapped_operand = left in magnitudes or right in magnitudes
        if Flag.NO_OVERFLOW in inst.flags and not has_unwrapped_operand:
            continue
        bits = max(magnitudes.get(left, _WORD_BITS - 1), magnitudes.get(right, _WORD_BITS - 1))
        bits += _count_factor_bits(inst) if inst.op is Op.MUL else 1
        if has_unwrapped_operand:
            # The proofs were about the wrapped operands.
            inst.flags = tuple(flag for flag in inst.flags if flag not in _PROOF_FLAGS)
            inst.flags += (Flag.EXACT_PRODUCT,) * (inst.op is Op.MUL)
        if bits <= max_bits[inst]:
            magnitudes[inst] = bits
            inst.flags += (Flag.UNWRAPPED,)


def _count_factor_bits(product: Inst) -> int:
    factor = product.args[1]
    return factor.signed.bit_length() if type(factor) is Const else _WORD_BITS


def _compute_max_bits(function: Function, insts: list[Inst]) -> dict[Value, int]:
    """For each operation of `insts` that accepts unwrapped operands, the greatest magnitude that its users accept."""
    limits: dict[Value, int] = {arg: 0 for block in function.blocks for phi in block.phis for arg in phi.args}
    addresses: set[Value] = set()
    """The values that must not be unwrapped unless they are addresses in one object, where no sum overflows."""
    max_bits: dict[Value, int] = {}
    for inst in reversed(insts):
        op, args = inst.op, inst.args
        if op in _WRAPPING:
            continue
        if op in _ARITHMETIC and Flag.ELEMENT_INDEX not in inst.flags:
            is_offset = Flag.INBOUNDS in inst.flags
            is_candidate = is_offset or (Flag.NSW in inst.flags and inst not in addresses)
            limit = limits.get(inst, _MAX_BITS) if is_candidate else 0
            # An operation that needs no coercion now must not get one.
            is_free = Flag.NO_OVERFLOW in inst.flags or (inst in addresses and Flag.NO_WRAP_INTO_HEAP in inst.flags)
            if (limit or not is_free) and (op is not Op.MUL or _count_factor_bits(inst) <= _MAX_FACTOR_BITS):
                max_bits[inst] = limit
                if op is Op.MUL:
                    limits[args[0]] = min(limits.get(args[0], _MAX_BITS), _MAX_FACTOR_OPERAND_BITS)
                if limit and inst in addresses:
                    addresses.update(args)
                continue
        elif op in _LOADS or op in _STORES:
            is_store = op in _STORES
            if inst.view.size == 1 or Flag.MAY_BE_MISALIGNED in inst.flags:
                addresses.add(args[is_store])
                continue
            args = args[1:] if is_store and args[0].type is I32 else args
        for arg in args:
            limits[arg] = 0
    return max_bits
