// Open directories, the working directory among them. Each stays the same directory when it is renamed.
//
// Where the host has /proc, a real directory's `hostPath` leads to it through its descriptor, and the process's own
// working directory is ".". Any other directory has a `name`, which renamePath updates and which is checked on
// every use, since another process or instance may have moved it.

function identifyDirectory(directory, location) {
  var hostPath = "/proc/self/fd/" + getHostDescriptor(directory);
  directory.mount = location.mount;
  if (directory.system == nodeFs && isSameFile(directory, { system: nodeFs, path: hostPath, follow: true }))
    directory.hostPath = hostPath;
  else directory.name = getRealName(location);
}

function getRealName(location) {
  if (location.system != nodeFs) return location.name;
  var name = getRealPath(nodeFs, location.path);
  return isWindowsHost() ? fromWindowsPath(name) : name;
}

function isSameFile(file, location) {
  try {
    var actual = getPathStatus(location, { bigint: true });
  } catch (error) {
    return false;
  }
  var expected = file.system.fstatSync(file.handle, { bigint: true });
  return location.system == file.system && actual.ino == expected.ino && actual.dev == expected.dev;
}

// The directory's current absolute name. Fails with ENOENT if it has been removed or cannot be found.
function getDirectoryName(directory) {
  if (directory.hostPath) return getRealName({ system: nodeFs, path: directory.hostPath });
  if (directory.system == memoryFileSystem) return directory.handle.nlink ? directory.name : throwErrno("ENOENT");
  if (hasCurrentName(directory)) return directory.name;
  var mount = directory.mount;
  if (mount && isHostSystem(mount.system) && !isWindowsHost()) {
    // One that has been moved out of its mount is no longer accessible.
    var hostPath = getRealPath(mount.system, "/proc/self/fd/" + directory.handle);
    if (isWithin(hostPath, mount.hostPath)) {
      directory.name = normalizePath(mount.mountpoint + "/" + hostPath.slice(mount.hostPath.length));
      if (hasCurrentName(directory)) return directory.name;
    }
  }
  throwErrno("ENOENT");
}

function hasCurrentName(directory) {
  return isSameFile(directory, directory.mount ? getLocation(directory.name) : locateOnHost(directory.name, true));
}

// The open directories that are known by name, each once.
function getNamedDirectories() {
  return descriptors.concat(workingDirectory).filter(function (file, index, files) {
    return file && file.name && files.indexOf(file) == index;
  });
}

function getOpenDirectory(fd) {
  var file = getOpenFile(fd);
  if (getFileType(file) != DIRECTORY) throwErrno("ENOTDIR");
  // An inherited directory is identified on first use.
  if (!file.name && !file.hostPath) file.hostPath = "/proc/self/fd/" + file.handle;
  return file;
}

function getWorkingDirectory() {
  return getDirectoryName(workingDirectory);
}

function changeDirectory(location) {
  requireDirectory(location);
  location.system.accessSync(location.path, 1);
  var previous = workingDirectory;
  workingDirectory = openLocation(location, ONLY_DIRECTORY | PATH_ONLY, 0, 0, 0);
  workingDirectory.refCount = 1;
  if (previous.refCount) releaseFile(previous);
}

var __ll2js_chdir = wrapSystemCall(function (pointer, length) {
  changeDirectory(readLocation(WORKING_DIRECTORY, pointer, length, true));
});

var __ll2js_fd_chdir = wrapSystemCall(function (fd) {
  changeDirectory(locatePath(".", true, getOpenDirectory(fd)));
});

var __ll2js_getcwd = wrapSystemCall(function (result, size) {
  var bytes = encodePath(getWorkingDirectory() + "\0");
  if (bytes.length > size >>> 0) throwErrno("ERANGE");
  HEAPU8.set(bytes, result);
});

function listDirectory(location) {
  var names = location.system.readdirSync(location.path, "buffer");
  if (isHostSystem(location.system)) names = names.map(decodePath);
#if EMBED && !EMSCRIPTEN
  if (location.embeddedName) {
    var entries = getLocation(location.embeddedName).node.entries;
    names = names
      .filter(function (name) {
        return !entries[name];
      })
      .concat(Object.keys(entries));
  }
#endif
  return [".", ".."].concat(names);
}

// Stores the WASI `dirent` of the file that has `name` and `status` at `offset` in `bytes`, whose words are `words`.
// Returns its size. `next` is the cookie of the following entry.
function storeEntry(bytes, words, offset, name, status, next) {
  var size = writePath(name, bytes, offset + 24) - offset;
  var index = offset >> 2;
  words[index] = next;
  words[index + 1] = 0;
  words[index + 2] = getLowWord(status.ino);
  words[index + 3] = getHighWord(status.ino);
  words[index + 4] = size - 24;
  words[index + 5] = toWasiFileType(status.mode);
  return size;
}

// Stores the entries from `cookie` on that fit in `size` bytes, or only the first if `isSingle`.
function readEntries(fd, result, size, cookie, cookieHigh, countPointer, isSingle) {
  getAccessibleFile(fd);
  var directory = getOpenDirectory(fd);
  // A directory that has been removed has no entries.
  if (!cookie || !directory.names)
    directory.names = getFileStatus(directory).nlink ? listDirectory(locatePath(".", true, directory)) : [];
  var nodes = directory.system == memoryFileSystem && directory.handle.entries;
  for (var used = 0; used < size && !(isSingle && used) && cookie < directory.names.length; ) {
    var name = directory.names[cookie++];
    try {
      var status = nodes && nodes[name];
      if (!status || options.folders || status.mounted)
        status = getPathStatus(locatePath(name, false, directory), { bigint: true });
    } catch (error) {
      if (error.code == "ENOENT") continue;
      status = { ino: 1, mode: 0 };
    }
    var maxLength = 24 + 3 * name.length;
    if ((result + used) & 3 || maxLength > size - used) {
      // An entry that is unaligned or may be truncated is assembled outside the heap.
      var words = new Int32Array((maxLength + 3) >> 2);
      var bytes = new Uint8Array(words.buffer);
      var length = Math.min(storeEntry(bytes, words, 0, name, status, cookie), size - used);
      HEAPU8.set(bytes.subarray(0, length), result + used);
      used += length;
    } else used += storeEntry(HEAPU8, HEAP32, result + used, name, status, cookie);
  }
  {{{ makeSetValue('countPointer', 0, 'used', 'i32') }}};
}

var __wasi_fd_readdir = wrapSystemCall(readEntries);

var __ll2js_fd_read_entry = wrapSystemCall(function (fd, result, size, cookie, countPointer) {
  readEntries(fd, result, size, cookie, 0, countPointer, true);
});
