// `FS.mount`. The `mount` method of a file system type returns the root node of an in-memory tree, or else sets the
// mount's `system` and `hostPath`. A type may also have `syncfs(mount, populate, callback)`.

var MEMFS = {
  mount: function (mount) {
    return initializeMountRoot(createRootNode(511), mount);
  },
  getFileDataAsTypedArray: function (node) {
    return node.data.subarray(0, node.size);
  }
};

#if NODEFS
var NODEFS = {
  mount: function (mount) {
    if (typeof mount.opts.root != "string") throw TypeError("a NODEFS mount needs the path of a directory as `root`");
    bindHostDirectory(mount, mount.opts.root);
  }
};
#endif

function getFileSystemTypes() {
  return {
#if NODEFS
    NODEFS: NODEFS,
#endif
#if IDBFS
    IDBFS: IDBFS,
#endif
#if WORKERFS
    WORKERFS: WORKERFS,
#endif
#if PROXYFS
    PROXYFS: PROXYFS,
#endif
    MEMFS: MEMFS
  };
}

function mountFileSystem(type, settings, path) {
  if (!type || !type.mount) throw TypeError("FS.mount needs a file system type; link it with -lnodefs.js or its kin");
  // The host's own tree has no mounts.
  if (nodeFs) throwErrno("ENOTSUP");
  var location = locatePath(path, true);
  if (location.isRoot) throwErrno("EBUSY");
  requireDirectory(location);
  var mount = { type: type, opts: settings || {}, mountpoint: location.name, covered: location.node };
  var root = type.mount(mount);
  if (!mount.system && !(root instanceof MemoryNode))
    throw TypeError("the mount method of a file system type must return the result of MEMFS.mount");
  if (mount.covered) mount.covered.mounted = mount;
  mounts.push(mount);
  return root || findPathNode(path);
}

// The mounts within the one at `path` are removed too.
function unmountFileSystem(path) {
  var location = locatePath(path, true);
  if (!location.isRoot || !location.mount) throwErrno("EINVAL");
  if (location.mount.covered) location.mount.covered.mounted = null;
  mounts = mounts.filter(function (mount) {
    return !isWithin(mount.mountpoint, location.name);
  });
}

// `callback` is called once every mount has finished, with the first error or null. `populate` may be omitted.
function synchronizeMounts(populate, callback) {
  if (typeof populate == "function") return synchronizeMounts(false, populate);
  var pendingCount = 1;
  var firstError = null;
  function finish(error) {
    firstError = firstError || error || null;
    if (--pendingCount) return;
    if (callback) callback(firstError);
    else if (firstError) warn("FS.syncfs failed: " + firstError);
  }
  mounts.forEach(function (mount) {
    if (!mount.type || !mount.type.syncfs) return;
    pendingCount++;
    mount.type.syncfs(mount, populate, finish);
  });
  finish();
}

function getMountMethods() {
  return {
    mount: mountFileSystem,
    unmount: unmountFileSystem,
    syncfs: synchronizeMounts,
    getMounts: function (top) {
      return [rootNode.mount].concat(mounts).filter(function (mount) {
        return isWithin(mount.mountpoint, top.mountpoint);
      });
    }
  };
}
