"""C++ exceptions that reach JavaScript, and JavaScript exceptions that pass through C++."""

import pytest

from tests.harness import WASM32
from tests.runtime.support import PROGRAMS, run_with_library

FAILURE = """
const type = "parser::Failure<char const*, -3>";
const failure = { name: "CppException", type, what: "bad héader", message: type + ": bad héader" };
"""


@pytest.mark.parametrize("options", [{}, {"target": "js", "main_module": True}], ids=["static", "main_module"])
def test_exceptions_cross_the_boundary_and_leak_nothing(workspace, options):
    library = workspace.build_script(PROGRAMS / "exceptions.cpp", WASM32, imports=["call_host"], **options)
    script = """
    let onCall;
    const lines = [], print = (line) => lines.push(line);
    const m = create({ imports: { call_host: (n) => onCall(n) }, print, printErr: print });
    const top = m.stackSave(), hostError = new Error("host"), throwHostError = () => { throw hostError; };
    const isHostError = (error) => error === hostError;
    function runScenarios() {
      assert.throws(() => m._raise_error(1), failure);
      assert.throws(() => m._raise_error(2), (error) => error instanceof Error && error.message == "int");
      assert.throws(() => m.ccall("raise_error", "number", ["number"], [3]), { message: "char const*: text" });
      assert.throws(() => m._raise_error(4), { type: "std::out_of_range", what: "index" });
      assert.throws(() => m.dynCall("ii", m._get_raise_pointer(), [1]), failure);

      onCall = m._raise_error;
      assert.strictEqual(m._catch_from_callback(0), 98);
      assert.strictEqual(m._catch_from_callback(m.addFunction(m._raise_error, "ii")), 98);
      assert.throws(() => m._raise_after_host(1), failure);
      onCall = () => { for (let i = 0; i < 3; i++) assert.throws(() => m._raise_error(1), failure); return 9; };
      assert.strictEqual(m._catch_from_callback(0), 9);
      onCall = () => { try { m._raise_error(1); } catch { throw hostError; } };
      assert.throws(() => m._raise_after_host(0), isHostError);

      onCall = throwHostError;
      assert.throws(m._call_in_handlers, isHostError);
      assert.throws(m._call_while_unwinding, isHostError);
      // A failed inner call leaves the outer call's exception alive.
      onCall = () => { onCall = throwHostError; assert.throws(m._call_in_handlers); return m._count_leaks(); };
      assert.strictEqual(m._call_in_handlers(), 2);
      assert.deepStrictEqual([m._count_leaks(), m.stackSave()], [0, top]);
    }
    runScenarios();
    const start = m._malloc(4096);
    for (let i = 0; i < 300; i++) runScenarios();
    assert(m._malloc(4096) - start < 8192);

    assert.throws(() => m.callMain(), { name: "RuntimeError", status: 134 });
    assert.match(lines.join(), /terminating due to uncaught exception of type Noisy$/);
    """
    run_with_library(workspace, library, FAILURE + script)


def test_exceptions_and_suspended_calls(workspace):
    library = workspace.build_script(PROGRAMS / "exceptions.cpp", WASM32, async_imports=["call_host"])
    script = """
    let onCall = async (n) => n;
    const m = create({ imports: { call_host: (n) => onCall(n) } }), top = m.stackSave();
    assert.throws(() => m._raise_error(1), failure);
    await assert.rejects(m._raise_after_host(1), failure);
    await assert.rejects(m.dynCall("ii", m._get_late_pointer(), [1]), failure);
    assert.strictEqual(await m._raise_after_host(9), 9);
    onCall = m._raise_error;
    assert.strictEqual(m._catch_from_callback(0), 98);
    onCall = async () => { throw new Error("host"); };
    await assert.rejects(m._call_in_handlers(), /host/);
    await assert.rejects(m._call_while_unwinding(), /host/);
    assert.deepStrictEqual([m._count_leaks(), m.stackSave()], [0, top]);
    """
    run_with_library(workspace, library, FAILURE + script)


@pytest.mark.parametrize("level", ["-O0", "-O2"])
def test_dynamic_exception_specifications(workspace, level):
    assert (
        workspace.assert_matches_native(PROGRAMS / "specifications.cpp", WASM32, (level, "-std=c++14", "-w")).status
        == 3
    )
