// Timers that call C: <emscripten/eventloop.h>, and animation frames. They need the Module lifecycle.

// These stand for a delay in milliseconds.
var NEXT_TASK = -1;
var NEXT_FRAME = -2;

var pendingTimers = {};
var lastTimerId = 0;

// Calls `task` with the time after `delay`, and keeps the runtime alive until then. Returns the timer's ID, which is
// `id` if that is given.
function startTimer(task, delay, id) {
  id = id || ++lastTimerId;
  var timer = (pendingTimers[id] = {});
  function fire() {
    if (pendingTimers[id] != timer) return;
    stopTimer(id);
    if (!ABORT && !runtimeExited) task(emscripten_get_now());
  }
  runtimeKeepalivePush();
  if (delay == NEXT_FRAME && typeof requestAnimationFrame == "function") requestAnimationFrame(fire);
  else if (delay == NEXT_TASK && typeof setImmediate == "function") setImmediate(fire);
  else if (delay == NEXT_TASK && typeof MessageChannel == "function") {
    // Browsers delay nested timeouts by 4 ms.
    var channel = new MessageChannel();
    channel.port1.onmessage = function () {
      channel.port1.close();
      fire();
    };
    channel.port2.postMessage(0);
  } else timer.timeout = setTimeout(fire, delay == NEXT_FRAME ? 1000 / 60 : Math.max(delay, 0));
  return id;
}

function stopTimer(id) {
  var timer = pendingTimers[id];
  if (!timer) return;
  delete pendingTimers[id];
  runtimeKeepalivePop();
  if (timer.timeout && typeof clearTimeout == "function") clearTimeout(timer.timeout);
}

// Calls the C function `pointer` for an event. When it has returned or exited, which is later if it suspends, passes
// its result to `finish`. Then exits if nothing keeps the runtime alive.
function invokeCallback(signature, pointer, args, finish) {
  function complete(result) {
    callUserCallback(function () {
      if (finish) finish(result);
    });
  }
  function handleError(error) {
    handleException(error);
    complete();
  }
  if (ABORT || runtimeExited) return;
  try {
    var result = dynCall(signature, pointer, args);
  } catch (error) {
    return handleError(error);
  }
#if ASYNC
  if (isPromise(result)) return result.then(complete, handleError);
#endif
  complete(result);
}

function scheduleCallback(callback, userData, delay) {
  return startTimer(function () {
    invokeCallback("vp", callback, [userData]);
  }, delay);
}

// Calls `callback` after `delay`, and again for as long as it returns true. `getDelay` maps the time of a call to the
// delay before the next.
function repeatCallback(signature, callback, userData, delay, getDelay) {
  startTimer(function (time) {
    invokeCallback(signature, callback, signature == "ip" ? [userData] : [time, userData], function (result) {
      if (result & 255) repeatCallback(signature, callback, userData, getDelay ? getDelay(time) : delay, getDelay);
    });
  }, delay);
}

function getRemainingDelay(startTime, period) {
  return Math.max(0, startTime + period - emscripten_get_now());
}

function safeSetTimeout(callback, milliseconds) {
  runtimeKeepalivePush();
  return setTimeout(function () {
    runtimeKeepalivePop();
    callUserCallback(callback);
  }, milliseconds);
}

function emscripten_async_call(callback, userData, milliseconds) {
  scheduleCallback(callback, userData, milliseconds < 0 ? NEXT_FRAME : milliseconds);
}

function emscripten_set_timeout(callback, milliseconds, userData) {
  return scheduleCallback(callback, userData, Math.max(milliseconds, 0));
}

function emscripten_set_immediate(callback, userData) {
  return scheduleCallback(callback, userData, NEXT_TASK);
}

function emscripten_set_interval(callback, milliseconds, userData) {
  function tick() {
    startTimer(tick, milliseconds, id);
    invokeCallback("vp", callback, [userData]);
  }
  var id = startTimer(tick, (milliseconds = Math.max(milliseconds, 0)));
  return id;
}

function emscripten_request_animation_frame(callback, userData) {
  return startTimer(function (time) {
    invokeCallback("idp", callback, [time, userData]);
  }, NEXT_FRAME);
}

var emscripten_clear_timeout = stopTimer;
var emscripten_clear_interval = stopTimer;
var emscripten_clear_immediate = stopTimer;
var emscripten_cancel_animation_frame = stopTimer;

function emscripten_set_timeout_loop(callback, milliseconds, userData) {
  repeatCallback("idp", callback, userData, 0, function (time) {
    return getRemainingDelay(time, milliseconds);
  });
}

function emscripten_set_immediate_loop(callback, userData) {
  repeatCallback("ip", callback, userData, NEXT_TASK);
}

function emscripten_request_animation_frame_loop(callback, userData) {
  repeatCallback("idp", callback, userData, NEXT_FRAME);
}
