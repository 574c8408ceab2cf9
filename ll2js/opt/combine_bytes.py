"""Replace the accesses that assemble a word from bytes, or take one apart, by one call of the `DataView`.

    B[p] << 24 | B[p + 1] << 16 | B[p + 2] << 8 | B[p + 3]               =>   V.getInt32(p)
    B[p] = x; B[p + 1] = x >> 8; B[p + 2] = x >> 16; B[p + 3] = x >> 24   =>   V.setInt32(p, x, 1)

A byte swap of a loaded or stored word becomes a big-endian access in the same way. LLVM leaves this to its back ends.
"""

from ll2js.ir.flags import Flag
from ll2js.ir.opcodes import Op
from ll2js.ir.operands import View
from ll2js.ir.types import I32, VOID
from ll2js.ir.values import Block, Const, Function, Inst, Module, Value
from ll2js.ir.word_builder import ZERO, split_address
from ll2js.options import Options
from ll2js.transform.rewrite import replace_all_uses

type _Byte = tuple[Value, int]
"""A word, and the index of one of its bytes."""

_ZERO_BYTE: _Byte = (ZERO, 0)
_MAX_DEPTH = 6
_FLAGS = {
    (0, 1, 2, 3): (Flag.MAY_BE_MISALIGNED, Flag.LIKELY_MISALIGNED),
    (3, 2, 1, 0): (Flag.MAY_BE_MISALIGNED, Flag.BIG_ENDIAN),
}
"""By the offset in memory of each byte of the word."""


def run(module: Module, function: Function, options: Options) -> None:
    replacements: dict[Value, Value] = {}
    for block in function.blocks:
        if any(inst.op is Op.OR or (inst.op is Op.HEAP_STORE and inst.view is View.U8) for inst in block.insts):
            _combine_loads(block, replacements)
            _combine_stores(block)
    replace_all_uses(function, replacements)


def _trace_bytes(value: Value, depth: int = _MAX_DEPTH) -> list[_Byte]:
    """Where each byte of `value` comes from, lowest first."""
    own = [(value, index) if value.possibly_set_bits >> 8 * index & 255 else _ZERO_BYTE for index in range(4)]
    if type(value) is not Inst or not depth:
        return own
    op = value.op
    if op is Op.OR:
        left, right = (_trace_bytes(arg, depth - 1) for arg in value.args)
        return [b if a is _ZERO_BYTE else a if b is _ZERO_BYTE else c for a, b, c in zip(left, right, own, strict=True)]
    if op not in (Op.AND, Op.SHL, Op.LSHR, Op.ASHR) or type(operand := value.args[1]) is not Const:
        return own
    if op is Op.AND:
        source = _trace_bytes(value.args[0], depth - 1)
        return [source[index] if operand.bits >> 8 * index & 255 == 255 else own[index] for index in range(4)]
    if operand.bits % 8:
        return own
    source, count = _trace_bytes(value.args[0], depth - 1), operand.bits // 8
    return own[:count] + source[: 4 - count] if op is Op.SHL else source[count:] + own[4 - count :]


def _combine_loads(block: Block, replacements: dict[Value, Value]) -> None:
    loads: dict[Value, tuple[int, Inst]] = {}
    """Each load with its position."""
    write_counts: dict[Value, int] = {}
    write_count = 0
    inserted: dict[Inst, list[Inst]] = {}
    for position, inst in enumerate(block.insts):
        if inst.op.has_side_effects or Flag.VOLATILE in inst.flags:
            write_count += 1
        elif inst.op is Op.HEAP_LOAD and inst.type is I32:
            loads[inst], write_counts[inst] = (position, inst), write_count
        elif inst.op is Op.OR and loads and inst.possibly_set_bits >> 24 and inst.possibly_set_bits & 255:
            sources = _trace_bytes(inst)
            if all(value in loads for value, _ in sources) and len({write_counts[value] for value, _ in sources}) == 1:
                parts = [(loads[value][1], index) for value, index in sources]
                if access := _create_access(Op.HEAP_LOAD, [], parts):
                    inserted.setdefault(max(loads[value] for value, _ in sources)[1], []).append(access)
                    replacements[inst] = access
    if inserted:
        block.insts = [member for inst in block.insts for member in (inst, *inserted.get(inst, ()))]


def _combine_stores(block: Block) -> None:
    expansions: dict[Inst, list[Inst]] = {}
    stores: list[Inst] = []
    """The byte stores since any other access."""
    for inst in block.insts:
        if inst.op is Op.HEAP_STORE and inst.view is View.U8 and not inst.flags:
            stores.append(inst)
            group = stores[-4:]
            if len(group) == 4 and _combine_group([(store, 0) for store in group], expansions):
                stores = []
        elif inst.op is Op.HEAP_LOAD or inst.op.has_side_effects:
            stores = []
            is_word_store = inst.op is Op.HEAP_STORE and inst.view is View.I32 and Flag.VOLATILE not in inst.flags
            if is_word_store and type(stored := inst.args[0]) is Inst and stored.op is Op.OR:
                _combine_group([(inst, index) for index in range(4)], expansions)
    if expansions:
        block.insts = [member for inst in block.insts for member in expansions.get(inst, (inst,))]


def _combine_group(parts: list[tuple[Inst, int]], expansions: dict[Inst, list[Inst]]) -> bool:
    """Replace the stores of `parts` in `expansions`, if those bytes are all of one word. Return whether they are."""
    by_source = {_trace_bytes(store.args[0])[index]: (store, index) for store, index in parts}
    word = next(iter(by_source))[0]
    if by_source.keys() != {(word, index) for index in range(4)}:
        return False
    access = _create_access(Op.HEAP_STORE, [word], [by_source[word, index] for index in range(4)])
    if access:
        expansions |= {store: [] for store, _ in parts} | {parts[-1][0]: [access]}
    return bool(access)


def _create_access(op: Op, operands: list[Value], parts: list[tuple[Inst, int]]) -> Inst | None:
    """One access `op` with `operands` in place of `parts`, the bytes of a word from the lowest up.

    Each part is an access and an index into its bytes. The result is None unless they are adjacent, and not already one
    little-endian word.
    """
    addresses = [split_address(access.args[-1]) for access, _ in parts]
    offsets = [offset + index for (_, offset), (_, index) in zip(addresses, parts, strict=True)]
    first, index = parts[offsets.index(min(offsets))]
    order = tuple(offset - min(offsets) for offset in offsets)
    is_whole = all(index < access.view.size for access, index in parts) and len({base for base, _ in addresses}) == 1
    if not is_whole or index or order not in _FLAGS or (first.view is View.I32 and order[0] == 0):
        return None
    type = I32 if op is Op.HEAP_LOAD else VOID
    return Inst(type, op, [*operands, first.args[-1]], View.I32, flags=_FLAGS[order], location=first.location)
