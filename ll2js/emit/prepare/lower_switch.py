"""Lower a large switch to a binary search that ends in small switches.

V8's asm.js compiler and QuickJS test a switch's cases in sequence, and the other engines do so for sparse cases.

    switch %x [0 .. 15]   =>   br (slt %x, 8), (switch %x [0 .. 7]), (switch %x [8 .. 15])
"""

from itertools import groupby
from typing import NamedTuple

from ll2js.ir.constant_folding import to_signed
from ll2js.ir.flags import Flag
from ll2js.ir.opcodes import Op
from ll2js.ir.types import VOID
from ll2js.ir.values import Block, Function, Inst, Module, Value
from ll2js.ir.word_builder import SIGN_BIT, WORD_MASK, WordBuilder, simplify_condition
from ll2js.options import Options

_MAX_LEAF_CASES = 12
_MIN_LEAF_CLUSTERS = 4
_MAX_LEAF_SPAN = 1000
"""SpiderMonkey makes a jump table of every asm.js switch, and rejects one that spans over a million values."""


class _Cluster(NamedTuple):
    """Consecutive cases with one target."""

    first: int
    last: int
    target: Block


def run(module: Module, function: Function, options: Options) -> None:
    origins: dict[Block, Block] = {}
    for block in list(function.blocks):
        if block.insts[-1].op is Op.SWITCH:
            origins.update(dict.fromkeys(_SwitchLowering(function, block).blocks, block))
    sources: dict[Block, dict[Block, dict[Block, None]]] = {}
    for block, origin in origins.items():
        for target in block.successors:
            sources.setdefault(target, {}).setdefault(origin, {})[block] = None
    for target, by_origin in sources.items():
        for phi in target.phis:
            edges = zip(phi.args, phi.incoming_blocks, strict=True)
            incoming = [(arg, block) for arg, origin in edges for block in by_origin.get(origin, (origin,))]
            phi.args, phi.incoming_blocks = [arg for arg, _ in incoming], [block for _, block in incoming]


def _find_clusters(switch: Inst) -> list[_Cluster]:
    """The search assumes that every case is within the value's range, so impossible cases are left out."""
    impossible_bits = ~switch.args[0].possibly_set_bits
    edges = zip(switch.cases, switch.targets[1:], strict=True)
    cases = sorted((to_signed(case, 32), target) for case, target in edges if not case & impossible_bits)
    clusters = []
    for (_, target), group in groupby(enumerate(cases), lambda item: (item[1][0] - item[0], item[1][1])):
        numbers = [number for _, (number, _) in group]
        if target is not switch.targets[0]:
            clusters.append(_Cluster(numbers[0], numbers[-1], target))
    return clusters


class _SwitchLowering:
    def __init__(self, function: Function, block: Block) -> None:
        switch = block.insts.pop()
        self.function, self.value, self.default = function, switch.args[0], switch.targets[0]
        self.builder = WordBuilder()
        self.builder.location = switch.location
        self.blocks = [block]
        bits = self.value.possibly_set_bits
        self.emit_search(block, _find_clusters(switch), *((-SIGN_BIT, SIGN_BIT - 1) if bits & SIGN_BIT else (0, bits)))
        for step in self.blocks:
            step.insts[-1].flags = (Flag.SWITCH_SEARCH,)

    def get_subtree(self, clusters: list[_Cluster], low: int, high: int) -> Block:
        """The block that selects among `clusters` for a value from `low` to `high`."""
        if not clusters:
            return self.default
        if clusters[0][:2] == (low, high):
            return clusters[0].target
        block = Block()
        self.blocks.append(block)
        self.function.blocks.append(block)
        self.emit_search(block, clusters, low, high)
        return block

    def emit_search(self, block: Block, clusters: list[_Cluster], low: int, high: int) -> None:
        builder, value = self.builder, self.value
        case_count = sum(last - first + 1 for first, last, _ in clusters)
        insts = builder.start_block()
        if not clusters:
            block.insts.append(Inst(VOID, Op.BR, [], targets=[self.default]))
        elif len(clusters) < _MIN_LEAF_CLUSTERS:
            first, last, target = clusters[0]
            if first == last:
                is_inside = builder.fold_binary(Op.EQ, value, first)
            elif first == low:
                is_inside = builder.fold_binary(Op.SLE, value, last)
            elif last == high:
                is_inside = builder.fold_binary(Op.SGE, value, first)
            else:
                is_inside = builder.fold_binary(Op.ULE, builder.fold_binary(Op.ADD, value, -first), last - first)
            rest = self.get_subtree(clusters[1:], last + 1 if first == low else low, high)
            self.emit_branch(block, insts, is_inside, target, rest)
        elif case_count <= _MAX_LEAF_CASES and clusters[-1].last - clusters[0].first < _MAX_LEAF_SPAN:
            cases = [(case & WORD_MASK, target) for first, last, target in clusters for case in range(first, last + 1)]
            default = cases.pop()[1] if case_count == high - low + 1 else self.default
            switch = builder.emit(Op.SWITCH, VOID, value, aux=[case for case, _ in cases])
            switch.targets = [default, *(target for _, target in cases)]
            block.insts += insts
        else:
            # Both sides get full leaves, since an engine makes a jump table only of six cases or more.
            leaf_count = max(2, -(-len(clusters) // _MAX_LEAF_CASES))
            middle = len(clusters) * (leaf_count // 2) // leaf_count
            pivot = clusters[middle].first
            is_below = builder.fold_binary(Op.SLT, value, pivot)
            lower = self.get_subtree(clusters[:middle], low, pivot - 1)
            self.emit_branch(block, insts, is_below, lower, self.get_subtree(clusters[middle:], pivot, high))

    def emit_branch(self, block: Block, insts: list[Inst], condition: Value, if_true: Block, if_false: Block) -> None:
        condition, is_inverted = simplify_condition(condition)
        targets = [if_false, if_true] if is_inverted else [if_true, if_false]
        block.insts += [*insts, Inst(VOID, Op.BR, [condition], targets=targets, location=self.builder.location)]
