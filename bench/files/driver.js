// Appended with --post-js. Prints the name of each operation and the nanoseconds that it takes.
Module.onRuntimeInitialized = function () {
  var path = "/data/project/assets/file.bin";
  var bytes = new Uint8Array(65536);
  FS.mkdirTree("/data/project/assets");
  for (var i = 1; i < 50; i++) FS.writeFile(path + i, "");
  FS.writeFile(path, bytes);
  var stream = FS.open(path, "r+");

  function repeat(action) {
    return function (count) {
      for (var i = 0; i < count; i++) action();
      return count;
    };
  }
  var operations = {};
  "open_close create_unlink stat_file stat_absent fstat_file append_16 seek_read_4 pread_4k pwrite_4k pwrite_64k list_50"
    .split(" ")
    .forEach(function (name) {
      operations[name] = Module["_" + name];
    });
  operations["FS.writeFile"] = repeat(FS.writeFile.bind(FS, path, bytes));
  operations["FS.readFile"] = repeat(FS.readFile.bind(FS, path));
  operations["FS.stat"] = repeat(FS.stat.bind(FS, path));
  operations["FS.write"] = repeat(FS.write.bind(FS, stream, bytes, 0, 64, 0));
  operations["FS.read"] = repeat(FS.read.bind(FS, stream, bytes, 0, 64, 0));

  Object.keys(operations).forEach(function (name) {
    for (var count = 8, elapsed = 0; elapsed < 100; ) {
      var start = Date.now();
      if (operations[name]((count *= 2)) != count) throw Error(name + " failed");
      elapsed = Date.now() - start;
    }
    out(name + " " + (elapsed * 1e6) / count);
  });
};
