// Path resolution: from a path to a location in the file system that contains it.
//
// A program that Node started sees the host's files. Any other instance sees the in-memory file system, with the
// directories of the `folders` option and of `FS.mount` mounted in it. There the runtime resolves `..` and symbolic
// links itself, one component at a time and within the instance's own tree, so the host only receives a resolved path
// inside a mount.

var workingDirectory;
var initialDirectory;
// Each has a `mountpoint`, and either the `root` node of an in-memory tree, or a `system` and a `hostPath` in it.
var mounts = [];

function initializeFileSystem() {
  if (!workingDirectory) createInitialTree();
#if EMSCRIPTEN
  addOnPostCtor(function () {
    ignoresPermissions = false;
  });
#if EMBED
  addOnInit(addEmbeddedFiles);
#endif
#if PRELOAD
  preloadPackage.apply(null, PRELOADED_PACKAGE);
#endif
#if SETTING_FORCE_FILESYSTEM
  publishPackagerMethods();
#endif
#else
  instance.FS = FS;
#endif
}

function createInitialTree() {
  workingDirectory = nodeFs
    ? { system: nodeFs, hostPath: "." }
    : { system: memoryFileSystem, handle: rootNode, name: "/" };
  if (!nodeFs) addStandardFiles();
#if EMBED && !EMSCRIPTEN
  addEmbeddedFiles();
  if (nodeFs) initialDirectory = getWorkingDirectory();
#endif
  mounts = Object.keys(options.folders || {}).map(function (path) {
    var mount = { mountpoint: normalizePath("/" + path) };
    bindHostDirectory(mount, options.folders[path]);
    makeDirectories(mount.mountpoint);
    return mount;
  });
}

function bindHostDirectory(mount, path) {
  var fs = (mount.system = getNodeModule("fs"));
  mount.hostPath = getRealPath(fs, path);
  if (!fs.statSync(toHostPath(mount.hostPath)).isDirectory()) throw Error(mount.hostPath + " is not a directory");
}

function normalizePath(path) {
  var names = [];
  path.split("/").forEach(function (name) {
    if (name == "..") names.pop();
    else if (name && name != ".") names.push(name);
  });
  return "/" + names.join("/");
}

function isWithin(path, directory) {
  return directory == "/" || (path + "/").lastIndexOf(directory + "/", 0) == 0;
}

// A location has the `system`, the `path` within that system, and the `name` by which the instance knows it. Returns
// that of the entry `baseName` in the directory at the location `up`, or that of the root if `up` is null.
function getChildLocation(up, baseName) {
  var name = up && up.up ? up.name + "/" + baseName : "/" + baseName;
  var mount = up && up.mount;
  var node = up ? up.node && up.node.entries && up.node.entries[baseName] : rootNode;
  var isRoot = !up;
  for (var i = 0; i < mounts.length; i++)
    if (mounts[i].mountpoint == name) {
      mount = mounts[i];
      node = mount.root;
      isRoot = true;
    }
  var location = {
    system: memoryFileSystem,
    path: null,
    name: name,
    baseName: baseName,
    up: up,
    node: node,
    mount: mount,
    isRoot: isRoot
  };
  location.path = location;
  if (mount && mount.system) {
    location.system = mount.system;
    location.node = null;
    location.path = mount.hostPath + "/" + name.slice(mount.mountpoint.length);
    if (isHostSystem(mount.system)) {
      if (isWindowsHost() && /[\\:]/.test(name)) throwErrno("EINVAL");
      location.path = toHostPath(location.path);
    }
  }
  return location;
}

// The location of the absolute and normalized `name`, without following any symbolic link.
function getLocation(name) {
  return name.split("/").filter(Boolean).reduce(getChildLocation, getChildLocation(null, ""));
}

// Returns the mode of the file at `location`, or 0 if it does not exist.
function getPathMode(location) {
  if (location.system == memoryFileSystem) return location.node ? location.node.mode : 0;
  return (location.system.lstatSync(location.path, { throwIfNoEntry: false }) || 0).mode | 0;
}

function readLink(location) {
  var target = location.system.readlinkSync(location.path, "buffer");
  return typeof target == "string" ? target : decodePath(target);
}

// A trailing slash makes a lookup follow a final symbolic link, but not a call that creates or removes the entry.
function resolvePath(path, follow) {
  var names = path.split("/");
  var root = getChildLocation(null, "");
  var location = root;
  for (var links = 0, i = 0, dots; i < names.length; ) {
    var name = names[i++];
    if (name == "." || name == "..") {
      dots = name;
      if (name == "..") location = location.up || root;
    } else if (name) {
      if (exceedsLength(name, NAME_MAX)) throwErrno("ENAMETOOLONG");
#if EMSCRIPTEN
      if (location.node) requireAccess(location.node, 1);
#endif
      location = getChildLocation(location, name);
      dots = null;
      var type = getPathMode(location) & FILE_TYPE;
      var hasSlash = i < names.length;
      while (i < names.length && !names[i]) i++;
      var isLast = i == names.length;
      if (isLast && follow == DIRECTORY_ENTRY) break;
      if (type == SYMBOLIC_LINK && (follow || hasSlash)) {
        if (++links > 40) throwErrno("ELOOP");
        var target = readLink(location);
        names = target.split("/").concat(hasSlash ? "" : [], names.slice(i));
        i = 0;
        location = target[0] == "/" ? root : location.up;
      } else {
        if (!type && !isLast) throwErrno("ENOENT");
        if (type && type != DIRECTORY && hasSlash) throwErrno("ENOTDIR");
      }
    }
  }
  location.dots = dots;
  location.hasTrailingSlash = hasSlash;
  return location;
}

function exceedsLength(path, maxBytes) {
  return 3 * path.length > maxBytes && encodePath(path).length > maxBytes;
}

// The name of the embedded file or directory at the absolute `path`, if there is one. Embedded names are found both
// from the root and from the directory in which the program started.
function findEmbeddedName(path) {
  var names = [path];
  if (isWithin(path, initialDirectory)) names.push(normalizePath(path.slice(initialDirectory.length)));
  return names.filter(function (name) {
    var node = getLocation(name).node;
    return node && node != rootNode;
  })[0];
}

// Among real files, embedded ones are a read-only overlay, since a change to one would be lost on exit. A directory
// that is both embedded and real is the real one, with the embedded entries added.
function locateEmbedded(path, location, directory) {
  var absolute = isWindowsHost() ? fromWindowsPath(location.path) : path;
  try {
    absolute = normalizePath(absolute[0] == "/" ? absolute : getDirectoryName(directory) + "/" + absolute);
  } catch (error) {
    // The directory has been removed, or its name is too long for the host.
    return location;
  }
  if (directory.system == memoryFileSystem) location = locateOnHost(absolute, location.follow);
  var parentPath = normalizePath(absolute + "/..");
  var name = findEmbeddedName(absolute);
  var parentName = findEmbeddedName(parentPath);
  if (name && getLocation(name).node.entries && isHostDirectory(location.path)) location.embeddedName = name;
  else if (name || (parentName && !isHostDirectory(locateOnHost(parentPath).path))) {
    location = resolvePath((name || parentName + "/" + getBaseName(absolute)) + (/\/\.?$/.test(path) ? "/" : ""));
    location.name = absolute;
    location.isReadOnly = true;
  }
  return location;
}

function isHostDirectory(path) {
  return nodeFs.existsSync(path) && nodeFs.statSync(path).isDirectory();
}

// `follow` is true to follow a final symbolic link, or DIRECTORY_ENTRY in a call that creates or removes the entry.
// A relative `path` starts at the open `directory`, or else at the working directory.
function locatePath(path, follow, directory) {
  if (!path) throwErrno("ENOENT");
#if FS_API
  if (path instanceof MemoryNode) path = getNodePath(path);
#endif
  if (exceedsLength(path, PATH_MAX - 1)) throwErrno("ENAMETOOLONG");
  directory = directory || workingDirectory;
  if (!nodeFs) return resolvePath(path[0] == "/" ? path : getDirectoryName(directory) + "/" + path, follow);
#if EMBED && !EMSCRIPTEN
  return locateEmbedded(path, locateOnHost(path, follow == true, directory), directory);
#else
  return locateOnHost(path, follow == true, directory);
#endif
}

function locateOnHost(path, follow, directory) {
  // The program's descriptor numbers are not the host's.
  var hostPath = path.replace(/^\/(dev|proc\/self)\/fd\/(\d+)(?=\/|$)/, function (match, prefix, fd) {
    if (!descriptors[fd] || descriptors[fd].system != nodeFs) return "/dev/fd/-1";
    return "/" + prefix + "/fd/" + descriptors[fd].handle;
  });
  if (isWindowsHost()) hostPath = toWindowsPath(path, directory && (directory.hostPath || getDirectoryName(directory)));
  else if (path[0] != "/" && directory.hostPath != ".")
    hostPath = (directory.hostPath || getDirectoryName(directory)) + "/" + path;
  return { system: nodeFs, path: toHostPath(hostPath), name: path, follow: follow };
}

// Only a host location can have an unresolved final symbolic link. `settings` are those of Node's `statSync`.
function getPathStatus(location, settings) {
  return location.system[location.follow ? "statSync" : "lstatSync"](location.path, settings);
}

function requireWritable(location) {
  return location.isReadOnly ? throwErrno("EROFS") : location;
}
