"""The `Module` lifecycle. Unless a test says otherwise, its expected output is that of Emscripten 4.0.9."""

import pytest

from devkit import process

PROGRAM = r"""
#include <emscripten.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void report_exit(void) { puts("atexit"); }
__attribute__((constructor)) static void construct(void) { puts("constructor"); }
EMSCRIPTEN_KEEPALIVE int add(int a, int b) { return a + b; }
EMSCRIPTEN_KEEPALIVE void fail(void) { abort(); }

int main(int argc, char **argv) {
  atexit(report_exit);
  printf("main %s %s %s\n", argc > 1 ? argv[1] : "-", getenv("USER"), getenv("EXTRA") ?: "-");
  printf("unterminated ");
  return 3;
}
"""
CALLBACKS = """
for (const name of ["preInit", "preRun", "postRun"])
  Module[name] = [1, 2].map((index) => () => console.log(name, index));
Module.onRuntimeInitialized = () => console.log("initialized");
Module.onExit = (status) => console.log("onExit", status);
"""
START_UP = ["preRun 1", "preRun 2", "constructor", "initialized"]


def build_program(workspace, *flags, source=PROGRAM, output="out.js", **scripts):
    """Link `source` to `output` with `flags`. Each of `scripts`, such as `pre_js`, is the text for that flag."""
    for name, text in scripts.items():
        flags += (f"--{name.replace('_', '-')}", workspace.write_file(f"{name}.js", text))
    result = workspace.run_command(
        "ll2js-emcc", "-O1", "-sWASM=0", workspace.ensure_file(source, ".c"), *flags, "-o", output
    )
    assert result.status == 0, result.stderr_text
    return workspace.directory / output


def run_node(workspace, *arguments):
    """Return the exit status of Node with `arguments`, and the lines that it prints."""
    result = process.run(["node", *arguments], cwd=workspace.directory)
    assert result.stdout, result.stderr_text
    return result.status, result.text.splitlines()


def test_global_module_starts_after_its_script_and_keeps_the_runtime_alive(workspace):
    build_program(workspace, pre_js=CALLBACKS, post_js='console.log("post-js", typeof _add)')
    expected = [
        "preInit 1",
        "preInit 2",
        "post-js function",
        *START_UP,
        "main first web_user -",
        "postRun 1",
        "postRun 2",
    ]
    assert run_node(workspace, "out.js", "first") == (3, expected)
    driver = (
        'const m = require("./out.js"); m.onRuntimeInitialized = () => console.log("sum", m._add(2, 3), m.calledRun)'
    )
    assert "sum 5 true" in run_node(workspace, "-e", driver)[1]


def test_output_can_be_concatenated_into_a_wrapper(workspace):
    script = build_program(workspace, "-sEXPORTED_RUNTIME_METHODS=callMain,ENV", "-sINVOKE_RUN=0").read_text("utf-8")
    wrapper = """
    function load(Module) { module = undefined; SCRIPT; return _add; }
    const options = { print: (line) => console.log("[" + line + "]"), printErr() {} };
    options.preRun = [() => Object.assign(options.ENV, { EXTRA: "extra", USER: "user" })];
    options.onAbort = (reason) => console.log("onAbort", typeof reason);
    options.postRun = () => {
      console.log("status", options.callMain(["argument"]), add(1, 2));
      try { options._fail(); } catch (error) { console.log(error.name, error.message.startsWith("Aborted(")); }
    };
    const add = load(options);
    """
    workspace.write_file("wrapper.js", wrapper.replace("SCRIPT", script))
    *lines, error_line = run_node(workspace, "wrapper.js")[1]
    assert lines == ["[constructor]", "[main argument user extra]", "status 3 3", "onAbort string"]
    assert error_line.endswith(" true")


def test_factory_resolves_to_its_argument_after_the_exit(workspace):
    flags = ("-sMODULARIZE", "-sEXPORT_NAME='create'", "-sEXIT_RUNTIME")
    scripts = {"extern_pre_js": "\ufeff// header\r\n", "extern_post_js": "module.exports.name_ = create.name;"}
    output = build_program(workspace, *flags, pre_js=CALLBACKS, post_js='console.log("post-js")', **scripts)
    assert output.read_text("utf-8-sig").startswith("// header\n")
    driver = """
    const create = require("./out.js"), options = { arguments: ["given"] };
    create(options).then((instance) => console.log("resolved", instance === options, create.default === create));
    console.log("returned");
    """
    expected = ["returned", "preInit 1", "preInit 2", *START_UP, "main given web_user -", "unterminated atexit"]
    expected += ["onExit 3", "postRun 1", "postRun 2", "post-js", "resolved true true"]
    assert run_node(workspace, "-e", driver) == (3, expected)


def test_run_dependencies_delay_an_es_module_and_abort_rejects_it(workspace):
    pre_js = """
    Module.preRun = () => {
      addRunDependency("data");
      setTimeout(() => {
        console.log("loaded", import.meta.url.endsWith("out.mjs"), scriptDirectory == process.cwd() + "/");
        if (!Module.fails) return removeRunDependency("data");
        try { abort("no data"); } catch {}
      });
    };
    """
    build_program(workspace, output="out.mjs", pre_js=pre_js)
    driver = """
    import create from "./out.mjs";
    const [first, second] = [await create({ noInitialRun: true }), await create({ noInitialRun: true })];
    console.log(first._add(1, 2), first._add === second._add);
    await create({ fails: true, printErr() {} }).catch((error) => console.log(error.message.split(".")[0]));
    """
    expected = [*["loaded true true", "constructor"] * 2, "3 false", "loaded true true", "Aborted(no data)"]
    assert run_node(workspace, "--input-type=module", "-e", driver) == (0, expected)


def test_scripts_may_wrap_the_runtime_and_see_current_views(workspace):
    pre_js = "(function () { var Module = {}, A = 'own'; var size = () => HEAPU8.length;"
    post_js = """
    const pointer = _malloc(40 << 20);
    HEAPU8[pointer + (39 << 20)] = 7;
    console.log(A, size() > 40 << 20, getValue(pointer + (39 << 20), "i8"), Module._twice(4), typeof Module._main);
    })();
    """
    flags = ("-sWASM_ASYNC_COMPILATION=0", "-sALLOW_MEMORY_GROWTH", "-sEXPORTED_FUNCTIONS=[_malloc, _twice]")
    library = "addToLibrary({ twice: (value) => 2 * value });"
    source = "int main(void) { return 9; }"
    build_program(workspace, *flags, source=source, pre_js=pre_js, post_js=post_js, js_library=library)
    assert run_node(workspace, "out.js") == (0, ["own true 7 8 undefined"])


def test_minified_scripts_share_variables_with_libraries(workspace):
    pre_js = r"""/** @license kept */ var log = []  // dropped
    function getNothing() { return /* dropped */
      1 }
    let a = 1, b = a
    ++b
    log.push(getNothing(), ENVIRONMENT_IS_NODE, a + +b, a - -b, 1 .toFixed(1), 4 / /2/.source,
      /a/ instanceof RegExp, `x  ${ a }
     y`.length, "//  ", typeof require("os").EOL)
    """
    library = "addToLibrary({ $count: 0, increment__deps: ['$count'], increment() { count++ /* dropped */ } });"
    source = "void increment(void); int main(void) { increment(); }"
    post_js = "count += 10; _main(); console.log(log.join(), count)"
    output = build_program(
        workspace, "-O2", source=source, output="out.mjs", pre_js=pre_js, post_js=post_js, js_library=library
    )
    assert "dropped" not in output.read_text("utf-8") and "@license kept" in output.read_text("utf-8")
    driver = 'import("./out.mjs").then((module) => module.default())'
    assert run_node(workspace, "-e", driver) == (0, [",true,3,3,1.0,2,true,11,//  ,string 12"])


@pytest.mark.parametrize(("flag", "expected"), [("-sABORTING_MALLOC=0", "0"), ("-sWASM=0", "Aborted(OOM)")])
def test_fixed_heap_has_the_initial_size(workspace, flag, expected):
    source = "int absent(void); __attribute__((used)) int call_absent(void) { return absent(); }"
    flags = ("-sMODULARIZE", "-sWASM_ASYNC_COMPILATION=0", "-sTOTAL_MEMORY=3MB", "-sERROR_ON_UNDEFINED_SYMBOLS=0")
    build_program(
        workspace, flag, *flags, "-sEXPORTED_FUNCTIONS=_malloc", "-sEXPORTED_RUNTIME_METHODS=HEAPU8", source=source
    )
    driver = """
    const m = require("./out.js")({ printErr() {} });
    const attempt = (action) => { try { return action(); } catch (error) { return error.message.split(".")[0]; } };
    console.log(m.HEAPU8.length + "\\n" + attempt(() => m._malloc(4 << 20)) + "\\n" + attempt(m._call_absent));
    """
    assert run_node(workspace, "-e", driver) == (0, [str(3 << 20), expected, "Aborted(missing function: absent)"])


@pytest.mark.parametrize("engine", ["duk", "hermes"])
def test_global_module_runs_in_an_es5_engine(workspace, engine):
    """Emscripten's output does not run in these engines."""
    result = workspace.run_script(build_program(workspace, "-sEXIT_RUNTIME"), engine=engine)
    assert result.text == "constructor\nmain - web_user -\nunterminated atexit\n", result.stderr_text


def test_scripts_run_in_the_synchronous_factory(workspace):
    """`ll2js-cc` takes the scripts too."""
    workspace.write_file("pre.js", 'console.log("pre-js"); var A = "own"; Module.env = { USER: "user" };')
    workspace.write_file("post.js", "console.log(A, _add(1, 2), HEAPU8 === Module.HEAPU8);")
    arguments = ("-O1", workspace.ensure_file(PROGRAM, ".c"), "--pre-js=pre.js", "--post-js", "post.js", "-o", "out.js")
    assert workspace.run_command("ll2js-cc", *arguments).status == 0
    expected = ["pre-js", "constructor", "own 3 true", "main - user -", "unterminated atexit"]
    assert run_node(workspace, "out.js") == (3, expected)
