"""Large initializers bypass LLVM, and must still have the bytes, the size and the linkage that it would give them."""

import random
import struct
import tracemalloc

import llvmlite.binding as llvm
import pytest

import ll2js
from ll2js.frontend import large_constants
from ll2js.frontend.bitcode_initializers import BitcodeInitializers
from ll2js.frontend.large_constants import LargeConstants
from ll2js.ir.layout import DataLayout
from ll2js.legalize.symbols import assign_addresses
from ll2js.options import Options
from ll2js.parse import parse_module
from ll2js.parse.tokens import unescape

ELEMENT_COUNT = 20_000
LAYOUT = "e-p:32:32-i64:64"


def format_array(type, literals, separator=", "):
    return f"[{len(literals)} x {type}] [{separator.join(f'{type} {literal}' for literal in literals)}]"


def generate_initializers():
    generator = random.Random(1)
    for bits in (1, 8, 16, 24, 32, 64, 128):
        values = [generator.randrange(-(1 << bits - 1), 1 << bits) for _ in range(ELEMENT_COUNT)]
        yield pytest.param(format_array(f"i{bits}", [*values, "undef", 1]), id=f"i{bits}")
    singles = [struct.unpack("f", generator.randbytes(4))[0] for _ in range(ELEMENT_COUNT)]
    literals = [f"0x{struct.pack('>d', number).hex()}" for number in singles]
    literals += ["0x7FF0000020000000", "0xFFF0000000000000", "-0.000000e+00", "1.500000e+00", "0x0", "0.0"]
    for type in ("float", "double"):
        yield pytest.param(format_array(type, literals, ", ; note\r\n  "), id=f"{type} with comments")
        yield pytest.param(format_array(type, literals), id=type)
    yield pytest.param(format_array("half", [f"0xH{index:04X}" for index in range(ELEMENT_COUNT)]), id="half")
    string = "".join(generator.choice([r"\\", r"\5C", r"\00", r"\fF", "x", "é", ";"]) for _ in range(5 * ELEMENT_COUNT))
    size = len(string.replace(r"\\", "x").encode()) - 2 * string.replace(r"\\", "x").count("\\")
    yield pytest.param(
        f'<{{ [{size} x i8], [9 x i8] }}> <{{ [{size} x i8] c"{string}", [9 x i8] zeroinitializer }}>', id="string"
    )
    rows = [f"{{ i8 {index % 100}, [2 x i64] [i64 {index}, i64 -1], ptr null, i16 5 }}" for index in range(2000)]
    yield pytest.param(format_array("%row", [*rows, "zeroinitializer"]), id="structs")


def compute_segments(module):
    module.layout = DataLayout(LAYOUT)
    assign_addresses.run(module, Options())
    return module.segments, module.data_end


@pytest.mark.parametrize("initializer", list(generate_initializers()))
def test_extracted_bytes_match_the_parser(initializer):
    header = f'%row = type {{ i8, [2 x i64], ptr, i16 }}\ntarget datalayout = "{LAYOUT}"\n'
    text = f"{header}@table = internal constant {initializer}, align 16\n@next = global i8 1\n"
    constants = LargeConstants()
    extracted = constants.extract(text.encode()).decode()
    assert len(extracted.replace("\n", "")) < 400
    assert extracted.count("\n") == text.count("\n")
    module = parse_module(extracted, "extracted")
    constants.restore(module)
    assert compute_segments(module) == compute_segments(parse_module(text, "original"))


@pytest.mark.parametrize("last", ["i32 1, i32 2", "i16 1", "i32", "i32 ptrtoint (ptr @table to i32)"])
def test_other_initializers_are_left_to_the_parser(last):
    text = f"@table = constant [{ELEMENT_COUNT + 1} x i32] [{'i32 7, ' * ELEMENT_COUNT}{last}]".encode()
    assert LargeConstants().extract(text) == text


def test_optimiser_sees_no_placeholder_values(workspace, triple):
    numbers = ",".join(str(index * 7919 % 100_003) for index in range(ELEMENT_COUNT))
    source = f"""#include <stdio.h>
        static const int table[] = {{{numbers}}};
        static int counters[] = {{{numbers}}};
        int padded[{ELEMENT_COUNT + 5000}] = {{{numbers}}};
        int main(int argc, char **argv) {{
            counters[1] += argc;
            printf("%d %d %d %d", table[argc], counters[1], counters[900],
                   padded[{ELEMENT_COUNT} - argc] + padded[{ELEMENT_COUNT}]);
        }}"""
    workspace.assert_matches_native(source, triple, flags=("-O0",))


def test_placeholder_survives_the_upgrade_of_an_old_dialect(workspace):
    type = f"[{ELEMENT_COUNT} x i32]"
    text = f"""@table = internal thread_local global {format_array("i32", range(ELEMENT_COUNT))}
        define i32 @main() {{
          %value = load i32* getelementptr ({type}* @table, i32 0, i32 77)
          ret i32 %value
        }}"""
    assert workspace.run_script(workspace.translate_ir(text, debug=True)).status == 77


def test_unescape_decodes_only_valid_escapes():
    assert unescape(r'"\\41\41\5c\q\4é\"') == "\\41A\\\\q\\4é\\".encode()


def test_memory_is_proportional_to_the_data():
    text = f"""@table = constant {format_array("i32", range(1 << 24, (1 << 24) + 500_000))}
        define ptr @get_table() {{
          ret ptr @table
        }}""".encode()
    ll2js.translate(ll2js.Source("warm.ll", "define void @f() {\n ret void\n}"), exports=["f"])
    tracemalloc.start()
    try:
        ll2js.translate(ll2js.Source("table.ll", text), exports=["get_table"])
        assert tracemalloc.get_traced_memory()[1] < 20 * 2_000_000
    finally:
        tracemalloc.stop()


@pytest.fixture
def decode_small_bitcode(monkeypatch):
    monkeypatch.setattr(large_constants, "MIN_BITCODE_BYTES", 0)


def assemble_bitcode(text):
    return llvm.parse_assembly(text, llvm.create_context()).as_bitcode()


def extract_from_bitcode(bitcode):
    """Return the module with its initializers restored, and the length of each text that LLVM printed."""
    printed_lengths = []

    def disassemble(data, is_incomplete):
        text = str(llvm.parse_bitcode(data, llvm.create_context())).encode()
        printed_lengths.append(len(text))
        return text

    constants = LargeConstants()
    module = parse_module(constants.extract_from_bitcode(bitcode, disassemble).decode(), "extracted")
    constants.restore(module)
    return module, printed_lengths


def generate_bitcode_initializers():
    generator = random.Random(2)
    for bits in (16, 32, 64):
        values = [generator.getrandbits(generator.randint(1, bits)) for _ in range(ELEMENT_COUNT)]
        yield pytest.param(format_array(f"i{bits}", [*values, -1, 0, -(1 << bits - 1)]), id=f"i{bits}")
    literals = [f"0x{generator.getrandbits(32) << 32:016X}" for _ in range(ELEMENT_COUNT)]
    yield pytest.param(format_array("double", [*literals, "0x7FF0000000000001", "-0.0"]), id="double")
    literals = [f"{index}.5" for index in range(ELEMENT_COUNT)]
    yield pytest.param(format_array("float", [*literals, "0x7FF0000020000000", "-0.0"]), id="float")
    yield pytest.param(format_array("half", [f"0xH{index:04X}" for index in range(ELEMENT_COUNT)]), id="half")
    names = ['c"a_Z9"', 'c"abc\\00"', 'c"\\FF \\00!"', 'c"a b\\00"', "zeroinitializer"]
    rows = [
        f"{{ i8 {index % 256 - 128}, {format_array('i64', [index, -1])}, ptr null, i64 {-(1 << index % 64)}, "
        f"[4 x i8] {names[index % 5]}, float {index}.25, i1 true }}"
        for index in range(2000)
    ]
    yield pytest.param(format_array("%row", [*rows, "zeroinitializer", "undef"]), id="structs")


@pytest.mark.parametrize("initializer", list(generate_bitcode_initializers()))
def test_bitcode_initializers_are_not_printed_by_llvm(initializer, decode_small_bitcode):
    header = f"""target datalayout = "{LAYOUT}"
        %row = type {{ i8, [2 x i64], ptr, i64, [4 x i8], float, i1 }}
        @before = global i32 7
        declare void @function()
    """
    text = f'{header}@"täble 1" = constant {initializer}, align 16\n@next = global i8 1\n'
    module, (printed_length,) = extract_from_bitcode(assemble_bitcode(text))
    assert printed_length < 1000
    assert compute_segments(module) == compute_segments(parse_module(text, "original"))


@pytest.mark.parametrize("last", ["i128 5", "<2 x i32> <i32 1, i32 2>", "ptr @table"])
def test_other_bitcode_initializers_are_printed_by_llvm(last, decode_small_bitcode):
    type = f"{{ [{ELEMENT_COUNT} x i32], {last.rpartition(' <')[0] or last.split()[0]} }}"
    initializer = f"{type} {{ {format_array('i32', range(ELEMENT_COUNT))}, {last} }}"
    text = f'target datalayout = "{LAYOUT}"\n@table = constant {initializer}, align 16'
    module, printed_lengths = extract_from_bitcode(assemble_bitcode(text))
    assert printed_lengths[-1] > ELEMENT_COUNT
    assert compute_segments(module) == compute_segments(parse_module(text, "original"))


def test_truncated_bitcode_raises_value_error():
    bitcode = assemble_bitcode(f"@table = constant {format_array('i32', range(ELEMENT_COUNT))}")
    for size in range(4, len(bitcode) - 8, len(bitcode) // 20):
        with pytest.raises(ValueError):
            BitcodeInitializers(bitcode[:size], 0)


def test_clang_bitcode_with_debug_info_matches_native(workspace, decode_small_bitcode, monkeypatch):
    numbers = ",".join(str(index * 7919 % 100_003 - 50_000) for index in range(ELEMENT_COUNT))
    source = f"""#include <stdio.h>
        static const int table[] = {{{numbers}}};
        _Thread_local int same_numbers[] = {{{numbers}}};
        _Alignas(256) double padded[{ELEMENT_COUNT + 5000}] = {{{numbers}}};
        const int *pointer = table + 3;
        int main(int argc, char **argv) {{
            printf("%d %d %d ", table[argc], pointer[argc], ++same_numbers[{ELEMENT_COUNT} - argc]);
            printf("%g %g %d", padded[9000 + argc], padded[{ELEMENT_COUNT} + argc], (int)((long)padded & 255));
        }}"""
    path = workspace.write_file("tables.c", source)
    assert workspace.run_command("ll2js-cc", "-g", "-c", path, "-o", "tables.o").status == 0
    # The text encoder must not be what handles these tables.
    monkeypatch.setattr(large_constants, "encode_initializer", lambda *args: pytest.fail("LLVM printed a table"))
    script = workspace.translate_ir(workspace.directory / "tables.o", debug=True)
    assert workspace.run_script(script).stdout == workspace.run_native(path).stdout
