// Pipes within an instance. Nothing else runs during a call, so a blocking read of an empty pipe fails with EAGAIN, and
// a blocking write grows the buffer past PIPE_CAPACITY. With several threads, C polls first.

function createPipe(flags) {
  var chunks = [];
  var size = 0;
  var pipe = {
    readSync: function (end, bytes, start, length) {
      if (!size && ends[1].refCount) throwErrno("EAGAIN");
      for (var count = 0; count < length && chunks.length; ) {
        var chunk = chunks.shift();
        var part = chunk.subarray(0, length - count);
        bytes.set(part, start + count);
        count += part.length;
        if (part.length < chunk.length) chunks.unshift(chunk.subarray(part.length));
      }
      size -= count;
      return count;
    },
    writeSync: function (end, bytes, start, length) {
      if (!ends[0].refCount) throwErrno("EPIPE");
      if (ends[1].flags & NON_BLOCKING && size + length > PIPE_CAPACITY) {
        if (length <= PIPE_BUF || size >= PIPE_CAPACITY) throwErrno("EAGAIN");
        length = PIPE_CAPACITY - size;
      }
      chunks.push(new Uint8Array(bytes.subarray(start, start + length)));
      size += length;
      return length;
    },
    getBufferedSize: function () {
      return size;
    },
    getPollEvents: function (end) {
      if (end) return (size + PIPE_BUF <= PIPE_CAPACITY && POLL_WRITABLE) | (!ends[0].refCount && POLLERR);
      return (size && POLL_READABLE) | (!ends[1].refCount && POLLHUP);
    },
    fstatSync: function () {
      return status;
    },
    closeSync: function () {}
  };
  var status = { mode: FIFO | 384, nlink: 1, size: 0, dev: 2, ino: ++nodeCount };
  var ends = [createOpenFile(pipe, 0, MAY_READ, flags, null), createOpenFile(pipe, 1, MAY_WRITE, flags, null)];
  return ends;
}

var __ll2js_pipe = wrapSystemCall(function (result, flags, isCloseOnExec) {
  findFreeDescriptor(findFreeDescriptor(0) + 1);
  createPipe(flags).forEach(function (file, end) {
    var fd = addDescriptor(file, 0);
    closeOnExec[fd] = isCloseOnExec;
    {{{ makeSetValue('result', '4 * end', 'fd', 'i32') }}};
  });
});
