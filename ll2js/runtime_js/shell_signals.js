// Signal handling on the main thread, for a program that runs in a worker thread.
//
// The threads share an Int32Array of five words. In a mask, bit N stands for Linux's signal N.
//   0 arrived: set by the main thread, cleared by the program
//   1 caught, 2 ignored: the program's dispositions
//   3 watched: the signals that the main thread has a listener for
//   4 the serial number of the current watchdog timer

// Linux's signals from 1. Their numbers differ on other systems.
var signalNames = (
  "HUP INT QUIT ILL TRAP ABRT BUS FPE KILL USR1 SEGV USR2 PIPE ALRM TERM STKFLT CHLD CONT STOP TSTP TTIN TTOU URG " +
  "XCPU XFSZ VTALRM PROF WINCH IO PWR SYS"
).split(" ");

function getSignalName(signal) {
  return "SIG" + signalNames[signal - 1];
}

function receiveSignals(worker, state) {
  var watchdog, interruptTime;

  function watchSignal(signal) {
    var name = getSignalName(signal);
    var bit = 1 << signal;
    process.on(name, function listener() {
      if (Atomics.load(state, 2) & bit) return;
      var isRepeated = Atomics.load(state, 0) & bit;
      if (signal == 2 && !isRepeated) interruptTime = Date.now();
      // A second Ctrl-C ends a program that has not reached a delivery point for a second.
      var isUnresponsive = signal == 2 && Date.now() - interruptTime > 1000;
      if (Atomics.load(state, 1) & bit && !isUnresponsive) return Atomics.or(state, 0, bit);
      process.off(name, listener);
      process.kill(process.pid, name);
      process.on(name, listener);
    });
  }

  worker.on("message", function (request) {
    if (request.signals) {
      for (var signal = 1; signal < 32; signal++) if ((request.signals >> signal) & 1) watchSignal(signal);
      Atomics.or(state, 3, request.signals);
      Atomics.notify(state, 3);
    } else {
      clearTimeout(watchdog);
      watchdog = setTimeout(function () {
        var hasDefaultAction = !(((Atomics.load(state, 1) | Atomics.load(state, 2)) >> 14) & 1);
        if (hasDefaultAction && Atomics.load(state, 4) == request.serial) process.kill(process.pid, "SIGALRM");
      }, request.delay);
    }
  });
}
