"""Threads in a library: across exports, under callbacks, with promises, and when they fail."""

from pathlib import Path

import pytest

import ll2js
from tests.harness import WASM32

POOL_SOURCE = Path(__file__).parent / "programs" / "pool.c"
EXPORTS = """submit get_total sum_in_threads call_host_in_threads look_up_in_threads await_beside_thread cause_deadlock
use_stack_in_thread""".split()
PRELUDE = """
const assert = require("assert");
const imports = { call_host: (value) => callHost(value), lookup: (key) => lookup(key) };
const m = require("./pool.js")({ imports });
let callHost = (count) => m._sum_in_threads(count), lookup = (key) => key * 10;
"""
SYNCHRONOUS_CHECKS = """
assert.equal(m._sum_in_threads(4), 10);
m._submit(3), m._submit(4);
assert.equal(m._get_total(), 25, "the pool resumes at each call");
assert.equal(m._call_host_in_threads(), 3 + 6, "a callback in a thread can wait for other threads");

assert.equal(m._use_stack_in_thread(200000), 5);
assert.throws(() => m._use_stack_in_thread(50000), /stack overflow/);
callHost = () => { throw Error("from JavaScript"); };
assert.throws(() => m._call_host_in_threads(), /from JavaScript/);
callHost = () => m.ccall("sum_in_threads", "number", ["number", "string"], [1, "x".repeat(100000)]);
assert.equal(m._call_host_in_threads(), 2, "an argument too large for the thread's stack goes to the heap");

assert.throws(() => m._cause_deadlock(), (error) => {
  assert.equal(error.name, "RuntimeError");
  assert.match(error.message, /^deadlock:\\n  thread 1 \\(main\\) waits for thread \\d+ to end\\n/);
  assert.match(error.message, /thread 6 waits for the semaphore at 0x/);
  assert.match(error.message, /thread (\\d+) \\(left\\) waits for the mutex at 0x\\w+, which thread (\\d+) holds\\n\
  thread \\2 \\(right\\) waits for the mutex at 0x\\w+, which thread \\1 holds$/);
  return true;
});
m._submit(5);
assert.equal(m._get_total() + m._sum_in_threads(2), 53, "the instance works after each failure");
"""
ASYNCHRONOUS_CHECKS = """
(async () => {
  const resolvers = [];
  lookup = (key) => new Promise((resolve) => {
    if (resolvers.push(() => resolve(key * 10)) == 3) resolvers.splice(0).forEach((settle) => setTimeout(settle));
  });
  assert.equal(await m._look_up_in_threads(), 600, "three threads wait at once");
  lookup = () => new Promise((resolve) => { callHost = () => resolve(7); });
  assert.equal(await m._await_beside_thread(), 7, "a thread runs while the main one waits");
  lookup = (key) => (key == 1 ? Promise.reject(Error("rejected")) : key);
  await assert.rejects(m._look_up_in_threads(), /rejected/);
  assert.equal(m._sum_in_threads(3), 6);
  console.log("done");
})();
"""


@pytest.fixture
def pool_ir(workspace):
    return workspace.compile_ir(POOL_SOURCE, WASM32)


def run_checks(workspace, pool_ir, checks, **options):
    workspace.translate_ir(pool_ir, output="pool.js", exports=EXPORTS, **options)
    result = workspace.run_script(PRELUDE + checks)
    assert result.text == "done\n", result.stderr_text


def test_exports_stay_synchronous(workspace, pool_ir):
    run_checks(workspace, pool_ir, SYNCHRONOUS_CHECKS + 'console.log("done");', imports=["call_host", "lookup"])


def test_threads_with_promises(workspace, pool_ir):
    options = {"imports": ["call_host"], "async_imports": ["lookup"], "target": "js"}
    run_checks(workspace, pool_ir, SYNCHRONOUS_CHECKS + ASYNCHRONOUS_CHECKS, **options)


def test_no_threads_removes_the_cost_that_size_reports(workspace, pool_ir):
    options = {"exports": ["sum_in_threads"], "output": "out.js"}
    threaded, plain = (ll2js.translate([pool_ir], no_threads=value, **options) for value in (False, True))
    assert "deadlock:" in threaded.js
    assert "deadlock:" not in plain.js
    workspace.write_file("pool.js", plain.js)
    assert workspace.run_script(PRELUDE + "console.log(m._sum_in_threads(1));").text == "-11\n"
    report = workspace.run_command("ll2js", "size", pool_ir, "--export", "sum_in_threads").text
    assert f"Threads take {len(threaded.js.encode()) - len(plain.js.encode()):,} of these bytes" in report


def test_unreachable_pthread_create_changes_nothing(pool_ir):
    threaded, plain = (ll2js.translate([pool_ir], exports=["get_total"], no_threads=value) for value in (False, True))
    assert threaded.js == plain.js
