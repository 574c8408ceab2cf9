"""Assign an address to every variable, and encode the initializers as data segments.

@n = global i32 7   =>   module.addresses[@n] = DATA_START
                         module.segments = [(DATA_START, bytes([7]))]
"""

import re
from collections.abc import Iterator

from ll2js import abi
from ll2js.errors import Error
from ll2js.ir.constant_folding import decompose_gep, evaluate_binary, to_signed
from ll2js.ir.layout import align_up
from ll2js.ir.opcodes import INTEGER_BINARY, Op
from ll2js.ir.values import Aggregate, Bytes, Const, Inst, Module, Undef, Value, Variable, Zero
from ll2js.options import Options

_MAX_SMALL_SIZE = 64
_MIN_ZERO_RUN = 32
"""A run of this many zeros costs more than starting another segment."""
_NON_ZERO_RUNS = re.compile(rb"[^\0]++(?:\0{1,%d}+[^\0]++)*+" % (_MIN_ZERO_RUN - 1))


def run(module: Module, options: Options) -> None:
    layout = module.layout

    def get_sort_key(variable: Variable) -> int:
        """Small variables come first, where addresses have few digits, and large zeroed ones last."""
        value = variable.initializer
        is_zero = not isinstance(value, Bytes | Aggregate | Inst | Variable) and not getattr(value, "bits", 0)
        return 1 if not is_zero else 0 if layout.get_size(variable.content) <= _MAX_SMALL_SIZE else 2

    variables = sorted((symbol for symbol in module.globals.values() if isinstance(symbol, Variable)), key=get_sort_key)
    end = abi.DATA_START
    for variable in variables:
        size = layout.get_size(variable.content)
        # LLVM assumes the preferred alignment of a variable that states none.
        stated_or_preferred = variable.align or max(
            layout.get_alignment(variable.content), layout.max_preferred_alignment
        )
        # At least word alignment lets short copies move whole words, which `--target js` does at any address.
        is_packed = _is_string_literal(variable) and (options.target == "js" or options.optimize == "s")
        alignment = max(stated_or_preferred, 1 if is_packed else 8 if size >= 8 else 4)
        module.addresses[variable] = address = align_up(end, alignment)
        end = address + max(1, size)
    module.data_end = align_up(end, abi.STACK_ALIGNMENT)
    stack_top = module.data_end + align_up(options.stack, abi.STACK_ALIGNMENT)
    boundaries = (abi.DATA_START, module.data_end, module.data_end, stack_top, stack_top)
    for name, address in zip(abi.LAYOUT_SYMBOLS, boundaries, strict=True):
        if isinstance(symbol := module.globals.get(name), Variable) and symbol.initializer is None:
            module.addresses[symbol] = address

    chunks: list[tuple[int, bytearray]] = []
    for variable in variables:
        for address, data in _encode_initializer(module, variable):
            if not chunks or address - chunks[-1][0] - len(chunks[-1][1]) >= _MIN_ZERO_RUN:
                chunks.append((address, bytearray()))
            start, chunk = chunks[-1]
            chunk += bytes(address - start - len(chunk))
            chunk += data
    module.segments = [
        (start + run.start(), run[0]) for start, chunk in chunks for run in _NON_ZERO_RUNS.finditer(chunk)
    ]


def _is_string_literal(variable: Variable) -> bool:
    return variable.constant and isinstance(value := variable.initializer, Bytes) and value.data.endswith(b"\0")


def _encode_initializer(module: Module, variable: Variable) -> Iterator[tuple[int, bytes]]:
    layout = module.layout
    worklist = [(module.addresses[variable], variable.initializer)]
    while worklist:
        address, value = worklist.pop()
        if isinstance(value, Bytes):
            yield address, value.data
        elif isinstance(value, Aggregate) and value.type.kind != "vector":
            members = [
                (address + layout.get_offset(value.type, index), part) for index, part in enumerate(value.elements)
            ]
            worklist += reversed(members)
        elif value is not None and not isinstance(value, Zero | Undef):
            yield (
                address,
                _evaluate_constant(module, value, variable).to_bytes(layout.get_store_size(value.type), "little"),
            )


def _evaluate_constant(module: Module, value: Value, variable: Variable) -> int:
    """The bits of the constant scalar or vector `value` in the initializer of `variable`."""
    layout = module.layout

    def get_width(value: Value) -> int:
        return layout.get_bits(value.type)

    def evaluate_operand(value: Value) -> int:
        return _evaluate_constant(module, value, variable)

    def evaluate_unmasked(value: Value) -> int:
        if isinstance(value, Const):
            return value.bits
        if isinstance(value, Variable):
            return module.addresses[value]
        if isinstance(value, Zero | Undef):
            return 0
        if isinstance(value, Aggregate):
            return sum(evaluate_operand(lane) << index * get_width(lane) for index, lane in enumerate(value.elements))
        if isinstance(value, Inst) and (value.type.kind != "vector" or value.op is Op.BITCAST):
            op, first = value.op, value.args[0]
            if op is Op.GETELEMENTPTR:
                scaled_indices, offset = decompose_gep(layout, value)
                return (
                    evaluate_operand(first)
                    + offset
                    + sum(
                        to_signed(evaluate_operand(index), get_width(index)) * scale for index, scale in scaled_indices
                    )
                )
            if op in (Op.BITCAST, Op.ADDRSPACECAST, Op.TRUNC, Op.ZEXT, Op.PTRTOINT, Op.PTRTOADDR, Op.INTTOPTR):
                return evaluate_operand(first)
            if op is Op.SEXT:
                return to_signed(evaluate_operand(first), get_width(first))
            if op in INTEGER_BINARY or op is Op.ICMP:
                return evaluate_binary(
                    value.predicate if op is Op.ICMP else op, get_width(first), *map(evaluate_operand, value.args)
                )
            if op is Op.SELECT:
                return evaluate_operand(value.args[1 if evaluate_operand(first) else 2])
        description = f"a constant {value.op}" if isinstance(value, Inst) else repr(value)
        raise Error(
            "unsupported",
            f"the initialiser of {variable.name} holds {description}, which has no value before the program runs",
        )

    return evaluate_unmasked(value) & ((1 << get_width(value)) - 1)
