"""Route edges into a set of blocks through one block that switches on the edge's original target."""

from collections import Counter
from collections.abc import Hashable, Mapping
from itertools import islice

from ll2js.ir.metadata import InstMetadata
from ll2js.ir.opcodes import Op
from ll2js.ir.types import I32, VOID, Type
from ll2js.ir.values import Block, Const, Function, Inst, Undef, Value
from ll2js.ir.word_builder import word_const

_MAX_TRACED_PHIS = 32


def insert_dispatch_block(function: Function, routed_sources: Mapping[Block, list[Block]], hot_count: int = 0) -> None:
    """Route the edges from the values of `routed_sources` to its keys, the entries, through a new block of `function`.

    No entry may dominate another. The first `hot_count` entries are tested before the switch.
    """
    dispatch = Block("dispatch")
    function.blocks.append(dispatch)
    selector = Inst(I32, Op.PHI, [], targets=[], name="label")
    branching_blocks = _emit_selection(function, dispatch, selector, list(routed_sources), hot_count)
    variables = _identify_variables(routed_sources)
    shared_phis: dict[Hashable, Inst] = {}
    edge_values: list[dict[Inst, Value]] = []
    edge_blocks: dict[Block, dict[Block, Block]] = {}
    for label, (entry, sources) in enumerate(routed_sources.items()):
        values_by_source: dict[Block, dict[Inst, Value]] = {source: {} for source in sources}
        phi_counts: Counter[Type] = Counter()
        for phi in entry.phis:
            phi_counts[phi.type] += phi not in variables
            key = variables.get(phi) or (phi.type, phi_counts[phi.type])
            shared_phi = shared_phis.setdefault(key, Inst(phi.type, Op.PHI, []))
            incoming = dict(zip(phi.incoming_blocks, phi.args, strict=True))
            for source in sources:
                values_by_source[source][shared_phi] = incoming.pop(source)
            incoming[branching_blocks[label]] = shared_phi
            phi.args, phi.incoming_blocks = list(incoming.values()), list(incoming)
        for source, values in values_by_source.items():
            edge_block = Block(insts=[Inst(VOID, Op.BR, [], targets=[dispatch])])
            edge_blocks.setdefault(source, {})[entry] = edge_block
            selector.args.append(word_const(label))
            selector.incoming_blocks.append(edge_block)
            edge_values.append(values)
    for source, redirected in edge_blocks.items():
        source.insts[-1].targets = [redirected.get(target, target) for target in source.successors]
    function.blocks += selector.incoming_blocks
    for shared_phi in shared_phis.values():
        shared_phi.args = [values.get(shared_phi) or Undef(shared_phi.type) for values in edge_values]
        shared_phi.incoming_blocks = list(selector.incoming_blocks)
    dispatch.phis = [selector, *shared_phis.values()]


def _emit_selection(
    function: Function, block: Block, selector: Inst, entries: list[Block], hot_count: int
) -> list[Block]:
    """From `block`, branch to the one of `entries` that `selector` numbers. Returns each one's predecessor."""
    sources = []
    for label, entry in enumerate(entries[: min(hot_count, len(entries) - 1)]):
        rest = Block()
        function.blocks.append(rest)
        is_selected = Inst(I32, Op.EQ, [selector, word_const(label)], possibly_set_bits=1)
        weights = InstMetadata(branch_weights=(1, hot_count - 1 - label))
        block.insts = [is_selected, Inst(VOID, Op.BR, [is_selected], targets=[entry, rest], metadata=weights)]
        sources.append(block)
        block = rest
    labels = list(range(len(sources) + 1, len(entries)))
    targets = entries[len(sources) :]
    jump = Inst(VOID, Op.BR, [], targets=targets)
    block.insts = [Inst(VOID, Op.SWITCH, [selector], labels, targets) if labels else jump]
    return sources + [block] * len(targets)


def _identify_variables(routed_sources: Mapping[Block, list[Block]]) -> dict[Value, Value]:
    """For the phis of different entries that stand for one variable, the value that a common source gives them all.

    If those share a phi in the dispatch block, they can share a local too.
    """
    ((common_source, _),) = Counter(source for sources in routed_sources.values() for source in sources).most_common(1)
    phis_by_value: dict[Value, dict[Block, Inst]] = {}
    for entry, sources in routed_sources.items():
        for phi in entry.phis if common_source in sources else ():
            value = phi.args[phi.incoming_blocks.index(common_source)]
            if not isinstance(value, Const | Undef):
                phis_by_value.setdefault(value, {}).setdefault(entry, phi)
    variables: dict[Value, Value] = {
        phi: value for value, phis in phis_by_value.items() if len(phis) > 1 for phi in phis.values()
    }
    for entry in routed_sources if variables else ():
        taken = {variables.get(phi) for phi in entry.phis}
        for phi in entry.phis:
            if phi not in variables and (variable := _trace_variable(phi, variables)) and variable not in taken:
                variables[phi] = variable
                taken.add(variable)
    return variables


def _trace_variable(phi: Inst, variables: Mapping[Value, Value]) -> Value | None:
    """The one of `variables` of the nearest phi whose value `phi` receives."""
    worklist = [phi]
    for current in islice(worklist, _MAX_TRACED_PHIS):
        if current in variables:
            return variables[current]
        worklist += (arg for arg in current.args if type(arg) is Inst and arg.op is Op.PHI and arg not in worklist)
    return None
