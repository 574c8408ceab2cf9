// --async. When an import returns a promise, the call into C is suspended until it settles.

var callDepth = 0;
var suspendedCall;
// The promise of the result of the call that was suspended last.
var suspendedResult;
// The highest stack pointer that `stackRestore` was given while the current call was suspended.
var deferredStack = 0;
var queueLength = 0;
var queueTail;

function isPromise(value) {
  return value && typeof value.then == "function";
}

// Returns an import's `result`, or starts to suspend if it is a promise. `type` is its signature letter.
function suspendIfPromise(result, type) {
  if (!isPromise(result)) return result;
#if THREADS
  if (runningThread) return suspendThread(result, type), 0;
#endif
  if (suspendedCall)
    throw Error("another call is already suspended: await it, or call both through ccall with { async: true }");
  if (callDepth != 1) throw Error("C code cannot wait for a promise in a constructor, or under a JavaScript callback");
#if THREADS
  suspendMainThread(result, type);
#else
  suspendCall(result, type);
#endif
  return 0;
}

function suspendCall(promise, type) {
  suspendedCall = { promise: promise, type: type, stack: stackSave() };
  startSuspension();
}

// Makes a call into C. Returns its result, or a promise of it if it suspends.
function callSuspendable(call, type) {
  {{{ SAVE_CALL_STATE }}};
  var other = suspendedCall;
  var frames = [];

  function enter(action) {
    callDepth++;
    try {
      return action();
    } catch (error) {
      suspendedCall = other;
      throw recoverFromError(error, {{{ CALL_STATE }}});
    } finally {
      callDepth--;
    }
  }

  function resume() {
    resumeFrames(frames);
    if (!isSuspending()) return checkUnwinding(readSlot(type, 0));
  }

  var result = enter(call);
  if (!isSuspending()) return result;
  deferredStack = 0;
  return (suspendedResult = new Promise(function wait(resolve, reject) {
    var awaited = suspendedCall;
    finishSuspension(frames);
    // Calls made during the suspension must not overwrite the suspended frames.
    stackRestore(awaited.stack);

    function fail(error, stackPointer) {
      suspendedCall = null;
      stack = stackPointer || Math.max(stack, deferredStack);
      reject(recoverFromError(error, {{{ CALL_STATE }}}));
    }

    Promise.resolve(awaited.promise).then(function (value) {
      try {
        // The frames would grow into a block that was allocated below them. It stays allocated, and the call fails.
        if (stackSave() < awaited.stack)
          return fail(Error("a suspended call cannot resume above a later stackAlloc: use _malloc"), stackSave());
        suspendedCall = null;
        setAwaitedResult(awaited.type, value);
        {{{ makeSetValue(abi('STACK_POINTER'), 0, 'awaited.stack', 'i32') }}};
        result = enter(resume);
        if (isSuspending()) return wait(resolve, reject);
        stackRestore(Math.max(stack, deferredStack));
        resolve(result);
      } catch (error) {
        fail(error);
      }
    }, fail);
  }));
}

// There is one C stack, so calls that may suspend are serialized.
function enqueueCall(call) {
  function done() {
    queueLength--;
  }
  var result = queueLength++ || callDepth ? Promise.resolve(queueTail).then(call) : callAsPromise(call);
  queueTail = result.then(done, done);
  return result;
}

function emscripten_sleep(milliseconds) {
#if SETTING_EXIT_RUNTIME
  assert(!runtimeExited, "Asyncify cannot be done during or after the runtime exits");
#endif
  return new Promise(function (resolve) {
    setTimeout(resolve, milliseconds);
  });
}
