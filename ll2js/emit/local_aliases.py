"""Copy the globals and the integers that a function reads most often into locals, at its start.

    do a = imul(a, b) ^ H[a >> 2]; ...   =>   var m = imul, c = 2; do a = m(a, b) ^ H[a >> c]; ...

An interpreter reads a local faster than a variable of the enclosing scope, and QuickJS also faster than a literal.
"""

from collections.abc import Iterator

from ll2js.analysis.heap_growth import may_grow_heap
from ll2js.emit import js_ast as js
from ll2js.emit.expressions import ExpressionEmitter
from ll2js.emit.name_table import Helper
from ll2js.ir.operands import MathFunction
from ll2js.ir.values import Function

_MIN_GLOBAL_READS = 2.5
_MIN_INTEGER_READS = 11
_MAX_INTEGER_COUNT = 16
_MAX_BLOCK_COUNT = 150
"""A larger function keeps its literals. A JIT often enters one in a running loop, where no local is a constant."""


def create_aliases(
    function: Function, emitter: ExpressionEmitter, unused_names: Iterator[str]
) -> dict[str, js.Expression]:
    """Rename the nodes that `emitter` used most in `function` with `unused_names`, and return their initializers."""
    frequencies = emitter.use_frequencies
    initializers: dict[str, js.Expression] = {}
    for entity, identifier in emitter.used_globals.items():
        if frequencies[identifier] >= _MIN_GLOBAL_READS and (
            isinstance(entity, MathFunction)
            or (entity is Helper.DATA_VIEW and not any(map(may_grow_heap, function.iterate_instructions())))
        ):
            name = next(unused_names)
            initializers[name], identifier.name = js.make_reference(identifier.name), name
    if len(function.blocks) > _MAX_BLOCK_COUNT:
        return initializers
    literals = [
        node for node, count in frequencies.items() if type(node) is js.IntegerLiteral and count >= _MIN_INTEGER_READS
    ]
    for literal in sorted(literals, key=lambda literal: -frequencies[literal])[:_MAX_INTEGER_COUNT]:
        literal.alias = next(unused_names)
        initializers[literal.alias] = js.make_integer(literal.value)
    return initializers
