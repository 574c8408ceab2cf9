// Standard input and output.
//
// A "system" is Node's `fs`, or an object with the same synchronous methods. `nodeFs` is set only when Node
// started this file as a program; otherwise the streams are the factory's options.

var partialLines = ["", "", ""];

function emitLine(fd, line) {
#if SHARED_PRINTERS
  // Users' JavaScript may assign to these.
  (fd > 1 ? err : out)(decodeByteString(line));
#else
  (fd > 1 ? options.printErr || printError : options.print || printLine)(decodeByteString(line));
#endif
}

function flushLines() {
  for (var fd = 1; fd < 3; fd++) {
    if (partialLines[fd]) emitLine(fd, partialLines[fd]);
    partialLines[fd] = "";
  }
}

function writeLines(fd, bytes, start, length) {
  var writeByte = fd > 1 ? options.stderr : options.stdout;
#if EMSCRIPTEN
  if (writeByte) bytes = toCallbackView(bytes);
#endif
  if (writeByte) for (var i = 0; i < length; i++) writeByte(bytes[start + i]);
  else {
    var lines = toByteString(bytes, start, start + length).split("\n");
    lines[0] = partialLines[fd] + lines[0];
    partialLines[fd] = lines.pop();
    for (i = 0; i < lines.length; i++) emitLine(fd, lines[i]);
  }
  return length;
}

// Emscripten's callbacks receive the heap's bytes as signed numbers.
function toCallbackView(bytes) {
  return bytes == HEAPU8 ? HEAP8 : bytes;
}

// `readByte` returns a byte, or null when there are no more. It may grow the heap, which replaces the views.
function readFromCallback(readByte, bytes, start, length) {
  var isHeap = bytes == HEAPU8;
  for (var count = 0; count < length; ) {
#if EMSCRIPTEN
    try {
      var value = readByte();
    } catch (error) {
      throwErrno("EIO");
    }
    if (value === undefined && !count) throwErrno("EAGAIN");
#else
    var value = readByte();
#endif
    if (value == null) break;
    (isHeap ? HEAPU8 : bytes)[start + count++] = value;
#if !EMSCRIPTEN
    if (value == 10) break;
#endif
  }
  return count;
}

var inputBytes;

// `stdin` is text, bytes, or a function that returns one byte, and null at the end.
function readInput(fd, bytes, start, length) {
  var input = options.stdin;
  if (typeof input == "function") return readFromCallback(input, bytes, start, length);
#if EMSCRIPTEN
  if (input == null && ENVIRONMENT_IS_NODE)
    return transferBlocking(getNodeModule("fs").readSync, 0, bytes, start, length);
  if (input == null && !(inputBytes && inputBytes.length)) {
    var line = typeof prompt == "function" ? prompt("Input: ") : typeof readline == "function" ? readline() : null;
    inputBytes = toBytes(line == null ? "" : line + "\n");
  }
#endif
  inputBytes = inputBytes || toBytes(input || "");
  var count = Math.min(length, inputBytes.length);
  bytes.set(inputBytes.subarray(0, count), start);
  inputBytes = inputBytes.subarray(count);
  return count;
}

function toBytes(data) {
  if (typeof data == "string") return toUtf8Bytes(data);
  return data.buffer ? new Uint8Array(data.buffer, data.byteOffset, data.byteLength) : new Uint8Array(data);
}

// By descriptor: the nodes of /dev/tty and /dev/tty1.
var terminalNodes = [];

var optionStreams = {
  readSync: readInput,
  writeSync: writeLines,
#if EMSCRIPTEN
  fsyncSync: flushLines,
  fstatSync: function (fd) {
    return terminalNodes[fd || 1] || { mode: CHARACTER_DEVICE | 438, nlink: 1 };
  }
#else
  fstatSync: function () {
    return { mode: CHARACTER_DEVICE | 438, nlink: 1 };
  }
#endif
};

// Another process may have made a shared pipe non-blocking, and C expects to wait.
function transferBlocking(transfer, fd, bytes, start, length, position) {
  for (;;)
    try {
      return transfer(fd, bytes, start, length, position);
    } catch (error) {
#if !SIGNALS
      if (error.code == "EPIPE") process.exit(141);
#endif
#if DESCRIPTORS
      // Windows reports the end of a pipe as an error.
      if (error.code == "EOF") return 0;
#endif
      if (error.code != "EAGAIN") throw error;
      blockThread(1);
    }
}

// Node's console queues its output in a worker, and when a pipe is full. Writing synchronously keeps it in order
// with C's output. Windows' console needs Node's own stream, which is synchronous in the main thread.
function makeConsoleSynchronous() {
  var isMainThread = getNodeModule("worker_threads").isMainThread;
  ["stdout", "stderr"].forEach(function (name, i) {
    if (isMainThread && isTerminal(i + 1)) return;
    var stream = new (getNodeModule("stream").Writable)({
      write: function (bytes, encoding, done) {
        for (var offset = 0; offset < bytes.length; )
          offset += transferBlocking(nodeFs.writeSync, i + 1, bytes, offset, bytes.length - offset);
        done();
      }
    });
    stream.fd = i + 1;
    Object.defineProperty(process, name, { value: stream });
    console["_" + name] = stream;
  });
}

function isTerminal(fd) {
  return !nodeFs || (nodeFs.fstatSync(fd).isCharacterDevice() && getNodeModule("tty").isatty(fd));
}

// A program that only prints needs no table of descriptors.
#if !DESCRIPTORS
// JavaScript can print too, so if there is user JavaScript, C's output is flushed at each newline.
function __ll2js_is_line_buffered(fd) {
#if USER_CODE
  return true;
#else
  return isTerminal(fd);
#endif
}

function __wasi_fd_write(fd, vectors, count, countPointer) {
  if (fd < 1 || fd > 2) return EBADF;
  for (var total = 0; count--; vectors += 8)
    for (
      var start = {{{ makeGetValue('vectors', 0, 'i32') }}}, end = start + {{{ makeGetValue('vectors', 4, 'i32') }}};
      start < end;
    ) {
      try {
        var written = nodeFs
          ? transferBlocking(nodeFs.writeSync, fd, HEAPU8, start, end - start)
          : writeLines(fd, HEAPU8, start, end - start);
      } catch (error) {
        if (!nodeFs) throw error;
#if SIGNALS
        if (error.code == "EPIPE") return EPIPE;
#endif
        return error.code == "ENOSPC" ? ENOSPC : EIO;
      }
      start += written;
      total += written;
    }
  {{{ makeSetValue('countPointer', 0, 'total', 'i32') }}};
}
#endif
