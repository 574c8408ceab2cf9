"""Estimate how often each block executes, from branch weights and the shape of the code."""

from ll2js.analysis.loops import LoopInfo
from ll2js.ir.flags import Flag
from ll2js.ir.opcodes import Op
from ll2js.ir.values import Block, Function

TRIP_COUNT = 12.0
_LOOP_EXIT_WEIGHT = 0.1
_CALL_WEIGHT = 0.15
_UNLIKELY_WEIGHT = 0.01
_UNREACHABLE_WEIGHT = 0.001
_MAX_FREQUENCY = 1e100


def has_call(block: Block) -> bool:
    return any(inst.op.is_call for inst in block.insts)


def count_switch_cases(function: Function) -> dict[Block, int]:
    """For each block of `function` that is a step of a switch's binary search, the number of cases below it."""
    counts: dict[Block, int] = {}
    for block in reversed(function.blocks):
        if Flag.SWITCH_SEARCH in block.insts[-1].flags:
            counts[block] = sum(counts.get(target, 1) for target in dict.fromkeys(block.successors))
    return counts


def estimate_block_frequencies(function: Function, loops: LoopInfo) -> dict[Block, float]:
    """The executions of each block for one call of `function`, which has these `loops` and is in reverse postorder."""
    frequencies = dict.fromkeys(function.blocks, 0.0)
    frequencies[function.blocks[0]] = 1.0
    case_counts = count_switch_cases(function)
    visited: set[Block] = set()
    for block in function.blocks:
        visited.add(block)
        if loops.is_header(block):
            frequencies[block] = min(frequencies[block] * TRIP_COUNT, _MAX_FREQUENCY)
        weights: dict[Block, float] = {}
        metadata = block.insts[-1].metadata
        hints = metadata.branch_weights if metadata and len(metadata.branch_weights) == len(block.successors) else ()
        for index, target in enumerate(block.successors):
            # Each half of a binary search has the probability of the cases below it.
            weight = float(case_counts.get(target, 1) if block in case_counts else 1)
            if target.insts[-1].op is Op.UNREACHABLE:
                weight *= _UNREACHABLE_WEIGHT
            elif hints:
                weight *= max(hints[index] / (sum(hints) or 1), _UNLIKELY_WEIGHT)
            elif loops.depth[target] < loops.depth[block]:
                weight *= _LOOP_EXIT_WEIGHT
            elif target not in visited and has_call(target):
                weight *= _CALL_WEIGHT
            weights[target] = weight
        total = sum(weights.values())
        for target, weight in weights.items():
            if target not in visited:
                frequencies[target] += frequencies[block] * weight / total
    return frequencies
