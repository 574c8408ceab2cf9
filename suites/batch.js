// Runs many translated programs in one Node or JavaScriptCore process, and prints a line of JSON for each.
(function (files, readText, report) {
  files.forEach(function (file) {
    var result = { file: file, status: null, stdout: "", verdict: "" };
    if (typeof process === "object") process._rawDebug = function (text) { result.verdict += text + "\n"; };
    try {
      var module = { exports: {} };
      new Function("module", "exports", readText(file))(module, module.exports);
      var options = { print: function (line) { result.stdout += line + "\n"; }, printErr: function () {} };
      result.status = module.exports(options).callMain([]);
    } catch (error) {
      result.status = -1;
    }
    report(JSON.stringify(result));
  });
}).apply(null, typeof process === "object"
  ? [
      process.argv.slice(2),
      function (file) { return require("fs").readFileSync(file, "utf8"); },
      function (line) { require("fs").writeSync(1, line + "\n"); },
    ]
  : [arguments, read, print]);
