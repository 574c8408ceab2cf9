"""Assign SSA values to JavaScript variables.

A live range is a set of program points, stored as the bits of an int. A phi and its arguments are coalesced wherever
their live ranges are disjoint, and every other value reuses the first variable of its role that is free.
"""

import attrs

from ll2js.analysis.control_flow import ControlFlow
from ll2js.emit.expression_trees import ExpressionTrees
from ll2js.emit.local_names import Role, get_role
from ll2js.ir.types import Type
from ll2js.ir.values import Block, Function, Inst, Param, Value


@attrs.define(eq=False)
class Local:
    type: Type
    live_range: int
    name_hint: str
    """A name from the IR, for readable output."""
    role: Role


def assign_locals(flow: ControlFlow, trees: ExpressionTrees) -> dict[Value, Local]:
    """The variable of each value that `trees` does not inline, in the function of `flow`.

    The most frequent copies are coalesced first.
    """
    function = flow.function
    live_ranges = _compute_live_ranges(function, trees, flow.dominators.predecessors)
    classes: dict[Value, list[Value]] = {value: [value] for value in live_ranges}
    copies = [
        (min(flow.frequencies[source], flow.frequencies[block]), phi, arg)
        for block in function.blocks
        for phi in block.phis
        for arg, source in zip(phi.args, phi.incoming_blocks, strict=True)
        if arg in live_ranges
    ]
    for _, phi, arg in sorted(copies, key=lambda copy: -copy[0]):
        larger, smaller = classes[phi], classes[arg]
        if larger is not smaller and not live_ranges[larger[0]] & live_ranges[smaller[0]]:
            if len(larger) < len(smaller):
                larger, smaller = smaller, larger
            live_ranges[larger[0]] |= live_ranges[smaller[0]]
            larger += smaller
            classes.update(dict.fromkeys(smaller, larger))

    assignment: dict[Value, Local] = {}
    pools: dict[tuple[Type, Role], list[Local]] = {}
    for value, members in classes.items():
        if value in assignment:
            continue
        role = get_role(value)
        live_range, pool = live_ranges[members[0]], pools.setdefault((value.type, role), [])
        for local in pool:
            if not local.live_range & live_range:
                local.live_range |= live_range
                break
        else:
            assert isinstance(value, Inst | Param)
            local = Local(value.type, live_range, value.name, role)
            pool.append(local)
        assignment.update(dict.fromkeys(members, local))
    return assignment


def _compute_live_ranges(
    function: Function, trees: ExpressionTrees, predecessors: dict[Block, list[Block]]
) -> dict[Value, int]:
    """A block has a point at its start and one after each statement. The copies for phis are between blocks."""
    starts: dict[Block, int] = {}
    ends: dict[Block, int] = {}
    definitions: dict[Value, tuple[Block, int]] = dict.fromkeys(function.params, (function.blocks[0], 0))
    last_uses: dict[Value, dict[Block, int]] = {}
    point = 0
    for block in function.blocks:
        starts[block] = point
        for phi in block.phis:
            definitions[phi] = (block, point)
        for root in trees.roots[block]:
            point += 1
            for leaf in trees.leaves[root]:
                last_uses.setdefault(leaf, {})[block] = point
            if trees.use_counts[root]:
                definitions[root] = (block, point)
        point = ends[block] = point + 1
    for block in function.blocks:
        for phi in block.phis:
            for arg, source in zip(phi.args, phi.incoming_blocks, strict=True):
                if arg in definitions:
                    last_uses.setdefault(arg, {})[source] = ends[source]

    live_ranges: dict[Value, int] = {}
    for value, (defining_block, first) in definitions.items():
        live_until = last_uses.get(value) or {defining_block: first + 1}
        worklist = [block for block in live_until if block is not defining_block]
        for block in worklist:
            for source in predecessors[block]:
                if source not in live_until and source is not defining_block:
                    worklist.append(source)
                live_until[source] = ends[source]
        live_range = 0
        for block, last in live_until.items():
            live_range |= (1 << last) - (1 << (first if block is defining_block else starts[block]))
        live_ranges[value] = live_range
    return live_ranges
