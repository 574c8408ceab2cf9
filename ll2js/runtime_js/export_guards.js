// -sABORT_ON_WASM_EXCEPTIONS: an exception that leaves an export aborts the program, and no export runs afterwards.

var guardedCallDepth = 0;

function guardExport(target, isMain) {
  return function () {
    if (ABORT) throw "program has already aborted!";
    guardedCallDepth++;
    try {
      return target.apply(null, arguments);
    } catch (error) {
      // The JavaScript that made a nested call may still catch the exception.
      var isHandled = ABORT || isMain || guardedCallDepth > 1;
      if (isHandled || error === "unwind" || (error && error.name == "ExitStatus")) throw error;
      abort("unhandled exception: " + [error, error && error.stack]);
    } finally {
      guardedCallDepth--;
    }
  };
}

function guardExports() {
#if PROGRAM
  var main = MAIN;
#else
  var main = null;
#endif
  for (var key in compiled) compiled[key] = guardExport(compiled[key], compiled[key] == main);
}
