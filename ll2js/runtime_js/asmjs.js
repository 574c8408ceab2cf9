// Instantiate an asm.js module in environments where V8 would print a warning and run it as plain JavaScript.

// asm.js needs the constructors of its own realm, and Jest replaces `Uint8Array` with that of another.
// Slicing an array that has no `constructor` gives one from the realm of `slice`.
function getRealmUint8Array() {
  var bytes = new Uint8Array(0);
  if (bytes instanceof Object) return Uint8Array;
  bytes.constructor = undefined;
  return Int8Array.prototype.slice.call(bytes).constructor;
}

// Node reports V8's warnings in its next check phase, so the filter stays until then. Overlapping calls share one.
function filterAsmWarnings() {
  // A test runner's `process` is a copy.
  var hostProcess = getNodeModule("vm").runInThisContext("process");
  var emitWarning = hostProcess.emitWarning;
  var filter = emitWarning;
  if (!filter.asmUsers) {
    filter = hostProcess.emitWarning = function (warning) {
      if (!/ asm\.js: /.test(warning)) emitWarning.apply(this, arguments);
    };
    filter.original = emitWarning;
  }
  filter.asmUsers = (filter.asmUsers | 0) + 1;
  getNodeModule("timers").setImmediate(function () {
    if (!--filter.asmUsers && hostProcess.emitWarning == filter) hostProcess.emitWarning = filter.original;
  });
}

// Minifiers and coverage tools keep "use asm" on code that is no longer valid asm.js, though it is correct JavaScript.
// A source length other than `sourceLength` shows that `asmModule` has been rewritten.
function linkAsmModule(asmModule, sourceLength, stdlib, imports) {
#if LIBRARY || DYNAMIC
  stdlib.Uint8Array = getRealmUint8Array();
  if (typeof process == "object" && process.getBuiltinModule && ("" + asmModule).length != sourceLength)
#else
  // A program is seldom run by Jest, so it saves those bytes and runs there as plain JavaScript.
  if (
    typeof process == "object" &&
    process.getBuiltinModule &&
    !(("" + asmModule).length == sourceLength && Uint8Array instanceof Object)
  )
#endif
    filterAsmWarnings();
  return asmModule(stdlib, imports, buffer);
}
