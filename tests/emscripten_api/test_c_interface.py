"""Emscripten's C interface and runtime helpers. The programs that print give Emscripten 4.0.9's output."""

from pathlib import Path

import pytest

from ll2js.linker.runtime_library import get_symbol_index
from ll2js.linker.runtime_names import PUBLIC_RUNTIME_NAMES
from ll2js.preprocess.c_definitions import C_CONSTANTS, C_STRUCTS
from ll2js.sysroot.toolchain import C_SOURCE_DIRECTORY
from tests.harness import X86_64
from tests.runtime.browser import requires_chromium, run_page

PROGRAMS = Path(__file__).with_name("programs")

INLINE_SCRIPT_OUTPUT = f"""no arguments
quoted 1
1,2!
-1 2.5 -0.25 3 -1 é 6
bigint -4611686018427387904
modern
0 -1 0
1 0.25 42
7
from JavaScript
1.5 8
42 object
{1:300}
console
1
1
"""


def build_and_run(workspace, *arguments, driver="ll2js-emcc"):
    build = workspace.run_command(driver, *arguments, "-o", "main.js")
    assert not build.status and not build.stderr, build.stderr_text
    return workspace.run_script(workspace.directory / "main.js")


@pytest.mark.parametrize(
    ("driver", "flags"),
    [("ll2js-emcc", ("-O2", "-std=c99")), ("ll2js-em++", ("-O0", "-xc++")), ("ll2js-cc", ("-O1",))],
)
def test_inline_scripts(workspace, driver, flags):
    result = build_and_run(workspace, "-Wall", *flags, PROGRAMS / "inline_scripts.c", driver=driver)
    assert (result.text, result.stderr_text) == (INLINE_SCRIPT_OUTPUT, "")


def test_em_asm_uses_no_eval_and_takes_64_bit_pointers(workspace):
    source = """#include <emscripten/em_asm.h>
    int main(void) { return EM_ASM_INT({ return UTF8ToString($0).length + Number($1); }, "abc", 4L); }"""
    script = workspace.build_script(source, X86_64, ("-O2", f"-idirafter{C_SOURCE_DIRECTORY / 'include'}"))
    assert workspace.run_script(script).status == 7
    assert "eval" not in script.read_text() and script.read_text().count("Number($1)") == 1


def test_event_loop(workspace):
    result = build_and_run(workspace, "-O2", "-sEXIT_RUNTIME", PROGRAMS / "event_loop.c")
    expected = "blocker|frame 1: 0 10|frame 2: 2 0|resume|frame 3: 2 0|interval|immediate loop|exit"
    assert (result.status, result.text.splitlines()) == (0, expected.split("|"))


def test_the_event_loop_needs_the_module_lifecycle(workspace):
    result = workspace.run_command("ll2js-cc", PROGRAMS / "event_loop.c", "-o", "main.js")
    assert result.status and "emscripten_set_main_loop_arg" in result.stderr_text
    assert "need ll2js-emcc" in result.stderr_text


def test_sleeping(workspace):
    flags = ("-O2", "-sASYNCIFY", "-sEXIT_RUNTIME", "--js-library", PROGRAMS / "sleeping.js")
    result = build_and_run(workspace, *flags, PROGRAMS / "sleeping.c")
    expected = "1 11 22 4|not awaited|timer|after the pause|14|start 1|end 1|start 2|end 2|true|5"
    assert (result.status, result.text.splitlines()) == (3, expected.split("|"))


@requires_chromium
def test_downloads_blobs_and_frames_in_a_page(workspace):
    assert not workspace.run_command("ll2js-emcc", "-O1", PROGRAMS / "page.c", "-o", "page.js").status
    workspace.write_file("index.html", '<script src="page.js"></script>')
    workspace.write_file("data.txt", "text")
    events = ["downloaded:text", "deleted:", "no blob:", "/saved/data:text", "loaded:te", "not found:"]
    assert run_page(workspace.directory) == events


def test_library_helpers_without_bigint(workspace):
    workspace.write_file("pre.js", "var fromPreJs = 2;\nconst readLater = (address) => HEAPU8[address];\n")
    flags = ("-O2", "-sWASM=0", "-sALLOW_MEMORY_GROWTH", "--pre-js", "pre.js", "--js-library", PROGRAMS / "helpers.js")
    result = build_and_run(workspace, *flags, PROGRAMS / "helpers.c")
    expected = "-549755813888|3 false 1|0 2|0 -1|-50000000000|9223372036854776000 0x000000ff|Xbc é true true|9 true"
    assert result.text.splitlines() == expected.split("|"), result.stderr_text


def test_results_that_differ_from_glibc(workspace):
    workspace.write_file("pre.js", "#preprocess\n#if !ASSERTIONS\nModule.optimized = true;\n#endif\n")
    result = build_and_run(workspace, "-O1", "--pre-js", "pre.js", PROGRAMS / "libc_results.c")
    expected = (
        "0 262836907 0 Result not representable Emscripten|-1 de_DE 1|1 1|3 true|0.10000000000000000555|44,138,44,138"
    )
    assert result.text.splitlines() == expected.split("|")


def test_objects_with_other_errno_numbers_are_refused(workspace):
    workspace.write_file("main.c", "int get_error(void);\nint main(void) { return get_error(); }")
    workspace.write_file("native.c", "#include <errno.h>\nint get_error(void) { return ENOENT; }")
    assert not workspace.run_command("ll2js-cc", "-c", "native.c").status
    result = workspace.run_command("ll2js-emcc", "main.c", "native.o")
    assert result.status and "is for wasm32-unknown-unknown, but" in result.stderr_text


def test_the_templates_declare_each_public_name_and_no_name_twice():
    index = get_symbol_index()
    assert index.keys() >= PUBLIC_RUNTIME_NAMES
    # The features select one declaration of each of these.
    alternatives = {"callMain", "__ll2js_is_line_buffered", "__wasi_fd_write"}
    assert {name for name, files in index.items() if len(files) > 1} <= alternatives


def test_c_definitions_match_the_headers(workspace):
    checks = [f"{name} == {value}" for name, value in C_CONSTANTS.items()]
    for name, fields in C_STRUCTS.items():
        for field, offset in fields.items():
            query = f"sizeof(struct {name})" if field == "__size__" else f"offsetof(struct {name}, {field})"
            checks.append(f"{query} == {offset['tv_sec'] if isinstance(offset, dict) else offset}")
    source = "".join(f"#include <{name}.h>\n" for name in ("errno", "fcntl", "sys/stat", "sys/time", "sys/uio", "time"))
    source += "".join(f'_Static_assert({check}, "");\n' for check in checks)
    result = workspace.run_command("ll2js-emcc", "-fsyntax-only", "-xc", "-", stdin=source.encode())
    assert not result.status, result.stderr_text


def test_library_macros_and_redirected_output(workspace):
    source = """#include <emscripten.h>
    #include <stdio.h>
    #define DEFINE_SCRIPT(...) EM_JS(__VA_ARGS__)
    DEFINE_SCRIPT(void, print_type, (void), { out(typeof true); })
    void print_constants(void);
    int main(void) { print_type(), print_constants(), puts("C"); }"""
    library = """#warning deprecated
    addToLibrary({
      print_constants: () =>
        out([{{{ cDefs.ENOENT }}}, {{{ C_STRUCTS.stat.st_mtim.tv_nsec }}}, {{{ EXTRA + WASM }}}].join()),
      print_constants__postset: () => { addAtInit("const write = out; out = (line) => write(`<${line}>`)"); },
    });"""
    workspace.write_file("main.c", source)
    workspace.write_file("library.js", library)
    build = workspace.run_command("ll2js-emcc", "main.c", "--js-library", "library.js", "-jsDEXTRA=5", "-DWASM=1")
    assert build.stderr_text == "ll2js: warning: library.js:1: deprecated\n"
    assert workspace.run_script(workspace.directory / "a.out.js").text == "<boolean>\n<44,64,5>\n<C>\n"


def test_missing_helpers_are_reported_at_build_time(workspace):
    workspace.write_file("main.c", "void run_script(void);\nint main(void) { run_script(); }")
    workspace.write_file(
        "post.js", "function unused() { typeof GL; FS.quit?.(); if (FS.mmap) FS.mmap(); FS.lookup(); }"
    )
    flags = ("main.c", "--js-library", "library.js", "--post-js", "post.js")
    for body, expected in (("FS.createNode()", "error: this function uses FS.createNode"), ("", "uses FS.lookup")):
        workspace.write_file("library.js", f"addToLibrary({{ run_script() {{ {body} }} }});")
        result = workspace.run_command("ll2js-emcc", *flags)
        assert (result.status, result.stderr_text.count(" uses ")) == (bool(body), 1) and expected in result.stderr_text


def test_a_library_that_computes_its_entries_is_run(workspace):
    workspace.write_file("main.c", "int get_a(void), get_b(void);\nint main(void) { return get_a() + get_b(); }")
    library = """const entries = { $table: { values: new Map([["a", 1]]), get size() { return this.values.size; } } };
    for (const name of ["a", "b"]) {
      entries[`get_${name}`] = { method() { return table.size + {{{ `${STACK_SIZE >= 1 ? 2 : 0}0` }}}; } }.method;
      entries[`get_${name}__postset`] = () => `table.values.set("${name}", ${ASSERTIONS})`;
    }
    addToLibrary(entries);
    """
    workspace.write_file("library.js", library)
    assert build_and_run(workspace, "main.c", "--js-library", "library.js").status == 44
    workspace.write_file("library.js", f"{library}missing();")
    result = workspace.run_command("ll2js-emcc", "main.c", "--js-library", "library.js")
    assert "library.js:7: error: the library failed when it was run: ReferenceError" in result.stderr_text
