"""Releasing an instance: `dispose`, and garbage collection."""

from pathlib import Path

import pytest

from tests.harness import WASM32
from tests.runtime.support import run_with_library

SOURCE = r"""
#include <stdio.h>
#define EXPORT __attribute__((used))
int wait_for_host(void);
EXPORT int append(const char *text) { printf("%s", text); return fputs(text, fopen("/data/log", "a")); }
EXPORT int suspend(void) { return wait_for_host() + 1; }
"""


@pytest.mark.skipif(not Path("/proc/self/fd").is_dir(), reason="the test counts descriptors in /proc")
@pytest.mark.parametrize("target", ["asmjs", "js"])
def test_descriptors_and_the_heap_are_released(workspace, target):
    library = workspace.build_script(SOURCE, WASM32, target=target, async_imports=["wait_for_host"])
    script = """
    require("v8").setFlagsFromString("--expose-gc");
    const fs = require("fs"), gc = require("vm").runInNewContext("gc"), lines = [];
    const print = (line) => lines.push(line);
    const options = { folders: { "/data": "." }, imports: { wait_for_host: async () => 1 }, print };
    const countDescriptors = () => fs.readdirSync("/proc/self/fd").length;
    async function collectGarbage() {
      for (let i = 0; i < 4; i++) await new Promise((resolve) => setTimeout(resolve, 5)).then(() => gc());
    }
    console.log("");
    const initialCount = countDescriptors();

    const m = create(options), append = m.cwrap("append", "number", ["string"]), { _suspend, getValue, FS } = m;
    const heap = new WeakRef(m.HEAPU8.buffer);
    append("buffered");
    const suspended = _suspend();
    assert.strictEqual(countDescriptors(), initialCount + 1);
    m.dispose();
    m[Symbol.dispose]();
    assert.strictEqual(countDescriptors(), initialCount);
    assert.deepStrictEqual([fs.readFileSync("log", "utf8"), lines], ["buffered", ["buffered"]]);
    for (const use of [() => append("x"), _suspend, () => getValue(8), () => m.HEAP8, () => FS.readFile("/data/log")])
      assert.throws(use, /has been disposed/);
    await assert.rejects(suspended, /has been disposed/);
    await collectGarbage();
    assert.strictEqual(heap.deref(), undefined);

    // One function keeps its whole instance open.
    const retained = create(options).cwrap("append", "number", ["string"]);
    retained("a");
    (() => { for (let i = 0; i < 10; i++) create(options).ccall("append", "number", ["string"], ["b"]); })();
    await collectGarbage();
    assert.strictEqual(countDescriptors(), initialCount + 1);
    retained("a");
    m.dispose();
    """
    run_with_library(workspace, library, script)


def test_a_program_can_be_disposed(workspace):
    script = """
    let m;
    { using instance = m = create(); assert.strictEqual(m.callMain(), 256); }
    assert.throws(() => m.callMain(), /has been disposed/);
    """
    run_with_library(workspace, workspace.translate_ir("define i32 @main() {\n ret i32 256\n}"), script)
