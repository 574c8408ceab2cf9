// The whole of Emscripten's `FS`, and the methods of it that have names of their own.

function createFullInterface() {
  var result = { trackingDelegate: {} };
  var types;
  [
    fileMethods,
    getNodeMethods(),
    getAttributeMethods(),
    getStreamMethods(),
    getDeviceMethods(),
    getCreationMethods(),
    getMountMethods()
  ].forEach(function (methods) {
    for (var name in methods) result[name] = wrapFileMethod(methods[name]);
  });
  defineNodeProperties();
  return defineAccessors(result, {
    get ErrnoError() {
      return ErrnoError;
    },
    get root() {
      return rootNode;
    },
    get streams() {
      return descriptors.map(function (file, fd) {
        return findStream(fd);
      });
    },
    get filesystems() {
      return (types = types || getFileSystemTypes());
    },
#if EMSCRIPTEN
    get initialized() {
      return runtimeInitialized;
    },
    get ignorePermissions() {
      return ignoresPermissions;
    },
    set ignorePermissions(value) {
      ignoresPermissions = value;
    },
#endif
    get currentPath() {
      return getWorkingDirectory();
    },
    set currentPath(path) {
      fileMethods.chdir(path);
    }
  });
}

function defineAccessors(target, accessors) {
  for (var name in accessors) Object.defineProperty(target, name, Object.getOwnPropertyDescriptor(accessors, name));
  return target;
}

// Wraps `method` so that an error from the host is thrown as an ErrnoError.
function wrapFileMethod(method) {
  return function (a, b, c, d, e, f, g, h, i, j) {
    try {
      // A library's `__postset` runs before the instance starts.
      if (!workingDirectory) createInitialTree();
      return method(a, b, c, d, e, f, g, h, i, j);
    } catch (error) {
#if PROXYFS
      if (error && error.name == "ErrnoError") throw new ErrnoError(error.errno);
#endif
      throw error && error.syscall ? new ErrnoError(getErrno(error.code) || EIO) : error;
    }
  };
}

function notifyDelegate(name, a, b, c) {
  if (FS.trackingDelegate[name]) FS.trackingDelegate[name](a, b, c);
}

function getAttributeMethods() {
  return {
    fstat: function (fd) {
      return createStats(getPreciseStatus(getOpenFile(fd)));
    },
    statfs: function (path) {
      var location = locatePath(path, true);
      return (location.system.statfsSync || throwErrno("ENOSYS"))(location.path);
    },
    lchmod: function (path, mode) {
      var location = locatePath(path);
      if (location.node) applyToLocation(location, "chmodSync", mode & PERMISSIONS);
      else changePathMode(location, mode);
    },
    fchmod: function (fd, mode) {
      applyToFile(getModifiableFile(fd), "fchmodSync", mode & PERMISSIONS);
    },
    chown: function (path, uid, gid, dontFollow) {
      changePathOwner(locatePath(path, !dontFollow), uid, gid);
    },
    lchown: function (path, uid, gid) {
      changePathOwner(locatePath(path), uid, gid);
    },
    fchown: function (fd, uid, gid) {
      applyToFile(getModifiableFile(fd), "fchownSync", toOwnerId(uid), toOwnerId(gid));
    },
    ftruncate: function (fd, size) {
      truncateFile(getAccessibleFile(fd), size);
    },
    utime: function (path, accessTime, modificationTime) {
      var times = [accessTime, modificationTime].map(function (time) {
        return time == null ? [0, UTIME_OMIT] : toFileTime(+time);
      });
      setPathTimes(locatePath(path, true), times);
    }
  };
}

var ERRNO_CODES = ALL_ERRNO_NAMES.split(" ").reduce(
  function (codes, name, index) {
    codes["E" + name] = getErrno("E" + name) || index + 1;
    return codes;
  },
  { EWOULDBLOCK: EAGAIN, EOPNOTSUPP: getErrno("ENOTSUP") }
);

#if EMSCRIPTEN
// In Node, Emscripten's output has this variable, and users' JavaScript relies on it.
var fs = ENVIRONMENT_IS_NODE ? getNodeModule("fs") : undefined;
#endif

var FS_createPath = FS.createPath;
var FS_createDataFile = FS.createDataFile;
var FS_createPreloadedFile = FS.createPreloadedFile;
var FS_preloadFile = FS.preloadFile;
var FS_createLazyFile = FS.createLazyFile;
var FS_createDevice = FS.createDevice;
var FS_readFile = FS.readFile;
var FS_writeFile = FS.writeFile;
var FS_mkdir = FS.mkdir;
var FS_mkdirTree = FS.mkdirTree;
var FS_unlink = FS.unlink;

// What the scripts that Emscripten's file packager writes need on `Module`.
function publishPackagerMethods() {
  "createPath createDataFile createPreloadedFile preloadFile createLazyFile createDevice unlink"
    .split(" ")
    .forEach(function (name) {
      instance["FS_" + name] = FS[name];
    });
  instance.addRunDependency = addRunDependency;
  instance.removeRunDependency = removeRunDependency;
}
