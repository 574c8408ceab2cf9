"""Settings and symbols that change what `ll2js-emcc` links."""

import pytest

from devkit import process


def build_and_run(workspace, *arguments):
    result = workspace.run_command("ll2js-emcc", *arguments)
    assert not result.status and not result.stderr, result.stderr_text
    return process.run(["node", "a.out.js"], cwd=workspace.directory)


@pytest.mark.parametrize(("flags", "expected"), [((), "6 0\n"), (("-pthread",), "0 1\n")])
def test_threads_need_their_flag(workspace, flags, expected):
    source = """#include <pthread.h>
    #include <stdio.h>
    static int run_count;
    static void *count_run(void *argument) { return run_count++, argument; }
    int main(void) {
        pthread_t thread;
        int error = pthread_create(&thread, NULL, count_run, NULL);
        if (!error) pthread_join(thread, NULL);
        printf("%d %d\\n", error, run_count);
    }"""
    workspace.write_file("main.c", source)
    assert build_and_run(workspace, "-O1", "main.c", *flags).text == expected


def test_sockets_are_an_error_in_a_program_and_a_warning_in_a_library(workspace):
    source = "#include <errno.h>\n#include <sys/socket.h>\nint main(void) { return socket(AF_INET, 1, 0), errno; }"
    workspace.write_file("conftest.c", source)
    assert build_and_run(workspace, "conftest.c", "-o", "a.out.js").status == 52
    assert not workspace.run_command("ll2js-emcc", "-c", "conftest.c", "-o", "network.o").status
    result = workspace.run_command("ll2js-emcc", "network.o")
    assert result.status and "network.o: error: socket is not supported" in result.stderr_text
    assert not workspace.run_command("ll2js-ar", "rc", "libnetwork.a", "network.o").status
    result = workspace.run_command("ll2js-emcc", "libnetwork.a")
    assert not result.status and "can call socket, which fails with ENOSYS" in result.stderr_text


def test_only_listed_functions_catch(workspace):
    source = """#include <stdio.h>
    static void throw_value(int value) { if (value) throw value; }
    void (*volatile thrower)(int) = throw_value;
    void call_unlisted() {
        int step = 0;
        try { thrower(0), step = 1, thrower(2); } catch (int) { printf("unlisted %d\\n", step); }
    }
    int main(int, char **) { try { call_unlisted(); } catch (int value) { printf("main %d\\n", value); } }"""
    workspace.write_file("main.cpp", source)
    assert not workspace.run_command(
        "ll2js-emcc", "-c", "-O1", "-g", "main.cpp", "-sEXCEPTION_CATCHING_ALLOWED=main"
    ).status
    assert build_and_run(workspace, "-O0", "-g", "main.o", "-sEXCEPTION_CATCHING_ALLOWED=main").text == "main 2\n"


def test_instance_module_with_dynamic_calls_and_assertions(workspace):
    source = """#include <emscripten.h>
    #include <emscripten/heap.h>
    extern char __heap_base;
    static float scale(float value, int *factor) { return value * 2; }
    EMSCRIPTEN_KEEPALIVE void *get_pointer(void) { return scale; }
    EMSCRIPTEN_KEEPALIVE char *grow(void) {
        (&__heap_base)[100] = 7;
        emscripten_resize_heap(40 << 20);
        return &__heap_base + 100;
    }"""
    workspace.write_file("library.c", source)
    workspace.write_file(
        "main.mjs",
        """import start, { _get_pointer, _grow, dynCall_ffi, HEAP8 } from "./library.mjs";
        const instance = await start({ printErr() {} });
        const address = _grow();
        console.log(dynCall_ffi(_get_pointer(), 1.25, 0), HEAP8[address], HEAP8.length >= 40 << 20);
        try { instance.cwrap; } catch (error) { console.log(error.message.slice(0, 32)); }
        const wasmMemory = new WebAssembly.Memory({ initial: 300 });
        await start({ wasmMemory });
        const otherAddress = _grow();
        console.log(HEAP8.buffer == wasmMemory.buffer, HEAP8[otherAddress], HEAP8.length >= 40 << 20);""",
    )
    flags = ("-sMODULARIZE=instance", "-sDYNCALLS", "-sALLOW_MEMORY_GROWTH", "-sEXPORTED_RUNTIME_METHODS=HEAP8")
    assert not workspace.run_command("ll2js-emcc", "library.c", *flags, "-sIMPORTED_MEMORY", "-o", "library.mjs").status
    result = process.run(["node", "main.mjs"], cwd=workspace.directory)
    assert result.text == "2.5 7 true\nAborted('cwrap' was not exported\ntrue 7 true\n", result.stderr_text
