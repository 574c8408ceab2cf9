"""C calls JavaScript: imports, libraries, EM_JS, and promises."""

import pytest

import ll2js
from ll2js import Source
from tests.harness import WASM32
from tests.runtime.support import run_with_library

CALLER = """
#include <stdint.h>
#include <stdio.h>
int64_t wide(int64_t, float);
char *shout(const char *);
int first_word(int *), apply(int (*)(int), int);
void store(char **);
int square(int n) { return n * n; }
int main(void) {
  int64_t (*volatile indirect)(int64_t, float) = wide;
  int word = 41;
  char *stored = (char *)-1;
  store(&stored);
  printf("%lld %s %d %d %s\\n", (long long)indirect(1LL << 60, 0.5f), shout("é"),
         first_word(&word), apply(square, 7), stored);
}
"""
LIBRARY = """
const SUFFIX = "</script>";
addToLibrary({
  $Math: { one: 1 },
  $decorate: (text) => `${text.toUpperCase()}${SUFFIX}${Module.mark}`,
  shout(pointer) { return stringToNewUTF8(decorate(UTF8ToString(pointer))); },
  first_word__deps: ["$Math"],
  first_word: function (p) {
#if VERBOSE == 1
    out("reading");
#endif
    return {{{ makeGetValue('p', 0, 'i32') }}} + Math.one;
  },
  apply: "apply_twice",
  apply_twice: (f, n) => {{{ makeDynCall('ii', 'f') }}}(n) + _square(2),
  store(p) { {{{ makeSetValue('p', 0, 'stringToNewUTF8("x".repeat(3e7)) + 3e7 - 2', '*') }}}; },
  unused() { return "left out"; },
});
"""


def test_imports_and_libraries(workspace, triple):
    options = {"imports": ["wide"], "js_libraries": [Source("lib.js", LIBRARY)], "defines": {"VERBOSE": 1}}
    program = workspace.build_script(CALLER, triple, target="asmjs" if triple == WASM32 else "js", **options)
    assert "left out" not in program.read_text() and "</script" not in program.read_text()
    script = """
    assert.throws(() => create(), /missing import.* wide/);
    assert.strictEqual(create({ mark: "!", imports: { wide: (a, b) => a + BigInt(4 * b) } }).callMain(), 0);
    """
    assert run_with_library(workspace, program, script) == f"reading\n{(1 << 60) + 2} É</script>! 42 53 xx\n"


def test_a_missing_dependency_is_named(workspace):
    library = Source("lib.js", 'addToLibrary({\n f__deps: ["nowhere"],\n f() {} });')
    ir = "declare i32 @f()\ndefine i32 @main() {\n %r = call i32 @f()\n ret i32 %r\n}"
    with pytest.raises(ll2js.Error, match=r"lib.js:3:.*depends on nowhere"):
        workspace.translate_ir(ir, js_libraries=[library])


def test_em_js_output_stays_in_order_in_a_recursive_program(workspace):
    source = """
    #include <emscripten.h>
    #include <stdio.h>
    EM_JS(int, show, (const char *text, int (*unused)(int, int), int n),
          { console.log(UTF8ToString(text)); return n; });
    EM_ASYNC_JS(int, later, (int n), { return await Promise.resolve(n + 1); });
    int walk(int n) { return n < 2 ? show("js", 0, n) : walk(n - 1) + walk(n - 2) + puts("c") * 0; }
    int main(void) { setvbuf(stdout, 0, _IONBF, 0); return later(walk(3)); }
    """
    result = workspace.run_script(workspace.build_script(source, WASM32))
    assert (result.text.split(), result.status) == (["js", "js", "c", "js", "c"], 3)


ASYNC_SOURCE = """
#include <stdint.h>
#include <string.h>
#define EXPORT __attribute__((used))
int fetch(char *buffer, int n);
int64_t fetch_wide(void);
double fetch_real(void);
static int step(int n) {
  char buffer[n + 8];
  return n ? fetch(buffer, n) + step(n - 1) + buffer[0] : 0;
}
EXPORT int total(const char *text, int n) {
  int (*volatile indirect)(int) = step;
  return indirect(n) + strlen(text);
}
EXPORT int64_t wide(void) { return fetch_wide() + (int64_t)(fetch_real() * 2); }
EXPORT const char *echo(const char *text) { fetch_real(); return text; }
EXPORT int scribble(void) {
  volatile char frame[999];
  for (int i = 0; i < 999; i++) frame[i] = 99;
  return frame[5];
}
"""


def test_c_awaits_promises(workspace, triple):
    library = workspace.build_script(ASYNC_SOURCE, triple, async_imports=["fetch", "fetch_wide", "fetch_real"])
    script = """
    let failing = false;
    const m = create({ imports: {
      fetch(p, n) {
        m.HEAPU8[p] = 100;
        if (n == 2) return n;
        return new Promise((r) => setTimeout(r)).then(() => { assert.strictEqual(m._scribble(), 99); return n; });
      },
      fetch_wide: async () => 1n << 60n,
      fetch_real: () => failing ? Promise.reject(new Error("no")) : Promise.resolve(1.5),
    } });
    const top = m.stackSave(), total = m.cwrap("total", "number", ["string", "number"], { async: true });
    assert.deepStrictEqual(await Promise.all([total("abc", 4), total("", 0), total("é", 1)]), [413, 0, 103]);
    assert.strictEqual(await m._wide(), (1n << 60n) + 3n);
    assert.strictEqual(await m.ccall("echo", "string", ["string"], ["Zoë"], { async: true }), "Zoë");
    const first = m._wide();
    assert.throws(() => m._wide(), /already suspended/);
    assert.strictEqual(await first, (1n << 60n) + 3n);
    failing = true;
    await assert.rejects(m.ccall("wide", null, [], [], { async: true }), /no/);
    assert.deepStrictEqual([await total("", 3), m.stackSave()], [306, top]);
    """
    run_with_library(workspace, library, script)
