// What Embind's generated invokers share: argument checks, temporaries, and calls of C++ helpers.

// Pairs of a function and its argument. Each pair releases something that the conversion of an argument allocated.
var temporaries = [];
var temporaryCount = 0;
var scratchEnd = EMBIND_SCRATCH;

function addTemporary(release, argument) {
  temporaries[temporaryCount++] = release;
  return (temporaries[temporaryCount++] = argument);
}

function releaseTemporaries(remainingCount) {
  while (temporaryCount > remainingCount) {
    temporaryCount -= 2;
    temporaries[temporaryCount](temporaries[temporaryCount + 1]);
  }
}

function releaseScratch(pointer) {
  scratchEnd = pointer;
}

// The caller restores `scratchEnd`. A suspended call releases its temporaries out of order, so it cannot use the
// scratch buffer.
function allocateTemporary(size) {
  var pointer = scratchEnd;
#if !ASYNC
  if (pointer + size <= EMBIND_SCRATCH_LIMIT) {
    scratchEnd = (pointer + size + 7) & -8;
    return pointer;
  }
#endif
  pointer = size < MAX_MEMORY && _malloc(size);
  if (!pointer) throw RangeError("no room in the heap for an argument of " + size + " bytes");
  return addTemporary(_free, pointer);
}

// Calls the C++ function `helper`, which takes two words and returns one.
function callHelper(helper, first, second) {
#if ASYNC
  return callSuspendable(function () {
    var result = EMBIND_CALL_HELPER(helper, first, second);
    return isSuspending() ? 0 : checkUnwinding(result);
  }, "i");
#else
  {{{ SAVE_CALL_STATE }}};
  try {
    var result = EMBIND_CALL_HELPER(helper, first | 0, second | 0);
    return {{{ makeGetValue(abi('UNWINDING'), 0, 'i32') }}} ? checkUnwinding() : result;
  } catch (error) {
    throw recoverFromError(error, {{{ CALL_STATE }}});
  }
#endif
}

function bindHelper(helper) {
  return function (pointer) {
    callHelper(helper, pointer);
  };
}

// Runs `call` on `receiver`, and returns `convert` of its result, or a promise of that if it suspends. `type` is the
// result's signature letter.
function callBoundSuspendable(receiver, call, convert, type) {
  var remainingCount = temporaryCount;
  var retained;
  function release() {
    for (var i = retained.length - 2; i >= 0; i -= 2) retained[i](retained[i + 1]);
  }
  try {
    var result = callSuspendable(function () {
      var wire = call.call(receiver);
      return isSuspending() ? 0 : checkUnwinding(wire);
    }, type);
    if (!isPromise(result)) return convert(result);
    retained = temporaries.slice(remainingCount, temporaryCount);
    temporaryCount = remainingCount;
    result = result.then(convert);
    return result.then(release, release).then(function () {
      return result;
    });
  } finally {
    releaseTemporaries(remainingCount);
  }
}

// Implements the policy `async()`.
function wrapAsPromise(invoker) {
  return function () {
    var receiver = this;
    var args = arguments;
    return callAsPromise(function () {
      return invoker.apply(receiver, args);
    });
  };
}

function throwArgumentCount(name, count, expected) {
  throw new BindingError("function " + name + " called with " + count + " arguments, expected " + expected);
}

function checkNumber(value, typeName) {
  if (typeof value != "number" && typeof value != "boolean")
    throw TypeError('Cannot convert "' + String(value) + '" to ' + typeName);
  return value;
}

function throwOutOfRange(value, typeName, min, max) {
  var subject = 'Passing a number "' + value + '" from JS side to C/C++ side to an argument of type "' + typeName;
  throw TypeError(subject + '", which is outside the valid range [' + min + ", " + max + "]!");
}

function checkInteger(value, typeName, min, max) {
  if (checkNumber(value, typeName) < min || value > max) throwOutOfRange(value, typeName, min, max);
  return value;
}

function checkInt64(value, isSigned) {
  var typeName = isSigned ? "int64_t" : "uint64_t";
  if (typeof value != "bigint") checkNumber(value, typeName);
  if (isSigned && (value < -Math.pow(2, 63) || value >= Math.pow(2, 63)))
    throwOutOfRange(value, typeName, "-9223372036854775808", "9223372036854775807");
  if (!isSigned && (value < 0 || value >= Math.pow(2, 64))) throwOutOfRange(value, typeName, 0, "18446744073709551615");
  return value;
}

function toUnsigned64(value) {
  if (value >= 0) return value;
  return typeof value == "bigint" ? value + BigInt(Math.pow(2, 64)) : toExactNumber(value + Math.pow(2, 64));
}
