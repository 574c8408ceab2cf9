import pytest

from ll2js.analysis.form_verifier import verify_form
from ll2js.analysis.verifier import VerifierError, verify_function
from ll2js.ir.builder import Builder
from ll2js.ir.layout import DataLayout
from ll2js.ir.opcodes import Form, Op
from ll2js.ir.operands import View
from ll2js.ir.printer import print_function
from ll2js.ir.types import I32, I64, VOID
from ll2js.ir.values import Function, Module, Param, const
from ll2js.parse import parse_module
from ll2js.parse.internal import parse_internal_module


def parse_function(body):
    return parse_module(f"define i32 @f(i1 %c, i32 %x) {{\nentry:\n{body}\n}}", "t.ll").globals["f"]


@pytest.mark.parametrize(
    ("body", "expected_message"),
    [
        ("br i1 %c, label %a, label %b\na: %v = add i32 1, 2\nbr label %b\nb: ret i32 %v", "every path"),
        ("%v = add i32 %w, 1\n%w = add i32 1, 1\nret i32 %v", "every path"),
        ("br i1 %c, label %a, label %b\na: br label %b\nb: %p = phi i32 [1, %a]\nret i32 %p", "lacks a value"),
        ("br label %entry", "entry block"),
        ("ret i64 0", "do not suit"),
        ("%v = zext i32 %x to i8\nret i32 0", "do not suit"),
        ("%v = fadd i32 %x, %x\nret i32 0", "do not suit"),
        ("%v = getelementptr { i32 }, ptr null, i32 0, i32 1\nret i32 0", "do not suit"),
        ("switch i32 %x, label %a [i32 1, label %a i32 1, label %a]\na: ret i32 0", "do not suit"),
    ],
)
def test_invalid_functions_are_rejected(body, expected_message):
    with pytest.raises(VerifierError, match=expected_message):
        verify_function(parse_function(body))


def test_verifying_changes_nothing():
    checked = parse_function(
        "br label %b\ndead: %d = add i32 %d, 1\nbr label %b\nb: %p = phi i32 [%d, %dead], [1, %entry]\nret i32 %p"
    )
    before = print_function(checked)
    verify_function(checked)
    assert print_function(checked) == before


def test_word_form_is_checked_and_printed():
    address = Param(I32, "p")
    builder = Builder(Module(DataLayout("")), Function(name="f", result=I32, params=[address]))
    byte = builder.emit(Op.HEAP_LOAD, I32, address, aux=View.U8)
    builder.emit(Op.HEAP_STORE, VOID, builder.emit(Op.ULT, I32, byte, const(I32, 7)), address, aux=View.I32)
    builder.ret(byte)
    verify_form(builder.function, Form.WORD)
    assert "= heap_load u8 i32 %p\n" in print_function(builder.function)
    byte.args = [const(I64, 0)]
    with pytest.raises(VerifierError, match="do not suit"):
        verify_form(builder.function, Form.WORD)


@pytest.mark.parametrize(
    ("valid_form", "invalid_form", "body"),
    [
        (Form.LLVM, Form.SCALAR, "%v = load <2 x i32>, ptr null"),
        (Form.LLVM, Form.SCALAR, "%v = load fp128, ptr null"),
        (Form.LLVM, Form.SCALAR, "%v = udiv i64 1, 2"),
        (Form.LLVM, Form.SCALAR, "fence seq_cst"),
        (Form.LLVM, Form.SCALAR, "store i8 0, ptr getelementptr (i8, ptr null, i32 1)"),
        (Form.SCALAR, Form.LINKED, "call void null()"),
        (Form.SCALAR, Form.LINKED, "store ptr @f, ptr null"),
        (Form.LINKED, Form.WORD, "%v = add i64 1, 2"),
        (Form.LINKED, Form.WORD, "%v = load i32, ptr null"),
        (Form.WORD, Form.LLVM, "%v = heap_load u8 i32 0"),
        (Form.WORD, Form.STRUCTURED, "ret void\nunreachable_block:"),
        (
            Form.WORD,
            Form.STRUCTURED,
            "br i32 %x, label %a, label %b\na: br label %b\nb: br i32 1, label %a, label %c\nc:",
        ),
    ],
)
def test_each_form_rejects_what_it_excludes(valid_form, invalid_form, body):
    function = parse_internal_module(f"define void @f(i32 %x) {{\n{body}\nret void\n}}", "t.ll").globals["f"]
    verify_form(function, valid_form)
    with pytest.raises(VerifierError):
        verify_form(function, invalid_form)
