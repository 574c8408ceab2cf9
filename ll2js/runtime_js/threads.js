// The runtime's part of threads: their frames and stacks. The scheduler is in sysroot/c/threads/scheduler.c.

// The record of each thread but the main one, by the address of its descriptor.
var threadRecords;
var runningThread;
var deadlockReport = "";

function __ll2js_get_thread_stack_size(isReduced) {
  return THREAD_STACK_SIZES[isReduced];
}

// Exports are wrapped when the first thread is created, unless Embind is about to keep references to them.
function __ll2js_initialize_threads() {
  if (HAS_BINDINGS) wrapThreadedExports();
}

function wrapThreadedExports() {
  if (threadRecords) return;
  threadRecords = {};
  for (var key in compiled) compiled[key] = wrapThreadedExport(compiled[key], THREAD_EXPORT_KINDS[key]);
}

function __ll2js_register_thread(address) {
  wrapThreadedExports();
#if EMSCRIPTEN
  scheduleBackgroundTurn(0, true);
#endif
  // `frames` is unset until the thread starts. `pinCount` counts the calls on its stack that cannot unwind.
  threadRecords[address] = { address: address, frames: null, stack: 0, stackLimit: 0, pinCount: 0, awaited: null };
}

// A call from JavaScript first gives the other threads a turn, unless it is one of the runtime's own. If it comes from
// a callback of a thread, that thread cannot unwind until it returns. linker/threads.py defines `kind`.
function wrapThreadedExport(target, kind) {
  if (kind > 1) return target;
  return function () {
    var thread = runningThread;
    if (!thread) {
      if (!kind) resumeThreads();
#if EMSCRIPTEN
      if (!kind && hasBackgroundThreads) scheduleBackgroundTurn(0, true);
#endif
      return target.apply(null, arguments);
    }
    var pinCount = thread.pinCount++;
    try {
      return target.apply(null, arguments);
    } finally {
      thread.pinCount = pinCount;
    }
  };
}

// Returns the milliseconds after which a thread may be ready again.
function resumeThreads() {
#if ASYNC
  // If the main thread is suspended in the scheduler, the others may change what it waits for.
  if (notifyThreadEvent && !suspendedCall.runsThreads) notifyThreadEvent();
#endif
  return RESUME_THREADS();
}

#if EMSCRIPTEN
// Emscripten's threads also run between calls. As there, they keep Node running only while the runtime is kept alive.
var hasBackgroundThreads;
var backgroundTimer;
var isBackgroundTurnDue;

function scheduleBackgroundTurn(milliseconds, keepsHostRunning) {
  hasBackgroundThreads = typeof setTimeout == "function";
  if (!hasBackgroundThreads || isBackgroundTurnDue || milliseconds == Infinity) return;
  if (backgroundTimer) clearTimeout(backgroundTimer);
  isBackgroundTurnDue = !milliseconds;
  backgroundTimer = setTimeout(runBackgroundTurn, Math.min(milliseconds, 0x7fffffff));
  if (!keepsHostRunning && backgroundTimer.unref) backgroundTimer.unref();
}

function runBackgroundTurn() {
  backgroundTimer = isBackgroundTurnDue = false;
  if (isDisposed) return;
  callUserCallback(function () {
    // A timer takes a millisecond or more, so threads that stay ready get several turns in one.
    for (var delay, end = Date.now() + 8; !(delay = resumeThreads()) && Date.now() < end; ) continue;
    scheduleBackgroundTurn(delay, runtimeKeepaliveCounter);
  });
}
#endif

function __ll2js_pin_thread(change) {
  if (runningThread) runningThread.pinCount += change;
}

function __ll2js_suspend_thread() {
  if (!runningThread.pinCount) startSuspension();
}

// Runs a thread until it ends or suspends. Returns whether it awaits a promise.
function __ll2js_run_thread(address, stackTop, stackSize) {
  var host = runningThread;
  var thread = (runningThread = threadRecords[address]);
  var stack = stackSave();
  var stackLimit = {{{ makeGetValue(abi('STACK_LIMIT'), 0, 'i32') }}};
  try {
    continueThread(thread, stackTop, stackSize);
  } catch (error) {
    leaveThread(host, stack, stackLimit);
    delete threadRecords[address];
    savedFrames = [];
    ABANDON_THREAD(host && host.address);
    throw error;
  }
  leaveThread(host, stack, stackLimit);
  if (!thread.frames.length) delete threadRecords[address];
  return !!thread.awaited;
}

function continueThread(thread, stackTop, stackSize) {
  {{{ makeSetValue(abi('STACK_LIMIT'), 0, 'thread.stackLimit || stackTop - stackSize', 'i32') }}};
  {{{ makeSetValue(abi('STACK_POINTER'), 0, 'thread.stack || stackTop', 'i32') }}};
  if (thread.frames) {
#if ASYNC
    var awaited = thread.awaited;
    thread.awaited = null;
    if (awaited && awaited.isRejected) throw awaited.value;
    if (awaited) setAwaitedResult(awaited.type, awaited.value);
#endif
    resumeFrames(thread.frames);
  } else {
    thread.frames = [];
    START_THREAD();
  }
  if ({{{ makeGetValue(abi('UNWINDING'), 0, 'i32') }}} == {{{ abi('JUMP') }}})
    trap("longjmp left the start routine of a thread");
  thread.stack = stackSave();
  thread.stackLimit = {{{ makeGetValue(abi('STACK_LIMIT'), 0, 'i32') }}};
  finishSuspension(thread.frames);
  // Saved frames are on no stack, so nothing else would end an infinite recursion that keeps suspending.
  if (thread.frames.length > stackSize / 8) __ll2js_trap({{{ abi('TRAP_STACK') }}});
}

function leaveThread(host, stack, stackLimit) {
  runningThread = host;
  {{{ makeSetValue(abi('UNWINDING'), 0, 0, 'i32') }}};
  {{{ makeSetValue(abi('STACK_POINTER'), 0, 'stack', 'i32') }}};
  {{{ makeSetValue(abi('STACK_LIMIT'), 0, 'stackLimit', 'i32') }}};
}

// By `enum wait_reason`.
var WAIT_DESCRIPTIONS =
  "thread # to end,the mutex@,the read-write lock@,a stream,the condition variable@,the barrier@,the semaphore@," +
  "the initializer whose guard is@,the futex or atomic@,a descriptor,a signal,a signal,the other threads to end," +
  "a promise that this call cannot await";

// A negative `reason` means that the thread is ready, but is below the current one on the engine's stack.
function __ll2js_describe_wait(id, name, reason, address, ownerId) {
  var label = id == 1 ? "main" : UTF8ToString(name);
  deadlockReport += "\n  thread " + id + (label && " (" + label + ")");
  if (reason < 0) deadlockReport += " cannot run until another thread leaves a callback or a failure handler";
  else {
    deadlockReport += " waits for " + WAIT_DESCRIPTIONS.split(",")[reason].replace("#", ownerId);
    deadlockReport = deadlockReport.replace(/@$/, " at 0x" + address.toString(16));
    if (reason && ownerId) deadlockReport += ", which thread " + ownerId + " holds";
  }
}

function __ll2js_trap_deadlock() {
  var report = deadlockReport;
  deadlockReport = "";
  trap("deadlock:" + report);
}

// While the main thread is suspended, this is called when the promise of another thread has settled.
var notifyThreadEvent;

// Suspends the running thread, which is not the main one, until `promise` settles.
function suspendThread(promise, type) {
  var thread = runningThread;
  if (thread.pinCount) throw Error("C code cannot wait for a promise under a JavaScript callback");
  var awaited = (thread.awaited = { type: type });
  function settle(value) {
    awaited.value = value;
    if (isDisposed) return;
    WAKE_THREAD(thread.address);
    if (notifyThreadEvent) notifyThreadEvent();
  }
  Promise.resolve(promise).then(settle, function (error) {
    awaited.isRejected = true;
    settle(error);
  });
  __ll2js_suspend_thread();
}

#if ASYNC
// Suspends the main thread, in the scheduler, until the promise of another settles or `milliseconds` have passed.
// Returns 0 if it cannot suspend.
function __ll2js_await_threads(milliseconds) {
  if (runningThread || suspendedCall || callDepth != 1) return 0;
  var promise = new Promise(function (resolve) {
    var timer = milliseconds < 0x7fffffff && setTimeout(finish, milliseconds);
    function finish() {
      if (timer) clearTimeout(timer);
      if (notifyThreadEvent == finish) notifyThreadEvent = null;
      resolve(1);
    }
    notifyThreadEvent = finish;
  });
  suspendCall(promise, "i");
}
#else
function __ll2js_await_threads() {}
#endif

// Suspends the main thread until `promise` settles, and runs the other threads meanwhile.
function suspendMainThread(promise, type) {
  var delay = RESUME_THREADS();
  var timer;
  function schedule(milliseconds) {
    clearTimeout(timer);
    if (milliseconds < Infinity) timer = setTimeout(notifyThreadEvent, Math.min(milliseconds, 0x7fffffff));
  }
  var outcome = new Promise(function (resolve, reject) {
    function finish(settle, value) {
      if (notifyThreadEvent == runThreads) {
        schedule(Infinity);
        notifyThreadEvent = null;
      }
      settle(value);
    }
    function runThreads() {
      try {
        schedule(RESUME_THREADS());
      } catch (error) {
        finish(reject, error);
      }
    }
    notifyThreadEvent = runThreads;
    schedule(delay);
    Promise.resolve(promise).then(finish.bind(null, resolve), finish.bind(null, reject));
  });
  suspendCall(outcome, type);
  suspendedCall.runsThreads = true;
}
