"""What libraries and `EM_JS` can rely on: each other, Emscripten's helpers and settings, and any alignment."""

import pytest

import ll2js
from ll2js import Source
from tests.harness import WASM32
from tests.runtime.support import run_with_library

CALLS_F = "declare i32 @f()\ndefine i32 @main() {\n %r = call i32 @f()\n ret i32 %r\n}"

SOURCE = """
#include <emscripten.h>
#include <stddef.h>
#define EXPORT EMSCRIPTEN_KEEPALIVE
static char arena[4096];
static size_t used_bytes = 1;
void *malloc(size_t size) { used_bytes += size + size % 2; return arena + used_bytes - size - size % 2; }
void free(void *block) {}

EM_JS(int, is_even, (int n), { return n ? is_odd(n - 1) : 1; });
EM_JS(int, is_odd, (int n), { return n ? is_even(n - 1) : 0; });
int second(long long x, int y), increment(long long x);
void check_helpers(char *block);
EXPORT int run(void) { return is_even(10) * 1000 + second(5, 7) * 10 + increment(5); }
EXPORT void check(char *block) { check_helpers(block); }
"""
LIBRARY = """
addToLibrary({
#if WASM_BIGINT && !PTHREADS && !ASYNCIFY
  second: (x, y) => y,
#else
  second: (low, high, y) => y,
#endif
  increment__i53abi: true,
  increment: (x) => x + 1,
  check_helpers(p) {
    const expect = Module.expect, getBytes = (count) => [...HEAPU8.subarray(p, p + count)];
    {{{ makeSetValue('p', 0, '0x04030201', 'i32') }}};
    {{{ makeSetValue('p', 4, '-2', 'i16') }}};
    expect(getBytes(6), [1, 2, 3, 4, 254, 255]);
    expect([{{{ makeGetValue('p', 1, 'u16') }}}, {{{ makeGetValue('p', 0, '*') }}}], [0x302, 0x04030201]);
    {{{ makeSetValue('p', 2, '0.1', 'double') }}};
    expect([{{{ makeGetValue('p', 2, 'double') }}}, getValue(p + 2, "double")], [0.1, 0.1]);
    expect([stringToUTF16("a😀", p), getBytes(8)], [6, [97, 0, 0x3d, 0xd8, 0, 0xde, 0, 0]]);
    expect([UTF16ToString(p), UTF16ToString(p, 3), lengthBytesUTF16("a😀")], ["a😀", "a", 6]);
    expect([stringToUTF32("😀ab", p, 12), getBytes(4)], [8, [0, 0xf6, 1, 0]]);
    expect([UTF32ToString(p), lengthBytesUTF32("a😀")], ["😀a", 8]);
    stringToAscii("ok", p);
    expect([AsciiToString(p), UTF8ArrayToString(HEAPU8, p)], ["ok", "ok"]);
    expect([intArrayFromString("é"), intArrayFromString("ab", true)], [[195, 169, 0], [97, 98]]);
    expect(intArrayToString([97, 98]), "ab");
  },
});
"""


def test_helpers_and_settings(workspace):
    library = workspace.build_script(
        SOURCE, WASM32, flags=("-O2", "-fno-builtin"), js_libraries=[Source("lib.js", LIBRARY)]
    )
    script = """
    const m = create({ expect: assert.deepStrictEqual }), block = m._malloc(64);
    assert.strictEqual(m._run(), 1076);
    for (let offset = 0; offset < 8; offset++) m._check(block + offset);
    assert.throws(() => m.stackRestore(m.stackSave() - 4), /needs a value from stackSave/);
    """
    run_with_library(workspace, library, script)


def test_system_calls_take_odd_addresses(workspace):
    source = r"""
    #include <stdio.h>
    #include <string.h>
    int __wasi_fd_write(int, const void *, int, void *), __wasi_clock_res_get(int, void *);
    _Alignas(8) char block[32];
    int main(void) {
      unsigned vector[] = {(unsigned)"odd\n", 4}, written;
      unsigned long long resolution;
      memcpy(block + 1, vector, 8);
      __wasi_fd_write(1, block + 1, 1, block + 11);
      __wasi_clock_res_get(1, block + 17);
      memcpy(&written, block + 11, 4), memcpy(&resolution, block + 17, 8);
      printf("%u %llu\n", written, resolution);
    }
    """
    assert workspace.run_script(workspace.build_script(source, WASM32)).text == "odd\n4 1000\n"


def test_an_undefined_condition_is_reported():
    text = "#if ASSERTIONS || defined(A) && A > 1 || 'B' == TYPO\n#error\n#endif\naddToLibrary({ f() {} });"
    (warning,) = ll2js.translate(Source("main.ll", CALLS_F), js_libraries=[Source("lib.js", text)]).warnings
    assert warning.startswith("lib.js:1: TYPO is not defined")


def test_a_missing_part_of_emscripten_is_a_link_error(workspace):
    with pytest.raises(ll2js.Error, match=r"lib.js:1:.*uses GLctx"):
        workspace.translate_ir(CALLS_F, js_libraries=[Source("lib.js", "addToLibrary({ f: () => GLctx.flush() });")])
    probe = Source("lib.js", "addToLibrary({ f: () => typeof GLctx == 'object' ? 1 : 2 });")
    assert workspace.run_script(workspace.translate_ir(CALLS_F, js_libraries=[probe])).status == 2


def test_em_js_links_from_an_archive(workspace):
    workspace.write_file("first.c", "#include <emscripten.h>\nEM_JS(int, first, (void), { return _helper() + 1; });")
    workspace.write_file(
        "helper.c",
        "#include <emscripten.h>\nEM_JS(int, second, (void), { return 4; });\nint helper(void) { return second(); }",
    )
    workspace.write_file("main.c", "int first(void);\nint main(void) { return first(); }")
    for command in (
        "ll2js-cc -c first.c helper.c",
        "ll2js-ar rcs lib.a first.o helper.o",
        "ll2js-cc main.c lib.a -o x.js",
    ):
        process_result = workspace.run_command(*command.split())
        assert process_result.status == 0, process_result.stderr_text
    assert workspace.run_script(workspace.directory / "x.js").status == 5


def test_stack_helpers_leave_a_suspended_call_intact(workspace):
    source = """
    int lookup(int);
    static int fill(volatile int *block, int count, int value) { while (count--) block[count] = value; return value; }
    int job(int key) { volatile int block[64]; fill(block, 64, key); return lookup(key) + block[0] + block[63]; }
    int other(void) { volatile int block[512]; return fill(block, 512, -1); }
    """
    script = """
    const m = create({ imports: { lookup: async (key) => key } }), top = m.stackSave();
    m.stackAlloc(32);
    let result = m._job(1);
    m.stackRestore(top);
    const inner = m.stackSave();
    m.stackAlloc(64), m._other(), m.stackRestore(inner);
    assert.deepStrictEqual([await result, m.stackSave()], [3, top]);

    result = m._job(1);
    const block = m.stackAlloc(4);
    m.setValue(block, 42, "i32");
    await assert.rejects(result, /cannot resume above a later stackAlloc/);
    m._other();
    assert.strictEqual(m.getValue(block, "i32"), 42);
    m.stackRestore(top);
    assert.strictEqual(await m._job(2), 6);
    """
    run_with_library(
        workspace, workspace.build_script(source, WASM32, exports=["job", "other"], async_imports=["lookup"]), script
    )
