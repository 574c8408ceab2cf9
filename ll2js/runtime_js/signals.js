// Signal handling on the program's thread. shell_signals.js has that of the main thread, and describes `signalState`.
// Only a program that Node started has that state, so an instance never changes its host's signal handling.

#if PROGRAM
var signalState = nodeFs && (getNodeModule("worker_threads").workerData || {}).signalState;
#else
var signalState = null;
#endif

// This excludes faults, SIGKILL and SIGSTOP, SIGPIPE, which the C library raises, and the signals of job control
// that restart the terminal access which caused them.
var externalSignals = [1, 2, 3, 6, 10, 12, 14, 15, 17, 18, 20, 23, 24, 26, 28].reduce(function (mask, signal) {
  return mask | (1 << signal);
}, 0);

function postToMainThread(request) {
  getNodeModule("worker_threads").parentPort.postMessage(request);
}

function __ll2js_watch_signals(caught, ignored) {
  if (!signalState) return 0;
  // The new mask is added before the old one is removed, so a signal never has its default action in between.
  Atomics.or(signalState, 1, caught);
  Atomics.store(signalState, 2, ignored);
  Atomics.store(signalState, 1, caught);
  var watched = Atomics.load(signalState, 3);
  var missing = (caught | ignored) & externalSignals & ~watched;
  if (missing) {
    postToMainThread({ signals: missing });
    Atomics.wait(signalState, 3, watched);
  }
  return !!(caught & externalSignals);
}

function __ll2js_take_signals() {
  return Atomics.exchange(signalState, 0, 0);
}

function __ll2js_set_watchdog(milliseconds) {
  if (!signalState) return;
  var serial = Atomics.add(signalState, 4, 1) + 1;
  if (milliseconds < 0x7fffffff) postToMainThread({ serial: serial, delay: Math.ceil(milliseconds) });
}

function __ll2js_send_signal(pid, signal) {
  if (!nodeFs) return EPERM;
  try {
    process.kill(pid, signal > 0 && signal < 32 ? getSignalName(signal) : signal);
  } catch (error) {
    return error.code == "ESRCH" ? ESRCH : error.code == "EPERM" ? EPERM : EINVAL;
  }
}
