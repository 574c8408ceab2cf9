/* Compiles as C and as C++. */
#include <emscripten.h>
#include <emscripten/console.h>
#include <emscripten/heap.h>
#include <emscripten/stack.h>
#include <stdio.h>

static double scale(int factor, double value) { return factor * value; }
static inline int get_answer(void) { return EM_ASM_INT(return 42); }
/* A snippet that nothing reaches is not linked, so its reference is no error. */
int use_graphics(void) { return EM_ASM_INT(return GLctx.id); }

EM_JS_DEPS(tests, "$stringToNewUTF8,$getWasmTableEntry");

int main(void) {
    struct { unsigned bits : 2; } field = {3};
    EM_ASM(out("no arguments"));
    EM_ASM("out(\"quoted\", $0)", 1);
    EM_ASM(({ var a = [$0, $1], b = "!"; out(a + b); }), 1, 2);
    EM_ASM({ out($0, $1, $2, $3, $4, UTF8ToString($5), arguments.length); }, (signed char)-1, 2.5f, -0.25, field.bits,
           0xffffffffu, "é");
    EM_ASM(out(typeof $0, "" + $0), -(1LL << 62));
    MAIN_THREAD_EM_ASM(out(globalThis.missing?.name ?? "modern"));
    int counter = 0;
    printf("%d %d %d\n", EM_ASM_INT(return $0 + 0.9, counter++), EM_ASM_INT(return 4294967295), EM_ASM_INT({}));
    printf("%d %g %d\n", counter, MAIN_THREAD_EM_ASM_DOUBLE(return $0 / 4, 1), get_answer());
    printf("%d\n", EM_ASM_INT(return $0 + 1, EM_ASM_INT(return 2 * $0, 3)));
    char *text = (char *)EM_ASM_PTR(return stringToNewUTF8("from " + "JavaScript"));
    puts(text);
    free(text);
    EM_ASM(out(getWasmTableEntry($0)(3, 0.5), wasmTable.get($0)(2, 4)), scale);

    printf("%d %s\n", emscripten_run_script_int("6 * 7"), emscripten_run_script_string("typeof HEAPU8"));
    emscripten_outf("%300d", 1);
    emscripten_console_log("console");
    char local;
    uintptr_t address = (uintptr_t)&local;
    printf("%d\n", emscripten_stack_get_end() < address && address < emscripten_stack_get_base());
    printf("%d\n", EM_ASM_INT(return wasmMemory.buffer.byteLength == $0, (int)emscripten_get_heap_size()));
}
