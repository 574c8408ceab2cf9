"""In a program with threads, let other threads run in each loop that may be waiting for one.

    loop:                                     loop:
      %done = load atomic i32, ptr %p    =>     if this is not the first iteration: call @__ll2js_yield_thread()
      br (%done == 0), %loop, %exit             %done = load atomic i32, ptr %p ...

A loop may be waiting if it or a callee reads an atomic or volatile value, which the library's locks do, and it does not
count or walk a list to its end. One that can make no progress by itself yields at once. Any other calls
`__ll2js_poll_threads` every few iterations. Counting iterations, and not time, keeps scheduling deterministic.
"""

from collections.abc import Iterable, Iterator

from ll2js import abi
from ll2js.analysis.call_graph import CallGraph, Node, get_call_target
from ll2js.analysis.dominators import DominatorTree
from ll2js.analysis.loops import find_loop_blocks
from ll2js.analysis.queries import is_guard_variable
from ll2js.ir.builder import Builder
from ll2js.ir.flags import Flag
from ll2js.ir.metadata import InstMetadata
from ll2js.ir.opcodes import CALLS, CASTS, Op
from ll2js.ir.types import I32, VOID
from ll2js.ir.values import Block, Const, Function, InlineAsm, Inst, Module, Value, const
from ll2js.options import Options
from ll2js.transform.block_order import sort_blocks
from ll2js.transform.rewrite import retarget_phis

_ITERATIONS_PER_POLL = 32
_POLLED_IMPORTS = (
    abi.SUSPEND_THREAD,
    *"__wasi_clock_time_get emscripten_get_now __ll2js_path_access __ll2js_path_open __ll2js_path_stat".split(),
)
"""A loop around one of these may be waiting for an event, the time or a file."""
_STEP_OPCODES = CASTS | {Op.ADD, Op.SUB, Op.GETELEMENTPTR, Op.LOAD}
_IDEMPOTENT_UPDATES = ("xchg", "or", "and")


def run(module: Module, options: Options) -> None:
    yield_hook, poll_hook = map(module.globals.get, (abi.YIELD_THREAD, abi.POLL_THREADS))
    # The exports only keep the hooks in the program until here, so a later run of the stage finds them gone.
    has_run = abi.START_THREAD in module.exports and abi.POLL_THREADS not in module.exports
    if has_run or not (yield_hook and poll_hook):
        return
    module.exports = {name: symbol for name, symbol in module.exports.items() if symbol not in (yield_hook, poll_hook)}
    shared_reads = {function: _find_shared_reads(function) for function in module.get_definitions()}
    seeds: list[Node] = [function for function, reads in shared_reads.items() if reads]
    seeds += filter(None, map(module.globals.get, _POLLED_IMPORTS))
    readers = CallGraph(module).find_transitive_callers(seeds)
    for function, reads in shared_reads.items():
        if function.is_library:
            continue
        calls = (inst for inst in function.iterate_instructions() if inst.op in CALLS and not _calls_guard(inst))
        reads.update(call for call in calls if get_call_target(call) in readers)
        for header, back_edges, is_spinning in list(_find_waiting_loops(function, reads)):
            hook = yield_hook if is_spinning else poll_hook
            _insert_hook(Builder(module, function, header), back_edges, hook, is_spinning)


def _calls_guard(call: Inst) -> bool:
    return type(callee := call.args[0]) is Function and callee.name.startswith("__cxa_guard_")


def _find_shared_reads(function: Function) -> set[Inst]:
    """The atomic and volatile reads of `function` whose results it uses, and its fences, which make it read again."""
    fences = {inst for inst in function.iterate_instructions() if inst.op is Op.FENCE and not function.is_library}
    reads = {
        inst
        for inst in function.iterate_instructions()
        if inst.op in (Op.ATOMICRMW, Op.CMPXCHG)
        or (inst.op is Op.LOAD and (Flag.ATOMIC in inst.flags or Flag.VOLATILE in inst.flags))
        if not is_guard_variable(inst.args[0])
    }
    return fences | (reads and reads.intersection(function.iterate_operands()))


def _find_waiting_loops(function: Function, reads: set[Inst]) -> Iterator[tuple[Block, list[Inst], bool]]:
    """Each loop that may wait on `reads`: its header, the terminators of its latches, and whether it only spins."""
    tree = DominatorTree(sort_blocks(function))
    for header, sources in tree.predecessors.items():
        latches = [source for source in sources if tree.rpo_index[source] >= tree.rpo_index[header]]
        if not latches:
            continue
        if not all(tree.dominates(header, latch) for latch in latches):
            # A cycle with several entries has no block in which to count.
            if reads:
                yield header, [], False
            continue
        loop = _Loop(tree, header, latches)
        if not loop.exits or (not reads.isdisjoint(loop.insts) and not loop.is_bounded(reads)):
            yield header, [latch.insts[-1] for latch in latches], loop.is_spinning()


class _Loop:
    def __init__(self, tree: DominatorTree, header: Block, latches: list[Block]) -> None:
        self._tree, self._header, self._latches = tree, header, latches
        blocks = find_loop_blocks(tree, header)
        self.insts = {inst for block in blocks for inst in (*block.phis, *block.insts)}
        self.exits = [
            block for block in blocks if block.insts[-1].op is not Op.INVOKE and not blocks.issuperset(block.successors)
        ]

    def is_spinning(self) -> bool:
        """Whether each iteration repeats the previous one until another thread writes."""
        return not self._header.phis and not any(map(_may_make_progress, self.insts))

    def is_bounded(self, reads: set[Inst]) -> bool:
        """Whether each iteration compares an induction variable, and no exit depends on one of `reads`."""
        conditions = [value for block in self.exits for value in block.insts[-1].args[:1]]
        return reads.isdisjoint(self._find_operands(conditions)) and any(map(self._is_counting_exit, self.exits))

    def _is_counting_exit(self, block: Block) -> bool:
        match block.insts[-1].args:
            case [Inst(op=Op.ICMP, args=operands)] if all(self._tree.dominates(block, end) for end in self._latches):
                # LLVM usually compares the variable's next value.
                return any(self._is_induction_variable(_strip_steps(operand)) for operand in operands)
        return False

    def _find_operands(self, values: Iterable[Value]) -> set[Inst]:
        """The instructions of the loop from which `values` are computed."""
        found: set[Inst] = set()
        worklist = list(values)
        for value in worklist:
            if type(value) is Inst and value in self.insts and value not in found:
                found.add(value)
                worklist += value.args
        return found

    def _is_induction_variable(self, phi: Value) -> bool:
        """Whether each iteration adds a constant to `phi`, or replaces it by a pointer that it points to."""
        if not isinstance(phi, Inst) or phi not in self._header.phis:
            return False
        steps = {arg for arg, source in zip(phi.args, phi.incoming_blocks, strict=True) if source in self._latches}
        return phi not in steps and all(_strip_steps(step) is phi for step in steps)


def _strip_steps(value: Value) -> Value:
    """The value from which `value` is computed by casts, constant offsets and loads."""
    while type(value) is Inst and value.op in _STEP_OPCODES and all(type(arg) is Const for arg in value.args[1:]):
        value = value.args[0]
    return value


def _may_make_progress(inst: Inst) -> bool:
    if inst.op not in CALLS:
        return inst.op is Op.STORE or (inst.op is Op.ATOMICRMW and inst.atomic_operation not in _IDEMPOTENT_UPDATES)
    # Assembly and intrinsics without operands are hints, such as x86's `pause`.
    callee = inst.args[0]
    return not (type(callee) is InlineAsm or (type(callee) is Function and callee.intrinsic and not callee.params))


def _insert_hook(builder: Builder, back_edges: list[Inst], hook: Value, is_spinning: bool) -> None:
    """Call `hook` at the start of the block of `builder`, a loop header that the terminators `back_edges` jump to."""
    header = builder.block
    kept_count = header.insts[0].op is Op.LANDINGPAD
    body = builder.new_block()
    header.insts, body.insts = header.insts[:kept_count], header.insts[kept_count:]
    for successor in dict.fromkeys(body.successors):
        retarget_phis(successor, header, body)
    if back_edges:
        # The count is that of the iterations that remain before the next call.
        period = 1 if is_spinning else _ITERATIONS_PER_POLL
        count, call_block = builder.phi(I32), builder.new_block("yield")
        decremented = builder.emit_binary(Op.ADD, count, -1)
        builder.branch(builder.icmp(Op.SLT, decremented, 0), call_block, body)
        header.insts[-1].metadata = InstMetadata(branch_weights=(1, period))
        builder.block = body
        next_count = builder.phi(I32, [(decremented, header), (const(I32, period - 1), call_block)])
        for block in builder.function.blocks:
            if block not in (header, call_block) and header in block.successors:
                count.args.append(next_count if block.insts[-1] in back_edges else const(I32, period))
                count.incoming_blocks.append(block)
        builder.block = call_block
    builder.call(hook, VOID)
    builder.jump(body)
