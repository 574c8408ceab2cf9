// Checks of the file systems that need a browser. `Module` is the factory. The page reports the failures.

function equal(actual, expected) {
  if (JSON.stringify(actual) != JSON.stringify(expected)) throw Error("unexpected " + JSON.stringify(actual));
}

const awaitRequest = (request) =>
  new Promise((resolve, reject) => Object.assign(request, { onsuccess: () => resolve(request.result), onerror: reject }));

async function mountStorage(path, settings = {}) {
  const { FS, IDBFS } = await Module();
  FS.mkdir(path);
  FS.mount(IDBFS, settings, path);
  FS.chdir(path);
  const sync = (populate) => new Promise((resolve) => FS.syncfs(populate, resolve));
  return {
    FS,
    sync,
    load: async () => equal(await sync(true), null),
    store: async () => equal(await sync(false), null),
    readText: (name) => FS.readFile(name, { encoding: "utf8" }),
    list: () => FS.readdir(".").slice(2).sort(),
  };
}

// The records in key order, each as `[path, mode in octal, contents or link]`.
async function readRecords(name) {
  const database = await awaitRequest(indexedDB.open(name));
  const store = database.transaction("FILE_DATA").objectStore("FILE_DATA");
  equal([database.version, [...store.indexNames]], [21, ["timestamp"]]);
  const [paths, records] = await Promise.all([store.getAllKeys(), store.getAll()].map(awaitRequest));
  database.close();
  return records.map(({ timestamp, mode, contents, link }, i) => {
    equal([timestamp instanceof Date, !contents || contents.length == contents.buffer.byteLength], [true, true]);
    return [paths[i], mode.toString(8), contents ? new TextDecoder().decode(contents) : link];
  });
}

const checks = {
  // These are records as Emscripten 4.0.9 stores them.
  async readsEmscriptensRecords() {
    const request = indexedDB.open("/old", 21);
    request.onupgradeneeded = () => {
      const store = request.result.createObjectStore("FILE_DATA");
      store.createIndex("timestamp", "timestamp");
      store.put({ timestamp: new Date(1500), mode: 0o40555 }, "/old/d");
      store.put({ timestamp: new Date(2500), mode: 0o100400, contents: new Int8Array([-61, -87]) }, "/old/d/é");
      store.put({ timestamp: new Date(3500), mode: 0o100666, contents: new Uint8Array(0) }, "/old/d-empty");
    };
    (await awaitRequest(request)).close();
    const { FS, load, list, readText } = await mountStorage("/old");
    FS.writeFile("replaced", "");
    await load();
    equal([list(), readText("d/é"), readText("d-empty")], [["d", "d-empty"], "é", ""]);
    equal(["d", "d/é"].map((name) => [+FS.stat(name).mtime, FS.stat(name).mode]), [[1500, 0o40555], [2500, 0o100400]]);
  },

  async storesEveryChange() {
    const { FS, store } = await mountStorage("/new");
    FS.mkdir("d");
    FS.symlink("absent", "link");
    for (const name of ["d/f", "a", "b", "mode", "removed"]) FS.writeFile(name, name), FS.utime(name, 0, 0);
    FS.writeFile("a", "+", { flags: "a" });
    FS.utime("a", 0, 0);
    await store();
    // None of these changes a modification time.
    FS.rename("a", "b");
    FS.chmod("mode", 0o600);
    FS.writeFile("d/f", "again");
    FS.utime("d/f", 0, 0);
    FS.unlink("removed");
    await store();
    equal(await readRecords("/new"), [
      ["/new/b", "100666", "a+"],
      ["/new/d", "40777", null],
      ["/new/d/f", "100666", "again"],
      ["/new/link", "120777", "absent"],
      ["/new/mode", "100600", "mode"],
    ]);
    const other = await mountStorage("/new");
    await other.load();
    equal([other.list(), other.FS.readlink("link")], [["b", "d", "link", "mode"], "absent"]);
  },

  async preservesOtherInstancesData() {
    const first = await mountStorage("/shared"), second = await mountStorage("/shared");
    first.FS.mkdir("d");
    first.FS.writeFile("common", "old");
    await first.store();
    await second.load();
    first.FS.writeFile("common", "new");
    first.FS.writeFile("d/first", "1");
    await first.store();
    second.FS.rmdir("d");
    second.FS.writeFile("second", "2");
    await second.store();
    await (await mountStorage("/shared")).store();
    await second.load();
    equal(["common", "d/first", "second"].map(second.readText), ["new", "1", "2"]);
  },

  async preservesWritesDuringALoad() {
    const { FS, load, store, list, readText } = await mountStorage("/race");
    ["changed", "deleted"].forEach((name) => FS.writeFile(name, "old"));
    const operations = [store(), load()];
    await Promise.all(operations);
    const loading = load();
    FS.writeFile("changed", "new");
    FS.writeFile("created", "new");
    FS.unlink("deleted");
    await loading;
    equal([list(), readText("changed")], [["changed", "created"], "new"]);
    await store();
    equal((await readRecords("/race")).map((record) => record[2]), ["new", "new"]);
  },

  async reportsAFailedStoreAndRepeatsIt() {
    const { FS, sync, store } = await mountStorage("/full");
    ["a", "b"].forEach((name) => FS.writeFile(name, "old"));
    await store();
    ["a", "b"].forEach((name) => FS.writeFile(name, "new"));
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (record, path) {
      if (path == "/full/b") throw new DOMException("", "QuotaExceededError");
      return put.call(this, record, path);
    };
    const error = await sync(false);
    IDBObjectStore.prototype.put = put;
    equal([error.name, (await readRecords("/full")).map((record) => record[2])], ["QuotaExceededError", ["old", "old"]]);
    await store();
    await awaitRequest(indexedDB.deleteDatabase("/full"));
    await store();
    equal((await readRecords("/full")).map((record) => record[2]), ["new", "new"]);
  },

  async persistsAutomatically() {
    const { FS, load } = await mountStorage("/auto", { autoPersist: true });
    await load();
    FS.writeFile("f", "saved");
    await new Promise((resolve) => setTimeout(resolve));
    equal(await readRecords("/auto"), [["/auto/f", "100666", "saved"]]);
  },

  async readsBlobsAndUrlsInAWorker() {
    const worker = new Worker("fs_page.js");
    const event = await new Promise((resolve) => (worker.onmessage = worker.onerror = resolve));
    equal(event.data || event.message, ["blob", "file", 5, "first", "second", 63, 29]);
  },
};

async function runWorker() {
  importScripts("library.js");
  const { FS, WORKERFS } = await Module();
  FS.mkdir("/w");
  FS.mount(WORKERFS, { blobs: [{ name: "d/b", data: new Blob(["blob"]) }], files: [new File(["file"], "f")] }, "/w");
  FS.createLazyFile("/", "lazy", "assets/a.txt", true, false);
  FS.createLazyFile("/", "absent", "absent", true, false);
  const readText = (path) => FS.readFile(path, { encoding: "utf8" });
  const getErrno = (action) => { try { action(); } catch (error) { return error.errno; } };
  const errors = [() => FS.writeFile("/w/f", ""), () => readText("/absent")].map(getErrno);
  return [readText("/w/d/b"), readText("/w/f"), FS.stat("/lazy").size, readText("/lazy"), readText("/preloaded/sub/b"), ...errors];
}

async function runPage() {
  const failures = {};
  for (const [name, check] of Object.entries(checks)) await check().catch((error) => (failures[name] = error.stack || "" + error));
  location = "/report?" + encodeURIComponent(JSON.stringify(failures));
}

if (self.document) runPage();
else runWorker().then(postMessage, (error) => postMessage("" + error));
