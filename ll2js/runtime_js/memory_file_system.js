// The in-memory file system, with the methods of Node's `fs`. In place of a path they take a location, which has the
// `node` if one exists, its `baseName`, and the location of its directory as `up`.
//
// A node is its own status and its own handle. The only user is root, so permissions are stored but not enforced,
// except in a build for Emscripten.

var nodeCount = 0;
var emptyBytes = new Uint8Array(0);

// `times` holds the access, modification and change times, each as `[seconds, nanoseconds]`.
function MemoryNode(mode) {
  var now = getCurrentFileTime();
  this.dev = 1;
  this.ino = ++nodeCount;
  this.mode = mode;
  this.nlink = this.uid = this.gid = this.size = 0;
  this.data = emptyBytes;
  this.times = [now, now, now];
  this.entries = (mode & FILE_TYPE) == DIRECTORY ? Object.create(null) : null;
#if EMSCRIPTEN
  if (this.entries) this.size = 4096;
#endif
#if IDBFS
  this.changeCount = 0;
#endif
}

function createRootNode(mode) {
  var node = new MemoryNode(DIRECTORY | mode);
  node.nlink = 2;
  return node;
}

#if EMSCRIPTEN
var rootNode = createRootNode(511);
#else
var rootNode = createRootNode(493);
#endif

// Permissions are ignored until the constructors have run.
var ignoresPermissions = true;

// `access` has the bits of the `access` system call: 4 to read, 2 to write and 1 to search.
function requireAccess(node, access) {
#if WORKERFS
  if (access & 2 && node.mount && node.mount.isReadOnly) throwErrno("EPERM");
#endif
  if (!ignoresPermissions && access & ~(node.mode | (node.mode >> 3) | (node.mode >> 6))) throwErrno("EACCES");
}

function getNode(location) {
  return location.node || throwErrno("ENOENT");
}

function getBaseName(path) {
  return path.slice(path.lastIndexOf("/") + 1);
}

function markModified(node) {
#if IDBFS
  node.times[1] = markChanged(node);
#else
  node.times[1] = node.times[2] = getCurrentFileTime();
#endif
}

function markChanged(node) {
#if IDBFS
  node.changeCount++;
  if (node.mount && node.mount.onChange) node.mount.onChange();
#endif
  return (node.times[2] = getCurrentFileTime());
}

// A directory is also linked from its own `.`, and links to its parent with `..`.
function changeLinkCounts(parent, node, change) {
  node.nlink += node.entries ? 2 * change : change;
  if (node.entries) parent.nlink += change;
  markChanged(node);
  markModified(parent);
}

function attachNode(location, node) {
  if (location.node) throwErrno("EEXIST");
  var parent = location.up.node;
#if EMSCRIPTEN || WORKERFS
  requireAccess(parent, 2);
#endif
#if FS_API
  node.parent = parent;
  node.name = location.baseName;
  node.mount = parent.mount;
#endif
  changeLinkCounts(parent, node, 1);
  return (parent.entries[location.baseName] = location.node = node);
}

function detachNode(location) {
  var parent = location.up.node;
#if EMSCRIPTEN || WORKERFS
  requireAccess(parent, 2);
#endif
  changeLinkCounts(parent, location.node, -1);
  delete parent.entries[location.baseName];
  location.node = null;
}

// Bytes beyond the size are always zero.
function resizeNode(node, size) {
  if (node.size && !size) node.data = emptyBytes;
  else if (size > node.data.length || size < node.size) {
    var contents = node.data.subarray(0, Math.min(size, node.size));
    node.data = allocateFileData(size < node.size ? size : Math.max(size, 2 * node.data.length));
    node.data.set(contents);
  }
  node.size = size;
}

// `source` is a size, or an array to copy.
function allocateFileData(source) {
  try {
    return new Uint8Array(source);
  } catch (error) {
    throwErrno("ENOSPC");
  }
}

function changeMode(node, mode) {
  node.mode = (node.mode & FILE_TYPE) | mode;
  markChanged(node);
}

function changeOwner(node, uid, gid) {
  if (uid != -1) node.uid = uid;
  if (gid != -1) node.gid = gid;
  markChanged(node);
}

function createPathMethod(action) {
  return function (location, a, b) {
    action(getNode(location), a, b);
  };
}

function listEntries(location) {
  return Object.keys(getNode(location).entries || throwErrno("ENOTDIR"));
}

function removeFile(location) {
  if (getNode(location).entries) throwErrno("EISDIR");
  detachNode(location);
}

function removeDirectory(location) {
  if (listEntries(location).length) throwErrno("ENOTEMPTY");
  detachNode(location);
}

function addSymbolicLink(target, location) {
  var node = attachNode(location, new MemoryNode(SYMBOLIC_LINK | 511));
  node.target = target;
  node.size = encodePath(target).length;
}

function countUsedBlocks(root) {
  for (var count = 0, pending = [root], node; (node = pending.pop()); ) {
    count += Math.ceil(node.size / 4096);
    for (var name in node.entries) pending.push(node.entries[name]);
  }
  return count;
}

var memoryFileSystem = {
  constants: { O_WRONLY: 1, O_RDWR: 2, O_CREAT: 64, O_EXCL: 128, O_TRUNC: 512 },
  openSync: function (location, flags, mode) {
    var node = location.node;
    if (flags & 64 && (!node || flags & 128)) return attachNode(location, new MemoryNode(REGULAR_FILE | mode));
    if (!node) throwErrno("ENOENT");
    if (flags & LINUX_O_PATH) return node;
    if (flags & LINUX_O_TMPFILE) return new MemoryNode(REGULAR_FILE | mode);
    if (node.target) throwErrno("ELOOP");
    if (node.entries && flags & ~128) throwErrno("EISDIR");
#if EMSCRIPTEN || WORKERFS
    requireAccess(node, [4, 2, 6][flags & 3] | (flags & 512 && 2));
#endif
    if (flags & 512 && node.size) memoryFileSystem.ftruncateSync(node, 0);
    else if (flags & 512) markModified(node);
    return node;
  },
  closeSync: function () {},
  fsyncSync: function (node) {
    if (node.read) throwErrno("EINVAL");
  },
  // The real limit is the engine's memory, which cannot be queried.
  statfsSync: function (location) {
    getNode(location);
    var used = countUsedBlocks(rootNode);
    var free = Math.max(0, Math.floor(MAX_MEMORY / 4096) - used);
    return { type: TMPFS_MAGIC, bsize: 4096, blocks: used + free, bfree: free, bavail: free };
  },
  readSync: function (node, bytes, start, length, position) {
    if (node.entries) throwErrno("EISDIR");
    if (node.read) return node.read(bytes.subarray(start, start + length));
    if (position >= node.size) return 0;
    if (length > node.size - position) length = node.size - position;
    // Creating a view costs more than copying a few bytes.
    if (length > 8) bytes.set(node.data.subarray(position, position + length), start);
    else for (var i = 0; i < length; i++) bytes[start + i] = node.data[position + i];
    return length;
  },
  writeSync: function (node, bytes, start, length, position) {
    if (node.read) return length;
    if (!position && length > 8 && length > node.data.length) {
      // An engine does not clear the memory of a copy first.
      node.data = allocateFileData(bytes.subarray(start, start + length));
      node.size = length;
    } else {
      if (position + length > node.size) resizeNode(node, position + length);
      if (length > 8) node.data.set(bytes.subarray(start, start + length), position);
      else for (var i = 0; i < length; i++) node.data[position + i] = bytes[start + i];
    }
    markModified(node);
    return length;
  },
  ftruncateSync: function (node, size) {
    if (node.read) throwErrno("EINVAL");
    resizeNode(node, size);
    markModified(node);
  },
  fstatSync: function (node) {
    return node;
  },
  lstatSync: getNode,
  accessSync: function (location, mode) {
    var node = getNode(location);
#if EMSCRIPTEN
    requireAccess(node, mode);
#endif
    if (mode & 1 && !node.entries && !(node.mode & 73)) throwErrno("EACCES");
  },
  setTimes: setNodeTimes,
  fchmodSync: changeMode,
  fchownSync: changeOwner,
  chmodSync: createPathMethod(changeMode),
  lchownSync: createPathMethod(changeOwner),
  mkdirSync: function (location, mode) {
    attachNode(location, new MemoryNode(DIRECTORY | mode));
  },
  readdirSync: listEntries,
  rmdirSync: removeDirectory,
  unlinkSync: removeFile,
  renameSync: function (from, to) {
    var node = getNode(from);
    if (to.node == node) return;
    if (isWithin(to.name, from.name)) throwErrno("EINVAL");
    if (isWithin(from.name, to.name)) throwErrno("ENOTEMPTY");
#if EMSCRIPTEN
    requireAccess(from.up.node, 2);
#endif
    if (to.node) (node.entries ? removeDirectory : removeFile)(to);
    attachNode(to, node);
    detachNode(from);
  },
  linkSync: function (from, to) {
    attachNode(to, getNode(from).entries && !to.node ? throwErrno("EPERM") : from.node);
  },
  symlinkSync: addSymbolicLink,
  readlinkSync: function (location) {
    return getNode(location).target || throwErrno("EINVAL");
  }
};
