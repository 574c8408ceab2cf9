// Times one case on one build, and prints the minimum nanoseconds per unit: node calls.js LIBRARY CASE
const assert = require("assert");

const MEGABYTE = new Uint8Array(1 << 20).fill(1);

function makeStringCase(text, callCount) {
  return (instance) => {
    const echo = instance.cwrap("echo", "string", ["string"]);
    return [callCount, () => echo(text).length === text.length];
  };
}

// Each case returns the call count, a function that makes one call and validates its result, and the units per call.
const CASES = {
  "cwrap, numbers": (instance) => {
    const add = instance.cwrap("add", "number", ["number", "number"]);
    return [5e6, (i) => add(i, 1) === i + 1];
  },
  "cwrap, short string": makeStringCase("hello, world", 3e5),
  "cwrap, 4 KB string": makeStringCase("Zoë and Chloë ".repeat(256), 3e3),
  "cwrap, 1 MB array": (instance) => {
    const last = instance.cwrap("last", "number", ["array", "number"]);
    return [1e3, () => last(MEGABYTE, MEGABYTE.length) === 1];
  },
  callback: (instance) => {
    const callback = instance.addFunction((a, b) => a + b, "iii");
    return [3e3, () => instance._repeat(callback, 1e3) === 1e3, 1e3];
  },
  "write, 4 KB": (instance) => [100, () => instance._write_blocks(256) === 1 << 20, 256],
  "read, 4 KB": (instance) => [instance._write_blocks(256) && 300, () => instance._read_blocks() === 1 << 20, 256],
  "FS.writeFile and readFile, 1 MB": (instance) => [
    100,
    () => (instance.FS.writeFile("/tmp/a", MEGABYTE), instance.FS.readFile("/tmp/a").length === 1 << 20),
  ],
};

async function main(library, name) {
  if (!library) return console.log(Object.keys(CASES).join("\n"));
  const [callCount, call, unitsPerCall = 1] = CASES[name](await require(library)());
  let minMilliseconds = Infinity;
  for (let round = 0; round < 5; round++) {
    const start = performance.now();
    for (let i = 0; i < callCount; i++) if (!call(i)) assert.fail(`${name} gave a wrong result`);
    minMilliseconds = Math.min(minMilliseconds, performance.now() - start);
  }
  console.log((minMilliseconds * 1e6) / callCount / unitsPerCall);
}

main(...process.argv.slice(2));
