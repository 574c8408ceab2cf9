// Names that only users' JavaScript references. linker/runtime_names.py lists the public ones.

// In Emscripten the options become the instance, and libraries read their settings from it.
var Module = Object.keys(options).reduce(function (target, key) {
  target[key] = options[key];
  return target;
}, instance);

// Every thread runs on the JavaScript thread that loaded the output.
var ENVIRONMENT_IS_PTHREAD = false;

function writeValues(write, consoleMethod, values) {
  if (write) write.apply(undefined, values);
  else if (values.length != 1 && typeof console == "object" && console[consoleMethod])
    console[consoleMethod].apply(console, values);
  else (consoleMethod == "log" ? printLine : printError)(values.length > 1 ? [].join.call(values, " ") : values[0]);
}

function out() {
  writeValues(options.print, "log", arguments);
}

function err() {
  writeValues(options.printErr, "error", arguments);
}

function dbg() {
  writeValues(null, "warn", arguments);
}

var shownWarnings = Object.create(null);

function warnOnce(text) {
  if (!shownWarnings[text]) err(ENVIRONMENT_IS_NODE ? "warning: " + text : text);
  shownWarnings[text] = true;
}

function assert(condition, message) {
  if (!condition) abort("Assertion failed" + (message ? ": " + message : ""));
}

function stackTrace() {
  return "" + Error().stack;
}

var jsStackTrace = stackTrace;

var getCFunc = getExportedFunction;

function getExecutableName() {
  return getArgumentStrings()[0];
}

// A C++ exception that reaches JavaScript is an Error that holds its own description, so it has no reference count.
function getExceptionMessage(error) {
  if (!error || error.name != "CppException") throw TypeError("getExceptionMessage needs a C++ exception");
  return [error.type, error.what];
}

function incrementExceptionRefcount() {}

function decrementExceptionRefcount() {}

// Maps small positive integers to values.
function HandleAllocator() {
  var allocated = (this.allocated = [undefined]);
  var freeList = (this.freelist = []);
  this.get = function (id) {
    return allocated[id];
  };
  this.has = function (id) {
    return allocated[id] !== undefined;
  };
  this.allocate = function (value) {
    var id = freeList.pop() || allocated.length;
    allocated[id] = value;
    return id;
  };
  this.free = function (id) {
    allocated[id] = undefined;
    freeList.push(id);
  };
}

// Returns a promise of the contents of `url`, which is a path in Node.
function readAsync(url) {
  if (typeof process == "object" && process.getBuiltinModule && !/^(https?|data|blob):/.test(url))
    return getNodeModule("fs").promises.readFile(/^file:/.test(url) ? new URL(url) : url);
  return fetch(url, { credentials: "same-origin" }).then(function (response) {
    if (!response.ok) throw Error(response.status + " : " + response.url);
    return response.arrayBuffer();
  });
}

function asyncLoad(url) {
  return readAsync(url).then(function (contents) {
    return new Uint8Array(contents);
  });
}
