// The streams of Emscripten's `FS`. A stream is a descriptor, which C code can use too.

function FileStream(file, fd) {
  this.file = file;
  this.fd = fd;
}

function defineStreamProperties() {
  defineAccessors(FileStream.prototype, {
    get path() {
      return getOpenFileName(this.file);
    },
    get node() {
      var file = this.file;
      if (file.system == memoryFileSystem) return file.handle;
      return file.location ? getLocationNode(file.location) : getFileStatus(file);
    },
    get flags() {
      var file = this.file;
      var accessMode = file.rights & MAY_WRITE ? (file.rights & MAY_READ ? 2 : 1) : 0;
      return accessMode | (file.flags & APPEND && LINUX_O_APPEND) | (file.flags & NON_BLOCKING && LINUX_O_NONBLOCK);
    },
    get position() {
      return this.file.position || 0;
    },
    set position(position) {
      if (this.file.position != null) this.file.position = position;
    },
    get seekable() {
      return isSeekable(this.file);
    },
    set seekable(value) {
      if (this.file.system == deviceSystem) this.file.position = value ? this.position : null;
    }
  });
}

// An open file keeps a stream for each of its descriptors, so that properties which a caller adds persist.
function getFileStream(file, fd) {
  var streams = file.streams || (file.streams = []);
  return streams[fd] && streams[fd].fd == fd ? streams[fd] : (streams[fd] = new FileStream(file, fd));
}

function findStream(fd) {
  return descriptors[fd] ? getFileStream(descriptors[fd], fd) : null;
}

function getStreamFile(stream) {
  return descriptors[stream.fd] == stream.file && stream.file ? stream.file : throwErrno("EBADF");
}

// Returns `FS.read` or `FS.write`, as `right` selects. Each element of `buffer` is one byte, whatever its type.
function createStreamTransfer(right) {
  return function (stream, buffer, offset, length, position, canOwn) {
    var file = stream.file;
    if (!file || descriptors[stream.fd] != file) throwErrno("EBADF");
    if (!(offset >= 0 && length >= 0) || position < 0) throwErrno("EINVAL");
    if (position != null && file.position == null && !isSeekable(file)) throwErrno("ESPIPE");
    if (buffer.BYTES_PER_ELEMENT != 1) return transferElements(file, right, buffer, offset, length, position);
    // An interpreter reads an element faster than the `length` of a typed array.
    if (buffer[offset + length - 1] === undefined) length = limitLength(buffer, offset, length);
    if (canOwn && right == MAY_WRITE && length && !(position == null ? file.position : position))
      if (adoptBytes(file, toBytes(buffer).subarray(offset, offset + length)))
        return position == null ? (file.position = length) : length;
    return transfer(file, right, buffer, offset, length, position);
  };
}

function limitLength(buffer, offset, length) {
  if (buffer.length == null) throw TypeError("the buffer must be a typed array or an array");
  return Math.max(0, Math.min(length, buffer.length - offset));
}

function transferElements(file, right, buffer, offset, length, position) {
  var bytes = new Uint8Array((length = limitLength(buffer, offset, length)));
  for (var i = 0; right == MAY_WRITE && i < length; i++) bytes[i] = buffer[offset + i];
  var count = transfer(file, right, bytes, 0, length, position);
  for (i = 0; right == MAY_READ && i < count; i++) buffer[offset + i] = bytes[i];
  return count;
}

function getStreamMethods() {
  defineStreamProperties();
  return {
    open: function (path, flags, mode) {
      var fd = findFreeDescriptor(0);
      var file = openWithFlags(path, flags == null ? 0 : flags, mode);
      return getFileStream(file, addDescriptor(file, fd));
    },
    close: function (stream) {
      getStreamFile(stream);
      try {
        closeDescriptor(stream.fd);
      } finally {
        stream.fd = null;
      }
    },
    isClosed: function (stream) {
      return descriptors[stream.fd] != stream.file;
    },
    getStream: findStream,
    getStreamChecked: function (fd) {
      return getFileStream(getOpenFile(fd), fd);
    },
    llseek: function (stream, distance, whence) {
      return seek(getStreamFile(stream), distance, whence);
    },
    read: createStreamTransfer(MAY_READ),
    write: createStreamTransfer(MAY_WRITE),
    allocate: function (stream, offset, length) {
      getStreamFile(stream);
      allocateFileRange(stream.fd, 0, offset, length);
    }
  };
}
