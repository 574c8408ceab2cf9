"""Keep a view in a local wherever that saves reading it from the module's scope, until the heap can next grow.

    while (...) { H[q] = H[r]; }          =>   h = H; while (...) { h[q] = h[r]; }
    H[q] = 0; if (...) f(); H[r] = 0;     =>   h = H; h[q] = 0; if (...) { f(); h = H; } h[r] = 0;

Where control seldom reaches a join with a stale local, the view is read again on those paths, and not at the join.
"""

from functools import partial

from ll2js.analysis.control_flow import ControlFlow, get_control_flow
from ll2js.analysis.heap_growth import GrowthFreeRegion, find_heap_accesses, has_growing_heap
from ll2js.ir.opcodes import Op
from ll2js.ir.operands import View
from ll2js.ir.types import VIEW_REFERENCE
from ll2js.ir.values import Block, Function, Inst, Module
from ll2js.ir.word_builder import ZERO
from ll2js.options import Options
from ll2js.transform.shared_values import Use, ValueInserter

type _RegionUses = dict[GrowthFreeRegion, list[Use]]

_MIN_ACCESSES = 2
"""Outside a loop, fewer do not pay for the assignment."""
_MAX_STALE_SHARE = 0.5
"""The reads that it may take to carry a view through a join, as a share of those that it saves."""
_ACCESS_OPCODES = frozenset((Op.ELEMENT_LOAD, Op.ELEMENT_STORE, Op.CHECKED_VIEW))


def run(module: Module, function: Function, options: Options) -> None:
    flow = get_control_flow(function)
    accesses, final_regions = find_heap_accesses(flow, _ACCESS_OPCODES, has_growing_heap(options))
    view_uses: dict[View, _RegionUses] = {}
    for inst, block, region in accesses:
        if inst.args[-1].type is not VIEW_REFERENCE:
            view_uses.setdefault(inst.view, {}).setdefault(region, []).append((block, inst, inst, len(inst.args)))
    inserter, depth = ValueInserter(flow), flow.loops.depth
    prefers_size = options.optimize == "s"
    for view, region_uses in view_uses.items():
        can_carry = not prefers_size and any(region.starts_at_join for region in region_uses)
        carried = _carry_view(flow, final_regions, region_uses) if can_carry else {}
        create_view = partial(_create_view, view)
        for region, uses in region_uses.items():
            phi = carried.get(region)
            is_in_loop = any(depth[use[0]] > depth[region.first_block] for use in uses)
            is_shared = len(uses) >= _MIN_ACCESSES and not prefers_size
            if phi or is_in_loop or is_shared or uses[-1][2].op is Op.PHI:
                for use in uses:
                    use[2].args[use[3] : use[3] + 1] = [phi or ZERO]
                    if not phi:
                        inserter.demand_value((view, region), region.first_block, create_view, use)
    inserter.apply()


def _create_view(view: View) -> Inst:
    return Inst(VIEW_REFERENCE, Op.HEAP_VIEW, [], view)


def _carry_view(
    flow: ControlFlow, final_regions: dict[Block, GrowthFreeRegion], region_uses: _RegionUses
) -> dict[GrowthFreeRegion, Inst]:
    """Create a phi for each region that should receive the view through its join, and add to `region_uses`."""
    predecessors, frequencies = flow.dominators.predecessors, flow.frequencies
    stale_frequencies = _estimate_stale_frequencies(flow, final_regions, region_uses)
    phis: dict[GrowthFreeRegion, Inst] = {}
    worklist = list(region_uses)
    for region in worklist:
        join = region.first_block
        if region in phis or not region.starts_at_join:
            continue
        saved_reads = min(frequencies[join], sum(frequencies[use[0]] for use in region_uses[region]))
        if stale_frequencies[join] <= _MAX_STALE_SHARE * saved_reads:
            sources = list(predecessors[join])
            phis[region] = phi = Inst(VIEW_REFERENCE, Op.PHI, [ZERO] * len(sources), targets=sources)
            join.phis.append(phi)
            for index, source in enumerate(sources):
                region_uses.setdefault(final_regions[source], []).append((source, source.insts[-1], phi, index))
                worklist.append(final_regions[source])
    return phis


def _estimate_stale_frequencies(
    flow: ControlFlow, final_regions: dict[Block, GrowthFreeRegion], region_uses: _RegionUses
) -> dict[Block, float]:
    """For each block, how often the view would have to be read for it to be in a local on entry."""
    predecessors, frequencies, blocks = flow.dominators.predecessors, flow.frequencies, flow.function.blocks
    reading_blocks = {use[0] for region, uses in region_uses.items() for use in uses if final_regions[use[0]] is region}
    stale_shares = dict.fromkeys(blocks, 0.0)
    """The probability that the local is stale at the end of each block."""
    stale_frequencies: dict[Block, float] = {}
    for _ in range(2 if flow.loops.innermost_loop else 1):
        for block in blocks:
            sources = predecessors[block]
            stale_frequencies[block] = sum(stale_shares[source] * frequencies[source] for source in sources)
            region = final_regions[block]
            if block in reading_blocks:
                continue
            if region.first_block is block and not region.starts_at_join:
                stale_shares[block] = 1.0
            elif len(sources) == 1:
                stale_shares[block] = stale_shares[sources[0]]
            else:
                stale_shares[block] = min(stale_frequencies[block] / (frequencies[block] or 1), 1)
    return stale_frequencies
