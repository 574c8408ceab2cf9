"""Replace intrinsics by instructions, library calls and the few primitives that later passes handle.

    llvm.lifetime.start(%p)            =>   nothing
    llvm.smax(<2 x i32> %a, %b)        =>   an icmp and a select for each lane
    llvm.x86.sse2.pavg.b(%a, %b)       =>   (a + b + 1) >> 1 for each lane; see `_simd`

The primitives are memcpy, memmove, memset, stacksave, stackrestore, and on scalars ctlz, cttz, ctpop,
bswap, fshl, fshr, sqrt, fabs, floor and ceil.
"""

from functools import cache, partial

from ll2js import abi
from ll2js.analysis.queries import get_callee_name, get_intrinsic
from ll2js.ir import types
from ll2js.ir.builder import Builder
from ll2js.ir.opcodes import FLOAT_BINARY, Op
from ll2js.ir.operands import FloatPredicate
from ll2js.ir.symbol_names import MEMORY_INTRINSICS, STACK_INTRINSICS, Intrinsic
from ll2js.ir.types import I1, I32, PTR, VOID, Type
from ll2js.ir.values import Const, Function, Inst, Metadata, Module, Value, const
from ll2js.legalize.intrinsics import _simd, _vector_intrinsics
from ll2js.legalize.intrinsics._integer_intrinsics import Lowering
from ll2js.legalize.intrinsics._unsupported import make_unsupported_error
from ll2js.legalize.intrinsics._vector_intrinsics import SCALAR_LOWERINGS, build_aggregate, extract_lanes
from ll2js.options import Options
from ll2js.transform.block_order import sort_blocks
from ll2js.transform.rewrite import expand_instructions

_UNCHANGED = frozenset((None, *MEMORY_INTRINSICS, *STACK_INTRINSICS, Intrinsic.CAUGHT, Intrinsic.SETJMP))
_HINTS = """assume clear_cache codeview.annotation dbg donothing fake.use instrprof invariant.end lifetime
    noalias.scope.decl pcmarker prefetch pseudoprobe reset.fpenv reset.fpmode sideeffect var.annotation eh.unwind.init
    x86.sse2.pause x86.sse.sfence x86.sse2.lfence x86.sse2.mfence aarch64.hint aarch64.isb aarch64.dmb aarch64.dsb
    aarch64.clrex"""
_IDENTITIES = """annotation arithmetic.fence expect launder.invariant.group ptr.annotation ssa.copy
    strip.invariant.group threadlocal.address invariant.group.barrier"""
# LLVM defines zero as the result on a target that does not support these.
_ALWAYS_ZERO = """invariant.start is.constant readcyclecounter readsteadycounter returnaddress get.dynamic.area.offset
    allow.runtime.check"""
_ALWAYS_TRUE = "allow.ubsan.check widenable.condition public.type.test type.test"
_INSTRUCTIONS = {
    op.mnemonic: op for op in (*FLOAT_BINARY, Op.FPEXT, Op.FPTRUNC, Op.FPTOSI, Op.FPTOUI, Op.SITOFP, Op.UITOFP)
}
_TO_NEAREST = 1
_TARGET_PREFIXES = tuple(f"llvm.{name}." for name in "x86 aarch64 arm wasm riscv ppc nvvm amdgcn".split())


def run(module: Module, function: Function, options: Options) -> None:
    calls = [inst for block in function.blocks for inst in block.insts if inst.op is Op.CALL]
    base_names = [_find_base_name(get_callee_name(call)) for call in calls if _needs_lowering(call)]
    if None in base_names:
        # Unreachable code causes no error.
        sort_blocks(function)
    if base_names:
        expand_instructions(module, function, _needs_lowering, _lower_instruction)


def _needs_lowering(inst: Inst) -> bool:
    return inst.op is Op.CALL and get_intrinsic(inst) not in _UNCHANGED


def is_unsupported_target_intrinsic(name: str) -> bool:
    """Whether the symbol `name` is an intrinsic of one architecture that this pass cannot lower."""
    return name.startswith(_TARGET_PREFIXES) and not (_find_base_name(name) or _simd.find_lowering(name))


@cache
def _find_base_name(name: str) -> str | None:
    """The longest known name that `name` starts with, as `sadd.sat` for `llvm.sadd.sat.v4i32`."""
    components = [
        component for component in name.split(".")[1:] if component not in ("experimental", "constrained", "v2")
    ]
    base_names = (".".join(components[:length]) for length in range(min(len(components), 5), 0, -1))
    base_name = next(
        (base_name for base_name in base_names if base_name in _WHOLE_VALUE_LOWERINGS or base_name in _LANE_LOWERINGS),
        None,
    )
    # Only the constrained intrinsics are named after instructions: `llvm.fptrunc.round` is something else.
    return None if base_name in _INSTRUCTIONS and ".constrained." not in name else base_name


def _lower_instruction(builder: Builder, call: Inst) -> Value | None:
    name = get_callee_name(call)
    base_name, args = _find_base_name(name), call.args[1:]
    if base_name is None:
        if lowering := _simd.find_lowering(name):
            result = lowering(builder, call.type, *args)
            assert not isinstance(result, tuple)
            return result
        hint = "build without this code path"
        if name.startswith(_TARGET_PREFIXES):
            hint = "build without the -m or -march flag, or the project's option, that enables this instruction"
        raise make_unsupported_error(builder, call, f"the intrinsic {name} is not supported", hint)
    if not base_name.startswith("fcmp"):
        args = [arg for arg in args if not isinstance(arg, Metadata)]
    elif isinstance(args[-1], Metadata):
        args.pop()
    if base_name in _WHOLE_VALUE_LOWERINGS:
        result = _WHOLE_VALUE_LOWERINGS[base_name](builder, call.type, *args)
    elif args and args[0].type.kind == "vector":
        result = _lower_each_lane(builder, _LANE_LOWERINGS[base_name], call.type, args)
    else:
        result = _LANE_LOWERINGS[base_name](builder, call.type, *args)
    return build_aggregate(builder, call.type, result) if isinstance(result, tuple) else result


def _lower_each_lane(builder: Builder, lowering: Lowering, type: Type, args: list[Value]) -> Value | tuple[Value, ...]:
    count = args[0].type.count
    columns = [extract_lanes(builder, arg) if arg.type.kind == "vector" else [arg] * count for arg in args]
    scalar = type.element if type.kind == "vector" else types.struct(tuple(part.element for part in type.parts))
    rows: list[tuple[Value, ...]] = []
    for lane in zip(*columns, strict=True):
        result = lowering(builder, scalar, *lane)
        assert result is not None
        rows.append(result if isinstance(result, tuple) else (result,))
    if type.kind == "vector":
        return build_aggregate(builder, type, [row[0] for row in rows])
    return tuple(build_aggregate(builder, part, [row[index] for row in rows]) for index, part in enumerate(type.parts))


def _lower_to_instruction(op: Op, builder: Builder, type: Type, *args: Value) -> Value:
    return builder.emit(op, type, *args)


def _lower_fcmp(builder: Builder, type: Type, left: Value, right: Value, predicate: Metadata) -> Value:
    return builder.fcmp(FloatPredicate[predicate.text.split('"')[1].upper()], left, right)


def _lower_trap(builder: Builder, type: Type, *_: Value) -> None:
    builder.call_named(abi.TRAP, VOID, const(I32, abi.TRAP_EXPLICIT))


def _lower_objectsize(builder: Builder, type: Type, address: Value, is_minimum: Const, *_: Value) -> Value:
    return const(type, 0 if is_minimum.bits else -1)


def _lower_load_relative(builder: Builder, type: Type, table: Value, offset: Value) -> Value:
    return builder.emit_offset(table, builder.load(I32, builder.emit_offset(table, offset)))


def _lower_memset_pattern(builder: Builder, type: Type, start: Value, pattern: Value, count: Value, *_: Value) -> None:
    count = builder.resize(count, I32)
    preheader, header, body, done = builder.block, builder.new_block(), builder.new_block(), builder.new_block()
    builder.jump(header)
    builder.block = header
    index = builder.phi(I32, [(const(I32, 0), preheader)])
    builder.branch(builder.icmp(Op.ULT, index, count), body, done)
    builder.block = body
    builder.store(
        pattern,
        builder.emit_offset(start, builder.emit_binary(Op.MUL, index, builder.layout.get_size(pattern.type))),
        1,
    )
    index.args.append(builder.emit_binary(Op.ADD, index, 1))
    index.targets.append(body)
    builder.jump(header)
    builder.block = done


def _lower_frameaddress(builder: Builder, type: Type, level: Const | None = None) -> Value:
    return const(PTR, 0) if level and level.bits else builder.alloca(PTR)


def _lower_set_rounding(builder: Builder, type: Type, mode: Value) -> None:
    if not (isinstance(mode, Const) and mode.bits == _TO_NEAREST):
        raise builder.function.make_error("unsupported", "JavaScript can only round to nearest")


_LANE_LOWERINGS: dict[str, Lowering] = {
    **SCALAR_LOWERINGS,
    **{name: partial(_lower_to_instruction, op) for name, op in _INSTRUCTIONS.items()},
    **dict.fromkeys(("fcmp", "fcmps"), _lower_fcmp),
}
_WHOLE_VALUE_LOWERINGS: dict[str, Lowering] = {
    **_vector_intrinsics.LOWERINGS,
    **dict.fromkeys(_HINTS.split(), lambda *_: None),
    **dict.fromkeys(_IDENTITIES.split(), lambda builder, type, value, *_: value),
    **dict.fromkeys(_ALWAYS_ZERO.split(), lambda builder, type, *_: const(type, 0)),
    **dict.fromkeys(_ALWAYS_TRUE.split(), lambda *_: const(I1, 1)),
    **dict.fromkeys(("trap", "debugtrap", "ubsantrap"), _lower_trap),
    **dict.fromkeys(("get.rounding", "flt.rounds"), lambda builder, type: const(type, _TO_NEAREST)),
    **dict.fromkeys(("frameaddress", "sponentry"), _lower_frameaddress),
    "set.rounding": _lower_set_rounding,
    "memset.pattern": _lower_memset_pattern,
    "objectsize": _lower_objectsize,
    "load.relative": _lower_load_relative,
    "stackprotector": lambda builder, type, guard, slot: builder.store(guard, slot),
    "stackguard": lambda builder, type: const(type, 0),
}
