// The instance's `FS`. Its methods for whole files and directories are here. The fs_*.js files have the rest of
// Emscripten's interface, which is linked only if the build names it.

// `flags` is a mode of fopen, or Linux's open flags. Returns an open file whose `refCount` is 0.
function openWithFlags(path, flags, mode) {
  if (typeof flags == "string") {
    if (!/^(rs?\+?|[wa](x?\+?|\+x)|x[wa]\+?)$/.test(flags)) throw TypeError("unknown file open flags: " + flags);
    flags = (/w/.test(flags) && 1 | 64 | 512) | (/a/.test(flags) && 1 | 64 | 1024) | (/x/.test(flags) && 128) |
      (/\+/.test(flags) && 2);
  }
  var rights = flags & 2 ? MAY_READ | MAY_WRITE : flags & 1 ? MAY_WRITE : MAY_READ;
  var openFlags =
    (flags & 64 && CREATE) | (flags & 128 && EXCLUSIVE) | (flags & 512 && TRUNCATE) | (flags & 65536 && ONLY_DIRECTORY);
  var follow = !(flags & 131072 || (openFlags & CREATE && openFlags & EXCLUSIVE));
  return openLocation(locatePath(path, follow), openFlags, rights, flags & 1024 && APPEND, mode == null ? 438 : mode);
}

var nextByte = new Uint8Array(1);

// The size is only a hint: that of a pipe or of a file in /proc is 0. A device has no end, and reads as empty.
function readWholeFile(file) {
  if (getFileType(file) == CHARACTER_DEVICE) return new Uint8Array(0);
  for (var bytes = new Uint8Array(getFileStatus(file).size), size = 0, count; ; size += count)
    if (size < bytes.length) {
      count = transfer(file, MAY_READ, bytes, size, bytes.length - size);
      if (!count) return new Uint8Array(bytes.subarray(0, size));
    } else {
      count = transfer(file, MAY_READ, nextByte, 0, 1);
      if (!count) return bytes;
      var grown = new Uint8Array(2 * size + 4096);
      grown.set(bytes);
      grown[size] = nextByte[0];
      bytes = grown;
    }
}

// If `canOwn`, an empty in-memory file uses `bytes` as its storage instead of copying them.
function writeWholeFile(path, flags, mode, bytes, canOwn) {
  withOpenFile(openWithFlags(path, flags, mode), function (file) {
#if EMSCRIPTEN || FS_API
    if (canOwn && adoptBytes(file, bytes)) return;
#endif
    var offset = 0;
    do offset += transfer(file, MAY_WRITE, bytes, offset, bytes.length - offset) || (bytes.length && throwErrno("EIO"));
    while (offset < bytes.length);
  });
}

function adoptBytes(file, bytes) {
  var node = file.handle;
  var isEmptyMemoryFile = file.system == memoryFileSystem && getFileType(file) == REGULAR_FILE && !node.size;
  if (!isEmptyMemoryFile || !(file.rights & MAY_WRITE) || bytes.buffer == HEAPU8.buffer) return false;
  node.data = bytes;
  node.size = bytes.length;
  markModified(node);
#if SETTING_FS_DEBUG
  notifyDelegate("onWriteToFile", getOpenFileName(file), bytes.length);
#endif
  return true;
}

function createStats(status) {
  var times = getFileTimes(status);
  return {
    dev: Number(status.dev || 0),
    ino: Number(status.ino || 0),
    mode: Number(status.mode),
    nlink: Number(status.nlink),
    uid: Number(status.uid || 0),
    gid: Number(status.gid || 0),
    rdev: Number(status.rdev || 0),
    size: Number(status.size || 0),
    atime: new Date(toMilliseconds(times[0])),
    mtime: new Date(toMilliseconds(times[1])),
    ctime: new Date(toMilliseconds(times[2])),
    blksize: getBlockSize(status),
    blocks: getBlockCount(status)
  };
}

function getPathStats(path, dontFollow) {
  return createStats(getPathStatus(locatePath(path, !dontFollow), { bigint: true }));
}

function analyzePath(path, dontFollow) {
  var result = { isRoot: false, exists: false, error: 0, name: null, path: null, object: null };
  var name;
#if FS_API
  var describe = findPathNode;
#else
  var describe = getPathStats;
#endif
  result.parentExists = false;
  result.parentPath = result.parentObject = null;
  result.error =
    wrapSystemCall(function () {
      var errno = wrapSystemCall(function () {
        name = getAbsoluteName(locatePath(path, !dontFollow));
      })();
      if (errno) name = getAbsoluteName({ name: "" + path });
      var parentPath = normalizePath(name + "/..");
      result.parentObject = describe(parentPath);
      result.parentPath = parentPath;
      result.parentExists = true;
      result.name = getBaseName(name) || "/";
      result.object = describe(path, dontFollow);
      result.path = name;
      result.exists = true;
      result.isRoot = name == "/";
    })() || 0;
  return result;
}

function getAbsoluteName(location) {
  if (location.follow && nodeFs.existsSync(location.path)) return getRealName(location);
  return normalizePath(location.name[0] == "/" ? location.name : getWorkingDirectory() + "/" + location.name);
}

function createTypePredicate(type) {
  return function (mode) {
    return (mode & FILE_TYPE) == type;
  };
}

var fileMethods = {
  readFile: function (path, settings) {
    var encoding = (settings && settings.encoding) || "binary";
    if (encoding != "binary" && encoding != "utf8") throw TypeError('the encoding must be "binary" or "utf8"');
    var bytes = withOpenFile(openWithFlags(path, (settings && settings.flags) || 0), readWholeFile);
    return encoding == "utf8" ? decodeUtf8(bytes, 0, bytes.length) : bytes;
  },
  writeFile: function (path, data, settings) {
    if (typeof data != "string" && !(data && data.byteLength >= 0)) throw TypeError("the data must be text or bytes");
    settings = settings || {};
    writeWholeFile(path, settings.flags || 1 | 64 | 512, settings.mode, toBytes(data), settings.canOwn);
  },
  truncate: function (path, size) {
    truncatePath(locatePath(path, true), size);
  },
  mkdir: function (path, mode) {
    var location = locatePath(path, DIRECTORY_ENTRY);
    makeDirectory(location, mode == null ? 511 : mode);
#if FS_API
    return getLocationNode(location);
#endif
  },
  mkdirTree: function (path, mode) {
    path.split("/").forEach(function (name, i, names) {
      var part = names.slice(0, i + 1).join("/");
      if (name && wrapSystemCall(getPathStats)(part + "/")) fileMethods.mkdir(part, mode);
    });
  },
  readdir: function (path) {
    return listDirectory(locatePath(path, true));
  },
  rmdir: function (path) {
    removeDirectoryPath(locatePath(path, DIRECTORY_ENTRY));
  },
  unlink: function (path) {
    unlinkPath(locatePath(path, DIRECTORY_ENTRY));
  },
  rename: function (from, to) {
    renamePath(locatePath(from, DIRECTORY_ENTRY), locatePath(to, DIRECTORY_ENTRY));
  },
  symlink: function (target, path) {
    createSymbolicLink(target, locatePath(path, DIRECTORY_ENTRY));
  },
  readlink: function (path) {
    return readLink(locatePath(path));
  },
  chmod: function (path, mode, dontFollow) {
    changePathMode(locatePath(path, !dontFollow), mode);
  },
  stat: getPathStats,
  lstat: function (path) {
    return getPathStats(path, true);
  },
  analyzePath: analyzePath,
  cwd: getWorkingDirectory,
  chdir: function (path) {
    changeDirectory(locatePath(path, true));
  },
  isFile: createTypePredicate(REGULAR_FILE),
  isDir: createTypePredicate(DIRECTORY),
  isLink: createTypePredicate(SYMBOLIC_LINK)
};

#if FS_API
var FS = createFullInterface();
#else
var FS = fileMethods;
#endif
