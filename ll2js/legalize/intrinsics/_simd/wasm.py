"""WebAssembly's SIMD intrinsics. A relaxed one gives the result of the specification's deterministic profile."""

import operator

from ll2js.legalize.intrinsics._integer_intrinsics import Lowering
from ll2js.legalize.intrinsics._simd.families import (
    AVERAGE,
    MULTIPLY_ADD_PAIRS,
    SATURATE,
    SIGN_MASK,
    Rule,
    concatenate_lanes,
    get_maximum,
    get_minimum,
    look_up,
    make_generic,
    map_lanes,
    map_pairs,
    reduce_lanes,
    shift_right_rounding,
    strip_overloads,
    sum_groups,
)
from ll2js.legalize.intrinsics._simd.lanes import Integer

_SIGNS = {"signed": "s", "unsigned": "u"}


def find_lowering(name: str) -> Lowering | None:
    """The lowering of `llvm.wasm.` followed by `name`, or None."""
    return _RULES.get(strip_overloads(name))


def _compute_dot_products(left: list[Integer], right: list[Integer]) -> list[Integer]:
    return [total.clamp_to_range(-0x8000, 0x7FFF) for total in sum_groups(2)(left, right)]


_RULES: dict[str, Lowering] = {
    "anytrue": Rule(lambda lanes: [lane > 0 for lane in reduce_lanes(operator.or_)(lanes)], "u"),
    "alltrue": Rule(lambda lanes: reduce_lanes(operator.and_)(lane > 0 for lane in lanes), "u"),
    "bitmask": SIGN_MASK,
    "avgr.unsigned": AVERAGE,
    "dot": MULTIPLY_ADD_PAIRS,
    "pmin": Rule(map_lanes(lambda left, right: get_minimum(right, left))),
    "pmax": Rule(map_lanes(lambda left, right: get_maximum(right, left))),
    "shuffle": Rule(lambda left, right, *indices: look_up([left, right], concatenate_lanes(*indices)), "u"),
    **dict.fromkeys(("swizzle", "relaxed.swizzle"), Rule(lambda table, indices: look_up([table], indices), "u")),
    **dict.fromkeys(
        ("bitselect", "relaxed.laneselect"),
        Rule(map_lanes(lambda left, right, mask: (left ^ right) & mask ^ right), "u"),
    ),
    **dict.fromkeys(
        ("q15mulr.sat.signed", "relaxed.q15mulr.signed"),
        Rule(map_lanes(lambda left, right: shift_right_rounding(left * right, 15)), "s", SATURATE["s"]),
    ),
    **{f"narrow.{name}": Rule(concatenate_lanes, "s", SATURATE[sign]) for name, sign in _SIGNS.items()},
    **{f"sub.sat.{name}": Rule(map_lanes(operator.sub), sign, SATURATE[sign]) for name, sign in _SIGNS.items()},
    **{f"extadd.pairwise.{name}": Rule(map_pairs(operator.add), sign) for name, sign in _SIGNS.items()},
    **{
        f"relaxed.trunc.{name}{suffix}": Rule(concatenate_lanes, sign, SATURATE[sign])
        for name, sign in _SIGNS.items()
        for suffix in ("", ".zero")
    },
    "relaxed.min": Rule(map_lanes(make_generic("minimum"))),
    "relaxed.max": Rule(map_lanes(make_generic("maximum"))),
    "relaxed.madd": Rule(map_lanes(lambda left, right, addend: left * right + addend)),
    "relaxed.nmadd": Rule(map_lanes(lambda left, right, addend: addend - left * right)),
    "relaxed.dot.i8x16.i7x16.signed": Rule(_compute_dot_products),
    "relaxed.dot.i8x16.i7x16.add.signed": Rule(
        lambda left, right, sums: map_lanes(operator.add)(
            sums, map_pairs(operator.add)(_compute_dot_products(left, right))
        )
    ),
}
