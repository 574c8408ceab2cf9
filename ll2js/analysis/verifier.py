"""Check the invariants that hold in every form: block structure, operand types and SSA dominance."""

from collections.abc import Callable

from ll2js.analysis.cfg import compute_cfg, compute_predecessors
from ll2js.analysis.dominators import DominatorTree
from ll2js.errors import InternalCompilerError
from ll2js.ir.opcodes import Op
from ll2js.ir.printer import print_instruction
from ll2js.ir.type_rules import find_llvm_type_error
from ll2js.ir.values import Block, ConstExpr, Function, Inst, Param

_Positions = dict[Inst, tuple[Block, int]]


class VerifierError(InternalCompilerError):
    """A violated invariant. After a pass it is our bug; in a user's text it is their error."""

    def __init__(self, function: Function, problem: str, inst: Inst | None = None) -> None:
        super().__init__(f"{problem}, in {function.name}" + (f": {print_instruction(function, inst)}" if inst else ""))
        self.problem, self.inst = problem, inst


def verify_function(
    function: Function, find_type_error: Callable[[Function, Inst], str | None] = find_llvm_type_error
) -> None:
    """Raise `VerifierError` at the first violation in `function`. `find_type_error` checks each instruction."""
    if not function.blocks:
        return
    positions = _verify_blocks(function)
    for inst in positions:
        if problem := find_type_error(function, inst):
            raise VerifierError(function, problem, inst)
    if sources := compute_predecessors(function.blocks)[function.blocks[0]]:
        raise VerifierError(function, "nothing may branch to the entry block", sources[0].insts[-1])
    _verify_dominance(function, positions)


def _verify_blocks(function: Function) -> _Positions:
    blocks = set(function.blocks)
    if len(blocks) != len(function.blocks):
        raise VerifierError(function, "a block is listed twice")
    positions: _Positions = {}
    for block in function.blocks:
        if not block.insts or not block.insts[-1].op.is_terminator:
            raise VerifierError(function, f"block {block.name} does not end with a terminator")
        for index, inst in enumerate(block.phis + block.insts):
            if inst in positions:
                raise VerifierError(function, "an instruction is listed twice", inst)
            if (inst.op is Op.PHI) != (index < len(block.phis)):
                raise VerifierError(function, "phis must come first in their block", inst)
            if inst.op.is_terminator and inst is not block.insts[-1]:
                raise VerifierError(function, "a terminator is in the middle of a block", inst)
            if inst.op is not Op.PHI and not blocks.issuperset(inst.targets):
                raise VerifierError(function, "a branch leaves the function", inst)
            positions[inst] = block, index
    return positions


def _verify_dominance(function: Function, positions: _Positions) -> None:
    dominators = DominatorTree(compute_cfg(function))
    reachable, params = dominators.rpo_index, set(function.params)
    for inst, (block, index) in positions.items():
        if block not in reachable:
            continue
        uses = [(arg, block, index) for arg in inst.args]
        if inst.op is Op.PHI:
            incoming = set(inst.incoming_blocks)
            if not len(inst.args) == len(inst.incoming_blocks) == len(incoming):
                raise VerifierError(function, "a phi must list each predecessor once", inst)
            predecessors = set(dominators.predecessors[block])
            if not incoming >= predecessors:
                raise VerifierError(function, "a phi lacks a value for one of its block's predecessors", inst)
            # Arguments for removed edges are allowed, since `sort_blocks` drops them.
            edges = zip(inst.args, inst.incoming_blocks, strict=True)
            uses = [(arg, source, len(positions)) for arg, source in edges if source in predecessors]
        for arg, use_block, use_index in uses:
            if isinstance(arg, Param) and arg not in params:
                raise VerifierError(function, "an operand is a parameter of another function", inst)
            if not isinstance(arg, Inst) or isinstance(arg, ConstExpr):
                continue
            if arg not in positions:
                raise VerifierError(function, f"the operand {arg!r} is in no block", inst)
            defining_block, defining_index = positions[arg]
            if defining_block is use_block:
                is_available = defining_index < use_index
            else:
                is_available = defining_block in reachable and dominators.dominates(defining_block, use_block)
            if not is_available:
                raise VerifierError(function, f"%{arg.name} is not defined on every path to its use", inst)
