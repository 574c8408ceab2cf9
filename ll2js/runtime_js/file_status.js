// The status of files and file systems, and file times.
//
// A time is `[seconds, nanoseconds]`, with the nanoseconds never negative, because one number cannot hold both.
// When a time is set, its nanoseconds may be UTIME_NOW or UTIME_OMIT. A host file's status has BigInt fields.

var lastMilliseconds;
var lastFileTime;

// Times are never modified in place, so the calls within one millisecond share a result.
function getCurrentFileTime() {
  var now = Date.now();
  return now == lastMilliseconds ? lastFileTime : (lastFileTime = toFileTime((lastMilliseconds = now)));
}

function toFileTime(milliseconds) {
  var seconds = Math.floor(milliseconds / 1e3);
  return [seconds, Math.floor((milliseconds - seconds * 1e3) * 1e6)];
}

function toMilliseconds(time) {
  return time[0] * 1e3 + Math.floor(time[1] / 1e6);
}

function normalizeTime(seconds, nanoseconds) {
  var carry = Math.floor(nanoseconds / 1e9);
  return [seconds + carry, nanoseconds - carry * 1e9];
}

// The access, modification and change times. Pipes and the factory's streams have none.
function getFileTimes(status) {
  return (
    status.times ||
    [status.atimeNs, status.mtimeNs, status.ctimeNs].map(function (time) {
      return time ? normalizeTime(Number(time / BigInt(1e9)), Number(time % BigInt(1e9))) : [0, 0];
    })
  );
}

// The low word of `seconds` * 1e9. Multiples of 2^23 seconds do not affect it, and the rest is exact in a double.
function getLowNanoseconds(seconds) {
  return ((seconds % 8388608) * 1e9) | 0;
}

// The two low bits of `flags` choose between the nanoseconds in `low` and `high`, the current time and the old one.
function fromWasiTime(flags, low, high) {
  if (!(flags & 1)) return [0, flags & 2 ? UTIME_NOW : UTIME_OMIT];
  var seconds = Math.floor(wordsToNumber(low, high) / 1e9);
  return normalizeTime(seconds, (low - getLowNanoseconds(seconds)) | 0);
}

function storeWasiTime(address, time) {
  var low = (getLowNanoseconds(time[0]) + time[1]) >>> 0;
  var high = Math.round((time[0] * 1e9 + time[1] - low) / 4294967296);
  {{{ makeSetValue('address', 0, 'low', 'i32') }}};
  {{{ makeSetValue('address', 4, 'high', 'i32') }}};
}

function readInt64(address) {
  return wordsToNumber({{{ makeGetValue('address', 0, 'i32') }}}, {{{ makeGetValue('address', 4, 'i32') }}});
}

// Stores numbers or BigInts as consecutive 64-bit integers at the aligned `address`. An undefined one is 0.
function storeInt64Array(address, values) {
  for (var i = 0, words = HEAP32, index = address >> 2; i < values.length; i++) {
    var value = values[i] || 0;
    var isWord = typeof value == "number" && value >>> 0 == value;
    words[index++] = isWord ? value : getLowWord(value);
    words[index++] = isWord ? 0 : getHighWord(value);
  }
}

function readTimespecs(address) {
  return [address, address + 16].map(function (time) {
    return [readInt64(time), readInt64(time + 8)];
  });
}

function toHostTimespecs(times) {
  return BigInt64Array.from(times[0].concat(times[1]), BigInt);
}

// Replaces UTIME_NOW and UTIME_OMIT in the access and modification `times` of the file that has `status`.
function resolveTimes(times, status) {
  return times.map(function (time, i) {
    return time[1] == UTIME_NOW ? getCurrentFileTime() : time[1] == UTIME_OMIT ? getFileTimes(status)[i] : time;
  });
}

function setNodeTimes(node, times) {
  node.times = resolveTimes(times, node);
  markChanged(node);
}

// Node takes seconds as a double, so only microseconds are exact: half of one is added against rounding down. It
// replaces a negative number with the current time, but not a numeric string.
function setTimesThroughNode(setTimes, target, times, status) {
  var seconds = resolveTimes(times, status).map(function (time) {
    return "" + (time[0] + (Math.floor(time[1] / 1e3) + (time[1] < 1e3 ? 0 : 0.5)) / 1e6);
  });
  setTimes(target, seconds[0], seconds[1]);
}

function setFileTimes(fd, times) {
  var file = getModifiableFile(fd);
  var status = getPreciseStatus(file);
  if (!isHostSystem(file.system)) (file.system.setTimes || throwErrno("EINVAL"))(status, times);
  else if (hasLinuxLibc()) callHost("futimens", "iip", [file.handle, toHostTimespecs(times)]);
  else setTimesThroughNode(file.system.futimesSync, file.handle, times, status);
}

var __ll2js_fd_set_times = wrapSystemCall(function (fd, times) {
  setFileTimes(fd, readTimespecs(times));
});

var __wasi_fd_filestat_set_times = wrapSystemCall(function (fd, accessLow, accessHigh, changeLow, changeHigh, flags) {
  setFileTimes(fd, [fromWasiTime(flags, accessLow, accessHigh), fromWasiTime(flags >> 2, changeLow, changeHigh)]);
});

// Returns the WASI `filetype` for the type bits of `mode`.
function toWasiFileType(mode) {
  return "0020301040706".charCodeAt(Number(mode) >> 12) & 7;
}

var preciseStatusSettings = { bigint: true };

function getPreciseStatus(file) {
  return file.system.fstatSync(file.handle, preciseStatusSettings);
}

function getBlockSize(status) {
  return Number(status.blksize || 4096);
}

function getBlockCount(status) {
  return status.blocks == null ? Math.ceil((status.size || 0) / 512) : Number(status.blocks);
}

function storeFileStatus(address, status) {
  storeInt64Array(address, [status.dev, status.ino, toWasiFileType(status.mode), status.nlink, status.size]);
  getFileTimes(status).forEach(function (time, i) {
    storeWasiTime(address + 40 + 8 * i, time);
  });
}

// `struct host_stat` has twenty 64-bit fields.
function storeStatus(address, status) {
#if FILES
  if (status.data) return storeNodeStatus(address, status);
#endif
  var times = getFileTimes(status);
  storeInt64Array(address, [
    status.dev, status.ino, toWasiFileType(status.mode), status.nlink, status.size, 0, 0, 0,
    status.mode, status.uid, status.gid, status.rdev, getBlockSize(status), getBlockCount(status),
    times[0][0], times[0][1], times[1][0], times[1][1], times[2][0], times[2][1]
  ]);
}

#if FILES
// An in-memory node has numbers, and only its times and its size can exceed a word.
function storeNodeStatus(address, node) {
  var words = HEAP32;
  var index = address >> 2;
  __ll2js_fill(address, 0, 160);
  words[index] = node.dev;
  words[index + 2] = node.ino;
  words[index + 4] = toWasiFileType(node.mode);
  words[index + 6] = node.nlink;
  words[index + 8] = node.size;
  if (node.size > 0xffffffff) words[index + 9] = node.size / 4294967296;
  words[index + 16] = node.mode;
  words[index + 18] = node.uid;
  words[index + 20] = node.gid;
  words[index + 22] = node.rdev || 0;
  words[index + 24] = getBlockSize(node);
  words[index + 26] = getBlockCount(node);
  for (var i = 0; i < 3; i++, index += 4) {
    var time = node.times[i];
    var seconds = time[0];
    words[index + 28] = seconds;
    if (seconds != (seconds & 0x7fffffff)) words[index + 29] = Math.floor(seconds / 4294967296);
    words[index + 30] = time[1];
  }
}
#endif

var __ll2js_fd_stat = wrapSystemCall(function (fd, result) {
  storeStatus(result, getPreciseStatus(getOpenFile(fd)));
});

var __wasi_fd_filestat_get = wrapSystemCall(function (fd, result) {
  storeFileStatus(result, getPreciseStatus(getOpenFile(fd)));
});

function storeFileSystemStatus(address, system, path, isReadOnly) {
  var status = system.statfsSync(path);
  isReadOnly = isReadOnly || wrapSystemCall(system.accessSync)(path, 2) == EROFS;
  var sizes = [status.bsize, status.frsize, status.blocks, status.bfree, status.bavail, status.files, status.ffree];
  storeInt64Array(address, [status.type].concat(sizes, +isReadOnly));
}

var __ll2js_fd_statfs = wrapSystemCall(function (fd, result) {
  var file = getOpenFile(fd);
  var system = file.system;
  var path = isHostSystem(system) ? "/proc/self/fd/" + file.handle : { node: rootNode };
#if EMSCRIPTEN
  if (!isHostSystem(system)) system = memoryFileSystem;
#endif
  if (!system.statfsSync || (isHostSystem(system) && !system.existsSync(path))) throwErrno("ENOSYS");
  storeFileSystemStatus(result, system, path, file.isReadOnly);
});
