// Node's main thread has under 1 MB of stack. On Linux it can be given more, which is quicker than starting a worker.

// Loading the module emits an ExperimentalWarning, which would appear in the program's stderr.
function loadFfiSilently() {
  var hostProcess = getNodeModule("process");
  var emitWarning = hostProcess.emitWarning;
  hostProcess.emitWarning = function () {};
  try {
    return getNodeModule("node:ffi");
  } finally {
    hostProcess.emitWarning = emitWarning;
  }
}

// Returns the lowest and the highest address that the kernel has mapped for the main thread's stack.
function getStackMapping() {
  var match = /^(\w+)-(\w+) .* \[stack]$/m.exec(getNodeModule("fs").readFileSync("/proc/self/maps", "utf8"));
  return [parseInt(match[1], 16), parseInt(match[2], 16)];
}

// Gives the main thread ENGINE_STACK_MEGABYTES of stack. Returns a truthy value if it succeeded.
function growMainStack() {
  if (process.platform != "linux" || !/^(x|arm)64$/.test(process.arch)) return false;
  try {
    var library = new (loadFfiSilently().DynamicLibrary)(null);
    var call = function (name, first, second) {
      var target = library.getFunction(name, { arguments: ["int64", "pointer"], return: "int64" });
      return target(BigInt(first), second || null);
    };
    var size = ENGINE_STACK_MEGABYTES * 1048576;
    var bottom = getStackMapping()[1] - size;
    var limits = new BigUint64Array(2);
    // The kernel extends the mapping when it reads the path at `bottom`, or else fails with EFAULT. The limit
    // RLIMIT_STACK is then restored, since child processes inherit it.
    call("getrlimit", 3, limits);
    call("setrlimit", 3, BigUint64Array.of(BigInt(size), limits[1]));
    call("access", bottom);
    call("setrlimit", 3, limits);
    if (getStackMapping()[0] > bottom) return false;
    // This is `v8::Isolate::GetCurrent()->SetStackLimit()`. Native code uses the megabyte below the limit.
    call("_ZN2v87Isolate13SetStackLimitEm", call("_ZN2v87Isolate10GetCurrentEv", 0), BigInt(bottom + 1048576));
    return true;
  } catch (error) {
    // There is no `node:ffi` or no /proc, or Node's permissions deny them.
  }
}
