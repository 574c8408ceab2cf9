// node run_cases.js LIBRARY TEST_DIRECTORY
// Runs every case of embind.test.js, whose own runner stops at the first failure. The last line of the output is a JSON
// array that has the name of each case with its error, or null.

const fs = require("node:fs");
const path = require("node:path");

const [libraryPath, testDirectory] = process.argv.slice(2);
const read = (name) => fs.readFileSync(path.join(testDirectory, name), "utf8");

// Some cases share a name, so each repetition gets a suffix.
const RUNNER = `run_all_tests = function () {
  const counts = {};
  const getName = ({ name }) => ((counts[name] = (counts[name] ?? 0) + 1) > 1 ? name + " #" + counts[name] : name);
  console.log(JSON.stringify(allTests.map((test) => [getName(test), runTest(test).e?.toString() ?? null])));
}`;

require(libraryPath)().then((instance) => {
  const parts = [read("underscore-1.4.2.js"), read("imvu_test_adapter.js"), RUNNER, read("embind.test.js")];
  new Function("Module", parts.join(";\n")).call(globalThis, instance);
});
