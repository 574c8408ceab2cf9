"""Remove inline assembly that has no effect, answer x86's CPU tests, and reject the rest.

call void asm "", "~{memory}"()           =>   nothing
%y = call i32 asm "", "=r,0"(i32 %x)      =>   %y is %x
%y = call i32 asm "xgetbv", "={ax},..."   =>   %y is 3
"""

import re
lazy import textwrap

from ll2js.analysis.queries import get_argument_attributes
from ll2js.ir.builder import Builder
from ll2js.ir.opcodes import Op
from ll2js.ir.types import VOID, Type, integer
from ll2js.ir.values import Function, InlineAsm, Inst, Module, Undef, Value
from ll2js.legalize.intrinsics import _cpu_identification
from ll2js.legalize.intrinsics._unsupported import make_unsupported_error
from ll2js.options import Options
from ll2js.transform.block_order import sort_blocks
from ll2js.transform.rewrite import expand_instructions

# Comments, and the instructions and directives that have no effect in a single thread.
_NO_OP_ASSEMBLY = re.compile(
    r"/\*.*?\*/|(?:#|//)[^\n]*|\.p2align[ \t\d,]*|\b(?:rep|nop|pause|yield|[lms]fence)\b|[\s;]", re.DOTALL
)
_MAX_EXCERPT_LENGTH = 60


def run(module: Module, function: Function, options: Options) -> None:
    assembly_calls = [inst for block in function.blocks for inst in block.insts if _is_assembly(inst)]
    if assembly_calls:
        sort_blocks(function)
        expand_instructions(module, function, _is_assembly, _lower_instruction)
        sort_blocks(function)


def _is_assembly(inst: Inst) -> bool:
    return bool(inst.args) and type(inst.args[0]) is InlineAsm


def is_no_op(code: InlineAsm) -> bool:
    """Whether `code` has no instruction with an effect."""
    return not _NO_OP_ASSEMBLY.sub("", code.text)


def format_excerpt(code: InlineAsm) -> str:
    """The start of `code` on one line, in quotes, for a message."""
    statements = filter(None, (" ".join(line.split()) for line in re.split(r"[\n;]", code.text)))
    return f"`{textwrap.shorten('; '.join(statements), _MAX_EXCERPT_LENGTH, placeholder=' ...')}`"


def _lower_instruction(builder: Builder, inst: Inst) -> Value | None:
    code = inst.args[0]
    assert isinstance(code, InlineAsm)
    if not (is_no_op(code) or _cpu_identification.evaluate_assembly(inst)):
        message = f"inline assembly cannot run in JavaScript: {format_excerpt(code)}"
        hint = "build the portable code instead, by the project's option that disables assembly"
        raise make_unsupported_error(builder, inst, message, hint)
    result = _lower_outputs(builder, inst, code)
    if inst.op is not Op.CALL:
        builder.jump(inst.targets[0])
    return result


def _lower_outputs(builder: Builder, inst: Inst, code: InlineAsm) -> Value | None:
    """An output gets its CPU test's result, or the input that is tied to it. `=*` writes through an argument."""
    arguments = iter(zip(inst.args[1:], get_argument_attributes(inst), strict=True))
    inputs: dict[int, Value] = {}
    outputs: dict[int, Value | None] = {}
    returned: list[int] = []
    indirect_outputs = {}
    for index, constraint in enumerate(code.constraints.split(",")):
        if constraint.startswith("=") and "*" not in constraint:
            returned.append(index)
        elif not constraint.startswith(("~", "!")) and (argument := next(arguments, None)):
            inputs[index] = argument[0]
            if constraint.startswith("="):
                indirect_outputs[index] = argument
            elif number := re.match(r"%?(\d{1,4})", constraint):
                outputs[int(number[1])] = argument[0]
    if terms := _cpu_identification.evaluate_assembly(inst):
        outputs = {
            index: _cpu_identification.emit_term(builder, terms[index], inputs)
            for index in (*returned, *indirect_outputs)
        }
    for index, (address, attributes) in indirect_outputs.items():
        if value := outputs.get(index):
            builder.store(_reinterpret_register(builder, value, attributes.get("elementtype", value.type)), address, 1)
    if inst.type is VOID:
        return None
    if len(returned) == 1:
        return _reinterpret_register(builder, outputs.get(returned[0]), inst.type)
    result: Value = Undef(inst.type)
    for field, (index, type) in enumerate(zip(returned, inst.type.parts, strict=False)):
        result = builder.emit(
            Op.INSERTVALUE, inst.type, result, _reinterpret_register(builder, outputs.get(index), type), aux=(field,)
        )
    return result


def _reinterpret_register(builder: Builder, value: Value | None, type: Type) -> Value:
    """The contents of a register that was assigned `value`, read as `type`."""
    if value is None or value.type is type:
        return value or Undef(type)
    if value.type.kind != "ptr":
        value = builder.cast(Op.BITCAST, value, integer(builder.layout.get_bits(value.type)))
    if type.kind == "ptr":
        return builder.resize(value, type)
    return builder.cast(Op.BITCAST, builder.resize(value, integer(builder.layout.get_bits(type))), type)
