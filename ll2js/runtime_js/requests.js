// The asynchronous requests of sysroot/c/emscripten/requests.h. They need the Module lifecycle.

// The AbortController of each download in progress, by handle.
var downloads = {};
var lastRequestHandle = 0;

// Calls `start`, which returns a promise of `{ status, bytes }`, and passes the outcome to the C function `complete`.
function startRequest(start, complete, context) {
  var handle = ++lastRequestHandle;
  function finish(response) {
    delete downloads[handle];
    runtimeKeepalivePop();
    if (ABORT || runtimeExited) return;
    var bytes = response.bytes;
    var data = bytes ? _malloc(bytes.length) : 0;
    if (data) HEAPU8.set(bytes, data);
    var status = bytes && !data ? 0 : response.status;
    invokeCallback("vpiipi", complete, [context, handle, status, data, data && bytes.length]);
  }
  runtimeKeepalivePush();
  callAsPromise(start.bind(null, handle)).then(finish, finish.bind(null, { status: 0 }));
  return handle;
}

function __ll2js_fetch(url, method, form, complete, context) {
  function start(handle) {
    var request = { method: UTF8ToString(method), signal: (downloads[handle] = new AbortController()).signal };
    if (request.method == "POST") {
      request.body = UTF8ToString(form);
      request.headers = { "Content-Type": "application/x-www-form-urlencoded" };
    }
    return fetch(UTF8ToString(url), request).then(function (response) {
      return response.arrayBuffer().then(function (body) {
        return { status: response.status, bytes: new Uint8Array(body) };
      });
    });
  }
  return startRequest(start, complete, context);
}

function emscripten_async_wget2_abort(handle) {
  if (downloads[handle]) downloads[handle].abort();
}

// A promise of each open database, by name.
var blobDatabases = Object.create(null);

// The version and the store's name are Emscripten's, so that the data which its builds saved is found.
function openBlobDatabase(name) {
  return (blobDatabases[name] =
    blobDatabases[name] ||
    new Promise(function (resolve, reject) {
      var request = indexedDB.open(name, 22);
      request.onupgradeneeded = function () {
        if (!request.result.objectStoreNames.contains("FILE_DATA")) request.result.createObjectStore("FILE_DATA");
      };
      request.onsuccess = function () {
        resolve(request.result);
      };
      request.onerror = reject;
    }));
}

function __ll2js_access_database(operation, database, key, data, size, complete, context) {
  var method = ["get", "put", "delete", "count", "clear"][operation];
  var isRead = method == "get" || method == "count";
  var args = method == "put" ? [HEAPU8.slice(data, data + size), UTF8ToString(key)] : [UTF8ToString(key)];
  function access(connection) {
    return new Promise(function (resolve, reject) {
      var transaction = connection.transaction("FILE_DATA", isRead ? "readonly" : "readwrite");
      var store = transaction.objectStore("FILE_DATA");
      var request = store[method].apply(store, args);
      transaction.oncomplete = function () {
        resolve({ status: isRead && !request.result ? 404 : 200, bytes: method == "get" && request.result });
      };
      transaction.onabort = reject;
    });
  }
  function start() {
    return openBlobDatabase(UTF8ToString(database)).then(access);
  }
  return startRequest(start, complete, context);
}
