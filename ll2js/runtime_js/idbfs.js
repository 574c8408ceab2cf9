// IDBFS: an in-memory tree that `FS.syncfs` copies to and from IndexedDB, in Emscripten's format.
//
// The database is named after the mount point. Its one store maps the absolute path of each entry to a record with a
// `timestamp` (a Date) and a `mode`, and with the `contents` of a file or the `link` of a symbolic link.
//
// A state maps each path to its `node` and the node's `changeCount`. A mount's `syncedState` is what it last loaded or
// stored, so that it overwrites and deletes only the records that this instance has changed, and not another tab's.

#if IDBFS
var IDBFS = {
  DB_VERSION: 21,
  DB_STORE_NAME: "FILE_DATA",
  dbs: Object.create(null),
  mount: function (mount) {
    mount.syncedState = Object.create(null);
    mount.pendingSyncs = [];
    if (mount.opts.autoPersist) mount.onChange = schedulePersist.bind(null, mount);
#if SETTING_EXIT_RUNTIME
    addOnExit(IDBFS.quit);
#endif
    return MEMFS.mount(mount);
  },
  // The operations on one mount run in the order of the calls.
  syncfs: function (mount, populate, callback) {
    var operation = { populate: populate, callback: callback, stateAtCall: populate && captureState(mount) };
    if (mount.pendingSyncs.push(operation) == 1) runNextSync(mount);
  },
  quit: function () {
    Object.keys(IDBFS.dbs).forEach(closeDatabase);
  }
};

function schedulePersist(mount) {
  if (mount.isPersistScheduled) return;
  mount.isPersistScheduled = true;
  setTimeout(function () {
    mount.isPersistScheduled = false;
    IDBFS.syncfs(mount, false, function (error) {
      if (error) warn("cannot persist " + mount.mountpoint + ": " + error);
    });
  });
}

function closeDatabase(name) {
  if (IDBFS.dbs[name]) IDBFS.dbs[name].close();
  delete IDBFS.dbs[name];
}

function openDatabase(name, onOpen, onError) {
  if (IDBFS.dbs[name]) return onOpen(IDBFS.dbs[name]);
  var request = indexedDB.open(name, IDBFS.DB_VERSION);
  request.onupgradeneeded = function () {
    var store = request.result.objectStoreNames.contains(IDBFS.DB_STORE_NAME)
      ? request.transaction.objectStore(IDBFS.DB_STORE_NAME)
      : request.result.createObjectStore(IDBFS.DB_STORE_NAME);
    if (!store.indexNames.contains("timestamp")) store.createIndex("timestamp", "timestamp");
  };
  request.onsuccess = function () {
    closeDatabase(name);
    var database = (IDBFS.dbs[name] = request.result);
    // An open connection would block `deleteDatabase`.
    database.onversionchange = database.onclose = closeDatabase.bind(null, name);
    onOpen(database);
  };
  request.onerror = function (event) {
    event.preventDefault();
    onError(request.error);
  };
}

// An operation is one transaction, so a failed one leaves the database as it was.
function runNextSync(mount) {
  var operation = mount.pendingSyncs[0];
  function finish(error) {
    mount.pendingSyncs.shift();
    if (mount.pendingSyncs.length) runNextSync(mount);
#if EMSCRIPTEN
    try {
      operation.callback(error || null);
    } catch (thrown) {
      handleException(thrown);
    }
#else
    operation.callback(error || null);
#endif
  }
  function fail(error) {
    setTimeout(finish, 0, error);
  }
  function startTransaction(database) {
    var failure, commit;
    var rows = Object.create(null);
    try {
      var transaction = database.transaction(IDBFS.DB_STORE_NAME, operation.populate ? "readonly" : "readwrite");
    } catch (error) {
      closeDatabase(mount.mountpoint);
      return fail(error);
    }
    var store = transaction.objectStore(IDBFS.DB_STORE_NAME);
    var request = operation.populate ? store.openCursor() : store.index("timestamp").openKeyCursor();
    request.onsuccess = function () {
      var cursor = request.result;
      try {
        if (cursor) {
          rows[cursor.primaryKey] = cursor.value || true;
          cursor.continue();
        } else if (operation.populate) loadRecords(mount, rows, operation.stateAtCall);
        else commit = storeChanges(mount, store, rows);
      } catch (error) {
        failure = error;
        transaction.abort();
      }
    };
    transaction.oncomplete = function () {
      if (commit) mount.syncedState = commit;
      finish();
    };
    transaction.onabort = function () {
      finish(failure || transaction.error || Error("the transaction was aborted"));
    };
  }
  try {
    openDatabase(mount.mountpoint, startTransaction, finish);
  } catch (error) {
    fail(error);
  }
}

function captureEntry(node) {
  return { node: node, changeCount: node.changeCount };
}

// Parents precede their entries. Devices, and the trees that are mounted within this one, are not persistent.
function captureState(mount) {
#if MAPPINGS
  flushMappings();
#endif
  var state = Object.create(null);
  for (var pending = [[mount.mountpoint, mount.root]], directory; (directory = pending.pop()); )
    for (var name in directory[1].entries) {
      var path = directory[0] + "/" + name;
      var node = directory[1].entries[name];
      if (!node.isDevice) state[path] = captureEntry(node);
      if (node.entries) pending.push([path, node]);
    }
  return state;
}

function isSameEntry(a, b) {
  return a && b ? a.node == b.node && a.changeCount == b.changeCount : a == b;
}

// The directories between `path` and the mount point.
function listAncestors(mount, path) {
  for (var ancestors = []; (path = path.slice(0, path.lastIndexOf("/"))).length > mount.mountpoint.length; )
    ancestors.push(path);
  return ancestors;
}

// Updates `store`, whose keys are those of `storedPaths`. Returns the state that it then has.
function storeChanges(mount, store, storedPaths) {
  var state = captureState(mount);
  var retainedPaths = Object.create(null);
  for (var path in state) {
    var node = state[path].node;
    if (storedPaths[path] && isSameEntry(state[path], mount.syncedState[path])) continue;
    var record = { timestamp: new Date(node.mtime), mode: node.mode };
    if (node.target) record.link = node.target;
    // A view would be stored with the whole of its buffer.
    else if (!node.entries) record.contents = new Uint8Array(node.contents);
    store.put(record, path);
  }
  function isReplacedByFile(ancestor) {
    return state[ancestor] && !state[ancestor].node.entries;
  }
  for (path in storedPaths) {
    var ancestors = state[path] || mount.syncedState[path] ? null : listAncestors(mount, path);
    if (ancestors && !ancestors.some(isReplacedByFile))
      ancestors.concat(path).forEach(function (retained) {
        retainedPaths[retained] = true;
      });
  }
  for (path in storedPaths) if (!state[path] && !retainedPaths[path]) store.delete(path);
  return state;
}

// Makes the tree match `records`, except for what the program has changed since it had `stateAtCall`.
function loadRecords(mount, records, stateAtCall) {
  var state = captureState(mount);
  var syncedState = Object.create(null);
  var onChange = mount.onChange;
  var ignoredPermissions = ignoresPermissions;
  var loadedPaths = [];
  // The tree may have been unmounted, so the location is found from its root. Returns null if it has no directory.
  function locate(path) {
    return path.slice(mount.mountpoint.length + 1).split("/").reduce(function (up, name) {
      return up && up.node && up.node.entries ? { up: up, baseName: name, node: up.node.entries[name] } : null;
    }, { node: mount.root });
  }
  function isChanged(path) {
    var a = state[path];
    var b = stateAtCall[path];
    return a && b && a.node == b.node && a.node.entries ? false : !isSameEntry(a, b);
  }
  function isObsolete(path, node) {
    var record = records[path];
    return !record || (record.mode ^ node.mode) & FILE_TYPE || record.link != node.target;
  }
  mount.onChange = null;
  ignoresPermissions = true;
  try {
    Object.keys(state).reverse().forEach(function (path) {
      var node = state[path].node;
      if (!isChanged(path) && isObsolete(path, node) && !Object.keys(node.entries || {}).length)
        detachNode(locate(path));
    });
    // A cursor visits a directory before its entries.
    for (var path in records) {
      var location = isWithin(path, mount.mountpoint) && path != mount.mountpoint && locate(path);
      var node = location && location.node;
      if (!location || (node && isObsolete(path, node))) continue;
      // The next store replaces or deletes the record of a path that the program has changed.
      if (isChanged(path)) syncedState[path] = { node: null };
      else {
        loadRecord(records[path], location);
        loadedPaths.push([path, location.node]);
      }
    }
    loadedPaths.forEach(function (entry) {
      entry[1].atime = entry[1].mtime = records[entry[0]].timestamp;
      syncedState[entry[0]] = captureEntry(entry[1]);
    });
    mount.syncedState = syncedState;
  } finally {
    mount.onChange = onChange;
    ignoresPermissions = ignoredPermissions;
  }
}

// An existing node is updated, so that its open descriptors stay valid.
function loadRecord(record, location) {
  if (!location.node && record.link) addSymbolicLink(record.link, location);
  var node = location.node || attachNode(location, new MemoryNode(record.mode));
  node.mode = record.mode;
  if (node.entries || node.target) return;
  node.data = toBytes(record.contents || emptyBytes);
  node.size = node.data.length;
#if MAPPINGS
  reloadMappedRange({ system: memoryFileSystem, handle: node }, 0, Infinity);
#endif
}
#endif
