// <emscripten/console.h>, and the diagnostics of <emscripten.h>.

// Shells have only some of the console's methods, or no console.
function writeToConsole(method, text) {
  if (typeof console == "object" && console[method]) console[method](text);
  else (method == "log" ? printLine : printError)(text);
}

function emscripten_console_log(text) {
  writeToConsole("log", UTF8ToString(text));
}

function emscripten_console_warn(text) {
  writeToConsole("warn", UTF8ToString(text));
}

function emscripten_console_error(text) {
  writeToConsole("error", UTF8ToString(text));
}

function emscripten_console_trace(text) {
  writeToConsole("trace", UTF8ToString(text));
}

function emscripten_out(text) {
  out(UTF8ToString(text));
}

function emscripten_err(text) {
  err(UTF8ToString(text));
}

function emscripten_dbg(text) {
  dbg(UTF8ToString(text));
}

function emscripten_dbg_backtrace(text) {
  dbg(UTF8ToString(text) + "\n" + stackTrace());
}

function emscripten_outn(text, length) {
  out(UTF8ToString(text, length));
}

function emscripten_errn(text, length) {
  err(UTF8ToString(text, length));
}

function emscripten_dbgn(text, length) {
  dbg(UTF8ToString(text, length));
}

// `flags` are the `EM_LOG` bits.
function __ll2js_log(flags, pointer) {
  var text = UTF8ToString(pointer);
  if (flags & (8 | 16)) text = (text && text.replace(/\s*$/, "\n")) + stackTrace();
  var method = flags & 4 ? "error" : flags & 2 ? "warn" : flags & 512 ? "info" : flags & 256 ? "debug" : "log";
  if (flags & 1) writeToConsole(method, text);
  else (flags & (2 | 4) ? err : out)(text);
}

function emscripten_get_callstack(flags, buffer, size) {
  return 1 + (buffer && size > 0 ? stringToUTF8(stackTrace(), buffer, size) : lengthBytesUTF8(stackTrace()));
}

function emscripten_print_double(value, buffer, size) {
  return buffer ? stringToUTF8("" + value, buffer, size) : ("" + value).length;
}

function emscripten_debugger() {
  debugger; // eslint-disable-line no-debugger
}

function emscripten_throw_number(number) {
  throw number;
}

function emscripten_throw_string(text) {
  throw UTF8ToString(text);
}
