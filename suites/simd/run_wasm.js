// Runs the WebAssembly module named by the argument, whose only import is `write`.
const fs = require("node:fs");

const chunks = [];
function write(descriptor, address, size) {
  chunks.push(new Uint8Array(instance.exports.memory.buffer).slice(address, address + size));
  return size;
}
const instance = new WebAssembly.Instance(new WebAssembly.Module(fs.readFileSync(process.argv[2])), { env: { write } });
instance.exports.__main_void();
process.stdout.write(Buffer.concat(chunks));
