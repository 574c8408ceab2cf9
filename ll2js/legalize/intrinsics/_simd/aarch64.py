"""AArch64's intrinsics: Advanced SIMD (NEON) with its dot products and RDM, CRC32, AES and PMULL.

A rule's key is the intrinsic's name without `neon.`, `sisd.`, `crypto.`, `scalar` and its overloaded types. Most come
in a signed and an unsigned form, whose names start with `s` and `u`.
"""

import operator
import re
from collections.abc import Iterable, Sequence
from functools import partial

from ll2js.ir import types
from ll2js.ir.builder import Builder
from ll2js.ir.float_formats import FORMATS
from ll2js.ir.opcodes import Op
from ll2js.ir.operands import FloatPredicate
from ll2js.ir.types import DOUBLE, FLOAT, HALF, Type
from ll2js.ir.values import Const, Value
from ll2js.legalize.intrinsics._integer_intrinsics import Lowering
from ll2js.legalize.intrinsics._simd.families import (
    SATURATE,
    Computation,
    Lane,
    Operand,
    Operation,
    Rule,
    call_routine,
    call_vector_routine,
    concatenate_lanes,
    get_maximum,
    get_minimum,
    look_up,
    make_crc32,
    make_generic,
    map_lanes,
    map_pairs,
    multiply_carryless,
    reduce_lanes,
    shift_right_rounding,
    strip_overloads,
    sum_groups,
)
from ll2js.legalize.intrinsics._simd.lanes import Float, Integer, select_lane
from ll2js.legalize.intrinsics._vector_intrinsics import build_aggregate, extract_lanes

_IGNORED_COMPONENTS = re.compile(r"^(neon|sisd|crypto)\.(scalar\.)?|s\.scalar$")
_ROUNDINGS = {"a": "round", "m": "floor", "n": "roundeven", "p": "ceil"}


def find_lowering(name: str) -> Lowering | None:
    """The lowering of `llvm.aarch64.` followed by `name`, or None."""
    return _RULES.get(_IGNORED_COMPONENTS.sub("", strip_overloads(name)))


def _shift_either_way(shift_right: Operation, lane: Integer, distance: Integer) -> Lane:
    """The low byte of `distance` is signed, and negative for a shift to the right."""
    distance = distance.reinterpret_bits(8, True)
    left_distance, right_distance = distance.clamp_to_range(0, lane.bits), (-distance).clamp_to_range(0, lane.bits + 1)
    if distance.high < 0 or distance.low >= 0:
        return shift_right(lane << left_distance, right_distance)
    return select_lane(distance < 0, shift_right(lane, right_distance), lane << left_distance)


def _shift_and_insert(shift: Operation, target: Integer, source: Integer, distance: Integer) -> Integer:
    mask = shift((1 << target.bits) - 1, distance.constant)
    result: Integer = target & ~mask | shift(source, distance.constant)
    return result


def _multiply_high(shift_right: Operation, left: Integer, right: Integer) -> Lane:
    """The high half of twice the product."""
    return shift_right(left * right, left.bits - 1)


def _map_by_lane(operation: Operation) -> Operation:
    return lambda left, right, index: map_lanes(operation)(left, [right[index[0].constant]])


def _accumulate_dot_products(sums: Operand, left: Operand, right: Operand) -> Iterable[Lane]:
    return map_lanes(operator.add)(sums, sum_groups(4)(left, right))


def _multiply_matrices(sums: Operand, left: Operand, right: Operand) -> Iterable[Lane]:
    return map_lanes(operator.add)(sums, sum_groups(8)(left[:8] * 2 + left[8:] * 2, right * 2))


def _look_up_bytes(is_extension: bool, *operands: Operand) -> list[Lane]:
    return look_up(operands[is_extension:-1], operands[-1], operands[0] if is_extension else ())


def _multiply_polynomials(left: Operand, right: Operand) -> list[Lane]:
    product = multiply_carryless(left[0], right[0])
    return [product >> shift for shift in range(0, 128, 8)]


def _is_signaling(lane: Float) -> Integer:
    quiet_bit = 1 << FORMATS[lane.value.type].precision - 2
    return lane.compare_with(FloatPredicate.UNO, lane) & (lane.get_bits() & quiet_bit).is_equal(0)


def _choose_number(base_name: str, left: Float, right: Float) -> Float:
    """IEEE 754-2008's minNum or maxNum, which ignores a quiet NaN but not a signaling one."""
    return select_lane(_is_signaling(left) | _is_signaling(right), left + right, left.apply_intrinsic(base_name, right))


def _is_zero_times_infinity(left: Float, right: Float) -> Integer:
    product = left * right
    return product.compare_with(FloatPredicate.UNO, product) & left.compare_with(FloatPredicate.ORD, right)


def _multiply_extended(left: Float, right: Float) -> Float:
    two = left.coerce_operand(2)
    signed_two = select_lane((left.get_bits() ^ right.get_bits()) < 0, -two, two)
    return select_lane(_is_zero_times_infinity(left, right), signed_two, left * right)


def _step_reciprocal(left: Float, right: Float) -> Float:
    return select_lane(
        _is_zero_times_infinity(left, right), left.coerce_operand(2), (-left).apply_intrinsic("fma", right, 2)
    )


def _step_reciprocal_square_root(left: Float, right: Float) -> Float:
    """(3 - left * right) / 2 with one rounding. Halving the greater factor is exact unless the product is tiny."""
    is_left_greater = abs(left) > abs(right)
    greater, lesser = select_lane(is_left_greater, left, right), select_lane(is_left_greater, right, left)
    return select_lane(
        _is_zero_times_infinity(left, right),
        left.coerce_operand(1.5),
        (greater * -0.5).apply_intrinsic("fma", lesser, 1.5),
    )


def _call_estimate(name: str, lane: Float) -> Integer:
    format = FORMATS[lane.value.type]
    bits = lane.get_bits().reinterpret_bits(lane.bits, False).reinterpret_bits(64, False)
    return call_routine(
        name, 64, bits, bits.coerce_operand(format.precision - 1), bits.coerce_operand(format.exponent_bits)
    )


def _narrow_to_odd(lane: Float) -> Integer:
    """Truncate to single precision, and set the lowest bit if that is inexact."""
    nearest = lane.convert_to_float(FLOAT)
    rounded = nearest.convert_to_float(DOUBLE)
    return nearest.get_bits() - (abs(rounded) > abs(lane)) | rounded.compare_with(FloatPredicate.ONE, lane)


def _scale_to_fixed_point(lane: Float, fraction_bits: Integer) -> Float:
    return lane.convert_to_float(DOUBLE) * 2.0**fraction_bits.constant


def _convert_from_fixed_point(sign: str, builder: Builder, type: Type, source: Value, fraction_bits: Const) -> Value:
    """Only one of the two steps rounds: a double holds 32 bits, and scaling a float or double cannot underflow."""
    element = type.element if type.parts else type
    intermediate = DOUBLE if element is HALF else element
    scale = 2.0**-fraction_bits.bits
    return Rule(map_lanes(lambda lane: lane.convert_to_float(intermediate) * scale), sign)(builder, type, source)


def _convert_from_half(lane: Integer) -> Float:
    return Float(lane.builder, lane.builder.cast(Op.BITCAST, lane.value, HALF))


def _load_structures(layout: str, builder: Builder, type: Type, *args: Value) -> Value:
    """Load the vectors of the struct `type`: interleaved, consecutive (`x`), replicated (`r`), or one `lane` each."""
    vector_type, count, address = type.member(0), type.count, args[-1]
    if layout == "x":
        size = builder.layout.get_size(vector_type)
        vectors = [builder.load(vector_type, builder.emit_offset(address, size * index), 1) for index in range(count)]
        return build_aggregate(builder, type, vectors)
    element, length = vector_type.element, vector_type.count
    lanes = extract_lanes(builder, builder.load(types.vector(element, count * (1 if layout else length)), address, 1))
    if layout == "lane":
        vectors = [
            builder.emit(Op.INSERTELEMENT, vector_type, vector, lane, args[-2])
            for vector, lane in zip(args, lanes, strict=False)
        ]
        return build_aggregate(builder, type, vectors)
    columns = [lanes[index::count] * (length if layout else 1) for index in range(count)]
    return build_aggregate(builder, type, [build_aggregate(builder, vector_type, column) for column in columns])


def _store_structures(layout: str, builder: Builder, type: Type, *args: Value) -> None:
    """The inverse of `_load_structures`."""
    vectors = [arg for arg in args if arg.type.kind == "vector"]
    element = vectors[0].type.element
    if layout == "lane":
        lanes: list[Value] = [builder.emit(Op.EXTRACTELEMENT, element, vector, args[-2]) for vector in vectors]
    else:
        columns = [extract_lanes(builder, vector) for vector in vectors]
        rows: Iterable[Sequence[Value]] = columns if layout == "x" else zip(*columns, strict=True)
        lanes = [lane for row in rows for lane in row]
    builder.store(build_aggregate(builder, types.vector(element, len(lanes)), lanes), args[-1], 1)


def _compute_aes_round(step: str, state: Operand, key: Operand) -> Operand:
    builder = state[0].builder
    return call_vector_routine(step, Operand(builder, builder.emit_binary(Op.XOR, state.value, key.value), False))


_WRAPPING: dict[str, Computation] = {
    "hadd": map_lanes(lambda left, right: left + right >> 1),
    "rhadd": map_lanes(lambda left, right: left + right + 1 >> 1),
    "hsub": map_lanes(lambda left, right: left - right >> 1),
    "abd": map_lanes(lambda left, right: abs(left - right)),
    "mull": map_lanes(operator.mul),
    "shl": map_lanes(partial(_shift_either_way, operator.rshift)),
    "rshl": map_lanes(partial(_shift_either_way, shift_right_rounding)),
    "addlp": map_pairs(operator.add),
    "addv": reduce_lanes(operator.add),
    "addlv": reduce_lanes(operator.add),
    "dot": _accumulate_dot_products,
    "mmla": _multiply_matrices,
    **{
        name + suffix: arrange(operation)
        for name, operation in (("min", get_minimum), ("max", get_maximum))
        for suffix, arrange in (("", map_lanes), ("p", map_pairs), ("v", reduce_lanes))
    },
}
"""After `s` or `u`, the instructions that keep the low bits of the exact result."""
_SATURATING: dict[str, Computation] = {
    "qadd": map_lanes(operator.add),
    "qsub": map_lanes(operator.sub),
    "qshl": _WRAPPING["shl"],
    "qrshl": _WRAPPING["rshl"],
    "qxtn": concatenate_lanes,
    "qshrn": map_lanes(operator.rshift),
    "qrshrn": map_lanes(shift_right_rounding),
}
"""After `s` or `u`, those that saturate it."""
_SIGNED_SATURATING: dict[str, Computation] = {
    "sqabs": map_lanes(abs),
    "sqneg": map_lanes(operator.neg),
    "sqdmull": map_lanes(lambda left, right: left * right << 1),
    **{
        name + suffix: arrange(partial(_multiply_high, shift_right))
        for name, shift_right in (("sqdmulh", operator.rshift), ("sqrdmulh", shift_right_rounding))
        for suffix, arrange in (("", map_lanes), (".lane", _map_by_lane), (".laneq", _map_by_lane))
    },
    "sqrdmlah": map_lanes(lambda total, left, right: total + shift_right_rounding(left * right, left.bits - 1)),
    "sqrdmlsh": map_lanes(lambda total, left, right: total + shift_right_rounding(-(left * right), left.bits - 1)),
}
_SIGNED_TO_UNSIGNED = {"sqshlu": "qshl", "sqxtun": "qxtn", "sqshrun": "qshrn", "sqrshrun": "qrshrn"}

_INTEGER_RULES: dict[str, Lowering] = {
    **{sign + name: Rule(compute, sign) for name, compute in _WRAPPING.items() for sign in "su"},
    **{sign + name: Rule(compute, sign, SATURATE[sign]) for name, compute in _SATURATING.items() for sign in "su"},
    **{name: Rule(compute, "s", SATURATE["s"]) for name, compute in _SIGNED_SATURATING.items()},
    **{name: Rule(_SATURATING[base], "s", SATURATE["u"]) for name, base in _SIGNED_TO_UNSIGNED.items()},
    "suqadd": Rule(map_lanes(operator.add), "su", SATURATE["s"]),
    "usqadd": Rule(map_lanes(operator.add), "us", SATURATE["u"]),
    "usdot": Rule(_accumulate_dot_products, "sus"),
    "usmmla": Rule(_multiply_matrices, "sus"),
    "abs": Rule(map_lanes(abs)),
    "addp": Rule(map_pairs(operator.add)),
    "cls": Rule(
        map_lanes(
            lambda lane: (lane ^ lane >> lane.bits - 1).reinterpret_bits(lane.bits, False).apply_intrinsic("ctlz") - 1
        )
    ),
    "rshrn": Rule(map_lanes(shift_right_rounding), "u"),
    "raddhn": Rule(map_lanes(lambda left, right: shift_right_rounding(left + right, left.bits // 2)), "u"),
    "rsubhn": Rule(map_lanes(lambda left, right: shift_right_rounding(left - right, left.bits // 2)), "u"),
    "vsli": Rule(map_lanes(partial(_shift_and_insert, operator.lshift)), "u"),
    "vsri": Rule(map_lanes(partial(_shift_and_insert, operator.rshift)), "u"),
    **dict.fromkeys(("pmul", "pmull"), Rule(map_lanes(multiply_carryless), "u")),
    "pmull64": Rule(_multiply_polynomials, "u"),
    "urecpe": Rule(map_lanes(partial(call_routine, "estimate_fixed_reciprocal", 32))),
    "ursqrte": Rule(map_lanes(partial(call_routine, "estimate_fixed_reciprocal_root", 32))),
    **{
        f"{name}{count}": Rule(partial(_look_up_bytes, name == "tbx"), "u")
        for name in ("tbl", "tbx")
        for count in range(1, 5)
    },
}

_FLOAT_REDUCTIONS: dict[str, Operation] = {
    "fadd": operator.add,
    "fmin": make_generic("minimum"),
    "fmax": make_generic("maximum"),
    "fminnm": partial(_choose_number, "minnum"),
    "fmaxnm": partial(_choose_number, "maxnum"),
}
_FLOAT_RULES: dict[str, Lowering] = {
    **{
        name + suffix: Rule(arrange(operation))
        for name, operation in _FLOAT_REDUCTIONS.items()
        for suffix, arrange in (("", map_lanes), ("p", map_pairs), ("v", reduce_lanes))
    },
    "fabd": Rule(map_lanes(lambda left, right: abs(left - right))),
    "facge": Rule(map_lanes(lambda left, right: -abs(left).compare_with(FloatPredicate.OGE, abs(right)))),
    "facgt": Rule(map_lanes(lambda left, right: -(abs(left) > abs(right)))),
    "fmulx": Rule(map_lanes(_multiply_extended)),
    "frecps": Rule(map_lanes(_step_reciprocal)),
    "frsqrts": Rule(map_lanes(_step_reciprocal_square_root)),
    "frecpe": Rule(map_lanes(partial(_call_estimate, "estimate_reciprocal"))),
    "frsqrte": Rule(map_lanes(partial(_call_estimate, "estimate_reciprocal_root"))),
    "frecpx": Rule(map_lanes(partial(_call_estimate, "invert_exponent"))),
    "fcvtxn": Rule(map_lanes(_narrow_to_odd)),
    "vcvtfp2hf": Rule(map_lanes(lambda lane: lane.convert_to_float(HALF).get_bits())),
    "vcvthf2fp": Rule(map_lanes(_convert_from_half)),
    **{
        f"fcvt{mode}{sign}": Rule(map_lanes(make_generic(rounding)), sign, SATURATE[sign])
        for mode, rounding in _ROUNDINGS.items()
        for sign in "su"
    },
    **{f"fcvtz{sign}": Rule(concatenate_lanes, sign, SATURATE[sign]) for sign in "su"},
    **{f"vcvtfp2fx{sign}": Rule(map_lanes(_scale_to_fixed_point), sign, SATURATE[sign]) for sign in "su"},
    **{f"vcvtfx{sign}2fp": partial(_convert_from_fixed_point, sign) for sign in "su"},
}

_MEMORY_RULES: dict[str, Lowering] = {
    f"{name}1x{count}" if layout == "x" else f"{name}{count}{layout}": partial(lowering, layout)
    for name, lowering in (("ld", _load_structures), ("st", _store_structures))
    for layout in ("", "x", "r", "lane")
    for count in (2, 3, 4)
}

_CRYPTOGRAPHY_RULES: dict[str, Lowering] = {
    **{
        name + letter: make_crc32(name, bits)
        for name in ("crc32", "crc32c")
        for letter, bits in {"b": 8, "h": 16, "w": 32, "x": 64}.items()
    },
    "aese": Rule(partial(_compute_aes_round, "aes_substitute")),
    "aesd": Rule(partial(_compute_aes_round, "aes_inverse_substitute")),
    "aesmc": Rule(partial(call_vector_routine, "aes_mix")),
    "aesimc": Rule(partial(call_vector_routine, "aes_inverse_mix")),
}

_RULES = _INTEGER_RULES | _FLOAT_RULES | _MEMORY_RULES | _CRYPTOGRAPHY_RULES
