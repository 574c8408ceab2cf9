"""In a program with threads, merge the thread-local variables into one block, of which each thread has a copy.

    @n = thread_local global i32 7   =>   @__ll2js_thread_block = { ..., i32 7 }, and a constant image of it
    load i32, ptr @n                      load i32, ptr (@__ll2js_thread_block + 40 + load @__ll2js_thread_local_offset)

The block is the main thread's copy. The scheduler sets the offset. Without threads, these are ordinary variables.
"""

from ll2js import abi
from ll2js.errors import Error
from ll2js.ir import types
from ll2js.ir.builder import Builder
from ll2js.ir.layout import align_up
from ll2js.ir.types import I8, I32
from ll2js.ir.values import Aggregate, Module, Value, Variable, Zero, const
from ll2js.options import Options
from ll2js.transform.materialize import materialize_at_uses

_OFFSET = "__ll2js_thread_local_offset"
_DESCRIPTION = "__ll2js_thread_locals"
"""The library's struct of the block, its image, its size and its alignment."""


def run(module: Module, options: Options) -> None:
    if _OFFSET not in module.globals:
        return
    variables = [
        symbol
        for symbol in module.globals.values()
        if isinstance(symbol, Variable) and "thread_local" in symbol.qualifiers
    ]
    for name, symbol in module.exports.items():
        if symbol in variables:
            message = f"cannot export {name}, which has a different address in each thread"
            raise Error("unsupported", message, hint="export a function that returns its address")
    block, offsets = _merge_variables(module, variables)

    def emit_address(builder: Builder, variable: Value) -> Value:
        return builder.emit_offset(
            builder.emit_offset(block, offsets[variable]), builder.load(I32, module.globals[_OFFSET])
        )

    for function in module.get_definitions():
        if any(not offsets.keys().isdisjoint(inst.args) for inst in function.iterate_instructions()):
            materialize_at_uses(module, function, offsets, emit_address)


def _make_packed_struct(fields: list[Value]) -> Aggregate:
    return Aggregate(types.struct(tuple(field.type for field in fields), packed=True), fields)


def _merge_variables(module: Module, variables: list[Variable]) -> tuple[Variable, dict[Value, int]]:
    """Replace `variables` by one block. Returns it, and the offset of each."""
    layout = module.layout
    offsets: dict[Value, int] = {}
    fields: list[Value] = []
    size, max_alignment = 0, abi.STACK_ALIGNMENT
    for variable in variables:
        alignment = variable.align or max(layout.get_alignment(variable.content), layout.max_preferred_alignment)
        max_alignment = max(max_alignment, alignment)
        offsets[variable] = align_up(size, max(alignment, 8))
        fields += (Zero(types.array(I8, offsets[variable] - size)), variable.initializer or Zero(variable.content))
        size = offsets[variable] + layout.get_size(variable.content)
        del module.globals[variable.name]
    fields.append(Zero(types.array(I8, align_up(size + 1, abi.STACK_ALIGNMENT) - size)))
    value = _make_packed_struct(fields)
    block, image = (
        module.add(Variable(name=name, content=value.type, initializer=value, align=max_alignment, linkage="internal"))
        for name in ("__ll2js_thread_block", "__ll2js_thread_image")
    )
    if isinstance(description := module.globals.get(_DESCRIPTION), Variable):
        sizes = (const(I32, layout.get_size(value.type)), const(I32, max_alignment))
        description.initializer = _make_packed_struct([block, image, *sizes])
        description.content = description.initializer.type
    return block, offsets
