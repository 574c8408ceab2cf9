"""Intrinsics on whole vectors, expanded lane by lane for `scalarize` to split.

llvm.vector.reduce.add(<2 x i32> %v)   =>   add (extractelement %v, 0), (extractelement %v, 1)
"""

from collections.abc import Sequence
from functools import partial

from ll2js.ir.builder import Builder
from ll2js.ir.opcodes import BY_MNEMONIC, Op
from ll2js.ir.types import I32, VOID, Type, array
from ll2js.ir.values import Const, Undef, Value, const
from ll2js.legalize.intrinsics import _float_intrinsics, _integer_intrinsics
from ll2js.legalize.intrinsics._integer_intrinsics import Lowering

SCALAR_LOWERINGS = _integer_intrinsics.LOWERINGS | _float_intrinsics.LOWERINGS


def extract_lanes(builder: Builder, vector: Value) -> list[Value]:
    """Each lane of `vector`."""
    element = vector.type.element
    return [builder.emit(Op.EXTRACTELEMENT, element, vector, const(I32, lane)) for lane in range(vector.type.count)]


def build_aggregate(builder: Builder, type: Type, values: Sequence[Value]) -> Value:
    """The vector or struct of `type` whose members are `values`."""
    result: Value = Undef(type)
    for index, value in enumerate(values):
        if type.kind == "vector":
            result = builder.emit(Op.INSERTELEMENT, type, result, value, const(I32, index))
        else:
            result = builder.emit(Op.INSERTVALUE, type, result, value, aux=(index,))
    return result


def _lower_reduce(name: str, builder: Builder, type: Type, *args: Value) -> Value:
    result, *rest = *args[:-1], *extract_lanes(builder, args[-1])
    for value in rest:
        combined = (
            SCALAR_LOWERINGS[name](builder, type, result, value)
            if name in SCALAR_LOWERINGS
            else builder.emit_binary(BY_MNEMONIC[name], result, value)
        )
        assert isinstance(combined, Value)
        result = combined
    return result


def _compute_lane_addresses(
    builder: Builder, base: Value, mask: Value, element: Type, is_packed: bool
) -> list[tuple[Value, Value]]:
    """Whether each lane is enabled, and its address. A disabled lane gets a dummy slot, which avoids a branch."""
    dummy_slot, size = builder.alloca(element), builder.layout.get_store_size(element)
    addresses = extract_lanes(builder, base) if base.type.kind == "vector" else []
    lane_addresses: list[tuple[Value, Value]] = []
    for lane, enabled in enumerate(extract_lanes(builder, mask)):
        lane_addresses.append((enabled, builder.select(enabled, addresses[lane] if addresses else base, dummy_slot)))
        if not addresses:
            base = builder.emit_offset(
                base, builder.select(enabled, const(I32, size), const(I32, 0)) if is_packed else size
            )
    return lane_addresses


def _lower_masked_load(is_packed: bool, builder: Builder, type: Type, *args: Value) -> Value:
    """Until LLVM 22 an alignment came before the mask."""
    addresses = _compute_lane_addresses(builder, args[0], args[-2], type.element, is_packed)
    values = [
        builder.select(enabled, builder.load(type.element, address, 1), passthrough)
        for (enabled, address), passthrough in zip(addresses, extract_lanes(builder, args[-1]), strict=True)
    ]
    return build_aggregate(builder, type, values)


def _lower_masked_store(is_packed: bool, builder: Builder, type: Type, vector: Value, *args: Value) -> None:
    addresses = _compute_lane_addresses(builder, args[0], args[-1], vector.type.element, is_packed)
    for (_, address), value in zip(addresses, extract_lanes(builder, vector), strict=True):
        builder.store(value, address, 1)


def _lower_compress(builder: Builder, type: Type, vector: Value, mask: Value, rest: Value) -> Value:
    slot = builder.alloca(type)
    builder.store(rest, slot)
    _lower_masked_store(True, builder, VOID, vector, slot, mask)
    return builder.load(type, slot)


def _lower_extract(builder: Builder, type: Type, vector: Value, start: Const) -> Value:
    return build_aggregate(builder, type, extract_lanes(builder, vector)[start.bits :][: type.count])


def _lower_insert(builder: Builder, type: Type, vector: Value, part: Value, start: Const) -> Value:
    values = extract_lanes(builder, vector)
    values[start.bits : start.bits + part.type.count] = extract_lanes(builder, part)
    return build_aggregate(builder, type, values)


def _lower_splice(builder: Builder, type: Type, left: Value, right: Value, start: Const) -> Value:
    return build_aggregate(
        builder,
        type,
        (extract_lanes(builder, left) + extract_lanes(builder, right))[start.signed % type.count :][: type.count],
    )


def _lower_directed_splice(
    is_left: bool, builder: Builder, type: Type, left: Value, right: Value, distance: Value
) -> Value:
    """Through memory, since the distance need not be a constant."""
    element = type.element
    slot, size = builder.alloca(array(element, 2 * type.count)), builder.layout.get_size(element)
    for lane, value in enumerate(extract_lanes(builder, left) + extract_lanes(builder, right)):
        builder.store(value, builder.emit_offset(slot, lane * size))
    first = distance if is_left else builder.emit_binary(Op.SUB, const(I32, type.count), distance)
    start = builder.emit_offset(slot, builder.emit_binary(Op.MUL, first, size))
    values = [builder.load(element, builder.emit_offset(start, lane * size)) for lane in range(type.count)]
    return build_aggregate(builder, type, values)


def _lower_partial_reduce(op: Op, builder: Builder, type: Type, sums: Value, vector: Value) -> Value:
    values = extract_lanes(builder, sums)
    for lane, value in enumerate(extract_lanes(builder, vector)):
        values[lane % type.count] = builder.emit_binary(op, values[lane % type.count], value)
    return build_aggregate(builder, type, values)


def _lower_extract_last_active(builder: Builder, type: Type, vector: Value, mask: Value, result: Value) -> Value:
    for value, enabled in zip(extract_lanes(builder, vector), extract_lanes(builder, mask), strict=True):
        result = builder.select(enabled, value, result)
    return result


def _lower_interleave(builder: Builder, type: Type, *vectors: Value) -> Value:
    rows = zip(*(extract_lanes(builder, vector) for vector in vectors), strict=True)
    return build_aggregate(builder, type, [value for row in rows for value in row])


def _lower_deinterleave(builder: Builder, type: Type, vector: Value) -> tuple[Value, ...]:
    values = extract_lanes(builder, vector)
    return tuple(build_aggregate(builder, part, values[index :: type.count]) for index, part in enumerate(type.parts))


def _lower_active_lane_mask(builder: Builder, type: Type, base: Value, count: Value) -> Value:
    remaining = builder.select(
        builder.icmp(Op.ULT, base, count), builder.emit_binary(Op.SUB, count, base), const(base.type, 0)
    )
    return build_aggregate(builder, type, [builder.icmp(Op.UGT, remaining, lane) for lane in range(type.count)])


def _lower_cttz_elts(builder: Builder, type: Type, vector: Value, *_: Value) -> Value:
    result: Value = const(type, vector.type.count)
    for lane, value in reversed(list(enumerate(extract_lanes(builder, vector)))):
        result = builder.select(builder.icmp(Op.NE, value, 0), const(type, lane), result)
    return result


_REDUCTIONS = {
    **{op: op for op in "add mul and or xor smin smax umin umax fadd fmul".split()},
    "fmin": "minnum",
    "fmax": "maxnum",
    "fminimum": "minimum",
    "fmaximum": "maximum",
}
LOWERINGS: dict[str, Lowering] = {
    **{f"vector.reduce.{name}": partial(_lower_reduce, op) for name, op in _REDUCTIONS.items()},
    **{
        f"masked.{name}": partial(_lower_masked_load, name == "expandload") for name in ("load", "gather", "expandload")
    },
    **{
        f"masked.{name}": partial(_lower_masked_store, name == "compressstore")
        for name in ("store", "scatter", "compressstore")
    },
    **{f"vector.interleave{count}": _lower_interleave for count in range(2, 9)},
    **{f"vector.deinterleave{count}": _lower_deinterleave for count in range(2, 9)},
    "vector.compress": _lower_compress,
    "vector.extract": _lower_extract,
    "vector.insert": _lower_insert,
    "vector.splice": _lower_splice,
    **{f"vector.splice.{side}": partial(_lower_directed_splice, side == "left") for side in ("left", "right")},
    **{f"vector.partial.reduce.{op}": partial(_lower_partial_reduce, op) for op in (Op.ADD, Op.FADD)},
    "vector.extract.last.active": _lower_extract_last_active,
    "vector.reverse": lambda builder, type, vector: build_aggregate(
        builder, type, extract_lanes(builder, vector)[::-1]
    ),
    "stepvector": lambda builder, type: build_aggregate(
        builder, type, [const(type.element, lane) for lane in range(type.count)]
    ),
    "get.active.lane.mask": _lower_active_lane_mask,
    "cttz.elts": _lower_cttz_elts,
}
