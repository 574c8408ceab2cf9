"""Store a merged value on each incoming edge, if one edge would only convert a float to its bits for that store.

    a: %bits = bitcast double %d to i64          a: store double %d, %p
    b: ...                                  =>   b: store i64 %n, %p
    c: store (phi [%bits, %a], [%n, %b]), %p

LLVM merges the stores to a union like this, but a bitcast costs JavaScript one more store and two loads.
"""

from collections import Counter

import attrs

from ll2js.ir.opcodes import Effect, Op
from ll2js.ir.types import DOUBLE
from ll2js.ir.values import Function, Inst, Module, Value
from ll2js.options import Options
from ll2js.transform.edges import get_edge_block

_MAX_SOURCES = 8


def run(module: Module, function: Function, options: Options) -> None:
    candidates = [
        (block, phi)
        for block in function.blocks
        for phi in block.phis
        if len(phi.args) <= _MAX_SOURCES and any(map(_get_float_source, phi.args))
    ]
    # Where the ABI aligns a double to less than its size, the store would often fail its check.
    if not candidates or module.layout.get_alignment(DOUBLE) < 8:
        return
    use_counts = Counter(function.iterate_operands())
    for block, phi in candidates:
        store = next(inst for inst in block.insts if inst.op.effect is not Effect.NONE)
        if store.op is not Op.STORE or store.args[0] is not phi or use_counts[phi] > 1:
            continue
        address = store.args[1]
        if address not in block.phis and address not in block.insts:
            block.insts.remove(store)
            block.phis.remove(phi)
            for value, source in zip(phi.args, phi.incoming_blocks, strict=True):
                copy = attrs.evolve(store, args=[_get_float_source(value) or value, address])
                get_edge_block(function, source, block).insts.insert(-1, copy)


def _get_float_source(value: Value) -> Value | None:
    """The float whose bits `value` is."""
    source = value.args[0] if type(value) is Inst and value.op is Op.BITCAST else None
    return source if source and source.type.kind == "float" else None
