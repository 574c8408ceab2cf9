// WASI's `poll_oneoff`. It does not by itself link the descriptor table, since programs also use it to sleep.

// Waits for a descriptor, or until the earliest clock expires.
function __wasi_poll_oneoff(subscriptions, events, count, countPointer) {
  for (var earliest, delay = Infinity, entries = [], address = subscriptions; count--; address += 48) {
    // Type 1 waits for POLLIN, which is 1, and type 2 for POLLOUT, which is 4.
    var type = {{{ makeGetValue('address', 8, 'u8') }}};
    var id = {{{ makeGetValue('address', 16, 'i32') }}};
    if (type) entries.push({ subscription: address, fd: id, events: type * type, revents: 1 });
    else {
      var wait = {{{ makeGetValue('address', 24, 'i53') }}} / 1e6;
      if ({{{ makeGetValue('address', 40, 'u8') }}} & 1) wait -= id ? emscripten_get_now() : getPreciseDate();
      if (wait < delay) {
        delay = wait;
        earliest = address;
      }
    }
  }
  if (!entries.length && !earliest) return EINVAL;
  if (!entries.length) __ll2js_sleep(delay);
#if DESCRIPTORS
  else {
    var error = pollUntilReady(entries, emscripten_get_now() + delay);
    if (error) return error;
  }
#endif
  var ready = entries.filter(function (entry) {
    return entry.revents;
  });
  if (!ready.length) ready.push({ subscription: earliest });
  ready.forEach(function (entry, i) {
    var event = new Uint8Array(32);
    event.set(HEAPU8.subarray(entry.subscription, entry.subscription + 8));
    event[8] = entry.revents & POLLNVAL ? EBADF : 0;
    event[10] = HEAPU8[entry.subscription + 8];
    event[24] = entry.revents & POLLHUP ? 1 : 0;
    HEAPU8.set(event, events + 32 * i);
  });
  {{{ makeSetValue('countPointer', 0, 'ready.length', 'i32') }}};
}

function pollUntilReady(entries, deadline) {
  return wrapSystemCall(function () {
    do var remaining = Math.max(0, deadline - emscripten_get_now());
    while (!pollDescriptors(entries, remaining) && remaining);
  })();
}
