// The operations of emscripten::val that are not generated, and the exceptions that pass through C++.

// The JavaScript exceptions for which C++ destructors are running.
var raisedErrors = [];

// The last temporary of an operation's result releases the others.
function __ll2js_val_release_result() {
  releaseTemporaries(temporaryCount - 2);
}

// The signed and unsigned integers of 1, 2, 4 and 8 bytes, and then float and double.
var viewConstructors = [HEAP8, HEAPU8, HEAP16, HEAPU16, HEAP32, HEAPU32, HEAP64, HEAPU64, HEAPF32, HEAPF64].map(
  function (view) {
    return view && view.constructor;
  }
);

function __ll2js_val_from_view(pointer, length, arrayType) {
  return toHandle(new viewConstructors[arrayType](buffer, pointer, length));
}

function getGlobalObject() {
  if (typeof globalThis == "object") return globalThis;
  return typeof self == "object" ? self : root;
}

// Makes C++ unwind for `error`, which an import has thrown. It is thrown again where unwinding stops.
// As natively, no destructor runs after `exit` or a trap.
function raiseInCpp(error) {
#if ESCAPES
  if (error === longjmpError) return resumeUnwinding(error);
#endif
#if EMVAL_UNWINDING
  var isTermination =
    error === "unwind" || (error && error.status >= 0 && /^(ExitStatus|RuntimeError)$/.test(error.name));
  if (isDisposed || isTermination) throw error;
  raisedErrors.push(error);
  EMBIND_RAISE();
#else
  throw error;
#endif
}

function __ll2js_val_rethrow() {
  throw raisedErrors.pop();
}

// Returns a promise of the handle of the value of `promise`, or of the negated handle of the reason for its rejection.
function getOutcome(promise) {
  return Promise.resolve(promise).then(toHandle, function (reason) {
    return -toHandle(reason);
  });
}

function __ll2js_val_create_deferred() {
  var deferred = {};
  deferred.promise = new Promise(function (resolve, reject) {
    deferred.resolve = resolve;
    deferred.reject = reject;
  });
  return toHandle(deferred);
}

function __ll2js_val_resume_when_settled(promise, resume, awaiter, deferredHandle) {
  var deferred = handleValues[deferredHandle];
  getOutcome(handleValues[promise])
    .then(function (outcome) {
      return callHelper(resume, awaiter, outcome);
    })
    .then(null, deferred && deferred.reject);
}

function __ll2js_val_reject_with_js_exception(deferred) {
  handleValues[deferred].reject(raisedErrors.pop());
}

function __ll2js_val_reject_with_exception(deferred, rethrow) {
  try {
    callHelper(rethrow);
  } catch (error) {
    handleValues[deferred].reject(error);
  }
}
