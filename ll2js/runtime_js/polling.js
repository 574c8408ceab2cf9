// Waiting for descriptors to become ready. Events are Linux's POLL* bits.

// Sets `revents` in each `{ fd, events }` entry, and returns how many are not 0. It waits for up to `timeout`
// milliseconds, and may return 0 sooner. It fails with EDEADLK if nothing could end an infinite wait.
function pollDescriptors(entries, timeout) {
  var hostEntries = entries.filter(function (entry) {
    var file = descriptors[entry.fd];
    entry.revents = 0;
    if (!file || !file.rights) entry.revents = entry.fd < 0 ? 0 : POLLNVAL;
    else if (isHostSystem(file.system) && !isSeekable(file)) return true;
    else if (!file.system.getPollEvents) entry.revents = entry.events & (POLL_READABLE | POLL_WRITABLE);
    else entry.revents = file.system.getPollEvents(file.handle) & (entry.events | POLLERR | POLLHUP);
  });
  if (countReadyEntries(entries)) timeout = 0;
  if (hostEntries.length) pollHostStreams(hostEntries, timeout);
  else if (timeout == Infinity) throwErrno("EDEADLK");
  else if (timeout > 0) __ll2js_sleep(timeout);
  return countReadyEntries(entries);
}

function countReadyEntries(entries) {
  return entries.filter(function (entry) {
    return entry.revents;
  }).length;
}

function pollHostStreams(entries, timeout) {
  var records = new Int32Array(2 * entries.length);
  var requestedEvents = 0;
  entries.forEach(function (entry, i) {
    records.set([descriptors[entry.fd].handle, entry.events & 0xffff], 2 * i);
    requestedEvents |= entry.events;
  });
  // Rust's start-up code polls for no events, only to check that the standard descriptors are open.
  if (!requestedEvents && !timeout && !loadHostLibc()) return;
  try {
    callHost("poll", "ipli", [records, BigInt(entries.length), Math.min(Math.ceil(timeout), 0x7fffffff)]);
  } catch (error) {
    if (error.code != "EINTR") throw error;
  }
  entries.forEach(function (entry, i) {
    entry.revents = records[2 * i + 1] >>> 16;
  });
}

var __ll2js_poll = wrapSystemCall(function (pointer, count, timeout, result) {
  if (count >>> 0 > descriptorLimit) throwErrno("EINVAL");
  for (var entries = [], address = pointer; entries.length < count; address += 8)
    entries.push({ fd: {{{ makeGetValue('address', 0, 'i32') }}}, events: {{{ makeGetValue('address', 4, 'u16') }}} });
  var readyCount = pollDescriptors(entries, timeout);
  entries.forEach(function (entry, i) {
    {{{ makeSetValue('pointer', '8 * i + 6', 'entry.revents', 'i16') }}};
  });
  {{{ makeSetValue('result', 0, 'readyCount', 'i32') }}};
});
