// `copyWithin` and `fill` on the byte view of a `--target js` module, which passes all three arguments, in range.

function linkJsModule(jsModule, stdlib, imports) {
  stdlib.Uint8Array = createByteView;
  return jsModule(stdlib, imports, buffer);
}

// Such a JIT leaves compiled code for the built-in methods, which takes as long as a loop of 64 bytes. V8, known by its
// stack format, has WebAssembly only with its JIT. JavaScriptCore, whose errors have a `line`, has SIMD types only then.
function hasOptimizingJit() {
  if (typeof WebAssembly != "object") return false;
  var error = Error();
  var simdModule = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123]);
  return error.line ? WebAssembly.validate(simdModule) : /\n +at /.test(error.stack);
}

// Called with `new`. The view is private to the module, so the host never sees these methods.
function createByteView(viewBuffer) {
  var bytes = new Uint8Array(viewBuffer);
  var data = new DataView(viewBuffer);
  var copy =
    bytes.copyWithin ||
    function (target, start, end) {
      bytes.set(bytes.subarray(start, end), target);
    };
  var fill = bytes.fill;
  if (fill && bytes.copyWithin && !hasOptimizingJit()) return bytes;
  bytes.copyWithin = function (target, start, end) {
    if (end - start > 64 || (target > start && target < end)) return copy.call(bytes, target, start, end);
    for (; end - start > 3; start += 4, target += 4) data.setInt32(target, data.getInt32(start, true), true);
    while (start < end) bytes[target++] = bytes[start++];
  };
  bytes.fill = function (value, start, end) {
    if (end - start > 64 && fill) return fill.call(bytes, value, start, end);
    for (var word = ((value & 255) * 0x01010101) | 0; end - start > 3; start += 4) data.setInt32(start, word, true);
    while (start < end) bytes[start++] = value;
  };
  return bytes;
}
