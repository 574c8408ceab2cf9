"""C and C++ programs that use what the scalar passes lower, against their native builds."""

import platform
import re
from pathlib import Path

import pytest

from tests.harness import AARCH64, I386, WASM32, X86_64

PROGRAMS = Path(__file__).parent / "programs"


@pytest.mark.parametrize("triple", [X86_64, WASM32, I386, AARCH64])
def test_calls(workspace, triple):
    expected = workspace.run_native(PROGRAMS / "calls.c", flags=["-O2", "-w"])
    assert (
        workspace.run_script(workspace.build_script(PROGRAMS / "calls.c", triple, ["-O2", "-w"])).text == expected.text
    )


@pytest.mark.parametrize(("triple", "level", "optimize"), [(X86_64, "-O2", "2"), (AARCH64, "-O0", "0")])
def test_control_flow(workspace, triple, level, optimize):
    workspace.assert_matches_native(PROGRAMS / "control.c", triple, [level], optimize=optimize)


def test_data_operations(workspace, triple):
    expected = workspace.run_native(PROGRAMS / "data.c")
    assert workspace.run_script(workspace.build_script(PROGRAMS / "data.c", triple)).text == expected.text


@pytest.mark.skipif(platform.machine() != "x86_64", reason="the native build needs x86's long double")
def test_long_double(workspace):
    workspace.assert_matches_native(PROGRAMS / "long_double.c")


def test_pointer_below_null_keeps_its_high_word(workspace):
    workspace.assert_matches_native(PROGRAMS / "empty_range.c", X86_64, ["-O2"])


def test_exceptions(workspace):
    expected = workspace.run_native(PROGRAMS / "exceptions.cpp")
    assert workspace.run_script(workspace.build_script(PROGRAMS / "exceptions.cpp", WASM32)) == expected


def test_suspension(workspace, triple):
    names = ["wait_for", "measure"]
    flags = ["-O2", "-DIMPORTS"]
    workspace.build_script(
        PROGRAMS / "waiting.c", triple, flags, output="lib.js", exports=["run"], imports=names, async_imports=names
    )
    host = """
        const imports = { wait_for: async (n) => n + 1, measure: async (x) => x / 2 };
        const m = require("./lib.js")({ imports });
        m.ccall("run", "number", ["number"], [3], { async: true }).then(console.log);
    """
    result = workspace.run_script(host)
    assert result.text == workspace.run_native(PROGRAMS / "waiting.c").text, result.stderr_text


@pytest.mark.parametrize("name", ["control.c", "calls.c", "exceptions.cpp"])
def test_suspending_before_every_return(workspace, name):
    flags = ["-O2", "-w"]
    ir = workspace.compile_ir(PROGRAMS / name, WASM32, flags).read_text()
    ir = re.sub(r"(?m)^(?!.*musttail)(.*\n)(  ret )", r"\1  call void @pause_here()\n\2", ir)
    names = ["pause_here"]
    workspace.translate_ir(ir + "declare void @pause_here()", output="lib.js", imports=names, async_imports=names)
    host = """
        let calls = 0; // The first ones may come from constructors, which cannot wait.
        const pause_here = () => (++calls > 3 ? Promise.resolve() : undefined);
        require("./lib.js")({ imports: { pause_here } }).callMain([]).then(console.log);
    """
    assert (
        workspace.run_script(host, timeout=120).text == workspace.run_native(PROGRAMS / name, flags=flags).text + "0\n"
    )


def test_longjmp_passes_through_javascript(workspace):
    source = """
        #include <setjmp.h>
        static jmp_buf buffer;
        void callback(void);
        void fail(int n) { longjmp(buffer, n); }
        int protect(void) { int got = setjmp(buffer); if (!got) callback(); return got; }
    """
    workspace.build_script(source, WASM32, output="lib.js", exports=["fail", "protect"], imports=["callback"])
    host = """
        const m = require("./lib.js")({ imports: { callback() { m._fail(7); console.log("went on"); } } });
        console.log(m._protect());
    """
    assert workspace.run_script(host).text == "7\n"


@pytest.fixture(scope="module")
def checked_script(module_workspace, triple):
    return module_workspace.build_script(PROGRAMS / "faults.c", triple, ["-O0"], checked=True)


def test_checked_accepts_a_correct_program(module_workspace, checked_script):
    result = module_workspace.run_script(checked_script)
    assert (result.status, result.text) == (0, "0 14 odd\n"), result.stderr_text


@pytest.mark.parametrize(
    ("fault", "message", "function"),
    [
        ("null", "null pointer", "reader"),
        ("far", "out-of-bounds", "reader"),
        ("after", "out-of-bounds", "reader"),
        ("before", "out-of-bounds", "reader"),
        ("range", "out-of-bounds", "filler"),
        ("misaligned", "misaligned", "reader"),
        ("division", "division by zero", "divider"),
        ("freed", "freed memory", "reader"),
        ("twice", "freed memory", "free"),
    ],
)
def test_checked_reports_the_invalid_operation(module_workspace, checked_script, fault, message, function):
    result = module_workspace.run_script(checked_script, [fault])
    assert result.status == 134
    assert message in result.stderr_text
    assert f"in {function}" in result.stderr_text
