"""Inline the calls that are expected to save most for their size, across the whole program.

    for (...) x = f(p);   =>   for (...) { the body of f }

In an interpreter a call also costs the callee's reads of the views and checks of its pointers. LLVM has already inlined
what pays natively, but only within each file.
"""

from collections import Counter
from typing import NamedTuple

from ll2js.analysis.block_frequency import TRIP_COUNT, estimate_block_frequencies
from ll2js.analysis.dominators import DominatorTree
from ll2js.analysis.loops import LoopInfo
from ll2js.analysis.queries import get_intrinsic
from ll2js.analysis.scc import find_strongly_connected_components
from ll2js.ir.opcodes import Op
from ll2js.ir.symbol_names import STACK_INTRINSICS, Namespace
from ll2js.ir.values import Block, Function, Inst, Module, Value
from ll2js.options import Options
from ll2js.transform.block_order import sort_blocks
from ll2js.transform.inliner import inline_call_sites

_MAX_CALLEE_SIZE, _MAX_CALLER_SIZE, _CALL_SIZE = 200, 2500, 4
"""In instructions."""
_MAX_GROWTH, _MIN_BUDGET, _MAX_BUDGET = 0.05, 500, 2500
"""The instructions that may be added. In a large program most calls are cold, and more code only delays loading."""
_LOOP_WEIGHT, _MAX_LOOP_DEPTH = 8, 2
_MIN_WEIGHT = 0.2
_EXCLUDED_ATTRIBUTES = frozenset(("noinline", "noreturn", "cold"))


class _CallSite(NamedTuple):
    caller: Function
    call: Inst
    callee: Function
    weight: float


def run(module: Module, options: Options) -> None:
    if options.checked:  # Its reports name the function that failed.
        return
    calls = {function: _find_calls(function) for function in module.get_definitions()}
    callees = {caller: [_get_callee(call) for call in found] for caller, found in calls.items()}
    use_counts: Counter[Value] = Counter(callee for found in callees.values() for callee in found)
    use_counts.update(module.exports.values())
    use_counts.update(function for table in module.tables for function in table.functions)
    sizes = {function: sum(len(block.insts) for block in function.blocks) for function in calls}
    ranks = {
        function: rank
        for rank, component in enumerate(find_strongly_connected_components(callees))
        for function in component
    }
    inlinable = {callee for callee in calls if sizes[callee] <= _MAX_CALLEE_SIZE and _can_inline(callee)}
    candidates: list[_CallSite] = []
    for caller, found in calls.items():
        if sizes[caller] < _MAX_CALLER_SIZE:
            candidates += _weigh_calls(
                caller,
                {
                    call: block
                    for call, block in found.items()
                    # A section can vouch for the alignment of its accesses.
                    if (callee := _get_callee(call)) in inlinable and callee.section == caller.section
                    if ranks[callee] != ranks[caller]
                },
            )

    # A function with few callers is more often hot at each of them.
    candidates.sort(
        key=lambda site: (
            (_estimate_growth(site, sizes, use_counts) + _CALL_SIZE) * use_counts[site.callee] ** 0.5 / site.weight
        )
    )
    budget = min(max(_MIN_BUDGET, _MAX_GROWTH * sum(sizes.values())), _MAX_BUDGET)
    sites = _select_sites(candidates, sizes, use_counts, budget)
    # Callees are expanded before their callers, so some have grown by the time that they are copied.
    sites = _select_sites(sorted(sites, key=lambda site: ranks[site.caller]), sizes, use_counts, 2 * budget)

    selected_calls: dict[Function, set[Inst]] = {}
    for site in sites:
        selected_calls.setdefault(site.caller, set()).add(site.call)
    for caller, selected in selected_calls.items():
        inline_call_sites(module, caller, selected)
    for callee, count in Counter(site.callee for site in sites).items():
        if count == use_counts[callee] and callee.namespace is not Namespace.INTERNAL:
            del module.globals[callee.name]


def _estimate_growth(site: _CallSite, sizes: dict[Function, int], use_counts: Counter[Value]) -> int:
    return 0 if use_counts[site.callee] == 1 else max(0, sizes[site.callee] - _CALL_SIZE)


def _select_sites(
    sites: list[_CallSite], initial_sizes: dict[Function, int], use_counts: Counter[Value], budget: float
) -> list[_CallSite]:
    """Those of `sites`, in order, that fit `budget` and the size limits as the callers grow from `initial_sizes`."""
    sizes = dict(initial_sizes)
    selected = []
    for site in sites:
        growth, size = _estimate_growth(site, sizes, use_counts), sizes[site.caller] + sizes[site.callee]
        if growth <= budget and sizes[site.callee] <= _MAX_CALLEE_SIZE and size <= _MAX_CALLER_SIZE:
            budget -= growth
            sizes[site.caller] = size
            selected.append(site)
    return selected


def _find_calls(function: Function) -> dict[Inst, Block]:
    """The direct calls of definitions in `function`, each with its block."""
    return {
        inst: block
        for block in function.blocks
        for inst in block.insts
        if inst.op is Op.CALL and _get_callee(inst).blocks
    }


def _get_callee(call: Inst) -> Function:
    callee = call.args[0]
    assert type(callee) is Function
    return callee


def _can_inline(function: Function) -> bool:
    """A stack frame would stay allocated while the caller runs, and a saved frame is resumed through its function."""
    if function.may_suspend or function.frame_identifier or not _EXCLUDED_ATTRIBUTES.isdisjoint(function.attributes):
        return False
    return not any(
        inst.op is Op.ALLOCA or get_intrinsic(inst) in STACK_INTRINSICS for inst in function.iterate_instructions()
    )


def _weigh_calls(caller: Function, calls: dict[Inst, Block]) -> list[_CallSite]:
    """Those of `calls` in `caller` that are not cold. Loops count for more than branches, whose estimates are poor."""
    if not calls:
        return []
    loops = LoopInfo(DominatorTree(sort_blocks(caller)))
    frequencies = estimate_block_frequencies(caller, loops)
    sites = []
    for call, block in calls.items():
        if block in frequencies and block.insts[-1].op is not Op.UNREACHABLE:
            depth = loops.depth[block]
            probability = frequencies[block] * TRIP_COUNT**-depth
            weight = probability**0.25 * _LOOP_WEIGHT ** min(depth, _MAX_LOOP_DEPTH)
            if weight >= _MIN_WEIGHT:
                sites.append(_CallSite(caller, call, _get_callee(call), weight))
    return sites
