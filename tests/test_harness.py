"""The harness runs each engine, and detects invalid asm.js and skipped tests."""

import shlex
import sys

import pytest

from devkit import engines, process
from tests.harness import ROOT

MODULE = """
function Module(stdlib, imports, buffer) {
  "use asm";
  var words = new stdlib.Int32Array(buffer);
  function next(x) { x = x | 0; return %s; }
  return { next: next };
}
console.log(Module(globalThis, {}, new ArrayBuffer(%d)).next(1));
"""


def test_valid_asmjs_is_accepted(workspace):
    process_result = workspace.run_script(MODULE % ("x + 1 | 0", 65536))
    assert (process_result.text, process_result.stderr_text) == ("2\n", "")


@pytest.mark.skipif(not engines.has_v8_asm_compiler(), reason="this V8 runs all asm.js as plain JavaScript")
@pytest.mark.parametrize(("result", "heap"), [("x + 1", 65536), ("x + 1 | 0", 65540)], ids=["invalid", "unlinkable"])
def test_a_silent_fallback_to_plain_javascript_is_caught(workspace, result, heap):
    with pytest.raises(AssertionError, match=r"as asm\.js"):
        workspace.run_script(MODULE % (result, heap))


@pytest.mark.skipif(engines.ENGINES["spidermonkey"].path is None, reason="js102 is not installed")
def test_a_switch_that_only_spidermonkey_rejects_is_caught(workspace):
    sparse_switch = "switch (x | 0) { case 0: case 2000000: x = 1; } return"
    with pytest.raises(AssertionError, match="SpiderMonkey does not accept"):
        workspace.run_script(MODULE.replace("return %s", f"{sparse_switch} %s") % ("x | 0", 65536))


def test_a_node_without_asmjs_flags_runs_programs(workspace, monkeypatch):
    mock = workspace.write_file(
        "node",
        '#!/bin/sh\ncase "$*" in *validate-asm*|*natives-syntax*) echo "bad option" >&2; exit 9;; esac\n'
        f'exec {shlex.quote(engines.ENGINES["node"].path)} "$@"\n',
    )
    mock.chmod(0o755)
    monkeypatch.setenv("LL2JS_NODE", str(mock))
    assert not engines.has_v8_asm_compiler()
    for engine in ("node", "node-noasm"):
        assert workspace.run_script(MODULE % ("x + 1 | 0", 65536), engine=engine).text == "2\n"


@pytest.mark.parametrize("engine", engines.ENGINES)
def test_every_engine_runs_a_script(workspace, engine):
    """With `--fail-on-skip` this also requires the engines that other tests use only if they are installed."""
    result = workspace.run_script('(typeof print === "function" ? print : console.log)(6 * 7);', engine=engine)
    assert (result.status, result.text) == (0, "42\n")


def test_hermes_gets_arguments_as_script_args(workspace):
    script = workspace.write_file("echo.js", "print(scriptArgs.join());")
    for argument in ("first", 'a "quoted" one'):
        assert workspace.run_script(script, [argument], engine="hermes").text == f"echo.js,{argument}\n"


def test_fail_on_skip_fails_skipped_tests_and_modules(workspace):
    workspace.write_file("test_function.py", "import pytest\ndef test_skip(): pytest.skip('no engine')")
    workspace.write_file("test_module.py", "import pytest\npytest.skip('no tool', allow_module_level=True)")
    command = [sys.executable, "-m", "pytest", "-p", "tests.fail_on_skip", "--continue-on-collection-errors"]
    run_options = {"cwd": workspace.directory, "env": {"PYTHONPATH": str(ROOT), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}}
    assert process.run(command, **run_options).status == 0
    result = process.run([*command, "--fail-on-skip"], **run_options)
    assert result.status == 1
    assert all(text in result.text for text in ("1 failed, 1 error", "no engine", "no tool"))
