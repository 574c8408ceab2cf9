"""Put a function's blocks into canonical order."""

from ll2js.analysis.cfg import ControlFlowGraph, compute_cfg
from ll2js.ir.values import Function


def sort_blocks(function: Function) -> ControlFlowGraph:
    """Put the blocks of `function` in reverse postorder, and return its graph.

    Unreachable blocks are removed, and each phi gets one argument for each remaining predecessor, in their order.
    """
    cfg = compute_cfg(function)
    function.blocks = list(cfg.blocks)
    for block, sources in cfg.predecessors.items():
        for phi in block.phis:
            if phi.incoming_blocks != sources:
                incoming = dict(zip(phi.incoming_blocks, phi.args, strict=True))
                phi.args = [incoming[source] for source in sources]
                phi.incoming_blocks = list(sources)
    return cfg
