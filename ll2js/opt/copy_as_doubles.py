"""Copy eight bytes as one double, which takes half as many accesses as two words do.

    %x = load i64, ptr %p, align 8         if %p and %q are aligned, and (%d = load double, ptr %p) is not NaN:
    store i64 %x, ptr %q, align 8     =>       store double %d, ptr %q
                                           else: heap_copy %q, %p, 8

Only a NaN could change its bits in a variable. Bytes that are likely to be misaligned go through the `DataView` instead
of being tested.
"""

from collections import Counter
from itertools import pairwise

from ll2js.analysis.alignment import MAX_ALIGNMENT
from ll2js.ir.builder import Builder
from ll2js.ir.constant_folding import decompose_gep
from ll2js.ir.flags import Flag
from ll2js.ir.metadata import InstMetadata
from ll2js.ir.opcodes import Op
from ll2js.ir.operands import FloatPredicate
from ll2js.ir.symbol_names import Intrinsic
from ll2js.ir.types import DOUBLE, I32, I64, VOID
from ll2js.ir.values import Block, Function, Inst, Module, Value, const
from ll2js.options import Options
from ll2js.transform.rewrite import expand_instructions

_UNALIGNED_FLAGS = (Flag.MAY_BE_MISALIGNED, Flag.LIKELY_MISALIGNED)
_ALLOWED_FLAGS = frozenset((*_UNALIGNED_FLAGS, Flag.LIKELY_DOUBLE_ALIGNED))


def run(module: Module, function: Function, options: Options) -> None:
    pairs = [
        pair
        for block in function.blocks
        for pair in pairwise(inst for inst in block.insts if inst.op is Op.LOAD or inst.op.has_side_effects)
        if pair[0].type is I64 and _is_profitable_copy(*pair)
    ]
    if not pairs:
        return
    use_counts = Counter(function.iterate_operands())
    accesses = {access for pair in pairs if use_counts[pair[0]] == 1 for access in pair}

    def lower_access(builder: Builder, access: Inst) -> Value | None:
        if access.op is Op.STORE:
            _emit_copy(builder, access)
        return None

    expand_instructions(module, function, accesses.__contains__, lower_access)


def _is_profitable_copy(load: Inst, store: Inst) -> bool:
    flags = load.flags + store.flags
    is_copy = load.op is Op.LOAD and store.op is Op.STORE and store.args[0] is load
    return (
        is_copy
        and _ALLOWED_FLAGS.issuperset(flags)
        and (Flag.LIKELY_MISALIGNED in flags or (_is_likely_aligned(load) and _is_likely_aligned(store)))
    )


def _is_likely_aligned(access: Inst) -> bool:
    return access.align >= MAX_ALIGNMENT or Flag.LIKELY_DOUBLE_ALIGNED in access.flags


def _emit_copy(builder: Builder, store: Inst) -> None:
    load, destination = store.args
    assert type(load) is Inst
    source, fallback, continuation = load.args[0], builder.new_block(), builder.new_block()
    is_unaligned = Flag.LIKELY_MISALIGNED in load.flags + store.flags
    if not is_unaligned:
        _emit_alignment_test(builder, [load, store], fallback)
    align, flags = (1, _UNALIGNED_FLAGS) if is_unaligned else (MAX_ALIGNMENT, ())
    value = builder.load(DOUBLE, source, align)
    value.flags = flags
    _continue_if(builder, builder.fcmp(FloatPredicate.OEQ, value, value), fallback)
    builder.store(value, destination, align).flags = flags
    builder.jump(continuation)
    builder.block = fallback
    builder.call_named(Intrinsic.HEAP_COPY.symbol_name, VOID, destination, source, const(I32, 8))
    builder.jump(continuation)
    builder.block = continuation


def _emit_alignment_test(builder: Builder, accesses: list[Inst], fallback: Block) -> None:
    """Continue if each of `accesses` is aligned for a double, and otherwise jump to `fallback`."""
    bits: Value | None = None
    for access in accesses:
        if access.align < MAX_ALIGNMENT:
            base = builder.resize(_strip_aligned_offsets(builder, access.args[-1]), I32)
            bits = builder.emit_binary(Op.OR, bits, base) if bits else base
    if bits:
        _continue_if(builder, builder.icmp(Op.EQ, builder.emit_binary(Op.AND, bits, MAX_ALIGNMENT - 1), 0), fallback)


def _strip_aligned_offsets(builder: Builder, address: Value) -> Value:
    while type(address) is Inst and address.op is Op.GETELEMENTPTR:
        scaled_indices, offset = decompose_gep(builder.layout, address)
        if scaled_indices or offset % MAX_ALIGNMENT:
            break
        address = address.args[0]
    return address


def _continue_if(builder: Builder, condition: Value, fallback: Block) -> None:
    likely = builder.new_block()
    builder.branch(condition, likely, fallback)
    builder.block.insts[-1].metadata = InstMetadata(branch_weights=(1, 0))
    builder.block = likely
