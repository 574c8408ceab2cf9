"""Where the heap can grow. Growth replaces the views, so a view in a local is valid only until the next such call."""

from typing import NamedTuple

import attrs

from ll2js.analysis.control_flow import ControlFlow
from ll2js.ir.opcodes import Op
from ll2js.ir.values import Block, Inst
from ll2js.options import Options


@attrs.frozen(eq=False)
class GrowthFreeRegion:
    """Code that is entered only in `first_block`, and in which the heap cannot grow."""

    first_block: Block
    starts_at_join: bool
    """False if it starts at the function's entry or after a call."""


def has_growing_heap(options: Options) -> bool:
    """Whether the output for `options` may replace its heap. That of a side module belongs to the main module."""
    allows_growth = not options.emscripten or options.emscripten["ALLOW_MEMORY_GROWTH"]
    return options.target == "js" and bool(allows_growth or options.side_module)


def may_grow_heap(inst: Inst) -> bool:
    return inst.op is Op.CALL_INDIRECT or (inst.op is Op.CALL_DIRECT and inst.callee.may_grow_heap)


class HeapAccesses(NamedTuple):
    accesses: list[tuple[Inst, Block, GrowthFreeRegion]]
    """In order, each with its block and its region."""
    final_regions: dict[Block, GrowthFreeRegion]
    """The region at the end of each block."""


def find_heap_accesses(flow: ControlFlow, opcodes: frozenset[Op], can_grow_heap: bool) -> HeapAccesses:
    """The instructions with one of `opcodes` in the function of `flow`, and the regions that they are in.

    Without `can_grow_heap`, the whole function is one region.
    """
    blocks, loops = flow.function.blocks, flow.loops
    growing_blocks = {block for block in blocks if can_grow_heap and any(map(may_grow_heap, block.insts))}
    growing_loops = loops.find_enclosing_headers(growing_blocks)
    accesses, final_regions = result = HeapAccesses([], {})
    for block in blocks:
        incoming = {final_regions[source] for source in flow.dominators.predecessors[block] if source in final_regions}
        is_continuation = len(incoming) == 1 and block not in growing_loops
        region = incoming.pop() if is_continuation else GrowthFreeRegion(block, starts_at_join=bool(incoming))
        can_grow = block in growing_blocks
        for inst in block.insts:
            if inst.op in opcodes:
                accesses.append((inst, block, region))
            elif can_grow and may_grow_heap(inst):
                region = GrowthFreeRegion(block, starts_at_join=False)
        final_regions[block] = region
    return result
