"""The extensions to LLVM's syntax with which every form prints and parses back. Users' input may not use them.

%x = heap_load may_be_misaligned u8 i32 %p       an opcode that LLVM lacks: flags, auxiliary data, operands
%y = to_bits 1 double %d to i32                  the result type, unless `infer_result_type` gives it
%z = call_direct i32 @f(i32 %x)
%w = call_indirect i32 table 0(i32 %index, i32 %x)
%b = and i32 %x, 1, possibly_set_bits u0x1, location "a.c" 3 9
store i32 %x, ptr 1024                           an absolute address
table 0 = i32 (i32) [@f, @g]
field @f outlined_functions = [@f.part1]         any field of a symbol that LLVM's syntax lacks
field exports = {"main" = @main}                 any such field of the module
"""

from collections.abc import Sequence

import attrs

from ll2js.ir.opcodes import COMPARISONS, Aux, Form, Op
from ll2js.ir.operands import MathFunction, View
from ll2js.ir.types import I32, VOID, Type
from ll2js.ir.values import AuxData, Value

INTERNAL_OPCODES = frozenset(op for op in Op if Form.LLVM not in op.forms)
AUX_KEYWORDS: dict[Aux, dict[str, AuxData]] = {
    Aux.VIEW: {str(view): view for view in View},
    Aux.MATH_FUNCTION: {str(function): function for function in MathFunction},
    Aux.WORD_INDEX: {"0": 0, "1": 1},
}
"""For each kind of auxiliary data that is one keyword after the flags, its values by keyword."""

_LLVM_FIELDS = frozenset(
    """type name linkage qualifiers align section comdat content initializer constant target is_ifunc result params
    variadic blocks attributes result_attributes convention personality layout triple globals comdats metadata
    assembly tables cached_control_flow""".split()
)


def list_internal_fields(owner_class: type[attrs.AttrsInstance]) -> tuple[str, ...]:
    """The fields of `owner_class`, a symbol class or `Module`, that are written on `field` lines."""
    return tuple(field.name for field in attrs.fields(owner_class) if field.name not in _LLVM_FIELDS)


def infer_result_type(op: Op, aux: AuxData, args: Sequence[Value]) -> Type:
    """The result type of the internal opcode `op` with `aux` and `args`, if the text states none."""
    if op.has_side_effects:
        return VOID
    if isinstance(aux, View):
        return aux.type
    return args[0].type if args and op not in COMPARISONS else I32
