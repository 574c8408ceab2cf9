// `node interface.js LIBRARY` prints a table row for each feature of the JavaScript interface, at two sizes.
const assert = require("node:assert");
const create = () => require(process.argv[2])({ imports: { fetch_value: async () => 1 }, printErr() {} });
const repeat = (count, action) => Array.from({ length: count }, (_, index) => action(index));

// Each has its small count, and a function that performs that many operations on an instance.
const WORKLOADS = {
  "create and dispose an instance": [10, (_, count) => repeat(count, () => create().dispose())],
  callMain: [500, (m, count) => repeat(count, () => assert.equal(m.callMain(["a", "b"]), 2))],
  "ccall, for each character": [1e5, (m, count) => m.ccall("measure_text", "number", ["string"], ["é".repeat(count)])],
  "malloc and free": [1e4, (m, count) => repeat(count, (size) => m._malloc(size & 255)).forEach(m._free)],
  "addFunction, call, removeFunction": [
    2000,
    (m, count) =>
      repeat(count, (index) => m.addFunction((value) => value + index, "ii")).forEach((pointer, index) => {
        assert.equal(m._apply_callback(pointer, 1), index + 1);
        m.removeFunction(pointer);
      }),
  ],
  "await in a loop": [5000, async (m, count) => assert.equal(await m._sum_values(count), count)],
  "await, for each frame": [300, async (m, count) => assert.equal(await m._descend(count), count + 1)],
  "queued ccall": [
    1000,
    (m, count) => Promise.all(repeat(count, () => m.ccall("sum_values", "number", ["number"], [1], { async: true }))),
  ],
  "export that runs a thread": [500, (m, count) => repeat(count, (n) => assert.equal(m._run_thread(n), n * n))],
  "FS.writeFile and read, for each line": [
    1e4,
    (m, count) => {
      m.FS.writeFile("/lines", "a line of text\n".repeat(count));
      assert.equal(m.ccall("count_lines", "number", ["string"], ["/lines"]), count);
    },
  ],
  "create, list and remove a file": [
    1000,
    (m, count) => {
      m.FS.mkdir("/files");
      repeat(count, (index) => m.FS.writeFile(`/files/${index}`, "x"));
      for (const name of m.FS.readdir("/files")) if (name[0] != ".") m.FS.unlink(`/files/${name}`);
    },
  ],
  "recover from a trap": [200, (m, count) => repeat(count, () => assert.throws(m._fail))],
};

(async () => {
  for (const [name, [smallCount, run]] of Object.entries(WORKLOADS)) {
    const microseconds = [];
    for (const count of [smallCount, smallCount * 10]) {
      const instance = create();
      const start = performance.now();
      await run(instance, count);
      microseconds.push((((performance.now() - start) / count) * 1000).toFixed(2));
    }
    console.log(`| ${name} | ${microseconds.join(" | ")} |`);
  }
})();
