"""Generate random integer expressions that are defined for every value of their operands.

A flag such as `nsw`, `exact` or `inbounds` is written only where the instructions before it make it hold.
"""

import random
from collections.abc import Callable

from suites.functions.ssa import FunctionWriter, Operand, make_literal

WIDTHS = (1, 8, 8, 16, 16, *[32] * 9, *[64] * 7, 5, 24, 31, 33, 48, 63, 96, 128)
PREDICATES = ("eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge")
MEMORY_RADIUS = 192
"""`%memory` and `%frame` point at the middle of a buffer with this many bytes on each side."""
_ELEMENTS = (("i8", 1, ""), ("i16", 2, ""), ("i32", 4, ""), ("[3 x i8]", 3, ""), ("{i32, i32}", 8, ", i32 1"))
"""The element type of a `getelementptr`, its size, and any further indices."""


def choose_number(rng: random.Random, width: int) -> int:
    """Return a bit pattern, usually at or next to a signed, unsigned or word boundary."""
    bit = min(width, rng.choice((width, width - 1, width - 1, 7, 8, 15, 16, 31, 32, rng.randrange(width))))
    match rng.randrange(8):
        case 0 | 1:
            number = rng.randint(-4, 9)
        case 2 | 3 | 4:
            number = (1 << bit) + rng.choice((-2, -1, -1, 0, 0, 1))
        case 5:
            number = (rng.choice((0, 1 << bit, 2 << bit))) - (1 << rng.randrange(width))
        case _:
            number = rng.getrandbits(rng.choice((width, bit)))
    return number % (1 << width)


class ExpressionGenerator:
    def __init__(self, writer: FunctionWriter, pointer_bits: int, overstates_alignment: bool) -> None:
        self.writer, self.pointer_bits = writer, pointer_bits
        self.overstates_alignment = overstates_alignment
        """Whether an access at an odd address may claim natural alignment, as C that casts pointers does."""
        self.rng = random.Random(0)
        self.variable_count = 0
        self.constraint: tuple[Operand, int] | None = None
        """A value that an enclosing condition or loop restricts, and its bound. Both are preferred as operands."""

    def choose_flag(self) -> bool:
        return self.rng.random() < 0.5

    def choose_constant(self, width: int) -> Operand:
        if self.constraint and self.rng.random() < 0.3:
            return make_literal(width, self.rng.choice((1, 1, -1)) * self.constraint[1] + self.rng.randint(-1, 1))
        return make_literal(width, choose_number(self.rng, width))

    def choose_variable(self) -> Operand:
        if self.constraint and self.rng.random() < 0.4:
            return self.constraint[0]
        return self.writer.variables[self.rng.randrange(self.variable_count)]

    def generate(self, width: int, depth: int) -> Operand:
        """Return an expression of `width` bits with at most `depth` nested operations."""
        if depth <= 0:
            return self.writer.emit_resize(self.choose_variable(), width, self.choose_flag())
        return self.rng.choice(_GENERATORS)(self, width, depth - 1)

    def generate_second(self, width: int, depth: int) -> Operand:
        """Return a constant or a shallow expression, which keeps chains long rather than wide."""
        return self.choose_constant(width) if self.rng.random() < 0.45 else self.generate(width, depth - 2)

    def generate_pair(self, width: int, depth: int) -> tuple[Operand, Operand]:
        a, b = self.generate(width, depth), self.generate_second(width, depth)
        return (b, a) if self.rng.random() < 0.2 else (a, b)

    def generate_condition(self, depth: int) -> Operand:
        if self.rng.random() < 0.2:
            a, b = self.generate_condition(depth - 1), self.generate_condition(0)
            return self.writer.emit_binary(self.rng.choice(("and", "or", "xor")), a, b)
        return self.writer.emit_compare(
            self.rng.choice(PREDICATES), *self.generate_pair(self.rng.choice(WIDTHS), depth)
        )

    def generate_shift_count(self, width: int, depth: int) -> Operand:
        if self.choose_flag():
            return make_literal(width, self.rng.choice((1, 8, 16, 24, 31, 32, -1, self.rng.randrange(width))) % width)
        count = self.generate(width, depth - 1)
        if width > 1 and width.bit_count() > 1 and self.choose_flag():
            return self.writer.emit_binary("urem", count, width)
        mask = (1 << width.bit_length() - 1) - 1
        return self.writer.emit_binary("and", count, mask & self.rng.choice((-1, -1, -32, -8, 31, 7)))

    def generate_binary(self, width: int, depth: int) -> Operand:
        opcode = self.rng.choice(("add", "add", "sub", "sub", "mul", "and", "and", "or", "xor"))
        return self.writer.emit_binary(opcode, *self.generate_pair(width, depth))

    def generate_shift(self, width: int, depth: int) -> Operand:
        opcode = self.rng.choice(("shl", "lshr", "ashr"))
        return self.writer.emit_binary(opcode, self.generate(width, depth), self.generate_shift_count(width, depth))

    def generate_cast(self, width: int, depth: int) -> Operand:
        return self.writer.emit_resize(self.generate(self.rng.choice(WIDTHS), depth), width, self.choose_flag())

    def generate_comparison(self, width: int, depth: int) -> Operand:
        return self.writer.emit_resize(self.generate_condition(depth), width, self.choose_flag())

    def generate_select(self, width: int, depth: int) -> Operand:
        return self.writer.emit_select(self.generate_condition(depth - 1), *self.generate_pair(width, depth))

    def generate_division(self, width: int, depth: int) -> Operand:
        if not 1 < width <= 64:
            return self.generate_binary(width, depth)
        writer, opcode = self.writer, self.rng.choice(("udiv", "urem", "sdiv", "srem"))
        dividend, divisor = self.generate(width, depth), self.generate_second(width, depth)
        # Excluding 0 and -1 rules out both division by zero and overflow.
        if not divisor.name.isdigit():
            is_excluded = writer.emit_compare("ule", writer.emit_binary("add", divisor, 1), 1)
            divisor = writer.emit_select(is_excluded, make_literal(width, 1), divisor)
        elif int(divisor.name) in (0, (1 << width) - 1):
            divisor = make_literal(width, 3)
        return writer.emit_binary(opcode, dividend, divisor)

    def generate_intrinsic(self, width: int, depth: int) -> Operand:
        writer, rng = self.writer, self.rng
        a = self.generate(width, depth)
        match rng.randrange(6) if width > 1 else 0:
            case 0 | 1:
                stem = rng.choice("su") + rng.choice(("min", "max"))
                return writer.emit_intrinsic(stem, a, self.generate_second(width, depth))
            case 2:
                stem = rng.choice("su") + rng.choice(("add.sat", "sub.sat"))
                return writer.emit_intrinsic(stem, a, self.generate_second(width, depth))
            case 3:
                return writer.emit_intrinsic(rng.choice(("abs", "ctlz", "cttz")), a, make_literal(1, 0))
            case 4:
                return writer.emit_intrinsic(rng.choice(("ctpop", "bitreverse" if width % 16 else "bswap")), a)
        low = a if self.choose_flag() else self.generate_second(width, depth)
        count = self.generate_second(width, 0) if width <= 64 else make_literal(width, rng.randrange(width))
        return writer.emit_intrinsic(rng.choice(("fshl", "fshr")), a, low, count)

    def generate_no_wrap(self, width: int, depth: int) -> Operand:
        """Return `nsw` or `nuw` arithmetic whose second operand is replaced by 0 if it would overflow."""
        if not 1 < width <= 64:
            return self.generate_binary(width, depth)
        writer, sign, opcode = self.writer, self.rng.choice("su"), self.rng.choice(("add", "sub", "mul"))
        a, b = self.generate_pair(width, depth)
        pair_type = f"{{i{width}, i1}}"
        pair = writer.emit_call(pair_type, f"{sign}{opcode}.with.overflow.i{width}", a, b)
        overflows = writer.emit_integer(1, f"extractvalue {pair_type} {pair}, 1")
        return writer.emit_binary(f"{opcode} n{sign}w", a, writer.emit_select(overflows, make_literal(width, 0), b))

    def generate_flagged(self, width: int, depth: int) -> Operand:
        """Return an instruction whose flag follows from a mask or a shift of its operand."""
        if width < 5:
            return self.generate_binary(width, depth)
        binary, a, count = self.writer.emit_binary, self.generate(width, depth), self.rng.randrange(1, width - 1)
        sign, right_shift = self.rng.choice((("s", "ashr"), ("u", "lshr")))
        match self.rng.randrange(7):
            case 0:
                return binary(f"shl n{sign}w", binary(right_shift, a, count), count)
            case 1:
                b = binary(right_shift, self.generate_second(width, depth), 1)
                return binary(f"add n{sign}w", binary(right_shift, a, 1), b)
            case 2:
                return binary(f"{right_shift} exact", binary("and", a, -1 << count), count)
            case 3 if width <= 64:
                factor = self.rng.choice((2, 3, 4, 12))
                product = binary(f"mul n{sign}w", binary(right_shift, a, 4), factor)
                return binary(f"{sign}div exact", product, factor)
            case 4:
                mask = choose_number(self.rng, width)
                b = binary("and", self.generate_second(width, depth), ~mask)
                return binary("or disjoint", binary("and", a, mask), b)
            case 5:
                shifted = binary(right_shift, a, count)
                narrow = self.writer.emit_integer(width - count, f"trunc n{sign}w {shifted} to i{width - count}")
                return self.writer.emit_resize(narrow, width, self.choose_flag())
        non_negative = binary("lshr", self.writer.emit_resize(a, count + 1), 1)
        return self.writer.emit_integer(width, f"zext nneg {non_negative} to i{width}")

    def generate_float(self, width: int, depth: int) -> Operand:
        writer, rng = self.writer, self.rng
        float_type, suffix = rng.choice((("float", "f32"), ("double", "f64")))
        a, b = (
            writer.emit_value(f"{rng.choice('su')}itofp {operand} to {float_type}")
            for operand in self.generate_pair(rng.choice((8, 32, 32, 64)), depth)
        )
        result = writer.emit_value(f"{rng.choice(('fadd', 'fsub', 'fmul', 'fdiv'))} {float_type} {a}, {b}")
        if width not in (8, 16, 32, 64) or self.choose_flag():
            predicate = rng.choice(("oeq", "olt", "oge", "one", "ult", "ugt", "une", "uno"))
            return writer.emit_resize(writer.emit_integer(1, f"fcmp {predicate} {float_type} {result}, {a}"), width)
        name = f"fpto{rng.choice('su')}i.sat.i{width}.{suffix}"
        return Operand(width, writer.emit_call(f"i{width}", name, f"{float_type} {result}"))

    def generate_float_move(self, width: int, depth: int) -> Operand:
        """Move a bit pattern that is often a NaN through a float select, a negation and a call. No bit may change."""
        writer, rng = self.writer, self.rng
        float_type, bits, exponent_mask = rng.choice((("float", 32, 0xFF << 23), ("double", 64, 0x7FF << 52)))
        first, second = self.generate_pair(bits, depth)
        a, b = (
            writer.emit_value(f"bitcast {pattern} to {float_type}")
            for pattern in (writer.emit_binary("or", first, exponent_mask), second)
        )
        condition = writer.emit_value(f"fcmp {rng.choice(('olt', 'ule', 'une', 'ord'))} {float_type} {b}, {a}")
        moved = writer.emit_value(f"select i1 {condition}, {float_type} {b}, {float_type} {a}")
        if self.choose_flag():
            moved = writer.emit_value(f"fneg {float_type} {moved}")
        callee = f"@get_bits.{float_type}"
        writer.declarations[
            f"define internal i{bits} {callee}({float_type} %x) noinline {{\n"
            f"  %bits = bitcast {float_type} %x to i{bits}\n  ret i{bits} %bits\n}}"
        ] = None
        result = writer.emit_integer(bits, f"call i{bits} {self.choose_callee(callee)}({float_type} {moved})")
        return writer.emit_resize(result, width)

    def choose_callee(self, function_name: str) -> str:
        """Return `function_name`, or a pointer to that function which no optimisation can see through."""
        if self.rng.random() < 0.7:
            return function_name
        self.writer.declarations[f"{function_name}.pointer = internal global ptr {function_name}"] = None
        return self.writer.emit_value(f"load volatile ptr, ptr {function_name}.pointer")

    def generate_address(self, width: int, depth: int) -> tuple[str, int]:
        """Return a pointer with at least 32 valid bytes after it, and an alignment for an access of `width` bits."""
        writer, rng = self.writer, self.rng
        pointer, alignment = rng.choice(("%memory", "%memory", "%frame")), 8
        for _ in range(rng.randint(1, 2)):
            element, size, field = rng.choice(_ELEMENTS)
            index_width = rng.choice((8, 32, 32, 64))
            index = make_literal(index_width, rng.randint(-8, 7))
            if self.choose_flag():
                index = self.generate(index_width, depth - 1)
                if self.choose_flag():
                    index = writer.emit_binary("ashr", index, index_width - 4)
                else:
                    index = writer.emit_binary("sub nsw", writer.emit_binary("and", index, 15), 8)
            flag = rng.choice(("", "inbounds "))
            pointer = writer.emit_value(f"getelementptr {flag}{element}, ptr {pointer}, {index}{field}")
            alignment = min(alignment, size & -size, 4 if field else 8)
        if self.overstates_alignment and width in (16, 32, 64) and rng.random() < 0.3:
            alignment = width // 8
        return pointer, alignment

    def generate_load(self, width: int, depth: int) -> Operand:
        loaded_width = self.rng.choice((8, 16, 24, 32, 32, 64))
        pointer, alignment = self.generate_address(loaded_width, depth)
        loaded = self.writer.emit_integer(loaded_width, f"load i{loaded_width}, ptr {pointer}, align {alignment}")
        return self.writer.emit_resize(loaded, width, self.choose_flag())

    def generate_ranged_load(self, width: int, depth: int) -> Operand:
        """Store a value within a range that may wrap, and load it with `!range`."""
        if width not in (8, 16, 32, 64):
            return self.generate_load(width, depth)
        writer, size, low = self.writer, 1 << self.rng.randrange(1, width), choose_number(self.rng, width)
        value = writer.emit_binary("add", writer.emit_binary("and", self.generate(width, depth), size - 1), low)
        pointer, alignment = self.generate_address(width, 0)
        writer.emit_effect(f"store {value}, ptr {pointer}, align {alignment}")
        bounds = f"{make_literal(width, low)}, {make_literal(width, low + size)}"
        return writer.emit_integer(width, f"load i{width}, ptr {pointer}, align {alignment}, !range !{{{bounds}}}")

    def generate_pointer_arithmetic(self, width: int, depth: int) -> Operand:
        """Return a result that depends on pointers but not on where the buffer is."""
        writer, bits = self.writer, self.pointer_bits
        offset = self.generate(self.rng.choice((32, 64)), depth)
        element = self.rng.choice(_ELEMENTS)[0]
        if self.choose_flag():
            pointer = writer.emit_value(f"getelementptr {element}, ptr %memory, {offset}")
            end, start = (writer.emit_integer(bits, f"ptrtoint ptr {p} to i{bits}") for p in (pointer, "%memory"))
            return writer.emit_resize(writer.emit_binary("sub", end, start), width, self.choose_flag())
        # The sum must not wrap around the address space, wherever the buffer is.
        length = writer.emit_resize(writer.emit_resize(offset, 32 if bits == 64 else 7), bits)
        pointer = writer.emit_value(f"getelementptr i8, ptr %memory, {length}")
        limit = writer.emit_value(f"getelementptr inbounds i8, ptr %memory, i32 {self.rng.randint(-9, 64)}")
        predicate = self.rng.choice(("eq", "ne", "ult", "ule", "ugt", "uge"))
        return writer.emit_resize(writer.emit_integer(1, f"icmp {predicate} ptr {pointer}, {limit}"), width)

    def generate_call(self, width: int, depth: int) -> Operand:
        """Call a function that returns `(a - b) >> 1` and increments a byte of memory, directly or by pointer."""
        writer, type_name = self.writer, f"i{width}"
        extension = self.rng.choice(("signext ", "zeroext ")) if width in (8, 16) else ""
        result_range = f"range({type_name} 0, {1 << width - 1}) " if 1 < width <= 64 else ""
        callee = f"@halve_difference.{type_name}.{extension.strip()}"
        writer.declarations[
            f"define internal {extension}{type_name} {callee}({type_name} {extension}%a, ptr %p, {type_name} %b)"
            " noinline {\n  %old = load i8, ptr %p\n  %new = add i8 %old, 1\n  store i8 %new, ptr %p\n"
            f"  %difference = sub {type_name} %a, %b\n  %half = lshr {type_name} %difference, {min(1, width - 1)}\n"
            f"  ret {type_name} %half\n}}"
        ] = None
        a, b = self.generate_pair(width, depth)
        callee = self.choose_callee(callee)
        arguments = f"{type_name} {extension}{a.name}, ptr %memory, {b}"
        return writer.emit_integer(width, f"call {extension}{result_range}{type_name} {callee}({arguments})")


_GENERATORS: list[Callable[[ExpressionGenerator, int, int], Operand]] = [
    generator
    for generator, weight in (
        (ExpressionGenerator.generate_binary, 16),
        (ExpressionGenerator.generate_shift, 9),
        (ExpressionGenerator.generate_cast, 6),
        (ExpressionGenerator.generate_comparison, 3),
        (ExpressionGenerator.generate_select, 3),
        (ExpressionGenerator.generate_division, 2),
        (ExpressionGenerator.generate_intrinsic, 3),
        (ExpressionGenerator.generate_no_wrap, 1),
        (ExpressionGenerator.generate_flagged, 3),
        (ExpressionGenerator.generate_float, 1),
        (ExpressionGenerator.generate_float_move, 1),
        (ExpressionGenerator.generate_load, 3),
        (ExpressionGenerator.generate_ranged_load, 1),
        (ExpressionGenerator.generate_pointer_arithmetic, 1),
        (ExpressionGenerator.generate_call, 1),
    )
    for _ in range(weight)
]
