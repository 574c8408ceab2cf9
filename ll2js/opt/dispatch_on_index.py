"""Switch on the index into a constant table instead of on the entry, as a computed `goto` through a table needs.

@labels = constant [3 x ptr] [2, 1, 2]
%target = load (getelementptr @labels, %opcode)   =>
switch %target [1, %a], [2, %b]                        switch %opcode [0, %b], [1, %a], [2, %b]
"""

from ll2js.ir.constant_folding import decompose_gep
from ll2js.ir.flags import Flag
from ll2js.ir.opcodes import Op
from ll2js.ir.values import Aggregate, Const, Function, Inst, Module, Value, Variable
from ll2js.options import Options

_MAX_ENTRIES = 1024


def run(module: Module, function: Function, options: Options) -> None:
    for block in function.blocks:
        switch = block.insts[-1]
        if switch.op is Op.SWITCH and (lookup := _match_table_lookup(module, switch.args[0])):
            index, entries = lookup
            targets = dict(zip(switch.cases, switch.targets[1:], strict=True))
            cases = [position for position, entry in enumerate(entries) if entry in targets]
            switch.args, switch.cases, switch.metadata = [index], cases, None
            switch.targets = [switch.targets[0], *(targets[entries[position]] for position in cases)]


def _match_table_lookup(module: Module, value: Value) -> tuple[Value, list[int]] | None:
    """The index and the entries, if `value` is an element of a constant array."""
    width = value.type.bits
    while type(value) is Inst and (
        value.op in (Op.PTRTOINT, Op.TRUNC) or (value.op is Op.PHI and len(value.args) == 1)
    ):
        value = value.args[0]
    if type(value) is not Inst or value.op is not Op.LOAD or Flag.VOLATILE in value.flags:
        return None
    address = value.args[0]
    if (
        type(address) is not Inst
        or address.op is not Op.GETELEMENTPTR
        or type(table := address.args[0]) is not Variable
    ):
        return None
    initializer = table.initializer
    if not table.constant or type(initializer) is not Aggregate or initializer.type.kind != "array":
        return None
    entries = [entry.bits % (1 << width) for entry in initializer.elements if type(entry) is Const]
    indices, offset = decompose_gep(module.layout, address)
    is_element = initializer.type.element is value.type and not offset and len(indices) == 1
    if not is_element or indices[0][1] != module.layout.get_size(value.type) or indices[0][0].type.bits < 32:
        return None
    return (indices[0][0], entries) if len(entries) == len(initializer.elements) <= _MAX_ENTRIES else None
