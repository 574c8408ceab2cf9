"""x86's intrinsics: MMX, SSE to SSE4.2, AVX, AVX2, F16C, BMI, AES and PCLMUL.

A rule's key is the intrinsic's name without its extension, dots and vector width, which is about the mnemonic:
`pmaddwd` serves `llvm.x86.mmx.pmadd.wd`, `llvm.x86.sse2.pmadd.wd` and `llvm.x86.avx2.pmadd.wd`. On wasm32, our
`<xmmintrin.h>` calls it as `llvm.ll2js.x86.pmaddwd128`.
"""

import operator
import re
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import batched, chain

from ll2js.ir import types
from ll2js.ir.builder import Builder
from ll2js.ir.opcodes import Op
from ll2js.ir.operands import FloatPredicate
from ll2js.ir.types import FLOAT, I1, I8, I32, I64, Type, integer
from ll2js.ir.values import Value, Zero, const
from ll2js.legalize.intrinsics._cpu_identification import ENABLED_STATE_COMPONENTS
from ll2js.legalize.intrinsics._integer_intrinsics import Lowering
from ll2js.legalize.intrinsics._simd.families import (
    AVERAGE,
    MULTIPLY_ADD_PAIRS,
    SATURATE,
    SIGN_MASK,
    Computation,
    Lane,
    Operand,
    Operation,
    Rule,
    call_routine,
    call_vector_routine,
    concatenate_lanes,
    convert_to_float,
    get_maximum,
    get_minimum,
    is_negative,
    join_bits,
    look_up,
    make_crc32,
    make_generic,
    map_lanes,
    map_pairs,
    multiply_carryless,
    reduce_lanes,
    shift_right_rounding,
    sum_groups,
)
from ll2js.legalize.intrinsics._simd.lanes import Float, Integer, select_lane
from ll2js.legalize.intrinsics._unsupported import emit_named_trap
from ll2js.legalize.intrinsics._vector_intrinsics import LOWERINGS as VECTOR_LOWERINGS
from ll2js.legalize.intrinsics._vector_intrinsics import build_aggregate

_NAME = re.compile(r"(?:(?:mmx|sse|sse[23]|ssse3|sse4[12]|avx2?|bmi|aesni)\.)?(.*?)(\.?(?:128|256))?")
_MMX_TYPE = types.vector(I64, 1)
_LETTER_BITS = {"b": 8, "w": 16, "d": 32, "q": 64}
_MMX_LANES = {
    "packsswb": "wb",
    "packuswb": "wb",
    "packssdw": "dw",
    "pmaddwd": "wd",
    "pmaddubsw": "bw",
    "psadbw": "bq",
    "pmuludq": "dq",
    "maskmovq": "bb",
}
"""The lane sizes of the operands and of the result, where the mnemonic's last letter is not both."""
_PREDICATES = [
    FloatPredicate[name] for name in "OEQ OLT OLE UNO UNE UGE UGT ORD UEQ ULT ULE FALSE ONE OGE OGT TRUE".split()
]
"""By the immediate of a comparison. Its next bit only selects the NaNs that raise an exception."""
_ROUNDINGS = ("roundeven", "floor", "ceil", "trunc")
_DEFAULT_MXCSR = 0x1F80


def find_lowering(name: str) -> Lowering | None:
    """The lowering of `llvm.x86.` followed by `name`, or None."""
    match = _NAME.fullmatch(name)
    assert match
    key = match[1].replace(".", "")
    lowering = _RULES.get(key)
    return partial(_lower_with_mmx_lanes, key, lowering) if lowering else None


def _lower_with_mmx_lanes(key: str, lowering: Lowering, builder: Builder, type: Type, *args: Value) -> Value | None:
    """An MMX operand is a `<1 x i64>` whatever its lanes are, so take their size from the mnemonic `key`."""
    letters = _MMX_LANES.get(key, "dd" if key.startswith("cvt") else key[-2 if key.startswith("punpck") else -1] * 2)
    operand_type, result_type = (
        types.vector(integer(bits), 64 // bits) for bits in (_LETTER_BITS.get(letter, 64) for letter in letters)
    )
    operands = [builder.cast(Op.BITCAST, arg, operand_type) if arg.type is _MMX_TYPE else arg for arg in args]
    result = lowering(builder, result_type if type is _MMX_TYPE else type, *operands)
    assert not isinstance(result, tuple)
    return result and builder.cast(Op.BITCAST, result, type)


def _map_blocks(compute: Computation) -> Computation:
    """Apply `compute` to each 128-bit block of the vector operands."""

    def compute_blocks(*operands: Sequence[Lane]) -> Iterable[Lane]:
        if len(operands[0]) * operands[0][0].bits <= 128:
            return compute(*operands)
        halves = [batched(lanes, len(lanes) // 2, strict=True) if len(lanes) > 1 else [lanes] * 2 for lanes in operands]
        return chain.from_iterable(compute(*block) for block in zip(*halves, strict=True))

    return compute_blocks


def _map_low_lane(operation: Operation) -> Computation:
    """Apply `operation` to the first lane of each operand. The other lanes come from the first operand."""
    return lambda first, *others: [operation(first[0], *(lanes[0] for lanes in others)), *first[1:]]


def _make_float_rules(name: str, operation: Operation) -> dict[str, Lowering]:
    """The packed and scalar forms of `name`, in single and double precision."""
    forms = {"p": Rule(map_lanes(operation), "u"), "s": Rule(_map_low_lane(operation), "u")}
    return {f"{name}{form}{precision}": rule for form, rule in forms.items() for precision in "sd"}


def _make_sized_rules(name: str, letters: str, rule: Lowering) -> dict[str, Lowering]:
    """`rule` for `name` followed by each of `letters`."""
    return {name + letter: rule for letter in letters}


def _shift_left(lane: Integer, distance: Integer) -> Integer:
    return select_lane(distance < lane.bits, (lane << (distance & lane.bits - 1)).reinterpret_bits(lane.bits, False), 0)


def _make_shifts(name: str, operation: Operation, sign: str) -> dict[str, Lowering]:
    """The shifts by an immediate, by the low 64 bits of a vector, and by each lane of a vector."""

    def shift_all(lanes: Operand, distance: Operand) -> Iterable[Lane]:
        bits = distance[0].bits
        return map_lanes(operation)(lanes, [join_bits(distance[: 64 // bits], bits)])

    return {
        **_make_sized_rules(name, "wdq", Rule(shift_all, sign + "u")),
        **_make_sized_rules(name + "i", "wdq", Rule(map_lanes(operation), sign + "u")),
        **_make_sized_rules(name + "v", "dq", Rule(map_lanes(operation), sign + "u")),
    }


def _convert_to_integer(lane: Float, type: Type) -> Value:
    """Truncate. A NaN or a number out of range gives the least integer."""
    builder = lane.builder
    fits = abs(lane) < 2.0 ** (type.bits - 1)
    return builder.select(fits.value, builder.emit(Op.FPTOSI, type, lane.value), const(type, 1 << type.bits - 1))


def _round_lane(lane: Float, mode: Integer) -> Float:
    """Bit 2 of `mode` selects the current rounding mode, which is always to nearest."""
    return lane.apply_intrinsic(_ROUNDINGS[0 if mode.constant & 4 else mode.constant & 3])


def _flush_subnormal(lane: Float) -> Float:
    return select_lane(abs(lane) < 2.0**-126, lane * 0, lane)


def _shuffle_bytes(table: Operand, indices: Operand) -> list[Lane]:
    block_size = min(len(table), 16)
    in_block = [(index & block_size - 1) + (position & -16) for position, index in enumerate(indices)]
    return [select_lane(index < 0, 0, lane) for index, lane in zip(indices, look_up([table], in_block), strict=True)]


def _permute_in_blocks(table: Operand, indices: Operand) -> list[Lane]:
    count = 128 // table[0].bits
    shift = table[0].bits // 64
    return look_up([table], [(index >> shift & count - 1) + (lane & -count) for lane, index in enumerate(indices)])


def _compute_dot_product(left: Sequence[Float], right: Sequence[Float], immediate: Operand) -> list[Lane]:
    mask, zero = immediate[0].constant, left[0].coerce_operand(0)
    products = [left[lane] * right[lane] if mask >> 4 + lane & 1 else zero for lane in range(len(left))]
    (total,) = reduce_lanes(operator.add)(products)
    return [total if mask >> lane & 1 else 0 for lane in range(len(left))]


def _insert_float(target: Operand, source: Operand, immediate: Operand) -> list[Lane]:
    control, lanes = immediate[0].constant, list(target)
    lanes[control >> 4 & 3] = source[control >> 6 & 3]
    return [0 if control >> index & 1 else lane for index, lane in enumerate(lanes)]


def _sum_sliding_differences(left: Operand, right: Operand, immediate: Operand) -> Iterable[Lane]:
    for block in range(len(left) // 16):
        control = immediate[0].constant >> 3 * block
        window, pattern = left[16 * block + (control & 4) :], right[16 * block + 4 * (control & 3) :]
        for start in range(8):
            yield sum(abs(window[start + index] - pattern[index]) for index in range(4))


def _find_minimum_position(lanes: Operand) -> list[Lane]:
    (least,) = reduce_lanes(get_minimum)(lane << 3 | index for index, lane in enumerate(lanes))
    return [least >> 3, least & 7]


def _test_bits(flag: str, left: Operand, right: Operand) -> list[Lane]:
    """The zero flag, the carry flag, or whether both are clear. Floats take part with their sign bits."""
    first, second = (
        [is_negative(lane) if isinstance(lane, Float) else lane for lane in side] for side in (left, right)
    )
    (common,) = reduce_lanes(operator.or_)(map_lanes(operator.and_)(first, second))
    (missing,) = reduce_lanes(operator.or_)(map_lanes(lambda mask, lane: ~mask & lane)(first, second))
    return [{"z": common < 1, "c": missing < 1, "nzc": (common > 0) & (missing > 0)}[flag]]


def _compare_strings(output: str, left: Operand, *operands: Operand) -> list[Lane]:
    """The `output` of PCMPxSTRx: `i` for the index, `m` for the mask, or the letter of a flag."""
    control = operands[-1][0].constant
    if len(operands) == 2:
        arguments = call_vector_routine("compare_implicit_strings", left, operands[0], control)
    else:
        arguments = call_vector_routine("compare_strings", left, operands[1], operands[0][0], operands[2][0], control)
    low_matches, high_matches, left_length, right_length = arguments[:4]
    matches, count = join_bits([low_matches, high_matches], 8).reinterpret_bits(32, False), 8 if control & 1 else 16
    if output == "m":
        lanes: list[Lane] = [-(matches >> index * count // 16 & 1) for index in range(16)]
        return lanes if control & 0x40 else [low_matches, high_matches]
    if output == "i":
        index = (
            matches.coerce_operand(31) - matches.apply_intrinsic("ctlz")
            if control & 0x40
            else matches.apply_intrinsic("cttz")
        )
        return [select_lane(matches > 0, index, count)]
    flags = {"c": matches > 0, "o": matches & 1, "s": left_length < count, "z": right_length < count}
    return [flags[output] if output in flags else (flags["c"] | flags["z"]) ^ 1]


def _multiply_carryless(left: Operand, right: Operand, immediate: Operand) -> Iterable[Lane]:
    product = multiply_carryless(left[immediate[0].constant & 1], right[immediate[0].constant >> 4 & 1])
    return [product, product >> 64]


def _add_with_carry(carry: Operand, left: Operand, right: Operand, operation: Operation) -> list[Lane]:
    total = operation(operation(left[0], right[0]), carry[0] > 0)
    return [total >> left[0].bits & 1, total]


def _keep_low_bits(lane: Integer, count: Integer, bits: int) -> Integer:
    return select_lane(count < bits, lane & (lane.coerce_operand(1) << (count & bits - 1)) - 1, lane)


def _move_masked_bits(name: str, lane: Integer, mask: Integer) -> Integer:
    return call_routine(name, 64, lane.reinterpret_bits(64, False), mask.reinterpret_bits(64, False))


def _make_lane_mask(builder: Builder, mask: Value, count: int) -> Value:
    """The sign bits of the first `count` lanes of `mask`, as a vector of `i1`."""
    signs = [is_negative(lane).emit_as_type(I1) for lane in Operand(builder, mask, True)[:count]]
    return build_aggregate(builder, types.vector(I1, count), signs)


def _load_masked(builder: Builder, type: Type, address: Value, mask: Value) -> Value | tuple[Value, ...] | None:
    enabled = _make_lane_mask(builder, mask, type.count)
    return VECTOR_LOWERINGS["masked.load"](builder, type, address, enabled, Zero(type))


def _store_masked(builder: Builder, type: Type, vector: Value, mask: Value, address: Value) -> None:
    VECTOR_LOWERINGS["masked.store"](builder, type, vector, address, _make_lane_mask(builder, mask, vector.type.count))


def _gather_lanes(defaults: Operand, base: Operand, indices: Operand, mask: Operand, scale: Operand) -> Iterable[Lane]:
    builder, element = indices[0].builder, defaults[0].value.type
    dummy_slot = builder.alloca(element)
    for default, index, mask_lane in zip(defaults, indices, mask, strict=False):
        enabled, offset = is_negative(mask_lane), (index * scale[0]).emit_as_type(builder.layout.intptr)
        # The base may be null, so this is not an offset within one object.
        address = builder.emit(Op.GETELEMENTPTR, base.value.type, base.value, offset, aux=I8)
        loaded = builder.load(element, builder.select(enabled.emit_as_type(I1), address, dummy_slot), 1)
        yield select_lane(enabled, Operand(builder, loaded, True)[0], default)


def _convert_to_half(lane: Float, mode: Integer) -> Integer:
    """Round to nearest, and then step by one unit if that went against the direction of `mode`."""
    nearest = lane.convert_to_float(types.HALF)
    rounded, bits = nearest.convert_to_float(FLOAT), nearest.get_bits()
    away = select_lane(bits < 0, -1, 1)
    steps = (0, -away * (rounded > lane), away * (rounded < lane), -(abs(rounded) > abs(lane)))
    return bits + steps[0 if mode.constant & 4 else mode.constant & 3]


def _load_control_register(builder: Builder, type: Type, address: Value) -> None:
    """Only the exception flags, in the low six bits, may differ from the default."""
    control = builder.emit_binary(Op.AND, builder.load(I32, address, 1), ~0x3F)
    changed, unchanged = builder.new_block(), builder.new_block()
    builder.branch(builder.icmp(Op.NE, control, _DEFAULT_MXCSR), changed, unchanged)
    builder.block = changed
    emit_named_trap(builder, "MXCSR cannot change: JavaScript rounds to nearest, keeps subnormals and masks exceptions")
    builder.block = unchanged


def _store_control_register(builder: Builder, type: Type, address: Value) -> None:
    builder.store(const(I32, _DEFAULT_MXCSR), address, 1)


def _interleave_halves(half: int, left: Operand, right: Operand) -> Iterable[Lane]:
    return list(chain.from_iterable(zip(left, right, strict=True)))[half * len(left) :]


_BASIC_RULES: dict[str, Lowering] = {
    **{
        name + letter: Rule(map_lanes(operation), sign, SATURATE[sign])
        if name[-1] == "s"
        else Rule(map_lanes(operation))
        for prefix, operation in (("padd", operator.add), ("psub", operator.sub))
        for name, sign in ((prefix, "s"), (prefix + "s", "s"), (prefix + "us", "u"))
        for letter in "bwdq"
    },
    **{f"p{name}": Rule(map_lanes(getattr(operator, f"__{name}__"))) for name in ("and", "or", "xor")},
    "pandn": Rule(map_lanes(lambda left, right: ~left & right)),
    **_make_sized_rules("pcmpeq", "bwd", Rule(map_lanes(lambda left, right: -left.is_equal(right)))),
    **_make_sized_rules("pcmpgt", "bwd", Rule(map_lanes(lambda left, right: -(left > right)))),
    **_make_sized_rules("pabs", "bwd", Rule(map_lanes(abs))),
    **{
        f"p{name}{sign}{letter}": Rule(map_lanes(operation), sign)
        for name, operation in (("min", get_minimum), ("max", get_maximum))
        for sign, letter in ("sw", "ub")
    },
    **{
        f"punpck{half}{sizes}": Rule(partial(_interleave_halves, half == "h"))
        for half in "lh"
        for sizes in ("bw", "wd", "dq")
    },
    "pmullw": Rule(map_lanes(operator.mul)),
    **{
        name: Rule(lambda left, right: map_lanes(operator.mul)(left[::2], right[::2]), sign)
        for name, sign in (("pmuldq", "s"), ("pmuludq", "u"))
    },
    **_make_float_rules("sqrt", make_generic("sqrt")),
    "pshufw": Rule(lambda lanes, control: [lanes[control[0].constant >> 2 * index & 3] for index in range(4)]),
    "pextrw": Rule(lambda lanes, index: [lanes[index[0].constant & 3]], "u"),
    "pinsrw": Rule(lambda lanes, new, index: [new[0] if i == index[0].constant & 3 else lanes[i] for i in range(4)]),
    "palignrb": Rule(lambda high, low, offset: concatenate_lanes(low, high)[offset[0].constant :], "u"),
    "cvtpi2pd": Rule(concatenate_lanes, "s", convert_to_float),
    "cvtpi2ps": Rule(lambda floats, integers: [*integers, *floats[2:]], "s", convert_to_float),
    "movntdq": lambda builder, type, address, vector: builder.store(vector, address) and None,
    "maskmovq": _store_masked,
}
"""MMX instructions whose SSE forms are generic IR on x86, and those that only our headers for wasm32 call."""

_INTEGER_RULES: dict[str, Lowering] = {
    **_make_shifts("psll", _shift_left, "u"),
    **_make_shifts("psrl", operator.rshift, "u"),
    **_make_shifts("psra", operator.rshift, "s"),
    **{
        f"pack{sign}s{sizes}": Rule(_map_blocks(concatenate_lanes), "s", SATURATE[sign])
        for sign in "su"
        for sizes in ("wb", "dw")
    },
    **{
        f"ph{name}{suffix}": Rule(_map_blocks(map_pairs(operation)), "s", *[SATURATE["s"]] * (suffix == "sw"))
        for name, operation in (("add", operator.add), ("sub", operator.sub))
        for suffix in ("w", "d", "sw")
    },
    **_make_sized_rules("pavg", "bw", AVERAGE),
    **_make_sized_rules(
        "psign", "bwd", Rule(map_lanes(lambda lane, sign: select_lane(sign < 0, -lane, select_lane(sign > 0, lane, 0))))
    ),
    "pmaddwd": MULTIPLY_ADD_PAIRS,
    "pmaddubsw": Rule(sum_groups(2), "us", SATURATE["s"]),
    "pmulhw": Rule(map_lanes(lambda left, right: left * right >> 16)),
    "pmulhuw": Rule(map_lanes(lambda left, right: left * right >> 16), "u"),
    "pmulhrsw": Rule(map_lanes(lambda left, right: shift_right_rounding(left * right, 15))),
    "psadbw": Rule(sum_groups(8, lambda left, right: abs(left - right)), "u"),
    "mpsadbw": Rule(_sum_sliding_differences, "u"),
    "phminposuw": Rule(_find_minimum_position, "u"),
    "pshufb": Rule(_shuffle_bytes, "us"),
    **dict.fromkeys(("pmovmskb", "movmskps", "movmskpd"), SIGN_MASK),
    **dict.fromkeys(
        ("pblendvb", "blendvps", "blendvpd"),
        Rule(map_lanes(lambda left, right, mask: select_lane(is_negative(mask), right, left)), "uus"),
    ),
    **dict.fromkeys(("permd", "permps"), Rule(lambda table, indices: look_up([table], [i & 7 for i in indices]), "u")),
    **_make_sized_rules("vpermilvarp", "sd", Rule(_permute_in_blocks, "u")),
    **{
        key: Rule(partial(_test_bits, flag), "u")
        for flag in ("z", "c", "nzc")
        for key in (f"ptest{flag}", f"vtest{flag}ps", f"vtest{flag}pd")
    },
    **{
        f"pcmp{lengths}str{output if output in 'im' else 'i' + output}": Rule(partial(_compare_strings, output))
        for lengths in "ei"
        for output in "imacosz"
    },
}

_FLOAT_RULES: dict[str, Lowering] = {
    **_make_float_rules("min", get_minimum),
    **_make_float_rules("max", get_maximum),
    # The architecture only bounds the error of these two, and processors differ.
    **_make_float_rules("rcp", lambda lane: _flush_subnormal(1 / _flush_subnormal(lane))),
    **_make_float_rules("rsqrt", lambda lane: 1 / _flush_subnormal(lane).apply_intrinsic("sqrt")),
    **_make_float_rules("cmp", lambda left, right, code: -left.compare_with(_PREDICATES[code.constant & 15], right)),
    **{
        f"{prefix}comi{name}s{precision}": Rule(
            lambda left, right, predicate=FloatPredicate[predicate]: [left[0].compare_with(predicate, right[0])]
        )
        for prefix in ("", "u")
        for name, predicate in {"eq": "OEQ", "lt": "OLT", "le": "OLE", "gt": "OGT", "ge": "OGE", "neq": "UNE"}.items()
        for precision in "sd"
    },
    **{
        f"{prefix}{source}2{target}": Rule(compute, "s", _convert_to_integer)
        for prefix, compute in (("cvt", map_lanes(make_generic("roundeven"))), ("cvtt", concatenate_lanes))
        for source in ("ps", "pd", "ss", "sd")
        for target in ("dq", "pi", "si", "si64")
    },
    "cvtpd2ps": Rule(concatenate_lanes),
    "cvtsd2ss": Rule(_map_low_lane(lambda _, lane: lane)),
    "vcvtps2ph": Rule(map_lanes(_convert_to_half)),
    **_make_sized_rules("roundp", "sd", Rule(map_lanes(_round_lane))),
    **_make_sized_rules("rounds", "sd", Rule(_map_low_lane(lambda _, lane, mode: _round_lane(lane, mode)))),
    **_make_sized_rules("haddp", "sd", Rule(_map_blocks(map_pairs(operator.add)))),
    **_make_sized_rules("hsubp", "sd", Rule(_map_blocks(map_pairs(operator.sub)))),
    **_make_sized_rules(
        "addsubp", "sd", Rule(lambda left, right: map_lanes(operator.call)([operator.sub, operator.add], left, right))
    ),
    **_make_sized_rules(
        "fmavfmaddsubp",
        "sd",
        Rule(
            lambda *operands: map_lanes(
                lambda sign, left, right, addend: left.apply_intrinsic("fma", right, addend * sign)
            )([-1, 1], *operands)
        ),
    ),
    **_make_sized_rules("dpp", "sd", Rule(_map_blocks(_compute_dot_product), "u")),
    "insertps": Rule(_insert_float, "u"),
    "ldmxcsr": _load_control_register,
    "stmxcsr": _store_control_register,
}

_MEMORY_RULES: dict[str, Lowering] = {
    "ldudq": lambda builder, type, address: builder.load(type, address, 1),
    "maskmovdqu": _store_masked,
    **{f"maskload{suffix}": _load_masked for suffix in ("ps", "pd", "d", "q")},
    **{
        f"maskstore{suffix}": lambda builder, type, address, mask, vector: _store_masked(
            builder, type, vector, mask, address
        )
        for suffix in ("ps", "pd", "d", "q")
    },
    **{f"gather{index}{suffix}": Rule(_gather_lanes) for index in "dq" for suffix in ("ps", "pd", "d", "q")},
    # There are no caches or register files to manage.
    **dict.fromkeys(("clflush", "emms", "vzeroupper", "vzeroall"), lambda *_: None),
}

_WORD_COMPUTATIONS: dict[str, Computation] = {
    "addcarry": partial(_add_with_carry, operation=operator.add),
    "subborrow": partial(_add_with_carry, operation=operator.sub),
    "bzhi": map_lanes(lambda lane, count: _keep_low_bits(lane, count & 255, lane.bits)),
    "bextr": map_lanes(lambda lane, field: _keep_low_bits(lane >> (field & 255), field >> 8 & 255, lane.bits)),
    "pext": map_lanes(partial(_move_masked_bits, "extract_bits")),
    "pdep": map_lanes(partial(_move_masked_bits, "deposit_bits")),
}
_SCALAR_RULES: dict[str, Lowering] = {
    **{f"{name}{bits}": Rule(compute, "u") for name, compute in _WORD_COMPUTATIONS.items() for bits in (32, 64)},
    **{f"crc32{sizes}": make_crc32("crc32c", int(sizes[2:])) for sizes in ("328", "3216", "3232", "6464")},
    "xgetbv": lambda builder, type, _: const(type, ENABLED_STATE_COMPONENTS),
}


def _compute_aes_round(step: str, mix: str | None, state: Operand, key: Operand) -> Iterable[Lane]:
    state = call_vector_routine(step, state)
    return map_lanes(operator.xor)(call_vector_routine(mix, state) if mix else state, key)


_CRYPTOGRAPHY_RULES: dict[str, Lowering] = {
    "aesenc": Rule(partial(_compute_aes_round, "aes_substitute", "aes_mix"), "u"),
    "aesenclast": Rule(partial(_compute_aes_round, "aes_substitute", None), "u"),
    "aesdec": Rule(partial(_compute_aes_round, "aes_inverse_substitute", "aes_inverse_mix"), "u"),
    "aesdeclast": Rule(partial(_compute_aes_round, "aes_inverse_substitute", None), "u"),
    "aesimc": Rule(partial(call_vector_routine, "aes_inverse_mix")),
    "aeskeygenassist": Rule(lambda key, constant: call_vector_routine("aes_assist_key", key, constant[0]), "u"),
    "pclmulqdq": Rule(_map_blocks(_multiply_carryless), "u"),
}

_RULES = _BASIC_RULES | _INTEGER_RULES | _FLOAT_RULES | _MEMORY_RULES | _SCALAR_RULES | _CRYPTOGRAPHY_RULES
