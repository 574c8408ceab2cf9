import gc

import pytest

import ll2js
from devkit import compilers, process
from ll2js import Source
from tests.frontend.test_linking import make_archive
from tests.harness import X86_64

MAIN = "define i32 @main() {\n  ret i32 0\n}\n"
UNDOMINATED = """define i32 @main() {
  br i1 true, label %a, label %b
a:
  %v = add i32 1, 2
  br label %b
b:
  ret i32 %v
}
!llvm.module.flags = !{!0}
!0 = !{i32 2, !"Debug Info Version", i32 3}
"""


def get_translation_error(data, name="input.ll", **options):
    with pytest.raises(ll2js.Error) as raised:
        ll2js.translate([Source(name, data)], **options)
    return raised.value


@pytest.mark.parametrize(
    ("data", "code", "expected_fragments"),
    [
        (b"\x7fELF\2\1\1\0", "input", "native code"),
        (b"\0asm\1\0\0\0", "input", "WebAssembly"),
        (b"#include <stdio.h>\nint main() {}\n", "input", "C or C++ source"),
        (b"int main(void) { return 0; }\n", "input", "C or C++ source"),
        (MAIN.encode("utf-16"), "input", "UTF-16"),
        (b"\x89PNG\r\n\x1a\n\0\0", "input", "binary"),
        (b"BC\xc0\xde\x35\x14\0\0", "input", "bitcode"),
        (make_archive(a=MAIN)[:-9], "input", "truncated"),
        (make_archive(native="\x7fELF"), "input", "(native.ll): error[input]: this file is native code"),
        (b"", "link", "no main"),
        (MAIN[:-3], "syntax", "truncated"),
        ("Dear reader,", "syntax", "LLVM IR"),
        ('target datalayout = "E-p:32:32"\n' + MAIN, "unsupported", "big-endian"),
        ('target datalayout = "e-p:16:16"\n' + MAIN, "unsupported", "16 bits"),
        ('target triple = "sparc-sun-solaris"\n' + MAIN, "unsupported", "sparc"),
        ("@g = global i8388607 1\n" + MAIN, "limit", "65,536 bits"),
        ("@g = global <99999999 x i8> zeroinitializer\n" + MAIN, "limit", "65,536 elements"),
        (f"@g = global {'[1 x ' * 200_000}i8{']' * 200_000} zeroinitializer\n" + MAIN, "limit", "nest"),
        (
            "".join(f"%t{n} = type {{ %t{n + 1}, %t{n + 1} }}\n" for n in range(90)) + "%t90 = type {}",
            "limit",
            "fields",
        ),
        ("@a = alias i8, ptr @b\n@b = alias i8, ptr @a\n" + MAIN, "invalid", "cycle"),
    ],
    ids=lambda value: None if isinstance(value, str) and len(value) < 20 else "",
)
def test_the_error_names_the_cause(data, code, expected_fragments):
    error = get_translation_error(data)
    assert error.code == code
    assert expected_fragments in str(error)


@pytest.mark.parametrize("debug", [False, True], ids=["refused", "fatal"])
def test_invalid_ir_reports_its_line_even_if_llvm_aborts(debug):
    error = get_translation_error(UNDOMINATED.replace("ret i32 %v", "ret i32 %v ; !dbg"), debug=debug)
    assert (error.code, error.file, error.line, error.function) == ("invalid", "input.ll", 7, "main")


def test_truncated_bitcode_is_an_error(workspace):
    process.run_checked(
        [*compilers.get_clang_command(X86_64), "-c", "-emit-llvm", workspace.write_file("a.c", "int main() {}")],
        cwd=workspace.directory,
    )
    bitcode = (workspace.directory / "a.bc").read_bytes()
    assert get_translation_error(bitcode[: len(bitcode) // 8 * 4], "a.bc").code == "input"


def test_an_error_in_inlined_code_points_at_the_ir_and_the_c(workspace):
    source = 'static int ticks(void) {\n  int t;\n  __asm__ volatile("rdtsc" : "=a"(t));\n  return t;\n}\n'
    path = workspace.compile_ir(
        workspace.write_file("clock.c", source + "int main() { return ticks(); }"), X86_64, ["-O0", "-g"]
    )
    error = get_translation_error(path.read_bytes())
    assert (error.code, error.function) == ("unsupported", "ticks")
    assert error.origin.endswith("clock.c:3")
    assert '"rdtsc"' in path.read_text().splitlines()[error.line - 1]


def test_a_target_intrinsic_is_named():
    error = get_translation_error(
        "define i32 @main() {\n  %t = call i64 @llvm.x86.rdtsc()\n  %r = trunc i64 %t to i32\n  ret i32 %r\n}"
    )
    assert (error.code, error.line) == ("unsupported", 2)
    assert "llvm.x86.rdtsc" in error.message


@pytest.mark.parametrize("options", [{"optimize": "9"}, {"target": "wasm"}, {"memory": "lots"}, {"stack": -1}])
def test_invalid_option_is_an_error(options):
    assert get_translation_error(MAIN, **options).code == "option"


def test_missing_file_is_an_error(tmp_path):
    with pytest.raises(ll2js.Error, match=r"absent\.ll: error\[input\]: cannot read"):
        ll2js.translate([tmp_path / "absent.ll"])


def test_calls_are_silent_and_independent(capfd):
    typed = Source("a.ll", "%T = type { i32 }\n@g = global %T { i32 3 }\n" + MAIN)
    first = ll2js.translate(typed, exports="g").js
    get_translation_error(UNDOMINATED, debug=True)
    assert ll2js.translate([typed], exports=["g"]).js == first
    assert capfd.readouterr() == ("", "")
    assert gc.isenabled()
