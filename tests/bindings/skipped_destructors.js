// Checks that no exception leaks a handle in the instance `m` of skipped_destructors.h, or releases one that is in use.
async function checkSkippedDestructors(m) {
  const assert = require("assert");
  const failure = Error("from JavaScript");
  const succeed = () => {};
  function fail() {
    throw failure;
  }

  m.holdValues((...args) => assert.deepEqual(args, ["kept", 1.5, 0.5, -1]));

  async function runCases() {
    for (const name of ["holdValues", "holdInNoexcept", "holdAroundCatchAll"]) {
      assert.throws(() => m[name](fail), failure);
      assert.equal(m.count_emval_handles(), 2);
      assert.equal(m.takeStored(), "keptkept");
    }
    for (let form = 0; form < 5; form++) {
      assert.throws(() => m.holdOnHeap(form, fail), failure);
      assert.deepEqual([form, m.count_emval_handles(), m.getHandlerCount()], [form, 0, 0]);
    }
    assert.throws(() => m.throwFromCpp({}), /failed/);
    assert.equal(
      m.surviveInnerFailure(() => assert.throws(() => m.holdInNoexcept(fail), failure)),
      "own, from inner call"
    );
    m.takeStored();

    const runCoroutine = (...args) => m.runCoroutine(...args, "a string that is too long to be stored inline");
    const pending = runCoroutine(succeed, "result", succeed);
    await assert.rejects(runCoroutine(fail, {}, succeed), failure);
    await assert.rejects(runCoroutine(succeed, {}, fail), failure);
    await assert.rejects(runCoroutine(succeed, Promise.reject(failure), succeed), failure);
    assert.throws(() => m.runNoexceptInCoroutine(fail), failure);
    assert.equal(await pending, "result");
    const catchInner = () => assert.throws(() => m.holdOnHeap(0, fail), failure);
    assert.equal(await runCoroutine(catchInner, "outer", catchInner), "outer");
    assert.equal(m.count_emval_handles(), 0);
  }

  // The first two rounds warm the allocator up.
  const heapEnds = [];
  for (let round = 0; round < 4; round++) {
    for (let i = 0; i < 10; i++) await runCases();
    heapEnds.push(m.getHeapEnd());
  }
  assert.equal(heapEnds[3], heapEnds[2]);
}
