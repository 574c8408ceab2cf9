const assert = require("node:assert/strict");
const { test } = require("node:test");
const create = require("./runs.js");

// Each call gets an instance of its own, so the tests share no state.
function callCodec(name, bytes, capacity) {
  const m = create();
  const out = m._malloc(capacity);
  const size = m.ccall(name, "number", ["array", "number", "number", "number"], [bytes, bytes.length, out, capacity]);
  return size < 0 ? null : [...m.HEAPU8.subarray(out, out + size)];
}

test("a run becomes a count and a byte", () => {
  assert.deepEqual(callCodec("encode", [7, 7, 7, 9], 8), [3, 7, 1, 9]);
});

test("a long run survives the round trip", () => {
  const bytes = Array(1000).fill(1);
  assert.deepEqual(callCodec("decode", callCodec("encode", bytes, 2000), 1000), bytes);
});

test("malformed input is rejected", () => {
  assert.equal(callCodec("decode", [3], 10), null);
  assert.equal(callCodec("decode", [200, 1], 10), null);
});
