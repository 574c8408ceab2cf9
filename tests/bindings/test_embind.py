"""Embind and `emscripten::val`. `python -m suites embind` runs Emscripten's own tests of them."""

import shutil
from pathlib import Path

import pytest

from devkit import engines, npm, process

DIRECTORY = Path(__file__).parent
CHECKS = (DIRECTORY / "library_checks.js").read_text("utf-8")
LEAK_CHECKS = (DIRECTORY / "skipped_destructors.js").read_text("utf-8")


def run_driver(workspace, driver, *arguments):
    result = workspace.run_command(driver, *arguments)
    assert (result.status, result.stderr_text) == (0, "")


@pytest.fixture(scope="module")
def library(module_workspace):
    """The workspace, with `library.o`, and `library.js` for `--target js` with its declarations."""
    run_driver(module_workspace, "ll2js-c++", "-O1", "-c", DIRECTORY / "library.cpp")
    flags = "-O1 -lembind --target js --dts --verify library.o -o library.js"
    run_driver(module_workspace, "ll2js-c++", *flags.split())
    return module_workspace


@pytest.mark.parametrize("engine", ["node", "qjs", "duk"])
def test_bindings_work_without_dynamic_code(library, engine):
    code = (library.directory / "library.js").read_text("utf-8")
    assert "new Function" not in code and "eval(" not in code
    script = f"""
        var scope = {{}};
        (function (module, require) {{ {code.removeprefix("#!/usr/bin/env node")} }}).call(scope);
        {CHECKS}
        checkLibrary(scope.library(), typeof print == "function" ? print : console.log);
    """
    result = library.run_script(script, engine=engine)
    assert result.text == "done\n", result.stderr_text


def test_garbage_collection_releases_the_smart_pointers_that_were_not_deleted(library):
    script = """
        const m = require("./library.js")(), initialCount = m.getLiveCount();
        const kept = m.Square.createShared(2);
        for (let i = 0; i < 200; i++) i % 3 ? m.Square.createShared(i) : m.Square.createShared(i).delete();
        (async () => {
          for (let i = 0; i < 100 && m.getLiveCount() > initialCount + 1; i++)
            await new Promise(setImmediate).then(() => gc());
          console.log(m.getLiveCount() - initialCount, kept.delete(), m.getLiveCount() - initialCount);
        })();
    """
    result = process.run(["node", "--expose-gc", library.write_file("collect.js", script)])
    assert result.text == "1 undefined 0\n", result.stderr_text


def test_bindings_work_in_asm_js(library):
    run_driver(library, "ll2js-c++", "-O0", "--bind", "library.o", "-o", "asm.js")
    result = library.run_script(f'{CHECKS}checkLibrary(require("./asm.js")(), console.log);')
    assert result.text == "done\n", result.stderr_text
    assert engines.find_asm_error((library.directory / "asm.js").read_text("utf-8")) is None


@pytest.mark.skipif(not shutil.which("npm"), reason="npm is not installed")
def test_declarations_pass_strict_typescript(library):
    library.write_file(
        "use.cts",
        """
        import create = require("./library.js");
        const m = create();
        const square = new m.Square(2);
        const shape: create.Shape | null = m.createShape();
        const texts: string[] = [square.describe(), square.describe(1), square.name, m.TITLE, ...new m.Strings()];
        const numbers: [number, bigint, 1] = [m.echoInt16(1), m.echoInt64(1), m.Mask.LOW.value];
        const label: create.Label = m.echoLabel({ text: "", position: m.ORIGIN, color: [1, 2] });
        const optional: string | undefined = m.echoOptional();
        square.name = new Uint8Array(1);
        square.visit((area) => area.toFixed());
        m.storeShape(square.clone());
        m.Square.precision = new m.Options().count;
        // @ts-expect-error
        square.id = 1;
        // @ts-expect-error
        m.echoMode("SLOW");
        // @ts-expect-error
        m.storeShape(new m.Leaf());
        // @ts-expect-error
        new m.Shape();
        """,
    )
    tsc = npm.install_packages("typescript", ["typescript@7"]) / "tsc"
    result = process.run(
        [tsc, *"--strict --noEmit --module node16 --lib es2020 use.cts".split()], cwd=library.directory
    )
    assert result.status == 0, result.text
    assert "echoString(text: EmbindString): string;" in (library.directory / "library.d.ts").read_text("utf-8")


def test_await_and_coroutines_leak_nothing(workspace):
    flags = "-std=c++20 -O0 -lembind --target js -o waiting.js"
    run_driver(workspace, "ll2js-c++", *flags.split(), DIRECTORY / "waiting.cpp")
    script = """
        const m = require("./waiting.js")();
        const stack = m.stackSave();
        (async () => {
          const pending = m.append(Promise.resolve("a"), "b");
          console.log(m.getLength("meanwhile"), await pending, await m.negate(Promise.resolve(1n << 60n)));
          console.log(await m.append(Promise.reject("rejected"), "b").catch(String));
          const promises = [Promise.resolve("c"), Promise.reject("rejected"), null];
          for (const result of promises.map((promise) => m.appendLater(promise, "d").catch(String)))
            console.log(await result);
          console.log(m.count_emval_handles(), m.stackSave() - stack);
          console.log(await m.appendLater(1, "e").catch(String));
          await checkSkippedDestructors(m);
        })();
    """
    result = workspace.run_script(LEAK_CHECKS + script)
    assert result.status == 0, result.stderr_text
    assert result.text.splitlines() == [
        "9 ab -1152921504606846976n",
        "rejected",
        "cd",
        "rejected",
        "CppException: std::invalid_argument: null",
        "0 0",
        "BindingError: Cannot pass non-string to std::string",
    ]


def test_the_flag_adds_nothing_to_a_program_without_bindings(workspace):
    source = workspace.write_file("plain.c", "int main(void) { return 0; }")
    for name, flags in (("with", ["-lembind"]), ("without", [])):
        (workspace.directory / name).mkdir()
        run_driver(workspace, "ll2js-c++", "-O2", "-xc", source, *flags, "-o", f"{name}/main.js")
    assert len({path.read_bytes() for path in workspace.directory.glob("*/main.js")}) == 1


def test_emcc_runs_destructors_without_exception_catching_and_checks_nothing_at_o1(workspace):
    source = """
        #include "skipped_destructors.h"
        EMSCRIPTEN_BINDINGS(library) {
            function("call", +[](val callback, const val &first, std::string, int second) { callback(first, second); });
        }
    """
    flags = "-std=c++20 -O1 --bind -sMODULARIZE -sWASM_ASYNC_COMPILATION=0 --emit-tsd library.d.ts -o library.js"
    run_driver(workspace, "ll2js-em++", *flags.split(), "-I", DIRECTORY, workspace.write_file("library.cpp", source))
    script = """
        const m = require("./library.js")();
        try {
          m.call((...args) => { throw args; }, "a", "b", "7", "extra");
        } catch (error) {
          console.log(error, m.count_emval_handles());
        }
        checkSkippedDestructors(m);
    """
    result = workspace.run_script(LEAK_CHECKS + script)
    assert (result.status, result.text) == (0, "[ 'a', 7 ] 0\n"), result.stderr_text
    assert "call(_0: any, _1: any, _2: EmbindString, _3: number)" in (workspace.directory / "library.d.ts").read_text()
