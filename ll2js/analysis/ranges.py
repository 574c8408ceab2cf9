"""Signed intervals of the words of a function in structured form.

The facts come from arithmetic, from `!range` metadata, from the conditions of dominating branches, and from heap
accesses: a program that accesses an address outside the heap has no defined result. `nsw` is never evidence, since
real programs overflow and wrap natively.

The blocks are visited once, in a preorder of the dominator tree. Each induction variable starts with an assumed
interval, which is checked on its back edges. If an assumption fails, it is weakened and the function is visited again.
"""

from collections.abc import Callable

from ll2js import abi
from ll2js.analysis.control_flow import ControlFlow
from ll2js.ir.constant_folding import to_signed
from ll2js.ir.flags import Flag
from ll2js.ir.opcodes import INTEGER_PREDICATES, INVERTED, SWAPPED, TO_SIGNED, Op
from ll2js.ir.types import I32
from ll2js.ir.values import Block, Const, Function, Inst, Value
from ll2js.ir.word_builder import SIGN_BIT, get_covering_mask

Interval = tuple[int, int]
"""The least and the greatest value."""

INT_MIN, INT_MAX = -SIGN_BIT, SIGN_BIT - 1
FULL: Interval = (INT_MIN, INT_MAX)
_ADDRESSES: Interval = (abi.NULL_GUARD, abi.MAX_MEMORY)
_MAX_ROUNDS = 3
_MAX_SEARCHED_BLOCKS = 8


def fits_word(interval: Interval) -> bool:
    return interval[0] >= INT_MIN and interval[1] <= INT_MAX


def compute_exact_interval(op: Op, left: Interval, right: Interval) -> Interval:
    """The interval of the sum, difference or product `op` of `left` and `right`, before it wraps."""
    if op is Op.ADD:
        return left[0] + right[0], left[1] + right[1]
    if op is Op.SUB:
        return left[0] - right[1], left[1] - right[0]
    products = (left[0] * right[0], left[0] * right[1], left[1] * right[0], left[1] * right[1])
    return min(products), max(products)


def is_bounded_offset(inst: Inst, offset: Interval) -> bool:
    """Whether `inst` adds `offset` to a pointer within its object, which ends too far below 2^31 to overflow."""
    return (
        Flag.INBOUNDS in inst.flags
        and inst.op is Op.ADD
        and offset[0] > -abi.HEAP_MARGIN
        and offset[1] < abi.HEAP_MARGIN
    )


def compute_operand_ranges(function: Function, flow: ControlFlow) -> dict[Inst, tuple[Interval, Interval]]:
    """The intervals of both operands of each integer operation and comparison of `function`, where it executes.

    A conversion to a float has its operand's interval twice. `flow` describes `function`.
    """
    failure_counts: dict[Inst, int] = {}
    for _ in range(_MAX_ROUNDS):
        analysis = _RangeAnalysis(flow, failure_counts)
        analysis.visit_function(function)
        if not analysis.failed_phis:
            return analysis.operand_ranges
        for phi in analysis.failed_phis:
            failure_counts[phi] = failure_counts.get(phi, 0) + 1
    analysis = _RangeAnalysis(flow, None)
    analysis.visit_function(function)
    return analysis.operand_ranges


def _make_wrapping_transfer(op: Op) -> Callable[[Interval, Interval], Interval]:
    def transfer(left: Interval, right: Interval) -> Interval:
        exact = compute_exact_interval(op, left, right)
        return exact if exact[0] >= INT_MIN and exact[1] <= INT_MAX else FULL

    return transfer


def _transfer_and(left: Interval, right: Interval) -> Interval:
    if left[0] >= 0:
        return 0, min(left[1], right[1]) if right[0] >= 0 else left[1]
    return (0, right[1]) if right[0] >= 0 else FULL


def _transfer_or(left: Interval, right: Interval) -> Interval:
    limit = get_covering_mask(max(left[1], right[1], ~left[0], ~right[0], 0))
    return 0 if left[0] >= 0 and right[0] >= 0 else ~limit, limit


def _transfer_shl(left: Interval, right: Interval) -> Interval:
    if right[0] < 0 or right[1] > 31:
        return FULL
    exact = compute_exact_interval(Op.MUL, left, (1 << right[0], 1 << right[1]))
    return exact if fits_word(exact) else FULL


def _transfer_ashr(left: Interval, right: Interval) -> Interval:
    least, most = right if right[0] >= 0 and right[1] <= 31 else (0, 31)
    return min(left[0] >> least, left[0] >> most), max(left[1] >> least, left[1] >> most)


def _transfer_lshr(left: Interval, right: Interval) -> Interval:
    if left[0] >= 0:
        return _transfer_ashr(left, right)
    return (0, 0xFFFFFFFF >> right[0]) if right[0] > 0 and right[1] <= 31 else FULL


def _transfer_udiv(left: Interval, right: Interval) -> Interval:
    if left[0] >= 0:
        return 0, left[1] // max(right[0], 1)
    return (0, 0xFFFFFFFF // right[0]) if right[0] > 1 else FULL


def _transfer_urem(left: Interval, right: Interval) -> Interval:
    return _transfer_and(left, (0, max(right[1] - 1, 0)) if right[0] >= 0 else FULL)


def _transfer_sdiv(left: Interval, right: Interval) -> Interval:
    return (min(left[0] // right[0], 0), max(left[1] // right[0], 0)) if right[0] > 0 else FULL


def _transfer_srem(left: Interval, right: Interval) -> Interval:
    limit = max(-right[0], right[1], 1) - 1
    return 0 if left[0] >= 0 else -limit, limit


_TRANSFERS: dict[Op, Callable[[Interval, Interval], Interval]] = {
    **{op: _make_wrapping_transfer(op) for op in (Op.ADD, Op.SUB, Op.MUL)},
    **dict.fromkeys(INTEGER_PREDICATES, lambda left, right: (0, 1)),
    Op.AND: _transfer_and,
    Op.OR: _transfer_or,
    Op.XOR: _transfer_or,
    Op.SHL: _transfer_shl,
    Op.ASHR: _transfer_ashr,
    Op.LSHR: _transfer_lshr,
    Op.UDIV: _transfer_udiv,
    Op.UREM: _transfer_urem,
    Op.SDIV: _transfer_sdiv,
    Op.SREM: _transfer_srem,
}


def _solve_comparison(op: Op, left: Interval, right: Interval) -> Interval:
    """An interval that contains every value of `left` for which `op` holds against some value of `right`."""
    if op is Op.EQ:
        return right
    if op is Op.NE:
        is_constant = right[0] == right[1]
        return left[0] + (is_constant and left[0] == right[0]), left[1] - (is_constant and left[1] == right[0])
    if op in TO_SIGNED:
        if op is Op.ULT or op is Op.ULE:
            if right[0] >= 0:
                return 0, right[1] - (op is Op.ULT)
            return FULL
        if left[0] < 0:
            return FULL
        # `right` is at most `left`, so it is not negative either.
        return max(right[0], 0) + (op is Op.UGT), INT_MAX
    if op is Op.SLT or op is Op.SLE:
        return INT_MIN, right[1] - (op is Op.SLT)
    return right[0] + (op is Op.SGT), INT_MAX


def _match_step(phi: Inst, value: Value) -> int | None:
    """The constant that `value` adds to `phi`."""
    if type(value) is Inst and value.op is Op.ADD and value.args[0] is phi and type(step := value.args[1]) is Const:
        return step.signed
    return None


class _RangeAnalysis:
    def __init__(self, flow: ControlFlow, failure_counts: dict[Inst, int] | None) -> None:
        self.flow, self.failure_counts = flow, failure_counts
        self.operand_ranges: dict[Inst, tuple[Interval, Interval]] = {}
        self.failed_phis: dict[Inst, None] = {}
        self.intervals: dict[Value, Interval] = {}
        """What holds at the instruction that is being visited."""
        self.undo_log: list[tuple[Value, Interval]] = []
        self.incoming: dict[Inst, Interval] = {}
        """For each phi, the union over the forward edges that have been visited."""
        self.assumptions: dict[Inst, Interval] = {}
        self.phi_arguments: dict[Block, list[dict[Block, Value]]] = {}

    def get_interval(self, value: Value) -> Interval:
        interval = self.intervals.get(value)
        if interval is None:
            interval = (value.signed, value.signed) if type(value) is Const else _get_declared_interval(value)
            self.intervals[value] = interval
        return interval

    def refine_interval(self, value: Value, low: int, high: int) -> None:
        """Record that `value` is from `low` to `high` in the rest of the current subtree."""
        old = self.get_interval(value)
        if low <= old[0] and high >= old[1]:
            return
        low, high = max(low, old[0]), min(high, old[1])
        if low > high:  # The code is unreachable.
            return
        self.undo_log.append((value, old))
        self.intervals[value] = (low, high)
        if type(value) is Inst and value.op is Op.ADD and type(addend := value.args[1]) is Const:
            low, high = low - addend.signed, high - addend.signed
            if low >= INT_MIN and high <= INT_MAX and type(value.args[0]) is not Const:
                self.refine_interval(value.args[0], low, high)

    def undo_refinements(self, length: int) -> None:
        while len(self.undo_log) > length:
            value, interval = self.undo_log.pop()
            self.intervals[value] = interval

    def visit_function(self, function: Function) -> None:
        children, predecessors = self.flow.dominators.children, self.flow.dominators.predecessors
        stack = [(function.blocks[0], 0)]
        while stack:
            block, log_length = stack.pop()
            self.undo_refinements(log_length)
            if len(predecessors[block]) == 1:
                self.apply_edge_condition(predecessors[block][0], block)
            for phi in block.phis:
                self.visit_phi(phi, block)
            self.visit_instructions(block)
            for successor in dict.fromkeys(block.successors):
                if successor.phis:
                    self.visit_edge(block, successor)
            stack += [(child, len(self.undo_log)) for child in reversed(children[block])]

    def apply_edge_condition(self, source: Block, target: Block) -> None:
        branch = source.insts[-1]
        if branch.op is not Op.BR or not branch.args or branch.targets[0] is branch.targets[1]:
            return
        condition, is_taken = branch.args[0], branch.targets[0] is target
        if type(condition) is Inst and condition.op in INTEGER_PREDICATES:
            op = condition.op if is_taken else INVERTED[condition.op]
            left, right = condition.args
            self.refine_interval(left, *_solve_comparison(op, self.get_interval(left), self.get_interval(right)))
            self.refine_interval(
                right, *_solve_comparison(SWAPPED[op], self.get_interval(right), self.get_interval(left))
            )
        else:
            self.refine_interval(
                condition, *_solve_comparison(Op.NE if is_taken else Op.EQ, self.get_interval(condition), (0, 0))
            )

    def visit_instructions(self, block: Block) -> None:
        intervals, get_interval, operand_ranges = self.intervals, self.get_interval, self.operand_ranges
        pending: list[Inst] = []
        """The operations since the last call. A later access executes whenever they do, so it constrains them too."""
        for inst in block.insts:
            op = inst.op
            if transfer := _TRANSFERS.get(op):
                left, right = inst.args
                result = transfer(
                    intervals.get(left) or get_interval(left), intervals.get(right) or get_interval(right)
                )
                if result is FULL and inst.flags and is_bounded_offset(inst, intervals[right]):
                    result = (max(intervals[left][0] + intervals[right][0], INT_MIN), INT_MAX)
                bits = inst.possibly_set_bits
                intervals[inst] = result if bits & SIGN_BIT else (max(result[0], 0), min(result[1], bits))
                pending.append(inst)
            elif op is Op.HEAP_LOAD or op is Op.HEAP_STORE:
                self.refine_interval(inst.args[-1], *_ADDRESSES)
            elif op is Op.SELECT and inst.type is I32:
                intervals[inst] = self.compute_select_interval(inst)
            elif op is Op.UITOFP or op is Op.SITOFP:
                pending.append(inst)
            elif op.has_side_effects:
                for other in pending:
                    operand_ranges[other] = operands = (get_interval(other.args[0]), get_interval(other.args[-1]))
                    if other.op is Op.ADD and intervals[other][0] < 0:
                        self.refine_interval(other, *_TRANSFERS[Op.ADD](*operands))
                pending.clear()

    def compute_select_interval(self, select: Inst) -> Interval:
        condition, *arms = select.args
        bounds = list(map(self.get_interval, arms))
        if type(condition) is Inst and condition.op in INTEGER_PREDICATES:
            for index, op in enumerate((condition.op, INVERTED[condition.op])):
                arm = arms[index]
                if type(arm) is Inst and arm.op is Op.SUB and arm.args[1] is condition.args[0]:
                    # The negation in an absolute value.
                    operand = self.get_interval(arm.args[1])
                    low, high = _solve_comparison(op, operand, self.get_interval(condition.args[1]))
                    operand = max(low, operand[0]), min(high, operand[1])
                    if operand[0] <= operand[1]:
                        bounds[index] = _TRANSFERS[Op.SUB](self.get_interval(arm.args[0]), operand)
                elif arm in condition.args:
                    is_right = condition.args[0] is not arms[index]
                    other = self.get_interval(condition.args[not is_right])
                    low, high = _solve_comparison(SWAPPED[op] if is_right else op, bounds[index], other)
                    if low <= bounds[index][1] and high >= bounds[index][0] and low <= high:
                        bounds[index] = max(low, bounds[index][0]), min(high, bounds[index][1])
        return min(bounds[0][0], bounds[1][0]), max(bounds[0][1], bounds[1][1])

    def visit_edge(self, source: Block, target: Block) -> None:
        log_length = len(self.undo_log)
        self.apply_edge_condition(source, target)
        if target not in self.phi_arguments:
            self.phi_arguments[target] = [dict(zip(phi.incoming_blocks, phi.args, strict=True)) for phi in target.phis]
        is_back_edge = self.flow.dominators.rpo_index[source] >= self.flow.dominators.rpo_index[target]
        for phi, arguments in zip(target.phis, self.phi_arguments[target], strict=True):
            if phi.type is not I32:
                continue
            low, high = self.get_interval(arguments[source])
            if not is_back_edge:
                known = self.incoming.get(phi, (low, high))
                self.incoming[phi] = min(low, known[0]), max(high, known[1])
            elif (assumed := self.assumptions.get(phi)) and (low < assumed[0] or high > assumed[1]):
                self.failed_phis[phi] = None
        self.undo_refinements(log_length)

    def visit_phi(self, phi: Inst, block: Block) -> None:
        if phi.type is not I32:
            return
        interval = self.incoming[phi]
        if self.flow.loops.is_header(block):
            interval = self.compute_induction_interval(phi, block, interval)
        bits = phi.possibly_set_bits
        self.intervals[phi] = interval if bits & SIGN_BIT else (max(interval[0], 0), min(interval[1], bits))

    def compute_induction_interval(self, phi: Inst, header: Block, start: Interval) -> Interval:
        rpo_index = self.flow.dominators.rpo_index
        edges = zip(phi.args, phi.incoming_blocks, strict=True)
        back_edges = [(arg, source) for arg, source in edges if rpo_index[source] >= rpo_index[header]]
        step = _match_step(phi, back_edges[0][0]) if len(back_edges) == 1 else None
        if step:
            by_exit = self.bound_by_exit(*back_edges[0], header, start, step)
            by_access = self.bound_by_access(phi, back_edges[0][1], header, start, step) if step > 0 else None
            if proven := [bound for bound in (by_exit, by_access) if bound]:
                return min(proven)
        if self.failure_counts is None:
            return FULL
        if step and step > 0:
            candidates = [(start[0], max(start[1], INT_MAX - step))]
        elif step:
            candidates = [(min(start[0], low), start[1]) for low in (0, INT_MIN - step) if start[0] >= low]
        else:
            candidates = [(0, INT_MAX)] if start[0] >= 0 else []
        index = self.failure_counts.get(phi, 0)
        if index >= len(candidates):
            return FULL
        self.assumptions[phi] = candidates[index]
        return candidates[index]

    def bound_by_exit(
        self, next_value: Value, latch: Block, header: Block, start: Interval, step: int
    ) -> Interval | None:
        """The interval of a counter that moves by one from `start` towards the limit at which its loop exits."""
        branch = latch.insts[-1]
        if abs(step) != 1 or branch.op is not Op.BR or not branch.args or branch.targets[0] is branch.targets[1]:
            return None
        condition, is_taken = branch.args[0], branch.targets[0] is header
        if condition is next_value and is_taken:
            limit = (0, 0)
        elif (
            type(condition) is Inst and condition.op is (Op.NE if is_taken else Op.EQ) and next_value in condition.args
        ):
            other = condition.args[condition.args[0] is next_value]
            if not self.is_invariant(other, header):
                return None
            limit = self.get_interval(other)
        else:
            return None
        if step > 0:
            return (start[0], limit[1] - 1) if start[1] < limit[0] else None
        return (limit[0] + 1, start[1]) if start[0] > limit[1] else None

    def bound_by_access(self, phi: Inst, latch: Block, header: Block, start: Interval, step: int) -> Interval | None:
        """The interval of a counter that indexes the heap in every iteration, and so cannot pass the heap's size."""
        if start[1] + abi.MAX_MEMORY + step > INT_MAX:
            return None
        blocks = [latch]
        while blocks[-1] is not header and len(blocks) < _MAX_SEARCHED_BLOCKS:
            blocks.append(self.flow.dominators.idom[blocks[-1]])
        for inst in (inst for block in dict.fromkeys((header, *blocks)) for inst in block.insts):
            if inst.op is Op.HEAP_LOAD or inst.op is Op.HEAP_STORE:
                stride = self.compute_stride(inst.args[-1], phi, header, 0)
                if stride and stride * step < SIGN_BIT:
                    return start[0], start[1] + abi.MAX_MEMORY // stride + step
        return None

    def compute_stride(self, value: Value, phi: Inst, header: Block, depth: int) -> int | None:
        """`n` if `value` is `n * phi` plus a value that is invariant in the loop of `header`."""
        if value is phi:
            return 1
        if self.is_invariant(value, header):
            return 0
        if type(value) is not Inst or depth > 3 or value.op not in (Op.ADD, Op.SHL, Op.MUL):
            return None
        left, right = value.args
        stride = self.compute_stride(left, phi, header, depth + 1)
        if stride is None:
            return None
        if value.op is Op.SHL:
            return stride << (right.bits & 31) if type(right) is Const else None
        if value.op is Op.MUL:
            return stride * right.bits if type(right) is Const else None
        other = self.compute_stride(right, phi, header, depth + 1)
        return None if other is None else stride + other

    def is_invariant(self, value: Value, header: Block) -> bool:
        """Whether `value`, which is used in the loop of `header`, is defined before that loop."""
        rpo_index = self.flow.dominators.rpo_index
        return type(value) is not Inst or rpo_index[self.flow.get_defining_block(value)] < rpo_index[header]


def _get_declared_interval(value: Value) -> Interval:
    """What the definition of `value` says about it, without regard to its operands."""
    bits = value.possibly_set_bits
    low, high = FULL if bits & SIGN_BIT else (0, bits)
    if type(value) is not Inst:
        return low, high
    if value.op is Op.HEAP_LOAD and value.view.size < 4:
        return (low, high) if low == 0 else (-1 << 8 * value.view.size - 1, (1 << 8 * value.view.size - 1) - 1)
    if value.metadata and len(value.metadata.value_ranges) == 1:
        start, end = value.metadata.value_ranges[0]
        first, last = to_signed(start, 32), to_signed((end - 1) % (1 << 32), 32)
        if max(first, low) <= min(last, high):
            return max(first, low), min(last, high)
    return low, high
