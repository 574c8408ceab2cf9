// The calls on a descriptor that change its flags, or the size, mode or owner of its file.

function getModifiableFile(fd) {
  return getOpenFile(fd).isReadOnly ? throwErrno("EROFS") : getAccessibleFile(fd);
}

// Calls `method` of the file's system. Streams and pipes lack most methods, which fails with EINVAL.
function applyToFile(file, method, a, b) {
  (file.system[method] || throwErrno("EINVAL"))(file.handle, a, b);
}

var __wasi_fd_datasync = wrapSystemCall(function (fd) {
  applyToFile(getAccessibleFile(fd), "fsyncSync");
});

function __wasi_fd_sync(fd) {
#if IDBFS && SETTING_ASYNCIFY
  // The program is suspended until the file's mount has been stored.
  var mount = descriptors[fd] && descriptors[fd].handle.mount;
  if (mount && mount.type.syncfs)
    return new Promise(function (resolve) {
      mount.type.syncfs(mount, false, function (error) {
        resolve(error ? EIO : 0);
      });
    });
#endif
  return __wasi_fd_datasync(fd);
}

// Advice may be ignored.
var __wasi_fd_advise = wrapSystemCall(function (fd) {
  if (getFileType(getAccessibleFile(fd)) == FIFO) throwErrno("ESPIPE");
});

function truncateFile(file, size) {
  if (size < 0 || !(file.rights & MAY_WRITE)) throwErrno("EINVAL");
  applyToFile(file, "ftruncateSync", size);
#if MAPPINGS
  reloadMappedRange(file, size, Infinity);
#endif
}

var __wasi_fd_filestat_set_size = wrapSystemCall(function (fd, low, high) {
  truncateFile(getAccessibleFile(fd), wordsToNumber(low, high));
});

// `mode` is that of Linux's fallocate.
function allocateFileRange(fd, mode, offset, length) {
  var file = getOpenFile(fd);
  if (offset < 0 || length <= 0) throwErrno("EINVAL");
  if (!(file.rights & MAY_WRITE)) throwErrno("EBADF");
  if (getFileType(file) != REGULAR_FILE) throwErrno(getFileType(file) == FIFO ? "ESPIPE" : "ENODEV");
  var size = getFileStatus(file).size;
  var end = offset + length;
  if (isHostSystem(file.system) && hasLinuxLibc()) {
    var range = [BigInt(offset), BigInt(length)];
    if (mode) return callHost("fallocate", "iiill", [file.handle, mode].concat(range));
    var errno = callHost("posix_fallocate", "iill", [file.handle].concat(range));
    if (errno) throwHostErrno(errno);
  } else if (mode) throwErrno("ENOTSUP");
  else if (!isHostSystem(file.system)) truncateFile(file, Math.max(size, end));
  // Truncation would leave a hole, and reserve nothing.
  else
    for (var zeros = new Uint8Array(65536); size < end; )
      size += transfer(file, MAY_WRITE, zeros, 0, Math.min(zeros.length, end - size), size);
}

var __ll2js_fd_allocate = wrapSystemCall(function (fd, mode, low, high, lengthLow, lengthHigh) {
  allocateFileRange(fd, mode, wordsToNumber(low, high), wordsToNumber(lengthLow, lengthHigh));
});

function __wasi_fd_allocate(fd, low, high, lengthLow, lengthHigh) {
  return __ll2js_fd_allocate(fd, 0, low, high, lengthLow, lengthHigh);
}

var __ll2js_fd_chmod = wrapSystemCall(function (fd, mode) {
  applyToFile(getModifiableFile(fd), "fchmodSync", mode & PERMISSIONS);
});

// An ID is unsigned, except that -1 leaves it unchanged.
function toOwnerId(id) {
  return id == -1 ? id : id >>> 0;
}

var __ll2js_fd_chown = wrapSystemCall(function (fd, uid, gid) {
  applyToFile(getModifiableFile(fd), "fchownSync", toOwnerId(uid), toOwnerId(gid));
});

var __ll2js_fd_close_on_exec = wrapSystemCall(function (fd, value, result) {
  getOpenFile(fd);
  if (value >= 0) closeOnExec[fd] = value;
  {{{ makeSetValue('result', 0, 'closeOnExec[fd]', 'i32') }}};
});

function getHostStatusFlags(file) {
  return callHost("fcntl", "iiii", [file.handle, LINUX_F_GETFL, 0]);
}

function fromHostStatusFlags(hostFlags) {
  return (hostFlags & LINUX_O_APPEND && APPEND) | (hostFlags & LINUX_O_NONBLOCK && NON_BLOCKING);
}

var __wasi_fd_fdstat_get = wrapSystemCall(function (fd, result) {
  var file = getOpenFile(fd);
  var rights = file.rights;
  var flags = file.flags;
  // The parent process chose the access mode and flags of an inherited file.
  if (rights && file.system == nodeFs && file.position == null && hasLinuxLibc()) {
    var hostFlags = getHostStatusFlags(file);
    rights = [MAY_READ, MAY_WRITE, MAY_READ | MAY_WRITE][hostFlags & 3];
    flags |= fromHostStatusFlags(hostFlags);
  }
  // A C library for WASI treats a character device that cannot seek as a terminal.
  rights |= ~(MAY_READ | MAY_WRITE | (__ll2js_isatty(fd) ? MAY_SEEK : 0));
  storeInt64Array(result, [toWasiFileType(getFileType(file)) | (flags << 16), rights & ALL_RIGHTS, ALL_RIGHTS]);
});

// As on Linux, only APPEND and NON_BLOCKING can change.
var __wasi_fd_fdstat_set_flags = wrapSystemCall(function (fd, flags) {
  var file = getAccessibleFile(fd);
  flags = (file.flags & SYNCHRONOUS) | (flags & (APPEND | NON_BLOCKING));
  if (isHostSystem(file.system)) {
    var changed = flags ^ file.flags;
    if (hasLinuxLibc()) {
      var hostFlags = getHostStatusFlags(file) & ~(LINUX_O_APPEND | LINUX_O_NONBLOCK);
      hostFlags |= (flags & APPEND && LINUX_O_APPEND) | (flags & NON_BLOCKING && LINUX_O_NONBLOCK);
      callHost("fcntl", "iiii", [file.handle, LINUX_F_SETFL, hostFlags]);
    } else if (!isSeekable(file)) {
      if (changed & NON_BLOCKING) throwErrno("ENOSYS");
    } else if (changed & APPEND && (file.flags & APPEND || file.position == null)) {
      // Without the host's fcntl, `transfer` can only start to append, at a position that it keeps itself.
      throwErrno("ENOSYS");
    }
  }
  file.flags = flags;
});

// Stores the number of bytes that can be read without blocking.
var __ll2js_fd_available = wrapSystemCall(function (fd, result) {
  var file = getAccessibleFile(fd);
  var count = new Int32Array(1);
  if (getFileType(file) == REGULAR_FILE) count[0] = getFileStatus(file).size - seek(file, 0, SEEK_CUR);
  else if (file.system.getBufferedSize) count[0] = file.system.getBufferedSize();
  else controlHostDevice(file, LINUX_FIONREAD, count);
  {{{ makeSetValue('result', 0, 'count[0]', 'i32') }}};
});

function controlHostDevice(file, request, argument) {
  if (!isHostSystem(file.system) || !hasLinuxLibc()) throwErrno("ENOTTY");
  callHost("ioctl", "iilp", [file.handle, BigInt(request), argument]);
}

// Forwards to the host the ioctl requests that get or set a terminal's attributes, or get its size.
var __ll2js_fd_control_terminal = wrapSystemCall(function (fd, request, pointer) {
  var file = getAccessibleFile(fd);
  var isSizeRequest = request == LINUX_TIOCGWINSZ;
  var argument = new Uint8Array(isSizeRequest ? 8 : 36);
  if (!__ll2js_isatty(fd) || !(isSizeRequest || (request >= LINUX_TCGETS && request <= LINUX_TCSETSF)))
    throwErrno("ENOTTY");
  // A size of 0 means that it is unknown.
  if (!isSizeRequest || (nodeFs && hasLinuxLibc())) {
    argument.set(HEAPU8.subarray(pointer, pointer + argument.length));
    controlHostDevice(file, request, argument);
  }
  HEAPU8.set(argument, pointer);
});
