"""The command line of `ll2js-emcc`: settings, flags, queries and output files."""

import json

import pytest

from devkit import process
from ll2js.drivers.command_line import CommandLine
from ll2js.drivers.response_files import UsageError
from ll2js.emscripten import link_step, settings_manual, settings_table
from ll2js.emscripten.command_line import EmccCommandLine
from tests.harness import ROOT

HELLO = '#include <stdio.h>\nint main(void) { puts("</script>"); }'


@pytest.mark.parametrize(
    "text",
    [
        "_a,_b",
        "[_a,_b]",
        "[_a, _b,]",
        '["_a","_b"]',
        "['_a', '_b']",
        "\"['_a','_b']\"",
        '\'["_a", "_b"]\'',
        '"_a","_b"',
        "'_a,_b'",
    ],
)
def test_list_spellings(text):
    assert EmccCommandLine([f"-sEXPORTED_FUNCTIONS={text}"]).settings == {"EXPORTED_FUNCTIONS": ("_a", "_b")}


@pytest.mark.parametrize("data", [b'\xef\xbb\xbf[\r\n"_a",\r\n"_b"\r\n]\r\n', b"# comment\n_a\n\n_b\n"])
def test_list_files(tmp_path, data):
    path = tmp_path / "näme list.json"
    path.write_bytes(data)
    for value in (f"@{path}", f'"@{path}"'):
        assert EmccCommandLine(["-s", f"EXPORTED_FUNCTIONS={value}"]).settings == {"EXPORTED_FUNCTIONS": ("_a", "_b")}


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["-sMODULARIZE", "-s", "WASM=0", "-s ASSERTIONS=2"], {"MODULARIZE": 1, "WASM": 0, "ASSERTIONS": 2}),
        (["-sNO_EXIT_RUNTIME", "-s", "NO_FILESYSTEM=0"], {"EXIT_RUNTIME": 0, "FILESYSTEM": 1}),
        (["-sTOTAL_STACK=5MB", "-sTOTAL_MEMORY=64kb"], {"STACK_SIZE": 5 << 20, "INITIAL_MEMORY": 65536}),
        (["-s", "EXPORT_NAME=\"'create'\"", "-s'MALLOC=emmalloc'"], {"EXPORT_NAME": "create", "MALLOC": "emmalloc"}),
        (
            ["-sEXTRA_EXPORTED_RUNTIME_METHODS=b", "-sEXPORTED_RUNTIME_METHODS=a"],
            {"EXPORTED_RUNTIME_METHODS": ("a", "b")},
        ),
        (["-sPRECISE_F32=1", "-sUSE_SDL=0", "-s", "main.o", "--memory-init-file", "0"], {"USE_SDL": 0}),
    ],
)
def test_setting_spellings(arguments, expected):
    assert EmccCommandLine(arguments).settings == expected


@pytest.mark.parametrize(
    ("argument", "message"),
    [
        ("-sALLOW_MEMORY_GROWHT", "unknown setting ALLOW_MEMORY_GROWHT; the nearest names are ALLOW_MEMORY_GROWTH"),
        ("-sSTACK_SIZE=big", "expected an integer"),
        ("-sEXPORTED_FUNCTIONS=['_a',", "no closing bracket"),
        ("-sEXPORTED_FUNCTIONS=['_a, _b]", "unbalanced quotes"),
        ("-sEXPORTED_FUNCTIONS=@absent.json", "cannot read the response file absent.json"),
        ("-sEXPORT_NAME=a.b", "must be a JavaScript identifier"),
        ("-sENVIRONMENT=web,deno", "ENVIRONMENT has deno"),
        ("-fsanitize=undefined,leak", "no sanitizer runtime"),
        ("-jsDWASM=1", "WASM is a setting"),
        ("-sUSE_SDL=2", "no SDL"),
        ("-lSDL2", "no SDL"),
        ("-sFULL_ES3", "no OpenGL"),
        ("-lGL", "no OpenGL"),
        ("-lopenal", "no OpenAL"),
        ("-lwebsocket.js", "no sockets"),
        ("-sUSE_ZLIB", "no ports"),
        ("--use-port=zlib", "no ports"),
        ("-oout.wasm", "writes no WebAssembly"),
    ],
)
def test_errors_name_their_cause(argument, message):
    with pytest.raises(UsageError, match=message):
        link_step.link_inputs(EmccCommandLine(["main.o", argument]))


@pytest.mark.parametrize("arguments", [["-sWASM=0"], ["-s", "MODULARIZE"], ["--closure", "1"], ["-lnodefs.js"]])
def test_native_driver_points_to_this_one(arguments):
    with pytest.raises(UsageError, match="use ll2js-emcc"):
        CommandLine(arguments)


def test_settings_page_is_generated_from_the_table():
    assert (ROOT / "docs/emscripten-settings.md").read_text("utf-8") == settings_manual.format_manual() + "\n"
    names = [name for group in settings_table.GROUPS for name in group.defaults]
    names += [*settings_table.RENAMED_SETTINGS, *settings_table.REMOVED_SETTINGS]
    assert len(names) == len(set(names))


def test_queries_and_macros(workspace):
    assert "(Emscripten gcc/clang-like replacement" in workspace.run_command("ll2js-em++", "--version").text
    assert workspace.run_command("ll2js-emcc", "-dumpversion").text == "4.0.9\n"
    assert workspace.run_command("ll2js-emcc", "-v").stderr_text.startswith("emcc (Emscripten")
    assert "--target=wasm32-unknown-emscripten" in workspace.run_command("ll2js-emcc", "--cflags").text
    for name, flag in (("ll2js-emcc", "--extern-pre-js"), ("ll2js-c++", "--js-library")):
        assert flag in workspace.run_command(name, "--help").text
    source = b"#include <emscripten/version.h>\n__EMSCRIPTEN__ __EMSCRIPTEN_major__ __EMSCRIPTEN_tiny__ EXTRA"
    environment = {"EMCC_CFLAGS": "'-DEXTRA=a b' -sWASM=0"}
    result = workspace.run_command("ll2js-emcc", "-E", "-P", "-xc", "-", stdin=source, env=environment)
    assert result.text.split() == ["1", "4", "9", "a", "b"], result.stderr_text
    result = workspace.run_command("ll2js-emcc", "-E", "-xc", "-", stdin=b"#include <SDL2/SDL.h>")
    assert result.status and "SDL is not supported" in result.stderr_text


def test_page_declarations_and_source_map(workspace):
    workspace.write_file("hello.c", HELLO)
    workspace.write_file("shell.html", "<p>{{{ SCRIPT }}}</p>")
    workspace.write_file("header.js", "// one\n// two")
    flags = ("hello.c", "--shell-file", "shell.html", "-o", "a b.html")
    extra_flags = ("--emit-tsd", "types.d.ts", "-gsource-map", "--extern-pre-js", "header.js", "-sWASM=1")
    result = workspace.run_command("ll2js-emcc", *flags, *extra_flags)
    assert result.status == 0 and "a b.wasm is an empty module" in result.stderr_text
    outputs = {path.name: path.read_text("utf-8") for path in workspace.directory.iterdir()}
    assert outputs["a b.html"] == '<p><script async src="a%20b.js"></script></p>\n'
    assert "_main: (" in outputs["types.d.ts"]
    mapped_lines = json.loads(outputs["a b.js.map"])["mappings"].split(";")
    lines = zip(outputs["a b.js"].split("\n"), mapped_lines, strict=False)
    assert any(mapping for line, mapping in lines if line.startswith("function") and "main" in line.split("(")[0])
    assert process.run(["node", "a b.js"], cwd=workspace.directory).text == "</script>\n"

    assert workspace.run_command("ll2js-emcc", *flags, "-sSINGLE_FILE").status == 0
    page = (workspace.directory / "a b.html").read_text("utf-8")
    assert page.count("</script>") == 1
    assert workspace.run_script(page.removeprefix("<p><script>").removesuffix("</script></p>\n")).text == "</script>\n"

    result = workspace.run_command("ll2js-emcc", *flags, "-o", "shell.html")
    assert result.status and (workspace.directory / "shell.html").read_text("utf-8") == "<p>{{{ SCRIPT }}}</p>"


def test_exports_follow_visibility_and_exceptions_need_their_flag(workspace):
    workspace.write_file(
        "library.cpp",
        """extern "C" {
        __attribute__((visibility("default"))) int visible() { try { throw 5; } catch (int value) { return value; } }
        int optional() { return 1; }
        int hidden() { return 2; }
        }""",
    )
    flags = ("-O1", "-fexceptions", "-Wl,--export-dynamic,--export-if-defined=optional,--export-if-defined=absent")
    result = workspace.run_command("ll2js-emcc", "library.cpp", *flags, "-sWASM_ASYNC_COMPILATION=0", "--no-entry")
    assert result.status == 0, result.stderr_text
    script = 'm = require("./a.out.js"); [m._visible(), m._optional(), typeof m._hidden].join()'
    assert process.run(["node", "-p", script], cwd=workspace.directory).text == "5,1,undefined\n"


def test_main_module_loads_a_side_module_beside_it(workspace):
    workspace.write_file("side.c", "int increment(int value) { return value + 1; }")
    workspace.write_file(
        "main.c",
        """#include <dlfcn.h>
        #include <emscripten.h>
        static void exit_with_result(void *user_data, void *handle) {
            int (*increment)(int) = dlsym(handle, "increment");
            emscripten_force_exit(increment(5 + (increment == user_data)));
        }
        int main(void) {
            emscripten_dlopen("side.wasm", RTLD_NOW, dlsym(RTLD_DEFAULT, "increment"), exit_with_result, NULL);
        }""",
    )
    workspace.write_file("pre.js", 'Module.dynamicLibraries = ["side.wasm"];')
    assert workspace.run_command("ll2js-emcc", "side.c", "-sSIDE_MODULE", "-o", "side.wasm").status == 0
    assert (
        workspace.run_command("ll2js-emcc", "main.c", "-sMAIN_MODULE", "--pre-js", "pre.js", "-o", "main.js").status
        == 0
    )
    result = process.run(["node", workspace.directory / "main.js"])
    assert result.status == 7, result.stderr_text
    assert "this file is a side module" in workspace.run_command("ll2js-emcc", "side.wasm").stderr_text
    workspace.write_file("side.c", "#include <emscripten.h>\nvoid run_script(void) { EM_ASM(out(1)); }")
    assert "cannot contain EM_ASM" in workspace.run_command("ll2js-emcc", "side.c", "-sSIDE_MODULE").stderr_text


def test_null_converts_to_an_integer_in_cxx(workspace):
    headers = ("locale.h", "stddef.h", "stdio.h", "stdlib.h", "string.h", "time.h", "sys/unistd.h", "wchar.h", "cwchar")
    source = "".join(f"#include <{header}>\nint zero{index} = NULL;\n" for index, header in enumerate(headers)).encode()
    result = workspace.run_command("ll2js-em++", "-fsyntax-only", "-w", "-xc++", "-", stdin=source)
    assert result.status == 0, result.stderr_text
