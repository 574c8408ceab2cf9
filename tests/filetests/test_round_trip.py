import pytest

from ll2js import Error
from ll2js.ir.internal_printer import print_internal_module
from ll2js.ir.internal_syntax import INTERNAL_OPCODES
from ll2js.ir.opcodes import Form
from ll2js.options import Options, Source
from ll2js.parse import parse_module
from ll2js.parse.internal import parse_internal_module
from ll2js.parse.values import INTERNAL_FLAGS
from ll2js.pipeline import build, pass_table
from ll2js.pipeline.pass_manager import PassManager
from tests.filetests.round_trip import assert_round_trips

PROGRAM = """
@message = constant [3 x i8] c"ok\\00"
@buffer = global [64 x i64] zeroinitializer
declare i32 @puts(ptr)
declare i32 @setjmp(ptr) returns_twice
declare void @longjmp(ptr, i32)
define i32 @main(i32 %argc, ptr %argv) {
  %status = call i32 @setjmp(ptr @buffer)
  %is_first = icmp eq i32 %status, 0
  br i1 %is_first, label %jump, label %print, !prof !0
jump:
  call void @longjmp(ptr @buffer, i32 %argc)
  unreachable
print:
  %number = sitofp i32 %status to double
  store volatile double %number, ptr %argv
  %count = call i32 @puts(ptr @message)
  ret i32 0
}
!0 = !{!"branch_weights", i32 1, i32 9}
"""


class CodeGenerationFinished(Exception):
    """Stops the build before the emitter, which would run the passes again."""


def test_a_program_with_the_c_library_round_trips_after_each_pass(monkeypatch):
    """Each pass runs on the whole module before the next, so that all functions are in one form."""
    forms, checked_texts = set(), set()
    run_stage = PassManager.run_stage

    def run_each_pass(manager, passes, functions=()):
        for entry in passes:
            run_stage(manager, [entry], functions)
            if print_internal_module(manager.module) not in checked_texts:
                checked_texts.add(assert_round_trips(manager.module))
            forms.add(entry.produces)

    def generate_code(manager):
        run_each_pass(manager, pass_table.CODE_GENERATION, manager.module.get_definitions())
        raise CodeGenerationFinished

    monkeypatch.setattr(PassManager, "run_stage", run_each_pass)
    monkeypatch.setattr("ll2js.pipeline._generate_code", generate_code)
    with pytest.raises(CodeGenerationFinished):
        build([Source("main.ll", PROGRAM)], Options(optimize="2"))
    assert forms == set(Form)


def wrap_instruction(instruction):
    return f"define void @f(i32 %x, ptr %p) {{\n{instruction}\nret void\n}}\n"


@pytest.mark.parametrize(
    "text",
    [
        wrap_instruction("%v = heap_load volatile u8 i32 %x, align 2"),
        wrap_instruction("%v = fle double 1.0, 2.0"),
        wrap_instruction("%v = math sqrt double 2.0\n%w = to_bits 1 double %v to i32"),
        wrap_instruction("%v = from_bits i32 %x, i32 0 to double"),
        wrap_instruction("call_direct invoked void @later()") + "declare void @later()",
        wrap_instruction("call_indirect void table 0(i32 %x)") + "table 0 = void () [@f]",
        wrap_instruction("%v = and i32 %x, 1, possibly_set_bits u0x1"),
        wrap_instruction('%v = and i32 %x, 1, location "é.c" 3 9'),
        wrap_instruction("store i32 %x, ptr 1024"),
        *(wrap_instruction(f"%v = load {flag} i32, ptr %p") for flag in sorted(flag.value for flag in INTERNAL_FLAGS)),
        "declare void @f()\nfield @f is_library = true",
        'field segments = [(1024, c"\\00\\FF")]',
    ],
)
def test_internal_syntax_round_trips_but_is_refused_in_user_input(text):
    assert_round_trips(parse_internal_module(text, "t.ll"))
    with pytest.raises(Error) as caught:
        parse_module(text, "t.ll")
    assert caught.value.code == "syntax"


@pytest.mark.parametrize("mnemonic", sorted(op.mnemonic for op in INTERNAL_OPCODES))
def test_internal_opcodes_are_refused_in_user_input(mnemonic):
    with pytest.raises(Error, match="expected an instruction"):
        parse_module(wrap_instruction(f"%v = {mnemonic} i32 %x, 1"), "t.ll")
