// C++ exceptions at the boundary. One that leaves an export becomes an Error. If that Error then leaves a callback,
// it becomes the C++ exception again, so that the C++ code which called the callback unwinds and can catch it.

var describedError;
var callbackDepth = 0;
// By callback depth: the last Error of each running callback, and the C++ object that it keeps alive.
var retainedExceptions = [];

function __ll2js_describe_exception(mangledType, what) {
  var type = mangledType ? demangleType(UTF8ToString(mangledType)) : "foreign exception";
  var text = what ? UTF8ToString(what) : undefined;
  describedError = Error(what ? type + ": " + text : type);
  describedError.name = "CppException";
  describedError.type = type;
  describedError.what = text;
}

function __ll2js_throw_to_host() {
  {{{ makeSetValue(abi('UNWINDING'), 0, 0, 'i32') }}};
  var object = CXX_CATCH({{{ makeGetValue(abi('UNWIND_STATE'), 0, 'i32') }}});
  var retained = { error: describedError, object: object };
  var obsolete = retained;
  describedError = null;
#if SETTING_DISABLE_EXCEPTION_CATCHING
  // In such a build, Emscripten's `operator new` aborts.
  if (retained.error.type == "std::bad_alloc") abort("std::bad_alloc");
#endif
  if (callbackDepth && object) {
    obsolete = retainedExceptions[callbackDepth];
    retainedExceptions[callbackDepth] = retained;
  }
  if (obsolete) CXX_RELEASE(obsolete.object);
  throw retained.error;
}

// Returns whether `error` wraps a C++ exception, in which case that exception has been rethrown.
function leaveCallback(error) {
  var retained = retainedExceptions[callbackDepth--];
  if (!retained) return false;
  retainedExceptions[callbackDepth + 1] = null;
  if (retained.error === error) CXX_RETHROW(retained.object);
  else CXX_RELEASE(retained.object);
  return retained.error === error;
}

function wrapCallback(target) {
  return function () {
    callbackDepth++;
    try {
      var result = target.apply(undefined, arguments);
    } catch (error) {
      if (leaveCallback(error)) return 0;
#if EMVAL_UNWINDING
      raiseInCpp(error);
      return 0;
#else
      throw error;
#endif
    }
    leaveCallback();
    return result;
  };
}

// As natively, no destructor runs after `exit`, or after a trap has ended `main`.
function restoreExceptionDepth(error, depth) {
#if EMSCRIPTEN
  var hasEnded = ABORT || (error && error.name == "ExitStatus");
#else
  var hasEnded = error && (error.name == "ExitStatus" || (error.name == "RuntimeError" && hasStarted));
#endif
  if (!hasEnded && EXCEPTION_DEPTH > depth) CXX_RESTORE_DEPTH(depth);
}
