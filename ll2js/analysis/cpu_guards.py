"""Find the code that a program may only reach behind a test of the CPU's features.

This is a taint analysis from the results of the tests. It follows operands, calls, memory and control dependence, and
errs towards guarded: all memory whose address escapes is one location, and any indirect call may be a dispatch.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from ll2js.analysis.cfg import compute_cfg, compute_predecessors
from ll2js.analysis.dominators import DominatorTree
from ll2js.ir import references
from ll2js.ir.opcodes import CALLS, Op
from ll2js.ir.types import PTR, VOID
from ll2js.ir.values import Alias, Block, Function, Inst, Module, Variable

_TEST_SYMBOLS = "__cpu_model __cpu_features2 __aarch64_cpu_features getauxval __getauxval llvm.x86.xgetbv".split()
_ESCAPED_MEMORY = "escaped memory"

type Node = object
"""A value, a function's result, the content of a variable or alloca, or whether a block or a function runs."""


def find_unguarded_blocks(module: Module, assembly_tests: Iterable[Inst]) -> set[Block] | None:
    """The blocks of `module` that may run whatever its CPU tests answer, or None if it has no test.

    `assembly_tests` are the tests that are written in assembly.
    """
    sources: list[Node] = [*assembly_tests, *(module.globals[name] for name in _TEST_SYMBOLS if name in module.globals)]
    # An ifunc's resolver gets the features as an argument on AArch64.
    if not sources and not any(isinstance(symbol, Alias) and symbol.is_ifunc for symbol in module.globals.values()):
        return None
    guarded = _TaintGraph(module).find_guarded_blocks(sources)
    unguarded: set[Block] = set()
    functions = [symbol for symbol in module.exports.values() if isinstance(symbol, Function)]
    visited = set(functions)
    for function in functions:
        for block in function.blocks:
            if block not in guarded:
                unguarded.add(block)
                callees = {inst.args[0] for inst in block.insts if inst.op in CALLS}
                functions += (new_callees := {callee for callee in callees - visited if isinstance(callee, Function)})
                visited |= new_callees
    return unguarded


def _get_location(address: object) -> Node:
    while isinstance(address, Inst) and address.op is Op.GETELEMENTPTR:
        address = address.args[0]
    is_object = isinstance(address, Variable) or (isinstance(address, Inst) and address.op is Op.ALLOCA)
    return ("content", address) if is_object else _ESCAPED_MEMORY


def _compute_post_dominators(function: Function) -> dict[Block, Block]:
    """The immediate post-dominator of each block that has one: its immediate dominator in the reversed graph."""
    mirrors = {block: Block() for block in function.blocks}
    exit_block = Block()
    edges = {mirrors[block]: sources for block, sources in compute_predecessors(function.blocks).items()}
    edges[exit_block] = [block for block in function.blocks if not block.successors]
    for mirror, sources in edges.items():
        mirror.insts = [Inst(VOID, Op.BR, [], targets=[mirrors[source] for source in sources])]
    idom = DominatorTree(compute_cfg(Function(name="", result=VOID, blocks=[exit_block]))).idom
    originals = {mirror: block for block, mirror in mirrors.items()}
    return {block: originals[idom[mirror]] for block, mirror in mirrors.items() if idom.get(mirror) in originals}


class _TaintGraph:
    def __init__(self, module: Module) -> None:
        self.dependents: dict[Node, list[Node]] = defaultdict(list)
        self.branches: dict[Node, tuple[Function, Block]] = {}
        self.post_dominators: dict[Function, dict[Block, Block]] = {}
        for function in references.find_address_taken(module):
            self._add_edges([("result", function)], [_ESCAPED_MEMORY])
            self._add_edges([_ESCAPED_MEMORY], function.params)
        for symbol in module.globals.values():
            if isinstance(symbol, Variable) and symbol.initializer:
                self._mark_escaping(references.find_symbols([symbol.initializer]))
            elif isinstance(symbol, Function) and not symbol.is_library:
                for block in symbol.blocks:
                    self.branches[block.insts[-1]] = symbol, block
                    for inst in (*block.phis, *block.insts):
                        self._add_instruction(symbol, block, inst)

    def _add_edges(self, sources: Iterable[Node], targets: Iterable[Node]) -> None:
        targets = list(targets)
        for source in sources:
            self.dependents[source] += targets

    def _mark_escaping(self, addresses: Iterable[object]) -> None:
        for location in map(_get_location, addresses):
            if location != _ESCAPED_MEMORY:
                self._add_edges([location], [_ESCAPED_MEMORY])
                self._add_edges([_ESCAPED_MEMORY], [location])

    def _add_instruction(self, function: Function, block: Block, inst: Inst) -> None:
        self._add_edges([*inst.args, *references.find_symbols(inst.args)], [inst])
        control = [block, ("call", function)]
        match inst.op, inst.args:
            case Op.LOAD, [address]:
                self._add_edges([_get_location(address)], [inst])
            case Op.STORE, [value, address]:
                self._add_edges([inst, *control], [_get_location(address)])
                self._mark_escaping([value])
            case Op.RET, _:
                self._add_edges([inst, block], [("result", function)])
                self._mark_escaping(inst.args)
            case Op.GETELEMENTPTR, _:
                pass
            case op, [Function(blocks=[_, *_], is_library=False) as callee, *args] if op in CALLS:
                self._add_edges(control, [("call", callee)])
                self._add_edges([("result", callee)], [inst])
                for arg, param in zip(args, callee.params, strict=False):
                    self._add_edges([arg], [param])
                self._mark_escaping(args)
            case op, args:
                self._mark_escaping(args)
                operands = args[1:] if op in CALLS and isinstance(args[0], Function) else args
                if op.has_side_effects and any(operand.type is PTR for operand in operands):
                    self._add_edges([inst, *control], [_ESCAPED_MEMORY])
                    self._add_edges([_ESCAPED_MEMORY], [inst])

    def find_guarded_blocks(self, sources: list[Node]) -> set[Block]:
        """The blocks whose execution, within their function, may depend on `sources`."""
        tainted, worklist = set(sources), list(sources)
        for node in worklist:
            dependents = {*self.dependents.get(node, ()), *self._find_controlled_nodes(node)} - tainted
            tainted |= dependents
            worklist += dependents
        return {node for node in tainted if isinstance(node, Block)}

    def _find_controlled_nodes(self, node: Node) -> Iterator[Node]:
        """If `node` is a branch, the blocks before its paths join, and the phis that tell the paths apart."""
        if node not in self.branches:
            return
        function, source = self.branches[node]
        if source.insts[-1].op is Op.INVOKE:
            return
        if function not in self.post_dominators:
            self.post_dominators[function] = _compute_post_dominators(function)
        join = self.post_dominators[function].get(source)
        visited, worklist = set(source.successors), list(source.successors)
        for block in worklist:
            yield from block.phis
            if block is not join:
                yield block
                worklist += set(block.successors) - visited
                visited.update(block.successors)
