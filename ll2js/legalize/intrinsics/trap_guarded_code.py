"""Replace by a trap the assembly and the intrinsics that we cannot lower, if they are only reachable behind a CPU test.

    br %has_sha, %fast, %portable                  br %has_sha, %fast, %portable
    fast: call @llvm.x86.sha256rnds2(...)     =>   fast: call @__ll2js_fault(..., "f: llvm.x86.sha256rnds2 ...")
          ...                                            unreachable

So is a function from an assembly file, which is undefined here. A CPU test finds a baseline processor, so a program
does not reach these. Any others remain, and are errors later.
"""

import re

from ll2js.ir.builder import Builder
from ll2js.ir.opcodes import CALLS
from ll2js.ir.symbol_names import Namespace
from ll2js.ir.values import Block, Function, InlineAsm, Inst, Module, Value
from ll2js.legalize.intrinsics import _cpu_identification, lower_inline_asm, lower_intrinsics
from ll2js.legalize.intrinsics._unsupported import emit_named_trap
from ll2js.options import Options
from ll2js.transform.block_order import sort_blocks
from ll2js.transform.emitters import append_instruction
from ll2js.transform.rewrite import expand_instructions
lazy from ll2js.analysis import cpu_guards

_ASSEMBLY_FUNCTION_NAME = re.compile(r"(?i)(?:^|_)(?:asm|mmx|s?sse\d*|avx\w*|bmi2?|aesni|shani|neon|sve2?)(?:_|$)")
"""The name of an undefined function must suggest an assembly file, or a missing library would go unreported."""


def run(module: Module, options: Options) -> None:
    functions = [symbol for symbol in module.globals.values() if isinstance(symbol, Function)]
    intrinsics = {symbol for symbol in functions if lower_intrinsics.is_unsupported_target_intrinsic(symbol.name)}
    missing_functions = list(filter(_is_missing_assembly_function, functions))
    unsupported: list[tuple[Function, Block, Inst]] = []
    assembly_tests = []
    for function in functions:
        for block in function.blocks:
            for inst in block.insts:
                callee = inst.args[0] if inst.op in CALLS else None
                if isinstance(callee, InlineAsm) and _cpu_identification.evaluate_assembly(inst):
                    assembly_tests.append(inst)
                elif callee in intrinsics or (isinstance(callee, InlineAsm) and not lower_inline_asm.is_no_op(callee)):
                    unsupported.append((function, block, inst))
    if not (unsupported or missing_functions):
        return
    unguarded_blocks = cpu_guards.find_unguarded_blocks(module, assembly_tests)
    if unguarded_blocks is None:
        return
    guarded = {inst: function for function, block, inst in unsupported if block not in unguarded_blocks}
    for function in dict.fromkeys(guarded.values()):
        expand_instructions(module, function, guarded.__contains__, _emit_trap)
        sort_blocks(function)
    unguarded_callees = {inst.args[0] for block in unguarded_blocks for inst in block.insts if inst.op in CALLS}
    for function in missing_functions:
        if function not in unguarded_callees:
            function.linkage = "internal"
            emit_named_trap(Builder(module, function), "no input defines this function, which may be in assembly")


def _is_missing_assembly_function(function: Function) -> bool:
    is_missing = not function.blocks and function.linkage == "external" and '"ll2js-import"' not in function.attributes
    return (
        is_missing and function.namespace is Namespace.PROGRAM and bool(_ASSEMBLY_FUNCTION_NAME.search(function.name))
    )


def _emit_trap(builder: Builder, call: Inst) -> Value:
    callee = call.args[0]
    assert isinstance(callee, Function | InlineAsm)
    name = callee.name if isinstance(callee, Function) else f"the assembly {lower_inline_asm.format_excerpt(callee)}"
    emit_named_trap(builder, f"{name} cannot run in JavaScript")
    builder.block = builder.new_block()
    return append_instruction(builder, call)
