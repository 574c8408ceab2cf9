// Character devices whose drivers are the user's JavaScript.

// By device number: an object with any of the methods `open`, `close`, `read`, `write`, `llseek`, `poll` and `ioctl`.
var deviceDrivers = {};
var nextDeviceMajor = 64;

// Calls the driver's method `name`. `missingCode` is the error if there is none.
function callDriver(stream, name, missingCode, a, b, c, d) {
  if (!stream.stream_ops[name]) return missingCode && throwErrno(missingCode);
  try {
    return stream.stream_ops[name](stream, a, b, c, d);
  } catch (error) {
    // C knows only WASI's numbers.
    if (error && error.name == "ErrnoError" && !(error.errno > 0 && error.errno <= EXDEV)) throwErrno("EIO");
    throw error;
  }
}

function createDriverTransfer(name) {
  return function (stream, bytes, start, length, position) {
    var count = callDriver(stream, name, "EINVAL", toCallbackView(bytes), start, length, position || 0) || 0;
    return count >= 0 && count <= length ? count : throwErrno("EIO");
  };
}

// The handle of an open device is its stream.
var deviceSystem = {
  readSync: createDriverTransfer("read"),
  writeSync: createDriverTransfer("write"),
  seek: function (stream, distance, whence) {
    return stream.seekable ? callDriver(stream, "llseek", "ESPIPE", distance, whence) : throwErrno("ESPIPE");
  },
  getPollEvents: function (stream) {
    return stream.stream_ops.poll ? callDriver(stream, "poll") : POLL_READABLE | POLL_WRITABLE;
  },
  fsyncSync: function (stream) {
    callDriver(stream, "fsync");
  },
  fstatSync: function (stream) {
    return stream.node;
  },
  closeSync: function (stream) {
    callDriver(stream, "close");
  }
};

function openDevice(file) {
  var driver = deviceDrivers[file.handle.rdev] || throwErrno("ENXIO");
  var stream = getFileStream(file, findFreeDescriptor(0));
  Object.defineProperty(stream, "node", { value: file.handle });
  stream.stream_ops = driver;
  file.system = deviceSystem;
  file.handle = stream;
  callDriver(stream, "open");
}

function addDeviceNode(location, mode, device) {
  if (requireWritable(location).system != memoryFileSystem) throwErrno("EPERM");
  var node = attachNode(location, new MemoryNode(CHARACTER_DEVICE | (mode & PERMISSIONS)));
  node.rdev = device;
  node.onOpen = openDevice;
  return node;
}

// A driver that reads by calling `input` and writes by calling `output`, once for each byte.
function createCallbackDriver(input, output) {
  return {
    open: function (stream) {
      stream.seekable = false;
    },
    read: function (stream, bytes, start, length) {
      return readFromCallback(input || throwErrno("EIO"), bytes == HEAP8 ? HEAPU8 : bytes, start, length);
    },
    write: function (stream, bytes, start, length) {
      for (var i = 0; i < length; i++) (output || throwErrno("EIO"))(bytes[start + i]);
      return length;
    }
  };
}

function makeDeviceNumber(major, minor) {
  return (major << 8) | minor;
}

function getDeviceMethods() {
  return {
    makedev: makeDeviceNumber,
    major: function (device) {
      return device >> 8;
    },
    minor: function (device) {
      return device & 255;
    },
    registerDevice: function (device, driver) {
      deviceDrivers[device] = driver;
    },
    getDevice: function (device) {
      return deviceDrivers[device] && { stream_ops: deviceDrivers[device] };
    },
    // `mode` may be omitted.
    mkdev: function (path, mode, device) {
      var location = locatePath(path, DIRECTORY_ENTRY);
      return device == null ? addDeviceNode(location, 438, mode) : addDeviceNode(location, mode, device);
    },
    createDevice: function (parent, name, input, output) {
      // Users commonly register the major numbers from 64 upwards with a minor number of 0.
      var device = makeDeviceNumber(nextDeviceMajor++, 255);
      deviceDrivers[device] = createCallbackDriver(input, output);
      return createPathNode(joinParent(parent, name), CHARACTER_DEVICE | getCreationMode(input, output), device);
    },
    ioctl: function (stream, request, argument) {
      var file = getStreamFile(stream);
      if (file.system != deviceSystem) throwErrno("ENOTTY");
      return callDriver(file.handle, "ioctl", "ENOTTY", request, argument);
    },
    init: function (input, output, error) {
      if (nodeFs && (input || output || error)) throwErrno("ENOTSUP");
      if (input) options.stdin = input;
      if (output) options.stdout = output;
      if (error) options.stderr = error;
    }
  };
}
