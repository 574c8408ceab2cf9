"""Outline regions of a function that is too large or too deeply nested for the engines.

    function f() { A; if (c) { B } C }   =>   function f() { A; if (c) f$1(); C }
                                              function f$1() { B }

Well below the engines' size limits, each branch that is first taken late recompiles the whole function. So a large
function first loses every region whose work pays for a call. Then, while it is over its budget, it loses the regions
that save most bytes for the fewest expected calls. An interpreter's dispatch loop keeps its cases together.
"""

from ll2js.analysis import block_frequency, cost_model
from ll2js.analysis.dominators import DominatorTree
from ll2js.analysis.heap_growth import may_grow_heap
from ll2js.analysis.loops import LoopInfo
from ll2js.emit.prepare import engine_limits
from ll2js.ir.values import Block, Function, Module
from ll2js.options import Options
from ll2js.transform.block_order import sort_blocks
from ll2js.transform.code_extractor import PhiEditor, extract_region

_EAGER_FUNCTION_SIZE = 12_000
_MIN_EAGER_REGION_SIZE = 700
_MIN_REGION_SIZE = 200
_CALL_SITE_SIZE = 80
_MIN_WORK_PER_CALL = 0.7
"""The expected work of an eagerly outlined region, as a multiple of the overhead of calling it."""
_CALLING_REGION_DISCOUNT = 0.3
"""A region that makes calls anyway is slowed least by one more."""
_MIN_INTERPRETER_CASES = 48
_MAX_ASMJS_INTERPRETER_SIZE = 76_800
"""A larger one loses its hot cases anyway, and is then compiled best in small parts."""
_MAX_COLD_SHARE = 0.05


def run(module: Module, function: Function, options: Options) -> bool:
    """Fill the `outlined_functions` of `function`, and return whether there are any."""
    model = cost_model.CostModel(options.target)
    size = sum(map(model.estimate_block_size, function.blocks))
    is_eager = options.optimize in "12" and size > _EAGER_FUNCTION_SIZE
    is_small = size <= engine_limits.MAX_FUNCTION_SIZE and len(function.blocks) < engine_limits.MAX_JOIN_CHILDREN
    if is_small and not is_eager:
        return False
    dominators = DominatorTree(sort_blocks(function))
    roots = _RegionSelector(function, dominators, model, size, is_eager, options.target).select_roots()
    children, phis = dict(dominators.children), PhiEditor()
    for root in roots:
        name = f"{function.name}.part{len(function.outlined_functions) + 1}"
        if region := extract_region(function, _list_subtree(root, children), name, phis):
            function.outlined_functions.append(region.function)
            region.function.may_grow_heap = any(map(may_grow_heap, region.function.iterate_instructions()))
            children[root] = region.continuations
            children.update({continuation: [] for continuation in region.continuations})
    function.blocks = _list_subtree(function.blocks[0], children)
    phis.commit_blocks(function.blocks)
    return bool(function.outlined_functions)


def _list_subtree(root: Block, children: dict[Block, list[Block]]) -> list[Block]:
    blocks = [root]
    for block in blocks:
        blocks += children[block]
    return blocks


def _is_interpreter(function: Function, loops: LoopInfo, size: int, target: str) -> bool:
    """Whether `function` loops over a large switch, and its `size` lets it keep its hot paths on `target`."""
    case_counts = block_frequency.count_switch_cases(function)
    has_dispatch = any(loops.depth[block] and count >= _MIN_INTERPRETER_CASES for block, count in case_counts.items())
    return has_dispatch and (target == "js" or size < _MAX_ASMJS_INTERPRETER_SIZE)


class _RegionSelector:
    def __init__(
        self,
        function: Function,
        dominators: DominatorTree,
        model: cost_model.CostModel,
        size: int,
        is_eager: bool,
        target: str,
    ) -> None:
        self.function, self.dominators, self.model = function, dominators, model
        self.loops = LoopInfo(dominators)
        self.frequencies = block_frequency.estimate_block_frequencies(function, self.loops)
        is_interpreter = _is_interpreter(function, self.loops, size, target)
        self.budget = engine_limits.MAX_INTERPRETER_SIZES[target] if is_interpreter else engine_limits.MAX_FUNCTION_SIZE
        self.is_eager = is_eager and not is_interpreter
        self.keeps_hot_paths = target == "js"
        """Without a JIT a call gains nothing, so only loops and cold regions are outlined eagerly."""
        self.call_costs = cost_model.estimate_outlining_costs(dominators) if self.is_eager else {}
        self.selected: set[Block] = set()
        # These describe each block's subtree, without the regions that are already selected.
        self.sizes: dict[Block, int] = {}
        self.depths: dict[Block, int] = {}
        self.work: dict[Block, float] = {}

    def select_roots(self) -> list[Block]:
        """The roots of the regions to outline, inner regions first."""
        blocks, sizes, work = self.function.blocks, self.sizes, self.work
        for block in reversed(blocks):
            children = self.dominators.children[block]
            sizes[block] = self.model.estimate_block_size(block) + sum(sizes[child] for child in children)
            own_work = self.frequencies[block] * self.model.estimate_execution_cost(block)
            work[block] = own_work + sum(work[child] for child in children)
            if sizes[block] > self.budget:
                self._shrink_subtree(block)
            self.depths[block] = self._compute_nesting_depth(block)
            is_too_deep = self.depths[block] > engine_limits.MAX_NESTING_DEPTH
            if (is_too_deep or (self.is_eager and self._is_profitable(block))) and block is not blocks[0]:
                self.selected.add(block)
                sizes[block], self.depths[block] = _CALL_SITE_SIZE, 1
        return [block for block in reversed(blocks) if block in self.selected]

    def _compute_nesting_depth(self, block: Block) -> int:
        joins = self.dominators.get_join_children(block)
        last = joins[-1] if joins else None
        inner = max((self.depths[child] for child in self.dominators.children[block] if child is not last), default=0)
        return self.loops.is_header(block) + max(len(joins) + inner, self.depths[last] if last else 0)

    def _is_profitable(self, root: Block) -> bool:
        cost, loop = self.call_costs[root], self.loops.innermost_loop.get(root)
        is_cold = self.frequencies[root] <= _MAX_COLD_SHARE * (self.frequencies[loop] if loop else 1)
        if self.keeps_hot_paths and not (is_cold or loop is root):
            return False
        call_count = self.frequencies[root] / (block_frequency.TRIP_COUNT if self.loops.is_header(root) else 1)
        return (
            self.sizes[root] >= max(_MIN_EAGER_REGION_SIZE, 4 * cost.call_site_size)
            and self.work[root] >= _MIN_WORK_PER_CALL * cost.call_overhead * call_count
        )

    def _shrink_subtree(self, top: Block) -> None:
        """Select regions below `top` until its subtree is within the budget."""
        sizes, selected, children = self.sizes, self.selected, self.dominators.children
        costs: dict[Block, float] = {}
        candidates = list(children[top])
        for block in candidates:
            if block not in selected and sizes[block] >= _MIN_REGION_SIZE:
                discount = _CALLING_REGION_DISCOUNT if block_frequency.has_call(block) else 1
                costs[block] = self.frequencies[block] * discount / (sizes[block] - _CALL_SITE_SIZE)
                candidates += children[block]
        for root in sorted(costs, key=costs.__getitem__):
            ancestors = [root]
            while ancestors[-1] is not top and ancestors[-1] not in selected:
                ancestors.append(self.dominators.idom[ancestors[-1]])
            if ancestors[-1] is top and sizes[root] >= _MIN_REGION_SIZE:
                selected.add(root)
                saved_size = sizes[root] - _CALL_SITE_SIZE
                for block in ancestors:
                    sizes[block] -= saved_size
                if sizes[top] <= self.budget * 0.9:
                    return
