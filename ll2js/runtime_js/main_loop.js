// emscripten_set_main_loop. It needs the Module lifecycle.

// The C function `callback` with its `signature` and `args`, and the timing: a `mode` and its `value`.
var mainLoop;
// The identity of the current run of the loop. A pause ends the run, and each `resume` starts another.
var mainLoopRun;
var mainLoopBlockers = [];
var expectedBlockerCount = 0;
var finishedBlockerCount = 0;

var MainLoop = { pause: emscripten_pause_main_loop, resume: emscripten_resume_main_loop };

function setMainLoop(callback, signature, args, fps, simulatesInfiniteLoop) {
  mainLoop = { callback: callback, signature: signature, args: args, mode: fps > 0 ? 0 : 1 };
  mainLoop.value = fps > 0 ? 1000 / fps : 1;
  instance.pauseMainLoop = emscripten_pause_main_loop;
  instance.resumeMainLoop = emscripten_resume_main_loop;
  emscripten_resume_main_loop();
  if (simulatesInfiniteLoop & 255) emscripten_unwind_to_js_event_loop();
}

function emscripten_set_main_loop(callback, fps, simulatesInfiniteLoop) {
  setMainLoop(callback, "v", [], fps, simulatesInfiniteLoop);
}

function emscripten_set_main_loop_arg(callback, userData, fps, simulatesInfiniteLoop) {
  setMainLoop(callback, "vp", [userData], fps, simulatesInfiniteLoop);
}

function emscripten_resume_main_loop() {
  if (!mainLoop) return;
  var run = (mainLoopRun = {});
  var frameCount = 0;

  function schedule(delay) {
    if (run == mainLoopRun) startTimer(iterate, delay);
  }

  function scheduleFrame(time) {
    if (mainLoop) schedule([getRemainingDelay(time, mainLoop.value), NEXT_FRAME, NEXT_TASK][mainLoop.mode]);
  }

  function iterate(time) {
    if (run != mainLoopRun) return maybeExit();
    var blocker = mainLoopBlockers.shift();
    var isSkipped = !blocker && mainLoop.mode == 1 && ++frameCount % mainLoop.value;
    if (isSkipped || (!blocker && options.preMainLoop && options.preMainLoop() === false)) return scheduleFrame(time);
    var task = blocker || mainLoop;
    // As in Emscripten, `exit` does not end a runtime whose loop is still running.
    runtimeKeepalivePush();
    invokeCallback(task.signature, task.callback, task.args, function () {
      runtimeKeepalivePop();
      if (blocker) {
        finishedBlockerCount += blocker.isCounted;
        reportBlockerStatus();
        return schedule(0);
      }
      if (options.postMainLoop) options.postMainLoop();
      scheduleFrame(time);
    });
  }

  scheduleFrame(-Infinity);
}

function emscripten_pause_main_loop() {
  mainLoopRun = null;
}

function emscripten_cancel_main_loop() {
  mainLoop = mainLoopRun = null;
}

function emscripten_set_main_loop_timing(mode, value) {
  if (!mainLoop || mode >>> 0 > 2) return 1;
  mainLoop.mode = mode;
  mainLoop.value = value;
  return 0;
}

function emscripten_get_main_loop_timing(mode, value) {
  if (mode) {{{ makeSetValue('mode', 0, 'mainLoop ? mainLoop.mode : 0', 'i32') }}};
  if (value) {{{ makeSetValue('value', 0, 'mainLoop ? mainLoop.value : 0', 'i32') }}};
}

function pushBlocker(callback, userData, isCounted) {
  mainLoopBlockers.push({ callback: callback, signature: "vp", args: [userData], isCounted: isCounted });
  reportBlockerStatus();
}

function _emscripten_push_main_loop_blocker(callback, userData) {
  pushBlocker(callback, userData, 1);
}

function _emscripten_push_uncounted_main_loop_blocker(callback, userData) {
  pushBlocker(callback, userData, 0);
}

function emscripten_set_main_loop_expected_blockers(count) {
  expectedBlockerCount = count;
  finishedBlockerCount = 0;
  reportBlockerStatus();
}

function reportBlockerStatus() {
  var progress = finishedBlockerCount ? " (" + finishedBlockerCount + "/" + expectedBlockerCount + ")" : "";
  var message = (options.statusMessage || "Please wait...") + progress;
  if (options.setStatus) options.setStatus(finishedBlockerCount < expectedBlockerCount ? message : "");
}
