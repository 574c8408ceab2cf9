// Conversion between exceptions and errno values.

var errnoNames = ERRNO_NAMES.split(" ");

var ErrnoError = defineErrnoError();

// Capturing a stack costs more than most system calls do, so Emscripten's optimized builds have none.
function defineErrnoError() {
  function ErrnoError(errno) {
    this.name = "ErrnoError";
    this.errno = errno;
#if EMSCRIPTEN
    if (errno == EMSCRIPTEN_ENOTSUP) errno = ENOTSUP;
#endif
    this.message = this.code = "E" + (errnoNames[errno - 1] || errno);
#if !EMSCRIPTEN || SETTING_ASSERTIONS
    this.stack = Error(this.code).stack;
#else
    // Node reports a rejection without `stack` as an anonymous object.
    this.stack = "ErrnoError: " + this.code;
#endif
  }
  ErrnoError.prototype = Object.create(Error.prototype);
  return ErrnoError;
}

function throwErrno(code) {
  throw new ErrnoError(getErrno(code) || EIO);
}

function getErrno(code) {
#if EMSCRIPTEN
  if (code == "ENOTSUP") return EMSCRIPTEN_ENOTSUP;
#endif
  return errnoNames.indexOf(code.slice(1)) + 1;
}

// Replaces each system call that takes a path under `-sFILESYSTEM=0`.
function __ll2js_no_file_system() {
  return ENOSYS;
}

// Wraps `action` so that a file system error is returned as an errno. Exceptions from user callbacks propagate.
// No call has more parameters than these, and `arguments` is slow in an interpreter.
function wrapSystemCall(action) {
  return function (a, b, c, d, e, f, g, h, i, j, k) {
    try {
      action(a, b, c, d, e, f, g, h, i, j, k);
    } catch (error) {
      if (error && error.name == "ErrnoError") return error.errno;
      if (error && error.code == "ERR_ACCESS_DENIED") return EACCES;
      if (!error || !(error.syscall || /^ERR_(INVALID_ARG_VALUE|OUT_OF_RANGE|FS_)/.test(error.code))) throw error;
      return getErrno(error.code) || (error.syscall ? EIO : EINVAL);
    }
  };
}
