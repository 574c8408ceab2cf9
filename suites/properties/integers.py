"""Every integer operation, with its semantics on Python's integers. `n` is the width and operands are unsigned."""

import operator
import random
from collections.abc import Callable, Iterator
from functools import partial

from suites.properties.program import Case, make_case

Semantics = Callable[..., int | None]


def to_signed(value: int, n: int) -> int:
    return value - (1 << n) if value >> n - 1 else value


def clamp(value: int, n: int, is_signed: bool) -> int:
    return max(-is_signed << n - 1, min(value, (1 << n - is_signed) - 1))


def draw_value(rng: random.Random, n: int) -> int:
    """Return an `n`-bit value from `rng`, usually at a carry, sign or word boundary."""
    shapes = (
        rng.getrandbits(n),
        rng.getrandbits(rng.randint(1, n)),
        -rng.getrandbits(rng.randint(1, n)),
        (1 << rng.randrange(n)) + rng.randint(-1, 1),
        (1 << n - 1) + rng.randint(-2, 1),
        rng.randint(-2, 2),
        sum(rng.choice((0, 1, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFF)) << shift for shift in range(0, n, 32)),
    )
    return rng.choice(shapes) % (1 << n)


def draw_width(rng: random.Random) -> int:
    return rng.choice(
        (rng.choice((1, 8, 16, 32)), 32, 64, 64, 128, rng.randint(2, 31), rng.randint(33, 64), rng.randint(65, 300))
    )


def _divide_signed(n: int, a: int, b: int) -> int | None:
    a, b = to_signed(a, n), to_signed(b, n)
    if not b or (b == -1 and a == -1 << n - 1):
        return None
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


def _compute_signed_remainder(n: int, a: int, b: int) -> int | None:
    quotient = _divide_signed(n, a, b)
    return None if quotient is None else a - quotient * b


def _evaluate_exact(op: str, is_signed: bool, n: int, a: int, b: int) -> int:
    if op == "shl":
        return (to_signed(a, n) if is_signed else a) << b
    return int(getattr(operator, op)(*((to_signed(a, n), to_signed(b, n)) if is_signed else (a, b))))


def _detect_overflow(op: str, is_signed: bool, n: int, a: int, b: int) -> int:
    return (exact := _evaluate_exact(op, is_signed, n, a, b)) != clamp(exact, n, is_signed)


def _evaluate_saturating(op: str, is_signed: bool, n: int, a: int, b: int) -> int:
    return clamp(_evaluate_exact(op, is_signed, n, a, b), n, is_signed)


def _compare_three_way(is_signed: bool, n: int, a: int, b: int) -> int:
    return _evaluate_exact("gt", is_signed, n, a, b) - _evaluate_exact("lt", is_signed, n, a, b)


_INSTRUCTIONS: dict[str, Semantics] = {
    **{op: partial(_evaluate_exact, op, False) for op in ("add", "sub", "mul", "xor", "shl")},
    "and": lambda n, a, b: a & b,
    "or": lambda n, a, b: a | b,
    "udiv": lambda n, a, b: a // b if b else None,
    "urem": lambda n, a, b: a % b if b else None,
    "sdiv": _divide_signed,
    "srem": _compute_signed_remainder,
    "lshr": lambda n, a, b: a >> b,
    "ashr": lambda n, a, b: to_signed(a, n) >> b,
}
_BINARY: dict[str, Semantics] = {
    "umin": lambda n, a, b: min(a, b),
    "umax": lambda n, a, b: max(a, b),
    "smin": lambda n, a, b: min(to_signed(a, n), to_signed(b, n)),
    "smax": lambda n, a, b: max(to_signed(a, n), to_signed(b, n)),
    **{f"{s}{op}.sat": partial(_evaluate_saturating, op, s == "s") for s in "su" for op in ("add", "sub", "shl")},
}
_UNARY: dict[str, Semantics] = {
    "abs": lambda n, a: abs(to_signed(a, n)),
    "ctlz": lambda n, a: n - a.bit_length(),
    "cttz": lambda n, a: (a & -a).bit_length() - 1 if a else n,
    "ctpop": lambda n, a: a.bit_count(),
    "bitreverse": lambda n, a: int(f"{a:0{n}b}"[::-1], 2),
    "bswap": lambda n, a: int.from_bytes(a.to_bytes(n // 8, "little"), "big"),
}


def _list_operations() -> Iterator[tuple[str, int, str, Semantics]]:
    """Yield each operation's code, operand count, kind of result type and semantics."""
    for op, semantics in _INSTRUCTIONS.items():
        yield f"%r = {op} {{A}} %a, %b", 2, "same", semantics
    for op, semantics in _BINARY.items():
        yield f"%r = call {{A}} @llvm.{op}.{{a}}({{A}} %a, {{A}} %b)", 2, "same", semantics
    for op, semantics in _UNARY.items():
        flag = ", i1 false" * (op in ("abs", "ctlz", "cttz"))
        yield f"%r = call {{A}} @llvm.{op}.{{a}}({{A}} %a{flag})", 1, "same", semantics
    for predicate in ("eq", "ne", *(s + order for s in "su" for order in ("lt", "le", "gt", "ge"))):
        yield (
            f"%r = icmp {predicate} {{A}} %a, %b",
            2,
            "flag",
            partial(_evaluate_exact, predicate[-2:], predicate[0] == "s"),
        )
    for s in "su":
        yield (
            f"%r = call {{R}} @llvm.{s}cmp.{{r}}.{{a}}({{A}} %a, {{A}} %b)",
            2,
            "wider",
            partial(_compare_three_way, s == "s"),
        )
        for op in ("add", "sub", "mul"):
            call = f"%p = call {{{{ {{A}}, {{F}} }}}} @llvm.{s}{op}.with.overflow.{{a}}({{A}} %a, {{A}} %b)\n"
            call += "%r = extractvalue {{ {A}, {F} }} %p, "
            yield call + "0", 2, "same", partial(_evaluate_exact, op, False)
            yield call + "1", 2, "flag", partial(_detect_overflow, op, s == "s")
    funnel = "%r = call {A} @llvm.NAME.{a}({A} %a, {A} %c, {A} %b)"
    yield funnel.replace("NAME", "fshl"), 3, "same", lambda n, a, b, c: (a << n | c) << b % n >> n
    yield funnel.replace("NAME", "fshr"), 3, "same", lambda n, a, b, c: (a << n | c) >> b % n
    yield "%f = icmp slt {A} %c, %b\n%r = select {F} %f, {A} %a, {A} %b", 3, "same", _evaluate_select
    yield "%r = zext {A} %a to {R}", 1, "wider", lambda n, a: a
    yield "%r = sext {A} %a to {R}", 1, "wider", lambda n, a: to_signed(a, n)
    yield "%r = trunc {A} %a to {R}", 1, "narrower", lambda n, a: a


def _evaluate_select(n: int, a: int, b: int, c: int) -> int:
    return a if to_signed(c, n) < to_signed(b, n) else b


def _generate_case(
    rng: random.Random, code: str, operand_count: int, result_kind: str, semantics: Semantics, constant: bool
) -> Case:
    n = draw_width(rng) + (result_kind == "narrower")
    n = -(-n // 16) * 16 if "bswap" in code else n
    m = {"same": n, "flag": 1, "wider": n + draw_width(rng), "narrower": rng.randint(1, max(1, n - 1))}[result_kind]
    is_shift = any(word in code for word in ("shl ", "shr ", "shl.sat"))
    lanes = rng.choice((0, 0, 0, 0, 2, 3)) if n <= 64 else 0

    def draw_second_operand() -> int:
        return rng.randrange(n) if is_shift else draw_value(rng, n)

    def compute_expected(*values: int) -> int | None:
        result = semantics(n, *values)
        return None if result is None else result % (1 << m)

    constant_operand = draw_second_operand() if constant else None
    if constant_operand is not None:
        code = code.replace("%b", f"splat (i{n} {constant_operand})" if lanes else str(constant_operand))

    def draw_operands() -> list[int]:
        return [
            draw_value(rng, n),
            draw_second_operand() if constant_operand is None else constant_operand,
            draw_value(rng, n),
        ][:operand_count]

    return make_case(code, [f"i{n}"] * operand_count, f"i{m}", compute_expected, draw_operands, lanes)


def generate_cases(rng: random.Random, triple: str) -> list[Case]:
    """Each operation twice: once with a constant for its second operand, which is lowered differently."""
    return [
        _generate_case(rng, code, operand_count, result_kind, semantics, constant and operand_count > 1)
        for code, operand_count, result_kind, semantics in _list_operations()
        for constant in (False, True)
    ]
