// The system calls that read, write and seek.

// Makes one read or write call, as `right` selects. If `offset` is not null, the file position is not changed.
function transfer(file, right, bytes, start, length, offset) {
  var system = file.system;
  var isWrite = right == MAY_WRITE;
  if (!(file.rights & right)) throwErrno("EBADF");
  if (!length) return 0;
  var position = offset == null ? file.position : offset;
  // As on Linux, even pwrite appends.
  if (position != null && isWrite && file.flags & APPEND) position = getFileStatus(file).size;
#if MAPPINGS
  if (!isWrite && position != null) flushMappedRange(file, position, length);
#endif
  var method = isWrite ? system.writeSync : system.readSync;
  var count =
    system == nodeFs && !(file.flags & NON_BLOCKING)
      ? transferBlocking(method, file.handle, bytes, start, length, position)
      : method(file.handle, bytes, start, length, position);
#if MAPPINGS
  if (isWrite && position != null) reloadMappedRange(file, position, count);
#endif
  if (offset == null && position != null) file.position = position + count;
#if FILES && SETTING_FS_DEBUG
  notifyDelegate(isWrite ? "onWriteToFile" : "onReadFile", getOpenFileName(file), count);
#endif
  return count;
}

// Transfers each `[start, end]` range of `bytes` to or from a host file. Returns the byte count.
function transferRanges(file, right, bytes, ranges, offset) {
  for (var total = 0, i = 0; i < ranges.length; i++) {
    var start = ranges[i][0];
    var end = ranges[i][1];
    try {
      do {
        var count = transfer(file, right, bytes, start, end - start, offset == null ? null : offset + total);
        start += count;
        total += count;
      } while (right == MAY_WRITE && count && start < end);
    } catch (error) {
      rethrowUnlessPartial(error, total);
    }
    // A second read from a stream could block, though there is something to return.
    if (start < end || (right == MAY_READ && !isSeekable(file))) break;
  }
  return total;
}

// A call that has already transferred `total` bytes returns that count instead of an errno.
function rethrowUnlessPartial(error, total) {
  if (!total || !error || !error.errno) throw error;
}

// Transfers the heap's `ranges`, of `size` bytes in total, in one host call, so that no other process interleaves.
function transferAtomically(file, right, ranges, size, offset) {
  var bytes = new Uint8Array(size);
  var count = right == MAY_READ ? transferRanges(file, right, bytes, [[0, size]], offset) : size;
  ranges.reduce(function (cursor, range) {
    if (right == MAY_WRITE) bytes.set(HEAPU8.subarray(range[0], range[1]), cursor);
    else HEAPU8.set(bytes.subarray(cursor, Math.min(count, cursor + range[1] - range[0])), range[0]);
    return cursor + range[1] - range[0];
  }, 0);
  return right == MAY_READ ? count : transferRanges(file, right, bytes, [[0, size]], offset);
}

// WASI requires `vectors` and `countPointer` to be aligned.
function transferVectors(fd, right, vectors, count, offset, countPointer) {
  var file = descriptors[fd];
  if (offset != null && file && file.position == null && !isSeekable(file)) throwErrno("ESPIPE");
  if (!file || !(file.rights & right)) throwErrno("EBADF");
  if (offset < 0) throwErrno("EINVAL");
  // The ranges of a host file are collected, and those of any other are transferred one by one.
  var ranges = isHostSystem(file.system) && [];
  for (var total = 0; count--; vectors += 8) {
    var start = HEAP32[vectors >> 2];
    var length = HEAP32[(vectors >> 2) + 1] >>> 0;
    if (!length) continue;
    if (start < 0 || HEAPU8[start + length - 1] === undefined) {
      // A read may request more than the heap holds, and rely on the file being shorter.
      length = HEAPU8.length - (start >>> 0);
      if (length <= 0) throwErrno("EFAULT");
    }
    var transferred = ranges ? length : 0;
    if (ranges) ranges.push([start, start + length]);
    else
      try {
        transferred = transfer(file, right, HEAPU8, start, length, offset == null ? null : offset + total);
      } catch (error) {
        rethrowUnlessPartial(error, total);
      }
    total += transferred;
    if (transferred < length) break;
  }
  if (ranges)
    total =
      ranges.length > 1 && total <= MAX_ATOMIC_TRANSFER
        ? transferAtomically(file, right, ranges, total, offset)
        : transferRanges(file, right, HEAPU8, ranges, offset);
  HEAP32[countPointer >> 2] = total;
}

function isSeekable(file) {
  return file.position != null || getFileType(file) == REGULAR_FILE || getFileType(file) == BLOCK_DEVICE;
}

function seek(file, distance, whence) {
  if (!file.rights) throwErrno("EBADF");
  if (whence >>> 0 > SEEK_HOLE) throwErrno("EINVAL");
#if FS_API
  if (file.system.seek) return (file.position = file.system.seek(file.handle, distance, whence));
#endif
  // Only the kernel can move a position that other processes share, and only it knows which devices can seek.
  if (file.position == null)
    return isHostSystem(file.system) && getFileType(file) != FIFO && loadHostLibc()
      ? Number(callHost("lseek", "lili", [file.handle, BigInt(distance), whence]))
      : throwErrno("ESPIPE");
  // No holes are reported, apart from the implicit one at the end of the file.
  if (whence > SEEK_END) {
    if (distance < 0 || distance >= getFileStatus(file).size) throwErrno("ENXIO");
    return whence == SEEK_HOLE ? seek(file, 0, SEEK_END) : seek(file, distance, SEEK_SET);
  }
  if (getFileType(file) == CHARACTER_DEVICE) return 0;
  var position = distance + (whence == SEEK_END ? getFileStatus(file).size : whence == SEEK_SET ? 0 : file.position);
  if (position < 0) throwErrno("EINVAL");
#if FILES && SETTING_FS_DEBUG
  notifyDelegate("onSeekFile", getOpenFileName(file), position, whence);
#endif
  return (file.position = position);
}

function __ll2js_isatty(fd) {
  var file = descriptors[fd];
#if EMSCRIPTEN
  if (file && file.system == optionStreams) return !options[["stdin", "stdout", "stderr"][file.handle]];
#endif
  return !!file && (file.system == optionStreams || file.system == nodeFs) && isTerminal(file.handle);
}

#if DESCRIPTORS
function __ll2js_is_line_buffered(fd) {
#if USER_CODE
  return (!!descriptors[fd] && descriptors[fd].isStandard) || __ll2js_isatty(fd);
#else
  return __ll2js_isatty(fd);
#endif
}

var __wasi_fd_write = wrapSystemCall(function (fd, vectors, count, countPointer) {
  transferVectors(fd, MAY_WRITE, vectors, count, null, countPointer);
});
#endif

var __wasi_fd_read = wrapSystemCall(function (fd, vectors, count, countPointer) {
  transferVectors(fd, MAY_READ, vectors, count, null, countPointer);
});

var __wasi_fd_pwrite = wrapSystemCall(function (fd, vectors, count, low, high, countPointer) {
  transferVectors(fd, MAY_WRITE, vectors, count, high || low < 0 ? wordsToNumber(low, high) : low, countPointer);
});

var __wasi_fd_pread = wrapSystemCall(function (fd, vectors, count, low, high, countPointer) {
  transferVectors(fd, MAY_READ, vectors, count, high || low < 0 ? wordsToNumber(low, high) : low, countPointer);
});

var __wasi_fd_seek = wrapSystemCall(function (fd, low, high, whence, position) {
  storeInt64(position, seek(getOpenFile(fd), wordsToNumber(low, high), whence));
});

var __wasi_fd_tell = wrapSystemCall(function (fd, position) {
  storeInt64(position, seek(getOpenFile(fd), 0, 1));
});
