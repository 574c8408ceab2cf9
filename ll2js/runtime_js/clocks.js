// Clocks, sleeping and yielding.

var startTime = Date.now();

function emscripten_get_now() {
  if (nodeFs) return process.uptime() * 1e3;
  return typeof performance == "object" ? performance.now() : Date.now() - startTime;
}

// Date.now has millisecond resolution, so the monotonic clock interpolates it for as long as the two agree.
var dateOffset = 0;

function getPreciseDate() {
  var elapsed = emscripten_get_now();
  var date = Date.now();
  if (!(dateOffset + elapsed >= date && dateOffset + elapsed < date + 2)) dateOffset = date - elapsed;
  return dateOffset + elapsed;
}

function __wasi_clock_time_get(clock, precisionLow, precisionHigh, time) {
  if (clock >>> 0 > 3) return EINVAL;
  var usage = clock > 1 && nodeFs && process.cpuUsage();
  storeInt64(time, usage ? (usage.user + usage.system) * 1e3 : (clock ? emscripten_get_now() : getPreciseDate()) * 1e6);
}

function __wasi_clock_res_get(clock, resolution) {
  if (clock >>> 0 > 3) return EINVAL;
  storeInt64(resolution, nodeFs ? 1e3 : 1e6);
}

// A page's main thread may not block, and some engines cannot.
function __ll2js_sleep(milliseconds) {
  var end = emscripten_get_now() + milliseconds;
  try {
    blockThread(milliseconds);
  } catch (error) {
    // The loop below busy-waits instead.
  }
  while (emscripten_get_now() < end) continue;
}

function blockThread(milliseconds) {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}

function __wasi_sched_yield() {}
