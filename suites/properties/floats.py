"""Every float conversion and operation, with its semantics on exact fractions."""

import itertools
import math
import operator
import random
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial

import attrs

from suites.properties import integers
from suites.properties.program import FLOAT_WIDTHS, Case, Expected, make_case

Number = Fraction | float
"""A float is an infinity or NaN."""


@attrs.frozen
class Format:
    name: str
    precision: int
    exponent_bits: int

    @property
    def sign_bit(self) -> int:
        return 1 << FLOAT_WIDTHS[self.name] - 1

    @property
    def max_exponent_field(self) -> int:
        """The exponent field of infinity."""
        return (1 << self.exponent_bits) - 1

    @property
    def implicit_bit(self) -> int:
        return 1 << self.precision - 1

    def pack_fields(self, negative: bool, field: int, fraction: int) -> int:
        explicit = self.implicit_bit * (self.name == "x86_fp80" and field > 0)
        return negative * self.sign_bit | field * (self.sign_bit >> self.exponent_bits) | explicit | fraction

    def unpack_fields(self, bits: int) -> tuple[bool, int, int]:
        return (
            bits >= self.sign_bit,
            bits // (self.sign_bit >> self.exponent_bits) & self.max_exponent_field,
            bits % self.implicit_bit,
        )

    def get_ulp(self, field: int) -> Fraction:
        return Fraction(2) ** (max(field, 1) - self.max_exponent_field // 2 - self.precision + 1)

    def decode_value(self, bits: int) -> Number:
        negative, field, fraction = self.unpack_fields(bits)
        if field == self.max_exponent_field:
            return math.nan if fraction else -math.inf if negative else math.inf
        return (fraction + self.implicit_bit * (field > 0)) * self.get_ulp(field) * (-1 if negative else 1)

    def round_to_nearest(self, x: Number, negative_zero: bool = False) -> Expected:
        if isinstance(x, float):
            return self.is_nan if math.isnan(x) else self.pack_fields(x < 0, self.max_exponent_field, 0)
        if not x:
            return negative_zero * self.sign_bit
        exponent = x.numerator.bit_length() - x.denominator.bit_length()
        field = max(1, exponent - (abs(x) < Fraction(2) ** exponent) + self.max_exponent_field // 2)
        carry, fraction = divmod(round(abs(x) / self.get_ulp(field)), self.implicit_bit)
        field += carry - 1
        return self.pack_fields(
            x < 0, min(field, self.max_exponent_field), fraction * (field < self.max_exponent_field)
        )

    def is_nan(self, bits: int) -> bool:
        return self.decode_value(bits) != self.decode_value(bits)

    def draw_value(self, rng: random.Random, spread: int = 70) -> int:
        middle = self.max_exponent_field // 2
        fields = (
            0,
            1,
            self.max_exponent_field - 1,
            self.max_exponent_field,
            rng.randint(0, self.max_exponent_field),
            middle + rng.randint(-2, 2),
        )
        field = rng.choice((*fields, *(middle + rng.randint(-spread // 3, spread) for _ in range(6))))
        fraction = integers.draw_value(rng, self.precision - 1) * (rng.random() > 0.1)
        return self.pack_fields(rng.random() < 0.5, max(0, min(field, self.max_exponent_field)), fraction)


FORMATS = (
    Format("half", 11, 5),
    Format("bfloat", 8, 8),
    Format("float", 24, 8),
    Format("double", 53, 11),
    Format("x86_fp80", 64, 15),
    Format("fp128", 113, 15),
)


def _get_representative(format: Format, bits: int) -> float:
    """A float of the same class and sign, on which Python gives the special cases of IEEE 754."""
    x = format.decode_value(bits)
    return x if isinstance(x, float) else math.copysign(bool(x), -(bits >= format.sign_bit))


def _evaluate_arithmetic(op: str, format: Format, a: int, b: int) -> Expected:
    x, y, p, q = (
        format.decode_value(a),
        format.decode_value(b),
        _get_representative(format, a),
        _get_representative(format, b),
    )
    if op == "truediv" and not y:
        return format.round_to_nearest(p * math.copysign(math.inf, q))
    representative = getattr(operator, op)(p, q)
    if isinstance(x, float) or isinstance(y, float):
        return format.round_to_nearest(representative or Fraction(0), math.copysign(1, representative) < 0)
    return format.round_to_nearest(getattr(operator, op)(x, y), math.copysign(1, representative) < 0)


def _evaluate_remainder(format: Format, a: int, b: int) -> Expected:
    x, y = format.decode_value(a), format.decode_value(b)
    if isinstance(x, float) or not y or y != y:
        return format.is_nan
    return a if isinstance(y, float) else format.round_to_nearest(x - math.trunc(x / y) * y, a >= format.sign_bit)


def _evaluate_sqrt(format: Format, a: int) -> Expected:
    x = format.decode_value(a)
    if not x >= 0:
        return format.is_nan
    if isinstance(x, float) or not x:
        return a
    scale = x.denominator << 2 * format.precision
    square = int(x * scale * scale)
    root = math.isqrt(square)
    return format.round_to_nearest(Fraction(2 * root + (root * root != square), 2 * scale))


def _evaluate_fma(format: Format, *operands: int) -> Expected | None:
    x, y, z = map(format.decode_value, operands)
    if isinstance(x, float) or isinstance(y, float) or isinstance(z, float) or not x * y + z:
        return None
    return format.round_to_nearest(x * y + z)


def _round_to_integral(rounding: Callable[[Fraction], int], format: Format, a: int) -> Expected:
    x = format.decode_value(a)
    return format.round_to_nearest(x if isinstance(x, float) else Fraction(rounding(x)), a >= format.sign_bit)


def _evaluate_min_max(pick: Callable[..., int], kind: str, format: Format, *operands: int) -> Expected | None:
    numbers = [bits for bits in operands if not format.is_nan(bits)]
    if len(numbers) < (2 if kind == "imum" else 1):
        return format.is_nan
    is_signalling = any(_classify_float(format, bits) == 0 for bits in operands)
    if kind == "num" and (is_signalling or not any(map(format.decode_value, operands))):
        return None
    return pick(numbers, key=lambda bits: (format.decode_value(bits), bits < format.sign_bit))


def _evaluate_fcmp(predicate: str, format: Format, a: int, b: int) -> Expected:
    if format.is_nan(a) or format.is_nan(b):
        return int(predicate[0] == "u")
    if predicate in ("ord", "uno"):
        return int(predicate == "ord")
    return int(getattr(operator, predicate[1:])(format.decode_value(a), format.decode_value(b)))


def _classify_float(format: Format, a: int) -> int:
    negative, field, fraction = format.unpack_fields(a)
    if format.is_nan(a):
        return int(fraction >= format.implicit_bit // 2)
    size = 3 if field == format.max_exponent_field else 2 if field else 1 if fraction else 0
    return 5 - size if negative else 6 + size


def _convert_to_integer(n: int, is_signed: bool, saturates: bool, format: Format, a: int) -> Expected | None:
    x = format.decode_value(a)
    exact = math.trunc(x) if isinstance(x, Fraction) else 0 if x != x else int(math.copysign(1, x)) << n
    result = integers.clamp(exact, n, is_signed)
    return result % (1 << n) if saturates or (result == exact and x == x) else None


def _convert_from_integer(n: int, is_signed: bool, format: Format, a: int) -> Expected:
    return format.round_to_nearest(Fraction(integers.to_signed(a, n) if is_signed else a))


def _draw_integer_near_tie(rng: random.Random, n: int, precision: int) -> list[int]:
    """An integer that is at or next to the midpoint of two floats, where rounding twice goes wrong."""
    if n <= precision + 1 or rng.random() < 0.5:
        return [integers.draw_value(rng, n)]
    tie = (1 << precision | rng.getrandbits(precision) | 1) << rng.randrange(n - precision)
    return [(tie + rng.randint(-1, 1)) % (1 << n)]


def _convert_format(source: Format, target: Format, a: int) -> Expected:
    return target.round_to_nearest(source.decode_value(a), a >= source.sign_bit)


def _draw_float_near_tie(rng: random.Random, source: Format, target: Format) -> list[int]:
    """A float at or next to the midpoint of two floats of a narrower format."""
    below = target.draw_value(rng)
    x = target.decode_value(below)
    if isinstance(x, float) or source.precision < target.precision or rng.random() < 0.4:
        return [source.draw_value(rng)]
    middle = source.round_to_nearest(x + target.get_ulp(target.unpack_fields(below)[1]) / 2)
    assert isinstance(middle, int)
    negative, field, fraction = source.unpack_fields(middle)
    return [source.pack_fields(negative, field, (fraction + rng.randint(-1, 1)) % source.implicit_bit)]


_ROUNDINGS: dict[str, Callable[[Fraction], int]] = {
    "floor": math.floor,
    "ceil": math.ceil,
    "trunc": math.trunc,
    "roundeven": round,
    "round": lambda x: math.trunc(x + Fraction(1 if x > 0 else -1, 2)),
}


def _generate_format_cases(rng: random.Random, format: Format, has_library: bool) -> Iterator[Case]:
    def make_instruction_case(
        code: str, count: int, oracle: Callable[..., Expected | None], result: str = "", spread: int = 70
    ) -> Case:
        def draw_operands() -> list[int]:
            values = [format.draw_value(rng, spread) for _ in range(count)]
            if count == 2 and rng.random() < 0.2:
                values[1] = values[0] ^ rng.choice((0, format.sign_bit)) ^ rng.getrandbits(2)
            return values

        lanes = rng.choice((0, 0, 0, 2))
        return make_case(
            code, [format.name] * count, result or format.name, partial(oracle, format), draw_operands, lanes
        )

    def make_intrinsic_case(name: str, count: int, oracle: Callable[..., Expected | None]) -> Case:
        operands = ", ".join(f"{{A}} %{letter}" for letter in "abc"[:count])
        return make_instruction_case(f"%r = call {{A}} @llvm.{name}.{{a}}({operands})", count, oracle)

    for instruction, op in (("fadd", "add"), ("fsub", "sub"), ("fmul", "mul"), ("fdiv", "truediv")):
        yield make_instruction_case(f"%r = {instruction} {{A}} %a, %b", 2, partial(_evaluate_arithmetic, op))
    yield make_instruction_case("%r = frem {A} %a, %b", 2, _evaluate_remainder)
    yield make_instruction_case("%r = fneg {A} %a", 1, lambda format, a: a ^ format.sign_bit)
    yield make_intrinsic_case("sqrt", 1, _evaluate_sqrt)
    yield make_intrinsic_case("fabs", 1, lambda format, a: format.is_nan if format.is_nan(a) else a % format.sign_bit)
    if has_library:
        yield make_intrinsic_case("fma", 3, _evaluate_fma)
    for name, rounding in _ROUNDINGS.items():
        yield make_intrinsic_case(name, 1, partial(_round_to_integral, rounding))
    for pick, kind in itertools.product((min, max), ("num", "imum")):
        yield make_intrinsic_case(pick.__name__ + kind, 2, partial(_evaluate_min_max, pick, kind))
    predicates = ["ord", "uno", *(kind + order for kind in "ou" for order in ("eq", "ne", "lt", "le", "gt", "ge"))]
    for predicate in rng.sample(predicates, 4):
        yield make_instruction_case(f"%r = fcmp {predicate} {{A}} %a, %b", 2, partial(_evaluate_fcmp, predicate), "i1")
    mask = rng.getrandbits(10)
    code = f"%r = call {{F}} @llvm.is.fpclass.{{a}}({{A}} %a, i32 {mask})"
    yield make_instruction_case(code, 1, lambda format, a: mask >> _classify_float(format, a) & 1, "i1")
    for s, n in itertools.product("su", (32, 64, integers.draw_width(rng))):
        yield make_instruction_case(
            f"%r = fpto{s}i {{A}} %a to {{R}}", 1, partial(_convert_to_integer, n, s == "s", False), f"i{n}", n
        )
        oracle, draw_near_tie = (
            partial(_convert_from_integer, n, s == "s", format),
            partial(_draw_integer_near_tie, rng, n, format.precision),
        )
        yield make_case(f"%r = {s}itofp {{A}} %a to {{R}}", [f"i{n}"], format.name, oracle, draw_near_tie)
    for s in "su":
        n = integers.draw_width(rng)
        code = f"%r = call {{R}} @llvm.fpto{s}i.sat.{{r}}.{{a}}({{A}} %a)"
        yield make_instruction_case(code, 1, partial(_convert_to_integer, n, s == "s", True), f"i{n}", n)


def generate_cases(rng: random.Random, triple: str) -> list[Case]:
    with_fma = ("half", "float", "double", "x86_fp80" if triple.startswith("x86") else "fp128")
    all_cases = [case for format in FORMATS for case in _generate_format_cases(rng, format, format.name in with_fma)]
    for source, target in itertools.permutations(FORMATS, 2):
        if source.sign_bit != target.sign_bit:
            code = f"%r = {'fpext' if source.sign_bit < target.sign_bit else 'fptrunc'} {{A}} %a to {{R}}"
            oracle, draw_near_tie = (
                partial(_convert_format, source, target),
                partial(_draw_float_near_tie, rng, source, target),
            )
            all_cases.append(make_case(code, [source.name], target.name, oracle, draw_near_tie))
    return all_cases
