// The process's arguments, environment variables and identifiers.

#if SETTING_ENVIRONMENT_MAY_BE_NODE
var thisProgram = options.thisProgram || (ENVIRONMENT_IS_NODE && process.argv[1]) || "./this.program";
#else
var thisProgram = options.thisProgram || "./this.program";
#endif
var ENV = options.env || {};

function getArgumentStrings() {
  return restoreBytes([thisProgram].concat(mainArguments), "cmdline");
}

#if EMSCRIPTEN
// `ENV` overrides Emscripten's default variables, and removes those that it sets to `undefined`.
function getEnvironmentStrings() {
  var language = (typeof navigator == "object" && navigator.language) || "C";
  var variables = { USER: "web_user", LOGNAME: "web_user", PATH: "/", PWD: "/", HOME: "/home/web_user" };
  var strings = [];
  variables.LANG = language.replace("-", "_") + ".UTF-8";
  variables._ = thisProgram;
  for (var name in ENV) variables[name] = ENV[name];
  for (name in variables) if (variables[name] !== undefined) strings.push(name + "=" + variables[name]);
  return strings;
}
#else
function getEnvironmentStrings() {
  var strings = Object.keys(ENV).map(function (name) {
    return name + "=" + ENV[name];
  });
  return restoreBytes(strings, "environ");
}
#endif

// Node replaces bytes that are not UTF-8 by U+FFFD. Linux has the original strings, in order, in /proc/self/`file`.
function restoreBytes(strings, file) {
  var originals;
  return strings.map(function (text) {
    try {
      if (nodeFs && /\ufffd/.test(text)) {
        originals = originals || nodeFs.readFileSync("/proc/self/" + file, "latin1").split("\0");
        for (var i = 0; i < originals.length; i++)
          if ("" + Buffer.from(originals[i], "latin1") == text) return escapeBytes(originals.splice(i, 1)[0]);
      }
    } catch (error) {
      // Without /proc, the decoded string is used.
    }
    return text;
  });
}

function measureStrings(strings, count, size) {
  var total = encodePath(strings.concat("").join("\0")).length + 7 * strings.length;
  {{{ makeSetValue('count', 0, 'strings.length', 'i32') }}};
  {{{ makeSetValue('size', 0, 'total', 'i32') }}};
}

// The alignment analysis does not see these addresses being stored, so they have to be aligned.
function storeStrings(strings, addresses, address) {
  strings.forEach(function (text, i) {
    address += -address & 7;
    {{{ makeSetValue('addresses', '4 * i', 'address', 'i32') }}};
    var bytes = encodePath(text + "\0");
    HEAPU8.set(bytes, address);
    address += bytes.length;
  });
}

function __wasi_args_sizes_get(count, size) {
  measureStrings(getArgumentStrings(), count, size);
}

function __wasi_args_get(addresses, strings) {
  storeStrings(getArgumentStrings(), addresses, strings);
}

function __wasi_environ_sizes_get(count, size) {
  measureStrings(getEnvironmentStrings(), count, size);
}

function __wasi_environ_get(addresses, strings) {
  storeStrings(getEnvironmentStrings(), addresses, strings);
}

function __ll2js_identity(index) {
  if (!nodeFs || !process.getuid) return [42, 1, 0, 0][index];
  return [process.pid, process.ppid, process.getuid(), process.getgid()][index];
}
