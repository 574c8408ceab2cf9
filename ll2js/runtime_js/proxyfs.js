// PROXYFS: a directory of another instance, through that instance's `FS`, which may be Emscripten's own.

#if PROXYFS
var PROXYFS = {
  mount: function (mount) {
    mount.system = createProxySystem(mount.opts.fs);
    mount.hostPath = mount.opts.root;
    mount.system.lstatSync(mount.hostPath + "/");
  }
};
#endif

// Returns an object with the methods of Node's `fs` that the runtime calls. Its handles are the streams of `fs`.
function createProxySystem(fs) {
  function getStatus(path, stats) {
    stats.path = path;
    stats.times = [stats.atime, stats.mtime, stats.ctime].map(Number).map(toFileTime);
    return stats;
  }
  var system = {
    constants: memoryFileSystem.constants,
    openSync: function (path, flags, mode) {
      return fs.open(path, flags & (3 | 64 | 128 | 512), mode);
    },
    lstatSync: function (path, settings) {
      try {
        return getStatus(path, fs.lstat(path));
      } catch (error) {
        if (error.errno != ENOENT || !settings || settings.throwIfNoEntry !== false) throw error;
      }
    },
    fstatSync: function (stream) {
      return getStatus(stream.path, fs.fstat(stream.fd));
    },
    accessSync: function (path, mode) {
      requireAccess(fs.lstat(path), mode);
    },
    readdirSync: function (path) {
      return fs.readdir(path).filter(function (name) {
        return name != "." && name != "..";
      });
    },
    setTimes: function (status, times) {
      times = resolveTimes(times, status).map(toMilliseconds);
      fs.utime(status.path, times[0], times[1]);
    },
    linkSync: throwErrno.bind(null, "EPERM"),
    fsyncSync: function () {}
  };
  "close read write statfs chmod lchown mkdir rmdir unlink rename symlink readlink".split(" ").forEach(function (name) {
    system[name + "Sync"] = function () {
      return fs[name].apply(fs, arguments);
    };
  });
  ["ftruncate", "fchmod", "fchown"].forEach(function (name) {
    system[name + "Sync"] = function (stream, a, b) {
      fs[name](stream.fd, a, b);
    };
  });
  return system;
}
