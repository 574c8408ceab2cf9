// The host's C library, through `node:ffi`, for the system calls that Node lacks. It is loaded on first use.
//
// Only the runtime chooses the function and its arguments. A path that a sandboxed instance supplies is resolved
// first, so the host never receives one that leads outside a mount.

var hostLibc;
var hostErrno;
var hostFunctions = {};

// Returns false where there is no `node:ffi`, where Node's permissions deny it, and on Windows.
function loadHostLibc() {
  if (hostLibc == null)
    try {
      hostLibc = false;
      var errnoGetter = { linux: "__errno_location", darwin: "__error" }[process.platform];
      var ffi = errnoGetter && loadFfiSilently();
      var library = new ffi.DynamicLibrary(null);
      var address = library.getFunction(errnoGetter, { arguments: [], return: "pointer" })();
      hostErrno = new Int32Array(ffi.toArrayBuffer(address, 4, false));
      hostLibc = library;
    } catch (error) {
      // `hostLibc` stays false.
    }
  return hostLibc;
}

// Whether host functions are available and take the constants and structure layouts of x86-64 and AArch64 Linux.
function hasLinuxLibc() {
  return !!loadHostLibc() && process.platform == "linux" && /^(x|arm)64$/.test(process.arch);
}

// Returns the function, or null if the host lacks it. `signature` has a letter for the result, then one for each
// parameter: `i` is an int, `l` a 64-bit integer (a BigInt), `p` a pointer (a typed array, a BigInt or null), `v` void.
function getHostFunction(name, signature) {
  var key = name + " " + signature;
  if (hostFunctions[key] === undefined)
    try {
      var types = signature.split("").map(function (letter) {
        return { i: "int32", l: "int64", p: "pointer", v: "void" }[letter];
      });
      var address = loadHostLibc().getSymbol(name);
      hostFunctions[key] = hostLibc.toFunction(address, { arguments: types.slice(1), return: types[0] });
    } catch (error) {
      hostFunctions[key] = null;
    }
  return hostFunctions[key];
}

// Throws the host's errno `number` as an ErrnoError.
function throwHostErrno(number) {
  var numbers = getNodeModule("os").constants.errno;
  for (var code in numbers) if (numbers[code] == number) throwErrno(code);
  throwErrno("EIO");
}

// Calls a function that returns -1 and sets errno on failure, which is thrown. ENOSYS means that the host lacks it.
function callHost(name, signature, args) {
  var result = (getHostFunction(name, signature) || throwErrno("ENOSYS")).apply(null, args);
  return result == -1 ? throwHostErrno(hostErrno[0]) : result;
}
