import math
import struct
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ll2js import Error, limits
from ll2js.analysis.verifier import verify_function
from ll2js.ir import types
from ll2js.ir.literals import format_float
from ll2js.ir.printer import print_module
from ll2js.ir.values import Const, Location
from ll2js.parse import parse_module
from ll2js.parse.floats import parse_float_bits
from suites import fuzz
from tests.filetests.round_trip import assert_round_trips

DIALECTS = sorted((Path(__file__).parent / "dialects").glob("*.ll"))
FLOATS = [types.HALF, types.BFLOAT, types.FLOAT, types.DOUBLE, types.X86_FP80, types.FP128]


def parse_initializer(text):
    return parse_module(f"@g = global {text}", "t.ll").globals["g"].initializer


def get_parse_error(text):
    with pytest.raises(Error) as caught:
        parse_module(text, "t.ll")
    return caught.value


@pytest.mark.parametrize("path", DIALECTS, ids=lambda path: path.stem)
def test_printed_dialects_round_trip(path):
    module = parse_module(path.read_text(), path.name)
    for function in module.get_definitions():
        verify_function(function)
        function.location = None
        for inst in function.iterate_instructions():
            inst.location = None
    assert_round_trips(module)
    printed = print_module(module)
    assert print_module(parse_module(printed, "printed.ll")) == printed


@pytest.mark.parametrize(
    ("text", "bits"),
    [
        ("double -0.000000e+00", 1 << 63),
        ("double 0x7FF4000000000001", 0x7FF4000000000001),
        ("double 4.9e-324", 1),
        ("double 0x1.8p1", 0x4008000000000000),
        ("double -snan(0xC)", 0xFFF000000000000C),
        ("float 0x3FB99999A0000000", 0x3DCCCCCD),
        ("float 1.000000e-01", 0x3DCCCCCD),
        ("float 0x7FF00000E0000000", 0x7F800007),
        ("float 0x36A0000000000000", 1),
        ("float 3.5e38", 0x7F800000),
        # Rounding to a double first would land on the tie, and then on the even neighbour below.
        ("float 1.00000005960464477539062500001", 0x3F800001),
        ("float f0x7FC00001", 0x7FC00001),
        ("half 0xH3C00", 0x3C00),
        ("half 0x3FF0000000000000", 0x3C00),
        ("bfloat 0xR3F80", 0x3F80),
        ("x86_fp80 1.000000e-01", 0x3FFBCCCCCCCCCCCCCCCD),
        ("x86_fp80 -inf", 0xFFFF8000000000000000),
        ("x86_fp80 +qnan", 0x7FFFC000000000000000),
        ("fp128 0xL999999999999999A3FFB999999999999", 0x3FFB999999999999999999999999999A),
        ("fp128 1.000000e-01", 0x3FFB999999999999999999999999999A),
        ("i8 -1", 255),
        ("i1 true", 1),
        ("i16 s0x8", 0xFFF8),
        ("i16 u0x8", 8),
        pytest.param("i65536 1" + "0" * 19000, 10**19000, id="wide"),
    ],
)
def test_constants_have_exact_bits(text, bits):
    assert parse_initializer(text).bits == bits


@given(st.sampled_from(FLOATS), st.integers(0, (1 << 128) - 1))
def test_float_literals_round_trip(type, bits):
    bits >>= 128 - type.bits
    assert parse_float_bits(type, format_float(Const(type, bits))) == bits


@given(st.sampled_from([(types.HALF, "<e"), (types.FLOAT, "<f")]), st.floats(-65504, 65504))
def test_rounding_agrees_with_the_processor(format, number):
    type, code = format
    assert math.isfinite(number)
    assert parse_float_bits(type, number.hex()) == int.from_bytes(struct.pack(code, number), "little")


def test_strings_and_names_keep_every_byte():
    module = parse_module('@"a\\FF é" = global [6 x i8] c"é\\\\;\\22\\00"', "t.ll")
    assert module.globals["a\udcff é"].initializer.data == 'é\\;"\0'.encode()


def test_a_long_file_may_use_a_type_and_a_function_before_they_are_defined():
    padding = "".join(f"define void @f{n}() {{\n  ret void\n}}\n" for n in range(10_000))
    text = f"define void @first() {{\n  %p = alloca %T\n  call void @last()\n  ret void\n}}\n{padding}"
    module = parse_module(text + "%T = type { i8, i32 }\ndeclare void @last()\n", "t.ll")
    alloca, call, _ = module.globals["first"].iterate_instructions()
    assert (alloca.element_type, alloca.align) == (types.struct((types.I8, types.I32)), 4)
    assert call.args == [module.globals["last"]]
    error = get_parse_error(text + "%T = type {}\n@x = global i32 oops\n")
    assert (error.line, error.column) == (30_007, 17)


def test_locations_come_from_new_and_old_debug_information():
    def get_first_location(name, function):
        module = parse_module(next(path for path in DIALECTS if path.stem == name).read_text(), name)
        return module.globals[function].blocks[0].insts[0].location

    assert get_first_location("llvm_23", "sum") == Location("/src; (/new.c", 5, 3)
    text = (
        "define void @f() {\n ret void, !dbg !0\n}\n!0 = metadata !{i32 3, i32 9, metadata !1, null}\n"
        '!1 = metadata !{i32 786478, metadata !2}\n!2 = metadata !{metadata !"old.c", metadata !"/src"}'
    )
    assert parse_module(text, "t.ll").globals["f"].blocks[0].insts[0].location == Location("/src/old.c", 3, 9)


def test_type_based_alias_information_is_kept():
    module = parse_module(
        'define i32 @f(ptr %p) {\n %v = load i32, ptr %p, !tbaa !1\n ret i32 %v\n}\n!1 = !{!"a;b",\n !1} ; note', "t.ll"
    )
    assert module.globals["f"].blocks[0].insts[0].metadata.nodes == {"tbaa": "!1"}
    assert module.metadata == {"!1": '!{!"a;b",!1}'}


@pytest.mark.parametrize(
    ("body", "code", "column", "expected_message"),
    [
        ("%a = frob i32 1", "syntax", 6, "found 'frob'"),
        ("%a = add i32 1 2", "syntax", 16, "expected ','"),
        ("%a = add i32 %nothing, 1", "invalid", 14, "%nothing is not defined"),
        ("%a = add i64 %x, 1", "invalid", 14, "%x is i32, not i64"),
        ("%x = add i32 1, 1", "invalid", 1, "defined twice"),
        ("br label %nowhere", "invalid", 10, "no block %nowhere"),
        ("call void @missing()", "invalid", 11, "@missing is neither"),
        ("%a = alloca %T", "invalid", 13, "%T is not defined"),
        ("%a = alloca i65537", "limit", 13, "65,536 bits"),
        ("%a = alloca <vscale x 4 x i32>", "unsupported", 14, "scalable"),
        ("%a = load i32, ptr addrspace(256) null", "unsupported", 30, "address space 256"),
    ],
)
def test_errors_have_a_position_and_a_message(body, code, column, expected_message):
    error = get_parse_error(f"; é\ndefine void @f(i32 %x) {{\n{body}\nret void\n}}\n")
    assert (error.code, error.file, error.line, error.column, error.source_line) == (code, "t.ll", 3, column, body)
    assert expected_message in error.message


def test_truncated_files_are_reported():
    assert "truncated" in get_parse_error("define void @f() {\n  ret").hint
    assert "truncated" in get_parse_error('@s = constant [3 x i8] c"ab').hint


def test_nesting_is_read_up_to_its_limit_and_refused_beyond():
    def make_nested_type(depth):
        return "[1 x " * depth + "i8" + "]" * depth

    assert parse_initializer(make_nested_type(limits.MAX_NESTING_DEPTH) + " zeroinitializer").type.count == 1
    assert get_parse_error(f"@g = global {make_nested_type(100_000)} zeroinitializer").code == "limit"
    assert get_parse_error("@g = global i32 " + "add (i32 1, i32 " * 100_000).code == "limit"
    chain = "".join(f"%t{n} = type {{ %t{n + 1} }}\n" for n in range(5000))
    assert get_parse_error(chain + "%t5000 = type i8").code == "limit"
    doubling = "".join(f"%t{n} = type {{ %t{n + 1}, %t{n + 1} }}\n" for n in range(100))
    assert get_parse_error(doubling + "%t100 = type i8").code == "limit"
    assert "contains itself" in get_parse_error("%a = type { %b }\n%b = type [2 x %a]").message


def test_mutants_give_a_module_or_a_clean_error():
    assert {fuzz.check_text(text) for text in fuzz.generate_mutants(1500, seed=0)} >= {"accepted", "syntax", "invalid"}
