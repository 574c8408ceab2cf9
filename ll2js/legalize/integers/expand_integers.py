"""Split every integer and pointer into 32-bit words, which leaves the function in word form.

    %r = add i64 %a, %b   =>   %r.0 = add %a.0, %b.0
                               %carry = lshr (xor (or %a.0, %b.0), (and (xor %a.0, %b.0), %r.0)), 31
                               %r.1 = add (add %a.1, %b.1), %carry
    %x = load i8, ptr %p  =>   %x = heap_load u8 %p

The unused bits of the highest word are zero; `opt.bit_tracking_dce` removes the masks that are not demanded.
Each word of an argument is a parameter. The words of a result after the first pass through `abi.RETURN_WORDS`,
as do the arguments beyond `abi.MAX_PARAMETERS`.
"""

from collections.abc import Callable
from itertools import islice

from ll2js import abi
from ll2js.analysis import pointer_width
from ll2js.analysis.queries import find_private_indices
from ll2js.errors import InternalCompilerError
from ll2js.ir.constant_folding import decompose_gep
from ll2js.ir.flags import Flag, Flags
from ll2js.ir.metadata import InstMetadata
from ll2js.ir.opcodes import FLOAT_BINARY, SIGNED_OPCODES, Op
from ll2js.ir.operands import MathFunction, View
from ll2js.ir.symbol_names import Intrinsic
from ll2js.ir.types import DOUBLE, FLOAT, I32, PTR, VOID, Type
from ll2js.ir.values import Attributes, Const, Function, Inst, Module, Param, Undef, Value, Variable, const
from ll2js.ir.word_builder import (
    SIGN_BIT,
    WORD_MASK,
    ZERO,
    WordBuilder,
    match_constant_operand,
    split_address,
    word_const,
)
from ll2js.legalize.integers import _bit_operations, _float_conversions, _heap_accesses, _word_arithmetic
from ll2js.legalize.integers._annotations import FlagPreservingBuilder, copy_value_ranges
from ll2js.legalize.integers._word_arithmetic import Words, mask_to_width, sign_extend, zero_extend
from ll2js.options import Options
from ll2js.transform.block_order import sort_blocks


def run(module: Module, function: Function, options: Options) -> None:
    _IntegerExpander(module, function).expand_function()


class _IntegerExpander:
    def __init__(self, module: Module, function: Function) -> None:
        self.layout = module.layout
        self.addresses = module.addresses
        self.function = function
        self.builder = FlagPreservingBuilder()
        self.expanded_values: dict[Value, Words] = {}
        self.private_indices = find_private_indices(function)
        is_64_bit = self.layout.pointer_bits == 64
        self.narrow_addresses = pointer_width.find_32_bit_addresses(function, self.layout) if is_64_bit else set()

    def expand_function(self) -> None:
        function, builder, expanded_values = self.function, self.builder, self.expanded_values
        sort_blocks(function)
        phis = [phi for block in function.blocks for phi in block.phis]
        for block in function.blocks:
            insts, block.insts = block.insts, builder.start_block()
            if block is function.blocks[0]:
                self.expand_parameters()
            if block.phis:
                block.phis = [word for phi in block.phis for word in self.create_empty_phis(phi)]
            for inst in insts:
                builder.location = inst.location
                words = expanded_values[inst] = _RULES[inst.op](self, inst)
                if inst.name and words and type(words[0]) is Inst:
                    words[0].name = inst.name
        for phi in phis:
            incoming = [None if type(arg) is Undef else self.get_words(arg) for arg in phi.args]
            for index, word in enumerate(expanded_values[phi]):
                assert type(word) is Inst
                # Even an undefined value has zeros above its width, which `zext` relies on.
                undefined = Undef(word.type) if word.possibly_set_bits == WORD_MASK else ZERO
                word.args = [words[index] if words else undefined for words in incoming]
        function.result = _get_word_type(function.result)

    def get_width(self, type: Type) -> int:
        return type.bits or self.layout.pointer_bits

    def count_words(self, type: Type) -> int:
        return 1 if type.kind == "float" else (self.get_width(type) + 31) // 32

    def get_words(self, value: Value) -> Words:
        words = self.expanded_values.get(value)
        if words is None:
            number = value.bits if type(value) is Const else self.addresses[value] if type(value) is Variable else 0
            if value.type.kind == "float":
                words = [const(value.type, number)]
            else:
                words = [word_const(number >> 32 * index) for index in range(self.count_words(value.type))]
            self.expanded_values[value] = words
        return words

    def get_signed_words(self, value: Value, count: int = 0) -> Words:
        return sign_extend(self.builder, self.get_words(value), self.get_width(value.type), count)

    def mask_to_type(self, words: Words, type: Type) -> Words:
        return mask_to_width(self.builder, words, type.bits) if type.bits % 32 else words

    def get_call_words(self, value: Value, attributes: Attributes) -> Words:
        """The words that pass `value` to or from a call, extended as `attributes` say for a wider receiver."""
        return self.get_signed_words(value) if "signext" in attributes else self.get_words(value)

    def expand_parameters(self) -> None:
        function = self.function
        params = [
            Param(_get_word_type(param.type), param.name)
            for param in function.params
            for _ in range(self.count_words(param.type))
        ]
        if len(params) > abi.MAX_PARAMETERS:
            self.check_word_count(len(params), is_js_call=function.js_signature is not None)
        direct_params = params[: abi.MAX_PARAMETERS]
        words = iter([*direct_params, *self.builder.load_slots(abi.RETURN_WORDS, params[abi.MAX_PARAMETERS :])])
        for param in function.params:
            self.expanded_values[param] = self.mask_to_type(
                list(islice(words, self.count_words(param.type))), param.type
            )
        function.params = direct_params

    def store_excess_arguments(self, words: Words, is_js_call: bool = False) -> Words:
        if len(words) > abi.MAX_PARAMETERS:
            self.check_word_count(len(words), is_js_call)
            self.builder.store_slots(abi.RETURN_WORDS, words[abi.MAX_PARAMETERS :])
        return words[: abi.MAX_PARAMETERS]

    def check_word_count(self, word_count: int, is_js_call: bool) -> None:
        max_word_count = abi.MAX_PARAMETERS + (0 if is_js_call else (abi.OUTLINED - abi.RETURN_WORDS) // 8)
        if word_count > max_word_count:
            message = f"a call passes {word_count} words, and the limit is {max_word_count}"
            raise self.function.make_error("limit", message, hint="pass them through a pointer")

    def create_empty_phis(self, phi: Inst) -> list[Inst]:
        word_type = _get_word_type(phi.type)
        word_phis = [
            Inst(word_type, Op.PHI, [], targets=list(phi.incoming_blocks), name=phi.name)
            for _ in range(self.count_words(phi.type))
        ]
        word_phis[-1].possibly_set_bits = WORD_MASK >> -phi.type.bits % 32
        self.expanded_values[phi] = list(word_phis)
        return word_phis

    def fold_word_operation(self, inst: Inst, left: Value, right: Value) -> Words:
        if inst.flags and inst.type is I32:
            return [self.builder.fold_with_flags(inst.op, left, right, inst.flags)]
        return self.mask_to_type([self.builder.fold_binary(inst.op, left, right)], inst.type)

    def expand_bitwise(self, inst: Inst) -> Words:
        left, right = map(self.get_words, inst.args)
        if inst.type is I32:
            return self.fold_word_operation(inst, left[0], right[0])
        return [self.builder.fold_binary(inst.op, *pair) for pair in zip(left, right, strict=True)]

    def expand_arithmetic(self, inst: Inst) -> Words:
        left, right = self.get_words(inst.args[0]), self.get_words(inst.args[1])
        if Flag.FRAME_POINTER in inst.flags:
            # Not folded, so that slot addresses do not become offsets from the caller's stack pointer.
            frame = self.builder.emit_cse(inst.op, left[0], right[0], -abi.STACK_ALIGNMENT & WORD_MASK)
            assert type(frame) is Inst
            frame.flags = (Flag.FRAME_POINTER,)
            return [frame]
        if len(left) == 1:
            return self.fold_word_operation(inst, left[0], right[0])
        return self.mask_to_type(_MULTI_WORD_ARITHMETIC[inst.op](self.builder, left, right), inst.type)

    def expand_division(self, inst: Inst) -> Words:
        if inst.type.bits > 32:
            raise InternalCompilerError(f"expand_integers cannot handle {inst.op} {inst.type}, in {self.function.name}")
        (dividend,), (divisor,) = map(self.get_signed_words if inst.op in SIGNED_OPCODES else self.get_words, inst.args)
        return self.fold_word_operation(inst, dividend, divisor)

    def expand_shift(self, inst: Inst) -> Words:
        words = self.get_signed_words(inst.args[0]) if inst.op is Op.ASHR else self.get_words(inst.args[0])
        amount = self.get_words(inst.args[1])[0]
        if len(words) == 1:
            return self.fold_word_operation(inst, words[0], amount)
        return self.mask_to_type(_word_arithmetic.shift_words(self.builder, inst.op, words, amount), inst.type)

    def expand_icmp(self, inst: Inst) -> Words:
        left, right = map(self.get_signed_words if inst.predicate in SIGNED_OPCODES else self.get_words, inst.args)
        if len(left) == 1:
            return [self.builder.fold_binary(inst.predicate, left[0], right[0])]
        return [_word_arithmetic.compare_words(self.builder, inst.predicate, left, right)]

    def expand_fcmp(self, inst: Inst) -> Words:
        return [
            _float_conversions.compare_floats(
                self.builder, inst.float_predicate, *(self.get_words(arg)[0] for arg in inst.args)
            )
        ]

    def expand_float_operation(self, inst: Inst) -> Words:
        builder, operands = self.builder, [self.get_words(arg)[0] for arg in inst.args]
        if inst.op is Op.FREM:
            return [
                _float_conversions.truncate_float(
                    builder,
                    builder.emit(
                        Op.FREM,
                        DOUBLE,
                        *(_float_conversions.extend_to_double(builder, operand) for operand in operands),
                    ),
                    inst.type,
                )
            ]
        return [builder.emit(inst.op, _get_word_type(inst.type), *operands)]

    def expand_select(self, inst: Inst) -> Words:
        (condition,), if_true, if_false = map(self.get_words, inst.args)
        return [self.builder.select(condition, *pair) for pair in zip(if_true, if_false, strict=True)]

    def expand_integer_cast(self, inst: Inst) -> Words:
        count = self.count_words(inst.type)
        words = self.get_signed_words(inst.args[0], count) if inst.op is Op.SEXT else self.get_words(inst.args[0])
        return mask_to_width(self.builder, zero_extend(words, count), self.get_width(inst.type))

    def expand_bitcast(self, inst: Inst) -> Words:
        source, words = inst.args[0].type, self.get_words(inst.args[0])
        if (source.kind == "float") == (inst.type.kind == "float"):
            return words
        if source.kind == "float":
            return _float_conversions.bitcast_to_words(self.builder, words[0])
        return [_float_conversions.bitcast_from_words(self.builder, words, inst.type)]

    def expand_float_to_integer(self, inst: Inst) -> Words:
        words = _float_conversions.convert_to_integer(
            self.builder, self.get_words(inst.args[0])[0], inst.type.bits, inst.op is Op.FPTOSI
        )
        return self.mask_to_type(words, inst.type)

    def expand_integer_to_float(self, inst: Inst) -> Words:
        is_signed = inst.op is Op.SITOFP
        return [
            _float_conversions.convert_from_integer(
                self.builder,
                (self.get_signed_words if is_signed else self.get_words)(inst.args[0]),
                inst.type,
                is_signed,
            )
        ]

    def expand_gep(self, inst: Inst) -> Words:
        builder, total = self.builder, self.get_words(inst.args[0])
        scaled_indices, offset = decompose_gep(self.layout, inst)
        if not scaled_indices and not offset:
            return total
        if all(type(word) is Const for word in total):
            # A constant base is added last, where it folds into the offsets of accesses.
            offset += sum(word.possibly_set_bits << 32 * index for index, word in enumerate(total))
            total = [ZERO] * len(total)
        flags = (Flag.INBOUNDS,) if Flag.INBOUNDS in inst.flags else ()
        if len(total) == 1 or inst in self.narrow_addresses:
            return zero_extend([self.add_word_offsets(total[0], scaled_indices, offset, flags)], len(total))
        for index, scale in scaled_indices:
            scaled = _word_arithmetic.multiply_words(
                builder, self.get_signed_words(index, 2)[:2], [word_const(scale), word_const(scale >> 32)]
            )
            total = _word_arithmetic.add_words(builder, total, scaled)
        return _word_arithmetic.add_words(builder, total, [word_const(offset), word_const(offset >> 32)])

    def add_word_offsets(
        self, base: Value, scaled_indices: list[tuple[Value, int]], offset: int, flags: Flags
    ) -> Value:
        """The low word of an address: `base` plus `scaled_indices` and `offset`, where each step has `flags`."""
        builder = self.builder
        for index, scale in scaled_indices:
            distance, *high = self.get_signed_words(index)
            if high == [ZERO] and distance.possibly_set_bits & SIGN_BIT:
                flags = ()  # The index is not negative, although its low word may be.
            if (displaced := _match_displacement(distance, scale)) and index in self.private_indices:
                distance, offset = displaced[0], offset + displaced[1] * scale
            if scale.bit_count() == 1 and scale < SIGN_BIT:
                distance = builder.fold_with_flags(Op.SHL, distance, word_const(scale.bit_length() - 1), flags)
            else:
                distance = builder.fold_with_flags(Op.MUL, distance, word_const(scale), (Flag.NSW,) if flags else ())
            base = builder.fold_with_flags(Op.ADD, base, distance, flags)
        if (inner := match_constant_operand(base, Op.ADD)) and type(base) is Inst and base.flags == flags and offset:
            base, offset = inner[0], inner[1] + offset
        return builder.fold_with_flags(Op.ADD, base, word_const(offset), flags)

    def expand_load(self, inst: Inst) -> Words:
        size = (self.get_width(inst.type) + 7) // 8
        return self.mask_to_type(
            _heap_accesses.emit_load(self.builder, inst, self.get_words(inst.args[0])[0], size), inst.type
        )

    def expand_store(self, inst: Inst) -> Words:
        value, address = inst.args
        if type(value) is not Undef:
            _heap_accesses.emit_store(
                self.builder,
                inst,
                self.get_words(value),
                self.get_words(address)[0],
                (self.get_width(value.type) + 7) // 8,
            )
        return []

    def expand_call(self, inst: Inst) -> Words:
        builder, callee = self.builder, inst.args[0]
        if inst.op is Op.CALL_INDIRECT:
            args = [word for arg in inst.args for word in self.get_words(arg)]
            result = builder.emit(
                Op.CALL_INDIRECT,
                _get_word_type(inst.type),
                args[0],
                *self.store_excess_arguments(args[1:]),
                aux=inst.aux,
            )
        else:
            assert isinstance(callee, Function)
            if callee.intrinsic:
                return self.expand_intrinsic(callee.intrinsic, inst)
            attributes = inst.call_info.params or [{}] * (len(inst.args) - 1)
            args = [
                word for pair in zip(inst.args[1:], attributes, strict=False) for word in self.get_call_words(*pair)
            ]
            result = builder.emit(
                Op.CALL_DIRECT,
                _get_word_type(inst.type),
                *self.store_excess_arguments(args, not callee.blocks),
                aux=callee,
            )
        if inst.type is VOID:
            return []
        if inst.type is I32:
            copy_value_ranges(inst, result)
        high_words = [
            builder.heap_load(View.I32, word_const(abi.RETURN_WORDS + 4 * index))
            for index in range(self.count_words(inst.type) - 1)
        ]
        return self.mask_to_type([result, *high_words], inst.type)

    def expand_intrinsic(self, intrinsic: Intrinsic, inst: Inst) -> Words:
        builder, width, words = self.builder, inst.type.bits, self.get_words(inst.args[1])
        if intrinsic in _BULK_OPERATIONS:
            builder.emit(_BULK_OPERATIONS[intrinsic], VOID, *(self.get_words(arg)[0] for arg in inst.args[1:]))
            return []
        if intrinsic in _MATH_FUNCTIONS:
            return [builder.emit(Op.MATH, inst.type, words[0], aux=_MATH_FUNCTIONS[intrinsic])]
        if intrinsic in _BIT_COUNTS:
            return zero_extend([_BIT_COUNTS[intrinsic](builder, words, width)], len(words))
        if intrinsic is Intrinsic.BSWAP:
            return self.mask_to_type(_bit_operations.swap_bytes(builder, words, width), inst.type)
        if intrinsic not in (Intrinsic.FSHL, Intrinsic.FSHR):
            raise InternalCompilerError(f"expand_integers cannot handle {inst.args[0]!r}, in {self.function.name}")
        amount: Value = ZERO
        for index, word in enumerate(self.get_words(inst.args[3])):
            remainder = builder.fold_binary(
                Op.MUL, builder.fold_binary(Op.UREM, word, width), pow(2, 32 * index, width)
            )
            amount = builder.fold_binary(Op.UREM, builder.fold_binary(Op.ADD, amount, remainder), width)
        low = self.get_words(inst.args[2])
        return self.mask_to_type(
            _word_arithmetic.funnel_shift(builder, intrinsic is Intrinsic.FSHL, words, low, amount, width), inst.type
        )

    def expand_return(self, inst: Inst) -> Words:
        words = self.get_call_words(inst.args[0], self.function.result_attributes) if inst.args else []
        if words and type(inst.args[0]) is not Undef:
            for index, word in enumerate(words[1:]):
                self.builder.heap_store(View.I32, word, word_const(abi.RETURN_WORDS + 4 * index))
        self.builder.emit(Op.RET, VOID, *words[:1])
        return []

    def expand_branch(self, inst: Inst) -> Words:
        _copy_successors(inst, self.builder.emit(inst.op, VOID, *(self.get_words(arg)[0] for arg in inst.args)))
        return []

    def expand_switch(self, inst: Inst) -> Words:
        builder, words, cases = self.builder, self.get_words(inst.args[0]), inst.cases
        value = words[0]
        if len(words) > 1:
            value, cases = _emit_switch_selector(builder, words, cases)
        _copy_successors(inst, builder.emit(Op.SWITCH, VOID, value, aux=list(cases)))
        return []


def _match_displacement(index: Value, scale: int) -> tuple[Value, int] | None:
    """`index` as a value and a constant that is small after multiplication by `scale`.

    As part of the address's offset, that constant lets neighbouring elements share the rest of the computation.
    """
    base, constant = split_address(index)
    if type(index) is Inst and (merged := match_constant_operand(index, Op.OR)):
        is_sum = Flag.DISJOINT in index.flags or not merged[0].possibly_set_bits & merged[1]
        base, constant = merged if is_sum else (base, constant)
    return (base, constant) if base is not ZERO and 0 < abs(constant * scale) <= abi.NULL_GUARD else None


def _copy_successors(source: Inst, terminator: Inst) -> None:
    terminator.targets = list(source.targets)
    if source.metadata and source.metadata.branch_weights:
        terminator.metadata = InstMetadata(branch_weights=source.metadata.branch_weights)


def _emit_switch_selector(builder: WordBuilder, words: Words, cases: list[int]) -> tuple[Value, list[int]]:
    """One word to switch on instead of `words`, and its value for each of `cases`."""

    def split_constant(number: int) -> Words:
        return [word_const(number >> 32 * index) for index in range(len(words))]

    first = min(cases, default=0)
    if max(cases, default=0) - first < WORD_MASK:
        start = 0 if max(cases, default=0) < WORD_MASK else first
        low, *high = _word_arithmetic.subtract_words(builder, words, split_constant(start))
        is_out_of_range = _word_arithmetic.compare_words(builder, Op.NE, high, [ZERO] * len(high))
        return builder.select(is_out_of_range, word_const(WORD_MASK), low), [case - start for case in cases]
    value: Value = word_const(WORD_MASK)
    for number, case in enumerate(cases):
        value = builder.select(
            _word_arithmetic.compare_words(builder, Op.EQ, words, split_constant(case)), word_const(number), value
        )
    return value, list(range(len(cases)))


def _get_word_type(type: Type) -> Type:
    if type.kind == "int" or type is PTR:
        return I32
    if type not in (VOID, FLOAT, DOUBLE):
        raise InternalCompilerError(f"expand_integers cannot handle the type {type}")
    return type


_MULTI_WORD_ARITHMETIC = {
    Op.ADD: _word_arithmetic.add_words,
    Op.SUB: _word_arithmetic.subtract_words,
    Op.MUL: _word_arithmetic.multiply_words,
}
_BULK_OPERATIONS = {Intrinsic.HEAP_COPY: Op.HEAP_COPY, Intrinsic.HEAP_FILL: Op.HEAP_FILL}
_MATH_FUNCTIONS = {
    Intrinsic.SQRT: MathFunction.SQRT,
    Intrinsic.FABS: MathFunction.ABS,
    Intrinsic.FLOOR: MathFunction.FLOOR,
    Intrinsic.CEIL: MathFunction.CEIL,
}
_BIT_COUNTS = {
    Intrinsic.CTLZ: _bit_operations.count_leading_zeros,
    Intrinsic.CTTZ: _bit_operations.count_trailing_zeros,
    Intrinsic.CTPOP: _bit_operations.count_set_bits,
}
_RULES: dict[Op, Callable[[_IntegerExpander, Inst], Words]] = {
    op: rule
    for ops, rule in (
        ((Op.AND, Op.OR, Op.XOR), _IntegerExpander.expand_bitwise),
        ((Op.ADD, Op.SUB, Op.MUL), _IntegerExpander.expand_arithmetic),
        ((Op.UDIV, Op.SDIV, Op.UREM, Op.SREM), _IntegerExpander.expand_division),
        ((Op.SHL, Op.LSHR, Op.ASHR), _IntegerExpander.expand_shift),
        ((Op.ICMP,), _IntegerExpander.expand_icmp),
        ((Op.FCMP,), _IntegerExpander.expand_fcmp),
        ((*FLOAT_BINARY, Op.FNEG, Op.FPEXT, Op.FPTRUNC), _IntegerExpander.expand_float_operation),
        ((Op.SELECT,), _IntegerExpander.expand_select),
        ((Op.TRUNC, Op.ZEXT, Op.SEXT, Op.PTRTOINT, Op.PTRTOADDR, Op.INTTOPTR), _IntegerExpander.expand_integer_cast),
        ((Op.BITCAST, Op.ADDRSPACECAST, Op.FREEZE), _IntegerExpander.expand_bitcast),
        ((Op.FPTOSI, Op.FPTOUI), _IntegerExpander.expand_float_to_integer),
        ((Op.SITOFP, Op.UITOFP), _IntegerExpander.expand_integer_to_float),
        ((Op.GETELEMENTPTR,), _IntegerExpander.expand_gep),
        ((Op.LOAD,), _IntegerExpander.expand_load),
        ((Op.STORE,), _IntegerExpander.expand_store),
        ((Op.CALL, Op.CALL_INDIRECT), _IntegerExpander.expand_call),
        ((Op.RET,), _IntegerExpander.expand_return),
        ((Op.BR, Op.UNREACHABLE), _IntegerExpander.expand_branch),
        ((Op.SWITCH,), _IntegerExpander.expand_switch),
    )
    for op in ops
}
