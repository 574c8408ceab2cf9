// The files with which an instance starts: the standard directories and devices, and the embedded and preloaded files.

// Creates the directory at the absolute `path` and those that lead to it, unless they exist.
function makeDirectories(path) {
  path.split("/").reduce(function (parent, name) {
    var location = resolvePath((parent += "/" + name), true);
#if EMSCRIPTEN
    if (!getPathMode(location)) location.system.mkdirSync(location.path, 511);
#else
    if (!getPathMode(location)) location.system.mkdirSync(location.path, 493);
#endif
    return parent;
  });
}

function addDevice(name, read) {
  var node = attachNode(resolvePath("/dev/" + name), new MemoryNode(CHARACTER_DEVICE | 438));
  node.read = read;
  return node;
}

function readRandom(bytes) {
  return fillRandom(bytes) ? bytes.length : throwErrno("ENOSYS");
}

function addStandardFiles() {
#if EMSCRIPTEN
  ["/tmp", "/home/web_user", "/dev/shm/tmp", "/proc/self/fd"].forEach(makeDirectories);
  addTerminal("tty", 1, ["stdin", "stdout"]);
  addTerminal("tty1", 2, ["stderr"]);
  Object.defineProperty(resolvePath("/proc/self/fd").node, "entries", { get: createDescriptorLinks });
#else
  makeDirectories("/tmp");
  makeDirectories("/dev");
#endif
  addDevice("null", function () {
    return 0;
  });
  addDevice("zero", function (bytes) {
    bytes.set(new Uint8Array(bytes.length));
    return bytes.length;
  });
  addDevice("random", readRandom);
  addDevice("urandom", readRandom);
}

#if EMSCRIPTEN
// The device /dev/`name`, which reads from stdin and writes to the standard descriptor `fd`.
function addTerminal(name, fd, linkNames) {
  var node = (terminalNodes[fd] = addDevice(name));
  node.onOpen = function (file) {
    file.system = optionStreams;
    file.handle = file.rights & MAY_WRITE ? fd : 0;
    file.position = null;
    file.isStandard = true;
  };
  linkNames.forEach(function (linkName) {
    addSymbolicLink("/dev/" + name, resolvePath("/dev/" + linkName));
  });
}

// The entries of /proc/self/fd.
function createDescriptorLinks() {
  var entries = Object.create(null);
  descriptors.forEach(function (file, fd) {
    if (file) (entries[fd] = new MemoryNode(SYMBOLIC_LINK | 511)).target = getOpenFileName(file);
  });
  return entries;
}

// A file that `preRun` has created or restored at `path` is not replaced.
function addPackagedFile(path, bytes) {
  makeDirectories(path.slice(0, path.lastIndexOf("/")));
  if (!getPathMode(resolvePath(path))) writeWholeFile(path, "wx", 511, bytes, true);
}

// Each entry is a path, a mode, a size and the packed bytes.
function addEmbeddedFiles() {
  EMBEDDED_FILES.forEach(function (entry) {
    addPackagedFile(entry[0], unpackBytes(entry[3], new Uint8Array(entry[2]), 0));
  });
}

// Loads the `.data` file of `--preload-file`, which is the concatenation of the `[path, size]` entries of `files`.
function preloadPackage(name, size, files) {
  var url = options.locateFile ? options.locateFile(name, "") : name;
  var supplied = options.getPreloadedPackage && options.getPreloadedPackage(url, size);
  function finish(data) {
    var bytes = toBytes(data);
    if (bytes.length != size) abort(url + " has " + bytes.length + " bytes, but this build needs " + size);
    addOnInit(function () {
      files.reduce(function (offset, entry) {
        addPackagedFile(entry[0], bytes.subarray(offset, offset + entry[1]));
        return offset + entry[1];
      }, 0);
    });
    removeRunDependency(name);
  }
  if (ENVIRONMENT_IS_NODE && url == name && !getNodeModule("fs").existsSync(url)) url = scriptDirectory + name;
  addRunDependency(name);
  (supplied ? Promise.resolve(supplied) : readAsync(url)).then(finish, function (error) {
    abort("cannot load " + url + ": " + error);
  });
}
#else
// Each entry is a path, and for a file its mode, size and packed bytes.
function addEmbeddedFiles() {
  EMBEDDED_FILES.forEach(function (entry) {
    var path = entry[0];
    makeDirectories(entry[1] ? path.slice(0, path.lastIndexOf("/")) : path);
    if (entry[1]) {
      var node = attachNode(resolvePath(path), new MemoryNode(REGULAR_FILE | entry[1]));
      node.data = unpackBytes(entry[3], new Uint8Array((node.size = entry[2])), 0);
    }
  });
}
#endif
