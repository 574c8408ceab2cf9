// `FS.createDataFile` and its kin, which take a parent directory, a name, and permissions as two booleans.

// `parent` is a path or a node. Either it or `name` may be omitted.
function joinParent(parent, name) {
  if (parent && typeof parent != "string") parent = getNodePath(parent);
  return parent && name ? parent + "/" + name : parent || name;
}

function getCreationMode(canRead, canWrite) {
  return (canRead ? 365 : 0) | (canWrite ? 146 : 0);
}

// Each element or character of `data` is one byte.
function createDataFile(parent, name, data, canRead, canWrite, canOwn) {
  var bytes;
  if (typeof data == "string") {
    bytes = new Uint8Array(data.length);
    for (var i = 0; i < data.length; i++) bytes[i] = data.charCodeAt(i);
  } else if (data && (data.BYTES_PER_ELEMENT == 1 || data.length == null)) bytes = toBytes(data);
  else bytes = new Uint8Array(data || 0);
  var isCopy = !data || (bytes.buffer != data.buffer && bytes.buffer != data);
  writeWholeFile(joinParent(parent, name), "wx", getCreationMode(canRead, canWrite), bytes, canOwn || isCopy);
}

// In Node, `url` is a host file. A browser allows the request only in a worker.
function loadUrlSynchronously(url) {
  if (typeof XMLHttpRequest == "undefined") return getNodeModule("fs").readFileSync(url);
  var request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.responseType = "arraybuffer";
  request.send();
  return request.status >= 200 && request.status < 300 ? request.response : throwErrno("EIO");
}

// The contents are loaded when the file's size or data are first used.
function createLazyFile(parent, name, url, canRead, canWrite) {
  var location = locatePath(joinParent(parent, name), DIRECTORY_ENTRY);
  if (requireWritable(location).system != memoryFileSystem) throwErrno("EPERM");
  var node = attachNode(location, new MemoryNode(REGULAR_FILE | getCreationMode(canRead, canWrite)));
  function load() {
    try {
      var bytes = toBytes(loadUrlSynchronously(url));
    } catch (error) {
      if (error.name != "ErrnoError" && !error.syscall) warn("cannot load " + url + ": " + error);
      throwErrno("EIO");
    }
    delete node.data;
    delete node.size;
    node.data = bytes;
    node.size = bytes.length;
    return node;
  }
  node.url = url;
  return defineAccessors(node, {
    get data() {
      return load().data;
    },
    get size() {
      return load().size;
    }
  });
}

// `source` is a URL or the bytes. `main` waits until the file exists.
function createPreloadedFile(parent, name, source, canRead, canWrite, onload, onerror, skipsFile, canOwn, preFinish) {
  var path = getAbsoluteName({ name: joinParent(parent, name) });
  function finish(callback, error) {
    if (callback) callback(error);
#if EMSCRIPTEN
    removeRunDependency(path);
#endif
  }
  function store(data) {
    if (preFinish) preFinish();
    if (!skipsFile) createDataFile(path, null, data, canRead, canWrite, canOwn || data != source);
  }
#if EMSCRIPTEN
  addRunDependency(path);
#endif
  if (typeof source != "string") {
    store(source);
    return finish(onload);
  }
  readAsync(source).then(store).then(finish.bind(null, onload), function (error) {
    if (onerror) finish(onerror, error);
    else abort("cannot load " + source + ": " + error);
  });
}

function getCreationMethods() {
  return {
    createPath: function (parent, path) {
      path = PATH.normalize(joinParent(parent, path));
      fileMethods.mkdirTree(path);
      return path.replace(/(.)\/$/, "$1");
    },
    createFile: function (parent, name, properties, canRead, canWrite) {
      return createPathNode(joinParent(parent, name), getCreationMode(canRead, canWrite));
    },
    createDataFile: createDataFile,
    createLazyFile: createLazyFile,
    createPreloadedFile: createPreloadedFile,
    preloadFile: function (parent, name, source, canRead, canWrite, skipsFile, canOwn, preFinish) {
      return new Promise(function (resolve, reject) {
        createPreloadedFile(parent, name, source, canRead, canWrite, resolve, reject, skipsFile, canOwn, preFinish);
      });
    },
    forceLoadFile: function (node) {
      return !!node.data;
    }
  };
}
