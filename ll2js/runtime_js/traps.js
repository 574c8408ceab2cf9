// Exits and traps. Both are thrown as exceptions, and the C stack pointer is restored to its value before the call.

function prepareTermination(error, name, status) {
#if MAPPINGS
  flushMappings();
#endif
#if STREAMS
  flushLines();
#endif
#if HEAP
  if (status && heapWasExhausted) warn("note: the heap ran out earlier, which is the likely cause; raise --memory");
  heapWasExhausted = false;
#endif
  error.name = name;
  error.status = status;
#if DEBUG
  demangleStack(error);
#endif
  return error;
}

function warn(text) {
  (options.printErr || printError)(text);
}

function trap(message) {
  throw prepareTermination(Error(message), "RuntimeError", 134);
}

function __ll2js_trap(reason) {
#if EMSCRIPTEN
  if (reason == {{{ abi('TRAP_STACK') }}}) abort("stack overflow; raise -sSTACK_SIZE");
#endif
  trap(TRAP_MESSAGES[reason]);
}

function __ll2js_fault(reason, name, address) {
  trap(FAULT_MESSAGES[reason] + (address ? " at 0x" + (address >>> 0).toString(16) : "") + " in " + UTF8ToString(name));
}

function __wasi_proc_exit(status) {
  throw prepareTermination(Error("exit(" + status + ")"), "ExitStatus", status);
}

function __ll2js_kill(signal) {
#if EMSCRIPTEN
  if (signal == 6) abort();
  noExitRuntime = false;
  runtimeKeepaliveCounter = 0;
  quit(128 + signal);
#else
  throw prepareTermination(Error(signal == 6 ? "aborted" : "killed by signal " + signal), "RuntimeError", 128 + signal);
#endif
}

function abort(reason) {
#if EMSCRIPTEN
  abortModule(reason === undefined ? "" : reason);
#else
  trap("aborted" + (reason === undefined ? "" : ": " + reason));
#endif
}

function abortForAssertion(expression, file, line, name) {
  var location = [UTF8ToString(file), line, UTF8ToString(name)];
  abort("Assertion failed: " + UTF8ToString(expression) + ", at: " + location);
}

function getExitStatus(error) {
#if USER_CODE || LIBRARY
  if (error && error.name == "ExitStatus") return error.status;
#else
  if (error.name == "ExitStatus") return error.status;
#endif
  throw error;
}

// Restores the state after a call into C has thrown `error`, and returns the error to rethrow. `stack` and `depth` are
// the stack pointer and the C++ handler depth at entry.
function recoverFromError(error, stack, depth) {
  if (isDisposed) return createDisposedError();
#if EMSCRIPTEN
  // The frames that a main loop leaves stay allocated, since its callback may use their variables.
  if (error !== "unwind")
#endif
  {{{ makeSetValue(abi('STACK_POINTER'), 0, 'stack', 'i32') }}};
  {{{ makeSetValue(abi('UNWINDING'), 0, 0, 'i32') }}};
#if EMVAL
  releaseAbandonedFrames({{{ makeGetValue(abi('STACK_POINTER'), 0, 'i32') }}});
#endif
  // The message and class of a stack overflow error differ between engines.
  if (error instanceof Error && /^(Range|Internal).*(stack|recursion)/.test(error)) {
    error.message = "stack overflow in the JavaScript engine";
    prepareTermination(error, "RuntimeError", 134);
  }
#if CXX_EXCEPTIONS
  restoreExceptionDepth(error, depth);
#endif
  return error;
}
