"""Find the `getelementptr`s whose 64-bit result is proven to have a zero high word.

`inbounds` is no proof: `p + length <= end` is a common bounds check, and native code computes it in 64 bits. A load
or store is one, because every valid address is between `abi.NULL_GUARD` and 2^31.

    %x = load i32, ptr %p
    %q = getelementptr i8, ptr %p, i64 4      ; %q.1 = 0, with no carry
"""

from itertools import islice

from ll2js import abi
from ll2js.analysis.cfg import compute_cfg
from ll2js.analysis.dominators import DominatorTree
from ll2js.ir.constant_folding import decompose_gep
from ll2js.ir.layout import DataLayout
from ll2js.ir.opcodes import Op
from ll2js.ir.values import Block, Function, Inst, Value

_SAFE_DISTANCES = range(-abi.NULL_GUARD, 1 << 31)
"""Adding one of these to a valid address gives a result in [0, 2^32)."""
_MAX_CANDIDATE_BLOCKS = 8


def find_32_bit_addresses(function: Function, layout: DataLayout) -> set[Inst]:
    """Return the `getelementptr`s at a safe distance from an address that is accessed whenever they execute."""
    dominators = DominatorTree(compute_cfg(function))
    decomposed: dict[Value, tuple[Value, int]] = {}
    # By base pointer and block: the number of calls before the first access, and the offset of that access.
    accesses: dict[Value, dict[Block, tuple[int, int]]] = {}
    candidates: list[tuple[Inst, Block, int]] = []
    for block in function.blocks:
        call_count = 0
        for inst in block.insts:
            if inst.op is Op.GETELEMENTPTR:
                steps, offset = decompose_gep(layout, inst)
                base, base_offset = decomposed.get(inst.args[0], (inst.args[0], 0))
                decomposed[inst] = (inst, 0) if steps else (base, base_offset + offset)
                candidates.append((inst, block, call_count))
            elif inst.op in (Op.LOAD, Op.STORE):
                base, offset = decomposed.get(inst.args[-1], (inst.args[-1], 0))
                accesses.setdefault(base, {}).setdefault(block, (call_count, offset))
            elif inst.op in (Op.CALL, Op.CALL_INDIRECT):
                call_count += 1

    def is_near_access(inst: Inst, block: Block, call_count: int) -> bool:
        base, offset = decomposed[inst]
        by_block = accesses.get(base, {})
        # A call may not return, so an access after one proves nothing about the instructions before it.
        if block in by_block and by_block[block][0] <= call_count and offset - by_block[block][1] in _SAFE_DISTANCES:
            return True
        return any(
            other is not block and dominators.dominates(other, block) and offset - access_offset in _SAFE_DISTANCES
            for other, (_, access_offset) in islice(by_block.items(), _MAX_CANDIDATE_BLOCKS)
        )

    return {inst for inst, block, call_count in candidates if is_near_access(inst, block, call_count)}
