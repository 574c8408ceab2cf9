"""Execute functions of a module in linked form at translation time, on a copy of its static data.

Every value is its unsigned bit pattern. The evaluator is for start-up code, so it is simple rather than fast.
"""

import math
import operator
import struct
from collections.abc import Callable, Sequence

from ll2js.ir.constant_folding import decompose_gep, evaluate_binary, to_signed
from ll2js.ir.layout import align_up
from ll2js.ir.opcodes import CASTS, FLOAT_BINARY, INTEGER_BINARY, Op
from ll2js.ir.symbol_names import Intrinsic
from ll2js.ir.types import FLOAT, Type
from ll2js.ir.values import Block, Const, Function, Inst, Module, Value, Variable

MAX_INSTRUCTIONS = 50_000_000
_STACK_SIZE = 16 << 20

type ImportHandler = Callable[[Function, Sequence[int]], int]
"""Returns the result of a call of an import with the given arguments."""


class EvaluationError(Exception):
    """The code trapped, or did something that the evaluator does not support."""


def decode_float(type: Type, bits: int) -> float:
    """The number that `bits` represent in the floating-point `type`."""
    return Const(type, bits).number


def _encode_float(type: Type, number: float) -> int:
    try:
        return int.from_bytes(struct.pack("<f" if type is FLOAT else "<d", number), "little")
    except OverflowError:
        return _encode_float(type, math.copysign(math.inf, number))


def _divide_integers(left: float, right: float) -> float:
    return left / right if right else left * math.copysign(math.inf, right)


def _round_with(function: Callable[[float], int]) -> Callable[[float], float]:
    return lambda number: math.copysign(function(number), number) if math.isfinite(number) else number


_FLOAT_OPERATORS: dict[Op | Intrinsic, Callable[..., float]] = {
    Op.FADD: operator.add,
    Op.FSUB: operator.sub,
    Op.FMUL: operator.mul,
    Op.FDIV: _divide_integers,
    Op.FREM: lambda left, right: math.fmod(left, right) if right and not math.isinf(left) else math.nan,
    Op.FNEG: operator.neg,
    Op.FPEXT: float,
    Op.FPTRUNC: float,
    Intrinsic.SQRT: lambda number: math.sqrt(number) if number >= 0 else math.nan,
    Intrinsic.FABS: abs,
    Intrinsic.FLOOR: _round_with(math.floor),
    Intrinsic.CEIL: _round_with(math.ceil),
}
_BIT_OPERATORS: dict[Intrinsic, Callable[..., int]] = {
    Intrinsic.CTLZ: lambda width, bits, _: width - bits.bit_length(),
    Intrinsic.CTTZ: lambda width, bits, _: (bits & -bits).bit_length() - 1 if bits else width,
    Intrinsic.CTPOP: lambda _, bits: bits.bit_count(),
    Intrinsic.BSWAP: lambda width, bits: int.from_bytes(bits.to_bytes(width // 8, "little")),
    Intrinsic.FSHL: lambda width, high, low, amount: (high << width | low) << amount % width >> width,
    Intrinsic.FSHR: lambda width, high, low, amount: (high << width | low) >> amount % width,
}
"""Each takes the width of the result and the arguments."""


class Evaluator:
    """The state of one execution of `module`, whose imports other than memory operations `call_import` implements."""

    def __init__(self, module: Module, call_import: ImportHandler) -> None:
        self._module, self._layout, self._call_import = module, module.layout, call_import
        self.memory = bytearray(module.data_end + _STACK_SIZE)
        """The static data, the stack, which grows upwards here, and then the heap."""
        for address, data in module.segments:
            self.memory[address : address + len(data)] = data
        self._stack_pointer = module.data_end
        self._instruction_count = 0

    def call_function(self, function: Function, args: Sequence[int]) -> int:
        """The result of `function` for `args`, or 0 if it is void."""
        if not function.blocks:
            return self._call_declaration(function, args)
        values: dict[Value, int] = dict(zip(function.params, args, strict=True))
        stack_pointer = self._stack_pointer
        block: Block = function.blocks[0]
        while True:
            self._instruction_count += len(block.insts)
            if self._instruction_count > MAX_INSTRUCTIONS:
                raise EvaluationError(f"{function.name} is still running after {MAX_INSTRUCTIONS:,} instructions")
            *body, terminator = block.insts
            for inst in body:
                result = self._execute_instruction(inst, [self._get_value(values, arg) for arg in inst.args])
                values[inst] = result & ((1 << (inst.type.bits or self._layout.pointer_bits)) - 1)
            operand = self._get_value(values, terminator.args[0]) if terminator.args else None
            if terminator.op is Op.RET:
                self._stack_pointer = stack_pointer
                return operand or 0
            if terminator.op is Op.UNREACHABLE:
                raise EvaluationError(f"{function.name} ends the program")
            if terminator.op is Op.SWITCH:
                successor_index = terminator.cases.index(operand) + 1 if operand in terminator.cases else 0
            else:
                successor_index = int(operand == 0)
            previous, block = block, terminator.targets[successor_index]
            incoming = (phi.args[phi.incoming_blocks.index(previous)] for phi in block.phis)
            values.update(zip(block.phis, [self._get_value(values, value) for value in incoming], strict=True))

    def _get_value(self, values: dict[Value, int], value: Value) -> int:
        if type(value) is Const:
            return value.bits
        return self._module.addresses[value] if type(value) is Variable else values.get(value, 0)

    def _get_range(self, address: int, size: int) -> slice:
        if size and address + size > len(self.memory):
            raise EvaluationError(f"the address {address:#x} is out of bounds")
        return slice(address, address + size)

    def _execute_instruction(self, inst: Inst, args: list[int]) -> int:
        op, layout = inst.op, self._layout
        if op in INTEGER_BINARY or op is Op.ICMP:
            return evaluate_binary(inst.predicate if op is Op.ICMP else op, layout.get_bits(inst.args[0].type), *args)
        if op is Op.LOAD:
            return int.from_bytes(self.memory[self._get_range(args[0], layout.get_store_size(inst.type))], "little")
        if op is Op.STORE:
            size = layout.get_store_size(inst.args[0].type)
            self.memory[self._get_range(args[1], size)] = args[0].to_bytes(size, "little")
            return 0
        if op is Op.GETELEMENTPTR:
            scaled_indices, offset = decompose_gep(layout, inst)
            terms = (to_signed(args[inst.args.index(item)], item.type.bits) * scale for item, scale in scaled_indices)
            return args[0] + offset + sum(terms)
        if op is Op.CALL:
            assert isinstance(inst.args[0], Function)
            return self.call_function(inst.args[0], args[1:])
        if op is Op.CALL_INDIRECT:
            return self.call_function(inst.table.functions[args[0]], args[1:])
        if op is Op.SELECT:
            return args[1] if args[0] else args[2]
        if op is Op.ALLOCA:
            address = align_up(self._stack_pointer, inst.align or 16)
            size = layout.get_size(inst.element_type) * args[0]
            self._stack_pointer = address + size
            if self._stack_pointer > self._module.data_end + _STACK_SIZE:
                raise EvaluationError("the stack overflows")
            self.memory[address : address + size] = bytes(size)
            return address
        if op is Op.FCMP:
            left, right = (decode_float(inst.args[0].type, bits) for bits in args)
            outcome = 1 if left == right else 2 if left > right else 4 if left < right else 8
            return bool(inst.float_predicate.value & outcome)
        if op in FLOAT_BINARY or op in (Op.FNEG, Op.FPEXT, Op.FPTRUNC):
            numbers = (decode_float(inst.args[0].type, bits) for bits in args)
            return _encode_float(inst.type, _FLOAT_OPERATORS[op](*numbers))
        if op in CASTS or op is Op.FREEZE:
            return _evaluate_cast(inst, args[0])
        raise EvaluationError(f"the instruction {op} is not supported")

    def _call_declaration(self, function: Function, args: Sequence[int]) -> int:
        intrinsic, memory = function.intrinsic, self.memory
        if intrinsic in _BIT_OPERATORS:
            return _BIT_OPERATORS[intrinsic](function.result.bits, *args)
        if intrinsic in _FLOAT_OPERATORS:
            return _encode_float(function.result, _FLOAT_OPERATORS[intrinsic](decode_float(function.result, args[0])))
        if intrinsic is Intrinsic.STACKSAVE:
            return self._stack_pointer
        if intrinsic is Intrinsic.STACKRESTORE:
            self._stack_pointer = args[0]
        elif intrinsic is Intrinsic.HEAP_COPY or function.name == "__ll2js_copy":
            memory[self._get_range(args[0], args[2])] = memory[self._get_range(args[1], args[2])]
        elif intrinsic is Intrinsic.HEAP_FILL or function.name == "__ll2js_fill":
            memory[self._get_range(args[0], args[2])] = bytes([args[1] & 255]) * args[2]
        elif function.name == "__ll2js_sbrk":
            memory += bytes(args[0])
            return len(memory) - args[0]
        elif intrinsic:
            raise EvaluationError(f"{function.name} is not supported")
        else:
            return self._call_import(function, args)
        return 0


def _evaluate_cast(inst: Inst, bits: int) -> int:
    source = inst.args[0].type
    if inst.op in (Op.FPTOSI, Op.FPTOUI):
        number = decode_float(source, bits)
        return int(number) if math.isfinite(number) else 0
    integer = to_signed(bits, source.bits) if inst.op in (Op.SEXT, Op.SITOFP) else bits
    return _encode_float(inst.type, float(integer)) if inst.op in (Op.SITOFP, Op.UITOFP) else integer
