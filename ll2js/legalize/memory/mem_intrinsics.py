"""Lower `llvm.memcpy`, `llvm.memmove` and `llvm.memset`: short ones inline, the rest as calls.

call @llvm.memcpy(ptr align 4 %to, ptr align 4 %from, i32 8)   =>   store (load i32 %from), %to
                                                                    store (load i32 %from + 4), %to + 4
"""

from functools import partial

from ll2js.analysis.queries import get_intrinsic
from ll2js.ir.builder import Builder
from ll2js.ir.flags import Flag
from ll2js.ir.opcodes import Op
from ll2js.ir.symbol_names import MEMORY_INTRINSICS, Intrinsic
from ll2js.ir.types import I1, I32, VOID, integer
from ll2js.ir.values import Const, Function, Inst, Module, Value
from ll2js.options import Options
from ll2js.transform import rewrite

_MAX_INLINE_JS_SIZE = 16
"""In bytes. A longer copy takes an interpreter more time than one call of `copyWithin`."""


def _is_memory_intrinsic(inst: Inst) -> bool:
    return inst.op is Op.CALL and get_intrinsic(inst) in MEMORY_INTRINSICS


def run(module: Module, function: Function, options: Options) -> None:
    lower_call = partial(_lower_for_js if options.target == "js" else _lower_for_asmjs, options.optimize in "12")
    rewrite.expand_instructions(module, function, _is_memory_intrinsic, lower_call)


def _lower_for_js(prefers_speed: bool, builder: Builder, call: Inst) -> None:
    length = call.args[3]
    if isinstance(length, Const) and length.bits <= _MAX_INLINE_JS_SIZE:
        # `opt.copy_as_doubles` copies an i64 at once, unless it is aligned only for words.
        is_double_copy = get_intrinsic(call) is Intrinsic.MEMCPY and min(_get_alignments(call, 8)) != 4
        _emit_chunks(builder, call, length.bits, 8 if prefers_speed and is_double_copy else 4)
    else:
        bulk = Intrinsic.HEAP_FILL if get_intrinsic(call) is Intrinsic.MEMSET else Intrinsic.HEAP_COPY
        _emit_call(builder, call, bulk.symbol_name)


def _lower_for_asmjs(prefers_speed: bool, builder: Builder, call: Inst) -> None:
    length, intrinsic, alignments = call.args[3], get_intrinsic(call), _get_alignments(call)
    assert intrinsic
    max_store_count = 16 if prefers_speed else 4
    if isinstance(length, Const) and length.bits <= max_store_count * alignments[0]:
        _emit_chunks(builder, call, length.bits, 1 if intrinsic is Intrinsic.MEMCPY and max(alignments) == 1 else 4)
    else:
        _emit_call(builder, call, f"__ll2js_{intrinsic.value}")


def _get_alignments(call: Inst, limit: int = 4) -> list[int]:
    """The alignments of the destination and the source of `call`, up to `limit`."""
    return [min(attributes.get("align", 1), limit) for attributes in (call.call_info.params or [{}, {}])[:2]]


def _get_source(builder: Builder, call: Inst) -> Value:
    return builder.resize(call.args[2], I32) if get_intrinsic(call) is Intrinsic.MEMSET else call.args[2]


def _emit_call(builder: Builder, call: Inst, name: str) -> None:
    builder.call_named(name, VOID, call.args[1], _get_source(builder, call), builder.resize(call.args[3], I32))


def _emit_chunks(builder: Builder, call: Inst, size: int, chunk_size: int) -> None:
    """Expand `call` for `size` bytes into accesses of `chunk_size` bytes. A `memmove` loads everything first."""
    intrinsic, destination, source = get_intrinsic(call), call.args[1], _get_source(builder, call)
    destination_align, source_align = _get_alignments(call, max(chunk_size, 4))
    is_volatile = call.args[-1].type is I1 and call.args[-1].possibly_set_bits != 0
    flags = (Flag.VOLATILE,) if is_volatile else ()
    if intrinsic is Intrinsic.MEMMOVE:
        chunk_size = size or 1
    for offset in range(0, size, chunk_size):
        chunk_type = integer(8 * min(chunk_size, size - offset))
        if intrinsic is Intrinsic.MEMSET:
            value = builder.resize(builder.emit_binary(Op.MUL, source, 0x01010101), chunk_type)
        else:
            value = builder.load(chunk_type, builder.emit_offset(source, offset), source_align)
            value.flags = flags
        builder.store(value, builder.emit_offset(destination, offset), destination_align).flags = flags
