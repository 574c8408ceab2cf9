// Nodes as Emscripten's `FS` shows them. An in-memory node is shown itself, and a host file as a copy of its status.

function defineNodeProperties() {
  defineAccessors(MemoryNode.prototype, {
    get id() {
      return this.ino;
    },
    get contents() {
      return this.entries || ((this.mode & FILE_TYPE) == REGULAR_FILE ? this.data.subarray(0, this.size) : null);
    },
    get usedBytes() {
      return this.size;
    },
    get link() {
      return this.target;
    },
    get isFolder() {
      return (this.mode & FILE_TYPE) == DIRECTORY;
    },
    get isDevice() {
      return (this.mode & FILE_TYPE) == CHARACTER_DEVICE;
    }
  });
  Object.defineProperties(MemoryNode.prototype, {
    atime: createTimeAccessor(0),
    mtime: createTimeAccessor(1),
    ctime: createTimeAccessor(2),
    timestamp: createTimeAccessor(1)
  });
  initializeMountRoot(rootNode, {
    opts: {},
    mountpoint: "/",
    get type() {
      return MEMFS;
    }
  });
}

function createTimeAccessor(index) {
  return {
    get: function () {
      return toMilliseconds(this.times[index]);
    },
    set: function (milliseconds) {
      markChanged(this);
      this.times[index] = toFileTime(+milliseconds);
    }
  };
}

function initializeMountRoot(node, mount) {
  node.parent = mount.root = node;
  node.name = "/";
  node.mount = mount;
  return node;
}

function getLocationNode(location) {
  if (location.system == memoryFileSystem) return getNode(location);
  var status = getPathStatus(location, { bigint: true });
  var node = new MemoryNode(Number(status.mode));
  var stats = createStats(status);
  for (var field in stats) node[field] = stats[field];
  node.entries = null;
  node.path = getAbsoluteName(location);
  node.name = getBaseName(node.path) || "/";
  node.mount = location.mount;
  return defineAccessors(node, {
    get contents() {
      return null;
    },
    get parent() {
      return node.name == "/" || location.isRoot ? node : findPathNode(normalizePath(node.path + "/.."));
    }
  });
}

function findPathNode(path, dontFollow) {
  return getLocationNode(locatePath(path, !dontFollow));
}

function getNodePath(node) {
  if (node.path) return node.path;
  for (var path = ""; node.parent != node; node = node.parent) path = "/" + node.name + path;
  return normalizePath(node.mount.mountpoint + path);
}

// Creates an empty regular file, a directory, or a device with the number `device`, as the type in `mode` selects.
function createPathNode(path, mode, device) {
  var type = mode & FILE_TYPE;
  if (type == DIRECTORY) return fileMethods.mkdir(path, mode);
  if (type == CHARACTER_DEVICE) return addDeviceNode(locatePath(path, DIRECTORY_ENTRY), mode, device);
  if (type && type != REGULAR_FILE) throwErrno("EPERM");
  writeWholeFile(path, "wx", mode, emptyBytes);
  return findPathNode(path);
}

function getNodeMethods() {
  return {
    lookupPath: function (path, settings) {
      settings = settings || {};
      var location = locatePath(path, !!settings.follow && !settings.parent);
      if (settings.parent) location = locatePath(normalizePath(getAbsoluteName(location) + "/.."), true);
      var name = getAbsoluteName(location);
      if (settings.noent_okay && !getPathMode(location)) return { path: name };
      var parent = settings.follow_mount === false && location.up && location.up.node;
      return { path: name, node: (parent && parent.entries[location.baseName]) || getLocationNode(location) };
    },
    lookupNode: function (parent, name) {
      return findPathNode(getNodePath(parent) + "/" + name, true);
    },
    findObject: function (path, dontFollow) {
      return analyzePath(path, dontFollow).object;
    },
    getPath: getNodePath,
    mknod: createPathNode,
    create: function (path, mode) {
      return createPathNode(path, mode == null ? 438 : mode & PERMISSIONS);
    },
    isRoot: function (node) {
      return node.parent == node;
    },
    isMountpoint: function (node) {
      return !!node.mounted;
    },
    isChrdev: createTypePredicate(CHARACTER_DEVICE),
    isBlkdev: createTypePredicate(BLOCK_DEVICE),
    isFIFO: createTypePredicate(FIFO),
    isSocket: createTypePredicate(SOCKET)
  };
}
