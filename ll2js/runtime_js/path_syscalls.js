// The system calls that take a path.

var creationMask;

#if EMSCRIPTEN
var initialMemoryMask = 0;
#else
var initialMemoryMask = 18;
#endif

function __ll2js_umask(mask) {
  var previous = creationMask == null ? (nodeFs ? process.umask() : initialMemoryMask) : creationMask;
  creationMask = mask & 511;
  return previous;
}

function applyUmask(mode) {
  return mode & PERMISSIONS & ~(creationMask == null ? (nodeFs ? 0 : initialMemoryMask) : creationMask);
}

function readPath(pointer, length) {
  return decodePath(HEAPU8.subarray(pointer, pointer + length));
}

function readLocation(fd, pointer, length, follow) {
  var path = readPath(pointer, length);
  return locatePath(path, follow, !path || path[0] == "/" || fd == WORKING_DIRECTORY ? null : getOpenDirectory(fd));
}

// Translates the flags of host.h into those of the file's `system`.
function getOpenFlags(location, openFlags, rights, flags) {
  var bits = location.system.constants;
  var isLinux = !isHostSystem(location.system) || process.platform == "linux";
  if (openFlags & UNNAMED && !isLinux) throwErrno("ENOTSUP");
  return (
    (rights & MAY_WRITE ? (rights & MAY_READ ? bits.O_RDWR : bits.O_WRONLY) : 0) |
    (openFlags & CREATE && bits.O_CREAT) |
    (openFlags & EXCLUSIVE && bits.O_EXCL) |
    (openFlags & TRUNCATE && bits.O_TRUNC) |
    (openFlags & ONLY_DIRECTORY && bits.O_DIRECTORY) |
    (openFlags & UNNAMED && LINUX_O_TMPFILE) |
    (openFlags & PATH_ONLY && isLinux && LINUX_O_PATH) |
    (flags & APPEND && bits.O_APPEND) |
    (flags & NON_BLOCKING && bits.O_NONBLOCK) |
    (flags & SYNCHRONOUS && bits.O_SYNC) |
    (!location.follow && bits.O_NOFOLLOW)
  );
}

// Returns an open file whose `refCount` is 0. releaseFile closes it when the last reference is released.
function openLocation(location, openFlags, rights, flags, mode) {
  var system = location.system;
  if (openFlags & CREATE && openFlags & ONLY_DIRECTORY) throwErrno("EINVAL");
  if (openFlags & CREATE && location.hasTrailingSlash) throwErrno("EISDIR");
  if (openFlags & ONLY_DIRECTORY && (getPathStatus(location).mode & FILE_TYPE) != DIRECTORY) throwErrno("ENOTDIR");
#if EMBED && !EMSCRIPTEN
  if (location.isReadOnly && (getPathMode(location) ? rights & MAY_WRITE || openFlags & TRUNCATE : openFlags & CREATE))
    throwErrno("EROFS");
#endif
  // The kernel applies the process's own mask too, which a worker cannot change.
  var setsMode =
    creationMask != null &&
    isHostSystem(system) &&
    (openFlags & UNNAMED || (openFlags & CREATE && !system.existsSync(location.path)));
  var handle = system.openSync(location.path, getOpenFlags(location, openFlags, rights, flags), applyUmask(mode));
  var file = createOpenFile(system, handle, rights & (MAY_READ | MAY_WRITE), flags, 0);
  if (isHostSystem(system)) hostDescriptors.push(handle);
  if (setsMode) system.fchmodSync(handle, applyUmask(mode));
  var type = getFileType(file);
  var isStreamDevice = type == CHARACTER_DEVICE && !/^\/dev\/(null|zero|full|u?random)$/.test(location.name);
  if (type == FIFO || type == BLOCK_DEVICE || (isStreamDevice && isHostSystem(system))) file.position = null;
  file.isReadOnly = location.isReadOnly;
  if (type == DIRECTORY) identifyDirectory(file, location);
#if EMSCRIPTEN || FS_API
  file.location = location;
  // A device, for one, replaces the file's `system` and `handle`.
  if (handle.onOpen) handle.onOpen(file);
#endif
#if SETTING_FS_DEBUG
  notifyDelegate("onOpenFile", location.name, getOpenFlags(location, openFlags, rights, flags));
#endif
#if MAPPINGS
  if (openFlags & TRUNCATE) reloadMappedRange(file, 0, Infinity);
#endif
  return file;
}

// The open file that a name such as /dev/stdin or /dev/fd/3 refers to, where the host cannot open it again: Node's
// standard streams may be sockets, and pipes and in-memory files are unknown to the host.
function findAliasedFile(name) {
#if EMSCRIPTEN
  if (!nodeFs) return null;
#endif
  var standard = ["/dev/stdin", "/dev/stdout", "/dev/stderr"].indexOf(name);
  if (standard >= 0) return getOpenFile(standard);
  var file = descriptors[(/^\/(?:dev|proc\/self)\/fd\/(\d+)$/.exec(name) || [])[1]];
  return file && !isSeekable(file) && file;
}

function openPath(fd, pointer, length, follow, openFlags, rights, flags, mode, result) {
  var opened = findFreeDescriptor(0);
  var location = readLocation(fd, pointer, length, follow && !(openFlags & CREATE && openFlags & EXCLUSIVE));
  addDescriptor(findAliasedFile(location.name) || openLocation(location, openFlags, rights, flags, mode), opened);
  closeOnExec[opened] = openFlags & CLOSE_ON_EXEC && 1;
  {{{ makeSetValue('result', 0, 'opened', 'i32') }}};
}

var __ll2js_path_open = wrapSystemCall(openPath);

var __wasi_path_open = wrapSystemCall(function (
  fd, follow, pointer, length, openFlags, rights, rightsHigh, inherited, inheritedHigh, flags, result
) {
  openPath(fd, pointer, length, follow, openFlags, rights & MAY_WRITE ? rights : MAY_READ, flags, 438, result);
});

function makeDirectory(location, mode) {
#if EMBED && !EMSCRIPTEN
  // A directory that is only embedded can be created on disk too, so that files can be written in it.
  if (location.isReadOnly) {
    var type = getPathMode(location) & FILE_TYPE;
    if (type != DIRECTORY || !isHostDirectory(locateOnHost(normalizePath(location.name + "/..")).path))
      throwErrno(type ? "EEXIST" : "EROFS");
    location = locateOnHost(location.name);
  }
#endif
  mode = applyUmask(mode & ~SET_ID_BITS);
  location.system.mkdirSync(location.path, mode);
  if (creationMask != null)
    location.system.chmodSync(location.path, mode | (getPathStatus(location).mode & SET_ID_BITS));
#if SETTING_FS_DEBUG
  notifyDelegate("onMakeDirectory", location.name, DIRECTORY | mode);
#endif
}

var __ll2js_path_mkdir = wrapSystemCall(function (fd, pointer, length, mode) {
  makeDirectory(readLocation(fd, pointer, length, DIRECTORY_ENTRY), mode);
});

var __wasi_path_create_directory = wrapSystemCall(function (fd, pointer, length) {
  makeDirectory(readLocation(fd, pointer, length, DIRECTORY_ENTRY), 511);
});

var __ll2js_path_stat = wrapSystemCall(function (fd, pointer, length, follow, result) {
  storeStatus(result, getPathStatus(readLocation(fd, pointer, length, follow), { bigint: true }));
});

var __wasi_path_filestat_get = wrapSystemCall(function (fd, follow, pointer, length, result) {
  storeFileStatus(result, getPathStatus(readLocation(fd, pointer, length, follow), { bigint: true }));
});

var __ll2js_path_statfs = wrapSystemCall(function (fd, pointer, length, result) {
  var location = readLocation(fd, pointer, length, true);
  storeFileSystemStatus(result, location.system, location.path, location.isReadOnly);
});

// Calls a `method` of the file system that changes the file.
function applyToLocation(location, method, a, b) {
#if EMBED && !EMSCRIPTEN
  if (location.isReadOnly) throwErrno(getPathMode(location) ? "EROFS" : "ENOENT");
#endif
  return location.system[method](location.path, a, b);
}

var __ll2js_path_access = wrapSystemCall(function (fd, pointer, length, follow, mode) {
  var location = readLocation(fd, pointer, length, follow);
  if (!follow && (getPathStatus(location).mode & FILE_TYPE) == SYMBOLIC_LINK) return;
  location.system.accessSync(location.path, mode);
  if (mode & 2) requireWritable(location);
});

function truncatePath(location, size) {
  if (!(size >= 0) || size % 1) throwErrno("EINVAL");
  var type = getPathStatus(location).mode & FILE_TYPE;
  if (type != REGULAR_FILE) throwErrno(type == DIRECTORY ? "EISDIR" : "EINVAL");
  // Closing a descriptor of the file would release the process's record locks on it.
  if (releaseLocks && location.system == nodeFs && loadHostLibc())
    return callHost("truncate", "ipl", [toHostString(location.path), BigInt(size)]);
  withOpenFile(openLocation(location, 0, MAY_WRITE, 0, 0), function (file) {
    truncateFile(file, size);
  });
}

function withOpenFile(file, action) {
  file.refCount++;
  try {
    return action(file);
  } finally {
    releaseFile(file);
  }
}

var __ll2js_path_truncate = wrapSystemCall(function (fd, pointer, length, low, high) {
  truncatePath(readLocation(fd, pointer, length, true), wordsToNumber(low, high));
});

function changePathMode(location, mode) {
  if ((getPathStatus(location).mode & FILE_TYPE) == SYMBOLIC_LINK) throwErrno("ENOTSUP");
  applyToLocation(location, "chmodSync", mode & PERMISSIONS);
}

var __ll2js_path_chmod = wrapSystemCall(function (fd, pointer, length, follow, mode) {
  changePathMode(readLocation(fd, pointer, length, follow), mode);
});

function changePathOwner(location, uid, gid) {
  applyToLocation(location, location.follow ? "chownSync" : "lchownSync", toOwnerId(uid), toOwnerId(gid));
}

var __ll2js_path_chown = wrapSystemCall(function (fd, pointer, length, follow, uid, gid) {
  changePathOwner(readLocation(fd, pointer, length, follow), uid, gid);
});

function setPathTimes(location, times) {
  var status = getPathStatus(location, { bigint: true });
  if (!isHostSystem(requireWritable(location).system)) location.system.setTimes(status, times);
  else if (hasLinuxLibc()) {
    var flags = location.follow ? 0 : LINUX_AT_SYMLINK_NOFOLLOW;
    callHost("utimensat", "iippi", [WORKING_DIRECTORY, toHostString(location.path), toHostTimespecs(times), flags]);
  } else
    setTimesThroughNode(location.system[location.follow ? "utimesSync" : "lutimesSync"], location.path, times, status);
}

var __ll2js_path_set_times = wrapSystemCall(function (fd, pointer, length, follow, times) {
  setPathTimes(readLocation(fd, pointer, length, follow), readTimespecs(times));
});

var __wasi_path_filestat_set_times = wrapSystemCall(function (
  fd, follow, pointer, length, accessLow, accessHigh, changeLow, changeHigh, flags
) {
  var times = [fromWasiTime(flags, accessLow, accessHigh), fromWasiTime(flags >> 2, changeLow, changeHigh)];
  setPathTimes(readLocation(fd, pointer, length, follow), times);
});

// The root, a mount point and the directories that lead to one can be neither removed nor renamed.
function requireRemovable(location) {
  var containsMount = mounts.some(function (mount) {
    return isWithin(mount.mountpoint, location.name);
  });
  return location.isRoot || containsMount || location.dots ? throwErrno("EBUSY") : location;
}

function requireDirectory(location) {
  if ((getPathStatus(location).mode & FILE_TYPE) != DIRECTORY) throwErrno("ENOTDIR");
}

function unlinkPath(location) {
  if (location.hasTrailingSlash) requireDirectory(location);
  removeEntry(location, "unlinkSync");
}

function removeEntry(location, method) {
#if SETTING_FS_DEBUG
  notifyDelegate("willDeletePath", location.name);
#endif
  applyToLocation(location, method);
#if SETTING_FS_DEBUG
  notifyDelegate("onDeletePath", location.name);
#endif
}

function removeDirectoryPath(location) {
  if (location.dots) throwErrno(location.dots == "." ? "EINVAL" : "ENOTEMPTY");
#if EMBED && !EMSCRIPTEN
  if (location.embeddedName) throwErrno("EROFS");
#endif
  removeEntry(requireRemovable(location), "rmdirSync");
}

var __wasi_path_unlink_file = wrapSystemCall(function (fd, pointer, length) {
  unlinkPath(readLocation(fd, pointer, length, DIRECTORY_ENTRY));
});

var __wasi_path_remove_directory = wrapSystemCall(function (fd, pointer, length) {
  removeDirectoryPath(readLocation(fd, pointer, length, DIRECTORY_ENTRY));
});

function requireSameFileSystem(from, to) {
  if (from.system != requireWritable(to).system || from.mount != to.mount) throwErrno("EXDEV");
}

function renamePath(from, to) {
  requireSameFileSystem(requireRemovable(from), requireRemovable(to));
#if EMBED && !EMSCRIPTEN
  if (from.embeddedName || to.embeddedName) throwErrno("EROFS");
#endif
  if (from.hasTrailingSlash || to.hasTrailingSlash) requireDirectory(from);
  var tracked = getNamedDirectories();
  var oldName = tracked.length && (getPathStatus(from).mode & FILE_TYPE) == DIRECTORY && getRealName(from);
#if SETTING_FS_DEBUG
  notifyDelegate("willMovePath", from.name, to.name);
#endif
  applyToLocation(from, "renameSync", to.path);
#if SETTING_FS_DEBUG
  notifyDelegate("onMovePath", from.name, to.name);
#endif
  tracked.forEach(function (directory) {
    if (oldName && isWithin(directory.name, oldName))
      directory.name = getRealName(to) + directory.name.slice(oldName.length);
  });
}

var __wasi_path_rename = wrapSystemCall(function (fd, pointer, length, newFd, newPointer, newLength) {
  renamePath(
    readLocation(fd, pointer, length, DIRECTORY_ENTRY),
    readLocation(newFd, newPointer, newLength, DIRECTORY_ENTRY)
  );
});

// Only a directory can be created at a path that ends in a slash.
function requireCreatablePath(location) {
  return location.hasTrailingSlash && !getPathMode(location) ? throwErrno("ENOENT") : requireWritable(location);
}

var __wasi_path_link = wrapSystemCall(function (fd, follow, pointer, length, newFd, newPointer, newLength) {
  var from = readLocation(fd, pointer, length, follow);
  var to = requireCreatablePath(readLocation(newFd, newPointer, newLength, DIRECTORY_ENTRY));
  requireSameFileSystem(from, to);
  // Some hosts would link to what a symbolic link points at, which may be outside.
  var isHostMount = from.mount && isHostSystem(from.system);
  if (isHostMount && process.platform != "linux" && (getPathMode(from) & FILE_TYPE) == SYMBOLIC_LINK)
    throwErrno("EPERM");
  // Node's link does not follow a symbolic link, such as the /proc/self/fd/N of an O_TMPFILE file.
  if (from.follow && hasLinuxLibc()) {
    var paths = [toHostString(from.path), toHostString(to.path)];
    callHost("linkat", "iipipi", [WORKING_DIRECTORY, paths[0], WORKING_DIRECTORY, paths[1], LINUX_AT_SYMLINK_FOLLOW]);
  } else from.system.linkSync(from.follow ? toHostPath(getRealPath(nodeFs, from.path)) : from.path, to.path);
});

function createSymbolicLink(target, location) {
  if (!target || exceedsLength(target, PATH_MAX - 1)) throwErrno(target ? "ENAMETOOLONG" : "ENOENT");
  requireCreatablePath(location).system.symlinkSync(
    isHostSystem(location.system) ? toHostPath(target) : target,
    location.path
  );
#if SETTING_FS_DEBUG
  notifyDelegate("onMakeSymlink", target, location.name);
#endif
}

var __wasi_path_symlink = wrapSystemCall(function (target, targetLength, fd, pointer, length) {
  createSymbolicLink(readPath(target, targetLength), readLocation(fd, pointer, length, DIRECTORY_ENTRY));
});

var __wasi_path_readlink = wrapSystemCall(function (fd, pointer, length, result, size, countPointer) {
  var bytes = encodePath(readLink(readLocation(fd, pointer, length))).subarray(0, size);
  HEAPU8.set(bytes, result);
  {{{ makeSetValue('countPointer', 0, 'bytes.length', 'i32') }}};
});

// Only an instance that can write to the host's files has anything to flush.
var __ll2js_sync = wrapSystemCall(function () {
  var hasHostMount = mounts.some(function (mount) {
    return mount.system && isHostSystem(mount.system);
  });
  if (nodeFs || hasHostMount) callHost("sync", "v", []);
});

// A C library for WASI queries its preopened directories, from descriptor 3 upwards. The only one is the root.
function __wasi_fd_prestat_get(fd, result) {
  if (fd != 3) return EBADF;
  // The root replaces a descriptor 3 that the process inherited.
  if (!descriptors[3] || descriptors[3].position == null) {
    descriptors[3] = null;
    addDescriptor(openLocation(locatePath("/", true), 0, MAY_READ, 0, 0), 3);
  }
  {{{ makeSetValue('result', 0, 0, 'i32') }}};
  {{{ makeSetValue('result', 4, 1, 'i32') }}};
}

function __wasi_fd_prestat_dir_name(fd, result, size) {
  if (fd != 3 || !size) return EBADF;
  HEAPU8[result] = 47;
}
