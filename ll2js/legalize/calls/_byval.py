"""Copy the structs that are passed by value."""

from ll2js.ir.builder import Builder
from ll2js.ir.types import I1, I32, VOID, Type
from ll2js.ir.values import Attributes, Module, Value, const


def get_type_and_alignment(module: Module, attributes: Attributes) -> tuple[Type, int]:
    """The pointee type and alignment of the `byval` argument with `attributes`."""
    content = attributes["byval"]
    return content, attributes.get("align") or module.layout.get_alignment(content)


def emit_copy(builder: Builder, target: Value, source: Value, size: int, align: int) -> None:
    """Copy `size` bytes from `source` to `target`, which both have alignment `align`."""
    call = builder.call_named("llvm.memcpy.p0.p0.i32", VOID, target, source, const(I32, size), const(I1, 0))
    call.call_info.params = [{"align": align}, {"align": align}, {}, {}]
